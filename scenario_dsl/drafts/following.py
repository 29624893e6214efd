"""Carries the rest of a text through one edit, by what each line depends on.

A line depends on the cards and players that it names, on the action that it stands under, and on
the question or moment that it was written for. It follows them where it can, and else it goes.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from engine.kernel import Number
from engine.kernel.decisions import Declare
from rules_text.errors import InputError
from scenario_dsl.drafts.document import Document, split_at_commas
from scenario_dsl.drafts.edits import Edit, Edited
from scenario_dsl.drafts.mentions import Mention, Placed
from scenario_dsl.drafts.uses import Use, Uses
from scenario_dsl.exploration import Budget
from scenario_dsl.loader import loads
from scenario_dsl.open_lines import OR_ANY_OF, THE_ONLY_ONE
from scenario_dsl.scenario import Scenario
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake, MoreNeeded
from scenario_dsl.syntax.words import Statement, Word, key

_MAY_LAPSE = "given the chance, "
#: Each round reads the text again, and mends or takes out at least one line.
_MOST_ROUNDS = 60


class Gone(NamedTuple):
    """A line that went with an edit."""

    line: str
    why: str


class Change(NamedTuple):
    text: str
    gone: list[Gone]


def follow(before: Document, edited: Edited) -> Change:
    """Raises `InputError` if the edit would leave a text that cannot be read."""
    return Change(edited, []) if edited == before.text else _Following(before, edited).change()


class _Following:
    def __init__(self, before: Document, edited: Edited) -> None:
        self.before = before
        self.gone: list[Gone] = []
        self._steps: list[Edited] = []
        self._numbered: list[Mention] = []
        self._budget = Budget()
        self._apply(edited)
        #: What the edit itself took out.
        self._cards_out = [card for card in before.placed if not self._word_now(card.word)]
        self._lines_out = [line for line in before.script if not self._line_now(line)]
        self._names_out = {name for card in self._cards_out for name in card.names}
        self._renames = self._is_renaming()
        self._retexted = set() if self._renames else set(self._cards_with_other_text())

    def change(self) -> Change:
        self._mend(self._for_what_is_named())
        self._mend(self._for_what_stands_above())
        if isinstance(self._earlier, Scenario):
            for _ in range(_MOST_ROUNDS):
                if not self._mend(self._for_how_it_runs()):
                    break
                self._mend(self._for_what_stands_above())
            else:
                raise InputError("Too many lines depend on that. Change it in the text.")
        self._mend(self._for_unused_definitions())
        return Change(str(self._steps[-1]), self.gone)

    # Finding things again

    def _apply(self, edited: Edited) -> None:
        self._steps.append(edited)
        self.now = Document(self.before.game, edited)

    def _mend(self, edits: Iterator[Edit]) -> bool:
        if found := list(dict.fromkeys(edits)):
            self._apply(self.now.edited(*found))
        return bool(found)

    def _word_now(self, word: Word) -> Word | None:
        place: int | None = self.before.span([word])[0]
        for step in self._steps:
            place = None if place is None else step.place_of(place)
        return None if place is None else self.now.words_at.get(place)

    def _line_now(self, line: Statement) -> Statement | None:
        found = next(filter(None, map(self._word_now, line.words)), None)
        return found and self.now.statement_at(found.line)

    def _card_now(self, card: Placed) -> Placed | None:
        word = self._word_now(card.word)
        return next((placed for placed in self.now.placed if placed.word == word), None)

    def _is_renaming(self) -> bool:
        seats = (seat.head.words[1] for seat in self.before.seats)
        cards = (card.word for card in self.before.placed)
        pairs = ((word, self._word_now(word)) for word in (*seats, *cards))
        return any(now and key(now.value) != key(word.value) for word, now in pairs)

    def _cards_with_other_text(self) -> Iterator[str]:
        for name, card in self.before.cards.items():
            for line in card.abilities:
                now = self._line_now(line)
                if not now or self.now.typed(now.words) != self.before.typed(line.words):
                    yield name

    def _dropping(self, line: Statement, why: str) -> Edit:
        text = self.now.typed(line.words)
        if not any(gone == (text, why) for gone in self.gone):
            self.gone.append(Gone(text, why))
        return self.now.deleting(line)

    # What a line names

    def _for_what_is_named(self) -> Iterator[Edit]:
        for was in self.before.referring:
            line, mentions = self._line_now(was), list(self.before.mentions_in(was))
            lost = [mention for mention in mentions if self._is_lost(mention)]
            left = [w for w in self.before.players_in(was) if key(w.value) not in self.now.players]
            if line is None:
                if lost and was not in self._lines_out:
                    self.gone.append(Gone(self.before.typed(was.words), _removed(lost[0].word)))
            elif left and not self._renames and self._may_go(was):
                yield self._dropping(line, _removed(left[0]))
            elif lost:
                yield self._without(was, line, lost)
            else:
                yield from (edit for mention in mentions for edit in self._repointing(mention))

    def _may_go(self, line: Statement) -> bool:
        """A row of cards does not, unless they lie on another."""
        node = self.before.nodes[line.line]
        return not getattr(node, "entries", ()) or bool(node.host)

    def _meant(self, mention: Mention) -> list[Placed]:
        return [card for card in self.before.placed if mention.may_mean(card)]

    def _is_lost(self, mention: Mention) -> bool:
        meant = self._meant(mention)
        # A card can change hands in play, so its place on the board only narrows the field.
        meant = [card for card in meant if card.player == mention.player] or meant
        return bool(meant) and all(card in self._cards_out for card in meant)

    def _without(self, was: Statement, line: Statement, lost: list[Mention]) -> Edit:
        """Those declared along with a card that has gone are still declared."""
        why = _removed(lost[0].word)
        items = split_at_commas(line.words[line.words[0].value == "given" and 4 :])
        if _kind(self.before.nodes[was.line]) is Declare and items[1:] and not lost[1:]:
            kept = [m for m in self.before.mentions_in(was) if m not in lost]
            opening = self.before.span(was.words)[0]
            first = next(self.before.mentions_in(was))
            lead = self.before.text[opening : self.before.span(first.words)[0]]
            if len(kept) == len(items) - 1 and not any(m.copy or m.player for m in [first, *kept]):
                self.gone.append(Gone(f"{lead}{self.before.typed(lost[0].words)}", why))
                rest = ", ".join(self.before.typed(mention.words) for mention in kept)
                return self.now.replacing(line.words, lead + rest)
        return self._dropping(line, why)

    def _repointing(self, mention: Mention) -> Iterator[Edit]:
        """A copy's number and a card's colour are part of what it is called, and can change."""
        kept = [(card, now) for card in self._meant(mention) if (now := self._card_now(card))]
        if not kept:
            return
        was, now = kept[0]
        if mention.copy and (word := self._word_now(mention.copy)):
            number = now.copies.start + int(word.value) - was.copies.start
            if number != int(word.value):
                yield self.now.replacing([word], str(number))
        color = mention.color and self._word_now(mention.color)
        if color and now.colors and not any(key(color.value) in each.colors for _, each in kept):
            yield self.now.replacing([color], now.colors[0])

    def _for_unused_definitions(self) -> Iterator[Edit]:
        for name in self._names_out & self.now.cards.keys():
            card = self.now.cards[name]
            if not self.now.is_used(card):
                yield self._dropping(card.head, "no player has this card now")
                yield from map(self.now.deleting, card.abilities)

    # What a line stands under

    def _for_what_stands_above(self) -> Iterator[Edit]:
        action_went = line_went = False
        passes: list[Statement] = []
        for was in self.before.script:
            node, line = self.before.nodes[was.line], self._line_now(was)
            if isinstance(node, nodes.Act):
                action_went = line is None
            if isinstance(node, nodes.Refused):
                if line and (line_went or action_went):
                    yield self._dropping(line, "the line that it judged has gone")
                continue
            line_went = line is None
            if line and action_went and isinstance(node, _OWNED):
                yield self._dropping(line, "the action that it came under has gone")
            elif line and isinstance(node, nodes.Response) and node.action is None:
                passes.append(line)
                continue
            elif line is None and getattr(node, "action", None) and self._is_last_response(was):
                yield from (
                    self._dropping(p, "it led up to a response that has gone") for p in passes
                )
            passes = []

    def _is_last_response(self, was: Statement) -> bool:
        if not isinstance(self.before.nodes[was.line], nodes.Response):
            return False
        for later in (line for line in self.before.script if line.line > was.line):
            node = self.before.nodes[later.line]
            if isinstance(node, nodes.Act):
                break
            if isinstance(node, nodes.Response) and self._line_now(later):
                return False
        return True

    # What a line is used for

    @cached_property
    def _earlier(self) -> Scenario | InputError:
        return _first_scenario(self.before)

    @cached_property
    def _earlier_uses(self) -> Uses | None:
        assert isinstance(self._earlier, Scenario)
        try:
            return Uses(self._earlier, self.before.players.values(), Budget())
        except Mistake:
            return None

    def _for_how_it_runs(self) -> Iterator[Edit]:
        scenario = _first_scenario(self.now)
        if isinstance(scenario, InputError):
            yield self._for_mistake(scenario)
            return
        if not self.now.script:
            return
        try:
            uses = Uses(scenario, self.now.players.values(), self._budget)
        except MoreNeeded:
            return
        except Mistake as mistake:
            if self._earlier_uses:
                yield self._for_mistake(scenario.source.error(mistake))
            return
        origins = {line.line: was for was in self.before.script if (line := self._line_now(was))}
        for line in self.now.script:
            if edit := self._for_use(origins.get(line.line), line, uses.of[line.line]):
                yield edit
                return
        yield from self._for_expectations(uses, origins)

    def _for_mistake(self, error: InputError) -> Edit:
        """Mend or take out the line that the edit has spoilt."""
        line = self.now.statement_at(error.line or 0)
        was = next((each for each in self.before.referring if self._line_now(each) is line), None)
        if line and was and not self._renames:
            for edit in self._saying_which(was, error):
                return edit
            if self._may_go(was):
                return self._dropping(line, _clause(error.message))
        shown = f" It would spoil the line: {self.now.typed(line.words)}" if line else ""
        raise InputError(f"That change was not made. {error.message}{shown}")

    def _saying_which(self, was: Statement, error: InputError) -> Iterator[Edit]:
        """A name that meant the only such card needs its number, once there are several."""
        for mention in self.before.mentions_in(was):
            word, last = self._word_now(mention.word), self._word_now(mention.words[-1])
            meant = [(card, number) for card in self._meant(mention) for number in card.copies]
            if word and last and word.column == error.column and len(meant) == 1:
                now = self._card_now(meant[0][0])
                if now and not mention.copy and mention not in self._numbered:
                    self._numbered.append(mention)
                    yield self.now.appending([last], f" copy {now.copies.start}")

    def _for_use(self, was: Statement | None, line: Statement, use: Use) -> Edit | None:
        node = self.now.nodes[line.line]
        if isinstance(node, nodes.Expectation):
            return None
        earlier = self._earlier_uses.of[was.line] if was and self._earlier_uses else Use()
        if was and (why := self._why_stale(line, use, earlier)):
            return self._dropping(line, why)
        if 0 < use.unused < 1 and not _may_lapse(node) and not earlier.refused:
            start = self.now.span(line.words)[0]
            return (start, start, _MAY_LAPSE)
        if _may_lapse(node) and earlier.unused and use.moments and not use.unused:
            return (self.now.span(line.words)[0], self.now.span(line.words[4:])[0], "")
        return None

    def _why_stale(self, line: Statement, use: Use, earlier: Use) -> str | None:
        node = self.now.nodes[line.line]
        if use.unused == 1 and earlier.unused < 1 and not earlier.refused:
            return "nothing calls for it now"
        if self._renames:
            return None
        is_illegal = use.refused > (0 if _may_lapse(node) else use.unused)
        if is_illegal and not earlier.refused and self._is_refused_for_what_went(line, use):
            return _clause(use.reason)
        if not (use.moments and earlier.moments):
            return None
        if isinstance(node, nodes.Response):
            moved = not node.window and not use.moments & earlier.moments
            counted = use.refused or self._follows_a_pass(line) or self._is_about_what_went(earlier)
            return "the moment that it was for does not come now" if moved and counted else None
        return self._why_asked_again(line, use, earlier)

    def _is_refused_for_what_went(self, line: Statement, use: Use) -> bool:
        """Otherwise the play is illegal on the board as it now is, which is a ruling."""
        node = self.now.nodes[line.line]
        if isinstance(node, nodes.Choices) and _kind(node) is not Declare:
            return True
        words = {key(word.value) for word in line.words}
        labels = {
            key(ability.words[0].value)
            for name in self._retexted
            for ability in self.before.cards[name].abilities
        }
        if words & (self._names_out | self._retexted | labels):
            return True
        return bool(self._lines_out or self._dropped_a_line()) and use.refused == 1

    def _dropped_a_line(self) -> bool:
        played = (s for s in self.before.script if isinstance(self.before.nodes[s.line], _PLAYED))
        return any(not self._line_now(line) for line in played)

    def _follows_a_pass(self, line: Statement) -> bool:
        above = [self.now.nodes[s.line] for s in self.now.script if s.line < line.line][-1:]
        return any(isinstance(node, nodes.Response) and not node.action for node in above)

    def _is_about_what_went(self, use: Use) -> bool:
        return any(_names(about, self._names_out) for about, _ in use.moments)

    def _why_asked_again(self, line: Statement, use: Use, earlier: Use) -> str | None:
        if not use.moments & earlier.moments:
            return "it answered a question that is not asked there now"
        by_place = _kind(self.now.nodes[line.line]) is Number or self._is_asked_twice(earlier)
        if by_place and any(_names(about, self._retexted) for about, _ in earlier.moments):
            return "the text that it answered has changed"
        comment = self.now.comment_on(line)
        if comment == THE_ONLY_ONE and use.has_a_choice():
            return "there is now a choice to make"
        if comment.startswith(OR_ANY_OF) and use.tells_apart(_faces(comment)):
            return "it now matters which of those faces was rolled"
        return None

    def _is_asked_twice(self, use: Use) -> bool:
        assert self._earlier_uses
        return any((about, 1) in self._earlier_uses.asked for about, _ in use.moments)

    def _for_expectations(self, uses: Uses, origins: dict[int, Statement]) -> Iterator[Edit]:
        """They, and the answer in words, are about the board that they were written for."""
        earlier = self._earlier_uses
        failed_before = {failure.line for failure in earlier.failures()} if earlier else set()
        for failure in uses.failures():
            was, line = origins.get(failure.line), self.now.statement_at(failure.line)
            is_expectation = isinstance(self.now.nodes.get(failure.line), nodes.Expectation)
            if line and was and is_expectation and was.line not in failed_before:
                yield self._dropping(line, "it was about the board before this change")
        answers = list(self.now.starting_with("ruling"))
        if answers and earlier and not self._renames and earlier.summary != uses.summary:
            yield from (self._dropping(line, "the result has changed") for line in answers)


_OWNED = (nodes.Response, nodes.Choices, nodes.WhilePending)
_PLAYED = (nodes.Act, nodes.Response)


def _first_scenario(document: Document) -> Scenario | InputError:
    try:
        first = next(iter(loads(document.first_scenario)), None)
    except InputError as error:
        return error
    return (first.error or first) if first else InputError("There is no scenario here.")


def _kind(node: object) -> type | None:
    return node.choices[0].kind if isinstance(node, nodes.Choices) and node.choices else None


def _may_lapse(node: object) -> bool:
    parts = node.choices if isinstance(node, nodes.Choices) else [node]
    return any(getattr(part, "may_lapse", False) for part in parts)


def _names(words: str, names: set[str]) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", key(words)) for name in names)


def _faces(comment: str) -> list[int]:
    runs = re.findall(r"(\d{1,2})(?:[–-](\d{1,2}))?", comment)
    return [face for low, high in runs for face in range(int(low), int(high or low) + 1)]


def _removed(word: Word) -> str:
    return f"{word.value} was removed"


def _clause(sentence: str) -> str:
    return sentence.removesuffix(".")
