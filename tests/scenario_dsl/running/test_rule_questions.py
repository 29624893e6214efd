from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from engine.kernel import Note
from engine.kernel.trace import Assumption
from engine.kravestorm.events.silences import Gap, Question
from rules_text.books.metadata import gaps, rule_questions
from rules_text.books.plain import plain_edition
from rules_text.store.rulebooks import Rulebooks
from scenario_dsl import load, loads, run
from scenario_dsl.library import LIBRARY, library_files
from scenario_dsl.table.registry import GAMES, dialect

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
#: Two gaps whose scenarios have a shorter tag than their id.
TAGS = {"copied-effect": "copy", "last-known-information": "last-known"}


def title(scenario):
    return scenario.title


def gaps_of(game):
    dialect(game)  # Loading the game defines its events.
    [gaps] = (
        events
        for events in Assumption.__subclasses__()
        if events.__name__ == "Gap" and events.__module__.startswith(f"engine.{game}.")
    )
    return gaps


def gap_ids(game):
    """A gap's id is its name in small letters with hyphens, unless it is listed above."""
    members = gaps_of(game)
    return {gap: GAP_IDS.get(gap, gap.name.lower().replace("_", "-")) for gap in members}


@cache
def texts(game):
    return {path: path.read_text(encoding="utf-8") for path in library_files(game)}


loaded = cache(load)


def tagged(game, tag):
    tags = {tag, TAGS.get(tag)}
    files = (path for path, text in texts(game).items() if any(f'"{t}"' in text for t in tags))
    return (run(each) for path in files for each in loaded(path) if tags & set(each.tags))


@pytest.mark.parametrize("game", GAMES)
def test_the_worded_questions_are_the_engines(game):
    worded = {question.id: tuple(question.readings) for question in rule_questions(game).values()}
    assert worded == {name: tuple(readings) for name, readings in dialect(game).questions.items()}


@pytest.mark.parametrize("game", GAMES)
def test_the_worded_gaps_are_the_engines(game):
    assert sorted(gap_ids(game).values()) == sorted(gaps(game))
    assert not gaps(game).keys() & rule_questions(game).keys()  # They are anchors on one page.


@pytest.mark.parametrize(
    ("game", "question"), [(game, name) for game in GAMES for name in dialect(game).questions]
)
def test_each_question_is_flagged_by_a_scenario_with_its_tag(game, question):
    assert question in {found.id for result in tagged(game, question) for found in result.questions}


@pytest.mark.parametrize(
    ("game", "gap"),
    [(game, gap) for game in GAMES for gap in gap_ids(game)],
    ids=lambda value: getattr(value, "name", value),
)
def test_each_gap_is_reached_by_a_scenario_with_its_tag(game, gap):
    leaves = (leaf for result in tagged(game, gap_ids(game)[gap]) for leaf in result._main.leaves)
    notes = (step.note for leaf in leaves for step in leaf.result.trace.steps)
    assert any(gap in events_of(note) for note in notes)


def events_of(fact):
    """A gap may be a step of its own, or among the reasons that another step gives."""
    if isinstance(fact, Note):
        return [fact.event, *events_of(list(fact.facts.values()))]
    return [event for part in fact for event in events_of(part)] if isinstance(fact, list) else []


@pytest.mark.parametrize("game", GAMES)
def test_every_rule_named_is_in_the_plain_edition(game):
    points = (*rule_questions(game).values(), *gaps(game).values())
    named = {rule for point in points for rule in point.rules}
    assert named
    assert named - set(plain_edition(game).citations()) == set()


def test_every_rule_named_is_in_the_official_book(official_data):
    edition = Rulebooks(official_data).book("kravestorm").official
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


OX = """game kravestorm
{reading}
card "Grow": action
  effect: target kraver gets +1 max hp
player Ana
  hand "Grow"
  garrison "Cat" (kraver, hp 2, attack 1)
player Ben
  garrison "Ox" (kraver, hp 4, wasted)
  in effect: "Ox" takes double damage
Ana plays "Grow" targeting "Ox"
go to attack phase
Ana attacks Ben with "Cat"
"""


def test_two_readings_that_change_the_result_only_together_are_both_flagged():
    # Ox takes (1 + 2) x 2 = 6 or 1 x 2 + 2 = 4, and has 4 or 5 HP: it survives only 4 of 5.
    result = run(*loads(OX.format(reading="")))
    assert {(each.id, each.other, *each.together.items()) for each in result.questions} == {
        ("max-hp-gain", "both", ("modifier-order", "last")),
        ("modifier-order", "last", ("max-hp-gain", "both")),
    }
    assert "Ox is destroyed" in result.outcomes[0].verdict
    assert all("Ox is destroyed" not in each.outcomes[0].verdict for each in result.questions)


def test_a_reading_that_changes_the_result_alone_names_no_other():
    result = run(*loads(OX.format(reading="reading max-hp-gain = both")))
    assert [(each.id, each.together) for each in result.questions] == [("modifier-order", {})]


def test_combinations_left_untried_are_owned_up_to(monkeypatch):
    monkeypatch.setattr("scenario_dsl.running.exploration.MAX_COMBINATIONS", 2)
    result = run(*loads(OX.format(reading="")))
    assert {each.id for each in result.questions} == {"max-hp-gain", "modifier-order"}
    assert all("Only 2 ways" in each.problem for each in result.questions)
