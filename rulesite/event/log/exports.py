"""A whole log as files, in a folder or a ZIP: one for each ruling and each game's event."""

import re
import zlib
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from rules_text.errors import InputError
from rules_text.files import decode, replace_file
from rulesite.event.log import files
from rulesite.event.log.model import Contents

#: Of one file, or of all that a ZIP unpacks to.
MAX_BYTES = 200_000_000
_NUMBERED = re.compile(r"(.+?)(?:\.\d+)?\.(?:scenario|withdrawn|json)")


class Exported(NamedTuple):
    name: str
    text: str
    contents: Contents


def exported(contents: Contents) -> Iterator[Exported]:
    for ruling in contents.rulings:
        yield Exported(files.file_name(ruling), files.dump(ruling), Contents([ruling]))
    for game in sorted({setting.game for setting in contents.settings}):
        own = [setting for setting in contents.settings if setting.game == game]
        text = files.dump_event(game, own)
        yield Exported(files.event_file_name(game), text, Contents(settings=own))


def as_zip(contents: Contents) -> BytesIO:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for each in exported(contents):
            archive.writestr(each.name, each.text)
    content.seek(0)
    return content


# Into a folder


@dataclass
class Written:
    #: The file that holds each ruling, or each game's cards and readings.
    files: list[Path] = field(default_factory=list)
    #: Those that were there, and have something that the log does not.
    left_alone: list[Path] = field(default_factory=list)


def write(contents: Contents, folder: Path) -> Written:
    """An earlier export's file is replaced only if the log has all that is in it."""
    earlier: defaultdict[str, list[Path]] = defaultdict(list)
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if match := _NUMBERED.fullmatch(path.name):
            earlier[match[1]].append(path)
    written = Written()
    for each in exported(contents):
        folder.mkdir(parents=True, exist_ok=True)
        _write(each, folder / each.name, earlier[Path(each.name).stem], written)
    return written


def _write(new: Exported, path: Path, earlier: list[Path], written: Written) -> None:
    ours = _fingerprints(new.contents)
    held = {old: _fingerprints_in(old, new) for old in earlier}
    kept = [
        old for old, fingerprints in held.items() if not fingerprints or not fingerprints <= ours
    ]
    written.left_alone += kept
    if holders := [old for old in kept if ours <= held[old]]:
        path = holders[0]
    else:
        stems = (f"{path.stem}.{n}" if n > 1 else path.stem for n in count(1))
        path = path.with_stem(next(s for s in stems if all(s != old.stem for old in kept)))
        # Waiting for the disk is slow, and needed only where an earlier export is to go.
        content = new.text.encode()
        if path not in held or path.read_bytes() != content or len(earlier) > 1:
            replace_file(path, content, durable=bool(earlier))
    written.files.append(path)
    for old in set(earlier) - {path, *kept}:  # From before it was withdrawn, say.
        old.unlink()


def _fingerprints(contents: Contents) -> set[Hashable]:
    versions = {(r.uid, version.fingerprint) for r in contents.rulings for version in r.versions}
    stages = (
        (s.kind, s.name.casefold(), s.history[: end + 1])
        for s in contents.settings
        for end in range(len(s.history))
    )
    return {*versions, *stages, *contents.lost}


def _fingerprints_in(path: Path, new: Exported) -> set[Hashable]:
    """Empty if the file can no longer be loaded."""
    with suppress(InputError):
        data = _bytes_of(path)
        return _fingerprints(
            new.contents if data == new.text.encode() else _parsed(path.name, data)
        )
    return set()


# Reading them


def is_exported(name: str) -> bool:
    path = PurePosixPath(name.replace("\\", "/"))
    ours = path.suffix.lower() in files.SUFFIXES or files.EVENT_FILE.fullmatch(path.name)
    return bool(ours) and not path.name.startswith(".")  # macOS adds a "._" file for each.


def read(path: Path) -> Iterator[tuple[str, Contents | InputError]]:
    """What an exported file holds, or each of those in a ZIP, after its name."""
    try:
        data = _bytes_of(path)
        if path.suffix.lower() == ".zip" or data.startswith(b"PK\3\4"):
            yield from _in_zip(path, data)
        else:
            yield str(path), _parsed(path.name, data)
    except InputError as error:
        yield str(path), error


def _in_zip(path: Path, data: bytes) -> Iterator[tuple[str, Contents | InputError]]:
    faults = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
    again = "Download it again."
    try:
        archive = ZipFile(BytesIO(data))
    except faults:
        raise InputError("This ZIP is damaged or cut short.", suggestion=again) from None
    if not (members := [each for each in archive.infolist() if is_exported(each.filename)]):
        raise InputError("There are no exported rulings in this ZIP.")
    _check_size(sum(member.file_size for member in members))
    for member in members:
        name = f"{path}/{member.filename}"
        try:
            yield name, _parsed(member.filename, archive.read(member))
        except InputError as error:
            yield name, error
        except faults:
            yield name, InputError("This is damaged or locked in the ZIP.", suggestion=again)


def _parsed(name: str, data: bytes) -> Contents:
    text = decode(data, name).removeprefix("\ufeff")
    if name.lower().endswith(".json"):
        return files.parse_event(text)
    return Contents([files.parse(text)])


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read this file: {error.strerror}.") from error
    _check_size(len(data))
    return data


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"An exported file or ZIP may hold at most {MAX_BYTES:,} bytes.")
