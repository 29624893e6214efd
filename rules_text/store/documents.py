"""Imported editions in the data folder; docs/stored-formats.md describes the format.

An edition's file is written once and never changed. Making it current, or removing it, replaces
one small record, so whatever dies at any point leaves a whole edition in use.
"""

import json
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any

from rules_text.books import RULES, document_names
from rules_text.errors import StorageError, remedy, writing_to
from rules_text.files import make_folder, patiently, replace_file, sync_folder
from rules_text.model import Block, Edition, Kind, Layer, Passage, Style

FORMAT = 1

SAFE_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")
_DIGEST = re.compile(r"[0-9a-f]{16}")
_REPAIR = "Import the rulebook again, on the site or with `rulesite import`, or restore a backup."


class DamagedError(StorageError):
    """A file of `books/` that importing again replaces."""


@dataclass(frozen=True)
class Removed:
    """What it takes to put an edition back."""

    at: str  # the same for all that went together
    current_before: str | None = None
    current_after: str | None = None
    title: str | None = None  # the game's


@dataclass(frozen=True)
class Record:
    """Which of a document's editions is current, and which are removed, by their keys."""

    current: str | None = None
    removed: Mapping[str, Removed] = field(default_factory=dict)


@dataclass(frozen=True)
class Document:
    """The stored editions of one document of one game. An edition's key names its file."""

    data_dir: Path
    game: str
    name: str = RULES

    @property
    def folder(self) -> Path:
        return self.data_dir / "books" / _safe(self.game) / _safe(self.name)

    def record(self) -> Record:
        path = self.folder / "current.json"
        with _reading(path):
            if not path.exists():
                return Record()
            stored = _load(path)
            removed = {
                key: Removed(**each) for key, each in dict(stored.get("removed", {})).items()
            }
            return Record(None if stored["edition"] is None else _safe(stored["edition"]), removed)

    def record_or_blank(self) -> Record:
        """For a writer, who replaces a damaged record."""
        try:
            return self.record()
        except DamagedError:
            return Record()

    def save(self, record: Record) -> None:
        removed = {key: asdict(each) for key, each in record.removed.items()}
        _save(self.folder / "current.json", {"edition": record.current, "removed": removed})

    def current_key(self) -> str | None:
        return self.record().current

    def edition(self, key: str) -> Edition:
        path = self.path_of(key)
        with _reading(path):
            stored = _load(path)
            # A changed letter is still JSON, and would be shown as the official wording.
            if _DIGEST.fullmatch(key) and key != _key_of(stored):
                raise ValueError
            passages = tuple(map(_passage, stored["passages"]))
            date, version = stored.get("date", ""), stored.get("version", "")
            return Edition(
                stored["label"], Layer.OFFICIAL, passages, stored["title"], date, version
            )

    def editions(self) -> dict[str, Edition]:
        return {key: self.edition(key) for key in self.edition_keys()}

    def edition_keys(self) -> list[str]:
        removed = self.record().removed
        return [key for key in self.file_keys() if key not in removed]

    def file_keys(self) -> list[str]:
        """With the removed ones, in the order in which they were written."""
        paths = sorted((self.folder / "editions").glob("*.json"), key=lambda p: p.stat().st_mtime)
        return [path.stem for path in paths if SAFE_NAME.fullmatch(path.stem)]

    def imported_at(self, key: str) -> str:
        with _reading(self.path_of(key)):
            return str(_load(self.path_of(key))["imported"])

    def add(self, edition: Edition, imported: str) -> str:
        """Store an edition, with the time of its import, and return its key."""
        passages = list(map(_as_json, edition.passages))
        content = {"label": edition.label, "title": edition.title, "passages": passages}
        key = _key_of(content)
        try:
            self.edition(key)
        except DamagedError:  # Or, far more often, not there yet.
            dated = {"date": edition.date, "version": edition.version}
            _save(self.path_of(key), {"imported": imported, **dated, **content})
        else:  # The import that stored it may have been killed before it synced the folder.
            with writing_to(self.folder):
                sync_folder(self.path_of(key).parent)
        return key

    def make_current(self, key: str) -> None:
        self.save(replace(self.record_or_blank(), current=key))

    def discard(self, key: str) -> None:
        """Only for an edition whose text is stored under another key."""
        with writing_to(self.folder):
            patiently(self.path_of(key).unlink)

    def set_aside(self, key: str) -> None:
        """Takes a damaged edition out of the list, and keeps what is left of it."""
        path = self.path_of(key)
        with writing_to(path.parent):
            patiently(lambda: path.replace(path.with_suffix(".damaged")))

    def path_of(self, key: str) -> Path:
        return self.folder / "editions" / f"{_safe(key)}.json"


