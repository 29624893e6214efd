"""Red Faction base defence.

The names below are public, with those of `vocabulary`; the other modules are not. The rules call
one another in circles, so their modules import each other whole and use the names at run time.
"""

from engine.redfaction import phases as phases
from engine.redfaction import playing as playing
from engine.redfaction import scope as scope
from engine.redfaction import values as values
from engine.redfaction import vocabulary as vocabulary
from engine.redfaction.building import FULL_BASE as FULL_BASE
from engine.redfaction.building import LOOKED_AT as LOOKED_AT
from engine.redfaction.building import Build
from engine.redfaction.combat import WOUNDS_TO_LOSE as WOUNDS_TO_LOSE
from engine.redfaction.events import Aside as Aside
from engine.redfaction.events import Change as Change
from engine.redfaction.events import Flow as Flow
from engine.redfaction.events import Gap as Gap
from engine.redfaction.events import Question
from engine.redfaction.events import Why as Why
from engine.redfaction.game import Card, Game, Phase
from engine.redfaction.game import Player as Player
from engine.redfaction.phases import BeginGame, EndPhase, EndTurn, GoTo, settle
from engine.redfaction.playing import Play
from engine.redfaction.scope import IN_PLAY as IN_PLAY
from engine.redfaction.scope import PLAYER as PLAYER
from engine.redfaction.scope import Need as Need
from engine.redfaction.vocabulary import CardDefinition as CardDefinition
from engine.redfaction.vocabulary import CardType as CardType
from engine.redfaction.vocabulary import Named as Named
from engine.redfaction.vocabulary import Phrase as Phrase
from engine.redfaction.vocabulary import Stat as Stat

__all__ = [
    "BeginGame",
    "Build",
    "Card",
    "EndPhase",
    "EndTurn",
    "Game",
    "GoTo",
    "Phase",
    "Play",
    "Question",
    "settle",
]
