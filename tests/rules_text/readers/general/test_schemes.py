"""Books in many shapes: every word is kept, and under the right id, or the file is refused."""

import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from rules_text.errors import InputError
from rules_text.files import decode
from rules_text.readers import general
from rules_text.readers.lines import split_lines
from rules_text.readers.numerals import Numerals, numeral
from rules_text.readers.parsed import Source, checked, omission

FILES = Path(__file__).parents[1] / "rulebooks"
TEA = """\
Tea Rules
1. Basics
1.1. Each player draws five cards.
1.2. A player with no cards loses.
2. Turns
2.1. A player takes one action each turn.
2.2. Then the next player goes.
"""


@pytest.fixture
def saved(read):
    return lambda name: read((FILES / name).read_bytes(), name)


def texts(book):
    return {rule.id: rule.text or rule.title for rule in book.leading.rules()}


def terms(book):
    return {entry.title: entry.text for entry in book.leading.children("glossary")}


def test_numbers_that_restart_give_paths(saved):
    report, book = saved("restart.txt")
    names = ["BREW", "POUR", "SIP", "SPILL", "STIR", "STEEP", "STRAIN", "WARM"]
    assert [rule.title for rule in book.leading.children("2")] == names
    assert texts(book)["1.2.2"] == "A player who must draw from an empty deck loses."
    assert texts(book)["2.8.1"].startswith("To warm a cup")
    assert "for judges" in book.passage("preface").text
    assert (len(texts(book)), report.parsed.words_kept, report.warnings) == (22, 1, ())


def test_lists_under_headings_with_no_numbers(saved):
    report, book = saved("unnumbered-headings.md")
    assert list(texts(book)) == ["players", "conceding", "damage", "turns"]
    assert [len([*rule.steps()]) for rule in book.leading.rules()] == [2, 2, 6, 3]
    assert book.leading.step("damage(6)").text.startswith("Damage rule f")
    assert "A draw is agreed by both" in book.passage("conceding").text
    assert report.parsed.words_kept == 1


def test_a_sections_own_letters_may_precede_its_subsections(saved):
    report, book = saved("first-letter-lost.txt")
    assert [rule.id for rule in book.leading.children("1.2")] == ["1.2.a", "1.2.b", "1.2.1"]
    assert (texts(book)["1.2.a"], report.warnings) == ("A cup holds tea.", ())


def test_a_glossary_whose_entries_end_in_page_numbers(saved):
    found = terms(saved("glossary-pages.txt")[1])
    assert list(found) == ["Brew", "Cup", "Leaf", "Pour", "Spill", "Stir"]
    assert found["Leaf"].endswith("at the start of each turn.")


def test_a_reference_in_a_glossary_is_no_term(saved):
    found = terms(saved("glossary-see.pdf")[1])
    assert list(found) == ["Brew", "Pour", "Spill", "Stir"]
    assert found["Pour"].endswith('See rule 1.2, "Turns"')


def test_a_word_cut_by_a_pdf_is_mended(saved):
    assert "all of the counters from each" in texts(saved("hyphen.pdf")[1])["1.1.1"]


@pytest.mark.parametrize(
    ("cut", "whole"),
    [
        ("sym-\nbols", "symbols"),
        ("sym\u00ad\nbols", "symbols"),
        ("Zan-\nzibarry", "Zanzibarry"),
        ("six-\nsided", "six-sided"),
        ("non-\nHero", "non-Hero"),
        ("up-\nkeep or up-keep", "up-keep or up-keep"),
        ("two-\nor three-player", "two- or three-player"),
    ],
)
def test_only_a_words_own_hyphen_is_kept(read, cut, whole):
    assert texts(read(f"{TEA}2.3. Use {cut} cards.")[1])["2.3"] == f"Use {whole} cards."


