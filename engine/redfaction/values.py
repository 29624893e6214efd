"""The current value of each stat."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

from engine.kernel import CannotRule, Sum, Undetermined, bounded
from engine.redfaction import selection
from engine.redfaction.game import Card, Game
from engine.redfaction.vocabulary import Continuous, Stat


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
            if (
                text.modify.stat is stat
                and (amount := _added(game, source, text, card)) is not None
            ):
                terms.append((amount, source))
    return terms


def _added(game: Game, source: Card, text: Continuous, card: Card) -> int | None:
    """A stat that the text itself reads is taken with all that changes it, other than this text."""
    effect, modify = game.effect_of(source), text.modify
    if (source, text) in game.working_out:
        return None
    if card not in selection.candidates(game, effect, modify.cards):
        return None
    effect.name_it([card])
    game.working_out.add((source, text))
    try:
        applies = text.condition is None or selection.holds(game, effect, text.condition)
        return modify.sign * selection.amount(game, effect, modify.amount) if applies else None
    except Undetermined:
        return None
    finally:
        game.working_out.remove((source, text))


def note_last_stats(game: Game, cards: Iterable[Card]) -> None:
    """Before any of them leaves, since one may add to the stats of another."""
    for card in (card for card in cards if card.definition and card.pile.in_play):
        with suppress(CannotRule):  # It may never be needed.
            card.last_stats = {s: current(game, card, s).total for s, _ in card.printed.stats}


def current(game: Game, card: Card, stat: Stat) -> Sum:
    start, label, terms, total = modified(card, stat)
    more = standing(game, card, stat)
    return Sum(start, label, [*terms, *more], bounded(total + sum(amount for amount, _ in more)))
