"""A card may say some of what it does as printed text, and the rest in the language."""

import pytest

from scenario_dsl import InputError, loads, run
from scenario_dsl.loading.loader import card_readings
from scenario_dsl.loading.scenario import printed_cards


def read(card):
    (reading,) = card_readings("kravestorm", 'card "Odd": ' + card.replace(" / ", "\n"))
    return reading


@pytest.mark.parametrize(
    ("mixed", "typed"),
    [
        ("whisper / mode 1: draw 1 / printed: Draw 2.", "mode 1: draw 1 / mode 2: draw 2"),
        ("whisper / printed: Draw 1. / mode 2: draw 2", "mode 1: draw 1 / mode 2: draw 2"),
        ("action / effect: burn 1 / printed: Draw 2.", "effect: burn 1; draw 2"),
        ("action / printed: Draw 2. / effect: burn 1", "effect: draw 2; burn 1"),
        ("kraver, hp 1, steady / printed: Soma: Steady", "soma: steady"),
        ("kraver, hp 1, steady / printed: Soma: Mobile", "soma: mobile, steady"),
        ("nekthery, produces 2 Brone / printed: ↶: Produce 2 Brone.", "produces: 2 Brone"),
        (
            "action / additional cost: [discard 1] / printed: Additional Cost: Discard 1.",
            "additional cost: [discard 1]",
        ),
    ],
)
def test_both_ways_of_saying_it_make_one_card(mixed, typed):
    assert sorted(read(mixed).reading) == typed.split(" / ")


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ("nekthery, produces 1 Brone / printed: ↶: Produce 2 Brone.", "says otherwise"),
        ("action / printed: Draw 1. / effect: burn 1 / printed: Draw 2.", "in the middle"),
        ("kraver, hp 1 / effect: draw 1 / printed: Soma: Steady", "no “effect” line"),
    ],
)
def test_a_contradiction_is_a_mistake(card, message):
    with pytest.raises(InputError, match=message):
        read(card)


@pytest.mark.parametrize(
    ("card", "status"),
    [
        ("action / printed: Draw 2.", "read"),
        ("action / printed: Draw 2. / effect: burn 1", "defined"),
        ("action / printed: Wibble 2. / effect: burn 1", "unread"),
    ],
)
def test_status(card, status):
    assert read(card).status == status


def test_a_species_is_known_from_a_card_anywhere_in_reach(tmp_path):
    card = 'game kravestorm\ncard "Odd": action\n  printed: Destroy target Wibbler.\n'
    (tmp_path / "cards.scenario").write_text(card, encoding="utf-8")
    user = (
        'game kravestorm\nuse "cards.scenario"\nscenario "A"\nplayer Ana\nhand "Odd"\nplayer Ben\n'
    )
    later = 'scenario "B"\nplayer Ana\nplayer Ben\nhand "Jay" (kraver, species "Wibbler")'
    for text, status in ((user, "unread"), (user + later, "read")):
        assert printed_cards(loads(text, folder=tmp_path)[0])[0].status == status


@pytest.mark.parametrize(
    ("paragraphs", "hand"),
    [(("Wibble.", "Discard 1."), 0), (("Discard 1.", "Wibble."), 1)],
)
def test_the_judges_part_of_an_action_keeps_its_place(paragraphs, hand):
    printed = "".join(f"printed: {each}\n" for each in paragraphs)
    text = (
        f'game kravestorm\ncard "Odd": action\n{printed}'
        'player Ana\nhand "Odd" (text ignored)\nplayer Ben\n'
        f'Ana plays "Odd"\nby hand: draw 1\nexpect Ana\'s hand has {hand} cards'
    )
    assert run(*loads(text)).passed


@pytest.mark.parametrize("boxes", [["Draw 1."], ["Draw 1.", "Draw 2."]])
def test_an_unread_cost_is_no_box_of_a_whisper(boxes):
    printed = "".join(f"printed: {each}\n" for each in ["Additional Cost: Wibble.", *boxes])
    text = (
        f'game kravestorm\ncard "Odd": whisper\n{printed}player Ana\nhand "Odd", "Zap" (action)\n'
        'player Ben\nAna plays "Zap"\nin response, Ana plays "Odd" mode 2\n'
    )
    with pytest.raises(InputError, match="unread"):
        run(*loads(text))
    ignored = text.replace('"Odd", ', '"Odd" (text ignored), ')
    assert run(*loads(f"{ignored}expect Ana's hand has {len(boxes)} cards")).passed
