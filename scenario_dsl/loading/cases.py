"""Tables of cases: one scenario, run once for each row of values.

    garrison "Goat" (<status>)
    expect "Goat" has hp <left>
    cases
      | status | left |
      | ready  | 8    |
      | wasted | 6    |

A cell takes the place of its column's `<name>` as typed, so it can be any words of the language.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from engine.kernel import quantity
from scenario_dsl.syntax import Mistake, Statement, Word, as_typed, did_you_mean, key, split_at

MAX_ROWS = 1000
MAX_COLUMNS = 100

#: A column's `<name>` in a line.
SLOT = re.compile(r"<([^\W\d][\w -]*)(?<! )>")


class Case(NamedTuple):
    #: The line of its row.
    line: int
    #: Each cell as typed, under its column's name.
    values: dict[str, str]

    def filled(self, text: str, *, quoting: bool = False) -> str:
        """`quoting` is for text that is already inside quotes, where a cell sheds its own."""
        cells = {key(name): value for name, value in self.values.items()}
        inside, counted_to = quoting, 0

        def cell(slot: re.Match[str]) -> str:
            nonlocal inside, counted_to
            if not quoting:
                inside ^= len(re.findall(r'(?<!\\)["“”]', text[counted_to : slot.start()])) % 2 > 0
                counted_to = slot.end()
            value = cells.get(key(slot[1]), slot[0])
            return re.sub('["“”]', "", value) if inside else value

        return SLOT.sub(cell, text)

    def title(self, title: str) -> str:
        """The scenario's title, with whichever values it does not already show."""
        shown = {key(name) for name in SLOT.findall(title)}
        rest = [
            f"{name} = {value}" for name, value in self.values.items() if key(name) not in shown
        ]
        rest = [re.sub('["“”]', "", part) for part in rest]
        return self.filled(title, quoting=True) + (f" [{', '.join(rest)}]" if rest else "")


def filled_length(text: str, cases: list[Case]) -> int:
    """The most characters that a text comes to over all cases, found without filling it."""
    slots = Counter(map(key, SLOT.findall(text)))
    values = (pair for case in cases for pair in case.values.items())
    return len(text) * len(cases) + sum(slots[key(name)] * len(value) for name, value in values)


def is_table_line(statement: Statement) -> bool:
    alone = len(statement.words) == 1 or statement.words[1].value == ":"
    return statement.words[0].mark == "|" or (alone and statement.starts_with("cases"))


def cells(row: Statement) -> list[list[Word]]:
    """A row's cells. A bar inside brackets belongs to a roll, and parts nothing."""
    found = split_at("|", row.words)[1:]
    return found if found[-1] else found[:-1]


def is_divider(row: Statement) -> bool:
    """The `|---|---|` that people type under a header out of habit."""
    return any(w.value == "-" for w in row.words) and all(w.value in "|-:" for w in row.words)


def read_cases(body: list[Statement], lines: Mapping[int, str]) -> list[Case]:
    """A scenario's cases, or none if it has no table. `lines` is its text, by line number."""
    table = [statement for statement in body if is_table_line(statement)]
    others = [statement for statement in body if not is_table_line(statement)]
    if not table:
        for slot, name in _slots(others):
            advice = "Add a line `cases`, then a row of names and rows of values: | status |"
            raise Mistake(slot, f"<{name}> needs a table of cases to fill it.", advice)
        return []
    opening, *rows = table
    _check_shape(opening, rows)
    header, *rows = (row for row in rows if not is_divider(row))
    names = [as_typed(lines[header.line], cell) for cell in cells(header)]
    _check_names(header, names, others)
    return [_case(row, names, lines[row.line]) for row in rows]


def _case(row: Statement, names: list[str], line: str) -> Case:
    values = [as_typed(line, cell) for cell in cells(row)]
    if len(values) != len(names):
        message = f"This row has {quantity(len(values), 'cell')}, but the first has {len(names)}."
        advice = f"Give one for each of: {', '.join(names)}. Put a | before and after each."
        raise Mistake(row.words[0], message, advice)
    return Case(row.line, dict(zip(names, values, strict=True)))


def _check_shape(opening: Statement, rows: list[Statement]) -> None:
    if not opening.starts_with("cases"):
        advice = "Directly above this row, write: cases"
        raise Mistake(opening.words[0], "This table has no `cases` line.", advice)
    for row in rows:
        if row.starts_with("cases"):
            advice = "Join the tables, or start another scenario."
            raise Mistake(row.words[0], "A scenario has only one table of cases.", advice)
        if row.last_line != row.line:
            raise Mistake(row.words[0], "A row of a table must fit on one line.", "Join its lines.")
    rows = [row for row in rows if not is_divider(row)]
    if len(rows) < 2:
        advice = "Under it put a row of names, then rows of values. Start each row with a |."
        raise Mistake(opening.words[0], "The table has no cases.", advice)
    if len(rows) > MAX_ROWS + 1:
        raise Mistake(rows[MAX_ROWS + 1].words[0], f"A table may have at most {MAX_ROWS} cases.")


def _check_names(header: Statement, names: list[str], others: list[Statement]) -> None:
    if len(names) > MAX_COLUMNS:
        raise Mistake(header.words[0], f"A table may have at most {MAX_COLUMNS} columns.")
    keys = [key(name) for name in names]
    for name in names:
        if not SLOT.fullmatch(f"<{name}>") or keys.count(key(name)) > 1:
            advice = "Give each column a different bare word, such as hp; the lines above say <hp>."
            raise Mistake(header.words[0], f"“{name}” cannot be the name of a column.", advice)
    for slot, name in _slots(others):
        if key(name) not in keys:
            advice = did_you_mean(name, names, f"The columns are: {', '.join(names)}.")
            raise Mistake(slot, f"The table has no column “{name}”.", advice)


def _slots(statements: list[Statement]) -> Iterator[tuple[Word, str]]:
    for words in (statement.words for statement in statements):
        for opening, name, closing in zip(words, words[1:], words[2:], strict=False):
            if (opening.typed, name.kind, closing.typed) == ("<", "word", ">"):
                yield opening, name.value
