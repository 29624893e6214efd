"""A card is held to the same checks whether it is written in the language or built in Python."""

import pytest

from engine.kernel.errors import Senseless
from engine.wonders import vocabulary as v
from engine.wonders.validation import validated
from scenario_dsl import loads

DRAW = v.Draw(v.Named.YOU, 1)
SOUND = v.Triggered(v.When(v.Moment.PLAY), DRAW)


@pytest.mark.parametrize(
    ("card", "said"),
    [
        ("spell\neffect: destroy you", "Only a card in a realm can be destroyed"),
        ("spell\neffect: tap it", "Nothing comes before “it”"),
        ("spell\neffect: add a stone here", "in no realm"),
        ("spell\neffect: play a wonder", "play a wonder in your hand"),
        ("spell\ntext: all spells cost 1 less", "only its own cost"),
        ("item\non play: if you do, draw 1", "Nothing comes before “you do”"),
        ("item\non play: draw the number of spells", "never in a realm"),
        ("item\ntext: wonders here cost 1 less", "not in play"),
        ("item\ntext: whenever a land attacks, draw 1", "can attack"),
        ("land, flying", "Only a Wonder battles"),
    ],
)
def test_a_line_that_could_never_act_is_refused(card, said):
    (scenario,) = loads(f'game wonders\nscenario "It"\ncard "It": {card}\nplayer Ana\nplayer Ben')
    assert said in str(scenario.error)


def fault_in(card):
    with pytest.raises(Senseless) as refusal:
        validated(card)
    return refusal.value


def item(*abilities, **printed):
    return v.CardDefinition("It", v.CardType.ITEM, abilities=abilities, **printed)


def on_play(then):
    return v.Triggered(v.When(v.Moment.PLAY), then)


def test_a_sound_card_comes_back_as_it_is():
    card = item(SOUND)
    assert validated(card) is card


def test_a_fault_names_its_ability_and_its_piece():
    spells = v.Phrase(v.Quantifier.EACH, types=frozenset([v.CardType.SPELL]))
    faulty = on_play(v.Steps((DRAW, v.May(v.Do(v.Verb.TAP, spells)))))
    fault = fault_in(item(SOUND, faulty, SOUND))
    assert fault.ability is faulty and fault.piece is spells
    assert "never in a realm" in fault.message and "in your abyss" in fault.advice


@pytest.mark.parametrize(
    ("ability", "said"),
    [
        (v.SpellEffect(DRAW), "Only a spell"),
        (on_play(v.Do(v.Verb.DESTROY, v.Named.YOU)), "Only a card in a realm can be destroyed"),
        (on_play(v.AddStone(8)), "The realms run from 1 to 7"),
        (on_play(v.Move(v.Named.THIS, 0)), "The realms run from 1 to 7"),
        (v.Triggered(v.When(v.Moment.ROUND_END, round=8), DRAW), "The rounds run from 1 to 7"),
        (v.Triggered(v.When(v.Moment.TIE, v.Named.YOU), DRAW), "can watch no other"),
        (
            v.Continuous(v.Named.THIS, v.Modifier(v.Trait.KEYWORD, keyword=v.Keyword.ATTUNED)),
            "Attuned can only be printed",
        ),
    ],
)
def test_a_senseless_tree_is_refused(ability, said):
    fault = fault_in(item(ability))
    assert said in fault.message and fault.ability is ability


@pytest.mark.parametrize(
    ("printed", "piece"),
    [({"power": 2}, "power"), ({"keywords": frozenset([v.Keyword.FLYING])}, v.Keyword.FLYING)],
)
def test_what_only_a_wonder_has_is_refused_on_an_item(printed, piece):
    fault = fault_in(item(SOUND, **printed))
    assert (fault.ability, fault.piece) == (None, piece)
