"""`by hand:` in each game: when it happens, whose effect it is, and what follows from it."""

import pytest

from scenario_dsl import InputError, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.editing.completion import completions
from scenario_dsl.editing.dependents import with_dependents
from scenario_dsl.editing.draft import Draft
from scenario_dsl.editing.formatter import formatted

BOARDS = {
    "kravestorm": """
card "Imp": kraver, hp 3, attack 2
card "Crow": kraver, hp 4
  permanent ethos: when a kraver is destroyed, draw 1
card "Deny": whisper
  effect: negate target effect
player Ana
  capital "Keep" (capital)
  garrison "Imp", "Crow"
  hand "Spell" (action, text ignored), "Cub" (kraver, hp 1)
  discard "Junk" (action)
player Ben
  garrison "Ogre" (kraver, hp 5, attack 3)
  hand "Deny", "Hush" (whisper, text ignored)
""",
    "wonders": """
card "Crow": wonder, power 1
  text: whenever a wonder is destroyed, draw 1
player Ana
  realm 1 "Imp" (wonder, power 2), "Crow"
  hand "Spell" (spell, text ignored)
player Ben
  realm 1 "Ogre" (wonder, power 4)
  hand "Cub" (wonder, power 1)
turn Ana, round 2
""",
    "redfaction": """
card "Deny": interrupt
  condition: an event is played
  effect: cancel target event
player Ana
  base "Hall" (room, rf, str 3)
  hand "Spell" (event, text ignored), 1 card
player Ben
  hand "Deny", "Hush" (interrupt, text ignored), 1 card
barracks "Imp" (character, attacks rf, str 2, dex 2, int 2, con 3)
""",
    "fab": """
card "Crow": generic action aura, cost 0
  text: whenever an item is destroyed, draw 1
player Ana
  permanents "Crow", "Imp" (generic action ally, life 3, power 1)
  hand "Spell" (generic action, red, cost 0, text ignored)
  hand "Hit" (generic action attack, red, cost 0, power 4)
player Ben
  permanents "Pot" (generic action item)
  hand "Cub" (generic action, blue, defense 3)
""",
}


def text_of(game, script):
    return f"game {game}\n{BOARDS[game]}\n" + script.replace(" / ", "\n") + "\n"


def ruled(game, script):
    return run(*loads(text_of(game, script)))


#: A blank line stands between one script and the next.
SCRIPTS = {
    "kravestorm": """
by hand: deal 5 damage to "Ogre"
expect "Ogre" is in Ben's discard and Ana's hand has 3 cards

by hand for Ben: draw 2
expect Ben's hand has 4 cards

by hand for "Ogre": this gets +1 attack; exhaust each enemy kraver
expect "Ogre" has attack 4 and "Imp" is exhausted

by hand: Ana discards "Cub"
expect Ana's hand is "Spell"

by hand: Ben discards 1
Ben chooses "Deny"
expect Ben's hand is "Hush"

by hand for Ana: deal the attack of "Ogre" damage to target kraver
Ana chooses "Crow"
expect "Crow" has hp 1

by hand: deal 20 damage to Ben
expect Ana wins

Ana plays "Spell" targeting "Ogre"
by hand: draw 1
by hand: deal 2 damage to "Ogre"
expect Ana's hand has 2 cards and "Ogre" has hp 3

Ana plays "Spell"
in response, Ben plays "Deny"
by hand: draw 1
expect Ana's hand is "Cub"

Ana plays "Spell"
by hand: draw 1
in response, Ben plays "Deny"
expect Ana's hand is "Cub"

Ana plays "Spell"
by hand: draw 1
in response, Ben plays "Hush" mode 2
by hand: negate "Spell"; draw 1
expect Ana's hand is "Cub" and Ben's hand has 2 cards

Ana plays "Spell"
in response, Ben plays "Hush"
by hand for "Spell": destroy "Ogre"
by hand for "Hush": return "Ogre"
expect "Ogre" is in Ben's hand

go to attack phase
Ana attacks with "Imp"
in response, by hand: "Imp" gets +2 attack this turn
expect "Ogre" has hp 1

go to attack phase
Ana attacks with "Imp"
by hand: "Imp" gets +2 attack this turn
expect "Ogre" has hp 3

go to attack phase
Ana attacks with "Imp"
in response, Ben plays "Hush"
by hand: negate the attack
expect "Ogre" has hp 5
""",
    "wonders": """
by hand: destroy "Ogre"
expect "Ogre" is in Ben's abyss and Ana's hand has 2 cards and turn Ana

by hand for Ben: draw 2
by hand: Ben gains 1 actions
expect Ben's hand has 3 cards and Ben has actions 4

by hand for "Ogre": all enemy wonders here get +1 power
expect "Imp" has power 3

by hand: "Imp" gets +the power of "Ogre" power; tap it
expect "Imp" has power 6 and "Imp" is tapped

Ana plays "Spell" targeting "Ogre"
by hand: destroy a enemy wonder
expect "Ogre" is in Ben's abyss and turn Ben

Ana attacks in realm 1
in response, by hand: "Imp" gets +2 power this turn
expect Ana has 1 stones
""",
    "redfaction": """
by hand: deal 3 damage to "Imp"
expect "Imp" is in the main discard

by hand: "Hall" gets +2 check; Ben draws 1
expect "Hall" has check 5 and Ben's hand has 4 cards

Ana plays "Spell" targeting "Imp"
by hand: draw 2
expect Ana's hand has 2 cards

Ana plays "Spell"
in response, Ben plays "Deny"
by hand: draw 2
expect Ana's hand is empty

Ana plays "Spell"
by hand: draw 2
in response, Ben plays "Hush"
by hand: cancel "Spell"
expect Ana's hand is empty

Ana plays "Spell"
in response, by hand: cancel "Spell"
by hand: draw 2
expect Ana's hand is empty
""",
    "fab": """
by hand: destroy "Pot"
expect "Pot" is in Ben's graveyard and Ana's hand has 3 cards

by hand: deal 3 arcane damage to "Imp"; Ben loses 2 life
expect "Imp" is in Ana's graveyard and Ben has life 18

by hand for Ben: create 2 "Runechant"; draw 1
expect Ben controls 2 "Runechant" and Ben's hand has 2 cards

by hand: Ben discards "Cub" (blue)
expect Ben's graveyard is "Cub"

by hand for Ana: deal 2 damage to any target
Ana chooses Ben
expect Ben has life 18

Ana plays "Spell" targeting Ben
by hand: gain 1 action points; your next attack gets +3 power this turn
Ana plays "Hit"
expect Ben has life 13

Ana plays "Hit"
in the reaction step, by hand: "Hit" gets +2 power
expect Ben has life 14

by hand: prevent the next 3 damage to Ben
Ana plays "Hit"
expect Ben has life 19
""",
}
CASES = [
    (game, script) for game, scripts in SCRIPTS.items() for script in scripts.strip().split("\n\n")
]


