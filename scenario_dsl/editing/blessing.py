"""Writes a result down as expectations: what changed and the deciding rules, not a dump."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.kernel import CannotRule
from rules_text.errors import InputError
from scenario_dsl.loading.loader import declared_players
from scenario_dsl.loading.scenario import Line, Scenario
from scenario_dsl.running.results import Result, run
from scenario_dsl.running.script import Script
from scenario_dsl.running.walkthrough import Addition
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import key, statements
from scenario_dsl.table.dialect import dialect

#: Past this many outcomes, only their number and what they share is written.
MOST_OUTCOMES = 8
_OPENING = re.compile(r"^(?:expects? )?(?:possibly )?", re.IGNORECASE)
#: An "and" outside quotation marks.
_AND = re.compile(r' and (?=(?:[^"]*"[^"]*")*[^"]*$)')
_COPY = re.compile(r'" copy \d+')


def expectations(result: Result) -> list[Addition]:
    """The lines that, added to a scenario, hold it to the result that it has now."""
    said = {line.text.lower() for p in result.scenario._passages for line in p.expectations}
    result = _expecting_refusals(result)
    lines = [f"expect {fact}" for fact in facts(result)]
    end = result.scenario.last_line
    return refusals(result) + [(end, line) for line in lines if line.lower() not in said]


def unrecorded(result: Result) -> list[str]:
    """The changes that no expectation speaks of: in a blessed scenario, those that are new."""
    said = claims("\n".join(line.text for line in written(result.scenario)))
    parts = (part for change in changes(result) for part in _parts(change))
    return [part for part in dict.fromkeys(parts) if key(part) not in said]


def claims(text: str) -> set[str]:
    """What the `expect` lines of a text say of the board, fact by fact."""
    lines = (line for line in text.split("\n") if line.lstrip().lower().startswith("expect "))
    parts = (key(part) for line in lines for part in _parts(line))
    return {part for part in parts if not part.startswith("rule ")}


def _parts(line: str) -> list[str]:
    return _AND.split(_OPENING.sub("", line.strip()))


def written(scenario: Scenario) -> list[Line]:
    """The expectations that a scenario has, of every kind."""
    lines = [line for p in scenario._passages for line in (p.action, *p.lines, *p.expectations)]
    every = (each for line in lines if line for each in (line, *line.refusals))
    return [line for line in every if isinstance(line.node, nodes.Expectation)]


def refusals(result: Result) -> list[Addition]:
    """An `expect refused` for each line that is refused on every branch and has none."""
    scripts = _scripts(_expecting_refusals(result))
    new = (line for line in _refused_everywhere(scripts) if not any(r.text for r in line.refusals))
    return [(line.line, refusal(line, scripts)) for line in new]


def _refused_everywhere(scripts: list[Script]) -> list[Line]:
    return [line for line in scripts[0].refusals if all(line in s.refusals for s in scripts)]


def _expecting_refusals(result: Result) -> Result:
    """An open cost is paid so as to keep later lines legal, but not those expected to be refused.

    So saying that one is can change the branches. The expectations added here have no text.
    """
    scenario, scripts = result.scenario, _scripts(result)
    if not (new := [line for line in _refused_everywhere(scripts) if not line.refusals]):
        return result
    node = parsed(scenario.game, {}, "refused")
    marked = {line: replace(line, refusals=[Line(node, line.line, 1, "")]) for line in new}
    passages = [
        replace(
            passage,
            action=passage.action and marked.get(passage.action, passage.action),
            lines=[marked.get(line, line) for line in passage.lines],
        )
        for passage in scenario._passages
    ]
    return run(replace(scenario, _passages=passages))


def refusal(line: Line, scripts: list[Script]) -> str:
    first_rules = dict.fromkeys(script.refusals[line].note.rules[0] for script in scripts)
    return f"expect refused by {' or '.join(first_rules)}"


def facts(result: Result) -> list[str]:
    """The changes, and then the deciding rules that every branch cites."""
    result = _expecting_refusals(result)
    rules = _cited_everywhere(result, result.outcomes[0].rules)
    # Branches that reach one board are followed as one, unless they differ in a rule that an
    # expectation names. So what holds on all of them is known only once the rules are named.
    while rules and result._main.leaves[0].path:
        try:
            probed = run(_expecting(result.scenario, rules))
        except InputError:  # Telling the branches apart is over the limit.
            rules = []
            break
        if (kept := _cited_everywhere(probed, rules)) == rules:
            result = probed
            break
        rules = kept
    return [*changes(result), *(f"rule {rule}" for rule in rules)]


def changes(result: Result) -> list[str]:
    """What changed in every outcome, and then what tells the outcomes apart."""
    trial = _Trial(result)
    each = [
        list(dict.fromkeys(filter(None, map(trial.worded, table.facts_since(result._start)))))
        for table in (outcome._script.table for outcome in result.outcomes)
    ]
    shared = [f for f in each[0] if all(f in its for its in each) and all(trial.of(f))]
    if len(each) == 1:
        return shared
    own = ([fact for fact in its if fact not in shared] for its in each)
    possible = (" and ".join(its) for its in own if its and trial.together(its))
    varied = [f"possibly {both}" for both in possible] if len(each) <= MOST_OUTCOMES else []
    return [*shared, f"{len(each)} outcomes", *dict.fromkeys(varied)]


class _Trial:
    """Tries facts on the last board of every branch, as an expectation would be judged.

    A game words what it sees on one board. Other branches may reach the same outcome with other
    copies of a card, or be such that a name there means two cards.
    """

    def __init__(self, result: Result) -> None:
        self._game = result.scenario.game
        self._players = players_of(result.scenario)
        self._tables = [script.table for script in _scripts(result)]
        self._found: dict[str, list[bool]] = {}

    def of(self, fact: str) -> list[bool]:
        """Whether it holds on each branch. It holds on none if one cannot judge it."""
        if fact not in self._found:
            self._found[fact] = [False] * len(self._tables)
            with suppress(Mistake, CannotRule):
                [claim] = parsed(self._game, self._players, fact).facts
                self._found[fact] = [table.judge(claim).holds for table in self._tables]
        return self._found[fact]

    def worded(self, fact: str) -> str | None:
        """Without its "copy 2", if it is so of some copy on every branch but not of that one."""
        if not all(self.of(fact)) and all(self.of(of_any := _COPY.sub('"', fact))):
            return of_any
        return fact if any(self.of(fact)) else None

    def together(self, facts: list[str]) -> bool:
        return any(map(all, zip(*map(self.of, facts), strict=True)))


def players_of(scenario: Scenario) -> dict[str, str]:
    return declared_players(list(statements(scenario.text)))


def parsed(game: str, players: dict[str, str], fact: str, line: int = 1) -> Any:
    """Raises `Mistake` if `expect` cannot be followed by these words."""
    return dialect(game).parser.parse(next(statements(f"expect {fact}", line)), players)


def _expecting(scenario: Scenario, rules: list[str]) -> Scenario:
    *earlier, last = scenario._passages
    lines = [Line(parsed(scenario.game, {}, f"rule {r}"), scenario.last_line, 1, "") for r in rules]
    last = replace(last, expectations=[*last.expectations, *lines])
    return replace(scenario, _passages=[*earlier, last])


def _cited_everywhere(result: Result, rules: list[str]) -> list[str]:
    cited = [{rule for step in s.trace.steps for rule in step.rules} for s in _scripts(result)]
    return [rule for rule in rules if all(rule in its for its in cited)]


def _scripts(result: Result) -> list[Script]:
    return [leaf.result for leaf in result._main.leaves]
