"""Continuous, triggered and replacement effects, read as a card is loaded."""

from copy import copy
from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.vocabulary import object_kinds
from engine.fab.vocabulary.instructions import Duration, Rule
from engine.fab.vocabulary.object_kinds import ANY, PERMANENTS, Kind
from engine.fab.vocabulary.phrases import Named, Quantifier, Verb
from engine.fab.vocabulary.validation import patterns
from engine.fab.vocabulary.validation.instructions import instruction, paid, reading
from engine.fab.vocabulary.validation.scope import (
    Referent,
    Scope,
    ThatMuch,
    check_no_rival,
    objects,
    plain_words,
)
from engine.fab.vocabulary.words import Class, Color, PlainSubtype, Stat, Subtype, Talent, Type
from engine.kernel import Senseless, parts_of

Modifiers = tuple[v.Modifier, ...]
#: What an effect can add to a type box. The engine reads the other words as printed.
_ADDABLE = {*Class, *Talent, *Color, Type.WEAPON, *Subtype, *PlainSubtype} - {
    *(Subtype.ATTACK, Subtype.ARROW, Subtype.ONE_HANDED, Subtype.TWO_HANDED)
}
_BANS = (Rule.CANNOT_PLAY, Rule.CANNOT_PITCH, Rule.CANNOT_DEFEND, Rule.FROZEN)


@reading.register
def _lasting(lasting: v.Lasting, scope: Scope) -> v.Instruction:
    _check_not_on_hero(lasting)
    it, said, modifiers = scope.it, lasting.subject, lasting.modifiers
    subject: v.Selector
    if v.is_phrase(said, Quantifier.ALL):
        subject, found = every(scope, said, modifiers)
    else:
        subject, found = objects(scope, said, _reached(modifiers), "That change is made to")
        if isinstance(subject, Named):
            scope.it = it
            scope.mention(subject)
    if it and subject is it.name and said in (Named.IT, Named.THEM):
        _check_it_is_meant(it, modifiers)
    own = replace(scope, it=Referent(found), has_acted=False)
    asked = patterns.condition(own, lasting.condition) if lasting.condition else None
    duration = _duration(scope, lasting.duration, has_subject=not v.is_phrase(said, Quantifier.ALL))
    return v.Lasting(subject, changes(scope, subject, found, modifiers), duration, asked)


def _check_not_on_hero(lasting: v.Lasting) -> None:
    if not object_kinds.is_hero(lasting.subject):
        return
    for change in lasting.modifiers:
        if isinstance(change, v.ChangesRule) and not object_kinds.reached_by(change) & Kind.HERO:
            advice = f"Say it of cards, as in: all opposing cards {change.rule}"
            raise Senseless(f"“{change.rule}” is said of cards, and not of a hero.", advice)


def _reached(modifiers: Modifiers) -> Kind:
    needed = ANY
    for modifier in modifiers:
        needed &= object_kinds.reached_by(modifier)
    return needed or object_kinds.reached_by(modifiers[0])


def every(scope: Scope, phrase: v.Phrase, modifiers: Modifiers) -> tuple[v.Phrase, Kind]:
    """Reads "all …". A change to how cards are used reaches them in any zone."""
    phrase = scope.phrase(phrase)
    if all(isinstance(modifier, v.AboutUse) for modifier in modifiers):
        return phrase, object_kinds.described(phrase.description)
    return phrase, scope.found(phrase.description)


def _check_it_is_meant(it: Referent, modifiers: Modifiers) -> None:
    if v.changes_rule(modifiers, Rule.FROM_BANISHED):
        check_no_rival(it)
    if it.is_in_graveyard and any(
        isinstance(each, v.GetsStat | v.GetsAbility) for each in modifiers
    ):
        advice = "Write “this”, or name the object that is meant."
        raise Senseless("“it” is the card that has just gone to a graveyard.", advice)


def _duration(scope: Scope, duration: Duration, *, has_subject: bool = False) -> Duration:
    if duration is Duration.THEIR_NEXT_TURN and not has_subject:
        scope.needs_them()
    can_be_in_arena = scope.this & (PERMANENTS | Kind.ATTACK) or not scope.lacks(Stat.DEFENSE)
    if duration is Duration.SOURCE and not can_be_in_arena:
        raise Senseless("This card is never in the arena.", "Write another duration: this turn")
    return Duration.TURN if duration is Duration.UNSAID else duration


