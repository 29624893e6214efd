"""The other direction: the line that would have given each answer to an open decision."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from engine.kernel import Decision, Divide, Order, Pick, RandomPick, Roll, RollOff, YesNo
from engine.kernel.explorer import Fork, Path
from engine.kernel.trace import listed, spans
from scenario_dsl.dialect import Table
from scenario_dsl.syntax.words import is_one_word, quote

_MOST_NAMED = 5


@dataclass(frozen=True)
class OpenChoice:
    """One answer to a decision that the script left open."""

    #: Who decides, or None if it is luck.
    player: str | None
    #: What is decided, in words that follow "decides".
    about: str
    rules: tuple[str, ...]
    #: The line of the scenario under which `line` belongs.
    after_line: int
    #: For a die, every face that gives the same.
    faces: str | None
    _lead: str
    _parts: tuple[str, ...]
    _rest: tuple[str, ...] = ()
    _series: int | None = None
    _kind: str = ""
    #: An order that matters only once a decision after it is answered.
    _taken_as_read: bool = False
    _by_active: bool = False
    #: How many earlier picks with no other answer would each use up a line like this one.
    _taken_before: int = 0

    @property
    def line(self) -> str:
        """The line to add to the script to get this answer."""
        return f"{self._lead} {', '.join(self._parts + self._rest)}"


@dataclass(frozen=True)
class Answer:
    #: In a few words, for a button.
    label: str
    #: Its chance, if luck decides.
    chance: Fraction | None
    #: The lines that give it, each with the line that it goes under.
    lines: list[tuple[int, str]]


@dataclass(frozen=True)
class OpenDecision:
    """The first open decision that makes a difference."""

    player: str | None
    about: str
    rules: tuple[str, ...]
    answers: list[Answer]
    #: Whether it is the turn of the player who decides.
    by_active_player: bool = False


def decision_at(path: Path, fork: Fork) -> OpenDecision:
    """`path` leads to the fork through decisions that make no difference."""
    answers = []
    for index, choice in enumerate(fork.labels):
        lines = along((*path, (fork, index)), lambda other: other is fork)
        chance = fork.chances[index] if fork.chances else None
        answers.append(Answer(_label(choice), chance, [(c.after_line, _opening(c)) for c in lines]))
    first: OpenChoice = fork.labels[0]
    return OpenDecision(first.player, first.about, first.rules, answers, first._by_active)


def _opening(choice: OpenChoice) -> str:
    """Its line without the rest of an order, which is then asked if it matters."""
    return replace(choice, _rest=choice._rest if len(choice._rest) == 1 else ()).line


def _label(choice: OpenChoice) -> str:
    words = choice.faces or ", ".join(choice._parts).replace('\\"', "”").replace('"', "")
    return words.capitalize() if words in ("yes", "no", "nothing") else words


def name_of(player: object) -> str:
    return str(player) if is_one_word(str(player)) else quote(str(player))


def options(
    table: Table,
    decision: Decision[Any],
    after: int,
    unasked: Sequence[Pick[Any]],
    answers: list[Any],
) -> list[OpenChoice]:
    """`unasked` are the picks just before it that had only one answer."""
    by_luck = decision.chance(answers[0]) is not None
    player = None if by_luck else str(decision.chooser)
    lead = _lead(decision)
    about = decision.about
    common = OpenChoice(player, str(about), about.rules, after, None, lead, (), (), decision.series)
    by_active = player == table.active_player()
    common = replace(common, _taken_as_read=len(answers) == 1, _by_active=by_active)
    items = getattr(decision, "items", ())
    # What is divided among words, such as types of Nekthar, is written in those words.
    as_is = str if isinstance(decision, Divide) else ()
    names = {id(x): str(x) if isinstance(x, as_is) else table.refer(x, items) for x in items}
    kind = (
        "Roll"
        if isinstance(decision, RollOff)
        else next(
            base.__name__
            for base in type(decision).__mro__
            if base.__module__.startswith("engine.kernel")
        )
    )
    found = [
        _option(replace(common, _kind=kind), decision, a, lambda x: names[id(x)]) for a in answers
    ]
    if not (unasked and isinstance(decision, Pick)):
        return found
    taken = [
        f"{_lead(pick)} {', '.join(table.refer(item, pick.items) for item in pick.items)}"
        for pick in unasked
    ]
    return [replace(choice, _taken_before=taken.count(choice.line)) for choice in found]


def _lead(decision: Decision[Any]) -> str:
    if isinstance(decision, Roll | RollOff):
        return "roll"
    if isinstance(decision, RandomPick):
        return "random pick"
    return f"{name_of(decision.chooser)} chooses" + (
        " order" if isinstance(decision, Order) else ""
    )


def _option(
    common: OpenChoice, decision: Decision[Any], answer: Any, name: Callable[[Any], str]
) -> OpenChoice:
    if isinstance(decision, Roll):
        return replace(common, _parts=(str(answer[0]),), faces=spans(answer))
    if isinstance(decision, Order):
        rest = tuple(name(item) for item in decision.items if item not in answer)
        return replace(common, _parts=tuple(map(name, answer)), _rest=rest)
    if isinstance(decision, RollOff):
        parts = [str(face) for face in answer]
    elif isinstance(decision, Pick):
        parts = [name(item) for item in answer] or ["nothing"]
    elif isinstance(decision, Divide):
        parts = [f"{n} {x}" if isinstance(x, str) else f"{n} for {name(x)}" for x, n in answer]
    elif isinstance(decision, RandomPick):
        parts = [name(answer)]
    else:
        parts = [("yes" if answer else "no") if isinstance(decision, YesNo) else str(answer)]
    return replace(common, _parts=tuple(parts))


def along(path: Path, matters: Callable[[Fork], bool] = lambda _: True) -> list[OpenChoice]:
    """The lines that lead down a path, less those that make no difference."""
    merged: list[tuple[OpenChoice, bool]] = []
    for fork, index in path:
        choice: OpenChoice = fork.labels[index]
        series = (choice._series, choice._kind)
        earlier = [i for i, (c, _) in enumerate(merged) if (c._series, c._kind) == series]
        if choice._series is None or not earlier:
            merged.append((choice, matters(fork)))
            continue
        first, needed = merged[earlier[0]]
        parts = choice._parts if choice.faces else first._parts + choice._parts
        whole = replace(first, faces=choice.faces, _parts=parts, _rest=choice._rest)
        merged[earlier[0]] = (whole, needed or matters(fork))
    kept: list[OpenChoice] = []
    for choice, needed in reversed(merged):
        # A decision that does not matter would still take the next line, if that fitted it.
        after = kept[-1] if kept else None
        takes = after and (after._kind, after.player, after.after_line) == (
            choice._kind,
            choice.player,
            choice.after_line,
        )
        leads_to = after and choice._taken_as_read and after.after_line == choice.after_line
        if needed or takes or leads_to:
            kept += [choice] * (1 + choice._taken_before)
    return kept[::-1]


def to_script(forks: Sequence[Fork]) -> str:
    """Advice for a scenario that leaves too much open."""
    choices: list[OpenChoice] = [fork.labels[0] for fork in forks]
    last = choices[-1]
    if last._kind == "YesNo" and sum(choice.about == last.about for choice in choices) > 10:
        line = f"{name_of(last.player)} repeats 3 times"
        return f"This is a loop, which needs a number of rounds. Add a line such as: {line}"
    distinct = list({choice.about: choice for choice in reversed(choices)}.values())[::-1]
    named = [f"{choice.about} (such as `{choice.line}`)" for choice in distinct[:_MOST_NAMED]]
    return f"Script some of these: {listed(named)}."
