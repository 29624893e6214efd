"""The library's boards with lines taken out or added, for what must hold of any scenario.

By default one board in eight is tried. RULESITE_LIBRARY_STRIDE=1 tries them all.
"""

import os
import re

import pytest

from scenario_dsl import InputError, editing, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.library import library
from scenario_dsl.table.registry import GAMES

STRIDE = int(os.environ.get("RULESITE_LIBRARY_STRIDE", "8"))
EXPECTATION = r"expect .*"
ANSWER = r"(roll|random|\S+ chooses)\b.*"
RESPONSE = r"in response.*"

pytestmark = pytest.mark.parametrize("game", GAMES)


def result_of(text):
    return run(loads(text)[0])


def without(text, *lines):
    return re.sub(rf"(?m)^ *({'|'.join(lines)})\n", "", text)


def test_a_board_holds_to_its_own_blessed_result(game):
    for scenario in library(game)[::STRIDE]:
        text = without(scenario.text, EXPECTATION)
        blessed = editing.add_lines(game, text, blessing.expectations(result_of(text)))
        assert result_of(blessed).failures == [], scenario.title


def test_a_board_passes_alone_and_has_a_form(game):
    for scenario in library(game)[STRIDE // 2 :: STRIDE]:
        assert result_of(scenario.text).passed, scenario.title
        form = editing.board_form(game, scenario.text)
        assert form.text == scenario.text
        assert len(form.board.groups) >= 2


def open_boards(game):
    """Few rulings leave anything open, so their choices and dice are taken away."""
    texts = [scenario.text for scenario in library(game)]
    answered = [text for text in texts if without(text, ANSWER) != text]
    for text in answered[:: max(1, STRIDE // 2)]:
        text = without(text, ANSWER, EXPECTATION)
        try:
            yield text, result_of(text)
        except InputError:
            continue  # A loop with no count, or a line that names a card which is now elsewhere.


def assert_lines_lead_to(outcome, text):
    lines = text.split("\n")
    for choice in outcome.choices:
        lines[choice.after_line - 1] += f"\n{choice.line}"
    scripted = "\n".join(lines)
    (only,) = result_of(scripted).outcomes
    assert (only.board, only.chance) == (outcome.board, 1), scripted
    assert bool(only.illegal) == bool(outcome.illegal), scripted


def test_open_decisions_lead_to_one_outcome_by_its_lines_or_by_answers(game):
    opened = [(text, result) for text, result in open_boards(game) if len(result.outcomes) > 1]
    assert opened
    for text, result in opened:
        for outcome in result.outcomes:
            assert_lines_lead_to(outcome, text)
        for _ in range(30):
            if result.decision is None:
                break
            text = editing.add_lines(game, text, result.decision.answers[-1].lines)
            result = result_of(text)
        assert len(result.outcomes) == 1, text


def options_of(walkthrough):
    actions = [(offer, [(0, offer.line)]) for offer in walkthrough.offers]
    return actions + [
        response for chance in walkthrough.opportunities for response in chance.responses
    ]


def is_refused(lines, text, failures):
    """A legal response may use up a card that a later line needs: only its own line counts."""
    failed = {text.split("\n")[failure.line - 1].strip() for failure in failures}
    added = {line for _, line in lines}
    carried_on = tuple(line for line in added if line.startswith(","))
    return any(line in added or line.endswith(carried_on) for line in failed)


def test_what_is_offered_as_legal_is_not_refused(game):
    tried = 0
    for scenario in library(game)[:: max(1, len(library(game)) * STRIDE // 240)]:
        text = without(scenario.text, EXPECTATION, RESPONSE)
        result = result_of(text)
        if len(result.outcomes) > 1 or not result.passed:
            continue
        for offer, lines in options_of(result.outcomes[0].walkthrough):
            added = editing.add_lines(game, text, lines)
            try:
                failures = result_of(added).failures
            except InputError as stop:
                # Going further than the ruling does can need a stat or a text that it leaves out.
                left_out = ("The result depends on", "Rulesite does not have the text")
                assert stop.message.startswith(left_out), (scenario.title, lines)
                continue
            tried += 1
            refused = is_refused(lines, added, failures)
            assert refused == (offer.refusal is not None), (scenario.title, lines)
    assert tried > 40