@pytest.mark.parametrize("name", ["book.docx", "book.html", "title.md"])
def test_one_book_in_three_formats(saved, name):
    report, book = saved(name)
    assert list(texts(book)) == ["1.1", "1.1.1", "1.1.2", "1.2", "1.2.1", "1.2.2"]
    assert texts(book)["1.1.2"] == "A player who can't draw loses."
    assert report.title == ("Tea" if name == "book.docx" else "Teapot Duel")


def test_rtf_is_refused_as_rtf(saved):
    with pytest.raises(InputError, match="RTF"):
        saved("book.rtf")
    with pytest.raises(InputError, match="RTF"):
        decode((FILES / "book.rtf").read_bytes())


def test_a_stray_byte_is_refused_at_its_line(saved):
    with pytest.raises(InputError, match="not UTF-8") as caught:
        saved("stray-byte.txt")
    assert caught.value.line == 13


@pytest.mark.parametrize(
    "data",
    [
        "Ana’s turn…".encode()[:-1],
        "café".encode() + " and thé".encode("cp1252"),
        "Даша".encode() + b"\xff",
        "the player’s hand".encode("mac-roman"),
        "Правила игры".encode("cp1251"),
    ],
)
def test_other_bytes_are_not_taken_for_windows_1252(data):
    with pytest.raises(InputError, match="not UTF-8"):
        decode(data)


@pytest.mark.parametrize("text", ["“CAFÉ”", "«\xa0thé\xa0»", "“Fuß…”", "LIMÕES", "aÑo – 5 €"])
def test_windows_1252_that_is_nearly_utf_8(text):
    assert decode(text.encode("cp1252")) == text


def test_text_that_was_garbled_before_is_refused(read):
    with pytest.raises(InputError, match="already garbled"):
        read(TEA.replace("player", "player’s".encode().decode("cp1252")))


def test_an_appendix_is_kept(saved):
    assert "Zanzibar" in saved("appendix.txt")[1].passage("appendix-a-banned-cards").text


@pytest.mark.parametrize(
    "heading",
    ["Changes", "Credits", "Legal", "Index", "Contents", "Quick Reference", "© 2024 Teapots"],
)
def test_no_heading_makes_rules_text_vanish(read, heading):
    _, book = read(f"{TEA}{heading}\nA player may never hold more than nine biscuits.")
    assert any("nine biscuits" in passage.text for passage in book.leading.passages)
    assert texts(book)["2.2"] == "Then the next player goes."


def test_what_follows_the_credits_is_kept_and_they_are_not(read):
    report, book = read(f"{TEA}Credits\nDesign: A. Person\nSolo Play\nThe player draws twice.")
    assert book.passage("solo-play").text == "The player draws twice."
    assert "Person" not in repr(report.edition)
    assert report.parsed.words_kept < 1


def test_an_introduction_after_the_contents_is_kept(read):
    front = "Tea Rules\nContents\n1. Basics\n2. Turns\nBefore You Play\n1. Wash the pot\n"
    _, book = read(front + "Ties go to the host.\n" + TEA.partition("\n")[2])
    assert book.passage("preface").text == "Before You Play\n1. Wash the pot\nTies go to the host."


def test_lines_that_count_up_are_not_all_page_numbers(read):
    rounds = "".join(f"Round {n}\n" + f"Pour for guest {'x' * n}.\n" * 6 for n in (1, 2, 3))
    table = "".join(f"{n}\nLose {'a' * n}.\n" for n in range(1, 7))
    report, book = read(f"{TEA}{rounds}2.3. Roll:\n{table}")
    assert "Round 2" in texts(book)["2.2"]
    assert (texts(book)["2.3"].count("4"), report.parsed.left_out) == (1, ())


