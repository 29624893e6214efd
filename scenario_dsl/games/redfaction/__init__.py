"""The Red Faction game's part of the language."""

from pathlib import Path

from engine.redfaction import Question
from scenario_dsl.games.redfaction import card_text
from scenario_dsl.games.redfaction.table import RedFactionSetup
from scenario_dsl.games.redfaction.transformer import HINTS, RedFactionTransformer
from scenario_dsl.syntax import Parser
from scenario_dsl.table import Dialect

DIALECT = Dialect(
    Parser(Path(__file__).parent / "grammar.lark", RedFactionTransformer(), HINTS),
    card_text.define,
    RedFactionSetup,
    blank="game redfaction\n\nplayer Ana\nplayer Ben\nturn Ana, combat phase\n",
    rule_questions=Question,
    no_deck_rules="This game's decks are shared, so players bring no deck list.",
)
