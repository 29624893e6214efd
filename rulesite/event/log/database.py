"""The SQLite file, and what its errors mean to someone who runs an event.

Threads and processes share the file, so each use has its own connection.
"""

import errno
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from rules_text.errors import InputError, StorageError, remedy
from rules_text.files import make_folder
from rulesite.event.log import tables

_SECONDS_TO_WAIT = 10
_ALWAYS_CHECKED_BYTES = 500_000
_LONG_WAL_BYTES = 4_000_000
_FOR_WRITING = f"""
    -- The default depends on the build. FULL would do for WAL, but not for the first write, which
    -- has a journal. macOS flushes the drive only with fullfsync.
    PRAGMA synchronous = EXTRA;
    PRAGMA fullfsync = ON;
    -- See `_checkpoint`.
    PRAGMA wal_autocheckpoint = 0;
    PRAGMA journal_size_limit = {_LONG_WAL_BYTES};
    -- A rescue must not find rows that were replaced.
    PRAGMA secure_delete = ON;
"""
#: How a reader fails that cannot make the -wal and -shm files: no right to, or no room.
_NO_SIDE_FILES = {
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
}


#: With less free than this, SQLite may fail to make the files that it keeps beside a database.
_LEAST_FREE_BYTES = 100_000
#: Our statements are sound, so these too mean that the file is not as we left it.
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
}
_FORBIDDEN = {sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN}


class DamagedLogError(StorageError):
    def __init__(self, path: Path, verb: str) -> None:
        super().__init__(
            f"The rulings log cannot be {verb}: {path.name} is damaged.",
            file=str(path),
            suggestion="Stop the site and restore a backup with `rulesite restore`, which also "
            "keeps all that can still be read. If you have none, make one now: `rulesite backup` "
            "rescues what it can.",
        )


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        #: A file that lasts until the first write is done, to tell a new log from an emptied one.
        self._new_marker = Path(f"{self.path}-new")
        self._wal = Path(f"{self.path}-wal")
        self._last_checked = self.path.parent / "cache" / "log-checked.txt"

    @contextmanager
    def reading(self, verb: str = "read") -> Iterator[sqlite3.Connection]:
        """One consistent view. It creates no database, and needs no room or right to write."""
        with explained(self.path, verb):
            was_saved = (self.path.exists() or self._wal.exists()) and not self._new_marker.exists()
            # Checked first, since SQLite deletes the -wal of an empty file, with the saves in it.
            if was_saved and not (self.path.exists() and self.path.stat().st_size):
                raise sqlite3.DatabaseError("the file is empty")
            with snapshot(self.path) as stored:
                version = self._version(stored)
                if was_saved and version < 1:
                    raise sqlite3.DatabaseError("the file holds no log")
                if version == len(tables.MIGRATIONS):
                    yield stored
                    return
                # An older file is upgraded by the next write; until then, a copy of it is.
                with closing(_connect(":memory:")) as copy:
                    stored.backup(copy)
                    self._migrate(copy)
                    yield copy

    def check(self, verb: str = "read", *, afresh: bool = False) -> None:
        """Raises `DamagedLogError` for damage anywhere, which a query may well pass over.

        A large log is gone through again only if it has changed other than by `writing`.
        """
        stamp = self._stamp()
        with suppress(OSError):
            if stamp and not afresh and stamp == self._last_checked.read_bytes():
                return
        try:
            with self.reading(verb) as connection:
                [page_size] = connection.execute("PRAGMA page_size").fetchone()
                # SQLite reads a page that is cut short as if it ended in zeros.
                if self.path.exists() and self.path.stat().st_size % page_size:
                    raise sqlite3.DatabaseError("the file is cut")
                tables.check_all(connection)
        except DamagedLogError:
            self._note_checked(b"")
            raise
        if stamp:
            self._note_checked(stamp)

    def _stamp(self) -> bytes:
        """What changes with the file. Empty for a small one, which is checked every time."""
        with suppress(OSError):
            if (file := self.path.stat()).st_size > _ALWAYS_CHECKED_BYTES:
                return b"%d %d %d" % (file.st_ino, file.st_size, file.st_mtime_ns)
        return b""

    def _note_checked(self, stamp: bytes) -> None:
        with suppress(OSError):
            if stamp:
                self._last_checked.parent.mkdir(exist_ok=True)
                self._last_checked.write_bytes(stamp)
            else:
                self._last_checked.unlink()

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, during which nobody else writes. When it ends, it is on the disk."""
        self.check("written")
        with explained(self.path, "written"):
            make_folder(self.path.parent)
            if not self.path.exists():
                self._new_marker.touch()
            with closing(_connect(_uri(self.path))) as connection:
                connection.executescript(_FOR_WRITING)
                with connection:
                    # SQLite waits for the lock only if a transaction asks for it at the start.
                    connection.execute("BEGIN IMMEDIATE")
                    if self._migrate(connection):
                        tables.add_checksums(connection)
                    yield connection
                with suppress(OSError):
                    self._new_marker.unlink()
                # The first change to WAL fails at once if anyone else is there; a later one won't.
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA journal_mode = WAL")
                with suppress(OSError, sqlite3.OperationalError):
                    self._checkpoint(connection)
        self._note_checked(self._stamp())

    def _checkpoint(self, writer: sqlite3.Connection) -> None:
        """Empties a long -wal into the database, while nobody can commit.

        SQLite before 3.51.3 can lose saves if a checkpoint and a commit come at the same instant
        (sqlite.org/wal.html#walresetbug), so its automatic checkpoints are off. The one that it
        makes when the last connection closes is safe too: that holds the whole file.
        """
        if self._wal.stat().st_size > _LONG_WAL_BYTES:
            with writer, closing(_connect(_uri(self.path))) as other:
                writer.execute("BEGIN IMMEDIATE")
                other.execute("PRAGMA fullfsync = ON")
                other.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def _migrate(self, connection: sqlite3.Connection) -> bool:
        """Whether there was anything to do."""
        known = self._version(connection)
        for version, statements in enumerate(tables.MIGRATIONS[known:], known + 1):
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {version}")
        return known < len(tables.MIGRATIONS)

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(tables.MIGRATIONS):
            raise StorageError(
                f"The rulings log was written by a newer Rulesite: it is version {version}, "
                f"and this one reads up to {len(tables.MIGRATIONS)}.",
                file=str(self.path),
                suggestion="Upgrade Rulesite. The log has not been changed.",
            )
        return version


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Any database as it is at one moment, in a read transaction; an empty one if there is none."""
    with ExitStack() as stack:
        try:
            uri = f"{_uri(path)}?mode=rw" if path.exists() else ":memory:"
            connection = stack.enter_context(_begun(uri))
        except sqlite3.OperationalError as error:
            if _primary_code(error) not in _NO_SIDE_FILES or not _is_whole(path):
                raise
            connection = stack.enter_context(_unlocked(path))
        yield connection


@contextmanager
def _begun(uri: str) -> Iterator[sqlite3.Connection]:
    with closing(_connect(uri)) as connection:
        connection.execute("BEGIN")
        connection.execute("PRAGMA user_version").fetchone()  # BEGIN alone opens nothing.
        yield connection


@contextmanager
def _unlocked(path: Path) -> Iterator[sqlite3.Connection]:
    """`immutable` needs no side files, but takes no locks, so we look for a writer afterwards."""
    before = path.stat().st_mtime_ns
    try:
        with _begun(f"{_uri(path)}?immutable=1") as connection:
            yield connection
    finally:
        if path.stat().st_mtime_ns != before:
            message = f"{path.name} was changed while it was being read."
            raise StorageError(message, file=str(path), suggestion="Try again.")


def _is_whole(path: Path) -> bool:
    """Whether no part of the database is in a side file, which `immutable` would pass over."""
    for suffix in ("-wal", "-journal"):
        with suppress(FileNotFoundError):
            if Path(f"{path}{suffix}").stat().st_size:
                return False
    return True


def _uri(path: Path) -> str:
    """Not `as_uri`, which makes a host of the start of a network path. SQLite takes no host."""
    return f"file:{quote(os.fsencode(path), safe='')}"


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, timeout=_SECONDS_TO_WAIT, isolation_level=None)
    connection.row_factory = sqlite3.Row
    return connection


