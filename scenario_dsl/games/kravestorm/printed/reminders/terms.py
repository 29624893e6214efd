"""The form that a reminder's meaning has."""

from collections.abc import Iterator
from typing import NamedTuple

from scenario_dsl.printed import Word


class Term(NamedTuple):
    """A verb or a noun with all that is said of it; a role with what fills it; or a lone word."""

    name: str
    parts: tuple["Term", ...] = ()

    def has(self, name: str) -> bool:
        return any(part.name == name for part in self.parts)

    def plus(self, *parts: "Term") -> "Term":
        return Term(self.name, (*self.parts, *parts))

    def walk(self) -> Iterator["Term"]:
        """Itself and all that is in it, in the order said."""
        yield self
        for part in self.parts:
            yield from part.walk()

    def __str__(self) -> str:
        return f"{self.name}({' '.join(map(str, self.parts))})" if self.parts else self.name


class Claim(NamedTuple):
    term: Term
    #: Where it starts.
    word: Word
    is_command: bool = False
    #: The term that it explains, as in "To Forecast 3, ...".
    heading: Term | None = None
    #: The conditions of the clause before it, which may hold for it too.
    carried: tuple[Term, ...] = ()


class Misparsed(Exception):
    """The grammar takes the words in this way, but English does not."""


def role(name: str, filler: Term) -> Term:
    return Term(name, (filler,))


NOT, YOU = Term("not"), Term("you")
PRONOUNS = ("pronoun", "they")
#: "This" is `near`. A noun that is counted has `a` whenever it is singular.
ARTICLES = ("the", "near", "a", "plural")
#: What a card does. The subject of these is their doer, even with no object.
CARD_VERBS = frozenset(
    """absorb attack be contain cost deal defend do gain have ignore include keep need occupy
    produce share skip take""".split()  # noqa: SIM905
)
