"""Messages, steps and pictures that no scenario can expect."""

import pytest

from scenario_dsl import InputError, loads, run


def ruled(text):
    (scenario,) = loads(text)
    return run(scenario)


FATAL = """game redfaction
card "Stim": interrupt
  condition: a character enters a room
  effect: it gets +1 dex for this room
player Ana
  points 6
  base "Vault" (room, str 9)
  attackers "C3" (character, str 1, dex 1, con 1)
  hand "Stim", 1 card
player Ben
turn Ana, combat phase
end phase
in response, Ana plays "Stim"
"""


def test_a_dead_character_is_in_no_room():
    (outcome,) = ruled(FATAL).outcomes
    here = ["C3 is here" in str(board) for board in outcome.walkthrough.boards]
    dies = next(n for n, step in enumerate(outcome.trace) if "C3 dies" in step.text)
    assert here[dies - 1] and not any(here[dies:])
    assert "is here" not in str(outcome.board)


def test_what_the_book_does_not_state_is_not_cited_to_it():
    (outcome,) = ruled(FATAL.replace("points 6", "").replace("con 1", "con 20")).outcomes
    (ends,) = (step for step in outcome.trace if " ends" in step.text)
    (spent,) = (step for step in outcome.trace if "where Stim goes" in step.text)
    assert ends.rules == spent.rules == ("3(interrupts)",)
    assert spent.kind == "assumption"


def test_an_interrupt_with_no_condition_is_not_called_illegal():
    with pytest.raises(InputError, match="depends on when Stim can be played"):
        ruled(FATAL.replace("condition: a character enters a room", ""))


def test_each_outcome_is_shown_by_a_run_that_ends_in_it():
    """Runs that join may hold a known card at different places among unknown ones."""
    result = ruled("""game redfaction
    player Ana
    player Ben
    player Cleo
    room deck "Tunnel" (room, rf, str 1), 8 cards
    go to build phase
    go to build phase
    end phase""")
    shown = [outcome._script.table.board_key() for outcome in result.outcomes]
    assert shown == list(result._main.odds.chances())