def test_running_heads_that_change_with_the_chapter(read):
    pages = [
        f"{chapter}. {name} Tea Rules {2 * chapter + page}\n"
        + (f"{chapter}.2. Stir the {name}.\n" if page else f"{chapter}. {name}\n{chapter}.1. Go.\n")
        for chapter, name in enumerate(["Pots", "Cups", "Urns"], 1)
        for page in (0, 1)
    ]
    _, book = read("\f".join(pages))
    assert [chapter.title for chapter in book.leading.children(None)] == ["Pots", "Cups", "Urns"]
    assert "Tea Rules" not in repr(book.leading.passages)


def test_a_chapters_heading_outlives_the_running_head_that_repeats_it(read):
    pages = [f"2. Turns\n2.{n}. Pour {'a' * n}.\n" for n in (1, 2, 3)]
    assert read("\f".join(["1. Pots\n1.1. Go.\n", *pages]))[1].title_of("2") == "Turns"


def test_a_marked_chapter_with_no_number_is_no_part_of_the_rule_before(read):
    text = TEA.replace("2. Turns", "## Manners\nNever slurp.\n## 2. Turns")
    _, book = read(text.replace("1. Basics", "## 1. Basics") + "## Variants\nPlay in teams.")
    assert [book.passage(name).text for name in ("1.2", "manners", "variants")] == [
        "A player with no cards loses.",
        "Never slurp.",
        "Play in teams.",
    ]


def test_columns_that_were_run_together_are_refused(read):
    rows = (f"1.{n}. Pour one cup for the guest      2.{n}. Stir the pot" for n in range(1, 9))
    with pytest.raises(InputError, match="columns"):
        read("\n".join(rows))


@pytest.mark.parametrize("what", ["contents", "running heads", "credits", None])
def test_no_reader_can_excuse_a_loss(what):
    words = [f"{a}{b}{c}" for a in "bdgkp" for b in "aeiou" for c in "lmnt"]
    lines = split_lines("\n".join(f"1.{n}. Brew {w} with {w}s" for n, w in enumerate(words, 1)))
    left_out = (omission(what, lines[20:]),) if what else ()
    forgetful = replace(general.read(lines[:20]), left_out=left_out)
    with pytest.raises(InputError, match=r"Only 20% .* 320 words in lines 21-100"):
        checked(forgetful, Source(lines, {}, []))


def test_roman_and_lettered_levels_and_their_references(read):
    _, book = read(
        "I. Pots\nA. Size\n1. A pot is round.\n2. It has:\n(a) a lid;\n(b) a spout, which\n"
        "(i) pours, and\n(ii) drips.\nB. Heat\n1. It is hot. See I.A.2.b.ii and Section II.\n"
        "II. Cups\nA. Size\n1. A cup is small."
    )
    assert texts(book)["i.a.2.b.ii"] == "drips."
    assert book.cites("i.b.1") == ["i.a.2.b.ii", "ii"]
    assert book.find("II.A.1") == "ii.a.1"


def test_letters_under_numbers_in_full(read):
    _, book = read(
        "1.1 Pots\n(a) A pot is round.\n(b) It has:\n(i) a lid;\n(ii) a spout.\n"
        "1.2 Cups\n(a) See 1.1(b)(ii), 1.1A and 1.3.2.\n1.3 Steps\n1. Boil.\n2. Pour."
    )
    assert book.cites("1.2.a") == ["1.1.b.ii", "1.1.a", "1.3(2)"]


