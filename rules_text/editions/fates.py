"""What may become of a rule from one edition to another."""

from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"
    RENUMBERED = "renumbered"
    BOTH = "renumbered and reworded"
    REFERENCES = "references renumbered"  # it stayed, and follows rules that moved
    SAME = "unchanged"


@dataclass(frozen=True, slots=True)
class Match:
    """One rule's fate: its id in each edition that has it."""

    old: str | None
    new: str | None
    status: Status

    @property
    def reworded(self) -> bool:
        return self.status in (Status.REWORDED, Status.BOTH)

    @property
    def moved(self) -> bool:
        return self.status in (Status.RENUMBERED, Status.BOTH)
