"""The list as it was read, line by line, and the questions on it, in words."""

import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from scenario_dsl.decklists.doubts import Decider, Doubt, Option, Topic
from scenario_dsl.decklists.items import Card, Heading, Item, Line, Total
from scenario_dsl.decklists.lines import Typed
from scenario_dsl.decklists.names import Group
from scenario_dsl.decklists.report import Answer, ListedPart, Question, ReadLine, Remark
from scenario_dsl.decklists.terms import OUT, in_words, squeezed


def question(doubt: Doubt[object]) -> Question:
    why = Remark("The verdict turns on it.", lines=tuple(sorted(doubt.lines)))
    return Question(doubt.question, why, [_answer(doubt, o) for o in doubt.options], about="line")


def _answer(doubt: Doubt[object], option: Option[object]) -> Answer:
    return Answer(option.label or option.words[0].upper() + option.words[1:], doubt.answer(option))


class Transcript:
    def __init__(
        self, typed: Typed, items: Sequence[Item], cards: Sequence[Group], decider: Decider
    ) -> None:
        self._typed, self._decider = typed, decider
        self._items: dict[int, list[Item]] = defaultdict(list)
        for item in items:
            self._items[item.line.number].append(item)
        self._groups = {
            id(entry.card): (group, entry) for group in cards for entry in group.entries
        }
        keys = {key for group in cards for key in group.keys}
        self._unused = {told.line for told in typed.told} - {*decider.answered.values()}
        self._unused |= {
            said.line.number
            for said in typed.statements
            if said.name and squeezed(said.name) not in keys
        }

    def notes(self, asked: Collection[Topic]) -> Iterator[Remark]:
        for topic, (doubt, option) in self._decider.met.items():
            settled = topic in asked or topic in self._decider.answered
            if option.words == "not a card" and not settled:
                yield Remark(
                    f"“{doubt.subject}” was read as a title, a heading or a note, not a card.",
                    lines=doubt.lines,
                )
        if self._unused:
            said = "An answer that no longer fits any line of the list was not used."
            yield Remark(said, lines=tuple(sorted(self._unused)))

    def lines(self, parts: Sequence[ListedPart], asked: Collection[Topic]) -> list[ReadLine]:
        others: dict[int, list[Answer]] = defaultdict(list)
        open_lines = set()
        for topic, (doubt, chosen) in self._decider.met.items():
            if topic in asked:
                open_lines.add(doubt.lines[0])
            else:
                others[doubt.lines[0]] += [
                    Answer(f"Read as {option.words}", doubt.answer(option))
                    for option in doubt.options
                    if option is not chosen
                ]
        places = defaultdict(list)
        for part in parts:
            for card in part.cards:
                for number in card.lines:
                    places[number, card.name].append((part.title, card.type))
        return [
            ReadLine(n, _shown(line), *self._read_as(line, places), n in open_lines, others[n])
            for line in self._typed.lines
            if line.typed.strip() and (n := line.number)
        ]

    def _read_as(
        self, line: Line, places: dict[tuple[int, str], list[tuple[str, str | None]]]
    ) -> tuple[Literal["card", "heading", "total", "note", "answer"], str]:
        items = self._items[line.number]
        if not items:
            return "answer", "An answer, not used" if line.number in self._unused else "An answer"
        if found := [item for item in items if isinstance(item, Card)]:
            return "card", "; ".join(self._card(card, places) for card in found)
        if isinstance(item := items[0], Total):
            return "total", f"A total of {item.count}"
        if isinstance(item, Heading) and item.label:
            said = [item.label.part, item.label.types and in_words(item.label.types)]
            return "heading", f"Heading: {', '.join(str(each) for each in said if each)}"
        if isinstance(item, Heading) and not item.faint:
            return "heading", "A heading"
        return "note", "Not a card"

    def _card(self, card: Card, places: dict[tuple[int, str], list[tuple[str, str | None]]]) -> str:
        if id(card) not in self._groups:
            return f"{card.copies} x {card.name} ({OUT.lower()})"
        group, entry = self._groups[id(card)]
        found = places[card.line.number, group.name]
        part, kind = next((place for place in found if place[0] == entry.part), found[0])
        return f"{card.copies} x {group.name} ({part}{f', {kind}' if kind else ''})"


def _shown(line: Line) -> str:
    """Without the marks that would turn the words beside it around."""
    return "".join(c for c in line.typed.strip() if unicodedata.category(c) != "Cf")
