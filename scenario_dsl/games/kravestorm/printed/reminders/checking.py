"""Holds what a pair of brackets claims against the rulebook and the card."""

from collections.abc import Sequence

from engine.kravestorm.vocabulary import CardDefinition
from scenario_dsl.printed import Unreadable, Word


def check(
    words: Sequence[Word], card: CardDefinition, earlier: CardDefinition | None = None
) -> None:
    """Raises `Unreadable` unless the words only restate the rules or the card as read so far.

    `earlier` is the card as it was before the paragraph that has the brackets.
    """
    if words:
        raise Unreadable("These brackets are not known to be only a reminder.", words[0])
