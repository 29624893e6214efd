"""Cards built in Python, with no parser, are checked and normalised as a scenario's are."""

import pytest

from engine.kernel.card_text import parts_of
from engine.kernel.errors import Senseless
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import CardType, Decree, Named, Noun, Phrase, Stat, Verb, Zone

DRAW = v.Do(Verb.DRAW)
A_KRAVER = Phrase(Noun.KRAVER, v.Quantifier.TARGET)


def card(kind, *abilities, **fields):
    return v.CardDefinition("Test", kind, abilities=abilities, **fields)


def fault_in(definition, **how):
    with pytest.raises(Senseless) as raised:
        v.validated(definition, **how)
    return raised.value


def effect_of(instruction):
    (mode,) = v.validated(card(CardType.ACTION, v.Mode(instruction))).abilities
    return mode.then


@pytest.mark.parametrize(
    ("piece", "around", "message"),
    [
        (v.Row(6, 1, DRAW), lambda row: v.RollDie((row,)), "lower number"),
        (v.Row(5, 9, DRAW), lambda row: v.RollDie((v.Row(1, 5, DRAW), row)), "overlaps"),
        (v.Limited(2, 3, 1), lambda amount: v.Deal(amount, A_KRAVER), "lower limit"),
        (v.Move(A_KRAVER, Zone.GARRISON), v.May, "not moved into play"),
        (v.Do(Verb.DESTROY, A_KRAVER, overriding=Decree.CANNOT_DRAW), v.May, "would not stop"),
        (v.Do(Verb.SHUFFLE, Phrase(Noun.OPPONENT), whose=Named.YOU), v.May, "their own Deck"),
        (v.Discard(Phrase(Noun.CARD, zone=Zone.DECK)), v.May, "Only a card in a Hand"),
        (v.Discard(Named.IT, Phrase(Noun.OPPONENT)), v.May, "their own Hand"),
        (v.Gets(Stat.HP, 1), lambda gets: v.Apply(A_KRAVER, (gets,)), "cannot be changed"),
        (v.Bonus(1), lambda bonus: v.Apply(A_KRAVER, (bonus,)), "which value"),
        (v.Particular(Noun.CARD, called="Imp"), lambda imp: v.Deal(1, imp), "cannot point"),
    ],
)
def test_a_faulty_piece_is_named_with_its_ability(piece, around, message):
    # The search is normalised first, so the fault must not point into a rewritten tree.
    faulty = v.Mode(v.Group((v.Do(Verb.SEARCH, Phrase(Noun.CARD)), around(piece))), 2)
    fault = fault_in(card(CardType.WHISPER, v.Mode(DRAW), faulty))
    assert message in fault.message
    assert fault.piece is piece
    assert fault.ability is faulty


@pytest.mark.parametrize(
    ("kind", "ability", "message"),
    [
        (CardType.ACTION, v.EthosText(v.Ethos.ATTACK, DRAW), "no “attack ethos” line"),
        (CardType.KRAVER, v.Mode(DRAW), "no “effect” line"),
        (CardType.UPGRADE, v.Activated(v.Costs(), DRAW, gamma=True), "no “gamma” line"),
        (CardType.ACTION, v.Continuous(Named.YOU, Decree.CANNOT_DRAW), "no “text” line"),
        (CardType.KRAVER, v.EthosKeyword(v.Ethos.ATTACK, v.Keyword.STEADY), "does not belong"),
        (CardType.KRAVER, v.Continuous(A_KRAVER, Decree.CANNOT_ATTACK), "cannot target"),
        (CardType.ACTION, v.Mode(v.Do(Verb.DRAW, A_KRAVER)), "only a player can draw"),
    ],
)
def test_an_ability_that_the_card_cannot_have_is_refused(kind, ability, message):
    fault = fault_in(card(kind, ability))
    assert message in fault.message
    assert fault.ability is ability


def test_a_mode_is_given_once():
    again = v.Mode(DRAW)
    assert fault_in(card(CardType.ACTION, v.Mode(DRAW), again)).ability is again


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [
        (CardType.ACTION, "hp", 3),
        (CardType.UPGRADE, "keywords", frozenset({v.Keyword.STEADY})),
        (CardType.KRAVER, "attack_cost", v.Nekthar(x=v.GENERIC)),
        (CardType.UPGRADE, "attaches_to", Named.THIS),
        (CardType.UPGRADE, "attaches_to", Phrase(Noun.PLAYER)),
    ],
)
def test_a_faulty_property_is_named_by_its_field(kind, field, value):
    fault = fault_in(card(kind, **{field: value}))
    assert (fault.piece, fault.ability) == (field, None)


def test_a_card_being_played_cannot_be_exhausted_as_a_cost():
    costs = v.Costs(exhaust=True)
    assert fault_in(card(CardType.ACTION, additional_costs=costs)).piece is costs


def test_a_reader_can_say_what_the_tree_does_not_show():
    ability = v.Continuous(Named.THIS, Decree.CANNOT_ATTACK)
    kraver = card(CardType.KRAVER, ability)
    assert v.validated(kraver).abilities
    assert "no “text” line" in fault_in(kraver, written={ability: "text"}).message
    assert fault_in(card(CardType.CAPITAL), written={"cost": "cost"}).piece == "cost"


@pytest.mark.parametrize(
    ("subject", "stat"), [(Named.THE_ROLL, Stat.RESULT), (Named.THE_ATTACK, Stat.DAMAGE)]
)
def test_a_bare_bonus_changes_what_its_subject_has(subject, stat):
    (gets,) = effect_of(v.Apply(subject, (v.Bonus(2),))).modifiers
    assert (type(gets), gets.stat, gets.amount) == (v.Gets, stat, 2)


def test_a_search_is_of_your_deck_unless_it_says():
    phrase = effect_of(v.Do(Verb.SEARCH, Phrase(Noun.KRAVER, v.Quantifier.CHOSEN))).subject
    assert (phrase.zone, phrase.whose) == (Zone.DECK, Named.YOU)


def test_a_discard_is_of_a_number_or_of_cards_from_the_hand():
    any_two = effect_of(v.Discard(Phrase(Noun.CARD, v.Quantifier.CHOSEN, 2)))
    assert (any_two.verb, any_two.subject, any_two.amount) == (Verb.DISCARD, Named.YOU, 2)
    kravers = effect_of(v.Discard(Phrase(Noun.KRAVER))).subject
    assert (kravers.zone, kravers.whose) == (Zone.HAND, Named.YOU)


def test_a_card_gets_its_defaults_and_its_printed_keywords():
    capital = v.validated(card(CardType.CAPITAL))
    assert (capital.hp, capital.garrison_limit) == (20, 4)
    pierce = v.EthosKeyword(v.Ethos.ATTACK, v.Keyword.PIERCE)
    assert v.validated(card(CardType.KRAVER, pierce)).keywords == {v.Keyword.PIERCE}


def test_validating_again_changes_nothing():
    text = v.Group((v.Discard(Phrase(Noun.KRAVER)), v.Apply(Named.THE_ROLL, (v.Bonus(1),))))
    once = v.validated(card(CardType.WHISPER, v.Mode(text)))
    assert repr(v.validated(once)) == repr(once)


def test_a_name_spelt_like_a_fixed_word_is_only_a_name():
    assert Named.THE_ATTACHED_CARD not in parts_of(Phrase(Noun.CARD, name="the attached card"))
