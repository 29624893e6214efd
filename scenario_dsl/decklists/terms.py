"""What a game tells the reader of deck lists: the words for its parts and its card types."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from scenario_dsl.syntax.words import key

#: Each type that a card may be.
Types = frozenset[str]


class Label(NamedTuple):
    """What a heading, a prefix or a tag says of a card."""

    part: str | None = None
    types: Types | None = None


def squeezed(name: str) -> str:
    """What two spellings of a name share, if case, spacing and punctuation may all differ."""
    return re.sub(r"""[\s\-'`´",.!?_/]""", "", key(name))


@dataclass(frozen=True)
class Terms:
    #: The part that cards are in until a heading says otherwise, and its usual size.
    main: str
    size: int
    #: The part that can have headings for types inside it. Any other ends at such a heading.
    side: str
    #: By `squeezed` wording.
    labels: Mapping[str, Label]
    #: Labels, `squeezed`, that players also use as a card's name.
    card_names: frozenset[str] = frozenset()

    def label(self, words: str) -> Label | None:
        """One label, or a part and then a type, as in "Sideboard Whispers"."""
        words = re.sub(r"[:()]", "", squeezed(words))
        for spelling in (words, re.sub("cards?$", "", words)):
            if spelling in self.labels:
                return self.labels[spelling]
        for start, first in self.labels.items():
            if first.part in (self.main, self.side) and words.startswith(start):
                second = self.labels.get(words.removeprefix(start))
                if second and not second.part:
                    return Label(first.part, second.types)
        return None
