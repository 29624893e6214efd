"""Which of a set's cards are built, and which of their notes a suite demonstrates."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from rules_text.books.plain import about
from rules_text.model.passages import Edition, Item
from rulesite.suites.suite import Ran, Suite
from scenario_dsl.library import set_cards


class NoteStatus(StrEnum):
    """A note has the first of these that applies to it, but a mistaken one cannot be proved."""

    DEMONSTRATED = "demonstrated"
    MISTAKEN = "mistaken"
    INERT = "inert"
    LEFT_OVER = "left_over"

    @property
    def label(self) -> str:
        return self.replace("_", " ").capitalize()


@dataclass(frozen=True)
class CoveredNote:
    id: str
    title: str
    status: NoteStatus
    reason: str | None  # why it is mistaken or inert
    scenarios: list[Ran]


@dataclass(frozen=True)
class CoveredCard:
    id: str
    name: str
    built: bool | None  # None for an entry that is no card, such as a keyword's
    notes: list[CoveredNote]


class CardCoverage:
    """False for a game that has no cards."""

    def __init__(self, game: str, edition: Edition, suite: Suite) -> None:
        sections = map(edition.children, about(game).keyword_rules)
        keywords = {rule.title for section in sections for rule in section}
        built: dict[str, bool | None] = {
            card.id: None for card in edition.cards() if card.title in keywords
        }
        built.update((card.id, card.built) for card in set_cards(game).values())
        shown = suite.demonstrating()
        self.cards = [
            CoveredCard(
                card.id,
                card.title,
                built.get(card.id, False),
                [
                    _note(edition.item(id_) or Item(id_), shown.get(id_, []))
                    for id_, _ in card.steps()
                ],
            )
            for card in edition.cards()
        ]
        self.notes = [note for card in self.cards for note in card.notes]

    def __bool__(self) -> bool:
        return bool(self.cards)

    def built(self) -> list[CoveredCard]:
        return [card for card in self.cards if card.built]

    def not_built(self) -> list[CoveredCard]:
        return [card for card in self.cards if card.built is False]

    def counts(self) -> dict[NoteStatus, int]:
        found = Counter(note.status for note in self.notes)
        return {status: found[status] for status in NoteStatus}

    def left_over(self, cards: list[CoveredCard]) -> list[CoveredNote]:
        return [
            note for card in cards for note in card.notes if note.status is NoteStatus.LEFT_OVER
        ]


def _note(marks: Item, scenarios: list[Ran]) -> CoveredNote:
    applies = {
        NoteStatus.DEMONSTRATED: scenarios and not marks.mistaken,
        NoteStatus.MISTAKEN: marks.mistaken,
        NoteStatus.INERT: marks.inert,
    }
    status = next((status for status in applies if applies[status]), NoteStatus.LEFT_OVER)
    return CoveredNote(marks.id, marks.title, status, marks.mistaken or marks.inert, scenarios)
