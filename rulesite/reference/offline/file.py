"""Puts the file together. It needs no Flask, so the command and the site give the same bytes."""

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from rules_text.books.questions import PROVENANCE
from rules_text.model.book import Book
from rulesite.reference import cards
from rulesite.reference.lookup import defining_rule, is_entry
from rulesite.reference.offline.guide import Guide, href
from rulesite.reference.styles import with_palette
from rulesite.reference.wording import PLAIN_NOTICE, edition_notice, ownership, wordings

_LONGEST_NAME = 80

_templates = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(
    {
        f.__name__: f
        for f in (
            defining_rule,
            edition_notice,
            href,
            is_entry,
            ownership,
            wordings,
        )
    },
    set_cards=cards,
    PLAIN_NOTICE=PLAIN_NOTICE,
    PROVENANCE=PROVENANCE,
)


def file_name(book: Book) -> str:
    """Names the game and the edition, in letters that are safe on any disk and in a header."""
    edition = book.official.label if book.official else "plain"
    edition += " with notes" if book.release_notes else ""
    words = re.findall(r"[a-z0-9]+", f"{book.game} rules {edition}".lower())
    return "-".join(words)[:_LONGEST_NAME].rstrip("-") + ".html"


def offline_file(book: Book) -> bytes:
    style = Markup(with_palette(__package__, "book.css"))
    script = Markup(files(__package__).joinpath("find.js").read_text(encoding="utf-8"))
    # The browser itself then forbids any request, and any script or style but these two.
    policy = (
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "img-src data:; form-action 'none'; base-uri 'none'"
    )
    page = _templates.get_template("book.html").render(
        book=book, guide=Guide(book), style=style, script=script, policy=policy
    )
    return page.encode(errors="replace")


def _hash(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"
