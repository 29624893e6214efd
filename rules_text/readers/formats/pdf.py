"""The text layer of a PDF, with a page break after each page.

PDFium has no limits of its own: a small file can make it take gigabytes, or run for hours. So it
runs in another process, `pdf_process`, which is stopped at ours. That also keeps it, as it
requires, away from a server's other threads.
"""

import json
import re
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE
from threading import Timer
from time import monotonic
from typing import Any

from rules_text.errors import InputError
from rules_text.readers.lines import PAGE_BREAK, SYMBOL

MAX_PAGES = 2_000
MAX_MEMORY_MEGABYTES = 600
MAX_PAGE_SECONDS = 5  # of processor time
MAX_SECONDS = 120  # by the clock
_PROGRAM = Path(__file__).with_name("pdf_process.py")
_SAVE_AS_TEXT = "Save it again, or save its text and import that."
_CHARACTER_WIDTH = 5  # points
_BOUND_PAGES = 12  # in a book that may have been set for binding
_FEWEST_CHARACTERS = 20  # on a page with text; a scan may bear a stamp or a page number
# PDFium joins the halves of a word that ended a line with a hyphen, and leaves this between them.
_LINE_END_HYPHEN = dict.fromkeys((0x02, 0xFFFE), "-\n")
# An icon may be several characters printed over each other, and PDFium gives each a line.
_ICON = re.compile(
    r"(?:\r\n)?[\ue000-\uefff\uf100-\uf8ff](?:[\r\n ]{0,3}[\ue000-\uf8ff])*(?:\r\n(?=[ ,.;)]))?"
)


def pdf_text(
    data: bytes, most_characters: int, on_page: Callable[[float], None]
) -> tuple[str, list[int]]:
    """The text, with its numbered lines indented as printed, and the pages that have none.

    `on_page` hears what share has been read.
    """
    printed = []
    with closing(_messages(data, most_characters)) as messages:
        for message in messages:
            if "refused" in message:
                raise _refusal(message["refused"], most_characters)
            printed.append(message)
            on_page(message["share"])
    pages = [text.replace(PAGE_BREAK, " ") + "\n" for text in _indented(printed)]
    blank = [at for at, page in enumerate(pages, 1) if len(page.strip()) < _FEWEST_CHARACTERS]
    if len(blank) == len(pages) or len(blank) > 0.8 * len(pages):
        raise InputError(
            "This PDF has no text layer: it looks like a scan, with pictures of its pages.",
            suggestion="Use the publisher's own file, or run text recognition (OCR) on this one.",
        )
    return _ICON.sub(SYMBOL, PAGE_BREAK.join(pages)).translate(_LINE_END_HYPHEN), blank


def _indented(pages: list[dict[str, Any]]) -> Iterator[str]:
    """Indents are measured from the edge of a column, which may differ on left and right pages."""

    def column(number: int, left: float) -> tuple[int, bool]:
        side = number % 2 if len(pages) >= _BOUND_PAGES else 0
        return side, left > 0.45 * pages[number]["width"]

    edges: dict[tuple[int, bool], float] = {}
    for number, page in enumerate(pages):
        for _, left in page["lefts"]:
            edges[column(number, left)] = min(left, edges.get(column(number, left), left))
    for number, page in enumerate(pages):
        pieces, done = [], 0
        for place, left in page["lefts"]:
            indent = (left - edges[column(number, left)]) / _CHARACTER_WIDTH
            pieces += [page["text"][done:place], " " * round(indent) if indent < 40 else ""]
            done = place
        yield "".join(pieces) + page["text"][done:]


def _messages(data: bytes, most_characters: int) -> Generator[dict[str, Any], None, None]:
    """What the other process says, then a refusal if it did not end well."""
    limits = (MAX_PAGES, most_characters, MAX_MEMORY_MEGABYTES * 1_000_000, MAX_PAGE_SECONDS)
    # -P keeps this folder's modules from hiding the standard library's.
    command = [sys.executable, "-P", str(_PROGRAM), *(f"{limit:.0f}" for limit in limits)]
    try:
        process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    except OSError as error:
        raise InputError(f"Cannot start the PDF reader: {error.strerror}.") from error
    assert process.stdin and process.stdout
    deadline, started = Timer(MAX_SECONDS, process.kill), monotonic()
    with process:
        deadline.start()
        try:
            with suppress(OSError), process.stdin:  # If it has ended, its status says why.
                process.stdin.write(data)
            yield from (json.loads(line) for line in process.stdout if line.endswith(b"\n"))
            if status := process.wait():
                slow_page = -status == getattr(signal, "SIGPROF", None)
                late = slow_page or monotonic() - started >= MAX_SECONDS
                yield {"refused": "time" if late else "memory"}
        finally:
            deadline.cancel()
            process.kill()


def _refusal(reason: str, most_characters: int) -> InputError:
    message, suggestion = {
        "encrypted": ("This PDF is encrypted.", "Save a copy without the password."),
        "damaged": ("This PDF is damaged or incomplete.", "Download or save it again."),
        "pages": (f"This PDF is over the limit of {MAX_PAGES:,} pages for a rulebook.", ""),
        "text": (f"This PDF's text is over the limit of {most_characters:,} characters.", ""),
        "memory": (
            f"This PDF is damaged, or expands past the limit of {MAX_MEMORY_MEGABYTES} MB.",
            _SAVE_AS_TEXT,
        ),
        "time": (
            f"Reading this PDF is over the limit of {MAX_PAGE_SECONDS} seconds for a page, "
            f"or {MAX_SECONDS} in all.",
            _SAVE_AS_TEXT,
        ),
    }[reason]
    return InputError(message, suggestion=suggestion)
