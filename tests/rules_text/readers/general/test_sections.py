"""Words that are kept must also stand under the right number, or the file is refused."""

import random
import textwrap

import pytest

from rules_text.errors import InputError
from rules_text.model.passages import Style
from rulesite.reference.reading_aids import label_of

BASICS = "1. Pots\n1.1 Boil it. See 1.2.\n1.2 Pour it.\n2. Cups\n2.1 Fill one.\n2.2 Sip it.\n"
EVENTS = "1. Rounds\n1.1 Pair off, as in rule 1.2.\n1.2 Bow, as in 1.1 of Part One.\n"
SENTENCES = [
    "Each guest shuffles a deck of forty cards and places it face down.",
    "The host pours first unless the table agrees on somebody else.",
    "A cup that has gone cold is returned to the tray with its saucer.",
    "Biscuits may be traded only while the kettle is boiling.",
    "If both pots run dry together, the game is a draw.",
]


def texts(book):
    return {passage.id: passage.text for passage in book.leading.passages if passage.text}


@pytest.mark.parametrize(
    ("first", "second", "one", "two"),
    [
        ("Part One: Basics", "Part Two: Events", "1", "2"),
        ("PART 1", "PART 2", "1", "2"),
        ("## Book I – Basics", "## Book II – Events", "i", "ii"),
        ("Section A", "Section B", "a", "b"),
        ("I. BASICS", "II. EVENTS", "i", "ii"),
        ("", "Part Two", "1", "2"),
    ],
)
def test_a_part_whose_numbers_restart_leads_their_ids(read, first, second, one, two):
    report, book = read(f"Tea Rules\n{first}\n{BASICS}{second}\n{EVENTS}")
    assert texts(book)[f"{one}.2.2"] == "Sip it."
    assert texts(book)[f"{two}.1.1"] == "Pair off, as in rule 1.2."
    assert [top.id for top in book.leading.children(None)] == [one, two]
    assert book.cites(f"{one}.1.1") == [f"{one}.1.2"]
    assert book.cites(f"{two}.1.1") == [f"{two}.1.2"]
    assert (book.cites(f"{two}.1.2"), report.warnings) == ([], ())


def test_the_contents_list_the_parts_too(read):
    contents = "Contents\nPart 1\n1. Pots\n2. Cups\nPart 2\n1. Rounds\n"
    _, book = read(f"Tea Rules\n{contents}Part 1\n{BASICS}Part 2\n{EVENTS}")
    assert list(texts(book)) == ["1.1.1", "1.1.2", "1.2.1", "1.2.2", "2.1.1", "2.1.2"]


def test_parts_whose_numbers_run_on_change_no_id(read):
    _, book = read(f"Tea Rules\nPart One\n{BASICS}Part Two\n3. Urns\n3.1 Tip it.")
    assert [texts(book)[each] for each in ("2.2", "3", "3.1")] == ["Sip it.", "Part Two", "Tip it."]


def test_the_parts_of_an_appendix_are_not_the_books(read):
    _, book = read(
        f"Tea Rules\n{BASICS}Appendix\nPart A\n1.1 Go.\n1.2 Do.\nPart B\n1.1 Be.\n1.2 Sit."
    )
    assert texts(book)["2.2"] == "Sip it."


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Part One: Pots\n1. Boil.\n2. Pour.\nPart Two: Cups\n1. Fill.", "1.1 1.2 2.1"),
        ("CHAPTER ONE\nPots\n\n1. Boil.\n2. Pour.\nCHAPTER TWO\nCups\n1. Fill.", "1.1 1.2 2.1"),
        ("1.1 Go.\n1.11 Do.\n1.2 Be.\n2.1 Sit.\n2.11 Sip.\n2.2 Up.", "1.1 1.11 1.2 2.1 2.11 2.2"),
        ("1. Pots\n[1.1] Boil.\n[1.2] Pour.\n[1.3] Sip.", "1.1 1.2 1.3"),
        ("1. Pots\n(1.1) Boil.\n(1.2) Pour.\n(1.3) Sip.", "1.1 1.2 1.3"),
        ("LAW 1 – Pots\nRule 1.1 – Boil.\nRule 1.2 – Pour.", "1.1 1.2"),
        ("## 100. Pots\n- **101.** Heat\n- **101.1** Boil.\n- **101.2** Pour.", "101.1 101.2"),
    ],
)
def test_more_ways_to_number(read, text, ids):
    report, book = read(text)
    assert (list(texts(book)), report.warnings) == (ids.split(), ())


