"""Which of an author's scenarios, and of the log's rulings, cite rules that changed."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass

from rules_text.editions import Match, Status, edition_differences
from rules_text.model import covers, directly_over
from rules_text.store import StoredEdition
from rulesite.editions.diffs import Diff
from rulesite.event.log import Ruling
from rulesite.reference.reports import Json
from rulesite.suites import ScenarioRun, Suite
from scenario_dsl import InputError, loads
from scenario_dsl.running import attempt

_PARTS = "parts changed"


@dataclass(frozen=True)
class ChangedRule:
    id: str  # as scenarios cite it, which need not be its number in either edition
    change: str
    old: str | None
    new: str | None
    #: The lines whose expectations name it.
    lines: tuple[int, ...]

    @property
    def only_moved(self) -> bool:
        return self.change == Status.RENUMBERED


class Changes:
    """What happened between two editions, by the engine's numbers."""

    def __init__(self, found: Diff) -> None:
        old, new = _origins(found.old), _origins(found.new)
        self._fates: dict[str, Match] = {}
        self._wholes: set[str] = set()
        for match in (change.match for change in found.changes):
            if match.status is Status.REFERENCES:
                continue
            for citation, origins in ((match.old, old), (match.new, new)):
                if citation is None:
                    continue
                # An added rule has no number that the engine knows, but what it is under may.
                if known := origins.get(citation, citation):
                    self._fates.setdefault(known, match)
                whole = directly_over(citation)
                self._wholes.add(origins.get(whole, whole) or "")

    def cited_by(self, ran: ScenarioRun) -> list[ChangedRule]:
        """Changes of wording come first: a rule that only moved still says the same."""
        lines: dict[str, list[int]] = {rule: [] for rule in ran.cited if self._has_changed(rule)}
        for line, rule in ran.named:
            # An expectation that names a rule is about everything under it.
            if any(covers(rule, changed) for changed in (*self._fates, *self._wholes)):
                lines.setdefault(rule, []).append(line)
        rules = [self._described(rule, tuple(lines[rule])) for rule in sorted(lines, key=_order)]
        return sorted(rules, key=lambda rule: rule.only_moved)

    def _has_changed(self, rule: str) -> bool:
        return rule in self._fates or rule in self._wholes

    def _described(self, rule: str, lines: tuple[int, ...]) -> ChangedRule:
        if match := self._fates.get(rule):
            return ChangedRule(rule, match.status, match.old, match.new, lines)
        return ChangedRule(rule, _PARTS, None, None, lines)


def _origins(edition: StoredEdition) -> dict[str, str | None]:
    return edition_differences(edition.document.game, edition.document.edition(edition.key)).origins


def _order(citation: str) -> list[str]:
    """17.3.9 before 17.3.10."""
    return [part.zfill(6) for part in citation.replace("(", ".").rstrip(")").split(".")]


@dataclass(frozen=True)
class Affected:
    heading: str
    about: Json
    rules: list[ChangedRule]

    def as_json(self) -> Json:
        return {**self.about, "rules": [asdict(rule) for rule in self.rules]}


def affected_scenarios(changes: Changes, suite: Suite) -> Iterator[Affected]:
    """Those that fail are among them, since they have a trace too."""
    for ran in suite.ran:
        if rules := changes.cited_by(ran):
            heading = f"{ran.place}: {ran.title}{'' if ran.passed else ' (fails)'}"
            yield Affected(heading, {**ran.as_json(), "passed": ran.passed}, rules)


def affected_rulings(
    changes: Changes, rulings: Iterable[Ruling], errors: list[InputError]
) -> Iterator[Affected]:
    """A ruling that can no longer be run is added to `errors`."""
    for ruling in rulings:
        name, suite = f"Ruling {ruling.id}", Suite(errors=errors)
        try:
            for scenario in loads(ruling.current.scenario, file=name):
                suite.add(attempt(scenario))
        except InputError as error:
            errors.append(error)
        if rules := [rule for ran in suite.ran for rule in changes.cited_by(ran)]:
            question = ruling.current.question
            about: Json = {"id": ruling.id, "question": question}
            yield Affected(f"{name}: {' '.join(question.split())}", about, rules)
