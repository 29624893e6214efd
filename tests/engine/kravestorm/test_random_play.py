"""Random games. `WatchedPlay` holds the invariants; a failure prints the board and the trace."""

import os
from dataclasses import is_dataclass
from functools import cache
from random import Random
from typing import get_args

import pytest

from engine.kernel.card_text import parts_of
from engine.kravestorm import board_key
from engine.kravestorm import vocabulary as v

from .invariants import WatchedPlay
from .random_boards import board_of, random_board, random_cards
from .random_play import RandomPlay

ROUNDS = int(os.environ.get("RULESITE_RANDOM_ROUNDS", "1"))


@cache
def any_board(seed):
    """Its text, and the board. Drawing the cards costs more than a game, so tests share them."""
    rng = Random(seed)
    text = random_board(rng, random_cards(rng))
    return text, board_of(text)


def told(play):
    return [(step.depth, step.text, step.rules) for step in play.trace.steps]


@pytest.mark.parametrize("seed", range(12 * ROUNDS))
def test_the_invariants_hold_in_any_game(seed):
    text, board = any_board(seed)
    play = WatchedPlay(board, seed)
    try:
        play.play()
    except Exception:
        print(text, *("  " * step.depth + step.text for step in play.trace.steps[-40:]), sep="\n")
        raise


@pytest.mark.parametrize("seed", range(4 * ROUNDS))
def test_a_replay_gives_the_same_trace_and_board(seed):
    _, board = any_board(seed)
    first, again = RandomPlay(board, seed).play(), RandomPlay(board, seed).play()
    assert told(again) == told(first)
    assert board_key(again.game) == board_key(first.game)


def is_a(kind, bases):
    return isinstance(kind, type) and issubclass(kind, bases)


def words_on(board):
    cards = {placed.definition for seat in board.seats for _, placed in seat.cards()}
    parts = [part for card in cards for part in (*parts_of(card), *card.keywords)]
    return {type(part) if is_dataclass(part) else (type(part), part) for part in parts}


def test_random_cards_use_the_whole_vocabulary():
    shapes = [kind for union in (v.Modifier, v.Amount, v.Condition) for kind in get_args(union)]
    shapes += [kind for kind in vars(v).values() if is_a(kind, (v.Ability, v.Instruction))]
    lists = (v.Verb, v.Quantifier, v.Named, v.Keyword, v.Variable, v.Taking, v.Ethos, v.CardType)
    # These two are only ever as worded: a validated card has neither.
    unused = set(filter(is_dataclass, shapes)) - {v.Bonus, v.Discard}
    unused.discard(v.Unread)  # Only printed text can be.
    unused |= {(words, word) for words in lists for word in words}
    for seed in range(500):
        unused -= words_on(any_board(seed)[1])
        if not unused:
            break
    assert unused == set()
