"""What SQLite's errors mean to someone who runs an event, and what to do about each."""

import errno
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules_text.errors import InputError, StorageError, remedy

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


def primary_code(error: sqlite3.Error) -> int:
    """Python gives the extended code, and none for its own errors, such as undecodable text."""
    return getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF


def is_damage(error: sqlite3.Error) -> bool:
    return primary_code(error) in _DAMAGE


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
    code = primary_code(error)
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
