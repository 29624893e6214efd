"""Instructions that generate layer-continuous effects (6.2.2), and how those end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from engine.fab import vocabulary as v
from engine.fab.effects.dispatch import acts_on, obstacle, performing
from engine.fab.effects.numbers import living
from engine.fab.queries import conditions, matching, properties
from engine.fab.queries.selection import Wanted
from engine.fab.rules import zones
from engine.fab.state.events import Aside, Change, Flow, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, InForce, Player, Proxy, Reference
from engine.fab.vocabulary import Duration, Trait, keywords, sorts
from engine.kernel import CannotRule, Note, parts_of

_RULES = {
    Trait.BECOMES: "8.5.25",
    **dict.fromkeys((Trait.NAME, Trait.WORDS, Trait.ABILITY), "8.5.9"),
    **dict.fromkeys((Trait.PLUS, Trait.HALVE_BASE), "8.5.8"),
    Trait.SET_BASE: "8.5.8b",
    **dict.fromkeys((Trait.LOSES, Trait.LOSES_COLORS), "8.5.13"),
}


def _begin(game: Game, effect: Effect, what: Any, duration: Duration, **more: Any) -> InForce:
    own = copy(effect)
    own.in_full, own.can_spare, own.agent, own.unread = False, Effect.can_spare, None, {}
    each = InForce(what, own, duration, turn=game.turn, timestamp=game.timestamp(), **more)
    if duration is Duration.THEIR_NEXT_TURN:
        each.until = _whose_turn(effect, each.subject)
    game.in_force.append(each)
    return each


def _whose_turn(effect: Effect, subject: object) -> Player:
    """Those named, or else the player whose object it is (6.2.2a)."""
    players = matching.their(effect)
    if isinstance(subject, Card) and (subject.controller in players or not players):
        return subject.controller
    if len(players) != 1:
        raise CannotRule(f"“Their next turn”, in the text of {effect.source}, is no one turn here.")
    return players[0]


@obstacle.register(v.Lasting)
@obstacle.register(v.Next)
@obstacle.register(v.Delayed)
@obstacle.register(v.Replacing)
def _no_time(instruction: Any, game: Game, effect: Effect) -> Note | None:
    """An effect for a chain, a link or a source that is not there fails."""
    match instruction.duration:
        case Duration.CHAIN if game.chain_number is None:
            return Why.NO_CHAIN("7.0.2b")
        case Duration.LINK if game.link is None:
            return Why.NO_LINK("7.0.3d")
        case Duration.LINK if (link := matching.link_at_hand(game, effect)) and link.resolved:
            return Why.LINK_OVER("7.0.3d", number=link.number)
        case Duration.SOURCE if not (effect.this.exists and effect.source.pile.in_play):
            return Why.IS_NOT("6.2.2a", card=effect.source, what="in the arena")
    return None


def _detail(game: Game, effect: Effect, modifier: v.Modifier) -> Any:
    """Names, colours, heroes and numbers are fixed as the effect is generated (6.2.2b)."""
    name, color = (matching.chosen(effect, what) for what in ("name", "color"))
    match modifier.trait, modifier.detail:
        case Trait.BECOMES, _:
            heroes = (card for card in game.nameable() if "hero" in card.types)
            return next((card for card in heroes if card.name == name), ())
        case Trait.NAME, v.Named() as named:
            objects = conditions.read(game, effect, named)
            readable = (seen for seen in objects if matching.is_readable(effect, seen))
            return tuple(each for seen in readable for each in seen.names)
        case Trait.NAME, None:
            return (name,) if name else ()
        case Trait.WORDS, None:
            return frozenset([color]) if color else ()
        case Trait.ABILITY, v.Keyword(amount=amount) as keyword if not isinstance(amount, int):
            return keywords.fixed(keyword, conditions.amount(game, effect, amount))
    return modifier.detail


def _lacks(game: Game, card: Card, modifier: v.Modifier) -> Note | None:
    """Why a modifier has nothing to change in an object as it is now."""
    if card.definition is None or not card.is_public:
        return None
    seen, detail = properties.of(game, card), modifier.detail
    if not sorts.of_object(seen.words, seen.states) & sorts.reached_by(modifier):
        return Why.IS_NOT("1.8.9", card=card, what=sorts.worded(sorts.reached_by(modifier)))
    match modifier.trait:
        case Trait.PLUS | Trait.HALVE_BASE if detail not in seen.base:
            return Why.LACKS("8.5.8a", card=card, what=detail)
        case Trait.LOSES if detail and not modifier.amount and not _has_as_base(card, detail):
            return Why.LACKS("8.5.13a", card=card, what=f"{detail} of its own")
        case Trait.ABILITY if ban := properties.barring(game, card, detail):
            return Why.FORBIDDEN("6.3.7", card=card, rule="cannot gain that", source=ban.source)
    return None


def _has_as_base(card: Card, keyword: str) -> bool:
    """An attack ability's go again is its attack-proxy's own (1.4.3a)."""
    abilities = card.printed.abilities
    inherited = isinstance(card, Proxy) and keyword == "go again" and card.go_again
    return inherited or any(isinstance(a, v.Keyword) and a.name == keyword for a in abilities)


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
        if (detail := _detail(game, effect, modifier)) == ():
            zones.fails(game, effect, Why.NONE_CHOSEN("1.7.6b"))
            continue
        why = _lacks(game, subject, modifier) if isinstance(subject, Card) else None
        more = {"subject": subject, "amount": amount, "detail": detail, "condition": condition}
        each = _begin(game, effect, modifier, duration, **more)
        if why:  # It stays in force, as another effect may yet give the object what it lacks.
            game.record(
                Aside.NO_EFFECT(effect.cites, what=worded(each), source=effect.source, why=why)
            )
            continue
        own = "8.5.34" if detail is v.Rule.FROZEN else _RULES.get(modifier.trait, "")
        card = subject if isinstance(subject, Card) else "whatever fits its description"
        what = worded(each) + " while its condition is met" * bool(condition)
        game.record(
            Change.APPLIES(own, effect.cites, rule, card=card, what=what, source=effect.source)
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


@acts_on.register
def _modified(lasting: v.Lasting, game: Game, effect: Effect) -> Wanted | None:
    subject = lasting.subject
    if getattr(subject, "quantifier", None) is v.Quantifier.ALL:
        return None

    def has_something_to_change(card: Card) -> bool:
        return not all(_lacks(game, card, modifier) for modifier in lasting.modifiers)

    return Wanted(subject, suffices=has_something_to_change, aside=isinstance(subject, v.Named))


@performing.register
def _lasting(lasting: v.Lasting, game: Game, effect: Effect, cards: list[Card]) -> bool:
    subject, modifiers, duration = lasting.subject, lasting.modifiers, lasting.duration
    for card in cards:
        own = (
            effect if isinstance(subject, v.Named) else matching.about(effect, [Reference.of(card)])
        )
        modify(game, own, card, modifiers, duration, lasting.condition)
    if not cards:
        assert isinstance(subject, v.Phrase)
        for own in _for_each_turn(effect, subject.description, duration):
            modify(game, own, subject.description, modifiers, duration, lasting.condition)
    return True


def _for_each_turn(effect: Effect, things: v.Description, duration: Duration) -> list[Effect]:
    """What is on the objects of several players lasts through the next turn of each."""
    is_theirs = any(word in ("their", "they control") for word in parts_of(things))
    if duration is not Duration.THEIR_NEXT_TURN or not is_theirs or not effect.them[1:]:
        return [effect]
    copies = [copy(effect) for _ in effect.them]
    for own, player in zip(copies, effect.them, strict=True):
        own.them = [player]
    return copies


def _generate(
    game: Game, effect: Effect, what: Any, duration: Duration, words: str, rule: str
) -> InForce:
    each = _begin(game, effect, what, duration)
    game.record(
        Flow.GENERATES(rule, effect.cites, card=effect.source, what=words, duration=duration)
    )
    return each


@acts_on.register
def _attackers(waiting: v.Next, game: Game, effect: Effect) -> Wanted | None:
    def why_not(card: Card) -> Note | None:
        is_permanent = card.home is not None
        return None if is_permanent else Why.IS_NOT("1.4.3b", card=card, what="a permanent")

    return Wanted(waiting.weapon, why_not, aside=True) if waiting.weapon else None


@performing.register
def _next(waiting: v.Next, game: Game, effect: Effect, weapons: list[Card]) -> bool:
    words = "it waits for the next object that fits"
    subjects: list[Card | None] = [*weapons] or [None]
    for weapon in subjects:
        _generate(game, effect, waiting, waiting.duration, words, "6.2.4").subject = weapon
    return True


def waiting_for(game: Game, card: Card, occasion: str) -> list[InForce]:
    """The effects that would apply if this were the next such object (6.2.4)."""
    source = getattr(card, "source", None)
    return [
        each
        for each in game.in_force
        if isinstance(each.what, v.Next) and each.what.occasion == occasion
        if (each.subject is source if each.subject else each.effect.actor is card.controller)
        if matching.fits(game, each.effect, each.what.description, card, seeing=True)
    ]


def meet(game: Game, card: Card, occasion: str, *, x_is_open: bool = False) -> None:
    """An effect that depends on the card's cost waits until X is declared (5.1.2a)."""
    for each in waiting_for(game, card, occasion):
        if x_is_open and "cost" in (getattr(part, "stat", None) for part in parts_of(each.what)):
            continue
        game.in_force.remove(each)
        rule, begun = "6.2.4" + " 5.1.2a" * (occasion == "play"), len(game.in_force)
        effect = matching.about(each.effect, [Reference.of(card)])
        duration = Duration.LINK if each.what.for_its_link else each.duration
        modify(game, effect, card, each.what.modifiers, duration, None, rule)
        for applied in game.in_force[begun:]:  # Its duration was fixed as it was generated.
            applied.turn, applied.until = each.turn, each.until


