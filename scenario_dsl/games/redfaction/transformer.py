"""Builds the statements of `grammar.lark`: card properties, board lines, actions and facts."""

from typing import Any

from lark import Token

from scenario_dsl.games.redfaction.card_text import CardTextTransformer
from scenario_dsl.syntax import Entry, Hint, Hints, Row, SharedRow, action


class RedFactionTransformer(CardTextTransformer):
    # The board, actions and facts

    def count_line(self, zone: Token, count: Token) -> Row:
        return Row(str(zone), zone, entries=(Entry(count, None, int(count)),))

    def nano_line(self, word: Token, *parts: Any) -> Row:
        return SharedRow("attached", word, entries=parts[:-1], host=parts[-1])

    play = action("play", "card", clauses=("targeting", "discarding"))
    build = action("build", "card", clauses=("replacing",))


_OURS_AND_THEIRS = {
    ("character",): "minion unit monster",
    ("interrupt",): "instant reaction",
    ("event",): "spell sorcery",
    ("nano",): "upgrade equipment",
    ("str",): "strength",
    ("dex",): "dexterity",
    ("int",): "intelligence",
    ("con",): "constitution hp health",
    ("base",): "dungeon rooms",
    ("main deck",): "deck library",
    ("cancel",): "negate counter",
    ("destroy",): "kill",
    ("discarding",): "paying",
    ("expect",): "assert verify",
}
_HINTS = (
    Hint(
        r"^P @attacks?\b",
        "Players do not attack: characters in the Barracks pick a base by themselves.",
        "In the Target Phase, write: end round",
    ),
    Hint(r"\broom\b.*@check\b", "A room's check is given with its stat.", "Write: room, rf, str 3"),
)
_PLACES = {
    "underground": "a type, an alignment, or a stat such as str 3",
    "cancel": "an instruction, such as: the attacker gets -2 str, or draw 1",
    "the game continues": "a fact, such as: Ana has 1 point, or rule 6.5(6)",
}

HINTS = Hints(_OURS_AND_THEIRS, ("has", "rule", "targeting"), _HINTS, _PLACES)
