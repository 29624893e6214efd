"""What commands print, safely and in any encoding. Every command loads this: keep it light."""

import codecs
import io
import json
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from rules_text.errors import InputError

#: The exit status for input that cannot be used.
UNUSABLE_INPUT = 2

# Control codes but tab and line feed, the marks that reorder text, and what cannot be encoded.
_UNPRINTABLE = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200f\u202a-\u202e\u2066-\u206f\ufff9-\ufffb"
    r"\ud800-\udfff\ufffe\uffff]"
)

#: Our own signs, and the typography of rulebooks.
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚′ʼ", "'"),
        **dict.fromkeys("“”„″«»", '"'),
        **dict.fromkeys("‐‑‒–−", "-"),
        **dict.fromkeys("•●▪◦‣·", "*"),
        **dict.fromkeys("\N{NO-BREAK SPACE}\N{THIN SPACE}\N{NARROW NO-BREAK SPACE}", " "),
        "\N{LEFT-TO-RIGHT MARK}": "",
        "→": "->",
        "←": "<-",
        "≤": "<=",
        "≥": ">=",
        "×": "x",
        "—": "--",
        "…": "...",
        "°": " degrees",
        "©": "(c)",
        "®": "(R)",
        "™": "(TM)",
        "\N{REPLACEMENT CHARACTER}": "?",
    }
)
_SPELLED = "rulesite.spelled"
_REALLY_ASCII = "rulesite_ascii"


def exit_status(*, unusable: object, failed: object) -> int:
    """Each is true if any input was so."""
    if unusable:
        return UNUSABLE_INPUT
    return 1 if failed else 0


def print_json(obj: object) -> None:
    click.echo(json.dumps(obj, indent=2))


def say(*lines: str, err: bool = False) -> None:
    click.echo(printable("\n".join(lines)), err=err)


def print_error(error: InputError, *, as_json: bool = False) -> None:
    try:
        sys.stdout.flush()
        if as_json:
            print_json(error.as_json())
            return
    except OSError:  # Standard output is closed, or Python would try it again as it exits.
        with suppress(OSError):
            sys.stdout.close()
    say(str(error), err=True)


@contextmanager
def progress_bar(*, shown: bool) -> Iterator[Callable[[str, float], None]]:
    """Gives a function of what is being done, and the share of the whole that is finished."""
    if not shown:
        yield lambda doing, share: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    console = Console(stderr=True, soft_wrap=True)
    # What is bound for the terminal goes above the bar. What is bound for a pipe must get there.
    above, hidden = sys.stdout.isatty(), not console.is_interactive
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=above, disable=hidden)
    with bar:
        task = bar.add_task("", total=1)
        yield lambda doing, share: bar.update(task, description=printable(doing), completed=share)


def save_report(path: Path, report: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(report)
    except OSError as error:
        raise InputError(f"Cannot write this file: {error.strerror}.", file=str(path)) from error


def printable(text: str) -> str:
    """Users' text, safe in a terminal and in XML. One mark for each code keeps carets in line."""
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def spell_for_any_encoding() -> None:
    """What a stream cannot hold is spelled or escaped, so no two names come to look alike.

    Windows, for one, gives a redirected command cp1252.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Click takes a stream named ASCII for a mistake, and would write UTF-8 to it.
            is_ascii = codecs.lookup(stream.encoding).name == "ascii"
            stream.reconfigure(encoding=_REALLY_ASCII if is_ascii else None, errors=_SPELLED)


def _spelled(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].translate(_PLAIN)
    return text.encode("ascii", "backslashreplace").decode(), error.end


def _codec(name: str) -> codecs.CodecInfo | None:
    if name != _REALLY_ASCII:
        return None
    real = codecs.lookup("ascii")
    return codecs.CodecInfo(
        real.encode,
        real.decode,
        incrementalencoder=real.incrementalencoder,
        incrementaldecoder=real.incrementaldecoder,
        name=name,
    )


codecs.register_error(_SPELLED, _spelled)
codecs.register(_codec)
