"""Writes out a statement, or a table of cases, in the one layout's spacing and punctuation."""

import re
import textwrap
from collections.abc import Collection, Sequence
from itertools import pairwise

from rich.cells import cell_len

from scenario_dsl.syntax.cases import cells, is_rule_off
from scenario_dsl.syntax.parser import stem
from scenario_dsl.syntax.words import Statement, Word, key, statements

INDENT = "  "

_NO_SPACE_BEFORE = (",", ";", ":", ")", "]", "'s", "/")
_NO_SPACE_AFTER = ("(", "[", "/", "§")
#: After these, + and - are the sign of an amount, not a sum or a range.
_BEFORE_A_SIGN = ("get", "and")
#: A longer cell sticks out, rather than widening every row of its table.
_WIDEST_COLUMN = 60

_SLOT = re.compile(r"<[^\W\d][\w -]*>")
_CURLY = re.compile(r'["“”]([^"“”„«»\\]*)["“”]')


def typeset(
    statement: Statement,
    depth: int,
    lines: Sequence[str],
    keywords: Collection[str],
    players: Collection[str],
) -> str:
    """`keywords` are the stems of the language's words, and `players` are keys of names."""
    words = statement.words
    in_slot = _in_slots(words, lines)
    parts = []
    for index, word in enumerate(words):
        if index and (index in in_slot or index - 1 in in_slot):
            # A cell is put in as text, so it may be half of a word: `hp 1<digit>`.
            gap = _between(words[index - 1], word, lines)
            inside = index in in_slot and index - 1 in in_slot and word.typed != "<"
            parts.append(gap if inside else " " * bool(gap))
        elif index:
            parts.append(" " * _has_space_before(words, index))
        if "\n" in word.typed:
            parts.append(_indented(word.typed, depth))
        else:
            parts.append(word.typed if index in in_slot else _spelt(word, keywords, players))
    text = "".join(parts)
    if wording(statement) == [part for again in statements(text) for part in wording(again)]:
        return text
    return _as_typed(words, lines)


def wording(statement: Statement) -> list[tuple[str, str]]:
    """All that the parser reads of a statement."""
    return [
        (word.kind, word.value if word.kind == "quoted" else word.value.lower())
        for word in statement.words
    ]


def aligned(rows: list[Statement], lines: Sequence[str]) -> list[str]:
    """A table's rows, with their bars in line. Cells stay as typed, since titles show them."""
    texts = [
        [] if is_rule_off(row) else [_as_typed(cell, lines) for cell in cells(row)] for row in rows
    ]
    widths = [
        max((width for width in map(cell_len, column) if width <= _WIDEST_COLUMN), default=0)
        for column in zip(*filter(None, texts), strict=True)
    ]
    rule_off = "|" + "".join("-" * (width + 2) + "|" for width in widths)
    return [_row(row, widths) if row else rule_off for row in texts]


def comment_after(statement: Statement, lines: Sequence[str]) -> str:
    line, column = _end(statement.words[-1])
    return lines[line - 1][column - 1 :].strip()


def _row(texts: list[str], widths: list[int]) -> str:
    padded = (
        text + " " * (width - cell_len(text)) for text, width in zip(texts, widths, strict=True)
    )
    return f"| {' | '.join(padded)} |"


def _indented(quotation: str, depth: int) -> str:
    """Text of several lines, one step in from its statement. Its common margin means nothing."""
    first, _, rest = quotation[3:-3].partition("\n")
    body = textwrap.indent(textwrap.dedent(rest), INDENT * (depth + 1))
    margin = INDENT * depth if not body or body.endswith("\n") else ""
    return f'"""{first}\n{body}{margin}"""'


def _spelt(word: Word, keywords: Collection[str], players: Collection[str]) -> str:
    if word.kind == "quoted":
        simple = _CURLY.fullmatch(word.typed)
        return f'"{simple[1]}"' if simple else word.typed
    if word.kind == "mark":
        return word.typed if word.value == "x" else word.value
    is_keyword = word.kind == "word" and stem(word.value) in keywords
    # X is a keyword both as an amount, which is a capital, and in `2 x "Imp"`, where it is not.
    if is_keyword and key(word.value) not in players and word.value != "X":
        return word.value.lower()
    return word.typed


def _has_space_before(words: list[Word], index: int) -> bool:
    mark, previous = _mark(words[index]), _mark(words[index - 1])
    if mark in _NO_SPACE_BEFORE or previous in _NO_SPACE_AFTER:
        return False
    if previous == "-" or (previous == "+" and _is_sign(words, index - 1)):
        return False
    if mark == "-":
        return _is_sign(words, index)
    if mark == "+":
        return _is_sign(words, index) or _is_sum(words, index)
    return True


def _mark(word: Word) -> str:
    return word.value if word.kind == "mark" else ""


def _is_sign(words: list[Word], index: int) -> bool:
    return stem(words[index - 1].value) in _BEFORE_A_SIGN


def _is_sum(words: list[Word], index: int) -> bool:
    """As in `1 + 2 Brone`, and unlike the open range `17+`."""
    following = words[index + 1 : index + 2]
    return any(word.kind == "number" or word.value in ("x", "X", "<") for word in following)


def _in_slots(words: list[Word], lines: Sequence[str]) -> set[int]:
    """The indexes of the words that make up a `<name>`."""
    inside, line, until = set(), 0, 0
    for index, word in enumerate(words):
        if word.typed == "<" and (slot := _SLOT.match(lines[word.line - 1], word.column - 1)):
            line, until = word.line, slot.end()
        if word.line == line and word.column <= until:
            inside.add(index)
    return inside


def _end(word: Word) -> tuple[int, int]:
    """The line and column just after a word."""
    *above, last = word.typed.split("\n")
    return word.line + len(above), (1 if above else word.column) + len(last)


def _between(left: Word, right: Word, lines: Sequence[str]) -> str:
    return lines[right.line - 1][_end(left)[1] - 1 : right.column - 1]


def _as_typed(words: list[Word], lines: Sequence[str]) -> str:
    rest = (_between(left, right, lines) + right.typed for left, right in pairwise(words))
    return words[0].typed + "".join(rest) if words else ""
