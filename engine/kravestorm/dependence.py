"""Which values a continuous ability reads and changes, so that a circle of them can be cut."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.kravestorm.vocabulary import Continuous, Decree, Phrase, Test, ValueOf
from engine.kravestorm.vocabulary.instructions import parts_of

_NEGATION = frozenset({Decree.ETHOS_NEGATED, Decree.CANNOT_BE_NEGATED})


class Dependence(NamedTuple):
    reads: frozenset[object]
    changes: object


@lru_cache(maxsize=1024)
def of(ability: Continuous) -> Dependence:
    parts = parts_of(ability)
    reads: set[object] = {part.stat for part in parts if isinstance(part, Test | ValueOf)}
    reads |= {part.keyword for part in parts if isinstance(part, Phrase)}
    reads.discard(None)
    # Whatever it reads may come from an Ethos, and so depends on what is negated.
    if reads and ability.modifier in _NEGATION:
        reads |= _NEGATION
    return Dependence(frozenset(reads), getattr(ability.modifier, "stat", ability.modifier))


def circular(abilities: Sequence[Continuous]) -> list[Continuous]:
    """Those that change a value on which they depend, directly or through the others."""
    links = set(map(of, abilities))

    def follows(changed: object) -> set[object]:
        reached = {changed}
        while more := {link.changes for link in links if link.reads & reached} - reached:
            reached |= more
        return reached

    return [text for text in abilities if of(text).reads & follows(of(text).changes)]
