"""`rulesite export`, `load`, `backup` and `restore`: copies of what the data folder holds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict
from fnmatch import fnmatch
from pathlib import Path
from textwrap import indent

import click

from rules_text.errors import InputError, remedy
from rules_text.model import Book
from rules_text.store import Rulebooks, check_game
from rulesite.commands.options import command
from rulesite.commands.output import UNUSABLE_INPUT, print_json, say
from rulesite.event.log import Contents, Intake, Log, NotTakenIn, back_up, exports, files, restore
from rulesite.reference import edition_notice
from rulesite.reference.offline import file_name, offline_file
from rulesite.suites import found_in
from scenario_dsl.running import counted

_STANDARD_OUTPUT = "-"


@command
@click.argument("game", required=False)
@click.option("--rulings", is_flag=True, help="The rulings log: of GAME, or of every game.")
@click.option(
    "-o",
    "--output",
    metavar="PATH",
    help="For a book: a file, a folder, or - for standard output; default: the current folder. "
    "For rulings: a folder; default: rulings.",
)
def export_command(
    game: str | None, rulings: bool, output: str | None, data: Path, as_json: bool
) -> None:
    """Save a book as one offline HTML file, or the rulings log as scenario files."""
    if rulings:
        if output == _STANDARD_OUTPUT:
            raise InputError("Each ruling is a file of its own, so -o needs a folder.")
        _export_rulings(game, Path(output or "rulings"), data, as_json)
        return
    if game is None:
        raise click.UsageError("Name a GAME to export its book, or give --rulings.")
    if output == _STANDARD_OUTPUT and as_json:
        raise InputError("The file and the JSON report cannot both go to standard output.")
    _export_book(Rulebooks(data).book(game), output or ".", as_json)


def _export_book(book: Book, output: str, as_json: bool) -> None:
    content = offline_file(book)
    if output == _STANDARD_OUTPUT:
        click.echo(content, nl=False)
        return
    path = Path(output)
    try:
        if path.is_dir() or output.endswith("/"):
            path /= file_name(book)
        path.write_bytes(content)
    except OSError as error:
        message = f"Cannot write this: {error.strerror}."
        raise InputError(message, file=str(path), suggestion=remedy(error.errno)) from error
    notice = edition_notice(book)
    if as_json:
        about = {"layer": book.leading.layer, "edition": book.leading.label, "notice": notice}
        print_json({"game": book.game, "file": str(path), "bytes": len(content), **about})
    else:
        say(f"Saved {path} ({len(content) / 1000:,.0f} kB).\n{notice}")


def _export_rulings(game: str | None, folder: Path, data: Path, as_json: bool) -> None:
    if game is not None:
        check_game(game, Rulebooks(data).games())
    whole = Log(data).what_can_be_read()
    rulings = [ruling for ruling in whole.rulings if game in (None, ruling.game)]
    settings = [setting for setting in whole.settings if game in (None, setting.game)]
    try:
        written = exports.write(Contents(rulings, settings), folder)
    except OSError as error:
        message = f"Cannot write here: {error.strerror}."
        raise InputError(message, file=str(folder), suggestion=remedy(error.errno)) from error
    withdrawn = sum(ruling.current.withdrawn for ruling in rulings)
    kinds = [setting.kind for setting in settings if setting.value]
    cards, readings = kinds.count("cards"), kinds.count("readings")
    report = {
        "rulings": len(rulings),
        "withdrawn": withdrawn,
        "cards": cards,
        "readings": readings,
        "files": list(map(str, written.files)),
        "left_alone": list(map(str, written.left_alone)),
        "lost": whole.lost,
    }
    aside = f" ({withdrawn} withdrawn)" if withdrawn else ""
    event = f"{counted(cards, 'card')} and {counted(readings, 'reading')}"
    verb = "Rescued only" if whole.lost else "Saved"
    lines = [f"{verb} {counted(len(rulings), 'ruling')}{aside}, {event} in {folder}."]
    if not written.files:
        lines = ["Nothing could be rescued." if whole.lost else "The log has no rulings to export."]
    lines += [
        f"Left {path} as it is: it has something that the log lacks. Load it to take that in."
        for path in written.left_alone
    ]
    _finish(report if as_json else lines, whole.lost)


@command
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=Path)
def load_command(paths: tuple[Path, ...], data: Path, as_json: bool) -> None:
    """Load exported rulings, cards and readings into the log, from files, folders and ZIPs."""
    if not (found := sorted(set(_exported_files(paths)))):
        message = "There are no exported rulings here."
        advice = "For a backup, use `rulesite restore`."
        raise InputError(message, file=str(paths[0]), suggestion=advice)
    contents, refused = Contents(), []
    sources: dict[int, str] = {}
    for name, held in (each for path in found for each in exports.read(path)):
        if isinstance(held, InputError):
            held.file = name
            refused.append(held)
            continue
        contents.rulings += held.rulings
        contents.settings += held.settings
        refused += [InputError(fault, file=name) for fault in held.lost]
        sources |= {id(each): name for each in (*held.rulings, *held.settings)}
    intake = Log(data).take_in(contents) if sources else Intake()
    refused += [_refusal(each, sources.get(id(each.about))) for each in intake.refused]
    said = _intake_json if as_json else _intake_lines
    _finish(said(intake, refused), list(map(str, refused)))


def _exported_files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for file in found_in(path, (*files.SUFFIXES, ".json", ".zip")):
            if exports.is_exported(file.name) or fnmatch(file.name, "*-rulings*.zip"):
                yield file


@command
@click.argument("folder", type=click.Path(path_type=Path))
def backup_command(folder: Path, data: Path, as_json: bool) -> None:
    """Copy the rulings log and editions to a new FOLDER. The site may be running.

    From a damaged log it takes what can be read. `rulesite restore FOLDER` brings the copy back.
    """
    backup = back_up(data, folder)
    what = f"{counted(backup.rulings, 'ruling')} and {counted(backup.editions, 'edition')}"
    what += (
        f", with {counted(backup.imported_cards, 'imported card')},"
        if backup.imported_cards
        else ""
    )
    done = f"{'Rescued only' if backup.lost else 'Backed up'} {what} to {folder}."
    report = {"folder": str(folder), **asdict(backup), "keys": False}
    _finish(report if as_json else [done], backup.lost)


@command
@click.argument("folder", type=click.Path(path_type=Path))
def restore_command(folder: Path, data: Path, as_json: bool) -> None:
    """Bring back the backup in FOLDER. What was saved since stays, and so do the keys.

    If the log is damaged, stop the site first. What can be read of it is kept, and so is its file.
    """
    done = restore(folder, data)
    refused = [_refusal(each, str(folder)) for each in done.intake.refused]
    lines = _intake_lines(done.intake, refused)
    lines.append(f"The backup has {counted(done.editions, 'edition')}, now in the data folder.")
    if done.cards:
        lines.append(f"Its {counted(done.cards, 'imported card')} came back too.")
    if done.set_aside:
        lines.append(f"The damaged log is kept in {done.set_aside}. Before the backup was added:")
        lines += [f"  {line}" for line in done.unread]
    damaged = {"folder": str(done.set_aside), "lost": done.unread} if done.set_aside else None
    more = {
        "editions": done.editions,
        "imported_cards": done.cards,
        "lost": done.lost,
        "damaged": damaged,
    }
    report = _intake_json(done.intake, refused) | more
    faults = [*(f"In the backup: {line}" for line in done.lost), *map(str, refused)]
    _finish(report if as_json else lines, faults)


def _finish(said: Mapping[str, object] | Sequence[str], faults: Sequence[str]) -> None:
    """Prints JSON, or else lines and faults. With any fault, the exit status says so."""
    if isinstance(said, Mapping):
        print_json(said)
    else:
        for fault in faults:
            say(fault, err=True)
        say(*said)
    if faults:
        raise click.exceptions.Exit(UNUSABLE_INPUT)


def _refusal(refused: NotTakenIn, file: str | None) -> InputError:
    values = [
        f"The {each.field} {where}:\n{indent(value, '  ')}"
        for each in refused.conflicts
        for where, value in (("in the log", each.ours), ("here", each.theirs))
    ]
    advice = "The log keeps its own. Change it on the site to take this in."
    return InputError("\n".join([refused.message, *values]), file=file, suggestion=advice)


def _intake_lines(intake: Intake, refused: Sequence[InputError]) -> list[str]:
    summary = f"{intake.added} added, {intake.updated} updated, {intake.known} already in the log"
    lines = [summary + (f", {len(refused)} refused." if refused else ".")]
    lines += [
        f"Ruling {ruling.former} is now ruling {ruling.id}: the log has another with that number."
        for ruling in intake.renumbered
    ]
    if cards := sum(each.kind == "cards" and bool(each.value) for each in intake.settings):
        lines.append(f"{counted(cards, 'card')} went into the pool.")
    for each in intake.settings:
        if each.kind == "readings":
            lines.append(f"The event’s reading of {each.name} is now {each.value or 'cleared'}.")
        elif not each.value:
            lines.append(f"“{each.name}” is now removed from the pool.")
    return lines


def _intake_json(intake: Intake, refused: Sequence[InputError]) -> dict[str, object]:
    return {
        "added": intake.added,
        "updated": intake.updated,
        "known": intake.known,
        "renumbered": [{"from": ruling.former, "to": ruling.id} for ruling in intake.renumbered],
        "cards": [each.name for each in intake.settings if each.kind == "cards"],
        "readings": [each.name for each in intake.settings if each.kind == "readings"],
        "refused": [{"file": error.file, "message": error.message} for error in refused],
    }
