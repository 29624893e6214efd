"""Instructions and costs: their one form, what is refused, their reading, and modes on the page."""

import pytest

from engine.kernel.card_text import Steps
from engine.kernel.errors import Senseless
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Verb, Zone
from scenario_dsl import loads, run
from scenario_dsl.games.kravestorm import DIALECT
from scenario_dsl.games.kravestorm.wording.abilities import lines
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import statements

from .same_tree import shape

KRAVER = "kraver, hp 2"
DRAW = v.Do(Verb.DRAW)
TARGET = Phrase(Noun.KRAVER, Quantifier.TARGET)


def card(properties, *abilities):
    text = "\n".join([f'card "Test": {properties}', *abilities])
    head, *rest = (DIALECT.parser.parse(statement, {}) for statement in statements(text))
    return DIALECT.define(*head[:2], rest)


def ethos(text):
    return card(KRAVER, f"permanent ethos: {text if text[0] == '[' else f'[exhaust] {text}'}")


def effect(tree):
    made = v.CardDefinition("Test", v.CardType.ACTION, abilities=(v.Mode(tree),))
    return v.validated(made)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "[exhaust this, discard a card, bury a card] draw 1",
            "[exhaust, discard 1, bury 1] draw 1",
        ),
        ("[your capital loses 2 hp, pay 1 of any type] draw 1", "[pay 1, lose 2 hp] draw 1"),
        ("[discard X cards in your hand] draw X", "[discard X] draw X"),
        ("(draw 1; burn 1); draw 2", "draw 1; burn 1; draw 2"),
        (
            "may pay 1; if you do not, burn 1; if you do, draw 1",
            "may pay 1; if you do, draw 1 else burn 1",
        ),
        (
            "waste target kraver unless the controller of that kraver pays "
            "[the controller of that kraver discards 2]",
            "waste target kraver unless the controller of that kraver pays [discard 2]",
        ),
        (
            "draw 1 unless target opponent pays "
            "[bury 2 cards in that opponent's hand chosen by that opponent]",
            "draw 1 unless target opponent pays [bury 2]",
        ),
        ("for each opponent, that opponent draws 2", "each opponent draws 2"),
        ("either (waste target kraver | draw 1)", "choose one (waste target kraver | draw 1)"),
        ("have this deal 1 damage to you", "deal 1 damage to you"),
        ("you gain control of target kraver", "control target kraver"),
        ("deploy a kraver in your hand into the rightmost", "deploy a kraver in your hand"),
    ],
)
def test_words_that_mean_the_same_have_one_form(one, other):
    assert shape(ethos(one)) == shape(ethos(other))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[bury target kraver] draw 1", "no targets"),
        ("[target opponent discards 1] draw 1", "no targets"),
        ("[each opponent burns 1] draw 1", "their own Hand and Deck"),
        ("[remove a card] draw 1", "where the card comes from"),
        ("[destroy this even if it cannot be destroyed] draw 1", "in full"),
        ("[pay X, pay X] draw 1", "only one X"),
        ("choose 3 modes (draw 1 | burn 1)", "That many modes"),
        ("choose one (draw 1 | burn 1); choose one (draw 1 | burn 1)", "only one choice"),
        ("repeat 2 times, choose one (draw 1 | burn 1)", "chosen once"),
        ("choose one (waste target kraver | heal that kraver by 1)", "nothing for"),
        ("either (waste a kraver | heal that kraver by 1)", "not settled"),
        ("waste each kraver unless its controller pays 1", "one player"),
        ("draw 1 unless each opponent pays 1", "one player"),
        ("each opponent may draw 1", "one player"),
        ("target opponent may (pay 1; draw 1)", "who pays"),
        ("with X = the result, (roll a die; draw X)", "before that roll"),
        ("draw 1; with X = that much, waste X target kravers", "before that X"),
        ("exchange control of target kraver", "two cards"),
        ("exchange the hp of 2 target kravers this turn", "Only an exchange of control"),
        ("control target kraver during your next turn", "time to come"),
        ("change the target of the attack to this", "can be attacked"),
        ("copy target kraver", "Only the copy of an effect"),
        ("deploy a kraver in your hand onto this", "is attached"),
        ("move target kraver to hand in a random order", "have an order"),
    ],
)
def test_text_that_could_not_be_carried_out_in_full_is_refused(text, message):
    with pytest.raises(Mistake, match=message):
        ethos(text)


