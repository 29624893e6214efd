"""The plugin as authors meet it: installed, and in a project of their own."""

import runpy
import subprocess
import sys
from contextlib import chdir
from xml.etree import ElementTree

import pytest

from scenario_dsl import load, pytest_plugin, run
from scenario_dsl.running.result_words import failure_text

GAME = "game kravestorm\n"
ODD_TITLES = {
    "Twice": "Twice",
    "Twice ": "Twice (3)",
    "Twice (2)": "Twice (2)",
    "17.3.10 :: a/b <i>& [x]": "17.3.10 : a/b <i>& [x]",
    "Zoë and 美咲": "Zoë and 美咲",
    "Clear\x1bc\0": "Clear�c�",
    '""Two\n  lines""': "Two lines",
    "": "Untitled",
}


def scenario(title, *lines):
    return "\n".join([f'scenario "{title}"', "player Ana", "player Ben", *lines, ""])


def python(folder, *arguments):
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def run_pytest(folder, *arguments):
    """The process, and each test's outcome and report by its name."""
    done = python(folder, "-m", "pytest", "--junitxml=out.xml", *arguments)
    return done, reported(folder)


def selected(folder, *arguments):
    """As `run_pytest`, but in this process, and with only the tests."""
    with chdir(folder):
        pytest.main(["--junitxml=out.xml", *arguments])
    return reported(folder)


def reported(folder):
    return {
        case.get("name"): (case[0].tag, case[0].text) if len(case) else ("passed", "")
        for case in ElementTree.parse(folder / "out.xml").iter("testcase")
    }


def outcomes(tests):
    return {name: outcome for name, (outcome, _) in tests.items()}


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    holds = "expect Ben has hp 20"
    files = {
        "cards": 'card "Imp": kraver, hp 1\n',
        "mixed": scenario("Holds", 'tags "opening"', holds)
        + scenario("Wrong", "expect Ben has hp 19")
        + scenario("Misspelt", "expcet Ben has hp 20")
        + scenario("Unchecked")
        + scenario("Refused", "Ben ends the turn")
        + scenario("Row", "expect Ben has hp <n>", "cases", "| n |", "| 20 |", "| 7 |"),
        "odd": "".join(scenario(title, holds) for title in ODD_TITLES),
        "._mixed": "not a scenario",
        "lost": 'use "missing.scenario"\n' + scenario("Never read", holds),
    }
    (folder / "rulings").mkdir()
    for name, text in files.items():
        (folder / "rulings" / f"{name}.scenario").write_text(GAME + text, encoding="utf-8")
    (folder / "rulings/CAPITALS.SCENARIO").write_text(
        GAME + scenario("Loud", holds), encoding="utf-8"
    )
    return folder


@pytest.fixture(scope="module")
def whole_run(suite):
    return run_pytest(suite, "rulings", "-v")


def test_each_scenario_is_a_test_and_a_broken_one_fails_alone(whole_run):
    done, tests = whole_run
    assert done.returncode == 1
    assert outcomes(tests) == {
        "lost.scenario": "failure",
        "Holds": "passed",
        "Loud": "passed",
        "Wrong": "failure",
        "Misspelt": "failure",
        "Unchecked": "skipped",
        "Refused": "failure",
        "Row [n = 20]": "passed",
        "Row [n = 7]": "failure",
        **dict.fromkeys(ODD_TITLES.values(), "passed"),
    }


def test_a_failure_has_the_report_that_check_gives(suite, whole_run, monkeypatch):
    monkeypatch.chdir(suite)
    wrong = load("rulings/mixed.scenario")[1]
    assert whole_run[1]["Wrong"][1] == failure_text(wrong, run(wrong).failures)


def test_a_mistake_has_its_place_and_no_traceback(whole_run):
    done, tests = whole_run
    assert tests["Misspelt"][1].startswith("rulings/mixed.scenario:14:1: ")
    assert tests["lost.scenario"][1].startswith("rulings/lost.scenario:2:5: ")
    assert "InputError" not in done.stdout


def test_titles_are_printed_as_written_but_for_control_codes(whole_run):
    printed = whole_run[0].stdout
    assert "odd.scenario::17.3.10 : a/b <i>& [x] PASSED" in printed
    assert "\x1bc" not in printed


def test_workers_give_the_same_results(suite, whole_run):
    assert run_pytest(suite, "rulings", "-n", "2")[1] == whole_run[1]


def test_selecting_by_title_or_tag_and_requiring_expectations(suite):
    strict = "scenarios_need_expectations=true"
    tests = selected(suite, "-k", "opening or 美咲 or unchecked", "-o", strict)
    assert outcomes(tests) == {"Holds": "passed", "Zoë and 美咲": "passed", "Unchecked": "failure"}


def test_every_printed_id_selects_its_own_test(suite):
    ids = [f"rulings/odd.scenario::{name}" for name in ODD_TITLES.values()]
    tests = selected(suite, *ids, "rulings/mixed.scenario::Row [n = 20]")
    assert set(tests) == {*ODD_TITLES.values(), "Row [n = 20]"}


def test_under_pytest_6_its_hook_has_that_versions_parameters(monkeypatch):
    for name in ("version_tuple", "Parser"):
        monkeypatch.delattr(pytest, name)
    hook = runpy.run_path(pytest_plugin.__file__)["pytest_collect_file"]
    assert hook(path="test_other.py", parent=None) is None


def test_a_run_without_scenarios_loads_only_the_hooks(tmp_path):
    (tmp_path / "test_other.py").write_text("def test_other(): pass", encoding="utf-8")
    script = "import sys, pytest; assert pytest.main(['-q']) == 0; print(*sys.modules)"
    modules = python(tmp_path, "-c", script).stdout.split()
    ours = ("scenario_dsl", "engine", "rules_text", "rulesite", "lark", "charset_normalizer")
    loaded = {name for name in modules if name.partition(".")[0] in ours}
    assert loaded == {"scenario_dsl", "scenario_dsl.pytest_plugin"}
