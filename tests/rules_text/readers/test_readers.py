"""The traps of a flattened rulebook, in small invented books."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_text.errors import InputError
from rules_text.readers.lines import split_lines
from rules_text.readers.publishers import kravestorm

FRUIT = ["Apple", "Date", "Fig", "Grape", "Kiwi", "Lemon", "Lime", "Mango", "Pear", "Plum"]


def reading(*lines):
    return kravestorm.read(split_lines("\n\n".join(lines)))


def read(*lines):
    return {passage.id: passage for passage in reading(*lines).passages}


def blocks(passage):
    return [(block.number or block.style, block.text) for block in passage.blocks]


def test_numbers_nest_under_derived_chapters_and_the_nearest_parent():
    book = read("1.9 Tea", "1.10. Cake", "1.10.2.1. Slice it.", "3.1.1. Wash up.")
    assert [(p.id, p.parent, p.title) for p in book.values()] == [
        ("1", None, ""),
        ("1.9", "1", "Tea"),
        ("1.10", "1", "Cake"),
        ("1.10.2.1", "1.10", ""),
        ("3", None, ""),
        ("3.1.1", "3", ""),
    ]


@pytest.mark.parametrize("rest", ["1.1 and 1.3.", "1.1. Then pour.", "1.3. Then pour."])
def test_a_wrapped_reference_is_no_rule(rest):
    start = "Warm the pot for as long as you are told in Section"
    book = read("1.1. Boil.", f"1.2. {start}", rest, "1.3. Sip.")
    assert [book[n].text for n in ("1.1", "1.2", "1.3")] == ["Boil.", f"{start} {rest}", "Sip."]


def test_a_misprinted_number_costs_no_other_rule_and_is_reported():
    result = reading("1.1. Boil.", "9.2. Pour.", "1.3. Stir.", "1.4. Sip.")
    assert [p.id for p in result.passages] == ["1", "1.1", "1.3", "1.4"]
    assert "9.2. Pour." in result.passages[1].text
    assert result.warnings[0].startswith("Line 3 ")


def test_run_together_steps_split_only_at_the_next_number():
    book = read("1.1. Brew:", "1. Boil. 2.Redo step 1. 7. Wait. 3.Pour.")
    assert blocks(book["1.1"])[1:] == [(1, "Boil."), (2, "Redo step 1. 7. Wait."), (3, "Pour.")]


def test_a_page_break_is_mended_and_a_real_paragraph_is_not():
    cut = "Leave the pot to stand on the table beside the"
    book = read(f"1.1. {cut}", "Big Spoon.", "Then pour.")
    assert blocks(book["1.1"]) == [("paragraph", f"{cut} Big Spoon."), ("paragraph", "Then pour.")]


@pytest.mark.parametrize("separator", [": ", " - ", " – ", " — ", " "])
def test_a_run_in_title(separator):
    rule = read(f"1.1. Milk and Sugar{separator}If asked, add both.")["1.1"]
    assert (rule.title, rule.text) == ("Milk and Sugar", "If asked, add both.")


def test_a_sentence_with_a_colon_has_no_title():
    assert read("1.1. Serve these: tea and cake.")["1.1"].title == ""


def test_what_a_bullet_swallowed_is_set_free():
    book = read("1.1. Pots", "• Hot. Cold Pots", "• Chilled.", "• Iced. Serve at once.")
    assert blocks(book["1.1"]) == [
        ("bullet", "Hot."),
        ("subhead", "Cold Pots"),
        ("bullet", "Chilled."),
        ("bullet", "Iced."),
        ("paragraph", "Serve at once."),
    ]


def test_a_list_of_longer_items_keeps_its_last_whole():
    book = read("1.1. Pots", "• Hot. Take care.", "• Iced. Serve at once.")
    assert blocks(book["1.1"])[-1] == ("bullet", "Iced. Serve at once.")


def test_examples_are_set_apart():
    book = read("1.1. Share. Example 1: Two get half. Example 2: One gets all.")
    assert [style for style, _ in blocks(book["1.1"])] == ["paragraph", "example", "example"]


def test_a_flow_chart_is_steps():
    book = read("1.1. Brewing", "Boil.", "↓", "Pour.", "↓", "Sip. Go slowly.")
    assert blocks(book["1.1"]) == [(1, "Boil."), (2, "Pour."), (3, "Sip. Go slowly.")]


def test_run_in_keywords():
    book = read("1.1. Tea Keywords", "Steep X – Wait. Be calm. X — A number.", "Top–Up: Add more.")
    assert [(p.id, p.kind, p.title, p.text) for p in book.values() if p.parent == "1.1"] == [
        ("1.1(steep)", "keyword", "Steep X", "Wait. Be calm."),
        ("1.1(x)", "keyword", "X", "A number."),
        ("1.1(top-up)", "keyword", "Top–Up", "Add more."),
    ]


def test_a_term_defined_twice_keeps_both_meanings():
    book = read("1.1. Terms", "Pot – A vessel. Pot – A prize.")
    assert book["1.1(pot)"].text == "A vessel.\nA prize."


@pytest.mark.parametrize("between", [" ", "\n"])
def test_unnumbered_parts_are_known_by_shape(between):
    glossary = between.join(f"{fruit} – A fruit." for fruit in FRUIT)
    result = reading(
        "House Rules",
        "Read this first.",
        "1.1. Be kind.",
        glossary,
        "3.1. Go home.",
        "Tea Summary",
        "• Boil.",
        "Special thanks to the kettle.",
        "• Loading...",
    )
    book = {passage.id: passage for passage in result.passages}
    chapters = [p.id for p in result.passages if p.parent is None]
    assert chapters == ["preface", "1", "glossary", "3", "quick-reference"]
    assert (book["1.1"].text, book["3.1"].text) == ("Be kind.", "Go home.")
    assert [p.title for p in result.passages if p.parent == "glossary"] == FRUIT
    assert result.title == "House Rules"
    assert "kettle" not in repr(result)


PIECES = ["\n", "\n", " ", "1.2. ", "2.1 ", "1. ", "2.", "• ", "↓", "Tea", "Pot", "pour", ". "]
PIECES += [": ", " – ", "Example: ", "If ", "X", "Section", "(", "so very many words in a row go "]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_layout_is_read_without_losing_a_word(pieces):
    text = "1.1. Tea" + "".join(pieces) + "\n9.9. End."
    with suppress(InputError):
        result = reading(text)
        kept = " ".join(f"{p.title} {p.text}" for p in result.passages) + " " + result.title
        ours, theirs = (Counter(re.findall("[A-Za-z]+", each)) for each in (kept, text))
        assert not theirs - ours
