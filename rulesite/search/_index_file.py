"""The copy of a game's index in the data folder, which spares the next start a build.

It is one file: a line that names the format, a checksum, and a pickle. The checksum also covers
what the index was made from, so a damaged file and an outdated one are both passed over, unread.
It is no defence against a forged file: never ship an index, or accept one from elsewhere.
"""

import logging
import pickle
import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from uuid import uuid4

from rulesite.search._catalogue import Catalogue
from rulesite.search._whoosh import Files

Contents = tuple[Catalogue, Files]

_FORMAT = b"Rulesite search index 1\n"
_log = logging.getLogger(__name__)


class IndexFile:
    """Processes share it without a lock: each searches in memory, and swaps in a whole file."""

    def __init__(self, data_dir: Path, game: str, made_from: str) -> None:
        self._path = data_dir / "index" / game / "search.index"
        self._made_from = made_from

    def load(self) -> Contents | None:
        try:
            with self._path.open("rb") as file:
                header, pickled = file.read(len(self._header(b""))), file.read()
        except OSError:
            return None
        if header != self._header(pickled):
            return None
        self._clear_leftovers()
        contents: Contents = pickle.loads(pickled)
        return contents

    def save(self, contents: Contents) -> None:
        """A failure costs only time at the next start, so it is logged and not raised."""
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._clear_leftovers()
            with suppress(FileNotFoundError):  # Another process took the draft for a leftover.
                self._write(pickle.dumps(contents))
        except OSError as error:
            _log.warning(
                "The search index cannot be written in %s: %s. Search works, but every start will "
                "be slower until that folder can be written and its disk has room.",
                self._path.parent,
                error.strerror,
            )

    def _write(self, pickled: bytes) -> None:
        draft = self._path.with_name(f"{uuid4().hex}.draft")
        try:
            with draft.open("wb") as file:
                file.writelines([self._header(pickled), pickled])
            draft.replace(self._path)
        finally:
            draft.unlink(missing_ok=True)

    def _header(self, pickled: bytes) -> bytes:
        checksum = sha256(self._made_from.encode())
        checksum.update(pickled)
        return _FORMAT + checksum.digest()

    def _clear_leftovers(self) -> None:
        """Such as the draft of a process that was killed."""
        with suppress(OSError):
            for path in self._path.parent.iterdir():
                if path.is_dir():
                    shutil.rmtree(path, ignore_errors=True)
                elif path != self._path:
                    path.unlink(missing_ok=True)
