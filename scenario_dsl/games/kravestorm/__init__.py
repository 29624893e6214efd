"""Kravestorm's part of the language."""

from pathlib import Path

from engine.kravestorm.events import Question
from scenario_dsl.games.kravestorm import card_text, cards
from scenario_dsl.games.kravestorm.hints import HINTS
from scenario_dsl.games.kravestorm.setup import ZONE_ORDER, KravestormSetup
from scenario_dsl.games.kravestorm.transformer import KravestormTransformer
from scenario_dsl.syntax import Parser
from scenario_dsl.table import Dialect

DIALECT = Dialect(
    Parser(
        Path(__file__).parent / "grammar.lark", KravestormTransformer(), HINTS, card_text.GRAMMAR
    ),
    cards.define,
    KravestormSetup,
    blank="game kravestorm\n\nplayer Ana\nplayer Ben\nturn Ana, attack phase\n",
    rule_questions=Question,
    remedy=("31.2.1", "31.7.3"),
    zone_order=ZONE_ORDER,
    wording=cards.reading,
)
