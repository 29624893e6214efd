from dataclasses import replace
from pathlib import Path

import pytest

from engine.kravestorm.events import Gap
from engine.kravestorm.questions import Question
from rules_text.questions import gaps, rule_questions
from rules_text.shelf import Shelf
from scenario_dsl import load, run
from scenario_dsl.shipped import LIBRARY

QUESTIONS = rule_questions("kravestorm")
GAPS = gaps("kravestorm")
BOARDS = load(LIBRARY / "kravestorm" / "rule-questions.scenario")
QUIET = load(Path(__file__).with_name("quiet-boards.scenario"))

GAP_IDS = {
    Gap.ACTIVE_ELIMINATED: "active-player-eliminated",
    Gap.CANNOT_GO_BACK: "return-to-full-garrison",
    Gap.OWN_EXHAUSTION: "own-exhaustion",
    Gap.COPY: "copied-effect",
    Gap.COST_ORDER: "cost-change-order",
    Gap.DECK_ORDER: "deck-order",
    Gap.DEPLOYED_NEKTHERY: "deployed-nekthery",
    Gap.EACH_OPPONENT: "each-opponent-in-attack",
    Gap.FAILED_PERMANENT: "failed-permanent",
    Gap.KINSWAP_SOLITARY: "kinswap-for-solitary",
    Gap.LAST_KNOWN: "last-known-information",
    Gap.MODIFIER_AFTER_REROLL: "modifier-after-reroll",
    Gap.NAMESAKE: "stealing-a-namesake",
    Gap.REROLL_TRIGGERS: "reroll-trigger-timing",
    Gap.ROLL_WINDOW: "roll-window-responses",
    Gap.SLENDER: "slender-for-excess",
    Gap.STUBBORN_EXCESS: "stubborn-excess",
    Gap.DEFENDERS_ENEMIES: "defenders-enemies",
    Gap.ORDER_WITHOUT_ACTIVE: "order-without-active",
    Gap.UNTARGETED: "untargeted-instructions",
    Gap.DEFENDS_ONCE: "defender-reached-twice",
    Gap.DRAWS_IN_ROUNDS: "draws-together",
    Gap.PARTLY_DONE: "partly-done",
    Gap.PRECISION_ORDER: "precision-order",
    Gap.RECOIL_IS_NEXT: "recoil-next-damage",
    Gap.REPLACED_SHARE: "replaced-attack-damage",
    Gap.RESPONSE_IN_ATTACK: "response-in-attack",
    Gap.SLENDER_ON_ENTRY: "granted-slender",
    Gap.TYPED_REDUCTION: "typed-reduction",
    Gap.WINDOW_IN_PREPARATION: "window-in-preparation",
    Gap.WHISPER_WITHOUT_TARGETS: "whisper-without-targets",
}


def title(scenario):
    return scenario.title


def test_the_worded_questions_are_the_engines():
    worded = {question.id: tuple(question.readings) for question in QUESTIONS.values()}
    assert worded == {question.id: (question.default, question.other) for question in Question}


def test_the_worded_gaps_are_the_engines():
    assert set(GAP_IDS) == set(Gap)
    assert sorted(GAP_IDS.values()) == sorted(GAPS)
    assert not GAPS.keys() & QUESTIONS.keys()  # They are anchors on one page.


@pytest.mark.parametrize(
    ("data", "layer"), [("plain_data", "plain"), ("official_data", "official")]
)
def test_every_rule_named_exists(request, data, layer):
    edition = getattr(Shelf(request.getfixturevalue(data)).book("kravestorm"), layer)
    named = {rule for point in (*QUESTIONS.values(), *GAPS.values()) for rule in point.rules}
    assert named
    assert [rule for rule in named if rule not in edition] == []


def test_a_game_without_questions_has_none():
    assert rule_questions("chess") == {}
    assert gaps("chess") == {}


def test_each_reading_has_a_board_and_the_default_needs_no_line():
    boards = {(*board.tags, *board.readings.items()) for board in BOARDS}
    defaults = {(question.id,) for question in Question}
    others = {(question.id, (question.id, question.other)) for question in Question}
    assert boards == defaults | others


@pytest.mark.parametrize("board", BOARDS, ids=title)
def test_a_board_flags_its_own_question(board):
    (unsettled,) = [found for found in run(board).questions if found.id in board.tags]
    assert {unsettled.reading, unsettled.other} == set(QUESTIONS[unsettled.id].readings)
    assert unsettled.chosen == bool(board.readings)
    assert unsettled.outcomes


@pytest.mark.parametrize("board", BOARDS, ids=title)
def test_a_board_fails_under_the_opposite_reading(board):
    question = QUESTIONS[board.tags[0]]
    default, other = question.readings
    opposite = {question.id: default if board.readings else other}
    assert not run(replace(board, readings=opposite)).passed


@pytest.mark.parametrize("board", QUIET, ids=title)
def test_a_question_that_cannot_change_the_result_stays_quiet(board):
    result = run(board)
    assert result.failures == []
    assert [unsettled.id for unsettled in result.questions] == []
    for tag in board.tags:
        _, other = QUESTIONS[tag].readings
        assert run(replace(board, readings={tag: other})).failures == []


def test_each_question_has_a_quiet_board():
    assert {tag for board in QUIET for tag in board.tags} == set(QUESTIONS)
