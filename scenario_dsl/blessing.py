"""Writes a result down as expectations: what changed and the deciding rules, not a dump."""

from scenario_dsl.results import Result
from scenario_dsl.scenario import Line, Scenario
from scenario_dsl.script import Script
from scenario_dsl.syntax import nodes
from scenario_dsl.walkthrough import Addition

#: Past this many outcomes, only their number and what they share is written.
MOST_OUTCOMES = 8


def expectations(result: Result) -> list[Addition]:
    """The lines that, added to a scenario, hold it to the result that it has now."""
    said = {line.text.lower() for p in result.scenario._passages for line in p.expectations}
    lines = [f"expect {fact}" for fact in changes(result) + rules(result)]
    end = result.scenario.last_line
    return refusals(result) + [(end, line) for line in lines if line.lower() not in said]


def written(scenario: Scenario) -> list[Line]:
    """The expectations that a scenario has, of every kind."""
    lines = [line for p in scenario._passages for line in (p.action, *p.lines, *p.expectations)]
    every = (each for line in lines if line for each in (line, *line.refusals))
    return [line for line in every if isinstance(line.node, nodes.Expectation)]


def refusals(result: Result) -> list[Addition]:
    """An `expect refused` for each line that is refused on every branch and has none."""
    scripts = _scripts(result)
    everywhere = (line for line in scripts[0].refusals if all(line in s.refusals for s in scripts))
    return [(line.line, refusal(line, scripts)) for line in everywhere if not line.refusals]


def refusal(line: Line, scripts: list[Script]) -> str:
    first_rules = dict.fromkeys(script.refusals[line].note.rules[0] for script in scripts)
    return f"expect refused by {' or '.join(first_rules)}"


def changes(result: Result) -> list[str]:
    """What changed in every outcome, and then what tells the outcomes apart."""
    each = [outcome._script.table.facts_since(result._start) for outcome in result.outcomes]
    facts = [fact for fact in each[0] if all(fact in others for others in each)]
    if len(each) == 1:
        return facts
    own = (" and ".join(fact for fact in its if fact not in facts) for its in each)
    varied = [f"possibly {both}" for both in own if both] if len(each) <= MOST_OUTCOMES else []
    return [*facts, f"{len(each)} outcomes", *dict.fromkeys(varied)]


def rules(result: Result) -> list[str]:
    """The deciding rules that every branch cites."""
    cited = [{rule for step in s.trace.steps for rule in step.rules} for s in _scripts(result)]
    return [f"rule {rule}" for rule in result.outcomes[0].rules if all(rule in c for c in cited)]


def _scripts(result: Result) -> list[Script]:
    return [leaf.result for leaf in result._main.leaves]
