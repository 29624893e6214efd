"""Each kind of instruction has a way to be carried out, and perhaps a test of whether it can be."""

from __future__ import annotations

from functools import singledispatch

from engine.fab import vocabulary as v
from engine.fab.events import Aside, Ask, Flow
from engine.fab.game import Game
from engine.fab.objects import Card, Effect


@singledispatch
def performing(instruction: v.Instruction, game: Game, effect: Effect) -> bool:
    """Returns whether it did what it says."""
    raise NotImplementedError(instruction)


@singledispatch
def possible(instruction: v.Instruction, game: Game, effect: Effect) -> bool:
    return True


@singledispatch
def uses_up(instruction: v.Instruction, game: Game, effect: Effect) -> list[list[Card]]:
    """For each object that no other part of the same cost could use too, what it might be."""
    return []


def perform(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    effect.done = performing(instruction, game, effect)
    return effect.done


def can(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    """Whether all of it would succeed (1.8.3b, 1.14.4b)."""
    return possible(instruction, game, effect)


def opts_in(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    card, player = effect.source, effect.actor
    if not can(game, effect, instruction):
        game.record(Aside.CANNOT_OPT_IN("1.8.3b", effect.cites, card=card))
        return False
    if not (chosen := game.may(player, Ask.MAY("1.8.3a", card=card))):
        game.record(Flow.DECLINES("1.8.3a", player=player, card=card))
    return chosen
