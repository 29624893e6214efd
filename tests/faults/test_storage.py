"""Killed processes, full and read-only disks, and damaged files in the data folder."""

import json
import os
import pickle
import re
import runpy
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from rules_text.errors import InputError
from rules_text.importing import import_files
from rules_text.store.documents import Document, StorageError
from rules_text.store.rulebooks import Rulebooks
from rulesite.cli import main
from rulesite.event.keys import Keyring
from rulesite.event.log import database, link_allowance, runs, tables
from rulesite.event.log.backups import back_up
from rulesite.event.log.log import Log
from rulesite.event.log.model import Version
from rulesite.reference import in_action
from rulesite.web import create_app

HERE = Path(__file__).parent
AT_EACH_CALL = HERE / "at_each_call.py"
LOG = "/kravestorm/rulings"
KILL, NO_SPACE = "signal=KILL", "error=ENOSPC"


def rulesite(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def version(scenario="game", answer="Kept"):
    return Version("Spill?", answer, "Ana", "", (), "", "2026-01-01T00:00:00+00:00", scenario)


def book(drink):
    rules = (f"{c}.{n}. Pour the {drink} into cup {n}." for c in (1, 2, 3) for n in range(1, 9))
    return "Tea Rules\n\n" + "\n\n".join(rules) + "\n"


def shown(data):
    return Rulebooks(data).book("tea").official.get("1.1").text


@pytest.fixture
def start(tmp_path, worked):
    """Holds a data folder with a ruling, an edition and keys, and a newer edition to import."""
    start = tmp_path / "start"
    start.mkdir()
    for name, text in {"old.txt": book("tea"), "new.txt": book("milk")}.items():
        (start / name).write_text(text, "utf-8")
    (start / "worked.scenario").write_text(worked, "utf-8")
    import_files([start / "old.txt"], start / "data", game="tea", label="old")
    Log(start / "data").rulings.add("kravestorm", "0" * 32, version(worked))
    Keyring(start / "data").current()
    return start


@pytest.fixture
def data(start):
    return start / "data"


def needs(*command):
    if not shutil.which(command[0]) or subprocess.run(command, capture_output=True).returncode:
        pytest.skip(f"this machine cannot run: {' '.join(map(str, command))}")


def at_each_call(job, fault, start):
    """The folders that the job left, with the fault at each of its writing calls in turn."""
    needs("strace", "-o", os.devnull, "true")
    harness, out = runpy.run_path(AT_EACH_CALL), start.with_name("out")
    calls = ",".join(harness["CALLS"].values())
    strace = ["strace", "-f", "-o", os.devnull, f"-etrace={calls}"]
    if fault == NO_SPACE:  # It is quicker, since other calls pass unseen, but it cannot kill.
        strace.append("--seccomp-bpf")
    strace.append(f"-einject={calls}:{fault}:when={harness['STRUCK']}")
    subprocess.run([*strace, sys.executable, "-B", AT_EACH_CALL, job, start, out], check=True)
    folders = sorted(out.iterdir())
    stopped = [folder for folder in folders if not did(folder, "finished")]
    assert len(stopped) >= 8
    if fault == NO_SPACE:
        assert all("space" in str((f / "refused").readlink()).split("|")[1] for f in stopped)
    return folders


def did(folder, what):
    return (folder / what).is_symlink()


@pytest.mark.parametrize("fault", [KILL, NO_SPACE])
def test_a_save_stopped_anywhere_loses_nothing_acknowledged(tmp_path, fault):
    (tmp_path / "empty").mkdir()  # So the database's creation and change to WAL are struck too.
    for folder in at_each_call("save", fault, tmp_path / "empty"):
        log = Log(folder / "data")
        answers = [each.answer for ruling in log.rulings.all() for each in ruling.versions]
        assert answers == ["A" * 5000, "B" * 5000][: len(answers)], folder
        assert len(answers) >= did(folder, "saved") + did(folder, "finished"), folder
        assert log.rulings.add("kravestorm", "1" * 32, version()).id == 1 + bool(answers), folder
        assert [path.name for path in (folder / "data").iterdir()] == ["log.sqlite3"], folder


@pytest.mark.parametrize("fault", [KILL, NO_SPACE])
def test_an_import_stopped_anywhere_leaves_one_whole_edition_in_use(start, fault):
    for folder in at_each_call("import", fault, start):
        allowed = ["milk"] if did(folder, "finished") else ["milk", "tea"]
        assert shown(folder / "data") in [f"Pour the {each} into cup 1." for each in allowed]
        import_files([folder / "new.txt"], folder / "data", game="tea", label="new")
        assert "milk" in shown(folder / "data")
        assert len(Document(folder / "data", "tea").editions()) == 2
        assert not list(folder.rglob("*.tmp"))


def test_a_killed_backup_is_whole_or_absent(start):
    for folder in at_each_call("backup", KILL, start):
        if not (folder / "copy").exists():
            assert not did(folder, "finished")
            back_up(folder / "data", folder / "copy")
        assert (len(Log(folder / "copy").rulings.all()), "tea" in shown(folder / "copy")) == (1, 1)
        assert not list(folder.glob(".*"))


def test_an_import_syncs_each_file_and_then_its_name(start, monkeypatch):
    synced, fsync = [], os.fsync
    monkeypatch.setattr(os, "fsync", lambda fd: (synced.append(os.fstat(fd).st_ino), fsync(fd)))
    import_files([start / "new.txt"], start / "fresh", game="tea")
    for path in (start / "fresh").rglob("*.json"):
        assert path.parent.stat().st_ino in synced[synced.index(path.stat().st_ino) :]
    for folder in (start, *(start / "fresh").glob("**/")):
        assert folder.stat().st_ino in synced


def test_a_commit_waits_for_the_disk(tmp_path):
    with database.Database(tmp_path / "log.sqlite3").writing() as connection:
        assert connection.execute("PRAGMA synchronous").fetchone()[0] == 3  # EXTRA


@pytest.mark.parametrize(
    ("fault", "cause", "advice"),
    [("full", "is full|No space", "Free some space"), ("ro", "(?i)read-only", "read and write")],
)
def test_on_a_bad_disk_reading_goes_on_and_saving_says_why_not(start, fault, cause, advice):
    disk = start.with_name("disk")
    disk.mkdir()
    needs("unshare", "-Urm", "mount", "-t", "tmpfs", "none", disk)
    child = [sys.executable, HERE / "on_a_bad_disk.py", fault, start, disk]
    seen = json.loads(subprocess.check_output(["unshare", "-Urm", *child]))
    assert [seen[name][0] for name in ("rule", "list", "ruling", "table")] == [200] * 4
    assert "Kept" in seen["ruling"][1]
    assert [seen[name][0] for name in ("run", "export", "backup")] == [0] * 3
    assert len(Log(start / "copy").rulings.all()) == 1
    for name in ("save", "import", "load", "export here", "backup here"):
        status, text = seen[name]
        assert status == (503 if name == "save" else 2), name
        assert re.search(cause, text) and advice in text, text
    assert "Typed &lt;with&gt; care" in seen["save"][1]
    assert (seen["answers"], seen["left"]) == (["Typed <with> care", "Kept"], [])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("options", [[], ["--json"]])
def test_output_to_a_full_disk_is_told_in_words(data, options):
    command = [sys.executable, "-m", "rulesite", "editions", "tea", "--data", data, *options]
    with Path("/dev/full").open("w", encoding="utf-8") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 2)
    assert "No space left" in done.stderr


