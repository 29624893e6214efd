import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from rules_text.errors import InputError
from rulesite.cli import main
from rulesite.commands import fmt_and_bless
from rulesite.suites import checking, files
from rulesite.suites.files import files_under

POOL = 'game kravestorm\ncard "Ox": kraver, hp 5, attack 2\n'
ATTACK = """scenario "Ox’s Attack"
  tags "Combat", "slow"
  player Ana
    garrison "Ox"
  player Ben
    garrison "Goat" (kraver, hp 9)
  turn Ana, attack phase
  Ana attacks with "Ox"
  expect "Goat" has hp 7
"""
QUIET = """scenario "Nothing happens"
  tags "setup"
  player Ana
  player Ben
  expect the game continues
"""
GAMBLE = """game kravestorm
card "Dart": action
  effect: roll (1-10: draw 1 | 11-20: deal 1 damage to your capital)
scenario "Luck"
  player Ana
    hand "Dart"
  player Ben
  Ana plays "Dart"
  expect Ana has hp 20
"""


@pytest.fixture(autouse=True)
def suite(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("suite").mkdir()
    Path("suite/a.scenario").write_text(POOL + ATTACK + QUIET, encoding="utf-8")


def check(*args, **options):
    return CliRunner().invoke(main, ["check", *args], catch_exceptions=False, **options)


def save(path, text):
    Path(path).write_text(text, encoding="utf-8")


def titles(*args):
    return [each["title"] for each in json.loads(check(*args, "--json").stdout)["scenarios"]]


def test_a_failure_shows_its_line_both_values_and_the_last_steps():
    text = POOL + ATTACK.replace("hp 7", "hp 6  # a guess")
    first, line, expected, actual, *steps, _ = check("-", input=text).stdout.splitlines()
    assert first == '<stdin>:11: Ox’s Attack: Expected "Goat" has hp 6, but it is 7.'
    assert line.strip() == '11 | expect "Goat" has hp 6  # a guess'
    assert (expected, actual) == ('    expected: "Goat" has hp 6', "    actual:   it is 7")
    assert steps[0].startswith("    steps: ")
    assert any("Goat" in step and "[17.3" in step for step in steps)
    (failure,) = json.loads(check("-", "--json", input=text).stdout)["scenarios"][0]["failures"]
    assert (failure["expected"], failure["actual"]) == ('"Goat" has hp 6', "it is 7")
    assert len(failure["steps"]) == len(steps)


def test_a_failure_names_its_branch_in_text_json_and_junit():
    assert "branch:   roll 11" in check("-", "--junit", "out.xml", input=GAMBLE).stdout
    assert "branch:   roll 11" in Path("out.xml").read_text(encoding="utf-8")
    report = json.loads(check("-", "--json", input=GAMBLE).stdout)
    assert report["scenarios"][0]["failures"][0]["choices"] == ["roll 11"]


def test_a_failing_case_shows_its_row():
    text = POOL + ATTACK.replace("hp 7", "hp <left>") + "cases\n| left |\n| 7 |\n| 6 |\n"
    shown = check("-", input=text).stdout
    assert "case:     the row on line 15" in shown
    assert "1 passed, 1 failed" in shown


@pytest.mark.parametrize(
    ("args", "wanted"),
    [
        (["--title", "ox's ATT"], ["Ox’s Attack"]),
        (["-k", "ox", "-k", "nothing"], ["Ox’s Attack", "Nothing happens"]),
        (["--tag", "combat"], ["Ox’s Attack"]),
        (["--tag", "slow", "--tag", "setup", "-k", "happens"], ["Nothing happens"]),
        (["--rule", "CR 17.3."], ["Ox’s Attack"]),
    ],
)
def test_filters(args, wanted):
    assert titles("suite", *args) == wanted


def test_what_is_left_out_is_counted_and_not_passed():
    done = check("suite", "--tag", "setup", "--junit", "out.xml")
    assert done.stdout == "1 passed, 0 failed, 1 left out by the filters\n"
    assert Path("out.xml").read_text(encoding="utf-8").count("<testcase") == 1


def test_a_rule_filter_finds_the_scenario_that_no_longer_cites_it():
    save("b.scenario", POOL + QUIET + "  expect rule 17.3.10\n")
    assert check("b.scenario", "--rule", "17.3.10").exit_code == 1
    assert "matches the filters" in check("b.scenario", "--rule", "17.3.1").stderr


def test_a_filter_does_not_hide_a_broken_scenario_that_might_match():
    save("b.scenario", POOL + ATTACK.replace("tags", "tgas") + QUIET)
    assert titles("b.scenario", "--tag", "combat") == ["Ox’s Attack"]
    assert titles("b.scenario", "--rule", "17.3") == ["Ox’s Attack"]
    assert titles("b.scenario", "-k", "nothing") == ["Nothing happens"]


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["--tag", "combta"], "Did you mean “Combat”?"),
        (["--tag", "setup", "-k", "ox"], "matches the filters"),
        (["--rule", "17.3", "--rule", "17.99"], "There is no rule “17.99”"),
        (["--rewrite"], "goes with --bless"),
        (["--bless", "--watch"], "cannot go with --watch"),
        (["--bless", "--rewrite", "-k", "ox"], "whole files"),
        (["-", "--watch"], "not standard input"),
    ],
)
def test_flags_that_cannot_be_met(args, message):
    done = check("suite", *args)
    assert done.exit_code == 2
    assert message in done.stderr


