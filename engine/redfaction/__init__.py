"""Red Faction base defence.

The names below are public, with those of `vocabulary`; the other modules are not. The rules call
one another in circles, so their modules import each other whole and use the names at run time.
"""

from engine.redfaction.building import Build
from engine.redfaction.events import Question
from engine.redfaction.game import Card, Game, Phase
from engine.redfaction.phases import BeginGame, EndPhase, EndTurn, GoTo, settle
from engine.redfaction.playing import Play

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
