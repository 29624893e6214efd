import re

import pytest

from scenario_dsl import InputError, editing, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.library import library
from scenario_dsl.table.dialect import GAMES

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
    to_attack, to_roll = (c for c in outcome.walkthrough.chances if c.player == "Ben")
    assert outcome.trace[to_attack.step].text == "Ben has priority and passes."
    assert [offer.label for offer, _ in to_attack.responses if not offer.refusal] == ["Play Hush"]
    lines = next(lines for offer, lines in to_roll.responses if offer.label == "Play Nudge")
    text = editing.add_lines(GAME, ATTACK, lines) + 'expect "Fiend" is exhausted and rule 28.10.2'
    assert run(loads(text)[0]).passed


@pytest.mark.parametrize("game", GAMES)
def test_what_is_offered_as_legal_in_the_library_is_not_refused(game):
    tried = 0
    for scenario in library(game)[:: max(1, len(library(game)) // 60)]:
        text = re.sub(r"(?m)^ *(expect|in response).*\n", "", scenario.text)
        result = run(loads(text)[0])
        if len(result.outcomes) > 1 or not result.passed:
            continue
        walkthrough = result.outcomes[0].walkthrough
        options = [(offer, [(0, offer.line)]) for offer in walkthrough.offers]
        for offer, lines in options + [r for c in walkthrough.chances for r in c.responses]:
            added = editing.add_lines(game, text, lines)
            try:
                failures = run(loads(added)[0]).failures
            except InputError as stop:
                # Going further than the ruling does can need a stat or a text that it leaves out.
                left_out = ("The result depends on", "Rulesite does not have the text")
                assert stop.message.startswith(left_out), (scenario.title, lines)
                continue
            tried += 1
            # A legal response may use up a card that a later line needs, and that one then fails.
            failed = {added.split("\n")[f.line - 1].strip() for f in failures}
            carried_on = tuple(line for _, line in lines if line.startswith(","))
            refused = bool(failed & {line for _, line in lines}) or any(
                line.endswith(carried_on) for line in failed
            )
            assert refused == (offer.refusal is not None), (scenario.title, lines)
    assert tried > 100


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


@pytest.mark.parametrize("game", GAMES)
def test_every_library_ruling_holds_to_its_own_written_result(game):
    for scenario in library(game):
        text = re.sub(r"(?m)^ *expect .*\n", "", scenario.text)
        result = run(loads(blessed(text))[0])
        assert (scenario.title, result.failures) == (scenario.title, [])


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


def test_answering_every_question_in_the_library_leads_to_one_outcome():
    asked = 0
    for scenario in (scenario for game in GAMES for scenario in library(game)):
        text = scenario.text
        for _ in range(10):
            result = run(loads(text)[0])
            if result.decision is None:
                break
            asked += 1
            text = editing.add_lines(scenario.game, text, result.decision.answers[-1].lines)
        assert (scenario.title, len(result.outcomes)) == (scenario.title, 1)
    assert asked > 10
