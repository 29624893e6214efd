import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules_text.errors import InputError
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style
from rules_text.store.documents import Document
from rules_text.store.rulebooks import Rulebooks

RULE = Passage("1.1", "1", Kind.RULE, "Tea", (Block(Style.STEP, "Boil.", 1),))
# Format 1 as users have it on disk. Every later release must open it.
FORMAT_1 = """{"format": 1, "imported": "2025-01-31T12:00:00+00:00", "label": "old", "title": "T",
"passages": [{"id": "1.1", "parent": "1", "kind": "rule", "title": "Tea",
"blocks": [{"style": "step", "text": "Boil.", "number": 1}]}]}"""


def publish(data, label):
    document = Document(data, "kravestorm")
    document.make_current(document.add(Edition(label, Layer.OFFICIAL, (RULE,)), "today"))


def write(data, edition, current='{"format": 1, "edition": "0123"}'):
    folder = data / "books/kravestorm/rules"
    (folder / "editions").mkdir(parents=True)
    (folder / "editions/0123.json").write_text(edition, encoding="utf-8")
    (folder / "current.json").write_text(current, encoding="utf-8")


def test_reading_needs_no_data_folder_and_makes_none(tmp_path):
    assert Rulebooks(tmp_path / "none").book("kravestorm").official is None
    assert not list(tmp_path.iterdir())


def test_an_unknown_game_gets_the_nearest(tmp_path):
    with pytest.raises(InputError, match='Did you mean "kravestorm"'):
        Rulebooks(tmp_path).book("cravestorm")


def test_the_book_is_kept_until_an_import_finishes(tmp_path):
    rulebooks = Rulebooks(tmp_path)
    assert rulebooks.book("kravestorm") is rulebooks.book("kravestorm")
    for label in ("one", "two"):
        publish(tmp_path, label)
        assert rulebooks.book("kravestorm").official.label == label


def test_readers_see_whole_editions_while_imports_run(tmp_path):
    rulebooks = Rulebooks(tmp_path)
    publish(tmp_path, "first")

    def publish_and_read(n):
        publish(tmp_path, str(n))
        return rulebooks.book("kravestorm").official.passages

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(publish_and_read, range(20))) == {(RULE,)}
    assert len(Document(tmp_path, "kravestorm").editions()) == 21


def test_format_1_opens(tmp_path):
    write(tmp_path, FORMAT_1)
    expected = Edition("old", Layer.OFFICIAL, (RULE,), "T")
    assert Rulebooks(tmp_path).book("kravestorm").official == expected


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (['{"format": 2}'], "newer Rulesite"),
        ([FORMAT_1, '{"format": 2}'], "newer Rulesite"),
        ([FORMAT_1[:50]], "damaged"),
        (["[]"], "damaged"),
        ([FORMAT_1, json.dumps({"format": 1, "edition": "../current"})], "damaged"),
        ([FORMAT_1, json.dumps({"format": 1, "edition": "gone"})], "Cannot read"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, files, message):
    write(tmp_path, *files)
    with pytest.raises(InputError, match=message):
        Rulebooks(tmp_path).book("kravestorm")
