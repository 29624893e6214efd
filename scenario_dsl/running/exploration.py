"""Every branch of a scenario under one set of readings, and the readings that would change it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import NamedTuple

from engine.kernel import Branch, Leaf, Odds, Path, Refusal, explore, sentence
from rules_text.errors import InputError
from scenario_dsl.loading import Line, Scenario
from scenario_dsl.running import choice_lines, payments
from scenario_dsl.running.choice_lines import OpenChoice
from scenario_dsl.running.script import Script
from scenario_dsl.syntax import MoreNeeded, nodes
from scenario_dsl.table import Assumed, Finding

MAX_TOTAL_STEPS = 250_000
#: Every way of reading eight questions together.
MAX_COMBINATIONS = 256

Readings = dict[str, str]


@dataclass(frozen=True)
class Failure:
    line: int
    message: str
    #: The open choices of a branch on which it failed.
    choices: tuple[OpenChoice, ...] = ()
    #: For an expectation: what it says, and what is so instead.
    expected: str | None = None
    actual: str | None = None
    #: The last steps that touched what it is about, each as its text and its rules.
    steps: tuple[tuple[str, tuple[str, ...]], ...] = ()


@dataclass
class Budget:
    """The steps left to one scenario, over all its branches and readings."""

    steps: int = MAX_TOTAL_STEPS


class Exploration:
    def __init__(self, scenario: Scenario, readings: Mapping[str, str], budget: Budget) -> None:
        self.readings = readings
        self.consulted: dict[str, None] = {}
        self.budget = budget
        self._root, self._tried_all = payments.keeping_lines_legal(
            lambda ways: explore(partial(self._run, replace(scenario, _ways=ways)))
        )
        self.scenario = payments.runs_under(self._root)[0].scenario

    def _run(self, scenario: Scenario, branch: Branch) -> Script:
        script = self._script(scenario, branch)
        try:
            return script.play()
        finally:
            self.consulted.update(script.consulted)
            self._spend(script, branch.path)

    def _script(self, scenario: Scenario, branch: Branch) -> Script:
        return Script(scenario, branch, self.readings)

    def _spend(self, script: Script, path: Path) -> None:
        self.budget.steps -= len(script.trace.steps)
        if self.budget.steps < 0:
            message = f"Too much is left open: the limit is {MAX_TOTAL_STEPS:,} steps in all."
            forks = [fork for fork, _ in path]
            advice = choice_lines.advice_on_open_choices(forks) if forks else ""
            raise MoreNeeded(Line(None, script.scenario.line, 1, ""), message, advice)

    @cached_property
    def odds(self) -> Odds:
        return Odds(self._root, lambda script: script.table.board_key())

    @property
    def leaves(self) -> list[Leaf[Script]]:
        return [self._root] if isinstance(self._root, Leaf) else self.odds.leaves

    @property
    def runs(self) -> list[Script]:
        return [leaf.result for leaf in self.leaves]

    @cached_property
    def cited(self) -> set[str]:
        return {rule for run in self.runs for step in run.trace.steps for rule in step.rules}

    @property
    def assumed(self) -> list[str]:
        """What was taken for the choices that the script leaves unspoken."""
        notes = (note for run in self.runs for note in run.assumed)
        sentences = list(dict.fromkeys(map(sentence, notes)))
        if not self._tried_all:
            limit = f"None of the first {payments.MAX_TRIES} ways of paying makes every line legal"
            sentences.append(Assumed(f"{limit}, and the rest were not tried.", Refusal.REFUSED))
        return sentences

    def ways(self) -> Iterator[tuple[Fraction, list[OpenChoice], Script]]:
        """For each distinct outcome: its chance, what leads to it, and a run that shows it."""
        for outcome, chance in self.odds.chances().items():
            path, leaf = self.odds.route(outcome)
            # A leaf that several paths share holds the trace of only the first.
            script = leaf.result
            if leaf.path != path:
                script = Script(self.scenario, Branch(path), self.readings).play()
            yield chance, choice_lines.along(path, self.odds.matters), script

    @cached_property
    def signature(self) -> Hashable:
        """Equal for two readings just when the ruling is the same under both."""
        failed = {
            line.line
            for run in self.runs
            for line, finding in run.findings.items()
            if not finding.holds and _is_of_board(line.node)
        }
        # Once the game is won, it no longer matters how the rest of the board was left.
        odds = Odds(self._root, lambda script: script.table.winner() or script.table.board_key())
        return (frozenset(odds.chances().items()), frozenset(failed))

    def failures(self) -> list[Failure]:
        faults: dict[int, list[tuple[Failure, Path]]] = {}
        for leaf in self.leaves:
            for fault in _faults(leaf.result):
                faults.setdefault(fault.line, []).append((fault, leaf.path))
        failures = []
        for found in faults.values():
            fault, path = found[0]
            # A branch is named only if it makes a difference which one it is.
            alike = sum(other.message == fault.message for other, _ in found)
            failures.append(fault if alike == len(self.leaves) else _on_branch(fault, path))
        for passage in self.scenario._passages:
            for line in passage.expectations:
                if actual := self._over_all_branches(line):
                    failures.append(_unmet(line, Finding(False, actual)))
        return sorted(failures, key=lambda failure: failure.line)

    def outcomes_at(self, line: Line) -> int:
        return len({run.boards[line] for run in self.runs})

    def chance_of(self, line: Line) -> tuple[Fraction, Fraction]:
        """The least and the most chance that an expectation holds, over the open choices."""
        return self.odds.bounds(lambda run: run.findings[line].holds)

    def _over_all_branches(self, line: Line) -> str | None:
        """What is so instead, if an expectation about the branches as a whole fails."""
        node = line.node
        if isinstance(node, nodes.Outcomes):
            count = self.outcomes_at(line)
            return None if count == node.count else f"there {'is' if count == 1 else 'are'} {count}"
        if not isinstance(node, nodes.Sometimes):
            return None
        least, most = self.chance_of(line)
        if node.chance is None:
            return None if most else "that is so on no branch"
        if least == most:
            return None if least == node.chance else f"the chance is {least}"
        return f"the chance runs from {least} to {most}, depending on open choices"


def _is_of_board(node: object) -> bool:
    return isinstance(node, nodes.Always) and not any(nodes.rules_in(node))


def _unmet(line: Line, finding: Finding) -> Failure:
    expected = line.text[len("expect") :].removeprefix("s").strip()
    steps = tuple(dict.fromkeys((step.text, step.rules) for step in finding.steps))
    message = f"Expected {expected}, but {finding.actual}."
    return Failure(line.line, message, (), expected, finding.actual, steps)


def _faults(script: Script) -> Iterator[Failure]:
    for line, refusal in script.refusals.items():
        if not line.refusals:
            yield Failure(line.line, f"{refusal.note} ({', '.join(refusal.note.rules)}).")
    for line, finding in script.findings.items():
        if not finding.holds and not isinstance(line.node, nodes.Sometimes):
            yield _unmet(line, finding)


def _on_branch(failure: Failure, path: Path) -> Failure:
    if not (choices := tuple(choice_lines.along(path))):
        return failure
    branch = "; ".join(choice.line for choice in choices)
    message = f"{failure.message} This is on the branch: {branch}."
    return replace(failure, message=message, choices=choices)


class Rival(NamedTuple):
    """Readings that change the ruling, of which none can be left out."""

    readings: Readings
    #: The scenario under them or, if it could not be worked out, why not.
    exploration: Exploration | None
    problem: str | None = None


def rivals(
    main: Exploration,
    questions: Mapping[str, Sequence[str]],
    explore: Callable[[Readings], Exploration],
) -> Iterator[Rival]:
    """Fewest questions first. A reading that changes nothing alone may do so with another, and may
    lead to a question that the main run never met.
    """
    found: list[Readings] = []
    tried: set[frozenset[tuple[str, str]]] = set()
    todo = deque(_one_more({}, main, questions))
    while todo:
        changed = todo.popleft()
        if frozenset(changed.items()) in tried or any(f.items() <= changed.items() for f in found):
            continue
        tried.add(frozenset(changed.items()))
        if len(tried) > MAX_COMBINATIONS:
            ways = f"{MAX_COMBINATIONS} ways of reading the rule questions together"
            yield Rival(changed, None, f"Only {ways} are tried.")
            return
        try:
            exploration = explore({**main.readings, **changed})
        except InputError as error:
            found.append(changed)
            yield Rival(changed, None, error.message)
            if len(changed) > 1 and main.budget.steps < 0:
                return
            continue
        if exploration.signature == main.signature:
            todo += _one_more(changed, exploration, questions)
        else:
            found.append(changed)
            yield Rival(changed, exploration)


def _one_more(
    changed: Readings, exploration: Exploration, questions: Mapping[str, Sequence[str]]
) -> Iterator[Readings]:
    for question in exploration.consulted:
        if question not in changed:
            taken = exploration.readings.get(question, questions[question][0])
            yield from ({**changed, question: n} for n in questions[question] if n != taken)
