"""Makes what a judge typed into a version of a ruling, its result written in as expectations."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from rules_text.errors import InputError
from rules_text.model.book import Book
from rulesite.event.log.findings import rivals_of
from rulesite.event.log.flags import head_judges, wording_of
from rulesite.event.log.model import Version
from scenario_dsl import Result, editing, loads, run
from scenario_dsl.editing import blessing
from scenario_dsl.editing.draft import Draft
from scenario_dsl.library.titles import readable
from scenario_dsl.running import ruling_words
from scenario_dsl.running.results import Outcome

#: The most characters in each field.
LIMITS = {"question": 2000, "answer": 20_000, "judge": 100, "event": 200, "tags": 500, "note": 500}
_NEEDED = {"question": "the question", "answer": "the answer", "judge": "the judge’s name"}


class UnmetError(InputError):
    """The scenario expects something other than what happens."""

    def __init__(self, result: Result) -> None:
        super().__init__("The scenario does not go as its own lines expect.")
        self.failures = result.failures


@dataclass(frozen=True)
class Entry:
    """The form's fields, as typed."""

    scenario: str = ""
    question: str = ""
    answer: str = ""
    judge: str = ""
    event: str = ""
    tags: str = ""
    note: str = ""

    @classmethod
    def of(cls, version: Version) -> "Entry":
        tags = ", ".join(version.tags)
        return cls(version.scenario, version.question, version.answer, "", version.event, tags)

    def as_version(self) -> Version:
        """Tidied, but with its scenario not yet run."""
        tags = (" ".join(tag.split()) for tag in self.tags.split(","))
        return Version(
            question=self.question.strip(),
            answer=self.answer.strip("\n").rstrip(),
            judge=" ".join(self.judge.split()),
            event=" ".join(self.event.split()),
            tags=tuple({tag.casefold(): tag for tag in tags if tag}.values()),
            edition="",
            saved=datetime.now(UTC).isoformat(timespec="seconds"),
            scenario=self.scenario,
            note=self.note.strip(),
        )

    def check(self, needed: Iterable[str] = _NEEDED) -> None:
        for name in needed:
            if not getattr(self, name).strip():
                raise InputError(f"Fill in {_NEEDED[name]}.")
        for name, most in LIMITS.items():
            if (length := len(getattr(self, name))) > most:
                raise InputError(f"The {name} may have {most:,} characters, not {length:,}.")


def result_of(game: str, text: str) -> Result:
    scenario, *others = ruling_words.some(loads(text))
    if others:
        raise InputError("A ruling has one scenario. Save the others as rulings of their own.")
    if scenario.game != game:
        raise InputError(f"This scenario is for {scenario.game}, not {game}.")
    return run(scenario)


def suggested(text: str, result: Result) -> Entry:
    """The answer is the engine's: a scenario's own `ruling` line may be about an earlier board."""
    scenario = result.scenario
    title = "" if scenario.title == "Untitled" else readable(scenario.title)
    return Entry(
        text, scenario.question or title, verdict_of(result), tags=", ".join(scenario.tags)
    )


def _way(outcome: Outcome) -> str:
    return "; ".join(f"roll {c.faces}" if c.faces else c.line for c in outcome.choices)


def verdict_of(result: Result) -> str:
    """In Markdown. Its caveats are kept beside an answer, where no rewording can drop them."""
    said = [
        _literally(outcome.verdict) + (f" ({', '.join(outcome.rules)})" if outcome.rules else "")
        for outcome in result.outcomes
    ]
    if len(said) > 1:
        ways = [
            f"- {_literally(_way(outcome))}, {ruling_words.odds(outcome)}: {words}"
            for outcome, words in zip(result.outcomes[: blessing.MOST_OUTCOMES], said, strict=False)
        ]
        if more := len(said) - len(ways):
            ways.append(f"- And {ruling_words.counted(more, 'more outcome')}.")
        said = [_literally(ruling_words.it_depends(result.outcomes)), "\n".join(ways)]
    return "\n\n".join(said)


def _literally(text: str) -> str:
    """As Markdown that shows these very characters."""
    return re.sub(r"[\\`*_\[\]]", r"\\\g<0>", text).replace("<", "&lt;")


@dataclass(frozen=True)
class Recorder:
    book: Book
    #: The event's.
    readings: Mapping[str, str]
    #: Whether expectations that fail give way to the result.
    drop_unmet: bool = False

    def recorded(self, version: Version) -> Version:
        """With its scenario run, and the result and all that it rests on written in."""
        book = self.book
        text, result = with_result(book.game, version.scenario)
        if not result.passed and self.drop_unmet:
            text, result = with_result(book.game, _without_unmet(book.game, version.scenario))
        if not result.passed:
            raise UnmetError(result)
        return replace(
            version,
            edition=f"Official text, {book.official.label}" if book.official else "Plain-language",
            scenario=text,
            wording=wording_of(book, sorted(result.cited)),
            verdict=verdict_of(result),
            caveats=self.caveats(result),
            confirmed=False,
            damage="",
        )

    def caveats(self, result: Result) -> tuple[str, ...]:
        return (*result.caveats, *head_judges(rivals_of(result), self.readings))


def with_result(game: str, text: str) -> tuple[str, Result]:
    """A refused line fails a scenario only until it is recorded, so it is judged after that."""
    result = result_of(game, text)
    recorded = str(editing.add_lines(game, text, blessing.expectations(result)))
    return recorded, result if recorded == text else result_of(game, recorded)


def _without_unmet(game: str, text: str) -> str:
    unmet = {failure.line for failure in result_of(game, text).failures}
    document = Draft(game, text)
    failing = (s for s in document.starting_with("expect") if s.line in unmet)
    return without_own_answer(game, document.edited(*map(document.deleting, failing)))


def without_own_answer(game: str, text: str) -> str:
    """For a changed result: a scenario's own `ruling` line would go on giving the old one."""
    document = Draft(game, text)
    own = (s for s in document.statements if s.starts_with("ruling", "quoted"))
    return str(document.edited(*map(document.deleting, own)))


def under_readings(game: str, text: str, readings: Mapping[str, str]) -> str:
    """With these in place of any other readings of the same questions."""
    document = Draft(game, text)
    lines = document.starting_with("reading")
    others = (s for s in lines if s.words[1:] and s.words[1].value.lower() in readings)
    return str(
        editing.with_readings(game, document.edited(*map(document.deleting, others)), readings)
    )
