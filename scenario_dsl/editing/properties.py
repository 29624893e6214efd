"""The list of properties on a `card` line, or in brackets after a card on the board."""

from collections.abc import Callable, Mapping, Sequence

from scenario_dsl.editing.document import Document, split_at_commas
from scenario_dsl.editing.edits import Edit
from scenario_dsl.syntax.words import Word

#: Properties whose value is a bare word, which is no part of their name.
_BEFORE_A_WORD = (["owned", "by"], ["attaches", "to"], ["attacks"])


class Properties:
    """A list such as `kraver, hp 3, wasted`, and how to put another in its place."""

    def __init__(
        self, document: Document, words: Sequence[Word], write: Callable[[str], Edit]
    ) -> None:
        self.items: dict[str, str] = {}
        for place, item in enumerate(split_at_commas(words)):
            name = _name_of(item)
            # A repeated property, or one that opens with a number, goes by its place.
            self.items[name if name and name not in self.items else f"#{place}"] = document.typed(
                item
            )
        self._write = write

    def one_of(self, names: Sequence[str]) -> str | None:
        return next((name for name in self.items if name in names), None)

    def number(self, name: str) -> int | None:
        rest = self.items.get(name, "").split()[len(name.split()) :]
        return (
            int(rest[0])
            if rest and rest[0].removeprefix("-").isdecimal() and len(rest[0]) < 9
            else None
        )

    def setting(self, changes: Mapping[str, str | None]) -> Edit:
        return self._write(", ".join(filter(None, {**self.items, **changes}.values())))

    def setting_number(self, name: str, value: str) -> Edit:
        """Whatever follows the number, such as a type of Nekthar, stays."""
        rest = self.items.get(name, "").split()[len(name.split()) + 1 :]
        return self.setting({name: " ".join((name, value, *rest))})


def _name_of(item: list[Word]) -> str:
    words: list[str] = []
    for word in item:
        if word.kind != "word" or word.value.lower() == "x" or words in _BEFORE_A_WORD:
            break
        words.append(word.value.lower())
    return " ".join(words)


def in_brackets(document: Document, words: Sequence[Word]) -> Properties:
    """The brackets among a board entry's words, whether or not it has any yet."""
    marks = [
        place for place, word in enumerate(words) if word.kind == "mark" and word.value in "()"
    ]
    if not marks:
        return Properties(
            document, [], lambda text: document.appending(words, f" ({text})" * bool(text))
        )
    start, end = document.span(words[: marks[0]])[1], document.span(words[: marks[1] + 1])[1]
    inside = words[marks[0] + 1 : marks[1]]
    return Properties(document, inside, lambda text: (start, end, f" ({text})" * bool(text)))
