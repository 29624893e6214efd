"""Which numbered rules a suite of scenarios exercises, and how the others are accounted for."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import StrEnum

from rules_text.model.citations import holder
from rules_text.model.passages import Edition, Kind, Passage


class Status(StrEnum):
    """A rule has the first of these that applies to it."""

    CITED = "cited"
    RESTATED = "restated"
    INERT = "inert"
    HEADING = "heading"
    LEFT_OVER = "left_over"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


class Coverage:
    """In an `itemised` book each step, bullet and entry counts, in place of its section."""

    def __init__(self, edition: Edition, cited: set[str], *, itemised: bool = False) -> None:
        self._edition = edition
        self.itemised = itemised
        self._cited = cited | set(map(holder, cited))

    def status(self, rule: Passage) -> Status:
        status = self._status_alone(rule)
        section = self._edition.get(rule.restates) if rule.restates else None
        if status is Status.LEFT_OVER and section and self._is_exercised(section):
            return Status.RESTATED
        return status

    def _status_alone(self, rule: Passage) -> Status:
        """Leaves out summaries of whole sections, which could otherwise vouch for each other."""
        if self.itemised and self._parts(rule):
            return Status.HEADING
        if rule.id in self._cited:
            return Status.CITED
        if rule.restates in self._cited:
            return Status.RESTATED
        if rule.inert:
            return Status.INERT
        return Status.HEADING if self._is_heading(rule) else Status.LEFT_OVER

    def _is_heading(self, rule: Passage) -> bool:
        """A rule's entries are text of its own; the rules under it are not."""
        under = self._edition.children(rule.id)
        return not rule.blocks and all(passage.kind is Kind.RULE for passage in under)

    def _is_exercised(self, section: Passage) -> bool:
        found = set(map(self._status_alone, self._rules_under(section)))
        return self._is_heading(section) and Status.CITED in found and Status.LEFT_OVER not in found

    def chapters(self) -> Iterator[tuple[Passage, list[Passage]]]:
        """Each chapter that has numbered rules, with them."""
        for chapter in self._edition.children(None):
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
        steps = filter(None, (self._edition.part(step) for step, _ in rule.steps()))
        return [*steps, *(p for p in self._edition.children(rule.id) if p.kind is not Kind.RULE)]

    def _all(self) -> list[Passage]:
        return [unit for _, units in self.chapters() for unit in units]

    def _rules_under(self, parent: Passage) -> Iterator[Passage]:
        for passage in self._edition.children(parent.id):
            if passage.kind is Kind.RULE:
                yield passage
                yield from self._rules_under(passage)

    def counts(self, rules: Iterable[Passage]) -> dict[Status, int]:
        found = Counter(map(self.status, rules))
        return {status: found[status] for status in Status}

    def totals(self) -> dict[Status, int]:
        return self.counts(self._all())

    def left_over(self) -> list[Passage]:
        return [rule for rule in self._all() if self.status(rule) is Status.LEFT_OVER]
