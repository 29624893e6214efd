import re

import pytest

from scenario_dsl import editing, loads, run
from scenario_dsl.judge.picture import picture
from scenario_dsl.judge.replay import replay
from scenario_dsl.judge.result import result_view
from scenario_dsl.library import library

GAME = "kravestorm"


def from_library(title):
    return next(scenario for scenario in library(GAME) if scenario.title == title)


def test_the_changes_of_each_step_add_up_to_its_board():
    for scenario in library(GAME)[::6]:
        result = run(scenario)
        outcome = result.outcomes[0]
        played = replay(result.start, outcome, with_what_ifs=False)
        parts, shown = played.parts, picture(result.start).parts
        boards = [result.start, *outcome.walkthrough.boards]
        for earlier, now, changes in zip(boards, boards[1:], played.changes, strict=False):
            marked, plain = picture(now, earlier).parts, picture(now).parts
            for place, number in (map(int, change.split(":")) for change in changes.split()):
                assert parts[number] == marked[place]
                shown[place] = plain[place]
            assert shown == plain, scenario.title


@pytest.mark.parametrize(
    ("title", "question"),
    [
        (
            "Precision cannot reach the Capital while a Kraver stands",
            "Ana is the active player: how to divide the 4 Attack Damage?",
        ),
        (
            "A lone yes may answer either of two optional triggers",
            "Ana is the active player: which triggered effect resolves first?",
        ),
        ("A bonus to a roll can push it off the table", "What is the roll for Gamble?"),
        ("Random gives nobody a say", "Luck decides what Stray Bolt picks. Which is it?"),
    ],
)
def test_a_decision_is_put_as_a_question(title, question):
    assert result_view(run(from_library(title)), editable=True).decision.question == question


@pytest.mark.parametrize("headed", [True, False])
def test_taking_a_reading_leaves_one_line_for_it(unsettled, headed):
    text = unsettled if headed else re.sub(r"(?m)^ *(scenario|question) .*\n", "", unsettled)
    for name in ("permanent", "attack"):
        [question] = result_view(run(loads(text)[0])).questions
        assert question.other == name
        text = editing.add_lines(GAME, text, question.other_lines)
        assert (loads(text)[0].readings, text.count("reading ")) == ({question.id: name}, 1)
