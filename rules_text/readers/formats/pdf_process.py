"""The program that `pdf` runs: a PDF in, and a line of JSON out for each page or a refusal."""

import json
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, suppress

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY, FPDFText_GetCharIndexFromTextIndex

_NUMBERED = re.compile(r"^\(?(?:\d{1,3}|[A-Za-z]|[ivxIVX]{2,5})[.)]", re.MULTILINE)


def _main(most_pages: int, most_characters: int, most_bytes: int, page_seconds: int) -> None:
    _limit_memory(most_bytes)
    data = sys.stdin.buffer.read()
    _allow_time(page_seconds)
    for message in _messages(data, most_pages, most_characters):
        print(json.dumps(message), flush=True)
        _allow_time(page_seconds)


def _limit_memory(most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # A lower limit is in force, or the system has no such limit.
            resource.setrlimit(resource.RLIMIT_AS, (most_bytes, most_bytes))


def _allow_time(seconds: int) -> None:
    """With no handler, the signal ends the process even in the middle of PDFium's code."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def _messages(data: bytes, most_pages: int, most_characters: int) -> Iterator[dict[str, object]]:
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > most_pages:
            yield {"refused": "pages"}
            return
        characters = 0
        for index in range(len(document)):
            with closing(document[index]) as page, closing(page.get_textpage()) as layer:
                characters += layer.count_chars()
                if characters > most_characters:
                    yield {"refused": "text"}
                    return
                text = layer.get_text_range()
                yield {
                    "text": text,
                    "lefts": [*_lefts(layer, text)],
                    "width": page.get_width(),
                    "share": (index + 1) / len(document),
                }
    except pypdfium2.PdfiumError as error:
        locked = error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY)
        yield {"refused": "encrypted" if locked else "damaged"}


def _lefts(layer: pypdfium2.PdfTextPage, text: str) -> Iterator[tuple[int, float]]:
    """The place in the text of each numbered line, and how far across the page it starts."""
    units, done = 0, 0  # PDFium counts in UTF-16
    for numbered in _NUMBERED.finditer(text):
        units += len(text[done : numbered.start()].encode("utf-16-le", "replace")) // 2
        done = numbered.start()
        if (character := FPDFText_GetCharIndexFromTextIndex(layer, units)) >= 0:
            yield done, layer.get_charbox(character, loose=True)[0]


if __name__ == "__main__":
    _main(*map(int, sys.argv[1:]))
