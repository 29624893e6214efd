from fractions import Fraction

import pytest

from engine.kernel import (
    CannotRule,
    Divide,
    Number,
    Order,
    Pick,
    Priority,
    RandomPick,
    Reading,
    Roll,
    RollOff,
    YesNo,
)
from engine.kernel.trace import Event


class Say(Event):
    WHAT = "what to do"
    NO = "{thing} will not do"


ABOUT = Say.WHAT("1.2")


def having(decision, **attributes):
    vars(decision).update(attributes)
    return decision


def letter(item):
    """Items with one first letter are copies of each other."""
    return item[0]


def said(decision, answer):
    return [str(reason) for reason in decision.objections(answer)]


def test_yes_or_no_is_a_choice_and_not_luck():
    decision = YesNo("Ana", ABOUT)
    assert set(decision.options()) == {False, True}
    assert decision.chance(True) is None


def test_a_number_out_of_range_is_refused_by_the_rule_that_asked():
    decision = Number("Ana", ABOUT, range(4))
    assert list(decision.options()) == [0, 1, 2, 3]
    assert said(decision, 3) == []
    (reason,) = decision.objections(4)
    assert "0 to 3" in str(reason)
    assert reason.rules == ("1.2",)


@pytest.mark.parametrize(
    ("least", "most", "options"),
    [
        (1, 1, [("a1",), ("b",)]),
        (2, 2, [("a1", "a2"), ("a1", "b")]),
        (0, 9, [(), ("a1",), ("a1", "a2"), ("a1", "a2", "b"), ("a1", "b"), ("b",)]),
    ],
)
def test_a_pick_offers_copies_once(least, most, options):
    pick = having(Pick("Ana", ABOUT, ["a1", "a2", "b"], letter), least=least, most=most)
    assert sorted(pick.options()) == options
    assert not any(pick.objections(option) for option in options)


def test_a_pick_accepts_the_copy_that_it_did_not_offer():
    assert said(Pick("Ana", ABOUT, ["a1", "a2"], letter), ("a2",)) == []


def test_a_pick_gives_every_objection():
    assert said(Pick("Ana", ABOUT, ["a", "b"]), ("a", "a", "z")) == [
        "a is named twice",
        "z is not among the things to choose from",
        "1 must be chosen, not 3",
    ]


def test_a_pick_prefers_the_games_own_reason():
    pick = having(Pick("Ana", ABOUT, ["a"]), why_not=lambda thing: [Say.NO("3.4", thing=thing)])
    assert said(pick, ("z",)) == ["z will not do"]


def test_a_pick_among_unknown_things_cannot_be_explored_but_can_be_answered():
    pick = having(Pick("Ana", ABOUT, ["a"]), unknown="Name the cards.")
    with pytest.raises(CannotRule, match="Name the cards"):
        list(pick.options())
    assert said(pick, ("a",)) == []


def test_an_order_is_asked_one_place_at_a_time():
    order = Order("Ana", ABOUT, ["a1", "a2", "b"], letter)
    assert list(order.options()) == [("a1",), ("b",)]
    assert said(order, ("b", "a2", "a1")) == said(order, ("b",)) == []
    assert said(order, ("b", "b")) == ["b is named twice"]
    assert said(order, ()) == ["at least 1 must be chosen, not 0"]
    assert list(having(order, contenders=lambda _: ["a2"]).options()) == [("a2",)]


def test_copies_have_one_order():
    assert list(Order("Ana", ABOUT, ["a1", "a2"], letter).options()) == [("a1", "a2")]


def test_a_division_keeps_to_its_caps_and_its_total():
    divide = having(Divide("Ana", ABOUT, ["a", "b"]), total=3, least=3, caps=[2, 3])
    assert sorted(divide.options()) == [(("a", 1), ("b", 2)), (("a", 2), ("b", 1)), (("b", 3),)]
    assert said(divide, (("b", 3),)) == []
    assert said(divide, (("b", 2),)) == ["the shares come to 2, and there is 3 to divide"]
    assert said(divide, (("a", 2), ("b", 2))) == ["the shares come to 4, and there is 3 to divide"]
    assert said(divide, (("z", 3),)) == ["z is not among the things to choose from"]


def test_a_random_pick_weighs_copies():
    pick = RandomPick(None, ABOUT, ["a1", "b", "a2"], letter)
    chances = {option: pick.chance(option) for option in pick.options()}
    assert chances == {"a1": Fraction(2, 3), "b": Fraction(1, 3)}


def test_faces_that_nothing_tells_apart_are_one_option():
    roll = Roll("Ana", ABOUT, range(1, 21), lambda face: face in (1, 2, 20))
    ends, middle = roll.options()
    assert (ends, middle) == ((1, 2, 20), tuple(range(3, 20)))
    assert (roll.chance(ends), roll.chance(middle)) == (Fraction(3, 20), Fraction(17, 20))


def test_a_roll_off_favours_nobody():
    roll_off = RollOff(["Ana", "Ben", "Cleo"], ABOUT, 20)
    options = list(roll_off.options())
    assert sorted(faces.index(max(faces)) for faces in options) == [0, 1, 2]
    assert [roll_off.chance(faces) for faces in options] == [Fraction(1, 3)] * 3


def test_open_priority_is_a_pass_and_a_response_is_checked():
    priority = Priority("Ana", ABOUT, lambda action: [Say.NO(thing=action)])
    assert list(priority.options()) == [None]
    assert said(priority, None) == []
    assert said(priority, "shouting") == ["shouting will not do"]


def test_an_open_reading_is_the_default():
    assert list(Reading("a-question", "usual").options()) == ["usual"]
