"""A ruling set beside the book: its edition warnings, and its words for a chat."""

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rules_text.editions import book_differences
from rules_text.model import Book, Layer
from rulesite.reference.wording import Wording, edition_notice, wordings
from scenario_dsl.running import result_words
from scenario_dsl.syntax import DIRECTING

if TYPE_CHECKING:  # The commands would take longer to start.
    from scenario_dsl.judge import OutcomeView, ResultView

RULING_HEADING = "Rules behind this ruling have changed"
RULING_ADVICE = (
    "The engine follows another edition, and cites by its numbers. "
    "Check the official text before you rule."
)
RULING_UNTOUCHED = (
    "The engine follows another edition. No rule cited here has changed, "
    "but a rule that is new or changed elsewhere may apply."
)


def wordings_as_cited(book: Book, citation: str) -> list[tuple[str, Wording]]:
    """The rule that the engine means in each layer, with the id that it has there."""
    warning = book_differences(book).at(citation)
    now = warning.now if warning else citation
    official = [(now, w) for w in wordings(book, now) if w.layer is Layer.OFFICIAL] if now else []
    return official + [(citation, w) for w in wordings(book, citation) if w.layer is Layer.PLAIN]


#: Control codes but tab and the line ends, and the marks that set a direction or hide text.
CONTROLS = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200f\u061c{DIRECTING}]")
_LEFTWARDS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
#: The end of a right-to-left name that a figure, or after punctuation another such name, follows.
_DRAWS_IN = re.compile(
    rf"(?<=[{_LEFTWARDS}])"
    rf"(?=[ -/:-@→]{{1,8}}[0-9]|[ \"”)]{{0,2}}[,;:.][ \"“(]{{1,3}}[{_LEFTWARDS}])"
)


def in_order(sentence: str) -> str:
    """An English sentence, with a left-to-right mark wherever a name would turn what follows."""
    return _DRAWS_IN.sub("\u200e", sentence)


_MOST_OUTCOMES = 6


def chat_text(book: Book, results: Sequence["ResultView"], link: str) -> str:
    """The link comes last and alone, where no punctuation can stick to it."""
    rulings = [CONTROLS.sub("", "\n".join(_chat_lines(book, result))) for result in results]
    return "\n\n".join([*rulings, f"{book.title} rules. {edition_notice(book)}\n{link}"])


def _chat_lines(book: Book, result: "ResultView") -> Iterator[str]:
    if result.question:
        yield f"Question: {' '.join(result.question.split())}"
    elif result.title != "Untitled":
        yield " ".join(result.title.split())
    yield from map(in_order, _findings(book, result))


def _findings(book: Book, result: "ResultView") -> Iterator[str]:
    under = ", under the reading used" if result.questions else ""
    yield f"Verdict{under}: {_verdict(result.verdict, result.outcomes)}"
    yield from (f"Caveat: {caveat}" for caveat in result.caveats)
    for each in result.questions:
        other = _verdict(each.verdict, each.outcomes) or "It could not be worked out."
        yield f"Under the other reading, {each.other}{each.along_with}: {other}"
    if result.illegal:
        yield f"First illegal line: {result.illegal.text.strip()}. {result.illegal.reason}"
    if result.failures:
        yield result.standing
    differences = book_differences(book)
    if warnings := differences.among(result.cited):
        changed = ", ".join(warning.id for warning in warnings)
        yield f"{RULING_HEADING}: {changed}. {RULING_ADVICE}"
    elif differences:
        yield RULING_UNTOUCHED
    if result.deciding_rules:
        yield "Deciding rules:"
        yield from (f"- {rule} {book.title_of(rule)}".rstrip() for rule in result.deciding_rules)


def _verdict(verdict: str, outcomes: Sequence["OutcomeView"]) -> str:
    if len(outcomes) < 2:
        return verdict
    lines = [verdict, *map(_outcome, outcomes[:_MOST_OUTCOMES])]
    if more := len(outcomes[_MOST_OUTCOMES:]):
        lines.append(f"- And {result_words.counted(more, 'more outcome')}.")
    return "\n".join(lines)


def _outcome(outcome: "OutcomeView") -> str:
    choices = [f"{c.line} ({c.faces})" if c.faces else c.line for c in outcome.choices]
    given = f"If {'; '.join(choices)}: " if choices else ""
    return f"- {given}{outcome.verdict} [{outcome.odds}]"
