"""Small edits that may turn a wrong line into what its author meant.

None drops or changes a name, a number or a verb. The parser tries each before it is offered.
"""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from scenario_dsl.syntax.words import Word, quote

_MARKS = {",": "A comma", ":": "A colon", ";": "A semicolon", ")": "A closing bracket"}
_MARKS |= {"]": "A closing bracket", "+": "A sign, + or -,"}
_NUMERALS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {name: number for number, name in enumerate(_NUMERALS)} | {"a": 1, "an": 1}
_JOINER = re.compile(r"\s*(?:[,;.]\s*)?(?:and\s+then\b|and\b|then\b|[,;.&])\s*", re.IGNORECASE)
_SINGLE_QUOTES = re.compile(r"(?<![\w\"”])['‘`](.+?)['’`](?!\w)")
NO_PARTNER = "A name here lacks one of its quotation marks."


class Mend(NamedTuple):
    #: The index of the word at fault; one past the last is the end of the line.
    at: int
    message: str
    line: str


def typed(words: list[Word]) -> str:
    """The words as they were typed, with one space wherever there was any."""
    text, end = "", 0
    for word in words:
        text += " " * (bool(text) and word.column != end) + word.typed
        end = word.column + len(word.typed)
    return text


def _line(*parts: str) -> str:
    return "".join(
        part if not place or part[0] in ",:;)]" else f" {part}"
        for place, part in enumerate(filter(None, parts))
    )


def partnering(words: list[Word]) -> Iterator[Mend]:
    """A quotation mark at each edge of a word in turn; with one missing, the rest pair wrongly."""
    line = typed(words)
    starts = [len(typed(words[: at + 1])) - len(word.typed) for at, word in enumerate(words)]
    quotes = [at for at, word in enumerate(words) if word.kind == "quoted" or word.value == '"']
    if not quotes:
        return
    for edge in re.finditer(r"(?<=\w)(?=[ ,:]|$)|(?<= )(?=\w)", line):
        at = max((at for at in quotes if starts[at] <= edge.start()), default=quotes[0])
        mended = f'{line[: edge.start()]}"{line[edge.start() :]}'
        if all(name == name.strip() for name in mended.split('"')[1::2]):
            yield Mend(at, NO_PARTNER, mended)


def punctuation(words: list[Word], at: int) -> Iterator[Mend]:
    before, rest = typed(words[:at]), typed(words[at:])
    if rest[:1] in tuple("'‘`"):
        mended = _SINGLE_QUOTES.sub(r'"\1"', typed(words))
        yield Mend(at, "A name goes in double quotes, not single ones.", mended)
    if joiner := _JOINER.match(rest):
        for right in (",", ";", "and"):
            message = f"These are joined by “{right}”, not by “{joiner[0].strip()}”."
            yield Mend(at, message, _line(before, right, rest[joiner.end() :]))
    last = min(at, len(words) - 1)
    if words[last].kind == "mark" and words[last].value in ".,;:=!":
        mended = _line(typed(words[:last]), typed(words[last + 1 :]))
        yield Mend(last, f"“{words[last].typed}” does not belong here.", mended)
    for mark, name in _MARKS.items():
        mended = _line(before, f"+{rest}") if mark == "+" else _line(before, mark, rest)
        yield Mend(at, f"{name} is missing here.", mended)
    if at > 1 and words[at - 1].kind == "word" and words[at - 2].kind == "number":
        # In `cost 2 hp 3`, "hp" was taken for the kind of cost.
        mended = _line(typed(words[: at - 1]), ",", typed(words[at - 1 :]))
        yield Mend(at - 1, "A comma is missing here.", mended)
    for end in range(len(words), at, -1):
        inside = typed(words[at:end])
        mended = _line(before, f"({inside})", typed(words[end:]))
        yield Mend(at, f"“{inside}” goes in brackets.", mended)


def wording(
    words: list[Word], at: int, left_out: Collection[str], players: Collection[str]
) -> Iterator[Mend]:
    before, rest, after = typed(words[:at]), typed(words[at:]), typed(words[at + 1 :])
    if rest and words[at].kind == "word" and words[at].value.lower() in _NUMBERS:
        number = str(_NUMBERS[words[at].value.lower()])
        yield Mend(at, "A number is written in digits.", _line(before, number, after))
    if rest and words[at].kind == "number":
        for end in range(at + 2, min(at + 3, len(words)) + 1):
            name = typed(words[at + 1 : end])
            mended = _line(before, name, words[at].typed, typed(words[end:]))
            yield Mend(at, f"The number comes after “{name}”.", mended)
    yield Mend(0, "A fact to check starts with “expect”.", f"expect {typed(words)}")
    counted = ("cards", "x") if at and words[at - 1].kind == "number" else ()
    for word in (*counted, *left_out):
        yield Mend(at, f"“{word}” is missing here.", _line(before, word, rest))
    if players and not at:
        yield Mend(
            0, "The line does not say which player does this.", f"{next(iter(players))} {rest}"
        )


def quoting(words: list[Word], at: int) -> Iterator[Mend]:
    """The shortest run of words that can be a name. A player's may begin a word earlier."""
    start = 1 if at == 2 and words[0].value.lower() == "player" else at
    for end in range(at + 1, len(words) + 1):
        if words[start].kind != "word" or words[end - 1].kind == "quoted":
            return
        name = typed(words[start:end])
        mended = _line(typed(words[:start]), quote(name), typed(words[end:]))
        yield Mend(start, f"“{name}” needs double quotes.", mended)
