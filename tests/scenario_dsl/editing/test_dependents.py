"""An edit takes along the lines that depend on it, and a tap answers nothing that is open."""

import pytest

from scenario_dsl import InputError, editing, loads, run

CARDS = """game kravestorm
card "Imp": kraver, hp 3, attack 3
  attack ethos: deal 1 damage to target kraver
card "Ox": kraver, hp 9, attack 1
card "Elk": kraver, hp 9, doppelganger
card "Gamble": action
  effect: roll (1-10: draw 1 | 11-20: draw 2)
card "Hush": whisper
  mode 1: negate target effect
card "Nudge": whisper
  mode 1: target roll gets +3
card "Peek": whisper
  mode 1: draw 1
card "Mail": upgrade
"""
BOARD = f"""{CARDS}player Ana
  garrison "Imp"
  hand "Gamble"
player Ben
  garrison "Ox", "Elk"
  upgrade "Mail" on "Ox"
  hand "Hush", "Nudge", "Peek"
"""
ATTACK = f'{BOARD}turn Ana, attack phase\nAna attacks Ben with "Imp"\n'
GAMBLE = f'{BOARD}Ana plays "Gamble"\n'
FAB = """game fab
player Ana
  hand "Hyper Inflation" (blue)
player Ben
  hand "Guard" (generic action, red, cost 0, defense 3), "Wall" (generic block, defense 4)
Ana plays "Hyper Inflation" (blue)
"""


def result(text):
    return run(loads(text)[0])


def tap(text, control, value=""):
    return editing.use(editing.board_form(text.split()[1], text), control, value)


def use(text, control, value=""):
    change = tap(text, control, value)
    assert result(change.text).failures == [], change.text
    return change


def went(change):
    return [gone.line for gone in change.dropped if not gone.line.startswith("card")]


def respond(text, label, moment=0, outcome=0):
    chances = result(text).outcomes[outcome].walkthrough.opportunities
    found = [to for c in chances for o, to in c.responses if o.label == label and not o.refusal]
    return editing.add(text.split()[1], text, found[moment])


def answer(text, label):
    (chosen,) = (each for each in result(text).decision.answers if each.label == label)
    return editing.add(text.split()[1], text, chosen.lines).text


# Nothing is chosen for a player


@pytest.mark.parametrize(("text", "outcomes"), [(ATTACK, 3), (GAMBLE, 2)], ids=["choice", "die"])
def test_a_response_leaves_the_question_open(text, outcomes):
    after = respond(text, "Play Peek", -1).text
    assert (len(result(after).outcomes), result(after).failures) == (outcomes, [])
    assert result(after).decision.about == result(text).decision.about


def test_a_defence_leaves_the_pitch_open():
    hand = '"Axe" (generic action attack, red, cost 1, power 4), 2 x "Hyper Inflation" (blue), '
    text = FAB.replace('hand "Hyper Inflation" (blue)', f'hand {hand}"Hyper Inflation" (red)')
    text = text.replace('plays "Hyper Inflation" (blue)', 'plays "Axe"')
    after = result(respond(text, "Defend with Guard").text)
    assert (after.decision.about, after.failures) == ("which card to pitch", [])
    assert all("19 life" in outcome.verdict for outcome in after.outcomes)  # 4 less 3


def test_a_response_to_what_only_one_answer_brings_waits_for_that_answer():
    text = GAMBLE.replace("effect: roll", "effect: may roll")
    after = respond(text, "Play Peek", -1, outcome=1).text
    assert after == text + 'given the chance, in response to the roll, Ben plays "Peek"\n'
    assert result(after).failures == []
    drawn = ["Ben draws" in outcome.verdict for outcome in result(after).outcomes]
    assert drawn == [False, True, True]
    assert answer(after, "Yes").endswith('yes\nin response to the roll, Ben plays "Peek"\n')
    assert answer(after, "No") == text + "Ana chooses no\n"


def test_a_die_given_as_a_range_is_asked_again_once_its_face_matters():
    rolled = answer(GAMBLE, "1–10")
    assert went(respond(rolled, "Play Peek", -1)) == []
    nudged = respond(rolled, "Play Nudge")
    assert went(nudged) == ["roll 1"]
    labels = [each.label for each in result(nudged.text).decision.answers]
    assert labels == ["1–7", "8–10", "11–17", "18–20"]  # With +3: 4–10, 11–13, 14–20 and 21–23.
    assert went(respond(GAMBLE + "roll 1\n", "Play Nudge")) == []


def test_an_answer_needs_no_line_for_an_earlier_question_that_was_not_asked():
    text = ATTACK.replace("deal 1 damage to target kraver", "heal target kraver by 1")
    text = text.replace('card "Ox"', '  side effect: deal 1 damage to target kraver\ncard "Ox"')
    assert all(len(each.lines) == 1 for each in result(text).decision.answers)


# Lines follow an edit