def overwrite(path, change):
    path.write_bytes(change(path.read_bytes()))


LOG_DAMAGE = {
    "noise": lambda content: b"noise" * 900,
    "cut": lambda content: content[:5000],
    "pages": lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
    "letter": lambda content: content.replace(b"Kept", b"K\xffpt"),
    "time": lambda content: content.replace(b"2026-01-01", b"2026-x1-01"),
    "json": lambda content: content.replace(b"Ana[]", b"Ana[["),
}


@pytest.mark.parametrize("damage", LOG_DAMAGE)
def test_a_damaged_log_is_named_and_left_alone(data, client_as, damage):
    overwrite(data / "log.sqlite3", LOG_DAMAGE[damage])
    before, judge = (data / "log.sqlite3").read_bytes(), client_as(data)
    amended = judge.submit(f"{LOG}/1/amend", answer="Typed <with> care", seen=1)
    for response in (judge.get(LOG), judge.get(f"{LOG}/1"), judge.get(f"{LOG}.zip"), amended):
        assert response.status_code == 503
        assert "log.sqlite3 is damaged. Stop the site and restore a backup" in response.text
    assert "Typed &lt;with&gt; care" in amended.text
    assert judge.get("/kravestorm/rules/17.3.9").status_code == 200
    for command in (["export", "--rulings", "-o"], ["backup"]):
        done = rulesite(*command, data.with_name(command[0]), "--data", data)
        assert (done.exit_code, "is damaged" in done.stderr) == (2, True)
    assert (data / "log.sqlite3").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("game.json", lambda content: b""),
        ("current.json", lambda content: b"\0" * 40),
        ("current.json", lambda content: b"[" * 100_000),
        ("editions/*.json", lambda content: content[:-40]),
        ("editions/*.json", lambda content: content.replace(b"cup 1", b"cup 7")),
        ("editions/*.json", None),
    ],
)
@pytest.mark.parametrize("label", ["old", "another"])
def test_a_damaged_book_is_named_and_importing_repairs_it(start, data, name, change, label):
    [path] = data.rglob(name)
    overwrite(path, change) if change else path.unlink()
    client = create_app(data).test_client()
    page, api = client.get("/tea/rules/1.1"), client.get("/api/v1/tea/rules/1.1")
    told = rulesite("rule", "tea", "1.1", "--data", data)
    refused = rulesite("backup", start / "copy", "--data", data)
    assert (page.status_code, api.status_code, told.exit_code, refused.exit_code) == (
        503,
        503,
        2,
        2,
    )
    for text in (page.text, api.json["error"]["message"], told.stderr, refused.stderr):
        assert path.name in text and "rulesite import" in text
    assert len(Log(start / "copy").rulings.all()) == 1  # The rest is backed up all the same.
    import_files([start / "old.txt"], data, game="tea", label=label)
    assert "Pour the tea into cup 1." in client.get("/tea/rules/1.1").text
    assert rulesite("editions", "tea", "--data", data).exit_code == 0


