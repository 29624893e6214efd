"""An altered copy of Kravestorm's rules, through the commands and the pages."""

import json
import re
import shutil
from dataclasses import replace

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from rulesite.event.log.log import Log
from rulesite.event.log.model import Version
from rulesite.web import create_app

NEW_RULE = "A <b>teapot</b> on the table halves all damage."


def altered(text):
    """A new 17.3.7 moves the rest of 17.3 down; 17.3.10 and a step grow; 19.1.13 goes."""
    text = re.sub(r"(?m)^17\.3\.10\..*", lambda rule: f"{rule[0]} Then have tea.", text)
    text = re.sub(r"\b17\.3\.(\d+)", lambda n: f"17.3.{int(n[1]) + (int(n[1]) >= 7)}", text)
    text = text.replace("\n17.3.8.", f"\n17.3.7. {NEW_RULE}\n\n17.3.8.", 1)
    text = re.sub(r"(?m)^(17\.2\.1\..*\n+1\. .*\n2\. )", r"\1Bow. ", text)
    return re.sub(r"(?m)^19\.1\.13\..*", "", text).replace("'", "’")


def invoke(data, *arguments, **more):
    return CliRunner().invoke(main, [*map(str, arguments), "--data", str(data)], **more)


@pytest.fixture(scope="module")
def imported(tmp_path_factory, rulebooks):
    data, original = tmp_path_factory.mktemp("editions"), rulebooks / "kravestorm.txt"
    copy = data / "altered.txt"
    copy.write_text(altered(original.read_text(encoding="utf-8")), encoding="utf-8")
    first = invoke(data, "import", original, "--edition", "old")
    return data, first.output, invoke(data, "import", copy, "--edition", "new").output


@pytest.fixture(scope="module")
def data(imported):
    return imported[0]


@pytest.fixture(scope="module")
def site(data):
    return create_app(data).test_client()


def test_the_import_says_what_differs(imported):
    _, first, second = imported
    assert "written for" not in first
    assert "17.3.7 to 17.3.8" in second
    assert "Removed: 19.1.13." in second


def test_the_diff(data, site):
    report = json.loads(invoke(data, "diff", "kravestorm", "old", "new", "--json").output)
    assert report == site.get("/api/v1/kravestorm/diff").json
    moved = {(f"17.3.{n}", f"17.3.{n + 1}", "renumbered") for n in range(7, 17) if n != 10}
    assert {(c["old"], c["new"], c["change"]) for c in report["changes"]} == moved | {
        ("17.2.1(2)", "17.2.1(2)", "reworded"),
        (None, "17.3.7", "added"),
        ("17.3.10", "17.3.11", "renumbered and reworded"),
        ("19.1.13", None, "removed"),
    }
    rulings = {ruling["title"]: ruling["rules"] for ruling in report["rulings"]}
    assert "17.3.10" in rulings["One point of attack costs an Exhausted Kraver 2 HP"]
    assert "Forecast rearranges the top of the Deck and leaves the rest alone" not in rulings
    assert "{+Then have tea.+}" in invoke(data, "diff", "kravestorm", "old", "new").output


def test_going_back_lists_rulings_by_the_numbers_that_they_cite(site):
    report = site.get("/api/v1/kravestorm/diff?old=new&new=old").json
    cited = {rule for ruling in report["rulings"] for rule in ruling["rules"]}
    assert "17.3.7" in cited
    assert not report["edition_warnings"]


def test_an_unknown_label_lists_those_there_are(data, site):
    result = invoke(data, "diff", "kravestorm", "old", "newer")
    assert (result.exit_code, '"old", "new"' in result.output) == (2, True)
    assert site.get("/kravestorm/diff?old=x").status_code == 404
    editions = json.loads(invoke(data, "editions", "kravestorm", "--json").output)["editions"]
    assert [(each["label"], each["current"]) for each in editions] == [("old", 0), ("new", 1)]


@pytest.mark.parametrize(
    ("citation", "change", "now", "was"),
    [
        ("17.3.7", "renumbered", "17.3.8", None),
        ("17.3.10", "renumbered and reworded", "17.3.11", "17.3.9"),
        ("17.3.17", "renumbered", None, "17.3.16"),
        ("17.2.1(2)", "reworded", "17.2.1(2)", "17.2.1(2)"),
        ("17.2.1", "parts changed", "17.2.1", "17.2.1"),
        ("17.3", "parts changed", "17.3", "17.3"),
        ("19.1.13", "removed", None, None),
    ],
)
def test_a_changed_rule_warns_everywhere(data, site, citation, change, now, was):
    [warning] = site.get(f"/api/v1/kravestorm/rules/{citation}").json["edition_warnings"]
    assert (warning["change"], warning["now"], warning["was"]) == (change, now, was)
    assert warning["message"] in invoke(data, "rule", "kravestorm", citation).output
    page = site.get(f"/kravestorm/rules/{citation}").text
    assert warning["brief"] in page or warning["message"] in page


def test_an_unchanged_rule_does_not_warn(site):
    assert site.get("/api/v1/kravestorm/rules/17.3.6").json["edition_warnings"] == []


def test_a_search_hit_warns(data, site):
    hit = site.get("/api/v1/kravestorm/search?q=teapot").json["results"][0]
    assert hit["edition_warnings"][0]["now"] == "17.3.8"
    assert "17.3.7 is now 17.3.8" in site.get("/kravestorm/search?q=teapot").text
    assert "17.3.7 is now 17.3.8" in invoke(data, "search", "kravestorm", "teapot").output


