"""What is left of a damaged log.

SQLite gives up at the first bad page, and cannot reach the rows under a lost one. So each page that
looks like a leaf is read by itself: an empty table is pointed at it, and SQLite does the parsing.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import Any

from rulesite.event.log import model, tables
from rulesite.event.log.model import Contents, Ruling, Setting, SettingKind, Version
from scenario_dsl.library import has_engine

# From sqlite.org/fileformat.html. The page size is SQLite's default, which the log never changes.
_PAGE = 4096
_WAL_HEADER, _FRAME_HEADER = 32, 24
_PAGE_COUNT = slice(28, 32)
_TABLE_LEAF, _INDEX_LEAF = 13, 10
_ALL = [f"c{place}" for place in range(len(tables.COLUMNS["versions"]) + 1)]
#: A version as far as its scenario, in case that runs on to a lost page; and a false checksum.
_KEPT = tables.COLUMNS["versions"].index("scenario")
_START = [*_ALL[:_KEPT], *["NULL"] * len(_ALL[_KEPT:-1]), "-1"]
#: For each kind of page, a table that can hold its records, and what to try reading of each.
_PROBES = {
    _TABLE_LEAF: (f"({', '.join(_ALL)})", ["rowid, *", f"rowid, {', '.join(_START)}"]),
    _INDEX_LEAF: ("(a, b, c, PRIMARY KEY (a, b)) WITHOUT ROWID", ["*"]),
}
#: What stands in for a value that is lost, or that an older log never had.
_BLANKS = {"wording": "{}", "former": 0, "saved": "1970-01-01T00:00:00+00:00"}
_BLANKS |= dict.fromkeys(tables.SWITCHES, 0) | dict.fromkeys(("tags", "caveats", "earlier"), "[]")
_GAME_LINE = re.compile(r"^\s*game\s+(\w+)", re.IGNORECASE | re.MULTILINE)
_GARBLED = "This was rescued from a damaged log, and parts of it may be wrong."
_SUPERSEDED = "A later version of this was lost from a damaged log."


def rescued(path: Path) -> Contents:
    found = _Found()
    content = path.read_bytes() if path.exists() else b""
    image = _image(content, Path(f"{path}-wal"))
    for kind, record in _records(image):
        (found.row if kind == _TABLE_LEAF else found.index_entry)(*record)
    contents = found.contents()
    state = "is damaged" if content else "is empty or gone, though a log was saved in it"
    contents.lost.insert(0, f"{path.name} {state}. More may be missing than can be named.")
    return contents


def _image(content: bytes, wal_path: Path) -> bytearray:
    """The file in whole pages, with the later ones from its -wal in their places."""
    image = bytearray(content)
    image += bytes(-len(image) % _PAGE)
    with suppress(FileNotFoundError):
        wal = wal_path.read_bytes()
        for start in range(_WAL_HEADER, len(wal) - _PAGE, _FRAME_HEADER + _PAGE):
            header, page = wal[start : start + _FRAME_HEADER], start + _FRAME_HEADER
            end = int.from_bytes(header[:4]) * _PAGE
            # A frame from before the -wal was last begun again has other salts.
            if header[8:16] == wal[16:24] and 0 < end < 2**31:
                image += bytes(max(0, end - len(image)))
                image[end - _PAGE : end] = wal[page : page + _PAGE].ljust(_PAGE, b"\0")
    return image


def _records(image: bytearray) -> Iterator[tuple[int, tuple[Any, ...]]]:
    for kind, (columns, wanted) in _PROBES.items():
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as database:
            database.executescript(f"PRAGMA page_size = {_PAGE}; CREATE TABLE leaf {columns}")
            first_page = bytearray(database.serialize()[:_PAGE])
            pages = max(2, len(image) // _PAGE)
            first_page[_PAGE_COUNT] = pages.to_bytes(4)
            database.deserialize(first_page + image[_PAGE:].ljust(_PAGE, b"\0"))
            database.text_factory = lambda data: data.decode(errors="replace")
            for page in range(2, len(image) // _PAGE + 1):
                header = image[(page - 1) * _PAGE : (page - 1) * _PAGE + 5]
                if header[0] == kind:
                    database.executescript(
                        f"PRAGMA writable_schema = ON; UPDATE sqlite_master SET rootpage = {page};"
                        f"PRAGMA schema_version = {page}; PRAGMA writable_schema = RESET"
                    )
                    count = int.from_bytes(header[3:])
                    yield from ((kind, record) for record in _on_page(database, wanted, count))


def _on_page(
    database: sqlite3.Connection, wanted: list[str], count: int
) -> Iterator[tuple[Any, ...]]:
    """One at a time, since a row that runs on to a lost page must not cost the others."""
    for place in range(min(count, _PAGE // 8)):
        for columns in wanted:
            with suppress(sqlite3.DatabaseError, MemoryError):
                query = f"SELECT {columns} FROM leaf LIMIT 1 OFFSET {place}"
                yield from database.execute(query).fetchall()
                break


class _Found:
    """Records, sorted into tables by their shape. The indexes tell what there should have been."""

    def __init__(self) -> None:
        self._games: dict[int, str] = {}
        self._uids: dict[int, str] = {}
        self._formers: dict[int, int] = {}
        self._versions: defaultdict[int, dict[int, Version]] = defaultdict(dict)
        self._lengths: defaultdict[int, int] = defaultdict(int)
        self._settings: dict[tuple[str, str], Setting] = {}
        self._indexed_settings: set[tuple[str, str]] = set()
        self._links: set[str] = set()
        self._indexed_links: set[str] = set()

    def index_entry(self, first: Any, second: Any, third: Any) -> None:
        if _is_number(first) and _is_number(second) and _is_number(third):
            self._lengths[first] = max(self._lengths[first], second)
        elif isinstance(first, str) and _is_number(second):
            if model.UID.fullmatch(first):
                self._uids.setdefault(second, first)
            else:
                self._indexed_links.add(first)
        elif isinstance(second, str) and isinstance(first, str) and has_engine(first):
            self._indexed_settings.add((first, second))

    def row(self, rowid: int, *values: Any) -> None:
        with suppress(sqlite3.DatabaseError):  # An index names it, if that is left.
            if values[0] is None and _is_number(rowid):
                self._ruling(_named("rulings", (rowid, *values[1:])))
            elif _is_number(values[0]) and _is_number(values[1]):
                self._version(_named("versions", values))
            elif isinstance(values[1], int):
                self._links.add(tables.link(values[0], values[2]))
            elif isinstance(values[0], str) and has_engine(values[0]):
                is_reading = values[3] is None or str(values[3]).startswith("[")
                self._setting("readings" if is_reading else "cards", values)

    def _ruling(self, row: dict[str, Any]) -> None:
        tables.check("rulings", row)
        if has_engine(str(row["game"])) and model.UID.fullmatch(str(row["uid"])):
            number = row["id"]
            self._games[number], self._uids[number] = row["game"], row["uid"]
            self._formers[number] = row["former"] if _is_number(row["former"]) else 0

    def _version(self, row: dict[str, Any]) -> None:
        versions = self._versions[row["ruling"]]
        try:
            versions[row["number"]] = tables.version(row)
        except sqlite3.DatabaseError:
            versions.setdefault(row["number"], _garbled(row))
        else:
            # Without a checksum, the only sign of a byte that could not be decoded.
            if row["checksum"] is None and "\ufffd" in "".join(map(str, row.values())):
                versions[row["number"]] = _garbled(row)

    def _setting(self, kind: SettingKind, values: tuple[Any, ...]) -> None:
        setting = tables.setting(kind, _named(kind, values))
        if not re.search("[\0\ufffd]", setting.name + setting.value):
            self._settings[setting.game, values[1]] = setting

    def contents(self) -> Contents:
        contents = Contents(settings=list(self._settings.values()), links=sorted(self._links))
        uids = set()
        for number in sorted({*self._uids, *self._versions, *self._lengths}):
            if (ruling := self._rebuilt(number, contents.lost)) and ruling.uid not in uids:
                contents.rulings.append(ruling)
                uids.add(ruling.uid)
        for game, name in sorted(self._indexed_settings - set(self._settings)):
            contents.lost.append(f"The card or reading “{name}” of {game} could not be read.")
        if links := len(self._indexed_links - set(map(tables.link_code, self._links))):
            contents.lost.append(f"{links} of the short links could not be read.")
        return contents

    def _rebuilt(self, number: int, lost: list[str]) -> Ruling | None:
        found = dict(sorted(self._versions[number].items()))
        named = (line[1].lower() for v in found.values() if (line := _GAME_LINE.search(v.scenario)))
        game = self._games.get(number) or next(filter(has_engine, named), None)
        if not found or not game:
            lost.append(f"Ruling {number} could not be read.")
            return None
        versions, length = list(found.values()), max(self._lengths[number], *found)
        if missing := length - len(found):
            lost.append(f"Ruling {number}: {missing} of its {length} versions could not be read.")
        if garbled := [str(place) for place, each in found.items() if each.damage == _GARBLED]:
            lost.append(f"Ruling {number}: parts of version {', '.join(garbled)} may be wrong.")
        if length not in found:
            versions[-1] = replace(versions[-1], damage=_SUPERSEDED)
        uid = (
            self._uids.get(number)
            or sha256(f"{number} {versions[0].fingerprint}".encode()).hexdigest()
        )
        return Ruling(game, uid[:32], tuple(versions), number, self._formers.get(number, 0))


def _is_number(value: object) -> bool:
    return isinstance(value, int) and 0 < value <= model.MAX_NUMBER


def _named(table: str, values: tuple[Any, ...]) -> dict[str, Any]:
    row = dict(zip((*tables.COLUMNS[table], "checksum"), values, strict=False))
    blank = (name for name in tables.COLUMNS[table] if row[name] is None)
    return row | {name: _BLANKS.get(name, "") for name in blank}


def _garbled(row: dict[str, Any]) -> Version:
    """As much of a version as still makes sense."""
    values: dict[str, Any] = {}
    for name in tables.COLUMNS["versions"][2:]:
        stored = row[name].replace("\0", "") if isinstance(row[name], str) else row[name]
        try:
            values[name] = tables.value(name, stored)
        except sqlite3.DatabaseError:
            values[name] = tables.value(name, _BLANKS.get(name, ""))
    return replace(Version(**values), damage=_GARBLED)
