"""Which rules and card notes a suite exercises, and how the others are accounted for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from rules_text.books import about
from rules_text.model import Edition, Item, Kind, Passage, holder
from rulesite.suites.suite import ScenarioRun, Suite
from scenario_dsl.library import set_cards


class _Labelled(StrEnum):
    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class RuleStatus(_Labelled):
    """A rule has the first of these that applies to it."""

    CITED = "cited"
    RESTATED = "restated"
    INERT = "inert"
    HEADING = "heading"
    LEFT_OVER = "left_over"


class Coverage:
    """In an `itemised` book each step, bullet and entry counts, in place of its section."""

    def __init__(self, edition: Edition, cited: set[str], *, itemised: bool = False) -> None:
        self.edition = edition
        self.itemised = itemised
        self._cited = cited | set(map(holder, cited))

    def status(self, rule: Passage) -> RuleStatus:
        status = self._status_alone(rule)
        section = self.edition.get(rule.restates) if rule.restates else None
        if status is RuleStatus.LEFT_OVER and section and self._is_exercised(section):
            return RuleStatus.RESTATED
        return status

    def _status_alone(self, rule: Passage) -> RuleStatus:
        """Leaves out summaries of whole sections, which could otherwise vouch for each other."""
        if self.itemised and self._parts(rule):
            return RuleStatus.HEADING
        if rule.id in self._cited:
            return RuleStatus.CITED
        if rule.restates in self._cited:
            return RuleStatus.RESTATED
        if rule.inert:
            return RuleStatus.INERT
        return RuleStatus.HEADING if self._is_heading(rule) else RuleStatus.LEFT_OVER

    def _is_heading(self, rule: Passage) -> bool:
        """A rule's entries are text of its own; the rules under it are not."""
        under = self.edition.children(rule.id)
        return not rule.blocks and all(passage.kind is Kind.RULE for passage in under)

    def _is_exercised(self, section: Passage) -> bool:
        found = set(map(self._status_alone, self._rules_under(section)))
        return (
            self._is_heading(section)
            and RuleStatus.CITED in found
            and RuleStatus.LEFT_OVER not in found
        )

    def chapters(self) -> Iterator[tuple[Passage, list[Passage]]]:
        """Each chapter that has numbered rules, with them."""
        for chapter in self.edition.children(None):
            if rules := self._units(chapter):
                yield chapter, rules

    def _units(self, chapter: Passage) -> list[Passage]:
        rules = list(self._rules_under(chapter))
        if not self.itemised:
            return rules
        itself = [chapter] if chapter.kind is Kind.RULE else []
        return [unit for rule in (*itself, *rules) for unit in (rule, *self._parts(rule))]

    def _parts(self, rule: Passage) -> list[Passage]:
        if "(" in rule.id:
            return []
        steps = filter(None, (self.edition.part(step) for step, _ in rule.steps()))
        return [*steps, *(p for p in self.edition.children(rule.id) if p.kind is not Kind.RULE)]

    def _all(self) -> list[Passage]:
        return [unit for _, units in self.chapters() for unit in units]

    def _rules_under(self, parent: Passage) -> Iterator[Passage]:
        for passage in self.edition.children(parent.id):
            if passage.kind is Kind.RULE:
                yield passage
                yield from self._rules_under(passage)

    def counts(self, rules: Iterable[Passage]) -> dict[RuleStatus, int]:
        found = Counter(map(self.status, rules))
        return {status: found[status] for status in RuleStatus}

    def totals(self) -> dict[RuleStatus, int]:
        return self.counts(self._all())

    def left_over(self) -> list[Passage]:
        return [rule for rule in self._all() if self.status(rule) is RuleStatus.LEFT_OVER]


class NoteStatus(_Labelled):
    DEMONSTRATED = "demonstrated"
    MISTAKEN = "mistaken"
    INERT = "inert"
    LEFT_OVER = "left_over"


@dataclass(frozen=True)
class CoveredNote:
    id: str
    title: str
    status: NoteStatus
    reason: str | None  # why it is mistaken or inert
    scenarios: list[ScenarioRun]


@dataclass(frozen=True)
class CoveredCard:
    id: str
    name: str
    built: bool | None  # None for an entry that is no card, such as a keyword's
    notes: list[CoveredNote]


class CardCoverage:
    """False for a game that has no cards."""

    def __init__(self, game: str, edition: Edition, suite: Suite) -> None:
        sections = map(edition.children, about(game).keyword_rules)
        keywords = {rule.title for section in sections for rule in section}
        built: dict[str, bool | None] = {
            card.id: None for card in edition.cards() if card.title in keywords
        }
        built.update((card.id, card.built) for card in set_cards(game).values())
        shown = suite.demonstrating()
        self.cards: list[CoveredCard] = []
        for card in edition.cards():
            marks = (edition.item(id_) or Item(id_) for id_, _ in card.steps())
            notes = [_note(each, shown.get(each.id, [])) for each in marks]
            self.cards.append(CoveredCard(card.id, card.title, built.get(card.id, False), notes))
        self.notes = [note for card in self.cards for note in card.notes]

    def __bool__(self) -> bool:
        return bool(self.cards)

    def built(self) -> list[CoveredCard]:
        return [card for card in self.cards if card.built]

    def not_built(self) -> list[CoveredCard]:
        return [card for card in self.cards if card.built is False]

    def counts(self) -> dict[NoteStatus, int]:
        found = Counter(note.status for note in self.notes)
        return {status: found[status] for status in NoteStatus}

    def left_over(self, cards: list[CoveredCard]) -> list[CoveredNote]:
        return [
            note for card in cards for note in card.notes if note.status is NoteStatus.LEFT_OVER
        ]


def _note(marks: Item, scenarios: list[ScenarioRun]) -> CoveredNote:
    if marks.mistaken:  # No scenario can prove it.
        status = NoteStatus.MISTAKEN
    elif scenarios:
        status = NoteStatus.DEMONSTRATED
    else:
        status = NoteStatus.INERT if marks.inert else NoteStatus.LEFT_OVER
    return CoveredNote(marks.id, marks.title, status, marks.mistaken or marks.inert, scenarios)
