"""Instructions, read in order as a card is loaded: each is checked, and its pronouns settled."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import singledispatch
from typing import TypeVar

from engine.fab import vocabulary as v
from engine.fab.vocabulary import Duration, Named, Quantifier, Rule, Trait, patterns, sorts
from engine.fab.vocabulary.scope import Referent, Scope, Senseless
from engine.fab.vocabulary.sorts import ANY, CARD, PERMANENTS, Sort
from engine.fab.vocabulary.words import CLASSES, COLORS, SUBTYPES, TALENTS
from engine.kernel.records import parts_of

WithAmount = TypeVar("WithAmount", v.Deal, v.Shield, v.Counters)
Reader = Callable[[v.Selector], v.Selector]

_NOT_AN_ATTACK = CARD & ~Sort.ATTACK
#: What each verb can be done to, and the zone that goes without saying.
_VERBS = {
    **dict.fromkeys(("banish", "destroy", "put", "sharpen"), (CARD, None)),
    **dict.fromkeys(("charge", "discard"), (Sort.IN_HAND, "hand")),
    **dict.fromkeys(("tap", "untap"), (PERMANENTS, None)),
    **dict.fromkeys(("defend with", "equip", "look at"), (_NOT_AN_ATTACK, None)),
    **dict.fromkeys(("turn face-down", "turn face-up"), (_NOT_AN_ATTACK, None)),
    "pitch": (sorts.PLAYABLE & ~Sort.ATTACK, "hand"),
    "reveal": (_NOT_AN_ATTACK, "hand"),
    "search for": (_NOT_AN_ATTACK & ~sorts.PRESENT, "deck"),
    "intimidate": (Sort.HERO, None),
    "choose": (ANY, None),
}
_ARRIVALS = {
    **dict.fromkeys(("top", "bottom"), Sort.IN_DECK),
    "arena": Sort.PERMANENT,
    "hand": Sort.IN_HAND,
}
#: What an effect can add to a type box. The engine reads the other words as printed.
_ADDABLE = {*CLASSES, *TALENTS, *COLORS, "weapon", *SUBTYPES} - {"attack", "arrow", "1h", "2h"}


def instruction(scope: Scope, text: v.Instruction) -> v.Instruction:
    read = _read(text, scope)
    scope.has_acted = True
    if v.measures(read) or (v.has_number(read) and not scope.number):
        scope.number = "text"
    return read


@singledispatch
def _read(text: v.Instruction, scope: Scope) -> v.Instruction:
    raise NotImplementedError(text)


# Objects


def objects(
    scope: Scope, selector: v.Selector, needed: Sort, doing: str, *, as_card: bool = False
) -> tuple[v.Selector, Sort]:
    """What an instruction acts on, which later words can then refer to.

    `as_card` is for what is done to a card, and not to the attack that stands for it (1.4.3e).
    """
    if isinstance(selector, Named):
        name, found = scope.name(selector, needed)
        selector = _as_card(scope, selector, name) if as_card else name
    elif isinstance(selector, v.TopCards):
        scope.name(Named.THEM if selector.whose == "their" else Named.YOU, Sort(0))
        selector, found = replace(selector, count=scope.amount(selector.count)), Sort.IN_DECK
    elif isinstance(selector, v.Plus):
        if selector.one.quantifier is not Quantifier.CHOSEN:
            raise Senseless("“plus” joins two choices.", "Write: a … plus 2 …")
        selector = v.Plus(scope.phrase(selector.one), scope.phrase(selector.others))
        scope.check(selector.one, scope.found(selector.one.description), needed, doing)
        found = scope.found(selector.others.description)
    else:
        selector = scope.phrase(selector)
        found = scope.found(selector.description)
    scope.check(selector, found, needed, doing)
    _refer(scope, selector, found)
    return selector, found


def _as_card(scope: Scope, said: Named, name: Named) -> Named:
    if said not in (Named.IT, Named.THEM) or not scope.it or name is not scope.it.name:
        return name
    _check_no_rival(scope.it)
    return Named.ITS_SOURCE if scope.it.by_proxy else name


def _check_no_rival(it: Referent) -> None:
    if it.rival:
        advice = "Write “this” if that is meant, or put what is said of the earlier object first."
        raise Senseless(f"“it” could mean {it.rival}, or the object named before that.", advice)


def _refer(scope: Scope, selector: v.Selector, found: Sort) -> None:
    """As the engine does when it selects."""
    if selector is Named.THIS:
        scope.mention(Named.THIS)
    if selector in (Named.THIS, Named.YOU, Named.IT):
        return
    scope.them |= bool(found & Sort.HERO)
    if sorts.is_hero(selector):
        scope.it = scope.it and scope.it._replace(plural=False)
    else:
        is_plural = not isinstance(selector, Named) and getattr(selector, "count", None) != 1
        scope.it = Referent(found, plural=is_plural)


def _narrowed(selector: v.Selector, *more: frozenset[str] | v.InZone | v.Test) -> v.Selector:
    """With words that go without saying. A zone is added only where the text gives no place."""
    if isinstance(selector, v.Plus):
        one, others = (_narrowed(part, *more) for part in (selector.one, selector.others))
        assert isinstance(one, v.Phrase) and isinstance(others, v.Phrase)
        return v.Plus(one, others)
    if not isinstance(selector, v.Phrase):
        return selector
    words, qualifiers = selector.description.words, selector.description.qualifiers
    for each in more:
        if isinstance(each, frozenset):
            words += (each,)
        elif isinstance(each, v.Test) or not _has_place(selector.description):
            qualifiers += (each,)
    return replace(selector, description=v.Description(words, qualifiers))


def _has_place(description: v.Description) -> bool:
    is_in_arena = sorts.described(description) in sorts.PRESENT
    qualifiers = description.qualifiers
    return is_in_arena or any(
        isinstance(q, v.InZone) or getattr(q, "words", "") == "among them" for q in qualifiers
    )


def _acted_on(scope: Scope, verb: str, things: v.Selector) -> v.Selector:
    needed, zone = _VERBS[verb]
    things = _narrowed(things, v.InZone("own", zone)) if zone else things
    is_in_private = any(
        isinstance(part, v.InZone) and part.zone in ("hand", "deck", "arsenal", "hand or arsenal")
        for part in parts_of(things)
    )
    if verb in ("turn face-up", "look at", "reveal") and not is_in_private:
        things = _narrowed(things, frozenset(["face-down"]))
    return objects(scope, things, needed, f"“{verb}” is done to", as_card=verb != "choose")[0]


def _living(scope: Scope, text: WithAmount, field: str, doing: str) -> WithAmount:
    """Only a living object is a legal target (1.8.5d)."""

    def read(things: v.Selector) -> v.Selector:
        if getattr(things, "quantifier", None) is Quantifier.TARGET and not sorts.is_hero(things):
            scope.check_living(things, scope.found(things.description), doing)  # type: ignore[union-attr]
            things = _narrowed(things, frozenset(["permanent"]), v.Test("life", ">=", 0))
        if isinstance(things, Named):
            scope.check_living(*scope.name(things, PERMANENTS), doing)
        return objects(scope, things, PERMANENTS, doing, as_card=True)[0]

    return _with_amount(scope, text, field, read)


def _with_amount(scope: Scope, text: WithAmount, field: str, read: Reader) -> WithAmount:
    """Its amount is about what came before it, or failing that about its own object."""
    amount, is_first = text.amount, scope.it is not None and scope.it.name is Named.IT
    if amount is not None and (is_first or not _says_it(amount)):
        amount, is_first = scope.amount(amount), True
    things = read(getattr(text, field))
    amount = amount if is_first or amount is None else scope.amount(amount)
    return replace(text, amount=amount, **{field: things})  # type: ignore[arg-type]


def _says_it(text: object) -> bool:
    return Named.IT in parts_of(text)


# Deeds


@_read.register
def _move(move: v.Move, scope: Scope) -> v.Instruction:
    if move.to == "hand or arsenal":
        advice = "Write: either (put … into the hand | put … into the arsenal)"
        raise Senseless("A card is put into one zone.", advice)
    if move.face_down and (move.verb == "pitch" or move.to == "pitch zone"):
        raise Senseless("A card cannot be pitched face-down.", "Leave out: face-down")
    cards = _acted_on(scope, move.verb, move.cards)
    it = scope.it
    assert it
    if cards is Named.THIS and it.name is not Named.THIS:
        scope.it = it if move.verb == "destroy" else it._replace(rival="this card")
    else:
        arrival = (
            Sort.IN_DECK if isinstance(move.to, int) else _ARRIVALS.get(move.to, sorts.ELSEWHERE)
        )
        is_buried = move.verb in ("destroy", "discard") and cards is not Named.THIS
        scope.it = it._replace(sorts=arrival | it.sorts, buried=is_buried)
    return replace(move, cards=cards)


@_read.register
def _do(do: v.Do, scope: Scope) -> v.Instruction:
    quantifier = getattr(getattr(do.things, "one", do.things), "quantifier", None)
    if do.verb == "search for" and quantifier in (None, Quantifier.TARGET, Quantifier.RANDOM):
        raise Senseless(
            "A search is for cards that it describes.", "Write: search for a … in your deck"
        )
    things = _acted_on(scope, do.verb, do.things)
    if do.verb in ("equip", "defend with") and scope.it and things is not Named.THIS:
        scope.it = scope.it._replace(sorts=scope.it.sorts | Sort.PERMANENT | Sort.PASSING)
    return v.Do(do.verb, things)


@_read.register
def _transform(transform: v.Transform, scope: Scope) -> v.Instruction:
    assert isinstance(transform.into, Named)
    into, found = scope.name(transform.into, CARD)
    scope.check(into, found, PERMANENTS, "An object is transformed into")
    if into is Named.IT:
        raise Senseless("After “transform”, “it” is what is transformed.", "Write: into this")
    return v.Transform(
        objects(scope, transform.cards, _NOT_AN_ATTACK, "“transform” is done to", as_card=True)[0],
        into,
    )


@_read.register
def _deal(deal: v.Deal, scope: Scope) -> v.Instruction:
    return _living(scope, deal, "things", "Damage is dealt to")


@_read.register
def _shield(shield: v.Shield, scope: Scope) -> v.Instruction:
    return _living(scope, shield, "shielded", "Damage is dealt to")


@_read.register
def _counters(counters: v.Counters, scope: Scope) -> v.Instruction:
    def read(things: v.Selector) -> v.Selector:
        return objects(scope, things, ANY, "Counters go on", as_card=True)[0]

    return _with_amount(scope, counters, "things", read)


@_read.register(v.Draw)
@_read.register(v.Opt)
@_read.register(v.Count)
def _numbered(text: v.Draw | v.Opt | v.Count, scope: Scope) -> v.Instruction:
    return replace(text, amount=scope.amount(text.amount))


@_read.register
def _asset(asset: v.Asset, scope: Scope) -> v.Instruction:
    """A player who is told to pay may refuse (8.5.31a)."""
    read = replace(asset, amount=scope.amount(asset.amount))
    return v.May(read) if asset.verb == "pay" and not scope.is_paying else read


@_read.register
def _simple(simple: v.Simple, scope: Scope) -> v.Instruction:
    if simple.words == "transcend":
        scope.check(Named.THIS, scope.this, Sort.IN_HAND, "Transcending makes its source")
    scope.chosen |= chosen_by(simple)
    return simple


def chosen_by(text: object) -> frozenset[str]:
    chosen = {
        "choose a color": ["color"],
        "name a card": ["name"],
        "name a living legend": ["name", "hero"],
    }
    said = (part.words for part in parts_of(text) if isinstance(part, v.Simple))
    return frozenset(what for words in said for what in chosen.get(words, ()))


@_read.register
def _create(create: v.Create, scope: Scope) -> v.Instruction:
    heroes = create.heroes and objects(scope, create.heroes, Sort.HERO, "A token is created for")[0]
    batch = tuple((scope.amount(amount), name) for amount, name in create.batch)
    counters = create.counters and (scope.amount(create.counters[0]), create.counters[1])
    if counters and create.where == "in your hand":
        raise Senseless("Only a public card can have counters (1.15.1).", "Leave out: bearing …")
    if scope.it and scope.it.name is not Named.CREATED:
        scope.it = scope.it._replace(rival="what was just created")
    else:
        made = Sort.IN_HAND if create.where == "in your hand" else Sort.PERMANENT
        scope.it = Referent(made, Named.CREATED, plural=[amount for amount, _ in batch] != [1])
    return v.Create(batch, heroes, create.where, counters)


# Instructions that hold others


@_read.register
def _steps(steps: v.Steps, scope: Scope) -> v.Instruction:
    parts, earlier = [], scope.it
    for part in steps.parts:
        if not v.is_follow_up(part):
            earlier = scope.it
        elif earlier and scope.it and v.asks_if_not(part):  # It may be either.
            if scope.it.name is earlier.name:
                scope.it = Referent(earlier.sorts | scope.it.sorts, earlier.name)
            elif isinstance(part, v.If) and not part.otherwise:
                scope.it = earlier
        parts.append(instruction(scope, part))
    return v.Steps(tuple(parts))


@_read.register
def _may(may: v.May, scope: Scope) -> v.Instruction:
    return v.May(paid(scope, may.then))


def paid(scope: Scope, text: v.Instruction) -> v.Instruction:
    outer, scope.is_paying = scope.is_paying, True
    read = instruction(scope, text)
    scope.is_paying = outer
    return read


def _branches(scope: Scope, *texts: v.Instruction) -> list[v.Instruction]:
    """Each starts from the same words; what follows can refer to what any of them names."""
    scopes = [copy(scope) for _ in texts]
    read = [instruction(own, text) for own, text in zip(scopes, texts, strict=True)]
    named = [own.it for own in scopes if own.it and own.it != scope.it]
    for it in named:
        is_alike = scope.it is not None and it is not named[0] and it.name is scope.it.name
        scope.it = it._replace(sorts=it.sorts | scope.it.sorts) if scope.it and is_alike else it
    scope.them = any(own.them for own in scopes)
    scope.chosen = frozenset().union(*(own.chosen for own in scopes))
    return read


@_read.register
def _if(choice: v.If, scope: Scope) -> v.Instruction:
    asked = patterns.condition(scope, choice.condition)
    it = scope.it
    then, *otherwise = _branches(scope, *filter(None, (choice.then, choice.otherwise)))
    read = v.If(asked, then, *otherwise)
    if _says_it(asked) and v.picks_out(read):
        scope.it = it
    return read


@_read.register
def _either(either: v.Either, scope: Scope) -> v.Instruction:
    outer, scope.is_paying = scope.is_paying, True
    options = _branches(scope, *either.options)
    scope.is_paying = outer
    return v.Either(tuple(options))


@_read.register
def _repeat(repeat: v.Repeat, scope: Scope) -> v.Instruction:
    return v.Repeat(scope.amount(repeat.amount), instruction(scope, repeat.then))


@_read.register
def _as(text: v.As, scope: Scope) -> v.Instruction:
    deed, doing = v.without_may(text.then), "That instruction is for"
    needed = (
        ANY if isinstance(deed, v.Deal) else PERMANENTS if v.any_object_can(deed) else Sort.HERO
    )
    agents, found = objects(scope, text.agents, needed, doing, as_card=needed == PERMANENTS)
    if needed == PERMANENTS:
        scope.check_living(agents, found, doing)
    them, scope.them = (
        scope.them,
        scope.them or (agents is not Named.YOU and bool(found & Sort.HERO)),
    )
    then = instruction(scope, text.then)
    scope.them = them
    return v.As(agents, then)


@_read.register
def _for_each(text: v.ForEach, scope: Scope) -> v.Instruction:
    things, found = objects(scope, text.things, ANY, "“for each” counts")
    own = copy(scope)
    own.it, own.them = Referent(found), True
    then = instruction(own, text.then)
    scope.it = own.it._replace(plural=True) if v.picks_out(then) else scope.it
    scope.chosen = own.chosen
    return v.ForEach(things, then)


# Effects that last


@_read.register
def _lasting(lasting: v.Lasting, scope: Scope) -> v.Instruction:
    it, is_open = scope.it, getattr(lasting.subject, "quantifier", None) is Quantifier.ALL
    if is_open:
        subject, found = every(scope, lasting)
    else:
        subject, found = objects(
            scope, lasting.subject, _reached(lasting), "That change is made to"
        )
        scope.it = it if it and it.name is Named.IT and isinstance(subject, Named) else scope.it
    if it and subject is it.name and lasting.subject in (Named.IT, Named.THEM):
        _check_it_is_meant(it, lasting.modifiers)
    own = copy(scope)
    own.it = Referent(found)
    asked = lasting.condition and patterns.condition(_standing(own), lasting.condition)
    _check_duration(scope, lasting.duration, has_subject=not is_open)
    return v.Lasting(
        subject, changes(scope, subject, found, lasting.modifiers), lasting.duration, asked
    )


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
        _check_no_rival(it)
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


@_read.register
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


@_read.register
def _delayed(delayed: v.Delayed, scope: Scope) -> v.Instruction:
    _check_duration(scope, delayed.duration)
    own = _after_event(scope)
    when = patterns.introduce(own, patterns.pattern(own, delayed.when))
    own.can_target = True
    then = instruction(own, delayed.then)
    return replace(delayed, when=replace(when, measured=bool(own.measured)), then=then)


def _after_event(scope: Scope) -> Scope:
    """For text that waits for an event, and can still refer to what came before."""
    if scope.number == "event":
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


@_read.register
def _replacing(replacing: v.Replacing, scope: Scope) -> v.Instruction:
    _check_duration(scope, replacing.duration)
    return replace(replacing, replacement=replacement(_after_event(scope), replacing.replacement))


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
