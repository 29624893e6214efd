"""Blesses the scenarios of a file's text. Every line that it does not write stays as typed."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from rules_text.errors import InputError
from scenario_dsl.editing import blessing
from scenario_dsl.editing.draft import TidyText
from scenario_dsl.loading import (
    SLOT,
    OutsideCards,
    Scenario,
    cells,
    expectation_lines,
    is_divider,
    is_table_line,
    loads,
)
from scenario_dsl.running import Result, run
from scenario_dsl.syntax import Statement, key

_LINE_END = re.compile(r"(\r\n?|[\n\u2028\u2029\x85])")
#: The column that is added to a table whose cases end differently.
_COLUMN = "result"
#: A column is rewritten only if no other kind of statement uses it.
_MAY_CHANGE = ("expect", "expects", "scenario")
_BY_HAND = "Write a column of expected values, or make each case a scenario of its own."


class Notice(NamedTuple):
    #: In the text as blessed.
    line: int
    title: str
    message: str


class Blessed(NamedTuple):
    text: str
    remarks: list[Notice]


class _LeftAlone(Exception):
    """Why a scenario cannot be blessed."""


@dataclass
class _Edits:
    """By line: the statements to stand in place of its own, and new lines to go under it."""

    instead: dict[int, list[str]] = field(default_factory=dict)
    under: dict[int, list[str]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.instead or self.under)


def blessed(text: str, file: str, *, rewrite: bool, cards: OutsideCards | None = None) -> Blessed:
    """Raises `InputError` for a fault in what all the scenarios share."""
    typed, before = _FileText(text), _with_their_cases(text, file, cards)
    edits: dict[int, _Edits] = {}
    said: dict[int, list[str]] = {}
    for number, cases in enumerate(before):
        try:
            if planned := _Plan(typed, cases).edits(rewrite):
                edits[number] = planned
        except (_LeftAlone, InputError) as error:
            said[number] = [_why(error)]
    trial = _with_their_cases(typed.edited(list(edits.values())), file, cards) if edits else before
    for number in list(edits):
        try:
            said[number] = edits[number].remarks + _vouched_for(trial[number])
        except (_LeftAlone, InputError) as error:
            said[number] = [_why(error)]
            del edits[number]
    new = typed.edited(list(edits.values()))
    after = _with_their_cases(new, file, cards) if edits else before
    remarks = [
        Notice(after[number][0].line, typed.title(before[number][0]), message)
        for number in sorted(said)
        for message in said[number]
    ]
    return Blessed(new, remarks)


def _with_their_cases(text: str, file: str, cards: OutsideCards | None) -> list[list[Scenario]]:
    scenarios = loads(text, file=file, folder=Path(file).parent, cards=cards)
    return [list(cases) for _, cases in groupby(scenarios, lambda scenario: scenario.line)]


def _why(error: Exception) -> str:
    reason = f"it cannot be run. {error.message}" if isinstance(error, InputError) else error
    return f"Left alone: {reason}"


def _vouched_for(cases: list[Scenario]) -> list[str]:
    """What the author should know of a scenario as blessed, which has to pass."""
    doubts: list[str] = []
    for result in map(run, cases):
        if result.failures:
            raise _LeftAlone(f"it would still fail. {result.failures[0].message}")
        doubts += _doubts(result)
    return list(dict.fromkeys(doubts))


def _doubts(result: Result) -> Iterator[str]:
    for question in result.questions:
        doubt = (
            f"This result rests on the unsettled rule question {question.id}, "
            f"read as “{question.reading}” and not “{question.other}”."
        )
        advice = f"To take it knowingly, add: reading {question.id} = {question.reading}"
        yield doubt if question.chosen else f"{doubt} {advice}"


class _FileText(TidyText):
    """Also keeps each line as it was typed, with its own ending."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        pieces = _LINE_END.split(text)
        self._typed, self._ends = pieces[::2], [*pieces[1::2], ""]

    def title(self, scenario: Scenario) -> str:
        """A table goes by the title that all its cases share."""
        first = self.by_line[scenario.line]
        titled = scenario.case_line and first.starts_with("scenario", "quoted")
        return first.words[1].value if titled else scenario.title

    def said(self, line: int) -> str:
        return self.typed(self.by_line[line].words).partition("\n")[0]

    def indent(self, line: int) -> str:
        typed = self._typed[line - 1]
        return typed[: len(typed) - len(typed.lstrip())]

    def edited(self, edits: Sequence[_Edits]) -> str:
        instead = {line: new for each in edits for line, new in each.instead.items()}
        under = {line: new for each in edits for line, new in each.under.items()}
        pieces = []
        for line, (typed, end) in enumerate(zip(self._typed, self._ends, strict=True), 1):
            lines = self._replaced(line, instead[line]) if line in instead else [typed]
            if lines := lines + under.get(line, []):
                pieces.append((end or self._ends[0] or "\n").join(lines) + end)
        return "".join(pieces)

    def _replaced(self, line: int, new: list[str]) -> list[str]:
        """The line's comment stays on the first new line, or alone if there is none."""
        typed, indent = self._typed[line - 1], self.indent(line)
        # Tidying moves columns, but neither adds nor drops a # in a quotation.
        quoted = self.said(line).count("#")
        code = "#".join(typed.split("#")[: quoted + 1]).rstrip()
        comment = typed[len(code) :]
        if not new:
            return [indent + comment.lstrip()] if comment.strip() else []
        return [indent + new[0] + comment, *(indent + text for text in new[1:])]


