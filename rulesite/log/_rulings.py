"""The stored rulings and their versions."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import datetime
from itertools import groupby
from sqlite3 import Connection, DatabaseError, Row
from typing import NamedTuple

from rules_text.errors import InputError
from rulesite.log._database import Database
from rulesite.log._model import Ruling, Version

_AT_A_TIME = 200  # Well under the 999 values that the oldest SQLite takes in a statement.


class Labels(NamedTuple):
    """What a list needs to know of every ruling, even one that it does not show."""

    id: int
    withdrawn: bool
    judge: str
    event: str
    tags: tuple[str, ...]


class ConflictError(InputError):
    """Somebody else changed the ruling first. `ruling` is how it stands now."""

    def __init__(self, ruling: Ruling) -> None:
        super().__init__(f"Ruling {ruling.id} was changed while you were working on it.")
        self.ruling = ruling


class Rulings:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self, game: str | None = None) -> list[Ruling]:
        """Those of a game, or of every game; the latest to be added is first."""
        with self._database.reading() as connection:
            return _select(connection, "?1 IS NULL OR game = ?1", game)

    def labels(self, game: str) -> list[Labels]:
        """Those of each ruling's latest version; the latest to be added is first."""
        with self._database.reading() as connection:
            # Beside max(), SQLite takes the other columns from the row that has the maximum.
            rows = connection.execute(
                "SELECT id, withdrawn, judge, event, tags, max(number) "
                "FROM rulings JOIN versions ON ruling = id WHERE game = ? "
                "GROUP BY id ORDER BY id DESC",
                (game,),
            )
            return [
                Labels(number, bool(withdrawn), judge, event, tuple(json.loads(tags)))
                for number, withdrawn, judge, event, tags, _ in rows
            ]

    def numbered(self, numbers: Sequence[int]) -> Iterator[Ruling]:
        """For numbers in falling order. Few are in memory at once, and no read is held open."""
        for start in range(0, len(numbers), _AT_A_TIME):
            some = numbers[start : start + _AT_A_TIME]
            with self._database.reading() as connection:
                rulings = _select(connection, f"id IN ({', '.join('?' * len(some))})", *some)
            yield from rulings

    def get(self, game: str, number: int) -> Ruling | None:
        with self._database.reading() as connection:
            return next(iter(_select(connection, "game = ? AND id = ?", game, number)), None)

    def add(self, game: str, uid: str, version: Version) -> Ruling:
        """A `uid` is used once. Sent again unchanged, it saves nothing; changed, it conflicts."""
        with self._database.writing() as connection:
            for known in _select(connection, "uid = ?", uid):
                if version.repeats(known.versions[0]):
                    return known
                raise ConflictError(known)
            return _append(connection, _start(connection, game, uid), [version])

    def amend(self, number: int, seen: int, version: Version) -> Ruling:
        """`seen` is how many versions the ruling had when the judge began."""
        with self._database.writing() as connection:
            [ruling] = _select(connection, "id = ?", number)
            if version.repeats(ruling.current):
                return ruling
            if seen != len(ruling.versions):
                raise ConflictError(ruling)
            return _append(connection, ruling, [version])

    def merge(self, incoming: Ruling) -> str:
        """Take a ruling from another log, and say if it was "added", "updated" or "known"."""
        with self._database.writing() as connection:
            found = _select(connection, "uid = ?", incoming.uid)
            ruling = found[0] if found else _start(connection, incoming.game, incoming.uid)
            pairs = zip(ruling.versions, incoming.versions, strict=False)
            if ruling.game != incoming.game or any(ours != theirs for ours, theirs in pairs):
                raise ConflictError(ruling)
            later = incoming.versions[len(ruling.versions) :]
            _append(connection, ruling, later)
            return "added" if not found else "updated" if later else "known"


def _select(connection: Connection, condition: str, *values: object) -> list[Ruling]:
    rows = connection.execute(
        f"SELECT * FROM rulings JOIN versions ON ruling = id WHERE {condition} "
        "ORDER BY id DESC, number",
        values,
    )
    groups = groupby(rows, lambda row: (row["game"], row["uid"], row["id"]))
    return [Ruling(game, uid, tuple(map(_version, own)), n) for (game, uid, n), own in groups]


def _version(row: Row) -> Version:
    try:
        datetime.fromisoformat(row["saved"])
    except (ValueError, TypeError) as error:  # SQLite keeps no checksums.
        raise DatabaseError("a time is damaged") from error
    texts = ("question", "answer", "judge", "event", "edition", "saved", "scenario", "note")
    return Version(
        **{name: row[name] for name in texts},
        tags=tuple(json.loads(row["tags"])),
        wording=json.loads(row["wording"]),
        withdrawn=bool(row["withdrawn"]),
    )


def _start(connection: Connection, game: str, uid: str) -> Ruling:
    cursor = connection.execute("INSERT INTO rulings (game, uid) VALUES (?, ?)", (game, uid))
    return Ruling(game, uid, (), cursor.lastrowid or 0)


def _append(connection: Connection, ruling: Ruling, versions: Iterable[Version]) -> Ruling:
    for version in versions:
        ruling = replace(ruling, versions=(*ruling.versions, version))
        row = asdict(version) | {
            "ruling": ruling.id,
            "number": len(ruling.versions),
            "tags": json.dumps(version.tags),
            "wording": json.dumps(version.wording),
        }
        places = ", ".join("?" * len(row))
        connection.execute(
            f"INSERT INTO versions ({', '.join(row)}) VALUES ({places})", tuple(row.values())
        )
    return ruling
