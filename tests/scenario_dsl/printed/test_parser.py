"""A grammar gives every parse of the whole sentence, or none."""

import pytest

from scenario_dsl.printed.parser import MAX_SENTENCE_WORDS, Grammar
from scenario_dsl.printed.words import Unreadable, words_of

SUMS = """
// A "quoted" word in a comment is no word of the grammar.
sum: NUMBER "lily pad"? -> figure
   | sum _plus sum -> added
_plus: "plus" | "and then"
hops: "hop"+ "number"?
%declare NUMBER
"""


@pytest.fixture(scope="module")
def grammar(tmp_path_factory):
    path = tmp_path_factory.mktemp("grammar") / "sums.lark"
    path.write_text(SUMS, encoding="utf-8")
    return Grammar("sums", [path], ["sum", "hops"])


def classes(word):
    return () if word.number is None else ("NUMBER",)


def parses(grammar, text, start="sum"):
    return grammar.parses(start, words_of(text), classes)


def bracketed(node):
    if node.name == "figure":
        return str(node.start)
    return f"({' '.join(map(bracketed, node.children))})"


def test_a_parse_has_its_rules_and_open_words_and_their_places(grammar):
    [whole] = parses(grammar, "2 lily pads and then one")
    assert whole[:4] == ("sum", "added", 0, 6)
    assert [child[:4] for child in whole.children] == [
        ("sum", "figure", 0, 3),
        ("sum", "figure", 5, 6),
    ]
    assert whole.children[1].children == (("number", "NUMBER", 5, 6, ()),)


def test_every_parse_is_found(grammar):
    assert sorted(map(bracketed, parses(grammar, "1 plus 1 plus 1"))) == ["((0 2) 4)", "(0 (2 4))"]
    # The ways to bracket six terms: the fifth Catalan number.
    assert len(set(parses(grammar, " plus ".join("123456")))) == 42


def test_too_many_parses_are_refused_without_being_listed(grammar):
    with pytest.raises(Unreadable, match="too many ways"):
        parses(grammar, " plus ".join("1" * 25))


@pytest.mark.parametrize(
    ("text", "stop"),
    [
        ("plus 1", "plus"),
        ("1 pad", "pad"),
        ("1 plus 2 toads", "toads"),
        ("1 and 2", "2"),
        ("hop", "hop"),
        ("1 plus", None),
        ("1 lily", None),
    ],
)
def test_a_part_of_a_sentence_is_no_parse(grammar, text, stop):
    assert parses(grammar, text) == ()
    word = grammar.stopped_at("sum", words_of(text), classes)
    assert (word and word.text) == stop


def test_a_quoted_word_is_not_the_class_of_that_name(grammar):
    assert parses(grammar, "hop number", "hops")
    assert not parses(grammar, "hop 2", "hops")
    assert not parses(grammar, "number")


def test_the_vocabulary(grammar):
    assert grammar.vocabulary == {"NUMBER", "lily", "pad", "plus", "and", "then", "hop", "number"}


def test_the_longest_sentence(grammar):
    assert parses(grammar, "hop " * MAX_SENTENCE_WORDS, "hops")
    with pytest.raises(Unreadable, match=f"at most {MAX_SENTENCE_WORDS} words") as caught:
        parses(grammar, "hop " * (MAX_SENTENCE_WORDS + 1), "hops")
    assert caught.value.word.start == len("hop ") * MAX_SENTENCE_WORDS
