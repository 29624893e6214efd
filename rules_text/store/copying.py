"""Copies imported editions from one data folder to another: to a backup, or back from one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from rules_text.errors import StorageError
from rules_text.store.documents import (
    DamagedError,
    Document,
    Record,
    Removed,
    sole_writer,
    store_title,
    stored_title,
    write_stored,
)


def copy_books(source: Path, target: Path) -> tuple[int, list[StorageError]]:
    """Gives how many editions are in use, and the faults of the files that it passed over.

    Removed editions are copied too. No sound file of `target` is overwritten.
    """
    folders = sorted((source / "books").glob("*/*/editions"))
    faults: list[StorageError] = []
    if not folders:
        return 0, faults
    with sole_writer(target):
        documents = (Document(source, *folder.parts[-3:-1]) for folder in folders)
        return sum(_copy(document, target, faults) for document in documents), faults


@contextmanager
def _noting(faults: list[StorageError]) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        faults.append(error)


def _copy(document: Document, target: Path, faults: list[StorageError]) -> int:
    copy = replace(document, data_dir=target)
    record = Record()
    with _noting(faults):  # A writer saves this last, so all that it names is in the list below.
        record = document.record()
    labels: dict[str, str] = {}
    for key in dict.fromkeys([*document.file_keys(), *filter(None, [record.current])]):
        with _noting([] if key in record.removed else faults):
            labels[key] = document.edition(key).label
    own = _sound_labels(copy)
    new = {key: label for key, label in labels.items() if key not in own}
    merged = _merged(copy, record, own, new)
    for key in new:
        path = copy.path_of(key)
        write_stored(path, document.path_of(key).read_bytes())
        times = document.path_of(key).stat()  # They order editions where nothing else does.
        os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))
    title = None
    with _noting(faults):
        title = stored_title(document.data_dir, document.game)
    if title and not _has_title(copy):
        store_title(target, document.game, title)
    copy.save(merged)
    return len(labels.keys() - record.removed.keys())


def _sound_labels(document: Document) -> dict[str, str]:
    labels = {}
    for key in document.file_keys():
        with suppress(DamagedError):
            labels[key] = document.edition(key).label
    return labels


def _has_title(document: Document) -> bool:
    with suppress(DamagedError):
        return stored_title(document.data_dir, document.game) is not None
    return False


def _merged(copy: Document, record: Record, own: dict[str, str], new: dict[str, str]) -> Record:
    """The target's own record stands. A text whose label is taken there arrives as removed."""
    kept = copy.record_or_blank()
    if kept == Record():
        kept = record
    taken = {label for key, label in own.items() if key not in kept.removed}
    now = Removed(datetime.now(UTC).isoformat(timespec="microseconds"))
    arriving = {
        key: record.removed.get(key, now)
        for key, label in new.items()
        if key != kept.current and (key in record.removed or label in taken)
    }
    return Record(kept.current, {**arriving, **kept.removed})
