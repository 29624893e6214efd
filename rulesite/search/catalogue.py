"""All that ranking knows of one book."""

from collections import Counter
from dataclasses import dataclass
from math import log

from rules_text.model import Kind
from rulesite.search.slang import Slang
from rulesite.search.words import FAINT, Terms

_FAINTNESS = 0.4

Holders = dict[
    str, tuple[int, ...]
]  # for each term, the places in a list of the texts that have it


@dataclass(frozen=True, slots=True)
class Document:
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
    documents: dict[str, Document]
    restatements: dict[str, list[str]]  # under each main statement
    entries: dict[Terms, list[str]]  # the glossary and keyword entries under each name
    questions: list[Question]
    question_holders: Holders
    rarity: Rarity
    slang: Slang
    own_terms: frozenset[str]  # those of the book's titles and texts
    spellings: Counter[str]  # how many passages have each word, with its ending
    capitalised: frozenset[str]  # the words that the book writes with a capital
