"""Texts in which one small word decides the ruling, or leaves it open."""

from pathlib import Path

import pytest

from engine.kravestorm.vocabulary import CardDefinition, CardType, Unread
from engine.kravestorm.vocabulary.validation import validated
from scenario_dsl.games.kravestorm.printed.reading import read
from scenario_dsl.games.kravestorm.wording.abilities import lines

_, *ENTRIES = Path(__file__).with_name("readings.txt").read_text(encoding="utf-8").split("\n\n")


def marked(mark):
    pairs = (entry.splitlines() for entry in ENTRIES)
    return [pytest.param(text, rest[2:], id=text[:60]) for text, rest in pairs if rest[0] == mark]


def card(text):
    kind, paragraph = text.split(": ", 1)
    blank = CardDefinition("Zorbo", CardType(kind), hp=3 if kind == "Kraver" else None)
    return read(blank, [paragraph], ["Beast", "Insectoid"])


@pytest.mark.parametrize(("text", "meaning"), marked("="))
def test_a_text_is_read_as_it_means(text, meaning):
    assert list(lines(validated(card(text)))) == [meaning]


@pytest.mark.parametrize(("text", "why"), marked("?"))
def test_open_words_are_unread_and_say_what_is_open(text, why):
    (unread,) = card(text).text(Unread)
    assert why in unread.why
