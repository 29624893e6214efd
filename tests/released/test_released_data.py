"""What users stored with a release opens whole today. README.md says how the files were made.

The expected values are what was typed into the release. Only commands and pages are used, so that
the formats and the code under them are free to change.
"""

import html
import json
import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from rulesite.web import create_app

RELEASE = Path(__file__).parent / "31534d7"
HANDED_OUT = json.loads((RELEASE / "handed-out.json").read_text(encoding="utf-8"))
GAMES = ("kravestorm", "fab", "wonders", "redfaction")


class Saved(NamedTuple):
    game: str
    question: str
    #: Answers, judges, events, tags, reasons and scenario lines, of every version.
    words: list[str]
    versions: int = 1
    withdrawn: bool = False


RULINGS = {
    1: Saved(
        "kravestorm",
        "How much reaches the Capital?",
        ["Two points.", "Three points, by", "Ana", "Ben", "Example Cup", "Miscounted", "hp 17"],
        versions=2,
    ),
    2: Saved(
        "fab",
        "Do the Boots survive defending?",
        ["defense left", "Zoë 李", "défense", "temper", "Tagged", "expect Ben has life 18"],
        versions=2,
    ),
    3: Saved(
        "wonders",
        "Does the Hare take the stone?",
        ["It does.", "with 4 power to 3.", "Wrong table", "Right table after all", "stones"],
        versions=3,
    ),
    4: Saved(
        "redfaction",
        "Does the Miner get through?",
        ["No.", "It is stopped, and scores for Ana.", "Side Event", "Fuller"],
        versions=2,
    ),
    5: Saved(
        "kravestorm",
        "May the Ox attack before the Attack Phase?",
        ["No: <b>wait</b> for it.", "timing", "Asked twice", "expect refused"],
        versions=2,
        withdrawn=True,
    ),
    6: Saved(
        "kravestorm",
        "Does Pierce work once the attacker is Exhausted?",
        ["As the head judge has fixed it.", "pierce", "Pike Brute"],
    ),
}
READINGS = {
    "kravestorm": "combat-keyword-category = permanent",
    "wonders": "nonpositive-power = dies",
    "redfaction": "seven-point-timing = phase",
}


def rulesite(data, *arguments):
    result = CliRunner().invoke(main, [*map(str, arguments), "--json", "--data", str(data)])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def words(response):
    assert response.status_code == 200
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", response.text)).split())


def signed_in(data, key):
    client = create_app(data).test_client()
    client.get("/keys/open", query_string={"key": key}, follow_redirects=True)
    return client


def listed(client, game, **query):
    page = client.get(f"/{game}/rulings", query_string=query)
    assert page.status_code == 200
    return {int(number) for number in re.findall(r'/rulings/(\d+)"', page.text)}


def fields_of(page):
    """What a browser would send from the page's form, untouched."""
    found = re.findall(r'<input[^>]*name="(\w+)"[^>]*value="([^"]*)"', page.text)
    found += re.findall(r'(?s)<textarea[^>]*name="(\w+)"[^>]*>\n(.*?)</textarea>', page.text)
    return {name: html.unescape(value) for name, value in found}


def assert_whole(client, number, saved):
    assert_shows(words(client.get(f"/{saved.game}/rulings/{number}")), saved)


def assert_shows(page, saved):
    assert [each for each in (saved.question, *saved.words) if each not in page] == []
    assert len(set(re.findall(r"Version (\d+):", page))) == saved.versions - 1
    assert ("Do not rule by this" in page) == saved.withdrawn
    assert "No longer holds" not in page


def assert_all_rulings(data):
    """Under any numbers: the release's exported files do not hold them."""
    client = create_app(data).test_client()
    pages = {}
    for game, withdrawn in {(saved.game, saved.withdrawn) for saved in RULINGS.values()}:
        numbers = listed(client, game, **({"show": "withdrawn"} if withdrawn else {}))
        pages[game, withdrawn] = [words(client.get(f"/{game}/rulings/{n}")) for n in numbers]
    for saved in RULINGS.values():
        [page] = [page for page in pages[saved.game, saved.withdrawn] if saved.question in page]
        assert_shows(page, saved)


@pytest.fixture(params=["data", "backup"])
def folder(request, tmp_path):
    return shutil.copytree(RELEASE / request.param, tmp_path / "data")


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(RELEASE / "data", tmp_path / "data")


def test_every_ruling_keeps_its_number_and_its_versions(folder):
    client = create_app(folder).test_client()
    for number, saved in RULINGS.items():
        assert_whole(client, number, saved)
    assert [listed(client, game) for game in GAMES] == [{1, 6}, {2}, {3}, {4}]
    assert listed(client, "kravestorm", show="withdrawn") == {5}
    assert listed(client, "kravestorm", tag="wasted") == {1}
    assert listed(client, "kravestorm", judge="Ana", event="Example Cup") == {6}
    assert "31 Dec 2026" in words(client.get("/fab/rulings/2"))


