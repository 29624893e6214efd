"""Finds the event's own cards, by their names and by their text.

They are no part of a book's index, which takes seconds to build: an import shows at once.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple

from rules_text.model import Book, Kind
from rulesite.reference import EventSet, descendants
from rulesite.search.query import named_in
from rulesite.search.words import FAINT, Terms, phrase_of, telling, terms

_LONGEST_NAME = 8  # words
_QUOTATION = 4  # words in a row, for a query to be taken as quoting a card
_LONGEST_TITLE = 3  # words, for a rule to be about a word that cards use
_MOST_RULES = 12


class CardMatches(NamedTuple):
    """Ids of cards, the best first."""

    #: The whole query is its name, a part of that, or a slip for it.
    named: list[str]
    #: The query has its whole name among other words, or quotes its text.
    cited: list[str]
    #: It has every word of the query.
    described: list[str]


class _CardIndex:
    def __init__(self, cards: EventSet) -> None:
        self._ids = list(cards.cards)
        self._names = tuple(card.name for card in cards.cards.values())
        self._by_name = dict(zip(map(terms, self._names), self._ids, strict=True))
        self._wordings: dict[str, str] = {}
        self._holders: dict[str, set[str]] = defaultdict(set)
        for id_, card in cards.cards.items():
            self._wordings[id_] = phrase_of(terms(card.text))
            for term in terms(f"{card.name} {card.type_line} {card.text}"):
                self._holders[term].add(id_)

    def matches(self, query: str, mended: Terms, books_terms: Collection[str]) -> CardMatches:
        typed = terms(query)
        having = self._having(telling(typed)) or self._having(mended)
        phrase = phrase_of(typed)
        # The shorter the text, the more of it the query says.
        described = sorted(
            having,
            key=lambda id_: (phrase not in self._wordings[id_], len(self._wordings[id_]), id_),
        )
        is_long = len(typed) >= _QUOTATION
        quoted = [id_ for id_ in described if is_long and phrase in self._wordings[id_]]
        named = [self._ids[place] for place in named_in(query, self._names)]
        return CardMatches(named, [*self._mentioned(typed, books_terms), *quoted], described)

    def _having(self, wanted: Terms) -> set[str]:
        holders = [self._holders.get(term, set()) for term in wanted]
        return set.intersection(*holders) if holders else set()

    def _mentioned(self, typed: Terms, books_terms: Collection[str]) -> Iterator[str]:
        """A name of one word that the rules use too may be there as that word."""
        for start in range(len(typed)):
            for end in range(min(len(typed), start + _LONGEST_NAME), start, -1):
                name = typed[start:end]
                is_telling = telling(name) and (name[1:] or name[0] not in books_terms)
                if is_telling and name in self._by_name:
                    yield self._by_name[name]
                    break


_index_of = lru_cache(maxsize=8)(_CardIndex)


def matching_cards(
    cards: EventSet, query: str, mended: Terms, books_terms: Collection[str]
) -> CardMatches:
    """`mended` is the query in the book's own words, with its slips put right."""
    return _index_of(cards).matches(query, mended, books_terms)


def rules_behind(book: Book, text: str) -> list[str]:
    """The keywords, rules and terms that are named after words of a card's text, in that order."""
    # An amount may stand between the words of a name, as in "deal 2 damage".
    wording = phrase_of(tuple(term for term in telling(terms(text)) if not term.isdecimal()))
    found: dict[Terms, str] = {}
    passages = list(descendants(book, None))
    for kind in (Kind.KEYWORD, Kind.RULE, Kind.TERM):
        for passage in (each for each in passages if each.kind is kind):
            name = telling(terms(book.title_of(passage.id).removesuffix(" X")))
            is_a_name = 0 < len(name) <= _LONGEST_TITLE and not FAINT.issuperset(name)
            if is_a_name and passage.blocks and phrase_of(name) in wording:
                found.setdefault(name, passage.id)
    return list(found.values())[:_MOST_RULES]
