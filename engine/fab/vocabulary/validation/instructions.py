"""Instructions, read in order as a card is loaded: each is checked, and its pronouns settled."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import singledispatch

from engine.fab import vocabulary as v
from engine.fab.vocabulary import object_kinds
from engine.fab.vocabulary.instructions import Act
from engine.fab.vocabulary.object_kinds import ANY, CARD, PERMANENTS, Kind
from engine.fab.vocabulary.phrases import Named, Quantifier, Verb, Whose
from engine.fab.vocabulary.validation import patterns
from engine.fab.vocabulary.validation.scope import Referent, Scope, ThatMuch, narrowed, objects
from engine.fab.vocabulary.words import Choice, Place, Stat, State, Zone
from engine.kernel import Senseless, parts_of

_NOT_AN_ATTACK = CARD & ~Kind.ATTACK
#: What each verb can be done to, and the zone that goes without saying.
_VERBS: dict[Verb | Act, tuple[Kind, Zone | None]] = {
    **dict.fromkeys((Verb.BANISH, Verb.DESTROY, Verb.PUT, Act.SHARPEN), (CARD, None)),
    **dict.fromkeys((Verb.CHARGE, Verb.DISCARD), (Kind.IN_HAND, Zone.HAND)),
    **dict.fromkeys((Act.TAP, Act.UNTAP), (PERMANENTS, None)),
    **dict.fromkeys((Act.DEFEND_WITH, Act.EQUIP, Act.LOOK_AT), (_NOT_AN_ATTACK, None)),
    **dict.fromkeys((Act.TURN_FACE_DOWN, Act.TURN_FACE_UP), (_NOT_AN_ATTACK, None)),
    Verb.PITCH: (object_kinds.PLAYABLE & ~Kind.ATTACK, Zone.HAND),
    Act.REVEAL: (_NOT_AN_ATTACK, Zone.HAND),
    Act.SEARCH_FOR: (_NOT_AN_ATTACK & ~object_kinds.PRESENT, Zone.DECK),
    Act.INTIMIDATE: (Kind.HERO, None),
    Act.CHOOSE: (ANY, None),
}
_SHOWING = (Act.TURN_FACE_UP, Act.LOOK_AT, Act.REVEAL)
_ARRIVALS: dict[Zone | Place | None, Kind] = {
    Place.TOP: Kind.IN_DECK,
    Place.BOTTOM: Kind.IN_DECK,
    Place.ARENA: Kind.PERMANENT,
    Zone.HAND: Kind.IN_HAND,
}


def instruction(scope: Scope, text: v.Instruction) -> v.Instruction:
    read = reading(text, scope)
    scope.has_acted = True
    if v.fixes_that_much(read) or (v.has_number(read) and not scope.that_much):
        scope.that_much = ThatMuch.TEXT
    return read


@singledispatch
def reading(text: v.Instruction, scope: Scope) -> v.Instruction:
    raise Senseless(f"{type(text).__name__} is not an instruction here.", "Leave it out.", text)


def _acted_on(scope: Scope, verb: Verb | Act, things: v.Selector) -> v.Selector:
    needed, zone = _VERBS[verb]
    if things is Named.THEM and (isinstance(verb, Verb) or verb in (*_SHOWING, Act.TURN_FACE_DOWN)):
        things = Named.IT  # Only cards can follow these verbs, so `them` is not a hero.
    if zone:
        things = narrowed(things, v.InZone(Whose.OWN, zone))
    zones = (part.zone for part in parts_of(things) if isinstance(part, v.InZone))
    if verb in _SHOWING and v.PRIVATE_ZONES.isdisjoint(zones):
        things = narrowed(things, State.FACE_DOWN)
    return objects(scope, things, needed, f"“{verb}” is done to", as_card=verb is not Act.CHOOSE)[0]


def _damaged(scope: Scope, things: v.Selector) -> v.Selector:
    """Only a living object is a legal target (1.8.5d)."""
    doing = "Damage is dealt to"
    if v.is_phrase(things, Quantifier.TARGET) and not object_kinds.is_hero(things):
        scope.check_living(things, scope.found(things.description), doing)
        things = narrowed(things, State.PERMANENT, v.Test(Stat.LIFE, ">=", 0))
    if isinstance(things, Named):
        scope.check_living(*scope.name(things, PERMANENTS), doing)
    return objects(scope, things, PERMANENTS, doing, as_card=True)[0]


def _with_counters(scope: Scope, things: v.Selector) -> v.Selector:
    return objects(scope, things, ANY, "Counters go on", as_card=True)[0]


def _amount_and_object(
    scope: Scope,
    amount: v.Amount,
    things: v.Selector,
    read: Callable[[Scope, v.Selector], v.Selector],
) -> tuple[v.Amount, v.Selector]:
    """In the amount, `it` is what came before, or failing that the instruction's own object."""
    if (scope.it and scope.it.name is Named.IT) or not _says_it(amount):
        return scope.amount(amount), read(scope, things)
    things = read(scope, things)
    return scope.amount(amount), things