@pytest.mark.parametrize(("game", "script"), CASES)
def test_it_is_carried_out_and_stands_beside_the_verdict(game, script):
    result = ruled(game, script)
    assert result.passed, result.failures
    for line in (line for line in script.splitlines() if "by hand" in line):
        assert any(f"“{line.partition(': ')[2]}”" in caveat for caveat in result.caveats)
    assert all(outcome.walkthrough.boards for outcome in result.outcomes)
    again = run(*loads(formatted(text_of(game, script))))
    assert (again.passed, again.caveats) == (True, result.caveats)


@pytest.mark.parametrize(
    ("game", "script", "message"),
    [
        *((game, "by hand: draw 1", "whose effect") for game in BOARDS),
        *((game, 'by hand: destroy "Imq"', "No card on the board") for game in BOARDS),
        *((game, "by hand for Ana: destroy this", "is no card here") for game in BOARDS),
        ("kravestorm", "by hand: recoil 2", "whose effect"),
        ("kravestorm", 'by hand: "Imp" cannot attack until your next turn', "whose effect"),
        ("wonders", 'card "Odd": spell / effect: destroy "Imp"', "cannot point"),
        ("redfaction", 'card "Odd": event / effect: destroy "Imp"', "cannot point"),
        ("fab", 'card "Odd": instant / effect: destroy "Imp"', "cannot point"),
        ("kravestorm", "by hand: Ana draws 1 / in response, by hand: Ana draws 1", "does not come"),
        (
            "kravestorm",
            'Ana plays "Spell" / in response, Ben plays "Hush" / by hand: draw 1',
            "more than one card",
        ),
    ],
)
def test_nothing_is_guessed(game, script, message):
    with pytest.raises(InputError, match=message):
        ruled(game, script)


def test_it_is_the_effect_of_the_only_ignored_card_in_play():
    board = 'game kravestorm\nplayer Ana\nplayer Ben\n garrison "Odd" (kraver, hp 2, text ignored)'
    result = run(*loads(f"{board}\nby hand: draw 1\nexpect Ben's hand has 1 card"))
    assert result.passed
    assert "as Ben's effect, from Odd" in result.caveats[1]


@pytest.mark.parametrize(
    ("response", "cards"), [("", 2), ('in response, Ben plays "Deny" targeting "Odd"', 0)]
)
def test_an_ignored_ability_is_activated_paid_by_hand_and_open_to_responses(response, cards):
    text = f"""game kravestorm
card "Deny": whisper
  effect: negate target effect
player Ana
  garrison "Odd" (kraver, hp 2, text ignored)
player Ben
  hand "Deny"
Ana activates "Odd"
in response, by hand for "Odd": exhaust this
{response}
by hand: draw 2
expect "Odd" is exhausted and Ana's hand has {cards} cards
Ana activates "Odd"
expect refused by 16.3.6
"""
    result = run(*loads(text))
    assert result.failures == []
    assert any("no cost is paid" in caveat for caveat in result.caveats)


