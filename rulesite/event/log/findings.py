"""What running each saved scenario showed, kept so that no start or worker runs it again.

The file is derived, and named by a digest of the code that runs scenarios. Processes only append
to it, a line at a time with a checksum, so they need no lock, and a damaged line costs one run.
"""

import json
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from sys import intern
from threading import Lock
from typing import NamedTuple
from zlib import crc32

import lark

from rules_text.errors import InputError
from scenario_dsl import Outcome, Result, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.running import ruling_words

_OF_A_RULE = re.compile(r"rule \S+")
_PACKAGES = ("engine", "scenario_dsl", "rules_text")
_SOURCES = {".py", ".lark", ".toml", ".md", ".tsv", ".scenario", ".cards"}


class Rival(NamedTuple):
    """Readings under which the result would differ."""

    question: str
    taken: str
    #: Another reading of this question, and any others that it needs with it.
    readings: dict[str, str]
    verdict: str


class Findings(NamedTuple):
    """What a run showed. It depends only on the text and the code."""

    failures: tuple[str, ...]
    cited: tuple[str, ...] = ()
    #: The changes to the board that the scenario's expectations leave out.
    unrecorded: tuple[str, ...] = ()
    #: The failures that say only which rules are cited, which are not among the others.
    citations: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    verdict: str = ""
    rivals: tuple[Rival, ...] = ()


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

    def has(self, text: str) -> bool:
        """Whether `of` can answer without a run."""
        if (key := _key(text)) not in self._known:
            self._catch_up()
        return key in self._known

    def of(self, text: str) -> Findings:
        key = _key(text)
        if not self.has(text):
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
                    with suppress(ValueError, TypeError, AttributeError, RecursionError):
                        self._known.update([_read(record)])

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


def _key(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:32]


def _read(record: bytes) -> tuple[str, Findings]:
    """`intern` saves memory, and raises for anything that is not a text."""
    key, *lists, verdict, rivals = json.loads(record)
    failures, cited, new, citations, caveats = (tuple(map(intern, each)) for each in lists)
    others = tuple(
        Rival(
            intern(question), intern(taken), {q: intern(r) for q, r in under.items()}, intern(said)
        )
        for question, taken, under, said in rivals
    )
    return intern(key), Findings(failures, cited, new, citations, caveats, intern(verdict), others)


def _checksum(record: bytes) -> bytes:
    return b"%08x" % crc32(record)


def _run(text: str) -> Findings:
    result = run(ruling_words.some(loads(text))[0])
    failures = {
        f"Line {each.line}: {each.message}": bool(_OF_A_RULE.fullmatch(each.expected or ""))
        for each in result.failures
    }
    return Findings(
        tuple(said for said, of_a_rule in failures.items() if not of_a_rule),
        tuple(sorted(result.cited)),
        tuple(blessing.unrecorded(result)),
        tuple(said for said, of_a_rule in failures.items() if of_a_rule),
        tuple(result.caveats),
        _in_short(result.outcomes),
        rivals_of(result),
    )


def rivals_of(result: Result) -> tuple[Rival, ...]:
    return tuple(
        Rival(
            each.id, each.reading, {each.id: each.other, **each.together}, _in_short(each.outcomes)
        )
        for each in result.questions
    )


def _in_short(outcomes: Sequence[Outcome]) -> str:
    if not outcomes:
        return "It cannot be worked out."
    return ruling_words.it_depends(outcomes) if outcomes[1:] else outcomes[0].verdict


@cache
def _code_digest() -> str:
    here = Path(__file__)
    digest = sha256(f"{sys.version} {lark.__version__}".encode() + here.read_bytes())
    for package in _PACKAGES:
        for path in sorted((here.parents[3] / package).rglob("*")):
            if path.suffix in _SOURCES:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
