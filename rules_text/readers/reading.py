"""What a reader makes of a file."""

from dataclasses import dataclass

from rules_text.model import Passage


@dataclass(frozen=True)
class Omission:
    """Lines that were left out. `what` never quotes them: they may name private persons."""

    what: str
    first_line: int
    last_line: int
    lines: int  # how many of those between the two


@dataclass(frozen=True)
class Reading:
    title: str
    passages: tuple[Passage, ...]
    left_out: tuple[Omission, ...] = ()
    warnings: tuple[str, ...] = ()
    date: str = ""
    version: str = ""


def some(items: list[str], most: int = 8) -> str:
    """A list for a report, cut short if it is long."""
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
