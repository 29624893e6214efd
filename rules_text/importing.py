"""Imports publishers' files: all of them are read and checked before anything is stored."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import ParamSpec, TypeVar

from rules_text.citations import holder
from rules_text.documents import document_of, growth, keyword_count
from rules_text.editions import baseline
from rules_text.editions.drift import drift_of
from rules_text.errors import InputError
from rules_text.model import Edition, Kind, Layer
from rules_text.plain import about, plain_edition, shipped_games
from rules_text.readers import READERS, general
from rules_text.readers.imprint import game_named
from rules_text.readers.lines import Line
from rules_text.readers.reading import Omission, Reading, some
from rules_text.sources import read_source
from rules_text.store import (
    NOTES,
    DamagedError,
    Document,
    clear_drafts,
    make_folder,
    store_title,
    stored_title,
    writing_to,
)

MAX_LABEL = 80  # characters
_LEAST_SHARE_OF_RULES = 0.9  # of the edition that the plain one was written for
_GAME_ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
# The site's own top-level addresses, and names that Windows allows no folder to have.
_RESERVED = re.compile(r"api|healthz|keys|static|con|prn|aux|nul|(?:com|lpt)\d")

_P = ParamSpec("_P")
_T = TypeVar("_T")

_Key = tuple[str, str]  # a game, and one of its documents

Progress = Callable[[str, float], None]  # what is being done, and the share of the whole so far


@dataclass(frozen=True)
class Report:
    file: str
    game: str
    document: str
    title: str
    edition: Edition
    already_stored: bool
    current: str | None  # the label of the current edition, once every file is in
    left_out: tuple[Omission, ...]
    warnings: tuple[str, ...]


def import_files(
    files: Sequence[Path],
    data_dir: Path,
    *,
    game: str | None = None,
    label: str | None = None,
    title: str | None = None,
    make_current: bool | None = None,
    progress: Progress = lambda doing, share: None,
) -> list[Report]:
    """Unless `make_current` says, each file becomes current if it is not older than what is."""
    if game is not None:
        _check_game_id(game)
    label = None if label is None else _one_line(label, "An edition's label")
    title = None if title is None else _one_line(title, "A game's title")
    readings: list[tuple[Path, _Key, Reading]] = []
    for done, file in enumerate(files):

        def reading_has_reached(share: float, done: int = done, name: str = file.name) -> None:
            progress(f"Reading {name}", (done + share) / (len(files) + 0.25))

        readings.append((file, *_read_file(file, game, reading_has_reached)))
    progress("Storing", len(files) / (len(files) + 0.25))
    with _alone(data_dir):
        clear_drafts(data_dir)
        now = datetime.now().astimezone()
        holdings = {key: _Holding(data_dir, *key) for _, key, _ in readings}
        reports = [
            _take(holdings[key], file, reading, label, title, make_current, now)
            for file, key, reading in readings
        ]
        _store(reports, holdings, now)
    progress("Stored", 1)
    labels = {key: held.current.label for key, held in holdings.items() if held.current}
    return [
        replace(report, current=labels.get((report.game, report.document))) for report in reports
    ]


@contextmanager
def _alone(data_dir: Path) -> Iterator[None]:
    """Imports take turns, or two could give one label to different texts."""
    folder = data_dir / "books"
    with writing_to(folder), ExitStack() as stack:
        make_folder(folder)
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)  # The lock ends with this, or with the process.
            with suppress(OSError):  # A network drive may have no locks.
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


class _Holding:
    """What the data folder has of a game's document, and then what it is to have.

    A damaged file counts as absent, so importing repairs it. One in a newer format is refused.
    """

    def __init__(self, data_dir: Path, game: str, name: str) -> None:
        self.document = document = Document(data_dir, game, name)
        self.warnings: list[str] = []
        stored = {key: self._read(document.edition, key) for key in document.edition_keys()}
        self.damaged = [key for key, edition in stored.items() if edition is None]
        self.editions = [edition for edition in stored.values() if edition is not None]
        current_key = self._read(document.current_key)
        self.current = stored.get(current_key or "")
        faults = len(self.warnings)
        self.title = self._read(stored_title, data_dir, game)
        self.writes_title = game not in shipped_games() or len(self.warnings) > faults

    def _read(self, read: Callable[_P, _T], *args: _P.args, **kwargs: _P.kwargs) -> _T | None:
        try:
            return read(*args, **kwargs)
        except DamagedError as error:
            self.warnings.append(f"{error.message} This import went on without it.")
            return None


def _take(
    held: _Holding,
    file: Path,
    reading: Reading,
    label: str | None,
    title: str | None,
    make_current: bool | None,
    now: datetime,
) -> Report:
    game, shown = held.document.game, held.current
    edition = _labelled(game, reading, label, held.editions, now, file)
    warnings = [*held.warnings, *reading.warnings, *_differences(edition, game, shown)]
    warnings += drift_of(game, edition).summary()
    if make_current is None and shown and _is_older(game, edition, shown):
        warnings.append(f'This is older than "{shown.label}". To show it, pass --current.')
    elif make_current is not False:
        held.current = edition
    already_stored = edition in held.editions
    held.editions.append(edition)
    held.title = title or held.title or _default_title(game, edition)
    held.writes_title |= title is not None
    return Report(
        file=str(file),
        game=game,
        document=held.document.name,
        title=held.title,
        edition=edition,
        already_stored=already_stored,
        current=None,
        left_out=reading.left_out,
        warnings=tuple(warnings),
    )


def _store(reports: list[Report], holdings: dict[_Key, _Holding], now: datetime) -> None:
    """What makes an edition current goes last, when all that it needs is in place."""
    imported = now.isoformat(timespec="seconds")
    keys = [
        holdings[each.game, each.document].document.add(each.edition, imported) for each in reports
    ]
    for (game, _), held in holdings.items():
        if held.writes_title and held.title:
            store_title(held.document.data_dir, game, held.title)
        for key in set(held.damaged) - set(keys):
            held.document.set_aside(key)
    for report, key in zip(reports, keys, strict=True):
        held = holdings[report.game, report.document]
        if report.edition is held.current:
            held.document.make_current(key)


def _check_game_id(game: str) -> None:
    if not _GAME_ID.fullmatch(game):
        usable = "-".join(re.findall(r"[a-z0-9]+", game.lower()))[:40]
        raise InputError(
            "A game's id is 1 to 40 small letters, digits and hyphens, with no hyphen first.",
            suggestion=f'Did you mean "{usable}"?' if usable else "",
        )
    if _RESERVED.fullmatch(game):
        raise InputError(
            f'"{game}" is reserved, so it cannot be a game\'s id.',
            suggestion=f'Choose another, such as "{game}-game".',
        )


def _one_line(typed: str, what: str) -> str:
    text = " ".join(typed.split())
    if not 0 < len(text) <= MAX_LABEL or not text.isprintable():
        raise InputError(f"{what} must be 1 to {MAX_LABEL} printable characters.")
    return text


def _default_title(game: str, edition: Edition) -> str:
    if game in shipped_games():
        return about(game).title
    named = game_named(edition.title)
    return named if named and named.isprintable() else game.replace("-", " ").title()


def _read_file(
    file: Path, game: str | None, reached: Callable[[float], None]
) -> tuple[_Key, Reading]:
    reached(0)
    try:
        source = read_source(file, lambda share: reached(0.7 * share))
        reached(0.7)
        known = _recognise(source.lines, game)
        reading = READERS[known].read(source.lines) if known else general.read(source.lines)
        game = game or known
        assert game  # _recognise refuses an unknown book that has no game
        if game == known:
            _check_complete(game, reading)
    except InputError as error:
        error.file = str(file)
        raise
    left_out = (*reading.left_out, *source.left_out)
    warnings = (*source.warnings, *reading.warnings)
    key = game, document_of(game, reading.passages)
    return key, replace(reading, left_out=left_out, warnings=warnings)


def _recognise(lines: list[Line], game: str | None) -> str | None:
    """The known book that this is, if any. Another needs an id of its own."""
    known = next((name for name, reader in READERS.items() if reader.recognises(lines)), None)
    if game in READERS and game != known:
        raise InputError(
            f"This is not the {about(game).title} rulebook.",
            suggestion="To add another game, give it an id of its own with --game.",
        )
    if game is None and known is None:
        raise InputError(
            "This is not a rulebook that Rulesite knows.",
            suggestion="To import any game's numbered rules, name the game with --game ID.",
        )
    return known


def _check_complete(game: str, reading: Reading) -> None:
    kind = Kind.CARD if document_of(game, reading.passages) == NOTES else Kind.RULE
    found = sum(passage.kind is kind for passage in reading.passages)
    expected = sum(passage.kind is kind for passage in plain_edition(game).passages)
    if found < expected * _LEAST_SHARE_OF_RULES:
        raise InputError(
            f"This {about(game).title} rulebook is cut short: "
            f"it has {found} of about {expected} {kind}s.",
            suggestion="Save the whole text again.",
        )


def _labelled(
    game: str, reading: Reading, label: str | None, known: list[Edition], now: datetime, file: Path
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
    edition = Edition(
        "", Layer.OFFICIAL, reading.passages, reading.title, reading.date, reading.version
    )
    name = reading.version or reading.date or _known_as(game, edition) or f"imported {now:%Y-%m-%d}"
    names = (name + (f" ({n})" if n > 1 else "") for n in count(1))
    return replace(edition, label=label or next(free for free in names if free not in taken))


def _known_as(game: str, edition: Edition) -> str:
    """A label for a text that states no version, from how it stands to the one that we follow."""
    if document_of(game, edition.passages) == NOTES:
        return about(game).card_set
    if game not in shipped_games() or not (version := about(game).follows):
        return ""
    if not drift_of(game, edition):
        return version
    is_earlier = growth(game, edition) < keyword_count(game, baseline.baseline(game))
    return f"before {version}" if is_earlier else ""


def _is_older(game: str, edition: Edition, other: Edition) -> bool:
    if edition.date and other.date and edition.date != other.date:
        return edition.date < other.date
    if edition.version and other.version:
        return [*map(int, edition.version.split("."))] < [*map(int, other.version.split("."))]
    return growth(game, edition) < growth(game, other)


def _differences(official: Edition, game: str, shown: Edition | None) -> Iterator[str]:
    """Where the numbering is not that of the plain edition or, without one, the current one."""
    if game in shipped_games():
        plain = plain_edition(game)
        summarised = _summarised(game, document_of(game, official.passages))
        if missing := [citation for citation in summarised if citation not in official]:
            yield f"In the plain-language edition but not in this file: {some(missing)}."
        apart = official.children("glossary") if about(game).glossary_is_ours else ()
        known = {entry.id for entry in apart}
        if added := [c for c in official.citations() if c not in plain and c not in known]:
            yield f"In this file but not in the plain-language edition: {some(added)}."
    elif shown:
        rules = [rule.id for rule in shown.rules()]
        kept = sum(rule in official for rule in rules)
        if kept < 0.7 * len(rules):
            yield (
                f'This file has only {kept} of the {len(rules)} rule numbers of "{shown.label}". '
                "Check that it is whole, and of the same game."
            )


def _summarised(game: str, document: str) -> Iterator[str]:
    """What the plain edition has of one official document, and so not what is only ours."""
    plain = plain_edition(game)
    cards = {card.id for card in plain.cards()}
    ours = ("principles", "glossary") if about(game).glossary_is_ours else ("principles",)
    for citation in plain.citations():
        if holder(citation) not in ours and (holder(citation) in cards) == (document == NOTES):
            yield citation
