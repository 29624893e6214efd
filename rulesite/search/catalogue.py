"""All that ranking knows of one book, and how that is made from the book."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import groupby
from math import log
from operator import attrgetter
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from rules_text.model import Block, Book, Kind, Passage, Style, cited_ids, holder
from rulesite.reference import (
    children,
    defining_rule,
    definition,
    descendants,
    is_entry,
    lineage,
    passage_at,
)
from rulesite.search.words import (
    FAINT,
    Slang,
    Terms,
    pairs,
    phrase_of,
    slang_for,
    spellings,
    telling,
    terms,
)
from scenario_dsl.library import library_files
from scenario_dsl.loading import load

_FAINTNESS = 0.4

#: For each term, the places in a list of the texts that have it.
Holders = dict[str, tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class IndexedPassage:
    """A passage as search terms."""

    id: str
    kind: Kind
    main: str  # the passage that it is shown under: the one that it restates, else itself
    parent: str | None
    bare: bool  # it stands for a mere heading, or a glossary term with no rule
    opens: bool  # the first under its parent
    names: tuple[Terms, ...]  # its title in each layer
    wording: str  # every term of its titles and texts in order, for quoted phrases
    matches: dict[str, float]  # how well each term and each pair matches it, from 0 to 1
    lines: Holders  # of its short texts: asks, titles and sentences
    line_weights: list[float]  # how much each short text says in all
    line_trust: list[float]


@dataclass(frozen=True, slots=True)
class Question:
    """A scenario of the library."""

    title: str
    question: str
    rules: frozenset[str]  # the main statements of those that it cites
    terms: Terms  # each once


@dataclass(frozen=True)
class Rarity:
    passages: int
    counts: Counter[str]  # how many passages have each term, and each pair

    def __contains__(self, term: str) -> bool:
        return term in self.counts

    def of(self, term: str) -> float:
        """BM25's inverse document frequency."""
        count = self.counts[term]
        rarity = log(1 + (self.passages - count + 0.5) / (count + 0.5))
        return rarity * _FAINTNESS if term in FAINT else rarity


@dataclass(frozen=True)
class Catalogue:
    passages: dict[str, IndexedPassage]
    restatements: dict[str, list[str]]  # under each main statement
    entries: dict[Terms, list[str]]  # the glossary and keyword entries under each name
    questions: list[Question]
    question_holders: Holders
    rarity: Rarity
    slang: Slang
    own_terms: frozenset[str]  # those of the book's titles and texts
    spellings: Counter[str]  # how many passages have each word, with its ending
    capitalised: frozenset[str]  # the words that the book writes with a capital


def rule_defining(book: Book, citation: str) -> str | None:
    """A glossary term's rule: as the plain edition has it, else the first that the entry cites."""
    passage = book.passage(citation)
    if not passage or passage.kind is not Kind.GLOSSARY:
        return None
    return defining_rule(book, citation) or next(
        iter(cited_ids(passage.text, book, citation)), None
    )


# The library's questions

_CITING = re.compile(r"^\s*expect (?:rule|refused by) (\S+)", re.MULTILINE)


class _Example(NamedTuple):
    """A scenario of the library, with the rules that decide it."""

    title: str
    question: str
    rules: list[str]


def _library_examples(book: Book) -> Iterator[_Example]:
    """Of the rules that an expectation accepts, the first is taken as the one that decides."""
    for path in library_files(book.game):
        for title, question, typed in _as_typed(path):
            yield _Example(
                title, question, list(dict.fromkeys(filter(None, map(book.find, typed))))
            )


@cache
def _as_typed(path: Path) -> list[_Example]:
    """A file at a time, so that a build can pause between them, and keeps no scenario in memory."""
    # The cases of a table ask one question, so the first stands for all.
    firsts = [next(cases) for _, cases in groupby(load(path), key=attrgetter("line"))]
    return [_Example(s.title, s.question or "", _CITING.findall(s.text)) for s in firsts]


# From a book to its catalogue: which texts speak for a passage, and how loudly


class _Field(NamedTuple):
    weight: float
    evening: float  # BM25's b: how far a long field's counts are scaled down
    trust: float  # in one of its lines as a match for a whole query


