"""An object's properties, from what is printed and the continuous effects, stage by stage (6.3)."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from engine.fab import vocabulary as v
from engine.fab.queries import conditions, matching, statics
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Link, Proxy, Reference, Snapshot
from engine.fab.vocabulary import Trait, keywords
from engine.fab.vocabulary.words import COLORS, SLOTS
from engine.kernel import CannotRule, Sum, bounded, parts_of

_IDENTITY = (Trait.BECOMES, Trait.NAME, Trait.LOSES_COLORS, Trait.WORDS)
_THE_REST = (Trait.LOSES, Trait.ABILITY, Trait.SET_BASE, Trait.HALVE_BASE, Trait.PLUS)
_STAGES = {trait: stage for stage, trait in enumerate(Trait)}


class Applying(NamedTuple):
    """One part of a continuous effect, from a static ability or from a layer."""

    key: Hashable
    modifier: v.Modifier
    effect: Effect
    subject: Card | v.Description | v.Selector | None
    conditions: tuple[v.Condition | None, ...]
    timestamp: int
    #: A layer's effect has these fixed; a static one's are read afresh.
    amount: int | None = None
    detail: Any = None


def continuous_effects(
    game: Game, traits: tuple[Trait, ...], rule: v.Rule | None = None
) -> Iterator[Applying]:
    for card, ability in statics.continuous(game, traits, rule):
        lasting, effect = ability.lasting, Effect(card, card.controller, ability.cites)
        for modifier in (modifier for modifier in lasting.modifiers if modifier.trait in traits):
            needs = (ability.condition, lasting.condition)
            key = (card.number, id(modifier))
            yield Applying(
                key, modifier, effect, lasting.subject, needs, card.timestamp, None, modifier.detail
            )
    for each in game.in_force:
        if isinstance(each.what, v.Modifier) and each.what.trait in traits:
            yield Applying(
                each,
                each.what,
                each.effect,
                each.subject,
                (each.condition,),
                each.timestamp,
                each.amount,
                each.detail,
            )


def applies(game: Game, part: Applying, card: Card) -> bool:
    """The other objects that it looks at are seen without it, so it never feeds itself."""
    subject = part.subject
    if isinstance(subject, Card | v.Named):
        cards = (
            [subject] if isinstance(subject, Card) else matching.named(game, part.effect, subject)
        )
        if not any(each in _stands_for(part, card) for each in cards):
            return False
        if not any(part.conditions):
            return True
    with game.checking(part.key) as is_first:
        return is_first and _fits(game, part, card) and _is_met(game, part, card)


def _fits(game: Game, part: Applying, card: Card) -> bool:
    description = part.subject.description if isinstance(part.subject, v.Phrase) else part.subject
    if not isinstance(description, v.Description):
        return True
    # What limits playing, pitching or defending is about cards wherever they are.
    anywhere = part.modifier.trait in (Trait.COST, Trait.RULE)
    return matching.reaches(game, part.effect, description, card, anywhere=anywhere)


def _is_met(game: Game, part: Applying, card: Card) -> bool:
    if not any(part.conditions):
        return True
    about = matching.about(part.effect, [Reference.of(card)])
    about.present_only, about.shown = True, about.shown | {Reference.of(card)}
    return all(conditions.holds(game, about, needed) for needed in part.conditions if needed)


def _stands_for(part: Applying, card: Card) -> tuple[Card, ...]:
    """What a weapon costs to activate is what its attack costs."""
    is_activation = isinstance(card, Proxy) and part.modifier.trait is Trait.COST
    return (card, card.source) if isinstance(card, Proxy) and is_activation else (card,)


def amount_of(game: Game, part: Applying, card: Card) -> int:
    """In static text, `it` is each object that the text applies to."""
    if part.amount is not None:
        return part.amount
    return part.modifier.sign * _static_amount(game, part, card, part.modifier.amount)


def _static_amount(game: Game, part: Applying, card: Card, amount: v.Amount) -> int:
    if isinstance(amount, int):
        return amount
    about = matching.about(part.effect, [Reference.of(card)])
    about.shown |= {Reference.of(card)}
    with game.checking(part.key):
        return conditions.amount(game, about, amount)


def ruled(game: Game, card: Card, rule: v.Rule) -> Effect | None:
    """The effect by which a rule is changed for an object, if there is one."""
    for part in continuous_effects(game, (Trait.RULE,), rule):
        if part.detail is rule and applies(game, part, card):
            return part.effect
    return None


def identity(game: Game, card: Card) -> Snapshot:
    """Only its names, colours and types (stages 1 to 5), which is quicker and often enough."""
    if partial := game.working_out.get((card, False)):
        return partial
    seen = game.working_out[card, False] = _start(game, card, whole=False)
    try:
        _apply_stages(game, seen, _IDENTITY)
    finally:
        del game.working_out[card, False]
    return seen


def of(game: Game, card: Card) -> Snapshot:
    """An effect that reads the object while this is being worked out sees the stages so far."""
    if partial := game.working_out.get((card, True)):
        return partial
    seen = game.working_out[card, True] = _start(game, card, whole=True)
    seen.counters, seen.life = dict(card.counters), life(game, card) if card.definition else None
    try:
        _apply_stages(game, seen, _IDENTITY)
        for kind, count in card.counters.items():
            sign, _, stat = kind.partition(" ")
            if count and stat in seen.base:
                seen.terms.setdefault(stat, []).append((int(sign) * count, "counters"))
        _apply_stages(game, seen, _THE_REST)
        _pierce(game, seen)
    finally:
        del game.working_out[card, True]
    return seen


def last_known(game: Game, card: Card) -> Snapshot:
    """A snapshot of an object that is about to cease to exist (1.2.3b)."""
    return replace(of(game, card), frozen=ruled(game, card, v.Rule.FROZEN) is not None)


def shown(seen: Snapshot, stat: str) -> Sum:
    return Sum(seen.base.get(stat, 0), "base", seen.terms.get(stat, ()), seen.value(stat) or 0)


def life(game: Game, card: Card) -> int | None:
    """None for an object that is not living (2.5.1a)."""
    base = dict(card.printed.numbers).get("life") if card.home is not None else None
    return None if base is None else max(0, base + card.life_change)


def _start(game: Game, card: Card, *, whole: bool) -> Snapshot:
    link = game.link_of(card) if card.pile is game.chain else None
    states, private = _states(game, card, link), not card.is_public
    seen = Snapshot(card, card.existence, card.controller, card.pile, states, private, link)
    seen.came_from = card.came_from
    if isinstance(card, Proxy):  # 1.4.3a
        source = of(game, card.source) if whole else identity(game, card.source)
        seen.names, seen.words = list(source.names), set(source.words)
        seen.abilities = [a for a in source.abilities if isinstance(a, v.Keyword)]
        seen.abilities += [keywords.GO_AGAIN] * card.go_again
        seen.base, seen.terms = dict(source.base), {k: list(t) for k, t in source.terms.items()}
    elif card.definition:
        _print(seen, card.definition)
        if card.x:  # 2.2.2a
            seen.base["cost"] += card.definition.xs * card.x
    return seen


def _print(seen: Snapshot, definition: v.CardDefinition) -> None:
    seen.names = [definition.name, *definition.other_names]
    seen.words = {*definition.types, *filter(None, [definition.color])}
    seen.abilities = list(keywords.printed_abilities(definition))
    seen.base = dict(definition.numbers)


def _states(game: Game, card: Card, link: Link | None) -> set[str]:
    defending = link is not None and card in link.defenders
    waiting = any(k.card is card and k.is_attack for k in (*game.stack, *game.queue))
    equipped = card.home is not None and card.home.name.lower() in (*SLOTS, "weapons")
    holds = {
        "card": not isinstance(card, Proxy),
        "permanent": card.home is not None,
        "an-attack": waiting or (link is not None and link.attack.card is card),
        "attacking": link is not None and not defending,
        "defending": defending,
        "equipped": equipped and (card.definition is None or "aura" not in card.definition.types),
        "sub-card": card.host is not None,
        "tapped": card.tapped,
        "untapped": not card.tapped,
        "face-up": card.is_public,
        "face-down": not card.is_public,
    }
    return {state for state, is_so in holds.items() if is_so}


def _apply_stages(game: Game, seen: Snapshot, traits: tuple[Trait, ...]) -> None:
    if seen.card.definition is None:
        return
    applied: list[Applying] = []
    for part in sorted(continuous_effects(game, traits), key=_order):
        if applies(game, part, seen.card) and _apply(game, seen, part):
            seen.effects[part.key] = part.effect.cites
            applied.append(part)
    setting = [part for part in applied if part.modifier.trait is Trait.SET_BASE]
    _check_order_is_known(game, seen.card, setting)
    if len({part.detail for part in setting}) < len(setting):
        seen.effects[setting[-1].key] += " 6.3.4 6.3.4a"
    if setting and any(part.modifier.trait is Trait.PLUS for part in applied):
        seen.effects[setting[-1].key] += " 6.3.3"


def _check_order_is_known(game: Game, card: Card, setting: list[Applying]) -> None:
    """Cards that the board starts with share a timestamp, and the last to set a value wins."""
    for stat in {part.detail for part in setting}:
        *earlier, last = (part for part in setting if part.detail == stat)
        for part in earlier:
            is_tied = part.timestamp == last.timestamp
            if is_tied and amount_of(game, part, card) != amount_of(game, last, card):
                raise CannotRule(
                    f"{part.effect.source} and {last.effect.source} both set a base {stat}, and "
                    "the board does not say which came later (6.3.4). Play that one in the script."
                )


def _order(part: Applying) -> tuple[bool, int, bool, int]:
    """By stage, then substage, then timestamp (6.3.1)."""
    described = (part.subject,) if isinstance(part.subject, v.Description | v.Phrase) else ()
    is_dependent = any(map(_reads_numbers, (*part.conditions, *described)))
    trait = part.modifier.trait
    return (
        is_dependent and trait is not Trait.SET_BASE,
        _STAGES[trait],
        part.modifier.sign < 0,
        part.timestamp,
    )


@lru_cache(maxsize=4096)
def _reads_numbers(condition: object) -> bool:
    """Whether it depends on stage 8 (6.3.2a). What has already happened does not."""
    if isinstance(condition, v.Happened):
        return False
    return any(isinstance(part, v.Test | v.StatOf) for part in parts_of(condition))


def _apply(game: Game, seen: Snapshot, part: Applying) -> bool:
    detail = part.detail
    match part.modifier.trait:
        case Trait.BECOMES:
            _print(seen, detail)
        case Trait.NAME:
            seen.names += [name for name in detail if name not in seen.names]
        case Trait.LOSES_COLORS:
            seen.words -= set(COLORS)  # Those that effects add come later, and stay (6.3.6).
        case Trait.WORDS:
            seen.words |= detail
        case Trait.LOSES:
            seen.abilities = [a for a in seen.abilities if not _is_lost(a, detail)]
        case Trait.ABILITY:
            return _gain(game, seen, part)
        case Trait.SET_BASE:
            seen.base[detail] = max(0, amount_of(game, part, seen.card))
        case Trait.HALVE_BASE if detail in seen.base:
            seen.base[detail] = (seen.base[detail] + 1) // 2
        case Trait.PLUS if detail in seen.base:
            return _add(game, seen, part)
        case _:
            return False
    return True


def _is_lost(ability: v.Ability, keyword: str | None) -> bool:
    """None stands for all abilities."""
    return keyword is None or getattr(ability, "name", None) == keyword


def barring(game: Game, card: Card, ability: v.Ability) -> Effect | None:
    """The effect by which an object cannot gain an ability, if there is one (6.3.7)."""
    bans = (p for p in continuous_effects(game, (Trait.LOSES,)) if p.modifier.amount)
    found = (ban for ban in bans if _is_lost(ability, ban.detail) and applies(game, ban, card))
    return next((ban.effect for ban in found), None)


def _gain(game: Game, seen: Snapshot, part: Applying) -> bool:
    ability = part.detail
    if barring(game, seen.card, ability):
        return False
    if isinstance(ability, v.Keyword) and not isinstance(ability.amount, int):
        ability = keywords.fixed(ability, _static_amount(game, part, seen.card, ability.amount))
    seen.abilities += keywords.with_meaning(ability)
    return True


def _add(game: Game, seen: Snapshot, part: Applying) -> bool:
    amount, terms = (
        bounded(amount_of(game, part, seen.card)),
        seen.terms.setdefault(part.detail, []),
    )
    if amount:
        terms.append((amount, part.effect.source))
    # A gain is an event only when the effect first applies (6.2.5).
    if amount > 0 and part.detail == "power" and part.key not in seen.card.lapsed:
        for extra in continuous_effects(game, (Trait.RULE,)):
            if extra.detail is v.Rule.EXTRA_POWER and applies(game, extra, seen.card):
                terms.append((1, extra.effect.source))
                seen.effects[extra.key] = f"6.2.5 {extra.effect.cites}"
    return bool(amount)


def _pierce(game: Game, seen: Snapshot) -> None:
    piercing = [a for a in seen.abilities if isinstance(a, v.Keyword) and a.name == "piercing"]
    link = game.link_of(seen.card) if piercing and "an-attack" in seen.states else None
    if link and any("equipment" in identity(game, card).words for card in link.defenders):
        effect = Effect(seen.card, seen.controller)
        amounts = (conditions.amount(game, effect, keyword.amount) for keyword in piercing)
        seen.terms.setdefault("power", []).append((sum(amounts), "piercing"))
        seen.effects["piercing"] = "8.3.23"