def test_a_ruling_and_its_steps_warn(data, site, worked):
    report = json.loads(invoke(data, "run", "-", "--json", input=worked).output)
    assert report == site.post("/api/v1/run", data=worked, content_type="text/plain").json
    [ruling] = report["scenarios"]
    assert {"17.3.7", "17.2.1(2)"} <= {warning["id"] for warning in ruling["edition_warnings"]}
    first, second = ruling["outcomes"][0]["trace"][:2]
    assert [warning["id"] for warning in first["edition_warnings"]] == ["17.2.1(2)"]
    assert second["edition_warnings"] == []
    terminal = invoke(data, "run", "-", input=worked).output
    assert "Official, now 17.3.8:" in terminal
    assert "teapot" not in terminal
    page = site.post("/kravestorm/judge", data={"scenario": worked}).text
    for shown in (terminal, page):
        assert shown.index("Rules behind this ruling have changed") < shown.index("Verdict")
        assert "17.2.1(2) is reworded." in shown


def test_the_same_edition_gives_no_warning(official_client, worked):
    answer = official_client.post("/api/v1/run", data=worked, content_type="text/plain")
    [ruling] = answer.json["scenarios"]
    assert (ruling["edition_differs"], ruling["edition_warnings"]) == (False, [])


def test_a_rule_page_follows_its_rule_back(site):
    assert "17.3.10 → 17.3.11" in site.get("/kravestorm/rules/17.3.11").text
    assert "the same in all 2 editions" in site.get("/kravestorm/rules/1.1").text


def test_the_page_filters_and_keeps_text_as_text(site, client):
    page = site.get("/kravestorm/diff?only=added").text
    assert "&lt;b&gt;teapot" in page
    assert "Then have tea" not in page
    assert "No edition is imported" in client.get("/kravestorm/diff").text


QUIET = """game kravestorm
scenario "Untouched"
  player Ana
  player Ben
  Ana concedes
  expect Ben wins

scenario "Named only"
  player Ana
  player Ben
  Ana concedes
  expect no rule 19.1.13
  expect no rule 17
  expect no rule 17.3.7
  expect no rule 17.3.1
  expect Ana wins
"""


@pytest.fixture
def own(tmp_path, worked):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "worked.scenario").write_text(worked, encoding="utf-8")
    (tmp_path / "quiet.scenario").write_text(QUIET, encoding="utf-8")
    return tmp_path


def changes_in(listed):
    return {r["id"]: (r["change"], r["old"], r["new"]) for r in listed["rules"]}


def test_the_diff_lists_an_authors_scenarios(data, own):
    result = invoke(data, "diff", "kravestorm", "old", "new", own, "--json")
    traced, named = json.loads(result.stdout)["scenarios"]
    assert result.exit_code == 0
    assert traced["file"] == str(own / "deep" / "worked.scenario")
    assert changes_in(traced)["17.3.10"] == ("renumbered and reworded", "17.3.10", "17.3.11")
    assert changes_in(traced)["17.3.7"] == ("renumbered", "17.3.7", "17.3.8")
    assert (named["title"], named["line"], named["passed"]) == ("Named only", 8, False)
    assert [(r["id"], r["change"], r["lines"]) for r in named["rules"]] == [
        ("17", "parts changed", [13]),
        ("19.1.13", "removed", [12]),
        ("17.3.7", "renumbered", [14]),
    ]


def test_going_back_keeps_the_numbers_that_scenarios_cite(data, own):
    report = json.loads(invoke(data, "diff", "kravestorm", "new", "old", own, "--json").stdout)
    found = changes_in(report["scenarios"][1])
    assert found["17.3.7"] == ("renumbered", "17.3.8", "17.3.7")
    assert found["19.1.13"] == ("added", None, "19.1.13")


def test_an_edition_against_itself_touches_no_scenario(data, own):
    shown = invoke(data, "diff", "kravestorm", "new", "new", own).stdout
    assert "Your scenarios that cite a changed rule: 0 of 3" in shown


def test_a_broken_file_does_not_hide_the_affected_scenarios(data, own):
    result = invoke(data, "diff", "kravestorm", "old", "new", own / "missing.scenario", own)
    assert (result.exit_code, "missing.scenario" in result.stderr) == (2, True)
    assert f"{own / 'quiet.scenario'}:8: Named only (fails)" in result.stdout
    assert "17.3.7: renumbered, now 17.3.8 (named on line 14)" in result.stdout
    assert "Library rulings" not in result.stdout


def test_the_diff_lists_the_logs_standing_rulings(data, tmp_path, worked):
    copy = shutil.copytree(data, tmp_path / "data")
    version = Version("Who dies?", "Nobody.", "Ana", "", (), "old", "2026-01-01T00:00:00", worked)
    others = replace(version, withdrawn=True), replace(version, scenario=QUIET.split("\n\n")[0])
    for number, each in enumerate((version, *others)):
        Log(copy).rulings.add("kravestorm", str(number) * 32, each)
    shown = invoke(copy, "diff", "kravestorm", "old", "new", "--log").stdout
    assert "Rulings in the log that cite a changed rule: 1 of 2\n  Ruling 1: Who dies?" in shown
    assert "17.3.10: renumbered and reworded, now 17.3.11" in shown


def test_the_coverage_page_marks_changed_rules_and_has_no_official_text(data, own):
    invoke(data, "coverage", "kravestorm", own / "deep", "--html", own / "page.html")
    page = (own / "page.html").read_text(encoding="utf-8")
    assert "In the current official edition the old 17.3.7 is now 17.3.8." in page
    assert "Then have tea" not in page
