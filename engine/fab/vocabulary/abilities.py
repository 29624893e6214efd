"""A card's abilities, read as it is loaded. One that could never do anything is refused."""

from copy import copy
from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.vocabulary import lasting, patterns, sentences, sorts
from engine.fab.vocabulary.cards import is_play_static
from engine.fab.vocabulary.phrases import Named, Verb
from engine.fab.vocabulary.scope import Referent, Scope, Senseless
from engine.fab.vocabulary.sorts import PERMANENTS, Sort
from engine.kernel import parts_of

_PLAYABLE = {"action", "instant", "attack-reaction", "defense-reaction"}
_OF_PLAYING = (v.AdditionalCost, v.Resolution, v.AsPlayed, v.PlayOnlyIf)


def understood(card: v.CardDefinition) -> v.CardDefinition:
    """The same card, with its pronouns settled and the words that go without saying put in."""
    naming = [
        a
        for a in card.abilities
        if isinstance(a, v.OnEntry | v.AsPlayed | v.Triggered | v.Activated)
    ]
    start = Scope(card, has_x=bool(card.xs), chosen=sentences.chosen_by(tuple(naming)))
    # A card's costs and its resolution abilities are one text, in that order (1.7.6).
    played = replace(start, has_modes=any(getattr(a, "mode", None) for a in card.abilities))
    read = dict(enumerate(card.abilities))
    for place in sorted(read, key=lambda place: isinstance(read[place], v.Resolution)):
        ability = read[place]
        is_shared = isinstance(ability, v.AdditionalCost | v.Resolution)
        try:
            _check_place(card, ability)
            read[place] = _ability(played if is_shared else replace(start, measured=[]), ability)
        except Senseless as error:
            error.ability = place
            raise
    return replace(card, abilities=tuple(read.values()))


def _ability(scope: Scope, ability: v.Ability) -> v.Ability:
    if (during := getattr(ability, "during", None)) is not None:
        ability = replace(ability, during=patterns.condition(copy(scope), during))  # type: ignore[type-var]
    match ability:
        case v.Keyword():
            return replace(ability, amount=scope.amount(ability.amount))
        case v.Resolution():
            scope.can_target = True
            return replace(ability, then=sentences.instruction(scope, ability.then))
        case v.OnEntry() | v.AsPlayed():
            scope.mention(Named.THIS)
            return replace(ability, then=sentences.instruction(scope, ability.then))
        case v.PlayOnlyIf():
            return replace(ability, condition=patterns.condition(scope, ability.condition))
        case v.AdditionalCost():
            costs = _costs(scope, ability.costs, ("resources",))
            return replace(
                ability,
                costs=costs,
                then=ability.then and sentences.instruction(scope, ability.then),
            )
        case v.Activated():
            return _activated(scope, ability)
        case v.Continuous():
            return _continuous(scope, ability)
        case v.Triggered():
            if (
                during
                and Named.THIS in parts_of(during)
                and not any(map(_has_parties, ability.events))
            ):
                scope.mention(Named.THIS)
            return lasting.triggered(scope, ability)
    assert isinstance(ability, v.Replacement)
    if ability.once:
        advice = "Write: if …; or put it in an `effect:` line or a triggered ability."
        raise Senseless("Static text has no “next time”: it applies every time (6.2.3).", advice)
    return lasting.replacement(scope, ability)


def _has_parties(event: v.Pattern) -> bool:
    return event.verb not in (*patterns.PHASES, Verb.LINK_RESOLVES, Verb.CHAIN_CLOSES)


def _costs(
    scope: Scope, costs: tuple[v.Instruction, ...], assets: tuple[str, ...]
) -> tuple[v.Instruction, ...]:
    """`assets` are paid in one sum before the rest (5.1.7), and so give `that much` no meaning."""
    read = []
    for cost in costs:
        is_asset = isinstance(cost, v.Asset) and cost.verb == "pay" and cost.kind in assets
        read.append(sentences.paid(replace(scope, it=None, number="") if is_asset else scope, cost))
    scope.has_acted = True
    return tuple(read)


def _activated(scope: Scope, ability: v.Activated) -> v.Activated:
    only_if = ability.only_if and patterns.condition(copy(scope), ability.only_if)
    paid = (cost for cost in ability.costs if isinstance(cost, v.Asset) and cost.verb == "pay")
    scope.has_x |= any((cost.amount, cost.kind) == (v.Variable.X, "resources") for cost in paid)
    costs = _costs(scope, ability.costs, ("resources", "chi"))
    scope.can_target, scope.has_acted = True, False
    return replace(
        ability, costs=costs, only_if=only_if, then=sentences.instruction(scope, ability.then)
    )


