"""A ruling set beside the book: its edition warnings, and its words for a chat."""

import re
from collections.abc import Iterator, Sequence

from rules_text.editions import Differences, EditionWarning, book_differences
from rules_text.model import Book, Layer
from rulesite.reference.wording import Wording, edition_notice, wordings
from scenario_dsl import Outcome, Result
from scenario_dsl.library.titles import readable
from scenario_dsl.running import ruling_words
from scenario_dsl.running.results import Unsettled
from scenario_dsl.syntax.words import DIRECTING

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


def ruling_warnings(differences: Differences, result: Result) -> list[EditionWarning]:
    """For all that a ruling cites on any branch, the deciding rules first."""
    if not differences:
        return []
    outcomes = result.outcomes
    cited = [rule for outcome in outcomes for rule in outcome.rules]
    for outcome in outcomes:
        cited += [rule for step in outcome.trace for rule in step.rules]
        cited += [rule for choice in outcome.choices for rule in choice.rules]
        cited += outcome.illegal.remedy if outcome.illegal else ()
    return differences.among([*cited, *sorted(result.cited)])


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


def chat_text(book: Book, results: Sequence[Result], link: str) -> str:
    """The link comes last and alone, where no punctuation can stick to it."""
    rulings = [CONTROLS.sub("", "\n".join(_chat_lines(book, result))) for result in results]
    return "\n\n".join([*rulings, f"{book.title} rules. {edition_notice(book)}\n{link}"])


def _chat_lines(book: Book, result: Result) -> Iterator[str]:
    scenario = result.scenario
    if scenario.question:
        yield f"Question: {' '.join(scenario.question.split())}"
    elif scenario.title != "Untitled":
        yield " ".join(readable(scenario.title).split())
    yield from map(in_order, _findings(book, result))


def _findings(book: Book, result: Result) -> Iterator[str]:
    under = ", under the reading used" if result.questions else ""
    yield f"Verdict{under}: {_verdict(result.outcomes)}"
    yield from (f"Caveat: {caveat}" for caveat in result.caveats)
    yield from map(_otherwise, result.questions)
    if illegal := ruling_words.first_illegal(result):
        yield f"First illegal line: {illegal[1].text.strip()}. {illegal[1].reason}"
    if result.is_unexpected:
        yield ruling_words.standing(result)
    yield from _changed_rules(book, result)
    if rules := ruling_words.deciding_rules(result):
        yield "Deciding rules:"
        yield from (f"- {rule} {book.title_of(rule)}".rstrip() for rule in rules)


def _verdict(outcomes: Sequence[Outcome]) -> str:
    if len(outcomes) == 1:
        return outcomes[0].verdict
    lines = [ruling_words.it_depends(outcomes), *map(_outcome, outcomes[:_MOST_OUTCOMES])]
    if more := len(outcomes[_MOST_OUTCOMES:]):
        lines.append(f"- And {ruling_words.counted(more, 'more outcome')}.")
    return "\n".join(lines)


def _outcome(outcome: Outcome) -> str:
    choices = [f"{c.line} ({c.faces})" if c.faces else c.line for c in outcome.choices]
    given = f"If {'; '.join(choices)}: " if choices else ""
    return f"- {given}{outcome.verdict} [{ruling_words.odds(outcome)}]"


def _otherwise(unsettled: Unsettled) -> str:
    other = _verdict(unsettled.outcomes) if unsettled.outcomes else "It could not be worked out."
    return f"Under the other reading, {unsettled.other}{unsettled.along_with}: {other}"


def _changed_rules(book: Book, result: Result) -> Iterator[str]:
    differences = book_differences(book)
    if warnings := ruling_warnings(differences, result):
        changed = ", ".join(warning.id for warning in warnings)
        yield f"{RULING_HEADING}: {changed}. {RULING_ADVICE}"
    elif differences:
        yield RULING_UNTOUCHED
