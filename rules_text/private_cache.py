"""The only home of pickles on disk: a folder that nobody but this user can write to.

Unpickling runs code, and data folders are handed on, so what is derived from one is kept here. A
file is named by a digest of all that it was made from, so no two data folders can confuse each
other. Processes need no lock, since a file is only ever put in place whole.
"""

import errno
import os
import pickle
import sys
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from platformdirs import user_cache_path

MOST_FILES = 32
MOST_BYTES = 250_000_000
_FORMAT = 1
_CHECKSUM_BYTES = 32
_OTHERS_WRITE = 0o022


def cache_folder() -> Path:
    try:
        # Only Windows uses the author. Without its own, this would lie inside the data folder.
        return user_cache_path("rulesite", appauthor="rulesite-cache")
    except RuntimeError:  # A user with no home, as in some containers.
        return Path("~/.cache/rulesite")  # Relative, so only ever named in a message.


class CachedPickle:
    def __init__(self, name: str, made_from: str) -> None:
        key = ascii((_FORMAT, sys.version, name, made_from))
        self._key = sha256(key.encode()).digest()
        self.path = cache_folder() / f"{name}.{self._key.hex()[:16]}.pickle"

    def load(self) -> Any:
        """None if it is missing or damaged, or if somebody else could have written it."""
        try:
            _check_private(self.path.parent, self.path.parent.stat())
            with self.path.open("rb") as file:
                _check_private(self.path, os.fstat(file.fileno()))
                checksum, pickled = file.read(_CHECKSUM_BYTES), file.read()
        except OSError:
            return None
        if checksum != self._checksum(pickled):
            return None
        with suppress(OSError):
            os.utime(self.path)  # The longest unused are the first to go.
        return pickle.loads(pickled)

    def save(self, pickled: bytes) -> None:
        """Raises `OSError`, which should cost the caller nothing but time."""
        folder = self.path.parent
        if not folder.is_absolute():
            raise FileNotFoundError(errno.ENOENT, "This user has no home folder", str(folder))
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _check_private(folder, folder.stat())
        draft = folder / f"{uuid4().hex}.draft"
        try:
            draft.touch(mode=0o600)
            draft.write_bytes(self._checksum(pickled) + pickled)
            draft.replace(self.path)
        finally:
            draft.unlink(missing_ok=True)
        _trim(folder)

    def _checksum(self, pickled: bytes) -> bytes:
        checksum = sha256(self._key)
        checksum.update(pickled)
        return checksum.digest()


def _check_private(path: Path, status: os.stat_result) -> None:
    if sys.platform == "win32":  # It has no modes, but keeps each user's profile private.
        private = path.resolve().is_relative_to(Path.home().resolve())
    else:
        private = status.st_uid == os.geteuid() and not status.st_mode & _OTHERS_WRITE
    # A relative path would be in whatever folder the command was run from.
    if not (private and path.is_absolute()):
        raise PermissionError(errno.EACCES, "It is not private to this user", str(path))


def _trim(folder: Path) -> None:
    """The draft of a process that was killed goes in its turn too."""
    found = []
    for path in [*folder.glob("*.pickle"), *folder.glob("*.draft")]:
        with suppress(OSError):
            status = path.stat()
            found.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for newer, (_, size, path) in enumerate(sorted(found, reverse=True)):
        total += size
        if newer and (newer >= MOST_FILES or total > MOST_BYTES):
            with suppress(OSError):  # Windows keeps a file that another process is reading.
                path.unlink()
