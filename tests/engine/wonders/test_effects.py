"""Steps that no scenario can expect."""

import pytest

from scenario_dsl import loads, run


def ruled(text):
    (scenario,) = loads(text)
    return run(scenario)


def test_a_card_that_does_not_fit_is_accounted_for():
    (outcome,) = ruled("""game wonders
    card "Boon": spell
      effect: target card gets +2 power
    player Ana
      hand "Boon"
      realm 1 "Glen" (land)
    player Ben
    Ana plays "Boon" """).outcomes
    assert "Glen is not affected: only a Wonder in a realm can get power" in outcome.verdict


@pytest.mark.parametrize(
    ("text", "is_assumed"),
    [
        ("on destroyed: draw 1\n  on play: destroy this", False),
        ("text: whenever a wonder is destroyed, draw 1\n  on play: destroy this", False),
        ("on play: at end of turn, draw 1; destroy this", False),
        ("on play: destroy this\n  on play: draw 1", True),
    ],
)
def test_a_trigger_meant_to_outlive_its_card_needs_no_assumption(text, is_assumed):
    result = ruled(f"""game wonders
card "Moth": wonder, power 1
  {text}
player Ana
  hand "Moth"
player Ben
Ana plays "Moth" """)
    steps = [step.text for outcome in result.outcomes for step in outcome.trace]
    assert "Ana draws an unknown card." in steps
    assert any("its trigger still resolves" in step for step in steps) == is_assumed
