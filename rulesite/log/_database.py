"""The SQLite file. Threads and processes share it, so each use has its own connection."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rules_text.errors import InputError
from rulesite.log import _schema

_SECONDS_TO_WAIT = 10


class StorageError(InputError):
    """The database cannot be read or written."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. It creates no database, and works in a read-only folder."""
        with self._explained("read"):
            uri = self.path.as_uri() + self._read_only_options()
            with closing(_connect(uri if self.path.exists() else ":memory:")) as stored:
                stored.execute("BEGIN")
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
        """One transaction, during which nobody else writes."""
        with self._explained("written"):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(_connect(self.path.as_uri())) as connection:
                with connection:
                    connection.execute("BEGIN IMMEDIATE")
                    self._migrate(connection)
                    yield connection
                # The first change to WAL fails at once if anyone else is there; a later one won't.
                with suppress(sqlite3.OperationalError):
                    connection.execute("PRAGMA journal_mode = WAL")

    def _read_only_options(self) -> str:
        """A WAL reader needs two files beside the database, unless told that nobody writes."""
        writable = os.access(self.path.parent, os.W_OK)
        return "" if writable or Path(f"{self.path}-wal").exists() else "?immutable=1"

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
    def _explained(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            message = f"The rulings log cannot be {verb}: {cause}."
            raise StorageError(message, file=str(self.path)) from error


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(uri, uri=True, timeout=_SECONDS_TO_WAIT, isolation_level=None)
    connection.row_factory = sqlite3.Row
    return connection
