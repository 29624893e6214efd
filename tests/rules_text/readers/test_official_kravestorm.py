"""The publisher's own file. Its sentences are never quoted here."""

import re
from collections import Counter

import pytest

from rules_text.books.plain import plain_edition
from rules_text.files import decode
from rules_text.model.passages import Edition, Kind, Layer
from rules_text.readers.lines import split_lines
from rules_text.readers.publishers import kravestorm


def read(text):
    return kravestorm.read(split_lines(text))


@pytest.fixture(scope="module")
def text(rulebooks):
    return (rulebooks / "kravestorm.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def official(text):
    return Edition("", Layer.OFFICIAL, read(text).passages)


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
    reading = read(text)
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
    assert read(decode(save(text))) == read(text)


def test_blank_lines_do_not_matter(text):
    assert read(text.replace("\n\n", "\n")).passages == read(text).passages


def test_windows_1252_differs_only_in_the_symbols_it_lacks_and_says_so(text):
    reading = read(decode(text.encode("cp1252", "replace")))
    assert repr(reading.passages) == re.sub("[↶⬡→]", "?", repr(read(text).passages))
    [warning] = reading.warnings
    assert "line 212" in warning
