"""The stored cards and readings of an event, each with the values that it had before."""

from sqlite3 import Connection

from rulesite.event.log import rows
from rulesite.event.log.model import Kind, Setting
from scenario_dsl.syntax.words import key, statements

_KEYS = {"cards": "key", "readings": "question"}


def of_game(connection: Connection, kind: Kind, game: str | None) -> list[Setting]:
    query = f"SELECT * FROM {kind} WHERE ?1 IS NULL OR game = ?1 ORDER BY game, {_KEYS[kind]}"
    return [rows.setting(kind, row) for row in connection.execute(query, (game,))]


def find(connection: Connection, kind: Kind, game: str, name: str) -> Setting | None:
    query = f"SELECT * FROM {kind} WHERE game = ? AND {_KEYS[kind]} = ?"
    row = connection.execute(query, (game, key(name))).fetchone()
    return rows.setting(kind, row) if row else None


def store(connection: Connection, setting: Setting) -> None:
    names = (key(setting.name), setting.name) if setting.kind == "cards" else (setting.name,)
    row = (setting.game, *names, setting.value, setting.earlier)
    rows.insert(connection, setting.kind, *row, replacing=True)


def change(connection: Connection, kind: Kind, game: str, name: str, value: str) -> None:
    known = find(connection, kind, game, name)
    if value != (known.value if known else ""):
        store(connection, Setting(kind, game, name, value, known.history if known else ()))


def alike(one: str, other: str) -> bool:
    """Whether two definitions differ in nothing but layout, case and comments."""
    return one == other or _words(one) == _words(other)


def _words(definition: str) -> list[list[str]]:
    return [[key(word.value) for word in each.words] for each in statements(definition)]
