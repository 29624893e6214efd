"""Wonders of the First's part of the language."""

from pathlib import Path

from engine.wonders import Question
from engine.wonders.vocabulary import CardDefinition
from scenario_dsl.games.wonders import cards
from scenario_dsl.games.wonders.builder import Builder
from scenario_dsl.games.wonders.setup import WondersSetup
from scenario_dsl.games.wonders.teaching import TEACHING
from scenario_dsl.table.dialect import BoardText, CardText, Dialect, Setup
from scenario_dsl.table.game import TabletopDialect

GRAMMAR = Path(__file__).parent / "grammar.lark"


class _Wonders(TabletopDialect):
    blank = "game wonders\n\nplayer Ana\nplayer Ben\nturn Ana, round 3\n"
    no_deck_rules = "The chapter that Rulesite follows has no rules for building a deck."

    def define(self, text: CardText) -> CardDefinition:
        return cards.define(text.head.name, text.head.properties, text.abilities)

    def set_up(self, text: BoardText) -> Setup:
        return WondersSetup(text)


def make_dialect() -> Dialect:
    return _Wonders(GRAMMAR, Builder(), TEACHING, Question)
