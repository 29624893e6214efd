"""The library accounts for every rule of Kravestorm, and the marks that it relies on are sound."""

import json

from click.testing import CliRunner

from rules_text.citations import covers, holder
from rules_text.plain import plain_edition
from rulesite.cli import main
from scenario_dsl import run
from scenario_dsl.shipped import library

EDITION = plain_edition("kravestorm")
RESTATEMENTS = [passage for passage in EDITION.passages if passage.restates]


def test_nothing_is_left_over():
    report = json.loads(CliRunner().invoke(main, ["coverage", "kravestorm", "--json"]).stdout)
    assert report["passed"] == len(library("kravestorm"))
    assert report["left_over"] == []


def test_a_restatement_names_a_main_statement_elsewhere_in_the_book():
    assert RESTATEMENTS
    for passage in RESTATEMENTS:
        assert passage.restates in EDITION, passage.id
        assert not covers(passage.restates, passage.id), passage.id
        target = EDITION.get(passage.restates) or EDITION.get(holder(passage.restates))
        assert target.restates is None, f"{passage.id} restates a restatement, {target.id}"


def test_no_inert_rule_decides_a_ruling():
    """A definition may be cited beside the rule that acts, but never in its place."""
    inert = {passage.id for passage in EDITION.passages if passage.inert}
    deciding = {
        rule: scenario.title
        for scenario in library("kravestorm")
        for outcome in run(scenario).outcomes
        for rule in outcome.rules
    }
    assert inert
    assert {rule: title for rule, title in deciding.items() if {rule, holder(rule)} & inert} == {}
