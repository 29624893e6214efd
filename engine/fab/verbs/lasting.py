"""Instructions that generate layer-continuous effects (6.2.2), and how those end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from engine.fab import conditions, matching, properties, selection, zones
from engine.fab import vocabulary as v
from engine.fab.events import Change, Flow, Why
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, InForce
from engine.fab.verbs.cards import nothing_for
from engine.fab.verbs.dispatch import performing
from engine.fab.vocabulary import Duration, Trait

_RULES = {
    Trait.BECOMES: "8.5.25",
    Trait.PLUS: "8.5.8",
    Trait.SET_BASE: "8.5.8b",
    Trait.LOSES: "8.5.13",
}


def _begin(game: Game, effect: Effect, what: Any, duration: Duration, **more: Any) -> InForce:
    game.in_force.append(
        InForce(what, copy(effect), duration, turn=game.turn, timestamp=game.timestamp(), **more)
    )
    return game.in_force[-1]


def _has_no_time(game: Game, effect: Effect, duration: Duration) -> bool:
    """An effect for a chain, a link or a source that is not there fails."""
    missing, why = {
        Duration.CHAIN: (game.chain_number is None, Why.NO_CHAIN("7.0.2b")),
        Duration.LINK: (game.link is None, Why.NO_LINK("7.0.3d")),
        Duration.SOURCE: (not effect.source.pile.in_play, Why.NOTHING("6.2.2a")),
    }.get(duration, (False, None))
    return missing and why is not None and not zones.fails(game, effect, why)


def _detail(game: Game, effect: Effect, modifier: v.Modifier) -> Any:
    """Names, colours and heroes are fixed as the effect is generated."""
    chosen, detail = effect.chosen or "", modifier.detail
    match modifier.trait:
        case Trait.BECOMES:
            return next(card for card in game.nameable() if card.name == chosen)
        case Trait.NAME if detail is v.Named.IT:
            cards = matching.named(game, effect, v.Named.IT)
            return tuple(name for card in cards for name in properties.identity(game, card).names)
        case Trait.NAME if detail is None:
            return (chosen,)
        case Trait.WORDS if detail is None:
            return frozenset([chosen])
    return detail


def modify(
    game: Game,
    effect: Effect,
    subject: Card | v.Description,
    modifiers: Sequence[v.Modifier],
    duration: Duration,
    condition: v.Condition | None = None,
    rule: str = "6.2.2",
) -> None:
    for modifier in modifiers:
        amount = modifier.sign * conditions.amount(game, effect, modifier.amount)
        detail = _detail(game, effect, modifier)
        each = _begin(
            game,
            effect,
            modifier,
            duration,
            subject=subject,
            amount=amount,
            detail=detail,
            condition=condition,
        )
        own = "8.5.34" if detail is v.Rule.FROZEN else _RULES.get(modifier.trait, "")
        card = subject if isinstance(subject, Card) else "whatever fits its description"
        game.record(
            Change.APPLIES(
                own, effect.cites, rule, card=card, what=worded(each), source=effect.source
            )
        )


def worded(each: InForce) -> str:
    detail = each.detail
    match each.what.trait:
        case Trait.BECOMES:
            return f"becomes {detail.name}"
        case Trait.NAME | Trait.WORDS:
            return f"is also {' and '.join(sorted(detail))}"
        case Trait.LOSES:
            return f"loses {detail or 'its abilities'}"
        case Trait.ABILITY:
            return (
                f"gets {detail.name}"
                if isinstance(detail, v.Keyword)
                else "gets a triggered ability"
            )
        case Trait.SET_BASE:
            return f"has {each.amount} base {detail}"
        case Trait.HALVE_BASE:
            return f"has its base {detail} halved"
        case Trait.PLUS:
            return f"gets {each.amount:+} {detail}"
        case Trait.COST:
            return f"costs {abs(each.amount)} {'more' if each.amount > 0 else 'less'}"
    return str(detail or "loses its colours")


@performing.register
def _lasting(lasting: v.Lasting, game: Game, effect: Effect) -> bool:
    subject, it = lasting.subject, effect.it
    if _has_no_time(game, effect, lasting.duration):
        return False
    if isinstance(subject, v.Phrase) and subject.quantifier is v.Quantifier.ALL:
        modify(
            game,
            effect,
            subject.description,
            lasting.modifiers,
            lasting.duration,
            lasting.condition,
        )
        return True
    cards = selection.select(game, effect, subject)
    effect.it = it if isinstance(subject, v.Named) and it else effect.it
    for card in cards:
        modify(game, effect, card, lasting.modifiers, lasting.duration, lasting.condition)
    if not cards and not getattr(subject, "up_to", False):
        zones.fails(game, effect, nothing_for(subject))
    return bool(cards)


def _generate(
    game: Game, effect: Effect, what: Any, duration: Duration, words: str, rule: str
) -> InForce:
    each = _begin(game, effect, what, duration)
    game.record(
        Flow.GENERATES(rule, effect.cites, card=effect.source, what=words, duration=duration)
    )
    return each


@performing.register
def _next(waiting: v.Next, game: Game, effect: Effect) -> bool:
    if _has_no_time(game, effect, waiting.duration):
        return False
    each = _generate(
        game, effect, waiting, waiting.duration, "it waits for the next object that fits", "6.2.4"
    )
    each.detail = conditions.things(game, effect, waiting.weapon) if waiting.weapon else None
    return True


def waiting_for(game: Game, card: Card, occasion: str) -> list[InForce]:
    """The effects that would apply if this were the next such object (6.2.4)."""
    return [
        each
        for each in game.in_force
        if isinstance(each.what, v.Next) and each.what.occasion == occasion
        if each.effect.controller is card.controller
        if each.detail is None or getattr(card, "source", None) in each.detail
        if matching.fits(game, each.effect, each.what.description, card)
    ]


def meet(game: Game, card: Card, occasion: str) -> None:
    for each in waiting_for(game, card, occasion):
        game.in_force.remove(each)
        duration = Duration.LINK if occasion == "defend" else Duration.TURN
        rule = "6.2.4" + " 5.1.2a" * (occasion == "play")
        modify(
            game,
            matching.about(each.effect, [Held.of(card)]),
            card,
            each.what.modifiers,
            duration,
            None,
            rule,
        )


@performing.register
def _delayed(delayed: v.Delayed, game: Game, effect: Effect) -> bool:
    _generate(game, effect, delayed, delayed.duration, "a delayed trigger", "6.6.3")
    return True


@performing.register
def _replacing(replacing: v.Replacing, game: Game, effect: Effect) -> bool:
    if _has_no_time(game, effect, replacing.duration):
        return False
    _generate(game, effect, replacing.replacement, replacing.duration, "a replacement", "6.4.3")
    return True


_SHIELDS = {
    kind: v.Replacement(v.Pattern(v.Verb.DAMAGE, kind=kind), v.Prevent(None), name="shield")
    for kind in (None, "arcane", "physical")
}


@performing.register
def _shield(shield: v.Shield, game: Game, effect: Effect) -> bool:
    cards = selection.select(game, effect, shield.shielded)
    for card in cards:
        amount = conditions.amount(game, effect, shield.amount)
        each = _generate(
            game,
            effect,
            _SHIELDS[shield.kind],
            Duration.TURN,
            f"a shield of {amount} for {card}",
            "6.4.10j",
        )
        each.subject, each.amount = card, amount
    return bool(cards) or zones.fails(game, effect, nothing_for(shield.shielded))


def expire(game: Game, rule: str, has_ended: Callable[[InForce], bool]) -> None:
    ended = [each for each in game.in_force if has_ended(each)]
    game.in_force = [each for each in game.in_force if each not in ended]
    for source in dict.fromkeys(each.effect.source for each in ended):
        game.record(Flow.EXPIRES(rule, card=source))
