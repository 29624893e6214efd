"""The Species in reach of a card. A word of printed text is one only if some card has it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from scenario_dsl.cardlists import species_named
from scenario_dsl.syntax import Statement, plain, quote, statements

Species = frozenset[str]


def species_in(found: Iterable[Statement]) -> Species:
    """The Species that these statements give their cards, on a `card` line or on the board."""
    return Species(name for statement in found for name in _species_on(statement))


def _species_on(statement: Statement) -> Iterator[str]:
    listing = False
    for before, word in pairwise(statement.words):
        if word.kind == "quoted":
            opening = before.value.lower()
            listing = opening == "species" or (listing and opening == "and")
            if listing and not statement.is_ability:
                yield plain(word.value)


def naming_species(text: str, species: Species) -> str:
    """A tidy text that reads the same by itself as it does with these Species in reach."""
    found = list(statements(text))
    unknown, lines = species - species_in(found), text.split("\n")
    head = None
    for statement in found:
        if not statement.is_ability:
            head = statement.words[-1] if statement.starts_with("card", "quoted") else None
        elif head and statement.starts_with("printed"):
            named = species_named([statement.words[-1].value], unknown)
            notes = "".join(f", naming species {quote(each)}" for each in named)
            line, end = lines[head.line - 1], head.end - 1
            lines[head.line - 1] = line[:end] + notes + line[end:]
            unknown -= set(named)
    return "\n".join(lines)