@pytest.mark.parametrize(
    "tree",
    [
        v.Do(Verb.DESTROY, TARGET, 2),
        v.Do(Verb.DESTROY, TARGET, whose=Named.YOU),
        v.Do(Verb.DRAW, overriding=True),
        v.Do(Verb.DRAW, themselves=True),
        v.Do(Verb.DRAW, Named.THE_CHOSEN_DECK),
        v.Do(Verb.HIJACK, Phrase(Noun.NEKTHERY)),
        v.Do(Verb.RECOIL, TARGET),
        v.Do(Verb.FIND, Named.THIS),
        v.Move(TARGET, Zone.HAND, bottom=True),
        v.Relocate(TARGET, 1, shift=1),
        v.RollDie((v.Row(1, 5, v.Position.WASTED),)),
        v.Costs(others=(DRAW,)),
    ],
    ids=lambda tree: str(shape(tree))[:60],
)
def test_a_field_that_would_be_passed_over_is_refused(tree):
    with pytest.raises(Senseless):
        effect(tree)


TOP_TWO = Phrase(Noun.CARD, Quantifier.TOP, 2, zone=Zone.DECK, whose=Named.YOU)
IN_A_HAND = Phrase(Noun.CARD, Quantifier.CHOSEN, zone=Zone.HAND, label=1)


@pytest.mark.parametrize(
    ("tree", "reading"),
    [
        (Steps((DRAW, v.Group((DRAW,)))), "draw 1; draw 1"),
        (v.Do(Verb.BURN, TOP_TWO), "burn 2"),
        (v.Move(TARGET, Zone.GONE), "remove target kraver"),
        (v.TheyMay(Named.YOU, DRAW), "you may draw 1"),
        (
            v.Group((v.Do(Verb.CHOOSE, IN_A_HAND), v.Do(Verb.DISCARD, v.That(1, Noun.CARD)))),
            "choose a card in a hand; discard that card",
        ),
    ],
)
def test_a_tree_that_the_language_never_builds_has_a_reading(tree, reading):
    made = effect(tree)
    assert lines(made) == [f"effect: {reading}"]
    assert shape(card("action", *lines(made))) == shape(made)


MODAL = """game kravestorm
card "Fork": action
  effect: choose one (destroy target upgrade | draw 2 | heal you by 1)
player Ana
  capital (hp 10)
  hand "Fork"
player Ben
"""


def test_each_mode_is_offered_in_words_and_judged_by_itself():
    (outcome,) = run(loads(MODAL)[0]).outcomes
    offers = [offer for offer in outcome.walkthrough.offers if "Fork" in offer.line]
    assert [(offer.line, offer.label, offer.refusal is None) for offer in offers] == [
        ('Ana plays "Fork" mode 1', "Play Fork: destroy target upgrade", False),
        ('Ana plays "Fork" mode 2', "Play Fork: draw 2", True),
        ('Ana plays "Fork" mode 3', "Play Fork: heal you by 1", True),
    ]


def test_modes_left_open_are_asked_for_in_words():
    decision = run(loads(f'{MODAL}Ana plays "Fork"')[0]).decision
    assert [(answer.label, answer.lines[0][1]) for answer in decision.answers] == [
        ("Mode 2: draw 2", "Ana chooses mode 2"),
        ("Mode 3: heal you by 1", "Ana chooses mode 3"),
    ]
