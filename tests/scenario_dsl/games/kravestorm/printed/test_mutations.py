"""No word is passed over: to delete, swap or insert one alters the reading, leaves the sentence
unread, or is in `synonyms.txt`.

Run with `-s` to see the counts.
"""

from collections import Counter
from random import Random

import pytest

from scenario_dsl.cardlists.model import ListedCard
from scenario_dsl.games.kravestorm.printed.reading import Reader
from scenario_dsl.printed.parser import Grammar
from tests.engine.kravestorm.same_tree import shape

from .corpus import BATCHES, as_read, batch, some_cards
from .mutations import is_a_synonym, mutants, without_brackets

#: Of each kind of change, to each card.
TRIES = 4


@pytest.fixture(autouse=True)
def no_marking(monkeypatch):
    """Finding the word to mark in an unread sentence is most of the time, and not under test."""
    monkeypatch.setattr(Grammar, "stopped_at", lambda *_: None)


def outcomes(card, species, tries):
    """Each mutant that is tried, after what became of it. There are none of an unread card."""
    paragraphs, rng = without_brackets(card), Random(card.name)
    if not (original := as_read(card, species, paragraphs)):
        return
    every = list(mutants(card.name, paragraphs, rng))
    rng.shuffle(every)
    for kind, most in tries.items():
        for mutant in [each for each in every if each.kind == kind][:most]:
            if not (changed := as_read(card, species, mutant.paragraphs)):
                yield "unread", mutant
            elif shape(changed) != shape(original):
                yield "altered", mutant
            else:
                yield ("synonym" if is_a_synonym(mutant) else "ignored"), mutant


def ignored(found):
    return [mutant.marked.strip(" ^$") for outcome, mutant in found if outcome == "ignored"]


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_no_word_is_ignored(path):
    tries = dict.fromkeys(("delete", "swap", "insert"), TRIES)
    cards = some_cards(path, each_round=2)
    found = [each for card in cards for each in outcomes(card, batch(path).species, tries)]
    print(dict(Counter(outcome for outcome, _ in found)))
    assert found
    if faults := ignored(found):
        advice = "Mend the reader or, if the meaning is the same, add to synonyms.txt:"
        pytest.fail("\n".join([advice, *faults]), pytrace=False)


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("enemy", "Destroy target enemy Kraver."),
        ("other", "Ready each other Kraver."),
        ("may", "You may draw a card."),
        ("random", "Discard a random card."),
        ("wasted", "Destroy each Wasted Kraver."),
        ("your", "Ready all your Kravers."),
        ("attack", "Target Kraver takes no Attack Damage this turn."),
    ],
)
def test_a_reader_that_skips_a_word_is_caught(word, text, monkeypatch):
    card = ListedCard("Zorbo", "Action", "action", printed=(text,))
    assert ignored(outcomes(card, (), {"delete": None})) == []

    spellings = Reader.spellings
    monkeypatch.setattr(
        Reader,
        "spellings",
        lambda reader, words: spellings(reader, [each for each in words if each.text != word]),
    )
    [fault] = ignored(outcomes(card, (), {"delete": None}))
    assert f"‹ {word} ›" in fault
