"""Damage "divided among" several cards."""

from collections.abc import Sequence

from engine.kernel import Divide
from engine.kravestorm import amounts, damage
from engine.kravestorm.events import Ask
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, capital_for
from engine.kravestorm.pending import Effect
from engine.kravestorm.vocabulary import Deal, Variable
from engine.kravestorm.vocabulary.instructions import parts_of


def declare(game: Game, effect: Effect) -> None:
    """Divide among targets as they are chosen (13.3.1(2)), if the amount is known by then."""
    for text in parts_of(effect.then):
        if not (isinstance(text, Deal) and text.divided and text.subject in effect.chosen):
            continue
        if isinstance(text.amount, int) or (text.amount is Variable.X and effect.x is not None):
            things = (capital_for(t) for t in effect.chosen[text.subject])
            cards = [thing for thing in things if isinstance(thing, GameObject)]
            amount = max(0, amounts.amount(game, effect, text.amount))
            changes = damage.on_next_damage(effect.source)
            amount = amount and max(0, amount + sum(change.amount for change in changes))
            effect.divisions[text] = _ask(game, effect, amount, cards, "13.3.1(2)")


def shares(
    game: Game, effect: Effect, text: Deal, amount: int, cards: Sequence[GameObject]
) -> dict[GameObject, int]:
    """What each card is dealt. The share of a target that has been lost is lost with it."""
    declared = effect.divisions.get(text, {})
    if sum(declared.values()) != amount:
        return _ask(game, effect, amount, cards, "20.4.1")
    return {card: share for card, share in declared.items() if card in cards}


def _ask(
    game: Game, effect: Effect, amount: int, cards: Sequence[GameObject], rule: str
) -> dict[GameObject, int]:
    if len(cards) < 2:
        return dict.fromkeys(cards, amount)
    decision = Divide(effect.controller, Ask.DIVIDE(rule, count=amount, effect=effect), cards)
    decision.total = decision.least = amount
    decision.caps = [amount] * len(cards)
    return {card: share for card, share in game.ask(decision) if share}
