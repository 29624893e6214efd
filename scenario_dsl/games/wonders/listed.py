"""A row of a spreadsheet as a card of Wonders of the First."""

import re

from scenario_dsl.cardlists.importing import (
    TEXT,
    BadRow,
    CardRow,
    Described,
    Headings,
    Layout,
    type_parts,
)
from scenario_dsl.syntax import key, quote

COST, POWER, ORBITAL, KEYWORDS = "Cost", "Power", "Orbital", "Keywords"
_TYPES = ("wonder", "land", "item", "spell")
_PROPERTIES = ("core", "attuned", "deathstrike", "flying")


def _is_type(words: str) -> bool:
    return key(words).removesuffix("s") in _TYPES


def _describe(row: CardRow) -> Described:
    words = [word for part in type_parts(key(row.type_line)) for word in part.split()]
    kinds = [word.removesuffix("s") for word in words if _is_type(word)]
    if len(kinds) != 1:
        raise BadRow(f"“{row.type_line[:60]}” is not one of Wonder, Land, Item and Spell.")
    card = Described(row, list(kinds), printed=row.paragraphs(TEXT))
    card.add_number("cost", COST)
    if kinds == ["wonder"]:
        card.add_number("power", POWER)
    else:
        card.has_no([POWER])
    orbital = row.cell(ORBITAL)
    if orbital or not row.has_column(ORBITAL):
        card.add("orbital", ORBITAL, quote(orbital) if orbital else None, "")
    keywords = type_parts(row.cell(KEYWORDS))
    card.properties += [word for word in _PROPERTIES if word in (*words, *map(key, keywords))]
    card.printed += [word for word in keywords if key(word) not in _PROPERTIES]
    return card


LAYOUT = Layout(
    Headings(
        {COST: "cost, energy, energy cost", POWER: "power", ORBITAL: "orbital, orbitals"},
        {KEYWORDS: "keyword, keywords"},
    ),
    _is_type,
    _describe,
    re.compile(rf"(?i)\b({'|'.join(_PROPERTIES)}|draw|destroy|realm|power|energy|when|your?)\b"),
)
