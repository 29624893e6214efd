"""A ruling in a few plain lines, to paste into a chat. Every caveat on the page goes with it."""

from collections.abc import Iterator, Sequence

from rules_text.editions.differences import book_differences
from rules_text.model.book import Book
from rulesite.reference import edition_warnings, ruling_words
from rulesite.reference.direction import CONTROLS, in_order
from rulesite.reference.titles import readable
from rulesite.reference.wording import edition_notice
from scenario_dsl import Outcome, Result
from scenario_dsl.running.results import Unsettled

_MOST_OUTCOMES = 6


def chat_text(book: Book, results: Sequence[Result], link: str) -> str:
    """The link comes last and alone, where no punctuation can stick to it."""
    rulings = [CONTROLS.sub("", "\n".join(_ruling(book, result))) for result in results]
    return "\n\n".join([*rulings, f"{book.title} rules. {edition_notice(book)}\n{link}"])


def _ruling(book: Book, result: Result) -> Iterator[str]:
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
    if warnings := edition_warnings.ruling_warnings(differences, result):
        changed = ", ".join(warning.id for warning in warnings)
        yield f"{edition_warnings.RULING_HEADING}: {changed}. {edition_warnings.RULING_ADVICE}"
    elif differences:
        yield edition_warnings.RULING_UNTOUCHED
