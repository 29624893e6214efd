"""Kravestorm's part of the language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from engine.kravestorm.questions import Question
from engine.kravestorm.vocabulary import CardDefinition
from scenario_dsl.games.kravestorm import cards
from scenario_dsl.games.kravestorm.builder import Builder
from scenario_dsl.games.kravestorm.setup import KravestormSetup
from scenario_dsl.games.kravestorm.teaching import TEACHING
from scenario_dsl.syntax.parser import Parser
from scenario_dsl.table.dialect import BoardText, CardText, Dialect, Setup

if TYPE_CHECKING:
    from scenario_dsl.decklists.report import DeckReport
    from scenario_dsl.editing.document import Document
    from scenario_dsl.editing.sheet import Sheet
    from scenario_dsl.table.set_cards import SetCard

GRAMMAR = Path(__file__).parent / "grammar.lark"


class _Kravestorm:
    remedy: tuple[str, ...] = ("31.2.1", "31.7.3")
    blank = "game kravestorm\n\nplayer Ana\nplayer Ben\nturn Ana, attack phase\n"
    #: As `Seat.cards` has them, by which copies are numbered.
    zone_order: Sequence[str] = (
        "capital", "garrison", "upgrades", "nektheries", "hand", "deck", "discard", "buried",
    )  # fmt: skip

    def __init__(self) -> None:
        self.parser = Parser(GRAMMAR, Builder(), TEACHING)
        self.questions: Mapping[str, Sequence[str]] = {q.id: q.readings for q in Question}

    def define(self, text: CardText) -> CardDefinition:
        return cards.define(text.head.name, text.head.properties, text.abilities)

    def set_up(self, text: BoardText) -> Setup:
        return KravestormSetup(text)

    def set_cards(self) -> dict[str, SetCard]:
        return {}

    def sheet(self, document: Document, spare_cards: Mapping[str, str]) -> Sheet:
        # Only the site's builder needs this, so running a scenario does not load it.
        from scenario_dsl.games.kravestorm.sheet import sheet

        return sheet(document, spare_cards)

    def check_deck(self, text: str, known_cards: Mapping[str, str]) -> DeckReport:
        from scenario_dsl.games.kravestorm.deck import check

        return check(text, known_cards, self.parser)


def make_dialect() -> Dialect:
    return _Kravestorm()
