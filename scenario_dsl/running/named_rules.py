"""The rules that a scenario's own expectations name, which its trace need not cite."""

from collections.abc import Iterator

from scenario_dsl.loading.scenario import Line, Scenario
from scenario_dsl.syntax import nodes


def named_rules(scenario: Scenario) -> list[tuple[int, str]]:
    """Each with its line, in the order of the text."""
    return sorted(
        {(line.line, str(rule)) for line in script_lines(scenario) for rule in _rules(line)}
    )


def script_lines(scenario: Scenario) -> Iterator[Line]:
    for passage in scenario._passages:
        for line in filter(None, (passage.action, *passage.lines, *passage.expectations)):
            yield line
            yield from line.refusals


def _rules(line: Line) -> Iterator[str]:
    if isinstance(line.node, nodes.Refused):
        yield from line.node.rules
    for fact in getattr(line.node, "facts", ()):
        if isinstance(fact, nodes.Cited):
            yield from filter(None, (*fact.rules, fact.before))
