"""Instructions that govern others: one after another, `may`, `if` and `pay`."""

from collections.abc import Hashable
from functools import partial

from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects.dispatch import perform_and_check, performs
from engine.kravestorm.events import Aside, Ask, Flow, Gap
from engine.kravestorm.queries import amounts
from engine.kravestorm.rules import costs, game_end
from engine.kravestorm.state import Effect, EffectKind, Game


@state.performing.register
def _in_sequence(group: v.Group, game: Game, effect: Effect) -> None:
    """In the order written (28.1.3). Only a group that is `at once` counts as one instruction."""
    if group.at_once:
        perform_and_check(group, game, effect)
        return
    landmark = game.decider.landmark()
    # A replacement puts off the game-state checks, but a loss cannot wait (4.1.1).
    may_lose = game.replacing and all(p.capital.hp and not p.decked for p in game.remaining)
    for place, part in enumerate(group.parts):
        if place and may_lose:
            game_end.check_losses(game)
        if effect.negated or effect.controller.lost:
            return
        if place and not game.at_once_depth:
            game.decider.rejoin(landmark, partial(_progress, game, place))
        game.perform(effect, part)


def _progress(game: Game, place: int) -> Hashable:
    return (place, game.state_key())


@performs(v.May)
def may(game: Game, effect: Effect, text: v.May) -> int:
    game.decisions += 1
    player = effect.controller
    agrees = game.may(player, Ask.MAY("29.3.3(may)", effect=effect))
    rules = "29.3.3(may) 31.4.2" if effect.repeats else "29.3.3(may)"
    game.record((Flow.AGREES if agrees else Flow.DECLINES)(rules, player=player))
    if agrees:
        game.perform(effect, text.then)
    return 1 if agrees and effect.did else 0


@performs(v.If)
def conditionally(game: Game, effect: Effect, text: v.If) -> int:
    """With no condition, it is `if you do`."""
    holds = amounts.holds(game, effect, text.condition) if text.condition else effect.did
    if holds and not text.condition and effect.fell_short:
        game.record(Gap.PARTLY_DONE("28.2.6", effect=effect))
        holds = False
    was_triggered = effect.kind in (EffectKind.TRIGGERED, EffectKind.DEPLOYMENT_ETHOS)
    whole_trigger = was_triggered and text is effect.then
    event = Flow.CONDITION_HOLDS if holds else Flow.CONDITION_FAILS
    game.record(event("28.3.7" if whole_trigger else "28.1.3", effect=effect))
    chosen = text.then if holds else text.otherwise
    if chosen:
        game.perform(effect, chosen)
    return chosen is not None and effect.did


@performs(v.Costs)
def pay(game: Game, effect: Effect, text: v.Costs) -> int:
    def bill_for(x: int | None) -> costs.Bill:
        owed = costs.symbols(text.pay, x)
        return costs.Bill(effect.controller, effect.source, owed, text)

    if text.pay.x is not None and effect.x is None and not bill_for(0).objections(game):
        effect.x = costs.choose_x(game, effect.controller, lambda x: bill_for(x).objections(game))
        game.record(Flow.X("29.3.3(x)", x=effect.x))
    bill = bill_for(effect.x)
    if reasons := bill.objections(game):
        game.record(Aside.NOT_PAID("3.5.20", player=effect.controller, reasons=reasons))
        return 0
    bill.pay(game, "3.5.20")
    return 1
