"""Writes a result down as expectations: what changed and the deciding rules, not a dump."""

from scenario_dsl.results import Result
from scenario_dsl.scenario import Line
from scenario_dsl.script import Script
from scenario_dsl.walkthrough import Addition

#: Past this many outcomes, only their number and what they share is written.
MOST_OUTCOMES = 8


def expectations(result: Result) -> list[Addition]:
    """The lines that, added to a scenario, hold it to the result that it has now."""
    scripts = [leaf.result for leaf in result._main.leaves]
    written = {line.text.lower() for p in result.scenario._passages for line in p.expectations}
    lines = [f"expect {fact}" for fact in _facts(result, scripts)]
    end = result.scenario.last_line
    return _refusals(scripts) + [(end, line) for line in lines if line.lower() not in written]


def _refusals(scripts: list[Script]) -> list[Addition]:
    everywhere = (line for line in scripts[0].refusals if all(line in s.refusals for s in scripts))
    return [
        (line.line, f"expect refused by {' or '.join(_first_rules(line, scripts))}")
        for line in everywhere
        if not line.refusals
    ]


def _first_rules(line: Line, scripts: list[Script]) -> dict[str, None]:
    return dict.fromkeys(script.refusals[line].note.rules[0] for script in scripts)


def _facts(result: Result, scripts: list[Script]) -> list[str]:
    each = [outcome._script.table.facts_since(result._start) for outcome in result.outcomes]
    facts = [fact for fact in each[0] if all(fact in others for others in each)]
    if len(each) > 1:
        own = (" and ".join(fact for fact in its if fact not in facts) for its in each)
        varied = [f"possibly {both}" for both in own if both] if len(each) <= MOST_OUTCOMES else []
        facts = [*facts, f"{len(each)} outcomes", *dict.fromkeys(varied)]
    cited = [{rule for step in script.trace.steps for rule in step.rules} for script in scripts]
    rules = [rule for rule in result.outcomes[0].rules if all(rule in its for its in cited)]
    return facts + [f"rule {rule}" for rule in rules]
