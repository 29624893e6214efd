"""What a form makes of a ruling, which others may have changed since the form was opened."""

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from itertools import pairwise
from zlib import crc32

from rules_text.errors import InputError
from rules_text.model import Book
from rulesite import Call
from rulesite.event.log import runs
from rulesite.event.log.log import ConflictError
from rulesite.event.log.merging import FIELDS, Merged, answer_is_outdated, merged, result_differs
from rulesite.event.log.model import Ruling, Version, official_edition
from rulesite.event.log.review import wording_of
from scenario_dsl.editing import with_cards
from scenario_dsl.loading import OutsideCards

#: The most characters in each field.
LIMITS = {"question": 2000, "answer": 20_000, "judge": 100, "event": 200, "tags": 500, "note": 500}
_NEEDED = {"question": "the question", "answer": "the answer", "judge": "the judge’s name"}


class MergeError(ConflictError):
    """`merge` has both judges' changes, and the fields on which they disagree."""

    def __init__(self, ruling: Ruling, merge: Merged) -> None:
        super().__init__(ruling)
        self.merge = merge


class NewResultError(InputError):
    """The answer was written for another result. `choices` are the two ways on, for a form."""

    def __init__(self, before: str, now: str) -> None:
        super().__init__("The result has changed since the answer was written.")
        self.before, self.now = before, now
        self.choices = _choices(now)


def _choices(verdict: str) -> tuple[str, str]:
    """To take the new verdict, or keep the answer. Neither holds for yet another result."""
    return f"take {crc32(verdict.encode())}", f"keep {crc32(verdict.encode())}"


@dataclass(frozen=True)
class TypedRuling:
    """The form's fields, as typed."""

    scenario: str = ""
    question: str = ""
    answer: str = ""
    judge: str = ""
    event: str = ""
    tags: str = ""
    note: str = ""

    @classmethod
    def of(cls, version: Version) -> "TypedRuling":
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


@dataclass(frozen=True)
class Recorder:
    """Runs a version's scenario, and writes in the result and all that it rests on."""

    book: Book
    #: The event's.
    readings: Mapping[str, str]
    #: Whether expectations that fail give way to the result.
    drop_unmet: bool = False
    call: Call = operator.call
    #: Those that a scenario names are written into it, so that it rules the same anywhere.
    cards: OutsideCards = OutsideCards()

    def suggested(self, text: str) -> tuple[TypedRuling, tuple[str, ...]]:
        """A form that is filled in from a scenario, and the caveats of its answer."""
        found = self.call(runs.suggestion_for, self.book.game, text, self.readings)
        return TypedRuling(
            text, found.question, found.answer, tags=", ".join(found.tags)
        ), found.caveats

    def recorded(self, version: Version) -> Version:
        book = self.book
        text = self.call(with_cards, book.game, version.scenario, self.cards)
        found = self.call(runs.recording_of, book.game, text, self.readings, self.drop_unmet)
        return replace(
            version,
            edition=official_edition(book.official.label) if book.official else "Plain-language",
            scenario=found.scenario,
            wording=wording_of(book, found.cited),
            verdict=found.verdict,
            caveats=found.caveats,
            confirmed=False,
            damage="",
        )

    def with_a_new_result(self, version: Version) -> Version:
        text = self.call(runs.without_own_answer, self.book.game, version.scenario)
        return replace(version, scenario=text)


