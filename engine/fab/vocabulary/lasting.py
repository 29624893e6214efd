"""Continuous, triggered and replacement effects, read as a card is loaded."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.vocabulary import patterns, sorts
from engine.fab.vocabulary.instructions import Duration, Rule, Trait
from engine.fab.vocabulary.phrases import Named, Quantifier
from engine.fab.vocabulary.scope import Referent, Scope, Senseless
from engine.fab.vocabulary.selectors import check_no_rival, objects
from engine.fab.vocabulary.sentences import instruction, paid, reading
from engine.fab.vocabulary.sorts import ANY, PERMANENTS, Sort
from engine.fab.vocabulary.words import CLASSES, COLORS, SUBTYPES, TALENTS
from engine.kernel import parts_of

#: What an effect can add to a type box. The engine reads the other words as printed.
_ADDABLE = {*CLASSES, *TALENTS, *COLORS, "weapon", *SUBTYPES} - {"attack", "arrow", "1h", "2h"}


@reading.register
def _lasting(lasting: v.Lasting, scope: Scope) -> v.Instruction:
    _check_not_on_hero(lasting)
    it, is_open = scope.it, getattr(lasting.subject, "quantifier", None) is Quantifier.ALL
    if is_open:
        subject, found = every(scope, lasting)
    else:
        subject, found = objects(
            scope, lasting.subject, _reached(lasting), "That change is made to"
        )
        if isinstance(subject, Named):
            scope.it = it
            scope.mention(subject)
    if it and subject is it.name and lasting.subject in (Named.IT, Named.THEM):
        _check_it_is_meant(it, lasting.modifiers)
    own = copy(scope)
    own.it = Referent(found)
    asked = lasting.condition and patterns.condition(_standing(own), lasting.condition)
    _check_duration(scope, lasting.duration, has_subject=not is_open)
    return v.Lasting(
        subject, changes(scope, subject, found, lasting.modifiers), lasting.duration, asked
    )


def _check_not_on_hero(lasting: v.Lasting) -> None:
    for change in lasting.modifiers if sorts.is_hero(lasting.subject) else ():
        if change.trait is Trait.RULE and not sorts.reached_by(change) & Sort.HERO:
            advice = f"Say it of cards, as in: all opposing cards {change.detail}"
            raise Senseless(f"“{change.detail}” is said of cards, and not of a hero.", advice)


def _standing(scope: Scope) -> Scope:
    scope.has_acted = False
    return scope


def _reached(lasting: v.Lasting) -> Sort:
    needed = ANY
    for modifier in lasting.modifiers:
        needed &= sorts.reached_by(modifier)
    return needed or sorts.reached_by(lasting.modifiers[0])


def every(scope: Scope, lasting: v.Lasting) -> tuple[v.Selector, Sort]:
    """Whatever fits a description. What is about using a card reaches it wherever it is."""
    assert isinstance(lasting.subject, v.Phrase)
    phrase = scope.phrase(lasting.subject)
    if all(modifier.trait in (Trait.COST, Trait.RULE) for modifier in lasting.modifiers):
        return phrase, sorts.described(phrase.description)
    return phrase, scope.found(phrase.description)


def _check_it_is_meant(it: Referent, modifiers: tuple[v.Modifier, ...]) -> None:
    if any(modifier.detail is Rule.FROM_BANISHED for modifier in modifiers):
        check_no_rival(it)
    if it.buried and any(modifier.trait in (Trait.PLUS, Trait.ABILITY) for modifier in modifiers):
        advice = "Write “this”, or name the object that is meant."
        raise Senseless("“it” is the card that has just gone to a graveyard.", advice)


def _check_duration(scope: Scope, duration: Duration, *, has_subject: bool = False) -> None:
    if duration is Duration.THEIR_NEXT_TURN and not has_subject:
        scope.name(Named.THEM, Sort(0))
    if (
        duration is Duration.SOURCE
        and not scope.this & (PERMANENTS | Sort.ATTACK)
        and scope.lacks("defense")
    ):
        raise Senseless("This card is never in the arena.", "Write another duration: this turn")


def changes(
    scope: Scope, subject: v.Selector, found: Sort, modifiers: tuple[v.Modifier, ...]
) -> tuple[v.Modifier, ...]:
    read = tuple(_change(scope, subject, found, modifier) for modifier in modifiers)
    for modifier in read:
        scope.check(subject, found, sorts.reached_by(modifier), "That change is made to")
    return read


def _change(scope: Scope, subject: v.Selector, found: Sort, change: v.Modifier) -> v.Modifier:
    detail = change.detail
    match change.trait:
        case Trait.PLUS | Trait.HALVE_BASE:
            _check_has(scope, subject, found, detail)
        case Trait.COST if not detail:  # An attack-proxy or a permanent is not played.
            detail = ("play",) if found & Sort.IN_HAND else ("play", "activate")
        case Trait.ABILITY:
            detail = _granted(scope, detail)
        case Trait.BECOMES:
            scope.needs_chosen("hero")
        case Trait.NAME | Trait.WORDS if detail is None:
            scope.needs_chosen("name" if change.trait is Trait.NAME else "color")
        case Trait.NAME if detail is Named.IT:
            detail = scope.name(Named.IT)[0]
            if not isinstance(subject, Named) or subject is detail:
                advice = "Write: choose a card on the chain; this gets its names"
                raise Senseless("“its names” would be the object's own.", advice)
        case Trait.WORDS if not detail <= _ADDABLE:
            advice = "Give talents, classes, colours or subtypes, with no “or” between them."
            word = min(detail - _ADDABLE).removeprefix("an-")
            raise Senseless(f"An effect that makes something also “{word}” is not built.", advice)
    return replace(change, detail=detail, amount=scope.amount(change.amount))


def _check_has(scope: Scope, subject: v.Selector, found: Sort, stat: str) -> None:
    card = scope.card
    is_given = card and any(
        isinstance(part, v.Modifier) and (part.trait, part.detail) == (Trait.SET_BASE, stat)
        for part in parts_of(card.abilities)
    )
    if subject is Named.THIS and scope.lacks(stat) and not is_given:
        advice = f"Give the card its {stat}, or name the object that is meant, such as: the attack"
        raise Senseless(f"This card has no {stat} to change (8.5.8a).", advice)
    if subject is not Named.THIS and found == Sort.HERO and not is_given:
        advice = "Name the object that is meant, such as: your next attack"
        raise Senseless(f"A hero has no {stat} to change (8.5.8a).", advice)


def _granted(scope: Scope, ability: v.Keyword | v.Triggered) -> v.Ability:
    if isinstance(ability, v.Triggered):
        return triggered(Scope(None), ability)
    if ability.name in ("boost", "scrap"):
        advice = "Put it in the card's own first line."
        raise Senseless(
            f"An effect that gives {ability.name}, which is a cost, is not built.", advice
        )
    return replace(ability, amount=scope.amount(ability.amount))


@reading.register
def _next(waiting: v.Next, scope: Scope) -> v.Instruction:
    description, weapon = scope.description(waiting.description), waiting.weapon
    if weapon:
        it = scope.it
        weapon = objects(
            scope, weapon, Sort.PERMANENT | Sort.ATTACK, "“its next attack” is that of"
        )[0]
        weapon, scope.it = Named.ITS_SOURCE if weapon is Named.IT else weapon, it
    needed = Sort.PASSING | Sort.PERMANENT if waiting.occasion == "defend" else sorts.PLAYED
    phrase, own = v.Phrase(Quantifier.CHOSEN, description), copy(scope)
    found = sorts.described(description)
    scope.check(phrase, found, needed, "“your next …” waits for")
    if waiting.for_its_link and waiting.occasion != "defend":
        raise Senseless(
            "A card that is being played is on no chain link yet.", "Leave out: for that link"
        )
    for change in waiting.modifiers:
        _check_can_wait(change, waiting.occasion, found)
    _check_duration(scope, waiting.duration)
    own.it = Referent(found & needed)
    modifiers = changes(own, phrase, found & needed, waiting.modifiers)
    return replace(waiting, description=description, modifiers=modifiers, weapon=weapon)


def _check_can_wait(change: v.Modifier, occasion: str, found: Sort) -> None:
    is_about_play = change.trait is Trait.COST or change.detail in (
        Rule.AS_INSTANT,
        Rule.FROM_BANISHED,
    )
    forbids = change.detail in (
        Rule.CANNOT_PLAY,
        Rule.CANNOT_PITCH,
        Rule.CANNOT_DEFEND,
        Rule.FROZEN,
    )
    if forbids or (is_about_play and occasion != "play"):
        advice = "Say it of all such cards, as in: all friendly attack action cards cost 1 less"
        raise Senseless(
            "By the time that an object is “the next”, it is too late for that.", advice
        )
    if change.detail == ("activate",) and found != Sort.ATTACK:
        advice = "Write: your next weapon attack costs 1 less"
        raise Senseless("Of activated abilities, “your next …” waits only for attacks.", advice)


@reading.register
def _delayed(delayed: v.Delayed, scope: Scope) -> v.Instruction:
    _check_duration(scope, delayed.duration)
    own = _after_event(scope, delayed)
    when = patterns.introduce(own, patterns.pattern(own, delayed.when))
    own.can_target = True
    then = instruction(own, delayed.then)
    return replace(delayed, when=replace(when, measured=bool(own.measured)), then=then)


def _after_event(scope: Scope, text: v.Instruction) -> Scope:
    """For text that waits for an event, and can still refer to what came before."""
    if scope.number == "event" and v.Variable.THAT_MUCH in parts_of(text):
        scope.measured.append(True)
    return replace(scope, has_acted=False, is_paying=False, measured=[])


def triggered(scope: Scope, ability: v.Triggered) -> v.Triggered:
    """With several events, its words can refer to what any of them has."""
    scopes = [copy(scope) for _ in ability.events]
    pairs = zip(scopes, ability.events, strict=True)
    events = [patterns.introduce(own, patterns.pattern(own, event)) for own, event in pairs]
    for own in scopes:
        if own.it and scope.it:
            own.it = own.it._replace(
                sorts=own.it.sorts | scope.it.sorts, by_proxy=own.it.by_proxy or scope.it.by_proxy
            )
        scope.it, scope.them = own.it or scope.it, own.them or scope.them
        scope.number = own.number or scope.number
    state = ability.state and patterns.condition(scope, ability.state)
    scope.can_target = True
    then = instruction(scope, ability.then)
    events = [replace(event, measured=bool(scope.measured)) for event in events]
    return replace(ability, events=tuple(events), state=state, then=then)


@reading.register
def _replacing(replacing: v.Replacing, scope: Scope) -> v.Instruction:
    _check_duration(scope, replacing.duration)
    return replace(
        replacing, replacement=replacement(_after_event(scope, replacing), replacing.replacement)
    )


def replacement(scope: Scope, ability: v.Replacement) -> v.Replacement:
    event = patterns.pattern(scope, ability.event, proposed=True)
    event, outcome = patterns.introduce(scope, event, proposed=True), ability.outcome
    if isinstance(outcome, v.Instead):
        outcome = v.Instead(instruction(scope, outcome.then))
    elif isinstance(outcome, v.Prevent):
        amount = None if outcome.amount is None else scope.amount(outcome.amount)
        cost = outcome.cost and paid(scope, outcome.cost)
        afterwards = outcome.afterwards and instruction(scope, outcome.afterwards)
        outcome = v.Prevent(amount, cost, outcome.optional, afterwards)
    elif isinstance(outcome, v.More) and not outcome.amount:
        raise Senseless("A change of 0 replaces nothing.", "Write: make it +1")
    return replace(ability, event=replace(event, measured=True), outcome=outcome)