def test_lists_that_restart_under_numbers_in_full_are_the_rules(read):
    _, book = read("1.1 Pots\n1. Boil.\na. Twice.\n2. Pour.\n1.2 Cups\n1. Fill.\n1.3 Urns\n1. Tip.")
    assert list(texts(book))[:5] == ["1.1", "1.1.1", "1.1.1.a", "1.1.2", "1.2"]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("A. Pots\nA.1 Boil.\nA.1.1 Wait.\nB. Cups\nB.1 Fill.", "a.1 a.1.1 b.1"),
        ("1.1 Boil.\n1.1A Wait.\n1.1B Pour.\n1.2 Sip.", "1.1 1.1a 1.1b 1.2"),
        ("1.1 Boil.\n1.1aA pot waits.\n1.2Sip it.", "1.1 1.1a 1.2"),
        ("1. POTS\n0. General\na. Do these steps.\n1. Boil it.\n2. Pour.", "1.0 1.0.a 1.1 1.2"),
        ("# Tea\n## 1. Pots\n1. Boil.\n    1. Wait.\n1. Pour.", "1.1 1.1.1 1.2"),
        ("Chapter 1\nPots\n1.\nBoil it.\n(i)\nWait.\n2.\nPour.", "1.1 1.1.i 1.2"),
    ],
)
def test_other_ways_to_number(read, text, ids):
    assert list(texts(read(text)[1])) == ids.split()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.\n2.\n3.\n4.\n5.\nBoil.\nPour.\nStir.\nSip.\nRest.", "apart from their text"),
        ("".join(f"{n}. TEA\n1. Boil.\n9. Sip.\n" for n in range(1, 6)), "out of order"),
    ],
)
def test_paths_are_not_made_up(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_unnumbered_parts_of_plain_text(read):
    glossary = "Glossary\nCup | A vessel.\nPot | More.\nUrn | Most.\n2. Turns"
    _, book = read(TEA.replace("2. Turns", glossary) + "Keyword Summary\nHot means untouchable.")
    assert list(terms(book)) == ["Cup", "Pot", "Urn"]
    assert book.passage("keyword-summary").text == "Hot means untouchable."


def outline(dice, styles, path=()):
    """Lines of a book that restarts its numbers, each with its id and text."""
    numerals, form = styles[len(path)]
    for value in range(1, dice.randint(2, 10 if len(path) < 3 else 4) + 1):
        number = numeral(value, numerals)
        own, name = (*path, number.lower()), "".join(dice.choices("bdgklmnprt", k=6))
        text = [name.upper(), f"The {name.title()}", f"A guest may {name} at any time."]
        yield f"{form.format(number)} ", ".".join(own), text[min(len(path), 2)]
        if len(own) < len(styles) and (len(own) < 3 or dice.random() < 0.3):
            yield from outline(dice, styles, own)


@pytest.mark.parametrize("seed", range(12))
def test_any_outline_is_given_its_paths(read, seed):
    dice = random.Random(seed)
    digits = Numerals.DIGITS, "{}."
    styles = [
        dice.choice([digits, (Numerals.ROMAN_CAPITALS, "{}."), (Numerals.DIGITS, "Chapter {}:")]),
        dice.choice([digits, (Numerals.CAPITALS, "{}.")]),
        dice.choice([digits, (Numerals.DIGITS, "({})")]),
        (Numerals.LETTERS, dice.choice(["{}.", "{})", "({})"])),
        (Numerals.ROMAN, "{}."),
    ]
    lines = [*outline(dice, styles)]
    _, book = read("\n".join(number + text for number, _, text in lines))
    found = [(p.id, p.title or p.text) for p in book.leading.passages]
    assert found == [(path, text) for _, path, text in lines]


def test_a_pdfs_indents_give_levels_that_nothing_else_shows(read):
    items = [(0, 1), (1, 1), (0, 2), (1, 1), (1, 2), (1, 3), (0, 3)]
    shown = "".join(
        f"1 0 0 1 {50 + 30 * depth} {700 - 20 * at} Tm ({number}. Pour cup {at}.) Tj "
        for at, (depth, number) in enumerate(items)
    )
    stream = f"BT /F1 10 Tf {shown}ET"
    pdf = (FILES / "hyphen.pdf").read_text(encoding="latin-1")
    pdf = re.sub(r"(?s)/Length \d+(.*?)BT.*ET", rf"/Length {len(stream)}\1{stream}", pdf)
    report, book = read(pdf.encode("latin-1"))
    assert [p.id for p in book.leading.passages] == ["1", "1.1", "2", "2.1", "2.2", "2.3", "3"]
    assert report.warnings == ()
