from pathlib import Path

import pytest

import rulesite.web
from rules_text.model import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store import Document
from rulesite.web import create_app
from scenario_dsl.shipped import library


@pytest.fixture(scope="session")
def client(plain_data):
    return create_app(plain_data).test_client()


@pytest.fixture(scope="session")
def official_client(official_data):
    return create_app(official_data).test_client()


@pytest.fixture
def import_wording(tmp_path):
    """A function that makes an invented text for rule 1.1 the official one in `tmp_path`."""

    def store(text, label="invented"):
        chapter = Passage("1", None, Kind.CHAPTER, "")
        rule = Passage("1.1", "1", Kind.RULE, "", (Block(Style.PARAGRAPH, text),))
        document = Document(tmp_path, "kravestorm")
        edition = Edition(label, Layer.OFFICIAL, (chapter, rule))
        document.make_current(document.add(edition, "2026-01-01T00:00:00"))

    return store


WORKED = Path(rulesite.web.__file__).parent / "worked" / "kravestorm.scenario"


@pytest.fixture(scope="session")
def worked():
    """The text of the worked ruling: 4 Attack Damage into a Wasted Kraver with 3 HP."""
    return WORKED.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def gamble():
    """A scenario with five outcomes, of which the first is on 6 faces of 20."""
    return """game kravestorm
card "Dice": action
  effect: roll (1-6: draw 1 | 7-8: draw 2 | 9: draw 3 | 10: draw 4)
player Ana
  hand "Dice"
player Ben
Ana plays "Dice"
"""


@pytest.fixture(scope="session")
def unsettled(worked):
    """Pierce on an attacker that is Exhausted by the time it deals damage."""
    return worked.replace("attack cost 1", "attack cost 1, pierce").partition("  expect")[0]


@pytest.fixture(scope="session")
def illegal(worked):
    """An attack, on line 16, outside the Attack Phase."""
    return worked.replace("attack phase", "first play phase")


@pytest.fixture(params=[(1, 17, None), (2, 15, None), (3, 20, 7)], ids=lambda row: str(row[0]))
def book_example(request):
    """An example of 17.3.15, with the HP that it leaves the Capital and any surviving defender."""
    number, capital, defender = request.param
    [scenario] = [s for s in library("kravestorm") if f"17.3.15 example {number}" in s.tags]
    return scenario, capital, defender
