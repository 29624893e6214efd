"""Every game's expectations are judged alike, and a false one says what is so."""

import pytest

from scenario_dsl import InputError, loads, run

PLAIN_CARDS = {
    "kravestorm": "kraver, hp 2",
    "wonders": "wonder, power 2",
    "redfaction": "character, str 2",
    "fab": "generic action attack, red, cost 0, power 2",
}


def result_of(game, fact):
    card = f'card "Imp": {PLAIN_CARDS[game]}\n'
    board = 'player Ana\n  hand "Imp", "Imp" as "Pet"\nplayer Ben\n'
    [scenario] = loads(f"game {game}\n{card}{board}expect {fact}\n")
    return run(scenario)


@pytest.mark.parametrize("game", PLAIN_CARDS)
def test_a_plain_name_leaves_the_labelled_copy_for_its_label(game):
    assert not result_of(game, 'Ana\'s hand is "Imp", "Pet"').failures
    assert result_of(game, 'Ana\'s hand is "Pet", "Pet"').failures


@pytest.mark.parametrize("game", PLAIN_CARDS)
@pytest.mark.parametrize(
    ("fact", "actual"),
    [
        ("Ana's hand has 3 cards", "it has 2"),
        ('"Pet" in Ben\'s hand', "it is in Ana's Hand"),
        ('"Pet" is not in Ana\'s hand', "it is in Ana's Hand"),
        ("Ben wins", "Ana and Ben are still playing"),
    ],
)
def test_a_false_fact_says_what_is_so(game, fact, actual):
    [failure] = result_of(game, fact).failures
    assert actual in failure.message


@pytest.mark.parametrize(
    ("game", "fact"),
    [
        ("wonders", "Ana is tapped"),
        ("wonders", "Ana has flying"),
        ("wonders", "Ana has 0 +1 counters"),
        ("redfaction", "Ana is attacking"),
        ("redfaction", 'Ana is attached to "Pet"'),
    ],
)
def test_what_only_a_card_can_be_is_a_mistake_of_a_player(game, fact):
    with pytest.raises(InputError, match="This must be a card, not Ana"):
        result_of(game, fact)


@pytest.mark.parametrize(("game", "figure"), [("wonders", "power"), ("redfaction", "str")])
def test_a_player_lacks_a_cards_figures(game, figure):
    [failure] = result_of(game, f"Ana has {figure} 2").failures
    assert f"Ana has no {figure}" in failure.message
