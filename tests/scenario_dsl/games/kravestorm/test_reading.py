"""A card's reading, put under a `card` line with just its type and figures, gives the same card."""

import pytest

from scenario_dsl.games.kravestorm import DIALECT
from scenario_dsl.games.kravestorm.wording.abilities import lines
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import statements


def card(properties, *abilities):
    text = "\n".join([f'card "Test": {properties}', *abilities])
    head, *rest = (DIALECT.parser.parse(statement, {}) for statement in statements(text))
    return DIALECT.define(*head[:2], rest)


@pytest.mark.parametrize(
    ("figures", "properties", "reading"),
    [
        ("kraver, hp 2", "hardened, steady", ["soma: steady, hardened"]),
        ("kraver, hp 2", "lifesteal, robust", ["keywords: lifesteal", "soma: robust"]),
        ("upgrade", "attaches to friendly kravers", ["attaches to: friendly kravers"]),
        ("nekthery", "produces 2 Brone", ["produces: 2 Brone"]),
    ],
)
def test_a_property_that_printed_text_can_give_has_a_line(figures, properties, reading):
    stated = card(f"{figures}, {properties}")
    assert lines(stated) == reading
    assert repr(card(figures, *reading).attaches_to) == repr(stated.attaches_to)
    assert lines(card(figures, *reading)) == reading
    assert lines(card(f"{figures}, {properties}", *reading)) == reading


def test_a_line_cannot_contradict_a_property():
    with pytest.raises(Mistake, match="given twice"):
        card("nekthery, produces 1 Brone", "produces: 2 Brone")


def test_an_ethos_keyword_is_no_soma():
    with pytest.raises(Mistake, match="Pierce is an Ethos"):
        card("kraver, hp 2", "soma: pierce")


KRAVER = """
attack ethos: pierce
attack ethos: once per turn, draw 1; discard 1
attack ethos: after the attack, draw the number of times that a kraver is destroyed by the attack during this attack
deployment ethos: at end of turn, draw the total amount when you are dealt damage this turn
deployment ethos: whenever a kraver enters this turn, (draw 1; burn 1)
deployment ethos: when your turn starts, draw 1
deployment ethos: you may (the next time this would be destroyed this turn, instead return this)
deployment ethos: if you would draw this turn, instead burn 1
side effect: recoil 2
permanent ethos: once per game, only if this is ready, [pay 1] draw 1
permanent ethos: once per turn, when an enemy kraver attacks you, draw 1
permanent ethos: when an opponent draws (only if this is ready) for the second time each turn, draw 1
permanent ethos: when a kraver is destroyed by effect damage dealt by this, draw 1
permanent ethos: when you roll with a result of 15 or more, draw 1
permanent ethos: when this is dealt damage for 2-3 by a kraver, draw 1
permanent ethos: when you produce using a capital-nekthery, draw 1
permanent ethos: when an opponent's turn ends, draw 1
permanent ethos: when an attack phase starts, draw 1
permanent ethos: when the draw step of an opponent ends, draw 1
permanent ethos: if your capital would be dealt attack damage, instead redirect that damage to this leaving the excess
permanent ethos: if your capital would be dealt damage, instead redirect 2 of that damage to this
permanent ethos: if this would be healed, instead change the amount to twice that much
"""  # noqa: E501


@pytest.mark.parametrize(
    ("figures", "line"),
    [
        *(("kraver, hp 2", line) for line in KRAVER.strip().splitlines()),
        ("action", "effect: draw 1"),
        ("action", "additional cost: [discard 1]"),
        ("whisper", "mode 2: draw 1"),
        ("capital", "gamma: draw 1"),
        ("capital", "gamma: only if the hp of you < 9, [pay 1] draw 1"),
        ("upgrade", "text: when the attached card leaves, draw 1"),
    ],
)
def test_a_line_in_the_usual_words_is_its_own_reading(figures, line):
    assert lines(card(figures, line)) == [line]
