from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import click

from rules_text.editions.matching import Status
from rules_text.editions.words import Piece
from rules_text.errors import InputError
from rules_text.store.history import chosen_documents, editions_with, labelled
from rules_text.store.rulebooks import Rulebooks, check_game
from rulesite.commands._shared import data_option, json_option, print_json, printable
from rulesite.commands._suite_files import suite_in
from rulesite.editions.affected import (
    Affected,
    ChangedRule,
    Changes,
    affected_rulings,
    affected_scenarios,
)
from rulesite.editions.diffs import Diff, caution, diff, place_of_change
from rulesite.event.log.log import Log
from rulesite.suites.suite import Suite

_MARKS = {"removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
_KEEP_NUMBERS = "The engine keeps its own numbers, so do not renumber an `expect rule`."


@dataclass(frozen=True)
class _Listing:
    """Those of the user's own scenarios, or rulings, that cite a changed rule."""

    field: str
    name: str
    total: int
    affected: list[Affected]


@click.command()
@click.argument("game")
@click.argument("old")
@click.argument("new")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(allow_dash=True))
@click.option("--log", is_flag=True, help="List the log's rulings that cite a changed rule.")
@click.option("--document", metavar="NAME", help="rules or notes, if both have these labels.")
@data_option
@json_option
def command(
    game: str,
    old: str,
    new: str,
    paths: tuple[str, ...],
    log: bool,
    document: str | None,
    data: Path,
    as_json: bool,
) -> None:
    """Show what changed between two editions, and the rulings that cite it.

    OLD and NEW are labels, as `rulesite editions GAME` lists them. PATH is a scenario file or a
    folder of them: yours are then listed in place of the shipped library's.
    """
    check_game(game, Rulebooks(data).games())
    editions = editions_with(chosen_documents(data, game, document), old, new)
    found = diff(labelled(editions, old), labelled(editions, new))
    suite = suite_in(game, paths) if paths else Suite()
    listings = [_of_suite(found, suite)] if paths else []
    if log:
        listings.append(_of_log(found, Log(data), suite.errors))
    if as_json:
        own = {each.field: [one.as_json() for one in each.affected] for each in listings}
        errors = {"errors": suite.errors_json()} if listings else {}
        print_json({**found.as_json(), **own, **errors})
    else:
        citing = _own(listings) if listings else _library(found)
        click.echo("\n".join([*_changes(found), *_warnings(found), *citing]))
        for error in suite.errors:
            click.echo(printable(str(error)), err=True)
    raise click.exceptions.Exit(2 if suite.errors else 0)


def _of_suite(found: Diff, suite: Suite) -> _Listing:
    affected = list(affected_scenarios(Changes(found), suite))
    return _Listing("scenarios", "Your scenarios", len(suite.ran), affected)


def _of_log(found: Diff, log: Log, errors: list[InputError]) -> _Listing:
    saved = log.rulings.all(found.new.document.game)
    standing = [ruling for ruling in saved if not ruling.current.withdrawn]
    affected = list(affected_rulings(Changes(found), standing, errors))
    return _Listing("log", "Rulings in the log", len(standing), affected)


def _changes(found: Diff) -> Iterator[str]:
    counts = ", ".join(f"{count} {status}" for status, count in found.counts.items() if count)
    yield _bold(f'From "{found.old.label}" to "{found.new.label}": {counts or "no changes"}.')
    if warning := caution(found.old, found.new):
        yield printable(warning)
    if found.changes:
        yield "Words are marked [-removed-] and {+added+}."
    for status in filter(found.counts.get, found.counts):
        yield _bold(f"\n{status.capitalize()}")
        for change in found.changes:
            if change.match.status is status:
                yield "  " + click.style(printable(place_of_change(change.match)), fg="cyan")
                if status is not Status.RENUMBERED:
                    text = "".join(map(_marked, change.words))
                    yield from (f"    {line}" for line in text.splitlines())


def _marked(piece: Piece) -> str:
    text = printable(piece.text)
    if piece.op == "same":
        return text
    form, colour = _MARKS[piece.op]
    words = text.rstrip()
    return click.style(form.format(words), fg=colour) + text[len(words) :]


def _warnings(found: Diff) -> Iterator[str]:
    if found.warnings:
        yield _bold(f'\nWhere "{found.new.label}" is not what the summary and the engine follow')
        yield from (f"  {printable(warning.brief)}" for warning in found.warnings)


def _library(found: Diff) -> Iterator[str]:
    if found.rulings:
        yield _bold(f"\nLibrary rulings that cite a changed rule: {len(found.rulings)}")
        yield from (f"  {ruling.title} [{', '.join(ruling.rules)}]" for ruling in found.rulings)


def _own(listings: list[_Listing]) -> Iterator[str]:
    for each in listings:
        yield _bold(f"\n{each.name} that cite a changed rule: {len(each.affected)} of {each.total}")
        for one in each.affected:
            yield printable(f"  {one.heading}")
            yield from (printable(f"    {_fate(rule)}") for rule in one.rules)
    rules = (rule for each in listings for one in each.affected for rule in one.rules)
    if any(rule.lines and rule.new not in (None, rule.id) for rule in rules):
        yield f"\n{_KEEP_NUMBERS}"


def _fate(rule: ChangedRule) -> str:
    now = f", now {rule.new}" if rule.new and rule.new != rule.id else ""
    lines = ", ".join(map(str, rule.lines))
    named = f" (named on line{'s' * (len(rule.lines) > 1)} {lines})" if lines else ""
    return f"{rule.id}: {rule.change}{now}{named}"


def _bold(text: str) -> str:
    return click.style(printable(text), bold=True)
