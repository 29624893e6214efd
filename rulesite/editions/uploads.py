"""Importing a rulebook that was sent from the import page.

The file is kept while its sender is asked something, so that it is chosen only once. It is kept in
the data folder, since the answer may come to another of the server's processes.
"""

import re
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from secrets import token_hex
from shutil import copyfileobj
from threading import Lock
from typing import IO

from rules_text.books import shipped_games
from rules_text.editions import is_same_book
from rules_text.errors import InputError, NeedsDetailError, writing_to
from rules_text.importing import Report, check_game_id, id_from, store_files
from rules_text.model import Edition, Layer
from rules_text.readers import ReadFile, game_named, read_rulebook, unknown_book
from rules_text.store import Rulebooks, inventories, known_games
from rulesite.editions.removals import name_of

NEW_GAME = "+"  # The choice of a new game in the page's list. No id can be this.
_MOST_KEPT = 5
_SECONDS_KEPT = 60 * 60
_TOKEN = re.compile(r"[0-9a-f]{32}(?:\.[a-z0-9]{1,8})?")
_ONE_AT_A_TIME = Lock()  # Reading a large book takes much memory.


class DuplicateError(InputError):
    def __init__(self, game: str, name: str, *, can_stand_apart: bool = True) -> None:
        super().__init__(
            f"This looks like a rulebook of {name}, which is here already."
            if can_stand_apart
            else f'{name} is here already, with the id "{game}". Another game needs its own.'
        )
        self.game, self.can_stand_apart = game, can_stand_apart


class Uploads:
    def __init__(self, data_dir: Path, rulebooks: Rulebooks) -> None:
        self._data_dir, self._rulebooks = data_dir, rulebooks
        self._folder = data_dir / "cache" / "uploads"

    def keep(self, name: str, content: IO[bytes]) -> str:
        """Gives the token by which to ask for the file. Of its `name`, only the suffix is used."""
        token = token_hex(16)
        if _TOKEN.fullmatch(with_suffix := token + Path(name).suffix.lower()):
            token = with_suffix
        with writing_to(self._folder):
            self._folder.mkdir(parents=True, exist_ok=True)
            with (self._folder / token).open("wb") as file:
                copyfileobj(content, file)
        return token

    def clear_old(self) -> None:
        with suppress(OSError):  # Another process may be doing the same.
            times = [(file.stat().st_mtime, file) for file in self._folder.iterdir()]
            for place, (written, file) in enumerate(sorted(times, reverse=True)):
                if place >= _MOST_KEPT or written < time.time() - _SECONDS_KEPT:
                    file.unlink()

    def games(self) -> dict[str, str]:
        """The name of each game that ships, or has an edition that is not removed."""
        data = self._data_dir
        return {
            game: name_of(data, game)
            for game in known_games(data)
            if game in shipped_games() or any(held.editions for held in inventories(data, game))
        }

    def import_kept(self, typed: dict[str, str], *, keep: bool) -> Report:
        """`typed` has the page's fields. On an error, it is changed to what the page should offer.

        Its `kept` is the file's token. Its `answer` is the button of a question: "yes" to a doubt,
        "apart" to a duplicate.
        """

        def field(name: str) -> str | None:
            return typed.get(name, "").strip() or None

        token = typed.get("kept", "")
        file = self._folder / token
        if not (_TOKEN.fullmatch(token) and file.is_file()):
            typed.pop("kept", None)
            raise InputError(f"Choose the rulebook’s file{' again' if token else ''}.")
        is_new = field("game") == NEW_GAME
        game = _new_id(field("title"), field("id")) if is_new else field("game")
        read = _read(file, game, typed)
        if field("answer") is None:
            self._refuse_duplicate(read, is_new=is_new)
        if not read.game:
            typed |= {"game": NEW_GAME, "title": field("title") or game_named(read.parsed.title)}
            raise unknown_book(read.file)
        [report] = store_files(
            [read],
            self._data_dir,
            label=field("edition"),
            # The name's field is for a new game, and renames none.
            title=None if read.game in self.games() else field("title"),
            make_current={"yes": True, "no": False}.get(field("current") or ""),
            confirmed=field("answer") == "yes",
        )
        if not keep:
            file.unlink(missing_ok=True)
        return report

    def _refuse_duplicate(self, read: ReadFile, *, is_new: bool) -> None:
        games = self.games()
        edition = Edition("", Layer.OFFICIAL, read.parsed.passages)
        if read.game in games:
            # A second tap on Import finds the game that the first one made.
            if is_new and not self._has_the_text(read.game, edition):
                raise DuplicateError(read.game, games[read.game], can_stand_apart=False)
            return
        name = id_from(game_named(read.parsed.title))
        for game, title in games.items():
            is_named = id_from(title) in filter(None, (name, read.game))
            if game == read.recognised_as or is_named or self._has_the_text(game, edition):
                raise DuplicateError(game, title)

    def _has_the_text(self, game: str, edition: Edition) -> bool:
        with suppress(InputError):  # A damaged book, or one with no current edition.
            official = self._rulebooks.book(game).official
            return official is not None and is_same_book(edition, official)
        return False


def _new_id(title: str | None, typed: str | None) -> str:
    if not (title or typed):
        raise InputError("Give the new game’s name.")
    if not (game := typed or id_from(title or "")):
        raise InputError("No id can be made from that name.", suggestion="Give the game an id.")
    check_game_id(game)
    return game


def _read(file: Path, game: str | None, typed: dict[str, str]) -> ReadFile:
    name = typed.get("name", "")
    if game is not None:
        check_game_id(game)
    try:
        with _ONE_AT_A_TIME:
            read = read_rulebook(file, game, needs_game=False)
    except InputError as error:
        error.file = name
        if not isinstance(error, NeedsDetailError):  # No answer would mend it.
            del typed["kept"]
            file.unlink(missing_ok=True)
        raise
    return replace(read, file=name)
