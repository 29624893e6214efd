"""Two editions compared, and the scenarios and rulings that cite what changed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, starmap

from rules_text.editions import Differences, EditionWarning, Match, Status, edition_differences
from rules_text.model import covers, directly_over
from rules_text.store import Change, Direction, Inventory, StoredEdition, compare, direction
from rulesite.event.log import Ruling
from rulesite.reference import Json, library_runs
from rulesite.suites import ScenarioRun, Suite
from scenario_dsl import InputError, loads
from scenario_dsl.library import has_engine
from scenario_dsl.running import attempt


@dataclass(frozen=True)
class AffectedInLibrary:
    title: str
    rules: list[str]  # the changed ones, as its trace cites them


@dataclass(frozen=True)
class Diff:
    old: StoredEdition
    new: StoredEdition
    changes: list[Change]
    #: Where the new edition is not the one that the engine and the plain edition follow.
    warnings: list[EditionWarning]

    @cached_property
    def rulings(self) -> list[AffectedInLibrary]:
        """Worked out only if asked for, since it runs the whole library."""
        game = self.new.document.game
        if not has_engine(game):
            return []
        changed = {each.id for each in self.warnings} | _as_the_engine_cites(self.old, self.changes)
        changed |= set(map(directly_over, changed))
        return [
            AffectedInLibrary(each.title, rules)
            for each in (library_runs(game) if changed else ())
            if (rules := sorted(changed.intersection(each.cited)))
        ]

    @property
    def counts(self) -> dict[Status, int]:
        counts = Counter(change.match.status for change in self.changes)
        return {status: counts[status] for status in Status if status is not Status.SAME}

    def as_json(self) -> Json:
        return {
            "game": self.new.document.game,
            "document": self.new.document.name,
            "old": self.old.label,
            "new": self.new.label,
            "direction": direction(self.old, self.new),
            "counts": self.counts,
            "changes": [_change_json(change) for change in self.changes],
            "edition_warnings": [asdict(warning) for warning in self.warnings],
            "rulings": [asdict(ruling) for ruling in self.rulings],
        }


@lru_cache(maxsize=8)
def diff(old: StoredEdition, new: StoredEdition) -> Diff:
    differences = _differences(new)
    warnings = differences.among(str(each.old or each.new) for each in differences.changes)
    return Diff(old, new, compare(old, new).changes, warnings)


def _differences(stored: StoredEdition) -> Differences:
    """From the edition that the engine follows."""
    return edition_differences(stored.document.game, stored.document.edition(stored.key))


def _as_the_engine_cites(old: StoredEdition, changes: list[Change]) -> set[str]:
    """The changed rules of the old edition, whose numbers need not be the engine's either."""
    origins = _differences(old).origins
    matches = (change.match for change in changes)
    ids = (each.old for each in matches if each.old and each.status is not Status.REFERENCES)
    return set(filter(None, (origins.get(citation, citation) for citation in ids)))


def place_of_change(match: Match) -> str:
    return f"{match.old} → {match.new}" if match.moved else str(match.new or match.old)


def _change_json(change: Change) -> Json:
    match = change.match
    return {
        "change": match.status,
        "old": match.old,
        "new": match.new,
        "old_text": change.before if match.old else None,
        "new_text": change.after if match.new else None,
        "words": [asdict(piece) for piece in change.words],
    }


def caution(old: StoredEdition, new: StoredEdition) -> str:
    """What a reader must know to take "added" and "removed" the right way round."""
    return {
        Direction.FORWARDS: "",
        Direction.BACKWARDS: f'This runs backwards: "{new.label}" is older than "{old.label}".',
        Direction.UNKNOWN: (
            f'No date or version tells which of "{old.label}" and "{new.label}" is the older.'
        ),
    }[direction(old, new)]


def unordered(editions: list[StoredEdition]) -> list[str]:
    """A sentence for each two neighbours whose order is only a guess."""
    sound = (each for each in editions if not each.is_damaged)
    return list(filter(None, starmap(caution, pairwise(sound))))


def editions_json(held: list[Inventory]) -> Json:
    def entry(each: StoredEdition) -> Json:
        return {"label": each.label, "imported": each.imported, "document": each.document.name}

    return {
        "editions": [
            {**entry(each), "current": each == one.current} for one in held for each in one.editions
        ],
        "removed": [entry(each) for one in held for each in one.removed],
        "notes": [sentence for one in held for sentence in unordered(one.editions)],
    }


@dataclass(frozen=True)
class ChangedRule:
    id: str  # as scenarios cite it, which need not be its number in either edition
    change: str
    old: str | None
    new: str | None
    #: The lines whose expectations name it.
    lines: tuple[int, ...]


class _ChangedRules:
    """What happened between two editions, by the engine's numbers."""

    def __init__(self, found: Diff) -> None:
        old, new = _differences(found.old).origins, _differences(found.new).origins
        self._matches: dict[str, Match] = {}
        #: The rules that have a changed part.
        self._wholes: set[str] = set()
        for match in (change.match for change in found.changes):
            if match.status is Status.REFERENCES:
                continue
            for citation, origins in ((match.old, old), (match.new, new)):
                if citation is None:
                    continue
                # An added rule has no number that the engine knows, but what it is under may.
                if known := origins.get(citation, citation):
                    self._matches.setdefault(known, match)
                whole = directly_over(citation)
                self._wholes.add(origins.get(whole, whole) or "")

    def cited_by(self, ran: ScenarioRun) -> list[ChangedRule]:
        """_ChangedRules of wording come first: a rule that only moved still says the same."""
        changed = {*self._matches, *self._wholes}
        lines: dict[str, list[int]] = {rule: [] for rule in ran.cited & changed}
        for line, rule in ran.named:
            # An expectation that names a rule is about everything under it.
            if any(covers(rule, each) for each in changed):
                lines.setdefault(rule, []).append(line)
        rules = [self._described(rule, tuple(lines[rule])) for rule in sorted(lines, key=_order)]
        return sorted(rules, key=lambda rule: rule.change == Status.RENUMBERED)

    def _described(self, rule: str, lines: tuple[int, ...]) -> ChangedRule:
        if match := self._matches.get(rule):
            return ChangedRule(rule, match.status, match.old, match.new, lines)
        return ChangedRule(rule, "parts changed", None, None, lines)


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


def affected_scenarios(found: Diff, suite: Suite) -> Iterator[Affected]:
    """Those that fail are among them, since they have a trace too."""
    changes = _ChangedRules(found)
    for ran in suite.ran:
        if rules := changes.cited_by(ran):
            heading = f"{ran.place}: {ran.title}{'' if ran.passed else ' (fails)'}"
            yield Affected(heading, {**ran.as_json(), "passed": ran.passed}, rules)


def affected_rulings(
    found: Diff, rulings: Iterable[Ruling], errors: list[InputError]
) -> Iterator[Affected]:
    """A ruling that can no longer be run is added to `errors`."""
    changes = _ChangedRules(found)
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
