"""The database's tables, and the model as their rows.

SQLite keeps no checksums, so each row has one, and reading the row checks it.
"""

import json
from base64 import b32encode
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from datetime import datetime
from hashlib import sha256
from itertools import groupby
from sqlite3 import Connection, DatabaseError, Row
from typing import Any
from zlib import crc32

from rulesite.event.log.model import KINDS, Ruling, Setting, SettingKind, Version
from scenario_dsl.syntax import key

#: Entry n takes a database from `user_version` n to n + 1. A released entry never changes: add
#: another, and a dump of the new version to tests/rulesite/event/log/formats/.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE rulings (
            id INTEGER PRIMARY KEY,
            game TEXT NOT NULL,
            uid TEXT NOT NULL UNIQUE
        )""",
        """CREATE TABLE versions (
            ruling INTEGER NOT NULL REFERENCES rulings,
            number INTEGER NOT NULL,
            question TEXT NOT NULL,
            answer TEXT NOT NULL,
            judge TEXT NOT NULL,
            event TEXT NOT NULL,
            tags TEXT NOT NULL,
            edition TEXT NOT NULL,
            saved TEXT NOT NULL,
            scenario TEXT NOT NULL,
            wording TEXT NOT NULL,
            withdrawn INTEGER NOT NULL,
            note TEXT NOT NULL,
            PRIMARY KEY (ruling, number)
        )""",
        """CREATE TABLE cards (
            game TEXT NOT NULL,
            key TEXT NOT NULL,
            name TEXT NOT NULL,
            definition TEXT NOT NULL,
            PRIMARY KEY (game, key)
        )""",
        """CREATE TABLE readings (
            game TEXT NOT NULL,
            question TEXT NOT NULL,
            reading TEXT NOT NULL,
            PRIMARY KEY (game, question)
        )""",
        """CREATE TABLE links (
            code TEXT PRIMARY KEY,
            size INTEGER NOT NULL,
            text TEXT NOT NULL
        )""",
        "CREATE INDEX link_sizes ON links (size)",
    ),
    (
        "ALTER TABLE rulings ADD COLUMN former INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE versions ADD COLUMN editor TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE versions ADD COLUMN verdict TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE versions ADD COLUMN caveats TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE versions ADD COLUMN confirmed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE versions ADD COLUMN damage TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE cards ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE readings ADD COLUMN earlier TEXT NOT NULL DEFAULT '[]'",
        *(
            statement
            for table in ("rulings", "versions", "cards", "readings")
            for statement in (
                f"ALTER TABLE {table} ADD COLUMN checksum INTEGER",
                # A change that somebody makes through SQLite is meant, and is no damage.
                f"""CREATE TRIGGER {table}_edited AFTER UPDATE ON {table}
                WHEN new.checksum = old.checksum
                BEGIN UPDATE {table} SET checksum = NULL WHERE rowid = new.rowid; END""",
            )
        ),
    ),
)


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
_KEYS = {"cards": "key", "readings": "question"}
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


def setting(kind: SettingKind, row: Values) -> Setting:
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


def select_rulings(connection: Connection, condition: str, *values: object) -> list[Ruling]:
    rows = connection.execute(
        "SELECT game, uid, id, former, versions.* FROM rulings JOIN versions ON ruling = id "
        f"WHERE {condition} ORDER BY id DESC, number",
        values,
    )
    return [
        Ruling(game, uid, tuple(map(version, own)), number, former)
        for (game, uid, number, former), own in groupby(rows, lambda row: row[:4])
    ]


def find_ruling(connection: Connection, uid: str) -> Ruling | None:
    return next(iter(select_rulings(connection, "uid = ?", uid)), None)


def next_number(connection: Connection) -> int:
    return int(connection.execute("SELECT coalesce(max(id), 0) + 1 FROM rulings").fetchone()[0])


def insert_ruling(connection: Connection, ruling: Ruling) -> Ruling:
    insert(connection, "rulings", ruling.id, ruling.game, ruling.uid, ruling.former)
    return store_versions(connection, replace(ruling, versions=()), ruling.versions)


def store_versions(connection: Connection, ruling: Ruling, versions: Sequence[Version]) -> Ruling:
    """`versions` has all that the ruling had, though others may have come between them."""
    for place, each in enumerate(versions):
        if ruling.versions[place : place + 1] != (each,):
            row = (ruling.id, place + 1, *(getattr(each, name) for name in _OF_A_VERSION))
            insert(connection, "versions", *row, replacing=True)
    return replace(ruling, versions=tuple(versions))


def select_settings(connection: Connection, kind: SettingKind, game: str | None) -> list[Setting]:
    query = f"SELECT * FROM {kind} WHERE ?1 IS NULL OR game = ?1 ORDER BY game, {_KEYS[kind]}"
    return [setting(kind, row) for row in connection.execute(query, (game,))]


def find_setting(connection: Connection, kind: SettingKind, game: str, name: str) -> Setting | None:
    query = f"SELECT * FROM {kind} WHERE game = ? AND {_KEYS[kind]} = ?"
    row = connection.execute(query, (game, key(name))).fetchone()
    return setting(kind, row) if row else None


def store_setting(connection: Connection, setting: Setting) -> None:
    names = (key(setting.name), setting.name) if setting.kind == "cards" else (setting.name,)
    row = (setting.game, *names, setting.value, setting.earlier)
    insert(connection, setting.kind, *row, replacing=True)


def change_setting(
    connection: Connection, kind: SettingKind, game: str, name: str, value: str
) -> None:
    known = find_setting(connection, kind, game, name)
    if value != (known.value if known else ""):
        store_setting(connection, Setting(kind, game, name, value, known.history if known else ()))
