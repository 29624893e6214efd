"""“Choose one”: the modes of an effect, which are fixed before its targets are (13.3.1(2))."""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import lru_cache, partial
from itertools import combinations

from engine.kernel import IllegalAnswer, Modes, Note, Undetermined, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Ask, Flow, Why
from engine.kravestorm.queries import amounts
from engine.kravestorm.state import Effect, Game

Numbers = tuple[int, ...]
#: The objections to the targets of an effect that has no modes left to choose.
Check = Callable[[Effect], list[Note]]


def are_open(effect: Effect) -> bool:
    return v.modal_in(effect.then) is not None


def stray(effect: Effect) -> list[Note]:
    """The reason against naming modes for an effect that has none."""
    if effect.modes is None or are_open(effect):
        return []
    return [Why.NO_MODES("13.3.1(2)", effect=effect)]


def allowed_by(modal: v.Modal) -> list[Numbers]:
    numbers, sizes = range(1, len(modal.options) + 1), range(modal.least, modal.most + 1)
    return [way for size in sizes for way in combinations(numbers, size)]


def ways(game: Game, effect: Effect) -> list[Numbers]:
    """Each set of modes that the text allows now, whether or not they have targets."""
    modal = v.modal_in(effect.then)
    assert modal is not None
    with suppress(Undetermined):
        if modal.all_if and amounts.holds(game, effect, modal.all_if):
            return [tuple(range(1, len(modal.options) + 1))]
    return allowed_by(modal)


def objections(game: Game, effect: Effect, check: Check) -> list[Note]:
    """With its modes left open, an effect is illegal only if it is so whichever are chosen."""
    if effect.modes is not None:
        return _against(game, effect, check, effect.modes)
    reasons: dict[str, Note] = {}
    for way in ways(game, effect):
        if not (found := _against(game, effect, check, way)):
            return []
        reasons |= {str(reason): reason for reason in found}
    return list(reasons.values())


def _against(game: Game, effect: Effect, check: Check, numbers: Numbers) -> list[Note]:
    allowed = ways(game, effect)
    if unknown := [n for n in numbers if not any(n in way for way in allowed)]:
        return [Why.NO_SUCH_MODE("13.3.1(2)", card=effect, mode=unknown[0])]
    if twice := [n for n in numbers if numbers.count(n) > 1]:
        return [IllegalAnswer.TWICE("13.3.1(2)", thing=f"mode {twice[0]}")]
    if tuple(sorted(numbers)) not in allowed:
        least, most = len(allowed[0]), len(allowed[-1])
        needed = most if least == most else f"{least} to {most}"
        return [Why.NUMBER_OF_MODES("13.3.1(2)", effect=effect, needed=needed, given=len(numbers))]
    trial = copy(effect)
    trial.then, trial.chosen = _narrowed(effect.then, tuple(sorted(numbers))), {}
    return check(trial)


def choose(game: Game, effect: Effect, check: Check) -> None:
    """Fix the modes. From then on, the effect's text is just the options that were chosen."""
    modal = v.modal_in(effect.then)
    assert modal is not None
    if effect.modes is None:
        against = partial(_against, game, effect, check)
        legal = [way for way in ways(game, effect) if not against(way)]
        about = Ask.MODE("13.3.1(2)", card=effect)
        if len(legal) > 1:
            game.decisions += 1
        effect.modes = game.ask(Modes(effect.controller, about, modal.options, legal, against))
    numbers = tuple(sorted(effect.modes))
    effect.then = _narrowed(effect.then, numbers)
    if len(numbers) == 1:
        game.record(Flow.MODE("13.3.1(2)", mode=numbers[0]))
    elif numbers:
        game.record(Flow.MODES("13.3.1(2) 28.1.3", modes=list(numbers)))
    else:
        game.record(Flow.NO_MODE("13.3.1(2) 29.3.3(up-to)"))


@lru_cache(maxsize=1024)
def _narrowed(text: v.Instruction, numbers: Numbers) -> v.Instruction:
    """Cached, since runs are told apart by which piece of text each effect has."""
    modal = v.modal_in(text)
    assert modal is not None
    chosen = v.in_sequence([modal.options[number - 1] for number in numbers])

    def with_chosen(part: object) -> object:
        return chosen if part is modal else v.with_parts(part, with_chosen)

    return chosen if text is modal else v.with_parts(text, with_chosen)


def foresee_x(game: Game, effect: Effect) -> None:
    """An X that the text works out is needed early if it says what can be targeted."""
    if let := _let_for_targets(effect.then):
        with suppress(Undetermined):
            effect.x = amounts.amount(game, effect, let.amount)


@lru_cache(maxsize=1024)
def _let_for_targets(text: v.Instruction) -> v.Let | None:
    lets = (part for part in parts_of(text) if isinstance(part, v.Let))
    return next((let for let in lets if let.shapes_a_target), None)
