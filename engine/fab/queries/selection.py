"""Choosing what an effect acts on (1.8.6), and its targets (1.8.5)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from functools import lru_cache
from typing import NamedTuple

from engine.fab import vocabulary as v
from engine.fab.queries import conditions, matching, properties
from engine.fab.state.events import Ask, Flow, Gap, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import LOST, Card, Effect, Player, Reference
from engine.fab.vocabulary import Named, Quantifier
from engine.fab.vocabulary.sorts import is_hero
from engine.kernel import CannotRule, Note, Pick, parts_of

_ONE_DECK = ("any", "an opposing")


def _no_reason(card: Card) -> Note | None:
    return None


class Wanted(NamedTuple):
    """The objects that an instruction acts on."""

    selector: v.Selector
    #: Why it cannot act on an object at all.
    why_not: Callable[[Card], Note | None] = _no_reason
    #: Whether it can do all that it says to an object.
    suffices: Callable[[Card], bool] = bool
    #: The player looks through the zone (8.5.19).
    searching: bool = False
    #: The objects are only counted, so nobody looks at them.
    blind: bool = False
    #: They are named in passing, and become `it` only if nothing else is.
    aside: bool = False

    def allows(self, card: Card) -> bool:
        return not self.why_not(card) and self.suffices(card)


def _sight(effect: Effect, wanted: Wanted) -> matching.Sees:
    """A player may look at their own private cards, but for those in their deck (3.0.3a)."""
    if wanted.blind:
        return matching.sees_none
    return lambda card: (
        wanted.searching or (card.owner is effect.actor and card.pile.name != "Deck")
    )


def _fitting(
    game: Game, effect: Effect, phrase: v.Phrase, wanted: Wanted
) -> tuple[list[Card], str]:
    """The cards that fit, and what to say if it matters that unknown ones might."""
    description, sees = phrase.description, _sight(effect, wanted)
    cards = [c for c in matching.pool(game, effect, description) if c not in effect.spent]
    unknown = [
        card
        for card in cards
        if card.definition is None and matching.needs_face(description)
        if card.is_public or sees(card) or matching.is_shown(effect, card, card.existence)
    ]
    among = (card for card in cards if card not in unknown)
    doubt = unknown and (
        f"The result depends on the unknown cards in {unknown[0].pile}. "
        "Name them on the board, or say which card is chosen."
    )
    return matching.candidates(game, effect, description, among, sees), doubt or ""


def _allowed(
    game: Game, effect: Effect, phrase: v.Phrase, wanted: Wanted
) -> tuple[list[Card], str]:
    cards, doubt = _fitting(game, effect, phrase, wanted)
    return [card for card in cards if wanted.allows(card)], doubt


def _count(game: Game, effect: Effect, phrase: v.Phrase, available: int) -> int:
    return available if phrase.count is None else conditions.amount(game, effect, phrase.count)


def _is_chosen(selector: v.Selector) -> bool:
    quantifier = getattr(selector, "quantifier", None)
    return isinstance(selector, v.Plus) or quantifier in (Quantifier.CHOSEN, Quantifier.RANDOM)


def prospects(game: Game, effect: Effect, wanted: Wanted) -> list[Card]:
    """The objects that a selection could come to, with nothing chosen and no deck settled."""
    match selector := wanted.selector:
        case Named():
            return matching.named(game, effect, selector)
        case v.TopCards(count, whose):
            decks = (player.deck for player in matching.holders(game, effect, whose))
            return [c for deck in decks for c in deck[: conditions.amount(game, effect, count)]]
        case v.Plus():
            return _firsts(game, effect, selector, wanted)
        case v.Phrase(Quantifier.TARGET):
            return [each.card for each in targets(game, effect, selector) if each.exists]
    return _fitting(game, effect, selector, wanted)[0]


def is_available(game: Game, effect: Effect, wanted: Wanted) -> bool:
    """Whether an instruction would find all that it asks for, and could act on it."""
    selector = wanted.selector
    if isinstance(selector, v.Phrase) and _is_chosen(selector):
        found, doubt = _allowed(game, effect, selector, wanted)
        enough = selector.up_to or len(found) >= _count(game, effect, selector, len(found))
        if doubt and not enough:
            raise CannotRule(doubt)
        return enough
    found = [card for card in prospects(game, effect, wanted) if card not in effect.spent]
    if isinstance(selector, v.TopCards):
        decks = [player.deck for player in matching.holders(game, effect, selector.whose)]
        needed = conditions.amount(game, effect, selector.count)
        full = [sum(c.pile is deck and wanted.allows(c) for c in found) >= needed for deck in decks]
        return any(full) and (selector.whose in _ONE_DECK or all(full))
    if isinstance(selector, Named):
        return bool(found) and all(map(wanted.allows, found))
    return any(map(wanted.allows, found))


def needs(game: Game, effect: Effect, wanted: Wanted) -> list[list[Card]]:
    """For each object that must be found, those that it could be. Unknown cards could be any."""
    selector = wanted.selector
    if isinstance(selector, v.Plus):
        parts = (wanted._replace(selector=part) for part in (selector.one, selector.others))
        return [need for part in parts for need in needs(game, effect, part)]
    if selector is Named.THIS:
        return [[effect.source]]
    if not isinstance(selector, v.Phrase) or selector.up_to or selector.count is None:
        return []
    found, doubt = _allowed(game, effect, selector, wanted)
    return [] if doubt else [found] * _count(game, effect, selector, 0)


def select(game: Game, effect: Effect, wanted: Wanted) -> list[Reference]:
    """A player chooses only what the instruction can act on. Other selections may hold anything."""
    match selector := wanted.selector:
        case Named():
            found = matching.held(game, effect, selector)
        case v.Phrase(Quantifier.TARGET):
            found = targets(game, effect, selector)
        case _:
            found = [Reference.of(card) for card in _cards(game, effect, selector, wanted)]
    it = effect.it
    refer(effect, selector, found)
    effect.it = it if wanted.aside and it else effect.it
    return found


def refer(effect: Effect, selector: v.Selector, found: list[Reference]) -> None:
    """What is named becomes `it`, or for heroes `them`, unless it is `this` or `you`."""
    if selector in (Named.THIS, Named.YOU):
        return
    heroes = [each.card.controller for each in found if each.card.is_hero]
    if heroes or is_hero(selector):
        effect.them = heroes
    if not is_hero(selector):
        effect.it = found


def _cards(
    game: Game, effect: Effect, selector: v.Phrase | v.TopCards | v.Plus, wanted: Wanted
) -> list[Card]:
    if isinstance(selector, v.TopCards):
        players = matching.holders(game, effect, selector.whose)
        if selector.whose in _ONE_DECK and players[1:]:
            heroes = [player.hero for player in players if player.deck] or [players[0].hero]
            about = Ask.DECK("1.8.6", card=effect.source)
            players = [pick(game, effect, heroes, 1, about=about)[0].controller]
        decks = [player.deck for player in players]
        number = conditions.amount(game, effect, selector.count)
        return [card for deck in decks for card in game.top(deck, number, "8.5.20")]
    if isinstance(selector, v.Plus):
        firsts = _firsts(game, effect, selector, wanted)
        # With too few for all of it, as many as there are (1.8.6c).
        firsts = firsts or _allowed(game, effect, selector.one, wanted)[0]
        one = pick(game, effect, firsts, 1, followed=True)
        others = wanted._replace(suffices=lambda card: card not in one and wanted.suffices(card))
        return one + _cards(game, effect, selector.others, others)
    if not _is_chosen(selector):
        found, doubt = _fitting(game, effect, selector, wanted)
        if doubt:
            raise CannotRule(doubt)
        return found
    found, doubt = _allowed(game, effect, selector, wanted)
    is_random = selector.quantifier is Quantifier.RANDOM
    if doubt and (is_random or not (found or selector.up_to or wanted.searching)):
        raise CannotRule(doubt)
    if is_random:
        return [game.at_random(Ask.RANDOM("1.8.6"), found)] if found else []
    count = _count(game, effect, selector, len(found))
    if selector.up_to or (wanted.searching and _may_fail(selector, found)):
        return pick(game, effect, found, count, least=0, doubt=doubt)
    return _pick_sparing(game, effect, found, count, doubt)


def _may_fail(search: v.Phrase, found: Sequence[Card]) -> bool:
    """Only if nobody else could tell (8.5.19a to 8.5.19c)."""
    return matching.needs_face(search.description) and not any(card.is_public for card in found)


def _pick_sparing(
    game: Game, effect: Effect, cards: list[Card], count: int, doubt: str
) -> list[Card]:
    """No card is taken that the rest of the same cost or option cannot do without."""
    if not effect.in_full or effect.can_spare(cards):
        return pick(game, effect, cards, count, doubt=doubt)
    taken: list[Card] = []
    for left in reversed(range(min(count, len(cards)))):
        rest = [card for card in cards if card not in taken]
        spare = [card for card in rest if effect.can_spare([*taken, card])]
        taken += pick(game, effect, spare or rest, 1, doubt=doubt, followed=bool(left), kept=rest)
    return taken


def _firsts(game: Game, effect: Effect, both: v.Plus, wanted: Wanted) -> list[Card]:
    """The cards that can be the one, and still leave enough for the others."""
    others, doubt = _allowed(game, effect, both.others, wanted)
    needed = _count(game, effect, both.others, 0)
    ones = _allowed(game, effect, both.one, wanted)[0]
    found = [card for card in ones if len(others) - (card in others) >= needed]
    if doubt and not found:
        raise CannotRule(doubt)
    return found


def pick(
    game: Game,
    effect: Effect,
    cards: Sequence[Card],
    count: int,
    *,
    least: int | None = None,
    doubt: str = "",
    followed: bool = False,
    about: Note | None = None,
    kept: Sequence[Card] = (),
) -> list[Card]:
    """Those of `kept` that are not offered would fit, but are needed for something else."""
    if not (cards and count) and not doubt:
        return []
    asked = about or Ask.THINGS("1.8.6", card=effect.source)

    def why_not(card: Card) -> list[Note]:
        if card in kept:
            return [Why.KEEP("1.14.4b" if effect.purpose else "1.8.3b", card=card)]
        return [Why.DOES_NOT_FIT(*asked.rules, effect.cites, card=card)]

    decision = Pick(effect.actor, asked, cards, game.likeness)
    decision.most = min(count, len(cards))
    decision.least = decision.most if least is None else least
    decision.unknown, decision.followed, decision.why_not = doubt or None, followed, why_not
    decision.pays = asked.event is Ask.PITCH or effect.purpose is not None
    return list(game.ask(decision))


# Targets


def targets(game: Game, effect: Effect, phrase: v.Phrase) -> list[Reference]:
    """Those declared. One that is gone or no longer legal can only be read (1.8.9, 1.2.3a)."""
    legal = legal_targets(game, effect, phrase)
    return [
        each
        if each.exists and each.card in legal
        else Reference(each.card, LOST, each.last_known or properties.of(game, each.card))
        for each in effect.targets.get(phrase, ())
    ]


def _in_this_layer(thing: object) -> Iterator[object]:
    """A triggered effect that a layer generates or grants declares its own targets (6.6.6a)."""
    yield thing
    if isinstance(thing, v.Delayed):
        yield from parts_of(thing.when)
    elif isinstance(thing, tuple):
        yield from (part for each in thing for part in _in_this_layer(each))
    elif is_dataclass(thing) and not isinstance(thing, v.Triggered):
        yield from _in_this_layer(tuple(getattr(thing, field.name) for field in fields(thing)))


@lru_cache(maxsize=4096)
def targets_in(instruction: v.Instruction | v.Condition) -> list[tuple[v.Phrase, bool]]:
    """Each target phrase, and whether its effect is optional (1.8.5e)."""
    parts = list(_in_this_layer(instruction))
    return [
        (phrase, phrase.up_to or any(phrase in parts_of(o) for o in _optional(parts)))
        for phrase in parts
        if isinstance(phrase, v.Phrase) and phrase.quantifier is Quantifier.TARGET
    ]


def _optional(parts: list[object]) -> Iterator[object]:
    for part in parts:
        if isinstance(part, v.May):
            yield part
        elif isinstance(part, v.Steps):
            yield from (then for may, then in optional_pairs(part))


def optional_pairs(steps: v.Steps) -> Iterator[tuple[v.May, v.Instruction]]:
    """Each optional effect that is followed by "if you do", with what follows."""
    for first, second in zip(steps.parts, steps.parts[1:], strict=False):
        if (
            isinstance(first, v.May)
            and isinstance(second, v.If)
            and isinstance(second.condition, v.Done)
        ):
            yield first, second.then


def legal_targets(game: Game, effect: Effect, phrase: v.Phrase) -> list[Card]:
    found = _fitting(game, effect, phrase, Wanted(phrase))[0]  # 1.8.5a
    return [c for c in found if not (c is effect.source and c.pile is game.stack_zone)]


def assign(
    game: Game, effect: Effect, phrases: Sequence[v.Phrase], named: Sequence[Card]
) -> tuple[dict[v.Phrase, list[Card]], list[Card]]:
    """Share out the targets that a player named, in order. Returns those left over too."""
    rest, assigned = list(named), {}
    for phrase in phrases:
        legal, taken = legal_targets(game, effect, phrase), list[Card]()
        while rest and len(taken) < _count(game, effect, phrase, len(legal)):
            # A weapon's name stands for its attack, where an attack is wanted.
            meant = [c for c in legal if rest[0] in (c, getattr(c, "source", None))]
            if not meant or meant[-1] in taken:
                break
            taken.append(meant[-1])
            rest.pop(0)
        if taken:
            assigned[phrase] = taken
    return assigned, rest


def declare_targets(
    game: Game,
    effect: Effect,
    parts: Sequence[v.Resolution],
    rule: str,
    named: Sequence[Card] | None = None,
) -> bool:
    """Returns whether every target that is needed could be declared."""
    wanted = [pair for part in parts for pair in targets_in(part.then)]
    given = assign(game, effect, [phrase for phrase, _ in wanted], named or ())[0]
    for phrase, optional in wanted:
        legal = legal_targets(game, effect, phrase)
        if not legal and not optional:
            return False
        if phrase in given or (named is not None and optional):
            chosen = given.get(phrase, [])
        else:
            about = Ask.TARGET(rule, "1.8.5e" * optional, card=effect.source)
            count = _count(game, effect, phrase, len(legal))
            chosen = pick(game, effect, legal, count, least=0 if optional else None, about=about)
        effect.targets[phrase] = [Reference.of(card) for card in chosen]
    return True


def first_player(game: Game, players: Sequence[Player], what: str, rule: str) -> list[Player]:
    """The players in clockwise order, from the one that the turn-player selects."""
    concerned = [player for player in game.clockwise_from(game.active) if player in players]
    if not concerned[1:]:
        return concerned
    chooser = game.clockwise_from(game.active)[0]
    if chooser is not game.active:
        game.record(Gap.ABANDONED_TURN("4.5.1a", player=game.active))
    (first,) = game.pick(chooser, Ask.FIRST_PLAYER(rule, what=what), concerned)
    game.record(Flow.GOES_FIRST(rule, player=chooser, first=first, what=what))
    return [player for player in game.clockwise_from(first) if player in players]
