"""Every card of the Flesh and Blood set plays, and the library proves its notes on that card."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from rules_text.model.citations import holder
from rulesite.cli import main
from scenario_dsl import InputError, loads, run
from scenario_dsl.games.fab import CATALOGUE
from scenario_dsl.library import library, set_cards

CARDS = set_cards("fab")


def test_no_card_and_no_note_is_left_over():
    report = json.loads(CliRunner().invoke(main, ["coverage", "fab", "--json"]).stdout)
    assert [card["name"] for card in report["cards"] if card["built"] is False] == []
    assert report["notes_left_over"] == []
    assert sum(report["note_counts"].values()) == 447
    assert report["passed"] >= 400


def names(scenario, card):
    return f'"{card.name}"' in scenario.text


def test_a_note_is_demonstrated_on_its_own_card():
    claims = [(s, note) for s in library("fab") for note in s.demonstrates if holder(note) in CARDS]
    on_the_card = {note for scenario, note in claims if names(scenario, CARDS[holder(note)])}
    assert {note for _, note in claims} == on_the_card


def passes(text):
    try:
        return all(run(case).passed for case in loads(text))
    except InputError:
        return False


@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_the_library_notices_if_a_card_loses_its_text(card, monkeypatch):
    texts = dict.fromkeys(scenario.text for scenario in library("fab") if names(scenario, card))
    versions = CATALOGUE.find(card.name)
    blanks = {color: replace(each, abilities=()) for color, each in versions.by_color.items()}
    monkeypatch.setitem(CATALOGUE._read, card.name, versions._replace(by_color=blanks))
    assert not all(map(passes, texts))
