"""Kravestorm's words mean what they say. Each is run on a small board, with the result it owes."""

import pytest

from scenario_dsl import InputError, loads, run

CARDS = """game kravestorm
card "Imp": kraver, hp 3, attack 2, cost 1, attack cost 1
card "Ogre": kraver, hp 5, attack 3, cost 1 + 2 Brone, species "Avian" and "Hominid"
card "Cub": kraver, hp 2, attack 1
card "Ghost": kraver, hp 1
card "Wisp": kraver, hp 1
card "Shield": upgrade
card "Zap": action
  effect: deal 3 damage to target kraver
card "Doom": action
  effect: destroy target kraver
card "Salve": action
  effect: heal target kraver by 1
card "Hush": whisper
  mode 1: negate target effect
  mode 2: negate target attack
"""
BOARD = """
player Ana
  capital (hp 10)
  nekthar 3
  garrison "Test" (hp 3), "Imp" (hp 2)
  upgrade "Shield" on "Imp"
  hand "Wisp", "Zap"
  deck "Doom", "Salve", 3 cards
  discard "Ghost"
player Ben
  garrison "Cub" (wasted), "Ogre"
  hand "Hush"
"""
USE = 'Ana activates "Test"'
ZAP_IMP = 'Ana plays "Zap" targeting "Imp"'
ZAP_OGRE = 'Ana plays "Zap" targeting "Ogre"'
IMP_ATTACKS = 'go to attack phase / Ana attacks with "Imp"'
OGRE_ATTACKS = 'end turn / go to attack phase / Ben attacks with "Ogre"'


def holds(text):
    result = run(loads(text)[0])
    assert [failure.message for failure in result.failures] == []
    assert result.expectations


def with_ability(ability, script):
    """Test is Ana's leftmost Kraver, at 3 of 4 HP. A slash parts the script's lines."""
    card = f'card "Test": kraver, hp 4, attack 1\n{ability}'
    holds(CARDS + card + BOARD + script.replace(" / ", "\n"))


def cases(table):
    """Each unindented line, with the indented lines under it as one script."""
    rows = table.strip().replace("\n    ", " / ").splitlines()
    return [pytest.param(*row.split(" / ", 1), id=row.split(" / ")[0]) for row in rows]


