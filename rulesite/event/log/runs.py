"""All that runs a scenario for the log, as functions from plain data to plain data.

None of them writes, so the site can have a worker call any of them.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from hashlib import sha256
from sys import intern
from typing import NamedTuple

import lark

from rules_text.cache import cached, code_digest, if_cached
from rules_text.errors import InputError
from rulesite import Call
from scenario_dsl import Outcome, Result, editing, loads, run
from scenario_dsl.editing import Draft, blessing
from scenario_dsl.library import readable
from scenario_dsl.loading import at_least_one
from scenario_dsl.running import result_words

_OF_A_RULE = re.compile(r"rule \S+")


class UnmetError(InputError):
    """The scenario expects something other than what happens."""

    def __init__(self, result: Result) -> None:
        super().__init__("The scenario does not go as its own lines expect.")
        self.failures = result.failures


class OtherReading(NamedTuple):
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
    other_readings: tuple[OtherReading, ...] = ()


class Recording(NamedTuple):
    """What a saved version keeps of a run."""

    scenario: str
    cited: list[str]
    verdict: str
    caveats: tuple[str, ...]


class Suggestion(NamedTuple):
    """What the form for a new ruling opens with."""

    question: str
    answer: str
    tags: tuple[str, ...]
    caveats: tuple[str, ...]


def result_of(game: str, text: str) -> Result:
    scenario, *others = at_least_one(loads(text))
    if others:
        raise InputError("A ruling has one scenario. Save the others as rulings of their own.")
    if scenario.game != game:
        raise InputError(f"This scenario is for {scenario.game}, not {game}.")
    return run(scenario)


def verdict_of(result: Result) -> str:
    """In Markdown. Its caveats are kept beside an answer, where no rewording can drop them."""
    said = [
        _literally(outcome.verdict) + (f" ({', '.join(outcome.rules)})" if outcome.rules else "")
        for outcome in result.outcomes
    ]
    if len(said) > 1:
        ways = [
            f"- {_literally(_way(outcome))}, {result_words.odds(outcome)}: {words}"
            for outcome, words in zip(result.outcomes[: blessing.MOST_OUTCOMES], said, strict=False)
        ]
        if more := len(said) - len(ways):
            ways.append(f"- And {result_words.counted(more, 'more outcome')}.")
        said = [_literally(result_words.it_depends(result.outcomes)), "\n".join(ways)]
    return "\n\n".join(said)


def _way(outcome: Outcome) -> str:
    return "; ".join(f"roll {c.faces}" if c.faces else c.line for c in outcome.choices)


def _literally(text: str) -> str:
    """As Markdown that shows these very characters."""
    return re.sub(r"[\\`*_\[\]]", r"\\\g<0>", text).replace("<", "&lt;")


def recording_of(game: str, text: str, readings: Mapping[str, str], drop_unmet: bool) -> Recording:
    """`readings` are the event's. With `drop_unmet`, expectations that fail give way."""
    recorded, result = with_result(game, text)
    if not result.passed and drop_unmet:
        recorded, result = with_result(game, _without_unmet(game, text))
    if not result.passed:
        raise UnmetError(result)
    return Recording(recorded, sorted(result.cited), verdict_of(result), _caveats(result, readings))


def suggestion_for(game: str, text: str, readings: Mapping[str, str]) -> Suggestion:
    """The answer is the engine's: a scenario's own `ruling` line may be about an earlier board."""
    result = result_of(game, text)
    scenario = result.scenario
    title = "" if scenario.title == "Untitled" else readable(scenario.title)
    question = scenario.question or title
    return Suggestion(question, verdict_of(result), scenario.tags, _caveats(result, readings))


def _caveats(result: Result, readings: Mapping[str, str]) -> tuple[str, ...]:
    return (*result.caveats, *fixed_by_the_head_judge(_other_readings(result), readings))


def fixed_by_the_head_judge(
    others: Iterable[OtherReading], readings: Mapping[str, str]
) -> list[str]:
    """A sentence for each of the event's readings on which a result rests."""
    return [
        f"The reading “{question} = {taken}” is the head judge’s, fixed for the event."
        for question, taken in dict.fromkeys((each.question, each.taken) for each in others)
        if readings.get(question) == taken
    ]


def with_result(game: str, text: str) -> tuple[str, Result]:
    """The text with its result written in as expectations, and the result of that.

    The second run is needed, since a refused line fails a scenario until its refusal is expected.
    """
    result = result_of(game, text)
    recorded = str(editing.add_lines(game, text, blessing.expectations(result)))
    return recorded, result if recorded == text else result_of(game, recorded)


def _without_unmet(game: str, text: str) -> str:
    unmet = {failure.line for failure in result_of(game, text).failures}
    draft = Draft(game, text)
    failing = (s for s in draft.starting_with("expect") if s.line in unmet)
    return without_own_answer(game, draft.edited(*map(draft.deleting, failing)))


def without_own_answer(game: str, text: str) -> str:
    """For a changed result: a scenario's own `ruling` line would go on giving the old one."""
    draft = Draft(game, text)
    own = (s for s in draft.statements if s.starts_with("ruling", "quoted"))
    return str(draft.edited(*map(draft.deleting, own)))


def under_readings(game: str, text: str, readings: Mapping[str, str]) -> str:
    """With these in place of any other readings of the same questions."""
    draft = Draft(game, text)
    lines = draft.starting_with("reading")
    others = (s for s in lines if len(s.words) > 1 and s.words[1].value.lower() in readings)
    return str(editing.with_readings(game, draft.edited(*map(draft.deleting, others)), readings))


def with_event_readings(game: str, text: str, readings: Mapping[str, str]) -> str:
    """The text is run first, so that a mistake is reported at the line where it was typed."""
    result_of(game, text)
    return str(editing.with_readings(game, text, readings))


def findings_of(text: str) -> Findings:
    result = run(at_least_one(loads(text))[0])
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
        _other_readings(result),
    )


def _other_readings(result: Result) -> tuple[OtherReading, ...]:
    return tuple(
        OtherReading(q.id, q.reading, {q.id: q.other, **q.together}, _in_short(q.outcomes))
        for q in result.questions
    )


def _in_short(outcomes: Sequence[Outcome]) -> str:
    if not outcomes:
        return "It cannot be worked out."
    return result_words.it_depends(outcomes) if len(outcomes) > 1 else outcomes[0].verdict


class KnownFindings:
    """Keeps each scenario's findings, so that no start or worker runs it again.

    It is safe to share between threads. If the cache cannot be written, they stay in memory.
    """

    def __init__(self, call: Call) -> None:
        self._call = call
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
                found = cached(
                    "findings", self._code + text, partial(self._call, findings_of, text)
                )
            except InputError as error:  # Not cached: it may be a limit that holds only here.
                found = Findings((f"It cannot be run: {error.message}",))
            self._known[key] = _sharing_words(found)
        return self._known[key]


def _key(text: str) -> bytes:
    return sha256(text.encode()).digest()


def _sharing_words(found: Findings) -> Findings:
    """Thousands of rulings cite the same rules, and need only one copy of each in memory."""
    return found._replace(cited=tuple(map(intern, found.cited)))
