"""Every expectation can hold, and can fail with a message that says what is so instead."""

import pytest

from scenario_dsl import loads, run

# 4 damage: 1 and the Wasted bonus of 2 destroy Cub (17.3.9), and 3 leave Ogre at 2. Then the
# Status Roll has made Brute Overdosed on 6 faces, Wasted on 10 and Exhausted on 4 (18.3.4).
ATTACK = """game kravestorm
card "Brute": kraver, hp 5, attack 4, attack cost 1, cost 2, steady
  side effect: status roll 1-6 overdosed, 7-16 wasted
card "Imp": kraver, hp 1
player Ana
  capital (flipped)
  nekthar 1 + 2 Brone
  garrison "Imp", "Brute"
  upgrade "Shield" (upgrade) on "Imp"
  hand "A" (action), "B" (action), 1 card
  deck "C" (action), "D" (action)
player Ben
  garrison "Cub" (kraver, hp 3, wasted), "Ogre" (kraver, hp 5, owned by Ana)
player Cleo
  garrison "Wisp" (kraver, hp 1)
turn Ana, attack phase
Cleo concedes
Ana attacks Ben with "Brute"
expect """

CASES = [
    # (holds, fails, what the failure says)
    ('"Cub" in Ben\'s discard', '"Cub" in Ben\'s hand', "it is in Ben's Discard Pile"),
    ('"Cub" not in Ben\'s garrison', '"Ogre" not in Ben\'s garrison', "it is in Ben's Garrison"),
    ('Ana\'s garrison is "Imp", "Brute"', 'Ana\'s garrison is "Brute", "Imp"', "Imp and Brute"),
    ('Ana\'s deck is "C", "D"', 'Ana\'s deck is "D", "C"', "it holds C and D"),
    ('Ana\'s hand is 1 card, "B", "A"', 'Ana\'s hand is "A", "B"', "A, B and 1 card"),
    ("Ben's hand is empty", "Ben's discard is empty", "it holds Cub"),
    ("Ben's hand has 0 cards", "Ben's hand is 1 card", "it holds nothing"),
    ("Ana's hand has 3 cards", "Ana's hand has 2 cards", "it has 3"),
    ('"Ogre" has hp 2', '"Ogre" has hp 5', "it is 2"),
    ('"Ogre" has max hp 5', '"Ogre" has max hp 2', "it is 5"),
    ('"Imp" has hp 1', '"Cub" has hp 0', "it is in Ben's Discard Pile"),
    ('"Brute" has attack 4', '"Brute" has attack 3', "it is 4"),
    ('"Brute" has cost 2', '"Brute" has attack cost 2', "it is 1"),
    ("Ben has hp 20", "Ben has hp 19", "it is 20"),
    ("Ana has nekthar 2", "Ana has nekthar 3", "it is 2"),
    ("Ana has nekthar 2 Brone", "Ana has nekthar 2 Vex", "it is 0"),
    ("Ana has garrison limit 4", "Ana has garrison limit 5", "it is 4"),
    ('"Brute" has steady', '"Imp" has steady', "it does not"),
    ('"Imp" has no steady', '"Brute" has no steady', "it does"),
    ('"Cub" was dealt 3 damage', '"Cub" was dealt 1 damage', "it was dealt 3"),
    ('"Imp" is ready', '"Imp" is wasted', "it is Ready"),
    ('"Brute" is not ready', '"Imp" is not ready', "it is Ready"),
    ("Ana's capital is flipped", "Ben's capital is flipped", "it is not"),
    ('"Wisp" is gone', '"Cub" is gone', "it is in Ben's Discard Pile"),
    ('"Shield" is attached to "Imp"', '"Shield" is attached to Ana\'s capital', "attached to Imp"),
    ('"Shield" is not attached to "Brute"', '"Shield" is not attached to "Imp"', "attached to Imp"),
    ('"Ogre" is controlled by Ben', '"Ogre" is controlled by Ana', "Ben controls it"),
    ("Cleo loses", "Ben loses", "Ana and Ben are still playing"),
    ("the game continues", "Ana wins", "Ana and Ben are still playing"),
    ("Ana wins <<Ben concedes", "the game continues <<Ben concedes", "Ana has won"),
    ("turn Ana, attack phase", "turn Ana, second play phase", "it is Ana's Attack Phase"),
    ("turn Ana", "turn Ben", "it is Ana's Attack Phase"),
    ("2 reaction windows", "1 reaction window", "opened 2"),
    ("rule 17.3.10", "rule 17.3.4", "17.3.4 is not cited"),
    ("rule 18", "rule 1", "is not cited"),
    ("rule 17.2.1(18)", "rule 29.2(pierce)", "is not cited"),
    ("rule 25.4 or 18.3", "rule 25.4 or 26.2", "25.4 or 26.2 is not cited"),
    ("no rule 25.4", "no rule 25.4 or 18.3", "18.3 is cited"),
    ("rule 18.3 before 17.3.10", "rule 17.3.10 before 18.3", "18.3 is cited first"),
    ("rule 4.4 before 17", "rule 4.4 before 25.4", "25.4 is not cited"),
    ("Ben has hp 20 and Cleo loses", "Cleo loses and Ben has hp 1", "it is 20"),
    ('possibly "Brute" is wasted', 'possibly "Brute" is ready', "no branch"),
    ('possibly "Brute" is overdosed', '"Brute" is overdosed', "on the branch: roll 7"),
    ('chance 3/10 that "Brute" is overdosed', 'chance 1/3 that "Brute" is wasted', "is 1/2"),
    ("chance 1 that Cleo loses", "chance 0 that Cleo loses", "the chance is 1"),
    ("3 outcomes", "1 outcome", "there are 3"),
    ("while pending, Ben has priority", "while pending, Ana has priority", "Ben has it"),
    ('while pending, "Ogre" has hp 5', "while pending, Ben has hp 20 <<end turn", "no player had"),
    ('refused <<Ana plays "A"', "refused", "the line above was allowed"),
    ('refused by 25.4 or 13.1.2 <<Ana plays "A"', 'refused by 25.4 <<Ana plays "A"', "13.1.2"),
]