def _continuous(scope: Scope, ability: v.Continuous) -> v.Continuous:
    text = ability.lasting
    if isinstance(text.subject, Named):
        subject: v.Selector
        subject, found = scope.name(text.subject)
    else:
        subject, found = lasting.every(scope, text)
    scope.it = Referent(found)
    condition = ability.condition and patterns.condition(scope, ability.condition)
    modifiers = lasting.changes(scope, subject, found, text.modifiers)
    return replace(ability, lasting=v.Lasting(subject, modifiers), condition=condition)


# Where each kind of ability can work (1.7.4)


def _check_place(card: v.CardDefinition, ability: v.Ability) -> None:
    this = sorts.of_card(card.types)
    if isinstance(ability, _OF_PLAYING) and not card.types & _PLAYABLE:
        advice = (
            "Write an activated ability, such as `instant: [destroy this] …`, or a `text:` line."
        )
        raise Senseless(
            "A card of this type is never played, so that line would do nothing.", advice
        )
    if isinstance(ability, v.Resolution) and this & Sort.ATTACK:
        advice = "Write: text: when this attacks, …"
        raise Senseless(
            "An attack goes to the queue and does not resolve as a layer (5.3.1a).", advice
        )
    if isinstance(ability, v.OnEntry) and not this & Sort.PERMANENT:
        advice = "Write: as it is played: …"
        raise Senseless("This card does not enter the arena as a permanent.", advice)
    if isinstance(ability, v.Triggered) and not ability.during:
        for event in ability.events:
            _check_own_event(card, event)
    if not this & (PERMANENTS | Sort.ATTACK) and not _works_outside_arena(ability):
        advice = (
            "Put it in an `effect:` line, or say where it works, as in: while this is defending,"
        )
        if isinstance(ability, v.Activated):
            advice = "Give it the cost `discard this`, or: only if this is in your graveyard"
        raise Senseless(
            "This card does not stay in the arena, where that would work (1.7.4).", advice
        )


def _works_outside_arena(ability: v.Ability) -> bool:
    if getattr(ability, "during", None) or getattr(ability, "everywhere", False):
        return True
    match ability:
        case v.Continuous(text):  # It is functional as it resolves (1.7.4h).
            return is_play_static(ability) or text.subject is Named.THIS
        case v.Triggered(events):
            return bool(events) and all(Named.THIS in (e.actor, e.thing) for e in events)
        case v.Replacement(event):
            return Named.THIS in (event.actor, event.thing)
        case v.Activated(_, costs, only_if=only_if):
            own = {
                cost.verb for cost in costs if isinstance(cost, v.Move) and cost.cards is Named.THIS
            }
            return bool(
                own & {"charge", "discard", "pitch"} or (only_if and sorts.says_where(only_if))
            )
    return True


def _check_own_event(card: v.CardDefinition, event: v.Pattern) -> None:
    this, parts = sorts.of_card(card.types), list(parts_of(card.abilities))
    if event.verb in patterns.PHASES and not this & PERMANENTS:
        advice = "Say where it works, as in: while this is in your graveyard, at your end phase, …"
        raise Senseless("This card is never in the arena at that time (1.7.4).", advice)
    if this & Sort.HERO or Named.THIS not in (event.actor, event.thing):
        return
    keywords = {part.name for part in parts if isinstance(part, v.Keyword)}
    attacks = this & Sort.ATTACK or any(getattr(part, "words", "") == "attack" for part in parts)
    hits = attacks or card.types & {"weapon", "ally"} or any(getattr(p, "hits", 0) for p in parts)
    activates = any(isinstance(ability, v.Activated) for ability in card.abilities)
    is_defended = event.verb is Verb.DEFEND and event.thing is Named.THIS
    lacking = {
        Verb.ATTACK: (
            attacks or event.thing is Named.THIS,
            "attacks",
            "Make it an attack, or add: action: [pay 1] make an attack",
        ),
        Verb.HIT: (hits or event.thing is Named.THIS, "hits", "Write: when a friendly attack hits"),
        Verb.DEFEND: (attacks or not is_defended, "attacks", "Write: when this defends"),
        Verb.PLAY: (card.types & _PLAYABLE, "is played", "Write: when this enters the arena"),
        Verb.ACTIVATE: (activates, "is activated", "Give it an activated ability."),
        Verb.BOOST: ("boost" in keywords, "is boosted", "Give it the keyword: boost"),
        Verb.EQUIP: (
            card.types & {"equipment", "weapon"},
            "is equipped",
            "Write: enters the arena",
        ),
        Verb.ENTER: (
            this & (Sort.PERMANENT | Sort.ATTACK),
            "enters the arena with its abilities working",
            "Write: when this defends",
        ),
    }
    can, doing, advice = lacking.get(event.verb, (True, "", ""))
    if not can:
        raise Senseless(f"This card never {doing}, so that could not trigger.", advice)
