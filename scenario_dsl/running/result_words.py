"""The words for a result that the terminal, pytest and the judge page share."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from engine.kernel import quantity
from scenario_dsl.loading import Scenario
from scenario_dsl.running.choice_lines import OpenChoice
from scenario_dsl.running.claims import FalseClaim
from scenario_dsl.running.exploration import Failure
from scenario_dsl.running.results import IllegalLine, Outcome, Result, TraceStep

#: How many of a result's outcomes are shown with their trace and board.
MOST_IN_FULL = 3
_LABEL_WIDTH = len("expected: ")


def counted(count: int, noun: str) -> str:
    """For the site and the commands, which do not import the engine."""
    return quantity(count, noun)


def it_depends(outcomes: Sequence[Outcome]) -> str:
    """The verdict where there is more than one outcome."""
    players = dict.fromkeys(choice.player for outcome in outcomes for choice in outcome.choices)
    causes = " and on ".join(f"what {name} chooses" if name else "luck" for name in players)
    lead = f"It depends on {causes}" if causes else "It depends"
    return f"{lead}: there are {len(outcomes)} outcomes."


def odds(outcome: Outcome) -> str:
    """An outcome's chance is over the dice, so it is conditional on any choices."""
    given = ", if chosen" if any(choice.player for choice in outcome.choices) else ""
    if outcome.chance == 1:
        return f"certain{given}"
    return f"chance {outcome.chance} ({_percent(outcome.chance)}){given}"


def _percent(chance: Fraction) -> str:
    shown = f"{float(chance * 100):.3g}"
    return f"{shown}%" if Fraction(shown) == chance * 100 else f"about {shown}%"


def who_decides(choice: OpenChoice) -> str:
    faces = f": {choice.faces}" if choice.faces else ""
    return f"{choice.player or 'Luck'} decides {choice.about}{faces}"


def source_line(scenario: Scenario, number: int) -> str:
    return scenario.source.lines[number - 1].strip()


def deciding_rules(result: Result) -> list[str]:
    """Those of the outcomes that are shown in full."""
    outcomes = result.outcomes[:MOST_IN_FULL]
    return list(dict.fromkeys(rule for outcome in outcomes for rule in outcome.rules))


def first_illegal(result: Result) -> tuple[int, IllegalLine] | None:
    """The earliest illegal line of any outcome, after that outcome's number."""
    found = [
        (n, outcome.illegal) for n, outcome in enumerate(result.outcomes, 1) if outcome.illegal
    ]
    return min(found, key=lambda pair: pair[1].line, default=None)


Nest = list[tuple[TraceStep, "Nest"]]


def nested(steps: Sequence[TraceStep]) -> Nest:
    """Each step with the steps that belong under it."""
    levels: list[Nest] = [[]]
    for step in steps:
        del levels[step.depth + 1 :]
        below: Nest = []
        levels[-1].append((step, below))
        levels.append(below)
    return levels[0]


def standing(result: Result) -> str:
    """How the scenario's own expectations fared."""
    if result.failures:
        return f"Failed: {counted(len(result.failures), 'line')} did not go as written."
    if not result.expectations:
        return "The scenario has no expectations."
    return f"Passed: {counted(result.expectations, 'expectation')} held."


def failure_text(scenario: Scenario, failures: Iterable[Failure]) -> str:
    """For each failure, `file:line: title: message` and, indented under it, the evidence."""
    lines = []
    for failure in failures:
        lines.append(_placed(scenario, failure.line, failure.message))
        lines += [f"    {line}" for line in _evidence(scenario, failure)]
    return "\n".join(lines)


def warning_lines(scenario: Scenario, claims: Iterable[FalseClaim]) -> list[str]:
    return [_placed(scenario, claim.line, f"Warning: {claim.message}") for claim in claims]


def _placed(scenario: Scenario, line: int, message: str) -> str:
    place = f"{scenario.file}:{line}" if scenario.file else line
    return f"{place}: {scenario.title}: {message}"


def _evidence(scenario: Scenario, failure: Failure) -> Iterator[str]:
    yield f"{failure.line:>{_LABEL_WIDTH - 3}} | {source_line(scenario, failure.line)}"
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