def _primary_code(error: sqlite3.Error) -> int:
    """Python gives the extended code, and none for its own errors, such as undecodable text."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return _primary_code(error) in _DAMAGE


@contextmanager
def explained(path: Path, verb: str) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        raise InputError(
            "The text has half of a character (a lone surrogate), which cannot be stored.",
            suggestion="Delete that character, or type it again.",
        ) from error
    except sqlite3.ProgrammingError:  # Ours to mend, and no reason to restore a backup.
        raise
    except UnicodeDecodeError as error:  # SQLite's own message quotes the damaged text.
        raise DamagedLogError(path, verb) from error
    except (sqlite3.DatabaseError, OSError) as error:
        if isinstance(error, sqlite3.Error) and is_damage(error):
            raise DamagedLogError(path, verb) from error
        cause, advice = _diagnosis(error, path)
        message = f"The rulings log cannot be {verb}: {cause}."
        raise StorageError(message, file=str(path), suggestion=advice) from error


def _diagnosis(error: OSError | sqlite3.Error, path: Path) -> tuple[str, str]:
    if isinstance(error, OSError):
        return str(error.strerror), remedy(error.errno)
    code = _primary_code(error)
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL):
        advice = f"Try again. If it lasts, close any other program that has {path.name} open."
        return "something else is writing to it", advice
    if code == sqlite3.SQLITE_TOOBIG:
        return "the text is too long", "Shorten it."
    if code == sqlite3.SQLITE_FULL or (code != sqlite3.SQLITE_READONLY and _is_full(path.parent)):
        return "the data folder’s disk is full", remedy(errno.ENOSPC)
    if code in _FORBIDDEN:
        return "the data folder is read-only, or closed to this user", remedy(errno.EROFS)
    return str(error), "Check that the data folder’s disk works and has space, then try again."


def _is_full(folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < _LEAST_FREE_BYTES
    return False
