"""The options and output that commands have in common. Every command loads this: keep it light."""

import json
import re
from pathlib import Path

import click

from rules_text.errors import InputError
from rulesite.data import data_folder

#: The exit status for input that cannot be used.
UNUSABLE_INPUT = 2

# Keys of `Context.meta`, which the group and its command share.
_DATA = "rulesite.data"
_JSON = "rulesite.json"

# Control codes but tab and line feed, the marks that reorder text, and what cannot be encoded.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200f\u202a-\u202e\u2066-\u206f\ufff9-\ufffb"
    r"\ud800-\udfff\ufffe\uffff]"
)

_DATA_HELP = "The data folder. Default: RULESITE_DATA, else your user data folder."


def _remember_data(ctx: click.Context, _: click.Parameter, folder: str | None) -> None:
    ctx.meta[_DATA] = folder


def _resolve_data(ctx: click.Context, _: click.Parameter, folder: str | None) -> Path:
    return data_folder(folder or ctx.meta.get(_DATA))


def _remember_json(ctx: click.Context, _: click.Parameter, as_json: bool) -> bool:
    ctx.meta[_JSON] = as_json
    return as_json


_FOLDER = click.Path(file_okay=False)

group_data_option = click.option(
    "--data",
    type=_FOLDER,
    metavar="DIR",
    help=_DATA_HELP,
    callback=_remember_data,
    expose_value=False,
)

# Passes `data: Path`.
data_option = click.option(
    "--data", type=_FOLDER, metavar="DIR", help=_DATA_HELP, callback=_resolve_data
)

# Passes `as_json: bool`. It is eager so that a fault in another argument is told in JSON too.
json_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, help="Print JSON.", callback=_remember_json
)


def wants_json(ctx: click.Context) -> bool:
    return bool(ctx.meta.get(_JSON))


def print_json(obj: object) -> None:
    click.echo(json.dumps(obj, indent=2))


def save_report(path: Path, report: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(report)
    except OSError as error:
        raise InputError(f"Cannot write this file: {error.strerror}.", file=str(path)) from error


def printable(text: str) -> str:
    """Users' text, safe in a terminal and in XML. One mark for each code keeps carets in line."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)
