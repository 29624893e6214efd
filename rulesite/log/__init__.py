"""What judges keep in the data folder: rulings, the event's cards and readings, and short links.

`Log` is the storage. The modules beside it record, amend, find, flag, export, load and back up.
"""

from rules_text.store import StorageError
from rulesite.log._faults import is_damage
from rulesite.log._log import Clash, Log
from rulesite.log._model import UID, Contents, Ruling, Setting, Version
from rulesite.log._rulings import ConflictError
from rulesite.log._taking_in import Refusal, Report

__all__ = [
    "UID",
    "Clash",
    "ConflictError",
    "Contents",
    "Log",
    "Refusal",
    "Report",
    "Ruling",
    "Setting",
    "StorageError",
    "Version",
    "is_damage",
]
