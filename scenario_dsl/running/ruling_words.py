"""Running scenarios, and the words for a result that the terminal and the judge page share."""

from collections.abc import Sequence
from fractions import Fraction

from rules_text.errors import InputError
from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.running.choice_lines import OpenChoice
from scenario_dsl.running.results import IllegalLine, Outcome, Result, TraceStep, run
from scenario_dsl.syntax.mistakes import nearest
from scenario_dsl.syntax.words import key, tidy

#: How many of a result's outcomes are shown with their trace and board.
MOST_IN_FULL = 3


def some(scenarios: Sequence[Scenario], file: str | None = None) -> Sequence[Scenario]:
    if not scenarios:
        advice = "Add the players and what they do, starting with a line such as: player Ana"
        raise InputError("There is no scenario here to run.", file=file, suggestion=advice)
    return scenarios


def titled(scenarios: Sequence[Scenario], title: str, file: str | None = None) -> list[Scenario]:
    wanted = key(tidy(title))
    if found := [scenario for scenario in scenarios if key(scenario.title) == wanted]:
        return found
    titles = [scenario.title for scenario in scenarios]
    partial = [whole for whole in titles if wanted in key(whole)]
    advice = f"Did you mean “{nearest(title, partial or titles, cutoff=0)}”?"
    raise InputError(f"There is no scenario titled “{title}”.", file=file, suggestion=advice)


def attempt(scenario: Scenario) -> Result | InputError:
    """For callers that go on to the next scenario when one cannot be used."""
    try:
        return run(scenario)
    except InputError as error:
        return error


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def it_depends(outcomes: Sequence[Outcome]) -> str:
    """The verdict where there is more than one outcome."""
    players = dict.fromkeys(choice.player for outcome in outcomes for choice in outcome.choices)
    causes = " and on ".join(f"what {name} chooses" if name else "luck" for name in players)
    return f"It depends{' on ' * bool(causes)}{causes}: there are {len(outcomes)} outcomes."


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
