"""Judges expectations on one branch. Facts about the board are the game's to judge."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from engine.kernel import Note, listed
from rules_text.model import covers
from scenario_dsl.loading import Scenario
from scenario_dsl.syntax import nodes
from scenario_dsl.table import Finding, Table


class Checker:
    def __init__(self, table: Table, scenario: Scenario) -> None:
        self._table = table
        self._scenario = scenario
        #: Each rule cited so far, in the order of first citation.
        self._cited: dict[str, None] = {}
        self._read = 0

    def facts(self, facts: Sequence[nodes.Fact]) -> Finding:
        findings = [
            self._citation(fact) if isinstance(fact, nodes.Cited) else self._table.judge(fact)
            for fact in facts
        ]
        false = [finding for finding in findings if not finding.holds]
        actual = listed(finding.actual for finding in false) if false else ""
        steps = tuple(step for finding in false for step in finding.steps)
        return Finding(not false, actual, steps)

    def refusal(self, expected: nodes.Refused, refusal: Note | None) -> Finding:
        if refusal is None:
            return Finding(False, "the line above was allowed")
        if not expected.rules or any(covers(r, c) for r in expected.rules for c in refusal.rules):
            return Finding(True, "")
        return Finding(False, f"it was refused by {listed(refusal.rules)}")

    def _first(self, rule: str) -> int | None:
        """Where among the citations a rule first comes."""
        steps = self._table.trace.steps
        for step in steps[self._read :]:
            self._cited.update(dict.fromkeys(step.rules))
        self._read = len(steps)
        return next((place for place, cited in enumerate(self._cited) if covers(rule, cited)), None)

    def _citation(self, fact: nodes.Cited) -> Finding:
        if fact.before:
            first, later = self._first(fact.rules[0]), self._first(fact.before)
            if first is None or later is None:
                missing = fact.rules[0] if first is None else fact.before
                return Finding(False, f"{missing} is not cited")
            return Finding(first < later, f"{fact.before} is cited first")
        cited = next((rule for rule in fact.rules if self._first(rule) is not None), None)
        if fact.wanted:
            return Finding(bool(cited), f"{listed(fact.rules, 'or')} is not cited")
        return Finding(not cited, f"{cited} is cited")

    def memory(self) -> Hashable:
        """As much of the trace as a later expectation could ask about."""
        places = {rule: self._first(rule) for rule in self._named}
        cited = {rule: place for rule, place in places.items() if place is not None}
        return tuple(sorted(cited, key=cited.__getitem__))

    @cached_property
    def _named(self) -> list[str]:
        lines = (line for p in self._scenario._passages for line in (*p.lines, *p.expectations))
        return [rule for line in lines for rule in nodes.rules_in(line.node)]
