"""Whatever is pasted is read or unread, and never an error."""

from random import Random

import pytest

from engine.kravestorm.vocabulary import CardDefinition, CardType, Unread
from scenario_dsl.games.kravestorm.printed.reading import Reader, read
from scenario_dsl.printed.parser import MAX_SENTENCE_WORDS

from .corpus import BATCHES, ROUNDS, batch

WORDS = sorted(Reader.grammar.vocabulary)
MARKS = [*"()[]{}\"“”'.,:;•-—+/*_~⬡↶\0\t\u200b\u202e🙂İß²", "99999", "<b>", "Zorbo", " "]
TYPES = [CardType.KRAVER, CardType.ACTION, CardType.WHISPER, CardType.UPGRADE, CardType.CAPITAL]


def unread_in(paragraphs, card_type=CardType.ACTION):
    hp = 3 if card_type in (CardType.KRAVER, CardType.CAPITAL) else None
    return read(CardDefinition("Zorbo", card_type, hp=hp), paragraphs, ()).text(Unread)


def marks(rng):
    return "".join(rng.choices(MARKS, k=rng.randint(1, 6)))


def words(rng):
    return " ".join(rng.choices(WORDS + MARKS, k=rng.randint(1, 12)))


def spliced(rng):
    """The start of one card's paragraph and the end of another's, which often parses."""
    paragraphs = [text.split() for card in batch(BATCHES[0]) for text in card.printed]
    start, end = rng.sample(paragraphs, 2)
    return " ".join(start[: rng.randint(1, len(start))] + end[rng.randrange(len(end)) :])


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("junk", [marks, words, spliced])
def test_junk_is_unread_with_a_place_and_a_reason(junk, seed):
    rng, stops = Random(seed), 0
    for _ in range(6):
        paragraphs = [junk(rng) for _ in range(rng.randint(1, 2))]
        for unread in unread_in(paragraphs, rng.choice(TYPES)):
            stops += 1
            assert unread.paragraph in paragraphs
            assert unread.sentence in unread.paragraph
            assert 0 <= unread.stop[0] <= unread.stop[1] <= len(unread.sentence)
            assert unread.why
    assert stops


def test_a_sentence_past_the_limit_is_unread():
    [unread] = unread_in(["Draw 1" + ", then draw 1" * MAX_SENTENCE_WORDS])
    assert f"at most {MAX_SENTENCE_WORDS} words" in unread.why
