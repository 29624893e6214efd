"""`rulesite run`: a ruling in a terminal. It does without Rich, which is slow to load."""

import shutil
import sys
import textwrap
from collections.abc import Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import click

from rules_text.books import PROVENANCE, rule_questions
from rules_text.editions import book_differences
from rules_text.model import Book, Layer
from rules_text.store import Rulebooks, current_differences
from rulesite.commands.options import command
from rulesite.commands.output import print_json, printable
from rulesite.folder_cards import folder_cards
from rulesite.reference import (
    PLAIN_NOTICE,
    RunReport,
    in_order,
    official_notice,
    rulings,
    runs_json,
)
from rulesite.suites import name_of, scenarios_in
from scenario_dsl import Outcome, Result, run
from scenario_dsl.loading import at_least_one, titled
from scenario_dsl.running import MOST_IN_FULL, Unsettled, result_words
from scenario_dsl.table import BoardView, CardView, ZoneView

_WIDEST = 100
_LAYERS = {Layer.OFFICIAL: "Official", Layer.PLAIN: "Summary"}

# Each kind of step has a mark as well as a style, for readers who get no colour.
_STEPS: dict[str, tuple[str, dict[str, Any]]] = {
    "routine": ("- ", {"dim": True}),
    "change": ("* ", {"bold": True}),
    "note": ("! ", {"fg": "cyan"}),
    "assumption": ("? ", {"fg": "yellow"}),
    "refusal": ("x ", {"fg": "red"}),
}


@command
@click.argument("file")
@click.option("--scenario", "title", metavar="TITLE", help="Run only the scenario with this title.")
def run_command(file: str, title: str | None, data: Path, as_json: bool) -> None:
    """Rule on a scenario: the verdict, the rules that decide it and the trace.

    FILE is a .scenario file, or - for standard input.
    """
    scenarios = at_least_one(scenarios_in(file, folder_cards(data)), name_of(file))
    if title is not None:
        scenarios = titled(scenarios, title, name_of(file))
    results = [run(scenario) for scenario in scenarios]
    if as_json:
        runs = [RunReport.of(result) for result in results]
        print_json(runs_json(runs, lambda game: current_differences(data, game)))
    else:
        book = Rulebooks(data).book(scenarios[0].game)
        click.echo("\n\n\n".join(_Printout(book, result).text() for result in results))
        # Last, where a long trace cannot push them off the screen.
        lines = (result_words.warning_lines(each.scenario, each.warnings) for each in results)
        if warnings := list(chain.from_iterable(lines)):
            click.secho(printable("\n".join(["", *warnings])), fg="yellow")
    if not all(result.passed for result in results):
        raise click.exceptions.Exit(1)


