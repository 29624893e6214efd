"""A card is held to the same checks whether it is written in the language or built in Python."""

import pytest

from engine.kernel.errors import Senseless
from engine.redfaction import vocabulary as v
from engine.redfaction.validation import validated
from scenario_dsl import loads

DRAW = v.Triggered(v.Timing.EFFECT, v.Draw(v.Named.YOU, 1))
MOST_POINTS = v.TargetingRule(True, v.Measure.POINTS)


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("event\neffect: heal the attacker by 1", "“the attacker”"),
        ("event\neffect: destroy target event", "cancel target event"),
        ("event\neffect: a soldier player draws 1", "A player has no type"),
        ("room\non entry: draw the str of the room", "the check of the room"),
        ("interrupt\ncondition: a room is played", "a room is built"),
    ],
)
def test_a_line_that_could_never_act_is_refused(card, said):
    (scenario,) = loads(
        f'game redfaction\nscenario "It"\ncard "It": {card}\nplayer Ana\nplayer Ben'
    )
    assert said in str(scenario.error)


def fault_in(card):
    with pytest.raises(Senseless) as refusal:
        validated(card)
    return refusal.value


def card_of(kind, *abilities, **printed):
    return v.CardDefinition("It", v.CardType(kind), abilities=abilities, **printed)


def test_a_sound_card_comes_back_as_it_is():
    card = card_of("room", DRAW, stats=((v.Stat.CHECK, 3),), room_stat=v.Stat.STR)
    assert validated(card) is card


def test_a_fault_names_its_ability_and_its_piece():
    rooms = v.Phrase(v.Quantifier.EACH, frozenset(), v.CardType.ROOM)
    faulty = v.Triggered(v.Timing.EFFECT, v.May(v.Heal(rooms, 1)))
    fault = fault_in(card_of("event", DRAW, faulty, DRAW))
    assert fault.ability is faulty and fault.piece is rooms
    assert "can be healed" in fault.message and "heal target character" in fault.advice


@pytest.mark.parametrize(
    ("card", "said"),
    [
        (card_of("character", DRAW), "no `effect:` line"),
        (card_of("event", stats=((v.Stat.CON, 1),)), "“con” is not printed"),
        (card_of("character", words=frozenset([v.Word.SKY])), "“sky” is not printed"),
        (card_of("room", attacks=(v.Word.RF,)), "“attacks” is not printed"),
        (card_of("room", words=frozenset([v.Word.RF, v.Word.EDF])), "one alignment"),
        (card_of("character", attacks=(v.Word.RF, v.Word.NEUTRAL)), "either Neutral or"),
        (card_of("character", MOST_POINTS, attacks=(v.Word.RF,)), "Only a Neutral character"),
    ],
)
def test_a_senseless_tree_is_refused(card, said):
    assert said in fault_in(card).message