# Each script goes on from: Ana activates "Test"
INSTRUCTIONS = f"""
deal 2 damage to target kraver
    targeting "Ogre" / expect "Ogre" has hp 3
deal 5 damage to the leftmost enemy kraver with spillover
    expect "Cub" in Ben's discard and "Ogre" has hp 2
deal 9 damage to the leftmost enemy kraver with spillover
    expect Ben's garrison is empty and Ben has hp 20
deal 3 damage divided among enemy kravers
    Ana chooses 2 for "Ogre", 1 for "Cub" / expect "Ogre" has hp 3 and "Cub" has hp 1
target kraver loses 2 hp; heal your capital by that much
    targeting "Ogre" / expect "Ogre" has hp 3 and "Ogre" was dealt 0 damage and Ana has hp 12
destroy the rightmost enemy kraver
    expect "Ogre" in Ben's discard
bury "Avian" kravers
    expect Ben's buried is "Ogre"
return a wasted kraver
    expect "Cub" in Ben's hand
remove another friendly kraver
    expect "Imp" is gone and "Test" is ready
move this to the bottom of your deck
    expect Ana's deck is "Doom", "Salve", 3 cards, "Test"
move this to deck
    expect Ana's deck is "Test", "Doom", "Salve", 3 cards
exhaust this; waste other friendly kravers; overdose each ready enemy kraver
    expect "Test" is exhausted and "Imp" is wasted and "Ogre" is overdosed and "Cub" is wasted
ready kravers with hp <= 3
    expect "Cub" is ready
destroy kravers with attack > the attack of this
    expect Ana's garrison is "Test" and Ben's garrison is "Cub"
destroy 2 target kravers
    targeting "Imp", "Cub" / expect Ana's garrison is "Test" and Ben's garrison is "Ogre"
destroy up to 2 target kravers
    targeting nothing / expect Ben's garrison has 2 cards and Ana's garrison has 2 cards
destroy exactly 3 enemy kravers
    expect Ben's garrison has 2 cards
destroy 3 enemy kravers
    expect Ben's garrison is empty
destroy a random enemy kraver
    expect chance 1/2 that "Cub" in Ben's discard
destroy target upgrade; exhaust each enemy nekthery; deal 1 damage to each capital
    expect "Shield" in Ana's discard and Ben's "Alpha Nekthery" is exhausted and Ana has hp 9
deploy target kraver in your discard
    expect Ana's garrison is "Test", "Imp", "Ghost"
deploy a kraver in your hand as exhausted
    expect "Wisp" is exhausted
play a kraver in your hand
    expect Ana's garrison is "Test", "Imp", "Wisp"
relocate target kraver to the rightmost
    targeting "Cub" / expect Ben's garrison is "Ogre", "Cub"
attach target upgrade to this
    expect "Shield" is attached to "Test"
control target enemy kraver this turn
    targeting "Ogre" / expect "Ogre" is controlled by Ana
    end turn / expect "Ogre" is controlled by Ben
control target enemy kraver
    targeting "Ogre" / end turn / expect "Ogre" is controlled by Ana
flip your capital
    expect Ana's capital is flipped
draw 2
    expect Ana's hand is "Wisp", "Zap", "Doom", "Salve"
discard 1
    Ana chooses "Zap" / expect Ana's hand is "Wisp"
burn 3
    expect Ana's discard is "Ghost", "Doom", "Salve", 1 card
target opponent draws 2
    expect Ben's hand has 3 cards
target opponent discards 1
    expect Ben's discard is "Hush"
target opponent burns 3
    expect Ben's deck has 17 cards
discard an action
    expect Ana's hand is "Wisp"
forecast 3
    Ana chooses order "Salve", an unknown card, "Doom"
    expect Ana's deck is "Salve", 1 card, "Doom", 2 cards
forecast 3 of target opponent
    expect rule 29.2(forecast) and Ana's deck is "Doom", "Salve", 3 cards
shuffle; draw 1
    expect chance 1/5 that "Doom" in Ana's hand
reveal the top card of your deck; bury it
    expect Ana's buried is "Doom"
search for an action in your deck
    Ana chooses "Salve" / expect "Salve" in Ana's hand
produce 2 Brone
    expect Ana has nekthar 2 Brone
hijack 2
    targeting Ben's "Capital-Nekthery", Ben's "Alpha Nekthery" / expect Ana has nekthar 5
hijack 1
    targeting Ben's "Alpha Nekthery" burying "Wisp"
    expect Ana has nekthar 5 and "Wisp" in Ana's buried
may pay 2; if you do, draw 1
    Ana chooses yes / expect Ana has nekthar 1 and "Doom" in Ana's hand
prevent 2 damage to target kraver this turn
    targeting "Ogre" / {ZAP_OGRE} / expect "Ogre" has hp 4
this gets +1 attack; it gets +2 max hp this turn
    expect "Test" has max hp 6 / end turn / expect "Test" has max hp 4 and "Test" has attack 2
cards in your hand get +2 cost; kravers in your hand get -1 cost
    expect "Zap" has cost 2 and "Wisp" has cost 1
friendly kravers get +1 attack cost; your capital gets +1 garrison limit
    expect "Imp" has attack cost 2 and Ana has garrison limit 5
reduce the attack of enemy kravers by 2; increase the max hp of this by 1
    expect "Ogre" has attack 1 and "Cub" has attack 0 and "Test" has max hp 5
this gets +2 attack while this is ready
    expect "Test" has attack 3 / go to attack phase / Ana attacks with "Test"
    expect "Test" has attack 1
enemy kravers gain hardened this turn
    {IMP_ATTACKS} / expect "Cub" in Ben's discard and "Ogre" has hp 5
friendly kravers cannot attack this turn
    {IMP_ATTACKS} / expect refused by 17.1.3
enemy kravers cannot ready
    end turn / expect "Cub" is wasted
enemy kravers cannot be targeted this turn
    {ZAP_OGRE} / expect refused
this cannot be destroyed; destroy this
    expect "Test" in Ana's garrison
you cannot be healed; heal you by 2
    expect Ana has hp 10
this cannot be destroyed; destroy target kraver even if it cannot be destroyed
    targeting "Test" / expect "Test" in Ana's discard
roll (1-10: draw 1 | 11-20: draw 2; heal your capital by 1)
    expect chance 1/2 that Ana's hand has 4 cards and Ana has hp 11
    expect chance 1/2 that Ana's hand has 3 cards and Ana has hp 10
roll (5 or less: draw 1 | 18 or more: heal you by half the result)
    expect chance 1/4 that "Doom" in Ana's hand / expect chance 1/10 that Ana has hp 19
may draw 1; if you do, discard 1
    Ana chooses no / expect Ana's hand is "Wisp", "Zap"
if the number of enemy kravers >= 2, draw 1 else draw 2
    expect Ana's hand has 3 cards
if the number of enemy kravers > 2, draw 1; heal you by 1
    expect Ana's hand has 2 cards and Ana has hp 11
if an enemy kraver is not wasted, draw 1
    expect Ana's hand has 2 cards
ready target kraver; at end of turn, destroy it
    targeting "Cub" / expect "Cub" is ready / end turn / expect "Cub" in Ben's discard
when you draw, heal you by 1; draw 1; draw 1
    expect Ana has hp 11
reveal target kraver; at once (bury it; destroy it)
    targeting "Ogre" / expect "Ogre" in Ben's buried
heal you by half the hp of this; deal the attack of enemy kravers damage to each opponent
    expect Ana has hp 11 and Ben has hp 16
heal you by half the hp of this rounded up
    expect Ana has hp 12
heal you by the total cost of "Hominid" kravers
    expect Ana has hp 13
heal you by the number of kravers limited to 1-3
    expect Ana has hp 13
this takes 1 less attack damage
    {OGRE_ATTACKS} / expect "Test" has hp 1
enemy kravers take half damage this turn
    {ZAP_OGRE} / expect "Ogre" has hp 4
the next damage of this gets -2; deal 3 damage to each opponent; deal 3 damage to each opponent
    expect Ben has hp 16
redirect 2 damage from target kraver to this this turn
    targeting "Imp" / {ZAP_IMP} / expect "Imp" has hp 1 and "Test" has hp 1
destroy up to 1 target kraver; bury it
    targeting nothing / expect Ana's buried is empty
destroy overdosed kravers; bury it
    expect Ana's buried is empty
bury the top 0 cards of your deck
    expect Ana's buried is empty
each player discards a random card
    expect Ben's hand is empty and Ana's hand has 1 card
destroy the leftmost kraver
    expect 2 outcomes / expect "Imp" in Ana's garrison and "Ogre" in Ben's garrison
open a reaction window
    expect 2 reaction windows
"""


