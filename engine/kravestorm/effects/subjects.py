"""What a verb acts on and by how much, with a step in the trace when there is nothing."""

from collections.abc import Sequence
from typing import TypeVar

from engine.kernel import CannotRule, listed, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Question
from engine.kravestorm.queries import amounts, matching, selection
from engine.kravestorm.state import Effect, Game, GameObject, PendingEvent, Player, Thing
from engine.kravestorm.vocabulary import Kind, Variable, object_kinds

T = TypeVar("T", bound=Thing)


def fitting(
    game: Game,
    effect: Effect,
    selector: v.Selector,
    verb: str,
    wanted: Kind,
    by_owner: bool = False,
) -> list[Thing]:
    """What a selector stands for, less what the verb cannot act on."""
    things = selection.select(game, effect, selector, by_owner=by_owner)
    if Kind.PLAYER not in wanted:
        things = [state.capital_for(thing) for thing in things]
    if not things:
        note_none(game, effect, selector, verb)
    return of_kind(game, things, verb, wanted)


def of_kind(game: Game, things: Sequence[T], verb: str, wanted: Kind) -> list[T]:
    misfits: dict[Kind, list[T]] = {}
    for thing in things:
        if not state.kind_of(thing) & wanted:
            misfits.setdefault(state.kind_of(thing), []).append(thing)
    for kind, unfit in misfits.items():
        game.record(Aside.CANNOT_ACT_ON("2.2", verb=verb, sort=kind, things=unfit))
    return [thing for thing in things if state.kind_of(thing) & wanted]


def note_none(game: Game, effect: Effect, selector: v.Selector, verb: str) -> None:
    """Say that there is nothing to act on, unless it is a target: that is explained elsewhere."""
    if not v.is_target(selector):
        whole_effect = getattr(effect.then, "subject", None) is selector
        game.record(Aside.NOTHING_TO("28.2.4 2.2", "28.2.5" if whole_effect else "", verb=verb))


def cards(
    game: Game, effect: Effect, selector: v.Selector, verb: str, wanted: Kind = object_kinds.CARD
) -> list[GameObject]:
    """A player stands for their Capital."""
    things = fitting(game, effect, selector, verb, wanted)
    return [thing for thing in things if isinstance(thing, GameObject)]


def players(game: Game, effect: Effect, text: v.Do) -> list[Player]:
    """A Capital stands for its player."""
    if text.subject is v.Named.THE_CHOSEN_DECK:
        if not game.reads_otherwise(Question.CHOSEN_DECK):
            return [effect.controller]
        about = Ask.WHOSE(f"29.2({text.verb})", zone=v.Zone.DECK, effect=effect)
        return list(game.pick(effect.controller, about, game.clockwise_from(effect.controller)))
    things = selection.select(game, effect, text.subject)
    if others := [thing for thing in things if not state.kind_of(thing) & object_kinds.PLAYER]:
        game.record(Aside.NOT_PLAYERS("2.2", verb=text.verb, things=others))
    elif not things and not v.is_target(text.subject):
        game.record(Aside.NOBODY_TO("28.2.4 2.2", verb=text.verb))
    return list(dict.fromkeys(state.player_of(t) for t in things if t not in others))


def one_player(game: Game, effect: Effect, selector: v.Selector | None, verb: str) -> Player | None:
    """The player who is to do something: with none named, the effect's controller."""
    if selector is None:
        return effect.controller
    it, named = effect.it, (effect.it or effect.has_named) and not effect.it_is_implied
    found = list(dict.fromkeys(map(state.player_of, selection.select(game, effect, selector))))
    if named:
        effect.it = it
    if len(found) > 1:
        raise CannotRule(f"{effect} has one player {verb}, and its words fit {listed(found)}.")
    if not found:
        game.record(Aside.NOBODY_TO("28.2.4 2.2", verb=verb))
    return found[0] if found else None


def settle_for(game: Game, effect: Effect, text: v.Instruction, words: object) -> None:
    """Choose an instruction's subject ahead of it, if words that are read first refer to that."""
    subject = getattr(text, "subject", None)
    if subject and v.refers_to(words, subject):
        things = selection.select(game, effect, subject)
        if isinstance(subject, v.Phrase):
            effect.chosen[subject] = tuple(things)


def originals(game: Game, effect: Effect, text: v.Do, wanted: Kind) -> list[GameObject]:
    """The cards to copy. One that has left its zone can still be, since only its face is needed."""
    if isinstance(text.subject, v.Phrase):
        found = cards(game, effect, text.subject, text.verb)
    else:
        meant = map(state.capital_for, matching.matching(game, effect, text.subject))
        if not (found := [thing for thing in meant if isinstance(thing, GameObject)]):
            note_none(game, effect, text.subject, text.verb)
    if any(card.is_unknown for card in found):
        raise CannotRule(f"{effect} copies an unknown card. Name it on the board.")
    return of_kind(game, found, text.verb, wanted)


def events(game: Game, effect: Effect, text: v.Do | v.Retarget, wanted: Kind) -> list[PendingEvent]:
    """The pending events meant, where a card stands for its own."""
    things, verb = selection.select(game, effect, text.subject), v.verb_of(text)
    if not things and not v.is_target(text.subject):
        game.record(Aside.NOTHING_TO("28.1.7 28.2.4", verb=verb))
    found: list[PendingEvent] = []
    for thing in map(state.capital_for, things):
        if not isinstance(thing, GameObject):
            found.append(thing)
        elif own := [e for e in others_pending(game, effect) if e.source is thing]:
            found += own
        else:
            game.record(Aside.NOTHING_PENDING("28.1.7 2.2", card=thing, verb=verb))
    return of_kind(game, found, verb, wanted)


def others_pending(game: Game, effect: Effect) -> list[PendingEvent]:
    return [event for event in game.pending_events if event is not effect]


def in_order(game: Game, effect: Effect, things: list[T], verb: str) -> list[T]:
    """Things that an instruction takes one after another, as its controller orders them."""
    return game.order(
        effect.controller, Ask.IN_ORDER("28.1.3", verb=verb, effect=effect), things, state.likeness
    )


def only_one(game: Game, effect: Effect, found: list[GameObject], verb: str) -> GameObject:
    """Where the words fit several cards and there is room for one."""
    if len(found) == 1:
        return found[0]
    return game.pick(effect.controller, Ask.ONE_OF("28.2.6", verb=verb, effect=effect), found)[0]


def how_much(game: Game, effect: Effect, amount: v.Amount) -> int:
    value = max(0, amounts.amount(game, effect, amount))
    reads_incoming = {Variable.THAT_MUCH, Variable.INCOMING}.intersection(parts_of(amount))
    if effect.incoming is not None and reads_incoming:
        game.record(Flow.INCOMING("16.5.3 29.3.2(incoming-attack-damage)", amount=effect.incoming))
    return value
