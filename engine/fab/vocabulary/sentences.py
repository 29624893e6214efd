"""Instructions, read in order as a card is loaded: each is checked, and its pronouns settled."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import singledispatch
from typing import TypeVar

from engine.fab import vocabulary as v
from engine.fab.vocabulary import patterns, sorts
from engine.fab.vocabulary.phrases import Named, Quantifier
from engine.fab.vocabulary.scope import Referent, Scope, Senseless
from engine.fab.vocabulary.selectors import narrowed, objects
from engine.fab.vocabulary.sorts import ANY, CARD, PERMANENTS, Sort
from engine.kernel import parts_of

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


def instruction(scope: Scope, text: v.Instruction) -> v.Instruction:
    read = reading(text, scope)
    scope.has_acted = True
    if v.measures(read) or (v.has_number(read) and not scope.number):
        scope.number = "text"
    return read


@singledispatch
def reading(text: v.Instruction, scope: Scope) -> v.Instruction:
    raise NotImplementedError(text)


def _acted_on(scope: Scope, verb: str, things: v.Selector) -> v.Selector:
    needed, zone = _VERBS[verb]
    things = narrowed(things, v.InZone("own", zone)) if zone else things
    is_in_private = any(
        isinstance(part, v.InZone) and part.zone in ("hand", "deck", "arsenal", "hand or arsenal")
        for part in parts_of(things)
    )
    if verb in ("turn face-up", "look at", "reveal") and not is_in_private:
        things = narrowed(things, frozenset(["face-down"]))
    return objects(scope, things, needed, f"“{verb}” is done to", as_card=verb != "choose")[0]


def _living(scope: Scope, text: WithAmount, field: str, doing: str) -> WithAmount:
    """Only a living object is a legal target (1.8.5d)."""

    def read(things: v.Selector) -> v.Selector:
        if getattr(things, "quantifier", None) is Quantifier.TARGET and not sorts.is_hero(things):
            scope.check_living(things, scope.found(things.description), doing)  # type: ignore[union-attr]
            things = narrowed(things, frozenset(["permanent"]), v.Test("life", ">=", 0))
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


@reading.register
def _move(move: v.Move, scope: Scope) -> v.Instruction:
    if move.to == "hand or arsenal":
        advice = "Write: either (put … into the hand | put … into the arsenal)"
        raise Senseless("A card is put into one zone.", advice)
    if move.face_down and (move.verb == "pitch" or move.to == "pitch zone"):
        raise Senseless("A card cannot be pitched face-down.", "Leave out: face-down")
    cards = _acted_on(scope, move.verb, move.cards)
    it = scope.it
    assert it
    if cards is Named.THIS and not it.is_own:
        scope.it = it if move.verb == "destroy" else it._replace(rival="this card")
    else:
        arrival = (
            Sort.IN_DECK if isinstance(move.to, int) else _ARRIVALS.get(move.to, sorts.ELSEWHERE)
        )
        is_buried = move.verb in ("destroy", "discard") and cards is not Named.THIS
        scope.it = it._replace(sorts=arrival | it.sorts, buried=is_buried)
    return replace(move, cards=cards)


@reading.register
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


@reading.register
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


@reading.register
def _deal(deal: v.Deal, scope: Scope) -> v.Instruction:
    return _living(scope, deal, "things", "Damage is dealt to")


@reading.register
def _shield(shield: v.Shield, scope: Scope) -> v.Instruction:
    return _living(scope, shield, "shielded", "Damage is dealt to")


@reading.register
def _counters(counters: v.Counters, scope: Scope) -> v.Instruction:
    def read(things: v.Selector) -> v.Selector:
        return objects(scope, things, ANY, "Counters go on", as_card=True)[0]

    return _with_amount(scope, counters, "things", read)


@reading.register(v.Draw)
@reading.register(v.Opt)
@reading.register(v.Count)
def _numbered(text: v.Draw | v.Opt | v.Count, scope: Scope) -> v.Instruction:
    return replace(text, amount=scope.amount(text.amount))


@reading.register
def _asset(asset: v.Asset, scope: Scope) -> v.Instruction:
    """A player who is told to pay may refuse (8.5.31a)."""
    read = replace(asset, amount=scope.amount(asset.amount))
    return v.May(read) if asset.verb == "pay" and not scope.is_paying else read


@reading.register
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


@reading.register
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


@reading.register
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


@reading.register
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


@reading.register
def _if(choice: v.If, scope: Scope) -> v.Instruction:
    asked = patterns.condition(scope, choice.condition)
    it = scope.it
    then, *otherwise = _branches(scope, *filter(None, (choice.then, choice.otherwise)))
    read = v.If(asked, then, *otherwise)
    if _says_it(asked) and v.picks_out(read):
        scope.it = it
    return read


@reading.register
def _either(either: v.Either, scope: Scope) -> v.Instruction:
    outer, scope.is_paying = scope.is_paying, True
    options = _branches(scope, *either.options)
    scope.is_paying = outer
    return v.Either(tuple(options))


@reading.register
def _repeat(repeat: v.Repeat, scope: Scope) -> v.Instruction:
    return v.Repeat(scope.amount(repeat.amount), instruction(scope, repeat.then))


@reading.register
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


@reading.register
def _for_each(text: v.ForEach, scope: Scope) -> v.Instruction:
    things, found = objects(scope, text.things, ANY, "“for each” counts")
    own = copy(scope)
    own.it, own.them = Referent(found), True
    then = instruction(own, text.then)
    scope.it = own.it._replace(plural=True) if v.picks_out(then) else scope.it
    scope.chosen = own.chosen
    return v.ForEach(things, then)
