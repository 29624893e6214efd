import re
from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest

from rules_text.books.metadata import gaps, rule_questions
from scenario_dsl.library import library

QUESTIONS = rule_questions("kravestorm")
POINTS = [*QUESTIONS.values(), *gaps("kravestorm").values()]


@pytest.fixture(scope="module")
def articles(client):
    html = client.get("/kravestorm/questions").text
    return dict(re.findall(r'<article id="([^"]+)"(.*?)</article>', html, re.DOTALL))


def links(html):
    return [unescape(href) for href in re.findall(r'href="([^"]+)"', html)]


def test_the_contents_lead_to_a_page_that_says_whose_readings_these_are(client):
    assert "/kravestorm/questions" in links(client.get("/kravestorm/").text)
    text = unescape(client.get("/kravestorm/questions").text)
    assert "model-derived" in text
    assert "not the publisher's rulings" in text


def test_an_unknown_game_has_no_page(client):
    assert client.get("/chess/questions").status_code == 404


def test_each_question_then_each_gap_has_an_anchor_and_links_its_rules(articles):
    assert list(articles) == [point.id for point in POINTS]
    for point in POINTS:
        assert {f"/kravestorm/rules/{r}" for r in point.rules} <= set(links(articles[point.id]))


@pytest.mark.parametrize("question", QUESTIONS.values(), ids=QUESTIONS)
def test_each_reading_has_its_line_and_a_board_that_takes_it(articles, question):
    boards = {scenario.title: scenario for scenario in library("kravestorm")}
    _, *parts = articles[question.id].split("<h4>")
    for name, part in zip(question.readings, parts, strict=True):
        assert part.startswith("Default" if name == question.default else "Other")
        assert f"<code>reading {question.id} = {name}</code>" in part
        urls = [urlsplit(link) for link in links(part) if link.startswith("/kravestorm/judge?")]
        assert urls
        for url in urls:
            board = boards[parse_qs(url.query)["example"][0]]
            assert board.tags == (question.id,)
            assert board.readings.get(question.id, question.default) == name


@pytest.mark.parametrize("which", ["client", "official_client"])
def test_every_rule_step_and_entry_concerned_links_back(request, which):
    client = request.getfixturevalue(which)
    for rule in {rule for point in POINTS for rule in point.rules}:
        found = links(client.get(f"/kravestorm/rules/{rule}").text)
        wanted = {f"/kravestorm/questions#{point.id}" for point in POINTS if rule in point.rules}
        assert wanted <= set(found), rule


def test_a_settled_section_links_to_no_question(client):
    assert "/kravestorm/questions#" not in client.get("/kravestorm/rules/15.9").text
