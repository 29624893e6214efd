"""Files: the text in those that users bring, and writing one so that it is never half there."""

import errno
import os
import re
import stat
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rules_text.errors import InputError

#: The names of files that are still being written, or that a killed process left.
DRAFTS = ".*.tmp"
_TRIES, _PAUSE = 40, 0.05  # seconds

_SAVE = "Save it as plain text, in UTF-8."
# Some of these are valid as text, and their codes would be taken for words.
_FORMATS = {
    b"{\\rtf": "an RTF file",
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a ZIP archive or an office document",
    b"\xd0\xcf\x11\xe0": "an old or password-protected office document",
}
# Nearly any bytes are valid in Windows-1252, but nobody writes these in it.
_NOT_1252 = re.compile(
    rb"[\xc2\xc3][\x80-\xbf]|[\xc4\xc5][\x80-\xbf][a-z]|\xe2[\x80-\xbf]{2}|\xef\xbb\xbf|\xf0\x9f"
    rb"|(?:[\xc4-\xef][\x80-\xbf]{1,2}){2}"  # so far, UTF-8 in a file that has a stray byte
    rb"|[a-z]\xd5[a-z]|[a-z.]\xd3| [\xd0\xd1] "  # an old Mac's dashes and quotation marks
    rb"|[\xc0-\xff]{5}|(?:[\x81-\x83][\x9f-\xf1]){2}"  # another script
)


def decode(data: bytes, file: str | None = None) -> str:
    # Imported here because it is slow to load and text sent to the site never needs it.
    from charset_normalizer import from_bytes

    for opening, name in _FORMATS.items():
        if data.startswith(opening):
            raise InputError(f"This is {name}, not plain text.", file=file, suggestion=_SAVE)
    # With no sample to judge, the first encoding in which the whole file is valid wins. Given
    # one, the library goes by how it looks, and takes "ÑANDÚ ÜBER" in UTF-8 for Windows-1252.
    encodings = ["utf_8", "utf_16", "cp1252"]
    best = from_bytes(
        data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False
    ).best()
    # UTF-16 without its mark is valid in the other two, with a zero beside every letter.
    if b"\0" in data and (best is None or "\0" in str(best)[:2]):
        raise InputError(
            "This is not text in UTF-8, UTF-16 or Windows-1252.",
            file=file,
            suggestion="UTF-16 needs its byte order mark. If this is text, save it as UTF-8.",
        )
    if best is None or (best.encoding == "cp1252" and _NOT_1252.search(data)):
        valid = data.decode(errors="replace").partition("\ufffd")[0]
        raise InputError(
            "This line has a byte that is not UTF-8, and the file is not Windows-1252 either: "
            "it is damaged, or in another encoding or a mixture of two.",
            file=file,
            line=len(f"{valid}.".splitlines()),
            suggestion=f"Check the line's accents and quotation marks. {_SAVE}",
        )
    return str(best)


def replace_file(
    path: Path,
    content: bytes,
    *,
    mode: int | None = None,
    durable: bool = True,
    when_written: Callable[[], None] | None = None,
) -> None:
    """Whatever is killed or fills up, `path` is either as it was or has all of `content`.

    Unless `mode` says, a file keeps its permissions. A link is replaced, and not followed, since
    folders are handed on: to write through one, resolve it first. If it is `durable`, the file is
    on the disk when this returns. `when_written` is called just before the old file goes.
    """
    if mode is None and path.is_file() and not path.is_symlink():
        mode = stat.S_IMODE(path.stat().st_mode)
    draft = path.with_name(DRAFTS.replace("*", os.urandom(16).hex()))
    try:
        draft.touch(0o666 if mode is None else mode | stat.S_IWUSR, exist_ok=False)
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            # The umask may have cut it. Some drives have one mode for all, and refuse a change.
            if mode is not None and mode != stat.S_IMODE(draft.stat().st_mode):
                draft.chmod(mode)
            if durable:
                os.fsync(file.fileno())
        if when_written:
            when_written()
        put_in_place(draft, path, durable=durable)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path, *, durable: bool = True) -> None:
    """Gives a finished file or folder its name."""
    patiently(lambda: draft.replace(path))
    if durable:
        sync_folder(path.parent)


def patiently(change: Callable[[], object]) -> None:
    """Windows lets no file be replaced or deleted while a site or a virus scanner is reading it."""
    for _ in range(_TRIES - 1):
        with suppress(PermissionError):
            change()
            return
        time.sleep(_PAUSE)
    change()


def make_folder(folder: Path) -> None:
    """With its parents, each of which will outlast a power cut."""
    if not folder.is_dir() and folder != folder.parent:
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    """A new name is on the disk only once its folder is."""
    if os.name != "posix":  # Windows cannot open a folder.
        return
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # Some file systems have no such thing.
            raise
    finally:
        os.close(descriptor)
