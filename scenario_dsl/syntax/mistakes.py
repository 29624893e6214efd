"""A mistake at a place in a scenario, and help in mending it."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import Protocol


class Place(Protocol):
    @property
    def line(self) -> int | None: ...

    @property
    def column(self) -> int | None: ...


class Mistake(Exception):
    """Becomes an `InputError` where the file and its text are known."""

    def __init__(self, place: Place, message: str, suggestion: str = "") -> None:
        super().__init__(message)
        self.line, self.column = place.line or 1, place.column or 1
        self.message = message
        self.suggestion = suggestion


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_key = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold()[:100], by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def did_you_mean(typed: str, known: Iterable[str], otherwise: str = "") -> str:
    close = nearest(typed, known)
    return f"Did you mean “{close}”?" if close else otherwise
