"""Messages, steps and pictures of Wonders and Red Faction, which no scenario can expect."""

from importlib import import_module

import pytest

from scenario_dsl import InputError, loads, run


def ruled(text):
    (scenario,) = loads(text)
    return run(scenario)


@pytest.mark.parametrize(
    ("game", "card", "said"),
    [
        ("wonders", "spell\neffect: destroy you", "Only a card in a realm can be destroyed"),
        ("wonders", "spell\neffect: tap it", "Nothing comes before “it”"),
        ("wonders", "spell\neffect: add a stone here", "in no realm"),
        ("wonders", "spell\neffect: play a wonder", "play a wonder in your hand"),
        ("wonders", "spell\ntext: all spells cost 1 less", "only its own cost"),
        ("wonders", "item\non play: if you do, draw 1", "Nothing comes before “you do”"),
        ("wonders", "item\non play: draw the number of spells", "never in a realm"),
        ("wonders", "item\ntext: wonders here cost 1 less", "not in play"),
        ("wonders", "item\ntext: whenever a land attacks, draw 1", "can attack"),
        ("wonders", "land, flying", "Only a Wonder battles"),
        ("redfaction", "event\neffect: heal the attacker by 1", "“the attacker”"),
        ("redfaction", "event\neffect: destroy target event", "cancel target event"),
        ("redfaction", "event\neffect: a soldier player draws 1", "A player has no type"),
        ("redfaction", "room\non entry: draw the str of the room", "the check of the room"),
        ("redfaction", "interrupt\ncondition: a room is played", "a room is built"),
    ],
)
def test_a_line_that_could_never_act_is_refused(game, card, said):
    with pytest.raises(InputError) as refusal:
        ruled(f'game {game}\ncard "It": {card}\nplayer Ana\nplayer Ben')
    assert said in str(refusal.value)


def test_a_card_that_does_not_fit_is_accounted_for():
    (outcome,) = ruled("""game wonders
    card "Boon": spell
      effect: target card gets +2 power
    player Ana
      hand "Boon"
      realm 1 "Glen" (land)
    player Ben
    Ana plays "Boon" """).outcomes
    assert "Glen is not affected: only a Wonder in a realm can get power" in outcome.verdict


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


@pytest.mark.parametrize("game", ["wonders", "redfaction"])
def test_every_line_that_the_board_builder_offers_can_be_read(game):
    for kind, lines in import_module(f"scenario_dsl.{game}.menus").ABILITIES.items():
        for label, texts in lines.items():
            card = "\n".join([f'card "It": {kind}', *(f"{label}: {text}" for text in texts)])
            assert ruled(f"game {game}\n{card}\nplayer Ana\nplayer Ben").passed
