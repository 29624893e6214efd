import json

import pytest
from click.testing import CliRunner

from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rulesite.cli import main
from rulesite.suites.coverage import Coverage

TEXT = (Block(Style.PARAGRAPH, "Some text."),)


def rule(rule_id, blocks=TEXT, **marks):
    return Passage(rule_id, rule_id.rpartition(".")[0], Kind.RULE, "", blocks, **marks)


EDITION = Edition(
    "invented",
    Layer.PLAIN,
    (
        Passage("1", None, Kind.CHAPTER, ""),
        rule("1.1", ()),
        rule("1.1.1"),
        rule("1.1.2"),
        rule("1.1.3", inert="It is a definition."),
        rule("1.2", ()),
        Passage("1.2(tea)", "1.2", Kind.TERM, "", TEXT),
        Passage("1.2(milk)", "1.2", Kind.TERM, "", TEXT),
        rule("1.3", restates="1.1.1"),
        rule("1.4", restates="1.2(tea)"),
        rule("1.5", restates="1.1"),
        rule("1.6", restates="1.1.3"),
        rule("1.7"),
        rule("1.7.1"),
    ),
)


@pytest.mark.parametrize(
    ("cited", "rule_id", "status"),
    [
        ("", "1.1.1", "left_over"),
        ("1.1.1", "1.1.1", "cited"),
        ("1.1.1(2)", "1.1.1", "cited"),
        ("1.2(tea)", "1.2", "cited"),
        ("", "1.2", "left_over"),
        ("1.7.1", "1.7", "left_over"),
        ("1.7", "1.7.1", "left_over"),
        ("1.1.1", "1.1", "heading"),
        ("", "1.1.3", "inert"),
        ("", "1.3", "left_over"),
        ("1.1.1", "1.3", "restated"),
        ("1.1.1 1.3", "1.3", "cited"),
        ("1.3", "1.1.1", "left_over"),
        ("1.2(tea)", "1.4", "restated"),
        ("1.2(milk)", "1.4", "left_over"),
        ("1.1.1", "1.5", "left_over"),
        ("1.1.1 1.1.2", "1.5", "restated"),
        ("", "1.6", "left_over"),
    ],
)
def test_status(cited, rule_id, status):
    assert Coverage(EDITION, set(cited.split())).status(EDITION.get(rule_id)) == status


BOARD = """
  player Ana
    garrison "Imp" (kraver, hp 2, attack 3)
  player Ben
  turn Ana, attack phase
"""
PASSING = f'scenario "Open door"{BOARD}  Ana attacks with "Imp"\n  expect Ben has hp 17\n'
FAILING = f'scenario "Sore loser"{BOARD}  Ana concedes\n  expect Ana wins\n'
BROKEN = f'scenario "Typo"{BOARD}  Ana atacks with "Imp"\n'


def write(path, *scenarios):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(["game kravestorm", *scenarios]), encoding="utf-8")
    return path


def coverage(*args):
    return CliRunner().invoke(main, ["coverage", *map(str, args)], catch_exceptions=False)


def statuses(report):
    return {r["id"]: r["status"] for chapter in report["chapters"] for r in chapter["rules"]}


def test_only_the_named_scenarios_count_and_each_only_once(tmp_path):
    file = write(tmp_path / "deep" / "a.scenario", PASSING)
    result = coverage("kravestorm", tmp_path, file, "--json")
    report = json.loads(result.stdout)
    found = statuses(report)
    assert (result.exit_code, report["passed"]) == (0, 1)
    assert [found[rule_id] for rule_id in ("17.3.4", "17.3", "7.6.1", "15.8.1")] == [
        "cited",
        "heading",
        "inert",
        "left_over",
    ]
    assert report["left_over"] == [key for key, status in found.items() if status == "left_over"]
    assert sum(report["counts"].values()) == len(found)


def test_a_failing_scenario_is_named_and_covers_nothing(tmp_path):
    file = write(tmp_path / "a.scenario", PASSING, FAILING)
    result = coverage("kravestorm", file)
    assert result.exit_code == 1
    assert "failed: Sore loser" in result.stdout
    assert "\n  4.4.1 " in result.stdout
    assert "\n  17.3.4 " not in result.stdout


def test_a_broken_scenario_or_file_does_not_hide_the_others(tmp_path):
    file = write(tmp_path / "a.scenario", BROKEN, PASSING)
    missing = tmp_path / "missing.scenario"
    result = coverage("kravestorm", missing, file, "--json")
    report = json.loads(result.stdout)
    assert result.exit_code == 2
    assert [error["file"] for error in report["errors"]] == [str(missing), str(file)]
    assert statuses(report)["17.3.4"] == "cited"


def test_a_folder_with_no_scenarios_is_an_error(tmp_path):
    result = coverage("kravestorm", tmp_path)
    assert result.exit_code == 2
    assert "No scenario for kravestorm" in result.stderr


def test_a_misspelt_game_gets_a_suggestion():
    result = coverage("kravstorm")
    assert result.exit_code == 2
    assert 'Did you mean "kravestorm"?' in result.stderr


TABLE = """scenario "Into a <status> blocker"
  player Ana
    garrison "Ox" (kraver, hp 5, attack 1)
  player Ben
    garrison "Goat" (kraver, hp 9, <status>)
  turn Ana, attack phase
  Ana attacks with "Ox"
  expect rule 17.3.7
  cases
    | status    |
    | exhausted |
    | wasted    |
"""
MARKUP = "<img src=x onerror=alert(1)> & co"
UNCHECKED = f'scenario "{MARKUP}"{BOARD}  Ana concedes\n'


def test_a_rule_names_the_cases_that_cite_it_by_their_rows(tmp_path):
    file = write(tmp_path / "a.scenario", TABLE, UNCHECKED)
    report = json.loads(coverage("kravestorm", file, "--json").stdout)
    rules = {r["id"]: r for chapter in report["chapters"] for r in chapter["rules"]}
    citing = [report["scenarios"][place] for place in rules["17.3.7"]["scenarios"]]
    assert [(each["line"], each["title"]) for each in citing] == [
        (12, "Into a exhausted blocker"),
        (13, "Into a wasted blocker"),
    ]
    assert [each["title"] for each in report["unchecked"]] == [MARKUP]


def test_the_page_is_never_written_over_a_scenario(tmp_path):
    file = write(tmp_path / "a.scenario", PASSING)
    result = coverage("kravestorm", "--html", file)
    assert (result.exit_code, "written over" in result.stderr) == (2, True)
    assert PASSING in file.read_text(encoding="utf-8")


def test_a_page_that_cannot_be_written_is_an_error(tmp_path):
    file = write(tmp_path / "a.scenario", PASSING)
    result = coverage("kravestorm", file, "--html", file / "page.html", "--data", tmp_path)
    assert (result.exit_code, "Cannot write this file" in result.stderr) == (2, True)