def test_blessing_comes_before_checking_and_keeps_the_json_clean():
    save("b.scenario", POOL + ATTACK.partition("  expect")[0])
    done = check("b.scenario", "--bless", "--json")
    assert json.loads(done.stdout)["passed"] == 1
    assert "+  expect" in done.stderr


def test_a_file_that_cannot_be_blessed_is_still_checked(monkeypatch):
    def refuse(file, cards, *, rewrite):
        raise InputError("Cannot write this file.", file=file)

    monkeypatch.setattr(fmt_and_bless, "bless_file", refuse)
    done = check("suite", "--bless")
    assert done.exit_code == 2
    assert "Cannot write" in done.stdout and "2 passed, 1 failed" in done.stdout


def watch(monkeypatch, path, *edits):
    """What each round printed. Each edit is made in place of a pause, and then Ctrl+C."""
    moves = iter([move for edit in edits for move in (edit, None, None)])

    def pause(_):
        move = next(moves, KeyboardInterrupt)
        if move is KeyboardInterrupt:
            raise KeyboardInterrupt
        if move:
            move()

    monkeypatch.setattr(files, "sleep", pause)
    done = check(path, "--watch")
    return done.output.split("Watching for changes")[:-1], done.exit_code


def test_watch_follows_used_files_and_runs_only_what_they_touch(monkeypatch):
    save("suite/b.scenario", 'game kravestorm\nuse "../set.cards"\n' + ATTACK)
    save("set.cards", 'game kravestorm\nuse "base.cards"\n')
    ran, attempt = [], checking.attempt
    monkeypatch.setattr(checking, "attempt", lambda s: ran.append(s.file) or attempt(s))
    rounds, status = watch(
        monkeypatch,
        "suite",
        lambda: save("base.cards", POOL),
        lambda: save("unrelated.scenario", POOL),
        lambda: save("base.cards", POOL.replace("attack 2", "attack 3, attack cost 0")),
    )
    missing, mended, changed = rounds
    assert "There is no file “base.cards”" in missing
    assert "3 passed, 0 failed" in mended
    assert "it is 6" in changed and "2 passed, 1 failed" in changed
    assert [Path(file).stem for file in ran] == ["a", "a", "b", "b"]
    assert status == 1


def test_watch_sees_files_come_and_go_and_repeats_standing_failures(monkeypatch):
    Path("new").mkdir()
    rounds, status = watch(
        monkeypatch,
        "new",
        lambda: save("new/wrong.scenario", GAMBLE),
        lambda: Path("suite").rename("new/deep"),
        Path("new/wrong.scenario").unlink,
    )
    empty, wrong, more, gone = rounds
    assert "There are no scenarios" in empty
    assert "0 passed, 1 failed" in wrong
    assert "2 passed, 1 failed" in more and "Luck: Expected" in more
    assert "2 passed, 0 failed" in gone
    assert status == 0


