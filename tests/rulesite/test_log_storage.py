"""The log's database, and its rulings as files."""

import io
import json
import os
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_text.errors import InputError
from rulesite.cli import main
from rulesite.log import Log, Ruling, StorageError, Version, _log, _schema, files
from rulesite.web import create_app
from scenario_dsl import loads

RELEASED = Path(__file__).parent / "logs"
LOG = "/kravestorm/rulings"
AWKWARD = (
    'Say """no""" \\" \\\n    “indented” »\n\n# not a comment\nscenario "x"\u2028\xa0e\u0301\x1b\\'
)


def rulesite(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def execute(data, script):
    with closing(sqlite3.connect(data / "log.sqlite3")) as database:
        database.executescript(script)


def contents(data):
    return {ruling.uid: ruling.versions for ruling in Log(data).rulings.all()}


@pytest.mark.parametrize("later_release", [False, True])
@pytest.mark.parametrize("version", range(1, len(_schema.MIGRATIONS) + 1))
def test_every_released_version_opens_whole(tmp_path, monkeypatch, version, later_release):
    execute(tmp_path, (RELEASED / f"version-{version}.sql").read_text("utf-8"))
    if later_release:
        later = (*_schema.MIGRATIONS, ("ALTER TABLE rulings ADD COLUMN later TEXT",))
        monkeypatch.setattr(_schema, "MIGRATIONS", later)
    log = Log(tmp_path)
    for _ in ("before a write", "after one"):
        first, second = log.rulings.get("kravestorm", 1).versions
        assert (first.judge, second.judge, second.tags) == ("Ana", "Zoë", ("wasted", "attacks"))
        assert log.rulings.get("kravestorm", 2).current.withdrawn
        assert list(log.cards("kravestorm")) == ["Bog Brute", "Thornback"]
        assert log.readings("kravestorm") == {"max-hp-gain": "both"}
        assert log.stored_link("fbistzjtpniwzcxx") == "game kravestorm\n"
        log.store_link("another")
    with closing(sqlite3.connect(tmp_path / "log.sqlite3")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (len(_schema.MIGRATIONS),)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_a_released_file_still_loads(tmp_path):
    assert rulesite("load", RELEASED, "--data", tmp_path).stdout.startswith("1 added")
    assert [v.judge for v in Log(tmp_path).rulings.get("kravestorm", 1).versions] == ["Ana", "Zoë"]


def test_a_newer_database_is_refused_and_left_alone(tmp_path):
    execute(tmp_path, "PRAGMA user_version = 99")
    before = (tmp_path / "log.sqlite3").read_bytes()
    with pytest.raises(StorageError, match="newer Rulesite"):
        Log(tmp_path).fix_reading("kravestorm", "a", "b")
    assert "newer Rulesite" in create_app(tmp_path).test_client().get(LOG).text
    assert (tmp_path / "log.sqlite3").read_bytes() == before


def test_reading_creates_nothing(tmp_path):
    log = Log(tmp_path / "absent")
    assert (log.cards("kravestorm"), log.stored_link("x"), log.rulings.all()) == ({}, None, [])
    assert not list(tmp_path.iterdir())


@contextmanager
def without_privilege():
    """Root can write to any folder."""
    user = os.geteuid()
    os.setresuid(user or 65534, user or 65534, user)
    try:
        yield
    finally:
        os.setresuid(user, user, user)


def test_a_read_only_folder_can_be_read():
    with TemporaryDirectory() as folder:
        log = Log(Path(folder))
        code = log.store_link("kept")
        Path(folder).chmod(0o555)
        with without_privilege():
            assert (log.stored_link(code), log.store_link("kept")) == ("kept", code)
            with pytest.raises(StorageError, match="cannot be written"):
                log.store_link("new")
        Path(folder).chmod(0o755)


def test_first_writers_at_once_lose_nothing(tmp_path):
    texts = [str(number) for number in range(24)]
    with ThreadPoolExecutor(8) as threads:
        codes = list(threads.map(lambda text: Log(tmp_path).store_link(text), texts))
    assert list(map(Log(tmp_path).stored_link, codes)) == texts


def test_short_links_are_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(_log, "MAX_LINK_BYTES", 2500)
    log = Log(tmp_path)
    code = log.store_link("a" * 1200)
    with pytest.raises(InputError, match="used up"):
        log.store_link("b" * 1400)
    assert log.store_link("a" * 1200) == code
    assert log.stored_link(log.store_link("c")) == "c"


@pytest.fixture
def judge(client_as, tmp_path, worked, gamble):
    """A log with an amended ruling, an untitled one and a withdrawn one."""
    judge = client_as(tmp_path / "data")
    form = {"scenario": worked, "question": "../../Café: CON?", "answer": "Yes", "judge": 'A "J"'}
    judge.submit(LOG, **form)
    judge.submit(f"{LOG}/1/amend", **form | {"answer": AWKWARD, "tags": 'a\\, "b"'}, seen=1)
    judge.submit(LOG, **form | {"scenario": gamble, "question": "骰子", "event": "Cup"})
    judge.submit(LOG, **form)
    judge.submit(f"{LOG}/3/withdraw", judge="Ben", seen=1)
    return judge


def test_an_export_passes_check_and_loads_back_whole(judge, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "3 rulings" in rulesite("export", "--rulings", "--data", "data").stdout
    assert len(list(Path("rulings").iterdir())) == 3
    checked = rulesite("check", "rulings", "--json", "--data", "data")
    assert (checked.exit_code, json.loads(checked.stdout)["passed"]) == (0, 2)
    assert rulesite("load", "rulings", "--data", "new").stdout.startswith("3 added")
    for path in Path("rulings").iterdir():  # As a Windows editor saves them.
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert "3 already in the log" in rulesite("load", "rulings", "--data", "new").stdout
    assert contents(tmp_path / "new") == contents(tmp_path / "data")


def test_the_download_is_the_export(judge, tmp_path):
    out = tmp_path / "out"
    rulesite("export", "kravestorm", "--rulings", "-o", out, "--data", tmp_path / "data")
    archive = zipfile.ZipFile(io.BytesIO(judge.get(f"{LOG}.zip").data))
    downloaded = {name: archive.read(name) for name in archive.namelist()}
    assert downloaded == {path.name: path.read_bytes() for path in out.iterdir()}
    assert judge.get(f"{LOG}/1/download").data in downloaded.values()


def test_loading_takes_in_later_changes_and_overwrites_none(judge, tmp_path):
    data, out, new = tmp_path / "data", tmp_path / "out", tmp_path / "new"
    rulesite("export", "--rulings", "-o", out, "--data", data)
    rulesite("load", out, "--data", new)
    judge.submit(f"{LOG}/1/withdraw", judge="Ben", seen=2)
    rulesite("export", "--rulings", "-o", out, "--data", data)
    [standing] = out.glob("*.scenario")
    standing.write_text(standing.read_text("utf-8").replace('ruling "Yes"', 'ruling "No"'), "utf-8")
    assert "2 updated" in rulesite("load", out, "--data", new).stdout
    assert "3 already" in rulesite("load", out, "--data", new).stdout
    assert [r.current.answer for r in Log(new).rulings.all() if not r.current.withdrawn] == ["No"]
    judge.submit(f"{LOG}/2/withdraw", judge="Ben", seen=1)
    before = contents(data)
    refused = rulesite("load", out, "--data", data)
    assert (refused.exit_code, contents(data)) == (2, before)
    assert "amended separately" in refused.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "newer Rulesite"),
        ('"judge": "Ana"', '"judge": 1', "damaged"),
        ('"judge": "Ana"', '"judge": "\\ud800"', "damaged"),
        ('"uid": "', '"uid": "../', "damaged"),
        ("# The log's record", "#", "no record"),
    ],
)
def test_a_faulty_file_is_named_and_the_rest_are_loaded(tmp_path, old, new, message):
    faulty = tmp_path / "faulty.scenario"
    faulty.write_text(
        (RELEASED / "format-1.scenario").read_text("utf-8").replace(old, new), "utf-8"
    )
    result = rulesite("load", faulty, RELEASED, "--data", tmp_path)
    assert (result.exit_code, len(contents(tmp_path))) == (2, 1)
    assert message in result.stderr
    assert "faulty.scenario" in result.stderr


TEXT = st.text(st.sampled_from('"“”„«»\\\n\r #:a\t\0\u2028\ufeff') | st.characters(codec="utf-8"))


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(text=TEXT)
def test_any_text_round_trips(worked, text):
    version = Version(text, text, text, text, (text,), text, "2026-01-01T00:00:00+00:00", worked)
    ruling = Ruling("kravestorm", "0" * 32, (version, replace(version, note=text)))
    assert files.parse(files.dump(ruling)) == ruling
    assert [scenario.error for scenario in loads(files.dump(ruling))] == [None]
