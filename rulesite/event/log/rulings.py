"""The stored rulings and their versions."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from sqlite3 import Connection
from typing import NamedTuple

from rules_text.errors import InputError
from rulesite.event.log import rows as _rows
from rulesite.event.log.database import Database
from rulesite.event.log.model import Ruling, Version

_AT_A_TIME = 200  # Well under the 999 values that the oldest SQLite takes in a statement.


class Labels(NamedTuple):
    """What a list needs to know of every ruling, even one that it does not show."""

    id: int
    former: int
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

    def _where(self, condition: str, *values: object) -> list[Ruling]:
        self._database.check()
        with self._database.reading() as connection:
            return select(connection, condition, *values)

    def all(self, game: str | None = None) -> list[Ruling]:
        """Those of a game, or of every game; the highest number is first."""
        return self._where("?1 IS NULL OR game = ?1", game)

    def get(self, game: str, number: int) -> Ruling | None:
        return next(iter(self._where("game = ? AND id = ?", game, number)), None)

    def with_uid(self, game: str, uid: str) -> Ruling | None:
        return next(iter(self._where("game = ? AND uid = ?", game, uid)), None)

    def labels(self, game: str) -> list[Labels]:
        """Those of each ruling's latest version; the highest number is first."""
        self._database.check()
        with self._database.reading() as connection:
            # Beside max(), SQLite takes the other columns from the row that has the maximum.
            rows = connection.execute(
                "SELECT id, former, withdrawn, judge, event, tags, max(number) "
                "FROM rulings JOIN versions ON ruling = id WHERE game = ? "
                "GROUP BY id ORDER BY id DESC",
                (game,),
            )
            return [
                Labels(number, former, bool(withdrawn), judge, event, _rows.value("tags", tags))
                for number, former, withdrawn, judge, event, tags, _ in rows
            ]

    def numbered(self, numbers: Sequence[int]) -> Iterator[Ruling]:
        """In the order given. Few are in memory at once, and no read is held open."""
        for start in range(0, len(numbers), _AT_A_TIME):
            some = numbers[start : start + _AT_A_TIME]
            with self._database.reading() as connection:
                rulings = select(connection, f"id IN ({', '.join('?' * len(some))})", *some)
            yield from sorted(rulings, key=lambda ruling: some.index(ruling.id))

    def add(self, game: str, uid: str, version: Version) -> Ruling:
        """A `uid` is used once. Sent again unchanged, it saves nothing; changed, it conflicts."""
        with self._database.writing() as connection:
            for known in select(connection, "uid = ?", uid):
                if version.repeats(known.versions[0]):
                    return known
                raise ConflictError(known)
            return insert(connection, Ruling(game, uid, (version,), next_number(connection)))

    def amend(self, ruling: Ruling, version: Version) -> Ruling:
        """Adds a version, unless the ruling is no longer as given."""
        with self._database.writing() as connection:
            for now in select(connection, "uid = ?", ruling.uid):
                if version.repeats(now.current):
                    return now
                if now.versions != ruling.versions:
                    raise ConflictError(now)
                return store_versions(connection, now, (*now.versions, version))
            raise InputError(f"Ruling {ruling.id} is no longer in the log.")


def select(connection: Connection, condition: str, *values: object) -> list[Ruling]:
    rows = connection.execute(
        "SELECT game, uid, id, former, versions.* FROM rulings JOIN versions ON ruling = id "
        f"WHERE {condition} ORDER BY id DESC, number",
        values,
    )
    return [
        Ruling(game, uid, tuple(map(_rows.version, own)), number, former)
        for (game, uid, number, former), own in groupby(rows, lambda row: row[:4])
    ]


def next_number(connection: Connection) -> int:
    return int(connection.execute("SELECT coalesce(max(id), 0) + 1 FROM rulings").fetchone()[0])


def insert(connection: Connection, ruling: Ruling) -> Ruling:
    _rows.insert(connection, "rulings", ruling.id, ruling.game, ruling.uid, ruling.former)
    return store_versions(connection, replace(ruling, versions=()), ruling.versions)


def store_versions(connection: Connection, ruling: Ruling, versions: Sequence[Version]) -> Ruling:
    """`versions` has all that the ruling had, though others may have come between them."""
    for place, version in enumerate(versions):
        if ruling.versions[place : place + 1] != (version,):
            row = (ruling.id, place + 1, *_rows.of_version(version))
            _rows.insert(connection, "versions", *row, replacing=True)
    return replace(ruling, versions=tuple(versions))