@dataclass(frozen=True)
class SentForm:
    """A form, as it came."""

    entry: TypedRuling
    recorder: Recorder
    #: One of the `choices` of a `NewResultError`, if the judge was asked.
    choice: str = ""

    def first_version(self, shown: str) -> Version:
        """`shown` is the verdict that the form came with, before any edit to its scenario."""
        self.entry.check()
        version = self.recorder.recorded(self.entry.as_version())
        if shown in ("", version.verdict):
            return version
        return self._answered(self.recorder.with_a_new_result(version), shown)

    def amendment(self, ruling: Ruling, base: Version | None) -> Version | None:
        """`base` is the version that the form showed, if the log has it. None if nothing is new."""
        self.entry.check()
        current, mine = ruling.current, self._over(base)
        if base and _was_saved(ruling, base, mine):
            return None
        merge = merged(base, current, mine)
        if merge.conflicts or (current.withdrawn and base != current):
            raise MergeError(ruling, merge)
        version = merge.version
        if self._only_relabels(current, version):
            labels = {name: getattr(version, name) for name in ("question", "event", "tags")}
            return replace(_by_another(ruling, mine), **labels, withdrawn=False)
        if not mine.verdict or version.scenario != mine.scenario:
            version = self.recorder.recorded(version)
        old = current.verdict
        quotes_old = old != "" and old in version.answer and version.verdict not in version.answer
        if quotes_old or answer_is_outdated((*ruling.versions, version)):
            return self._answered(version, old)
        return version

    def withdrawal(self, ruling: Ruling, base: Version | None, withdrawn: bool) -> Version | None:
        """Withdraws or restores the ruling. Nothing is run, so it need not still hold."""
        self.entry.check(needed=["judge"])
        mine = replace(self.entry.as_version(), withdrawn=withdrawn)
        if base and any(_same_act(later, mine) for _, later in _since(ruling, base)):
            return None
        if base != ruling.current or base.withdrawn == withdrawn:
            raise ConflictError(ruling)
        return replace(_by_another(ruling, mine), withdrawn=withdrawn)

    def _over(self, base: Version | None) -> Version:
        """What was typed, run if its scenario is new. A field left alone is just as it was."""
        mine = self.entry.as_version()
        if base:
            shown = TypedRuling.of(base).as_version()
            untouched = (n for n in FIELDS if _same(getattr(mine, n), getattr(shown, n)))
            mine = replace(mine, **{name: getattr(base, name) for name in untouched})
        if base and mine.scenario == base.scenario:
            return mine
        mine = self.recorder.recorded(mine)
        return (
            self.recorder.with_a_new_result(mine) if base and result_differs(base, mine) else mine
        )

    def _only_relabels(self, current: Version, version: Version) -> bool:
        """New labels neither make the ruling the sender's, nor say that they checked it."""
        changed = {name for name in FIELDS if getattr(version, name) != getattr(current, name)}
        rules_anew = self.recorder.drop_unmet or changed & {"answer", "scenario"}
        return bool(changed or current.withdrawn) and not rules_anew

    def _answered(self, version: Version, old_verdict: str) -> Version:
        take, keep = _choices(version.verdict)
        if version.answer == old_verdict or self.choice == take:
            quoted = old_verdict and old_verdict in version.answer
            answer = version.answer.replace(old_verdict, version.verdict) if quoted else ""
            return replace(version, answer=answer or version.verdict, confirmed=True)
        if self.choice == keep:
            return replace(version, confirmed=True)
        raise NewResultError(old_verdict, version.verdict)


def _same(one: object, other: object) -> bool:
    """A browser gives a text's line ends its own way."""
    if isinstance(one, str) and isinstance(other, str):
        return one.strip().splitlines() == other.strip().splitlines()
    return one == other


def _by_another(ruling: Ruling, sent: Version) -> Version:
    """The latest version, saved again by somebody who does not become its judge."""
    # A withdrawal of format 1 has the name of whoever withdrew it in the judge's place.
    judge = next(
        (v.judge for v in ruling.versions[::-1] if v.editor or not v.withdrawn), sent.judge
    )
    return replace(ruling.current, judge=judge, editor=sent.judge, saved=sent.saved, note=sent.note)


def _since(ruling: Ruling, base: Version) -> list[tuple[Version, Version]]:
    """Each version after `base`, paired with the one before it, which comes first."""
    place = max(n for n, version in enumerate(ruling.versions) if version == base)
    return list(pairwise(ruling.versions[place:]))


def _same_act(saved: Version, mine: Version) -> bool:
    return (saved.saved_by, saved.note, saved.withdrawn) == (mine.judge, mine.note, mine.withdrawn)


def _was_saved(ruling: Ruling, base: Version, mine: Version) -> bool:
    """Whether this very form was sent before. Sending it again must undo nothing done since."""
    for earlier, later in _since(ruling, base):
        made = merged(base, earlier, mine).version
        # Saving may have put the result into an answer or a scenario that was left alone.
        skipped = [n for n in ("answer", "scenario") if getattr(mine, n) == getattr(base, n)]
        fields = (name for name in FIELDS if name not in skipped)
        if _same_act(later, mine) and all(getattr(made, n) == getattr(later, n) for n in fields):
            return True
    return False
