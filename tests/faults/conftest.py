import zlib

import pytest


@pytest.fixture(scope="session")
def as_pdf():
    """A PDF whose pages all show `content`. Any `more` objects are numbered from 5."""

    def stream(content, entries=b""):
        return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries, len(content), content)

    def made(content, *, packed=True, filters=b"", pages=1, page=b"", resources=b"", more=()):
        if packed:
            content, filters = zlib.compress(content), b"/FlateDecode" + filters
        first = 5 + len(more)
        kids = b" ".join(b"%d 0 R" % number for number in range(first, first + pages))
        leaf = b"<</Type/Page/Parent 2 0 R/Contents 3 0 R/Resources<</Font<</F1 4 0 R>>%s>>%s>>"
        objects = [
            b"<</Type/Catalog/Pages 2 0 R>>",
            b"<</Type/Pages/MediaBox[0 0 612 792]/Count %d/Kids[%s]>>" % (pages, kids),
            stream(content, b"/Filter[%s]" % filters if filters else b""),
            b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
            *(stream(*each) for each in more),
            *[leaf % (resources, page)] * pages,
        ]
        body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
        return b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF"

    return made