_FIELDS = {
    "title": _Field(1.5, 0.5, 1.0),
    "asks": _Field(1.0, 0.4, 1.0),
    "text": _Field(1.0, 0.6, 0.8),
    "examples": _Field(0.4, 0.6, 0.4),
    "questions": _Field(0.3, 0.6, 0.8),
    "headings": _Field(1.1, 0.2, 0.0),
    "lead_in": _Field(0.35, 0.6, 0.0),
    "below": _Field(0.15, 0.8, 0.0),
}
_SATURATION = 1.2  # BM25's k1
_HEADING_WORDS = 6  # An untitled rule as short as this is a heading to those under it.
_LINES_IN_A_PART = 25  # With 8, a quick reference crowds out the rules that it sums up.
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n")
_CAPITALISED = re.compile(r"(?<=[a-z,:] )[A-Z][a-z]+")

_Fields = dict[str, list[Terms]]  # each field's lines
_Item = TypeVar("_Item")


def paced(items: Iterable[_Item], pause: Callable[[], None]) -> Iterator[_Item]:
    for item in items:
        pause()
        yield item


def catalogue_of(book: Book, pause: Callable[[], None]) -> Catalogue:
    """`pause` is called often, and may hold the work up."""
    passages = [p for p in descendants(book, None) if _is_searched(book, p)]
    passages += _items(book, passages)
    own = {p.id: [*_titles(book, p.id), *_texts(book, p.id)] for p in passages}
    wordings = {id_: _wording(texts) for id_, texts in paced(own.items(), pause)}
    own_terms = frozenset(term for wording in wordings.values() for term in wording.split())
    slang = _slang(book, list(wordings.values()), own_terms)
    library = list(paced(_library_examples(book), pause))
    asked = _asked(book, library)
    fields = {p.id: _fields(book, p, asked[p.id], slang) for p in paced(passages, pause)}
    rarity = _rarity(list(fields.values()))
    usual = {name: _usual_length(f[name] for f in fields.values()) for name in _FIELDS}
    indexed = {
        p.id: IndexedPassage(
            p.id,
            p.kind,
            _main(book, p.id),
            p.parent,
            _states_no_rule(book, _main(book, p.id)),
            _first_child(book, p.parent) == p.id,
            tuple(map(terms, [*_titles(book, p.id), *_subheads(p)])),
            wordings[p.id],
            _best_matches(_parts(p, fields[p.id]), usual),
            *_lines(fields[p.id], rarity),
        )
        for p in paced(passages, pause)
    }
    prose = ["\n".join(texts) for texts in own.values()]
    keywords = [book.title_of(p.id) for p in passages if p.kind is Kind.KEYWORD]
    questions = [_question(book, example, slang) for example in library]
    return Catalogue(
        passages=indexed,
        restatements=_restatements(indexed.values()),
        entries=_entries(book, passages),
        questions=questions,
        question_holders=_holders(question.terms for question in questions),
        rarity=rarity,
        slang=slang,
        own_terms=own_terms,
        spellings=_spellings([*prose, *(" ".join(_asks(book, p.id)) for p in passages)], slang),
        capitalised=_capitalised("\n".join(prose), keywords),
    )


def _is_searched(book: Book, passage: Passage) -> bool:
    """A chapter that is only a heading is found through what is under it."""
    is_heading = not _texts(book, passage.id) and _first_child(book, passage.id)
    return passage.kind is not Kind.CHAPTER or not is_heading


def _items(book: Book, sections: list[Passage]) -> list[Passage]:
    """Where only headings are numbered, a step or bullet can be a hit of its own. So can a note."""
    found = {
        step: item
        for section in sections
        if book.is_itemised or section.kind is Kind.CARD
        for edition in book.layers
        for step, _ in (edition.get(section.id) or section).steps()
        if (item := edition.part(step))
    }
    return list(found.values())


def _in_layers(book: Book, passage_id: str) -> list[Passage]:
    found = [passage for edition in book.layers if (passage := edition.part(passage_id))]
    return [_without_notes(book, card) for card in found] if passage_id in book.cards else found


def _without_notes(book: Book, card: Passage) -> Passage:
    """A card is found by what it is and does. Its notes speak for themselves."""
    defined = definition(book, card.id)
    facts = (*defined.classes, *defined.types, *defined.keywords) if defined else ()
    own = (block for block in card.blocks if block.number is None)
    return replace(card, blocks=(Block(Style.PARAGRAPH, " ".join(facts)), *own))


def _titles(book: Book, passage_id: str) -> list[str]:
    return list(dict.fromkeys(p.title for p in _in_layers(book, passage_id) if p.title))


def _texts(book: Book, passage_id: str) -> list[str]:
    return [passage.text for passage in _in_layers(book, passage_id) if passage.blocks]


