"""Random games. `WatchedPlay` holds the invariants; a failure prints the board and the trace."""

from dataclasses import is_dataclass
from random import Random
from typing import get_args

from hypothesis import Phase, given, note, settings
from hypothesis import strategies as st

from engine.kravestorm import board_key
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary.instructions import parts_of

from .invariants import WatchedPlay
from .random_boards import board_of, random_board, random_cards
from .random_play import RandomPlay

SEEDS = st.integers(0, 2**32)
# A smaller seed is no simpler a game, so there is nothing to shrink.
seeded = settings(derandomize=True, database=None, deadline=None, phases=[Phase.generate])


def any_board(seed):
    rng = Random(seed)
    text = random_board(rng, random_cards(rng))
    note(text)
    return board_of(text)


def told(play):
    return [(step.depth, step.text, step.rules) for step in play.trace.steps]


@settings(seeded, max_examples=40)
@given(SEEDS)
def test_the_invariants_hold_in_any_game(seed):
    play = WatchedPlay(any_board(seed), seed)
    try:
        play.play()
    except Exception:
        note("\n".join("  " * step.depth + step.text for step in play.trace.steps[-40:]))
        raise


@settings(seeded, max_examples=10)
@given(SEEDS)
def test_a_replay_gives_the_same_trace_and_board(seed):
    board = any_board(seed)
    first, again = RandomPlay(board, seed).play(), RandomPlay(board, seed).play()
    assert told(again) == told(first)
    assert board_key(again.game) == board_key(first.game)


def words_on(board):
    cards = {placed.definition for seat in board.seats for _, placed in seat.cards()}
    parts = [part for card in cards for part in (*parts_of(card), *card.keywords)]
    return {type(part) if is_dataclass(part) else (type(part), part) for part in parts}


def test_random_cards_use_the_whole_vocabulary():
    shapes = (v.Ability, v.Instruction, v.Modifier, v.Amount, v.Condition)
    lists = (v.Verb, v.Quantifier, v.Named, v.Keyword, v.Variable, v.Taking, v.Ethos, v.CardType)
    unused = {kind for union in shapes for kind in get_args(union) if is_dataclass(kind)}
    unused |= {(words, word) for words in lists for word in words}
    for rng in map(Random, range(500)):
        unused -= words_on(board_of(random_board(rng, random_cards(rng))))
        if not unused:
            break
    assert unused == set()
