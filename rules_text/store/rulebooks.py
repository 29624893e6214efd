"""Every game's book: the plain editions that ship, with what the data folder adds to them."""

from difflib import get_close_matches
from pathlib import Path
from threading import Lock

from rules_text.books import about, plain_edition, shipped_games
from rules_text.editions import Differences, edition_differences
from rules_text.errors import InputError
from rules_text.model import Book, Edition
from rules_text.store.documents import documents_of, stored_games, stored_title


class Rulebooks:
    """Safe to share between threads. Each call sees the imports and removals finished by then."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._shipped = shipped_games()
        self._books: dict[str, tuple[tuple[list[str | None], str], Book]] = {}
        self._locks: dict[str, Lock] = {}  # one for each game, so that none waits for another

    def games(self) -> list[str]:
        """The games that ship, then those that were imported."""
        return list(dict.fromkeys([*self._shipped, *stored_games(self._data_dir)]))

    def book(self, game: str) -> Book:
        shipped = game in self._shipped
        if not shipped:
            check_game(game, self.games())
        stored = documents_of(self._data_dir, game)
        with self._locks.setdefault(game, Lock()):
            keys = [document.current_key() for document in stored]
            if not (shipped or keys[0]):  # The game was removed a moment ago.
                raise InputError(f'There is no game "{game}".')
            title = stored_title(self._data_dir, game) or (about(game).title if shipped else game)
            if game not in self._books or self._books[game][0] != (keys, title):
                current = (d.edition(k) if k else None for d, k in zip(stored, keys, strict=True))
                self._books[game] = (keys, title), _book(game, title, *current)
            return self._books[game][1]


def _book(game: str, title: str, official: Edition | None, notes: Edition | None = None) -> Book:
    if game not in shipped_games():
        return Book(game, title, None, official)
    said = about(game)
    return Book(
        game,
        title,
        plain_edition(game),
        official,
        aliases=said.aliases,
        is_itemised=said.itemised,
        scope=said.scope,
        owner=said.owner,
        card_set=said.card_set,
        release_notes=notes,
    )


def check_game(game: str, known: list[str]) -> None:
    if game not in known:
        nearest = get_close_matches(game.lower(), known, n=1)
        hint = f'Did you mean "{nearest[0]}"?' if nearest else f"The games are: {', '.join(known)}."
        raise InputError(f'There is no game "{game}".', suggestion=hint)


def current_differences(data_dir: Path, game: str) -> Differences:
    """For callers that have no book, and would rather not wait for one."""
    stored = documents_of(data_dir, game)
    return edition_differences(
        game, *(each.edition(key) for each in stored if (key := each.current_key()))
    )
