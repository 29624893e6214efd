"""One data folder's log."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rules_text.errors import InputError
from rulesite.event.log import rows
from rulesite.event.log import settings as _settings
from rulesite.event.log.database import Database
from rulesite.event.log.faults import DamagedLogError, explained
from rulesite.event.log.findings import KnownFindings
from rulesite.event.log.model import KINDS, Contents, Kind, Setting
from rulesite.event.log.rescue import rescued
from rulesite.event.log.rulings import Rulings, select
from rulesite.event.log.taking_in import Report, take_in
from scenario_dsl.syntax.words import key

FILE_NAME = "log.sqlite3"
#: Anyone may cause a link to be stored, and none is ever dropped, so their total is bounded.
MAX_LINK_BYTES = 50_000_000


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

    # As a whole

    def contents(self, game: str | None = None) -> Contents:
        """The rulings, cards and readings at one moment; of every game, with the links too."""
        self._database.check(afresh=game is None)
        with self._database.reading() as connection:
            return Contents(
                select(connection, "?1 IS NULL OR game = ?1", game)[::-1],
                [each for kind in KINDS for each in _settings.of_game(connection, kind, game)],
                [] if game else [text for [text] in connection.execute("SELECT text FROM links")],
            )

    def what_can_be_read(self) -> Contents:
        """Not for a process with other threads on the log: closing the file drops their locks."""
        try:
            return self.contents()
        except DamagedLogError:
            with explained(self._database.path, "read"):
                return rescued(self._database.path)

    def take_in(self, contents: Contents) -> Report:
        """Adds what is new, all of it or none, and undoes nothing that the log has."""
        with self._database.writing() as connection:
            return take_in(connection, contents)

    def settings(self, kind: Kind, game: str) -> list[Setting]:
        """With those that have been removed or cleared."""
        with self._database.reading() as connection:
            return _settings.of_game(connection, kind, game)

    # The event's card pool

    def cards(self, game: str) -> dict[str, str]:
        """Each card's definition, by name."""
        return {card.name: card.value for card in self.settings("cards", game) if card.value}

    def add_cards(self, game: str, cards: Mapping[str, str], *, removed_too: bool = True) -> None:
        """Adds those whose names are free. `clashes` tells which others differ."""
        with self._database.writing() as connection:
            for name, definition in cards.items():
                known = _settings.find(connection, "cards", game, name)
                removed = known and any(_settings.alike(definition, old) for old in known.earlier)
                if not (known and known.value) and (removed_too or not removed):
                    _settings.change(connection, "cards", game, name, definition)

    def clashes(self, game: str, cards: Mapping[str, str]) -> list[Clash]:
        pool = {key(name): definition for name, definition in self.cards(game).items()}
        return [
            Clash(name, pool[key(name)], definition)
            for name, definition in cards.items()
            if not _settings.alike(pool.get(key(name), definition), definition)
        ]

    def replace_card(self, game: str, clash: Clash) -> None:
        """Does nothing if the pool's definition is no longer the one that the judge was shown.

        To offer no definition removes the card.
        """
        with self._database.writing() as connection:
            known = _settings.find(connection, "cards", game, clash.name)
            if known and known.value == clash.pooled:
                _settings.change(connection, "cards", game, clash.name, clash.offered)

    # The event's readings

    def readings(self, game: str) -> dict[str, str]:
        """The reading that the head judge has fixed, by rule question."""
        return {each.name: each.value for each in self.settings("readings", game) if each.value}

    def fix_reading(self, game: str, question: str, reading: str | None) -> None:
        """`None` leaves the question open again."""
        with self._database.writing() as connection:
            _settings.change(connection, "readings", game, question, reading or "")

    # Short links

    def store_link(self, text: str) -> str:
        """The same text always gets the same code. Raises `InputError` if it cannot be kept."""
        code = rows.link_code(text)
        if self.stored_link(code) is not None:
            return code
        with self._database.writing() as connection:
            rows.insert_link(connection, text)
            if connection.execute("SELECT sum(size) FROM links").fetchone()[0] > MAX_LINK_BYTES:
                raise InputError(
                    f"The site's {MAX_LINK_BYTES:,} bytes for short links are used up.",
                    suggestion="Share the scenario as text. The links already made still work.",
                )
        return code

    def stored_link(self, code: str) -> str | None:
        with self._database.reading() as connection:
            query = "SELECT code, text FROM links WHERE code = ?"
            row = connection.execute(query, (code.lower(),)).fetchone()
            return rows.link(*row) if row else None
