"""The box for a card's text takes it in the forms that a phone gives."""

import pytest

from scenario_dsl import InputError, editing, loads, run

GAME = "kravestorm"
BOX = "p0.hand.0.printed"
HAWK = ["Soma: Steady", "Deployment Ethos: Deal 2 damage to target Kraver."]
TEXT = "\n".join(HAWK)


def use(text, control, value=""):
    return editing.use(editing.board_form(GAME, text), control, value).text


def pasted(text, button="add-kraver"):
    return use(use("", f"p0.hand.{button}"), BOX, text)


def only_card(text):
    [definition] = editing.cards_in(text).values()
    head, *lines = definition.split("\n  ")
    return head, [line.removeprefix("printed: ") for line in lines]


def remarks(text):
    return " ".join(
        editing.board_form(GAME, use("", "p0.hand.add-kraver")).control(BOX).remarks(text)
    )


@pytest.mark.parametrize(
    "card",
    [
        f"Marsh Hawk\nKraver\nCost 1\nHP 4\nAttack 2\n{TEXT}",
        f"Marsh Hawk\r\nKraver, cost 1, HP 4, attack 2\r\n\r\n{HAWK[0]}\r\n\r\n{HAWK[1]}\r\n",
        f"Marsh Hawk — Kraver\nCost: 1 | HP: 4 | ATK: 2\n{TEXT}",
        f"**Marsh Hawk**\nKraver\nCost 1\n{TEXT}\n4 HP 2 Attack",
        f"Name: Marsh Hawk\nType: Kraver\nCost to Play: 1\nHP: 4\nAttack Damage: 2\nText: {TEXT}",
        f'Name\tType\tCost\tHP\tAttack\tText\nMarsh Hawk\tKraver\t1\t4\t2\t"{TEXT}"\n',
    ],
    ids=["lines", "spaced", "dash", "figures last", "labelled", "row"],
)
@pytest.mark.parametrize("button", ["add-kraver", "add-action"])
def test_a_whole_card_brings_its_name_type_and_figures(card, button):
    text = pasted(card, button)
    assert only_card(text) == ('card "Marsh Hawk": kraver, cost 1, hp 4, attack 2', HAWK)
    assert 'hand "Marsh Hawk"' in text


def test_a_type_line_brings_its_species_and_a_name_keeps_its_comma():
    head, _ = only_card(pasted(f"Oss, the Last\nKraver — Avian\nHP 4 Attack 2\n{TEXT}"))
    assert head == 'card "Oss, the Last": kraver, hp 4, attack 2, species "Avian"'


@pytest.mark.parametrize("first", ["Marsh Hawk", "Draw 1", "3/2", "Kraver or Capital"])
def test_a_line_that_does_not_say_what_it_is_stays_in_the_text(first):
    head, lines = only_card(pasted(f"{first}\n{TEXT}"))
    assert (head, lines) == ('card "Kraver 1": kraver, hp 3, attack 3', [first, *HAWK])


def test_numbers_without_headings_are_not_guessed_at():
    row = f'Marsh Hawk\tKraver\t1\t4\t2\t"{TEXT}"'
    assert only_card(pasted(row)) == ('card "Marsh Hawk": kraver, hp 3, attack 3', HAWK)
    assert "1, 4 and 2" in remarks(row)
    assert "no HP or Attack" in remarks(row)


@pytest.mark.parametrize(
    "wrapped",
    [
        "Soma: Steady\nDeployment Ethos: Deal 2\ndamage to target Kraver.",
        "Soma: Steady\nDeployment Ethos: Deal 2 damage to target\nKraver.",
        "Soma:\nSteady\nDeployment Ethos:\nDeal\n2 damage to target\nKraver.",
    ],
)
def test_lines_from_a_photo_are_joined_into_paragraphs(wrapped):
    assert only_card(pasted(wrapped))[1] == HAWK


def test_a_whispers_boxes_stay_apart_with_or_without_full_stops():
    for boxes in (["Negate target Action", "Draw 1"], ["Negate target Action.", "Draw 1."]):
        assert only_card(pasted("\n".join(boxes), "add-whisper"))[1] == boxes