class _Plan:
    """The edits for one scenario, which is run once for each of its cases if it has a table."""

    def __init__(self, typed: _FileText, cases: list[Scenario]) -> None:
        self._text, self._cases = typed, cases
        lines = range(cases[0].line, cases[0].last_line + 1)
        own = [found for n in lines if (found := typed.by_line.get(n)) and found.line == n]
        self._script = [statement for statement in own if not is_table_line(statement)]
        self._rows = [statement for statement in own if is_table_line(statement)][1:]
        self._edits = _Edits()

    def edits(self, rewrite: bool) -> _Edits:
        if error := next((case.error for case in self._cases if case.error), None):
            raise error
        written = expectation_lines(self._cases[0])
        if written and not rewrite:
            return self._edits
        results = [run(case) for case in self._cases]
        self._mend([blessing.restated(result) for result in results])
        self._add_refusals(results)
        kept = any(self._edits.instead.get(line.line, True) for line in written)
        if not kept:
            self._add_facts([blessing.facts(result) for result in results])
        if not kept and not self._edits.under:
            raise _LeftAlone("nothing happens in it that an expectation could hold it to.")
        failures = [failure for result in results for failure in result.failures]
        if failures and not self._edits:
            raise _LeftAlone(f"no expectation can say what happens. {failures[0].message}")
        return self._edits

    def _add_refusals(self, results: list[Result]) -> None:
        first, *others = map(blessing.refusals, results)
        if any(other != first for other in others):
            raise _LeftAlone("its cases are not all refused alike. Part them into two scenarios.")
        for line, text in first:
            self._edits.under[line] = [self._text.indent(line) + text]
            said = self._text.said(line)
            self._edits.remarks.append(f"`{said}` is illegal, and is now expected to be refused.")

    def _add_facts(self, each: list[list[str]]) -> None:
        shared = [fact for fact in each[0] if all(fact in its for its in each)]
        if any(its != shared for its in each):
            # A cell may not be empty, so a case with nothing of its own repeats a shared fact.
            own = [[fact for fact in its if fact not in shared] or shared[:1] for its in each]
            shared.append(f"<{self._add_column(own)}>")
        actions = [passage.action for passage in self._cases[0]._passages if passage.action]
        players = [statement for statement in self._script if statement.starts_with("player")]
        indent = self._text.indent((actions or players)[-1].line)
        if shared:
            new = ["", *(f"{indent}expect {fact}" for fact in shared)]
            self._edits.under.setdefault(self._script[-1].last_line, []).extend(new)

    def _add_column(self, own: list[list[str]]) -> str:
        if not all(own) or any(re.fullmatch(r"\d+ outcomes", f) for its in own for f in its):
            raise _LeftAlone(f"its cases differ in ways that one column cannot say. {_BY_HAND}")
        name = _COLUMN
        while name in self._columns():
            name += "s"
        values = {c.case_line: " and ".join(its) for c, its in zip(self._cases, own, strict=True)}
        width = max(map(len, [name, *values.values()]))
        for row in self._rows:
            value = values.get(row.line, name)
            cell = "-" * (width + 2) if is_divider(row) else f" {value:{width}} "
            closed = "" if row.words[-1].typed == "|" else " |"
            self._edits.instead[row.line] = [f"{self._text.said(row.line)}{closed}{cell}|"]
        return name

    def _columns(self) -> list[str]:
        header = next(row for row in self._rows if not is_divider(row))
        return [key(self._text.typed(cell)) for cell in cells(header)]

    def _mend(self, mends: list[dict[int, list[str]]]) -> None:
        """A line with a `<name>` in it is put right in the rows, and any other in itself."""
        new_cells: dict[int | None, dict[str, str]] = {}
        for line in dict.fromkeys(line for its in mends for line in its):
            if self._rows and SLOT.search(self._text.said(line)):
                for case, its in zip(self._cases, mends, strict=True):
                    if line in its:
                        found = self._cells_for(line, its[line])
                        new_cells.setdefault(case.case_line, {}).update(found)
            elif all(its.get(line) == mends[0].get(line) for its in mends):
                self._edits.instead[line] = mends[0][line]
            else:
                raise _LeftAlone(f"its cases differ on `{self._text.said(line)}`. {_BY_HAND}")
        for row in (row for row in self._rows if row.line in new_cells):
            self._edits.instead[row.line] = [self._row_with(row, new_cells[row.line])]

    def _cells_for(self, line: int, new: list[str]) -> dict[str, str]:
        """The values that would make a line say what it now should."""
        parts = SLOT.split(self._text.said(line))
        pattern = "(.+)".join(r"\s+".join(map(re.escape, re.split(r"\s+", p))) for p in parts[::2])
        match = re.fullmatch(pattern, new[0], re.IGNORECASE) if len(new) == 1 else None
        if not match:
            raise _LeftAlone(f"no value in the table makes `{self._text.said(line)}` hold.")
        return dict(zip(map(key, parts[1::2]), match.groups(), strict=True))

    def _row_with(self, row: Statement, values: dict[str, str]) -> str:
        text, margin = self._text.said(row.line), row.words[0].column
        for name, cell in reversed(list(zip(self._columns(), cells(row), strict=True))):
            old = self._text.typed(cell)
            if cell and (new := values.get(name, old)) not in (old, old.strip('"“”')):
                self._check_only_expected(name)
                start = cell[0].column - margin
                rest = text[start + len(old) :]
                padding = max(0, len(rest) - len(rest.lstrip(" ")) - 1)
                text = text[:start] + new.ljust(len(old) + padding) + rest[padding:]
        return text

    def _check_only_expected(self, column: str) -> None:
        for statement in self._script:
            slots = SLOT.findall(self._text.said(statement.line))
            if column in map(key, slots) and key(statement.words[0].value) not in _MAY_CHANGE:
                raise _LeftAlone(f"<{column}> also sets the scenario up, so it is not rewritten.")
