"""From what was typed to its results, by way of the book's index."""

import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from threading import Condition, Lock

from rules_text.cache import cache_folder, cached, code_digest
from rules_text.model import PRINCIPLES, Book, Kind, holder
from rulesite.reference import (
    NO_CARDS,
    CardFilter,
    EventSet,
    definitions,
    descendants,
    reading_aids,
)
from rulesite.search import whoosh
from rulesite.search.catalogue import Catalogue, IndexedPassage, catalogue_of, paced
from rulesite.search.event_cards import matching_cards
from rulesite.search.query import Query, QueryReader, named_cards
from rulesite.search.ranking import matching_questions, ranked
from rulesite.search.results import CardHit, Results, card_hit, hit, rule_of
from rulesite.search.words import FAINT, phrase_of, terms

_log = logging.getLogger(__name__)


class _Index:
    """Of one version of one book."""

    def __init__(self, version: str, catalogue: Catalogue, files: whoosh.Files) -> None:
        self.version, self.catalogue = version, catalogue
        self._passages = list(catalogue.passages.values())
        self._shortlister = whoosh.Shortlister(files)

    def shortlist(self, query: Query) -> Iterator[IndexedPassage]:
        """The passages that have all its phrases and any of its terms, roughly the best first."""
        found = self._passages
        if query.ideas or not query.phrases:
            found = [found[place] for place in self._shortlister.shortlist(query.term_weights)]
        return (each for each in found if all(phrase in each.wording for phrase in query.phrases))


class _Awaited:
    """The games whose index a search is waiting for.

    Python runs one thread at a time, so any other build would take half the time from theirs.
    """

    def __init__(self) -> None:
        self._games: Counter[str] = Counter()
        self._changed = Condition()

    @contextmanager
    def waiting_for(self, game: str) -> Iterator[None]:
        self._count(game, 1)
        try:
            yield
        finally:
            self._count(game, -1)

    def give_way(self, game: str) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._games[game] or not self._games.total())

    def _count(self, game: str, change: int) -> None:
        with self._changed:
            self._games[game] += change
            self._changed.notify_all()


def _build(book: Book, pause: Callable[[], None]) -> tuple[Catalogue, whoosh.Files]:
    made = catalogue_of(book, pause)
    return made, whoosh.build(  # Pairs of terms are for ranking only.
        {key: match for key, match in passage.matches.items() if " " not in key}
        for passage in paced(made.passages.values(), pause)
    )


def _warn_unsaved(error: OSError) -> None:
    _log.warning(
        "The search index cannot be written in %s: %s. Search works, but every start will be "
        "slower until this user alone can write to that folder, and its disk has room.",
        cache_folder(),
        error.strerror,
    )


DEFAULT_LIMIT = 10
MAX_LIMIT = 100
_LONGEST_QUERY = 1000
_SHORTLIST = 100
_BESIDE = 3  # rulings, and terms
_LONGEST_NAME = 4
_RULES_OWN_WORDS = 3  # rules that have a phrase, for it to be theirs and not part of a name
_AHEAD_OF_A_NAME = 3  # hits
_CARDS_AHEAD_OF_RULES = 5


