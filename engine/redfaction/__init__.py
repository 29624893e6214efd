"""Red Faction base defence.

The names in `__all__` are public, with those of `vocabulary`; the rest are not.
"""

from engine.redfaction import phases as phases
from engine.redfaction import playing as playing
from engine.redfaction import queries as queries
from engine.redfaction import validation as validation
from engine.redfaction import vocabulary as vocabulary
from engine.redfaction.by_hand import ByHand as ByHand
from engine.redfaction.events import Aside as Aside
from engine.redfaction.events import Change as Change
from engine.redfaction.events import Flow as Flow
from engine.redfaction.events import Gap as Gap
from engine.redfaction.events import Question
from engine.redfaction.events import Why as Why
from engine.redfaction.game import Card, Game, Phase
from engine.redfaction.game import Player as Player
from engine.redfaction.phases import FULL_BASE as FULL_BASE
from engine.redfaction.phases import LOOKED_AT as LOOKED_AT
from engine.redfaction.phases import BeginGame, Build, EndPhase, EndTurn, GoTo, settle
from engine.redfaction.playing import Play
from engine.redfaction.vocabulary import CardType as CardType
from engine.redfaction.vocabulary import Named as Named
from engine.redfaction.vocabulary import Phrase as Phrase
from engine.redfaction.vocabulary import Stat as Stat
from engine.redfaction.zones import WOUNDS_TO_LOSE as WOUNDS_TO_LOSE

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
