import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from rulesite.cli import main
from rulesite.event.log.log import Log
from rulesite.web import create_app

SAMPLE = Path(__file__).parents[3] / "scenario_dsl/decklists/sample-deck.txt"
LEGAL = SAMPLE.read_text(encoding="utf-8")
UNHEADED = LEGAL.replace("Whispers (3)", "Others:").replace("Nektheries (18)\n", "")
UNMARKED_SIDE = LEGAL.replace("Sideboard (4)\n", "")


@pytest.fixture
def deck(plain_data):
    def invoke(*arguments, given=None, game="kravestorm"):
        return CliRunner().invoke(main, ["deck", game, *arguments, "--data", plain_data], given)

    return invoke


@pytest.mark.parametrize(
    ("text", "exit_status", "status", "words"),
    [
        (LEGAL, 0, "legal", "Taken for granted"),
        (LEGAL + "1 Bog Brute", 1, "illegal", "[6.2.2, 6.2.6; lines 2, 31]"),
        (UNHEADED, 2, "question", '"Brone Well" is a Nekthery'),
        (UNMARKED_SIDE, 2, "question", "Where are the cards from “Stone Newt” on?"),
        (LEGAL + "1 Brone Well", 2, "unsettled", "the rules do not say"),
    ],
)
def test_the_command_and_the_api_agree(deck, client, text, exit_status, status, words):
    result = deck("-", given=text)
    assert (result.exit_code, words in result.stdout) == (exit_status, True)
    report = json.loads(deck("-", "--json", given=text.encode("utf-16")).stdout)
    assert report["status"] == status
    assert client.post("/api/v1/kravestorm/deck", data=text).json == report


def test_unusable_input(deck, tmp_path):
    assert deck(str(SAMPLE)).exit_code == 0
    for result, words in [
        (deck("-", given="2 Ogre\n1.5 Imp"), "<stdin>:2:1: "),
        (deck(str(tmp_path / "absent")), "Cannot read"),
        (deck("-", given="2 Ogre\n" * 9000), "50,000 bytes"),
        (deck(str(SAMPLE), game="kravestrom"), "kravestorm"),
    ]:
        assert (result.exit_code, words in result.stderr) == (2, True)


def test_running_a_scenario_does_not_load_the_deck_check():
    code = "import sys, scenario_dsl.games.kravestorm; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8"
    ).stdout
    assert "scenario_dsl.games.kravestorm" in loaded
    assert "decklists" not in loaded and "deck_building" not in loaded


def test_the_page_keeps_the_list_as_text(client):
    for text, status in [("3 <b>Ogre</b>", 200), ("2 Imp\n2.7 <b>Ogre</b>", 400)]:
        response = client.post("/kravestorm/deck", data={"list": text})
        assert response.status_code == status
        assert "&lt;b&gt;Ogre&lt;/b&gt;</textarea>" in response.text
        assert "<b>" not in response.text


def test_a_list_that_is_too_long_is_handed_back(client):
    response = client.post("/kravestorm/deck", data={"list": "2 Ogre\n" * 9000})
    assert (response.status_code, response.text.count("2 Ogre")) == (400, 9000)
    assert client.post("/api/v1/kravestorm/deck", data="2 Ogre\n" * 9000).status_code == 413


def test_the_command_and_the_site_take_types_from_the_card_pool(tmp_path):
    Log(tmp_path).add_cards("kravestorm", {"Stone Newt": 'card "Stone Newt": whisper'})
    site = create_app(tmp_path).test_client()
    page = site.post("/kravestorm/deck", data={"list": LEGAL})
    assert "2 copies of the Whisper Stone Newt" in page.text
    result = CliRunner().invoke(
        main, ["deck", "kravestorm", "-", "--json", "--data", tmp_path], LEGAL
    )
    assert result.exit_code == 1
    assert json.loads(result.stdout) == site.post("/api/v1/kravestorm/deck", data=LEGAL).json


def test_the_command_can_be_told_an_answer(deck):
    [question] = json.loads(deck("-", "--json", given=UNMARKED_SIDE).stdout)["questions"]
    side, main_deck = (answer["line"] for answer in question["answers"][:2])
    asked = deck("-", given=UNMARKED_SIDE)
    assert (asked.exit_code, side in asked.stdout) == (2, True)
    told = deck("-", "--answer", side, given=UNMARKED_SIDE)
    assert told.exit_code == 0
    assert re.search(r"27 +2 Stone Newt += 2 x Stone Newt \(Sideboard\)", told.stdout)
    assert deck("-", "--answer", main_deck, given=UNMARKED_SIDE + side).exit_code == 1


def test_an_answer_that_is_no_answer_is_not_counted_as_a_card(deck):
    result = deck(str(SAMPLE), "--answer", "yes")
    assert (result.exit_code, "“yes” is not an answer" in result.stderr) == (2, True)
