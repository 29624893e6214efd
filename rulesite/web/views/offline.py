"""The download of a book as one offline file."""

from io import BytesIO

from flask import Blueprint, Response, send_file

from rulesite.reference.offline.file import file_name, offline_file
from rulesite.web.serving.site import book_or_404

blueprint = Blueprint("offline", __name__)


@blueprint.get("/<game>/offline")
def download(game: str) -> Response:
    book = book_or_404(game)
    return send_file(
        BytesIO(offline_file(book)), "text/html", as_attachment=True, download_name=file_name(book)
    )