@pytest.mark.parametrize(
    "heading",
    [
        "Milk and Sugar",
        "MANNERS",
        "\nSecond helpings",
        "Options:",
        "II. Urns",
        "Urns\n----",
        "== Urns ==",
    ],
)
def test_a_plain_heading_is_over_the_next_rule(read, heading):
    _, book = read(BASICS.replace("2.2", f"{heading}\n2.2"))
    over = book.passage("2.2").blocks[0]
    assert (texts(book)["2.1"], over.style, over.text) == (
        "Fill one.",
        Style.SUBHEAD,
        heading.strip("\n-= "),
    )


@pytest.mark.parametrize(
    "end", ["Reroll ties", "See Manners", "Tea Phase\nCake Phase", "Use the zone called\nCold Tray"]
)
def test_a_rules_own_last_lines_stay(read, end):
    _, book = read(BASICS.replace("2.2", f"{end}\n2.2"))
    assert texts(book)["2.1"].split() == ["Fill", "one.", *end.split()]


def test_a_plain_heading_may_follow_bullets(read):
    _, book = read(BASICS.replace("2.2", "- a cup\n- a spoon\n\nManners\n\n2.2"))
    assert texts(book)["2.2"] == "Manners\nSip it."


def test_a_lone_number_is_no_subhead(read):
    _, book = read(f"{BASICS}Appendix\nRoll this or less.\n7\nThen pour.")
    assert {block.style for block in book.passage("appendix").blocks} == {Style.PARAGRAPH}


def test_two_rules_with_one_number_stand_under_it(read):
    _, book = read(BASICS + "2.2 Stir it.\n2.3 Rest.")
    assert (texts(book)["2.1"], texts(book)["2.2"]) == ("Fill one.", "Sip it.\n2.2 Stir it.")


def test_signs_in_markdown_are_no_tags(read):
    rule = "A pot with heat <b and size >2 cracks."
    assert texts(read(f"# Tea\n{BASICS}2.3 {rule}")[1])["2.3"] == rule


def test_a_wrapped_rule_that_recurs_is_no_table_of_contents(read):
    rule = "Each guest shuffles a deck of forty cards and then places it\nface down."
    _, book = read(f"Tea Rules\nI. Pots\nA. {rule}\nB. {rule}\nC. {rule}\nII. Cups\nA. Sip.")
    assert list(texts(book)) == ["i.a", "i.b", "i.c", "ii.a"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "1. Pots\n1. Boil it.\n2. Pour it.\n1. Wait.\n2. Stir.\n3. Sip it.",
            "more than one level",
        ),
        (BASICS.replace("2. Cups", "3.1 Go.\n3.2 Do.\n3.3 Be.\n2. Cups") + "2.3 Up.", "of order"),
        (f"Short Game\n1.1 Go.\n1.2 Do.\n1.3 Be.\nLong Game\n{BASICS}2.3 Up.", "of order"),
        ("".join(f"{c}. Pots\nR{c}.1 Boil.\nR{c}.2 Pour.\n" for c in "123"), "does not read"),
        ("".join(f"{c}. Pots\n{c}a) Boil.\n{c}b) Pour.\n" for c in "123"), "does not read"),
    ],
)
def test_what_would_be_misfiled_is_refused(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize("form", ["1.{}", "{}.", "100.{}."])
def test_mixed_columns_are_refused(read, form, between):
    dice = random.Random(form)
    rules = [" ".join(dice.sample(SENTENCES, 3)) for _ in range(12)]
    numbered = (f"{form.format(n)} {rule}" for n, rule in enumerate(rules, 1))
    lines = [line for rule in numbered for line in textwrap.wrap(rule, 42)]
    assert [" ".join(text.split()) for text in texts(read("\n".join(lines))[1]).values()] == rules
    half = len(lines) // 2
    with pytest.raises(InputError, match="columns"):
        read("\n".join(map(between.join, zip(lines[:half], lines[half:], strict=False))))


def test_careless_capitals_are_not_mixed_columns(read):
    rules = "".join(f"1.{n} draw {n} cards. then pour the tea\n" for n in range(1, 7))
    _, book = read(f"1. Pots\n{rules}")
    assert len(texts(book)) == 6


def test_a_subhead_does_not_run_into_a_rules_opening_words(read):
    _, book = read(BASICS.replace("2.2", "Manners\n2.2"))
    assert label_of(book, "2.2") == "Manners: Sip it."
