"""Flesh and Blood, by version 2.14.0 of its Comprehensive Rules.

The names below are public, with those of `vocabulary`; the other modules are not. The rules call
one another in circles, so their modules import each other whole and use the names at run time.
"""

from engine.fab.combat import CloseChain
from engine.fab.game import Game
from engine.fab.objects import Card
from engine.fab.playing import Activate, Declared, Play
from engine.fab.turn import BeginGame, Concede, EndTurn, settle

__all__ = [
    "Activate",
    "BeginGame",
    "Card",
    "CloseChain",
    "Concede",
    "Declared",
    "EndTurn",
    "Game",
    "Play",
    "settle",
]