def changes(scope: Scope, subject: v.Selector, found: Kind, modifiers: Modifiers) -> Modifiers:
    read = tuple(_change(scope, subject, found, modifier) for modifier in modifiers)
    for modifier in read:
        scope.check(subject, found, object_kinds.reached_by(modifier), "That change is made to")
    return read


def _change(scope: Scope, subject: v.Selector, found: Kind, change: v.Modifier) -> v.Modifier:
    match change:
        case v.GetsStat(stat) | v.HalvesBase(stat):
            _check_has(scope, subject, found, stat)
        case v.Costs(uses=()):  # An attack-proxy or a permanent is not played.
            uses = (Verb.PLAY,) if found & Kind.IN_HAND else (Verb.PLAY, Verb.ACTIVATE)
            change = replace(change, uses=uses)
        case v.GetsAbility(ability):
            return v.GetsAbility(_granted(scope, ability))
        case v.GetsChosen(what):
            scope.needs_chosen(what)
        case v.GetsNamesOf(thing):
            thing = scope.name(thing)[0]
            if not isinstance(subject, Named) or subject is thing:
                advice = "Write: choose a card on the chain; this gets its names"
                raise Senseless("“its names” would be the object's own.", advice)
            return v.GetsNamesOf(thing)
        case v.IsAlso(words):
            return v.IsAlso(_addable(plain_words(words)))
    if isinstance(change, v.NumberChange):
        return replace(change, amount=scope.amount(change.amount))
    return change


def _addable(words: v.Words) -> v.Words:
    strays = (options for options in words if len(options) > 1 or not options <= _ADDABLE)
    if said := [" or ".join(sorted(map(str, options))) for options in strays]:
        advice = "Give talents, classes, colours or subtypes, with no “or” between them."
        word = min(said).removeprefix("an-")
        raise Senseless(f"An effect that makes something also “{word}” is not built.", advice)
    return words


def _check_has(scope: Scope, subject: v.Selector, found: Kind, stat: Stat) -> None:
    parts = parts_of(scope.card.abilities) if scope.card else ()
    is_given = any(isinstance(part, v.SetsBase) and part.stat is stat for part in parts)
    if subject is Named.THIS and scope.lacks(stat) and not is_given:
        advice = f"Give the card its {stat}, or name the object that is meant, such as: the attack"
        raise Senseless(f"This card has no {stat} to change (8.5.8a).", advice)
    if subject is not Named.THIS and found == Kind.HERO and not is_given:
        advice = "Name the object that is meant, such as: your next attack"
        raise Senseless(f"A hero has no {stat} to change (8.5.8a).", advice)


def _granted(scope: Scope, ability: v.Keyword | v.Triggered) -> v.Keyword | v.Triggered:
    if isinstance(ability, v.Triggered):
        return triggered(Scope(None), ability)
    if ability.name.is_cost:
        message = f"An effect that gives {ability.name}, which is a cost, is not built."
        raise Senseless(message, "Put it in the card's own first line.")
    return replace(ability, amount=scope.amount(ability.amount))


@reading.register
def _next(waiting: v.Next, scope: Scope) -> v.Instruction:
    description, weapon = scope.description(waiting.description), waiting.weapon
    if weapon:
        it, doing = scope.it, "“its next attack” is that of"
        weapon = objects(scope, weapon, Kind.PERMANENT | Kind.ATTACK, doing)[0]
        weapon = Named.ITS_SOURCE if weapon is Named.IT else weapon
        scope.it = it
    needed = (
        Kind.OTHER_PLAYED | Kind.PERMANENT
        if waiting.occasion is Verb.DEFEND
        else object_kinds.PLAYED
    )
    phrase, found = v.Phrase(Quantifier.CHOSEN, description), object_kinds.described(description)
    scope.check(phrase, found, needed, "“your next …” waits for")
    if waiting.for_its_link and waiting.occasion is not Verb.DEFEND:
        advice = "Leave out: for that link"
        raise Senseless("A card that is being played is on no chain link yet.", advice)
    for change in waiting.modifiers:
        _check_can_wait(change, waiting.occasion, found)
    duration, own = _duration(scope, waiting.duration), replace(scope, it=Referent(found & needed))
    modifiers = changes(own, phrase, found & needed, waiting.modifiers)
    return v.Next(description, waiting.occasion, modifiers, duration, weapon, waiting.for_its_link)


