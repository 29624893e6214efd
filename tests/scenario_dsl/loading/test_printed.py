"""`printed:` lines: kept word for word, and given to the game's reader when the card is needed."""

import pytest

from scenario_dsl import InputError, loads, run
from scenario_dsl.editing.completion import completions
from scenario_dsl.editing.formatter import formatted
from scenario_dsl.loading.loader import card_readings
from scenario_dsl.loading.scenario import printed_cards
from scenario_dsl.syntax.transformer import MAX_PARAGRAPH
from scenario_dsl.syntax.words import printed_lines

ODD = [
    'Wibble "an open quote',
    '""" wibble',
    "# wibble  is no   comment",
    "<b>Wibble</b> | ↶, ⬡ [Brone] **wobble** <status>",
    'scenario "Wibble"',
    "Wibble 99999999999999 x ((((((((((((((((",
    "player Wibble \\",
]
HEADS = {"kravestorm": "action", "wonders": "spell", "redfaction": "event", "fab": "instant"}


def scenario(game, paragraph):
    return (
        f'game {game}\n\ncard "Odd": {HEADS[game]}\n  printed: {paragraph}\n\n'
        'scenario "One"\n  player Ana\n    hand "Odd"\n  player Ben\n'
    )


@pytest.mark.parametrize("game", HEADS)
@pytest.mark.parametrize("paragraph", ODD)
def test_a_paragraph_is_kept_word_for_word(game, paragraph):
    text = scenario(game, paragraph)
    (loaded,) = loads(text)
    (card,) = printed_cards(loaded)
    assert (card.name, card.status, card.printed) == ("Odd", "unread", (paragraph,))
    assert formatted(text.replace("  printed: ", "\tPrinted :")) == text
    assert f"printed: {paragraph}\n" in loaded.text


def test_nothing_is_completed_in_a_paragraph():
    assert not completions("kravestorm", scenario("kravestorm", "Dr"), "  printed: Dr").options


def test_a_quotation_of_several_lines_may_hold_the_keyword():
    (loaded,) = loads('game fab\nruling """As\nprinted: no."""\nplayer Ana\nplayer Ben\n')
    assert loaded.ruling == "As\nprinted: no."


@pytest.mark.parametrize(
    ("paragraph", "message"), [("", "Nothing follows"), ("a" * (MAX_PARAGRAPH + 1), "at most")]
)
def test_an_empty_or_endless_paragraph_is_refused(paragraph, message):
    with pytest.raises(InputError, match=message):
        loads(scenario("kravestorm", paragraph))


def test_only_a_run_with_printed_cards_reports_them():
    plain = scenario("kravestorm", "Wibble.").replace("printed: Wibble.", "effect: draw 1")
    assert "cards" not in run(*loads(plain)).as_json()
    (card,) = run(*loads(scenario("wonders", "Wibble twice."))).as_json()["cards"]
    (unread,) = card["unread"]
    assert unread["text"][unread["start"] : unread["end"]] == "Wibble"


def test_one_card_is_read_by_itself():
    lines = "\n".join(printed_lines("Wibble.\r\n\r\n  Wobble. "))
    (card,) = card_readings("kravestorm", f'card "Odd": whisper\n{lines}')
    assert card.printed == ("Wibble.", "Wobble.")
    (card,) = card_readings("kravestorm", 'card "Odd": action\n  effect: draw 1  # why')
    assert (card.status, card.reading) == ("defined", ("effect: draw 1",))


def test_a_paragraph_that_was_read_elsewhere_is_only_shown():
    text = 'card "Odd": action\n  read from: Wibble "a # card.\n  effect: draw 1'
    (card,) = card_readings("kravestorm", text)
    assert (card.printed, card.reading) == (('Wibble "a # card.',), ("effect: draw 1",))
    assert not card.unread


def test_a_scenario_by_itself_keeps_the_species_that_its_printed_text_names():
    text = scenario("kravestorm", "Wibble each Avian.")
    first, _ = loads(
        f'{text}scenario "Two"\nplayer Ana\nplayer Ben\nhand "Jay" (action, species "Avian")'
    )
    assert 'card "Odd": action, naming species "Avian"\n' in first.text
    assert loads(first.text)[0].text == first.text


def test_a_pasted_second_paragraph_is_told_what_it_lacks():
    with pytest.raises(InputError) as mistake:
        loads(scenario("kravestorm", "Draw a card.\nThen discard a card."))
    assert mistake.value.suggestion.endswith("start it with: printed:")