def _asks(book: Book, passage_id: str) -> tuple[str, ...]:
    passage = book.plain.part(passage_id) if book.plain else None
    asks = passage.asks if passage else ()
    card = book.card_of(passage_id)
    if card and card != passage_id and passage:
        # A question about a card names it, though its note may say only "it".
        return (*asks, f"{book.cards[card]} {passage.title}")
    return asks


def _first_child(book: Book, passage_id: str | None) -> str | None:
    """Without listing them all, which each of a thousand glossary entries would do again."""
    return next((child.id for layer in book.layers for child in layer.children(passage_id)), None)


def _headings(book: Book, passage_id: str) -> list[str]:
    short = (text for text in _texts(book, passage_id) if len(text.split()) <= _HEADING_WORDS)
    return _titles(book, passage_id) or (list(short) if _first_child(book, passage_id) else [])


def _is_bare(book: Book, passage_id: str) -> bool:
    texts = _texts(book, passage_id)
    return bool(_first_child(book, passage_id)) and texts in ([], _headings(book, passage_id))


def _states_no_rule(book: Book, passage_id: str) -> bool:
    return _is_bare(book, passage_id) or passage_at(book, passage_id).kind is Kind.GLOSSARY


def _wording(texts: list[str]) -> str:
    return "\n".join(phrase_of(terms(text)) for text in texts)


def _slang(book: Book, wordings: list[str], own_terms: frozenset[str]) -> Slang:
    whole = "".join(wordings)

    @cache
    def uses(expression: str) -> int:
        wanted = terms(expression)
        return whole.count(phrase_of(wanted)) if own_terms.issuperset(wanted) else 0

    return slang_for(book.game, uses)


def _asked(book: Book, library: list[_Example]) -> dict[str, list[str]]:
    asked: dict[str, list[str]] = defaultdict(list)
    for example in library:
        for rule in example.rules:
            stands_alone = book.is_itemised or book.passage(rule) or book.card_of(rule)
            asked[rule if stands_alone else holder(rule)] += example.title, example.question
    return asked


def _fields(book: Book, passage: Passage, questions: list[str], slang: Slang) -> _Fields:
    above = [each for each in lineage(book, passage.id) if each.id != passage.id]
    # The text of a step's section is that of the other steps, which say nothing for this one.
    parent = _texts(book, above[-1].id) if above and book.passage(passage.id) else []
    below = (text for child in children(book, passage.id) for text in _texts(book, child.id)[:1])
    blocks = [block for layer in _in_layers(book, passage.id) for block in layer.blocks]
    return {
        "title": _sentences(_headings(book, passage.id)),
        "asks": list(map(slang.in_book_words, _asks(book, passage.id))),
        "text": _sentences(b.text for b in blocks if b.style is not Style.EXAMPLE),
        "examples": _sentences(b.text for b in blocks if b.style is Style.EXAMPLE),
        "questions": list(map(slang.in_book_words, questions)),
        "headings": _sentences(text for p in above for text in _headings(book, p.id)),
        "lead_in": _sentences(parent),
        "below": _sentences(below),
    }


def _sentences(texts: Iterable[str]) -> list[Terms]:
    return [sentence for text in texts for sentence in _sentences_of(text)]


@lru_cache(maxsize=256)  # A text speaks for its parent and its children too.
def _sentences_of(text: str) -> tuple[Terms, ...]:
    return tuple(telling(terms(line)) for line in _SENTENCE_END.split(text))


def _keys(name: str, lines: list[Terms]) -> Iterator[str]:
    """A field's terms and, if it speaks for the passage itself, its pairs."""
    for line in lines:
        yield from line
        if _FIELDS[name].trust:
            yield from map(sys.intern, pairs(line))


def _rarity(all_fields: list[_Fields]) -> Rarity:
    counts: Counter[str] = Counter()
    for fields in all_fields:
        own = (name for name in fields if _FIELDS[name].trust)
        counts.update({key for name in own for key in _keys(name, fields[name])})
    for fields in all_fields:  # A chapter's title may have a word that no passage has.
        counts.update({term for line in fields["headings"] for term in line if term not in counts})
    return Rarity(len(all_fields), counts)


def _usual_length(field: Iterable[list[Terms]]) -> float:
    return fmean([length for lines in field if (length := sum(map(len, lines)))] or [1])


def _matches(fields: _Fields, usual: dict[str, float]) -> dict[str, float]:
    """As in BM25F, a word's uses in every field add up before they are capped."""
    found: dict[str, float] = {}
    for name, lines in fields.items():
        weight, evening, _ = _FIELDS[name]
        length = sum(map(len, lines)) / usual[name]
        each = weight / (1 - evening + evening * length)
        for key in _keys(name, lines):
            found[key] = found.get(key, 0) + each
    # Most keys tie with others, and share one number in memory.
    match = {uses: uses / (uses + _SATURATION) for uses in set(found.values())}
    return {key: match[uses] for key, uses in found.items()}


