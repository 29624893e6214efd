"""What running each saved scenario showed, kept so that no start or worker runs it again."""

import re
from collections.abc import Sequence
from hashlib import sha256
from sys import intern
from typing import NamedTuple

import lark

from rules_text.cache import cached, code_digest, if_cached
from rules_text.errors import InputError
from scenario_dsl import Outcome, Result, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.running import ruling_words

_OF_A_RULE = re.compile(r"rule \S+")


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
    """Safe to share between threads. If the cache cannot be written, they stay in memory."""

    def __init__(self) -> None:
        self._known: dict[bytes, Findings] = {}  # by a digest of the scenario's text
        # Now, since an upgrade may replace the files under a process that runs the old code.
        self._code = f"{code_digest()} {lark.__version__} "

    def has(self, text: str) -> bool:
        """Whether `of` can answer without a run."""
        key = _key(text)
        if key not in self._known and (found := if_cached("findings", self._code + text)):
            self._known[key] = _sharing_words(found)
        return key in self._known

    def of(self, text: str) -> Findings:
        if (key := _key(text)) not in self._known:
            try:
                found = cached("findings", self._code + text, lambda: _run(text))
            except InputError as error:  # Not cached: it may be a limit that holds only here.
                found = Findings((f"It cannot be run: {error.message}",))
            self._known[key] = _sharing_words(found)
        return self._known[key]


def _key(text: str) -> bytes:
    return sha256(text.encode()).digest()


def _sharing_words(found: Findings) -> Findings:
    """Thousands of rulings cite the same rules, and need only one copy of each in memory."""
    return found._replace(cited=tuple(map(intern, found.cited)))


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
