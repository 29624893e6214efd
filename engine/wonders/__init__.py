"""Wonders of the First, as far as chapter 4 of its rules goes.

The names below are public, with those of `vocabulary`; the other modules are not. The rules call
one another in circles, so their modules import each other whole and use the names at run time.
"""

from engine.wonders import effects as effects
from engine.wonders import scope as scope
from engine.wonders import values as values
from engine.wonders import vocabulary as vocabulary
from engine.wonders.actions import Activate, Attack, Draw, Harvest, Pass, Play, options
from engine.wonders.events import Aside as Aside
from engine.wonders.events import Change as Change
from engine.wonders.events import Flow as Flow
from engine.wonders.events import Question
from engine.wonders.events import Why as Why
from engine.wonders.game import ROUNDS as ROUNDS
from engine.wonders.game import Card, Game, Stone
from engine.wonders.game import Player as Player
from engine.wonders.game import Realm as Realm
from engine.wonders.opening import BeginGame, BeginRound, Mulligan
from engine.wonders.opening import is_dealt as is_dealt
from engine.wonders.rounds import ACTIONS as ACTIONS
from engine.wonders.rounds import MOST_PASSES as MOST_PASSES
from engine.wonders.rounds import EndRound, settle
from engine.wonders.scope import ANY_CARD as ANY_CARD
from engine.wonders.scope import ANYWHERE as ANYWHERE
from engine.wonders.scope import OUT_OF_PLAY as OUT_OF_PLAY
from engine.wonders.scope import REALM as REALM
from engine.wonders.scope import Need as Need
from engine.wonders.selection import names_anew as names_anew
from engine.wonders.vocabulary import CardDefinition as CardDefinition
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
