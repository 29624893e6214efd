"""Kravestorm. The names below and `engine.kravestorm.vocabulary` are public; nothing else is.

The rules call on one another (damage triggers effects, and effects deal damage), so rule modules
import each other whole and use what is in them only at run time. Types live in modules that import
no rules: `objects`, `pending`, `game`, `action`, `fates`, `events` and `vocabulary`.
"""

from engine.kravestorm.action import Action, Payment
from engine.kravestorm.activation import Activate
from engine.kravestorm.attack import DeclareAttack
from engine.kravestorm.board import Board, Earlier, Placed, Seat, lay_out, settle
from engine.kravestorm.ending import CallTime, Concede
from engine.kravestorm.fingerprint import board_key
from engine.kravestorm.game import Game
from engine.kravestorm.nekthar import ProduceNekthar
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.play import Play
from engine.kravestorm.questions import Question
from engine.kravestorm.referee import objections, offers, take
from engine.kravestorm.soma import Kinswap, MoveKraver, Withdraw
from engine.kravestorm.turn import BeginGame, GoTo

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
