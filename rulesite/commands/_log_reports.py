"""What `export`, `load`, `backup` and `restore` say."""

from collections.abc import Mapping, Sequence
from textwrap import indent

import click

from rules_text.errors import InputError
from rulesite.commands._shared import UNUSABLE_INPUT, print_json, printable
from rulesite.event.log.log import Refusal, Report
from scenario_dsl.running.ruling_words import counted


def finish(said: Mapping[str, object] | Sequence[str], faults: Sequence[str]) -> None:
    """Prints JSON, or else lines and faults. With any fault, the exit status says so."""
    if isinstance(said, Mapping):
        print_json(said)
    else:
        for fault in faults:
            click.echo(printable(fault), err=True)
        click.echo(printable("\n".join(said)))
    if faults:
        raise click.exceptions.Exit(UNUSABLE_INPUT)


def refusal(refused: Refusal, file: str | None) -> InputError:
    values = [
        f"The {each.field} {where}:\n{indent(value, '  ')}"
        for each in refused.conflicts
        for where, value in (("in the log", each.ours), ("here", each.theirs))
    ]
    advice = "The log keeps its own. Change it on the site to take this in."
    return InputError("\n".join([refused.message, *values]), file=file, suggestion=advice)


def taken_in(report: Report, refused: Sequence[InputError]) -> list[str]:
    summary = f"{report.added} added, {report.updated} updated, {report.known} already in the log"
    lines = [summary + (f", {len(refused)} refused." if refused else ".")]
    lines += [
        f"Ruling {ruling.former} is now ruling {ruling.id}: the log has another with that number."
        for ruling in report.renumbered
    ]
    if cards := sum(each.kind == "cards" and bool(each.value) for each in report.settings):
        lines.append(f"{counted(cards, 'card')} went into the pool.")
    for each in report.settings:
        if each.kind == "readings":
            lines.append(f"The event’s reading of {each.name} is now {each.value or 'cleared'}.")
        elif not each.value:
            lines.append(f"“{each.name}” is now removed from the pool.")
    return lines


def as_json(report: Report, refused: Sequence[InputError]) -> dict[str, object]:
    return {
        "added": report.added,
        "updated": report.updated,
        "known": report.known,
        "renumbered": [{"from": ruling.former, "to": ruling.id} for ruling in report.renumbered],
        "cards": [each.name for each in report.settings if each.kind == "cards"],
        "readings": [each.name for each in report.settings if each.kind == "readings"],
        "refused": [{"file": error.file, "message": error.message} for error in refused],
    }
