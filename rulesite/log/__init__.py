"""What judges keep in the data folder: rulings, the event's cards and readings, and short links.

`Log` is the storage. The modules beside it record, find, flag, export and load rulings.
"""

from rules_text.store import StorageError
from rulesite.log._log import Clash, Log
from rulesite.log._model import UID, Ruling, Version
from rulesite.log._rulings import ConflictError

__all__ = ["UID", "Clash", "ConflictError", "Log", "Ruling", "StorageError", "Version"]
