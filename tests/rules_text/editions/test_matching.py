"""Matching editions, on small invented books and on the publishers' files."""

import random
import re
import runpy
import sys

import pytest

from rules_text.books import baseline
from rules_text.editions.matching import match
from rules_text.editions.word_changes import pieces
from rules_text.model.fingerprints import fingerprints_of
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style

BOIL = "Boil fresh water in the kettle before the first guest arrives."
WARM = "Warm the pot with a splash of that water and tip it away."
POUR = "Pour for the eldest guest first, then go round the table to the left."
WASH = "Whoever drank the last cup washes every saucer."


def book(rules):
    """A rule is its text, or a list of its text and its steps."""
    passages = {}
    for citation, texts in rules.items():
        first, *steps = [texts] if isinstance(texts, str) else texts
        blocks = [Block(Style.STEP, step, n) for n, step in enumerate(steps, 1)]
        parent = citation.rpartition(".")[0] or None
        blocks = (Block(Style.PARAGRAPH, first), *blocks)
        passages[citation] = Passage(citation, parent, Kind.RULE, "", blocks)
    return Edition("", Layer.OFFICIAL, tuple(passages.values()))


@pytest.fixture(params=["from the text", "from shipped fingerprints"])
def changes(request, monkeypatch, tmp_path):
    def between(old, new):
        before = fingerprints_of(book(old))
        if "shipped" in request.param:
            monkeypatch.setattr(baseline, "path_of", lambda game, *_: tmp_path / game)
            baseline.path_of("tea").write_text(baseline.written(book(old)), encoding="utf-8")
            before = baseline.baseline("tea")
        matches = match(before, fingerprints_of(book(new)))
        return [(m.old, m.new, m.status) for m in matches if m.status != "unchanged"]

    return between


def test_an_insertion_moves_its_neighbours(changes):
    old = {"1": "Tea", "1.1": BOIL, "1.2": POUR}
    assert changes(old, {**old, "1.2": WARM, "1.3": POUR}) == [
        (None, "1.2", "added"),
        ("1.2", "1.3", "renumbered"),
    ]


def test_a_removal_is_not_a_rewording_of_the_next_rule(changes):
    assert changes({"1": "Tea", "1.1": BOIL, "1.2": POUR}, {"1": "Tea", "1.1": POUR}) == [
        ("1.1", None, "removed"),
        ("1.2", "1.1", "renumbered"),
    ]


def test_a_rule_that_moved_and_changed_is_both(changes):
    new = {"1": "Tea", "1.1": WASH, "1.2": POUR.replace("left", "right")}
    assert changes({"1": "Tea", "1.1": POUR}, new) == [
        (None, "1.1", "added"),
        ("1.1", "1.2", "renumbered and reworded"),
    ]


@pytest.mark.parametrize(
    ("cited", "moved", "stayed"),
    [
        ("1.3", "renumbered", "references renumbered"),
        ("1.2", "renumbered and reworded", "reworded"),
    ],
)
def test_a_reference_may_follow_its_rule_but_not_point_elsewhere(changes, cited, moved, stayed):
    old = {"1": "Tea, as in 1.1.", "1.1": BOIL, "1.2": "Afterwards, repeat rule 1.1."}
    new = {"1": f"Tea, as in {cited}.", "1.2": WASH, "1.3": BOIL}
    new["1.4"] = f"Afterwards, repeat rule {cited}."
    assert {("1", "1", stayed), ("1.2", "1.4", moved)} <= set(changes(old, new))


def test_steps_move_too(changes):
    old = {"1": ["Brew:", BOIL, POUR, "Go back to step 2."]}
    assert changes(old, {"1": ["Brew:", BOIL, WARM, POUR, "Go back to step 3."]}) == [
        (None, "1(2)", "added"),
        ("1(2)", "1(3)", "renumbered"),
        ("1(3)", "1(4)", "renumbered"),
    ]


def test_a_stock_sentence_goes_with_its_heading(changes):
    old = {"1": "Milk", "1.1": "It is optional.", "2": "Sugar", "2.1": "It is optional."}
    new = {"1": "Lemon", "1.1": "It is optional.", "2": "Milk", "2.1": "It is optional."}
    found = changes(old, {**new, "3": "Sugar", "3.1": "It is optional."})
    assert {("1.1", "2.1", "renumbered"), ("2.1", "3.1", "renumbered")} <= set(found)
    assert (None, "1.1", "added") in found


