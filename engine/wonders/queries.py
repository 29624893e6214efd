"""What the words of card text refer to, and current values, as the game stands.

Values are derived from what is printed and the effects in force. Nothing here changes the game.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from engine.kernel import (
    CannotRule,
    Note,
    Pinned,
    Sum,
    Undetermined,
    bounded,
    holds_between,
    parts_of,
)
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside, Gap, Why
from engine.wonders.game import Card, Effect, Game, InForce, Player, Realm, Stone
from engine.wonders.vocabulary import Filter, Named, Phrase, Selector, Trait, Zone

# Realms and objects


def realm_named(game: Game, effect: Effect, name: v.RealmName) -> Realm:
    if isinstance(name, int):
        return game.realms[name - 1]
    if effect.realm is None:
        raise CannotRule(f"{effect.source} is in no realm, so its text cannot say “here”.")
    return effect.realm


def adjacent(game: Game, card: Card) -> list[Realm]:
    here = game.realm_of(card)
    return [r for r in game.active_realms if here and abs(r.number - here.number) == 1]


def _lies(game: Game, effect: Effect, where: v.Where | None, card: Card) -> bool:
    if isinstance(where, Zone):
        return card.pile is effect.controller.pile_of(where)
    if not card.pile.in_play:
        return False
    return where is None or game.realm_of(card) is realm_named(game, effect, where)


def describes(game: Game, effect: Effect, phrase: Phrase, card: Card) -> bool:
    """Whether a card fits a description, wherever it lies."""
    tests = {
        Filter.OTHER: card is not effect.source,
        Filter.FRIENDLY: card.holder is effect.controller,
        Filter.ENEMY: card.holder is not effect.controller,
        Filter.TAPPED: card.tapped,
        Filter.UNTAPPED: not card.tapped,
    }
    if not all(fits for word, fits in tests.items() if word in phrase.filters):
        return False
    if Filter.CORE in phrase.filters and not card.printed.core:
        return False
    if phrase.types and card.printed.type not in phrase.types:
        return False
    if phrase.orbital and not _is_orbital(card.printed.orbital, phrase.orbital):
        return False
    if phrase.power:
        return card.is_wonder and holds_between(power(game, card), *phrase.power)
    return True


def _is_orbital(given: str | None, wanted: str) -> bool:
    return (given or "").casefold() == wanted.casefold()


def covers(game: Game, effect: Effect, selector: Selector, thing: Card | Player) -> bool:
    if not isinstance(selector, Phrase):
        return thing in candidates(game, effect, selector)
    return (
        isinstance(thing, Card)
        and _lies(game, effect, selector.where, thing)
        and describes(game, effect, selector, thing)
    )


def candidates(game: Game, effect: Effect, selector: Selector) -> list[Any]:
    you = effect.controller
    match selector:
        case Pinned():
            return [game.pinned[selector]]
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
    where = selector.where
    cards: Iterable[Card] = you.pile_of(where) if isinstance(where, Zone) else game.in_play()
    return [card for card in cards if covers(game, effect, selector, card)]


def was_in_play(effect: Effect, selector: Selector) -> bool:
    if isinstance(selector, Phrase):
        return not isinstance(selector.where, Zone)
    return effect.it_was_in_play if selector is Named.IT else selector is Named.THIS


def why_none(effect: Effect, selector: Selector) -> Note:
    if isinstance(selector, Phrase) and selector in effect.targets:
        return Why.TARGET_GONE(card=effect.targets[selector])
    return Why.NO_IT() if selector is Named.IT else Why.NONE_FITS()


# Amounts and conditions


def _last_power(effect: Effect, words: v.Name, card: Card) -> int | None:
    return card.last_power if was_in_play(effect, words) and not card.pile.in_play else None


def _power_of(game: Game, effect: Effect, words: v.Name) -> int:
    found = candidates(game, effect, words)
    wonders = [thing for thing in found if isinstance(thing, Card) and thing.is_wonder]
    if not wonders:
        raise Undetermined(Why.NO_POWER(things=found) if found else why_none(effect, words))
    last = {card: _last_power(effect, words, card) for card in wonders}
    return sum(power(game, card) if was is None else was for card, was in last.items())


def amount(game: Game, effect: Effect, words: v.Amount) -> int:
    match words:
        case v.RoundNumber():
            return game.round
        case v.NumberOf(cards):
            return len(candidates(game, effect, cards))
        case v.PowerOf(card):
            return _power_of(game, effect, card)
        case v.StonesOf(player):
            if not (players := candidates(game, effect, player)):
                raise Undetermined(Why.NO_IT())
            return sum(stone_count(game, each) for each in players)
    return words


def holds(game: Game, effect: Effect, condition: v.Condition) -> bool:
    match condition:
        case v.Comparison(left, relation, right):
            return holds_between(amount(game, effect, left), relation, amount(game, effect, right))
        case v.TookLastTurn():
            if game.last_to_act is None and not game.round_seen_whole:
                raise CannotRule(
                    "The result depends on who last did anything but pass. "
                    "Under that player, write: took the last turn"
                )
            return game.last_to_act is effect.controller
    return effect.done


def explain(game: Game, effect: Effect, words: v.Condition | v.Amount) -> None:
    """Record what an amount or a condition rests on, where the board does not show it."""
    for name in (part.card for part in parts_of(words) if isinstance(part, v.PowerOf)):
        for card in (c for c in candidates(game, effect, name) if isinstance(c, Card)):
            if (last := _last_power(effect, name, card)) not in (None, card.printed.power):
                game.record(Gap.LAST_KNOWN("403.2(4)", card=card, power=last))
    if isinstance(words, v.TookLastTurn):
        event = Aside.LAST_TURN if game.last_to_act else Aside.ONLY_PASSES
        game.record(event("404.5.2(1)", player=game.last_to_act))


# The effects in force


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


def applied(game: Game, trait: Trait, thing: Any) -> list[InForce]:
    """The effects of one kind on a card or a player: card text first, then the oldest."""
    with _working_out(game, trait, thing):
        found = list(_from_text(game, trait, thing))
        for each in (each for each in game.in_force if each.modifier.trait is trait):
            fixed = each.subjects
            if _reaches(game, each.effect, each, thing) if fixed is None else thing in fixed:
                found.append(each)
        return found


def _reaches(game: Game, effect: Effect, text: v.Continuous | InForce, thing: Any) -> bool:
    if text.modifier.trait is Trait.COST and isinstance(text.subject, Phrase):
        return describes(game, effect, text.subject, thing)
    return covers(game, effect, text.subject, thing)


def _from_text(game: Game, trait: Trait, thing: Any) -> Iterator[InForce]:
    texts = [(card, text) for card in game.in_play() for text in card.printed.text(v.Continuous)]
    if trait is Trait.COST and not thing.pile.in_play:
        # A card's own text sets its cost while it is still in the hand.
        own = thing.printed.text(v.Continuous)
        texts += [(thing, text) for text in own if isinstance(text.subject, Named)]
    for source, text in texts:
        if (modifier := text.modifier).trait is not trait:
            continue
        effect = game.effect_of(source)
        if not _reaches(game, effect, text, thing) or nullifier(game, source):
            continue
        effect.name_it([thing], in_play=False)
        with suppress(Undetermined):
            if text.condition is None or holds(game, effect, text.condition):
                signed = modifier.sign * amount(game, effect, modifier.amount)
                yield InForce(text.subject, modifier, signed, v.Duration.LASTING, effect, None)


# Current values


def nullifier(game: Game, card: Card) -> Card | None:
    """What has blanked a card's text, if anything has."""
    found = applied(game, Trait.NULLIFIED, card) if card.pile.in_play else []
    return found[0].effect.source if found else None


