"""Takes editions, or a whole game, out of use, and puts them back. No text is ever deleted."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from rules_text.books import shipped_games
from rules_text.errors import InputError
from rules_text.model import Edition
from rules_text.store.documents import (
    DamagedError,
    Document,
    Record,
    Removed,
    drop_title,
    free_label,
    games_with_editions,
    sole_writer,
    store_title,
    stored_title,
)
from rules_text.store.history import (
    StoredEdition,
    chosen_documents,
    in_order,
    labelled,
    readable_or_not,
)
from rules_text.store.rulebooks import check_game


@dataclass(frozen=True)
class Inventory:
    """One document's editions, oldest first. A damaged one is listed, so that it can be removed."""

    document: Document
    record: Record
    editions: list[StoredEdition]
    removed: list[StoredEdition]  # the latest removal last

    @property
    def current(self) -> StoredEdition | None:
        return next((each for each in self.editions if each.key == self.record.current), None)


@dataclass(frozen=True)
class DocumentChange:
    """What a removal, or putting one back, does to one document."""

    editions: list[StoredEdition]
    was_current: StoredEdition | None
    current: StoredEdition | None


@dataclass(frozen=True)
class Removal:
    game: str
    parts: list[DocumentChange]
    is_whole: bool  # it leaves the game no edition

    @property
    def editions(self) -> list[StoredEdition]:
        return [each for part in self.parts for each in part.editions]

    @property
    def seal(self) -> str:
        """A digest of the plan, to tell whether it is still the one that was confirmed."""
        said = [(p.editions, p.was_current, p.current) for p in self.parts], self.is_whole
        return sha256(repr(said).encode()).hexdigest()[:16]


def known_games(data_dir: Path) -> list[str]:
    """Even games that the site does not list: removed ones, and those with no current edition."""
    return list(dict.fromkeys([*shipped_games(), *games_with_editions(data_dir)]))


def inventories(data_dir: Path, game: str, name: str | None = None) -> list[Inventory]:
    check_game(game, known_games(data_dir))
    return [_inventory(each) for each in chosen_documents(data_dir, game, name)]


def _inventory(document: Document) -> Inventory:
    record = document.record_or_blank()
    keys = dict.fromkeys([*document.file_keys(), *filter(None, [record.current])])
    stored = [readable_or_not(document, key) for key in keys]
    removed = [each for each in stored if each.key in record.removed]
    removed.sort(key=lambda each: record.removed[each.key].at)
    kept = in_order([each for each in stored if each.key not in record.removed])
    return Inventory(document, record, kept, removed)


def title_of(data_dir: Path, game: str) -> str | None:
    """The title that an import gave a game, even if it has since been removed."""
    try:
        title = stored_title(data_dir, game)
    except DamagedError:
        return None
    removals = [
        each for held in inventories(data_dir, game) for each in held.record.removed.values()
    ]
    return title or max(removals, key=lambda each: each.at, default=Removed("")).title


def plan_removal(
    data_dir: Path, game: str, label: str | None = None, name: str | None = None
) -> Removal:
    """Of one edition or, with no label, of all. The newest left takes a current one's place."""
    held = inventories(data_dir, game, name)
    kept = [each for one in held for each in one.editions]
    gone = [each for one in held for each in one.removed]
    if label is None and not kept:
        raise InputError(_nothing_to_remove(game, was_removed=bool(gone)))
    if label is not None and not _has(kept, label) and _has(gone, label):
        raise InputError(f'The edition "{label}" is removed already.')
    going = kept if label is None else [labelled(kept, label)]
    parts = []
    for one in held:
        if own := [each for each in one.editions if each in going]:
            left = [each for each in one.editions if each not in own and not each.is_damaged]
            current = next(reversed(left), None) if one.current in own else one.current
            parts.append(DocumentChange(own, one.current, current))
    is_whole = len(going) == sum(len(one.editions) for one in inventories(data_dir, game))
    return Removal(game, parts, is_whole)


def _has(editions: list[StoredEdition], label: str) -> bool:
    return any(each.label.casefold() == " ".join(label.split()).casefold() for each in editions)


def _nothing_to_remove(game: str, *, was_removed: bool) -> str:
    if game not in shipped_games():
        return f'The game "{game}" is removed already.'
    rest = "are removed already" if was_removed else "can be, and it has none"
    return f'"{game}" comes with Rulesite and cannot be removed. Its imported editions {rest}.'


