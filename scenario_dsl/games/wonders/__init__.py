"""Wonders of the First's part of the language."""

from pathlib import Path

from engine.wonders import Question
from scenario_dsl.games.wonders import card_text
from scenario_dsl.games.wonders.table import WondersSetup
from scenario_dsl.games.wonders.transformer import HINTS, WondersTransformer
from scenario_dsl.syntax import Parser
from scenario_dsl.table import Dialect

DIALECT = Dialect(
    Parser(Path(__file__).parent / "grammar.lark", WondersTransformer(), HINTS),
    card_text.define,
    WondersSetup,
    blank="game wonders\n\nplayer Ana\nplayer Ben\nturn Ana, round 3\n",
    rule_questions=Question,
    no_deck_rules="The chapter that Rulesite follows has no rules for building a deck.",
)
