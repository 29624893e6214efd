"""The rulings themselves run through the pytest plugin: see `testpaths` in pyproject.toml."""

from collections import Counter

import pytest

from scenario_dsl.library import library
from scenario_dsl.table.dialect import GAMES


@pytest.mark.parametrize("game", GAMES)
def test_titles_are_unique(game):
    titles = Counter(scenario.title for scenario in library(game))
    assert titles
    assert [title for title, count in titles.items() if count > 1] == []
