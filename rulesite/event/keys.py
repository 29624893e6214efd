"""The two keys that allow writing, kept in the data folder.

They are in SQLite for its locking: workers that start together agree on one pair, and renewing one
key never undoes a renewal of the other. Nothing is cached, so a renewal holds at once everywhere.
"""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from pathlib import Path

from rules_text.errors import InputError, remedy

FORMAT = 1
_KEY_BYTES = 16


class Role(StrEnum):
    JUDGE = "judge"
    HEAD_JUDGE = "head-judge"

    @property
    def label(self) -> str:
        return self.replace("-", " ")

    def includes(self, other: "Role") -> bool:
        return self in (other, Role.HEAD_JUDGE)


class Keyring:
    def __init__(self, data_dir: Path) -> None:
        self.path = data_dir / "keys.sqlite3"

    def current(self) -> dict[Role, str]:
        """Each role's key. The first call on a data folder makes them."""
        with self._opened() as database:
            stored = dict(database.execute("SELECT role, key FROM keys"))
        return {role: stored[role] for role in Role}

    def renew(self, role: Role) -> None:
        with self._opened() as database:
            database.execute("UPDATE keys SET key = ? WHERE role = ?", (_new_key(), role))

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            if not self.path.exists():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # Private before it holds anything. SQLite gives its journal the same mode.
                self.path.touch(mode=0o600)
            with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
                self._prepare(database)
                yield database
        except OSError as error:
            message = f"Cannot keep the keys in the data folder: {error.strerror}."
            advice = remedy(error.errno)
            raise InputError(message, file=str(self.path), suggestion=advice) from error
        except sqlite3.Error as error:
            raise InputError(
                f"Cannot use the file of keys: {error}.",
                file=str(self.path),
                suggestion="Run Rulesite as its owner. If it is damaged, delete it for new keys.",
            ) from error

    def _prepare(self, database: sqlite3.Connection) -> None:
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise InputError(
                f"A newer Rulesite wrote the keys in format {version}; this one reads {FORMAT}.",
                file=str(self.path),
                suggestion="Upgrade Rulesite, or use another data folder.",
            )
        if version == 0:
            database.execute("BEGIN IMMEDIATE")
            database.execute("CREATE TABLE IF NOT EXISTS keys (role TEXT PRIMARY KEY, key TEXT)")
            pairs = [(role, _new_key()) for role in Role]
            database.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", pairs)
            database.execute(f"PRAGMA user_version = {FORMAT}")
            database.execute("COMMIT")


def _new_key() -> str:
    # Hex, since chat programs take "_" for emphasis and drop a link's last "-".
    return secrets.token_hex(_KEY_BYTES)


def key_link(address: str, key: str) -> str:
    """The link that signs a browser in to the site at `address`."""
    return f"{address.rstrip('/')}/keys/open?key={key}"
