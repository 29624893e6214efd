"""The text layer of a PDF, with a page break after each page."""

from collections.abc import Callable
from contextlib import closing

import pypdfium2
from pypdfium2.raw import FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY

from rules_text.errors import InputError
from rules_text.readers.lines import PAGE_BREAK

MAX_PAGES = 2_000
_FEWEST_CHARACTERS = 20  # on a page with text; a scan may bear a stamp or a page number
# PDFium joins the halves of a word that ended a line with a hyphen, and leaves this between them.
_LINE_END_HYPHEN = dict.fromkeys((0x02, 0xFFFE), "-")
_LIGATURES = {0xFB00: "ff", 0xFB01: "fi", 0xFB02: "fl", 0xFB03: "ffi", 0xFB04: "ffl"}


def pdf_text(
    data: bytes, most_characters: int, on_page: Callable[[float], None]
) -> tuple[str, list[int]]:
    """The text, and the pages that have none. `on_page` hears what share has been read."""
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            pages = _pages(document, most_characters, on_page)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise InputError(
                "This PDF is encrypted.", suggestion="Save a copy without the password."
            ) from error
        raise InputError(
            "This PDF is damaged or incomplete.", suggestion="Download or save it again."
        ) from error
    blank = [at for at, page in enumerate(pages, 1) if len(page.strip()) < _FEWEST_CHARACTERS]
    if len(blank) == len(pages) or len(blank) > 0.8 * len(pages):
        raise InputError(
            "This PDF has no text layer: it looks like a scan, with pictures of its pages.",
            suggestion="Use the publisher's own file, or run text recognition (OCR) on this one.",
        )
    return PAGE_BREAK.join(pages).translate({**_LINE_END_HYPHEN, **_LIGATURES}), blank


def _pages(
    document: pypdfium2.PdfDocument, most_characters: int, on_page: Callable[[float], None]
) -> list[str]:
    if len(document) > MAX_PAGES:
        raise InputError(f"This PDF is over the limit of {MAX_PAGES:,} pages for a rulebook.")
    pages, characters = [], 0
    for index in range(len(document)):
        with closing(document[index]) as page, closing(page.get_textpage()) as layer:
            characters += layer.count_chars()
            if characters > most_characters:
                raise InputError(
                    f"This PDF's text is over the limit of {most_characters:,} characters."
                )
            pages.append(layer.get_text_range().replace(PAGE_BREAK, " ") + "\n")
        on_page(len(pages) / len(document))
    return pages
