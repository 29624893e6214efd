"""The judge page's form, as a browser with no scripts posts it, and what is said after an edit."""

import json
import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from rulesite import links
from rulesite.web import create_app
from rulesite.web.serving.site import site_of

GAME = "kravestorm"
JUDGE = f"/{GAME}/judge"
BOARD = """game kravestorm
player Ana  # on the left
  garrison "Ox" (kraver, hp 5, attack 4), "Imp" (kraver, hp 1, attack 1)
player Ben
  garrison "Toad" (kraver, hp 3, attack 1)
turn Ana, attack phase
"""


def post(client, text=BOARD, path=JUDGE, **fields):
    data = {"scenario": text, "open": "", **fields}
    return client.post(path, data=data, follow_redirects=True)


def text_of(page):
    return unescape(re.search(r'(?s)<textarea id="scenario"[^>]*>\n(.*?)</textarea>', page)[1])


def unfolded(page):
    return re.findall(r'class="unfolded" role="group" aria-label="([^"]+)"', page.text)


def test_a_board_with_no_script_has_no_verdict(client):
    page = post(client)
    assert (page.status_code, 'class="verdict' in page.text) == (200, False)
    assert "Attack Ben with Ox" in page.text


def test_fields_are_applied_before_the_button_and_only_if_changed(client):
    fields = {"set:p1.hp": "9", "was:p1.hp": "20", "set:p0.hp": "7", "was:p0.hp": "7"}
    text = text_of(post(client, more="p1.hp", **fields).text)
    assert re.findall(r"capital \(hp (\d+)\)", text) == ["10"]


def test_a_refused_value_is_explained_and_handed_back(client):
    page = post(client, **{"set:p0.hp": "<b>ten", "was:p0.hp": "20"})
    assert (page.status_code, text_of(page.text)) == (400, BOARD)
    assert 'value="&lt;b&gt;ten"' in page.text
    assert "Capital HP must be a whole number" in page.text


@pytest.mark.parametrize(
    "fields",
    [
        *({"add": bad} for bad in ("", "7", "[[0]]", '[["0", "x"]]', '[[99, "x"]]', "[" * 9999)),
        {"add": '[[0, "\\ud800"]]'},
        {"use": "p7.hp=3"},
        {"more": "turn.step"},
    ],
    ids=lambda fields: str(fields)[:30],
)
def test_an_unusable_edit_is_refused_and_the_text_kept(client, fields):
    page = post(client, **fields)
    assert (page.status_code, text_of(page.text)) == (400, BOARD)
    assert 'class="refused' in page.text


@pytest.mark.parametrize(
    ("control", "expected"),
    [
        ("p0.garrison.0.right", ["Ox"]),
        ("p0.garrison.0.status=wasted", ["Ox"]),
        ("p0.garrison.0.remove", []),
        ("p1.garrison.add-kraver", ["Kraver 1"]),
    ],
)
def test_what_is_unfolded_follows_the_card(client, control, expected):
    assert unfolded(post(client, open="p0.garrison.0", use=control)) == expected


def test_the_active_players_actions_come_first_and_illegal_ones_say_why(client):
    page = post(client, BOARD.replace("turn Ana", "turn Ben")).text
    assert page.index("Attack Ana with Toad") < page.index("Attack Ben with Ox")
    barred = page.partition("Attack Ben with Ox")[2].partition("</li>")[0]
    assert "Illegal" in barred
    assert "/rules/17.1.1" in barred


def test_a_card_of_the_pool_brings_its_definition_into_the_link(tmp_path):
    app = create_app(tmp_path)
    card = 'card "Hall Yak": kraver, hp 7, attack 2'
    site_of(app).log.add_cards(GAME, {"Hall Yak": card})
    page = post(app.test_client(), use="p1.garrison.find=Hall Yak")
    assert card in links.decode(page.request.args["s"])


