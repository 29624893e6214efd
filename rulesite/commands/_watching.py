"""Tells which scenario files need checking again.

It compares the files' stamps, which works on network drives and in containers too, where the
system's change events do not arrive.
"""

from collections.abc import Iterator, Sequence
from os.path import realpath
from pathlib import Path
from time import sleep

from rules_text.errors import InputError
from rulesite.commands._scenario_files import files_under
from scenario_dsl.loading.loader import read_file
from scenario_dsl.syntax.words import statements, tidy

_POLL_SECONDS = 0.25

#: None for a file that is not there.
_Stamp = tuple[int, ...] | None


class Watcher:
    def __init__(self, paths: Sequence[str]) -> None:
        self._paths = paths
        #: For each scenario file, the stamps of all that it is read from.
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
        text = tidy(read_file(path)) if path.is_file() else ""
    except InputError:
        return []
    uses = (each for each in statements(text) if each.starts_with("use", "quoted"))
    return [path.parent / use.words[1].value.replace("\0", "") for use in uses]
