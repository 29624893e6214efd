"""All that a search gives back."""

from dataclasses import dataclass

from rulesite.search.hits import Hit


@dataclass(frozen=True, slots=True)
class Ruling:
    """A scenario of the library, which its title names."""

    title: str
    question: str


@dataclass(frozen=True, slots=True)
class Answer:
    hits: tuple[Hit, ...] = ()
    notes: tuple[str, ...] = ()  # what was corrected or translated
    rulings: tuple[Ruling, ...] = ()
    terms: tuple[Hit, ...] = ()  # the glossary and keyword entries that the query names
