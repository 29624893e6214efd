"""Two editions compared, with what that means for the library, for the page and the command."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cache, cached_property, lru_cache
from itertools import pairwise, starmap

from rules_text.editions import EditionWarning, Match, Status, edition_differences
from rules_text.model import directly_over
from rules_text.store import Change, Direction, Inventory, StoredEdition, compare, direction
from rulesite.reference.reports import Json
from scenario_dsl import Scenario, run
from scenario_dsl.library import library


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
        changed = {warning.id for warning in self.warnings}
        if library(game):
            changed |= _as_the_engine_cites(self.old, self.changes)
        changed |= set(map(directly_over, changed))
        return [
            AffectedInLibrary(scenario.title, rules)
            for scenario, cited in (_citations(game) if changed else ())
            if (rules := sorted(cited & changed))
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
            "changes": [change_json(change) for change in self.changes],
            "edition_warnings": [asdict(warning) for warning in self.warnings],
            "rulings": [asdict(ruling) for ruling in self.rulings],
        }


@lru_cache(maxsize=8)
def diff(old: StoredEdition, new: StoredEdition) -> Diff:
    game, comparison = new.document.game, compare(old, new)
    drift = edition_differences(game, new.document.edition(new.key))
    warnings = drift.among(str(each.old or each.new) for each in drift.changes)
    return Diff(old, new, comparison.changes, warnings)


def _as_the_engine_cites(old: StoredEdition, changes: list[Change]) -> set[str]:
    """The changed rules of the old edition, whose numbers need not be the engine's either."""
    origins = edition_differences(old.document.game, old.document.edition(old.key)).origins
    matches = (change.match for change in changes)
    ids = (each.old for each in matches if each.old and each.status is not Status.REFERENCES)
    return set(filter(None, (origins.get(citation, citation) for citation in ids)))


@cache
def _citations(game: str) -> list[tuple[Scenario, set[str]]]:
    return [(scenario, run(scenario).cited) for scenario in library(game)]


def place_of_change(match: Match) -> str:
    return f"{match.old} → {match.new}" if match.moved else str(match.new or match.old)


def change_json(change: Change) -> Json:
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
