"""The event's log: the list of rulings, a ruling's page, downloads, the card pool and readings."""

from io import BytesIO

from flask import Blueprint, Response, abort, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from rules_text.books import rule_questions
from rules_text.errors import InputError
from rulesite import jobs
from rulesite.event import Role
from rulesite.event.log import (
    FILTERS,
    Clash,
    Review,
    Ruling,
    Standing,
    exports,
    files,
    list_page,
    pool,
)
from rulesite.web.serving import book_or_404, limits, roles, site_of, workers
from rulesite.web.views.sharing import address_of
from rulesite.web.views.templating import at_utc
from scenario_dsl.judge import check_length
from scenario_dsl.library import has_engine
from scenario_dsl.loading import OutsideCards

blueprint = Blueprint("log", __name__)

ONE_RULING = "/<game>/rulings/<int(max=999999999):number>"
NOT_IN_THE_LOG = (
    "That ruling is not in this log, which may have been restored from an earlier backup. "
    "Its number may now be another ruling’s."
)


@blueprint.get("/<game>/rulings")
def index(game: str) -> str:
    book = book_or_404(game)
    asked = {name: value for name in FILTERS if (value := request.args.get(name, "").strip())}
    found = list_page(site_of().log, book, asked, request.args.get("page", 1, type=int))
    return render_template("log/index.html", book=book, asked=asked, **vars(found))


@blueprint.get(ONE_RULING)
def ruling(game: str, number: int) -> str:
    book, log = book_or_404(game), site_of().log
    found = ruling_or_404(game, number)
    text = found.current.scenario
    just_saved = "saved" in request.args and roles.has_role(Role.JUDGE)
    standing = Review(log, book).of(found)
    return render_template(
        "log/ruling.html",
        book=book,
        entry=found,
        result=workers.call(jobs.logged_result, game, text),
        address=address_of(game, text),  # With none, the page posts the text to the table.
        standing=standing,
        as_text=_as_text(found, standing),
        just_saved=just_saved,
        clashes=log.clashes(game, workers.call(pool.cards_of, game, text)) if just_saved else [],
    )


def _as_text(ruling: Ruling, standing: Standing) -> str:
    """For a chat, with all that the page sets beside the answer."""
    version = ruling.current
    lines = [f"Ruling {ruling.id}: {version.question}"]
    if version.withdrawn:
        lines.append("WITHDRAWN. Do not rule by this.")
    lines += [f"{flag.label.upper()}: {' '.join(flag.reasons)}" for flag in standing.flags]
    lines.append(f"Answer: {version.answer}")
    if standing.adds_to(version):
        lines.append(f"The board’s verdict: {standing.verdict}")
    lines += [f"Caveat: {caveat}" for caveat in standing.caveats]
    lines.append(", ".join(filter(None, (version.judge, version.event, at_utc(version.saved)))))
    link = url_for("log.lasting_link", game=ruling.game, uid=ruling.uid, _external=True)
    return "\n".join([*lines, link])


@blueprint.get("/<game>/rulings/id/<uid>")
def lasting_link(game: str, uid: str) -> ResponseReturnValue:
    """It leads to the same ruling in any log that has it, whatever its number is there."""
    found = _with_uid_or_404(game, uid)
    return redirect(url_for("log.ruling", game=game, number=found.id))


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


@blueprint.get("/<game>/cards")
def cards(game: str) -> str:
    return _pool_page(game)


@blueprint.post("/<game>/cards")
@limits.saves
@roles.requires(Role.JUDGE)
def save_cards(game: str) -> ResponseReturnValue:
    """With `replace`, that card's definition takes the place of the one in `pooled`."""
    book_or_404(game)
    if not has_engine(game):
        abort(404, "This game has no engine, so it has no card pool.")
    text, log = limits.posted_scenario(), site_of().log
    address = address_of(game, text)
    try:
        check_length(text)
        offered = workers.call(pool.checked_cards, game, text, site_of().cards)
        log.add_cards(game, offered)
        if (name := request.form.get("replace", "")) in offered:
            pooled = request.form.get("pooled", "").replace("\r\n", "\n")
            log.replace_card(game, Clash(name, pooled, offered[name]))
    except InputError as error:
        return _pool_page(game, text=text, address=address, error=error), 400
    clashes = log.clashes(game, offered)
    saved = [name for name in offered if all(name != clash.name for clash in clashes)]
    return _pool_page(game, text=text, address=address, saved=saved, clashes=clashes)


@blueprint.post("/<game>/cards/remove")
@roles.requires(Role.JUDGE)
def remove_card(game: str) -> ResponseReturnValue:
    """The page that follows shows what was removed, so that a slip of the thumb can be undone."""
    book_or_404(game)
    log, name = site_of().log, request.form.get("name", "")
    shown = request.form.get("pooled", log.cards(game).get(name, "")).replace("\r\n", "\n")
    log.replace_card(game, Clash(name, shown, ""))
    card = next((card for card in log.settings("cards", game) if card.name == name), None)
    if card and card.value:
        message = f"“{name}” was changed after you opened the page, so it has not been removed."
        return _pool_page(game, error=InputError(message)), 409
    return _pool_page(game, removed=(name, card.earlier[-1]) if card and card.earlier else None)


@blueprint.post("/<game>/questions")
@roles.requires(Role.HEAD_JUDGE)
def fix_reading(game: str) -> ResponseReturnValue:
    book_or_404(game)
    question = rule_questions(game).get(request.form.get("question", ""))
    reading = request.form.get("reading") or None
    if question is None or reading not in (None, *question.readings):
        raise InputError("That is not a reading of one of this game’s rule questions.")
    site_of().log.fix_reading(game, question.id, reading)
    return redirect(url_for("reference.questions", game=game, _anchor=question.id), 303)


def _pool_page(game: str, **news: object) -> str:
    book, pooled = book_or_404(game), site_of().log.cards(game)
    # Without the imported list, so that a definition which has given way is shown as it is.
    alone = OutsideCards(pool={game: pooled}.__getitem__)
    readings = workers.call(jobs.printed_readings, game, list(pooled), alone) if pooled else {}
    return render_template("log/cards.html", book=book, pool=pooled, readings=readings, **news)
