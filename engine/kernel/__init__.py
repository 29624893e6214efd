"""What every game shares: the trace, decisions, refusals and the outcome explorer.

The names below are public; the modules behind them are not.
"""

from engine.kernel.decisions import (
    Decider,
    Decision,
    Divide,
    Number,
    Order,
    Pick,
    Priority,
    RandomPick,
    Reading,
    Roll,
    RollOff,
    Unspoken,
    YesNo,
)
from engine.kernel.errors import CannotRule, LimitReached
from engine.kernel.explorer import Branch, explore
from engine.kernel.odds import Odds
from engine.kernel.trace import Note, Step, Trace

__all__ = [
    "Branch",
    "CannotRule",
    "Decider",
    "Decision",
    "Divide",
    "LimitReached",
    "Note",
    "Number",
    "Odds",
    "Order",
    "Pick",
    "Priority",
    "RandomPick",
    "Reading",
    "Roll",
    "RollOff",
    "Step",
    "Trace",
    "Unspoken",
    "YesNo",
    "explore",
]
