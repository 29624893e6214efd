"""The general reader, on invented books and on the publishers' own."""

import re
import textwrap
from contextlib import closing

import pypdfium2
import pytest

from rules_text.files import decode
from rules_text.model.book import Book
from rules_text.model.passages import Edition, Kind, Layer, Style

HUNDREDS = """\
Tea Duel Comprehensive Rules

Effective March 5, 2024.

Contents

1. Brewing
100. General
101. Kettles
2. Serving
200. Cups
Glossary
Credits

1. Brewing

100. General

100.1. Each player brings a pot, a strainer and as many leaves as the host of the table allows.

100.1a A pot holds 2.5 cups, and whoever fills it beyond that must mop up as described in rule 100.2. The host decides how much was spilt.
Example: Ann pours three cups into a pot that was empty, so she has to fetch the mop.

100.1b A cracked pot is no pot.

100.1c A lid is part of its pot.

100.2. To mop up, a player who has spilt anything on the table or the floor does these in order:
1. Fetch the mop.
2. Wring it.

101. Kettles

101.1. A kettle whistles when it boils, whether or not anyone is in the room. See rules 100.1a–c and section 2.

2. Serving

200. Cups

200.1. The guest who arrived last is served first, and then the others in the order of rule 101.

Glossary

Brew
To pour water on leaves and wait for as long as the guests at the table can bear it.

Credits
What a guest owes.

Cup vs. Mug
A cup has a saucer. See rule 200.1.

Pot
1. A vessel.
2. What is in it.

Credits

Design: A. Person
"""  # noqa: E501

DASHED = """\
# TEA DUEL Rules Version 1.10

1\\. Brewing ........ 1

2\\. Serving ........ 2

## 1. Brewing

**1-1. Pots**

**1-1-1.** A pot serves 1-2 guests \\(see 2-1.\\) 1-1-2. A *cold* pot serves nobody, unless 1



the host says so.

1.1.3. A lid stays on, as in 1-1-1.

2



## 2. Serving

2-1. Pour from the left.

3



2-2. Sip.

4



2-3. Leave.

5
"""

LETTERED = """\
000. First Things
001. Manners
002. Be kind.
100. Brewing
101. Pots
102. A pot is round.
102.1. It has a spout.
102.1.a. The spout points away.
102.1.a.1. Even at night. See rule 002. Be kind.
102.1.b. It may drip. Example: A drop falls. Example: Two fall.
102.10. It is never square. See rule 102.1.a.1. for more.
110. Water is wet.
"""


def ids(book):
    return [rule.id for rule in book.leading.rules()]


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


def test_a_book_numbered_by_hundreds(read):
    report, book = read(HUNDREDS)
    assert (report.title, report.edition.label, report.warnings) == ("Tea Duel", "2024-03-05", ())
    assert ids(book) == ["100.1", "100.1a", "100.1b", "100.1c", "100.2", "101.1", "200.1"]
    assert [book.passage(i).parent for i in ("100.1a", "100.1", "100")] == ["100.1", "100", "1"]
    assert book.title_of("101") == "Kettles"
    assert [b.style for b in book.passage("100.1a").blocks] == [Style.PARAGRAPH, Style.EXAMPLE]
    assert book.leading.step("100.2(2)").text == "Wring it."
    terms = [entry.title for entry in book.leading.children("glossary")]
    assert terms == ["Brew", "Credits", "Cup vs. Mug", "Pot"]
    assert [omission.what for omission in report.parsed.left_out] == ["contents", "credits"]
    assert "Person" not in repr(report.edition)
    assert book.cites("101.1") == ["100.1a", "100.1b", "100.1c", "2"]
    assert book.cites("200.1") == ["101"]


@pytest.mark.parametrize("width", range(44, 100, 3))
def test_no_wrap_makes_a_rule_or_moves_a_word(read, width):
    def words(book):
        return [(p.id, f"{p.title} {p.text}".split()) for p in book.leading.passages]

    assert words(read(wrapped(HUNDREDS, width))[1]) == words(read(HUNDREDS)[1])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
