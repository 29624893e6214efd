"""The traps of a flattened rulebook, in small invented books."""

import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_text.books.plain import plain_edition
from rules_text.errors import InputError
from rules_text.files import decode
from rules_text.model.passages import Edition, Kind, Layer
from rules_text.readers.lines import split_lines
from rules_text.readers.publishers import kravestorm

FRUIT = ["Apple", "Date", "Fig", "Grape", "Kiwi", "Lemon", "Lime", "Mango", "Pear", "Plum"]


def parsed_from(*lines):
    return kravestorm.read(split_lines("\n\n".join(lines)))


def read(*lines):
    return {passage.id: passage for passage in parsed_from(*lines).passages}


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
    result = parsed_from("1.1. Boil.", "9.2. Pour.", "1.3. Stir.", "1.4. Sip.")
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
    result = parsed_from(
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
        result = parsed_from(text)
        kept = " ".join(f"{p.title} {p.text}" for p in result.passages) + " " + result.title
        ours, theirs = (Counter(re.findall("[A-Za-z]+", each)) for each in (kept, text))
        assert not theirs - ours


# The publisher's own file. Its sentences are never quoted here.


def read_text(text):
    return kravestorm.read(split_lines(text))


@pytest.fixture(scope="module")
def text(rulebooks):
    return (rulebooks / "kravestorm.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def official(text):
    return Edition("", Layer.OFFICIAL, read_text(text).passages)


def shape(passage):
    """A letter a block: paragraph, bullet, step, example or heading."""
    return "".join("h" if block.style == "subhead" else block.style[0] for block in passage.blocks)


def test_the_plain_edition_has_exactly_the_official_numbers_steps_and_entries(official):
    plain = plain_edition("kravestorm")
    assert list(plain.citations()) == list(official.citations())
    assert [(p.id, p.parent, p.kind) for p in plain.passages] == [
        (p.id, p.parent, p.kind) for p in official.passages if p.id != "quick-reference"
    ]


def test_counts(official):
    kinds = Counter(passage.kind for passage in official.passages)
    assert (kinds[Kind.RULE], kinds[Kind.KEYWORD], kinds[Kind.GLOSSARY]) == (979, 25, 42)
    assert sum(p.id.startswith("29.3.") and p.kind is Kind.TERM for p in official.passages) == 45


def test_every_word_before_the_acknowledgements_is_kept_in_its_order(text):
    reading = read_text(text)
    [thanks] = reading.left_out
    assert (thanks.first_line, thanks.last_line) == (2529, 2543)
    kept = [reading.title]
    for passage in reading.passages:
        if passage.kind is not Kind.CHAPTER:
            kept += [passage.id if passage.kind is Kind.RULE else "", passage.title]
        charted = passage.id in ("34.4", "34.5")  # their steps have no printed numbers
        kept += [block.text for block in passage.blocks] if charted else [passage.text]
    ours = re.findall(r"\w+", " ".join(kept))
    theirs = re.findall(r"\w+", " ".join(text.splitlines()[:2528]))
    assert Counter(ours) == Counter(theirs)
    # Only the general rules of 29.3.1 move, to stand before its entries.
    for start, end in [(0, " 29 3 1 "), (" 29 3 2 ", None)]:
        a, b = (" ".join(words) for words in (ours, theirs))
        assert len({s[start and s.index(start) : end and s.index(end)] for s in (a, b)}) == 1


@pytest.mark.parametrize(
    ("passage", "expected"),
    [
        ("3.4(buried-zone)", "p"),
        ("3.6.3", "pp"),
        ("6.1.2", "pbbbp"),
        ("12.5.6", "pe"),
        ("13.2.1", "pp"),
        ("13.3.1", "p" + "s" * 8 + "p"),
        ("17.2", ""),
        ("17.2.1", "p" + "s" * 21),
        ("17.3.7", "pbbbb"),
        ("17.3.15", "peee"),
        ("18.3.4", "ebbp"),
        ("29.3.1", "p"),
        ("32.9.2", "p"),
        ("32.9.3", "p"),
        ("34.1", "hbbb" + "hbbbb" * 3 + "php"),
        ("34.2", "s" * 20),
        ("34.3", "s" * 9),
        ("34.4", "s" * 10),
        ("34.6", "pbbbp"),
        ("34.8", "bbbbp"),
        ("34.13", "pbbp"),
    ],
)
def test_shape(official, passage, expected):
    assert shape(official.get(passage)) == expected


@pytest.mark.parametrize(
    ("passage", "title"),
    [
        ("1.4", ""),
        ("3.6.2", "Roll d20 — ⬡"),
        ("3.6.2.1", "Unspecified Results"),
        ("4.5.8", "d20 Roll"),
        ("7.1", "Card Fields"),
        ("11.3.2", ""),
        ("17", ""),
        ("17.2.6", "Single Attack Reaction Window"),
        ("22.5.10", "Hijack and Similar Effects"),
        ("23.6.4", "Barrier"),
        ("28.7.4", "Delayed Instructions"),
        ("29.2(burn)", "Burn X"),
        ("29.3.3(x)", "X"),
        ("glossary(upgrade-garrison)", "Upgrade–Garrison"),
    ],
)
def test_title(official, passage, title):
    assert official.get(passage).title == title


def test_the_quick_reference_is_a_chapter_of_its_own(official):
    chapter = official.children(None)[-1]
    assert chapter.id == "quick-reference"
    assert shape(chapter).startswith("h" + "s" * 7 + "h" + "s" * 20 + "hh")
    assert shape(chapter).endswith("hpbpbbp")
    assert "quick-reference(3)" not in official  # both of its lists have a step 3


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", " \t\n").encode(),
        lambda text: text.replace(" ", "\xa0").encode(),
    ],
    ids=["crlf", "cr", "bom", "utf-16", "trailing spaces", "non-breaking spaces"],
)
def test_however_it_was_saved(text, save):
    assert read_text(decode(save(text))) == read_text(text)


def test_blank_lines_do_not_matter(text):
    assert read_text(text.replace("\n\n", "\n")).passages == read_text(text).passages


def test_windows_1252_differs_only_in_the_symbols_it_lacks_and_says_so(text):
    reading = read_text(decode(text.encode("cp1252", "replace")))
    assert repr(reading.passages) == re.sub("[↶⬡→]", "?", repr(read_text(text).passages))
    [warning] = reading.warnings
    assert "line 212" in warning