@pytest.mark.parametrize(("instruction", "script"), cases(INSTRUCTIONS))
def test_instruction(instruction, script):
    start = f"{USE} " if script.startswith("targeting") else f"{USE} / "
    with_ability(f"permanent ethos: [pay 0] {instruction}", start + script)


ABILITIES = f"""
permanent ethos: other friendly kravers get +1 attack
    expect "Imp" has attack 3 and "Test" has attack 1 and "Ogre" has attack 3
permanent ethos: while the hp of you < 10, this gains steady
    expect "Test" has no steady
permanent ethos: [exhaust, pay 2 Brone] draw 1
    {USE} / expect "Test" is exhausted and Ana has nekthar 3 and "Doom" in Ana's hand
    expect Ana's "Capital-Nekthery" is exhausted and Ana's "Alpha Nekthery" is ready
permanent ethos: [discard 1, bury 1, lose 2 hp, destroy this] heal you by 1
    {USE} / expect Ana's hand is empty and Ana's buried has 1 card and Ana has hp 9
    expect "Test" in Ana's discard
permanent ethos: [pay X] heal you by X
    {USE} with X = 2 / expect Ana has hp 12 and Ana has nekthar 1
permanent ethos: when a friendly kraver is destroyed, draw 1
    {ZAP_IMP} / expect "Doom" in Ana's hand
permanent ethos: if a friendly kraver would be destroyed, instead return it
    {ZAP_IMP} / expect "Imp" in Ana's hand
permanent ethos: pierce
    go to attack phase / Ana attacks with "Test" / expect Ben has hp 20
attack ethos: pierce
    go to attack phase / Ana attacks with "Test" / expect Ben has hp 19
attack ethos: after the attack, waste this
    go to attack phase / Ana attacks with "Test"
    expect while pending, "Test" is exhausted / expect "Test" is wasted
attack ethos: the defender loses 1 hp; the attack gets +2 damage
    go to attack phase / Ana attacks with "Test"
    expect Ben has hp 19 and "Ogre" has hp 3 and "Test" has attack 1
defense ethos: deal that much damage to the attacker
    {OGRE_ATTACKS} / expect "Ogre" has hp 2
attack ethos: hijack 1
    go to attack phase / Ana attacks with "Test" / Ana chooses Ben's "Alpha Nekthery" burying "Zap"
    expect Ana has nekthar 5 and "Zap" in Ana's buried
attack ethos: draw 1
    go to attack phase / Ana attacks with "Test" / in response, Ben concedes / expect Ana wins
side effect: recoil 2
    go to attack phase / Ana attacks with "Test" / expect "Test" has hp 1
permanent ethos: [exhaust] negate the attack
    {OGRE_ATTACKS} / in response, {USE} / expect "Test" has hp 3
permanent ethos: [exhaust] the attack gets -2 damage
    {OGRE_ATTACKS} / in response, {USE} / expect "Test" has hp 1
permanent ethos: [exhaust] negate target effect
    {ZAP_OGRE} / in response, {USE} targeting "Zap" / expect "Ogre" has hp 5
permanent ethos: [exhaust] negate target action
    {ZAP_OGRE} / in response, {USE} targeting "Zap" / expect "Ogre" has hp 5
permanent ethos: [exhaust] negate target whisper
    {ZAP_OGRE} / in response, Ben plays "Hush" mode 1 targeting "Zap"
    in response, {USE} targeting "Hush" / expect "Ogre" has hp 2
permanent ethos: [exhaust] copy target effect
    {ZAP_OGRE} / in response, {USE} targeting "Zap" / expect "Ogre" in Ben's discard
permanent ethos: [pay 0] negate the ethos of target kraver this turn
    {USE} targeting "Test" / {USE} targeting "Imp" / expect refused
    end turn / end turn / {USE} targeting "Imp"
"""


