"""All that an import keeps can be found, and a page says whose words it shows."""

import html
import json
import re

import pytest
from click.testing import CliRunner

from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.documents import Document
from rulesite.cli import main
from rulesite.web import create_app
from scenario_dsl.library import library


def saying(text):
    return (Block(Style.PARAGRAPH, text),)


PASSAGES = (
    Passage("preface", None, Kind.CHAPTER, "Preface", saying("Welcome to Timbuktu.")),
    Passage("1", None, Kind.CHAPTER, "Basics", saying("This chapter is about samovars.")),
    Passage("1.1", "1", Kind.RULE, "", saying("Each player draws five cards.")),
    Passage("2", None, Kind.CHAPTER, "Reserved for marmalade"),
    Passage("glossary", None, Kind.CHAPTER, "Glossary", saying("Terms are in Esperanto.")),
    Passage("glossary(cup)", "glossary", Kind.GLOSSARY, "Cup", saying("A vessel.")),
    Passage("appendix-a", None, Kind.CHAPTER, "Appendix A", saying("Zanzibar is banned.")),
)


@pytest.mark.parametrize(
    ("word", "citation"),
    [
        ("Timbuktu", "preface"),
        ("samovars", "1"),
        ("marmalade", "2"),
        ("Esperanto", "glossary"),
        ("Zanzibar", "appendix-a"),
    ],
)
def test_text_under_no_rule_is_found_and_opened(tmp_path, word, citation):
    document = Document(tmp_path, "tea")
    document.make_current(document.add(Edition("1", Layer.OFFICIAL, PASSAGES), "2026-01-01"))
    site = create_app(tmp_path).test_client()

    def command(*arguments):
        return CliRunner().invoke(main, [*arguments, "--data", str(tmp_path)]).stdout

    assert json.loads(command("search", "tea", word, "--json"))["results"][0]["id"] == citation
    assert word in command("rule", "tea", citation)
    link = re.search(r'class="hit">\s*<h2><a href="(.*?)"', site.get(f"/tea/search?q={word}").text)
    assert word in site.get(link[1], follow_redirects=True).text
    assert word in site.get("/tea/offline").text


def test_kravestorms_quick_reference_is_searched(official_client):
    text = official_client.get("/api/v1/kravestorm/rules/quick-reference").json["official"]
    for query in ("quick reference", max(text.splitlines(), key=len)):
        hits = official_client.get("/api/v1/kravestorm/search", query_string={"q": query}).json
        assert "quick-reference" in [hit["id"] for hit in hits["results"][:3]]


def bar(page):
    return re.search(r'<aside class="edition".*?</aside>', page.text, re.DOTALL)[0]


@pytest.mark.parametrize(
    "path",
    [
        "",
        "turn",
        "questions",
        "judge",
        "rulings",
        "deck",
        "in-action/1.1",
        "rules/17.3",
        "glossary",
    ],
)
def test_the_bar_says_official_only_over_official_text(import_wording, tmp_path, path):
    import_wording("Bow to the teapot.")
    site = create_app(tmp_path).test_client()
    assert "Official text" in bar(site.get("/kravestorm/rules/1.1"))
    assert "Official" not in bar(site.get(f"/kravestorm/{path}")) + bar(site.get("/"))
    assert "Official text" not in site.get("/kravestorm/peek/17.3").text


@pytest.mark.parametrize("game", ["kravestorm", "fab", "wonders", "redfaction"])
def test_a_games_name_leads_to_that_game(client, game):
    page = client.get(f"/{game}/glossary").text
    assert f'class="brand" href="/{game}/"' in page
    assert 'href="/">All games' in page


def test_no_title_shows_a_tables_variables(client):
    case = next(each for each in library("kravestorm") if "[bonus = " in each.title)
    title = case.title.partition(" [")[0]
    pages = [client.get(f"/kravestorm/{path}") for path in ("judge", "in-action/19.3.5")]
    pages += [client.get("/kravestorm/search", query_string={"q": title})]
    for example in (case.title, title, f"{title[:-2]}x"):
        pages += [client.get("/kravestorm/judge", query_string={"example": example})]
    for page in pages:
        assert title in html.unescape(page.text)
        assert "[bonus = " not in page.text
