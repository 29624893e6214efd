"""`rulesite import`, `editions`, `remove` and `diff`: the publishers' editions."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from rules_text import store
from rules_text.books import RULES, document_names
from rules_text.editions import Piece, Status
from rules_text.errors import InputError
from rules_text.importing import DoubtError, Report, read_files, store_files
from rulesite.commands.options import command, command_line, confirm, yes_option
from rulesite.commands.output import (
    UNUSABLE_INPUT,
    print_error,
    print_json,
    printable,
    progress_bar,
    say,
)
from rulesite.editions import diffs, imports, removals
from rulesite.event.log import Log
from rulesite.folder_cards import folder_cards
from rulesite.suites import Suite, suite_in

_MARKS = {"removed": ("[-{}-]", "red"), "added": ("{{+{}+}}", "green")}
_KEEP_NUMBERS = "The engine keeps its own numbers, so do not renumber an `expect rule`."


@dataclass(frozen=True)
class _Listing:
    """Those of the user's own scenarios, or rulings, that cite a changed rule."""

    field: str
    name: str
    total: int
    affected: list[diffs.Affected]


@command
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "--game", metavar="ID", help="The game; a new id adds one. Default: recognised from the text."
)
@click.option("--title", metavar="NAME", help="The game's name. Default: from the book, or the id.")
@click.option(
    "--edition",
    metavar="LABEL",
    help="A name for this edition. Default: the book's version or date, else today's date.",
)
@click.option(
    "--current/--no-current",
    default=None,
    help="Whether this edition is shown from now on. Default: yes, unless it is an older one.",
)
@yes_option
def import_command(
    files: tuple[Path, ...],
    game: str | None,
    title: str | None,
    edition: str | None,
    current: bool | None,
    yes: bool,
    data: Path,
    as_json: bool,
) -> None:
    """Import the official text from your own copy of a rulebook: text, Markdown, HTML, Word or PDF.

    Earlier editions are kept. If any file cannot be used, none is imported. It asks before taking
    a file that shares few rules with the current edition, unless --yes, --current or --no-current
    has said what to do.
    """
    with progress_bar(shown=sys.stderr.isatty() and sys.stdout.isatty() and not as_json) as bar:
        read = read_files(files, game, bar)
    keep = partial(store_files, read, data, label=edition, title=title, make_current=current)
    try:
        reports = keep(confirmed=yes or current is not None)
    except DoubtError as doubt:
        confirm(doubt.message, "Import it anyway?", as_json=as_json)
        reports = keep(confirmed=True)
    if as_json:
        print_json({"imports": [imports.import_json(report) for report in reports]})
    else:
        say("\n\n".join("\n".join(_import_lines(report, data)) for report in reports))


def _import_lines(report: Report, data: Path) -> Iterator[str]:
    yield from imports.import_lines(report)
    choosing = ["editions", report.game]
    if len(document_names(report.game)) > 1:
        choosing += "--document", report.document
    if report.current != report.edition.label:
        yield f"To show it: {command_line(data, *choosing, '--current', report.edition.label)}"
    elif report.replaced:
        yield f"To go back: {command_line(data, *choosing, '--current', report.replaced)}"


@command
@click.argument("game")
@click.option("--current", metavar="LABEL", help="Make this edition the current one.")
@click.option("--document", metavar="NAME", help="rules or notes, for a game that has both.")
def editions_command(
    game: str, current: str | None, document: str | None, data: Path, as_json: bool
) -> None:
    """List a game's imported editions, oldest first, or choose the current one."""
    if current is not None:
        store.make_current(data, game, current, document)
    held = store.inventories(data, game, document)
    if as_json:
        print_json(diffs.editions_json(held))
        return
    lines = [line for one in held for line in _held_lines(one)]
    if any(one.removed for one in held):
        way_back = command_line(data, "remove", game, "--undo", "--edition", "LABEL")
        lines.append(f"To put one back: {way_back}")
    say("\n".join(lines) or "No edition has been imported. Add one with: rulesite import FILE")


def _held_lines(held: store.Inventory) -> Iterator[str]:
    of = "" if held.document.name == RULES else f"{held.document.name}: "
    for each in held.editions:
        current = "  (current)" if each == held.current else ""
        yield f'{of}"{each.label}"  imported {each.imported}{current}'
    yield from diffs.unordered(held.editions)
    yield from (f'Removed: {of}"{each.label}"' for each in held.removed)


