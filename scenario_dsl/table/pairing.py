"""Whether a list of names accounts for the cards of a zone that has no order."""

from collections.abc import Callable, Sequence
from typing import Any

from scenario_dsl.syntax.nodes import Ref


def each_names_one(
    refs: Sequence[Ref], cards: Sequence[Any], names: Callable[[Ref, Any], bool]
) -> bool:
    rest = list(cards)
    # The narrowest go first, so that a plain name cannot take a labelled card's place.
    for ref in sorted(refs, key=lambda ref: sum(names(ref, card) for card in cards)):
        match = next((card for card in rest if names(ref, card)), None)
        if match is None:
            return False
        rest.remove(match)
    return True