def test_however_it_is_saved(read, encoding, line_end):
    read(HUNDREDS)
    assert read(HUNDREDS.replace("\n", line_end).encode(encoding))[0].already_stored


def test_a_dashed_book_converted_to_markdown(read):
    report, book = read(DASHED)
    assert (report.title, report.edition.label) == ("Tea Duel", "1.10")
    assert ids(book) == ["1-1", "1-1-1", "1-1-2", "1-1-3", "2-1", "2-2", "2-3"]
    assert book.passage("1-1-1").text == "A pot serves 1-2 guests (see 2-1.)"
    assert book.passage("1-1-2").text == "A cold pot serves nobody, unless the host says so."
    assert (book.cites("1-1-1"), book.cites("1-1-3")) == (["2-1"], ["1-1-1"])
    assert "1-1-3" in report.warnings[0]
    assert [book.find(typed) for typed in ("rule 1-1-2.", "1.1.2", "1–1–2")] == ["1-1-2"] * 3


def test_a_book_whose_rules_may_have_one_part(read):
    _, book = read(LETTERED)
    parents = {rule.id: rule.parent for rule in book.leading.rules()}
    assert len(parents) == 12
    assert (parents["002"], parents["102"], parents["101"]) == ("001", "101", "100")
    assert (parents["102.1.a.1"], parents["102.10"]) == ("102.1.a", "102")
    assert [b.style for b in book.passage("102.1.b").blocks].count(Style.EXAMPLE) == 2
    assert (book.cites("102.1.a.1"), book.cites("102.10")) == (["002"], ["102.1.a.1"])
    typed = {"§ 102.1.A.1.": "102.1.a.1", "102.1a": "102.1.a", "2": "002", "10": None}
    assert {citation: book.find(citation) for citation in typed} == typed


def test_a_repeated_number_loses_no_text_and_is_reported(read):
    report, book = read(LETTERED.replace("110.", "102.1. It is blue.\n110."))
    assert book.passage("102.1").text == "It has a spout."
    assert "It is blue." in book.passage("102.10").text
    assert "102.1 (line 12)" in report.warnings[0]


@pytest.mark.parametrize("steps", ["1. Rest.\n2. Pay.\n3. Go.", "1. Rest\n2. Pay\n3. Go"])
def test_a_list_in_the_last_rule_starts_no_chapter(read, steps):
    _, book = read(f"1. Tea\n1.1. Boil it.\n2. Cake\n2.1. Do this:\n{steps}")
    assert [chapter.id for chapter in book.leading.children(None)] == ["1", "2"]
    assert "2.1(3)" in book


def test_a_numbered_glossary_of_run_in_terms(read):
    _, book = read(
        "1 Tea\n1.1 Boil it.\n1.2 Pour it.\n2 Glossary\nCup: A vessel.\nPot – More.\nUrn: Most."
    )
    entries = [(entry.title, entry.text) for entry in book.leading.children("glossary")]
    assert entries == [("Cup", "A vessel."), ("Pot", "More."), ("Urn", "Most.")]


@pytest.mark.parametrize(
    ("line", "date"),
    [("2/21/2025", "2025-02-21"), ("21 Feb 2025", "2025-02-21"), ("03/04/2025", "")],
)
def test_only_a_date_with_one_meaning_is_used(read, line, date):
    assert read(f"Tea Rules\nUpdated {line}\n{LETTERED}")[0].edition.date == date


