"""What the templates of a ruling call. These return data; the markup is in `ruling.html`."""

import json
import re
from collections.abc import Iterable
from fractions import Fraction

from flask import Blueprint
from flask.blueprints import BlueprintSetupState

from rulesite.web.views import replay
from rulesite.web.views.picture import picture
from scenario_dsl import Outcome, Scenario
from scenario_dsl.running.choice_lines import OpenDecision
from scenario_dsl.running.walkthrough import Addition

blueprint = Blueprint("viewer", __name__)

_OPENING = re.compile(r"\s*(game|scenario)\s", re.IGNORECASE)


def asked(decision: OpenDecision) -> str:
    """The decision as a question to put to the table."""
    player, about = decision.player, decision.about
    if player is None and about.startswith("the "):
        return f"What is {about}?"
    if player is None or not about.startswith(("which ", "how ")):
        return f"{player or 'Luck'} decides {about}. Which is it?"
    role = "is the active player" if decision.by_active_player else "decides"
    return f"{player} {role}: {about}?"


def percent(chance: Fraction) -> float:
    return round(float(chance * 100), 1)


def add_value(additions: Iterable[Addition]) -> str:
    """The value of a button named `add`."""
    return json.dumps(list(additions), ensure_ascii=False)


def lines_to(outcome: Outcome) -> list[Addition]:
    return [choice.written for choice in outcome.choices]


def lines_to_read(scenario: Scenario, question: str, reading: str) -> list[Addition]:
    """A reading goes under the scenario's heading or, if it has none, under the `game` line."""
    lines = enumerate(scenario.source.lines[: scenario.last_line], 1)
    opening = max((number for number, line in lines if _OPENING.match(line)), default=0)
    return [(opening, f"reading {question} = {reading}")]


@blueprint.record_once
def _register(state: BlueprintSetupState) -> None:
    functions = asked, percent, add_value, lines_to, lines_to_read, picture
    viewer = {function.__name__: function for function in functions}
    state.app.jinja_env.globals.update(viewer=viewer, replays=replay)