def failures_of(case):
    """`FACT <<ACTION` is the fact after one more action."""
    expectation, _, action = case.partition(" <<")
    text = ATTACK.replace("\nexpect", f"\n{action}\nexpect") + expectation
    return run(loads(text)[0]).failures, expectation, text.count("\n") + 1


@pytest.mark.parametrize("case", [holds for holds, _, _ in CASES])
def test_holds(case):
    assert failures_of(case)[0] == []


@pytest.mark.parametrize(("case", "said"), [case[1:] for case in CASES])
def test_fails_and_says_why(case, said):
    (failure,), expectation, line = failures_of(case)
    quoted, _, instead = failure.message.partition(", but ")
    assert (failure.line, quoted) == (line, f"Expected {expectation}")
    assert said in instead


def test_chance_must_not_depend_on_an_open_choice():
    (scenario,) = loads("""game kravestorm
        card "Dare": action\neffect: may roll (1-5: you lose 1 hp)
        player Ana\nhand "Dare"\nplayer Ben
        Ana plays "Dare"\nexpect chance 1/4 that Ana has hp 19""")
    (failure,) = run(scenario).failures
    assert "from 0 to 1/4, depending on open choices" in failure.message


def test_expectation_under_a_refused_action_does_not_pass_unjudged():
    (scenario,) = loads("""game kravestorm
        player Ana\ngarrison "Imp" (kraver, hp 1)\nplayer Ben
        Ana attacks with "Imp"\nexpect refused\nexpect Ben has hp 1""")
    assert [failure.line for failure in run(scenario).failures] == [7]


def test_failure_on_every_branch_blames_none():
    (failure,), _, _ = failures_of("Ben has hp 19")
    assert "roll" not in failure.message
