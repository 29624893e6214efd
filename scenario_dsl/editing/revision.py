"""A text before an edit and as it now stands, with the way from the one to the other."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scenario_dsl.editing.document import Document
from scenario_dsl.editing.edits import Edit, Edited
from scenario_dsl.editing.mentions import Placed
from scenario_dsl.syntax.words import Statement, Word, key


class Gone(NamedTuple):
    """A line that went with an edit."""

    line: str
    why: str


class Revision:
    def __init__(self, before: Document, edited: Edited) -> None:
        self.before = before
        self.gone: list[Gone] = []
        self._steps = [edited]
        self.now = Document(before.game, edited)
        #: What the edit itself took out.
        self.cards_out = [card for card in before.placed if not self.word_now(card.word)]
        self.names_out = {name for card in self.cards_out for name in card.names}
        self.lines_out = [line for line in before.script if not self.line_now(line)]
        self.renames = self._is_renaming()
        #: The cards of which it removed or retyped an ability.
        self.retexted = set() if self.renames else set(self._cards_with_other_text())

    @property
    def text(self) -> str:
        return str(self._steps[-1])

    def mend(self, edits: Iterable[Edit]) -> bool:
        """Whether there was anything to do."""
        if found := list(dict.fromkeys(edits)):
            self._steps.append(self.now.edited(*found))
            self.now = Document(self.before.game, self._steps[-1])
        return bool(found)

    def dropping(self, line: Statement, why: str) -> Edit:
        self.gone.append(Gone(self.now.typed(line.words), why))
        return self.now.deleting(line)

    def word_now(self, word: Word) -> Word | None:
        place: int | None = self.before.span([word])[0]
        for step in self._steps:
            place = None if place is None else step.place_of(place)
        return None if place is None else self.now.words_at.get(place)

    def line_now(self, line: Statement) -> Statement | None:
        found = next(filter(None, map(self.word_now, line.words)), None)
        return found and self.now.statement_at(found.line)

    def card_now(self, card: Placed) -> Placed | None:
        word = self.word_now(card.word)
        return next((placed for placed in self.now.placed if placed.word == word), None)

    def _is_renaming(self) -> bool:
        seats = (seat.head.words[1] for seat in self.before.seats)
        cards = (card.word for card in self.before.placed)
        pairs = ((word, self.word_now(word)) for word in (*seats, *cards))
        return any(now and key(now.value) != key(word.value) for word, now in pairs)

    def _cards_with_other_text(self) -> Iterator[str]:
        for name, card in self.before.cards.items():
            for line in card.abilities:
                now = self.line_now(line)
                if not now or self.now.typed(now.words) != self.before.typed(line.words):
                    yield name