def _check_can_wait(change: v.Modifier, occasion: Verb, found: Kind) -> None:
    permits = v.changes_rule([change], Rule.AS_INSTANT, Rule.FROM_BANISHED)
    is_about_play = permits or isinstance(change, v.Costs)
    if v.changes_rule([change], *_BANS) or (is_about_play and occasion is not Verb.PLAY):
        advice = "Say it of all such cards, as in: all friendly attack action cards cost 1 less"
        message = "By the time that an object is “the next”, it is too late for that."
        raise Senseless(message, advice)
    if isinstance(change, v.Costs) and change.uses == (Verb.ACTIVATE,) and found != Kind.ATTACK:
        advice = "Write: your next weapon attack costs 1 less"
        raise Senseless("Of activated abilities, “your next …” waits only for attacks.", advice)


@reading.register
def _delayed(delayed: v.Delayed, scope: Scope) -> v.Instruction:
    duration, own = _duration(scope, delayed.duration), _after_event(scope, delayed)
    when = patterns.introduce(own, patterns.pattern(own, delayed.when))
    if when.verb is Verb.LINK_RESOLVES and delayed.once and delayed.duration is Duration.UNSAID:
        duration = Duration.LINK  # The link that is meant is this one (7.0.3d).
    own.can_target = True
    then = instruction(own, delayed.then)
    return v.Delayed(replace(when, measured=bool(own.amount_uses)), then, delayed.once, duration)


def _after_event(scope: Scope, text: v.Instruction) -> Scope:
    """The scope of text that waits for an event, and can still refer to what came before."""
    if scope.that_much is ThatMuch.EVENT and v.Variable.THAT_MUCH in parts_of(text):
        scope.amount_uses.append(text)
    return replace(scope, has_acted=False, is_paying=False, amount_uses=[])


def triggered(scope: Scope, ability: v.Triggered) -> v.Triggered:
    """If an ability has several events, its pronouns can refer to the parts of any of them."""
    scopes = [copy(scope) for _ in ability.when]
    pairs = zip(scopes, ability.when, strict=True)
    events = [patterns.introduce(own, patterns.pattern(own, event)) for own, event in pairs]
    for own in scopes:
        if own.it and scope.it:
            own.it = own.it._replace(
                kinds=own.it.kinds | scope.it.kinds, by_proxy=own.it.by_proxy or scope.it.by_proxy
            )
        scope.it, scope.them = own.it or scope.it, own.them or scope.them
        scope.that_much = own.that_much or scope.that_much
    state = patterns.condition(scope, ability.state) if ability.state else None
    scope.can_target = True
    then = instruction(scope, ability.then)
    events = [replace(event, measured=bool(scope.amount_uses)) for event in events]
    return replace(ability, when=tuple(events), state=state, then=then)


@reading.register
def _replacing(replacing: v.Replacing, scope: Scope) -> v.Instruction:
    duration, own = _duration(scope, replacing.duration), _after_event(scope, replacing)
    return v.Replacing(replacement(own, replacing.replacement), duration)


def replacement(scope: Scope, ability: v.Replacement) -> v.Replacement:
    event = patterns.pattern(scope, ability.event, proposed=True)
    event, outcome = patterns.introduce(scope, event, proposed=True), ability.outcome
    if isinstance(outcome, v.Instead):
        outcome = v.Instead(instruction(scope, outcome.then))
    elif isinstance(outcome, v.Prevent):
        amount = None if outcome.amount is None else scope.amount(outcome.amount)
        cost = paid(scope, outcome.cost) if outcome.cost else None
        afterwards = instruction(scope, outcome.afterwards) if outcome.afterwards else None
        outcome = v.Prevent(amount, cost, outcome.optional, afterwards)
        ability = replace(ability, name="prevention")
    elif isinstance(outcome, v.More) and not outcome.amount:
        raise Senseless("A change of 0 replaces nothing.", "Write: make it +1")
    return replace(ability, event=replace(event, measured=True), outcome=outcome)
