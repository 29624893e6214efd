"""`rulesite fmt` and `check --bless`, which change an author's files in place."""

import codecs
import errno
import os
import re
import sys
from collections import Counter
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import NamedTuple

import click

from rules_text.errors import InputError
from rules_text.files import decode, replace_file
from rulesite.commands.options import command
from rulesite.commands.output import exit_status, print_error, print_json, say
from rulesite.folder_cards import folder_cards
from rulesite.suites import STANDARD_INPUT, files_under, name_of, none_found
from scenario_dsl.editing import Unformattable, blessed, formatted
from scenario_dsl.loading import OutsideCards, read_file, read_stream, within_limit

_LINE_END = re.compile(r"\r\n?|\n")
_MARKED = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


class _Report(NamedTuple):
    file: str
    status: str  # unchanged, changed or broken
    errors: tuple[InputError, ...] = ()
    #: For standard input, which has no file to replace.
    text: str | None = None

    def as_json(self) -> dict[str, object]:
        errors = [error.as_json()["error"] for error in self.errors]
        text = {} if self.text is None else {"text": self.text}
        return {"file": self.file, "status": self.status, "errors": errors, **text}


@command
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Change nothing; exit with 1 if a file would change.")
def fmt_command(paths: tuple[str, ...], check: bool, data: Path, as_json: bool) -> None:
    """Give the scenario files in files and folders the one layout.

    A file with a mistake is reported and left as it is. With - as the path, standard input is
    formatted to standard output.
    """
    files = files_under(paths)
    if not files:
        raise none_found(paths)
    piping = STANDARD_INPUT in files and not check
    reports = []
    for file in files:
        reports.append(_format(file, check, folder_cards(data)))
        if not as_json:
            _tell(reports[-1], check, piping)
    count = Counter(report.status for report in reports)
    if as_json:
        totals = {status: count[status] for status in ("changed", "unchanged", "broken")}
        print_json({**totals, "files": [report.as_json() for report in reports]})
    elif not piping:
        click.secho(_summary(count, check), bold=True)
    raise click.exceptions.Exit(
        exit_status(unusable=count["broken"], failed=check and count["changed"])
    )


def _format(file: str, check: bool, cards: OutsideCards) -> _Report:
    name, piped = name_of(file), file == STANDARD_INPUT
    try:
        old = _read(file)
        new = formatted(old, file=name, folder=Path(file).parent, cards=cards)
        if new != old and not check and not piped:
            _write(file, new)
    except Unformattable as mistakes:
        return _Report(name, "broken", tuple(mistakes.errors))
    except InputError as error:
        return _Report(name, "broken", (error,))
    status = "unchanged" if new == old else "changed"
    return _Report(name, status, text=new if piped and not check else None)


def _tell(report: _Report, check: bool, piping: bool) -> None:
    for error in report.errors:
        print_error(error)
    if report.text is not None:
        click.echo(report.text.encode(), nl=False)
    elif report.status == "changed":
        say(f"{report.file}: {_changed(check)}", err=piping)


def _changed(check: bool) -> str:
    return "would be reformatted" if check else "reformatted"


def _summary(count: Counter[str], check: bool) -> str:
    broken = f", {count['broken']} could not be formatted" if count["broken"] else ""
    return f"{count['changed']} {_changed(check)}, {count['unchanged']} already formatted{broken}"


def bless_file(file: str, cards: OutsideCards, *, rewrite: bool) -> str:
    """What to tell the author: the difference, and what was left alone or is in doubt.

    Raises `InputError` if the file cannot be written.
    """
    try:
        old = _read(Path(file))
        new, remarks = blessed(old, file, rewrite=rewrite, cards=cards)
    except InputError as error:
        return f"{file}: Left alone: it cannot be run. {error.message}"
    if new != old:
        _write(Path(file), new)
    difference = unified_diff(old.splitlines(), new.splitlines(), file, file, n=2, lineterm="")
    said = (f"{file}:{remark.line}: {remark.title}: {remark.message}" for remark in remarks)
    return "\n".join((*difference, *said))


def _read(path: str | Path) -> str:
    """The file's text, with plain newlines and no byte order mark."""
    piped = path == STANDARD_INPUT
    text = read_stream(sys.stdin.buffer, STANDARD_INPUT) if piped else read_file(Path(path))
    return _LINE_END.sub("\n", text.removeprefix("\ufeff"))


def _write(path: str | Path, text: str) -> None:
    """Gives the file this text, all at once or not at all. A link stays a link."""
    target, name = Path(path).resolve(), str(path)
    try:
        data = target.read_bytes()
        old = decode(data, name).removeprefix("\ufeff")
        new = within_limit(_saved_like(data, old, text), name)
        # Renaming asks only the folder's permission, so it would overwrite a read-only file.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        replace_file(target, new)
    except OSError as error:
        raise InputError(f"Cannot write this file: {error.strerror}.", file=name) from error


def _saved_like(data: bytes, old: str, new: str) -> bytes:
    """`new`, saved as `old` was in `data`; in UTF-8 if that would not read back the same."""
    line_end = _LINE_END.search(old)
    new = _LINE_END.sub(line_end[0] if line_end else "\n", new)
    for mark, encoding in _MARKED.items():
        if data.startswith(mark):
            return mark + new.encode(encoding)
    for encoding in ("utf-8", "cp1252", "utf-16-le", "utf-16-be"):
        if old.encode(encoding, "replace") == data:
            saved = new.encode(encoding, "replace")
            with suppress(InputError):
                if decode(saved) == new:
                    return saved
    return new.encode()
