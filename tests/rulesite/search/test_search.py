from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.documents import Document
from rules_text.store.rulebooks import Rulebooks
from rulesite.search.search import Search


def finder(data, game="kravestorm"):
    rulebooks, search = Rulebooks(data), Search()
    return lambda query, limit=10: list(search.find(rulebooks.book(game), query, limit).hits)


@pytest.fixture
def import_wording(tmp_path):
    """Gives rule 1 an invented official text, in the book whose index is quickest to build."""

    def store(text):
        rule = Passage("1", None, Kind.RULE, "", (Block(Style.PARAGRAPH, text),))
        document, edition = Document(tmp_path, "redfaction"), Edition("a", Layer.OFFICIAL, (rule,))
        document.make_current(document.add(edition, "2026-01-01T00:00:00"))

    return store


def ids(hits):
    return [hit.id for hit in hits]


def highlighted(excerpt):
    return [piece for piece, marked in excerpt.pieces() if marked]


@pytest.fixture(scope="module")
def find(plain_data):
    return finder(plain_data)


@pytest.mark.parametrize("data", ["plain_data", "official_data"])
def test_hardened_finds_its_rule(request, data):
    assert "15.9" in ids(finder(request.getfixturevalue(data))("hardened", 5))


@pytest.mark.parametrize("typed", ["HARDENING", "hárdened", "what is hardened?", '"hardened'])
def test_case_endings_accents_and_filler_make_no_difference(find, typed):
    assert ids(find(typed)) == ids(find("hardened"))


def test_may_is_a_rules_word(find):
    assert "29.3.3(may)" in ids(find("what is may", 3))


def test_players_phrasings_are_searched(find):
    assert "29.1(kinswap)" in ids(find("ninjutsu"))


def test_a_number_gives_its_rule_then_what_is_under_it(find):
    assert ids(find("rule 15.9.")) == ["15.9", "15.9.1", "15.9.2"]
    assert ids(find("15.9", 1)) == ["15.9"]


@pytest.mark.parametrize(
    ("citation", "rule", "kind"),
    [
        ("17.2.1(18)", "17.2.1", "step"),
        ("29.2(pierce)", "29.2", "keyword"),
        ("glossary(hand)", "9.4.1", "glossary"),
    ],
)
def test_a_hit_names_the_rule_that_holds_or_defines_it(find, citation, rule, kind):
    assert [(hit.rule, hit.kind) for hit in find(citation)] == [(rule, kind)]


def test_a_long_text_is_cut_around_the_match(import_wording, tmp_path):
    import_wording("Nothing here. " * 40 + "Two zebras graze. " + "Nor here. " * 40)
    official, plain = finder(tmp_path, "redfaction")("zebra")[0].snippets
    assert (official.layer, plain.layer) == ("official", "plain")
    assert official.excerpt.text.startswith("… Two zebras graze.")
    assert len(official.excerpt.text) < 250
    assert highlighted(official.excerpt) == ["zebras"]


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text() | st.text("ay'’s.1(*:\"~ "))
@example("a* OR (b NOT title:[")
@example("damage " * 5000)
@example("9" * 5000)
def test_no_query_is_an_error(find, query):
    assert len(find(query, 3)) <= 3


def test_threads_get_their_own_answers_from_a_first_build(tmp_path, own_cache):
    queries = ["winning", "room deck", "characters", "draw a card"] * 4
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(finder(tmp_path, "redfaction"), queries))
    assert all(found) and found == list(map(finder(tmp_path, "redfaction"), queries))


def test_two_builders_may_share_a_cache(tmp_path, own_cache):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: finder(tmp_path, "redfaction")("winning"), range(2))
    assert first == second != []
    assert len(list(own_cache.glob("index.*"))) == 1


def test_each_import_is_searched_at_once(import_wording, tmp_path):
    find = finder(tmp_path, "redfaction")
    for animal in ["zebra", "okapi", "tapir"]:
        import_wording(f"The {animal} wins.")
        assert ids(find(animal)) == ["1"]
    assert find("zebra") == []
