"""Instructions that govern others: may, if, pay and roll."""

from engine.kernel import YesNo
from engine.kravestorm import amounts, costs, declaration, effects, payment, rolls, status
from engine.kravestorm.action import Payment
from engine.kravestorm.events import Aside, Ask, Flow, Gap
from engine.kravestorm.game import Game
from engine.kravestorm.pending import Effect, Kind
from engine.kravestorm.vocabulary import (
    Costs,
    If,
    May,
    Position,
    RollDie,
)


def may(game: Game, effect: Effect, text: May) -> int:
    game.decisions += 1
    player = effect.controller
    agrees = game.ask(YesNo(player, Ask.MAY("29.3.3(may)", effect=effect)))
    rules = "29.3.3(may) 31.4.2" if effect.repeats else "29.3.3(may)"
    game.record((Flow.AGREES if agrees else Flow.DECLINES)(rules, player=player))
    if agrees:
        effects.perform(game, effect, text.then)
    return agrees and effect.did


def conditionally(game: Game, effect: Effect, text: If) -> int:
    holds = amounts.holds(game, effect, text.condition) if text.condition else effect.did
    if holds and not text.condition and effect.fell_short:
        game.record(Gap.PARTLY_DONE("28.2.6", effect=effect))
        holds = False
    whole_trigger = text is effect.then and effect.kind in (Kind.TRIGGERED, Kind.DEPLOYMENT_ETHOS)
    event = Flow.CONDITION_HOLDS if holds else Flow.CONDITION_FAILS
    game.record(event("28.3.7" if whole_trigger else "28.1.3", effect=effect))
    chosen = text.then if holds else text.otherwise
    if chosen:
        effects.perform(game, effect, chosen)
    return chosen is not None and effect.did


def pay(game: Game, effect: Effect, text: Costs) -> int:
    def bill_for(x: int | None) -> costs.Bill:
        owed = payment.symbols(text.pay, x)
        return costs.Bill(effect.controller, effect.source, owed, text, Payment())

    if text.pay.x is not None and effect.x is None and not bill_for(0).objections(game):
        effect.x = declaration.choose_x(
            game, effect.controller, lambda x: bill_for(x).objections(game)
        )
        game.record(Flow.X("29.3.3(x)", x=effect.x))
    bill = bill_for(effect.x)
    if reasons := bill.objections(game):
        game.record(Aside.NOT_PAID("3.5.20", player=effect.controller, reasons=reasons))
        return 0
    bill.pay(game, "3.5.20")
    return 1


def roll(game: Game, effect: Effect, text: RollDie) -> int:
    row = rolls.roll(game, effect, text.rows, "18.3.1" if text.status else "")
    if effect.negated or effect.controller.lost:
        return 0
    then = row.then if row else Position.EXHAUSTED if text.status else None
    if then is None:
        game.record(Aside.NO_SUCH_RESULT("28.10.5 3.6.2.1"))
    elif not isinstance(then, Position):
        with game.under(Flow.RESULT_LISTED("28.10.5")):
            effects.perform(game, effect, then)
    elif effect.source.in_play:
        rules = ("18.3.2" if row else "18.3.3") + (" 17.5.3" if then.turns > 1 else "")
        status.result_of_roll(game, effect.source, then, rules)
    else:
        game.record(Aside.NEW_OBJECT("9.1.4 9.1.5", card=effect.source, zone=effect.source.zone))
    return then is not None
