"""Every quality parts the cards in two, and is the same thing to a count, a choice and a test."""

import pytest

from scenario_dsl import loads, run

BOARD = """game kravestorm
card "Ox": kraver, hp 6, attack 3, cost 3, species "Wolf", steady
card "Ram": kraver, hp 5, attack 3, cost 2, species "Wolf" and "Avian", pierce
card "Mite": kraver, hp 2, attack 1, cost 1, species "Insect"
  deployment ethos: draw 1
card "Cap": upgrade
card "Test": kraver, hp 4, species "Avian"
  permanent ethos: [pay 0] {}
player Ana
  garrison "Ox" (hp 2), "Test", "Ram" (wasted), "Mite" (owned by Ben)
player Ben
  garrison "Ox" (exhausted), "Mite"
  upgrade "Cap" on Ben's "Ox"
Ana activates "Test"
expect {}
"""
KRAVERS = 6
#: How many of the Kravers above have each.
QUALITIES = {
    "(exhausted or wasted)": 2,
    "(friendly and ready)": 3,
    "damaged": 1,
    "leftmost": 2,
    "(rightmost and enemy)": 1,
    'a "Wolves"': 3,
    'named "Mite"': 2,
    "with attack > 1": 3,
    "with missing hp = 4": 1,
    "with a soma": 2,
    "with a deployment ethos": 2,
    "with a permanent ethos": 1,
    "with an attack ethos": 1,
    "(adjacent to this)": 2,
    "(to the left of this)": 1,
    "(to the right of this)": 2,
    "(to the right of an exhausted kraver)": 1,
    "(bearing an upgrade)": 1,
    "(owned by you)": 3,
    "(sharing a species with this)": 2,
    "(sharing a name with enemy kravers)": 4,
    "(other than this)": 5,
    "such that (the attack of that kraver > the hp of that kraver)": 1,
}


def assert_holds(text, fact):
    (scenario,) = loads(BOARD.format(text, fact))
    assert not scenario.error
    assert run(scenario).failures == []


@pytest.mark.parametrize(("quality", "count"), QUALITIES.items())
def test_a_quality_is_had_by_just_so_many(quality, count):
    counted = f"you lose the number of kravers that are {quality} hp"
    lacking = f"each opponent loses the number of kravers that are not {quality} hp"
    chosen = f"choose each kraver that is {quality}; draw the number of cards chosen this way"
    fact = f"Ana has hp {20 - count} and Ben has hp {20 - (KRAVERS - count)}"
    assert_holds(f"{counted}; {lacking}; {chosen}", f"{fact} and Ana's hand has {count} cards")


@pytest.mark.parametrize(("quality", "count"), [*QUALITIES.items()][:-1])
def test_a_condition_finds_the_same_kravers(quality, count):
    asked = f"for each kraver, if the first-named kraver is {quality}, draw 1"
    assert_holds(asked, f"Ana's hand has {count} cards")