@pytest.mark.parametrize(("ability", "script"), cases(ABILITIES))
def test_ability(ability, script):
    with_ability(ability, script)


@pytest.mark.parametrize(
    ("text", "script", "result"),
    [
        ("reroll target roll", "roll 9", 9),
        ("second sight", "roll 9", 9),
        ("target roll gets +3", "", 8),
        ("reroll target roll twice and choose", "roll 2, 9 / Ana chooses 2", 2),
        ("target roll cannot be rerolled; reroll it", "", 5),
    ],
)
def test_instruction_on_a_roll(text, script, result):
    with_ability(
        f"permanent ethos: [pay 0] {text}\n"
        "permanent ethos: when a kraver attacks, roll (1+: heal you by the result)",
        f"{IMP_ATTACKS} / roll 5 / "
        f"in response to the roll, {USE} / {script} / expect Ana has hp {10 + result}",
    )


CAUSES = [
    ("an enemy kraver", "is destroyed", "destroy the leftmost enemy kraver"),
    ("an enemy kraver", "is buried", "bury the leftmost enemy kraver"),
    ("an enemy kraver", "is returned", "return the leftmost enemy kraver"),
    ("an enemy kraver", "leaves", "return the leftmost enemy kraver"),
    ("an enemy kraver", "is exhausted", "exhaust ready enemy kravers"),
    ("an enemy kraver", "is dealt damage", "deal 1 damage to the leftmost enemy kraver"),
    ("an enemy kraver", "is dealt effect damage", "deal 1 damage to the leftmost enemy kraver"),
    ("an enemy kraver", "loses hp", "the leftmost enemy kraver loses 1 hp"),
    ("this", "is healed", "heal this by 1"),
    ("this", "is activated", "shuffle"),
    ("a kraver", "is played", "play a kraver in your hand"),
    ("a kraver", "enters", "deploy a kraver in your discard"),
    ("a kraver", "is deployed", "deploy a kraver in your discard"),
    ("an opponent", "draws", "each opponent draws 1"),
    ("an opponent", "discards", "each opponent discards 1"),
    ("you", "roll", "roll (1: shuffle)"),
    ("you", "produce", "produce 1"),
]


