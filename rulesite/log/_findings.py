"""What running each saved scenario showed, kept so that no start or worker runs it again.

The file is derived, and named by a digest of the code that runs scenarios. Processes only append
to it, a line at a time with a checksum, so they need no lock, and a damaged line costs one run.
"""

import json
import sys
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import NamedTuple
from zlib import crc32

import lark

from rules_text.errors import InputError
from scenario_dsl import loads, run

_PACKAGES = ("engine", "scenario_dsl", "rules_text")
_SOURCES = {".py", ".lark", ".toml", ".md", ".tsv", ".scenario"}


class Findings(NamedTuple):
    """What a run showed. It depends only on the text and the code."""

    failures: tuple[str, ...]
    cited: tuple[str, ...] = ()
    #: Each rule question that changes the result, with the reading taken.
    readings: tuple[tuple[str, str], ...] = ()


class KnownFindings:
    """Safe to share between threads. If the folder cannot be written, they stay in memory."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._known: dict[str, Findings] = {}
        self._bytes_read = 0
        self._lock = Lock()
        # Now, since an upgrade may replace the files under a process that runs the old code.
        self._code = _code_digest()

    @property
    def _path(self) -> Path:
        return self._folder / f"findings.{self._code}.txt"

    def of(self, text: str) -> Findings:
        key = sha256(text.encode()).hexdigest()[:32]
        if key not in self._known:
            self._catch_up()
        if key not in self._known:
            try:
                self._known[key] = _run(text)
            except InputError as error:  # Not stored: it may be a limit that holds only here.
                self._known[key] = Findings((f"It cannot be run: {error.message}",))
            else:
                self._append(key)
        return self._known[key]

    def _catch_up(self) -> None:
        """Reads what has been added since the last look, by any process."""
        with self._lock, suppress(OSError), self._path.open("rb") as file:
            if self._path.stat().st_size < self._bytes_read:  # It was deleted, and begun again.
                self._bytes_read = 0
            file.seek(self._bytes_read)
            for line in file:
                if not line.endswith(b"\n"):  # It is still being written.
                    break
                self._bytes_read += len(line)
                checksum, _, record = line.strip().partition(b" ")
                if checksum == _checksum(record):
                    key, failures, cited, readings = json.loads(record)
                    rules = tuple(map(sys.intern, cited))
                    self._known[key] = Findings(tuple(failures), rules, tuple(map(tuple, readings)))

    def _append(self, key: str) -> None:
        record = json.dumps([key, *self._known[key]], separators=(",", ":")).encode()
        with suppress(OSError):
            if not self._path.exists():
                self._folder.mkdir(exist_ok=True)
                for outdated in set(self._folder.glob("findings.*.txt")) - {self._path}:
                    outdated.unlink(missing_ok=True)
            with self._path.open("ab", buffering=0) as file:
                # The first line feed ends whatever a killed process left half written.
                file.write(b"\n%b %b\n" % (_checksum(record), record))


def _checksum(record: bytes) -> bytes:
    return b"%08x" % crc32(record)


def _run(text: str) -> Findings:
    results = [run(scenario) for scenario in loads(text)]
    return Findings(
        tuple(f"Line {f.line}: {f.message}" for result in results for f in result.failures),
        tuple(sorted(rule for result in results for rule in result.cited)),
        tuple((each.id, each.reading) for result in results for each in result.questions),
    )


@cache
def _code_digest() -> str:
    here = Path(__file__)
    digest = sha256(f"{sys.version} {lark.__version__}".encode() + here.read_bytes())
    for package in _PACKAGES:
        for path in sorted((here.parents[2] / package).rglob("*")):
            if path.suffix in _SOURCES:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
