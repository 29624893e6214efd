"""What Rulesite writes as expectations holds, on random boards with choices and dice left open."""

import os
from random import Random

import pytest

from scenario_dsl import InputError, editing, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.running.exploration import Budget
from scenario_dsl.table.registry import GAMES
from tests.engine.kravestorm.random_boards import random_board as kravestorm_board
from tests.engine.kravestorm.random_boards import random_cards
from tests.engine.tabletop.play import random_board

OPEN_RULINGS = 2 * int(os.environ.get("RULESITE_RANDOM_ROUNDS", "1"))
SEEDS = range(30 * OPEN_RULINGS)
#: Most of these lines are left out, since a full Flesh and Blood board is slow to explore.
IN_THE_ARENA = ("permanents", "head", "chest", "arms", "legs")


def result_of(text):
    [scenario] = loads(text)
    return run(scenario)


def rulings(game, seed):
    """A board after each of a few offered actions, none of whose decisions is answered."""
    rng = Random(seed)
    is_tabletop = game != "kravestorm"
    text = random_board(game, seed) if is_tabletop else kravestorm_board(rng, random_cards(rng))
    lines = text.splitlines(keepends=True)
    text = longer = "".join(
        line for line in lines if not line.strip().startswith(IN_THE_ARENA) or rng.random() < 0.15
    )
    for _ in range(5):
        try:
            result = result_of(longer)
            offers = result.outcomes[0].walkthrough.offers
        except InputError:
            if longer == text:
                return
        else:
            # A line that only some branches refuse is no ruling until a branch is taken.
            if {f.line for f in result.failures} <= {line for line, _ in blessing.refusals(result)}:
                text = longer
                yield text, result
        if not (lines := [o.line for o in offers if not o.refusal or rng.random() < 0.1]):
            return
        weights = [6 if " plays " in line or " attacks " in line else 1 for line in lines]
        longer = f"{text}{rng.choices(lines, weights)[0]}\n"


def recorded(game, text, result):
    """Runs the text with its expectations, which must hold and leave nothing more to write."""
    text = editing.add_lines(game, text, blessing.expectations(result))
    print(text)
    again = result_of(text)
    assert not again.failures
    assert not blessing.unrecorded(again)
    return text


@pytest.mark.parametrize("game", GAMES)
def test_written_expectations_hold_on_random_boards(game, monkeypatch):
    monkeypatch.setattr(
        "scenario_dsl.running.results.Budget", lambda: Budget(300)
    )  # To give up sooner.
    left_open = 0
    for text, result in (ruling for seed in SEEDS for ruling in rulings(game, seed)):
        recorded(game, text, result)
        left_open += len(result._main.leaves) > 1
        if left_open == OPEN_RULINGS:
            break
    assert left_open == OPEN_RULINGS


COPIES = """game kravestorm
card "Imp": kraver, hp 2, doppelganger
card "Zap": action
  effect: destroy target kraver
player Ana
  hand "Zap"
player Ben
  garrison 2 x "Imp"
Ana plays "Zap"
"""
RULE_ON_ONE_BRANCH = """game kravestorm
card "Purge": action
  effect: at once (bury each permanent; destroy target enemy kraver)
player Ana
  hand "Purge"
player Ben
  garrison "Ox" (kraver, hp 5, exhausted), "Mule" (kraver, hp 3, stubborn), "Imp" (kraver, hp 1)
Ana plays "Purge"
go to attack phase
"""
TOKEN = """game fab
player Ana
  hand "Serpent's Kiss"
player Ben
Ana plays "Serpent's Kiss"
"""
PITCHED_OR_NOT = """game fab
card "Swing": generic action attack, red, cost 1, power 3
card "Calm": generic resource, blue
card "Spare": generic action, blue, cost 0
player Ana
  hand "Swing", "Calm", "Spare"
player Ben
Ana plays "Swing"
Ana plays "Calm"
"""


@pytest.mark.parametrize(
    ("game", "text", "line"),
    [
        ("kravestorm", COPIES, 'expect "Imp" in Ben\'s discard'),
        ("kravestorm", RULE_ON_ONE_BRANCH, 'expect "Ox" in Ben\'s buried'),
        ("fab", TOKEN, '"Slither" in Ana\'s hand'),
        ("fab", PITCHED_OR_NOT, "expect refused by"),
    ],
    ids=["copies", "rule", "token", "refusal"],
)
def test_an_open_choice_is_recorded(game, text, line):
    assert line in recorded(game, text, result_of(text))
