"""Imports publishers' files: all of them are read and checked before anything is stored."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TypeVar
from unicodedata import normalize

from rules_text.books import NOTES, about, document_of, plain_edition, shipped_games
from rules_text.editions import (
    IMPORTED,
    age_of,
    doubt_about,
    edition_differences,
    is_before_baseline,
    oldest_first,
)
from rules_text.errors import InputError, NeedsDetailError, first_few
from rules_text.model import Edition, Layer, card_id, holder
from rules_text.readers import ParsedBook, ReadFile, game_named, read_rulebook
from rules_text.store import (
    SAFE_NAME,
    DamagedError,
    Document,
    Record,
    free_label,
    sole_writer,
    store_title,
    stored_title,
)

MAX_LABEL = 80  # characters
# The site's own top-level addresses, and names that Windows allows no folder to have.
_RESERVED = re.compile(r"api|healthz|keys|static|con|prn|aux|nul|(?:com|lpt)\d")

_T = TypeVar("_T")

_Key = tuple[str, str]  # a game, and one of its documents

Progress = Callable[[str, float], None]  # what is being done, and the share of the whole so far


class DoubtError(InputError):
    """Nothing was stored: a file may not be what it was given as, and somebody must say."""


@dataclass(frozen=True)
class Report:
    file: str
    game: str
    document: str
    title: str
    edition: Edition
    parsed: ParsedBook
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
    if game is not None:
        check_game_id(game)
    read = []
    for done, file in enumerate(files):

        def reading_has_reached(share: float, done: int = done, name: str = file.name) -> None:
            progress(f"Reading {name}", (done + share) / len(files))

        read.append(read_rulebook(file, game, reading_has_reached))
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
    keys = [(each.game, document_of(each.game, each.parsed.passages)) for each in read]
    with sole_writer(data_dir):
        now = datetime.now().astimezone()
        destinations = {key: _Destination(data_dir, *key) for key in keys}
        reports = [
            _take(destinations[key], each, label, title, make_current, now)
            for each, key in zip(read, keys, strict=True)
        ]
        doubts = [doubt for target in destinations.values() for doubt in target.doubts]
        if doubts and not confirmed:
            raise DoubtError("\n".join(doubts))
        _store(reports, destinations, now)
    labels = {key: target.current.label for key, target in destinations.items() if target.current}
    return [replace(each, current=labels.get(key)) for each, key in zip(reports, keys, strict=True)]


class _Destination:
    """What the data folder has of a game's document, and then what it is to have.

    A damaged file counts as absent, so importing repairs it. One in a newer format is refused.
    """

    def __init__(self, data_dir: Path, game: str, name: str) -> None:
        self.document = document = Document(data_dir, game, name)
        self.warnings: list[str] = []
        self.doubts: list[str] = []
        self.record = self._read(document.record) or Record()
        keys = [key for key in document.file_keys() if key not in self.record.removed]
        stored = {key: self._read(partial(document.edition, key)) for key in keys}
        self.damaged = [key for key, edition in stored.items() if edition is None]
        self.editions = [edition for edition in stored.values() if edition is not None]
        self.current = stored.get(self.record.current or "")
        faults = len(self.warnings)
        self.title = self._read(partial(stored_title, data_dir, game))
        self.writes_title = game not in shipped_games() or len(self.warnings) > faults

    def _read(self, read: Callable[[], _T]) -> _T | None:
        try:
            return read()
        except DamagedError as error:
            self.warnings.append(f"{error.message} This import went on without it.")
            return None


def _take(
    target: _Destination,
    read: ReadFile,
    label: str | None,
    title: str | None,
    make_current: bool | None,
    now: datetime,
) -> Report:
    game, shown = read.game, target.current
    edition = _labelled(read, label, target.editions, now)
    warnings = [*target.warnings, *read.parsed.warnings, *_differences(edition, game)]
    warnings += edition_differences(game, edition).summary()
    newer = _newer(target, edition) if make_current is None else None
    becomes_current = make_current is not False and not newer
    is_stored = edition in target.editions
    if edition != shown and (becomes_current or not is_stored):
        newest = oldest_first(target.editions, lambda each: age_of(game, each))[-1:]
        if doubt := doubt_about(game, edition, shown or next(iter(newest), None)):
            warnings.append(doubt)
            target.doubts.append(f"{read.file}: {doubt} {_if_imported(shown, becomes_current)}")
    if shown and not is_stored and not _can_be_ordered(game, edition, shown):
        warnings.append(
            f'No date or version tells whether this is older or newer than "{shown.label}", '
            "so it is taken as newer. A label with a date or a version would tell."
        )
    if title and target.title and title != target.title:
        warnings.append(f'The game was called "{target.title}", and is now "{title}".')
    target.current = edition if becomes_current else shown
    target.editions.append(edition)
    target.title = title or target.title or _default_title(game, edition.title)
    target.writes_title |= title is not None
    return Report(
        file=read.file,
        game=game,
        document=target.document.name,
        title=target.title,
        edition=edition,
        parsed=read.parsed,
        already_stored=is_stored,
        current=None,
        replaced=shown.label if shown and shown != target.current else None,
        older_than=newer.label if newer else None,
        warnings=tuple(warnings),
    )


def _newer(target: _Destination, edition: Edition) -> Edition | None:
    """The current edition if that is newer; if nothing tells, any other that is."""
    game, shown = target.document.game, target.current
    if shown is None or shown == edition:
        return None
    age = age_of(game, edition)
    rivals = [shown] if _can_be_ordered(game, edition, shown) else target.editions
    return next((each for each in rivals if age.is_before(age_of(game, each))), None)


def _can_be_ordered(game: str, edition: Edition, other: Edition) -> bool:
    return age_of(game, edition).can_be_ordered_with(age_of(game, other))


def _if_imported(shown: Edition | None, becomes_current: bool) -> str:
    if not becomes_current:
        return "It would be listed and compared as an edition, but not become the current one."
    kept = f', and "{shown.label}" would be kept' if shown else ""
    return f"It would become the current edition{kept}."


def _store(reports: list[Report], destinations: dict[_Key, _Destination], now: datetime) -> None:
    """What makes an edition current goes last, when all that it needs is in place."""
    imported = now.isoformat(timespec="seconds")
    added: dict[_Key, dict[str, Edition]] = {key: {} for key in destinations}
    for each in reports:
        key = each.game, each.document
        added[key][destinations[key].document.add(each.edition, imported)] = each.edition
    for (game, name), target in destinations.items():
        if target.writes_title and target.title:
            store_title(target.document.data_dir, game, target.title)
        for damaged in set(target.damaged) - set(added[game, name]):
            target.document.set_aside(damaged)
    for key, target in destinations.items():
        made_current = (new for new, edition in added[key].items() if edition is target.current)
        current = next(made_current, target.record.current if target.current else None)
        # Importing the very text that was removed puts it back.
        removed = {
            old: each for old, each in target.record.removed.items() if old not in added[key]
        }
        target.document.save(Record(current, removed))


def check_game_id(game: str) -> None:
    if not SAFE_NAME.fullmatch(game):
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


def _default_title(game: str, books_title: str) -> str:
    if game in shipped_games():
        return about(game).title
    named = game_named(books_title)
    return named if named and named.isprintable() else game.replace("-", " ").title()


def _labelled(read: ReadFile, label: str | None, known: list[Edition], now: datetime) -> Edition:
    """The parsed book as an edition. One label never names two texts, so nothing is overwritten."""
    parsed = read.parsed
    for edition in known:
        same_text = (edition.title, edition.passages) == (parsed.title, parsed.passages)
        if same_text and label in (None, edition.label):
            return edition
    taken = {edition.label for edition in known}
    if label in taken:
        message = f'The label "{label}" already names an edition with different text.'
        error = NeedsDetailError("edition", message, suggestion="Give this one a label of its own.")
        error.file = read.file
        raise error
    edition = Edition(
        "", Layer.OFFICIAL, parsed.passages, parsed.title, parsed.date, parsed.version
    )
    name = parsed.version or parsed.date or _known_as(read.game, edition)
    return replace(edition, label=label or free_label(name or f"{IMPORTED} {now:%Y-%m-%d}", taken))


def _known_as(game: str, edition: Edition) -> str:
    """A label for a text that states no version, from how it stands to the one that we follow."""
    if document_of(game, edition.passages) == NOTES:
        return about(game).card_set
    if game not in shipped_games() or not (version := about(game).follows):
        return ""
    if not edition_differences(game, edition):
        return version
    return f"before {version}" if is_before_baseline(game, edition) else ""


def _differences(official: Edition, game: str) -> Iterator[str]:
    """Where the numbering is not that of the plain edition."""
    if game not in shipped_games():
        return
    plain = plain_edition(game)
    summarised = _summarised(game, document_of(game, official.passages))
    if missing := [citation for citation in summarised if citation not in official]:
        yield f"In the plain-language edition but not in this file: {first_few(missing)}."
    apart = official.children("glossary") if about(game).glossary_is_ours else ()
    known = {entry.id for entry in apart}
    if added := [c for c in official.citations() if c not in plain and c not in known]:
        yield f"In this file but not in the plain-language edition: {first_few(added)}."


def _summarised(game: str, document: str) -> Iterator[str]:
    """What the plain edition has of one official document, and so not what is only ours."""
    plain = plain_edition(game)
    cards = {card.id for card in plain.cards()}
    ours = ("principles", "glossary") if about(game).glossary_is_ours else ("principles",)
    for citation in plain.citations():
        if holder(citation) not in ours and (holder(citation) in cards) == (document == NOTES):
            yield citation
