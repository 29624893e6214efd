"""Steps that no scenario can expect."""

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
