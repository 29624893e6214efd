"""Changes an author's file in place, leaving it saved the way it was."""

import codecs
import errno
import os
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from rules_text.errors import InputError
from rules_text.files import decode
from rulesite.suites.files import STANDARD_INPUT
from scenario_dsl.loading.loader import read_file, read_stream, within_limit

_LINE_END = re.compile(r"\r\n?|\n")
_MARKED = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def read(path: str | Path) -> str:
    """The file's text, with plain newlines and no byte order mark."""
    piped = path == STANDARD_INPUT
    text = read_stream(sys.stdin.buffer, STANDARD_INPUT) if piped else read_file(Path(path))
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))


def replace(path: str | Path, text: str) -> None:
    """Give the file this text, all at once or not at all. A link stays a link."""
    target = Path(path).resolve()
    try:
        data = target.read_bytes()
        _swap(target, within_limit(_saved_like(data, _decoded(data, path), text), str(path)))
    except OSError as error:
        raise InputError(f"Cannot write this file: {error.strerror}.", file=str(path)) from error


def _decoded(data: bytes, path: str | Path) -> str:
    return decode(data, str(path)).removeprefix("\ufeff")


def _saved_like(data: bytes, old: str, new: str) -> bytes:
    """`new`, saved as `old` was in `data`; in UTF-8 if that would not read back the same."""
    line_end = _LINE_END.search(old)
    new = _LINE_END.sub(line_end[0] if line_end else "\n", new)
    for mark, encoding in _MARKED.items():
        if data.startswith(mark):
            return mark + new.encode(encoding)
    for encoding in ("utf-8", "cp1252", "utf-16-le", "utf-16-be"):
        if old.encode(encoding, "replace") == data:
            saved = new.encode(encoding, "replace")
            with suppress(InputError):
                if decode(saved) == new:
                    return saved
    return new.encode()


def _swap(target: Path, data: bytes) -> None:
    # Renaming asks only the folder's permission, so it would overwrite a read-only file.
    if not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=".", suffix=".tmp")
    try:
        with os.fdopen(handle, "wb") as draft:
            draft.write(data)
            draft.flush()
            os.fsync(handle)
        shutil.copymode(target, name)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
