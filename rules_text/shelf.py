"""Every game's book: the plain editions that ship, with what the data folder adds to them."""

from difflib import get_close_matches
from pathlib import Path
from threading import Lock

from rules_text.book import Book
from rules_text.errors import InputError
from rules_text.plain import about, plain_edition, shipped_games
from rules_text.store import Document


class Shelf:
    """Safe to share between threads. Each call sees the imports that have finished by then."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._games = shipped_games()
        self._books: dict[str, tuple[str | None, Book]] = {}
        self._lock = Lock()

    def games(self) -> list[str]:
        return list(self._games)

    def book(self, game: str) -> Book:
        check_game(game, self._games)
        document = Document(self._data_dir, game)
        with self._lock:
            key = document.current_key()
            if game not in self._books or self._books[game][0] != key:
                official = document.edition(key) if key else None
                facts = about(game)
                book = Book(game, facts.title, plain_edition(game), official, facts.aliases)
                self._books[game] = key, book
            return self._books[game][1]


def check_game(game: str, known: list[str]) -> None:
    if game not in known:
        nearest = get_close_matches(game.lower(), known, n=1)
        hint = f'Did you mean "{nearest[0]}"?' if nearest else f"The games are: {', '.join(known)}."
        raise InputError(f'There is no game "{game}".', suggestion=hint)
