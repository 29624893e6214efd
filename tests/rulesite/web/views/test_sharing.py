import html
import random
import re

import pytest

from rulesite import links
from rulesite.web import create_app
from rulesite.web.serving.site import site_of
from scenario_dsl import InputError

JUDGE = "/kravestorm/judge"
HALL = "http://hall.test:8000"


def padded(text, count):
    """With a comment that does not compress: it adds about 1.8 characters of token a byte."""
    return f"{text}# {random.Random(0).randbytes(count).hex()}\n"


def attribute(page, element, name):
    return html.unescape(re.search(f'id="{element}"[^>]* {name}="([^"]*)"', page)[1])


def ruled(client, text, site=HALL):
    return client.post(JUDGE, data={"scenario": text}, base_url=site, follow_redirects=True).text


def as_text(client, text):
    return attribute(ruled(client, text), "share-text", "data-copy")


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """A client of a fresh site, and the texts that the site has stored."""
    app, stored = create_app(tmp_path), set()
    log = site_of(app).log
    store = log.store_link
    monkeypatch.setattr(log, "store_link", lambda text: stored.add(text) or store(text))
    return app.test_client(), stored


def test_a_link_opens_on_another_site_and_stores_nothing(watched, client, worked):
    own, stored = watched
    page = ruled(own, worked)
    assert "short link" not in page + own.get(attribute(page, "share-qr", "href")).text
    assert not stored
    assert "20 to 17 HP" in client.get(attribute(page, "share-link", "data-copy")).text


def test_a_text_too_long_for_a_code_is_stored_only_when_the_code_is_asked_for(watched, worked):
    client, stored = watched
    text = padded(worked, 800)
    page = ruled(client, text)
    assert "?s=" in attribute(page, "share-link", "data-copy")
    assert not stored
    assert "Store it and show the code" in client.get(attribute(page, "share-qr", "href")).text
    assert not stored
    code = client.post(attribute(page, "share-qr", "href")).text
    assert "too long for a QR code" in code
    assert stored == {text}
    assert text[-100:] in client.get(re.search(r'href="([^"]*\?l=\w+)"', code)[1]).text


def test_a_text_too_long_for_an_address_gets_a_short_link(watched, client, worked):
    own, stored = watched
    text = padded(worked, 2500)
    for route in ("mistakes", "completions"):
        assert own.post(f"{JUDGE}/{route}", data={"scenario": text}).status_code == 200
    assert not stored
    page = ruled(own, text)
    assert "too long for a link to hold" in page
    link = attribute(page, "share-link", "data-copy")
    assert len(link) < 60
    assert text[-100:] in own.get(link).text
    assert "only on the site that made it" in client.get(link).text


def test_the_ruling_is_still_given_when_no_link_can_be_stored(tmp_path, monkeypatch, worked):
    def full(text):
        raise InputError("The room is used up.")

    app = create_app(tmp_path)
    monkeypatch.setattr(site_of(app).log, "store_link", full)
    page = ruled(app.test_client(), padded(worked, 2500))
    assert "There is no link to this ruling. The room is used up." in page
    assert "20 to 17 HP" in attribute(page, "share-text", "data-copy")


@pytest.mark.parametrize("path", [JUDGE, f"{JUDGE}/qr"])
def test_a_cut_link_gets_a_message(client, worked, path):
    page = client.get(f"{path}?s={links.encode(worked)[:-20]}")
    assert page.status_code == 400
    assert "cut short" in page.text


@pytest.mark.parametrize(
    ("host", "warned"),
    [
        ("localhost", True),
        ("127.0.0.1:8000", True),
        ("[::1]:8000", True),
        ("0.0.0.0:8000", True),
        ("192.168.1.20:8000", False),
        ("hall.test", False),
    ],
)
def test_a_code_for_this_computer_alone_has_a_warning(client, worked, host, warned):
    page = client.get(f"{JUDGE}/qr?s={links.encode(worked)}", headers={"Host": host}).text
    assert ("No phone can open this" in page) == warned


def test_the_text_has_question_verdict_rules_layer_and_link(client, worked):
    question, verdict, *rest, layer, link = as_text(client, worked).splitlines()
    assert question == "Question: Does Thornback strike back, and how much reaches the Capital?"
    assert verdict.startswith("Verdict: ")
    assert "20 to 17 HP" in verdict
    assert "- 17.3.10 The status bonus costs the attacker nothing" in rest
    assert "Plain-language edition. Model-written summary" in layer
    assert links.decode(link.removeprefix(f"{HALL}{JUDGE}?s=")) == worked


def test_the_text_names_the_official_edition(official_client, worked):
    assert "Official text, edition test." in as_text(official_client, worked)


def test_the_text_keeps_what_is_unsettled(client, unsettled):
    text = as_text(client, unsettled)
    for part in ("under the reading used", "does not settle", "20 to 16 HP", "20 to 17 HP"):
        assert part in text


def test_the_text_keeps_chances_and_illegal_lines(client, gamble, illegal):
    assert "chance 3/10" in as_text(client, gamble)
    assert 'First illegal line: Ana attacks Ben with "Bog Brute"' in as_text(client, illegal)
