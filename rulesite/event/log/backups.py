"""A copy of a data folder that is sound even if the site is saving meanwhile, and the way back.

The copy is itself a data folder, so it has no format of its own. Derived files are left out, and
so are the keys: one that is renewed must never come back.
"""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from rules_text.errors import InputError, StorageError, remedy, writing_to
from rules_text.files import DRAFTS, make_folder, put_in_place, replace_file
from rules_text.store import copy_books
from rulesite.data_folder import LOG_FILE
from rulesite.event.keys import Keyring
from rulesite.event.log import tables
from rulesite.event.log.database import DamagedLogError, Database, explained
from rulesite.event.log.log import Intake, Log
from rulesite.event.log.model import Contents
from scenario_dsl.cardlists import FOLDER, copy_lists

#: The two bytes of SQLite's header that ask for WAL, which needs a local disk even to be read.
_JOURNAL_MODE, _NOT_WAL = slice(18, 20), b"\1\1"


@dataclass(frozen=True)
class Backup:
    rulings: int
    editions: int
    imported_cards: int
    #: What could not be read, in sentences.
    lost: list[str]


def back_up(data: Path, target: Path) -> Backup:
    """`target` appears only once it is whole, checked and on the disk."""
    data, target = data.resolve(), target.resolve()
    _check(data, target)
    draft = target.with_name(f".{target.name}.unfinished")
    shutil.rmtree(draft, ignore_errors=True)  # A killed backup's.
    try:
        make_folder(draft)
        rulings, lost = _copy_log(data, draft)
        editions, faults = copy_books(data, draft)
        cards, card_faults = copy_lists(data, draft)
        put_in_place(draft, target)
    except OSError as error:
        message = f"The backup cannot be written: {error.strerror}."
        raise StorageError(message, file=str(target), suggestion=remedy(error.errno)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return Backup(rulings, editions, cards, lost + list(map(str, faults + card_faults)))


def _is_a_data_folder(folder: Path) -> bool:
    signs = (folder / LOG_FILE, folder / "books", folder / FOLDER, Keyring(folder).path)
    return any(map(Path.exists, signs))


def _check(data: Path, target: Path) -> None:
    if not _is_a_data_folder(data):
        message = "This data folder has no rulings, editions or cards to back up."
        advice = "Give the site’s folder with --data. `rulesite serve` prints it."
        raise InputError(message, file=str(data), suggestion=advice)
    if target.exists():
        message = "A backup replaces nothing, and this exists."
        advice = "Name a new folder, such as one with the date and time."
        raise InputError(message, file=str(target), suggestion=advice)
    if target.is_relative_to(data):
        advice = "Name a folder outside it, on another disk if you can."
        raise InputError("This is inside the data folder.", file=str(target), suggestion=advice)


def _copy_log(data: Path, draft: Path) -> tuple[int, list[str]]:
    """SQLite never opens the copy, so it may be on any drive."""
    if not any(data.glob(f"{LOG_FILE}*")):
        return 0, []
    try:
        content, rulings = _as_bytes(data)
        lost = []
    except DamagedLogError:
        rescued = Log(data).what_can_be_read()
        content, intake = _rebuilt(rescued)
        rulings, lost = intake.added, rescued.lost
        _copy_as_it_is(data, draft / "damaged-log")
    replace_file(draft / LOG_FILE, content)
    return rulings, lost


def _as_bytes(data: Path) -> tuple[bytes, int]:
    """A sound log, and its count of rulings. By way of memory, so that it is checked as copied."""
    database = Database(data / LOG_FILE)
    database.check("backed up")
    with closing(sqlite3.connect(":memory:")) as copy, explained(database.path, "backed up"):
        copy.row_factory = sqlite3.Row
        # `backup` would wait for a lock without end; `reading` has it already, or has given up.
        with database.reading("backed up") as source:
            source.backup(copy)
        tables.check_all(copy)
        content = bytearray(copy.serialize())
        content[_JOURNAL_MODE] = _NOT_WAL
        return bytes(content), copy.execute("SELECT count(*) FROM rulings").fetchone()[0]


def _rebuilt(*sources: Contents) -> tuple[bytes, Intake]:
    """A new log of these, and what taking in the last of them did."""
    with TemporaryDirectory() as folder:
        *_, intake = map(Log(Path(folder)).take_in, sources)
        return _as_bytes(Path(folder))[0], intake


def _copy_as_it_is(data: Path, folder: Path) -> None:
    make_folder(folder)
    for path in (data / f"{LOG_FILE}{suffix}" for suffix in ("", "-wal", "-journal")):
        if path.exists():
            replace_file(folder / path.name, path.read_bytes())


@dataclass(frozen=True)
class Restored:
    intake: Intake
    editions: int
    cards: int
    #: What could not be read of the backup.
    lost: list[str]
    #: Where the damaged log now is, if there was one, and what could not be read of that.
    set_aside: Path | None
    unread: list[str]


def restore(backup: Path, data: Path) -> Restored:
    """Brings back what the backup has, and keeps all that the data folder has besides."""
    if not _is_a_data_folder(backup) or backup.resolve() == data.resolve():
        advice = "Name a folder that `rulesite backup` made. `rulesite load` takes an export."
        raise InputError("This is not a backup.", file=str(backup), suggestion=advice)
    saved, log = Log(backup).what_can_be_read(), Log(data)
    present = log.what_can_be_read()
    if present.lost:
        content, intake = _rebuilt(present, saved)
        aside = _replace_log(data, content)
    else:
        intake, aside = log.take_in(saved), None
    editions, faults = copy_books(backup, data)
    cards, card_faults = copy_lists(backup, data)
    lost = saved.lost + list(map(str, faults + card_faults))
    return Restored(intake, editions, cards, lost, aside, present.lost)


def _replace_log(data: Path, content: bytes) -> Path:
    """Wherever this is stopped, the log is the damaged one or the new one, and never a blank."""
    names = (f"damaged-log-{datetime.now():%Y-%m-%d}-{number}" for number in count(1))
    aside = next(data / name for name in names if not (data / name).exists())

    def drop_journals() -> None:
        for suffix in ("-wal", "-shm", "-journal"):  # SQLite would apply them to the new log.
            (data / f"{LOG_FILE}{suffix}").unlink(missing_ok=True)

    with writing_to(data):
        for draft in data.glob(DRAFTS):  # A killed restore's.
            draft.unlink()
        _copy_as_it_is(data, aside)
        replace_file(data / LOG_FILE, content, when_written=drop_journals)
    return aside
