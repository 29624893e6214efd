"""Wonders of the First, as far as chapter 4 of its rules goes.

The names below are public, with those of `vocabulary`; the other modules are not. The rules call
one another in circles, so their modules import each other whole and use the names at run time.
"""

from engine.wonders.actions import Activate, Attack, Draw, Harvest, Pass, Play, options
from engine.wonders.events import Question
from engine.wonders.game import Card, Game, Stone
from engine.wonders.opening import BeginGame, BeginRound, Mulligan
from engine.wonders.rounds import EndRound, settle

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
