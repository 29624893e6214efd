"""The pages, the search and the API for the event's own cards."""

import re
from html import unescape

import pytest

from rulesite import links
from rulesite.web import create_app
from rulesite.web.serving.site import site_of
from scenario_dsl.cardlists.importing.changes import import_list
from scenario_dsl.cardlists.importing.reading import read_pasted
from scenario_dsl.cardlists.store import CardStore

from .test_ruling_forms import Form

GAME = "kravestorm"
LIST = """Name,Type,Cost,HP,Attack,Species,Set,Text
Marsh Hawk,Kraver,1,3,2,Avian,First,Attack Ethos: Pierce
Fierce Boar,Kraver,2,5,3,Swine,First,Soma: Hardened
Grave Tax,Action,2,,,,Second,Bury target Kraver.
Odd <svg>Relic,Action,1,,,,Second,Attune your <svg>Capital.
"""


def store(data, cards=LIST):
    import_list(CardStore(data, GAME), read_pasted(GAME, cards), ["cards.csv"])


@pytest.fixture
def site(tmp_path):
    store(tmp_path)
    return create_app(tmp_path).test_client()


def listed(page):
    return [
        unescape(name) for name in re.findall(r'<span><span dir="auto">(.*?)</span>', page.text)
    ]


def hits(site, query, **filters):
    found = site.get(f"/api/v1/{GAME}/search", query_string={"q": query, **filters})
    return [hit["title"] for hit in found.json["results"]]


def test_a_cards_page_has_its_text_its_reading_and_its_rules(site):
    page = site.get(f"/{GAME}/set/Grave Tax", follow_redirects=True)
    assert page.request.path == f"/{GAME}/set/grave-tax"
    for part in ("Bury target Kraver.", "effect: bury target kraver", "/rules/29.2(bury)"):
        assert part in page.text


def test_an_unread_card_says_so_and_its_text_stays_text(site):
    page = site.get(f"/{GAME}/set/odd-svg-relic").text
    assert "<mark>Attune</mark>" in page
    others = (site.get(f"/{GAME}/{path}").text for path in ("set", "search?q=relic"))
    assert not any(re.search("<svg>", each) for each in (page, *others))


def test_a_card_that_is_not_there_suggests_the_nearest(site):
    page = site.get(f"/{GAME}/set/marsh-hwak")
    assert (page.status_code, "Marsh Hawk" in page.text) == (404, True)


@pytest.mark.parametrize(
    ("asked", "names"),
    [
        ("type=kraver", ["Fierce Boar", "Marsh Hawk"]),
        ("species=avian", ["Marsh Hawk"]),
        ("keyword=hardened", ["Fierce Boar"]),
        ("set=Second&unread=on", ["Odd <svg>Relic"]),
    ],
)
def test_the_index_has_filters(site, asked, names):
    assert listed(site.get(f"/{GAME}/set?{asked}")) == names


def test_a_long_index_has_pages(site, tmp_path):
    store(tmp_path, "Name,Type\n" + "".join(f"Spell {n:03},Action\n" for n in range(250)))
    pages = [listed(site.get(f"/{GAME}/set?page={page}")) for page in (1, 2, 3)]
    assert [name for page in pages for name in page] == [f"Spell {n:03}" for n in range(250)]


@pytest.mark.parametrize(
    "query",
    ["Marsh Hawk", "hawk", "mrash", "marsh hwak", "can Marsh Hawk attack when it is wasted"],
)
def test_search_leads_with_a_card_that_is_named(site, query):
    assert hits(site, query)[0] == "Marsh Hawk"


def test_search_finds_a_card_by_its_text_after_the_rules_of_those_words(site):
    assert "Grave Tax" in hits(site, "bury target kraver")
    found = hits(site, "pierce")
    assert found[0] == "Pierce"
    assert "Marsh Hawk" in found
    assert hits(site, "", type="action") == ["Grave Tax", "Odd <svg>Relic"]


def test_every_server_is_right_straight_after_a_replacement(site, tmp_path):
    other = create_app(tmp_path).test_client()
    assert hits(site, "hawk")[0] == hits(other, "hawk")[0] == "Marsh Hawk"
    store(tmp_path, LIST.replace("Marsh", "Fen"))
    assert hits(site, "hawk")[0] == hits(other, "hawk")[0] == "Fen Hawk"
    assert other.get(f"/{GAME}/set/marsh-hawk").status_code == 404


def test_the_pool_comes_first_and_shows_its_readings(site):
    card = 'card "Marsh Hawk": kraver, hp 9\n  printed: Deployment Ethos: Draw two cards.'
    site_of(site.application).log.add_cards(GAME, {"Marsh Hawk": card})
    assert listed(site.get(f"/{GAME}/set"))[:2] == ["Marsh Hawk", "Fierce Boar"]
    for path in ("set/marsh-hawk", "cards"):
        assert "deployment ethos: draw 2" in site.get(f"/{GAME}/{path}").text


def test_a_card_is_put_on_a_board_whose_link_needs_no_list(site):
    page = site.get(f"/{GAME}/judge?card=Grave Tax", follow_redirects=True)
    text = links.decode(page.request.args["s"])
    assert 'hand "Grave Tax"' in text
    assert "bury target kraver" in text


def test_a_link_says_when_its_card_has_since_changed(site, tmp_path):
    link = site.get(f"/{GAME}/judge?card=Grave Tax").location
    assert "now has another" not in site.get(link).text
    store(tmp_path, LIST.replace("Bury", "Destroy"))
    assert "now has another" in site.get(link).text


def test_a_saved_ruling_shows_the_reading_and_is_on_the_cards_page(site, tmp_path, client_as):
    board = 'game kravestorm\nplayer Ana\n  hand "Grave Tax"\nplayer Ben\nAna plays "Grave Tax"\n'
    judge = client_as(tmp_path)
    form = Form(judge, judge.submit(f"/{GAME}/rulings/new", scenario=board))
    form.send(question="Nothing to tax?", answer="No.", judge="Ana")
    assert "effect: bury target kraver" in site.get(f"/{GAME}/rulings/1").text
    assert "Nothing to tax?" in site.get(f"/{GAME}/set/grave-tax").text
    assert "Nothing to tax?" not in site.get(f"/{GAME}/set/marsh-hawk").text


def test_the_api_lists_cards_and_gives_a_reading(site):
    cards = site.get(f"/api/v1/{GAME}/cards?type=action").json["cards"]
    assert [card["id"] for card in cards] == ["grave-tax", "odd-svg-relic"]
    card = site.get(f"/api/v1/{GAME}/cards/grave tax").json
    assert (card["status"], card["reading"]) == ("read", ["effect: bury target kraver"])


def test_a_damaged_list_leaves_the_rules_and_the_judge_page_working(site, tmp_path):
    (tmp_path / "cards" / GAME / "current.json").write_text("{", encoding="utf-8")
    for path in ("search?q=pierce+damage", "judge", "rules/17.3.9"):
        assert site.get(f"/{GAME}/{path}").status_code == 200
    page = site.get(f"/{GAME}/set")
    assert (page.status_code, "damaged" in page.text) == (503, True)
