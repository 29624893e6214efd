"""What a removal will do and what it did, in the same words for the command and the site."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rules_text.books import RULES, about, shipped_games
from rules_text.errors import InputError
from rules_text.store import DocumentChange, Removal, StoredEdition, title_of
from rulesite.event.log import Log, official_edition


def name_of(data_dir: Path, game: str) -> str:
    return title_of(data_dir, game) or (about(game).title if game in shipped_games() else game)


def _listed(editions: list[StoredEdition]) -> str:
    def of(each: StoredEdition) -> str:
        return "" if each.document.name == RULES else f" ({each.document.name})"

    names = ", ".join(f'"{each.label}"{of(each)}' for each in editions)
    return f"the editions {names}" if len(editions) > 1 else f"the edition {names}"


def consequences(data_dir: Path, removal: Removal) -> Iterator[str]:
    name, game = name_of(data_dir, removal.game), removal.game
    yield f"This removes {_listed(removal.editions)} of {name}."
    if game not in shipped_games() and not any(part.current for part in removal.parts):
        yield f"{name} leaves the site, and links to its pages stop working."
    else:
        yield from (_current(part, "will be") for part in removal.parts)
    if citing := _rulings_under(data_dir, removal):
        rulings = "1 ruling in the log was" if citing == 1 else f"{citing} rulings in the log were"
        yield f"{rulings} made under what is removed. The log does not change."
    yield "No text is deleted: you can put it back."


def removed_lines(removal: Removal) -> Iterator[str]:
    yield f"Removed {_listed(removal.editions)}."
    yield from (_current(part, "is") for part in removal.parts)


def put_back_lines(parts: list[DocumentChange]) -> Iterator[str]:
    yield f"Put back {_listed([each for part in parts for each in part.editions])}."
    yield from (_current(part, "is") for part in parts)


def parts_json(game: str, done: str, parts: list[DocumentChange]) -> dict[str, object]:
    editions = [each for part in parts for each in part.editions]
    current = {p.editions[0].document.name: p.current.label if p.current else None for p in parts}
    changed = [{"label": each.label, "document": each.document.name} for each in editions]
    return {"game": game, done: changed, "current": current}


def _current(part: DocumentChange, verb: str) -> str:
    document = part.editions[0].document
    of = "" if document.name == RULES else f" of the {document.name}"
    if part.current:
        verb = "stays" if part.current == part.was_current else verb
        return f'The current edition{of} {verb} "{part.current.label}".'
    if document.game in shipped_games():
        return f"No official edition{of} {verb} current. The model-written summary stays."
    return f"No edition {verb} current, so the game is not on the site."


def _rulings_under(data_dir: Path, removal: Removal) -> int:
    rules = (each for each in removal.editions if each.document.name == RULES)
    labels = {official_edition(each.label) for each in rules}
    with suppress(InputError):  # A damaged log is no reason to keep a wrong rulebook.
        saved = Log(data_dir).rulings.all(removal.game)
        return sum(ruling.current.edition in labels for ruling in saved)
    return 0
