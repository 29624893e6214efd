"""Every game's book: the plain editions that ship, with what the data folder adds to them."""

from difflib import get_close_matches
from pathlib import Path
from threading import Lock

from rules_text.book import Book
from rules_text.errors import InputError
from rules_text.plain import about, plain_edition, shipped_games
from rules_text.store import Document, stored_games, stored_title


class Shelf:
    """Safe to share between threads. Each call sees the imports that have finished by then."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._shipped = shipped_games()
        self._books: dict[str, tuple[tuple[str | None, str], Book]] = {}
        self._locks: dict[str, Lock] = {}  # one for each game, so that none waits for another

    def games(self) -> list[str]:
        """The games that ship, then those that were imported."""
        return list(dict.fromkeys([*self._shipped, *stored_games(self._data_dir)]))

    def book(self, game: str) -> Book:
        shipped = game in self._shipped
        if not shipped:
            check_game(game, self.games())
        document = Document(self._data_dir, game)
        with self._locks.setdefault(game, Lock()):
            key = document.current_key()
            title = stored_title(self._data_dir, game) or (about(game).title if shipped else game)
            if game not in self._books or self._books[game][0] != (key, title):
                official = document.edition(key) if key else None
                if shipped:
                    plain, said = plain_edition(game), about(game)
                    book = Book(
                        game, title, plain, official, said.aliases, said.itemised, said.scope
                    )
                else:
                    book = Book(game, title, None, official)
                self._books[game] = (key, title), book
            return self._books[game][1]


def check_game(game: str, known: list[str]) -> None:
    if game not in known:
        nearest = get_close_matches(game.lower(), known, n=1)
        hint = f'Did you mean "{nearest[0]}"?' if nearest else f"The games are: {', '.join(known)}."
        raise InputError(f'There is no game "{game}".', suggestion=hint)