def test_damaged_keys_lose_no_typed_ruling(data, client_as):
    judge = client_as(data)
    (data / "keys.sqlite3").write_bytes(b"noise" * 900)
    page = judge.submit(LOG, answer="Typed <with> care", pasted_key="not-to-be-shown")
    assert page.status_code == 503
    assert "delete it for new keys" in page.text and "Typed &lt;with&gt; care" in page.text
    assert "not-to-be-shown" not in page.text


@pytest.mark.parametrize(
    ("error", "status", "words"),
    [
        (OSError(28, "No space left"), 503, "Free some space"),
        (KeyError(), 500, "fault in Rulesite"),
    ],
)
def test_an_unforeseen_fault_is_told_in_words(tmp_path, error, status, words):
    def fail():
        raise error

    app = create_app(tmp_path)
    for path in ("/a/b/c/d", "/api/a/b/c/d"):
        app.add_url_rule(path, path, fail, methods=["POST"])
    page = app.test_client().post("/a/b/c/d", data={"answer": "Typed {{ 1 }}"})
    assert (page.status_code, words in page.text, "Typed {{ 1 }}" in page.text) == (status, 1, 1)
    assert words in app.test_client().post("/api/a/b/c/d").json["error"]["message"]


def test_imports_at_once_never_share_a_label(start):
    def attempt(number):
        (start / f"{number}.txt").write_text(book(f"blend {number}"), "utf-8")
        import_files([start / f"{number}.txt"], start / "data", game="tea")

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(attempt, range(6)))
    editions = Document(start / "data", "tea").editions().values()
    assert len({edition.label for edition in editions}) == 7


# What the log assumes of SQLite

WRITER = """
import sys
from pathlib import Path
from rulesite.event.log import tables
from rulesite.event.log.log import Log
tables.MIGRATIONS += (("ALTER TABLE rulings ADD COLUMN later TEXT",),)
logs = [Log(folder) for folder in sorted(Path(sys.argv[1]).iterdir())]
for log in logs:
    print(flush=True)
    input()
    for n in range(3):
        assert log.stored_link(log.store_link(f"{sys.argv[2]} {n}")) == f"{sys.argv[2]} {n}"
"""


