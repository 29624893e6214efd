"""Kravestorm. The names below and those of `engine.kravestorm.vocabulary` are public.

From low to high: vocabulary/ and `events`, state/, queries/, rules/, combat/, effects/, actions/,
`board`. Where a rule sets off card text, it goes back up through `Game.perform`.
"""

from engine.kravestorm.actions import (
    Activate,
    BeginGame,
    CallTime,
    Concede,
    GoTo,
    Kinswap,
    MoveKraver,
    Play,
    ProduceNekthar,
    Withdraw,
    objections,
    offers,
    take,
)
from engine.kravestorm.board import Board, Earlier, Placed, Seat, lay_out, settle
from engine.kravestorm.board import Happened as Happened
from engine.kravestorm.combat import DeclareAttack
from engine.kravestorm.costs import Payment
from engine.kravestorm.events import Question
from engine.kravestorm.state import Action, Game, GameObject, Player, board_key

__all__ = [
    "Action",
    "Activate",
    "BeginGame",
    "Board",
    "CallTime",
    "Concede",
    "DeclareAttack",
    "Earlier",
    "Game",
    "GameObject",
    "GoTo",
    "Kinswap",
    "MoveKraver",
    "Payment",
    "Placed",
    "Play",
    "Player",
    "ProduceNekthar",
    "Question",
    "Seat",
    "Withdraw",
    "board_key",
    "lay_out",
    "objections",
    "offers",
    "settle",
    "take",
]
