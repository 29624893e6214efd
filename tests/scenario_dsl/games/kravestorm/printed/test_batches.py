"""A card of the batches that reads is written back as ability lines with the same tree."""

import pytest

from scenario_dsl.games.kravestorm.wording.abilities import lines
from tests.engine.kravestorm.same_tree import shape

from .corpus import BATCHES, as_read, batch, defined, some_cards


@pytest.mark.parametrize("path", BATCHES, ids=lambda path: path.stem)
def test_a_cards_reading_gives_the_same_tree(path):
    cards = batch(path)
    assert (len(cards), cards.bad_rows) == (80, {})
    tried = some_cards(path, each_round=8)
    read = [(card, tree) for card in tried if (tree := as_read(card, cards.species))]
    assert len(read) > len(tried) / 2
    for card, tree in read:
        written = "\n  ".join([card.head, *lines(tree)])
        assert shape(defined(written)) == shape(tree), f"{card.printed}\nis read as\n{written}"
