"""Keeping editions: doubtful files, their order, and removing them and putting them back."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest
from click.testing import CliRunner

from rules_text.store.copying import copy_books
from rules_text.store.documents import sole_writer
from rules_text.store.removing import plan_removal, remove
from rulesite.cli import main
from rulesite.web import create_app


def book(imprint="", verb="naps", rules=40, game="Tea Duel"):
    lines = (
        f"1.{n}. A guest {verb} for {n} minutes, unless the kettle has boiled or the host says no."
        for n in range(1, rules + 1)
    )
    return "\n".join(filter(None, [f"{game} Core Rules", imprint, "1. Guests", *lines]))


OTHER_GAME = "\n".join(
    ["Moon Race Rules", "1. Rockets"]
    + [f"1.{n}. Burn fuel in stage {n + 50} to climb one orbit higher." for n in range(1, 41)]
)


@pytest.fixture
def data(tmp_path):
    return tmp_path


@pytest.fixture
def run(data):
    return lambda *arguments, **more: CliRunner().invoke(
        main, ["--data", str(data), *map(str, arguments)], catch_exceptions=False, **more
    )


@pytest.fixture
def add(run, tmp_path):
    def add(text, *options, game="tea", **more):
        (tmp_path / "book.txt").write_text(text, encoding="utf-8")
        return run("import", tmp_path / "book.txt", "--game", game, *options, **more)

    return add


@pytest.fixture
def labels(run):
    def labels(game="tea"):
        editions = json.loads(run("editions", game, "--json").stdout)["editions"]
        return " ".join(each["label"] + "*" * each["current"] for each in editions)

    return labels


@pytest.fixture(scope="module")
def three_editions(tmp_path_factory):
    data, file = tmp_path_factory.mktemp("three"), tmp_path_factory.mktemp("book") / "book.txt"
    for version, verb in [("1", "naps"), ("3", "sighs"), ("2", "hums")]:
        file.write_text(book(f"Version {version}", verb), encoding="utf-8")
        CliRunner().invoke(main, ["import", str(file), "--game", "tea", "--data", str(data)])
    return data


@pytest.fixture
def three(three_editions, data):
    shutil.copytree(three_editions, data, dirs_exist_ok=True)


@pytest.mark.parametrize(
    "text",
    [book("Version 2", rules=12), book("Version 2", rules=34), book("v0.5", rules=9), OTHER_GAME],
    ids=["cut short", "its end lost", "older and cut", "another game with the same numbers"],
)
def test_a_doubtful_file_is_not_taken_with_nobody_to_ask(add, labels, text):
    add(book("Version 1"))
    for options in ([], ["--json"]):
        refused = add(text, *options, input="y\n")
        assert (refused.exit_code, "--yes" in refused.output, labels()) == (2, True, "1*")
    assert add(text, "--yes", "--edition", "next").exit_code == 0
    assert len(labels().split()) == 2


def test_a_reworded_or_longer_edition_is_not_doubted(add, labels):
    for version, verb, rules in [(1, "naps", 12), (2, "hums", 40), (3, "sighs", 38)]:
        assert add(book(f"Version {version}", verb, rules)).exit_code == 0
    assert labels() == "1 2 3*"


def test_a_file_that_only_looks_like_a_shipped_games_is_doubted(add, labels):
    text = "\n\n".join(f"1.{n}. A Kraver naps {n} times." for n in range(1, 951))
    assert "another game’s book" in add(text, game="kravestorm").stderr
    assert labels("kravestorm") == ""


@pytest.mark.parametrize(("typed", "status", "left"), [("y\n", 0, "1 2*"), ("\n", 2, "1 2 3*")])
def test_a_terminal_is_told_what_will_happen_and_asked(
    three, data, labels, in_a_terminal, typed, status, left
):
    ended, shown = in_a_terminal("remove", "tea", "--edition", "3", "--data", data, typed=typed)
    assert 'The current edition will be "2".' in shown
    assert (ended, labels()) == (status, left)


@pytest.mark.parametrize(
    "editions",
    [
        [("7 October 2022", "October 2022"), ("November 14, 2025", "b"), ("2026-01-16", "a")],
        [("Version 1.2", "z"), ("Version 1.9", "y"), ("Version 1.10", "x")],
        [("", "October 2022"), ("2025-11-14", "autumn"), ("", "2026")],
        [("", "v1.9"), ("Version 1.10", "spring"), ("", "2.0 errata")],
        [("2024-01-01", "2030-01-01"), ("2024-01-02", "2020-01-01"), ("2024-01-03", "c")],
    ],
    ids=["dates", "versions", "dates in labels", "versions in labels", "the book before its label"],
)
def test_editions_are_in_their_own_order(add, run, labels, data, editions):
    for place in (1, 2, 0):
        imprint, label = editions[place]
        added = add(book(imprint, ("naps", "hums", "sighs")[place]), "--edition", label)
        assert "No date or version" not in added.output
    first, second, third = (label for _, label in editions)
    assert labels() == f"{first} {second} {third}*"
    site = create_app(data).test_client()
    latest = site.get("/api/v1/tea/diff").json
    assert (latest["old"], latest["new"], latest["direction"]) == (second, third, "forwards")
    steps = re.findall("From “(.*?)” to “(.*?)”", site.get("/tea/rules/1.1").text)
    assert steps == [(second, third), (first, second)]
    assert "runs backwards" in run("diff", "tea", third, first).stdout


def test_where_nothing_tells_the_order_it_is_said(add, run, labels, data):
    add(book("2026-01-16"))
    site = create_app(data).test_client()
    told = [add(book(verb="hums"), "--edition", "spring").stdout, run("editions", "tea").stdout]
    told += [run("diff", "tea", "2026-01-16", "spring").stdout]
    told += [site.get(path).text for path in ("/tea/diff", "/tea/rules/1.1")]
    assert all("No date or version tells" in each for each in told)
    add(book("2022-10-07", "sighs"))
    assert "spring*" in labels()


def test_the_day_of_an_import_is_not_the_books_date(add):
    add(book())
    assert "No date or version" in add(book("2001-01-01", "hums")).stdout


def test_an_earlier_edition_is_not_said_to_have_removed_later_rules(run, rulebooks):
    said = run("import", rulebooks / "fab-cr-earlier.txt").stdout
    [added] = re.findall(r"Added since: ([\d.a-z]+)", said)
    assert "was not yet added" in run("rule", "fab", added).stdout


def test_removing_needs_a_yes(three, run, labels):
    refused = run("remove", "tea", input="y\n")
    assert (refused.exit_code, labels()) == (2, "1 2 3*")
    assert 'editions "1", "2", "3" of Tea Duel' in refused.stderr


def test_a_running_site_follows_each_removal_and_each_way_back(three, run, labels, data):
    site = create_app(data).test_client()

    def found():
        answer = site.get("/api/v1/tea/search?q=guest kettle")
        return answer.status_code == 200 and answer.json["results"][0]["snippet"].split()[2]

    steps = [("1 2 3*", "sighs"), ("1 2*", "hums"), ("1*", "naps"), ("", False)]
    for label, step in zip("321", steps[1:], strict=True):
        run("remove", "tea", "--edition", label, "--yes")
        assert (labels(), found()) == step
    assert "Tea Duel" not in site.get("/").text
    for step in reversed(steps[:-1]):
        run("remove", "tea", "--undo")
        assert (labels(), found()) == step
    assert run("remove", "tea", "--undo").exit_code == 2


def test_a_game_comes_back_as_it_was(three, add, run, labels, data):
    add(book("Version 1"), "--title", "High Tea", "--current")
    run("remove", "tea", "--edition", "2", "--yes")
    run("remove", "tea", "--yes")
    run("remove", "tea", "--undo")
    assert labels() == "1* 3"
    assert "High Tea" in create_app(data).test_client().get("/tea/").text


@pytest.mark.parametrize("which", [[], ["--edition", "2"]])
def test_removing_twice_keeps_the_way_back(three, run, labels, which):
    run("remove", "tea", *which, "--yes")
    again = run("remove", "tea", *which, "--yes")
    assert (again.exit_code, "removed already" in again.stderr) == (2, True)
    run("remove", "tea", "--undo")
    assert labels() == "1 2 3*"


def test_a_label_that_is_used_again_loses_neither_text(three, add, run, labels):
    run("remove", "tea", "--edition", "3", "--yes")
    add(book("Version 3", "yodels"))
    assert '"3 (2)"' in run("remove", "tea", "--undo").stdout
    assert sorted(labels().split("1 2 ")[1].replace("3 (2)", "old").split()) == ["3*", "old"]
    assert "[-sighs-] {+yodels+}" in run("diff", "tea", "3 (2)", "3").stdout
    assert run("remove", "tea", "--undo").exit_code == 2


def test_importing_a_removed_text_puts_it_back(three, add, run, labels):
    run("remove", "tea", "--edition", "3", "--yes")
    add(book("Version 3", "sighs"))
    assert (labels(), run("remove", "tea", "--undo").exit_code) == ("1 2 3*", 2)


def test_a_removed_games_id_is_free_for_another(three, add, run):
    run("remove", "tea", "--yes")
    assert json.loads(add(OTHER_GAME, "--json").stdout)["imports"][0]["title"] == "Moon Race"


def test_a_shipped_game_loses_only_its_official_text(run, import_wording, tmp_path):
    def kravestorm(*arguments):
        return run(arguments[0], "kravestorm", *arguments[1:], "--data", tmp_path)

    assert "comes with Rulesite" in kravestorm("remove", "--yes").stderr
    import_wording("Bow to the teapot.")
    assert "summary stays" in kravestorm("remove", "--yes").stdout
    assert json.loads(kravestorm("rule", "1.1", "--json").stdout)["layer"] == "plain"
    kravestorm("remove", "--undo")
    assert "teapot" in kravestorm("rule", "1.1").stdout


def test_a_file_that_windows_holds_open_is_waited_for(three, run, labels, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, Path.replace

    def refusing(*paths):
        if refusals:
            raise refusals.pop()
        return replace(*paths)

    monkeypatch.setattr(Path, "replace", refusing)
    run("remove", "tea", "--edition", "3", "--yes")
    assert (labels(), refusals) == ("1 2*", [])


def test_a_removal_waits_for_another_writer(three, run, labels, data):
    with ThreadPoolExecutor() as pool:
        with sole_writer(data):
            plan = plan_removal(data, "tea", "3")
            removing = pool.submit(remove, data, "tea", "3", seal=plan.seal)
            assert not wait([removing], timeout=0.3).done
        removing.result()
    assert labels() == "1 2*"


def test_the_ways_back_that_are_printed_work(add, run, labels):
    def go_back(said):
        [command] = re.findall(r"back: rulesite (.*)", said.stdout)
        assert CliRunner().invoke(main, shlex.split(command)).exit_code == 0

    add(book("Version 1"), "--edition", "Ana's $HOME")
    go_back(add(book("Version 2", "hums")))
    go_back(run("remove", "tea", "--yes"))
    assert labels() == "Ana's $HOME* 2"


def test_rulings_under_an_edition_are_counted_and_kept(
    run, import_wording, client_as, data, worked
):
    import_wording("Bow to the teapot.")
    judge = client_as(data)
    judge.submit("/kravestorm/rulings", scenario=worked, question="Q?", answer="A.", judge="Ana")
    assert "1 ruling in the log" in run("remove", "kravestorm").stderr
    run("remove", "kravestorm", "--yes")
    assert "Official text, invented" in judge.get("/kravestorm/rulings/1").text


def test_the_rules_and_the_notes_go_together_or_apart(run, labels, rulebooks):
    files = rulebooks / "fab-cr-2.14.0.txt", rulebooks / "fab-compendium-of-rathe.txt"
    run("import", *files, "--edition", "x")
    assert "--document" in run("remove", "fab", "--edition", "x", "--yes").stderr
    run("remove", "fab", "--edition", "x", "--document", "notes", "--yes")
    assert labels("fab") == "x*"
    for arguments, left in [("--undo", "x* x*"), ("--yes", ""), ("--undo", "x* x*")]:
        run("remove", "fab", arguments)
        assert labels("fab") == left


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_bytes(b"{")])
def test_a_damaged_edition_can_be_removed(add, data, damage):
    add(book("Version 1"))
    damage(next(data.glob("books/tea/rules/editions/*")))
    command = [sys.executable, "-m", "rulesite", "remove", "tea", "--yes", "--data", data]
    subprocess.run(command, check=True, capture_output=True)
    assert create_app(data).test_client().get("/").status_code == 200


@pytest.mark.parametrize("game", ["tae", "../tea", ""])
@pytest.mark.parametrize("options", [["--yes"], ["--undo"]])
def test_an_unknown_game_is_refused(run, data, game, options):
    assert (run("remove", game, *options).exit_code, [*data.iterdir()]) == (2, [])


def test_a_backup_keeps_the_way_back(three, run, tmp_path_factory):
    copy = tmp_path_factory.mktemp("backups") / "copy"
    run("remove", "tea", "--yes")
    run("backup", copy)
    assert '"1", "2", "3"' in run("remove", "tea", "--undo", "--data", copy).stdout


def test_copying_into_a_folder_in_use_replaces_nothing(three, add, run, labels, data, tmp_path):
    add(book("Version 3", "yodels"), "--data", tmp_path / "other")
    add(book("Version 4", "snores"), "--data", tmp_path / "other")
    assert copy_books(tmp_path / "other", data) == (2, [])
    assert labels() == "1 2 3* 4"
    assert '"3 (2)"' in run("remove", "tea", "--undo").stdout


def test_a_page_that_is_out_of_date_removes_nothing(three, run, labels, client_as, data):
    head, path = client_as(data, "head-judge"), "/keys/editions/tea/remove?edition=3"
    seal = re.search(r'name="seal" value="(\w+)"', head.get(path).text)[1]
    run("remove", "tea", "--edition", "2", "--yes")
    assert "have changed since" in head.submit(path, seal=seal).text
    assert labels() == "1 3*"


@pytest.mark.parametrize("action", ["remove", "put-back", "current"])
def test_a_judge_cannot_change_editions(three, client_as, data, action):
    assert client_as(data).submit(f"/keys/editions/tea/{action}", edition="1").status_code == 403