def remove(
    data_dir: Path, game: str, label: str | None = None, name: str | None = None, *, seal: str
) -> Removal:
    """`seal` is that of the plan which was confirmed."""
    with sole_writer(data_dir):
        removal = plan_removal(data_dir, game, label, name)
        if removal.seal != seal:
            raise InputError(
                "The game’s editions have changed since you were asked, so nothing was removed.",
                suggestion="Look at them, and ask again.",
            )
        at, title = datetime.now(UTC), title_of(data_dir, game)
        for part in removal.parts:
            held = _inventory(part.editions[0].document)
            after = part.current.key if part.current else None
            removed = Removed(
                at.isoformat(timespec="microseconds"), held.record.current, after, title
            )
            marks = {**held.record.removed, **{each.key: removed for each in part.editions}}
            held.document.save(Record(after, marks))
        if removal.is_whole:  # So that another book under this id does not take its name.
            drop_title(data_dir, game)
    return removal


def last_removed(
    held: list[Inventory], among: list[StoredEdition] | None = None
) -> list[StoredEdition]:
    """The editions that the latest removal took."""
    when = {each: one.record.removed[each.key].at for one in held for each in one.removed}
    gone = list(when) if among is None else among
    latest = max((when[each] for each in gone), default=None)
    return [each for each in gone if when[each] == latest]


def put_back(
    data_dir: Path,
    game: str,
    label: str | None = None,
    name: str | None = None,
    *,
    keys: Container[str] | None = None,
) -> list[DocumentChange]:
    """Editions by a label or by their keys; with neither, all that the latest removal took."""
    check_game(game, known_games(data_dir))
    with sole_writer(data_dir):
        held = inventories(data_dir, game, name)
        gone = [each for one in held for each in one.removed if keys is None or each.key in keys]
        if not gone:
            raise InputError("There is nothing to put back.")
        if label is not None:
            # A label may have been used, and removed, more than once.
            latest = {(each.document, each.label): each for each in gone}
            gone = [labelled(list(latest.values()), label, "removed edition")]
        coming = last_removed(held, gone)
        if title := title_of(data_dir, game):
            store_title(data_dir, game, title)
        return list(_put_back(held, coming))


def _put_back(held: list[Inventory], coming: list[StoredEdition]) -> Iterator[DocumentChange]:
    for one in held:
        if not (own := [each for each in one.removed if each in coming]):
            continue
        current = _current_after(one, in_order(own))
        back = {
            each: _under_a_free_label(each, [o for o in (*one.editions, *own) if o != each])
            for each in own
        }
        current = back.get(current, current) if current else None
        returned = {each.key for each in back.values()}
        marks = {key: mark for key, mark in one.record.removed.items() if key not in returned}
        one.document.save(Record(current.key if current else None, marks))
        for was, now in back.items():
            if was != now:
                one.document.discard(was.key)
        yield DocumentChange(in_order(list(back.values())), one.current, current)


def _current_after(held: Inventory, coming: list[StoredEdition]) -> StoredEdition | None:
    """What was current is so again, unless an edition that is not older has been chosen since."""
    removed = held.record.removed[coming[0].key]
    was = next((each for each in coming if each.key == removed.current_before), None)
    if held.current is None:
        return was or (coming[-1] if removed.current_before else None)
    is_untouched = held.current.key == removed.current_after
    return was if was and (is_untouched or held.current.age.is_before(was.age)) else held.current


def _under_a_free_label(stored: StoredEdition, kept: list[StoredEdition]) -> StoredEdition:
    """One label never names two texts. The label is part of the key, so this makes a copy."""
    if all(each.label != stored.label for each in kept):
        return stored
    document, edition = stored.document, stored.document.edition(stored.key)
    others = (e for e in kept if e.label == stored.label or not _is_copy(e, edition))
    edition = replace(edition, label=free_label(stored.label, {each.label for each in others}))
    return readable_or_not(document, document.add(edition, stored.imported))


def _is_copy(stored: StoredEdition, edition: Edition) -> bool:
    """A put-back that was killed half way leaves such a copy."""
    return (
        not stored.is_damaged and stored.document.edition(stored.key).passages == edition.passages
    )


def make_current(data_dir: Path, game: str, label: str, name: str | None = None) -> StoredEdition:
    """Makes a stored edition the current one, with no need of its file."""
    check_game(game, known_games(data_dir))
    with sole_writer(data_dir):
        held = inventories(data_dir, game, name)
        chosen = labelled([each for one in held for each in one.editions], label)
        chosen.document.edition(chosen.key)  # Refuses a damaged one.
        chosen.document.make_current(chosen.key)
    return chosen
