import json
import shutil
from pathlib import Path
from unittest.mock import ANY

import pytest
from click.testing import CliRunner

from rules_text.readers.formats.source import MAX_MEGABYTES
from rules_text.readers.reader import READERS
from rules_text.store.documents import Document
from rules_text.store.rulebooks import Rulebooks
from rulesite.cli import main


def invented(verb="naps", rules=950):
    return "\n\n".join(f"1.{n}. A Kraver {verb} {n} times." for n in range(1, rules + 1))


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def save(tmp_path):
    def save(content, name="book"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


@pytest.fixture
def run(data):
    def run(*arguments):
        # An invented book shares no rule with the real one.
        arguments = ["import", *map(str, arguments), "--yes", "--data", str(data)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    return run


@pytest.fixture(scope="module")
def one_edition(tmp_path_factory):
    folder = tmp_path_factory.mktemp("one")
    (folder / "book").write_text(invented(), encoding="utf-8")
    arguments = [
        str(folder / "book"),
        "--edition",
        "taken",
        "--yes",
        "--data",
        str(folder / "data"),
    ]
    assert CliRunner().invoke(main, ["import", *arguments]).exit_code == 0
    return folder / "data"


@pytest.fixture
def imported(one_edition, data):
    """The data folder has the invented book, as the edition "taken"."""
    shutil.copytree(one_edition, data)


def current(data):
    return Rulebooks(data).book("kravestorm").official


def labels(data):
    return sorted(edition.label for edition in Document(data, "kravestorm").editions().values())


def contents(data):
    return {
        path: path.read_bytes()
        for path in data.rglob("*")
        if path.is_file() and path.name != ".lock"
    }


def test_the_official_file_under_any_name(run, save, data, rulebooks):
    file = save((rulebooks / "kravestorm.txt").read_bytes(), "download.dat")
    [report] = json.loads(run(file, "--edition", "1.0", "--json").stdout)["imports"]
    assert (report["game"], report["current"], report["warnings"]) == ("kravestorm", "1.0", [])
    assert report["found"]["rules"] == len([*current(data).rules()]) == 979
    assert report["left_out"] == [
        {
            "what": "acknowledgements",
            "first_line": 2529,
            "last_line": 2543,
            "lines": 8,
            "words": ANY,
        }
    ]
    assert b"Patreon" not in b"".join(contents(data).values())
    book = Rulebooks(data).book("kravestorm")
    assert book.cites("17.1.6") == ["17.3", "19"]
    assert book.cites("13.3.1") == ["28.3", "24", "25"]
    assert book.cites("11.6.2") == ["17"]


def test_other_games_books_are_not_taken_for_a_known_one(run, data, rulebooks):
    others = [
        path for path in rulebooks.rglob("*.txt") if path.stem.partition("-")[0] not in READERS
    ]
    assert others
    for path in others:
        assert "not a rulebook" in run(path).stderr, path
    assert not data.exists()


def test_the_report_names_the_counts_the_differences_and_the_current_edition(run, save):
    output = run(save(invented()), "--edition", "spring").stdout
    assert "Found: 950 rules" in output
    assert "not in this file: 2.1, 2.2," in output
    assert "not in the plain-language edition: 1.8, 1.9," in output
    assert 'The current edition is "spring".' in output


def test_importing_again_keeps_the_old_edition_and_can_go_back_to_it(run, save, data):
    old, new = save(invented(), "old"), save(invented("yawns"), "new")
    run(old)
    run(new)
    assert "yawns" in current(data).get("1.1").text
    assert "already stored" in run(old, "--current").stdout
    assert "naps" in current(data).get("1.1").text
    assert len(set(labels(data))) == len(labels(data)) == 2


def test_no_current_stores_without_showing(run, save, data):
    assert "No official edition" in run(save(invented()), "--edition", "a", "--no-current").stdout
    assert current(data) is None
    run(save(invented("yawns")), "--edition", "b")
    assert 'is "b"' in run(save(invented("hums")), "--edition", "c", "--no-current").stdout
    assert (current(data).label, labels(data)) == ("b", ["a", "b", "c"])


def test_of_several_files_the_last_becomes_current(run, save, data):
    assert run(save(invented(), "a"), save(invented("yawns"), "b")).exit_code == 0
    assert "yawns" in current(data).get("1.1").text
    assert len(set(labels(data))) == 2


@pytest.mark.parametrize("label", ["../../up", "a/b\\c:", "CON", "春 2025"])
def test_a_label_is_only_text(run, save, data, tmp_path, label):
    run(save(invented()), "--edition", label)
    assert current(data).label == label
    assert {path.name for path in tmp_path.iterdir()} == {"book", "data"}
    assert {path.parent.name for path in contents(data)} == {"rules", "editions"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "empty", id="empty"),
        pytest.param(bytes(range(256)) * 20, "This is not", id="binary"),
        pytest.param(b"%PDF-1.7", "PDF is damaged", id="pdf"),
        pytest.param("I played Kravestorm today.", "not a rulebook", id="prose"),
        pytest.param(invented().replace("Kraver", "wizard"), "not a rulebook", id="other game"),
        pytest.param(invented(rules=400), "400 of about 979", id="half"),
        pytest.param(invented()[:-4], "middle of a rule", id="cut in a sentence"),
        pytest.param(invented() + "\n" + invented(), "repeated", id="two copies"),
        pytest.param(b"a" * (MAX_MEGABYTES * 1_000_000 + 1), "limit of 5 MB", id="huge"),
        pytest.param("a\n" * 100_001, "limit of 100,000 lines", id="too many lines"),
    ],
)
def test_a_bad_file_changes_nothing_even_after_a_good_one(
    imported, run, save, data, content, message
):
    before = contents(data)
    result = run(save(invented("yawns"), "good"), save(content, "bad"))
    assert result.exit_code == 2
    assert "bad:" in result.stderr
    assert message in result.stderr
    assert contents(data) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--edition", "taken"], "already names"),
        (["--edition", " "], "label"),
        (["--edition", "x" * 81], "label"),
        (["--game", "../kravestorm"], 'Did you mean "kravestorm"'),
        (["no-such-file"], "Cannot read"),
        (["."], "Cannot read"),
    ],
)
def test_bad_arguments_change_nothing(imported, run, save, data, arguments, message):
    before = contents(data)
    result = run(save(invented("yawns")), *arguments, "--json")
    assert result.exit_code == 2
    assert message in json.loads(result.stdout)["error"]["message"]
    assert contents(data) == before


def test_a_newer_format_is_not_overwritten(imported, run, save, data):
    (data / "books/kravestorm/rules/current.json").write_text('{"format": 2}', encoding="utf-8")
    before = contents(data)
    assert "newer Rulesite" in run(save(invented("yawns"))).stderr
    assert contents(data) == before


def test_a_failed_write_leaves_the_earlier_edition(imported, run, save, data, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    before = contents(data)
    monkeypatch.setattr(Path, "replace", disk_full)
    assert "No space left" in run(save(invented("yawns"))).stderr
    assert contents(data) == before