@performing.register
def _delayed(delayed: v.Delayed, game: Game, effect: Effect, _: list[Card]) -> bool:
    _generate(game, effect, delayed, delayed.duration, "a delayed trigger", "6.6.3")
    return True


@performing.register
def _replacing(replacing: v.Replacing, game: Game, effect: Effect, _: list[Card]) -> bool:
    _generate(game, effect, replacing.replacement, replacing.duration, "a replacement", "6.4.3")
    return True


_SHIELDS = {
    kind: v.Replacement(v.Pattern(v.Verb.DAMAGE, kind=kind), v.Prevent(None), name="shield")
    for kind in (None, "arcane", "physical")
}


@acts_on.register
def _shielded(shield: v.Shield, game: Game, effect: Effect) -> Wanted:
    return living(game, shield.shielded, "8.5.3c")


@performing.register
def _shield(shield: v.Shield, game: Game, effect: Effect, cards: list[Card]) -> bool:
    for card in cards:
        words = f"a shield of {shield.amount} for {card}"
        each = _generate(game, effect, _SHIELDS[shield.kind], Duration.TURN, words, "6.4.10j")
        each.subject, each.amount = card, v.number(shield.amount)
    return True


def expire(game: Game, rule: str, has_ended: Callable[[InForce], bool]) -> None:
    ended = [each for each in game.in_force if has_ended(each)]
    game.in_force = [each for each in game.in_force if each not in ended]
    for source in dict.fromkeys(each.effect.source for each in ended):
        game.record(Flow.EXPIRES(rule, card=source))
