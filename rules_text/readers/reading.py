"""What a reader makes of a file."""

from dataclasses import dataclass

from rules_text.model import Passage


@dataclass(frozen=True)
class Omission:
    """Lines that were left out. `what` never quotes them: they may name private persons."""

    what: str
    first_line: int
    last_line: int


@dataclass(frozen=True)
class Reading:
    title: str
    passages: tuple[Passage, ...]
    left_out: tuple[Omission, ...] = ()
    warnings: tuple[str, ...] = ()
