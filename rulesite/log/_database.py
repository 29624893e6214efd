"""The SQLite file. Threads and processes share it, so each use has its own connection."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from rules_text.store import StorageError, make_folder
from rulesite.log import _schema
from rulesite.log._faults import explained, primary_code

_SECONDS_TO_WAIT = 10
#: How a reader fails that cannot make the -wal and -shm files: no right to, or no room.
_NO_SIDE_FILES = {
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
}


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. It creates no database, and needs no room or right to write."""
        with explained(self.path, "read"), snapshot(self.path) as stored:
            if self._version(stored) == len(_schema.MIGRATIONS):
                yield stored
                return
            # An older file is upgraded by the next write; until then, a copy of it is.
            with closing(_connect(":memory:")) as copy:
                stored.backup(copy)
                self._migrate(copy)
                yield copy

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction, during which nobody else writes. When it ends, it is on the disk."""
        with explained(self.path, "written"):
            make_folder(self.path.parent)
            with closing(_connect(self.path.as_uri())) as connection:
                # The default depends on the build. FULL would do for WAL, but not for the first
                # write, which has a journal. macOS flushes the drive only with fullfsync.
                connection.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")
                with connection:
                    # SQLite waits for the lock only if a transaction asks for it at the start.
                    connection.execute("BEGIN IMMEDIATE")
                    self._migrate(connection)
                    yield connection
                # The first change to WAL fails at once if anyone else is there; a later one won't.
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA journal_mode = WAL")

    def _migrate(self, connection: sqlite3.Connection) -> None:
        known = self._version(connection)
        for version, statements in enumerate(_schema.MIGRATIONS[known:], known + 1):
            for statement in statements:
                connection.execute(statement)
            connection.execute(f"PRAGMA user_version = {version}")

    def _version(self, connection: sqlite3.Connection) -> int:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(_schema.MIGRATIONS):
            raise StorageError(
                f"The rulings log was written by a newer Rulesite: it is version {version}, "
                f"and this one reads up to {len(_schema.MIGRATIONS)}.",
                file=str(self.path),
                suggestion="Upgrade Rulesite. The log has not been changed.",
            )
        return version


@contextmanager
def snapshot(path: Path) -> Iterator[sqlite3.Connection]:
    """Any database as it is at one moment, in a read transaction; an empty one if there is none."""
    with ExitStack() as stack:
        try:
            uri = f"{path.as_uri()}?mode=rw" if path.exists() else ":memory:"
            connection = stack.enter_context(_begun(uri))
        except sqlite3.OperationalError as error:
            if primary_code(error) not in _NO_SIDE_FILES or not _is_whole(path):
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
        with _begun(f"{path.as_uri()}?immutable=1") as connection:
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


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, timeout=_SECONDS_TO_WAIT, isolation_level=None)
    connection.row_factory = sqlite3.Row
    return connection
