import codecs
import os
import re
from pathlib import Path

import pytest
from click import unstyle
from click.testing import CliRunner

from rulesite.cli import main
from scenario_dsl import load, run

CARDS = """game kravestorm
card "Zap": action
  effect: deal 3 damage to target kraver
card "Goat": kraver, hp 5, attack 2
card "Gambler": kraver, hp 3, attack 2
  side effect: status roll 1-6 overdosed, 7-16 wasted
"""
BOARD = """scenario "Zapped"
  player Ana
    hand "Zap"
  player Ben
    garrison "Goat"
"""
ZAP = BOARD + '  Ana plays "Zap" targeting "Goat"\n'
GAMBLE = """scenario "Gamble"
  player Ana
    garrison "Gambler"
  player Ben
  turn Ana, attack phase
  Ana attacks with "Gambler"
"""
TABLE = ZAP.replace('garrison "Goat"', 'garrison "Goat" (hp <start>)')
FILE = Path("mine.scenario")


@pytest.fixture
def check(plain_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(*flags):
        args = ["--data", str(plain_data), "check", str(FILE), *flags]
        result = CliRunner().invoke(main, args, catch_exceptions=False)
        return result.exit_code, unstyle(result.output)

    return invoke


@pytest.fixture
def bless(check):
    """A function from scenarios to the same as blessed, the exit code and what was said."""

    def invoke(text, *flags):
        FILE.write_text(CARDS + text, encoding="utf-8")
        code, said = check("--bless", *flags)
        return FILE.read_text(encoding="utf-8").removeprefix(CARDS), code, said

    return invoke


def test_what_changed_and_why_is_written_once(bless, check):
    text, code, said = bless(ZAP)
    assert text.startswith(ZAP + "\n  expect ")
    assert '  expect "Goat" has hp 2\n' in text and "  expect rule " in text
    assert text.count("expect") <= 7
    assert '+  expect "Goat" has hp 2' in said and code == 0
    assert "+" not in check("--bless", "--rewrite")[1]
    assert FILE.read_text(encoding="utf-8") == CARDS + text


def test_each_scenario_of_a_file_gets_its_own_and_no_line_is_touched(bless):
    typed = f"{ZAP[:-1]}\t# e\u0301\xa0!\n\n# about the next\n{GAMBLE}\n\n# end"
    text, code, _ = bless(typed)
    assert re.sub(r"\n(  expect .*\n)+", "", text) == typed
    assert text.index('"Goat" has hp 2') < text.index("# about") < text.index("expect 3 outcomes")
    assert code == 0


def test_a_failing_expectation_waits_for_the_further_flag(bless):
    wrong = ZAP + '  expect "Goat" has hp 1\n'
    assert bless(wrong)[:2] == (wrong, 1)


@pytest.mark.parametrize(
    ("script", "old", "new"),
    [
        (ZAP, 'EXPECT  "Goat" has hp 1\t# “e\u0301”', 'expect "Goat" has hp 2\t# “e\u0301”'),
        (
            ZAP,
            'expect ben HAS hp 20 and "Goat" has hp 1',
            'expect ben HAS hp 20 and "Goat" has hp 2',
        ),
        (ZAP, 'expect "Goat" is wasted', 'expect "Goat" is ready'),
        (ZAP, 'expect "Goat" in Ben\'s discard', 'expect "Goat" is in Ben\'s garrison'),
        (ZAP, 'expect "Goat" has pierce', 'expect "Goat" has no pierce'),
        (ZAP, 'expect "Goat" was dealt 1 damage', 'expect "Goat" was dealt 3 damage'),
        (ZAP, "expect Ana's hand has 2 cards", "expect Ana's hand has 0 cards"),
        (ZAP, "expect 2 outcomes", "expect 1 outcome"),
        (ZAP, 'expect possibly "Goat" has hp 1', 'expect "Goat" has hp 2'),
        (ZAP, 'expect while pending, "Goat" has hp 2', 'expect while pending, "Goat" has hp 5'),
        (GAMBLE, "expect no rule 17", "expect rule 17"),
        (
            GAMBLE,
            'expect chance 1/2 that "Gambler" is overdosed',
            'expect chance 3/10 that "Gambler" is overdosed',
        ),
    ],
)
def test_a_failing_line_is_said_again_as_it_is(bless, script, old, new):
    holds = "  Expect   Ana has HP 20 # so it is\n"
    text, code, said = bless(f"{script}  {old}\n{holds}", "--rewrite")
    assert (text, code) == (f"{script}  {new}\n{holds}", 0)
    assert f"-  {old[:12]}" in said and f"+  {new[:12]}" in said


def test_a_line_is_rewritten_for_the_point_at_which_it_stands(bless):
    twice = ZAP.replace('hand "Zap"', 'hand 2 x "Zap"') + '  expect "Goat" has hp {}\n'
    twice += '  Ana plays "Zap" targeting "Goat"\n  expect "Goat" in Ben\'s discard\n'
    assert bless(twice.format(4), "--rewrite")[:2] == (twice.format(2), 0)


def test_a_fact_that_now_depends_on_the_die_becomes_what_is_possible(bless):
    text, code, _ = bless(GAMBLE + '  expect "Gambler" is ready\n', "--rewrite")
    assert set(text.removeprefix(GAMBLE).splitlines()) == {
        f'  expect possibly "Gambler" is {status}'
        for status in ("overdosed", "wasted", "exhausted")
    }
    assert code == 0


def test_a_mark_in_a_name_is_not_taken_for_a_comment(bless):
    script = ZAP.replace('garrison "Goat"', 'garrison "Goat" as "#1"')
    script += '  expect "#1" has hp {} # why\n'
    assert bless(script.format(4), "--rewrite")[0] == script.format(2)


def test_a_refusal_is_written_and_pointed_out(bless):
    script = BOARD + '  Ana attacks with "Goat"\n'
    text, code, said = bless(script)
    assert text.startswith(script + "  expect refused by ") and code == 0
    assert "is illegal" in said


def test_a_line_now_allowed_loses_its_refusal_but_not_the_comment(bless):
    text, code, _ = bless(ZAP + "  expect refused # I thought\n", "--rewrite")
    assert text.startswith(ZAP + "  # I thought\n") and '"Goat" has hp 2' in text
    assert code == 0


def test_a_broken_scenario_is_left_and_its_neighbour_blessed(bless):
    broken = GAMBLE.replace("attacks", "atacks")
    text, code, said = bless(ZAP + broken)
    assert text.endswith(broken) and '"Goat" has hp 2' in text
    line = FILE.read_text(encoding="utf-8").splitlines().index('scenario "Gamble"') + 1
    assert f"{FILE}:{line}: Gamble: Left alone: it cannot be run." in said
    assert code == 2


def test_a_scenario_that_would_still_fail_is_left(bless):
    # The attacker is gone on the branches where it is the one that is picked.
    script = """scenario "Sometimes illegal"
  player Ana
    hand "Zap"
    garrison "Gambler", "Goat"
  player Ben
  Ana plays "Zap"
  go to attack phase
  Ana attacks with "Gambler"
  roll 20
"""
    text, _, said = bless(script)
    assert text == script and "Left alone: it would still fail." in said


def test_a_result_on_an_unsettled_rule_is_pointed_out(check):
    library = Path(__file__).parents[3] / "scenario_dsl/library/kravestorm/rule-questions.scenario"
    scenario = next(s for s in load(library) if not s.readings and run(s).questions)
    FILE.write_text(re.sub(r"(?m)^ *expect .*\n", "", scenario.text), encoding="utf-8")
    question = run(scenario).questions[0]
    assert f"add: reading {question.id} = {question.reading}" in check("--bless")[1]


def test_cases_that_end_differently_get_a_column(bless):
    text, code, _ = bless(TABLE + "  cases\n  | start |\n  |---|\n  | 5     | # hale\n  | 3\n")
    assert "  expect <result>\n  cases\n  | start | result " in text
    assert re.search(r'\| 5     \| "Goat" has hp 2 +\| # hale', text)
    assert '| 3 | "Goat" in Ben\'s discard' in text
    assert code == 0


def test_a_wrong_cell_is_rewritten(bless):
    table = TABLE + '  expect "Goat" has hp <left>\n  cases\n  | start | left |\n'
    table += "  | 5     | 2    |\n  | 4     | {:4} | # hurt\n"
    assert bless(table.format("10"), "--rewrite")[:2] == (table.format("1"), 0)


@pytest.mark.parametrize(
    ("expectation", "why"),
    [('"Goat" has hp <start>', "also sets the scenario up"), ('"Goat" has hp 2', "cases differ")],
)
def test_a_table_that_cannot_be_rewritten_is_left(bless, expectation, why):
    table = f"{TABLE}  expect {expectation}\n  cases\n  | start |\n  | 5 |\n  | 4 |\n"
    text, code, said = bless(table, "--rewrite")
    assert (text, code) == (table, 1) and why in said


def test_a_file_stays_saved_as_it_was(check):
    typed = (CARDS + ZAP).replace("\n", "\r\n").rstrip()
    FILE.write_bytes(codecs.BOM_UTF16_LE + typed.encode("utf-16-le"))
    assert check("--bless")[0] == 0
    text = FILE.read_bytes().decode("utf-16")
    assert text.startswith(typed + "\r\n\r\n  expect") and "\n" not in text.replace("\r\n", "")


def test_a_failed_write_loses_nothing(bless, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    text, code, said = bless(ZAP)
    assert (text, code) == (ZAP, 2) and "No space left" in said
    assert list(Path().glob(".*.tmp")) == []
