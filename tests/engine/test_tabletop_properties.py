"""Random games of each game of cards in piles. `RandomPlay` holds the invariants."""

import os
from contextlib import contextmanager
from functools import cache

import pytest

from scenario_dsl import InputError, loads, run
from scenario_dsl.running.exploration import Budget
from scenario_dsl.table.registry import GAMES

from .tabletop.play import RandomPlay, random_board

pytestmark = pytest.mark.parametrize("game", [game for game in GAMES if game != "kravestorm"])
#: For a campaign, set it to some hundreds.
SEEDS = int(os.environ.get("RULESITE_GAME_SEEDS", "5"))


@contextmanager
def playing(game, seed):
    """A failure prints the board, the actions and the end of the trace."""
    text = random_board(game, seed)
    print(f"# seed {seed}", text, sep="\n")
    play = RandomPlay(text, seed)
    try:
        yield text, play
    finally:
        print(*play.lines, play.readings, sep="\n")
        print(*("  " * depth + told for depth, told, _ in play.told[-40:]), sep="\n")


def told_in(game, seed):
    with playing(game, seed) as (_, play):
        return play.play().told


first_told_in = cache(told_in)


def test_the_invariants_hold_in_any_game(game):
    """They are checked as each game is played. A rare board cannot be ruled on at all."""
    played = [seed for seed in range(100, 100 + SEEDS) if first_told_in(game, seed)]
    assert len(played) >= 0.9 * SEEDS


@pytest.mark.parametrize("seed", range(100, 100 + SEEDS, 5))
def test_the_same_answers_give_the_same_game(game, seed):
    assert told_in(game, seed) == first_told_in(game, seed)


def explored(text, lines):
    """None if it cannot be ruled on: on some branch a line may name a card that is elsewhere."""
    (scenario,) = loads(text + "\n".join(lines))
    assert not scenario.error
    try:
        return run(scenario)
    except InputError:
        return None


def test_chances_that_no_choice_bears_on_sum_to_one(game, monkeypatch):
    # A turn's end on a crowded board has many orders, and the full limit is slow to reach.
    monkeypatch.setattr("scenario_dsl.running.results.Budget", lambda: Budget(300))
    summed = 0
    for seed in range(200, 200 + 3 * SEEDS):
        if summed > SEEDS / 2:
            break
        with playing(game, seed) as (text, play):
            if not (result := explored(text, play.play(2).lines[:2])):
                continue
            assert all(outcome.verdict and 0 < outcome.chance <= 1 for outcome in result.outcomes)
            if not any(choice.player for outcome in result.outcomes for choice in outcome.choices):
                assert sum(outcome.chance for outcome in result.outcomes) == 1
                summed += 1
    assert summed > 2
