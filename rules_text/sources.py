"""A publisher's file, as text, Markdown or PDF, made into clean lines within the limits."""

from collections.abc import Callable
from pathlib import Path

from rules_text.decoding import decode
from rules_text.errors import InputError
from rules_text.readers.lines import split_lines
from rules_text.readers.markup import without_markup
from rules_text.readers.pages import without_furniture
from rules_text.readers.reading import Source, some

MAX_MEGABYTES = 5
MAX_PDF_MEGABYTES = 100
MAX_LINES = 100_000
_MEGABYTE = 1_000_000
_PDF_HEADER_WITHIN = 1024  # bytes


def read_source(file: Path, on_page: Callable[[float], None]) -> Source:
    data, is_pdf = _bytes_of(file)
    warnings = []
    if is_pdf:
        # Imported here because only a PDF needs another process.
        from rules_text.readers.pdf import pdf_text

        text, blank = pdf_text(data, MAX_MEGABYTES * _MEGABYTE, on_page)
        if blank:
            warnings.append(f"Pages with no text, blank or scanned: {some([*map(str, blank)])}.")
    else:
        text = decode(data)
    if len(text.splitlines()) > MAX_LINES:
        raise InputError(f"This file is over the limit of {MAX_LINES:,} lines for a rulebook.")
    printed = split_lines(text) if is_pdf else without_markup(split_lines(text))
    lines, left_out = without_furniture(printed)
    if not lines:
        raise InputError("This file is empty.")
    return Source(lines, left_out, warnings)


def _bytes_of(file: Path) -> tuple[bytes, bool]:
    try:
        with file.open("rb") as stream:
            data = stream.read(_PDF_HEADER_WITHIN)
            is_pdf = b"%PDF-" in data
            megabytes = MAX_PDF_MEGABYTES if is_pdf else MAX_MEGABYTES
            data += stream.read(megabytes * _MEGABYTE)
    except OSError as error:
        raise InputError(f"Cannot read this file: {error.strerror}.") from error
    if len(data) > megabytes * _MEGABYTE:
        raise InputError(f"This file is over the limit of {megabytes} MB for a rulebook.")
    return data, is_pdf
