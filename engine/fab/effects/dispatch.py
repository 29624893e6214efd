"""The one door by which an instruction is carried out, or tested for whether it could be.

Each kind of instruction says what stands in its way (`obstacle`), what it acts on and why it might
not (`acts_on`), and what it then does (`performing`). Both `perform` and `can` work from these, so
an option is never offered that would fail, and nothing fails without a step that says why.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import singledispatch

from engine.fab import vocabulary as v
from engine.fab.queries import conditions, selection
from engine.fab.queries.selection import Wanted
from engine.fab.rules import zones
from engine.fab.state.events import Aside, Ask, Flow, Gap, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import LOST, Card, Effect, Reference
from engine.kernel import Note

#: The instructions that a player must be in the game to carry out.
_PERSONAL = (v.Asset, v.Create, v.Draw, v.Next, v.Opt, v.Simple)


@singledispatch
def obstacle(instruction: v.Instruction, game: Game, effect: Effect) -> Note | None:
    """Why it cannot happen at all, whatever it would act on."""
    return None


@singledispatch
def acts_on(instruction: v.Instruction, game: Game, effect: Effect) -> Wanted | None:
    return None


@singledispatch
def performing(instruction: v.Instruction, game: Game, effect: Effect, cards: list[Card]) -> bool:
    """Returns whether it did what it says. It is given only objects that it can act on."""
    raise NotImplementedError(instruction)


@singledispatch
def possible(instruction: v.Instruction, game: Game, effect: Effect) -> bool:
    """What more it needs to succeed in full, beyond its objects and having no obstacle."""
    return True


@singledispatch
def order_matters(
    instruction: v.Instruction, game: Game, effect: Effect, cards: list[Card]
) -> bool:
    """Whether the order of its individual events could change anything (1.8.6d)."""
    return False


def perform(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    steps = len(game.trace.steps)
    effect.unread, effect.tiebreaks = {}, []
    effect.done = _perform(game, effect, instruction)
    zones.note_findings(game, effect)
    if len(game.trace.steps) == steps:
        zones.fails(game, effect, Why.NO_CHANGE("1.9.1b"))
    return effect.done


def _perform(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    if why := _obstacle(game, effect, instruction):
        return zones.fails(game, effect, why)
    # An amount is read where it stands, before the object that follows it becomes `it`.
    instruction = _with_amount(game, effect, instruction) if effect.it else instruction
    wanted = acts_on(instruction, game, effect)
    cards = _objects(game, effect, wanted) if wanted else []
    if wanted and not cards:
        count_as_none(effect, instruction)
        return False
    instruction = _with_amount(game, effect, instruction)
    if _is_zero(instruction):
        count_as_none(effect, instruction)
        return zones.fails(game, effect, Why.ZERO("1.9.1b"))
    if cards[1:] and order_matters(instruction, game, effect, cards):
        about = Ask.EVENT_ORDER("1.8.6d", card=effect.source)
        cards = game.order(effect.actor, about, cards, game.likeness)
    return performing(instruction, game, effect, cards)


def _obstacle(game: Game, effect: Effect, instruction: v.Instruction) -> Note | None:
    if effect.actor.lost and isinstance(instruction, _PERSONAL) and not effect.agent:
        return Why.OUT("4.5.1a", player=effect.actor)
    return obstacle(instruction, game, effect)


def _with_amount(game: Game, effect: Effect, instruction: v.Instruction) -> v.Instruction:
    amount = getattr(instruction, "amount", None)
    if amount is None or isinstance(amount, int):
        return instruction
    return replace(instruction, amount=max(0, conditions.amount(game, effect, amount)))  # type: ignore[type-var]


def _is_zero(instruction: v.Instruction) -> bool:
    """A cost of 0 is still paid (1.14.5), and 0 can be counted."""
    is_exempt = isinstance(instruction, v.Count) or "pay" in getattr(instruction, "verb", "")
    return getattr(instruction, "amount", None) == 0 and not is_exempt


def count_as_none(effect: Effect, instruction: v.Instruction) -> None:
    """For an instruction that does nothing, `that much` is 0 if it would have been its number."""
    if v.measures(instruction):
        effect.count(0)
    elif v.has_number(instruction):
        effect.mention(0)


def _objects(game: Game, effect: Effect, wanted: Wanted) -> list[Card]:
    """Each object that is selected and cannot be acted on gets a step, as does finding none."""
    found = selection.select(game, effect, wanted)
    reasons = [_why_not(each, wanted) for each in found] or [_none_found(game, effect, wanted)]
    for why in filter(None, reasons):
        if isinstance(why.event, Gap):
            game.record(why)
        else:
            zones.fails(game, effect, why)
    return [each.card for each, why in zip(found, reasons, strict=False) if not why]


def _why_not(held: Reference, wanted: Wanted) -> Note | None:
    if held.existence == LOST:
        return Why.TARGET_GONE("1.8.9")
    if held.exists:
        return wanted.why_not(held.card)
    if held.card.is_hero:
        return Why.OUT("4.5.1a", player=held.card.controller)
    return Why.CEASED("1.2.3c 3.0.9", card=held.card)


def _none_found(game: Game, effect: Effect, wanted: Wanted) -> Note:
    selector = wanted.selector
    if isinstance(selector, v.Named):
        return Why.REFERS_TO_NOTHING("1.8.9", words=selector)
    count = getattr(selector, "count", None)
    if count is not None and not conditions.amount(game, effect, count):
        return Why.ZERO("1.9.1b")
    fitting = selection.prospects(game, effect, wanted)
    if any(map(wanted.allows, fitting)) or getattr(selector, "quantifier", "") == "target":
        return Why.NONE_CHOSEN("8.5.19a" if wanted.searching else "1.8.6")
    reasons = filter(None, map(wanted.why_not, (card for card in fitting if not card.is_hero)))
    return next(reasons, Why.NOTHING("1.8.9"))


def can(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    """Whether all of it would succeed (1.8.3b, 1.14.4b)."""
    if _obstacle(game, effect, instruction):
        return False
    instruction = _with_amount(game, effect, instruction)
    wanted = acts_on(instruction, game, effect)
    if wanted and not wanted.searching and not selection.is_available(game, effect, wanted):
        return False
    return possible(instruction, game, effect)


def opts_in(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    card, player = effect.source, effect.actor
    if not can(game, effect, instruction):
        zones.note_findings(game, effect)
        game.record(Aside.CANNOT_OPT_IN("1.8.3b", effect.cites, card=card))
        return False
    rule = "8.5.31a 1.8.3a" if getattr(instruction, "verb", "") == "pay" else "1.8.3a"
    if not (chosen := game.may(player, Ask.MAY(rule, card=card))):
        game.record(Flow.DECLINES(rule, player=player, card=card))
    return chosen


def perform_in_full(game: Game, effect: Effect, instruction: v.Instruction) -> bool:
    """A cost or an option, no part of which may take what a later part needs."""
    outer, effect.in_full = effect.in_full, True
    done = perform(game, effect, instruction)
    effect.in_full = outer
    return done


def follow(effect: Effect, moved: Sequence[Card]) -> None:
    """The rest of an ability still finds the objects that it has moved (3.0.9b)."""

    def followed(held: Reference) -> Reference:
        is_new = held.card in moved and held.existence == held.card.existence - 1 != LOST
        return held.followed() if is_new else held

    effect.it, effect.created = [*map(followed, effect.it)], [*map(followed, effect.created)]
    effect.this = followed(effect.this)
    effect.shown |= {Reference.of(held.card) for held in effect.shown if followed(held) is not held}