@pytest.mark.parametrize(
    ("name", "rules", "terms", "also"),
    [
        ("other/MagicCompRules-2022-10-07.txt", 2760, 642, ""),
        ("other/MagicCompRules-2026-01-16.txt", 3114, 725, ""),
        ("other/riftbound-v1.3.txt", 2088, 0, ""),
        ("other/lorcana-2025-05-27.md", 393, 80, "6.2.6 6.2.8 6.2.9 6.2.13 6.5.3 6.5.6"),
        ("other/one-piece-v1.1.8.md", 455, 0, "1-2-2-1 1-3-10-2 2-6-2 2-7-2 5-2-1-1 8-4-1-1"),
        ("fab-cr-2.14.0.txt", 1269, 295, ""),
    ],
)
def test_the_publishers_books(published, rulebooks, name, rules, terms, also):
    """`also` lists the rules that the file runs into the line before."""
    data = (rulebooks / name).read_bytes()
    parsed = published(name, "tea").parsed
    book = Book("tea", "Tea", None, Edition("", Layer.OFFICIAL, parsed.passages))
    changes = [1667] if "lorcana" in name else []  # its closing list of changes quotes old rules
    contents = [o.last_line for o in parsed.left_out if o.what == "contents"]
    lines = decode(data).replace("*", "").splitlines()[max([0, *contents]) : min(changes or [None])]
    starts = (re.match(r"\d+(?:[.-](?:\d+[a-z]*|[a-z]\b))+", line.strip()) for line in lines)
    scanned = {found[0].replace("-", ".") for found in starts if found}
    found = {each.replace("-", ".") for each in ids(book) if not each.isdigit()}
    assert found == scanned | set(also.replace("-", ".").split())
    assert len(ids(book)) == rules
    assert sum(p.kind is Kind.GLOSSARY for p in book.leading.passages) == terms
    assert "Manager)" not in repr(book.leading)


def printed_lines(file):
    """Straight from PDFium, with none of our cleaning."""
    with closing(pypdfium2.PdfDocument(file)) as document:
        return [page.get_textpage().get_text_range().splitlines() for page in document]


def test_star_wars_unlimited(read, rulebooks):
    file = rulebooks / "other" / "star-wars-unlimited-7.0.pdf"
    report, book = read(file.read_bytes())
    pages = printed_lines(file)
    body = (line for page in pages[3:] for line in page[1:])
    numbers = [found[1] for line in body if (found := re.match(r"(\d+|[a-z])\. ", line))]
    passages = book.leading.passages[1:]
    assert [passage.id.rpartition(".")[2] for passage in passages] == numbers
    contents = (line for page in pages[1:3] for line in page)
    listed = [found[1] for line in contents if (found := re.match(r"(\d+)\.(?: |$)", line))]
    assert [p.id.rpartition(".")[2] for p in passages if p.id.count(".") < 2] == listed
    assert (len(book.leading.children(None)), report.edition.label) == (13, "7.0")
    assert [p.id for p in book.leading.children("6.2")] == [f"6.2.{n}" for n in range(6)]
    assert "7.5.14.i" in book
    assert book.cites("1.5.1.b") == ["1.7"]
    assert report.parsed.words_kept > 0.998


def test_altered(read, rulebooks):
    file = rulebooks / "other" / "altered-5.0.pdf"
    report, book = read(file.read_bytes())
    body = (line for page in printed_lines(file)[6:92] for line in page)
    numbers = (re.match(r"(\d(?:\.\d+)+(?:\.[a-z]+)?) [A-Z“jhr]", line) for line in body)
    assert set(ids(book)) >= {found[1] for found in numbers if found}
    assert (len(ids(book)), len(book.leading.children("glossary"))) == (805, 138)
    assert not re.search(r"coun-ters|Expe-dition", repr(book.leading))
    assert (report.title, report.warnings) == ("Altered", ())


def test_magics_tournament_rules_as_html(read, rulebooks):
    data = (rulebooks / "other" / "magic-tournament-rules.html").read_bytes()
    report, book = read(data)
    listed = re.findall(r'<a href="#page\d+-div">(\d+\.\d+)\b', data.decode())
    assert ids(book) == listed
    appendices = [p.id[9] for p in book.leading.children(None) if p.id.startswith("appendix")]
    assert appendices == list("abcdef")
    assert report.parsed.words_kept > 0.995
