"""What card text refers to, and the current value of each stat."""

from __future__ import annotations

from typing import Any

from engine.kernel import CannotRule
from engine.kernel.amounts import bounded, holds_between
from engine.kernel.trace import Sum
from engine.redfaction.game import Card, Effect, Game, Player
from engine.redfaction.vocabulary import (
    Amount,
    CardType,
    Comparison,
    Condition,
    Named,
    NumberOf,
    Phrase,
    Selector,
    Stat,
    StatOf,
)


def is_a(card: Card, words: frozenset[str]) -> bool:
    return not words or words <= {*card.printed.words, *card.printed.attacks}


def describes(phrase: Phrase, card: Card) -> bool:
    return phrase.noun in ("card", card.printed.type) and is_a(card, phrase.words)


def is_where(where: str | None, base: Player | None, you: Player) -> bool:
    if where == "in the barracks":
        return base is None
    return where is None or (base is not None and (base is you) == (where == "in your base"))


def candidates(game: Game, effect: Effect, selector: Selector) -> list[Any]:
    if isinstance(selector, Named):
        return [thing for thing in _named(game, effect, selector) if thing is not None]
    you = effect.controller
    if selector.noun in ("player", "opponent"):
        return game.clockwise_from(you) if selector.noun == "player" else game.opponents(you)
    pools = {
        CardType.ROOM: game.rooms(),
        CardType.CHARACTER: game.characters(),
        CardType.NANO: game.attached,
    }
    pool = pools.get(selector.noun, game.stack)  # type: ignore[call-overload]
    # A room or a character that is unknown is still a room or a character.
    fitting = (
        c
        for c in pool
        if (is_a(c, selector.words) if pool is not game.stack else describes(selector, c))
    )
    there = [card for card in fitting if is_where(selector.where, card.holder, you)]
    return [card for card in there if card is not effect.source or card.pile.in_play]


def _named(game: Game, effect: Effect, name: Named) -> list[Any]:
    attack, source = game.attack, effect.source
    # A room's text is about the attacker that is in that room.
    if attack and source in game.rooms() and attack.room is not source:
        attack = None
    return {
        Named.THIS: [source],
        Named.IT: list(effect.it),
        Named.ATTACHED: [source.host],
        Named.YOU: [effect.controller],
        Named.ATTACKER: [attack and attack.attacker],
        Named.ROOM: [attack and attack.room],
        Named.DEFENDER: [attack and attack.defender],
    }[name]


def amount(game: Game, effect: Effect, words: Amount, *, printed: bool = False) -> int:
    """With `printed`, stats are taken before text that always applies, which may be this."""
    match words:
        case StatOf(stat, card):
            found = (c for c in candidates(game, effect, card) if isinstance(c, Card))
            return sum(
                (_modified(c, stat) if printed else current(game, c, stat)).total for c in found
            )
        case NumberOf(things):
            return len(candidates(game, effect, things))
    return words


def holds(game: Game, effect: Effect, condition: Condition, *, printed: bool = False) -> bool:
    if isinstance(condition, Comparison):
        left, right = (
            amount(game, effect, a, printed=printed) for a in (condition.left, condition.right)
        )
        return holds_between(left, condition.relation, right)
    found = candidates(game, effect, condition.card)
    return any(isinstance(card, Card) and is_a(card, condition.words) for card in found)


def has_stat(card: Card, stat: Stat) -> bool:
    return stat in dict(card.printed.stats)


def _modified(card: Card, stat: Stat) -> Sum:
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
            if modify.stat is not stat or card not in candidates(game, effect, modify.cards):
                continue
            if text.condition is None or holds(game, effect, text.condition, printed=True):
                terms.append(
                    (modify.sign * amount(game, effect, modify.amount, printed=True), source)
                )
    return terms


def current(game: Game, card: Card, stat: Stat) -> Sum:
    start, label, terms, total = _modified(card, stat)
    more = standing(game, card, stat)
    return Sum(start, label, [*terms, *more], bounded(total + sum(amount for amount, _ in more)))