class _Printout:
    def __init__(self, book: Book, result: Result) -> None:
        self._book = book
        self._result = result
        self._differences = book_differences(book)
        self._lines: list[str] = []
        self._width = min(shutil.get_terminal_size().columns, _WIDEST) if sys.stdout.isatty() else 0

    def text(self) -> str:
        result = self._result
        self._quote(result.scenario.title, bold=True, underline=True)
        if result.scenario.question:
            self._quote(result.scenario.question)
        self._other_edition()
        for _, others in groupby(result.questions, lambda unsettled: unsettled.id):
            self._unsettled(list(others))
        self._heading("Verdict")
        self._verdict(result.outcomes)
        for caveat in result.caveats:
            self._say(f"Caveat: {caveat}", 1, fg="yellow")
        self._cards()
        self._deciding_rules()
        self._illegal()
        self._expectations()
        self._traces()
        if result.assumed:
            self._heading("Assumed")
        for assumed in result.assumed:
            self._say(assumed, 1)
        return "\n".join(self._lines)

    def _other_edition(self) -> None:
        warnings = self._differences.among(self._result.cited_in_order)
        if warnings:
            self._heading(f"Warning: {rulings.RULING_HEADING}", fg="yellow")
            self._say(rulings.RULING_ADVICE, 1)
        elif self._differences:
            self._say(rulings.RULING_UNTOUCHED, fg="yellow")
        for warning in warnings:
            self._say(f"- {warning.brief}", 1)

    def _unsettled(self, others: Sequence[Unsettled]) -> None:
        """One question, with each of its other readings that changes the result."""
        unsettled = others[0]
        question = rule_questions(self._book.game)[unsettled.id]
        self._heading(f"The rulebook does not settle this: {question.title}", fg="yellow")
        self._say(question.problem, 1)
        self._say(f"Rules in conflict: {', '.join(question.rules)}", 1)
        taken = "chosen by the scenario" if unsettled.chosen else "the default, used below"
        reading = unsettled.reading
        self._say(f"Reading {reading} ({taken}): {question.readings[reading]}", 1)
        self._briefly(self._result.outcomes)
        for each in others:
            self._say(f"Reading {each.other}{each.along_with}: {question.readings[each.other]}", 1)
            self._briefly(each.outcomes)
            if each.problem:
                self._say(f"This could not be worked out: {each.problem}", 2, bold=True)
            for question_id, name in {each.id: each.other, **each.together}.items():
                self._say(f"To take it, add: reading {question_id} = {name}", 2)
        self._say(PROVENANCE, 1, dim=True)

    def _briefly(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes[:MOST_IN_FULL]:
            odds = f" ({result_words.odds(outcome)})" if len(outcomes) > 1 else ""
            self._say(f"{outcome.verdict}{odds}", 2, bold=True)
        if more := len(outcomes[MOST_IN_FULL:]):
            self._say(f"And {result_words.counted(more, 'more outcome')}.", 2)

    def _verdict(self, outcomes: Sequence[Outcome]) -> None:
        if len(outcomes) == 1:
            self._say(outcomes[0].verdict, 1, bold=True)
            return
        self._say(result_words.it_depends(outcomes), 1, bold=True)
        for number, outcome in enumerate(outcomes, 1):
            self._lines.append("")
            self._say(f"Outcome {number}: {result_words.odds(outcome)}", 1)
            self._say(outcome.verdict + _cited(outcome.rules), 2, bold=True)
            for choice in outcome.choices:
                under = result_words.source_line(self._result.scenario, choice.after_line)
                self._say(f"{result_words.who_decides(choice)}.{_cited(choice.rules)}", 2)
                self._say(f"Under line {choice.after_line} ({under}), add: {choice.line}", 3)

    def _cards(self) -> None:
        if self._result.cards:
            self._heading("Printed cards")
        for card in self._result.cards:
            self._quote(card.name, 1, bold=True)
            for paragraph in card.printed:
                self._quote(paragraph, 2)
            for line in card.reading:
                self._quote(f"Read as: {line}", 2, fg="cyan")
            for unread in card.unread:
                self._quote(f"Unread: {unread.text} {unread.why}", 2, fg="yellow")

    def _deciding_rules(self) -> None:
        book, rules = self._book, result_words.deciding_rules(self._result)
        if not rules:
            return
        self._heading("Deciding rules")
        official = f"Official: edition {book.official.label}. " if book.official else ""
        if book.release_notes:
            official = f"{official_notice(book)}. "
        self._say(f"{official}Summary: {PLAIN_NOTICE.lower()}.", 1, dim=True)
        for rule in rules:
            self._say(f"{rule}  {book.title_of(rule)}", 1, fg="cyan")
            if warning := self._differences.at(rule):
                self._say(f"Warning: {warning.brief}.", 2, fg="yellow")
            for citation, wording in rulings.wordings_as_cited(book, rule):
                blocks = (block.line for block in wording.blocks)
                text = "\n".join(filter(None, [wording.heading, *blocks]))
                moved = f", now {citation}" if citation != rule else ""
                self._say(f"{_LAYERS[wording.layer]}{moved}: {text}", 2)

    def _illegal(self) -> None:
        if not (first := result_words.first_illegal(self._result)):
            return
        number, illegal = first
        where = f", in outcome {number}" if len(self._result.outcomes) > 1 else ""
        self._heading(f"First illegal line{where}", fg="red")
        self._say(f"Line {illegal.line}: {illegal.text}", 1, bold=True)
        self._say(illegal.reason + _cited(illegal.rules), 1)
        self._say(f"The last legal board, to go back to:{_cited(illegal.remedy)}", 1)
        self._board(illegal.board, 2)

    def _expectations(self) -> None:
        result = self._result
        unfailed = "green" if result.expectations else None
        self._heading(result_words.standing(result), fg="red" if result.failures else unfailed)
        for failure in result.failures:
            self._say(f"{result.scenario.file}:{failure.line}: {failure.message}", 1)

    def _traces(self) -> None:
        outcomes = self._result.outcomes
        for number, outcome in enumerate(outcomes[:MOST_IN_FULL], 1):
            which = f" of outcome {number}" if len(outcomes) > 1 else ""
            self._heading(f"Trace{which}")
            for step in outcome.trace:
                mark, style = _STEPS[step.kind]
                self._say(mark + step.text + _cited(step.rules), step.depth + 1, **style)
                for warning in self._differences.among(step.rules):
                    self._say(f"  Warning: {warning.brief}.", step.depth + 1, fg="yellow")
            self._heading(f"Final board{which}")
            self._board(outcome.board, 1)
        if len(outcomes) > MOST_IN_FULL:
            self._heading(f"Only the first {MOST_IN_FULL} of {len(outcomes)} outcomes are traced.")
            self._say("To trace another, add its lines to the scenario, or use --json.", 1)

    def _board(self, board: BoardView, depth: int) -> None:
        self._say(board.turn, depth)
        self._zones(board.shared, depth)
        for player in board.players:
            facts = [f"{name} {value}" for name, value in player.stats.items()]
            result = f" ({player.result})" if player.result else ""
            self._say(f"{player.name}{result}: {', '.join(facts)}", depth, bold=True)
            self._zones(player.zones, depth + 1)
        for pending in board.pending:
            self._say(f"Pending: {pending}", depth)

    def _zones(self, zones: Sequence[ZoneView], depth: int) -> None:
        for zone in zones:
            if zone.cards or zone.unknown:
                self._say(f"{zone.name}: {_zone(zone)}", depth)

    def _heading(self, text: str, **style: Any) -> None:
        self._lines.append("")
        self._say(text, bold=True, **style)

    def _say(self, text: str, depth: int = 0, **style: Any) -> None:
        self._quote(in_order(text), depth, **style)

    def _quote(self, text: str, depth: int = 0, **style: Any) -> None:
        """Wrapped for a person, and one line a paragraph for a pipe."""
        indent = "  " * depth
        width = max(self._width - len(indent), 30)
        for paragraph in printable(text).split("\n"):
            wrapped = textwrap.wrap(paragraph, width, subsequent_indent="  ") if self._width else []
            self._lines += [indent + click.style(line, **style) for line in wrapped or [paragraph]]


def _cited(rules: Sequence[str]) -> str:
    return f" [{', '.join(rules)}]" if rules else ""


def _zone(zone: ZoneView) -> str:
    unknown = [result_words.counted(zone.unknown, "unknown card")] if zone.unknown else []
    return ", ".join([*map(_card, zone.cards), *unknown])


def _card(card: CardView) -> str:
    stats = [f"{name} {value}" for name, value in card.stats.items()]
    attached = [f"with {_card(upgrade)}" for upgrade in card.attached]
    facts = ", ".join(filter(None, [*stats, card.status, *card.notes, *attached]))
    return f"{card.name} ({facts})" if facts else card.name
