"""Reading the rulings log: the list, a ruling's page and the downloads."""

from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from flask import Blueprint, Response, abort, render_template, request, send_file

from rules_text.errors import InputError
from rulesite.log import Ruling, files
from rulesite.log.flags import flags
from rulesite.log.listing import FILTERS, listing
from rulesite.log.recording import result_of
from rulesite.web._addresses import address_of
from rulesite.web._keys import Role, has_role
from rulesite.web._runs import finish_here, runs_scenarios
from rulesite.web._site import book_or_404, site_of
from scenario_dsl import drafts
from scenario_dsl.shipped import has_engine

blueprint = Blueprint("rulings", __name__)

ONE_RULING = "/<game>/rulings/<int(max=999999999):number>"


@blueprint.get("/<game>/rulings")
@runs_scenarios
def index(game: str) -> str:
    # Each ruling's flags are worked out only once, and only judges add rulings. Stopping it
    # would send every reader of the list to the slow lane for the sake of one long ruling.
    finish_here()
    book = book_or_404(game)
    asked = {name: value for name in FILTERS if (value := request.args.get(name, "").strip())}
    found = listing(site_of().log, book, asked, request.args.get("page", 1, type=int))
    return render_template(
        "log/index.html", book=book, has_engine=has_engine(game), asked=asked, **vars(found)
    )


@blueprint.get(ONE_RULING)
@runs_scenarios
def ruling(game: str, number: int) -> str:
    book, log = book_or_404(game), site_of().log
    found = ruling_or_404(game, number)
    text = found.current.scenario
    result = address = None
    with suppress(InputError):  # A flag says why.
        result = result_of(game, text)
    with suppress(InputError):  # The page then posts the text to the table.
        address = address_of(game, text)
    just_saved = "saved" in request.args and has_role(Role.JUDGE)
    return render_template(
        "log/ruling.html",
        book=book,
        entry=found,
        result=result,
        address=address,
        flags=flags(book, found.current, log.readings(game), log.findings),
        just_saved=just_saved,
        clashes=log.clashes(game, drafts.cards_in(game, text)) if just_saved else [],
    )


@blueprint.get(f"{ONE_RULING}/download")
def download(game: str, number: int) -> Response:
    found = ruling_or_404(game, number)
    content = BytesIO(files.dump(found).encode())
    name = files.file_name(found)
    return send_file(content, "application/octet-stream", as_attachment=True, download_name=name)


@blueprint.get("/<game>/rulings.zip")
def download_all(game: str) -> Response:
    book_or_404(game)
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for each in site_of().log.rulings.all(game):
            archive.writestr(files.file_name(each), files.dump(each))
    content.seek(0)
    return send_file(content, as_attachment=True, download_name=f"{game}-rulings.zip")


def ruling_or_404(game: str, number: int) -> Ruling:
    found = site_of().log.rulings.get(game, number)
    return found or abort(404, f"The log has no ruling {number}.")


@blueprint.app_template_filter()
def at_utc(time: str) -> str:
    return datetime.fromisoformat(time).astimezone(UTC).strftime("%d %b %Y, %H:%M UTC").lstrip("0")
