"""A row of a spreadsheet as a Kravestorm card: its type and figures (7.2 to 7.4, 8.2)."""

import re
from collections.abc import Iterator

from scenario_dsl.cardlists.importing import (
    NAME,
    BadRow,
    CardRow,
    Described,
    Headings,
    Layout,
    type_parts,
    whole_number,
)
from scenario_dsl.games.kravestorm.listed import text
from scenario_dsl.games.kravestorm.listed.costs import nekthar
from scenario_dsl.syntax import key, quote

COST, ATTACK_COST, HP, ATTACK = "Cost to Play", "Cost to Attack", "HP", "Attack Damage"
GARRISON, HAND, PRODUCES = "Garrison", "Starting Hand Size", "Nekthar produced"
_FIGURES = {
    COST: "cost, cost to play, play cost, cost play, nekthar cost, playing cost, deploy cost, "
    "deployment cost, ctp | nekthar, total cost, total nekthar cost, mana, mana cost",
    HP: "hp, health, health points, health points hp, hit points, max hp, maximum hp | life",
    ATTACK: "attack, atk, att, attack damage, atk dmg, attack dmg, atk damage | damage, dmg, "
    "power, ad",
    ATTACK_COST: "cost to attack, attack cost, cost attack, atk cost, cost to atk, cta",
    GARRISON: "garrison, garrison limit, garrison size, garrison capacity, garrison slots",
    HAND: "starting hand, starting hand size, opening hand, start hand | hand, hand size",
    PRODUCES: "produces, produce, production, nekthar produced, produces nekthar",
}
_SPECIES_HEADINGS = (
    "species, subtype species, species subtype, race, tribe, creature type, kraver type"
)

#: Each type of the language, by the words that a type line has for it.
_TYPES = {
    frozenset(words.split()): kind
    for kind, spellings in {
        "kraver": ["kraver"],
        "action": ["action"],
        "whisper": ["whisper"],
        "capital": ["capital"],
        "upgrade": ["upgrade", "upgrade kraver"],
        "capital upgrade": ["upgrade capital"],
        "garrison upgrade": ["garrison", "upgrade garrison", "upgrade garrison capital"],
        "capital upgrade, barrier": ["barrier", "upgrade barrier", "upgrade barrier capital"],
        "nekthery": ["nekthery", "upgrade nekthery"],
        "capital nekthery": ["capital nekthery"],
        "alpha nekthery": ["alpha nekthery", "capital alpha nekthery"],
    }.items()
    for words in spellings
}
_TYPE_WORDS = frozenset().union(*_TYPES)
_KIT = ("capital nekthery", "alpha nekthery")
_KIT_NAMES = {
    "capital-nekthery": "capital nekthery",
    "alpha nekthery": "alpha nekthery",
    "capital-alpha nekthery": "alpha nekthery",
}
#: The Species that the rulebook names (7.2.3).
_BOOKS_SPECIES = ("hominid", "avian")


def _type_word(word: str) -> str | None:
    singular = key(word).replace("ies", "y").removesuffix("s")
    return singular if singular in (*_TYPE_WORDS, "card") else None


def _sorted_words(type_line: str) -> tuple[frozenset[str], list[str]]:
    """The words that give a type, and the parts of the line that are left."""
    types: set[str] = set()
    rest: list[str] = []
    for part in type_parts(type_line):
        words = re.split(r"[ -]", part)
        # "Kraver Avian" and "Avian Kraver" have a Species, and so has "Kraver-Avian".
        types |= {found for word in words if (found := _type_word(word))}
        left = re.sub(r"[^ -]+[ -]?", lambda w: "" if _type_word(w[0].strip(" -")) else w[0], part)
        rest += filter(None, [left.strip(" -")])
    return frozenset(types - {"card"}), rest


def _is_type(words: str) -> bool:
    types, rest = _sorted_words(words[:100])
    return types in _TYPES and not any(re.search(r"[^\W\d]", each) for each in rest)


