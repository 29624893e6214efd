"""The model as rows. SQLite keeps no checksums, so each row has one, and reading it checks that."""

import json
from base64 import b32encode
from collections.abc import Mapping
from dataclasses import fields
from datetime import datetime
from hashlib import sha256
from sqlite3 import Connection, DatabaseError, Row
from typing import Any
from zlib import crc32

from rulesite.event.log.model import KINDS, Kind, Setting, Version

Values = Row | Mapping[str, Any]

_OF_A_VERSION = tuple(field.name for field in fields(Version))
#: What each table's checksum covers, in the table's order.
COLUMNS = {
    "rulings": ("id", "game", "uid", "former"),
    "versions": ("ruling", "number", *_OF_A_VERSION),
    "cards": ("game", "key", "name", "definition", "earlier"),
    "readings": ("game", "question", "reading", "earlier"),
}
#: The columns that hold JSON.
CONTAINERS = {"tags": list, "wording": dict, "caveats": list, "earlier": list}
SWITCHES = ("withdrawn", "confirmed")
_CODE_LENGTH = 16
#: What a link is counted as at least, so that their number is bounded too.
_LEAST_LINK_BYTES = 1000


def insert(connection: Connection, table: str, *values: object, replacing: bool = False) -> None:
    names = (*COLUMNS[table], "checksum")
    stored = [json.dumps(v) if isinstance(v, tuple | dict) else v for v in values]
    connection.execute(
        f"{'REPLACE' if replacing else 'INSERT'} INTO {table} ({', '.join(names)}) "
        f"VALUES ({', '.join('?' * len(names))})",
        (*stored, _checksum(*stored)),
    )


def add_checksums(connection: Connection) -> None:
    connection.create_function("checksum", -1, _checksum)
    for table, names in COLUMNS.items():
        sums = f"checksum({', '.join(names)})"
        connection.execute(f"UPDATE {table} SET checksum = {sums} WHERE checksum IS NULL")


def _checksum(*values: object) -> int:
    return crc32(json.dumps([int(v) if isinstance(v, bool) else v for v in values]).encode())


def check(table: str, row: Values) -> None:
    try:
        sound = row["checksum"] in (None, _checksum(*(row[name] for name in COLUMNS[table])))
    except (TypeError, IndexError):  # A value has become bytes, or a column has lost its name.
        sound = False
    if not sound:
        raise DatabaseError(f"a row of {table} is damaged")


def check_all(connection: Connection) -> None:
    if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise DatabaseError(verdict)
    for row in connection.execute("SELECT * FROM rulings"):
        check("rulings", row)
    for row in connection.execute("SELECT * FROM versions"):
        version(row)
    for kind in KINDS:
        for row in connection.execute(f"SELECT * FROM {kind}"):
            setting(kind, row)
    for code, text in connection.execute("SELECT code, text FROM links"):
        link(code, text)


def version(row: Values) -> Version:
    check("versions", row)
    found = Version(**{name: value(name, row[name]) for name in _OF_A_VERSION})
    if row["checksum"] is None and "\0" * 8 in found.question + found.answer + found.scenario:
        raise DatabaseError("a text is blanked")  # The only sign, without a checksum.
    return found


def of_version(version: Version) -> list[object]:
    return [getattr(version, name) for name in _OF_A_VERSION]


def setting(kind: Kind, row: Values) -> Setting:
    check(kind, row)
    game, *_, name, now, earlier = (value(name, row[name]) for name in COLUMNS[kind])
    return Setting(kind, game, name, now, earlier)


def value(name: str, stored: Any) -> Any:
    """What a column holds, as the model has it."""
    try:
        if name in SWITCHES:
            return {0: False, 1: True}[stored]
        if not isinstance(stored, str):
            raise TypeError
        if name == "saved":
            datetime.fromisoformat(stored)
        if name not in CONTAINERS:
            return stored
        if not isinstance(held := json.loads(stored), CONTAINERS[name]):
            raise TypeError
        "".join(held).encode()  # Raises unless they are all texts.
        return tuple(held) if isinstance(held, list) else held
    except (KeyError, TypeError, ValueError) as error:
        raise DatabaseError(f"a value of {name} is damaged") from error


def link(code: object, text: object) -> str:
    if not isinstance(text, str) or code != link_code(text):
        raise DatabaseError("a link is damaged")
    return text


def insert_link(connection: Connection, text: str) -> None:
    row = (link_code(text), max(len(text.encode()), _LEAST_LINK_BYTES), text)
    connection.execute("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", row)


def link_code(text: str) -> str:
    data = text.encode(errors="surrogatepass")  # The database refuses those, in words.
    return b32encode(sha256(data).digest()).decode()[:_CODE_LENGTH].lower()
