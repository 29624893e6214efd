"""Why a saved ruling may no longer be right."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256

from rules_text.book import Book
from rules_text.editions.drift import drift
from rules_text.errors import InputError
from rules_text.questions import rule_questions
from rulesite._wording import full_text
from rulesite.log._model import Version
from scenario_dsl import loads, run


@dataclass(frozen=True)
class Flag:
    label: str
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class _Findings:
    """What a run showed. It depends only on the text and the engine."""

    failures: tuple[str, ...]
    cited: tuple[str, ...] = ()
    #: Each rule question that changes the result, with the reading taken.
    readings: tuple[tuple[str, str], ...] = ()


def flags(book: Book, version: Version, event_readings: Mapping[str, str]) -> list[Flag]:
    if version.withdrawn:
        return []
    found = _findings(version.scenario)
    questions = rule_questions(book.game)
    readings = tuple(
        f"It follows the reading “{taken}”, but the event’s is “{event_readings[question]}”, "
        f"which changes the result: {questions[question].title}"
        for question, taken in found.readings
        if event_readings.get(question, taken) != taken
    )
    candidates = (
        Flag("No longer holds", found.failures),
        Flag("Rules changed", _changed_rules(book, version, found.cited)),
        Flag("Not the event’s reading", readings),
    )
    return [flag for flag in candidates if flag.reasons]


def wording_of(book: Book, rules: Iterable[str]) -> dict[str, str]:
    """A digest of each rule's official text, to tell later whether it has changed."""
    if not book.official:
        return {}
    texts = {rule: " ".join((full_text(book.official, rule) or "").split()) for rule in rules}
    return {rule: sha256(text.encode()).hexdigest()[:8] for rule, text in texts.items()}


def _changed_rules(book: Book, version: Version, cited: Iterable[str]) -> tuple[str, ...]:
    if not version.wording:  # It was made under the edition that the engine follows.
        return tuple(f"In this edition {warning.brief}." for warning in drift(book).among(cited))
    return tuple(
        f"The text of {rule} is not what it was when this was saved."
        for rule, digest in wording_of(book, version.wording).items()
        if digest != version.wording[rule]
    )


# The engine cannot change under a running process, so a list runs each ruling only once.
@lru_cache(maxsize=50_000)
def _findings(text: str) -> _Findings:
    try:
        results = [run(scenario) for scenario in loads(text)]
        return _Findings(
            tuple(f"Line {f.line}: {f.message}" for result in results for f in result.failures),
            tuple(sorted(rule for result in results for rule in result.cited)),
            tuple((each.id, each.reading) for result in results for each in result.questions),
        )
    except InputError as error:
        return _Findings((f"It cannot be run: {error.message}",))
