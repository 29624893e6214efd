"""The log's database."""

import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from rules_text.errors import InputError
from rules_text.store.documents import StorageError
from rulesite.event.log import tables
from rulesite.event.log.log import Log
from rulesite.web import create_app

RELEASED = Path(__file__).parent / "formats"
LOG = "/kravestorm/rulings"


def execute(data, script):
    with closing(sqlite3.connect(data / "log.sqlite3")) as database:
        database.executescript(script)


@pytest.mark.parametrize("later_release", [False, True])
@pytest.mark.parametrize("version", range(1, len(tables.MIGRATIONS) + 1))
def test_every_released_version_opens_whole(tmp_path, monkeypatch, version, later_release):
    execute(tmp_path, (RELEASED / f"version-{version}.sql").read_text("utf-8"))
    if later_release:
        later = (*tables.MIGRATIONS, ("ALTER TABLE rulings ADD COLUMN later TEXT",))
        monkeypatch.setattr(tables, "MIGRATIONS", later)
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
        assert database.execute("PRAGMA user_version").fetchone() == (len(tables.MIGRATIONS),)
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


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
    monkeypatch.setattr("rulesite.event.log.log.MAX_LINK_BYTES", 2500)
    log = Log(tmp_path)
    code = log.store_link("a" * 1200)
    with pytest.raises(InputError, match="used up"):
        log.store_link("b" * 1400)
    assert log.store_link("a" * 1200) == code
    assert log.stored_link(log.store_link("c")) == "c"
