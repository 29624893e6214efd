"""How a cost is paid when the script does not say."""

from scenario_dsl import loads, run

BOARD = """game kravestorm
card "Well": nekthery, produces 1 Vex
  {text}
card "Plain": action, cost 1
card "Hex": action, cost {cost}
player Ana
  nektheries "Well", 2 x "Capital-Nekthery", "Alpha Nekthery"
  hand "Plain", "Hex"
player Ben
Ana plays "Plain"
Ana plays "Hex"
"""
UNSAID = "The scenario does not say how Ana pays for Plain; taken as: with "


def result_of(cost, text=""):
    return run(*loads(BOARD.format(cost=cost, text=text)))


def assumption_steps(result):
    return [step.text for step in result.outcomes[0].trace if step.kind == "assumption"]


def test_a_way_that_a_later_line_needs_is_a_step_and_is_listed_as_assumed():
    result = result_of("1 Vex")
    needed = f"{UNSAID}Capital-Nekthery, which keeps a later line legal."
    assert result.passed
    assert assumption_steps(result) == [needed]
    assert needed in result.assumed


def test_the_usual_way_is_listed_as_assumed_and_is_no_caveat():
    result = result_of("1")
    assert f"{UNSAID}Well." in result.assumed
    assert assumption_steps(result) == []


def test_exhausting_a_nekthery_that_has_text_is_a_caveat():
    result = result_of("0", "text: friendly kravers get +1 attack")
    assert assumption_steps(result) == [f"{UNSAID}Well."]


def test_a_line_that_no_way_makes_legal_is_refused():
    result = result_of("2 Vex")
    assert result.outcomes[0].illegal.text == 'Ana plays "Hex"'
    assert assumption_steps(result) == []


def test_ways_left_untried_are_owned_up_to(monkeypatch):
    monkeypatch.setattr("scenario_dsl.running.payments.MAX_TRIES", 1)
    assert any("the rest were not tried" in caveat for caveat in result_of("2 Vex").caveats)


def test_a_response_that_no_payment_allows_leaves_the_action_above_it_legal():
    text = BOARD.format(cost="1 Vex", text="") + 'in response, Ana plays "Hex"\n'
    assert [failure.line for failure in run(*loads(text)).failures] == [text.count("\n")]
