"""What each line of a script is used for, on every branch."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any, TypeVar

from engine.kernel import Branch, Decision, Declare, Number, Priority, Roll
from rules_text.errors import InputError
from scenario_dsl.editing.draft import Edit
from scenario_dsl.editing.revision import Revision, kind_of
from scenario_dsl.loading.scenario import Line, Scenario
from scenario_dsl.running import verdict
from scenario_dsl.running.choice_lines import OR_ANY_OF, THE_ONLY_ONE
from scenario_dsl.running.exploration import Budget, Exploration
from scenario_dsl.running.script import Script, _Waiting
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake, MoreNeeded
from scenario_dsl.syntax.words import Statement, key

A = TypeVar("A")
#: What is added to a card's name when another of that name arrives.
_TELLING_APART = re.compile(r" \([^()]*\)")


@dataclass
class Use:
    #: The questions that it answers, or the moments at which it responds; each in words, and
    #: with how many alike came before it in that action.
    moments: set[tuple[str, int]] = field(default_factory=set)
    decisions: list[Decision[Any]] = field(default_factory=list)
    #: The shares of the branches on which nothing calls for it, and on which it is refused.
    unused: float = 0
    refused: float = 0
    #: Why it is refused, if it is.
    reason: str = ""

    def has_a_choice(self) -> bool:
        return any(len(list(islice(each.options(), 2))) > 1 for each in self.decisions)

    def tells_apart(self, faces: list[int]) -> bool:
        """Whether it matters which of these the die showed."""
        dice = [copy(die) for die in self.decisions if isinstance(die, Roll)]
        for die in dice:
            die.faces = faces
        return any(len(list(die.options())) > 1 for die in dice)


class _Recorded(Script):
    def __init__(self, scenario: Scenario, branch: Branch, uses: "Uses") -> None:
        self._uses = uses
        self._asked: Counter[tuple[Line, str]] = Counter()
        self._now: tuple[Decision[Any], tuple[str, int]] | None = None
        self._dice: dict[int | None, Use] = {}
        super().__init__(scenario, branch, scenario.readings)

    def decide(self, decision: Decision[A]) -> A:
        if isinstance(decision, Roll) and decision.narrowing and decision.series in self._dice:
            self._dice[decision.series].decisions.append(decision)
        elif self._waiting or not isinstance(decision, Priority):
            about = self._about(decision)
            self._now = decision, (about, self._asked[self._current, about])
            self._asked[self._current, about] += 1
            self._uses.asked.add(self._now[1])
        return super().decide(decision)

    def _about(self, decision: Decision[Any]) -> str:
        about = str(decision.about)
        if isinstance(decision, Priority):
            about = f"{about}, after {self._last_event()}"
        for player in self._uses.players:
            about = about.replace(f"{player}'s ", "")
        return f"{decision.chooser}: {_TELLING_APART.sub('', about)}"

    def _last_event(self) -> str:
        """It tells one window from another. Its figures do not, nor do passes."""
        for note in (step.note for step in reversed(self.trace.steps)):
            if note.facts.keys() - {"player"}:
                things = (str(fact) for fact in note.facts.values() if type(fact) is not int)
                return f"{note.event.name} {' '.join(things)}"
        return ""

    def _use(self, waiting: _Waiting) -> None:
        super()._use(waiting)
        assert self._now
        decision, moment = self._now
        use = self._uses.of[waiting.line.line]
        use.moments.add(moment)
        use.decisions.append(decision)
        if isinstance(decision, Roll):
            self._dice[decision.series] = use


class Uses(Exploration):
    """Raises `Mistake` if the scenario cannot be played through."""

    def __init__(self, scenario: Scenario, players: Iterable[str], budget: Budget) -> None:
        self.players = list(players)
        #: Every moment that some branch reaches.
        self.asked: set[tuple[str, int]] = set()
        #: By the number of the line.
        self.of: dict[int, Use] = defaultdict(Use)
        super().__init__(scenario, scenario.readings, budget)
        runs = [leaf.result for leaf in self.leaves]
        for line, count in Counter(line for run in runs for line in run.unused).items():
            self.of[line.line].unused = count / len(runs)
        for line, count in Counter(line for run in runs for line in run.refusals).items():
            refusal = next(run.refusals[line] for run in runs if line in run.refusals)
            self.of[line.line].refused = count / len(runs)
            self.of[line.line].reason = str(refusal.note)

    def _script(self, scenario: Scenario, branch: Branch) -> Script:
        return _Recorded(scenario, branch, self)

    @cached_property
    def summary(self) -> set[tuple[str, ...]]:
        """What happens on each branch, in words."""
        traces = (leaf.result.trace.steps for leaf in self.leaves)
        return {tuple(s.text for s in steps if verdict.kind(s) != "routine") for steps in traces}


_MAY_LAPSE = "given the chance, "
_PLAYED = (nodes.Act, nodes.Response, nodes.Choices)


class Staleness:
    """Compares what each line is used for with what it was used for before an edit."""

    def __init__(self, edit: Revision, earlier: Scenario) -> None:
        self.edit = edit
        self.before = edit.before
        self._earlier = earlier

    @cached_property
    def _earlier_run(self) -> Uses | Mistake:
        try:
            return Uses(self._earlier, self.before.players.values(), Budget())
        except Mistake as mistake:
            return mistake

    @property
    def earlier_uses(self) -> Uses | None:
        return self._earlier_run if isinstance(self._earlier_run, Uses) else None

    @property
    def was_sound(self) -> bool:
        """Whether the earlier text ran without a mistake, at least until it needed more."""
        return isinstance(self._earlier_run, Uses | MoreNeeded)

    def edits(self, uses: Uses) -> Iterator[Edit]:
        """Only the first line that is out of step is dealt with, since it can hold up the rest."""
        pairs = ((self.edit.line_now(was), was) for was in self.before.script)
        origins = {line.line: was for line, was in pairs if line}
        for line in self.edit.now.script:
            if edit := self._for_use(origins.get(line.line), line, uses.of[line.line]):
                yield edit
                return
        yield from self._for_expectations(uses, origins)

    def _for_use(self, was: Statement | None, line: Statement, use: Use) -> Edit | None:
        node = self.edit.now.nodes[line.line]
        if isinstance(node, nodes.Expectation):
            return None
        earlier = self.earlier_uses.of[was.line] if was and self.earlier_uses else Use()
        # A new line stands as it was tapped, unless it answers what only an expectation asked.
        is_in_doubt = was or (isinstance(node, nodes.Choices) and use.unused == 1)
        if is_in_doubt and (why := self._why_stale(line, use, earlier)):
            return self.edit.dropping(line, why)
        if 0 < use.unused < 1 and not _may_lapse(node) and not earlier.refused:
            start = self.edit.now.span(line.words)[0]
            return (start, start, _MAY_LAPSE)
        if _may_lapse(node) and earlier.unused and use.moments and not use.unused:
            return (self.edit.now.span(line.words)[0], self.edit.now.span(line.words[4:])[0], "")
        return None

    def _why_stale(self, line: Statement, use: Use, earlier: Use) -> str | None:
        node = self.edit.now.nodes[line.line]
        if self.edit.renames:
            if use.refused and not earlier.refused:
                misread = self.edit.now.typed(line.words)
                raise InputError(f"With that name, this line would be misread: {misread}")
            return None
        if use.unused == 1 and earlier.unused < 1 and not earlier.refused:
            return "nothing calls for it now"
        is_illegal = use.refused > (0 if _may_lapse(node) else use.unused)
        if is_illegal and not earlier.refused and self._is_refused_for_what_went(line, use):
            return use.reason
        if not (use.moments and earlier.moments):
            return None
        if isinstance(node, nodes.Response):
            moved = not node.window and not use.moments & earlier.moments
            counted = use.refused or self._follows_a_pass(line) or self._is_about_what_went(earlier)
            return "the moment that it was for does not come now" if moved and counted else None
        return self._why_asked_again(line, use, earlier)

    def _is_refused_for_what_went(self, line: Statement, use: Use) -> bool:
        """Otherwise the play is illegal on the board as it now is, which is a ruling."""
        node = self.edit.now.nodes[line.line]
        if isinstance(node, nodes.Choices) and kind_of(node) is not Declare:
            return True
        words = {key(word.value) for word in line.words}
        labels = {
            key(ability.words[0].value)
            for name in self.edit.retexted
            for ability in self.before.cards[name].abilities
        }
        if words & (self.edit.names_out | self.edit.retexted | labels):
            return True
        return self._dropped_a_line() and use.refused == 1

    def _dropped_a_line(self) -> bool:
        played = (s for s in self.before.script if isinstance(self.before.nodes[s.line], _PLAYED))
        return any(not self.edit.line_now(line) for line in played)

    def _follows_a_pass(self, line: Statement) -> bool:
        above = [self.edit.now.nodes[s.line] for s in self.edit.now.script if s.line < line.line][
            -1:
        ]
        return any(isinstance(node, nodes.Response) and not node.action for node in above)

    def _is_about_what_went(self, use: Use) -> bool:
        return any(_names(about, self.edit.names_out) for about, _ in use.moments)

    def _why_asked_again(self, line: Statement, use: Use, earlier: Use) -> str | None:
        if not use.moments & earlier.moments:
            return "it answered a question that is not asked there now"
        by_place = kind_of(self.edit.now.nodes[line.line]) is Number or self._is_asked_twice(
            earlier
        )
        if by_place and any(_names(about, self.edit.retexted) for about, _ in earlier.moments):
            return "the text that it answered has changed"
        comment = self.edit.now.comment_on(line)
        if comment == THE_ONLY_ONE and use.has_a_choice():
            return "there is now a choice to make"
        if comment.startswith(OR_ANY_OF) and use.tells_apart(_faces(comment)):
            return "it now matters which of those faces was rolled"
        return None

    def _is_asked_twice(self, use: Use) -> bool:
        assert self.earlier_uses
        return any((about, 1) in self.earlier_uses.asked for about, _ in use.moments)

    def _for_expectations(self, uses: Uses, origins: dict[int, Statement]) -> Iterator[Edit]:
        """They, and the answer in words, are about the board that they were written for."""
        earlier = self.earlier_uses
        failed_before = {failure.line for failure in earlier.failures()} if earlier else set()
        for failure in uses.failures():
            was, line = origins.get(failure.line), self.edit.now.statement_at(failure.line)
            is_expectation = isinstance(self.edit.now.nodes.get(failure.line), nodes.Expectation)
            if line and was and is_expectation and was.line not in failed_before:
                yield self.edit.dropping(line, "it was about the board before this change")
        answers = list(self.edit.now.starting_with("ruling"))
        if answers and earlier and not self.edit.renames and earlier.summary != uses.summary:
            yield from (self.edit.dropping(line, "the result has changed") for line in answers)


def _may_lapse(node: object) -> bool:
    parts = node.choices if isinstance(node, nodes.Choices) else [node]
    return any(getattr(part, "may_lapse", False) for part in parts)


def _names(words: str, names: set[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", key(words)) for name in names)


def _faces(comment: str) -> list[int]:
    runs = re.findall(r"(\d{1,2})(?:[–-](\d{1,2}))?", comment)
    return [face for low, high in runs for face in range(int(low), int(high or low) + 1)]
