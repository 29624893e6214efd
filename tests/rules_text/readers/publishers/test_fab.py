"""Flesh and Blood's two documents: how each is read, and how they stand side by side."""

import re
import textwrap

import pytest

from rules_text.books.plain import is_rule, plain_edition
from rules_text.editions.differences import book_differences
from rules_text.errors import InputError
from rules_text.importing import import_files, store_files
from rules_text.model.references import cited_ids
from rules_text.readers.lines import split_lines
from rules_text.readers.publishers import fab
from rules_text.readers.reader import read_rulebook
from rules_text.store.documents import Document
from rules_text.store.history import stored_editions
from rules_text.store.rulebooks import Rulebooks

RULES, EARLIER, NOTES = "fab-cr-2.14.0.txt", "fab-cr-earlier.txt", "fab-compendium-of-rathe.txt"

INVENTED = """Compendium of Rathe
- General Notes
- Tea Cards
General Notes
Brew first.
Tea Cards
Kettle's Call
Brute Action (red) 0 resource points Boil. Go again Kettle's Call whistles.
-
It needs water,
and a flame.
mUg no.2
Brute Equipment – Head 1 defense Temper
Steep
Brute Action (red) 1 resource point Wait twice.
- Red waits longer.
Steep
Brute Action (blue) 1 resource point Wait.
- Blue is quick."""


def test_a_note_is_numbered_by_its_place_under_a_name():
    lines = split_lines(INVENTED)
    assert fab.recognises(lines)
    cards = {p.id: [b.line for b in p.blocks] for p in fab.read(lines).passages if p.parent}
    assert cards == {
        "kettles-call": [
            "Brute Action (red) 0 resource points Boil. Go again",
            "1. Kettle's Call whistles.",
            "2. It needs water, and a flame.",
        ],
        "mug-no-2": ["Brute Equipment – Head 1 defense Temper"],
        "steep": [
            "Brute Action (red) 1 resource point Wait twice.",
            "Brute Action (blue) 1 resource point Wait.",
            "1. Red waits longer.",
            "2. Blue is quick.",
        ],
    }


@pytest.mark.parametrize(("text", "said"), [(INVENTED, "3 of about"), (INVENTED[:-3], "middle")])
def test_notes_that_are_cut_short_are_refused(tmp_path, text, said):
    (tmp_path / "notes.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"cut short.*{said}"):
        import_files([tmp_path / "notes.txt"], tmp_path / "data")


def test_the_plain_edition_has_every_card_and_note_and_cites_what_exists(tmp_path):
    book, plain = Rulebooks(tmp_path).book("fab"), plain_edition("fab")
    notes = [note for card in plain.cards() for note, _ in card.steps()]
    assert (len(book.cards), len(notes), len(plain.children("principles"))) == (192, 447, 28)
    assert all(is_rule("fab", note) for note in notes)
    assert plain.get("7.6.2a").parent == "7.6.2"
    items = [item for card in plain.cards() for item in card.items]
    assert [item.id for item in items if item.restates and item.restates not in plain] == []
    texts = [text for p in (*plain.passages, *items) for text in (getattr(p, "text", ""), *p.flags)]
    numbers = {n for text in texts for n in re.findall(r"\b\d\.\d+\.\d+[a-z]?\b", text)}
    assert {number for number in numbers if number not in plain} <= {"2.14.0"}


@pytest.mark.parametrize(
    ("text", "cited"),
    [
        ("Helm of Might and Magic makes no Might.", ["helm-of-might-and-magic", "8.6.26"]),
        ("Two Runechants, then Serpent’s Kiss", ["8.6.3", "serpents-kiss"]),
        (
            "Chain of Brutality, as in sharpen(2).[7.6.2a]",
            ["chain-brutality", "sharpen(2)", "7.6.2a"],
        ),
        ("Bear Hug might draw card(s)", []),
    ],
)
def test_a_note_refers_to_other_cards_and_to_tokens(tmp_path, text, cited):
    assert list(cited_ids(text, Rulebooks(tmp_path).book("fab"), "bear-hug(1)")) == cited


@pytest.mark.parametrize("names", [(RULES, NOTES, EARLIER), (EARLIER, NOTES, RULES)])
def test_the_newer_rules_are_current_in_any_order(published, tmp_path, names):
    reports = {name: store_files([published(name)], tmp_path)[0] for name in names}
    book = Rulebooks(tmp_path).book("fab")
    assert (book.official.label, book.release_notes.label) == ("2.14.0", "Compendium of Rathe")
    labels = [each.label for each in stored_editions(Document(tmp_path, "fab"))]
    assert labels == ["before 2.14.0", "2.14.0"]
    assert not book_differences(book)
    # No warning means that both layers have the same rules, cards and notes.
    assert reports[RULES].warnings == reports[NOTES].warnings == ()
    assert len([*book.official.rules()]) == 1269
    assert book.official.get("8.2.1").title == "(1H)"
    assert "Contributors" not in repr(book.official)


def wrapped(text):
    lines = (textwrap.fill(line, 90, break_long_words=False) for line in text.splitlines())
    return "\n".join(lines).encode()


COPIES = {
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "bullets": lambda text: re.sub("(?m)^-", "•", text).replace("'", "’").encode(),
    "wrapped": wrapped,
}


@pytest.mark.parametrize("name", [RULES, NOTES])
@pytest.mark.parametrize("saved", COPIES)
def test_a_copy_saved_another_way_says_the_same(rulebooks, tmp_path, name, saved):
    (tmp_path / "copy").write_bytes(COPIES[saved]((rulebooks / name).read_text(encoding="utf-8")))
    [report] = import_files([tmp_path / "copy"], tmp_path / "data")
    assert (report.game, report.warnings) == ("fab", ())


def test_a_changed_note_is_warned_of_and_the_rules_are_not(rulebooks, published, tmp_path):
    text = (rulebooks / NOTES).read_text(encoding="utf-8")
    (tmp_path / "later").write_text(
        text.replace("\nGuardian Cards\n", " Or so.\nGuardian Cards\n"), "utf-8"
    )
    later = read_rulebook(tmp_path / "later", None)
    store_files([published(RULES), published(NOTES), later], tmp_path)
    found = book_differences(Rulebooks(tmp_path).book("fab"))
    assert [change.old for change in found.changes] == ["bear-hug(1)"]
    assert found.at("bear-hug").change == "parts changed"