def _says_it(text: object) -> bool:
    return Named.IT in parts_of(text)


# Instructions that are done at once


@reading.register
def _move(move: v.Move, scope: Scope) -> v.Instruction:
    if move.to is Zone.HAND_OR_ARSENAL:
        advice = "Write: either (put … into the hand | put … into the arsenal)"
        raise Senseless("A card is put into one zone.", advice)
    if move.face_down and (move.verb is Verb.PITCH or move.to is Zone.PITCH):
        raise Senseless("A card cannot be pitched face-down.", "Leave out: face-down")
    cards, to = _acted_on(scope, move.verb, move.cards), Place.TOP if move.to == 1 else move.to
    it = scope.it
    assert it
    if cards is Named.THIS and not it.is_own:
        if move.verb is not Verb.DESTROY:
            scope.it = it._replace(rival="this card")
    else:
        arrival = Kind.IN_DECK if isinstance(to, int) else _ARRIVALS.get(to, object_kinds.ELSEWHERE)
        is_in_graveyard = move.verb in (Verb.DESTROY, Verb.DISCARD) and cards is not Named.THIS
        scope.it = it._replace(kinds=arrival | it.kinds, is_in_graveyard=is_in_graveyard)
    return replace(move, cards=cards, to=to)


@reading.register
def _do(do: v.Do, scope: Scope) -> v.Instruction:
    first = do.things.one if isinstance(do.things, v.Plus) else do.things
    is_described = v.is_phrase(first, Quantifier.CHOSEN, Quantifier.EACH, Quantifier.ALL)
    if do.verb is Act.SEARCH_FOR and not is_described:
        advice = "Write: search for a … in your deck"
        raise Senseless("A search is for cards that it describes.", advice)
    things = _acted_on(scope, do.verb, do.things)
    if do.verb in (Act.EQUIP, Act.DEFEND_WITH) and scope.it and things is not Named.THIS:
        scope.it = scope.it._replace(kinds=scope.it.kinds | Kind.PERMANENT | Kind.OTHER_PLAYED)
    return v.Do(do.verb, things)


@reading.register
def _transform(transform: v.Transform, scope: Scope) -> v.Instruction:
    into, found = scope.name(transform.into, CARD)
    scope.check(into, found, PERMANENTS, "An object is transformed into")
    if into is Named.IT:
        raise Senseless("After “transform”, “it” is what is transformed.", "Write: into this")
    doing = "“transform” is done to"
    return v.Transform(
        objects(scope, transform.cards, _NOT_AN_ATTACK, doing, as_card=True)[0], into
    )


@reading.register
def _deal(deal: v.Deal, scope: Scope) -> v.Instruction:
    amount, things = _amount_and_object(scope, deal.amount, deal.things, _damaged)
    return replace(deal, amount=amount, things=things)


@reading.register
def _shield(shield: v.Shield, scope: Scope) -> v.Instruction:
    amount, things = _amount_and_object(scope, shield.amount, shield.shielded, _damaged)
    return v.Shield(amount, shield.kind, things)


@reading.register
def _counters(counters: v.Counters, scope: Scope) -> v.Instruction:
    if counters.amount is None:
        return replace(counters, things=_with_counters(scope, counters.things))
    amount, things = _amount_and_object(scope, counters.amount, counters.things, _with_counters)
    return replace(counters, amount=amount, things=things)


@reading.register
def _numbered(text: v.Draw | v.Opt | v.Count, scope: Scope) -> v.Instruction:
    return replace(text, amount=scope.amount(text.amount))


@reading.register
def _asset(asset: v.Asset, scope: Scope) -> v.Instruction:
    """A player who is told to pay may refuse (8.5.31a)."""
    read = replace(asset, amount=scope.amount(asset.amount))
    return v.May(read) if v.is_payment(asset) and not scope.is_paying else read


