"""What the judge page says around a verdict, and after an edit."""

import re
from html import unescape

import pytest

from rulesite.event import links

JUDGE = "/kravestorm/judge"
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


def post(client, text, path=JUDGE, **fields):
    data = {"scenario": text, "open": "", **fields}
    return client.post(path, data=data, follow_redirects=True).text


def part(page, pattern):
    return unescape(re.search(pattern, page, re.DOTALL)[1])


def text_of(page):
    return part(page, r"<textarea[^>]*>\n(.*?)</textarea>")


@pytest.mark.parametrize(
    ("text", "said"),
    [(TIE, "Deathstrike only for an attacker"), (DISPUTED, "the card data gives power 4")],
    ids=["a gap", "a disputed figure"],
)
def test_a_caveat_is_beside_the_verdict_in_its_copy_and_in_the_api(client, text, said):
    page = post(client, text, f"/{text.split()[1]}/judge")
    assert said in part(page, r'<section class="verdict(.*?)</section>')
    assert said in part(page, r'id="share-text"[^>]*data-copy="(.*?)"')
    assert said in " ".join(client.post("/api/v1/run", data=text).json["scenarios"][0]["caveats"])


@pytest.mark.parametrize("how", ["tapped", "typed"])
def test_an_edited_library_ruling_is_no_longer_that_ruling(client, worked, how):
    tap = {"more": "p0.garrison.0.attack"} if how == "tapped" else {}
    page = post(client, worked if tap else worked.replace("attack 4", "attack 5"), **tap)
    assert "20 to 16 HP" in page  # 17.3.9: 1 kills the Wasted 3 HP, and 4 are left.
    assert not re.search(r"(?m)^ *(scenario|question|ruling|expect)", text_of(page))
    assert "no longer the library’s ruling" in page
    assert "Failed" not in page


def test_a_library_ruling_that_is_only_looked_at_stays_whole(client, worked):
    assert text_of(post(client, worked, fold="p0.garrison.0")) == worked


def test_a_reaction_is_not_listed_as_both_legal_and_illegal(client):
    happens = part(post(client, DISPUTED, "/fab/judge"), r'id="g-script"(.*?)</section>')
    assert re.findall(r'class="(button[^"]*)"[^>]*>Play Parry', happens) == ["button"]


def test_another_games_scenario_is_answered_on_its_own_page(client):
    linked = client.get(f"{JUDGE}?s={links.encode(DISPUTED)}", follow_redirects=True)
    assert (linked.request.path, "20 to 18 life" in linked.text) == ("/fab/judge", True)
    assert "20 to 18 life" in post(client, DISPUTED, run="")
    typed = client.post(JUDGE, data={"scenario": DISPUTED}, headers={"X-Requested-With": "fetch"})
    assert 'formaction="/fab/judge">Run it as Flesh and Blood' in typed.text


def test_looking_at_an_outcome_answers_nothing(client, gamble):
    page = post(client, gamble, outcome="5")
    assert text_of(page) == gamble
    assert 'id="ruling-1-outcome-5" class="one-outcome" open' in page
    assert "there are 5 outcomes" in page
