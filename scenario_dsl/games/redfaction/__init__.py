"""The Red Faction game's part of the language."""

from pathlib import Path

from engine.redfaction import Question
from engine.redfaction.vocabulary import CardDefinition
from scenario_dsl.games.redfaction import cards
from scenario_dsl.games.redfaction.builder import Builder
from scenario_dsl.games.redfaction.setup import RedFactionSetup
from scenario_dsl.games.redfaction.teaching import TEACHING
from scenario_dsl.table.dialect import BoardText, CardText, Dialect, Setup
from scenario_dsl.table.game import TabletopDialect

GRAMMAR = Path(__file__).parent / "grammar.lark"


class _RedFaction(TabletopDialect):
    blank = "game redfaction\n\nplayer Ana\nplayer Ben\nturn Ana, combat phase\n"
    no_deck_rules = "This game's decks are shared, so players bring no deck list."

    def define(self, text: CardText) -> CardDefinition:
        return cards.define(text.head.name, text.head.properties, text.abilities)

    def set_up(self, text: BoardText) -> Setup:
        return RedFactionSetup(text)


def make_dialect() -> Dialect:
    return _RedFaction(GRAMMAR, Builder(), TEACHING, Question)