@reading.register
def _simple(simple: v.Simple, scope: Scope) -> v.Instruction:
    if isinstance(simple, v.Transcend):
        scope.check(Named.THIS, scope.this, Kind.IN_HAND, "Transcending makes its source")
    scope.chosen |= chosen_by(simple)
    return simple


def chosen_by(text: object) -> frozenset[Choice]:
    """To name a hero is also to name a card."""
    chosen = frozenset(part.what for part in parts_of(text) if isinstance(part, v.Choose))
    return chosen | {Choice.NAME} if Choice.HERO in chosen else chosen


@reading.register
def _create(create: v.Create, scope: Scope) -> v.Instruction:
    if heroes := create.heroes:
        heroes = objects(scope, heroes, Kind.HERO, "A token is created for")[0]
    batch = tuple((scope.amount(amount), name) for amount, name in create.batch)
    counters = (scope.amount(create.counters[0]), create.counters[1]) if create.counters else None
    if counters and create.where is Zone.HAND:
        raise Senseless("Only a public card can have counters (1.15.1).", "Leave out: bearing …")
    if scope.it and scope.it.name is not Named.CREATED:
        scope.it = scope.it._replace(rival="what was just created")
    else:
        made = Kind.IN_HAND if create.where is Zone.HAND else Kind.PERMANENT
        scope.it = Referent(made, Named.CREATED, plural=[amount for amount, _ in batch] != [1])
    return v.Create(batch, heroes, create.where, counters)


# Instructions that hold others


@reading.register
def _steps(steps: v.Steps, scope: Scope) -> v.Instruction:
    parts, earlier = [], scope.it
    for part in steps.parts:
        if not v.is_follow_up(part):
            earlier = scope.it
        elif earlier and scope.it and v.asks_if_not(part):  # `it` may be either object.
            if scope.it.name is earlier.name:
                scope.it = Referent(earlier.kinds | scope.it.kinds, earlier.name)
            elif isinstance(part, v.If) and not part.otherwise:
                scope.it = earlier
        parts.append(instruction(scope, part))
    return v.Steps(tuple(parts))


@reading.register
def _may(may: v.May, scope: Scope) -> v.Instruction:
    return v.May(paid(scope, may.then))


def paid(scope: Scope, text: v.Instruction) -> v.Instruction:
    """Reads an instruction as a cost or an option."""
    outer, scope.is_paying = scope.is_paying, True
    read = instruction(scope, text)
    scope.is_paying = outer
    return read


def _branches(scope: Scope, *texts: v.Instruction) -> list[v.Instruction]:
    """Each branch starts from the same scope; what follows can refer to what any of them names."""
    scopes = [copy(scope) for _ in texts]
    read = [instruction(own, text) for own, text in zip(scopes, texts, strict=True)]
    named = [own.it for own in scopes if own.it and own.it != scope.it]
    for it in named:
        is_alike = scope.it is not None and it is not named[0] and it.name is scope.it.name
        scope.it = it._replace(kinds=it.kinds | scope.it.kinds) if scope.it and is_alike else it
    scope.them = any(own.them for own in scopes)
    scope.chosen = frozenset().union(*(own.chosen for own in scopes))
    return read


@reading.register
def _if(choice: v.If, scope: Scope) -> v.Instruction:
    asked = patterns.condition(scope, choice.condition)
    it = scope.it
    then, *otherwise = _branches(scope, *filter(None, (choice.then, choice.otherwise)))
    read = v.If(asked, then, *otherwise)
    if _says_it(asked) and object_kinds.gives_it_a_meaning(read):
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
    part, doing = v.without_may(text.then), "That instruction is for"
    needed = PERMANENTS if v.any_object_can(part) else Kind.HERO
    if isinstance(part, v.Deal):  # Any object can be a source of damage.
        needed = ANY
    agents, found = objects(scope, text.agents, needed, doing, as_card=needed == PERMANENTS)
    if needed == PERMANENTS:
        scope.check_living(agents, found, doing)
    them = scope.them
    scope.them |= agents is not Named.YOU and bool(found & Kind.HERO)
    then = instruction(scope, text.then)
    scope.them = them
    return v.As(agents, then)


@reading.register
def _for_each(text: v.ForEach, scope: Scope) -> v.Instruction:
    things, found = objects(scope, text.things, ANY, "“for each” counts")
    own = copy(scope)
    own.it, own.them = Referent(found), True
    then = instruction(own, text.then)
    if object_kinds.gives_it_a_meaning(then):
        scope.it = own.it._replace(plural=True)
    scope.chosen = own.chosen
    return v.ForEach(things, then)
