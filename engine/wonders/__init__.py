"""Wonders of the First, as far as chapter 4 of its rules goes.

The names in `__all__` are public, with those of `vocabulary`; the rest are not.
"""

from engine.wonders import effects  # noqa: F401 (it registers what `Game.perform` does)
from engine.wonders import queries as queries
from engine.wonders import validation as validation
from engine.wonders import vocabulary as vocabulary
from engine.wonders.actions import Activate, Attack, Draw, EndRound, Harvest, Pass, Play, options
from engine.wonders.by_hand import ByHand as ByHand
from engine.wonders.events import Aside as Aside
from engine.wonders.events import Change as Change
from engine.wonders.events import Flow as Flow
from engine.wonders.events import Question
from engine.wonders.events import Why as Why
from engine.wonders.game import Card, Game, Stone
from engine.wonders.game import Player as Player
from engine.wonders.game import Realm as Realm
from engine.wonders.rounds import ACTIONS as ACTIONS
from engine.wonders.rounds import MOST_PASSES as MOST_PASSES
from engine.wonders.rounds import BeginGame, BeginRound, Mulligan, settle
from engine.wonders.rounds import is_dealt as is_dealt
from engine.wonders.vocabulary import CardType as CardType
from engine.wonders.vocabulary import Keyword as Keyword
from engine.wonders.vocabulary import Trait as Trait

__all__ = [
    "Activate",
    "Attack",
    "BeginGame",
    "BeginRound",
    "Card",
    "Draw",
    "EndRound",
    "Game",
    "Harvest",
    "Mulligan",
    "Pass",
    "Play",
    "Question",
    "Stone",
    "options",
    "settle",
]