class Search:
    """Safe to share between threads. An index is loaded or built when it is first needed."""

    def __init__(self) -> None:
        self._indexes: dict[str, _Index] = {}  # the latest for each game
        self._opening: dict[str, Lock] = {}
        self._awaited = _Awaited()

    def prepare(self, book: Book) -> _Index:
        """A build that no search is waiting for stands still while a search waits for another."""
        with self._opening.setdefault(book.game, Lock()):
            if not (index := self._current(book)):
                pause = partial(self._awaited.give_way, book.game)
                pause()
                recipe = f"{code_digest()}{book.version}{definitions(book)}"
                build = partial(_build, book, pause)
                contents = cached(f"index.{book.game}", recipe, build, _warn_unsaved)
                index = self._indexes[book.game] = _Index(book.version, *contents)
            return index

    def _index_of(self, book: Book) -> _Index:
        if index := self._current(book):
            return index
        with self._awaited.waiting_for(book.game):
            return self.prepare(book)

    def _current(self, book: Book) -> _Index | None:
        index = self._indexes.get(book.game)
        return index if index and index.version == book.version else None

    def find(
        self,
        book: Book,
        query: str,
        limit: int = DEFAULT_LIMIT,
        only: CardFilter | None = None,
        event: EventSet = NO_CARDS,
    ) -> Results:
        """The best hits first. A rule's number gives that rule, then what is under it."""
        results = self._in_the_book(book, query, limit, only)
        if not event or (book.find(query) and reading_aids.is_rule_number(query)):
            return results
        kept = dict.fromkeys(only.event_cards(book, event)) if only else event.cards
        if query.strip():
            return self._with_cards(results, book, query[:_LONGEST_QUERY], limit, event, kept)
        cards = (card_hit(id_, event.cards[id_], set()) for id_ in (kept if only else ()))
        return Results(tuple(islice(chain(cards, results.hits), limit)))

    def _with_cards(
        self,
        results: Results,
        book: Book,
        query: str,
        limit: int,
        event: EventSet,
        kept: Collection[str],
    ) -> Results:
        """A card that the query names leads. One that only has its words follows the best rules."""
        catalogue = self._index_of(book).catalogue
        wanted = QueryReader(catalogue).read(query)
        found = matching_cards(event, query, wanted.sequence, catalogue.own_terms)
        typed = terms(query)
        is_a_term = typed in catalogue.entries or " ".join(typed) in catalogue.slang.translations
        is_about_rules = is_a_term or _is_about_rules(query, catalogue)
        whole = [id_ for id_ in found.named if terms(event.cards[id_].name) == typed]
        leading = whole if is_about_rules else [*found.named, *found.cited]
        first = list(dict.fromkeys(id_ for id_ in leading if id_ in kept))
        later = dict.fromkeys(id_ for each in found for id_ in each if id_ in kept)
        others = [id_ for id_ in later if id_ not in first]

        def hits(ids: Iterable[str]) -> Iterator[CardHit]:
            marks = wanted.marked | set(typed)
            return (card_hit(id_, event.cards[id_], marks) for id_ in ids)

        most = _CARDS_AHEAD_OF_RULES
        in_order = chain(
            hits(first[:most]),
            results.hits[:_AHEAD_OF_A_NAME],
            hits([*first[most:], *others[:_BESIDE]]),
            results.hits[_AHEAD_OF_A_NAME:],
            hits(others[_BESIDE:]),
        )
        # What was taken for a slip was part of a name.
        notes = () if found.named and not is_about_rules else results.notes
        return replace(results, hits=tuple(islice(in_order, limit)), notes=notes)

    def _in_the_book(self, book: Book, query: str, limit: int, only: CardFilter | None) -> Results:
        kept = dict.fromkeys(only.cards(book)) if only else None

        def is_kept(citation: str) -> bool:
            return kept is None or book.card_of(citation) in kept

        if kept is not None and not query.strip():
            return _listing(book, kept, limit)
        # A card's name may be a game term too, so it is searched for like other words.
        if (citation := book.find(query)) and citation not in book.cards:
            below = (passage.id for passage in descendants(book, citation))
            return _listing(book, filter(is_kept, chain([citation], below)), limit)
        index = self._index_of(book)
        catalogue = index.catalogue
        wanted = QueryReader(catalogue).read(query[:_LONGEST_QUERY])
        shortlist = (passage for passage in index.shortlist(wanted) if is_kept(passage.id))
        best = ranked(wanted, list(islice(shortlist, _SHORTLIST)), catalogue)
        # The rest follow in the shortlist's order, so that the limit never changes the ranking.
        cards = [*filter(is_kept, named_cards(book, query[:_LONGEST_QUERY]))] if book.cards else []
        ahead = (
            _AHEAD_OF_A_NAME if cards and not citation and _is_about_rules(query, catalogue) else 0
        )
        in_order = chain(best[:ahead], cards, best, (passage.id for passage in shortlist))
        deciding = {catalogue.passages[id_].main for id_ in best[:_BESIDE]}
        questions = matching_questions(wanted, deciding, catalogue)[:_BESIDE]
        named = _named_entries(wanted, catalogue)[:_BESIDE]
        shown = islice(_one_of_each(book, in_order, named, catalogue), limit)
        return Results(
            hits=tuple(hit(book, id_, wanted.marked, _also(id_, catalogue)) for id_ in shown),
            notes=() if cards and not ahead else tuple(wanted.notes),
            rulings=tuple(questions),
            terms=tuple(hit(book, id_, wanted.marked) for id_ in named),
        )


def _listing(book: Book, citations: Iterable[str], limit: int) -> Results:
    return Results(tuple(hit(book, citation, set()) for citation in islice(citations, limit)))


def _is_about_rules(typed: str, catalogue: Catalogue) -> bool:
    """Whether words that are part of a card's name are also the rules' own, as "chain" is."""
    phrase = phrase_of(terms(typed))
    rules = [passage for passage in catalogue.passages.values() if passage.kind is Kind.RULE]
    is_title = any(terms(typed) in rule.names for rule in rules)
    return is_title or sum(phrase in rule.wording for rule in rules) >= _RULES_OWN_WORDS


def _one_of_each(
    book: Book, best: Iterable[str], named: list[str], catalogue: Catalogue
) -> Iterator[str]:
    """One statement of each rule. A list's further entries go last, unless they are named."""
    stated: set[str] = set()
    rules: set[str] = set()
    further = []
    for id_ in best:
        if (main := catalogue.passages[id_].main) not in stated:
            stated.add(main)
            if (rule := _list_of(book, id_)) in rules and id_ not in named:
                further.append(id_)
            else:
                rules.add(rule)
                yield id_
    yield from further


def _list_of(book: Book, citation: str) -> str:
    """Each note and each principle answers a question of its own, so it stands alone."""
    stands_alone = book.card_of(citation) or holder(citation) == PRINCIPLES
    return citation if stands_alone else rule_of(book, citation)


def _also(id_: str, catalogue: Catalogue) -> tuple[str, ...]:
    """Two restatements may each repeat another part of a rule, so they do not list each other."""
    main = catalogue.passages[id_].main
    return tuple(catalogue.restatements.get(main, ())) if main == id_ else (main,)


def _named_entries(query: Query, catalogue: Catalogue) -> list[str]:
    """An entry for each term that the query names, the rarest first."""
    said = query.sequence
    names = dict.fromkeys(
        said[start : start + length]
        for start in range(len(said))
        for length in range(1, _LONGEST_NAME + 1)
    )
    found = [n for n in names if n in catalogue.entries and (n == said or not FAINT.issuperset(n))]
    found.sort(key=lambda name: -sum(map(catalogue.rarity.of, name)))
    return [catalogue.entries[name][0] for name in found]
