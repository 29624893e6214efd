"""Why a saved ruling may no longer be right."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from weakref import WeakKeyDictionary

from rules_text.book import Book
from rules_text.editions.drift import drift
from rules_text.questions import rule_questions
from rulesite._wording import full_text
from rulesite.log._findings import KnownFindings
from rulesite.log._model import Version

_digests: WeakKeyDictionary[Book, dict[str, str]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Flag:
    label: str
    reasons: tuple[str, ...]


def flags(
    book: Book,
    version: Version,
    event_readings: Mapping[str, str],
    known: KnownFindings,
) -> list[Flag]:
    if version.withdrawn:
        return []
    found = known.of(version.scenario)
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
    digests = _digests.setdefault(book, {})
    return {
        rule: digests.get(rule) or digests.setdefault(rule, _digest(book, rule))
        for rule in rules
        if book.official_at(rule)
    }


def _digest(book: Book, rule: str) -> str:
    text = " ".join((full_text(book.official_at(rule), rule) or "").split())
    return sha256(text.encode()).hexdigest()[:8]


def _changed_rules(book: Book, version: Version, cited: Iterable[str]) -> tuple[str, ...]:
    # For a document that was not imported, it was made under the edition that the engine follows.
    saved = {bool(book.card_of(rule)) for rule in version.wording}
    unsaved = (rule for rule in cited if bool(book.card_of(rule)) not in saved)
    drifted = tuple(f"In this edition {warning.brief}." for warning in drift(book).among(unsaved))
    return drifted + tuple(
        f"The text of {rule} is not what it was when this was saved."
        for rule, digest in wording_of(book, version.wording).items()
        if digest != version.wording[rule]
    )
