"""Carrying out card text. Importing a module of this package registers its instructions."""

from engine.fab.verbs.dispatch import can, opts_in, perform  # isort: skip
from engine.fab.verbs import cards, creating, flow, lasting, objects

__all__ = ["can", "cards", "creating", "flow", "lasting", "objects", "opts_in", "perform"]
