"""What the words of card text refer to, as the game stands."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from engine.kernel import CannotRule, Comparison, Note, Undetermined, holds_between, parts_of
from engine.wonders import values
from engine.wonders.events import Aside, Ask, Gap, Why
from engine.wonders.game import Card, Effect, Game, Realm
from engine.wonders.vocabulary import (
    Amount,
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
    found = on_offer(game, effect, selector)
    if is_one(selector) and selector not in effect.targets:
        found = list(game.pick(effect.controller, Ask.CARD("403.2(4)", effect=effect), found))
    if names_anew(selector):
        effect.name_it(found, in_play=was_in_play(effect, selector))
    return found


def on_offer(game: Game, effect: Effect, selector: Selector) -> list[Any]:
    """The candidates; or, if a target was named with the action, only that."""
    named = effect.targets.get(selector) if isinstance(selector, Phrase) else None
    return [thing for thing in candidates(game, effect, selector) if named in (None, thing)]


def is_one(selector: Selector) -> bool:
    return getattr(selector, "quantifier", None) in (Quantifier.TARGET, Quantifier.ONE)


def names_anew(selector: Selector) -> bool:
    """Whether a later "it" means what these words pick out."""
    return isinstance(selector, Phrase) or selector is Named.TOP_CARD


def was_in_play(effect: Effect, selector: Selector) -> bool:
    if isinstance(selector, Phrase):
        return selector.where not in ("hand", "abyss")
    return effect.it_was_in_play if selector is Named.IT else selector is Named.THIS


def why_none(effect: Effect, selector: Selector) -> Note:
    if isinstance(selector, Phrase) and selector in effect.targets:
        return Why.TARGET_GONE(card=effect.targets[selector])
    return Why.NO_IT() if selector is Named.IT else Why.NONE_FITS()


def _last_power(effect: Effect, words: Named, card: Card) -> int | None:
    return card.last_power if was_in_play(effect, words) and not card.pile.in_play else None


def _power(game: Game, effect: Effect, words: Named) -> int:
    found = candidates(game, effect, words)
    wonders = [thing for thing in found if isinstance(thing, Card) and thing.is_wonder]
    if not wonders:
        raise Undetermined(Why.NO_POWER(things=found) if found else why_none(effect, words))
    last = {card: _last_power(effect, words, card) for card in wonders}
    return sum(values.power(game, card) if was is None else was for card, was in last.items())


def amount(game: Game, effect: Effect, words: Amount) -> int:
    match words:
        case RoundNumber():
            return game.round
        case NumberOf(cards):
            return len(candidates(game, effect, cards))
        case PowerOf(card):
            return _power(game, effect, card)
        case StonesOf(player):
            if not (players := candidates(game, effect, player)):
                raise Undetermined(Why.NO_IT())
            return sum(values.stone_count(game, each) for each in players)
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


def explain(game: Game, effect: Effect, words: Condition | Amount) -> None:
    """Record what an amount or a condition rests on, where the board does not show it."""
    for power in (part for part in parts_of(words) if isinstance(part, PowerOf)):
        for card in (c for c in candidates(game, effect, power.card) if isinstance(c, Card)):
            if (last := _last_power(effect, power.card, card)) not in (None, card.printed.power):
                game.record(Gap.LAST_KNOWN("403.2(4)", card=card, power=last))
    if isinstance(words, TookLastTurn):
        event = Aside.LAST_TURN if game.last_to_act else Aside.ONLY_PASSES
        game.record(event("404.5.2(1)", player=game.last_to_act))
