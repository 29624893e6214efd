"""What a scenario's author is told of a failure, by `rulesite check` and by pytest alike."""

from collections.abc import Iterable, Iterator, Sequence

from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.running.claims import FalseClaim
from scenario_dsl.running.exploration import Failure

_LABEL_WIDTH = len("expected: ")


def failure_text(scenario: Scenario, failures: Iterable[Failure]) -> str:
    """For each failure, `file:line: title: message` and, indented under it, the evidence."""
    lines = []
    for failure in failures:
        place = ":".join(str(part) for part in (scenario.file, failure.line) if part)
        lines.append(f"{place}: {scenario.title}: {failure.message}")
        lines += [f"    {line}" for line in _evidence(scenario, failure)]
    return "\n".join(lines)


def warning_lines(scenario: Scenario, claims: Iterable[FalseClaim]) -> list[str]:
    places = ((":".join(str(p) for p in (scenario.file, c.line) if p), c) for c in claims)
    return [f"{place}: {scenario.title}: Warning: {claim.message}" for place, claim in places]


def _evidence(scenario: Scenario, failure: Failure) -> Iterator[str]:
    yield f"{failure.line:>{_LABEL_WIDTH - 3}} | {scenario.source.lines[failure.line - 1].strip()}"
    if scenario.case_line:
        yield from _labelled("case", [f"the row on line {scenario.case_line}"])
    if failure.expected and failure.actual:
        yield from _labelled("expected", [failure.expected])
        yield from _labelled("actual", [failure.actual])
    choices = [f"{choice.line}  # {choice.about}" for choice in failure.choices]
    yield from _labelled("branch", choices)
    steps = [f"{text} [{', '.join(rules)}]" if rules else text for text, rules in failure.steps]
    yield from _labelled("steps", steps)


def _labelled(label: str, lines: Sequence[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield f"{'' if index else label + ':':<{_LABEL_WIDTH}}{line}"
