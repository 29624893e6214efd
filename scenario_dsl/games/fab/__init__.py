"""Flesh and Blood's part of the language."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from scenario_dsl.games.fab import cards
from scenario_dsl.games.fab.builder import Builder
from scenario_dsl.games.fab.catalogue import Catalogue
from scenario_dsl.games.fab.setup import FabSetup
from scenario_dsl.games.fab.teaching import TEACHING
from scenario_dsl.table.dialect import BoardText, CardText, Dialect, Setup
from scenario_dsl.table.game import TabletopDialect

if TYPE_CHECKING:
    from scenario_dsl.table.set_cards import SetCard

GRAMMAR = Path(__file__).parent / "grammar.lark"


class _FleshAndBlood(TabletopDialect):
    remedy: tuple[str, ...] = ("1.10.3",)
    blank = "game fab\n\nplayer Ana\nplayer Ben\nturn Ana, action phase\n"
    no_deck_rules = "Deck building is in the tournament rules, which Rulesite does not have."

    def __init__(self) -> None:
        super().__init__(GRAMMAR, Builder(), TEACHING, ())
        self.catalogue = Catalogue(self.parser)

    def define(self, text: CardText) -> cards.Versions:
        return cards.define(text.head.name, text.head.properties, text.abilities)

    def set_up(self, text: BoardText) -> Setup:
        return FabSetup(text, self.catalogue)

    def set_cards(self) -> dict[str, SetCard]:
        return self.catalogue.set_cards()


def make_dialect() -> Dialect:
    return _FleshAndBlood()