def _describe(row: CardRow) -> Described:
    types, species = _sorted_words(row.type_line[:300])
    if types not in _TYPES:
        advice = "The types are Kraver, Action, Whisper, Upgrade and its subtypes, and Capital."
        raise BadRow(f"“{row.type_line[:60]}” is not a type of card. {advice}")
    kind = _TYPES[types]
    printed = text.paragraphs_of(row, kind)
    if kind == "nekthery":
        kind = _KIT_NAMES.get(key(row.cell(NAME)), kind)
    card = Described(row, [], printed=printed)
    card.properties.append(_with_host(kind, card))
    if kind == "capital":
        _capital(card)
    elif kind == "kraver":
        _kraver(card)
    else:
        _other(card, kind)
    if kind != "capital" and kind not in _KIT:
        card.species = list(dict.fromkeys(each for part in species for each in _apart(part, card)))
    if card.species:
        card.properties.append(f"species {' and '.join(map(quote, card.species))}")
    return card


def _with_host(kind: str, card: Described) -> str:
    """A type line says only "Upgrade", and the text says what it is attached to (23.1.2)."""
    host = text.host_in(card.printed)
    if kind == "upgrade" and not host:
        card.assumed.append("a Kraver as its host")
    if kind == "upgrade" and host == "capital":
        return "capital upgrade"
    return "upgrade, barrier" if kind.endswith("barrier") and host == "kraver" else kind


def _apart(words: str, card: Described) -> list[str]:
    """Whether "Avian Hominid" is two Species or one shows only in the rest of the list."""
    each = words.split()
    if words.isupper() or words.islower():
        each = [word.title() for word in each]
    if len(each) == 1:
        return each
    if any(key(word) in card.row.type_words or key(word) in _BOOKS_SPECIES for word in each):
        card.remarks.append(f"“{words}” is taken for several Species; one needs a hyphen")
        return each
    card.remarks.append(f"“{words}” is taken for one Species; several need commas")
    return [" ".join(each)]


def _kraver(card: Described) -> None:
    row = card.row
    card.has_no((GARRISON, HAND, PRODUCES))
    card.add("cost", COST, nekthar(row, COST))
    _add_hp(card, "")
    card.add_number("attack", ATTACK)
    card.add("attack cost", ATTACK_COST, nekthar(row, ATTACK_COST))


def _capital(card: Described) -> None:
    card.has_no((COST, ATTACK, ATTACK_COST, PRODUCES))
    _add_hp(card, "20")
    card.add_number("garrison limit", GARRISON, "4")
    if (hand := card.row.number(HAND)) is not None:  # Without it, no game begins.
        card.add("starting hand", HAND, hand)


def _add_hp(card: Described, otherwise: str) -> None:
    if card.row.has_column(HP) and not card.row.number(HP):
        raise BadRow(f"A {card.properties[0].title()} needs its HP, and this row gives none.")
    card.add_number("hp", HP, otherwise)


def _other(card: Described, kind: str) -> None:
    row = card.row
    card.has_no((ATTACK, ATTACK_COST, HAND))
    if kind in _KIT:
        card.has_no([COST])
    else:
        card.add("cost", COST, nekthar(row, COST))
    if hp := row.number(HP):
        card.add("hp", HP, hp)
    if not kind.endswith("nekthery"):
        card.has_no([PRODUCES])
    elif not text.says(card.printed, "produce"):
        produced = _produced(row)
        card.properties += [f"produces {produced}"] if produced else []
        card.assumed += [] if produced else ["1 Brone to produce"]
    if not kind.endswith("upgrade"):
        card.has_no([GARRISON])
    elif row.cell(GARRISON) and not text.says(card.printed, "garrison"):
        card.printed += _more_garrison(row.cell(GARRISON))


def _more_garrison(cell: str) -> Iterator[str]:
    more = whole_number(cell.removeprefix("+"))
    if more != 0:
        yield f"+{more} Garrison." if more else f"Garrison: {cell}"


def _produced(row: CardRow) -> str | None:
    produced = nekthar(row, PRODUCES)
    if produced and any(part.isdigit() for part in produced.split(" + ")):
        raise BadRow(f"Its {PRODUCES} is “{produced}”, of no type. Write, for example: 1 Brone")
    return produced


LAYOUT = Layout(
    Headings(_FIGURES, text.HEADINGS, _SPECIES_HEADINGS),
    _is_type,
    _describe,
    text.RULES_WORDS,
)