def test_the_events_reading_is_followed_said_and_carried_where_it_matters(tmp_path, unsettled):
    app = create_app(tmp_path)
    client, question = app.test_client(), "combat-keyword-category"
    [met] = client.post("/api/v1/run", data=unsettled).json["scenarios"][0]["unsettled"]
    site_of(app).log.fix_reading(GAME, question, met["other"])

    posted = client.post(JUDGE, data={"scenario": unsettled, "open": ""})
    [token] = parse_qs(urlsplit(posted.location).query)["s"]
    assert f"reading {question} = {met['other']}" in links.decode(token)
    page = client.get(posted.location).text
    assert "follows the event’s reading" in page
    assert "On the question “<a " in page

    attack = json.dumps([[0, 'Ana attacks Ben with "Ox"']])
    assert "reading" not in text_of(post(client, add=attack).text)

    own = f"reading {question} = {met['reading']}"
    page = post(client, unsettled.replace("player Ana", f"{own}\nplayer Ana"))
    assert re.findall("reading .*", text_of(page.text)) == [own]
    assert "but the head judge fixed" in page.text


TIE = """game wonders
player Ana
  realm 1 "Elk" (wonder, power 3)
player Ben
  realm 1 "Asp" (wonder, power 3, deathstrike)
turn Ana, round 1
Ana attacks
"""
DISPUTED = """game fab
player Ana
  hand "Hyper Inflation" (blue)
player Ben
  hand "Parry" (generic defense reaction, red, cost 0, defense 1)
  resources 1
Ana plays "Hyper Inflation" (blue)
"""


def part(page, pattern):
    return unescape(re.search(pattern, page, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("text", "said"),
    [(TIE, "Deathstrike only for an attacker"), (DISPUTED, "the card data gives power 4")],
    ids=["a gap", "a disputed figure"],
)
def test_a_caveat_is_beside_the_verdict_in_its_copy_and_in_the_api(client, text, said):
    page = post(client, text, f"/{text.split()[1]}/judge").text
    assert said in part(page, r'<section class="verdict(.*?)</section>')
    assert said in part(page, r'id="share-text"[^>]*data-copy="(.*?)"')
    assert said in " ".join(client.post("/api/v1/run", data=text).json["scenarios"][0]["caveats"])


@pytest.mark.parametrize("how", ["tapped", "typed"])
def test_an_edited_library_ruling_is_no_longer_that_ruling(client, worked, how):
    tap = {"more": "p0.garrison.0.attack"} if how == "tapped" else {}
    page = post(client, worked if tap else worked.replace("attack 4", "attack 5"), **tap).text
    assert "20 to 16 HP" in page  # 17.3.9: 1 kills the Wasted 3 HP, and 4 are left.
    assert not re.search(r"(?m)^ *(scenario|question|ruling|expect)", text_of(page))
    assert "no longer the library’s ruling" in page
    assert "Failed" not in page


def test_a_library_ruling_that_is_only_looked_at_stays_whole(client, worked):
    assert text_of(post(client, worked, fold="p0.garrison.0").text) == worked


def test_a_reaction_is_not_listed_as_both_legal_and_illegal(client):
    happens = part(post(client, DISPUTED, "/fab/judge").text, r'id="g-script"(.*?)</section>')
    assert re.findall(r'class="(button[^"]*)"[^>]*>Play Parry', happens) == ["button"]


def test_another_games_scenario_is_answered_on_its_own_page(client):
    linked = client.get(f"{JUDGE}?s={links.encode(DISPUTED)}", follow_redirects=True)
    assert (linked.request.path, "20 to 18 life" in linked.text) == ("/fab/judge", True)
    assert "20 to 18 life" in post(client, DISPUTED, run="").text
    typed = client.post(JUDGE, data={"scenario": DISPUTED}, headers={"X-Requested-With": "fetch"})
    assert 'formaction="/fab/judge">Run it as Flesh and Blood' in typed.text


def test_looking_at_an_outcome_answers_nothing(client, gamble):
    page = post(client, gamble, outcome="5").text
    assert text_of(page) == gamble
    assert 'id="ruling-1-outcome-5" class="one-outcome" open' in page
    assert "there are 5 outcomes" in page
