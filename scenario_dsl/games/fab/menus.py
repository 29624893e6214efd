"""What the board builder offers for Flesh and Blood: plain cards, and the set's, zone by zone."""

from collections.abc import Callable, Set
from functools import cache

from engine.fab.vocabulary.words import DECK_TYPES, PERMANENT_SUBTYPES, SLOTS
from rules_text.errors import InputError
from scenario_dsl.games.fab import CATALOGUE
from scenario_dsl.syntax.words import key, quote

#: Whether a card with these words in its type box belongs in a zone.
Fit = Callable[[Set[str]], bool]

HERO = {"Hero": "hero, life 20, intellect 4"}
EQUIPMENT = {
    "Weapon": "generic weapon sword one-handed, power 3\n"
    "  once per turn action: [pay 1] make an attack",
    **{slot.title(): f"generic equipment {slot}, defense 1" for slot in SLOTS},
}
PERMANENTS = {
    "Ally": "generic action ally, cost 0, power 2, life 3\n  action: [tap this] make an attack",
    "Aura": "generic action aura, red, cost 0",
    "Item": "generic action item, red, cost 0",
}
DECK_CARDS = {
    "Attack": "generic action attack, red, cost 0, power 4, defense 3",
    "Attack Reaction": "generic attack reaction, red, cost 0, defense 3\n"
    "  effect: the attack gets +2 power",
    "Defense Reaction": "generic defense reaction, red, cost 0, defense 3",
    "Action": "generic action, blue, cost 0, defense 3",
    "Instant": "generic instant, red, cost 0",
}

_EFFECTS = [
    *(f"deal {n} arcane damage to any target" for n in (1, 2, 3)),
    "prevent the next 2 damage to you",
    "your next attack gets +3 power this turn",
    "the attack gets +2 power",
    "the attack gets go again",
    "gain 1 life",
    "draw 1",
]
_ON_HIT = [f"when this hit, {then}" for then in ("draw 1", "gain 1 life", "gain 1 action points")]
#: For each type of card, its kinds of ability line and what each might say.
ABILITIES = {
    **{name: {"text": _ON_HIT} for name in ("attack", "weapon", "ally")},
    **{name: {"effect": _EFFECTS} for name in ("action", "instant", "attack-reaction")},
}
_PROTECTIVE = ("Arcane Barrier 1", "Spellvoid 1", "Ward 1")
KEYWORDS = {
    "attack": ("Go again", "Dominate", "Overpower", "Phantasm", "Ambush", "Blood debt"),
    "weapon": ("Go again", "Dominate", "Overpower", "Piercing 1"),
    "equipment": ("Battleworn", "Blade break", "Temper", "Guardwell", "Quell 1", *_PROTECTIVE),
    "action": ("Go again", "Blood debt"),
    **dict.fromkeys(("ally", "aura", "item"), _PROTECTIVE),
}


def is_hero(types: Set[str]) -> bool:
    return "hero" in types


def is_equipped(types: Set[str]) -> bool:
    return bool(types & {"weapon", "equipment"}) and not types & DECK_TYPES


def is_token(types: Set[str]) -> bool:
    return "token" in types


def is_permanent(types: Set[str]) -> bool:
    return bool(types & PERMANENT_SUBTYPES) and not is_token(types)


def is_deck_card(types: Set[str]) -> bool:
    return bool(types & DECK_TYPES)


def is_card(types: Set[str]) -> bool:
    return not is_token(types) and not is_hero(types)


@cache
def set_cards(fits: Fit) -> dict[str, str]:
    """Each colour of each built card that fits: its entry on a board line, and its wording."""
    options = {}
    for name in sorted(CATALOGUE.names(), key=key):
        try:
            versions = CATALOGUE.find(name)
        except InputError:  # It says so to whoever names it; the rest can still be picked.
            continue
        for color, card in versions.by_color.items() if versions and versions.built else ():
            if fits(card.types):
                entry = quote(name) + f" ({color})" * card.has_versions
                options[entry] = name + f" ({color})" * bool(color)
    return options
