from contextlib import ExitStack

import pytest

from engine.kernel import LimitReached, Trace
from engine.kernel.trace import MAX_DEPTH, MAX_STEPS, Event
from engine.kernel.wording import Sum, spans


class Say(Event):
    PLAIN = "It happens"
    DRAWS = "{players} draw {count:card}"
    BECAUSE = "{thing} is in the way"


def test_lists_and_plurals_are_worded():
    assert str(Say.DRAWS(players=["Ana", "Ben"], count=1)) == "Ana and Ben draw 1 card"
    assert str(Say.DRAWS(players=["A", "B", "C"], count=0)) == "A, B and C draw 0 cards"


def test_a_name_is_never_read_as_a_template():
    assert str(Say.BECAUSE(thing="{thing} {")) == "{thing} { is in the way"


def test_a_refusal_is_one_step_that_cites_each_reasons_rules_once():
    trace = Trace()
    trace.refuse(Say.PLAIN(), [Say.BECAUSE("2.1 1.1", thing="A"), Say.BECAUSE("1.1 3", thing="B")])
    (step,) = trace.steps
    assert step.text == "It happens: A is in the way; B is in the way."
    assert step.rules == ("2.1", "1.1", "3")


def test_steps_nest_and_a_watcher_sees_each():
    seen = []
    trace = Trace(seen.append)
    with trace.under(Say.PLAIN()), trace.under(Say.PLAIN()):
        trace.record(Say.PLAIN())
    trace.record(Say.PLAIN())
    assert [step.depth for step in seen] == [0, 1, 2, 0]


def test_arithmetic_is_shown():
    assert str(Sum(1, "assigned", [(2, "Wasted")], 3)) == "1 assigned + 2 for Wasted = 3"
    assert str(Sum(1, "printed", [(-1, "Hex")], 0)) == "1 printed − 1 for Hex = 0"
    assert str(Sum(1, "printed", [(-3, "Hex")], 0)).endswith("2, which counts as 0")
    assert spans([1, 2, 3, 7, 19, 20]) == "1–3 or 7 or 19–20"


def test_the_limit_on_steps():
    trace = Trace()
    for _ in range(MAX_STEPS):
        trace.record(Say.PLAIN())
    with pytest.raises(LimitReached, match="steps"):
        trace.record(Say.PLAIN())


def test_the_limit_on_depth():
    trace = Trace()
    with ExitStack() as stack:
        for _ in range(MAX_DEPTH):
            stack.enter_context(trace.under(Say.PLAIN()))
        with pytest.raises(LimitReached, match="deep"):
            stack.enter_context(trace.under(Say.PLAIN()))
