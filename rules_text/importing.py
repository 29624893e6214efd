"""Imports publishers' files: all of them are read and checked before anything is stored."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import ParamSpec, TypeVar
from unicodedata import normalize

from rules_text.books.plain import NOTES, about, document_of, plain_edition, shipped_games
from rules_text.editions import baseline
from rules_text.editions.differences import edition_differences
from rules_text.editions.doubts import doubt_about
from rules_text.editions.order import IMPORTED, age_of, oldest_first
from rules_text.errors import InputError, NeedsDetailError
from rules_text.model.citations import card_id, holder
from rules_text.model.passages import Edition, Kind, Layer
from rules_text.readers import READERS, Line, Reading, game_named, read_book, read_source, some
from rules_text.store.documents import (
    DamagedError,
    Document,
    Record,
    alone,
    free_label,
    store_title,
    stored_title,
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


class DoubtError(InputError):
    """Nothing was stored: a file may not be what it was given as, and somebody must say."""


@dataclass(frozen=True)
class ReadFile:
    file: str
    game: str
    reading: Reading
    recognised_as: str | None


@dataclass(frozen=True)
class Report:
    file: str
    game: str
    document: str
    title: str
    edition: Edition
    reading: Reading
    already_stored: bool
    current: str | None  # the label of the current edition, once every file is in
    replaced: str | None  # that of the one that was current, if it no longer is
    older_than: str | None  # the edition that kept this one from becoming current
    warnings: tuple[str, ...]


def import_files(
    files: Sequence[Path],
    data_dir: Path,
    *,
    game: str | None = None,
    label: str | None = None,
    title: str | None = None,
    make_current: bool | None = None,
    confirmed: bool = False,
) -> list[Report]:
    read = read_files(files, game)
    return store_files(
        read, data_dir, label=label, title=title, make_current=make_current, confirmed=confirmed
    )


def read_files(
    files: Sequence[Path], game: str | None, progress: Progress = lambda doing, share: None
) -> list[ReadFile]:
    read = []
    for done, file in enumerate(files):

        def reading_has_reached(share: float, done: int = done, name: str = file.name) -> None:
            progress(f"Reading {name}", (done + share) / len(files))

        read.append(read_file(file, game, reading_has_reached))
    progress("Read", 1)
    return read


def store_files(
    read: Sequence[ReadFile],
    data_dir: Path,
    *,
    label: str | None = None,
    title: str | None = None,
    make_current: bool | None = None,
    confirmed: bool = False,
) -> list[Report]:
    """Unless `make_current` says, each file becomes current if it is not older than what is.

    Raises `DoubtError` for a file that shares few rules with its game's, unless it is `confirmed`.
    """
    label = None if label is None else _one_line(label, "An edition's label")
    title = None if title is None else _one_line(title, "A game's title")
    keys = [(each.game, document_of(each.game, each.reading.passages)) for each in read]
    with alone(data_dir):
        now = datetime.now().astimezone()
        holdings = {key: _Holding(data_dir, *key) for key in keys}
        reports = [
            _take(holdings[key], each, label, title, make_current, now)
            for each, key in zip(read, keys, strict=True)
        ]
        doubts = [doubt for held in holdings.values() for doubt in held.doubts]
        if doubts and not confirmed:
            raise DoubtError("\n".join(doubts))
        _store(reports, holdings, now)
    labels = {key: held.current.label for key, held in holdings.items() if held.current}
    return [replace(each, current=labels.get(key)) for each, key in zip(reports, keys, strict=True)]


class _Holding:
    """What the data folder has of a game's document, and then what it is to have.

    A damaged file counts as absent, so importing repairs it. One in a newer format is refused.
    """

    def __init__(self, data_dir: Path, game: str, name: str) -> None:
        self.document = document = Document(data_dir, game, name)
        self.warnings: list[str] = []
        self.doubts: list[str] = []
        self.record = self._read(document.record) or Record()
        keys = [key for key in document.file_keys() if key not in self.record.removed]
        stored = {key: self._read(document.edition, key) for key in keys}
        self.damaged = [key for key, edition in stored.items() if edition is None]
        self.editions = [edition for edition in stored.values() if edition is not None]
        self.current = stored.get(self.record.current or "")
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
    read: ReadFile,
    label: str | None,
    title: str | None,
    make_current: bool | None,
    now: datetime,
) -> Report:
    game, shown = read.game, held.current
    edition = _labelled(read, label, held.editions, now)
    warnings = [*held.warnings, *read.reading.warnings, *_differences(edition, game)]
    warnings += edition_differences(game, edition).summary()
    newer = _newer(held, edition) if make_current is None else None
    becomes_current = make_current is not False and not newer
    is_stored = edition in held.editions
    if edition != shown and (becomes_current or not is_stored):
        newest = oldest_first(held.editions, lambda each: age_of(game, each))[-1:]
        if doubt := doubt_about(game, edition, shown or next(iter(newest), None)):
            warnings.append(doubt)
            held.doubts.append(f"{read.file}: {doubt} {_if_imported(shown, becomes_current)}")
    if shown and not is_stored and not _can_be_ordered(game, edition, shown):
        warnings.append(
            f'No date or version tells whether this is older or newer than "{shown.label}", '
            "so it is taken as newer. A label with a date or a version would tell."
        )
    if title and held.title and title != held.title:
        warnings.append(f'The game was called "{held.title}", and is now "{title}".')
    held.current = edition if becomes_current else shown
    held.editions.append(edition)
    held.title = title or held.title or default_title(game, edition.title)
    held.writes_title |= title is not None
    return Report(
        file=read.file,
        game=game,
        document=held.document.name,
        title=held.title,
        edition=edition,
        reading=read.reading,
        already_stored=is_stored,
        current=None,
        replaced=shown.label if shown and shown != held.current else None,
        older_than=newer.label if newer else None,
        warnings=tuple(warnings),
    )


def _newer(held: _Holding, edition: Edition) -> Edition | None:
    """The current edition if that is newer; if nothing tells, any other that is."""
    game, shown = held.document.game, held.current
    if shown is None or shown == edition:
        return None
    age = age_of(game, edition)
    rivals = [shown] if _can_be_ordered(game, edition, shown) else held.editions
    return next((each for each in rivals if age.is_before(age_of(game, each))), None)


def _can_be_ordered(game: str, edition: Edition, other: Edition) -> bool:
    return age_of(game, edition).can_be_ordered_with(age_of(game, other))


def _if_imported(shown: Edition | None, becomes_current: bool) -> str:
    if not becomes_current:
        return "It would be listed and compared as an edition, but not become the current one."
    kept = f', and "{shown.label}" would be kept' if shown else ""
    return f"It would become the current edition{kept}."


def _store(reports: list[Report], holdings: dict[_Key, _Holding], now: datetime) -> None:
    """What makes an edition current goes last, when all that it needs is in place."""
    imported = now.isoformat(timespec="seconds")
    added: dict[_Key, dict[str, Edition]] = {key: {} for key in holdings}
    for each in reports:
        key = each.game, each.document
        added[key][holdings[key].document.add(each.edition, imported)] = each.edition
    for (game, name), held in holdings.items():
        if held.writes_title and held.title:
            store_title(held.document.data_dir, game, held.title)
        for damaged in set(held.damaged) - set(added[game, name]):
            held.document.set_aside(damaged)
    for key, held in holdings.items():
        made_current = (new for new, edition in added[key].items() if edition is held.current)
        current = next(made_current, held.record.current if held.current else None)
        # Importing the very text that was removed puts it back.
        removed = {old: each for old, each in held.record.removed.items() if old not in added[key]}
        held.document.save(Record(current, removed))


def check_game_id(game: str) -> None:
    if not _GAME_ID.fullmatch(game):
        usable = id_from(game)
        raise InputError(
            "A game's id is 1 to 40 small letters, digits and hyphens, with no hyphen first.",
            suggestion=f'Did you mean "{usable}"?' if usable else "",
        )
    if _RESERVED.fullmatch(game):
        raise InputError(
            f'"{game}" is reserved, so it cannot be a game\'s id.',
            suggestion=f'Choose another, such as "{game}-game".',
        )


def id_from(name: str) -> str:
    """Empty for a name with no Latin letter or digit."""
    bare = normalize("NFKD", card_id(name)).encode("ascii", "ignore").decode()
    return "-".join(re.findall(r"[a-z0-9]+", bare))[:40].rstrip("-")


def _one_line(typed: str, what: str) -> str:
    text = " ".join(typed.split())
    if not 0 < len(text) <= MAX_LABEL or not text.isprintable():
        raise InputError(f"{what} must be 1 to {MAX_LABEL} printable characters.")
    return text


def default_title(game: str, books_title: str) -> str:
    if game in shipped_games():
        return about(game).title
    named = game_named(books_title)
    return named if named and named.isprintable() else game.replace("-", " ").title()


def read_file(
    file: Path,
    game: str | None,
    reached: Callable[[float], None] = lambda share: None,
    *,
    needs_game: bool = True,
) -> ReadFile:
    """Without `needs_game`, an unknown book that is given as no game's has "" for one."""
    if game is not None:
        check_game_id(game)
    reached(0)
    try:
        source = read_source(file, lambda share: reached(0.7 * share))
        reached(0.7)
        known = _recognise(source.lines, game)
        if needs_game and not (game or known):
            raise unknown_book(str(file))
        reading = read_book(source, known)
        if known and game in (None, known):
            _check_complete(known, reading)
    except InputError as error:
        error.file = str(file)
        raise
    return ReadFile(str(file), game or known or "", reading, known)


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


