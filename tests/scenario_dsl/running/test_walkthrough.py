from scenario_dsl import editing, loads, run
from scenario_dsl.editing import blessing

GAME = "kravestorm"
ATTACK = """game kravestorm
card "Fiend": kraver, hp 4, attack 4
  side effect: status roll 1-10 wasted
card "Hush": whisper
  effect: negate target attack
card "Nudge": whisper
  effect: target roll gets +10
player Ana
  garrison "Fiend"
player Ben
  garrison "Goat" (kraver, hp 3, wasted)
  hand "Hush", "Nudge"
turn Ana, attack phase
Ana attacks with "Fiend"
"""


def outcome_of(text):
    return run(loads(text)[0]).outcomes[0]


def garrison(board, seat):
    return next(zone for zone in board.players[seat].zones if zone.name == "Garrison").cards


def test_each_step_has_the_board_that_it_left():
    outcome = outcome_of(ATTACK + "roll 15")
    after = {s.text: b for s, b in zip(outcome.trace, outcome.walkthrough.boards, strict=True)}
    committed = next(board for text, board in after.items() if "is committed" in text)
    assert (garrison(committed, 0)[0].status, committed.pending) == (
        "Exhausted",
        ("Fiend's attack",),
    )
    assert garrison(committed, 0)[0].rotation == 270  # 19.1.4: a quarter turn to the left
    struck = next(board for text, board in after.items() if text.startswith("Goat is dealt"))
    assert (garrison(struck, 1)[0].stats["hp"], struck.players[1].stats["hp"]) == (0, 20)
    assert garrison(after["Goat is destroyed."], 1) == ()
    assert outcome.walkthrough.boards[-1].players[1].stats["hp"] == 17


def test_a_response_on_offer_is_made_in_its_own_window():
    outcome = outcome_of(ATTACK)
    to_attack, to_roll = (c for c in outcome.walkthrough.opportunities if c.player == "Ben")
    assert outcome.trace[to_attack.step].text == "Ben has priority and passes."
    assert [offer.label for offer, _ in to_attack.responses if not offer.refusal] == ["Play Hush"]
    lines = next(lines for offer, lines in to_roll.responses if offer.label == "Play Nudge")
    text = editing.add_lines(GAME, ATTACK, lines) + 'expect "Fiend" is exhausted and rule 28.10.2'
    assert run(loads(text)[0]).passed


def blessed(text):
    scenario = loads(text)[0]
    return editing.add_lines(scenario.game, text, blessing.expectations(run(scenario)))


def test_a_result_is_written_down_as_what_changed_and_why():
    added = blessed(ATTACK + "roll 3\n").removeprefix(ATTACK + "roll 3\n").splitlines()
    assert {'expect "Fiend" is wasted', "expect Ben has hp 17", "expect rule 17.3.14"} < set(added)
    assert 'expect "Goat" in Ben\'s discard' in added
    assert len(added) <= 8


def test_written_expectations_catch_a_different_result():
    text = blessed(ATTACK)
    assert run(loads(text)[0]).passed
    assert not run(loads(text.replace("attack 4", "attack 5"))[0]).passed
    assert not run(loads(text.replace("1-10 wasted", "1-10 overdosed"))[0]).passed


def test_the_first_open_decision_is_asked_and_each_answer_settles_it():
    decision = run(loads(ATTACK)[0]).decision
    assert decision.player is None
    assert [(a.label, str(a.chance)) for a in decision.answers] == [
        ("1–10", "1/2"),
        ("11–20", "1/2"),
    ]
    for answer, status in zip(decision.answers, ("wasted", "exhausted"), strict=True):
        text = editing.add_lines(GAME, ATTACK, answer.lines) + f'expect "Fiend" is {status}'
        result = run(loads(text)[0])
        assert (result.passed, result.decision) == (True, None)
