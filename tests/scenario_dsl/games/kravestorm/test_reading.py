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
deployment ethos: whenever a player draws for their first time each turn until this leaves, burn 1
deployment ethos: if you would draw permanently, instead do nothing
permanent ethos: from your hand, when this is buried by you, draw 1
permanent ethos: if this would be dealt damage, instead roll (1-5: let it happen | 6: prevent that damage)
side effect: recoil 2
permanent ethos: once per game, only if this is ready, [pay 1] draw 1
permanent ethos: once per turn, when an enemy kraver attacks you, draw 1
permanent ethos: when an opponent draws (only if it is your turn) for the second time each turn, draw 1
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


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("when this attacks by you, draw 1", "narrowed by who or what"),
        ("when this enters against you, draw 1", "narrowed by who is attacked"),
        ("when this is buried by attack damage, draw 1", "narrowed by a kind of damage"),
        ("when you draw for 2 or more, draw 1", "narrowed by an amount"),
        ("when this is healed for 3-1, draw 1", "lower number comes first"),
        ("when a kraver attacks a kraver, draw 1", "is attacked"),
        ("when this is dealt attack damage by an action, draw 1", "ever does that"),
        ("when this is healed by 2 kravers, draw 1", "one thing at a time"),
        ("when an upgrade is wasted, draw 1", "ever is Wasted"),
        ("when you lose the game, draw 1", "never resolve"),
        ("from your deck, when you draw, draw 1", "Text works in play"),
        ("from your discard, when this is destroyed, draw 1", "never is destroyed"),
        ("when a damaged kraver attacks for the first time each turn, draw 1", "is not kept"),
        ("when you draw (only if this is ready) for the first time each turn, burn 1", "earlier"),
        ("[pay 1] draw the total amount when this attacks this turn", "no amount to add up"),
        ("[pay 1] whenever a kraver enters, draw 1", "no duration"),
        ("[pay 1] change the amount to 2", "Only a replacement"),
        ("[pay 1] draw the damage prevented this way", "No damage has been prevented"),
        ("only if target kraver is ready, [pay 1] draw 1", "before any choice"),
        ("if this would be destroyed, instead change the amount to 2", "no amount to change"),
        ("if this would be healed, instead redirect that damage to you", "Only damage"),
        ("if this would be dealt damage, instead redirect that damage to kravers", "to one card"),
        ("if this would be healed, instead let it happen; let it happen", "just once"),
        ("if this would be healed, instead when this leaves, let it happen", "Only a replacement"),
        ("if this would be buried, instead target opponent may draw 1", "still replaced"),
        ("once per turn, if you would produce, instead change the amount to 2", "same way"),
    ],
)
def test_what_the_engine_would_not_see_through_is_refused(text, reason):
    with pytest.raises(Mistake, match=reason):
        card("kraver, hp 2", f"permanent ethos: {text}")


def test_doing_nothing_in_place_of_damage_is_preventing_it():
    line = "permanent ethos: if this would be dealt damage, instead {}"
    assert lines(card("kraver, hp 2", line.format("do nothing"))) == [
        line.format("prevent that damage")
    ]


def test_an_event_is_of_one_thing_at_a_time():
    kraver = card(
        "kraver, hp 2", "permanent ethos: when kravers is healed by each opponent, draw 1"
    )
    assert lines(kraver) == ["permanent ethos: when a kraver is healed by an opponent, draw 1"]