def test_the_text_stays_word_for_word_and_can_be_emptied():
    odd = 'Say "hi" # now <b>'
    text = pasted(odd)
    assert editing.board_form(GAME, text).control(BOX).value == odd
    assert only_card(use(text, BOX, ""))[1] == []


def test_a_card_defined_on_the_spot_gets_a_card_line_and_keeps_its_state():
    row = 'garrison "Ox" (kraver, max hp 5, hp 2, wasted)'
    board = f"game kravestorm\nplayer Ana\n  {row}\nplayer Ben\n"
    text = use(board, "p0.garrison.0.printed", HAWK[0])
    assert only_card(text) == ('card "Ox": kraver, hp 5', HAWK[:1])
    assert 'garrison "Ox" (hp 2, wasted)' in text


def test_the_same_card_can_be_pasted_for_each_player_but_not_another_of_its_name():
    whole = f"Marsh Hawk\nKraver\nHP 4 Attack 2\n{TEXT}"
    text = use(pasted(whole), "p1.garrison.add-kraver")
    both = use(text, "p1.garrison.0.printed", whole)
    assert (list(editing.cards_in(both)), both.count('"Marsh Hawk"')) == (["Marsh Hawk"], 3)
    for other in (whole.replace("Deal 2", "Deal 3"), whole.replace("HP 4", "HP 5")):
        with pytest.raises(InputError, match="Another card"):
            use(text, "p1.garrison.0.printed", other)


def cards_in_hand(text):
    script = [(0, "go to second play phase"), (0, 'Ana plays "Action 1"')]
    [outcome] = run(loads(editing.add_lines(GAME, text, script))[0]).outcomes
    return next(zone.unknown for zone in outcome.board.players[0].zones if zone.name == "Hand")


def test_a_reading_can_be_edited_and_the_printed_text_read_again():
    text = use(pasted("Draw two cards.", "add-action"), "p0.hand.0.abilities.edit-the-reading")
    assert cards_in_hand(text) == 2
    edited = use(text, "p0.hand.0.abilities.1.text", "effect: draw 3")
    assert cards_in_hand(edited) == 3
    assert editing.board_form(GAME, edited).control(BOX).value == "Draw two cards."
    assert cards_in_hand(use(edited, "p0.hand.0.abilities.again")) == 2
    # The old reading must not stay beside that of the new text.
    assert cards_in_hand(use(edited, BOX, "Draw a card.")) == 1


def test_an_unread_paragraph_can_be_said_in_the_language_and_keeps_its_place():
    text = pasted("Draw 1.\nGlimpse twice.", "add-action")
    text = use(text, "p0.hand.0.abilities.reword-1", "effect: draw 2")
    lines = only_card(use(text, BOX, "Glimpse twice.\nDraw 4."))[1]
    assert lines == ["read from: Glimpse twice.", "effect: draw 2", "Draw 4."]


def test_a_change_of_type_keeps_the_text_and_the_cost():
    text = use(use(pasted("Draw 1."), "p0.hand.0.cost-to-play", "2"), "p0.hand.0.type", "action")
    assert only_card(text) == ('card "Kraver 1": action, cost 2', ["Draw 1."])


def test_a_nekthery_joins_the_kit_and_a_capital_keeps_its_hp():
    text = use(use("", "p0.kit"), "p0.nektheries.add-nekthery")
    assert '"Capital-Nekthery" (exhausted), "Alpha Nekthery" (exhausted), "Nekthery 1"' in text
    named = use(use(text, "p0.hp", "12"), "p0.capital.add-capital")
    assert 'capital "Capital 1" (hp 12)' in named
    assert "capital (hp 12)" in use(named, "p0.capital.0.remove")


@pytest.mark.parametrize("text", ["Draw 1. " * 600, "Draw.\n" * 51, "a" * 2001])
def test_a_text_past_a_limit_is_refused(text):
    with pytest.raises(InputError, match="at most"):
        pasted(text)
