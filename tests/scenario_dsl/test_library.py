from collections import Counter

import pytest

from scenario_dsl import run
from scenario_dsl.shipped import library

RULINGS = library("kravestorm")


@pytest.mark.parametrize("scenario", RULINGS, ids=lambda scenario: scenario.title)
def test_ruling_holds(scenario):
    result = run(scenario)
    assert [(failure.line, failure.message) for failure in result.failures] == []
    assert result.expectations


def test_titles_are_unique():
    titles = Counter(scenario.title for scenario in RULINGS)
    assert [title for title, count in titles.items() if count > 1] == []
