"""What a player can do: play, activate, use a Soma and move the turn on."""

from engine.kravestorm.actions import earlier_events as earlier_events
from engine.kravestorm.actions import turn as turn
from engine.kravestorm.actions.activation import Activate as Activate
from engine.kravestorm.actions.activation import ProduceNekthar as ProduceNekthar
from engine.kravestorm.actions.by_hand import ByHand as ByHand
from engine.kravestorm.actions.play import Play as Play
from engine.kravestorm.actions.referee import objections as objections
from engine.kravestorm.actions.referee import offers as offers
from engine.kravestorm.actions.referee import take as take
from engine.kravestorm.actions.soma import Kinswap as Kinswap
from engine.kravestorm.actions.soma import MoveKraver as MoveKraver
from engine.kravestorm.actions.soma import Withdraw as Withdraw
from engine.kravestorm.actions.turn import BeginGame as BeginGame
from engine.kravestorm.actions.turn import CallTime as CallTime
from engine.kravestorm.actions.turn import Concede as Concede
from engine.kravestorm.actions.turn import GoTo as GoTo
