"""All that ranking knows of one book, and its file beside the Whoosh index."""

import pickle
from collections import Counter
from dataclasses import dataclass
from math import log
from pathlib import Path

from rules_text.model import Kind
from rulesite.search._slang import Slang
from rulesite.search._words import FAINT, Terms

_FILE = "catalogue.pickle"
_FAINTNESS = 0.4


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
    frequencies: dict[str, float]  # of terms and of pairs, weighted by field and by length
    lines: dict[str, list[int]]  # for each term, which of its short texts have it
    line_weights: list[float]  # how much each short text says in all
    line_trust: list[float]


@dataclass(frozen=True, slots=True)
class Question:
    """A scenario of the library."""

    title: str
    question: str
    rules: frozenset[str]  # the main statements of those that it cites
    terms: frozenset[str]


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
    rarity: Rarity
    slang: Slang
    own_terms: frozenset[str]  # those of the book's titles and texts
    spellings: Counter[str]  # how many passages have each word, with its ending
    capitalised: frozenset[str]  # the words that the book writes with a capital

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_bytes(pickle.dumps(self))

    @staticmethod
    def load(folder: Path) -> "Catalogue":
        catalogue: Catalogue = pickle.loads((folder / _FILE).read_bytes())
        return catalogue