@pytest.mark.parametrize(
    ("text", "control", "lines"),
    [
        (ATTACK, "p1.garrison.0.remove", ['upgrade "Mail" on "Ox"']),
        (ATTACK + 'Ana chooses "Elk"\n', "p1.garrison.1.remove", ['Ana chooses "Elk"']),
        (ATTACK + 'Ana chooses "Elk"\n', "line-0.remove", ['Ana chooses "Elk"']),
        (ATTACK + 'Ana chooses "Elk"\n', "p0.garrison.0.abilities.0.remove", ['Ana chooses "Elk"']),
        (GAMBLE + "roll 4\n", "p0.hand.0.abilities.0.remove", ["roll 4"]),
        (
            GAMBLE + 'in response, Ben plays "Peek"\nroll 4\nexpect Ben has hp 20\n',
            "p0.hand.0.remove",
            ['Ana plays "Gamble"', 'in response, Ben plays "Peek"', "roll 4"],
        ),
        (
            BOARD + 'go to attack phase\nAna attacks Ben with "Imp"\n',
            "line-0.remove",
            ['Ana attacks Ben with "Imp"'],
        ),
        (
            ATTACK + 'Ana chooses "Elk"\nexpect "Ox" has hp 6\nexpect Ben has hp 20\n',
            "p1.garrison.0.right",
            ['expect "Ox" has hp 6'],
        ),
        (
            FAB + 'Ben defends with "Guard", "Wall"\n',
            "p1.hand.0.remove",
            ['Ben defends with "Guard"'],
        ),
    ],
    ids=["host", "target", "action", "ability", "die", "played", "earlier", "order", "defender"],
)
def test_what_depended_on_it_goes_and_is_named(text, control, lines):
    assert went(use(text, control)) == lines


def test_a_roll_that_a_response_prevents_goes():
    assert went(respond(GAMBLE + "roll 4\n", "Play Hush")) == ["roll 4"]


def test_an_answer_does_not_slide_to_another_question():
    text = ATTACK + 'Ana chooses "Elk"\nAna chooses "Ox"\n'
    text = text.replace('card "Ox"', '  side effect: destroy target kraver\ncard "Ox"')
    change = use(text, "p0.garrison.0.abilities.0.remove")
    assert change.text.endswith('with "Imp"\nAna chooses "Ox"\n')


def test_a_play_that_an_edit_makes_illegal_stays_as_a_ruling():
    text = tap(ATTACK + 'Ana chooses "Ox"\n', "p0.garrison.0.status", "wasted").text
    assert "cannot attack" in result(text).outcomes[0].verdict
    assert tap(text, "p0.garrison.0.status", "ready").text.endswith('"Ox"\n')


def test_a_played_card_keeps_its_line_when_its_colour_changes():
    assert use(FAB, "p0.hand.0.colour", "red").text == FAB.replace("(blue)", "(red)")


def test_a_line_keeps_pointing_at_its_own_copy():
    text = ATTACK.replace('"Ox", "Elk"', '"Ox", "Elk", "Elk" (hp 1)') + 'Ana chooses "Elk" copy 2\n'
    moved = use(text, "p1.garrison.2.left").text
    assert "destroyed" in result(moved).outcomes[0].verdict
    assert went(use(text, "p1.garrison.2.remove")) == ['Ana chooses "Elk" copy 2']
    assert 'on "Ox" copy 1' in use(ATTACK, "p1.garrison.find", "Ox").text


def test_lines_follow_above_one_at_which_the_run_stops_for_more():
    text = f'{ATTACK}Ana chooses "Imp"\ngo to second play phase\nAna activates gamma\n'
    assert 'chooses "Imp" copy 1' in tap(text, "p1.garrison.find", "Imp").text


def test_a_mode_that_is_picked_again_takes_the_place_of_the_old():
    text = use(ATTACK, "p1.hand.0.abilities.mode-1", "mode 1: negate target attack").text
    assert text == ATTACK.replace("negate target effect", "negate target attack")


def test_the_name_of_a_removed_card_is_free():
    text = use(ATTACK + 'Ana chooses "Elk"\n', "p1.garrison.1.remove").text
    assert "Elk" not in text
    assert 'upgrade "Mail" on "Elk"' in use(text, "p1.garrison.0.name", "Elk").text


@pytest.mark.parametrize("name", ["turn", "Imp", "hand", "with", "Big Ann"])
@pytest.mark.parametrize("seat", ["p0", "p1"])
def test_a_player_can_be_renamed_and_renamed_back(seat, name):
    control, old = f"{seat}.name", {"p0": "Ana", "p1": "Ben"}[seat]
    assert use(use(ATTACK, control, name).text, control, old) == (ATTACK, [])


def test_an_edit_that_would_spoil_the_text_is_refused():
    with pytest.raises(InputError, match="A player cannot be called"):
        use(ATTACK, "p0.name", "Nothing")
