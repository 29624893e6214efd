"""What judges keep in the data folder: rulings, the event's cards and readings, and short links.

`Log` is the storage. The modules beside it record, amend, find, flag, export, load and back up.
"""

from rules_text.errors import StorageError
from rulesite.event.log.faults import is_damage
from rulesite.event.log.log import Clash, Log
from rulesite.event.log.model import UID, Contents, Ruling, Setting, Version
from rulesite.event.log.rulings import ConflictError
from rulesite.event.log.taking_in import Refusal, Report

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