@pytest.mark.parametrize(("subject", "event", "cause"), CAUSES)
def test_event_caused_by_an_effect(subject, event, cause):
    text = f"permanent ethos: when {subject} {event}, you lose 1 hp\npermanent ethos: [pay 0] "
    with_ability(text + cause, f"{USE} / expect Ana has hp 9")


@pytest.mark.parametrize(
    ("event", "times"),
    [
        ("a kraver attacks", 1),
        ("a kraver deals attack damage", 1),
        ("a kraver is dealt attack damage", 2),
        ("a kraver is dealt lethal attack damage", 1),
        ("a kraver is dealt effect damage", 0),
        ("your turn starts", 1),
        ("your turn ends", 2),
        ("a turn starts", 3),
        ("a turn ends", 3),
        ("an opponent's turn ends", 1),
    ],
)
def test_event_of_an_attack_and_three_turns(event, times):
    with_ability(
        f"permanent ethos: when {event}, you lose 1 hp",
        f"{IMP_ATTACKS} / end turn / end turn / end turn / expect Ana has hp {10 - times}",
    )


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ("this would be destroyed", "destroy this"),
        ("this would be buried", "bury this"),
        ("this would be returned", "return this"),
        ("this would be dealt damage", "deal 1 damage to this"),
        ("this would be healed", "heal this by 1"),
        ("you would draw", "draw 1"),
    ],
)
def test_replacement(event, cause):
    with_ability(
        f"permanent ethos: if {event}, instead you lose 1 hp\npermanent ethos: [pay 0] {cause}",
        f'{USE} / expect Ana has hp 9 and "Test" has hp 3 and Ana\'s hand has 2 cards',
    )


@pytest.mark.parametrize("kraver", ["a random enemy kraver", "an enemy kraver"])
def test_the_hp_of_one_kraver_is_not_the_sum_of_all(kraver):
    """Ana has 10 HP, and the enemies 2 and 5."""
    ability = f"permanent ethos: [pay 0] heal you by the hp of {kraver}"
    with_ability(ability, f"{USE} / expect 2 outcomes / expect chance 0 that Ana has hp 17")


@pytest.mark.parametrize(
    ("text", "script", "reason"),
    [
        ("an enemy kraver gets +1 attack", "", "always on cannot target or pick"),
        ("[pay 0] discard kravers in your garrison", USE, "Only a card in a Hand"),
        (
            "[pay 0] you cannot be healed; heal you by 1 even if it cannot be destroyed",
            USE,
            "would not stop the instruction to heal",
        ),
        ("[pay 0] draw 1", f"{USE} / expect 9 cards in Ana's deck", "cannot be told apart"),
    ],
)
def test_doubtful_wording_is_refused_for_its_own_reason(text, script, reason):
    with pytest.raises(InputError, match=reason):
        with_ability(f"permanent ethos: {text}", script)