def _labelled(read: ReadFile, label: str | None, known: list[Edition], now: datetime) -> Edition:
    """The reading as an edition. One label never names two texts, so nothing is overwritten."""
    reading = read.reading
    for edition in known:
        same_text = (edition.title, edition.passages) == (reading.title, reading.passages)
        if same_text and label in (None, edition.label):
            return edition
    taken = {edition.label for edition in known}
    if label in taken:
        message = f'The label "{label}" already names an edition with different text.'
        error = NeedsDetailError("edition", message, suggestion="Give this one a label of its own.")
        error.file = read.file
        raise error
    edition = Edition(
        "", Layer.OFFICIAL, reading.passages, reading.title, reading.date, reading.version
    )
    name = reading.version or reading.date or _known_as(read.game, edition)
    return replace(edition, label=label or free_label(name or f"{IMPORTED} {now:%Y-%m-%d}", taken))


def _known_as(game: str, edition: Edition) -> str:
    """A label for a text that states no version, from how it stands to the one that we follow."""
    if document_of(game, edition.passages) == NOTES:
        return about(game).card_set
    if game not in shipped_games() or not (version := about(game).follows):
        return ""
    if not edition_differences(game, edition):
        return version
    return f"before {version}" if baseline.is_later_than(game, edition) else ""


def _differences(official: Edition, game: str) -> Iterator[str]:
    """Where the numbering is not that of the plain edition."""
    if game not in shipped_games():
        return
    plain = plain_edition(game)
    summarised = _summarised(game, document_of(game, official.passages))
    if missing := [citation for citation in summarised if citation not in official]:
        yield f"In the plain-language edition but not in this file: {some(missing)}."
    apart = official.children("glossary") if about(game).glossary_is_ours else ()
    known = {entry.id for entry in apart}
    if added := [c for c in official.citations() if c not in plain and c not in known]:
        yield f"In this file but not in the plain-language edition: {some(added)}."


def _summarised(game: str, document: str) -> Iterator[str]:
    """What the plain edition has of one official document, and so not what is only ours."""
    plain = plain_edition(game)
    cards = {card.id for card in plain.cards()}
    ours = ("principles", "glossary") if about(game).glossary_is_ours else ("principles",)
    for citation in plain.citations():
        if holder(citation) not in ours and (holder(citation) in cards) == (document == NOTES):
            yield citation
