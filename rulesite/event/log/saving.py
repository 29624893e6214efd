"""What a form makes of a ruling, which others may have changed since the form was opened."""

from dataclasses import dataclass, replace
from itertools import pairwise
from zlib import crc32

from rules_text.errors import InputError
from rulesite.event.log.log import ConflictError
from rulesite.event.log.merging import FIELDS, Merged, answer_is_outdated, merged, result_differs
from rulesite.event.log.model import Ruling, Version
from rulesite.event.log.recording import Entry, Recorder, without_own_answer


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
class Sent:
    """A form, as it came."""

    entry: Entry
    recorder: Recorder
    #: One of the `choices` of a `NewResultError`, if the judge was asked.
    choice: str = ""

    def first_version(self, shown: str) -> Version:
        """`shown` is the verdict that the form came with, before any edit to its scenario."""
        self.entry.check()
        version = self.recorder.recorded(self.entry.as_version())
        if shown in ("", version.verdict):
            return version
        return self._answered(self._with_a_new_result(version), shown)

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
        quoted = old not in ("", version.verdict) and old in version.answer
        if (quoted and version.verdict not in version.answer) or answer_is_outdated(
            (*ruling.versions, version)
        ):
            return self._answered(version, old)
        return version

    def standing(self, ruling: Ruling, base: Version | None, withdrawn: bool) -> Version | None:
        """Withdraws or restores it. Nothing is run, so it does not matter whether it holds."""
        self.entry.check(needed=["judge"])
        mine = replace(self.entry.as_version(), withdrawn=withdrawn)
        if base and any(_same_deed(later, mine) for _, later in _since(ruling, base)):
            return None
        if base != ruling.current or base.withdrawn == withdrawn:
            raise ConflictError(ruling)
        return replace(_by_another(ruling, mine), withdrawn=withdrawn)

    def _over(self, base: Version | None) -> Version:
        """What was typed, run if its scenario is new. A field left alone is just as it was."""
        mine = self.entry.as_version()
        if base:
            shown = Entry.of(base).as_version()
            untouched = (n for n in FIELDS if _same(getattr(mine, n), getattr(shown, n)))
            mine = replace(mine, **{name: getattr(base, name) for name in untouched})
        if base and mine.scenario == base.scenario:
            return mine
        mine = self.recorder.recorded(mine)
        return self._with_a_new_result(mine) if base and result_differs(base, mine) else mine

    def _with_a_new_result(self, version: Version) -> Version:
        game = self.recorder.book.game
        return replace(version, scenario=without_own_answer(game, version.scenario))

    def _only_relabels(self, current: Version, version: Version) -> bool:
        """That neither makes it the sender's ruling nor says that they checked it."""
        changed = {name for name in FIELDS if getattr(version, name) != getattr(current, name)}
        rules = self.recorder.drop_unmet or changed & {"answer", "scenario"}
        return bool(changed or current.withdrawn) and not rules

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
    """Each version after `base`, behind the one before it."""
    place = max(n for n, version in enumerate(ruling.versions) if version == base)
    return list(pairwise(ruling.versions[place:]))


def _same_deed(saved: Version, mine: Version) -> bool:
    return (saved.saved_by, saved.note, saved.withdrawn) == (mine.judge, mine.note, mine.withdrawn)


def _was_saved(ruling: Ruling, base: Version, mine: Version) -> bool:
    """Whether this very form was sent before. Sending it again must undo nothing done since."""
    for earlier, later in _since(ruling, base):
        made = merged(base, earlier, mine).version
        # Saving may have put the result into an answer or a scenario that was left alone.
        skipped = [n for n in ("answer", "scenario") if getattr(mine, n) == getattr(base, n)]
        fields = (name for name in FIELDS if name not in skipped)
        if _same_deed(later, mine) and all(getattr(made, n) == getattr(later, n) for n in fields):
            return True
    return False
