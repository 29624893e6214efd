"""The current value of each stat."""

from __future__ import annotations

from engine.kernel import CannotRule
from engine.kernel.amounts import bounded
from engine.kernel.trace import Sum
from engine.redfaction import selection
from engine.redfaction.game import Card, Game
from engine.redfaction.vocabulary import (
    Stat,
)


def has_stat(card: Card, stat: Stat) -> bool:
    return stat in dict(card.printed.stats)


def modified(card: Card, stat: Stat) -> Sum:
    if stat is not Stat.DAMAGE and not has_stat(card, stat):
        raise CannotRule(
            f"The result depends on the {stat.upper()} of {card}. Give it on the card."
        )
    start, label = dict(card.printed.stats).get(stat, 0), "printed"
    terms: list[tuple[int, object]] = []
    for modifier in (modifier for modifier in card.modifiers if modifier.stat is stat):
        if modifier.sets:
            start, label, terms = modifier.amount, f"set by {modifier.source}", []
        else:
            terms.append((modifier.amount, modifier.source))
    return Sum(start, label, terms, start + sum(amount for amount, _ in terms))


def standing(game: Game, card: Card, stat: Stat) -> list[tuple[int, object]]:
    """What text that always applies adds to a stat. An unknown room's text shows when entered."""
    terms: list[tuple[int, object]] = []
    for source in (source for source in (*game.rooms(), *game.attached) if source.definition):
        for text in source.printed.continuous:
            effect, modify = game.effect_of(source), text.modify
            if modify.stat is not stat:
                continue
            if card not in selection.candidates(game, effect, modify.cards):
                continue
            if text.condition is None or selection.holds(
                game, effect, text.condition, printed=True
            ):
                amount = selection.amount(game, effect, modify.amount, printed=True)
                terms.append((modify.sign * amount, source))
    return terms


def current(game: Game, card: Card, stat: Stat) -> Sum:
    start, label, terms, total = modified(card, stat)
    more = standing(game, card, stat)
    return Sum(start, label, [*terms, *more], bounded(total + sum(amount for amount, _ in more)))
