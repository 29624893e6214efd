"""Amounts and conditions, and what the history says (1.8.4)."""

from __future__ import annotations

from engine.fab import matching, properties
from engine.fab import vocabulary as v
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, Occurrence, Seen
from engine.fab.vocabulary import Named
from engine.fab.vocabulary.words import COLORS
from engine.kernel import CannotRule
from engine.kernel.amounts import bounded, holds_between


def amount(game: Game, effect: Effect, words: v.Amount) -> int:
    match words:
        case v.Variable.X:
            return effect.x
        case v.Variable.THAT_MUCH:
            return effect.that_much
        case v.Variable.MODES:
            return effect.modes
        case v.Variable.LIFE_GAINED:
            gains = (e for e in game.history if e.verb is v.Verb.GAIN_LIFE and e.turn == game.turn)
            return sum(event.amount for event in gains if event.player is effect.controller)
        case v.ByColor(values):
            if effect.source.printed.color is None:
                raise CannotRule(f"The text of {effect.source} depends on its colour. Give it one.")
            return values[COLORS.index(effect.source.printed.color)]
        case v.NumberOf(things):
            return matching.count(game, effect, things)
        case v.Times(each, things):
            return bounded(amount(game, effect, each) * matching.count(game, effect, things))
        case v.StatOf(stat, thing):
            return sum(_stat(game, card, stat) for card in matching.named(game, effect, thing))
        case v.CountersOn(kind, thing):
            return sum(card.counters[kind] for card in matching.named(game, effect, thing))
    return words


def _stat(game: Game, card: Card, stat: str) -> int:
    if stat == "life":
        return properties.life(game, card) or 0
    return (card.printed and properties.of(game, card).value(stat)) or 0  # 1.8.7a


def things(game: Game, effect: Effect, selector: v.Selector) -> list[Card]:
    """All that a selector could mean, with nothing chosen."""
    match selector:
        case Named():
            return matching.named(game, effect, selector)
        case v.Phrase(_, description):
            return matching.candidates(game, effect, description)
        case v.TopCards(count, whose):
            decks = (player.deck for player in matching.holders(game, effect, whose))
            return [card for deck in decks for card in deck[: amount(game, effect, count)]]
    return things(game, effect, selector.one) + things(game, effect, selector.others)


def holds(game: Game, effect: Effect, condition: v.Condition) -> bool:
    match condition:
        case v.Comparison(left, relation, right):
            return holds_between(amount(game, effect, left), relation, amount(game, effect, right))
        case v.Happened(pattern, span, times):
            past = (event for event in _span(game, effect, span) if event.verb is pattern.verb)
            return sum(is_about(game, effect, pattern, event, ever=True) for event in past) >= times
        case v.Exists(description):
            cards = matching.pool(game, effect, description)
            known_first = sorted(cards, key=lambda card: card.definition is None)
            return any(matching.fits(game, effect, description, card) for card in known_first)
        case v.Fits(thing, description):
            return any(
                matching.fits(game, effect, description, c) for c in things(game, effect, thing)
            )
        case v.LifeLead(hero, more, others):
            pairs = [
                (a, b) for a in things(game, effect, hero) for b in things(game, effect, others)
            ]
            return bool(pairs) and all(
                _has_more_life(game, *p[:: 1 if more else -1]) for p in pairs
            )
        case v.Not(negated):
            return not holds(game, effect, negated)
        case v.AllOf(parts):
            return all(holds(game, effect, part) for part in parts)
    return effect.done


def _has_more_life(game: Game, hero: Card, other: Card) -> bool:
    lead = _stat(game, hero, "life") - _stat(game, other, "life")
    return lead > 0 or (not lead and bool(properties.ruled(game, hero, v.Rule.WINS_LIFE_TIES)))


def _span(game: Game, effect: Effect, span: str) -> list[Occurrence]:
    history = game.history
    match span:
        case "this way":
            return history[effect.since :]
        case "this chain":
            return [e for e in history if e.chain is not None and e.chain == game.chain_number]
        case "this link":
            link = matching.link_for(game, effect)
            return [event for event in history if link and event.link is link]
        case "for this":
            proxies = matching.named(game, effect, Named.THIS_ATTACK)
            paid_for = [Held(effect.source, effect.existence), *map(Held.of, proxies)]
            return [event for event in history if event.purpose in paid_for]
    return [event for event in history if event.turn == game.turn]


def is_about(
    game: Game, effect: Effect, pattern: v.Pattern, event: Occurrence, *, ever: bool = False
) -> bool:
    """With `ever`, a card's history includes what it was before it reset (3.0.9c)."""
    if pattern.verb is not event.verb or event.amount < pattern.least:
        return False
    if pattern.kind not in (None, event.kind) or not _has_riders(effect, pattern, event):
        return False
    if pattern.thing and not _covers(game, effect, pattern.thing, event.thing, ever=ever):
        return False
    if not pattern.actor or _covers(game, effect, pattern.actor, event.source, ever=ever):
        return True
    hero = properties.identity(game, event.player.hero) if event.player else None
    return _covers(game, effect, pattern.actor, hero, ever=ever)


def _has_riders(effect: Effect, pattern: v.Pattern, event: Occurrence) -> bool:
    riders = set(event.riders)
    if "from your graveyard" not in riders:
        riders.add("not from your graveyard")
    if event.thing:
        riders.add("for you" if event.thing.controller is effect.controller else "not for you")
    return pattern.riders <= riders


def _covers(
    game: Game, effect: Effect, selector: v.Selector, seen: Seen | None, *, ever: bool
) -> bool:
    if seen is None:
        return False
    if isinstance(selector, v.Phrase):
        return matching.fits(game, effect, selector.description, seen)
    if selector is Named.THIS:  # A weapon's text about "this" takes in its attack (1.4.3a).
        same = ever or seen.existence == effect.existence or seen.card is not effect.source
        return same and effect.source in (seen.card, getattr(seen.card, "source", None))
    if selector is Named.IT:
        return any(held.card is seen.card for held in effect.it)
    if selector is Named.THE_ATTACK and (link := matching.link_for(game, effect)):
        return seen.card is link.attack.card
    return seen.card in things(game, effect, selector)
