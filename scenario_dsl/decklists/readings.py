"""Checks a list under each way of reading it, and gives a verdict only where they all agree.

A reading is a pure function of the list and of the option taken at each doubt, so another reading
is a replay with other options.
"""

from collections import deque
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from rules_text.errors import InputError
from scenario_dsl.decklists import sections, transcript
from scenario_dsl.decklists.doubts import Decider, Topic
from scenario_dsl.decklists.items import Item, Statement, cards_of
from scenario_dsl.decklists.lines import typed_in
from scenario_dsl.decklists.names import Group, Names
from scenario_dsl.decklists.report import DeckReport, Remark
from scenario_dsl.decklists.senses import senses_of
from scenario_dsl.decklists.terms import OUT, Terms, Types, squeezed

#: The most readings that are tried of a list of up to `_USUAL_LINES`. A longer one gets fewer.
MAX_READINGS = 256
_USUAL_LINES = 80
_FOLLOWED = 2
#: Each is compared with every other.
MAX_NAMES = 500
_MOST_QUESTIONS = 25


@dataclass(frozen=True)
class DeckList:
    """One reading of a list, for a game to judge."""

    cards: list[Group]
    statements: list[Statement]
    #: The types that have a heading of their own in the main deck.
    headed: set[Types]


Judge = Callable[[DeckList, Decider], DeckReport]
#: Where a reading departs from the likeliest: each doubt, and the words of the option taken.
Departures = frozenset[tuple[Topic, str]]


@dataclass(frozen=True)
class _Reading:
    departures: Departures
    decider: Decider
    items: list[Item]
    sorted: sections.Sorted
    cards: list[Group]
    report: DeckReport

    def next_to_it(self, *, remote: bool) -> Iterator[Departures]:
        """The readings with one departure more."""
        settled = {*self.decider.answered, *(topic for topic, _ in self.departures)}
        for topic, (doubt, _) in self.decider.met.items():
            for option in doubt.options[1:] if topic not in settled else ():
                if remote or not option.remote:
                    yield self.departures | {(topic, option.words)}


def check(text: str, terms: Terms, pooled: Collection[str], judge: Judge) -> DeckReport:
    return _Readings(text, terms, pooled, judge).report()


class _Readings:
    def __init__(self, text: str, terms: Terms, pooled: Collection[str], judge: Judge) -> None:
        self._terms, self._judge = terms, judge
        self._typed = typed = typed_in(text, terms)
        said = [each.name for each in typed.statements if each.name]
        self._senses = senses_of(typed.drafts, terms, set(map(squeezed, [*pooled, *said])))
        every = [c for doubt in self._senses for o in doubt.options for c in cards_of(o.value)]
        names = {squeezed(c.name) for d in self._senses for c in cards_of(d.options[0].value)}
        if len(names) > MAX_NAMES:
            raise InputError(f"A deck list may name at most {MAX_NAMES} different cards.")
        if not names:
            raise InputError("There are no cards in this list.", suggestion="Write: 2 Bog Brute")
        self._names = Names(every, pooled, said, terms)
        self._most = MAX_READINGS * _USUAL_LINES // max(len(typed.lines), _USUAL_LINES)
        self._likeliest = self._replay(frozenset())
        self._tried: dict[Departures, _Reading | None] = {frozenset(): self._likeliest}

    def report(self) -> DeckReport:
        shown, deciding = self._likeliest, self._deciding()
        if not deciding and shown.report.faults:
            # So that no fault is named which is only an effect of the reading.
            shown = min(filter(None, self._tried.values()), key=lambda r: len(r.report.faults))
            deciding = self._sparing()
        if deciding:
            shown = self._likeliest
        asked = [topic for topic in shown.decider.met if topic in deciding][:_MOST_QUESTIONS]
        questions = [transcript.question(shown.decider.met[topic][0]) for topic in asked]
        report = shown.report
        if questions:
            report = replace(report, faults=[], unsettled=[], questions=questions)
        elif report.faults:  # No answer could change the verdict.
            report = replace(report, questions=[])
        script = transcript.Transcript(self._typed, shown.items, shown.cards, shown.decider)
        notes = [*script.notes(asked), *shown.sorted.notes, *report.notes]
        if report.faults and any(shown.next_to_it(remote=False)):
            notes.append(Remark("Some lines can be read in other ways, but none makes it legal."))
        return replace(report, notes=notes, lines=script.lines(report.parts, asked))

    def _replay(self, departures: Departures) -> _Reading:
        decider = Decider(self._typed.told, dict(departures))
        items = [item for doubt in self._senses for item in decider.choose(doubt)]
        found = sections.sort(items, self._terms, decider)
        cards = self._names.groups([e for e in found.entries if e.part != OUT], decider)
        report = self._judge(DeckList(cards, self._typed.statements, found.headed), decider)
        return _Reading(departures, decider, items, found, cards, report)

    def _reading(self, departures: Departures) -> _Reading | None:
        """None if the list makes no sense so."""
        if departures not in self._tried:
            try:
                self._tried[departures] = self._replay(departures)
            except InputError:
                self._tried[departures] = None
        return self._tried[departures]

    def _deciding(self) -> set[Topic]:
        """The doubts in the smallest sets of departures that change the verdict."""
        level, status = [self._likeliest], self._likeliest.report.status
        while level:
            wider = dict.fromkeys(d for reading in level for d in reading.next_to_it(remote=False))
            room = max(self._most - len(self._tried), 0)
            level = list(filter(None, map(self._reading, list(wider)[:room])))
            if differing := [r for r in level if r.report.status != status]:
                return {topic for reading in differing for topic, _ in reading.departures}
            if len(wider) > room:  # There are too many to be sure, so ask about them all.
                first = self._likeliest.next_to_it(remote=False)
                return {topic for departures in first for topic, _ in departures}
        return set()

    def _sparing(self) -> set[Topic]:
        """The doubts on which remote options would spare the list its faults.

        There are too many to try them all, so from each reading it follows the few that bring the
        list nearest to legal.
        """
        limit = len(self._tried) + self._most
        queue = deque(filter(None, self._tried.values()))
        while queue and (room := limit - len(self._tried)) > 0:
            reading = queue.popleft()
            new = [d for d in reading.next_to_it(remote=True) if d not in self._tried]
            found = list(filter(None, map(self._reading, new[:room])))
            if spared := [each for each in found if not each.report.faults]:
                return {topic for each in spared for topic in self._needed(each.departures)}
            nearer = [each for each in found if self._distance(each) < self._distance(reading)]
            queue.extendleft(reversed(sorted(nearer, key=self._distance)[:_FOLLOWED]))
        return set()

    def _needed(self, departures: Departures) -> Iterator[Topic]:
        for each in departures:
            without = self._reading(departures - {each})
            if not without or without.report.faults:
                yield each[0]

    def _distance(self, reading: _Reading) -> int:
        """How far it is from legal."""
        sizes = {part.title: part.count for part in reading.report.parts}
        return len(reading.report.faults) + abs(sizes.get(self._terms.main, 0) - self._terms.size)