@command
@click.argument("game")
@click.option("--edition", metavar="LABEL", help="Only this edition. Default: all of the game's.")
@click.option("--document", metavar="NAME", help="rules or notes, for a game that has both.")
@click.option("--undo", is_flag=True, help="Put back what was last removed, or that edition.")
@yes_option
def remove_command(
    game: str,
    edition: str | None,
    document: str | None,
    undo: bool,
    yes: bool,
    data: Path,
    as_json: bool,
) -> None:
    """Remove an imported game, or one edition of a game. It asks first, and can be undone.

    A game that comes with Rulesite keeps its summary, its engine and its rulings.
    """
    if undo:
        parts = store.put_back(data, game, edition, document)
        report, lines = (
            removals.parts_json(game, "put_back", parts),
            [*removals.put_back_lines(parts)],
        )
    else:
        plan = store.plan_removal(data, game, edition, document)
        if not yes:
            confirm("\n".join(removals.consequences(data, plan)), "Remove it?", as_json=as_json)
        removal = store.remove(data, game, edition, document, seal=plan.seal)
        report = removals.parts_json(game, "removed", removal.parts)
        way_back = command_line(data, "remove", game, "--undo")
        lines = [*removals.removed_lines(removal), f"To put it back: {way_back}"]
    if as_json:
        print_json(report)
    else:
        say(*lines)


@command
@click.argument("game")
@click.argument("old")
@click.argument("new")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(allow_dash=True))
@click.option("--log", is_flag=True, help="List the log's rulings that cite a changed rule.")
@click.option("--document", metavar="NAME", help="rules or notes, if both have these labels.")
def diff_command(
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
    store.check_game(game, store.Rulebooks(data).games())
    editions = store.editions_with(store.chosen_documents(data, game, document), old, new)
    found = diffs.diff(store.labelled(editions, old), store.labelled(editions, new))
    suite, listings = Suite(), []
    if paths:
        suite = suite_in(game, paths, folder_cards(data))
        affected = list(diffs.affected_scenarios(found, suite))
        listings.append(_Listing("scenarios", "Your scenarios", len(suite.ran), affected))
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
            print_error(error)
    raise click.exceptions.Exit(UNUSABLE_INPUT if suite.errors else 0)


def _of_log(found: diffs.Diff, log: Log, errors: list[InputError]) -> _Listing:
    saved = log.rulings.all(found.new.document.game)
    standing = [ruling for ruling in saved if not ruling.current.withdrawn]
    affected = list(diffs.affected_rulings(found, standing, errors))
    return _Listing("log", "Rulings in the log", len(standing), affected)


def _changes(found: diffs.Diff) -> Iterator[str]:
    counts = ", ".join(f"{count} {status}" for status, count in found.counts.items() if count)
    yield _bold(f'From "{found.old.label}" to "{found.new.label}": {counts or "no changes"}.')
    if warning := diffs.caution(found.old, found.new):
        yield printable(warning)
    if found.changes:
        yield "Words are marked [-removed-] and {+added+}."
    for status in filter(found.counts.get, found.counts):
        yield _bold(f"\n{status.capitalize()}")
        for change in found.changes:
            if change.match.status is status:
                yield "  " + click.style(printable(diffs.place_of_change(change.match)), fg="cyan")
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


def _warnings(found: diffs.Diff) -> Iterator[str]:
    if found.warnings:
        yield _bold(f'\nWhere "{found.new.label}" is not what the summary and the engine follow')
        yield from (f"  {printable(warning.brief)}" for warning in found.warnings)


def _library(found: diffs.Diff) -> Iterator[str]:
    if found.rulings:
        yield _bold(f"\nLibrary rulings that cite a changed rule: {len(found.rulings)}")
        yield from (f"  {ruling.title} [{', '.join(ruling.rules)}]" for ruling in found.rulings)


def _own(listings: list[_Listing]) -> Iterator[str]:
    for each in listings:
        yield _bold(f"\n{each.name} that cite a changed rule: {len(each.affected)} of {each.total}")
        for one in each.affected:
            yield printable(f"  {one.heading}")
            yield from (printable(f"    {_changed_rule(rule)}") for rule in one.rules)
    rules = (rule for each in listings for one in each.affected for rule in one.rules)
    if any(rule.lines and rule.new not in (None, rule.id) for rule in rules):
        yield f"\n{_KEEP_NUMBERS}"


def _changed_rule(rule: diffs.ChangedRule) -> str:
    now = f", now {rule.new}" if rule.new and rule.new != rule.id else ""
    lines, noun = ", ".join(map(str, rule.lines)), "lines" if len(rule.lines) > 1 else "line"
    named = f" (named on {noun} {lines})" if lines else ""
    return f"{rule.id}: {rule.change}{now}{named}"


def _bold(text: str) -> str:
    return click.style(printable(text), bold=True)
