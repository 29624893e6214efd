"""Choosing what an effect acts on (1.8.6), and its targets (1.8.5)."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from engine.fab import conditions, matching
from engine.fab import vocabulary as v
from engine.fab.events import Ask, Flow, Why
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, Player
from engine.fab.vocabulary import Quantifier
from engine.kernel import CannotRule, Note, Pick
from engine.kernel.records import parts_of

Usable = Callable[[Card], bool]


def _any(card: Card) -> bool:
    return True


def _known(game: Game, effect: Effect, phrase: v.Phrase, usable: Usable) -> tuple[list[Card], str]:
    """The cards that fit, and what to say if it matters that unknown ones might."""
    description = phrase.description
    cards = matching.pool(game, effect, description)
    hidden = [c for c in cards if c.definition is None and not c.face_down]
    hidden = hidden if matching.needs_face(description) else []
    found = matching.candidates(game, effect, description, (c for c in cards if c not in hidden))
    doubt = hidden and (
        f"The result depends on the unknown cards in {hidden[0].pile}. "
        "Name them on the board, or say which card is chosen."
    )
    return [card for card in found if usable(card)], doubt or ""


def _count(game: Game, effect: Effect, phrase: v.Phrase, available: int) -> int:
    return available if phrase.count is None else conditions.amount(game, effect, phrase.count)


def is_available(game: Game, effect: Effect, selector: v.Selector, usable: Usable = _any) -> bool:
    """Whether an instruction would find all that it asks for."""
    if isinstance(selector, v.Plus):
        return bool(_firsts(game, effect, selector, usable))
    if not isinstance(selector, v.Phrase):
        found = conditions.things(game, effect, selector)
        return bool(found) and all(map(usable, found))
    if selector.quantifier is Quantifier.TARGET:
        return any(map(usable, _targeted(game, effect, selector)))
    found, doubt = _known(game, effect, selector, usable)
    enough = selector.up_to or len(found) >= _count(game, effect, selector, len(found))
    if doubt and not enough:
        raise CannotRule(doubt)
    return enough


def needs(game: Game, effect: Effect, selector: v.Selector, usable: Usable) -> list[list[Card]]:
    """For each object that must be found, those that it could be. Unknown cards could be any."""
    if isinstance(selector, v.Plus):
        return [
            n for part in (selector.one, selector.others) for n in needs(game, effect, part, usable)
        ]
    if selector is v.Named.THIS:
        return [[effect.source]]
    if not isinstance(selector, v.Phrase) or selector.up_to or selector.count is None:
        return []
    found, doubt = _known(game, effect, selector, usable)
    return [] if doubt else [found] * _count(game, effect, selector, 0)


def select(game: Game, effect: Effect, selector: v.Selector, usable: Usable = _any) -> list[Card]:
    """What is selected becomes `it`, or for a hero `them`."""
    match selector:
        case v.Named():
            found = matching.named(game, effect, selector)
        case v.TopCards(count, whose):
            decks = [player.deck for player in matching.holders(game, effect, whose)]
            number = conditions.amount(game, effect, count)
            found = [card for deck in decks for card in game.top(deck, number, "8.5.20")]
        case v.Plus(_, others):
            found = pick(game, effect, _firsts(game, effect, selector, usable), 1, followed=True)
            found += _from_phrase(game, effect, others, lambda c: usable(c) and c not in found)
        case _:
            found = _from_phrase(game, effect, selector, usable)
    if found and all(card.is_hero for card in found):
        effect.them = effect.them if selector is v.Named.YOU else found[0].controller
    elif selector is not v.Named.THIS:
        effect.it = [Held.of(card) for card in found]
    return found


def _firsts(game: Game, effect: Effect, both: v.Plus, usable: Usable) -> list[Card]:
    """The cards that can be the one, and still leave enough for the others."""
    others, doubt = _known(game, effect, both.others, usable)
    needed = _count(game, effect, both.others, 0)
    ones = _known(game, effect, both.one, usable)[0]
    found = [card for card in ones if len(others) - (card in others) >= needed]
    if doubt and not found:
        raise CannotRule(doubt)
    return found


def _from_phrase(game: Game, effect: Effect, phrase: v.Phrase, usable: Usable) -> list[Card]:
    if phrase.quantifier is Quantifier.TARGET:
        return _targeted(game, effect, phrase)
    if phrase.quantifier in (Quantifier.EACH, Quantifier.ALL):
        return matching.candidates(game, effect, phrase.description)
    found, doubt = _known(game, effect, phrase, usable)
    if doubt and (phrase.quantifier is Quantifier.RANDOM or not (found or phrase.up_to)):
        raise CannotRule(doubt)
    if phrase.quantifier is Quantifier.RANDOM:
        return [game.at_random(Ask.RANDOM("1.8.6"), found)] if found else []
    count = _count(game, effect, phrase, len(found))
    return pick(game, effect, found, count, least=0 if phrase.up_to else None, doubt=doubt)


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
) -> list[Card]:
    if not (cards and count) and not doubt:
        return []
    about = about or Ask.THINGS("1.8.6", card=effect.source)
    decision = Pick(effect.actor, about, cards, game.likeness)
    decision.most = min(count, len(cards))
    decision.least = decision.most if least is None else least
    decision.unknown, decision.followed = doubt or None, followed
    decision.why_not = lambda card: [Why.DOES_NOT_FIT(*about.rules, effect.cites, card=card)]
    return list(game.ask(decision))


# Targets


def _targeted(game: Game, effect: Effect, phrase: v.Phrase) -> list[Card]:
    """Those that are still legal (1.8.9)."""
    present = [held.card for held in effect.targets.get(phrase, ()) if held.exists]
    there = matching.pool(game, effect, phrase.description)
    return matching.candidates(game, effect, phrase.description, (c for c in present if c in there))


def targets_in(instruction: v.Instruction) -> Iterator[tuple[v.Phrase, bool]]:
    """Each target phrase, and whether its effect is optional (1.8.5e)."""
    parts = list(parts_of(instruction))
    for phrase in (part for part in parts if isinstance(part, v.Phrase)):
        if phrase.quantifier is Quantifier.TARGET:
            yield phrase, phrase.up_to or any(phrase in parts_of(o) for o in _optional(parts))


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
    found = _known(game, effect, phrase, lambda card: card.is_public)[0]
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
        effect.targets[phrase] = [Held.of(card) for card in chosen]
    return True


def first_player(game: Game, players: Sequence[Player], what: str, rule: str) -> list[Player]:
    """The players in clockwise order, from the one that the turn-player selects."""
    concerned = [player for player in game.clockwise_from(game.active) if player in players]
    if not concerned[1:]:
        return concerned
    (first,) = game.pick(game.active, Ask.FIRST_PLAYER(rule, what=what), concerned)
    game.record(Flow.GOES_FIRST(rule, player=game.active, first=first, what=what))
    return [player for player in game.clockwise_from(first) if player in players]
