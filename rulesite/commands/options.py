"""The options that commands share, and asking first. Every command loads this: keep it light."""

import re
import shlex
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from rules_text.errors import InputError
from rulesite.commands.output import say
from rulesite.data_folder import data_folder

# Keys of `Context.meta`, which the group and its command share.
_DATA = "rulesite.data"
_JSON = "rulesite.json"

_DATA_HELP = "The data folder. Default: RULESITE_DATA, else your user data folder."


def _remember_data(ctx: click.Context, _: click.Parameter, folder: str | None) -> None:
    ctx.meta[_DATA] = folder


def _resolve_data(ctx: click.Context, _: click.Parameter, folder: str | None) -> Path:
    return data_folder(folder or ctx.meta.get(_DATA))


def _remember_json(ctx: click.Context, _: click.Parameter, as_json: bool) -> bool:
    ctx.meta[_JSON] = as_json
    return as_json


_FOLDER = click.Path(file_okay=False)

_data_option = partial(click.option, "--data", type=_FOLDER, metavar="DIR", help=_DATA_HELP)
group_data_option = _data_option(callback=_remember_data, expose_value=False)

# Passes `data: Path`.
data_option = _data_option(callback=_resolve_data)

# Passes `as_json: bool`. It is eager so that a fault in another argument is told in JSON too.
json_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, help="Print JSON.", callback=_remember_json
)

yes_option = click.option("--yes", "-y", is_flag=True, help="Go ahead without asking.")


def command(function: Callable[..., None]) -> click.Command:
    """A subcommand whose last options are --data and --json."""
    return json_option(data_option(click.command(function)))


def wants_json(ctx: click.Context) -> bool:
    return bool(ctx.meta.get(_JSON))


def confirm(what: str, question: str, *, as_json: bool) -> None:
    """Returns only for a yes. With nobody at a terminal, it neither waits nor guesses."""
    if as_json or not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        advice = "Nothing was changed. To go ahead, give the same command with --yes."
        raise InputError(what, suggestion=advice)
    say(what, err=True)
    if not click.confirm(question, err=True):
        raise InputError("Nothing was changed.")


def command_line(data: Path, *words: str) -> str:
    """A command to paste as it stands, so it names the data folder unless that is the usual one."""
    elsewhere = ("--data", str(data)) if data != data_folder() else ()
    return " ".join(["rulesite", *map(_quoted, (*words, *elsewhere))])


def _quoted(word: str) -> str:
    """Windows' shells know only double quotes, which do for most words in any shell."""
    if re.fullmatch(r"[\w./-]+", word):
        return word
    return f'"{word}"' if re.fullmatch(r"[\w .,:()/\\-]+", word) else shlex.quote(word)
