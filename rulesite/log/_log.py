"""One data folder's log."""

from base64 import b32encode
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from rules_text.errors import InputError
from rulesite.log._database import Database
from rulesite.log._findings import KnownFindings
from rulesite.log._rulings import Rulings
from scenario_dsl.syntax.words import key, statements

FILE_NAME = "log.sqlite3"
#: Anyone may cause a link to be stored, and none is ever dropped, so their total is bounded.
MAX_LINK_BYTES = 50_000_000
#: What a link is counted as at least, so that their number is bounded too.
_LEAST_LINK_BYTES = 1000
_CODE_LENGTH = 16


@dataclass(frozen=True)
class Clash:
    """A card that the pool defines otherwise."""

    name: str
    pooled: str
    offered: str


class Log:
    def __init__(self, data_dir: Path) -> None:
        self._database = Database(data_dir / FILE_NAME)
        self.rulings = Rulings(self._database)
        self.findings = KnownFindings(data_dir / "cache")

    # The event's card pool

    def cards(self, game: str) -> dict[str, str]:
        """Each card's definition, by name."""
        with self._database.reading() as connection:
            query = "SELECT name, definition FROM cards WHERE game = ? ORDER BY key"
            return dict(connection.execute(query, (game,)))

    def add_cards(self, game: str, cards: Mapping[str, str]) -> None:
        """Adds those whose names are new. `clashes` tells which others differ."""
        rows = [(game, key(name), name, definition) for name, definition in cards.items()]
        with self._database.writing() as connection:
            connection.executemany("INSERT OR IGNORE INTO cards VALUES (?, ?, ?, ?)", rows)

    def clashes(self, game: str, cards: Mapping[str, str]) -> list[Clash]:
        pool = {key(name): definition for name, definition in self.cards(game).items()}
        return [
            Clash(name, pool[key(name)], definition)
            for name, definition in cards.items()
            if _words(pool.get(key(name), definition)) != _words(definition)
        ]

    def replace_card(self, game: str, clash: Clash) -> None:
        """Does nothing if the pool's definition is no longer the one that the judge was shown."""
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE cards SET name = ?, definition = ? "
                "WHERE game = ? AND key = ? AND definition = ?",
                (clash.name, clash.offered, game, key(clash.name), clash.pooled),
            )

    def remove_card(self, game: str, name: str) -> None:
        with self._database.writing() as connection:
            connection.execute("DELETE FROM cards WHERE game = ? AND key = ?", (game, key(name)))

    # The event's readings

    def readings(self, game: str) -> dict[str, str]:
        """The reading that the head judge has fixed, by rule question."""
        with self._database.reading() as connection:
            query = "SELECT question, reading FROM readings WHERE game = ? ORDER BY question"
            return dict(connection.execute(query, (game,)))

    def fix_reading(self, game: str, question: str, reading: str | None) -> None:
        """`None` leaves the question open again."""
        with self._database.writing() as connection:
            place = (game, question)
            connection.execute("DELETE FROM readings WHERE game = ? AND question = ?", place)
            if reading:
                connection.execute("INSERT INTO readings VALUES (?, ?, ?)", (*place, reading))

    # Short links

    def store_link(self, text: str) -> str:
        """The same text always gets the same code. Raises `InputError` if it cannot be kept."""
        data = text.encode(errors="surrogatepass")  # The database refuses those, in words.
        code = b32encode(sha256(data).digest()).decode()[:_CODE_LENGTH].lower()
        if self.stored_link(code) is not None:
            return code
        size = max(len(data), _LEAST_LINK_BYTES)
        with self._database.writing() as connection:
            connection.execute("INSERT OR IGNORE INTO links VALUES (?, ?, ?)", (code, size, text))
            if connection.execute("SELECT sum(size) FROM links").fetchone()[0] > MAX_LINK_BYTES:
                raise InputError(
                    f"The site's {MAX_LINK_BYTES:,} bytes for short links are used up.",
                    suggestion="Share the scenario as text. The links already made still work.",
                )
        return code

    def stored_link(self, code: str) -> str | None:
        with self._database.reading() as connection:
            query = "SELECT text FROM links WHERE code = ?"
            row = connection.execute(query, (code.lower(),)).fetchone()
            return row[0] if row else None


def _words(definition: str) -> list[list[str]]:
    """A definition less its layout, case and comments."""
    return [[key(word.value) for word in each.words] for each in statements(definition)]
