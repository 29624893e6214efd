"""What a listed card's printed text is read as."""

from dataclasses import dataclass
from typing import Literal

from scenario_dsl.cardlists import CardList, ListedCard


@dataclass(frozen=True)
class ListedReading:
    status: Literal["read", "defined", "unread"]
    #: The lines that its text is read as.
    reading: tuple[str, ...]
    #: The sentences that are not read.
    unread: tuple[str, ...]
    #: What a scenario, a link or a ruling carries of it: its `card` line, and its reading.
    definition: str


def reading_of(cards: CardList, card: ListedCard) -> ListedReading:
    return ListedReading("unread" if card.printed else "read", (), card.printed, card.as_printed)
