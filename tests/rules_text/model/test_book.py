import pytest

from rules_text.model.book import Book
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.model.references import find_references
from rules_text.store.rulebooks import Rulebooks


@pytest.fixture
def book(tmp_path):
    return Rulebooks(tmp_path).book("kravestorm")


def official(*rules):
    passages = [
        Passage(id_, "1", Kind.RULE, "Theirs", (Block(Style.PARAGRAPH, text),))
        for id_, text in rules
    ]
    return Edition("test", Layer.OFFICIAL, tuple(passages))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("17.3.9.", "17.3.9"),
        ("rule 15.1", "15.1"),
        ("CR 17.2.1 (18)", "17.2.1(18)"),
        ("§29.2(Second Sight)", "29.2(second-sight)"),
        ("Chapter 19", "19"),
        ("17.2.1(22)", None),
        ("33", None),
        ("", None),
    ],
)
def test_find(book, typed, found):
    assert book.find(typed) == found


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("See 15.10.", {"15.10": "15.10"}),
        ("(17.2.1(18), 29.2(pierce))", {c: c for c in ("17.2.1(18)", "29.2(pierce)")}),
        ("17.2.1(99)", {"17.2.1": "17.2.1"}),
        ("in chapter 19.", {"chapter 19": "19"}),
        ("Sections 24 and 25.", {"Sections 24": "24", "25": "25"}),
        ("Sections 17.2 and 34.2", {"17.2": "17.2", "34.2": "34.2"}),
        ("28.6.1–28.6.5", {"28.6.1": "28.6.1", "28.6.5": "28.6.5"}),
        ("steps 15–18", {"steps 15": "17.2.1(15)", "18": "17.2.1(18)"}),
        ("step 8 of 34.2", {"step 8": "34.2(8)", "34.2": "34.2"}),
        ("the Tie-Breaker rules", {"Tie-Breaker rules": "4.5"}),
        ("19 cards, v1.2, 15.99, 17.3.99, chapter 33", {}),
    ],
)
def test_references(book, text, expected):
    found = find_references(text, book, "17.2.1")
    assert {text[r.start : r.end]: r.target for r in found} == expected


def test_a_step_of_no_rule_is_no_reference(book):
    assert not list(find_references("step 9", book))


def test_a_range_cites_all_that_lies_in_it(book):
    assert book.cites("28.6.6") == [f"28.6.{n}" for n in range(1, 6)]
    assert "28.6.6" in book.cited_by("28.6.3")


def test_a_rule_cites_what_its_entries_cite(book):
    assert "20" in book.cites("29.3.2")
    assert "29.3.2(effect-damage)" in book.cited_by("20")


def test_the_official_layer_leads_and_the_plain_one_gives_titles(book):
    both = Book("g", "G", book.plain, official(("1.1", "See 1.99."), ("1.99", "Sip.")))
    assert (book.leading.layer, both.leading.layer) == (Layer.PLAIN, Layer.OFFICIAL)
    assert (both.find("1.99"), both.find("15.9")) == ("1.99", "15.9")
    assert (both.title_of("1.1"), both.title_of("1.99")) == (book.title_of("1.1"), "Theirs")
    assert (both.cites("1.1"), both.cited_by("1.99")) == (["1.99"], ["1.1"])


def test_the_version_follows_the_text(book):
    def version(text):
        return Book("g", "G", book.plain, official(("1.1", text))).version

    assert version("Sip.") == version("Sip.")
    assert len({book.version, version("Sip."), version("Pour.")}) == 3
