"""What judges keep in the data folder: rulings, the event's cards and readings, and short links.

`Log` is the storage. Running, exporting and loading rulings are in the modules beside it.
"""

from rulesite.log._database import StorageError
from rulesite.log._log import Log

__all__ = ["Log", "StorageError"]