def test_processes_may_create_and_upgrade_the_log_at_once(tmp_path):
    folders = [tmp_path / str(number) for number in range(8)]
    for number, folder in enumerate(folders):
        folder.mkdir()
        if number % 2:
            Log(folder).fix_reading("kravestorm", "a", "b")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, tmp_path, n], **pipes) for n in "abc"
    ]
    for _ in folders:
        assert all(writer.stdout.readline() for writer in writers)
        for writer in writers:
            writer.stdin.write(b"\n")
    for writer in writers:
        writer.communicate()
    assert [writer.returncode for writer in writers] == [0, 0, 0]
    for folder in folders:
        with closing(sqlite3.connect(folder / "log.sqlite3")) as connection:
            query = "SELECT count(*), user_version FROM links, pragma_user_version"
            assert connection.execute(query).fetchone() == (9, len(tables.MIGRATIONS) + 1)


def test_a_held_lock_stops_saves_in_words_and_no_reader(data, monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_TO_WAIT", 0.05)
    with closing(sqlite3.connect(data / "log.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert len(Log(data).rulings.all()) == 1
        with pytest.raises(StorageError, match=r"something else is writing.*\nTry again"):
            Log(data).store_link("new")


def test_no_checkpoint_can_meet_a_commit(data, monkeypatch):
    """The two together are SQLite's WAL-reset bug. The -wal stays short all the same."""
    checkpoints, connect = [], database._connect

    def watch(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(data / "log.sqlite3", timeout=0)) as rival:
                try:
                    rival.execute("BEGIN IMMEDIATE")
                except sqlite3.OperationalError:
                    checkpoints.append("alone")
                else:
                    checkpoints.append("beside a writer")

    def watched(uri):
        connection = connect(uri)
        connection.set_trace_callback(watch)
        return connection

    monkeypatch.setattr(database, "_connect", watched)
    monkeypatch.setattr(database, "_LONG_WAL_BYTES", 50_000)
    with closing(sqlite3.connect(data / "log.sqlite3")) as idle:  # So no close is the last.
        idle.execute("SELECT * FROM rulings").fetchall()
        for number in range(30):
            Log(data).store_link(f"{number} " * 3000)
        assert (data / "log.sqlite3-wal").stat().st_size < 100_000
    assert set(checkpoints) == {"alone"}
    with database.Database(data / "log.sqlite3").writing() as connection:
        assert connection.execute("PRAGMA wal_autocheckpoint").fetchone()[0] == 0


def test_an_unlocked_read_notices_a_writer(data):
    os.utime(data / "log.sqlite3", (0, 0))
    with pytest.raises(StorageError, match="changed"), database._unlocked(data / "log.sqlite3"):
        Log(data).store_link("new")


def test_a_nul_is_kept_and_a_lone_surrogate_refused(data):
    log = Log(data)
    log.rulings.add("kravestorm", "1" * 32, version(answer="a\0b"))
    for attempt in (
        lambda: log.rulings.add("kravestorm", "2" * 32, version(answer="\ud800")),
        lambda: log.store_link("\ud800"),
        lambda: log.stored_link("\ud800"),
    ):
        with pytest.raises(InputError, match="half of a character"):
            attempt()
    assert [ruling.current.answer for ruling in log.rulings.all()] == ["a\0b", "Kept"]


# The cache of what each ruling's run showed


@pytest.fixture
def counted_runs(monkeypatch, own_cache):
    counted_runs, run = [], runs.run
    monkeypatch.setattr(runs, "run", lambda scenario: counted_runs.append(1) or run(scenario))
    return counted_runs


def test_a_ruling_is_run_once_for_all_workers_until_the_code_changes(
    data, unsettled, counted_runs, monkeypatch
):
    text = unsettled + "  expect Ben has hp 1\n"
    first, second = Log(data).findings, Log(data).findings
    found = first.of(text)
    assert found.failures and found.cited and found.other_readings
    assert (second.of(text), Log(data).findings.of(text), len(counted_runs)) == (found, found, 1)
    monkeypatch.setattr(runs, "code_digest", lambda: "another")
    assert (Log(data).findings.of(text), len(counted_runs)) == (found, 2)
    assert not list(data.rglob("*.pickle"))


CACHE_DAMAGE = {
    "cut": lambda content: content[:-20],
    "still readable": lambda content: content.replace(b"17.3", b"17.4"),
    "noise": lambda content: b"\xff\0\n ",
    "emptied": lambda content: b"",
    "another value": lambda content: content[:32] + pickle.dumps([1]),
}


@pytest.mark.parametrize("damage", CACHE_DAMAGE)
def test_damaged_findings_are_found_again(tmp_path, own_cache, worked, counted_runs, damage):
    found = Log(tmp_path).findings.of(worked)
    overwrite(*own_cache.glob("findings.*"), CACHE_DAMAGE[damage])
    assert [Log(tmp_path).findings.of(worked) for _ in range(2)] == [found, found]
    assert len(counted_runs) == 2


@pytest.mark.parametrize("damage", CACHE_DAMAGE)
def test_the_cache_of_library_rulings_is_rebuilt(tmp_path, own_cache, monkeypatch, worked, damage):
    (tmp_path / "one.scenario").write_text(worked, "utf-8")
    monkeypatch.setattr(in_action, "library_files", lambda game: [tmp_path / "one.scenario"])
    in_action.InAction().wait_for("kravestorm")
    overwrite(*own_cache.glob("in-action.*"), CACHE_DAMAGE[damage])
    assert in_action.InAction().if_ready("kravestorm") is None
    assert len(in_action.InAction().wait_for("kravestorm").applying("17.3.10", "")) == 1
    assert in_action.InAction().if_ready("kravestorm")


def test_the_count_of_visitors_links_is_begun_again(tmp_path):
    link_allowance.charge(tmp_path, "one", "address", "client")
    [path] = tmp_path.glob("cache/link-allowance*")
    path.write_bytes(b"{}" * 900)
    link_allowance.charge(tmp_path, "two", "address", "client")
    assert path.read_bytes().startswith(b"SQLite")


# Backups

SAVER = """
import sys, itertools
from pathlib import Path
from rulesite.event.log.log import Log
from rulesite.event.log.model import Version
rulings = Log(Path(sys.argv[1])).rulings
for n in itertools.count():
    uid = f"{sys.argv[2]}{n:031}"
    rulings.add("kravestorm", uid, Version(uid, "A" * 3000, "", "", (), "", "2026-01-01", ""))
    print(uid, flush=True)
"""


def test_a_backup_under_saves_restores_all_that_was_acknowledged(data, tmp_path):
    command = [sys.executable, "-c", SAVER, data]
    savers = [
        subprocess.Popen([*command, n], stdout=subprocess.PIPE, encoding="utf-8") for n in "ab"
    ]
    acknowledged = set()
    try:
        # While any connection is open, saves stay in the -wal file, where a plain copy misses them.
        with database.snapshot(data / "log.sqlite3"):
            for number in range(4):
                acknowledged |= {saver.stdout.readline().strip() for saver in savers * 3}
                done = rulesite("backup", tmp_path / f"copy{number}", "--json", "--data", data)
                restored = shutil.copytree(tmp_path / f"copy{number}", tmp_path / f"back{number}")
                rulings = Log(restored).rulings.all()
                assert acknowledged <= {ruling.uid for ruling in rulings}
                assert json.loads(done.stdout)["rulings"] == len(rulings)
    finally:
        for saver in savers:
            saver.kill()
            saver.communicate()
    assert rulings == Log(data).rulings.all()[-len(rulings) :]
    assert Rulebooks(restored).book("tea").official == Rulebooks(data).book("tea").official
    assert Log(restored).rulings.add("kravestorm", "1" * 32, version()).id == len(rulings) + 1


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [("data", "old.txt", "exists"), ("data", "data/b", "inside"), ("dtaa", "b", "no rulings")],
)
def test_a_mistaken_backup_is_refused(start, source, target, message):
    done = rulesite("backup", start / target, "--data", start / source)
    assert (done.exit_code, message in done.stderr) == (2, True)
