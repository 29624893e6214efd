"""Current values, derived from what is printed and the effects in force."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from engine.kernel import CannotRule, Sum, Undetermined, bounded
from engine.wonders import selection
from engine.wonders.game import Card, Effect, Game, InForce, Player, Realm, Stone
from engine.wonders.vocabulary import CardType, Continuous, Keyword, Lasting, Phrase, Trait

T = TypeVar("T")


class Applied(NamedTuple):
    lasting: Lasting
    amount: int
    effect: Effect
    #: The card whose text it is, or what a resolved effect left behind.
    origin: Card | InForce


@contextmanager
def _working_out(game: Game, trait: Trait, thing: object) -> Iterator[None]:
    if (trait, thing) in game.working_out:
        raise CannotRule(
            f"Effects on {thing} depend on one another, and this chapter does not order them."
        )
    game.working_out.add((trait, thing))
    try:
        yield
    finally:
        game.working_out.discard((trait, thing))


def _reaches(game: Game, effect: Effect, lasting: Lasting, thing: Any) -> bool:
    subject = lasting.subject
    if lasting.trait is Trait.COST and isinstance(subject, Phrase):
        return selection.describes(game, effect, subject, thing)
    return selection.covers(game, effect, subject, thing)


def applied(game: Game, trait: Trait, thing: Any) -> list[Applied]:
    """The effects of one kind on a card or a player: card text first, then the oldest."""
    with _working_out(game, trait, thing):
        found = list(_from_text(game, trait, thing))
        for each in (each for each in game.in_force if each.lasting.trait is trait):
            fixed = each.subjects
            if (
                thing in fixed
                if fixed is not None
                else _reaches(game, each.effect, each.lasting, thing)
            ):
                found.append(Applied(each.lasting, each.amount, each.effect, each))
        return found


def _from_text(game: Game, trait: Trait, thing: Any) -> Iterator[Applied]:
    # A card's own text sets its cost while it is still in the hand.
    sources = [
        *game.in_play(),
        *([thing] if trait is Trait.COST and not thing.pile.in_play else []),
    ]
    for source in sources:
        for text in source.printed.text(Continuous):
            lasting = text.lasting
            if lasting.trait is not trait or (
                not source.pile.in_play and isinstance(lasting.subject, Phrase)
            ):
                continue
            effect = game.effect_of(source)
            if not _reaches(game, effect, lasting, thing) or nullifier(game, source):
                continue
            effect.name_it([thing], in_play=False)
            with suppress(Undetermined):
                if text.condition is None or selection.holds(game, effect, text.condition):
                    amount = lasting.sign * selection.amount(game, effect, lasting.amount)
                    yield Applied(lasting, amount, effect, source)


def nullifier(game: Game, card: Card) -> Card | None:
    """What has blanked a card's text, if anything has."""
    found = applied(game, Trait.NULLIFIED, card) if card.pile.in_play else []
    return found[0].effect.source if found else None


def text(game: Game, card: Card, kind: type[T]) -> list[T]:
    abilities = card.printed.text(kind)
    return [] if abilities and nullifier(game, card) else abilities


def has(game: Game, card: Card, keyword: Keyword) -> bool:
    gained = any(each.lasting.detail == keyword for each in applied(game, Trait.KEYWORD, card))
    return (gained or keyword in card.printed.keywords) and not nullifier(game, card)


def _age(game: Game, each: Applied) -> int:
    return game.by_age.index(each.origin) if each.origin in game.by_age else -1


def power_sum(game: Game, card: Card) -> Sum:
    equals = sorted(applied(game, Trait.POWER_EQUALS, card), key=lambda each: _age(game, each))
    start = equals[-1].amount if equals else card.printed.power
    terms: list[tuple[int, object]] = [
        (value * count, "counters") for value, count in card.counters.items() if count
    ]
    terms += [(each.amount, each.effect.source) for each in applied(game, Trait.POWER, card)]
    total = bounded(start + sum(amount for amount, _ in terms))
    return Sum(start, "by its text" if equals else "printed", terms, total)


def power(game: Game, card: Card) -> int:
    return power_sum(game, card).total


def _is_for_pile(each: Applied, card: Card, *, as_from_hand: bool) -> bool:
    where = getattr(each.lasting.subject, "where", None)
    if not where or getattr(each.origin, "subjects", None):
        return True
    zones = (card.zone, "hand") if as_from_hand else (card.zone,)
    return card.holder is each.effect.controller and where in zones


def cost_sum(game: Game, card: Card, *, as_from_hand: bool = False) -> Sum:
    terms = [
        (each.amount, each.effect.source)
        for each in applied(game, Trait.COST, card)
        if _is_for_pile(each, card, as_from_hand=as_from_hand)
    ]
    exact = card.printed.cost + sum(amount for amount, _ in terms)
    return Sum(card.printed.cost, "printed", terms, max(0, exact))


def link(game: Game, player: Player, orbital: str) -> Card | None:
    """What gives a player the link to an orbital. A land's link is an ability (404.2(4))."""
    for card in game.in_play():
        its_own = (card.printed.orbital or "").casefold() == orbital.casefold()
        is_land = card.holder is player and card.printed.type is CardType.LAND
        if is_land and its_own and not nullifier(game, card):
            return card
    granted = applied(game, Trait.LINK, player)
    matching = (e for e in granted if str(e.lasting.detail).casefold() == orbital.casefold())
    return next((each.effect.source for each in matching), None)


def stones(game: Game, realm: Realm) -> list[Stone | Card]:
    cards = (card for player in game.players for card in realm.side(player))
    return [*realm.stones, *(card for card in cards if applied(game, Trait.STONE, card))]


def stone_count(game: Game, player: Player) -> int:
    return sum(stone.holder is player for realm in game.realms for stone in stones(game, realm))
