"""Carries out one instruction. Each verb returns how much it did, so 0 means "you did not"."""

from collections.abc import Callable

from engine.kravestorm.effects import cards, flow, health, lasting, placing, responses, subjects
from engine.kravestorm.state.events import Aside, Flow
from engine.kravestorm.state.game import Game
from engine.kravestorm.state.pending import Effect
from engine.kravestorm.vocabulary import (
    Apply,
    Attach,
    Control,
    Costs,
    Deal,
    Deploy,
    Do,
    Group,
    If,
    Instruction,
    Later,
    May,
    Move,
    Phrase,
    Produce,
    Quantifier,
    Relocate,
    RollDie,
    Turn,
    Verb,
)

_BY_VERB: dict[Verb, Callable[[Game, Effect, Do], int]] = {
    Verb.ACTIVATE: responses.activate,
    Verb.BURN: cards.burn,
    Verb.BURY: placing.remove,
    Verb.COPY: responses.copy,
    Verb.DESTROY: placing.remove,
    Verb.DISCARD: cards.discard,
    Verb.DRAW: cards.draw,
    Verb.FLIP: placing.flip,
    Verb.FORECAST: cards.forecast,
    Verb.HEAL: health.heal,
    Verb.HIJACK: cards.hijack,
    Verb.LOOK: cards.show,
    Verb.LOSE_HP: health.lose_hp,
    Verb.NEGATE: responses.negate,
    Verb.OPEN_WINDOW: responses.open_window,
    Verb.PLAY: responses.play,
    Verb.RECOIL: health.recoil,
    Verb.REMOVE: placing.remove,
    Verb.REROLL: responses.reroll,
    Verb.RETURN: placing.remove,
    Verb.REVEAL: cards.show,
    Verb.SEARCH: cards.search,
    Verb.SECOND_SIGHT: responses.reroll,
    Verb.SHUFFLE: cards.shuffle,
    Verb.TRIGGER: responses.trigger,
}
_BY_TYPE: dict[type, Callable[..., int]] = {
    Apply: lasting.apply,
    Attach: placing.attach,
    Control: placing.take_control,
    Costs: flow.pay,
    Deal: health.deal,
    Deploy: placing.deploy,
    Group: flow.at_once,
    If: flow.conditionally,
    Later: lasting.delay,
    May: flow.may,
    Move: placing.move,
    Produce: cards.produce,
    Relocate: placing.relocate,
    RollDie: flow.roll,
    Turn: placing.turn,
}
#: These say how an instruction was read, and not what came of it.
_BY_THE_WAY = {
    *(Flow.ONLY_THIS, Flow.INCOMING, Flow.ROUNDED, Flow.LIMITED, Flow.COUNTS_BURIED),
    *(Flow.EACH_OPPONENT, Flow.PICKED_AT_RANDOM, Aside.STILL_COUNTED, Aside.LAST_KNOWN),
}
_COUNTED = {Verb.BURY, Verb.DESTROY, Verb.REMOVE, Verb.RETURN, Verb.REVEAL, Verb.SEARCH}


def perform(game: Game, effect: Effect, instruction: Instruction) -> int:
    effect.fell_short &= isinstance(instruction, If)
    steps = len(game.trace.steps)
    if isinstance(instruction, Do):
        with cards.naming_what_moves(game, effect, instruction):
            done = _BY_VERB[instruction.verb](game, effect, instruction)
    else:
        done = _BY_TYPE[type(instruction)](game, effect, instruction)
    silent = all(step.note.event in _BY_THE_WAY for step in game.trace.steps[steps:])
    if silent and not _lacks_its_target(effect, instruction):
        game.record(Aside.NO_CHANGE("2.2", effect=effect))
    if _counts_cards(instruction):
        effect.that_much = done
    return done


def _lacks_its_target(effect: Effect, instruction: Instruction) -> bool:
    """The trace has said so already, as the targets were chosen or checked."""
    subject = getattr(instruction, "subject", None)
    return subject is not None and subjects.is_target(subject) and not effect.chosen.get(subject)


def _counts_cards(instruction: Instruction) -> bool:
    """Whether `that much` is the number of cards acted on. Acting on one card has no amount."""
    subject = getattr(instruction, "subject", None)
    verb = getattr(instruction, "verb", None)
    counted = isinstance(instruction, Control | Deploy | Move | Turn) or verb in _COUNTED
    if not counted or not isinstance(subject, Phrase):
        return False
    return subject.quantifier is Quantifier.ALL or subject.up_to or subject.count != 1