def test_board_lines():
    holds(f"""{CARDS}card "Well": nekthery, produces 1 Vex
        player Ana
          capital "Old Town" (hp 12, flipped)
          nekthar 1 + 2 Brone
          nektheries 2 x "Capital-Nekthery" (exhausted), "Alpha Nekthery", "Well"
          garrison "Imp" (hp 1, wasted), "Bear" (kraver, hp 3, attack 2, persistent)
          garrison "Cub" as "stolen cub" (owned by Ben)
          upgrade "Shield" on Ben's "Ogre"
          upgrade "Wall" (capital upgrade) on Ana's capital
          hand "Zap", 3 cards, "Spring" (nekthery)
          deck "Wisp", 9 cards
          discard "Ghost"
          buried "Hush"
          in effect: "Imp" gets +2 attack this turn
          already played a nekthery
          already attacked with "Bear"
        player Ben
          capital (hp 12, max hp 25, garrison limit 3)
          kit exhausted
          garrison "Ogre"
        player Cleo
          capital (hp 30)
        expect Ana has hp 12 and Ana's capital is flipped and Ana has nekthar 2 Brone
        expect Ana has nekthar 3 and Ana's nektheries has 4 cards and "Well" is ready
        expect "Imp" has hp 1 and "Imp" has max hp 3 and "Imp" is wasted and "Imp" has attack 4
        expect "Shield" is attached to "Ogre" and "Shield" is controlled by Ana
        expect "Wall" is attached to Ana's capital and Ana's deck is "Wisp", 9 cards
        expect Ana's hand has 5 cards and Ana's discard is "Ghost" and Ana's buried is "Hush"
        expect Ben has max hp 25 and Ben has garrison limit 3 and Cleo has max hp 30
        expect Ben's "Alpha Nekthery" is exhausted and Cleo's "Alpha Nekthery" is ready
        Ana plays "Spring"
        expect refused by 22.2
        Ana plays "Zap" targeting "stolen cub"
        expect "stolen cub" in Ben's discard
        go to attack phase
        Ana attacks Ben with "Bear"
        expect "Bear" is exhausted""")


def test_board_that_breaks_a_rule_is_reported_and_mended():
    holds(f"""{CARDS}player Ana
          garrison "Imp" (hp 1, wasted), "Imp" as "stolen imp" (owned by Ben)
        player Ben
        Ana chooses "stolen imp"
        expect rule 13.2.4 and Ana's garrison is "stolen imp" and Ana's discard has 1 card""")


def test_actions():
    holds(f"""{CARDS}card "Surge": action, cost X
          effect: deal X damage to target capital
        card "Scout": kraver, hp 1, mobile, withdraw
        card "Elder": kraver, hp 4, species "Avian", kinswap
        card "Healer": kraver, hp 2
          permanent ethos: [exhaust] heal target kraver by 1
        card "Keep": capital, hp 18, garrison limit 5
          gamma: [pay 1] target player draws 1
        card "Well": nekthery, produces 2 Brone
        card "Fort": garrison upgrade
          text: the attached card gets +1 garrison limit
        player Ana
          capital "Keep"
          nektheries "Capital-Nekthery", "Alpha Nekthery", "Well"
          garrison "Imp" (hp 1), "Ogre", "Healer", "Scout"
          hand "Surge", "Shield", "Elder", "Fort"
        player Ben
          hand "Hush", "Zap"
        Ana plays "Surge" with X = 3 targeting Ben's capital paying with "Well", "Alpha Nekthery"
          in response, Ben produces with "Alpha Nekthery" burying "Zap"
        expect Ben has hp 17 and Ana's "Capital-Nekthery" is ready and Ben has nekthar 2 Brone
        Ana plays "Shield" targeting "Imp"
        Ana plays "Fort"
        expect "Shield" is attached to "Imp" and Ana has garrison limit 6
        Ana activates "Healer" targeting "Imp"
        Ana activates gamma targeting Ben
        expect "Imp" has hp 2 and Ben's hand has 2 cards and Ana's capital is flipped
        Ana moves "Scout" to position 1
        Ana kinswaps "Elder" for "Ogre"
        expect Ana's garrison is "Scout", "Imp", "Elder", "Healer"
        Ana withdraws "Scout"
        expect Ana's hand is "Ogre", "Scout"
        go to attack phase
        Ana attacks with "Elder"
          in response, Ben plays "Hush" mode 2 targeting the attack
        go to second play phase
        expect turn Ana, second play phase and "Hush" in Ben's buried
        go to next attack phase
        expect turn Ben, attack phase
        time is called
        expect Ana wins and rule 4.5.1""")


def test_the_game_begins():
    holds("""game kravestorm
        player Ana\ncapital (starting hand 5)\nplayer Ben\ncapital (starting hand 4)
        the game begins\nroll 7, 18
        expect turn Ben, first play phase and Ben's hand has 5 cards and Ana's hand has 5 cards""")