def _subheads(passage: Passage) -> list[str]:
    blocks = passage.blocks if passage.kind is Kind.CHAPTER else ()
    return [block.text for block in blocks if block.style is Style.SUBHEAD]


def _parts(passage: Passage, fields: _Fields) -> list[_Fields]:
    """An appendix may run to pages. Weighed whole, it would lose to rules that match far less."""
    if passage.kind is not Kind.CHAPTER:
        return [fields]
    lines = fields["text"]
    starts = range(0, len(lines) or 1, _LINES_IN_A_PART)
    return [{**fields, "text": lines[start : start + _LINES_IN_A_PART]} for start in starts]


def _best_matches(parts: list[_Fields], usual: dict[str, float]) -> dict[str, float]:
    best, *others = (_matches(part, usual) for part in parts)
    for matches in others:
        best.update({key: match for key, match in matches.items() if match > best.get(key, 0)})
    return best


def _lines(fields: _Fields, rarity: Rarity) -> tuple[Holders, list[float], list[float]]:
    trusted = [(line, _FIELDS[n].trust) for n in fields if _FIELDS[n].trust for line in fields[n]]
    weights = [sum(map(rarity.of, dict.fromkeys(line))) for line, _ in trusted]
    return _holders(line for line, _ in trusted), weights, [trust for _, trust in trusted]


def _holders(texts: Iterable[Terms]) -> Holders:
    found: dict[str, list[int]] = {}
    for place, text in enumerate(texts):
        for term in dict.fromkeys(text):
            found.setdefault(term, []).append(place)
    return {term: _shared(tuple(places)) for term, places in found.items()}


@lru_cache(maxsize=1024)
def _shared(places: tuple[int, ...]) -> tuple[int, ...]:
    """One object for equal tuples: most are the same few, and they would fill megabytes."""
    return places


def _main(book: Book, passage_id: str) -> str:
    """Follows restatements, and a glossary term's rule, to the end."""
    seen = [passage_id]
    while (stated := _stated_in(book, seen[-1])) and stated not in seen:
        seen.append(stated)
    return seen[-1]


def _stated_in(book: Book, passage_id: str) -> str | None:
    """What sums up a whole section stands alone: a heading states nothing in its place."""
    plain = book.plain.get(passage_id) if book.plain else None
    defined = rule_defining(book, passage_id)
    if defined and book.is_itemised and not book.passage(defined):
        return defined if defined in book else None
    for stated in filter(None, (defined, plain.restates if plain else None)):
        passage = book.passage(stated) or book.passage(holder(stated))
        if passage and passage.kind is not Kind.CHAPTER and not _is_bare(book, passage.id):
            return passage.id
    section = book.passage(defined) if defined else None
    return defined if section and section.kind is Kind.RULE else None


def _restatements(indexed: Iterable[IndexedPassage]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for passage in indexed:
        if passage.main != passage.id:
            found.setdefault(passage.main, []).append(passage.id)
    return found


def _entries(book: Book, passages: list[Passage]) -> dict[Terms, list[str]]:
    found: dict[Terms, list[str]] = {}
    for entry in (each for each in passages if is_entry(each) and each.kind is not Kind.NOTE):
        name = book.title_of(entry.id).removesuffix(" X")  # "Burn X" is asked for as "burn".
        found.setdefault(telling(terms(name)), []).append(entry.id)
    return found


def _question(book: Book, example: _Example, slang: Slang) -> Question:
    return Question(
        example.title,
        example.question,
        frozenset(_main(book, id_) for rule in example.rules for id_ in (rule, holder(rule))),
        tuple(dict.fromkeys(slang.in_book_words(f"{example.title} {example.question}"))),
    )


def _spellings(texts: list[str], slang: Slang) -> Counter[str]:
    counts = Counter(word for text in texts for word in dict.fromkeys(spellings(text)))
    counts.update(word for word in slang.words if word not in counts)
    return counts


def _capitalised(prose: str, keywords: list[str]) -> frozenset[str]:
    lower = Counter(re.findall(r"\b[a-z]+", prose))
    upper = Counter(word.lower() for word in _CAPITALISED.findall(prose))
    names = {word for word in upper if upper[word] > lower[word]}
    return frozenset(names.union(keyword.lower() for keyword in keywords))
