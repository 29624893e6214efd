"""What search makes of players' words: slang, slips, phrases, and what stands beside the hits."""

import pytest
from spellchecker import SpellChecker

from rules_text.model.book import Book
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.rulebooks import Rulebooks
from rulesite.search.query import _ORDINARY, _english
from rulesite.search.search import Search
from scenario_dsl.library import library

ORCHARD = {
    "1": "Growing",
    "1.1": "Grafting",
    "1.1.1": "It costs two seeds.",
    "1.1.2": "A player may do it once in a season.",
    "1.2": "Pruning",
    "1.2.1": "It costs one seed.",
    "1.3": "Exert a gardener to water a tree.",
    "1.4": "A tap gives water to every unit beside it.",
    "1.5": "A fallen tree goes to the trash.",
}


@pytest.fixture(scope="module")
def ask(plain_data):
    book, search = Rulebooks(plain_data).book("kravestorm"), Search()
    return lambda query, limit=5: search.find(book, query, limit)


@pytest.fixture(scope="module")
def ask_orchard():
    """An invented book as an import leaves it: one layer, and no titles."""
    passages = [
        Passage(id_, id_.rpartition(".")[0], Kind.RULE, "", (Block(Style.PARAGRAPH, text),))
        if "." in id_
        else Passage(id_, None, Kind.CHAPTER, text)
        for id_, text in ORCHARD.items()
    ]
    book = Book("orchard", "Orchard", None, Edition("first", Layer.OFFICIAL, tuple(passages)))
    search = Search()
    return lambda query: search.find(book, query)


def ids(hits):
    return [hit.id for hit in hits]


@pytest.mark.parametrize(
    ("typed", "note", "rule"),
    [
        ("tap", "tap: this game says Exhaust", "3.5.12"),
        ("milling", "milling: this game says Burn", "3.5.4"),
        ("legend rule", "legend rule: showing Unique Card Name Rule", "13.2.1"),
        ("nectar", "nectar: showing Nekthar", "12.1.1"),
        ("peirce", "peirce: showing Pierce", "29.2(pierce)"),
        ("marter", "marter: showing Martyr", "29.2(martyr)"),
        ("frontl", "frontl: showing Frontliner", "15.11.1"),
        ("gravyard", "graveyard: this game says Discard Pile", "9.7.1"),
    ],
)
def test_it_says_what_it_translated_or_corrected(ask, typed, note, rule):
    results = ask(typed)
    assert note in results.notes
    assert rule in ids(results.hits)


@pytest.mark.parametrize("typed", ["whisker", "garrison", "my cat ate the card", "can I dance"])
def test_ordinary_english_is_left_alone(ask, typed):
    assert ask(typed).notes == ()


def test_one_word_may_be_typed_as_two(ask):
    assert ask("life steal").hits[0].id == "29.2(lifesteal)"


@pytest.mark.parametrize("typed", ['"skips every defending"', "“Skips every defending” kraver"])
def test_a_quoted_phrase_must_be_there_in_order(ask, typed):
    assert ids(ask(typed).hits) == ["29.2(pierce)"]


def test_a_phrase_that_no_rule_has_is_searched_loosely_and_said_to_be(ask):
    results = ask('"defending every skips"')
    assert results.notes == ("“defending every skips”: no rule has these exact words",)
    assert "29.2(pierce)" in ids(results.hits)


def test_a_phrase_of_filler_is_found(ask):
    assert ask('"it is"').hits == ask("it is").hits != ()


def test_restatements_stand_under_the_main_statement(ask):
    hits = ask("slender", 20).hits
    assert hits[0].id == "15.2.1"
    assert "29.1(slender)" in hits[0].also
    assert not set(hits[0].also) & set(ids(hits))


def test_a_phrase_that_only_a_restatement_has_shows_the_restatement(ask):
    [hit] = ask('"that status adds nothing to the Attack Damage it takes"').hits
    assert (hit.id, hit.also[0]) == ("29.1(hardened)", "15.9.1")


@pytest.mark.parametrize("typed", ["ethos keywords", "words in effects", "target"])
def test_five_hits_are_five_rules(ask, typed):
    assert len({hit.rule for hit in ask(typed).hits}) == 5


def test_the_limit_does_not_change_the_order(ask):
    assert ask("attack damage", 100).hits[:5] == ask("attack damage").hits


def test_terms_and_rulings_stand_beside_the_rules(ask):
    results = ask("does lifelink count overwhelm")
    assert {"29.2(lifesteal)", "29.2(overwhelm)"} <= set(ids(results.terms))
    assert any("Lifesteal" in ruling.title for ruling in results.rulings)
    assert {r.title for r in results.rulings} <= {s.title for s in library("kravestorm")}


def test_the_json_has_the_whole_answer(client):
    found = client.get("/api/v1/kravestorm/search?q=slendr").json
    assert found["notes"] == ["slendr: showing Slender"]
    assert "29.1(slender)" in found["results"][0]["also"]
    assert found["terms"][0]["id"] == "29.1(slender)"
    assert set(found["rulings"][0]) == {"title", "question"}


@pytest.mark.parametrize("typed", ["", '""', "???", "\u0301", "ﷺ", "ﾞ", "h" * 900, "zzqx"])
def test_nothing_to_search_for_finds_nothing(ask, typed):
    results = ask(typed)
    assert results.hits == results.rulings == results.terms == ()


def test_a_rule_is_found_by_the_heading_above_it(ask_orchard):
    assert ask_orchard("What does pruning cost?").hits[0].id == "1.2.1"
    assert ask_orchard("What does grafting cost?").hits[0].id == "1.1.1"


def test_an_untitled_hit_has_the_nearest_title_above_it(ask_orchard):
    assert ask_orchard("fallen").hits[0].title.text == "Growing"


def test_slang_is_put_into_each_books_own_words(ask_orchard):
    results = ask_orchard("graveyard")
    assert (results.notes, ids(results.hits)) == (("graveyard: this game says trash",), ["1.5"])


@pytest.mark.parametrize("typed", ["tap", "unit"])
def test_a_word_that_the_book_uses_keeps_the_books_meaning(ask_orchard, typed):
    results = ask_orchard(typed)
    assert (results.notes, ids(results.hits)) == ((), ["1.4"])


def test_a_cards_name_is_not_taken_for_a_slip(ask_orchard):
    assert ask_orchard("Can my opponent's Gardenor water a tree in this season?").notes == ()
    assert ask_orchard("gardenor").notes == ("gardenor: showing gardener",)


def test_ordinary_english_is_what_the_word_lists_own_package_reads():
    uses = SpellChecker().word_frequency
    assert _english() == {word for word, n in uses.items() if n >= _ORDINARY}
