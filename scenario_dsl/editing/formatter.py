"""The one layout of a scenario file: its indentation, blank lines and comments."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby, zip_longest
from pathlib import Path

from rules_text.errors import InputError
from scenario_dsl.loading.loader import declared_players, is_heading, loads
from scenario_dsl.loading.scenario import Scenario
from scenario_dsl.syntax.cases import cells, is_rule_off, is_table_line
from scenario_dsl.syntax.parser import stem
from scenario_dsl.syntax.typesetting import INDENT, aligned, comment_after, typeset, wording
from scenario_dsl.syntax.words import Statement, statements, tidy
from scenario_dsl.table.dialect import dialect

#: The stems of the set-up lines that have no `card` or `player` over them.
_UNOWNED = ("use", "card", "question", "ruling", "tag", "reading", "player", "turn")


class Unformattable(Exception):
    """A file's mistakes. A wrong line has no known place in the layout, so nothing is guessed."""

    def __init__(self, errors: list[InputError]) -> None:
        super().__init__("\n".join(map(str, errors)))
        self.errors = errors


class _Part(Enum):
    """A blank line stands wherever one part gives way to another."""

    GAME = auto()
    USES = auto()
    CARDS = auto()
    SET_UP = auto()
    SCRIPT = auto()
    #: The expectations after the last line of the script.
    ENDING = auto()
    TABLE = auto()


@dataclass
class _Placed:
    statement: Statement
    part: _Part
    depth: int
    text: str


def formatted(text: str, *, file: str | None = None, folder: Path | None = None) -> str:
    """The text in the one layout. `file` and `folder` are as for `loads`."""
    script = _script_parts(_scenarios(text, file, folder))
    text = tidy(text)
    lines, found = text.split("\n"), list(statements(text))
    game = found[0].words[1].value.lower()
    phrases = (game, "cases", *dialect(game).parser.keywords.values())
    keywords = {stem(word) for phrase in phrases for word in phrase.split()}
    placed = [
        each for section in _sections(found) for each in _place(section, lines, script, keywords)
    ]
    result = "\n".join(_with_comments(placed, lines)) + "\n"
    _check_meaning(found, result, file)
    return result


def _scenarios(text: str, file: str | None, folder: Path | None) -> list[Scenario]:
    try:
        scenarios = loads(text, file=file, folder=folder)
    except InputError as error:
        raise Unformattable([error]) from error
    errors = {str(each.error): each.error for each in scenarios if each.error}
    if errors:
        raise Unformattable(list(errors.values()))
    return scenarios


def _script_parts(scenarios: list[Scenario]) -> dict[int, _Part]:
    """The part of each line that is in a script, by line number."""
    script: set[int] = set()
    ending: set[int] = set()
    for passages in (scenario._passages for scenario in scenarios):
        played = [
            line.line
            for passage in passages
            for owner in filter(None, (passage.action, *passage.lines))
            for line in (owner, *owner.refusals)
        ]
        script.update(played)
        last = max(played, default=0)
        for line in (line for passage in passages for line in passage.expectations):
            (ending if line.line > last else script).add(line.line)
    return dict.fromkeys(ending, _Part.ENDING) | dict.fromkeys(script, _Part.SCRIPT)


def _sections(found: list[Statement]) -> list[list[Statement]]:
    """What stands above the first heading, then each scenario."""
    sections: list[list[Statement]] = []
    for statement in found:
        if not sections or is_heading(statement):
            sections.append([])
        sections[-1].append(statement)
    return sections


def _place(
    section: list[Statement], lines: list[str], script: dict[int, _Part], keywords: set[str]
) -> Iterator[_Placed]:
    first, *body = section
    titled = is_heading(first)
    players = declared_players(body)
    rows = [each for each in body if is_table_line(each)][1:]
    table = dict(zip((row.line for row in rows), aligned(rows, lines), strict=True))
    part = _Part.SET_UP if titled else _Part.GAME
    yield _Placed(first, part, 0, typeset(first, 0, lines, keywords, ()))
    for statement in body:
        owned = statement.line in table
        if is_table_line(statement):
            part = _Part.TABLE
        elif statement.line in script:
            part = script[statement.line]
        elif stem(statement.words[0].value) in _UNOWNED:
            part = _Part.SET_UP if titled else _untitled_part(statement)
        else:
            # A slot that every case leaves empty may stand in a script, too.
            owned = part not in (_Part.SCRIPT, _Part.ENDING)
        depth = titled + owned
        text = table.get(statement.line) or typeset(statement, depth, lines, keywords, players)
        yield _Placed(statement, part, depth, text)


def _untitled_part(statement: Statement) -> _Part:
    keyword = stem(statement.words[0].value)
    return {"use": _Part.USES, "card": _Part.CARDS}.get(keyword, _Part.SET_UP)


def _with_comments(placed: list[_Placed], lines: list[str]) -> Iterator[str]:
    for above, below in zip([None, *placed], [*placed, None], strict=True):
        start = above.statement.last_line if above else 0
        end = below.statement.line - 1 if below else len(lines)
        yield from _gap([line.strip() for line in lines[start:end]], above, below)
        if below:
            comment = comment_after(below.statement, lines)
            yield INDENT * below.depth + below.text + (f"  {comment}" if comment else "")


def _gap(typed: list[str], above: _Placed | None, below: _Placed | None) -> Iterator[str]:
    """What stands between two statements. A comment goes with the one below it, unless it touches
    only the one above; the blank lines that show this are the only ones that an author decides."""
    if above and typed and typed[0] and ("" in typed or not below):
        length = typed.index("") if "" in typed else len(typed)
        yield from (INDENT * above.depth + comment for comment in typed[:length])
        typed, parted = typed[length:], True
    else:
        parted = any(typed) and not typed[0]
    if above and below:
        parted = parted or above.part != below.part or is_heading(below.statement)
    paragraphs = [list(group) for said, group in groupby(typed, key=bool) if said]
    if above and parted and (below or paragraphs):
        yield ""
    indent = INDENT * below.depth if below else ""
    for number, paragraph in enumerate(paragraphs):
        if number:
            yield ""
        yield from (indent + comment for comment in paragraph)
    if below and paragraphs and not typed[-1]:
        yield ""


def _check_meaning(found: list[Statement], result: str, file: str | None) -> None:
    """The result is about to replace the author's only copy."""
    for old, new in zip_longest(found, statements(result)):
        if not (old and new and _meaning(old) == _meaning(new)):
            message = "This line cannot be laid out without changing what it says."
            advice = "Close each bracket and quotation where it opens."
            line = (old or found[-1]).line
            error = InputError(message, file=file, line=line, column=1, suggestion=advice)
            raise Unformattable([error])


def _meaning(statement: Statement) -> object:
    if statement.words[0].typed != "|":
        return wording(statement)
    return is_rule_off(statement) or [wording(Statement(cell)) for cell in cells(statement)]
