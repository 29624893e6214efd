"""The pages for reading the rules."""

import re

import pytest

from rules_text.books.plain import plain_edition
from rules_text.importing import import_files
from rules_text.store.rulebooks import Rulebooks
from rulesite.search.search import Search
from rulesite.suites.coverage import Coverage, RuleStatus
from rulesite.web import create_app

PAGES = ["/", "/kravestorm/", "/kravestorm/glossary", "/kravestorm/search?q=hand"]
PAGES += ["/kravestorm/rules/17.3.9", "/kravestorm/rules/17.99"]


def rule_page(client, citation):
    return client.get(f"/kravestorm/rules/{citation}").text


def rule_links(html):
    return set(re.findall(r'href="/kravestorm/rules/([^"]+)"', html))


@pytest.mark.parametrize("path", PAGES)
def test_every_page_names_its_layer_and_says_it_is_unofficial(client, official_client, path):
    plain, official = client.get(path).text, official_client.get(path).text
    assert "Model-written summary, not the official wording" in plain
    assert "Official text" not in plain
    assert "Edition test" in official
    assert "Rulesite is unofficial" in plain


@pytest.mark.parametrize("path", [*PAGES, "/nothing/here"])
def test_the_content_policy_is_strict(client, path):
    policy = client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize("which", ["client", "official_client"])
def test_the_chapters_link_every_rule_and_nothing_that_is_missing(request, which):
    client = request.getfixturevalue(which)
    chapters = rule_links(client.get("/kravestorm/").text)
    pages = [client.get("/kravestorm/glossary").text, *(rule_page(client, c) for c in chapters)]
    linked = set().union(*map(rule_links, pages))
    assert set(client.get("/api/v1/kravestorm/rules").json["rules"]) <= linked
    assert {client.get(f"/api/v1/kravestorm/rules/{id_}").status_code for id_ in linked} == {200}


def test_a_rule_is_marked_within_its_section(client):
    html = rule_page(client, "17.3.9")
    assert re.findall(r'id="([^"]+)" class="passage marked"', html) == ["17.3.9"]
    assert 'id="17.3.1"' in html
    assert 'id="17.4.1"' not in html


@pytest.mark.parametrize(
    ("citation", "neighbours"),
    [
        ("17.3.9", {"prev": "17.3.8", "next": "17.3.10"}),
        ("17.2.1(18)", {"prev": "17.1.6", "next": "17.2.2"}),
        ("15.9", {"prev": "15.8", "next": "15.10"}),
        ("17", {"prev": "16", "next": "18"}),
        ("1.1", {"next": "1.2"}),
        ("34.13", {"prev": "34.12"}),
    ],
)
def test_previous_and_next(client, citation, neighbours):
    links = re.findall(r'rel="(\w+)" href="/kravestorm/rules/([^"]+)"', rule_page(client, citation))
    assert dict(links) == neighbours


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("rules/CR 17.3.", "rules/17.3"),
        ("rules/17.3/", "rules/17.3"),
        ("rules/29.2 (Second Sight)", "rules/29.2(second-sight)"),
        ("rules/glossary", "glossary"),
        ("rules/", ""),
        ("search?q=rule+17.2.1(18)", "rules/17.2.1(18)"),
    ],
)
def test_typed_forms_redirect(client, path, target):
    assert client.get(f"/kravestorm/{path}").location == f"/kravestorm/{target}"


def test_a_missing_rule_offers_the_nearest(client):
    response = client.get("/kravestorm/rules/17.3.99")
    assert response.status_code == 404
    assert rule_links(response.text) == {"17.3"}
    assert rule_links(client.get("/kravestorm/search?q=17.3.99").text) == {"17.3"}


def test_a_missing_game_offers_the_nearest(client):
    response = client.get("/kravestrom/")
    assert response.status_code == 404
    assert "kravestorm" in response.text


def test_a_running_site_leads_with_newly_imported_text(import_wording, tmp_path):
    client = create_app(tmp_path).test_client()
    assert 'data-layer="official"' not in rule_page(client, "1.1")
    import_wording("Zebras follow 17.3.")
    html = rule_page(client, "1.1")
    assert html.index("Zebras follow") < html.index("Model-written summary, not official")
    assert "17.3" in rule_links(html)


@pytest.mark.parametrize("path", ["rules/1.1", "search?q=<b>zebra", "rules/<b>", 'search?q="><b>'])
def test_imported_and_typed_text_stays_text(import_wording, tmp_path, path):
    import_wording("A <b>zebra</b> follows 17.3 <b>.", label="<b>")
    html = create_app(tmp_path).test_client().get(f"/kravestorm/{path}").text
    assert "&lt;b&gt;" in html
    assert "<b>" not in html


@pytest.fixture
def site(tmp_path):
    return create_app(tmp_path).test_client()


@pytest.mark.parametrize("official", [False, True])
@pytest.mark.parametrize("game", ["wonders", "redfaction"])
def test_every_citation_has_a_page(game, official, site, tmp_path, request):
    if official:
        import_files([request.getfixturevalue("rulebooks") / f"{game}.txt"], tmp_path)
    for citation in plain_edition(game).citations():
        page = site.get(f"/{game}/rules/{citation}")
        assert page.status_code == 200, citation
        assert "(" not in citation or 'class="marked"' in page.text or ' marked"' in page.text


def test_sections_of_one_part_are_rules(site):
    rules = site.get("/api/v1/redfaction/rules").json["rules"]
    assert rules == ["1", "2", "3", "4", "5", "6", "6.1", "6.2", "6.3", "6.4", "6.5", "7"]


def test_a_bullet_comes_with_its_example(site):
    assert "Maelstrom" in site.get("/api/v1/wonders/rules/404.2(8)").json["plain"]


def test_a_question_may_have_three_readings(site):
    assert "reading room-damage = both" in site.get("/redfaction/questions").text


def test_search_names_the_bullet(tmp_path):
    best = Search().find(Rulebooks(tmp_path).book("wonders"), "can a cost go below 0").hits[0]
    assert (best.id, best.rule) == ("404.2(3)", "404.2")


def test_coverage_counts_each_step_bullet_and_entry():
    edition = plain_edition("redfaction")
    coverage = Coverage(edition, {"6.5(3)", "6.4", "6.1", "7(points)"}, itemised=True)
    left = {unit.id for unit in coverage.left_over()}
    assert {"6.5(5)", "6.4(1)", "6.4(tie-rule)", "7(wounds)", "1(1)"} <= left
    assert not left & {"6.5(3)", "6.1", "7(points)", "6.5"}
    assert coverage.status(edition.part("4(1)")) is RuleStatus.INERT
    assert coverage.totals()[RuleStatus.CITED] == 3
