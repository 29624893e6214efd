"""How the cards that a text defines are read, for whatever shows one of them."""

from collections.abc import Iterable
from functools import lru_cache

from rules_text.errors import InputError
from scenario_dsl.editing.draft import Draft, TidyText
from scenario_dsl.loading import card_readings
from scenario_dsl.syntax import key
from scenario_dsl.table import CardReading


def reading_in(draft: Draft, name: str) -> CardReading | None:
    """None for a card with no printed text, and for one with a mistake, which a run reports."""
    card = draft.cards.get(key(name))
    if card and any(line.is_printed for line in card.abilities):
        return reading_if_sound(draft.game, draft.definitions[card.name], draft.species)
    return None


def reading_if_sound(game: str, definition: str, species: Iterable[str]) -> CardReading | None:
    return _reading(game, definition, frozenset(species))


@lru_cache(maxsize=256)  # Every tap on the page asks again for each card of the board.
def _reading(game: str, definition: str, species: frozenset[str]) -> CardReading | None:
    try:
        return next(iter(card_readings(game, definition, species)), None)
    except InputError:
        return None


def warm_up_reader(game: str, text: str) -> None:
    """Has the game read some printed text, as that of the first card that `text` defines."""
    for definition in list(TidyText(text).definitions.values())[:1]:
        head = definition.partition("\n")[0]
        reading_if_sound(game, f"{head}\n  printed: Draw a card.", ())
