"""How well a passage answers a query. docs/search-inside.md explains each kind of evidence."""

from collections import defaultdict
from collections.abc import Sequence, Set

from rules_text.model import Kind
from rulesite.search.catalogue import Catalogue, Holders, IndexedPassage, Question
from rulesite.search.query import Query

_LINE = 0.6  # the best single ask, title or sentence
_FOCUS = 0.4  # how far a line loses by saying other things too
_PAIRS = 0.25  # neighbouring words of the query that are neighbours in the passage too
_NAMED = 0.2  # the query is the title
_SECTION = 0.2  # the best three passages under the same parent
_ECHO = 0.05  # the second-best statement of the same rule
_BARE = 0.7  # what a heading keeps of its score
_HANDED_DOWN = 0.5  # how much of a heading's lead its first rule makes up
_MAIN_LEADS = 0.7  # the share of a restatement's score that the main statement needs
_RULING_COVERS = 0.5
_RULING_DECIDED = 1.3


def ranked(query: Query, shortlist: Sequence[IndexedPassage], catalogue: Catalogue) -> list[str]:
    """One passage for each rule, however often the book states it, the best first."""
    scores = _in_context(_scores(query, shortlist, catalogue), shortlist)
    groups: dict[str, list[str]] = defaultdict(list)
    for passage in sorted(shortlist, key=lambda passage: -scores[passage.id]):
        groups[passage.main].append(passage.id)
    order = sorted(groups, key=lambda main: -_together([scores[id_] for id_ in groups[main]]))
    return [_leader(main, groups[main], scores, catalogue) for main in order]


def _leader(main: str, group: list[str], scores: dict[str, float], catalogue: Catalogue) -> str:
    """The main statement, unless only a restatement says what was asked for."""
    best = next((id_ for id_ in group if catalogue.passages[id_].kind is not Kind.GLOSSARY), None)
    if best is None:
        return main if main in scores else group[0]
    return main if scores.get(main, 0) >= _MAIN_LEADS * scores[best] else best


def _together(scores: list[float]) -> float:
    return scores[0] + _ECHO * sum(scores[1:2])


def _scores(
    query: Query, shortlist: Sequence[IndexedPassage], catalogue: Catalogue
) -> dict[str, float]:
    weight = query.weight or 1
    pairs = {pair: catalogue.rarity.of(pair) for pair in query.pairs if pair in catalogue.rarity}
    return {passage.id: _score(query, weight, pairs, passage) for passage in shortlist}


def _in_context(scores: dict[str, float], shortlist: Sequence[IndexedPassage]) -> dict[str, float]:
    """Neighbours that match vouch for each other, and a heading gives way to its first rule."""
    sections: dict[str | None, list[float]] = defaultdict(list)
    for passage in shortlist:
        sections[passage.parent].append(scores[passage.id])
    support = {parent: sum(sorted(found)[-3:]) / 3 for parent, found in sections.items()}
    headings = {p.main: scores[p.id] for p in reversed(shortlist) if p.bare}
    result = {}
    for passage in shortlist:
        score = scores[passage.id]
        if passage.opens and passage.parent in headings:
            score += _HANDED_DOWN * max(headings[passage.parent] - score, 0)
        score += _SECTION * support[passage.parent]
        result[passage.id] = score * _BARE if passage.bare else score
    return result


# The functions below run for every passage of the shortlist. Their plain loops take a third of
# the time of `sum` and `max` over generators.


def _score(query: Query, weight: float, pairs: dict[str, float], passage: IndexedPassage) -> float:
    matches = passage.matches
    score = _LINE * _best_line(query, passage)
    for idea in query.ideas:
        best = 0.0
        for wording in idea:
            found = 0.0
            for term in wording:
                if term in matches:
                    found += wording[term] * matches[term]
            if found > best:
                best = found
        score += best
    for pair in pairs:
        if pair in matches:
            score += _PAIRS * pairs[pair] * matches[pair]
    return score / weight + (_NAMED if query.sequence in passage.names else 0)


def _best_line(query: Query, passage: IndexedPassage) -> float:
    """The one ask, title or sentence that says the most of the query, and little else."""
    best = 0.0
    for at, weight in _shared(query, passage.lines).items():
        if (score := weight * passage.line_trust[at]) > best:
            if weight < passage.line_weights[at]:
                score *= (weight / passage.line_weights[at]) ** _FOCUS
            if score > best:
                best = score
    return best


def _shared(query: Query, holders: Holders) -> dict[int, float]:
    """How much of the query each text says. An idea counts once, for its best wording there."""
    shared: dict[int, float] = {}
    for idea in query.ideas:
        best: dict[int, float] = {}
        for wording in idea:
            found: dict[int, float] = {}
            for term in wording:
                if term in holders:
                    for at in holders[term]:
                        found[at] = found.get(at, 0) + wording[term]
            if not best:
                best = found
            elif found:
                best.update([row for row in found.items() if row[1] > best.get(row[0], 0)])
        for at in best:
            shared[at] = shared.get(at, 0) + best[at]
    return shared


def matching_questions(query: Query, rules: Set[str], catalogue: Catalogue) -> list[Question]:
    """Those that have most of the query's words; first those that turn on one of `rules`."""
    enough = query.weight * _RULING_COVERS
    scored = []
    for at, shared in _shared(query, catalogue.question_holders).items():
        question = catalogue.questions[at]
        score = shared if question.rules.isdisjoint(rules) else shared * _RULING_DECIDED
        if score > enough:
            scored.append((-score, len(question.terms), at))
    return [catalogue.questions[at] for *_, at in sorted(scored)]
