"""The reference for books whose rules are bullets and steps."""

import pytest

from rules_text.books.plain import plain_edition
from rules_text.importing import import_files
from rules_text.store.rulebooks import Rulebooks
from rulesite.search.search import Search
from rulesite.suites.coverage import Coverage, RuleStatus
from rulesite.web import create_app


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
