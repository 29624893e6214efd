"""Carrying out card text. Importing a module of this package registers its instructions."""

from engine.fab.effects.dispatch import can, opts_in, perform, perform_in_full  # isort: skip
from engine.fab.effects import cards, creating, flow, lasting, numbers, objects, together

__all__ = [
    "can",
    "cards",
    "creating",
    "flow",
    "lasting",
    "numbers",
    "objects",
    "opts_in",
    "perform",
    "perform_in_full",
    "together",
]
