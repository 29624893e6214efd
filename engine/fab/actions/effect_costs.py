"""Paying the effect-costs of a card or an ability (1.14.4, 5.1.9)."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import TypeGuard

from engine.fab import effects
from engine.fab import vocabulary as v
from engine.fab.actions import announcing
from engine.fab.queries import conditions
from engine.fab.rules import triggers
from engine.fab.state.events import Ask, Flow
from engine.fab.state.game import Game
from engine.fab.state.objects import Effect, Occurrence
from engine.kernel import CannotRule, Number, parts_of


def is_in_resources(cost: v.Instruction) -> TypeGuard[v.Asset]:
    return isinstance(cost, v.Asset) and (cost.verb, cost.kind) == ("pay", "resources")


def of(cost: v.AdditionalCost) -> v.Steps:
    """Resources are an asset-cost, paid in one sum with the rest (1.14.2, 5.1.6)."""
    return v.Steps(tuple(part for part in cost.costs if not is_in_resources(part)))


def all_of(costs: Sequence[v.AdditionalCost]) -> list[v.Instruction]:
    return [part for cost in costs for part in of(cost).parts]


def pay(game: Game, proposal: announcing.Proposal, paying: Effect) -> None:
    """The layer's own text can refer to what its costs did (1.7.6)."""
    effect, rest = proposal.effect, list(proposal.costs)
    while rest:
        cost = rest.pop(_next_cost(game, paying, [of(each) for each in rest]))
        own = copy(paying)
        _pay_effect_cost(game, proposal, own, cost, all_of(rest))
        if not cost.counts_as:
            effect.it, effect.them, effect.shown = own.it, own.them, effect.shown | own.shown
            effect.that_much, effect.counted = own.that_much, own.counted
            effect.created, effect.chosen = own.created, own.chosen
        effect.this = paying.this = own.this


def _next_cost(game: Game, effect: Effect, costs: Sequence[v.Instruction]) -> int:
    """The player says in what order they are paid (5.1.3e, 1.14.4a), where that can matter."""
    if any(map(effects.together.refers_back, costs)):
        return 0
    blind = [n for n, cost in enumerate(costs) if _turns_on_luck(cost)]
    hidden = [n for n, cost in enumerate(costs) if n in blind or _is_in_hand_or_deck(cost)]
    if not blind or not hidden[1:] or 0 not in hidden:
        # What stays where it is, such as a card to be tapped, may be what another cost moves.
        stays = (n for n, cost in enumerate(costs) if isinstance(cost, v.Do | v.Counters))
        return next(stays, 0)
    about = Ask.COST_ORDER("5.1.3e 1.14.4a", card=effect.source)
    return game.ask(Number(effect.controller, about, [n + 1 for n in hidden])) - 1


def _turns_on_luck(cost: v.Instruction) -> bool:
    return any(
        isinstance(part, v.Draw | v.Opt)
        or part is v.Quantifier.RANDOM
        or part in ("top", "shuffle")
        for part in parts_of(cost)
    )


def _is_in_hand_or_deck(cost: v.Instruction) -> bool:
    parts = list(parts_of(cost))
    zones = (part.zone for part in parts if isinstance(part, v.InZone))
    return any(isinstance(p, v.TopCards) for p in parts) or any("hand" in zone for zone in zones)


def _pay_effect_cost(
    game: Game,
    proposal: announcing.Proposal,
    effect: Effect,
    cost: v.AdditionalCost,
    later: list[v.Instruction],
) -> None:
    effect.cites, effect.via = cost.cites, cost.counts_as[0] if cost.counts_as else ""
    kind, rest = (
        "alternative" if cost.alternative else "additional",
        list(of(cost).parts),
    )
    player = effect.controller
    with game.under(
        Flow.ADDITIONAL_COST("5.1.9", cost.cites, kind=kind, player=player, card=proposal.layer)
    ):
        while rest:
            part = rest.pop(_next_cost(game, effect, rest))
            if not effects.can(game, effect, part):
                raise CannotRule(
                    f"Paid in that way, an effect-cost of {effect.source} cannot be paid (5.1.8a). "
                    "Say which cards are pitched and chosen."
                )
            effect.can_spare = effects.together.sparing(game, effect, part, [*rest, *later])
            effects.perform_in_full(game, effect, part)
        effect.can_spare, effect.done = Effect.can_spare, True
        if cost.counts_as:
            verb, named = cost.counts_as
            for seen in conditions.read(game, effect, named):
                event = Occurrence(verb, player, thing=seen, purpose=effect.purpose)
                triggers.occur(game, event)
            effects.lasting.meet(game, proposal.subject, verb)
        if cost.then:
            effect.purpose, effect.via = None, ""
            effects.perform(game, effect, cost.then)
