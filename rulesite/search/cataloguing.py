"""From a book to its catalogue: which texts speak for a passage, and how loudly."""

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache
from statistics import fmean
from typing import NamedTuple, TypeVar

from rules_text.model import Block, Book, Kind, Passage, Style, holder
from rulesite.reference.cards import definition
from rulesite.reference.lookup import children, descendants, is_entry, layers, lineage, passage_at
from rulesite.search.catalogue import Catalogue, Document, Holders, Question, Rarity
from rulesite.search.hits import defining
from rulesite.search.library import Pointer, pointers
from rulesite.search.slang import Slang, slang_for
from rulesite.search.words import Terms, pairs, spellings, telling, terms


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


def catalogue(book: Book, pause: Callable[[], None]) -> Catalogue:
    """`pause` is called often, and may hold the work up."""
    passages = [p for p in descendants(book, None) if _is_searched(book, p)]
    passages += _items(book, passages)
    own = {p.id: [*_titles(book, p.id), *_texts(book, p.id)] for p in passages}
    wordings = {id_: _wording(texts) for id_, texts in paced(own.items(), pause)}
    own_terms = frozenset(term for wording in wordings.values() for term in wording.split())
    slang = _slang(book, list(wordings.values()), own_terms)
    library = list(paced(pointers(book), pause))
    asked = _asked(book, library)
    fields = {p.id: _fields(book, p, asked[p.id], slang) for p in paced(passages, pause)}
    rarity = _rarity(list(fields.values()))
    usual = {name: _usual_length(f[name] for f in fields.values()) for name in _FIELDS}
    documents = {
        p.id: Document(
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
    questions = [_question(book, pointer, slang) for pointer in library]
    return Catalogue(
        documents=documents,
        restatements=_restatements(documents.values()),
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
        for edition in layers(book)
        for step, _ in (edition.get(section.id) or section).steps()
        if (item := edition.part(step))
    }
    return list(found.values())


def _in_layers(book: Book, passage_id: str) -> list[Passage]:
    found = [passage for edition in layers(book) if (passage := edition.part(passage_id))]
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
    return next((child.id for layer in layers(book) for child in layer.children(passage_id)), None)


def _headings(book: Book, passage_id: str) -> list[str]:
    short = (text for text in _texts(book, passage_id) if len(text.split()) <= _HEADING_WORDS)
    return _titles(book, passage_id) or (list(short) if _first_child(book, passage_id) else [])


def _is_bare(book: Book, passage_id: str) -> bool:
    texts = _texts(book, passage_id)
    return bool(_first_child(book, passage_id)) and texts in ([], _headings(book, passage_id))


def _states_no_rule(book: Book, passage_id: str) -> bool:
    return _is_bare(book, passage_id) or passage_at(book, passage_id).kind is Kind.GLOSSARY


def _wording(texts: list[str]) -> str:
    return "\n".join(f" {' '.join(terms(text))} " for text in texts)


def _slang(book: Book, wordings: list[str], own_terms: frozenset[str]) -> Slang:
    whole = "".join(wordings)

    @cache
    def uses(expression: str) -> int:
        wanted = terms(expression)
        return whole.count(f" {' '.join(wanted)} ") if own_terms.issuperset(wanted) else 0

    return slang_for(book.game, uses)


def _asked(book: Book, library: list[Pointer]) -> dict[str, list[str]]:
    asked: dict[str, list[str]] = defaultdict(list)
    for pointer in library:
        for rule in pointer.rules:
            stands_alone = book.is_itemised or book.passage(rule) or book.card_of(rule)
            asked[rule if stands_alone else holder(rule)] += pointer.title, pointer.question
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
    defined = defining(book, passage_id)
    if defined and book.is_itemised and not book.passage(defined):
        return defined if defined in book else None
    for stated in filter(None, (defined, plain.restates if plain else None)):
        passage = book.passage(stated) or book.passage(holder(stated))
        if passage and passage.kind is not Kind.CHAPTER and not _is_bare(book, passage.id):
            return passage.id
    return defined if defined and _is_section(book, defined) else None


def _is_section(book: Book, passage_id: str) -> bool:
    passage = book.passage(passage_id)
    return passage is not None and passage.kind is Kind.RULE


def _restatements(documents: Iterable[Document]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for document in documents:
        if document.main != document.id:
            found.setdefault(document.main, []).append(document.id)
    return found


def _entries(book: Book, passages: list[Passage]) -> dict[Terms, list[str]]:
    found: dict[Terms, list[str]] = {}
    for entry in (each for each in passages if is_entry(each) and each.kind is not Kind.NOTE):
        name = book.title_of(entry.id).removesuffix(" X")  # "Burn X" is asked for as "burn".
        found.setdefault(telling(terms(name)), []).append(entry.id)
    return found


def _question(book: Book, pointer: Pointer, slang: Slang) -> Question:
    return Question(
        pointer.title,
        pointer.question,
        frozenset(_main(book, id_) for rule in pointer.rules for id_ in (rule, holder(rule))),
        tuple(dict.fromkeys(slang.in_book_words(f"{pointer.title} {pointer.question}"))),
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
