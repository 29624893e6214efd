"""Asking before a step that changes what judges read, and naming the way back."""

import re
import shlex
import sys
from pathlib import Path
from typing import TextIO

import click

from rules_text.errors import InputError
from rulesite.commands._shared import printable
from rulesite.data import data_folder

yes_option = click.option("--yes", "-y", is_flag=True, help="Go ahead without asking.")


def confirm(what: str, question: str, *, as_json: bool) -> None:
    """Returns only for a yes. With nobody at a terminal to say so, it neither waits nor guesses."""
    if as_json or not (_is_terminal(sys.stdin) and _is_terminal(sys.stderr)):
        advice = "Nothing was changed. To go ahead, give the same command with --yes."
        raise InputError(what, suggestion=advice)
    click.echo(printable(what), err=True)
    if not click.confirm(question, err=True):
        raise InputError("Nothing was changed.")


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def command_line(data: Path, *words: str) -> str:
    """To paste as it stands, so with the data folder if that is not the usual one."""
    elsewhere = ("--data", str(data)) if data != data_folder() else ()
    return " ".join(["rulesite", *map(_quoted, (*words, *elsewhere))])


def _quoted(word: str) -> str:
    """Windows' shells know only double quotes, which do for most words in any shell."""
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return f'"{word}"' if re.fullmatch(r"[\w .,:()/\\-]+", word) else shlex.quote(word)
