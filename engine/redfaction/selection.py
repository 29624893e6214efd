"""What the words of card text refer to, as the game stands."""

from __future__ import annotations

from typing import Any

from engine.kernel.amounts import holds_between
from engine.redfaction import values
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
            sums = (
                values.modified(c, stat) if printed else values.current(game, c, stat)
                for c in found
            )
            return sum(each.total for each in sums)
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
