"""The rulings themselves run through the pytest plugin: see `testpaths` in pyproject.toml."""

from collections import Counter

from scenario_dsl.shipped import library


def test_titles_are_unique():
    titles = Counter(scenario.title for scenario in library("kravestorm"))
    assert [title for title, count in titles.items() if count > 1] == []
