"""Imported editions in the data folder; docs/rulebooks.md describes the format.

An edition's file is written once and never changed. Making it current replaces one small record,
so an import that dies at any point leaves the earlier edition whole and in use.
"""

import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import uuid4

from rules_text.errors import InputError
from rules_text.model import Block, Edition, Kind, Layer, Passage, Style

FORMAT = 1
RULES = "rules"  # the document that is a game's rulebook

_NAME = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


@dataclass(frozen=True)
class Document:
    """The stored editions of one document of one game. An edition's key names its file."""

    data_dir: Path
    game: str
    name: str = RULES

    @property
    def folder(self) -> Path:
        return self.data_dir / "books" / _safe(self.game) / _safe(self.name)

    def current_key(self) -> str | None:
        path = self.folder / "current.json"
        with _reading(path):
            return _safe(_load(path)["edition"]) if path.exists() else None

    def edition(self, key: str) -> Edition:
        path = self._path(key)
        with _reading(path):
            stored = _load(path)
            passages = tuple(map(_passage, stored["passages"]))
            imprint = stored.get("date", ""), stored.get("version", "")
            return Edition(stored["label"], Layer.OFFICIAL, passages, stored["title"], *imprint)

    def editions(self) -> dict[str, Edition]:
        paths = sorted((self.folder / "editions").glob("*.json"))
        return {path.stem: self.edition(path.stem) for path in paths if _NAME.fullmatch(path.stem)}

    def edition_keys(self) -> list[str]:
        """In the order in which they were written."""
        paths = sorted((self.folder / "editions").glob("*.json"), key=lambda p: p.stat().st_mtime)
        return [path.stem for path in paths if _NAME.fullmatch(path.stem)]

    def label_and_time(self, key: str) -> tuple[str, str]:
        """An edition's label, and when it was imported."""
        with _reading(self._path(key)):
            stored = _load(self._path(key))
            return stored["label"], stored["imported"]

    def add(self, edition: Edition, imported: str) -> str:
        """Store an edition, with the time of its import, and return its key."""
        passages = list(map(_as_json, edition.passages))
        content = {"label": edition.label, "title": edition.title, "passages": passages}
        key = sha256(json.dumps(content).encode()).hexdigest()[:16]
        if not self._path(key).exists():
            imprint = {"date": edition.date, "version": edition.version}
            _save(self._path(key), {"imported": imported, **imprint, **content})
        return key

    def make_current(self, key: str) -> None:
        _save(self.folder / "current.json", {"edition": key})

    def _path(self, key: str) -> Path:
        return self.folder / "editions" / f"{_safe(key)}.json"


def stored_games(data_dir: Path) -> list[str]:
    """The games whose rulebook has a current edition."""
    records = (data_dir / "books").glob(f"*/{RULES}/current.json")
    return sorted(filter(_NAME.fullmatch, (record.parts[-3] for record in records)))


def stored_title(data_dir: Path, game: str) -> str | None:
    path = _game_record(data_dir, game)
    with _reading(path):
        return str(_load(path)["title"]) if path.exists() else None


def store_title(data_dir: Path, game: str, title: str) -> None:
    _save(_game_record(data_dir, game), {"title": title})


def _game_record(data_dir: Path, game: str) -> Path:
    return data_dir / "books" / _safe(game) / "game.json"


def _safe(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise ValueError(f"{name!r} cannot name a file in the data folder")
    return name


def _as_json(passage: Passage) -> dict[str, object]:
    return {
        "id": passage.id,
        "parent": passage.parent,
        "kind": passage.kind,
        "title": passage.title,
        "blocks": [{"style": b.style, "text": b.text, "number": b.number} for b in passage.blocks],
    }


def _passage(stored: dict[str, Any]) -> Passage:
    blocks = tuple(Block(Style(b["style"]), b["text"], b["number"]) for b in stored["blocks"])
    return Passage(stored["id"], stored["parent"], Kind(stored["kind"]), stored["title"], blocks)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot read this: {error.strerror}.", file=str(path)) from error
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(
            "This file in the data folder is damaged.",
            file=str(path),
            suggestion="Restore it from a backup, or delete it and import the rulebook again.",
        ) from error


def _load(path: Path) -> dict[str, Any]:
    stored: dict[str, Any] = json.loads(path.read_bytes())
    if stored["format"] > FORMAT:
        raise InputError(
            f"A newer Rulesite wrote this in format {stored['format']}; this one reads {FORMAT}.",
            file=str(path),
            suggestion="Upgrade Rulesite, or use another data folder.",
        )
    return stored


def _save(path: Path, content: dict[str, object]) -> None:
    draft = path.with_suffix(f".{uuid4().hex}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("w", encoding="utf-8") as file:
                json.dump({"format": FORMAT, **content}, file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write to the data folder: {error.strerror}.", file=str(path.parent)
        ) from error
