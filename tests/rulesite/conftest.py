import pytest

from rules_text.model import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store import Document
from rulesite.web import create_app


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
