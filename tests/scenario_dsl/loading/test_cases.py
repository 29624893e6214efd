import pytest

from scenario_dsl import load, loads, run

# 17.3.7: the bonus is 0, 1, 2 and 3.
TABLE = """game kravestorm
scenario "A <status> blocker"
  player Ana
    garrison "Ox" (kraver, hp 5, attack <attack>)
  player Ben
    garrison <blocker> (kraver, hp 9, <status>)
  turn Ana, attack phase
  Ana attacks with "Ox"
  expect "<blocker>" has hp <left>
  cases
    | status    | attack | blocker  | left |
    |-----------|--------|----------|------|
    | ready     | 1      | "Goat"   | 8    |  # no bonus
    | exhausted | 1      | "Goat"   | 7    |
    | wasted    | 2      | “A | B”  | 5    |
    | overdosed | 2      | "Goat"   | 4

scenario "The next one"
  player Ana
  player Ben
  expect the game continues
"""


def test_each_row_is_a_scenario_of_its_own():
    scenarios = loads(TABLE)
    assert [run(scenario).passed for scenario in scenarios] == [True] * 5
    assert scenarios[1].title == "A exhausted blocker [attack = 1, blocker = Goat, left = 7]"
    assert [scenario.case_line for scenario in scenarios] == [13, 14, 15, 16, None]


def test_a_wrong_row_fails_alone_at_the_line_of_its_expectation():
    results = [run(scenario) for scenario in loads(TABLE.replace("| 7 ", "| 8 "))]
    assert [result.passed for result in results] == [True, False, True, True, True]
    failure = results[1].failures[0]
    assert (failure.line, failure.expected, failure.actual) == (9, '"Goat" has hp 8', "it is 7")


def test_a_bad_cell_spoils_only_its_row():
    scenarios = loads(TABLE.replace("exhausted |", "tapped    |"))
    assert [scenario.error is None for scenario in scenarios] == [True, False, True, True, True]
    error = scenarios[1].error
    assert (error.line, "line 14" in error.message, "exhausted" in error.suggestion) == (
        6,
        True,
        True,
    )
    assert error.source_line[error.column - 1 :].startswith("tapped")


def test_a_case_stands_alone_as_text():
    (alone,) = loads(loads(TABLE)[2].text)
    assert run(alone).passed


def test_a_cell_may_hold_a_roll_or_nothing():
    text = """game kravestorm
    card "Gamble": action
      effect: <text>
    player Ana
      hand "Gamble"
    player Ben
    Ana plays "Gamble"
    <die>
    expect Ana's hand has <drawn> cards
    cases
    | text                                | die     | drawn |
    | roll (1-10: draw 1 | 11-20: draw 2) | roll 11 | 2     |
    | draw 3                              |         | 3     |
    """
    assert [run(scenario).passed for scenario in loads(text)] == [True, True]


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("<left>", "<lef>", 9, "Did you mean “left”?"),
        ('| "Goat"   | 7    |', "| 7 |", 14, "3 cells"),
        ("  cases\n", "", 10, "cases"),
        ("| blocker  | left", "| status  | left", 11, "name of a column"),
    ],
)
def test_a_mistake_in_the_table(old, new, line, words):
    broken, following = loads(TABLE.replace(old, new))
    assert (broken.error.line, words in str(broken.error), following.error) == (line, True, None)


def test_a_slot_needs_a_table():
    error = loads(TABLE[: TABLE.index("  cases")])[0].error
    assert (error.line, "<attack> needs a table" in error.message) == (4, True)


def test_a_file_reached_by_many_ways_is_read_once(tmp_path):
    for level in range(18):
        uses = f'use "{level + 1}.scenario"\n' * 4
        (tmp_path / f"{level}.scenario").write_text(f"game kravestorm\n{uses}", encoding="utf-8")
    (tmp_path / "18.scenario").write_text(
        'game kravestorm\ncard "Imp": kraver, hp 2', encoding="utf-8"
    )
    main = tmp_path / "main.scenario"
    main.write_text(
        'game kravestorm\nuse "0.scenario"\nplayer Ana\ngarrison "Imp"\nplayer Ben\n'
        'expect "Imp" has hp 2',
        encoding="utf-8",
    )
    assert run(load(main)[0]).passed


def test_a_failure_has_the_steps_that_last_touched_its_subject():
    failure = run(loads(TABLE.replace("| 5    |", "| 6    |"))[2]).failures[0]
    ((text, rules),) = failure.steps
    assert "2 assigned + 2 for Wasted = 4" in text
    assert "17.3.7" in rules
