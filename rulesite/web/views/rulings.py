"""Reading the rulings log: the list, a ruling's page and the downloads."""

from contextlib import suppress
from datetime import UTC, datetime
from io import BytesIO

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from rules_text.errors import InputError
from rulesite.event.keys import Role
from rulesite.event.log import exports, files, pool
from rulesite.event.log.flags import Review, Standing
from rulesite.event.log.listing import FILTERS, listing
from rulesite.event.log.model import Ruling
from rulesite.event.log.recording import result_of
from rulesite.web.serving.roles import has_role
from rulesite.web.serving.site import book_or_404, site_of
from rulesite.web.views.addresses import address_of
from rulesite.web.workers.dispatch import runs_scenarios
from scenario_dsl.library import has_engine

blueprint = Blueprint("rulings", __name__)

ONE_RULING = "/<game>/rulings/<int(max=999999999):number>"
NOT_IN_THE_LOG = (
    "That ruling is not in this log, which may have been restored from an earlier backup. "
    "Its number may now be another ruling’s."
)


@blueprint.get("/<game>/rulings")
@runs_scenarios
def index(game: str) -> str:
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
    standing = Review(log, book).of(found)
    return render_template(
        "log/ruling.html",
        book=book,
        entry=found,
        result=result,
        address=address,
        standing=standing,
        as_text=_as_text(found, standing),
        just_saved=just_saved,
        clashes=log.clashes(game, pool.cards_of(game, text)) if just_saved else [],
    )


def _as_text(ruling: Ruling, standing: Standing) -> str:
    """For a chat, with all that the page sets beside the answer."""
    version = ruling.current
    lines = [f"Ruling {ruling.id}: {version.question}"]
    lines += ["WITHDRAWN. Do not rule by this."] * version.withdrawn
    lines += [f"{flag.label.upper()}: {' '.join(flag.reasons)}" for flag in standing.flags]
    lines += [f"Answer: {version.answer}"]
    lines += [f"The board’s verdict: {standing.verdict}"] * standing.adds_to(version)
    lines += [f"Caveat: {caveat}" for caveat in standing.caveats]
    lines += [", ".join(filter(None, (version.judge, version.event, at_utc(version.saved))))]
    link = url_for("rulings.lasting_link", game=ruling.game, uid=ruling.uid, _external=True)
    return "\n".join([*lines, link])


@blueprint.get("/<game>/rulings/id/<uid>")
def lasting_link(game: str, uid: str) -> ResponseReturnValue:
    """It leads to the same ruling in any log that has it, whatever its number is there."""
    found = _with_uid_or_404(game, uid)
    return redirect(url_for("rulings.ruling", game=game, number=found.id))


@blueprint.get(f"{ONE_RULING}/download")
def download(game: str, number: int) -> Response:
    found = ruling_or_404(game, number)
    content = BytesIO(files.dump(found).encode())
    name = files.file_name(found)
    return send_file(content, "application/octet-stream", as_attachment=True, download_name=name)


@blueprint.get("/<game>/rulings.zip")
def download_all(game: str) -> Response:
    book_or_404(game)
    content = exports.as_zip(site_of().log.contents(game))
    return send_file(content, as_attachment=True, download_name=f"{game}-rulings.zip")


def ruling_or_404(game: str, number: int) -> Ruling:
    """A page's links also say which ruling they are `of`, in case of a restore meanwhile."""
    if uid := request.args.get("of"):
        return _with_uid_or_404(game, uid)
    found = site_of().log.rulings.get(game, number)
    return found or abort(404, f"The log has no ruling {number}.")


def _with_uid_or_404(game: str, uid: str) -> Ruling:
    return site_of().log.rulings.with_uid(game, uid) or abort(404, NOT_IN_THE_LOG)


@blueprint.app_template_filter()
def at_utc(time: str) -> str:
    return datetime.fromisoformat(time).astimezone(UTC).strftime("%d %b %Y, %H:%M UTC").lstrip("0")
