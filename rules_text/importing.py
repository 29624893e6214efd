"""Imports publishers' files: all of them are read and checked before anything is stored."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from rules_text.decoding import decode
from rules_text.editions.drift import drift_of
from rules_text.errors import InputError
from rules_text.model import Edition, Kind, Layer
from rules_text.plain import about, plain_edition
from rules_text.readers import READERS
from rules_text.readers.lines import Line, split_lines
from rules_text.readers.reading import Omission, Reading
from rules_text.shelf import check_game
from rules_text.store import Document

MAX_MEGABYTES = 5
MAX_LINES = 100_000
MAX_LABEL = 80  # characters
_LEAST_SHARE_OF_RULES = 0.9  # of the edition that the plain one was written for


@dataclass(frozen=True)
class Report:
    file: str
    game: str
    edition: Edition
    already_stored: bool
    current: str | None  # the label of the current edition, once every file is in
    left_out: tuple[Omission, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True)
class _Import:
    file: Path
    document: Document
    reading: Reading
    edition: Edition
    already_stored: bool

    def report(self) -> Report:
        game, key = self.document.game, self.document.current_key()
        return Report(
            file=str(self.file),
            game=game,
            edition=self.edition,
            already_stored=self.already_stored,
            current=self.document.edition(key).label if key else None,
            left_out=self.reading.left_out,
            warnings=(
                *self.reading.warnings,
                *_differences(self.edition, plain_edition(game)),
                *drift_of(game, self.edition).summary(),
            ),
        )


def import_files(
    files: Sequence[Path],
    data_dir: Path,
    *,
    game: str | None = None,
    label: str | None = None,
    make_current: bool = True,
) -> list[Report]:
    """Of several editions of one document, the last named becomes current."""
    if game is not None:
        check_game(game, list(READERS))
    if label is not None:
        label = _checked_label(label)
    now = datetime.now().astimezone()
    imports: list[_Import] = []
    for file in files:
        its_game, reading = _read_file(file, game)
        document = Document(data_dir, its_game)
        document.current_key()  # refuses a record in a newer format, which must not be replaced
        known = [*document.editions().values()]
        known += [earlier.edition for earlier in imports if earlier.document == document]
        edition = _labelled(reading, label, known, now, file)
        imports.append(_Import(file, document, reading, edition, edition in known))
    imported = now.isoformat(timespec="seconds")
    last_keys = {each.document: each.document.add(each.edition, imported) for each in imports}
    if make_current:
        for document, key in last_keys.items():
            document.make_current(key)
    return [each.report() for each in imports]


def _checked_label(typed: str) -> str:
    label = " ".join(typed.split())
    if not 0 < len(label) <= MAX_LABEL or not label.isprintable():
        raise InputError(f"An edition's label must be 1 to {MAX_LABEL} printable characters.")
    return label


def _read_file(file: Path, game: str | None) -> tuple[str, Reading]:
    try:
        lines = split_lines(_text_of(file))
        game = _recognise(lines, [game] if game else list(READERS))
        reading = READERS[game].read(lines)
        _check_complete(game, reading)
    except InputError as error:
        error.file = str(file)
        raise
    return game, reading


def _text_of(file: Path) -> str:
    limit = MAX_MEGABYTES * 1_000_000
    try:
        with file.open("rb") as stream:
            data = stream.read(limit + 1)
    except OSError as error:
        raise InputError(f"Cannot read this file: {error.strerror}.") from error
    if data.startswith(b"%PDF"):
        raise InputError("This is a PDF.", suggestion="Save its text as a text file to import it.")
    if len(data) > limit:
        raise InputError(f"This file is over the limit of {MAX_MEGABYTES} MB for a rulebook.")
    text = decode(data)
    if len(text.splitlines()) > MAX_LINES:
        raise InputError(f"This file is over the limit of {MAX_LINES:,} lines for a rulebook.")
    return text


def _recognise(lines: list[Line], games: list[str]) -> str:
    if not lines:
        raise InputError("This file is empty.")
    for game in games:
        if READERS[game].recognises(lines):
            return game
    titles = ", ".join(about(game).title for game in games)
    raise InputError(
        "This is not a rulebook that Rulesite can read.",
        suggestion=f"It reads the numbered rules, as plain text, of: {titles}.",
    )


def _check_complete(game: str, reading: Reading) -> None:
    found = sum(passage.kind is Kind.RULE for passage in reading.passages)
    expected = len([*plain_edition(game).rules()])
    if found < expected * _LEAST_SHARE_OF_RULES:
        raise InputError(
            f"This {about(game).title} rulebook is cut short: "
            f"it has {found} of about {expected} rules.",
            suggestion="Save the whole text again.",
        )


def _labelled(
    reading: Reading, label: str | None, known: list[Edition], now: datetime, file: Path
) -> Edition:
    """The reading as an edition. One label never names two texts, so nothing is overwritten."""
    for edition in known:
        same_text = (edition.title, edition.passages) == (reading.title, reading.passages)
        if same_text and label in (None, edition.label):
            return edition
    taken = {edition.label for edition in known}
    if label in taken:
        raise InputError(
            f'The label "{label}" already names an edition with different text.',
            file=str(file),
            suggestion="Give this one a label of its own with --edition.",
        )
    dated = (f"imported {now:%Y-%m-%d}" + (f" ({n})" if n > 1 else "") for n in count(1))
    label = label or next(free for free in dated if free not in taken)
    return Edition(label, Layer.OFFICIAL, reading.passages, reading.title)


def _differences(official: Edition, plain: Edition) -> Iterator[str]:
    """Where the numbering is not the one that the plain edition and the engine were written for."""
    if missing := [citation for citation in plain.citations() if citation not in official]:
        yield f"In the plain-language edition but not in this file: {_some(missing)}."
    if added := [citation for citation in official.citations() if citation not in plain]:
        yield f"In this file but not in the plain-language edition: {_some(added)}."


def _some(citations: list[str], most: int = 8) -> str:
    more = f" and {len(citations) - most} more" if len(citations) > most else ""
    return ", ".join(citations[:most]) + more
