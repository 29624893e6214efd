"""What a continuous ability reads and changes, so that a circle of them can be cut."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Decree, Keyword, Role, Stat

#: These switch text on and off.
SWITCHES = frozenset(
    {Decree.ETHOS_NEGATED, Decree.TEXT_NEGATED, Decree.CANNOT_BE_NEGATED, Decree.ETHOS_STAYS_ACTIVE}
)
_MADE_OF: dict[object, set[object]] = {
    Stat.MISSING_HP: {Stat.MAX_HP},
    Stat.EMPTY_SLOTS: {Stat.GARRISON_LIMIT, Keyword.SLENDER, Keyword.ROBUST},
    Role.DAMAGED: {Stat.MAX_HP},
    Role.WITH_SOMA: set(v.SOMA),
    **{category: {v.Granted, *Keyword} for category in v.Ethos},
}


class Dependence(NamedTuple):
    reads: frozenset[object]
    changes: frozenset[object]


@lru_cache(maxsize=1024)
def of(ability: v.Continuous) -> Dependence:
    words = parts_of((ability.subject, ability.condition, getattr(ability.modifier, "amount", 0)))
    reads: set[object] = {word for word in words if isinstance(word, Stat | Keyword)}
    for word in words:
        if isinstance(word, Stat | Role | v.Ethos):
            reads |= _MADE_OF.get(word, set())
    changes = _changed_by(ability.modifier)
    # Whatever it reads may come from an Ethos, and so depends on what is switched off.
    if reads and changes & SWITCHES:
        reads |= SWITCHES
    return Dependence(frozenset(reads), changes)


def _changed_by(modifier: v.Modifier) -> frozenset[object]:
    match modifier:
        case v.Gets(changed) | v.Sets(changed):
            return frozenset({changed})
        case v.Loses(keyword):
            return frozenset({keyword})
        case v.Guarded(decree):
            return frozenset({decree})
        case v.Granted():
            return frozenset({v.Granted})
        case Decree.LOSES_SOMA:
            return v.SOMA
    return frozenset({modifier})


def circular(abilities: Sequence[v.Continuous]) -> list[v.Continuous]:
    """Those that change a value on which they depend, directly or through the others."""
    links = set(map(of, abilities))

    def follows(changed: frozenset[object]) -> frozenset[object]:
        reached = changed
        while more := {c for link in links if link.reads & reached for c in link.changes} - reached:
            reached |= more
        return reached

    return [text for text in abilities if of(text).reads & follows(of(text).changes)]
