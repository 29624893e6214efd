"""Books that number only their headings. The publishers' sentences are never quoted here."""

import re
import textwrap
from collections import Counter

import pytest

from rules_text.books.metadata import gaps, rule_questions
from rules_text.books.plain import is_rule, plain_edition, similar_rules
from rules_text.editions.differences import edition_differences
from rules_text.errors import InputError
from rules_text.importing import import_files
from rules_text.model.citations import covers
from rules_text.model.passages import Style
from rules_text.model.references import cited_ids
from rules_text.store.rulebooks import Rulebooks

GAMES = ["wonders", "redfaction"]


@pytest.fixture
def imported(tmp_path):
    def run(content):
        file = tmp_path / "any name"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_files([file], tmp_path / "data")[0]

    return run


def text_of(rulebooks, game):
    return (rulebooks / f"{game}.txt").read_text(encoding="utf-8")


def wrapped(text, width):
    def wrap(line):
        hanging = " " * len(re.match(r" *(?:• |\d\. )?", line)[0])
        return textwrap.fill(line, width, subsequent_indent=hanging)

    return "\n".join(map(wrap, text.splitlines()))


def flat(text):
    return "\n".join(line.strip() for line in text.splitlines() if line.strip())


def test_a_chapter_is_over_the_rules_of_its_hundred():
    assert covers("4", "403.1(2)")
    assert not covers("40", "403.1")
    assert not covers("4", "41.1")
    assert not covers("403.1", "403.10")
    assert plain_edition("wonders").get("405").parent == "4"


@pytest.mark.parametrize("game", GAMES)
def test_everything_cited_exists(game):
    edition = plain_edition(game)
    points = [*rule_questions(game).values(), *gaps(game).values()]
    cited = [rule for point in points for rule in point.rules]
    cited += [passage.see for passage in edition.passages if passage.see]
    assert [each for each in cited if each not in edition] == []
    assert all(is_rule(game, citation) for citation in edition.citations())


def test_a_nested_list_is_cited_with_its_bullet():
    edition = plain_edition("wonders")
    assert "3. Round End" in edition.step_text("403(2)")
    assert "403(3)" not in edition
    assert not is_rule("wonders", "403(3)")
    assert "405(4)" in similar_rules("wonders", "405(5)")


def test_references_to_rules_of_one_part(tmp_path):
    book = Rulebooks(tmp_path).book("wonders")
    assert [*cited_ids("By 405(2), or else (401), not 405(9).", book)] == ["405(2)", "401"]
    assert book.find("Rule 405 (2)") == "405(2)"


@pytest.mark.parametrize("game", GAMES)
def test_the_official_file_has_the_plain_ids_and_every_word(game, rulebooks, imported, tmp_path):
    text = text_of(rulebooks, game)
    report = imported(text)
    assert (report.game, report.warnings) == (game, ())
    plain = [each for each in plain_edition(game).citations() if each[0].isdigit()]
    assert [*report.edition.citations()] == plain
    kept = " ".join(
        [report.edition.title, *(f"{p.title} {p.text}" for p in report.edition.passages)]
    )
    assert Counter(re.findall("[A-Za-z]+", kept)) == Counter(re.findall("[A-Za-z]+", text))
    assert Rulebooks(tmp_path / "data").book(game).official == report.edition


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-16"), id="utf-16"),
        pytest.param(lambda text: text.encode("cp1252"), id="windows-1252"),
        pytest.param(lambda text: wrapped(text, 72), id="wrapped"),
        pytest.param(lambda text: wrapped(text, 48), id="narrow"),
        pytest.param(lambda text: text.replace("\n", "\n\n"), id="double-spaced"),
        pytest.param(flat, id="flat"),
        pytest.param(lambda text: flat(wrapped(text, 90)), id="printed"),
    ],
)
def test_other_copies_say_the_same(game, saved, rulebooks, imported):
    text = text_of(rulebooks, game)
    original, copy = imported(text).edition, imported(saved(text)).edition
    assert [*copy.citations()] == [*original.citations()]
    assert edition_differences(game, copy).changes == []


def test_a_new_bullet_moves_those_after_it(rulebooks, imported):
    text = re.sub(
        r"(?m)^405 .*\n\n", r"\g<0>• A player may give up.\n", text_of(rulebooks, "wonders")
    )
    differences = edition_differences("wonders", imported(text).edition)
    assert differences.at("405(2)").now == "405(3)"
    assert differences.at("405").change == "parts changed"


def test_defects_are_mended(rulebooks, imported):
    wonders = imported(text_of(rulebooks, "wonders")).edition
    assert [b.style for b in wonders.step_blocks("404.2(8)")] == [Style.BULLET, Style.EXAMPLE]
    assert "Step — " in wonders.step_text("403.5(1)")
    combat = imported(text_of(rulebooks, "redfaction")).edition.get("6.5").text
    assert (combat.count("→"), combat.count("?")) == (4, 0)


@pytest.mark.parametrize("game", GAMES)
def test_a_file_cut_short_is_refused(game, rulebooks, imported):
    with pytest.raises(InputError, match="cut short"):
        imported(text_of(rulebooks, game)[:-12])
