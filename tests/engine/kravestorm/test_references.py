"""`validated` settles what each `That` refers to, however a reader has labelled the phrases."""

import pytest

from engine.kernel.card_text import Either, ForEach, Modal
from engine.kernel.errors import Senseless
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Position, Quantifier, That, Verb
from scenario_dsl.games.kravestorm.wording.abilities import lines


def target(label=0, noun=Noun.KRAVER, **fields):
    return Phrase(noun, Quantifier.TARGET, label=label, **fields)


def chosen(label=0, noun=Noun.KRAVER, **fields):
    return Phrase(noun, Quantifier.CHOSEN, label=label, **fields)


def exhaust(subject):
    return v.Turn(subject, Position.EXHAUSTED)


def ready(subject):
    return v.Turn(subject, Position.READY)


def action(*instructions):
    text = instructions[0] if len(instructions) == 1 else v.Group(instructions)
    return v.validated(v.CardDefinition("Test", v.CardType.ACTION, abilities=(v.Mode(text),)))


def reading(*instructions):
    (line,) = lines(action(*instructions))
    return line.removeprefix("effect: ")


def labels(card):
    pieces = (place.piece for place in v.places(card.abilities[0]))
    return [piece.label for piece in pieces if isinstance(piece, Phrase | That)]


def test_labels_in_use_are_numbered_from_1_and_the_others_dropped():
    card = action(exhaust(target(70)), ready(target(50)), exhaust(chosen(9)), ready(That(50)))
    assert labels(card) == [0, 1, 0, 1]


def test_only_the_nearest_phrase_is_called_that():
    both = (exhaust(target(7)), exhaust(target(8)))
    assert reading(*both, ready(That(8))).endswith("ready that kraver")
    assert reading(*both, ready(That(7))).endswith("ready the first-named kraver")


def test_a_phrase_that_is_only_counted_is_passed_over():
    heal = v.Do(Verb.HEAL, target(1), v.ValueOf(None, Phrase(Noun.KRAVER, label=2)))
    assert reading(heal, ready(That(1))).endswith("ready that kraver")
    assert reading(heal, ready(That(2))).endswith("ready those kravers")


def test_a_target_can_be_referred_to_before_it_is_written():
    deal = v.Deal(v.ValueOf(v.Stat.HP, That(4)), target(4))
    assert reading(deal) == "deal the hp of that kraver damage to target kraver"


def test_one_target_that_two_instructions_share_is_one_target():
    card = action(Either((exhaust(target(3)), ready(target(3)))))
    first, second = card.abilities[0].then.options
    assert v.is_target(first.subject)
    assert isinstance(second.subject, That)
    assert second.subject.label == first.subject.label


def test_the_qualities_that_have_a_field_go_into_it():
    qualities = (v.Keyword.STEADY, v.AllOf((v.OfSpecies("Avian"), Position.WASTED)))
    phrase = action(ready(target(whose=Named.YOU, qualities=qualities))).abilities[0].then.subject
    fields = (phrase.side, phrase.position, phrase.species, phrase.keyword)
    assert fields == (v.Side.FRIENDLY, Position.WASTED, "Avian", v.Keyword.STEADY)
    assert (phrase.whose, phrase.qualities) == (None, ())


def test_each_noun_may_have_qualities_of_its_own():
    ways = v.AnyOf((Noun.KRAVER, v.AllOf((Noun.CAPITAL, v.Side.FRIENDLY))))
    deal = v.Deal(1, target(or_nouns=(Noun.CAPITAL,), qualities=(ways,)))
    assert reading(deal).endswith("or capital that is (a kraver or (a capital and friendly))")


DISCARDED = v.ValueOf(None, Phrase(Noun.CARD, qualities=(v.ThisWay(v.Deed.DISCARDED),)))
DISCARD, DRAW_AS_MANY = v.Do(Verb.DISCARD), v.Do(Verb.DRAW, amount=DISCARDED)
WEAKER = v.Test(v.Stat.HP, "<", v.ValueOf(v.Stat.HP, That(1)))
AT_END = v.When(v.Happening.TURN_ENDS)
REFUSED = {
    "no such label": ([ready(That(5))], "nothing for"),
    "a choice yet to be made": ([ready(That(1)), exhaust(chosen(1))], "no meaning"),
    "a choice that comes later in time": (
        [v.Later(AT_END, exhaust(chosen(1))), ready(That(1))],
        "no meaning",
    ),
    "a target described by a later choice": (
        [exhaust(chosen(1)), ready(target(test=WEAKER))],
        "no meaning",
    ),
    "another mode's target": ([Modal((exhaust(target(1)), ready(That(1))))], "no meaning"),
    "each by its own value": (
        [v.Do(Verb.HEAL, Phrase(Noun.KRAVER, label=1), v.ValueOf(v.Stat.ATTACK, That(1)))],
        "its own values",
    ),
    "this way, with nothing done": ([DRAW_AS_MANY, DISCARD], "Nothing earlier"),
    "this way, after two instructions": ([DISCARD, v.Do(Verb.DISCARD), DRAW_AS_MANY], "or two"),
    "this way, in a loop": (
        [ForEach(Phrase(Noun.PLAYER), v.Group((DISCARD, DRAW_AS_MANY)))],
        "this time round",
    ),
    "this way, in a target": ([DISCARD, ready(target(count=DISCARDED))], "Targets are chosen"),
    "among cards that have all moved": (
        [
            v.Do(Verb.DESTROY, Phrase(Noun.KRAVER, label=1)),
            v.Do(Verb.RETURN, chosen(qualities=(v.Linked(v.Link.AMONG, That(1)),))),
        ],
        "left the zone",
    ),
    "a chooser of all": ([ready(Phrase(Noun.KRAVER, chooser=Named.THE_DEFENDER))], "is chosen"),
    "a test of only one noun": (
        [v.Deal(1, target(or_nouns=(Noun.CAPITAL,), position=Position.WASTED))],
        "has a position",
    ),
    "not the lowest": (
        [ready(chosen(qualities=(v.Not(v.Extreme(v.Stat.HP, highest=False)),)))],
        "outright",
    ),
}


@pytest.mark.parametrize(("instructions", "why"), REFUSED.values(), ids=REFUSED)
def test_words_that_would_have_no_meaning_are_refused(instructions, why):
    with pytest.raises(Senseless, match=why):
        action(*instructions)
