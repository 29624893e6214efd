"""Which rule of one edition is which rule of another: the surest evidence first."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum

from rules_text.books import baseline
from rules_text.model import MARKS, Edition, Fingerprint, fingerprints_of, holder


class Status(StrEnum):
    ADDED = "added"
    REMOVED = "removed"
    REWORDED = "reworded"
    RENUMBERED = "renumbered"
    BOTH = "renumbered and reworded"
    REFERENCES = "references renumbered"  # it stayed, and follows rules that moved
    SAME = "unchanged"


@dataclass(frozen=True, slots=True)
class Match:
    """What became of one rule: its id in each edition that has it."""

    old: str | None
    new: str | None
    status: Status

    @property
    def reworded(self) -> bool:
        return self.status in (Status.REWORDED, Status.BOTH)

    @property
    def moved(self) -> bool:
        return self.status in (Status.RENUMBERED, Status.BOTH)


_ALIKE = 0.6  # the share of word pairs that makes two texts one rule, wherever they stand
_ALIKE_NEARBY = 0.3  # the same, under one heading
# These two bound the work for each rule, which keeps the whole near-linear.
_COMMON = 30  # a word pair in more unpaired rules than this suggests none of them
_CANDIDATES = 6


def match(old: Mapping[str, Fingerprint], new: Mapping[str, Fingerprint]) -> list[Match]:
    """Every id of both editions once, in the new order, with removed rules where they stood."""
    went = _Pairing(old, new).complete()
    came = {new_id: old_id for old_id, new_id in went.items()}
    removed_after: dict[str | None, list[Match]] = defaultdict(list)
    last = None
    for old_id in old:
        if old_id in went:
            last = went[old_id]
        else:
            removed_after[last].append(Match(old_id, None, Status.REMOVED))
    matches = removed_after[None]
    for new_id, after in new.items():
        was = came.get(new_id)
        status = Status.ADDED if was is None else _status(old[was], after, went)
        matches += [Match(was, new_id, status), *removed_after[new_id]]
    return matches


def _lost(old: Mapping[str, Fingerprint], new: Mapping[str, Fingerprint]) -> list[str]:
    """The ids of `old` that `new` has nothing like. The same number alone is no similarity."""
    went = _Pairing(old, new).complete()

    def is_kept(rule: Fingerprint, after: Fingerprint) -> bool:
        highest = max(rule.sample, default=MARKS)
        is_same = rule.digest == after.digest
        return is_same or _similarity(rule.marks(), after.marks(), highest) >= _ALIKE_NEARBY

    return [id_ for id_, rule in old.items() if not (id_ in went and is_kept(rule, new[went[id_]]))]


def _status(old: Fingerprint, new: Fingerprint, went: Mapping[str, str]) -> Status:
    def follows(before: str, after: str) -> bool:
        if before.startswith("("):
            return went.get(holder(old.id) + before) == holder(new.id) + after
        return went.get(before) == after

    references = zip(old.references, new.references, strict=True)
    if old.digest != new.digest or not all(a == b or follows(a, b) for a, b in references):
        return Status.REWORDED if old.id == new.id else Status.BOTH
    if old.id != new.id:
        return Status.RENUMBERED
    return Status.SAME if old.references == new.references else Status.REFERENCES


_Key = Callable[[Fingerprint, str | None], Hashable]


class _Pairing:
    def __init__(self, old: Mapping[str, Fingerprint], new: Mapping[str, Fingerprint]) -> None:
        self._all_old, self._all_new = old, new
        self._old, self._new = dict(old), dict(new)  # those not yet paired
        self._went: dict[str, str] = {}

    def complete(self) -> dict[str, str]:
        self._unique(lambda rule: rule.digest)
        self._unique(lambda rule: rule.id if _name(rule) else "")
        self._by_children()
        # Stock sentences recur, so the heading above them says which is which.
        self._in_order(lambda rule, parent: (rule.digest, parent, rule.id, rule.references))
        self._in_order(lambda rule, parent: (rule.digest, parent))
        self._in_order(lambda rule, parent: (_name(rule), parent) if _name(rule) else None)
        self._by_similarity()
        self._by_children()
        self._in_order(lambda rule, parent: (rule.digest, parent))
        self._in_order(lambda rule, parent: (rule.id, parent))
        return self._went

    def _pair(self, old_id: str, new_id: str) -> None:
        if old_id in self._old and new_id in self._new:
            del self._old[old_id], self._new[new_id]
            self._went[old_id] = new_id

    def _new_parent(self, old: Fingerprint) -> str | None:
        return self._went.get(old.parent, "?") if old.parent else None

    def _unique(self, key: Callable[[Fingerprint], str]) -> None:
        """Pairs rules that alone have their key, in both editions."""
        counts = Counter(map(key, [*self._old.values(), *self._new.values()]))
        news = {key(rule): rule.id for rule in self._new.values()}
        for old in list(self._old.values()):
            if (its := key(old)) and counts[its] == 2 and its in news:
                self._pair(old.id, news[its])

    def _in_order(self, key: _Key) -> None:
        """Pairs rules with equal keys, first with first. A key is given the new parent's id."""
        waiting: dict[Hashable, deque[str]] = defaultdict(deque)
        for new in self._new.values():
            waiting[key(new, new.parent)].append(new.id)
        for old in list(self._old.values()):
            if (its := key(old, self._new_parent(old))) and waiting[its]:
                self._pair(old.id, waiting[its].popleft())

    def _by_children(self) -> None:
        """A heading goes where most of what was under it went, if that place is free."""
        votes: dict[str | None, Counter[str | None]] = defaultdict(Counter)
        for old in reversed(list(self._all_old.values())):
            if old.id in votes and (parent := votes[old.id].most_common(1)[0][0]):
                self._pair(old.id, parent)
            if old.id in self._went:
                votes[old.parent][self._all_new[self._went[old.id]].parent] += 1

    def _by_similarity(self) -> None:
        for _, old_id, new_id in sorted(self._alike(), key=lambda found: -found[0]):
            self._pair(old_id, new_id)

    def _alike(self) -> Iterator[tuple[float, str, str]]:
        marks = {new.id: new.marks() for new in self._new.values()}
        holders: dict[int, list[str]] = defaultdict(list)
        for new_id, its in marks.items():
            for mark in its:
                holders[mark].append(new_id)
        for old in self._old.values():
            its = old.marks()
            rare = (holders[mark] for mark in sorted(its) if len(holders[mark]) <= _COMMON)
            shared = Counter(new_id for ids in rare for new_id in ids)
            candidates = [new_id for new_id, _ in shared.most_common(_CANDIDATES)]
            if old.id in marks:
                candidates.append(old.id)
            for new_id in candidates:
                similarity = _similarity(its, marks[new_id], max(old.sample, default=MARKS))
                nearby = self._new_parent(old) == self._new[new_id].parent
                if similarity >= (_ALIKE_NEARBY if nearby else _ALIKE):
                    similarity += 0.2 if nearby else 0
                    similarity += 0.05 if old.id == new_id else 0
                    yield similarity, old.id, new_id


