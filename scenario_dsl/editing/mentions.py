"""The cards that a text puts on the board, and the words elsewhere that point at them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from scenario_dsl.syntax.words import Statement, Word, key, quote


class Placed(NamedTuple):
    """An entry on a board line, which may stand for several copies."""

    #: Its name, where it stands.
    word: Word
    label: str | None
    player: str | None
    zone: str
    colors: tuple[str, ...]
    #: The numbers of its copies, as `copy 2` counts them.
    copies: range

    @property
    def names(self) -> set[str]:
        return {key(name) for name in (self.word.value, self.label) if name}


class Mention(NamedTuple):
    """A quoted name, with the words around it that say which card of that name is meant."""

    statement: Statement
    word: Word
    player: str | None
    color: Word | None
    copy: Word | None
    #: All its words from the name on.
    words: Sequence[Word]

    def may_mean(self, placed: Placed) -> bool:
        return (
            key(self.word.value) in placed.names
            and (not self.copy or int(self.copy.value) in placed.copies)
            and (not self.color or not placed.colors or key(self.color.value) in placed.colors)
        )


def placed_cards(rows: Sequence[tuple[str | None, Statement, Any]]) -> list[Placed]:
    """`rows` are the board lines with their players, in the order in which copies are counted."""
    found: list[Placed] = []
    counts: dict[str, int] = {}
    for player, statement, row in rows:
        words = {(word.line, word.column): word for word in statement.words}
        for entry in (entry for entry in row.entries if entry.name):
            first = counts.get(key(entry.name), 0) + 1
            counts[key(entry.name)] = first + entry.copies - 1
            colors = [str(c) for d in entry.details if d.name == "colors" for c in d.value]
            word = words[entry.place.line, entry.place.column]
            copies = range(first, first + entry.copies)
            found.append(Placed(word, entry.label, player, row.what, tuple(colors), copies))
    return found


def reference_to(placed: Placed, board: Sequence[Placed]) -> str:
    """The words that point at this very card."""
    name = placed.word.value
    if placed.label or [other for other in board if key(name) in other.names] == [placed]:
        return quote(placed.label or name)
    return f"{quote(name)} copy {placed.copies.start}"


def mentions(statement: Statement, skipped: set[Word]) -> Iterator[Mention]:
    """`skipped` are the quoted words that bring in a card or name a player."""
    words, depth = statement.words, 0
    values = [word.value.lower() if word.kind != "quoted" else "" for word in words]
    for at, word in enumerate(words):
        depth += {"(": 1, ")": -1}.get(values[at], 0)
        if word.kind != "quoted" or word in skipped or depth or values[at - 1] == "as":
            continue
        end = at + 1
        color = copy = None
        if values[end : end + 3 : 2] == ["(", ")"]:
            color, end = words[end + 1], end + 3
        if values[end : end + 1] == ["copy"]:
            copy, end = words[end + 1], end + 2
        player = words[at - 2].value if values[at - 1] == "'s" else None
        yield Mention(statement, word, player, color, copy, words[at:end])
