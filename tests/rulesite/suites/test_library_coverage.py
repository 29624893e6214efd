"""The library accounts for every rule of each game, and the marks that it relies on are sound."""

import json

import pytest
from click.testing import CliRunner

from rules_text.books.plain import about, plain_edition
from rules_text.model.citations import covers, holder
from rulesite.cli import main
from scenario_dsl import run
from scenario_dsl.library import library
from scenario_dsl.table.dialect import GAMES

pytestmark = pytest.mark.parametrize("game", GAMES)


def test_nothing_is_left_over_and_no_claim_is_false(game):
    report = json.loads(CliRunner().invoke(main, ["coverage", game, "--json"]).stdout)
    assert report["passed"] == len(library(game))
    assert report["warnings"] == []
    if about(game).cites_every_rule:
        assert report["left_over"] == []
    else:
        assert report["counts"]["cited"] > 0


def test_a_scenario_demonstrates_only_what_exists(game):
    notes = {note for card in plain_edition(game).cards() for note, _ in card.steps()}
    named = {note for scenario in library(game) for note in scenario.demonstrates}
    assert [citation for citation in named if citation not in plain_edition(game)] == []
    assert bool(named & notes) == bool(notes)


def test_a_restatement_names_a_main_statement_elsewhere_in_the_book(game):
    edition = plain_edition(game)
    restatements = [passage for passage in edition.passages if passage.restates]
    assert restatements or game != "kravestorm"  # A short book may repeat nothing.
    for passage in restatements:
        assert passage.restates in edition, passage.id
        assert not covers(passage.restates, passage.id), passage.id
        target = edition.get(passage.restates) or edition.get(holder(passage.restates))
        assert target.restates is None, f"{passage.id} restates a restatement, {target.id}"


def test_no_inert_rule_decides_a_ruling(game):
    """A definition may be cited beside the rule that acts, but never in its place."""
    inert = {passage.id for passage in plain_edition(game).passages if passage.inert}
    deciding = {
        rule: scenario.title
        for scenario in library(game)
        for outcome in run(scenario).outcomes
        for rule in outcome.rules
    }
    assert deciding
    assert inert or game != "kravestorm"
    assert {rule: title for rule, title in deciding.items() if {rule, holder(rule)} & inert} == {}
