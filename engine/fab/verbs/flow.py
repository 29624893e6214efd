"""Instructions that are made of others."""

from __future__ import annotations

from copy import copy

from engine.fab import conditions, selection
from engine.fab import vocabulary as v
from engine.fab.events import Aside, Ask
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held
from engine.fab.verbs.dispatch import can, opts_in, perform, performing, possible, uses_up
from engine.kernel import Number


@performing.register
def _steps(steps: v.Steps, game: Game, effect: Effect) -> bool:
    # An optional effect whose target was not declared is not generated (1.8.5e).
    untargeted = [
        may
        for may, then in selection.optional_pairs(steps)
        if any(not effect.targets.get(phrase) for phrase, _ in selection.targets_in(then))
    ]
    done = []
    for part in steps.parts:
        if part in untargeted:
            game.record(Aside.CANNOT_OPT_IN("1.8.5e", effect.cites, card=effect.source))
            effect.done = False
        else:
            done.append(perform(game, effect, part))
    return bool(done) and all(done)


@possible.register
def _can_steps(steps: v.Steps, game: Game, effect: Effect) -> bool:
    if not all(can(game, effect, part) for part in steps.parts):
        return False
    # One card cannot be moved twice, or tapped twice; it can be tapped and then moved.
    kinds = ([part for part in steps.parts if isinstance(part, kind)] for kind in (v.Move, v.Do))
    return all(
        _each_has_its_own([need for part in parts for need in uses_up(part, game, effect)])
        for parts in kinds
        if parts[1:]
    )


def _each_has_its_own(needs: list[list[Card]]) -> bool:
    """Whether every need can be given a different card: a matching, by augmenting paths."""
    given: dict[Card, int] = {}

    def serve(need: int, tried: set[Card]) -> bool:
        for card in (card for card in needs[need] if card not in tried):
            tried.add(card)
            if card not in given or serve(given[card], tried):
                given[card] = need
                return True
        return False

    return all(serve(need, set()) for need in range(len(needs)))


@performing.register
def _may(may: v.May, game: Game, effect: Effect) -> bool:
    effect.that_much = 0
    if chosen := opts_in(game, effect, may.then):
        perform(game, effect, may.then)
    return chosen


@performing.register
def _if(choice: v.If, game: Game, effect: Effect) -> bool:
    is_follow_up = isinstance(getattr(choice.condition, "condition", choice.condition), v.Done)
    met, before = conditions.holds(game, effect, choice.condition), effect.done
    if not met and not is_follow_up and not choice.otherwise:
        game.record(Aside.NOT_MET("6.1.3", effect.cites, card=effect.source))
    then = choice.then if met else choice.otherwise
    done = then is not None and perform(game, effect, then)
    return before if is_follow_up else done


@performing.register
def _as(instruction: v.As, game: Game, effect: Effect) -> bool:
    heroes, outer = selection.select(game, effect, instruction.heroes), effect.instructed
    done, total = [], 0
    for hero in (
        hero for hero in heroes if hero.is_hero
    ):  # Clockwise from the controller (1.9.2c).
        effect.instructed, effect.that_much = hero.controller, 0
        done.append(perform(game, effect, instruction.then))
        total += effect.that_much
    effect.instructed, effect.that_much = outer, total
    return any(done)


@performing.register
def _for_each(instruction: v.ForEach, game: Game, effect: Effect) -> bool:
    done = []
    for card in selection.select(game, effect, instruction.things):
        own = copy(effect)
        own.it, own.them = [Held.of(card)], card.controller
        done.append(perform(game, own, instruction.then))
    return any(done)


def _options(either: v.Either, game: Game, effect: Effect) -> list[int]:
    return [n for n, option in enumerate(either.options, 1) if can(game, effect, option)]


@performing.register
def _either(either: v.Either, game: Game, effect: Effect) -> bool:
    about = Ask.OPTION("1.8.6", card=effect.source)
    number = game.ask(Number(effect.actor, about, _options(either, game, effect) or [1]))
    return perform(game, effect, either.options[number - 1])


@possible.register
def _can_either(either: v.Either, game: Game, effect: Effect) -> bool:
    return bool(_options(either, game, effect))


@performing.register
def _repeat(repeat: v.Repeat, game: Game, effect: Effect) -> bool:
    times = conditions.amount(game, effect, repeat.times)
    cites, effect.cites = effect.cites, f"{effect.cites} 8.5.27"
    done = [perform(game, effect, repeat.then) for _ in range(times)]
    effect.cites = cites
    return any(done)


@performing.register
def _count(count: v.Count, game: Game, effect: Effect) -> bool:
    effect.that_much = conditions.amount(game, effect, count.amount)
    return True
