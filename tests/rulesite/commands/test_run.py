import json
import subprocess
import sys
from pathlib import Path

import pytest
from click import unstyle
from click.testing import CliRunner

from rulesite.cli import main


@pytest.fixture
def cli(plain_data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=None):
        args = ["--data", str(plain_data), *map(str, args)]
        return CliRunner().invoke(main, args, input=stdin, catch_exceptions=False, color=True)

    return run


@pytest.fixture
def ruling(cli):
    """A function from a scenario to what `run` prints, less its colours."""
    return lambda text, *args: unstyle(cli("run", "-", *args, stdin=text).stdout)


def in_order(text, *parts):
    places = [text.index(part) for part in parts]
    return places == sorted(places)


def test_the_worked_ruling(ruling, worked):
    shown = ruling(worked)
    parts = "Verdict", "20 to 17 HP", "Deciding rules", "Passed: 4", "Trace", "Final board"
    assert in_order(shown, *parts, "Ben: hp 17", "Discard Pile: Thornback", "\nAssumed")
    assert "Bog Brute (hp 5, max hp 5, attack 4, Exhausted)" in shown
    assert "not the official wording" in shown
    assert "does not settle" not in shown


def test_the_examples_of_the_rulebook(cli, ruling, book_example):
    scenario, capital, defender = book_example
    assert cli("run", scenario.file, "--scenario", scenario.title.upper()).exit_code == 0
    bens = ruling(scenario.text).partition(f"Ben: hp {capital},")[2]
    assert f"(hp {defender}, max hp 9" in bens if defender else "Discard Pile: " in bens


def test_official_wording_leads_once_imported(ruling, worked, official_data, official_client):
    rule = official_client.get("/api/v1/kravestorm/rules/17.3.14").json
    shown = ruling(worked, "--data", official_data)
    assert f"Official: {rule['official']}\n    Summary: {rule['plain']}" in shown


def test_outcomes_say_who_decides_what_to_add_and_the_chance(ruling, gamble):
    shown = ruling(gamble)
    assert in_order(shown, "5 outcomes", "chance 3/10 (30%)", "Luck decides", "1–6")
    assert 'Under line 7 (Ana plays "Dice"), add: roll 9' in shown
    assert shown.count("Trace of outcome") == 3
    assert "Only the first 3 of 5" in shown


def test_an_unsettled_ruling_opens_with_both_results(ruling, unsettled):
    warning = ruling(unsettled).partition("\nVerdict")[0]
    assert in_order(warning, "does not settle", "16.1.3", "20 to 16 HP", "20 to 17 HP")


def test_an_illegal_line_is_shown_with_the_board_to_go_back_to(cli, ruling, illegal):
    assert cli("run", "-", stdin=illegal).exit_code == 1
    parts = "First illegal line", "Line 16: Ana attacks", "last legal board", "Failed", "Trace"
    assert in_order(ruling(illegal), *parts, "x Ana cannot")


def test_a_mistake_has_its_place_and_a_suggestion(cli, worked):
    mistyped = worked.replace("Ana attacks", "Ana atacks")
    done = cli("run", "-", stdin=mistyped)
    first, line, caret, suggestion = done.stderr.splitlines()
    assert (done.exit_code, done.stdout) == (2, "")
    assert first.startswith("<stdin>:16:7: ")
    assert caret.index("^") == line.index("atacks")
    assert "attacks" in suggestion
    error = json.loads(cli("run", "-", "--json", stdin=mistyped).stdout)["error"]
    assert (error["line"], error["column"]) == (16, 7)


@pytest.mark.parametrize("typed", ["spillover thru a wasted defender", "wasted"])
def test_an_unknown_title_gets_the_nearest(cli, worked, typed):
    done = cli("run", "-", "--scenario", typed, stdin=worked + 'scenario "Waste"\nplayer Ana\n')
    assert done.exit_code == 2
    assert "Did you mean “Spill-over through a Wasted defender”?" in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_standard_input_may_be_saved_any_way(ruling, worked, encoding):
    text = worked.replace("Ana", "Zoé").replace("Ben's", "Ben’s")
    assert ruling(text.replace("\n", "\r\n").encode(encoding)) == ruling(text)


@pytest.mark.parametrize("command", ["run", "check"])
@pytest.mark.parametrize("fault", ["hp 16", "hq 17"])
def test_control_codes_do_not_reach_the_terminal(cli, worked, command, fault):
    text = worked.replace("Spill-over", "Spill\x1b[2J\x9b").replace("hp 17", f"{fault} # \x1b[2J")
    shown = cli(command, "-", stdin=text).output
    assert "[2J" in shown
    assert "\x1b[2J" not in shown
    assert "\x9b" not in shown


def test_run_and_check_load_no_heavy_library(worked, cli):
    Path("a.scenario").write_text(worked, encoding="utf-8")
    code = """import sys
from rulesite.cli import main
for command in ("run", "check"):
    assert not main([command, "a.scenario"], standalone_mode=False)
print(*sys.modules)"""
    loaded = set(subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split())
    assert loaded & {"lark", "flask", "jinja2", "whoosh", "rich", "sqlite3"} == {"lark"}


def test_finding_no_scenario_is_an_input_error(cli):
    Path("cards.scenario").write_text(
        'game kravestorm\ncard "Imp": kraver, hp 1\n', encoding="utf-8"
    )
    for args in (("check", "."), ("run", "cards.scenario")):
        done = cli(*args, "--json")
        assert done.exit_code == 2
        assert "no scenario" in json.loads(done.stdout)["error"]["message"]
