"""Flesh and Blood, by version 2.14.0 of its Comprehensive Rules.

The names below are public, with those of `vocabulary`; the other modules are not. The rules call
one another in circles, so their modules import each other whole and use the names at run time.
"""

from engine.fab.actions.announcing import Declared
from engine.fab.actions.playing import Activate, Play
from engine.fab.actions.turn import BeginGame, Concede, EndTurn, settle
from engine.fab.combat.steps import CloseChain
from engine.fab.state.game import Game
from engine.fab.state.objects import Card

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
