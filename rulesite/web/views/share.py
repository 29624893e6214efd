"""Handing a ruling on: its link, its QR code, and its words for a chat."""

from collections.abc import Sequence
from dataclasses import dataclass

import segno
from flask import Blueprint, abort, render_template, request
from markupsafe import Markup

from rules_text.errors import InputError
from rules_text.model.book import Book
from rulesite.reference.rulings import chat_text
from rulesite.web.serving.handing_out import address_for_others, works_only_here
from rulesite.web.serving.site import book_or_404
from rulesite.web.views import addresses
from scenario_dsl import Result

blueprint = Blueprint("share", __name__)

#: The most characters in a QR code. That is version 20: 97 squares a side, each over three
#: pixels of a small phone's screen, which is as fine as we ask another phone's camera to read.
_MAX_IN_QR = 1_200


@dataclass(frozen=True)
class Sharing:
    path: str
    stored: bool
    qr_page: str
    as_text: str
    loopback: bool
    #: Why there is no link, if there is none.
    problem: str = ""


@blueprint.app_template_global()
def sharing(book: Book, text: str, results: Sequence[Result]) -> Sharing:
    try:
        query = addresses.query_of(text)
    except InputError as error:
        words = chat_text(book, results, "").rstrip()
        return Sharing("", False, "", words, loopback=False, problem=error.message)
    path = addresses.path_to("judge.judge", book.game, query)
    return Sharing(
        path=path,
        stored="l" in query,
        qr_page=addresses.path_to("share.qr", book.game, query),
        as_text=chat_text(book, results, request.host_url.rstrip("/") + path),
        loopback=works_only_here(request.host_url),
    )


@blueprint.route("/<game>/judge/qr", methods=["GET", "POST"])
def qr(game: str) -> str:
    """A text too long for the code is stored by a post, which no crawler or preview sends."""
    book = book_or_404(game)
    text = addresses.text_from(request)
    if text is None:
        abort(404)
    address, query = address_for_others(), addresses.query_of(text)
    if len(address + addresses.path_to("judge.judge", game, query)) > _MAX_IN_QR:
        if request.method != "POST":
            path = addresses.path_to("judge.judge", game, query)
            return render_template("qr.html", book=book, path=path)
        query = addresses.stored_query(text)
    path = addresses.path_to("judge.judge", game, query)
    return render_template(
        "qr.html",
        book=book,
        path=path,
        link=address + path,
        picture=_picture(address + path),
        stored="l" in query,
        loopback=works_only_here(address),
    )


def _picture(link: str) -> Markup:
    """Black on its own white ground in any theme, since many cameras read nothing else."""
    # Apart from the rest, a token's capitals and digits take 5.5 bits each in place of 8.
    parts = link.partition("=")
    code = segno.make_qr([parts[0] + parts[1], parts[2]])  # type: ignore[arg-type]
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True))
