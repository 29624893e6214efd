"""A rule that a scenario claims and does not show, or names and that does not exist."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from scenario_dsl import loads, run
from scenario_dsl.running.claims import rules_named

FALSE = """game kravestorm
scenario "Claims"
  ruling "Yes, see rule 17.3.99."
  demonstrates 17.3.10
  player Ana
  player Ben
  expect Ben has hp 20
"""
FOUND = [(3, "17.3.99"), (4, "17.3.10")]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "claims.scenario").write_text(FALSE, encoding="utf-8")
    return str(tmp_path / "claims.scenario")


@pytest.mark.parametrize("command", [["run"], ["check"], ["coverage", "kravestorm"]])
def test_each_command_reports_both_and_passes(file, command):
    said = CliRunner().invoke(main, [*command, file])
    assert said.exit_code == 0
    assert ":3: Claims: Warning: The ruling names 17.3.99" in said.output
    assert ":4: Claims: Warning: It says that it demonstrates 17.3.10" in said.output
    report = json.loads(CliRunner().invoke(main, [*command, file, "--json"]).stdout)
    warnings = (report if "coverage" in command else report["scenarios"][0])["warnings"]
    assert [(each["line"], each["rule"]) for each in warnings] == FOUND


def test_pytest_reports_both_and_passes_even_where_warnings_are_errors(file, tmp_path):
    command = [sys.executable, "-m", "pytest", "-W", "error", file]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert "1 passed, 2 warnings" in done.stdout and "17.3.99" in done.stdout


@pytest.mark.parametrize(
    ("words", "rules"),
    [
        ("No (17.3.99).", "17.3.99"),
        ("No: 17.2.1(99) and 29.2(pierse) say so.", "17.2.1(99) 29.2(pierse)"),
        ("See 17.99, and CR 99.", "17.99 99"),
        ("Rules 16.5, 16.99 and 98 apply.", "16.5 16.99 98"),
        ("By §17.99 it dies, as 8.3.4z has it.", "17.99 8.3.4z"),
        ("Steps 405(9) and bear-hug(9).", "405(9) bear-hug(9)"),
        ("By rule 17.3, 2 damage is dealt.", "17.3"),
        ("It takes 1.5 on average, or (2) with pierce(2).", ""),
        ("As of version 2.14.0, ruled on 12.10.2025.", ""),
    ],
)
def test_a_number_is_a_rule_only_where_it_can_be_nothing_else(words, rules):
    assert list(rules_named("fab", words)) == rules.split()


def test_a_section_is_shown_by_a_rule_under_it_and_a_table_by_any_row():
    cases = loads("""game wonders
    demonstrates 404.1, 404.5(1), 404.2(1)
    player Ana
    player Ben
    Ana <does>
    cases
      | does   |
      | draws  |
      | passes |
    """)
    assert [[claim.rule for claim in run(case).warnings] for case in cases] == [["404.2(1)"]] * 2


def test_coverage_does_not_count_the_note_of_a_card_that_plays_no_part(tmp_path):
    (tmp_path / "idle.scenario").write_text(
        'game fab\ndemonstrates bear-hug(1)\nplayer Ana\nhand "Bear Hug" (red)\nplayer Ben\n'
        "expect Ben has life 20\n",
        encoding="utf-8",
    )
    said = CliRunner().invoke(main, ["coverage", "fab", str(tmp_path), "--json"])
    report = json.loads(said.stdout)
    assert (report["passed"], report["note_counts"]["demonstrated"]) == (1, 0)
