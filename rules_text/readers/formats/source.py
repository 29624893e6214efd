"""A publisher's file, as text, Markdown, HTML, Word or PDF, made into clean lines."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from rules_text.errors import InputError, first_few
from rules_text.files import decode
from rules_text.readers.formats.markdown import without_markup
from rules_text.readers.formats.printing import with_whole_words, without_page_margins
from rules_text.readers.lines import SYMBOL, Line, split_lines
from rules_text.readers.parsed import Source

MAX_MEGABYTES = 5
MAX_HTML_MEGABYTES = 20
MAX_PDF_MEGABYTES = 100  # and for a Word file: both may be mostly pictures
MAX_LINES = 100_000
_MEGABYTE = 1_000_000
_OPENING = 1024  # bytes, within which a file shows its format
_HTML = re.compile(rb"<(?:!doctype html|html|head|body)[\s>]", re.IGNORECASE)
_PDF = re.compile(rb"%PDF-\d")
_UNREAD = {
    b"{\\rtf": "an RTF file",
    b"\xd0\xcf\x11\xe0": "an old Word file (.doc), or one with a password",
    b"MIME-Version:": "a web archive",
    b"From: <Saved by": "a web archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
# What is left of a character that an earlier program lost, or read in the wrong encoding.
_GARBLED = re.compile(r"\ufffd|â€|Ã[\xa1-\xbf]|\(cid:\d+\)")
_MOST_SYMBOLS = 0.2  # of the characters

_OnPage = Callable[[float], None]


def read_source(file: Path, on_page: _OnPage) -> Source:
    """The format is told by the content. The name only says that bare tags or marks are meant."""
    try:
        with file.open("rb") as stream:
            data = stream.read(_OPENING)
            read, megabytes = _format(data, file.suffix.lower())
            data += stream.read(int(megabytes * _MEGABYTE))
    except OSError as error:
        raise InputError(f"Cannot read this file: {error.strerror}.") from error
    if len(data) > megabytes * _MEGABYTE:
        raise InputError(f"This file is over the limit of {megabytes} MB for a rulebook.")
    source = read(data, on_page)
    _check_size(len(source.lines), sum(len(line.text) for line in source.lines))
    if not source.lines:
        raise InputError("This file is empty." if not data.strip() else "This file has no text.")
    _check_legible(source.lines)
    warnings = [*source.warnings, *_symbols(source.lines)]
    return replace(source, lines=with_whole_words(source.lines), warnings=warnings)


def _format(opening: bytes, suffix: str) -> tuple[Callable[[bytes, _OnPage], Source], int]:
    for signature, name in _UNREAD.items():
        if opening.startswith(signature):
            raise InputError(
                f"This is {name}, which Rulesite does not read.",
                suggestion="Import the book as a Word file (.docx), a PDF, HTML or text.",
            )
    if opening.startswith(b"PK\x03\x04"):
        return _word, MAX_PDF_MEGABYTES
    if _PDF.search(opening):
        return _pdf, MAX_PDF_MEGABYTES
    has_tags = suffix in (".html", ".htm", ".xhtml") and b"<" in opening
    if has_tags or _HTML.search(opening.replace(b"\0", b"")):
        return _html, MAX_HTML_MEGABYTES
    return lambda data, _: _text(decode(data), suffix in (".md", ".markdown")), MAX_MEGABYTES


# Each library is imported where it is needed, since most runs read no book at all.


def _word(data: bytes, on_page: _OnPage) -> Source:
    from rules_text.readers.formats.word import read_word

    return read_word(data)


def _html(data: bytes, on_page: _OnPage) -> Source:
    from rules_text.readers.formats.webpage import parse, printed_text, read_webpage

    root = parse(decode(data))
    printed = printed_text(root)
    return read_webpage(root) if printed is None else _printed(_lines(printed))


def _pdf(data: bytes, on_page: _OnPage) -> Source:
    from rules_text.readers.formats.pdf import pdf_text

    text, blank = pdf_text(data, MAX_MEGABYTES * _MEGABYTE, on_page)
    warnings = [f"Pages with no text, blank or scanned: {first_few([*map(str, blank)])}."]
    # Bullets have no measured indent, so those of steps must not be compared with theirs.
    lines = [x._replace(indent=0, margin=x.indent) if x.indent > 1 else x for x in _lines(text)]
    return replace(_printed(lines), warnings=warnings if blank else [])


def _text(text: str, is_markdown: bool) -> Source:
    return _printed(without_markup(_lines(text), is_markdown))


def _lines(text: str) -> list[Line]:
    _check_size(len(text.splitlines()), len(text))
    return split_lines(text)


def _printed(lines: list[Line]) -> Source:
    return Source(*without_page_margins(lines), warnings=[])


def _check_size(lines: int, characters: int) -> None:
    if lines > MAX_LINES:
        raise InputError(f"This file is over the limit of {MAX_LINES:,} lines for a rulebook.")
    if characters > (most := MAX_MEGABYTES * _MEGABYTE):
        raise InputError(f"This file's text is over the limit of {most:,} characters.")


def _check_legible(lines: list[Line]) -> None:
    text = "".join(line.text for line in lines)
    if len(_GARBLED.findall(text)) > 2 + len(text) // 10_000:
        raise InputError(
            'The text in this file is already garbled, as in "â€™" or "\ufffd" for an apostrophe.',
            line=next((line.number for line in lines if _GARBLED.search(line.text)), None),
            suggestion="Use the publisher's own file, or save that again as UTF-8.",
        )
    if text.count(SYMBOL) > _MOST_SYMBOLS * len(text):
        raise InputError(
            "This file's fonts do not say which letters they show, so its text cannot be read.",
            suggestion="Use another copy, or run text recognition (OCR) on this one.",
        )


def _symbols(lines: list[Line]) -> Iterator[str]:
    if found := [str(line.number) for line in lines if SYMBOL in line.text]:
        yield f"Icons that are no characters are shown as {SYMBOL}, in lines {first_few(found)}."
    if found := [str(line.number) for line in lines if _GARBLED.search(line.text)]:
        yield f"The file itself has a garbled character in lines {first_few(found)}."
