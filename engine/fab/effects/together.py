"""Whether several instructions can all be done, as a cost (1.14.4b) or an option (1.8.3b) needs."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.effects.dispatch import acts_on, can, possible
from engine.fab.queries import conditions, selection
from engine.fab.rules import assets
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Reference
from engine.kernel import CannotRule, parts_of

Parts = Sequence[v.Instruction]
_BACK_REFERENCES = (
    *(v.Named.IT, v.Named.ITS_SOURCE, v.Named.ITS_CONTROLLER, v.Named.THE_WEAPON, v.Named.THEM),
    *(v.Named.CREATED, v.Variable.THAT_MUCH, "their", "among them", "they control", "this way"),
    "with the chosen name",
)


def refers_back(instruction: v.Instruction) -> bool:
    return any(isinstance(p, str) and p in _BACK_REFERENCES for p in parts_of(instruction))


@possible.register
def _can_steps(steps: v.Steps, game: Game, effect: Effect) -> bool:
    parts = list(_flat(steps))
    sure = parts
    for place, part in enumerate(parts):
        rest = parts[place + 1 :]
        if not _gives_words(part) or not any(map(refers_back, rest)):
            continue
        # What later words will mean is known only after a choice; each is tried, if it is of one.
        sure = [*parts[: place + 1], *(later for later in rest if not refers_back(later))]
        choices = _after_choosing(game, effect, part)
        if choices and not any(can(game, own, v.Steps(tuple(rest))) for own in choices):
            return False
        break
    return _can_all(game, effect, sure)


def _flat(instruction: v.Instruction) -> Iterator[v.Instruction]:
    if isinstance(instruction, v.Steps):
        yield from (each for part in instruction.parts for each in _flat(part))
    else:
        yield instruction


def _gives_words(instruction: v.Instruction) -> bool:
    naming = (v.Phrase, v.TopCards, v.Create, v.Simple)
    return v.has_number(instruction) or any(isinstance(p, naming) for p in parts_of(instruction))


def _after_choosing(game: Game, effect: Effect, part: v.Instruction) -> list[Effect]:
    if not isinstance(part, v.Do) or part.verb not in ("choose", "look at", "reveal"):
        return []
    wanted, found = acts_on(part, game, effect), []
    assert wanted
    is_of_one = isinstance(part.things, v.Phrase) and part.things.count == 1
    for card in selection.prospects(game, effect, wanted) if is_of_one else ():
        found.append(own := copy(effect))
        own.shown |= {Reference.of(card)}
        selection.refer(own, part.things, [Reference.of(card)])
    return found


def _can_all(game: Game, effect: Effect, parts: Parts) -> bool:
    """One card cannot be moved twice, or tapped twice; it can be tapped and then moved."""
    moved, tapped = (_needs(game, effect, parts, verb) for verb in ("move", "tap"))
    if not all(can(game, effect, part) for part in _summed(game, effect, parts)):
        return False
    if not _each_has_its_own(moved) or not _each_has_its_own(tapped):
        return False
    if sum(isinstance(part, v.Move) and part.to == "arsenal" for part in parts) > 1:
        return False
    paid = [part for part in parts if _is_payment(part) and part.kind != "life"]  # type: ignore[attr-defined]
    if not paid:
        return True
    amounts: Counter[str] = Counter()
    for part in paid:
        assert isinstance(part, v.Asset)
        amounts[part.kind] += conditions.amount(game, effect, part.amount)

    def can_spare(cards: Sequence[Card]) -> bool:
        return _each_has_its_own([[c for c in need if c not in cards] for need in moved])

    price, besides = assets.Price(**amounts), [*effect.spent, effect.source]
    return not assets.objections(game, effect.actor, price, (), besides, can_spare)


def _is_payment(part: v.Instruction) -> bool:
    return isinstance(part, v.Asset) and part.verb == "pay"


def _summed(game: Game, effect: Effect, parts: Parts) -> Iterator[v.Instruction]:
    """Parts that draw on one store, such as life or a card's counters, are tested as one."""
    totals: Counter[Hashable] = Counter()
    for part in parts:
        match part:
            case v.Asset("pay", amount, kind):
                store: Hashable = kind
            case v.Draw(amount):
                store = "deck"
            case v.Counters(removed, counter, v.Named(), False) if removed is not None:
                store, amount = (counter, part.things), removed
            case _:
                yield part
                continue
        totals[store] += conditions.amount(game, effect, amount)
        yield replace(part, amount=totals[store])


def _using(part: v.Instruction) -> str | None:
    return (
        "move"
        if isinstance(part, v.Move)
        else "tap"
        if getattr(part, "verb", "") == "tap"
        else None
    )


def _needs(game: Game, effect: Effect, parts: Parts, verb: str) -> list[list[Card]]:
    wanted = (acts_on(part, game, effect) for part in parts if _using(part) == verb)
    return [need for each in wanted if each for need in selection.needs(game, effect, each)]


def _each_has_its_own(needs: list[list[Card]]) -> bool:
    """Whether every need can be given a different card: a matching, by augmenting paths."""
    given: dict[Card, int] = {}

    def serve(need: int, tried: set[Card]) -> bool:
        for card in (card for card in needs[need] if card not in tried):
            tried.add(card)
            if card not in given or serve(given[card], tried):
                given[card] = need
                return True
        return False

    return all(serve(need, set()) for need in range(len(needs)))


def sparing(
    game: Game, effect: Effect, part: v.Instruction, rest: Parts
) -> Callable[[Sequence[Card]], bool]:
    """The test of whether the rest could still be done, if this part used some cards."""
    rivals = ("tap",) if _using(part) == "tap" else ("move", "tap", None)
    uses_cards = _using(part) or _is_payment(part)
    later = [each for each in rest if uses_cards and _using(each) in rivals]
    return without(game, effect, [each for each in later if not refers_back(each)])


def without(game: Game, effect: Effect, parts: Parts) -> Callable[[Sequence[Card]], bool]:
    def can_spare(cards: Sequence[Card]) -> bool:
        own = copy(effect)
        own.spent, own.can_spare = cards, Effect.can_spare
        try:
            return can(game, own, v.Steps(tuple(parts)))
        except CannotRule:  # Unknown cards might do. If it comes to that, the run will ask.
            return True

    return can_spare
