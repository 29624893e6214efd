"""A copy of a data folder that is sound even if the site is saving meanwhile.

The copy is itself a data folder, so it has no format of its own. Derived files are left out.
"""

import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from rules_text.errors import InputError
from rules_text.store import (
    Document,
    StorageError,
    make_folder,
    remedy,
    stored_title,
    sync_folder,
    write_durably,
)
from rulesite._keyring import Keyring
from rulesite.log._database import Database, snapshot
from rulesite.log._faults import explained
from rulesite.log._log import FILE_NAME
from rulesite.log._rulings import Rulings


@dataclass(frozen=True)
class Contents:
    rulings: int
    editions: int
    keys: bool


def back_up(data: Path, target: Path) -> Contents:
    """`target` appears only once it is whole, checked and on the disk."""
    data, target = data.resolve(), target.resolve()
    _check(data, target)
    draft = target.with_name(f".{target.name}.unfinished")
    shutil.rmtree(draft, ignore_errors=True)  # A killed backup's.
    try:
        make_folder(draft)
        contents = Contents(
            _copy_log(data, draft), _copy_books(data, draft), _copy_keys(data, draft)
        )
        for folder, _, _ in os.walk(draft):
            sync_folder(Path(folder))
        draft.rename(target)
        sync_folder(target.parent)
    except OSError as error:
        message = f"The backup cannot be written: {error.strerror}."
        raise StorageError(message, file=str(target), suggestion=remedy(error.errno)) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return contents


def _check(data: Path, target: Path) -> None:
    if not any(path.exists() for path in (data / FILE_NAME, data / "books", Keyring(data).path)):
        raise InputError(
            "This data folder has no rulings, editions or keys to back up.",
            file=str(data),
            suggestion="Give the site’s folder with --data. `rulesite serve` prints it.",
        )
    if target.exists():
        advice = "Name a new folder, such as one with the date and time."
        raise InputError(
            "A backup replaces nothing, and this exists.", file=str(target), suggestion=advice
        )
    if target.is_relative_to(data):
        advice = "Name a folder outside it, on another disk if you can."
        raise InputError("This is inside the data folder.", file=str(target), suggestion=advice)


def _copy_log(data: Path, draft: Path) -> int:
    path = data / FILE_NAME
    if not path.exists():
        return 0
    with closing(sqlite3.connect(":memory:")) as copy:
        with explained(path, "backed up"):
            _read_into(copy, path)
            if not copy.execute("PRAGMA user_version").fetchone()[0]:  # Nothing is saved yet.
                return 0
        write_durably(draft / FILE_NAME, copy.serialize())
    try:  # SQLite's check does not look inside the text.
        return len(Rulings(Database(draft / FILE_NAME)).all())
    except StorageError as error:
        error.file = str(path)
        raise


def _copy_keys(data: Path, draft: Path) -> bool:
    path, copied = Keyring(data).path, Keyring(draft).path
    if not path.exists():
        return False
    with closing(sqlite3.connect(":memory:")) as copy:
        try:
            _read_into(copy, path)
            content = copy.serialize()
        except sqlite3.Error as error:
            raise StorageError(
                f"Cannot back up the file of keys: {error}.",
                file=str(path),
                suggestion="Run Rulesite as its owner. If it is damaged, delete it for new keys.",
            ) from error
    copied.touch(mode=0o600)
    write_durably(copied, content)
    return True


def _read_into(copy: sqlite3.Connection, path: Path) -> None:
    """By way of memory, so that a fault of the source is never taken for one of the target."""
    # `backup` would wait for a lock without end; `snapshot` has it already, or has given up.
    with snapshot(path) as source:
        source.backup(copy)
    if (verdict := copy.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict)


def _copy_books(data: Path, draft: Path) -> int:
    count = 0
    for folder in sorted((data / "books").glob("*/*/editions")):
        document = Document(data, *folder.parts[-3:-1])
        # An import writes this last, so what it names is there for the list that follows.
        current = document.current_key()
        keys = document.edition_keys()
        for key in {*keys, *filter(None, [current])}:
            document.edition(key)  # Refuses one that is damaged or missing.
        files = [folder / f"{key}.json" for key in keys]
        if stored_title(data, document.game) is not None:
            files.append(document.folder.parent / "game.json")
        for file in files:
            _copy_file(file, draft / file.relative_to(data))
        if current:
            Document(draft, document.game, document.name).make_current(current)
        count += len(keys)
    return count


def _copy_file(source: Path, copy: Path) -> None:
    make_folder(copy.parent)
    write_durably(copy, source.read_bytes())
    times = source.stat()  # They order the editions of one import.
    os.utime(copy, ns=(times.st_atime_ns, times.st_mtime_ns))
