"""A row of a spreadsheet as a card of the Red Faction game."""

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
from scenario_dsl.syntax import key

ALIGNMENT, ATTACKS = "Alignment", "Attacks"
_CHECKS = ("STR", "DEX", "INT")
_TYPES = ("room", "character", "event", "interrupt", "nano")
_KINDS = {
    **dict.fromkeys(("soldier", "support", "creature", "leader"), "character"),
    **dict.fromkeys(("underground", "surface", "sky"), "room"),
}
_ALIGNMENTS = ("rf", "ultor", "edf", "rc", "neutral")


def _words(cell: str) -> list[str]:
    text = key(cell).replace("red faction", "rf").replace("nano-", "nano ")
    words = (word.removesuffix("s") for part in type_parts(text) for word in part.split())
    return [word for word in words if word != "enhancement"]


def _is_type(words: str) -> bool:
    return " ".join(_words(words)) in _TYPES


def _among(known: tuple[str, ...], words: list[str], what: str) -> list[str]:
    if unknown := [word for word in words if word not in known]:
        raise BadRow(f"“{unknown[0][:40]}” is not {what} in this game: {', '.join(known)}.")
    return words


def _describe(row: CardRow) -> Described:
    words = _among((*_TYPES, *_KINDS, *_ALIGNMENTS), _words(row.type_line), "a type")
    words += _among(_ALIGNMENTS, _words(row.cell(ALIGNMENT)), "an alignment")
    # The book's "Type" is a room's Sky or a character's Soldier, which says what the card is.
    kinds = (_KINDS.get(word, word) for word in words)
    kind = next((kind for kind in kinds if kind in _TYPES), "")
    card = Described(row, list(dict.fromkeys([kind, *words])), printed=row.paragraphs(TEXT))
    if kind == "character":
        _character(card)
    elif kind == "room":
        _room(card)
    elif kind:
        card.has_no((*_CHECKS, "CON", ATTACKS))
    else:
        raise BadRow(f"“{row.type_line[:60]}” does not say whether it is a room or a character.")
    return card


def _character(card: Described) -> None:
    attacks = _among(_ALIGNMENTS, _words(card.row.cell(ATTACKS)), "an alignment")
    card.add("attacks", ATTACKS, " and ".join(attacks) or None, "")
    for stat in (*_CHECKS, "CON"):
        card.add_number(stat.lower(), stat)


def _room(card: Described) -> None:
    card.has_no(("CON", ATTACKS))
    checks = {stat: figure for stat in _CHECKS if (figure := card.row.number(stat))}
    card.properties += [f"{stat.lower()} {figure}" for stat, figure in checks.items()]
    if not checks:
        card.assumed.append("no check")


LAYOUT = Layout(
    Headings(
        {
            ALIGNMENT: "alignment, faction",
            ATTACKS: "attacks, attacks alignment",
            "STR": "str, strength",
            "DEX": "dex, dexterity",
            "INT": "int, intelligence",
            "CON": "con, constitution",
        },
        {},
    ),
    _is_type,
    _describe,
    re.compile(r"(?i)\b(draw|destroy|damage|check|target|when|your?|str|dex|int|con)\b|[-+]\d"),
)
