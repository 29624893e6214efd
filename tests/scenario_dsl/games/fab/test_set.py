"""The cards of `scenario_dsl/fab/set`, against the card data that the rulebooks come with."""

import csv
import re
from collections import defaultdict

import pytest

from engine.fab.vocabulary.words import COLORS
from scenario_dsl import loads
from scenario_dsl.games.fab import CATALOGUE, PARSER, cards
from scenario_dsl.syntax.words import key

NAMES = CATALOGUE.names()
FIGURES = ("pitch", "cost", "power", "defense", "life", "intellect")


@pytest.fixture(scope="module")
def card_data(rulebooks):
    """The rows for each name, one for each colour."""
    path = rulebooks.parent / "notes" / "fab-card-facts.tsv"
    if not path.is_file():
        pytest.skip(f"there is no {path}")
    rows = defaultdict(list)
    with path.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            rows[key(row["name"])].append(row)
    return dict(rows)


def board_with(entry):
    (scenario,) = loads(f"game fab\nplayer Ana\n  already played {entry}\nplayer Ben\n")
    return scenario


def test_every_card_in_the_files_is_found_and_none_twice():
    texts = (path.read_text(encoding="utf-8") for path in sorted(cards.SET.glob("*.cards")))
    assert [name for text in texts for name in re.findall(r'(?m)^card "(.+?)"', text)] == NAMES
    assert len(CATALOGUE.set_cards()) == 191  # As many as the notes have entries for.


@pytest.mark.parametrize("name", NAMES)
def test_a_card_can_be_named_if_and_only_if_it_is_built(name):
    versions = CATALOGUE.find(name)
    for color in versions.by_color:
        error = board_with(f'"{name}"' + f" ({color})" * bool(color)).error
        assert error is None if versions.built else "is not built yet" in str(error), error


def test_naming_a_card_that_is_not_built_is_an_error(tmp_path, monkeypatch):
    (tmp_path / "one.cards").write_text(
        'card "Dud": generic instant, red, cost 0, not built\n', encoding="utf-8"
    )
    monkeypatch.setattr(cards, "SET", tmp_path)
    monkeypatch.setattr("scenario_dsl.games.fab.CATALOGUE", cards.Catalogue(PARSER))
    assert "“Dud” is in the set, but its text is not built yet" in str(board_with('"Dud"').error)


def as_defined(card):
    figures = {stat: str(value) for stat, value in card.numbers}
    if card.xs:
        figures["cost"] = "X" * card.xs + figures["cost"].removeprefix("0")
    return figures, set(card.types)


def as_listed(row):
    """A figure that the card's text defines (*) is written as 0."""
    figures = {stat: row[stat].replace("*", "0") for stat in FIGURES if row[stat]}
    types = {word.lower().replace(" ", "-") for word in row["types"].split(", ")}
    return figures, types - {"generic"}


@pytest.mark.parametrize("name", NAMES)
def test_a_card_has_the_figures_colours_and_types_of_the_card_data(name, card_data):
    versions = CATALOGUE.find(name)
    rows = [row for spelling in spellings(versions) for row in card_data.get(spelling, ())]
    assert rows, "the card data has no such name"
    if "token" in next(iter(versions.by_color.values())).types:
        # Rule 8.6 gives a token fewer classes than its print, and a card may share its name.
        assert any(as_defined(versions.by_color[None])[1] <= as_listed(row)[1] for row in rows)
        return
    listed = {COLORS[int(r["pitch"]) - 1] if r["pitch"] else None: as_listed(r) for r in rows}
    defined = {color: as_defined(card) for color, card in versions.by_color.items()}
    assert versions.disputed or defined == listed


def spellings(versions):
    return set(map(key, [versions.name, *next(iter(versions.by_color.values())).other_names]))
