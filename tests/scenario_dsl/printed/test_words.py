"""However a phone or a spreadsheet gives a paragraph, its words are the same."""

import pytest

from scenario_dsl.printed.words import (
    Unreadable,
    sentences,
    split_brackets,
    stem,
    with_name,
    words_of,
)


def texts(words):
    return " ".join(word.text for word in words)


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("DRAW Two cArds", "draw two cards"),
        ("draw\N{NO-BREAK SPACE}two\N{NARROW NO-BREAK SPACE}cards\t", "draw two cards"),
        ("**Draw** <b>two</b> [i]cards[/i] _now_", "draw two cards now"),
        *((f"1{dash}6", "1 - 6") for dash in "-‐‑‒–—―−"),
        *((f"gets {dash}2", "gets - 2") for dash in "-–−"),
        *((f"non{dash}Avian", "non avian") for dash in "-‑–"),
        *((f"owner{mark}s", "owner 's") for mark in "'’‘ʼ´`"),
        ("owners’ hands", "owners 's hands"),
        ("it’s", "it is"),
        ("can’t, cannot, doesn't, won't", "can not , can not , does not , will not"),
        *((f"gains {quoted}", 'gains "a b."') for quoted in ('"A b."', "“A b.”", "„A b.“")),
        *((f"{bullet} Draw", "• draw") for bullet in "•·▪●-*—"),
        ("[Brone]{ BRONE }", "[brone] [brone]"),
        ("Cost：＋1（once）", "cost : + 1 ( once )"),
        ("1st & 2nd", "first and second"),
        ("½ or 1/2", "half or half"),
        ("a D20", "a d20"),
    ],
)
def test_words_as_typed(typed, plain):
    assert texts(words_of(typed)) == plain


@pytest.mark.parametrize("mark", "?#%@$=×→§☃🙂")
def test_no_mark_is_passed_over(mark):
    assert texts(words_of(f"draw{mark} 2")) == f"draw {mark} 2"


def test_each_word_knows_where_it_was_typed():
    typed = "**İf** it’s\N{NO-BREAK SPACE}Wasted — can’t"
    spans = [typed[word.start : word.end] for word in words_of(typed)]
    assert spans == ["İf", "it", "’s", "Wasted", "—", "can’t", "can’t"]


@pytest.mark.parametrize(
    ("typed", "number"),
    [("0", 0), ("zero", 0), ("One", 1), ("thirteen", 13), ("TWENTY", 20), ("9999", 9999)]
    + [(typed, None) for typed in ("10000", "x", "once", "ones", "²", "٣")],
)
def test_numbers(typed, number):
    assert [word.number for word in words_of(typed)] == [number]


@pytest.mark.parametrize(
    "pair", ["card cards", "copy copies", "die dies", "status statuses", "box boxes", "is are"]
)
def test_both_forms_of_a_word_have_one_stem(pair):
    one, other = pair.split()
    assert stem(one) == stem(other)


@pytest.mark.parametrize("word", ["its", "this", "yours", "less", "plus", "as", "species"])
def test_not_every_last_s_is_an_ending(word):
    assert stem(word) == word


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        ("", []),
        ("Draw. Burn! Heal", ["draw", "burn", "heal"]),
        ("Draw (one. two) now. Burn.", ["draw ( one . two ) now", "burn"]),
        ("Draw (so it is.) Burn.", ["draw ( so it is . )", "burn"]),
        ("Draw. (So it is) Burn.", ["draw", "( so it is )", "burn"]),
        ("Gain “Draw. Burn.” now.", ['gain "draw. burn." now']),
        ("Heal, max. 3.", ["heal , max 3"]),
    ],
)
def test_sentences(paragraph, expected):
    assert list(map(texts, sentences(words_of(paragraph)))) == expected


def test_brackets_are_set_apart():
    runs = split_brackets(words_of("Draw (a b) now (c)"))
    assert [(inside, texts(run)) for inside, run in runs] == [
        (False, "draw"),
        (True, "a b"),
        (False, "now"),
        (True, "c"),
    ]


def test_a_bracket_that_is_never_closed_is_blamed():
    with pytest.raises(Unreadable, match="never closed") as caught:
        split_brackets(words_of("Draw (a b"))
    assert caught.value.word.start == 5


@pytest.mark.parametrize(
    ("name", "paragraph", "expected"),
    [
        ("Marsh Hawk", "MARSH  HAWK’s hawk and marsh hawk", "~ 's hawk and ~"),
        ("Sexton's Due", "Bury Sexton’s Due", "bury ~"),
        ("Two-Knives, Jr.", "Two–Knives, Jr. attacks", "~ attacks"),
        ("Ox", "Oxen box", "oxen box"),
        ("", "Draw", "draw"),
    ],
)
def test_a_cards_name_is_one_word(name, paragraph, expected):
    assert texts(with_name(words_of(paragraph), name, "~")) == expected


def test_a_name_spans_all_of_its_words():
    _, name = with_name(words_of("Bury Marsh Hawk"), "Marsh Hawk", "~")
    assert (name.start, name.end) == (5, 15)
