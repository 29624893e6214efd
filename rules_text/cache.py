"""What is slow to work out, kept between runs in a folder that only this user can write to.

This is the only home of pickles on disk: unpickling runs code, and data folders are handed on.
A file is named by a digest of all that it was made from, so no two data folders or versions can
confuse each other. Processes need no lock, since a file is only ever put in place whole. A file
that is missing, damaged or cannot be written costs only the time to build its value again.
"""

import errno
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_cache_path

from rules_text.files import DRAFTS, replace_file

MOST_FILES = 25_000  # each ruling of a log has one
MOST_BYTES = 250_000_000
_SMALL_BYTES = 10_000
_CHECKSUM_BYTES = 32
_OTHERS_WRITE = 0o022
_PACKAGES = ("engine", "rules_text", "rulesite", "scenario_dsl")

T = TypeVar("T")


def cached(
    name: str,
    recipe: str,
    build: Callable[[], T],
    if_unsaved: Callable[[OSError], None] | None = None,
) -> T:
    """What `build` returns, which must not be None. It is called only if no run has kept that.

    `recipe` is all that the value depends on. If our own code is part of that, it has
    `code_digest()` in it.
    """
    value: T | None = if_cached(name, recipe)
    if value is None:
        value = build()
        try:
            _save(_path(name, recipe), pickle.dumps(value))
        except OSError as error:
            if if_unsaved:
                if_unsaved(error)
    return value


def if_cached(name: str, recipe: str) -> Any:
    """None if it is missing or damaged, or if somebody else could have written it."""
    path = _path(name, recipe)
    try:
        _check_private(path.parent, path.parent.stat())
        with path.open("rb") as file:
            _check_private(path, os.fstat(file.fileno()))
            checksum, pickled = file.read(_CHECKSUM_BYTES), file.read()
    except OSError:
        return None
    if checksum != _checksum(path, pickled):
        return None
    with suppress(OSError):
        os.utime(path)  # The longest unused are the first to go.
    return pickle.loads(pickled)


@cache
def code_digest() -> str:
    """Of every file that Rulesite ships, so there is no list of them to keep up to date."""
    root, digest = Path(__file__).parents[1], sha256()
    for package in _PACKAGES:
        for folder, subfolders, names in os.walk(root / package):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            for name in sorted(name for name in names if not name.startswith(".")):
                digest.update(os.fsencode(name) + Path(folder, name).read_bytes())
    return digest.hexdigest()


def cache_folder() -> Path:
    try:
        # Only Windows uses the author. Without its own, this would lie inside the data folder.
        return user_cache_path("rulesite", appauthor="rulesite-cache")
    except RuntimeError:  # A user with no home, as in some containers.
        return Path("~/.cache/rulesite")  # Relative, so only ever named in a message.


def _path(name: str, recipe: str) -> Path:
    key = sha256(f"{sys.version} {recipe}".encode(errors="surrogatepass")).hexdigest()
    return cache_folder() / f"{name}.{key[:32]}.pickle"


def _checksum(path: Path, pickled: bytes) -> bytes:
    """With the file's name, so that one file cannot stand in for another."""
    checksum = sha256(path.name.encode())
    checksum.update(pickled)
    return checksum.digest()


def _save(path: Path, pickled: bytes) -> None:
    folder, checksum = path.parent, _checksum(path, pickled)
    if not folder.is_absolute():
        raise FileNotFoundError(errno.ENOENT, "This user has no home folder", str(folder))
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    _check_private(folder, folder.stat())
    # Not durable, since the checksum shows what a power cut has spoilt.
    replace_file(path, checksum + pickled, mode=0o600, durable=False)
    # Small files come in thousands, so only one in 256 of them pays for a look at the folder.
    if len(pickled) > _SMALL_BYTES or checksum[0] == 0:
        _trim(folder)


def _check_private(path: Path, status: os.stat_result) -> None:
    if sys.platform == "win32":  # It has no modes, but keeps each user's profile private.
        private = path.resolve().is_relative_to(Path.home().resolve())
    else:
        private = status.st_uid == os.geteuid() and not status.st_mode & _OTHERS_WRITE
    # A relative path would be in whatever folder the command was run from.
    if not (private and path.is_absolute()):
        raise PermissionError(errno.EACCES, "It is not private to this user", str(path))


def _trim(folder: Path) -> None:
    """Deletes the longest unused files over the limits, a killed process's drafts among them."""
    found = []
    for path in [*folder.glob("*.pickle"), *folder.glob(DRAFTS)]:
        with suppress(OSError):
            status = path.stat()
            found.append((status.st_mtime_ns, status.st_size, path))
    total = 0
    for newer, (_, size, path) in enumerate(sorted(found, reverse=True)):
        total += size
        if newer and (newer >= MOST_FILES or total > MOST_BYTES):
            with suppress(OSError):  # Windows keeps a file that another process is reading.
                path.unlink()
