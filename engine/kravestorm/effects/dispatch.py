"""What lies behind `Game.perform`: the function for each instruction, and what they all share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from engine.kernel import Undetermined, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Flow
from engine.kravestorm.rules import state_checks
from engine.kravestorm.state import ETHOS_KINDS, Effect, Game, performing
from engine.kravestorm.vocabulary import Named, Quantifier, Verb, Zone

#: A performer returns how much it did; after 0, `if you do` is false.
Performer = TypeVar("Performer", bound=Callable[..., int])

_PERFORMERS: dict[type[v.Instruction] | Verb, Callable[..., int]] = {}

#: These steps say how an instruction was read, and not what came of it.
_BY_THE_WAY = {
    *(Flow.ONLY_THIS, Flow.INCOMING, Flow.ROUNDED, Flow.LIMITED, Flow.COUNTS_BURIED),
    *(Flow.EACH_OPPONENT, Flow.PICKED_AT_RANDOM, Aside.STILL_COUNTED, Aside.LAST_KNOWN),
    *(Flow.QUOTIENT_ROUNDED, Flow.NOT_BELOW_ZERO, Flow.THIS_WAY),
}
_SENT_TO = {Verb.DRAW: Zone.HAND, Verb.BURN: Zone.DISCARD, Verb.DISCARD: Zone.DISCARD}
_COUNTED = {Verb.BURY, Verb.DESTROY, Verb.REMOVE, Verb.RETURN, Verb.REVEAL, Verb.SEARCH}
_COUNTED |= {Verb.CHOOSE, Verb.FIND, Verb.DEPLOY_COPY, Verb.PROGRESS, Verb.REGRESS}


def performs(*kinds: type[v.Instruction] | Verb) -> Callable[[Performer], Performer]:
    """Marks the function that carries out these instructions, or a `Do` with these verbs."""

    def register(performer: Performer) -> Performer:
        _PERFORMERS.update(dict.fromkeys(kinds, performer))
        return performer

    return register


@performing.register
def perform_and_check(instruction: v.Instruction, game: Game, effect: Effect) -> None:
    """One instruction, and the game-state check that follows it (28.9.1)."""
    try:
        effect.did = bool(_perform(game, effect, instruction))
    except Undetermined as missing:
        game.record(Aside.UNDETERMINED("1.7", what=missing.why))
        effect.did = False
    state_checks.check_state(game)


def _perform(game: Game, effect: Effect, instruction: v.Instruction) -> int:
    if not isinstance(instruction, v.If):  # `if you do` asks about the instruction before it.
        effect.fell_short, effect.replaced = False, ()
    steps = len(game.trace.steps)
    if isinstance(instruction, v.Do):
        with _naming_what_moves(effect, instruction):
            done = _PERFORMERS[instruction.verb](game, effect, instruction)
    else:
        done = _PERFORMERS[type(instruction)](game, effect, instruction)
    silent = all(step.note.event in _BY_THE_WAY for step in game.trace.steps[steps:])
    if silent and not _lacks_its_target(effect, instruction):
        game.record(Aside.NO_CHANGE("2.2", effect=effect))
    if _counts_cards(instruction):
        effect.that_much = done
    return done


@contextmanager
def _naming_what_moves(effect: Effect, text: v.Do) -> Iterator[None]:
    """In `burn 1; deal the cost of it damage`, nothing else is named, so `it` is that card."""
    of_an_event = effect.it and effect.kind not in ETHOS_KINDS
    unnamed = effect.it_is_implied or not (of_an_event or effect.has_named)
    zone = _SENT_TO.get(text.verb) if text.subject in (Named.YOU, Named.THE_CHOSEN_DECK) else None
    if not (zone and unnamed and Named.IT in parts_of(effect.then)):
        yield
        return
    cards = effect.controller.zones[zone]
    before = set(cards)
    yield
    effect.it = tuple(card for card in cards if card not in before)
    effect.has_named = effect.it_is_implied = True


def _lacks_its_target(effect: Effect, instruction: v.Instruction) -> bool:
    """The trace has already explained a missing target, as targets were chosen or checked."""
    subject = getattr(instruction, "subject", None)
    return subject is not None and v.is_target(subject) and not effect.chosen.get(subject)


def _counts_cards(instruction: v.Instruction) -> bool:
    """Whether `that much` is the number of cards acted on. Acting on one card has no amount."""
    subject = getattr(instruction, "subject", None)
    verb = getattr(instruction, "verb", None)
    counted = isinstance(instruction, v.Control | v.Deploy | v.Move | v.Turn) or verb in _COUNTED
    if not counted or not isinstance(subject, v.Phrase):
        return False
    return subject.quantifier is Quantifier.ALL or subject.up_to or subject.count != 1