def test_typography_is_no_change(changes):
    old = 'Ana\'s "first" cup - or 1-2 more... Café Tea, teapot'
    new = "Ana’s “ﬁrst”\xa0 cup—or 1–2 more… Cafe\u0301 TEA®,\ntea\xadpot"
    assert changes({"1": old}, {"1": new}) == []
    assert [piece.op for piece in pieces(old, new)] == ["same"]


@pytest.mark.parametrize(
    ("old", "new"),
    [("+1", "-1"), ("2 cups", "3 cups"), ("1-5", "1-6"), ("1.5", "2.5"), ("½", "¼"), ("↶", "⬡")],
)
def test_a_sign_or_a_figure_is_a_change(changes, old, new):
    assert changes({"1": f"Take {old}."}, {"1": f"Take {new}."}) == [("1", "1", "reworded")]


def test_word_by_word():
    assert [(p.op, p.text) for p in pieces("You may pour now.", "You must pour.")] == [
        ("same", "You "),
        ("removed", "may "),
        ("added", "must "),
        ("same", "pour"),
        ("removed", " now"),
        ("same", "."),
    ]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [
        ("Pour the tea.", "Pour the milk.", "Pour the tea milk."),
        ("Pour it now.", "Pour it.", "Pour it now."),
        ("Pour (tea) first.", "Pour (milk) first.", "Pour (tea milk) first."),
        ("See 1.2, then pour.", "See 1.3, then pour.", "See 1.2 1.3, then pour."),
        ("Pour, stir", "Pour stir", "Pour , stir"),
        ("Pour", "Pour it", "Pour it"),
    ],
)
def test_removed_words_touch_no_others(old, new, shown):
    assert "".join(piece.text for piece in pieces(old, new)) == shown


def test_the_pieces_hold_every_word_of_both_texts():
    chance = random.Random(1)
    for _ in range(300):
        old, new = (chance.choices(["a", "to", "tea", "pot"], k=chance.randrange(9)) for _ in "ab")
        found = pieces(" ".join(old), " ".join(new))
        assert " ".join(p.text for p in found if p.op != "added").split() == old
        assert " ".join(p.text for p in found if p.op != "removed").split() == new


def test_the_command_makes_the_shipped_fingerprints_from_the_official_file(
    rulebooks, published, tmp_path, monkeypatch
):
    shipped = baseline.path_of("kravestorm").read_text(encoding="utf-8")
    monkeypatch.setattr(baseline, "path_of", lambda game, *_: tmp_path / game)
    monkeypatch.setattr(sys, "argv", ["", "kravestorm", str(rulebooks / "kravestorm.txt")])
    runpy.run_module("rules_text.editions", run_name="__main__")
    assert (tmp_path / "kravestorm").read_text("utf-8").splitlines() == shipped.splitlines()
    official = Edition("", Layer.OFFICIAL, published("kravestorm.txt").parsed.passages)
    assert set(official.citations()) <= set(baseline.baseline("kravestorm"))


def test_the_shipped_fingerprints_hold_no_wording():
    for row in baseline.path_of("kravestorm").read_text(encoding="utf-8").splitlines()[2:]:
        assert re.fullmatch(r"\S+\t\S*\t[\da-f]{16}\t[\d.() -]*\t[\da-f ]*", row)


def test_the_two_latest_magic_editions(published):
    """702.124k went, and the three subrules after it closed the gap."""
    files = [f"other/MagicCompRules-{day}.txt" for day in ("2025-11-14", "2026-01-16")]
    old, new = (Edition("", Layer.OFFICIAL, published(f, "tea").parsed.passages) for f in files)
    matches = match(fingerprints_of(old), fingerprints_of(new))
    assert [(m.old, m.new, m.status) for m in matches if m.moved or m.new is None] == [
        ("702.124k", None, "removed"),
        ("702.124m", "702.124k", "renumbered"),
        ("702.124n", "702.124m", "renumbered"),
        ("702.124p", "702.124n", "renumbered"),
        ("glossary(friends-forever)", None, "removed"),
    ]
