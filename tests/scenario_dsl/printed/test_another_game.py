"""A made-up game adds two verbs and three nouns, and gets the rest of its English."""

from dataclasses import dataclass
from pathlib import Path

import pytest

from engine.kernel.card_text import Either, If, Instruction, May, Modal, Not, Repeat, Steps, Unless
from scenario_dsl import printed
from tests.engine.kravestorm.same_tree import shape


@dataclass(frozen=True, eq=False)
class Feed(Instruction):
    animal: str


@dataclass(frozen=True, eq=False)
class Croak(Instruction):
    times: object


@dataclass(frozen=True, eq=False)
class Nothing(Instruction):
    pass


class Pond(printed.ParagraphReader):
    grammar = printed.Grammar(
        "pond", [printed.ENGLISH, Path(__file__).with_name("pond.lark")], ("line", "aside")
    )
    you, variable_x = "you", "x"
    in_turn, nothing, body = Steps, Nothing, Steps(())

    def player(self):
        return self.you

    def target(self, animal):
        self.mention(self.described(animal))
        return animal

    def feeds(self, thing):
        return lambda doer: Feed(thing)

    def croaks(self, amount):
        return lambda doer: Croak(amount)

    def described(self, selector):
        noun = printed.PLAYER if selector == self.you else selector
        return printed.Mention(selector, selector, frozenset({noun}))

    def filled_in(self, new, old):
        return new

    def spellings(self, words):
        return [list(words)]

    def check_reminder(self, words):
        raise printed.Unreadable("The pond has no reminders.", words[0])

    def end_sentence(self):
        self.close_sentence()
        return repr(shape(self.body))


# The other hooks ask about things that the pond lacks, and their answer of None is a no.
Pond.__abstractmethods__ = frozenset()
FROG, CROAK = Feed("frog"), Croak(2)


@pytest.mark.parametrize(
    ("paragraph", "steps"),
    [
        ("Croak two, then feed target frog.", [CROAK, FROG]),
        ("Feed target frog. Feed it.", [FROG, FROG]),
        ("You may croak 2. If you do, feed target frog.", [May(CROAK), If(None, FROG)]),
        ("If it rains, croak 2. Otherwise, feed target frog.", [If("rains", CROAK, FROG)]),
        ("Croak 2 unless it rains.", [If(Not("rains"), CROAK)]),
        ("Feed target frog unless you croak 2.", [Unless(FROG, "you", CROAK)]),
        ("Croak 2. If it rains, croak 3 instead.", [If("rains", Croak(3), CROAK)]),
        ("Croak 2 three times.", [Repeat(3, CROAK)]),
        ("Croak 2 for each lily.", [Repeat("lily", CROAK)]),
        ("Croak 2 or feed target frog.", [Either((CROAK, FROG))]),
        ("Choose one — • Croak 2. • Feed target frog.", [Modal((CROAK, FROG))]),
    ],
)
def test_the_shared_english(paragraph, steps):
    assert shape(Pond().after_paragraph(paragraph).body.parts) == shape(steps)


@pytest.mark.parametrize(
    ("paragraph", "word", "why"),
    [
        ("Croak 2. Feed target Kraver.", "Kraver", "is not a word of the rules"),
        ("Croak 2 frog.", "frog", "cannot follow it"),
        ("Croak 2 unless", "unless", "ends before its meaning is complete"),
        ("Feed it.", "it", "Nothing before"),
        ("Feed target frog and feed target newt. Feed it.", "it", "more than one thing"),
        ("Croak 2 and croak 3 if it rains.", "Croak", "two ways that differ"),
        ("Otherwise, croak 2.", "Otherwise", "no “if” before"),
        ("Croak 2 (Loudly).", "Loudly", "no reminders"),
    ],
)
def test_an_unread_sentence_says_where_and_why(paragraph, word, why):
    with pytest.raises(printed.UnreadSentence) as caught:
        Pond().after_paragraph(paragraph)
    unread = caught.value.unread
    assert unread.sentence[slice(*unread.stop)] == word
    assert why in unread.why


def test_reading_leaves_the_reader_as_it_was():
    reader = Pond().after_paragraph("Croak 2.")
    reader.after_paragraph("Feed target frog.")
    assert (shape(reader.body.parts), reader.mentions) == (shape([CROAK]), ())
