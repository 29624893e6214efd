"""A game's imported cards in the data folder; docs/stored-formats.md describes the format."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from rules_text.errors import StorageError, remedy, writing_to
from rules_text.files import DRAFTS, make_folder, replace_file
from scenario_dsl.cardlists.model import CardList, ListedCard
from scenario_dsl.table import GAMES

FORMAT = 1
FOLDER = "cards"
_SEQUENCES = ("species", "printed", "assumed")
_REPAIR = "Import the card list again, or restore a backup."


class DamagedListError(StorageError):
    """A stored list that importing again replaces."""


@dataclass(frozen=True)
class CardStore:
    """A file is only ever replaced whole, so readers never wait and never see half a list."""

    data_dir: Path
    game: str

    def current(self) -> CardList:
        """Cheap to ask again: the file is read only when it has changed."""
        return self._stored("current")

    def previous(self) -> CardList:
        """The list that the last import or removal took out of use."""
        return self._stored("previous")

    def sound(self) -> CardList:
        """The current list, for a writer, who replaces a damaged one."""
        try:
            return self.current()
        except DamagedListError:
            return CardList(self.game)

    def is_stored(self) -> bool:
        """Whether there is a list, be it sound or damaged."""
        try:
            return bool(self.current())
        except DamagedListError:
            return True

    def replace(self, cards: CardList, *, keep_previous: bool = False) -> None:
        """Call it while `writing`. An empty list is how one is removed."""
        if self.sound() and not keep_previous:
            replace_file(self._path("previous"), self._path("current").read_bytes())
        replace_file(self._path("current"), _as_json(cards))

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Writers take turns, since an import builds on the list that it replaces."""
        from filelock import FileLock  # Every run loads this module, and none of them writes.

        folder = self._path("current").parent
        with writing_to(folder):
            make_folder(folder)
            with FileLock(folder / ".lock"):  # The system frees it if the process is killed.
                for draft in folder.glob(DRAFTS):  # What a killed writer left.
                    with suppress(OSError):
                        draft.unlink()
                yield

    def _path(self, which: str) -> Path:
        return self.data_dir / FOLDER / self.game / f"{which}.json"

    def _stored(self, which: str) -> CardList:
        if self.game not in GAMES:
            return CardList(self.game)
        path = self._path(which)
        try:
            status = path.stat()
            return _read(self.game, path, (status.st_ino, status.st_mtime_ns, status.st_size))
        except (FileNotFoundError, NotADirectoryError):
            return CardList(self.game)
        except OSError as error:
            message = f"Cannot read the card list in the data folder: {error.strerror}."
            raise StorageError(message, file=str(path), suggestion=remedy(error.errno)) from error
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            message = "The card list in the data folder is damaged."
            raise DamagedListError(message, file=str(path), suggestion=_REPAIR) from error


def copy_lists(source: Path, target: Path) -> tuple[int, list[StorageError]]:
    """To a backup, or back from one. A sound list in `target` stays in use.

    Gives how many cards it copied, and the faults of the lists that it passed over.
    """
    count, faults = 0, []
    for game in GAMES:
        try:
            cards = CardStore(source, game).current()
        except StorageError as error:
            faults.append(error)
            continue
        if cards:
            with (store := CardStore(target, game)).writing():
                if not store.sound():
                    store.replace(cards)
                    count += len(cards)
    return count, faults


@lru_cache(maxsize=len(GAMES) * 2)
def _read(game: str, path: Path, stamp: tuple[int, int, int]) -> CardList:
    """`stamp` tells one file at this path from the next."""
    stored = json.loads(path.read_bytes())
    if stored["format"] > FORMAT:
        raise StorageError(
            f"A newer Rulesite wrote this in format {stored['format']}; this one reads {FORMAT}.",
            file=str(path),
            suggestion="Upgrade Rulesite, or use another data folder.",
        )
    if stored["digest"] != _digest(stored["cards"]):  # A changed figure would still be JSON.
        raise ValueError
    cards = (
        ListedCard(**card | {name: tuple(card[name]) for name in _SEQUENCES})
        for card in stored["cards"]
    )
    return CardList(game, cards, stored["files"], stored["imported"])


def _as_json(cards: CardList) -> bytes:
    each = list(map(asdict, cards))
    about = {"format": FORMAT, "imported": cards.at, "files": cards.files}
    return json.dumps({**about, "digest": _digest(each), "cards": each}).encode()


def _digest(cards: object) -> str:
    return sha256(json.dumps(cards).encode()).hexdigest()[:16]
