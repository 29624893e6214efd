"""Finding a card by part of its name."""

import pytest

from scenario_dsl import InputError, editing
from scenario_dsl.cardlists.model import CardList, ListedCard
from scenario_dsl.cardlists.store import CardStore
from scenario_dsl.loading.outside import OutsideCards

GAME = "kravestorm"
KRAVERS = ["Marsh Hawk", "Nighthawk", "Hawker’s Élan", "Ossuk, the Last Call", "Marshal Vey"]
POOL = {"Tall Hawk of the Hall": 'card "Tall Hawk of the Hall": kraver, hp 7'}


@pytest.fixture
def event(tmp_path):
    cards = [ListedCard(name, "Kraver", "kraver, hp 2") for name in KRAVERS]
    cards += [ListedCard("Hawk Strike", "Action", "action")]
    cards += [ListedCard(f"Filler {n}", "Kraver", "kraver, hp 1") for n in range(3000)]
    store = CardStore(tmp_path, GAME)
    with store.writing():
        store.replace(CardList(GAME, cards))
    return OutsideCards(tmp_path, lambda _: POOL).of(GAME)


def found(event, typed, zone="garrison"):
    finder = editing.board_form(GAME, "", event).control(f"p0.{zone}.find").finder
    return [card.name for card in finder.matching(typed).best]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("MARSH h", "Marsh Hawk"),
        ("hawk marsh", "Marsh Hawk"),
        ("marshhawk", "Marsh Hawk"),
        ("mrash hawk", "Marsh Hawk"),
        ("night hawk", "Nighthawk"),
        ("ngiht", "Nighthawk"),
        ("hawkers elan", "Hawker’s Élan"),
        ("last", "Ossuk, the Last Call"),
        ("osuk", "Ossuk, the Last Call"),
    ],
)
def test_any_word_in_any_case_with_a_slip_finds_the_card(event, typed, name):
    assert found(event, typed)[0] == name


def test_the_pool_comes_first_and_only_what_fits_the_zone(event):
    in_garrison = [*POOL, "Marsh Hawk", "Hawker’s Élan", "Nighthawk"]
    assert found(event, "hawk") == in_garrison
    assert set(found(event, "hawk", "hand")) == {*in_garrison, "Hawk Strike"}
    assert found(event, "")[0] in POOL


def test_only_a_few_of_many_matches_are_given(event):
    assert len(found(event, "filler")) == 8


def test_a_card_that_is_taken_brings_its_definition_and_one_that_does_not_fit_is_refused(event):
    form = editing.board_form(GAME, "", event)
    assert list(editing.cards_in(editing.use(form, "p0.garrison.find", "marsh hawk").text)) == [
        "Marsh Hawk"
    ]
    with pytest.raises(InputError, match="No card that can go here"):
        editing.use(form, "p0.garrison.find", "Hawk Strike")


def test_the_librarys_cards_are_not_offered():
    assert not [each for each in editing.board_form(GAME, "").all_controls() if each.finder]
