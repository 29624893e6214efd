"""Kravestorm. The names below and those of `engine.kravestorm.vocabulary` are public."""

from engine.kravestorm import deck_rules as deck_rules
from engine.kravestorm.actions.activation import Activate, ProduceNekthar
from engine.kravestorm.actions.play import Play
from engine.kravestorm.actions.referee import objections, offers, take
from engine.kravestorm.actions.soma import Kinswap, MoveKraver, Withdraw
from engine.kravestorm.actions.turn import BeginGame, CallTime, Concede, GoTo
from engine.kravestorm.board import Board, Earlier, Placed, Seat, lay_out, settle
from engine.kravestorm.combat.attack import DeclareAttack
from engine.kravestorm.deck_rules import DECK_SIZE as DECK_SIZE
from engine.kravestorm.deck_rules import KIT_SIZE as KIT_SIZE
from engine.kravestorm.deck_rules import MOST_IN_SIDEBOARD as MOST_IN_SIDEBOARD
from engine.kravestorm.deck_rules import Copies as Copies
from engine.kravestorm.deck_rules import Doubt as Doubt
from engine.kravestorm.rules.costs import Payment
from engine.kravestorm.state.fingerprint import board_key
from engine.kravestorm.state.game import Action, Game
from engine.kravestorm.state.objects import GameObject, Player
from engine.kravestorm.state.questions import Question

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
