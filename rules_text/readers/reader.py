"""From a file to a book: its format, then its publisher's reader or the general one."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from rules_text.books import NOTES, about, document_of, plain_edition
from rules_text.errors import InputError, NeedsDetailError
from rules_text.model import Kind
from rules_text.readers import general
from rules_text.readers.formats import read_source
from rules_text.readers.lines import Line
from rules_text.readers.parsed import ParsedBook, checked
from rules_text.readers.publishers import fab, kravestorm, redfaction, wonders

_LEAST_SHARE_OF_RULES = 0.9  # of the edition that the plain one was written for


class Reader(Protocol):
    def recognises(self, lines: list[Line]) -> bool: ...

    def read(self, lines: list[Line]) -> ParsedBook: ...


READERS: dict[str, Reader] = {
    "kravestorm": kravestorm,
    "wonders": wonders,
    "redfaction": redfaction,
    "fab": fab,
}


@dataclass(frozen=True)
class ReadFile:
    file: str
    game: str
    parsed: ParsedBook
    recognised_as: str | None


def read_rulebook(
    file: Path,
    game: str | None,
    reached: Callable[[float], None] = lambda share: None,
    *,
    needs_game: bool = True,
) -> ReadFile:
    """Without `needs_game`, a book that is not known and not given as any game's has "" for one.

    `reached` hears what share of the work is done.
    """
    reached(0)
    try:
        source = read_source(file, lambda share: reached(0.7 * share))
        reached(0.7)
        known = _recognise(source.lines, game)
        if needs_game and not (game or known):
            raise unknown_book(str(file))
        read = READERS[known].read if known else general.read
        parsed = checked(read(source.lines), source)
        if known and game in (None, known):
            _check_complete(known, parsed)
    except InputError as error:
        error.file = str(file)
        raise
    return ReadFile(str(file), game or known or "", parsed, known)


def _recognise(lines: list[Line], game: str | None) -> str | None:
    """The known book that this is, if any. Another needs an id of its own."""
    known = next((name for name, reader in READERS.items() if reader.recognises(lines)), None)
    if game in READERS and game != known:
        seems = f" It is that of {about(known).title}." if known else ""
        message = f"This is not the {about(game).title} rulebook.{seems}"
        raise NeedsDetailError("game", message, suggestion="Say which game it is for.")
    return known


def unknown_book(file: str) -> NeedsDetailError:
    message = "This is not a rulebook that Rulesite knows."
    advice = "Any game's numbered rules can be imported, once you say which game they are for."
    error = NeedsDetailError("game", message, suggestion=advice)
    error.file = file
    return error


def _check_complete(game: str, parsed: ParsedBook) -> None:
    kind = Kind.CARD if document_of(game, parsed.passages) == NOTES else Kind.RULE
    found = sum(passage.kind is kind for passage in parsed.passages)
    expected = sum(passage.kind is kind for passage in plain_edition(game).passages)
    if found < expected * _LEAST_SHARE_OF_RULES:
        raise InputError(
            f"This {about(game).title} rulebook is cut short: "
            f"it has {found} of about {expected} {kind}s.",
            suggestion="Save the whole text again.",
        )
