"""A damaged log takes no saves, and gives up all that can be read. Restoring loses nothing."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from random import Random
from urllib.parse import unquote, urlsplit

import pytest
from click.testing import CliRunner

from rules_text.store.documents import StorageError
from rulesite.cli import main
from rulesite.event.keys import Keyring, Role
from rulesite.event.log import database, tables
from rulesite.event.log.log import Log
from rulesite.event.log.model import Contents, Ruling, Version

GAME, LOG, PAGE = "kravestorm", "/kravestorm/rulings", 4096
COUNT = 30


def rulesite(data, *arguments):
    done = CliRunner().invoke(
        main, [*map(str, arguments), "--json", "--data", data], catch_exceptions=False
    )
    return done.exit_code, json.loads(done.stdout)


def version(scenario, answer):
    return Version(
        "Spill?", answer, "Ana", "", (), "", f"2026-01-01T00:00:{len(answer) % 60:02}", scenario
    )


def ruling(number, scenario):
    """Every fifth is amended, by a version that is longer than a page."""
    answers = [f"Answer {number}.", *[f"Long {number}. " * 700] * (number % 5 == 0)]
    return Ruling(GAME, f"{number:032x}", tuple(version(scenario, a) for a in answers), number)


@pytest.fixture(scope="module")
def sound(tmp_path_factory, worked):
    log = Log(folder := tmp_path_factory.mktemp("sound"))
    log.add_cards(GAME, {"Imp": 'card "Imp": kraver, hp 1'})
    log.fix_reading(GAME, "max-hp-gain", "both")
    log.store_link("a link")
    log.take_in(Contents([ruling(number, worked) for number in range(1, COUNT + 1)]))
    return folder


@pytest.fixture
def data(tmp_path, sound):
    return shutil.copytree(sound, tmp_path / "data")


def damage(data, change):
    path = data / "log.sqlite3"
    path.write_bytes(change(path.read_bytes()))


def overwritten(start, new):
    return lambda content: content[:start] + new + content[start + len(new) :]


def root_of(data, name):
    with closing(sqlite3.connect(data / "log.sqlite3")) as connection:
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return (connection.execute(query, (name,)).fetchone()[0] - 1) * PAGE


#: Each with the fewest rulings that must come out whole.
DAMAGE = {
    "a byte cut": (lambda data: lambda content: content[:-1], COUNT - 1),
    "a page cut": (lambda data: lambda content: content[:-PAGE], COUNT - 3),
    "half cut": (lambda data: lambda content: content[: len(content) // 2], COUNT // 4),
    "emptied": (lambda data: lambda content: b"", 0),
    "header": (lambda data: overwritten(0, b"noise" * 800), COUNT),
    "versions' root": (lambda data: overwritten(root_of(data, "versions"), bytes(PAGE)), COUNT),
    "rulings": (lambda data: overwritten(root_of(data, "rulings"), b"\xff" * PAGE), COUNT),
    "cards": (lambda data: overwritten(root_of(data, "cards"), bytes(PAGE)), COUNT),
    "a digit": (lambda data: lambda c: c.replace(b"Answer 7.", b"Answer 8."), COUNT - 1),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_log_takes_no_save_and_is_rescued(data, tmp_path, client_as, worked, kind):
    whole, judge, (change, least) = Log(data).rulings.all(), client_as(data), DAMAGE[kind]
    rulesite(data, "backup", tmp_path / "earlier")
    damage(data, change(data))
    damaged = (data / "log.sqlite3").read_bytes()
    page = judge.submit(LOG, scenario=worked, question="Q", answer="Typed <with> care", judge="Ana")
    assert (page.status_code, "Typed &lt;with&gt; care</textarea>" in page.text) == (503, True)
    assert judge.get(LOG).status_code == 503

    for command in (["backup", tmp_path / "copy"], ["export", "--rulings", "-o", tmp_path / "out"]):
        status, report = rulesite(data, *command)
        assert (status, "log.sqlite3 is" in report["lost"][0]) == (2, True)
    rescued = Log(tmp_path / "copy").rulings.all()
    assert sum(each in whole for each in rescued) >= least
    assert (tmp_path / "copy/damaged-log/log.sqlite3").read_bytes() == damaged
    if least:
        rulesite(tmp_path / "loaded", "load", tmp_path / "out")
        assert Log(tmp_path / "loaded").rulings.all() == rescued
        unsound = [each.id for each in whole if each not in rescued]
        assert all(any(f"Ruling {n}" in line for line in report["lost"]) for n in unsound)

    status, report = rulesite(data, "restore", tmp_path / "earlier")
    assert (status, Log(data).contents()) == (0, Log(tmp_path / "earlier").contents())
    assert Path(report["damaged"]["folder"], "log.sqlite3").read_bytes() == damaged
    assert (
        judge.submit(LOG, scenario=worked, question="Q", answer="A", judge="B").status_code == 303
    )


@pytest.mark.parametrize("seed", range(30))
def test_no_damage_passes_for_a_sound_ruling(data, seed):
    whole, rng = Log(data).contents(), Random(seed)
    size, length = (data / "log.sqlite3").stat().st_size, rng.choice([1, 16, 512, PAGE])
    new = rng.choice([bytes(length), b"A" * length, rng.randbytes(length)])
    damage(data, overwritten(rng.randrange(100, size - length), new))
    found = Log(data).what_can_be_read()
    assert found.lost or found == whole
    for each in found.rulings:
        sound = [v for v in each.versions if not v.damage]
        assert all(v in whole.rulings[each.id - 1].versions for v in sound)
        assert each.current.damage or each.current == whole.rulings[each.id - 1].current
    assert len(found.rulings) >= COUNT - 6


@pytest.mark.parametrize("empty", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_saves_still_in_the_wal_outlive_the_file(data, tmp_path, worked, empty):
    with database.snapshot(data / "log.sqlite3"):
        Log(data).rulings.add(GAME, "f" * 32, version(worked, "The latest."))
        crashed = shutil.copytree(
            data, tmp_path / "crashed", ignore=shutil.ignore_patterns("*-shm")
        )
    empty(crashed / "log.sqlite3")
    with pytest.raises(StorageError, match="damaged"):
        Log(crashed).readings(GAME)
    assert Log(crashed).what_can_be_read().rulings[-1].current.answer == "The latest."


def test_a_large_log_is_checked_again_only_if_something_else_changed_it(data, monkeypatch):
    checks, check_all = [], tables.check_all
    monkeypatch.setattr(database, "_ALWAYS_CHECKED_BYTES", 0)
    monkeypatch.setattr(tables, "check_all", lambda it: checks.append(check_all(it)))
    for text in "abc":
        Log(data).store_link(text)
    assert len(checks) == 1
    damage(data, lambda content: content[:-1])
    with pytest.raises(StorageError, match="damaged"):
        Log(data).store_link("d")


def test_a_restore_keeps_what_was_saved_since(data, tmp_path, worked):
    rulesite(data, "backup", tmp_path / "earlier")
    log = Log(data)
    log.rulings.add(GAME, "f" * 32, version(worked, "The latest."))
    log.rulings.amend(log.rulings.get(GAME, 1), version(worked, "Corrected."))
    log.fix_reading(GAME, "max-hp-gain", None)
    newer = log.contents()
    assert (rulesite(data, "restore", tmp_path / "earlier")[0], log.contents()) == (0, newer)
    damage(data, overwritten(0, b"noise"))
    assert (rulesite(data, "restore", tmp_path / "earlier")[0], log.contents()) == (0, newer)


def test_no_way_of_restoring_revives_a_key(data, tmp_path):
    revoked = Keyring(data).current()[Role.JUDGE]
    rulesite(data, "backup", tmp_path / "earlier")
    Keyring(data).renew(Role.JUDGE)
    keys = Keyring(data).current()
    rulesite(data, "restore", tmp_path / "earlier")
    assert Keyring(data).current() == keys
    assert revoked not in Keyring(tmp_path / "earlier").current().values()


@pytest.mark.parametrize("name", ["a?b#c", "100%25 Zoë 李", "file:x&mode=ro"])
def test_any_folder_can_hold_a_log_or_its_backup(data, tmp_path, name):
    assert rulesite(data, "backup", f"/{tmp_path}/{name}")[0] == 0
    assert rulesite(f"/{tmp_path}/new {name}", "restore", tmp_path / name)[0] == 0
    assert Log(Path(f"/{tmp_path}/new {name}")).contents() == Log(data).contents()


def test_a_network_path_is_no_host_to_sqlite():
    path = PureWindowsPath(r"\\nas\share\cup #1\log.sqlite3")
    uri = urlsplit(database._uri(path))
    assert (uri.netloc, unquote(uri.path)) == ("", str(path))


def test_a_backup_needs_no_wal_to_be_made_or_read(data, tmp_path, monkeypatch):
    """A network drive cannot have one."""
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda at, **k: opened.append(at) or connect(at, **k))
    rulesite(data, "backup", tmp_path / "on-the-nas")
    assert opened and not any("on-the-nas" in str(at) for at in opened)
    with closing(connect(tmp_path / "on-the-nas/log.sqlite3")) as copy:
        assert copy.execute("PRAGMA journal_mode").fetchone() == ("delete",)
