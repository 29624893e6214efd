"""Changing who controls a card (3.5.5)."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Ask
from engine.kravestorm.rules import entering
from engine.kravestorm.state import Effect, Game


@performs(v.Control)
def take_control(game: Game, effect: Effect, text: v.Control) -> int:
    cards = subjects.cards(game, effect, text.subject, "take control of")
    effect.saw_move += tuple(cards)
    kravers = [
        card
        for card in cards
        if card.is_kraver and card.in_play and card.controller is not effect.controller
    ]
    if len(kravers) > 1:
        others = [card for card in cards if card not in kravers]
        cards = others + game.order(effect.controller, Ask.ENTRY_ORDER("21.5.3 21.3.8"), kravers)
    taken = 0
    for card in cards:
        previous = card.controller
        if card.became or not (new := entering.give_control(game, card, effect.controller)):
            continue
        taken += 1
        # A lasting change of control outlives any earlier one that was only for the turn.
        earlier = [(new, player) for lent, player in game.loans if lent is card]
        game.loans = [loan for loan in game.loans if loan[0] is not card]
        if text.this_turn:
            game.loans += [*earlier, (new, previous)]
    return taken
