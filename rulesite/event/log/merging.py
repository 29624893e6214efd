"""Two changes to one ruling, made apart, are merged field by field."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from rulesite.event.log.model import Version
from scenario_dsl.editing import blessing

FIELDS = ("question", "answer", "event", "tags", "scenario")
#: What was worked out from the scenario, and so goes wherever it goes.
_WITH_THE_SCENARIO = ("edition", "wording", "verdict", "caveats", "confirmed")


class Conflict(NamedTuple):
    field: str
    #: In the log, and in what came to it.
    ours: str
    theirs: str


class Merged(NamedTuple):
    #: Where the two conflict, it has what came to the log.
    version: Version
    conflicts: list[Conflict]


def merged(base: Version | None, ours: Version, theirs: Version) -> Merged:
    """`ours` and `theirs` both began as `base`. Without one, any difference is a conflict."""
    kept: dict[str, Any] = {}
    clashing = []
    for name in FIELDS:
        here, there = getattr(ours, name), getattr(theirs, name)
        if here == there:
            continue
        if base and there == getattr(base, name):
            kept[name] = here
        elif base and name == "tags":
            kept[name] = _merged_tags(base.tags, here, there)
        elif not base or here != getattr(base, name):
            clashing.append(name)
    if "scenario" in kept:
        kept |= {name: getattr(ours, name) for name in _WITH_THE_SCENARIO}
    if base and any(
        _answers_another_board(base, *pair) for pair in [(ours, theirs), (theirs, ours)]
    ):
        clashing = list(dict.fromkeys([*clashing, "answer", "scenario"]))
    conflicts = [Conflict(name, _shown(ours, name), _shown(theirs, name)) for name in clashing]
    return Merged(replace(theirs, **kept), conflicts)


def _merged_tags(
    base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]
) -> tuple[str, ...]:
    kept = (tag for tag in (*ours, *theirs) if tag not in base or (tag in ours and tag in theirs))
    return tuple({tag.casefold(): tag for tag in kept}.values())


def _answers_another_board(base: Version, one: Version, other: Version) -> bool:
    """One wrote an answer for the old board, while the other changed its result."""
    rewritten = one.answer not in (base.answer, other.answer) and one.scenario == base.scenario
    return rewritten and result_differs(base, other)


def _shown(version: Version, name: str) -> str:
    return ", ".join(version.tags) if name == "tags" else str(getattr(version, name))


def result_differs(one: Version, other: Version) -> bool:
    """By what was recorded at the time, so it needs no run and no engine can change it."""
    if one.scenario == other.scenario:
        return False
    if one.verdict and other.verdict and one.verdict != other.verdict:
        return True
    return blessing.expected_facts(one.scenario) != blessing.expected_facts(other.scenario)


def answer_is_outdated(versions: Sequence[Version]) -> bool:
    """Whether the latest answer was written for another result, and not checked since."""
    latest = versions[-1]
    for later, earlier in zip(versions[::-1], versions[-2::-1], strict=False):
        if later.confirmed or earlier.answer != latest.answer:
            break
        if result_differs(earlier, latest):
            return True
    return False


# Two histories of one ruling

History = tuple[Version, ...]


def joined(ours: History, theirs: History) -> tuple[History, list[Conflict]]:
    """Every version of both, with the merged one last; or, if they conflict, just `ours`."""
    here, there = _by_fingerprint(_mended(ours, theirs)), _by_fingerprint(_mended(theirs, ours))
    if list(there)[-1] in here:
        return _with_gaps_filled(here, there), []
    if list(here)[-1] in there:
        return _with_gaps_filled(there, here), []
    base = next((here[fingerprint] for fingerprint in reversed(there) if fingerprint in here), None)
    our, their = list(here.values())[-1], list(there.values())[-1]
    version, conflicts = merged(base, our, their)
    if our.withdrawn != their.withdrawn:
        conflicts.append(Conflict("standing", _standing(our), _standing(their)))
    if conflicts:
        return ours, conflicts
    ruled_there = (version.answer, version.scenario) != (our.answer, our.scenario)
    version = replace(
        version,
        judge=(their if ruled_there else our).judge,
        editor=their.saved_by,
        saved=max(our.saved, their.saved),
        note="Merged with an amendment that was made in another log.",
    )
    return (*(here | there).values(), version), []


def _standing(version: Version) -> str:
    return f"{'withdrawn' if version.withdrawn else 'saved'} by {version.saved_by}"


_Fingerprint = tuple[str, int]


def _by_fingerprint(versions: Iterable[Version]) -> dict[_Fingerprint, Version]:
    """A change that is undone within the second gives two versions with one fingerprint."""
    seen: Counter[str] = Counter()
    found = {}
    for version in versions:
        seen[version.fingerprint] += 1
        found[version.fingerprint, seen[version.fingerprint]] = version
    return found


def _with_gaps_filled(
    later: dict[_Fingerprint, Version], other: dict[_Fingerprint, Version]
) -> History:
    """What only `other` has goes where it stood, since two logs' clocks need not agree."""
    fingerprints, place = list(later), 0
    for fingerprint in other:
        if fingerprint not in later:
            fingerprints.insert(min(place, len(fingerprints) - 1), fingerprint)
        place = fingerprints.index(fingerprint) + 1
    return tuple(later.get(fingerprint) or other[fingerprint] for fingerprint in fingerprints)


def _mended(versions: History, others: History) -> list[Version]:
    """A version that was garbled gives way to a sound copy of it."""
    fingerprints, other_fingerprints = (
        {each.fingerprint for each in versions},
        {each.fingerprint for each in others},
    )
    sound = {
        each.saved: each
        for each in others
        if not each.damage and each.fingerprint not in fingerprints
    }
    return [
        sound.get(each.saved, each)
        if each.damage and each.fingerprint not in other_fingerprints
        else each
        for each in versions
    ]
