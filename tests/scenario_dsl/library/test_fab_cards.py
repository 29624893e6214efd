"""The library proves the notes of each Flesh and Blood card on that card, and needs its text."""

from dataclasses import replace

import pytest

from rules_text.model.citations import holder
from scenario_dsl import InputError, loads, run
from scenario_dsl.games.fab import CATALOGUE
from scenario_dsl.library import library, set_cards

CARDS = set_cards("fab")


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
