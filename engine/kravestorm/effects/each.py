"""Instructions that are carried out several times: `for each` and `repeat`."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from copy import copy
from functools import partial

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects, together
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Ask, Flow, Gap, Question
from engine.kravestorm.queries import selection
from engine.kravestorm.rules import state_checks
from engine.kravestorm.state import Effect, Game, Player, Thing, fingerprint
from engine.kravestorm.vocabulary import Quantifier, Verb

#: What the words of an effect mean, as far as each thing of a `for each` has its own.
_MEANINGS = (
    *("it", "has_named", "it_is_implied", "labelled", "chosen", "read_ahead"),
    *("that_much", "excess", "result", "x", "did", "fell_short"),
)
#: These open a Reaction Window or resolve another effect, so no two can happen at once.
_INTERRUPTING = (Verb.PLAY, Verb.ACTIVATE, Verb.OPEN_WINDOW, Verb.COPY, Verb.COPY_ANEW)
#: More things than this have too many orders to try.
_MOST_ORDERED = 3


class _Round:
    """One carrying out of the instructions, with what their words mean in it."""

    def __init__(self, effect: Effect) -> None:
        self._effect = effect
        self.view = copy(effect)
        self.view.chosen, self.view.read_ahead = dict(effect.chosen), {}

    @contextmanager
    def entered(self) -> Iterator[None]:
        outer = copy(self._effect)
        _hand_on(self.view, self._effect)
        try:
            yield
        finally:
            _hand_on(self._effect, self.view)
            _hand_on(outer, self._effect)


def _hand_on(giver: Effect, taker: Effect) -> None:
    for name in _MEANINGS:
        setattr(taker, name, getattr(giver, name))


def _round_for(effect: Effect, selector: v.Selector, thing: Thing) -> _Round:
    its = _Round(effect)
    its.view.it, its.view.has_named, its.view.it_is_implied = (thing,), True, False
    its.view.bind(selector, (thing,))
    if isinstance(selector, v.That):
        its.view.labelled = {**its.view.labelled, selector.label: (thing,)}
    return its


def _gather(effect: Effect, rounds: list[_Round]) -> int:
    """Afterwards, a label stands for all that it stood for in any round."""
    gathered: dict[int, tuple[Thing, ...]] = {}
    for each in rounds:
        for label, things in each.view.labelled.items():
            gathered[label] = tuple(dict.fromkeys((*gathered.get(label, ()), *things)))
    effect.labelled, effect.that_much = {**effect.labelled, **gathered}, None
    return sum(each.view.did for each in rounds)


def _is_over(effect: Effect) -> bool:
    return effect.negated or effect.controller.lost


@performs(v.Repeat)
def repeat(game: Game, effect: Effect, text: v.Repeat) -> int:
    times = subjects.how_much(game, effect, text.times)
    game.record(Flow.REPEATS("28.1.3", count=times))
    return _one_by_one(game, effect, text.then, (_Round(effect) for _ in range(times)))


def _one_by_one(game: Game, effect: Effect, text: v.Instruction, rounds: Iterator[_Round]) -> int:
    """Each round is over, game-state checks and all, before the next begins."""
    done: list[_Round] = []
    landmark = game.decider.landmark()
    for each in rounds:
        if _is_over(effect):
            break
        if done and not game.at_once_depth:
            game.decider.rejoin(landmark, partial(_progress, game, done))
        with each.entered():
            game.perform(effect, text)
        done.append(each)
    return _gather(effect, done)


def _progress(game: Game, done: list[_Round]) -> Hashable:
    labels = frozenset(fingerprint.labels_key(each.view) for each in done)
    return (len(done), any(each.view.did for each in done), labels, game.state_key())


@performs(v.ForEach)
def for_each(game: Game, effect: Effect, text: v.ForEach[v.Selector]) -> int:
    things = selection.select(game, effect, text.things)
    if not things:
        subjects.note_none(game, effect, text.things, "do it for")
        return 0
    if players := [player for player in game.clockwise_from(game.active) if player in things]:
        things = [*players, *(thing for thing in things if thing not in players)]
    game.record(Flow.FOR_EACH("29.3.3(each)", things=things))
    alike = len(things) == 1 or not v.refers_to(text.then, text.things)
    apart = alike or _interrupts(text.then) or (not players and _draws_on_the_rest(text.then))
    if apart or game.reads_otherwise(Question.EACH_IN_TURN):
        ordered = things if alike else _in_order(game, effect, text, things)
        return _one_by_one(game, effect, text.then, _in_turn(game, effect, text, ordered, alike))
    rounds = [_round_for(effect, text.things, thing) for thing in things]
    _together(game, effect, text, text.then, rounds)
    return _gather(effect, rounds)


def _interrupts(text: v.Instruction) -> bool:
    return any(isinstance(part, v.RollDie) or part in _INTERRUPTING for part in parts_of(text))


def _draws_on_the_rest(text: v.Instruction) -> bool:
    """Whether it has several steps and picks other cards, which the next round must not share."""
    picks = (Quantifier.CHOSEN, Quantifier.RANDOM, Quantifier.TOP, *v.ENDS)
    phrases = (part for part in parts_of(text) if isinstance(part, v.Phrase))
    return isinstance(text, v.Group) and any(phrase.quantifier in picks for phrase in phrases)


def _in_turn(
    game: Game, effect: Effect, text: v.ForEach[v.Selector], things: list[Thing], alike: bool
) -> Iterator[_Round]:
    for thing in things:
        if isinstance(thing, Player) and thing.lost:
            continue
        if not alike and not _is_over(effect):
            game.record(Flow.TURN_OF("29.3.3(each)", thing=thing))
        yield _round_for(effect, text.things, thing)


def _in_order(
    game: Game, effect: Effect, text: v.ForEach[v.Selector], things: list[Thing]
) -> list[Thing]:
    about = Ask.IN_ORDER("28.1.3", verb="take", effect=effect)
    dice = any(isinstance(part, v.RollDie) for part in parts_of(text.then))
    players = all(isinstance(thing, Player) for thing in things)
    if len(things) <= _MOST_ORDERED and not dice and not players:
        return game.order(effect.controller, about, things)
    # Taking them all as alike leaves one order to try, and a script free to give any.
    ordered = things if players else game.order(effect.controller, about, things, lambda _: None)
    if ordered == things:
        game.record(Gap.ORDER_OF_EACH("29.3.3(each) 28.1.3", things=things))
    return ordered


def _together(
    game: Game,
    effect: Effect,
    whole: v.ForEach[v.Selector],
    text: v.Instruction,
    rounds: list[_Round],
) -> None:
    """Each instruction is carried out for all, as one, before the next is for any."""
    if isinstance(text, v.Group) and not text.at_once:
        for part in text.parts:
            if not _is_over(effect):
                _together(game, effect, whole, part, rounds)
        return
    for each in rounds:
        with each.entered():
            _settle(game, effect, whole, text)
    with game.at_once(), together.as_things_stand(game):
        for each in rounds:
            with each.entered():
                game.perform(effect, text)
                effect.read_ahead.clear()
    state_checks.check_state(game)


def _settle(game: Game, effect: Effect, whole: v.ForEach[v.Selector], text: v.Instruction) -> None:
    """Read amounts, and have each player choose among their own cards, before anything is done."""
    it, subject = effect.it, getattr(text, "subject", None)
    is_a_player = all(isinstance(thing, Player) for thing in it)
    if is_a_player and isinstance(subject, v.Phrase) and v.refers_to(subject, whole.things):
        together.fix_subject(game, effect, text)
    together.read_ahead(game, effect, text, it)
    effect.it = it
    if isinstance(text, v.If) and text.condition in effect.read_ahead:
        branch = text.then if effect.read_ahead[text.condition] else text.otherwise
        if branch:
            _settle(game, effect, whole, branch)
