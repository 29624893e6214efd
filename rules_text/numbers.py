"""Which citations exist in a game's shipped book, for callers that need no wording."""

import re
from functools import cache

from rules_text.citations import covers, directly_over
from rules_text.plain import BOOKS

_HEADING_OR_STEP = re.compile(r"^(?:#+ (\S+)|(?:- \()?(\d+)[.)]) ", re.MULTILINE)


@cache
def _citations(game: str) -> frozenset[str]:
    """Several times quicker than reading the edition, and every run of a scenario needs it."""
    found, passage = set(), ""
    for path in (BOOKS / game).glob("[0-9]*.md"):
        for heading, step in _HEADING_OR_STEP.findall(path.read_text(encoding="utf-8")):
            passage = heading or passage
            found.add(heading or f"{passage}({step})")
    return frozenset(found)


def is_rule(game: str, citation: str) -> bool:
    return citation in _citations(game)


def similar_rules(game: str, citation: str) -> list[str]:
    """What a citation that does not exist may have been meant for: its would-be siblings."""
    parent = directly_over(citation)
    siblings = sorted(known for known in _citations(game) if not parent or covers(parent, known))
    return siblings or sorted(_citations(game))
