"""A text before an edit and as it now stands, with the way from the one to the other."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from engine.kernel import Declare
from rules_text.errors import InputError
from scenario_dsl.editing.draft import BoardEntry, Draft, Edit, Edited, Mention, split_at_commas
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.words import Statement, Word, key


class DroppedLine(NamedTuple):
    """A line that went with an edit."""

    line: str
    why: str


class Revision:
    def __init__(self, before: Draft, edited: Edited) -> None:
        self.before = before
        self.gone: list[DroppedLine] = []
        self._steps = [edited]
        self.now = Draft(before.game, edited)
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
            self.now = Draft(self.before.game, self._steps[-1])
        return bool(found)

    def dropping(self, line: Statement, why: str) -> Edit:
        self.gone.append(DroppedLine(self.now.typed(line.words), why))
        return self.now.deleting(line)

    def word_now(self, word: Word) -> Word | None:
        place: int | None = self.before.span([word])[0]
        for step in self._steps:
            place = None if place is None else step.place_of(place)
        return None if place is None else self.now.words_at.get(place)

    def line_now(self, line: Statement) -> Statement | None:
        found = next(filter(None, map(self.word_now, line.words)), None)
        return found and self.now.statement_at(found.line)

    def card_now(self, card: BoardEntry) -> BoardEntry | None:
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


_OWNED = (nodes.Response, nodes.Choices, nodes.WhilePending)


class Ties:
    """Each `for_` method gives the edits that one kind of tie calls for."""

    def __init__(self, edit: Revision) -> None:
        self.edit = edit
        self.before = edit.before
        self._numbered: list[Mention] = []

    def for_what_is_named(self) -> Iterator[Edit]:
        edit = self.edit
        for was in self.before.referring:
            line, mentions = edit.line_now(was), list(self.before.mentions_in(was))
            lost = [mention.word for mention in mentions if self._is_lost(mention)]
            left = [w for w in self.before.players_in(was) if key(w.value) not in edit.now.players]
            if line is None:
                if lost and was not in edit.lines_out:
                    edit.gone.append(DroppedLine(self.before.typed(was.words), _removed(lost[0])))
            elif left and not edit.renames and self._may_go(was):
                yield edit.dropping(line, _removed(left[0]))
            elif lost and not self._declares_others(was, lost):
                yield edit.dropping(line, _removed(lost[0]))
            else:
                yield from (self._undeclaring(line, word) for word in lost)
                yield from (each for mention in mentions for each in self._repointing(mention))

    def _may_go(self, line: Statement) -> bool:
        """A row of cards does not, unless they lie on another."""
        node = self.before.nodes[line.line]
        return not getattr(node, "entries", ()) or bool(node.host)

    def _meant(self, mention: Mention) -> list[BoardEntry]:
        return [card for card in self.before.placed if mention.may_mean(card)]

    def _is_lost(self, mention: Mention) -> bool:
        meant = self._meant(mention)
        # A card can change hands in play, so its place on the board only narrows the field.
        meant = [card for card in meant if card.player and card.player == mention.player] or meant
        return bool(meant) and all(card in self.edit.cards_out for card in meant)

    def _declares_others(self, was: Statement, lost: list[Word]) -> bool:
        """Those declared along with a card that has gone are still declared."""
        others = [m for m in self.before.mentions_in(was) if m.word not in lost]
        return kind_of(self.before.nodes[was.line]) is Declare and bool(others) and not lost[1:]

    def _undeclaring(self, line: Statement, lost: Word) -> Edit:
        now, word = self.edit.now, self.edit.word_now(lost)
        verb = next(at for at, each in enumerate(line.words) if key(each.value) == "with")
        items = split_at_commas(line.words[verb + 1 :])
        item = next(item for item in items if word in item)
        said = f"{now.typed(line.words[: verb + 1])} {now.typed(item)}"
        self.edit.gone.append(DroppedLine(said, _removed(lost)))
        return now.leaving_out(item, items)

    def _repointing(self, mention: Mention) -> Iterator[Edit]:
        """A copy's number and a card's colour are part of what it is called, and can change."""
        kept = [(card, now) for card in self._meant(mention) if (now := self.edit.card_now(card))]
        if not kept:
            return
        was, now = kept[0]
        if mention.copy and (word := self.edit.word_now(mention.copy)):
            number = now.copies.start + int(word.value) - was.copies.start
            if number != int(word.value):
                yield self.edit.now.replacing([word], str(number))
        color = mention.color and self.edit.word_now(mention.color)
        if color and now.colors and not any(key(color.value) in each.colors for _, each in kept):
            yield self.edit.now.replacing([color], now.colors[0])

    def for_unused_definitions(self) -> Iterator[Edit]:
        for name in self.edit.names_out & self.edit.now.cards.keys():
            card = self.edit.now.cards[name]
            if not self.edit.now.is_used(card):
                yield self.edit.dropping(card.head, "no player has this card now")
                yield from map(self.edit.now.deleting, card.abilities)

    def for_what_stands_above(self) -> Iterator[Edit]:
        action_went = line_went = False
        passes: list[Statement] = []
        for was in self.before.script:
            node, line = self.before.nodes[was.line], self.edit.line_now(was)
            if isinstance(node, nodes.Act):
                action_went = line is None
            if isinstance(node, nodes.Refused):
                if line and (line_went or action_went):
                    yield self.edit.dropping(line, "the line that it judged has gone")
                continue
            line_went = line is None
            if line and action_went and isinstance(node, _OWNED):
                yield self.edit.dropping(line, "the action that it came under has gone")
            elif line and isinstance(node, nodes.Response) and node.action is None:
                passes.append(line)
                continue
            elif line is None and getattr(node, "action", None) and self._is_last_response(was):
                yield from (
                    self.edit.dropping(p, "it led up to a response that has gone") for p in passes
                )
            passes = []

    def _is_last_response(self, was: Statement) -> bool:
        if not isinstance(self.before.nodes[was.line], nodes.Response):
            return False
        for later in (line for line in self.before.script if line.line > was.line):
            node = self.before.nodes[later.line]
            if isinstance(node, nodes.Act):
                break
            if isinstance(node, nodes.Response) and self.edit.line_now(later):
                return False
        return True

    def for_mistake(self, error: InputError) -> Edit:
        """Mend or take out the line that the edit has spoilt."""
        line = self.edit.now.statement_at(error.line or 0)
        was = next(
            (each for each in self.before.referring if self.edit.line_now(each) is line), None
        )
        if line and was and not self.edit.renames:
            for edit in self._saying_which(was, error):
                return edit
            if self._may_go(was):
                return self.edit.dropping(line, error.message.removesuffix("."))
        shown = f" It would spoil the line: {self.edit.now.typed(line.words)}" if line else ""
        raise InputError(f"That change was not made. {error.message}{shown}")

    def _saying_which(self, was: Statement, error: InputError) -> Iterator[Edit]:
        """A name that meant the only such card needs its number, once there are several."""
        for mention in self.before.mentions_in(was):
            word, last = self.edit.word_now(mention.word), self.edit.word_now(mention.words[-1])
            meant = [(card, number) for card in self._meant(mention) for number in card.copies]
            if word and last and word.column == error.column and len(meant) == 1:
                now = self.edit.card_now(meant[0][0])
                if now and not mention.copy and mention not in self._numbered:
                    self._numbered.append(mention)
                    yield self.edit.now.appending([last], f" copy {now.copies.start}")


def kind_of(node: object) -> type | None:
    return node.choices[0].kind if isinstance(node, nodes.Choices) and node.choices else None


def _removed(word: Word) -> str:
    return f"{word.value} was removed"