def test_the_pool_is_there(folder):
    client = create_app(folder).test_client()
    pool = words(client.get("/kravestorm/cards"))
    for definition in (
        'card "Bog Brute": kraver, hp 5, attack 4, attack cost 1',
        "defense ethos: deal 1 damage to the attacker",
        'card "Hush": whisper effect: draw 1',
        'card "Crème Toad": kraver, hp 2, attack 1',
    ):
        assert definition in pool
    assert "Spare Imp" not in pool
    for game, name in [("fab", "Heavy Swing"), ("wonders", "Reed Hare"), ("redfaction", "Miner")]:
        assert f'card "{name}"' in words(client.get(f"/{game}/cards"))


def test_the_readings_are_still_fixed(data):
    head_judge = signed_in(data, HANDED_OUT["keys"]["head-judge"])
    for game, reading in READINGS.items():
        page = words(head_judge.get(f"/{game}/questions"))
        assert re.findall(r"Clear the event’s reading ?: (\S+ = \S+)", page) == [reading]


def test_every_link_opens_its_text(folder):
    client = create_app(folder).test_client()
    assert {link.partition("?")[2][0] for link in HANDED_OUT["links"]} == {"s", "l"}
    for link, text in HANDED_OUT["links"].items():
        assert " ".join(text.split()) in words(client.get(link))


def test_both_editions_are_there(folder):
    editions = rulesite(folder, "editions", "lantern")["editions"]
    assert [(e["label"], e["current"]) for e in editions] == [("spring", False), ("summer", True)]
    changes = rulesite(folder, "diff", "lantern", "spring", "summer")["changes"]
    assert {(c["change"], c["new"] or c["old"]) for c in changes} == {
        ("reworded", "1.1.1"),
        ("added", "1.1.3"),
        ("removed", "2.1.3"),
    }
    rule = rulesite(folder, "rule", "lantern", "1.1.2")
    assert "Zoë’s lantern burns its last measure" in rule["official"]
    assert rule["cites"] == ["2.1.1"]
    assert rulesite(folder, "search", "lantern", "firefly")["results"][0]["id"] == "1.1.3"
    client = create_app(folder).test_client()
    assert "Lantern Race" in words(client.get("/"))
    assert "starts with four measures of oil" in words(client.get("/lantern/rules/1.1.1"))
    assert "A space that joins two banks." in words(client.get("/lantern/glossary"))


def test_the_keys_open_what_they_did(data):
    keys = HANDED_OUT["keys"]
    assert {each["role"]: each["key"] for each in rulesite(data, "keys")["keys"]} == keys
    for key, statuses in [
        (keys["head-judge"], [200, 200]),
        (keys["judge"], [200, 403]),
        (HANDED_OUT["revoked"], [403, 403]),
    ]:
        client = signed_in(data, key)
        pages = [client.get(path) for path in ("/fab/rulings/2/amend", "/keys/import")]
        assert [page.status_code for page in pages] == statuses


def test_the_log_takes_more_and_loses_nothing_to_the_first_write(data):
    judge = signed_in(data, HANDED_OUT["keys"]["judge"])
    form = fields_of(judge.get("/fab/rulings/2/amend")) | {"judge": "Ben", "note": "Read again"}
    assert judge.post("/fab/rulings/2/amend", data=form | {"tags": "boots"}).status_code == 303
    new = fields_of(judge.post("/fab/rulings/new", data={"scenario": form["scenario"]}))
    assert judge.post("/fab/rulings", data=new | {"judge": "Ben"}).status_code == 303
    assert listed(judge, "fab") == {2, 7}
    for number, saved in (RULINGS | {2: RULINGS[2]._replace(versions=3)}).items():
        assert_whole(judge, number, saved)


def test_it_can_be_backed_up_and_exported_again(data, tmp_path):
    assert rulesite(data, "backup", tmp_path / "backup")["rulings"] == len(RULINGS)
    assert_all_rulings(tmp_path / "backup")
    rulesite(data, "export", "--rulings", "-o", tmp_path / "out")
    rulesite(tmp_path / "new", "load", tmp_path / "out")
    assert_all_rulings(tmp_path / "new")


def test_the_exported_folder_loads(data, tmp_path):
    rulesite(tmp_path / "new", "load", RELEASE / "exported")
    assert_all_rulings(tmp_path / "new")
    # The log that they came from knows them all.
    rulesite(data, "load", RELEASE / "exported")
    assert_all_rulings(data)


def test_the_sites_downloads_load(tmp_path):
    for game in GAMES:
        shutil.unpack_archive(RELEASE / f"{game}-rulings.zip", tmp_path / "unpacked")
    rulesite(tmp_path / "new", "load", tmp_path / "unpacked")
    assert_all_rulings(tmp_path / "new")
    rulesite(tmp_path / "zipped", "load", *RELEASE.glob("*.zip"))
    assert_all_rulings(tmp_path / "zipped")


def test_restoring_its_backup_revives_no_key(tmp_path):
    keys = rulesite(tmp_path / "new", "keys")["keys"]
    rulesite(tmp_path / "new", "restore", shutil.copytree(RELEASE / "backup", tmp_path / "backup"))
    assert_all_rulings(tmp_path / "new")
    assert rulesite(tmp_path / "new", "keys")["keys"] == keys
    assert len(rulesite(tmp_path / "new", "editions", "lantern")["editions"]) == 2