def has(game: Game, card: Card, keyword: v.Keyword) -> bool:
    gained = any(each.modifier.keyword is keyword for each in applied(game, Trait.KEYWORD, card))
    return (gained or keyword in card.printed.keywords) and not nullifier(game, card)


def power_sum(game: Game, card: Card) -> Sum:
    def age(each: InForce) -> int:
        origin = each if each in game.power_setters else each.effect.source
        return game.power_setters.index(origin) if origin in game.power_setters else -1

    equals = sorted(applied(game, Trait.POWER_EQUALS, card), key=age)
    start = equals[-1].amount if equals else card.printed.power
    terms: list[tuple[int, object]] = [
        (value * count, "counters") for value, count in card.counters.items() if count
    ]
    terms += [(each.amount, each.effect.source) for each in applied(game, Trait.POWER, card)]
    total = bounded(start + sum(term for term, _ in terms))
    return Sum(start, "by its text" if equals else "printed", terms, total)


def power(game: Game, card: Card) -> int:
    return power_sum(game, card).total


def _is_for_pile(each: InForce, card: Card, *, as_from_hand: bool) -> bool:
    where = each.subject.where if isinstance(each.subject, Phrase) else None
    if not where or each.subjects:
        return True
    zones = (card.zone, Zone.HAND) if as_from_hand else (card.zone,)
    return card.holder is each.effect.controller and where in zones


def cost_sum(game: Game, card: Card, *, as_from_hand: bool = False) -> Sum:
    terms = [
        (each.amount, each.effect.source)
        for each in applied(game, Trait.COST, card)
        if _is_for_pile(each, card, as_from_hand=as_from_hand)
    ]
    exact = card.printed.cost + sum(term for term, _ in terms)
    return Sum(card.printed.cost, "printed", terms, max(0, exact))


def link(game: Game, player: Player, orbital: str) -> Card | None:
    """What gives a player the link to an orbital. A land's link is an ability (404.2(4))."""
    for card in game.in_play():
        is_own_land = card.holder is player and card.printed.type is v.CardType.LAND
        if is_own_land and _is_orbital(card.printed.orbital, orbital) and not nullifier(game, card):
            return card
    granted = applied(game, Trait.LINK, player)
    fitting = (each for each in granted if _is_orbital(each.modifier.orbital, orbital))
    return next((each.effect.source for each in fitting), None)


def stones(game: Game, realm: Realm) -> list[Stone | Card]:
    cards = game.cards_in(realm)
    return [*realm.stones, *(card for card in cards if applied(game, Trait.STONE, card))]


def stone_count(game: Game, player: Player) -> int:
    return sum(stone.holder is player for realm in game.realms for stone in stones(game, realm))