def _name(rule: Fingerprint) -> str:
    """An entry's name, which identifies it as no number does."""
    inside = rule.id.partition("(")[2].rstrip(")")
    return "" if inside.isdigit() else inside


def _similarity(old: frozenset[int], new: frozenset[int], highest: int) -> float:
    """Dice's coefficient, over the marks up to the highest that a sample kept."""
    comparable = sum(mark <= highest for mark in new)
    return 2 * len(old & new) / (len(old) + comparable or 1)


# Whether a file can be another edition of a book, or is cut short, or is some other book

_SEVERAL = 5  # rules; fewer may well go from one edition to the next
_MUCH = 0.3  # of the rules
_MUCH_OF_THE_END = 0.1


def doubt_about(game: str, edition: Edition, other: Edition | None) -> str:
    """Why an edition may not belong beside `other` or, with none, beside the baseline."""
    if other:
        known, name = _rules(fingerprints_of(other)), f'the edition "{other.label}"'
    elif followed := baseline.unless_same(game, edition):
        known, name = _rules(followed), "the edition that Rulesite follows"
    else:
        return ""
    gone = set(_lost(known, fingerprints_of(edition)))
    at_the_end = next((n for n, id_ in enumerate(reversed(known)) if id_ not in gone), len(known))
    if len(gone) > len(known) / 2 or len(gone) >= max(_SEVERAL, _MUCH * len(known)):
        return (
            f"This file has only {len(known) - len(gone)} of the {len(known)} rules of {name}. "
            "It may be cut short, or be another game’s book."
        )
    if at_the_end >= max(_SEVERAL, _MUCH_OF_THE_END * len(known)):
        return f"This file lacks the last {at_the_end} rules of {name}. It may be cut short."
    return ""


def is_same_book(edition: Edition, other: Edition) -> bool:
    """Whether most of the rules of the shorter stand word for word in the longer."""
    ours, theirs = ({each.digest for each in fingerprints_of(e).values()} for e in (edition, other))
    return len(ours & theirs) > min(len(ours), len(theirs)) / 2


def _rules(parts: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
    """Without the chapters' own words, or the glossary, which some copies of a book leave out."""
    rules = {id_: part for id_, part in parts.items() if part.parent not in (None, "glossary")}
    return rules or parts
