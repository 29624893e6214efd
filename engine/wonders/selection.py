"""What the words of card text refer to, as the game stands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from engine.kernel import CannotRule
from engine.kernel.amounts import holds_between
from engine.wonders import values
from engine.wonders.events import Aside, Ask
from engine.wonders.game import Card, Effect, Game, Realm
from engine.wonders.vocabulary import (
    Amount,
    Comparison,
    Condition,
    Named,
    NumberOf,
    Phrase,
    PowerOf,
    Quantifier,
    RoundNumber,
    Selector,
    StonesOf,
    TookLastTurn,
)


def realm(game: Game, effect: Effect, where: str | int) -> Realm:
    if isinstance(where, int):
        return game.realms[where - 1]
    if effect.realm is None:
        raise CannotRule(f"{effect.source} is in no realm, so its text cannot say “here”.")
    return effect.realm


def _lies(game: Game, effect: Effect, where: str | int | None, card: Card) -> bool:
    if where in ("hand", "abyss"):
        return card.pile is getattr(effect.controller, str(where))
    return card.pile.in_play and (not where or game.realm_of(card) is realm(game, effect, where))


def describes(game: Game, effect: Effect, phrase: Phrase, card: Card) -> bool:
    """Whether a card fits a description, wherever it lies."""
    tests = {
        "other": card is not effect.source,
        "friendly": card.holder is effect.controller,
        "enemy": card.holder is not effect.controller,
        "tapped": card.tapped,
        "untapped": not card.tapped,
    }
    if not all(fits for word, fits in tests.items() if word in phrase.filters):
        return False
    if "core" in phrase.filters and not card.printed.core:
        return False
    if phrase.types and card.printed.type not in phrase.types:
        return False
    if phrase.orbital and phrase.orbital.casefold() != (card.printed.orbital or "").casefold():
        return False
    if phrase.power:
        return card.is_wonder and holds_between(values.power(game, card), *phrase.power)
    return True


def covers(game: Game, effect: Effect, selector: Selector, thing: Any) -> bool:
    if isinstance(selector, Named):
        return thing in candidates(game, effect, selector)
    return (
        isinstance(thing, Card)
        and _lies(game, effect, selector.where, thing)
        and describes(game, effect, selector, thing)
    )


def candidates(game: Game, effect: Effect, selector: Selector) -> list[Any]:
    you = effect.controller
    match selector:
        case Named.THIS:
            return [effect.source]
        case Named.IT:
            return list(effect.it)
        case Named.YOU:
            return [you]
        case Named.OPPONENT:
            return [game.other(you)]
        case Named.PLAYERS:
            return game.clockwise_from(game.active)
        case Named.TOP_CARD:
            return game.top(you.deck, 1, "402(1)")
    elsewhere = selector.where in ("hand", "abyss")
    cards: Iterable[Card] = getattr(you, str(selector.where)) if elsewhere else game.in_play()
    return [card for card in cards if covers(game, effect, selector, card)]


def select(game: Game, effect: Effect, selector: Selector) -> list[Any]:
    """What an instruction acts on, which its controller chooses where the text leaves a choice."""
    found = candidates(game, effect, selector)
    if isinstance(selector, Phrase) and selector.quantifier is Quantifier.TARGET and effect.targets:
        named = effect.targets.pop(0)
        found = [named] if named in found else []
    elif isinstance(selector, Phrase) and selector.quantifier in (
        Quantifier.TARGET,
        Quantifier.ONE,
    ):
        found = list(game.pick(effect.controller, Ask.CARD("403.2(4)", effect=effect), found))
    if isinstance(selector, Phrase) or selector is Named.TOP_CARD:
        effect.it = found
    return found


def amount(game: Game, effect: Effect, words: Amount) -> int:
    match words:
        case RoundNumber():
            return game.round
        case NumberOf(cards):
            return len(candidates(game, effect, cards))
        case PowerOf(card):
            found = candidates(game, effect, card)
            return sum(values.power(game, each) for each in found if isinstance(each, Card))
        case StonesOf(player):
            return sum(values.stone_count(game, p) for p in candidates(game, effect, player))
    return words


def holds(game: Game, effect: Effect, condition: Condition) -> bool:
    match condition:
        case Comparison(left, relation, right):
            return holds_between(amount(game, effect, left), relation, amount(game, effect, right))
        case TookLastTurn():
            if game.last_to_act is None and not game.round_seen_whole:
                raise CannotRule(
                    "The result depends on who last did anything but pass. "
                    "Under that player, write: took the last turn"
                )
            return game.last_to_act is effect.controller
    return effect.done


def explain(game: Game, condition: Condition) -> None:
    if isinstance(condition, TookLastTurn):
        event = Aside.LAST_TURN if game.last_to_act else Aside.ONLY_PASSES
        game.record(event("404.5.2(1)", player=game.last_to_act))
