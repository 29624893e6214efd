"""Where an author's scenarios are, and which of their files need checking again."""

import os
import sys
from collections.abc import Container, Iterable, Iterator, Sequence
from os.path import realpath
from pathlib import Path
from time import sleep

from rules_text.errors import InputError
from scenario_dsl import Scenario, load, loads
from scenario_dsl.cardlists import SUFFIXES
from scenario_dsl.loading import OutsideCards, read_file, read_stream
from scenario_dsl.syntax import statements, tidy

STANDARD_INPUT = "-"


_POLL_SECONDS = 0.25

#: None for a file that is not there.
_Stamp = tuple[int, ...] | None


def name_of(file: str) -> str:
    return "<stdin>" if file == STANDARD_INPUT else file


def scenarios_in(file: str, cards: OutsideCards | None = None) -> list[Scenario]:
    if file != STANDARD_INPUT:
        return load(file, cards=cards)
    name = name_of(file)
    return loads(read_stream(sys.stdin.buffer, name), file=name, folder=Path(), cards=cards)


def files_under(paths: Iterable[str]) -> list[str]:
    """Each named file, and the scenario files at any depth in each folder, once and in order."""
    files: dict[Path, str] = {}
    for path in paths:
        for file in _files(path):
            files.setdefault(Path(file).absolute(), file)
    return list(files.values())


def none_found(paths: Iterable[str]) -> InputError:
    advice = "A folder is searched for files whose names end in .scenario."
    return InputError(f"There are no scenarios in {', '.join(paths)}.", suggestion=advice)


def _files(path: str) -> list[str]:
    if path == STANDARD_INPUT or not Path(path).is_dir():
        return [path]
    return [str(file) for file in sorted(found_in(Path(path), {".scenario"}))]


def found_in(folder: Path, suffixes: Container[str]) -> Iterator[Path]:
    """Files at any depth, less hidden ones and those of a virtual environment.

    Editors leave files such as .#a.scenario, and an environment holds the shipped library.
    """
    for parent, folders, files in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not name.startswith(".") and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        visible = (Path(parent, name) for name in files if not name.startswith("."))
        yield from (file for file in visible if file.suffix.lower() in suffixes)


class Watcher:
    """Compares the files' stamps.

    That works on network drives and in containers too, where the system's change events do not
    arrive.
    """

    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        #: For each scenario file, the stamps of all the files that it is read from.
        self._stamps: dict[str, dict[Path, _Stamp]] = {}
        self._uses: dict[Path, tuple[_Stamp, list[Path]]] = {}

    def rounds(self) -> Iterator[tuple[list[str], list[str]]]:
        """All the files and the stale ones among them: at once, and then after each change."""
        now = self._look()
        while True:
            stale = [file for file in now if now[file] != self._stamps.get(file)]
            self._stamps = now
            yield list(now), stale
            # An editor saves in several moves, so wait until two looks agree.
            before = None
            while now == self._stamps or now != before:
                sleep(_POLL_SECONDS)
                before, now = now, self._look()

    def _look(self) -> dict[str, dict[Path, _Stamp]]:
        return {file: self._sources(Path(file)) for file in files_under(self._paths)}

    def _sources(self, file: Path) -> dict[Path, _Stamp]:
        """The file and all that it uses, however indirectly, whether or not they exist."""
        stamps: dict[Path, _Stamp] = {}
        waiting = [file]
        while waiting:
            path = waiting.pop()
            if (real := Path(realpath(path))) not in stamps:
                stamps[real] = stamp = _stamp(path)
                if path not in self._uses or self._uses[path][0] != stamp:
                    self._uses[path] = stamp, _used_by(path) if stamp else []
                waiting += self._uses[path][1]
        return stamps


def _stamp(path: Path) -> _Stamp:
    try:
        stat = path.stat()
    except OSError:
        return None
    return stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino


def _used_by(path: Path) -> list[Path]:
    """Read word by word, so that a file with a mistake in it is still followed."""
    try:
        text = (
            tidy(read_file(path)) if path.is_file() and path.suffix.lower() not in SUFFIXES else ""
        )
    except InputError:
        return []
    uses = (each for each in statements(text) if each.starts_with("use", "quoted"))
    return [path.parent / use.words[1].value.replace("\0", "") for use in uses]