def test_a_gamma_whose_text_is_ignored_is_still_used_up():
    board = 'game kravestorm\nplayer Ana\n capital "Keep" (text ignored)\nplayer Ben\n'
    script = "Ana activates gamma\nby hand: draw 2\nAna activates gamma\nexpect refused by 26.1.5\n"
    assert run(*loads(f"{board}{script}expect Ana's hand has 2 cards")).passed


@pytest.mark.parametrize("game", BOARDS)
@pytest.mark.parametrize("script", ["", 'Ana plays "Spell"'])
def test_every_line_on_offer_runs(game, script):
    offers = ruled(game, script).outcomes[0].walkthrough.by_hand
    assert {"Destroy", "Draw", "Discard"} <= {each.label for each in offers}
    for each in offers:
        for _, line in (each.lines[0], each.lines[-1]):
            result = ruled(game, f"{script} / {line.replace('{n}', '1')}")
            assert result.passed, line


def test_lines_on_offer_say_whose_they_are_where_two_cards_could_be_meant():
    script = 'Ana plays "Spell" / in response, Ben plays "Hush" mode 1'
    offers = ruled("kravestorm", script).outcomes[0].walkthrough.by_hand
    lines = {each.label: dict(each.lines) for each in offers}
    assert lines['"Hush": Draw']["Ben"] == 'by hand for "Hush": Ben draws {n}'


@pytest.mark.parametrize("game", BOARDS)
def test_it_is_completed(game):
    text = text_of(game, "")
    assert "by hand" in completions(game, text, "by").options
    assert '"Imp"' in completions(game, text, "by hand: destroy ").options
    assert "Ben" in completions(game, text, "by hand for ").options


@pytest.mark.parametrize(
    ("game", "attack", "label", "card", "then"),
    [
        (
            "kravestorm",
            'go to attack phase / Ana attacks with "Imp"',
            "Raise attack this turn",
            "Imp",
            '"Ogre" has hp 1',
        ),
        ("wonders", "Ana attacks in realm 1", "Raise power this round", "Imp", "Ana has 1 stones"),
        ("fab", 'Ana plays "Hit"', "Raise power this turn", "Hit", "Ben has life 14"),
        (
            "redfaction",
            "turn Ana, target phase / end round",
            "Deal damage",
            "Imp",
            "Ana has 1 point",
        ),
    ],
)
def test_an_attack_can_be_changed_by_a_line_on_offer(game, attack, label, card, then):
    assert not ruled(game, f"{attack} / expect {then}").passed
    offers = dict(ruled(game, attack).outcomes[0].walkthrough.by_hand)
    line = dict(offers[f"During the attack: {label}"])[card].replace("{n}", "2")
    assert ruled(game, f"{attack} / {line} / expect {then}").passed


def test_it_is_blessed_like_any_other_line():
    text = formatted(text_of("kravestorm", 'Ana plays "Spell" / by hand: deal 2 damage to "Ogre"'))
    result = run(*loads(text))
    lines = [line for _, line in blessing.expectations(result)]
    assert 'expect "Ogre" has hp 3' in lines
    assert run(*loads("\n".join([text, *lines]))).passed


def test_it_goes_with_the_play_that_it_was_for():
    text = text_of("kravestorm", 'Ana plays "Spell" / by hand: deal 2 damage to "Ogre"')
    draft = Draft("kravestorm", text)
    changed = with_dependents(draft, draft.edited(draft.deleting(draft.script[0])))
    assert [each.line for each in changed.dropped] == ['by hand: deal 2 damage to "Ogre"']


def test_what_is_named_is_not_targeted():
    result = ruled("kravestorm", 'by hand: deal 1 damage to "Ogre"')
    assert "29.3.1" not in result.cited


def test_a_target_that_has_moved_meanwhile_is_pointed_out():
    play = 'Ana plays "Spell" targeting "Ogre" / {}by hand: bury "Ogre"'
    moved = "Ogre has gone to Ben's Hand since it was named as a target"
    assert moved not in str(ruled("kravestorm", play.format("")).caveats)
    bounce = 'in response, by hand for Ben: return "Ogre" / '
    assert any(moved in caveat for caveat in ruled("kravestorm", play.format(bounce)).caveats)


def test_it_is_skipped_with_a_play_that_is_refused():
    script = 'end turn / Ana plays "Spell" / expect refused / by hand: deal 1 damage to "Ogre"'
    assert ruled("kravestorm", f'{script} / expect "Ogre" has hp 5').passed


def test_a_line_under_an_attack_says_that_it_came_after_it():
    result = ruled("fab", 'Ana plays "Hit" / by hand: "Hit" gets +2 power')
    assert any('once “Ana plays "Hit"” is over' in caveat for caveat in result.caveats)
