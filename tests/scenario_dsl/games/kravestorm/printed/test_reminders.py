"""Brackets are dropped if they restate the rules or the card, and never if they add to it."""

import random
import re
from pathlib import Path

import pytest

from engine.kravestorm.vocabulary import CardDefinition, CardType, Unread
from scenario_dsl.games.kravestorm.printed.reading import read
from scenario_dsl.games.kravestorm.printed.reminders import matching, parsing, rulebook

NAME = "Zorbo"


def corpus():
    sections = Path(__file__).with_name("reminders.txt").read_text(encoding="utf-8").split("\n= ")
    return {card: lines for card, *lines in (each.strip().split("\n") for each in sections[1:])}


CORPUS = corpus()
TRUE = [(card, line) for card, lines in CORPUS.items() for line in lines if line[0] != "!"]


def unread(card, reminder=None):
    kind, text = card.split(": ", 1)
    on_capital = kind in ("Upgrade", "Barrier") and text.startswith("Attach to your Capital")
    blank = CardDefinition(
        NAME,
        CardType.CAPITAL_UPGRADE if on_capital else CardType(kind),
        hp=4 if kind in ("Kraver", "Upgrade", "Barrier") else None,
        barrier=kind == "Barrier",
        species=("Avian",) if kind == "Kraver" else (),
    )
    whole = f"{text} ({reminder})" if reminder else text
    return read(blank, whole.replace("~", NAME).split(" ¶ "), ()).text(Unread)


@pytest.mark.parametrize("card", CORPUS)
def test_true_reminders_are_read_and_near_misses_are_not(card):
    assert unread(card) == []
    lines = CORPUS[card]
    wrong = [x for x in lines if bool(unread(card, x.removeprefix("! "))) != x.startswith("!")]
    assert wrong == []


#: Each of these makes any true sentence false, or has it do something more.
CHANGES = {
    "no negation": (r"(?<=\bcan)'t\b|(?<=\bdoes)n't\b|(?<=\bis)n't\b|(?<=\bdo)n't\b", ""),
    "a negation": (r"\b(is|can|may|must) (?!not\b)", r"\1 not "),
    "another number": (r"\b(two|three|four|2|3|4)\b", "seven"),
    "another zone": (r"\b(Discard Pile|Buried Zone)\b", "Deck"),
    "another phase": (r"\bPlay Phase", "Attack Phase"),
    "a further clause": (r"\.$", ", and you draw a card."),
    "a further command": (r"\.$", ". Heal your Capital by 1."),
    "a condition": (r"\.$", " if you control an Avian."),
    "an unknown word": (r" ", " glorious "),
}


def changed(pattern, replacement):
    texts = ((card, re.sub(pattern, replacement, line, count=1), line) for card, line in TRUE)
    return [(card, text) for card, text, line in texts if text != line]


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_reminder_is_unread(change):
    sample = random.Random(change).sample(changed(*CHANGES[change]), 25)
    assert [(card, text) for card, text in sample if not unread(card, text)] == []


@pytest.mark.parametrize("keyword", ["Robust", "Slender", "Steady", "Withdraw", "Kinswap"])
def test_a_keywords_reminder_is_unread_on_a_card_without_it(keyword):
    about_the_card = [x for x in CORPUS[f"Kraver: Soma: {keyword}"] if re.match(r"(It|~) ", x)]
    assert about_the_card
    assert [line for line in about_the_card if not unread("Kraver: Soma: Hardened", line)] == []


def test_reading_stops_at_the_claim_that_adds_something():
    (stop,) = unread("Action: Exhaust target Kraver.", "Turn it sideways and draw a card.")
    assert stop.sentence[slice(*stop.stop)] == "draw"


def test_a_reminder_is_about_the_text_before_it():
    assert unread("Action: Ready target Kraver. (It can't attack.) Exhaust another target Kraver.")
    assert not unread("Action: Exhaust target Kraver (turn it sideways). Ready another Kraver.")


def test_a_card_may_call_itself_by_a_word_of_its_name():
    drummer = CardDefinition("Village Drummer", CardType.KRAVER, hp=2)
    text = "Permanent Ethos: Your Kravers have +1 Attack Damage. (Only while {} is Ready.)"
    assert read(drummer, [text.format("the Drummer")], ()).text(Unread) == []
    assert read(drummer, [text.format("the Piper")], ()).text(Unread)


def names_in(pattern):
    return pattern.names.union(*(names_in(option) for _, option in pattern.options()))


def test_facts_use_only_names_that_a_sentence_can_have():
    aliases = {each.alias or each.origin for each in parsing.grammar().productions}
    from_grammar = {re.sub(r"^not?_", "", alias) for alias in aliases}
    own = {"_", "be", "being", "do", "likewise", "no_ban", "not", "plural", "what", "who"}
    own |= {"bounds", "step"}
    used = set().union(*(names_in(fact.pattern) for fact in rulebook.facts()))
    unknown = used - from_grammar - own - set(matching.VARIABLES)
    assert {name for name in unknown if not name.isdigit()} == set()


def test_each_fact_cites_a_rule_of_the_book(rulebooks):
    book = (rulebooks / "kravestorm.txt").read_text(encoding="utf-8")
    numbers = set(re.findall(r"^(\d+(?:\.\d+)+)", book, re.MULTILINE))
    assert {fact.rule for fact in rulebook.facts()} - numbers == set()