def stored_games(data_dir: Path) -> list[str]:
    """The games whose rulebook has a current edition."""
    records = (data_dir / "books").glob(f"*/{RULES}/current.json")
    games = filter(SAFE_NAME.fullmatch, (record.parts[-3] for record in records))
    return sorted(game for game in games if _is_listed(Document(data_dir, game)))


def _is_listed(document: Document) -> bool:
    try:
        return document.current_key() is not None
    except StorageError:  # Its own pages say what is wrong.
        return True


def games_with_editions(data_dir: Path) -> list[str]:
    """Whether or not any is current, or all are removed."""
    folders = (data_dir / "books").glob("*/*/editions")
    return sorted(set(filter(SAFE_NAME.fullmatch, (folder.parts[-3] for folder in folders))))


def free_label(label: str, taken: Container[str]) -> str:
    labels = (f"{label} ({n})" if n > 1 else label for n in count(1))
    return next(each for each in labels if each not in taken)


def stored_title(data_dir: Path, game: str) -> str | None:
    path = _game_record(data_dir, game)
    with _reading(path):
        return str(_load(path)["title"]) if path.exists() else None


def store_title(data_dir: Path, game: str, title: str) -> None:
    _save(_game_record(data_dir, game), {"title": title})


def drop_title(data_dir: Path, game: str) -> None:
    path = _game_record(data_dir, game)
    with writing_to(path.parent):
        patiently(lambda: path.unlink(missing_ok=True))


@contextmanager
def sole_writer(data_dir: Path) -> Iterator[None]:
    """Writers take turns, or two could give one label to different texts. Readers never wait."""
    from filelock import FileLock  # Every command loads this module, and few of them write.

    folder = data_dir / "books"
    with writing_to(folder):
        make_folder(folder)
        with FileLock(folder / ".lock"):  # The system frees it if the process is killed.
            for draft in folder.rglob("*.tmp"):  # What a killed writer left.
                with suppress(OSError):
                    draft.unlink()
            yield


def _key_of(edition: dict[str, Any]) -> str:
    content = {name: edition[name] for name in ("label", "title", "passages")}
    return sha256(json.dumps(content).encode()).hexdigest()[:16]


def _game_record(data_dir: Path, game: str) -> Path:
    return data_dir / "books" / _safe(game) / "game.json"


def _safe(name: str) -> str:
    if not SAFE_NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a file in the data folder")
    return name


def _as_json(passage: Passage) -> dict[str, object]:
    return {
        "id": passage.id,
        "parent": passage.parent,
        "kind": passage.kind,
        "title": passage.title,
        "blocks": list(map(_block_as_json, passage.blocks)),
    }


def _block_as_json(block: Block) -> dict[str, object]:
    """A depth of 0 is left out, so a book with no nesting keeps the key that it always had."""
    nesting = {"depth": block.depth} if block.depth else {}
    return {"style": block.style, "text": block.text, "number": block.number, **nesting}


def _passage(stored: dict[str, Any]) -> Passage:
    blocks = tuple(
        Block(Style(b["style"]), b["text"], b["number"], b.get("depth", 0))
        for b in stored["blocks"]
    )
    return Passage(stored["id"], stored["parent"], Kind(stored["kind"]), stored["title"], blocks)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        message = f"Cannot read {path.name}: it is missing from the data folder."
        raise DamagedError(message, file=str(path), suggestion=_REPAIR) from error
    except OSError as error:
        message = f"Cannot read {path.name} in the data folder: {error.strerror}."
        raise StorageError(message, file=str(path), suggestion=remedy(error.errno)) from error
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        message = f"The file {path.name} in the data folder is damaged."
        raise DamagedError(message, file=str(path), suggestion=_REPAIR) from error


def _load(path: Path) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(path.read_bytes())
    if stored["format"] > FORMAT:
        raise StorageError(
            f"A newer Rulesite wrote this in format {stored['format']}; this one reads {FORMAT}.",
            file=str(path),
            suggestion="Upgrade Rulesite, or use another data folder.",
        )
    return stored


def _save(path: Path, content: dict[str, object]) -> None:
    write_stored(path, json.dumps({"format": FORMAT, **content}).encode())


def write_stored(path: Path, content: bytes) -> None:
    with writing_to(path.parent):
        make_folder(path.parent)
        replace_file(path, content)


def documents_of(data_dir: Path, game: str) -> list[Document]:
    return [Document(data_dir, game, name) for name in document_names(game)]
