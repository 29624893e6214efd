"""Printed cards rule as the rulebook does, and text without one meaning stays unread."""

import csv
from pathlib import Path

import pytest

from engine.kravestorm.vocabulary import Unread
from scenario_dsl import load, run
from scenario_dsl.running.result_words import failure_text

from .corpus import defined

RULINGS = Path(__file__).with_name("rulings")
with (RULINGS / "unreadable.tsv").open(encoding="utf-8", newline="") as table:
    UNREADABLE = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.mark.parametrize("path", sorted(RULINGS.glob("*.scenario")), ids=lambda path: path.stem)
def test_rulings(path):
    results = [run(scenario) for scenario in load(path)]
    if failures := [failure_text(r.scenario, r.failures) for r in results if r.failures]:
        pytest.fail("\n\n".join(failures), pytrace=False)
    assert results
    assert all(result.expectations for result in results)


@pytest.mark.parametrize("row", UNREADABLE, ids=lambda row: row["text"])
def test_unreadable_text_stays_unread(row):
    figures = ", hp 3" if row["type"] == "kraver" else ""
    card = defined(f'card "Oddity": {row["type"]}{figures}\n  printed: {row["text"]}')
    assert [unread.paragraph for unread in card.text(Unread)] == [row["text"]], row["why"]