def test_watch_survives_a_circle_of_uses(monkeypatch):
    save("b.scenario", 'game kravestorm\nuse "suite/../b.scenario"\n' + QUIET)
    rounds, _ = watch(monkeypatch, "b.scenario", lambda: save("b.scenario", POOL + QUIET))
    assert "in a circle" in rounds[0] and "1 passed" in rounds[1]


@pytest.mark.parametrize("terminal", [True, False])
def test_the_bar_is_for_a_terminal_and_keeps_out_of_a_pipe(monkeypatch, capsys, terminal):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    save("suite/b.scenario", GAMBLE)
    assert main(["check", "suite"], standalone_mode=False) == 1
    out, err = capsys.readouterr()
    assert out.startswith(f"{Path('suite/b.scenario')}:9: Luck: Expected")
    assert out.endswith("2 passed, 1 failed\n")
    assert "50%" in err and "3 done" in err and "Luck" not in err if terminal else not err


def test_an_editors_hidden_files_are_not_scenarios():
    for name in (".#a.scenario", "._a.scenario"):
        Path("suite", name).write_bytes(b"\x00\x05")
    assert files_under(["suite"]) == [str(Path("suite/a.scenario"))]


def test_a_files_ending_may_be_in_capitals():
    Path("suite/a.scenario").rename("suite/A.SCENARIO")
    assert files_under(["suite"]) == [str(Path("suite/A.SCENARIO"))]


def test_an_environment_in_the_folder_is_not_searched():
    for folder in (".git", "venv"):
        Path("suite", folder).mkdir()
        Path("suite", folder, "b.scenario").touch()
    Path("suite/venv/pyvenv.cfg").touch()
    assert files_under(["suite"]) == [str(Path("suite/a.scenario"))]


@pytest.fixture
def mixed(worked):
    """A folder with a scenario of each status, and a file that cannot be read."""
    body = worked.partition('defender"\n')[2]
    others = {
        "Mistyped": body.replace("Ana attacks", "Ana atacks"),
        "Wrong <&>": body.replace("hp 17", "hp 16"),
        "Idle": body.partition("  expect")[0],
    }
    Path("mixed/deep").mkdir(parents=True)
    Path("mixed/a.scenario").write_text("game chess\n", encoding="utf-8")
    text = worked + "".join(f'scenario "{title}"\n{lines}' for title, lines in others.items())
    Path("mixed/deep/b.scenario").write_text(text, encoding="utf-8")
    return "mixed"


def test_what_is_broken_does_not_hide_the_rest(mixed):
    done = check(mixed, "mixed/a.scenario", "--json")
    report = json.loads(done.stdout)
    assert (done.exit_code, report["passed"], report["failed"], report["unchecked"]) == (2, 1, 3, 1)
    assert [(s["status"], s["passed"], len(s["failures"])) for s in report["scenarios"]] == [
        ("broken", False, 1),
        ("passed", True, 0),
        ("broken", False, 1),
        ("failed", False, 1),
        ("unchecked", False, 0),
    ]


def test_check_reports_in_text_and_junit(mixed):
    shown = check(mixed, "--junit", "out/junit.xml").stdout
    assert "b.scenario:49: Wrong <&>: Expected Ben has hp 16" in shown
    assert "Idle: It has no expectation" in shown
    assert "1 passed, 3 failed (2 could not be run), 1 with no expectation" in shown
    root = ElementTree.parse("out/junit.xml").getroot()
    assert root.attrib == {"tests": "5", "failures": "1", "errors": "2", "skipped": "1"}
    assert root.find(".//testcase[failure]").get("name") == "Wrong <&>"


def test_the_exit_statuses_of_check(worked):
    assert check("-", input=worked).exit_code == 0
    assert check("-", input=worked.replace("hp 17", "hp 16")).exit_code == 1
    assert check("missing.scenario").exit_code == 2
