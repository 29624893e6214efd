"""Editions of the official text: anyone compares them, and the head judge imports and removes."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.books import shipped_games
from rules_text.errors import InputError, StorageError
from rules_text.importing import DoubtError
from rules_text.model import Book
from rules_text.readers import MAX_MEGABYTES, MAX_PDF_MEGABYTES
from rules_text.store import (
    StoredEdition,
    chosen_documents,
    documents_of,
    editions_with,
    inventories,
    known_games,
    labelled,
    last_removed,
    make_current,
    plan_removal,
    put_back,
    remove,
    stored_editions,
)
from rulesite.editions import (
    NEW_GAME,
    Diff,
    DuplicateError,
    Uploads,
    consequences,
    diff,
    import_lines,
    name_of,
    unordered,
)
from rulesite.event import Role
from rulesite.web.serving import book_or_404, limits, roles, site_of

blueprint = Blueprint("editions", __name__)

_CHANGES_ON_A_PAGE = 200

_P = ParamSpec("_P")


@blueprint.get("/<game>/diff")
def compare(game: str) -> ResponseReturnValue:
    book = book_or_404(game)
    editions = asked_editions(book)
    imported = [
        each.name for each in documents_of(site_of().data_dir, game) if stored_editions(each)
    ]
    page = {"book": book, "editions": editions, "documents": imported}
    if not editions:
        return render_template("editions/diff.html", **page)
    try:
        found = asked_diff(editions)
    except InputError as error:
        return render_template("editions/diff.html", error=error, **page), 404
    only = request.args.get("only", "")
    only = only if only in found.counts else ""
    changes = [change for change in found.changes if only in ("", change.match.status)]
    starts = range(0, len(changes), _CHANGES_ON_A_PAGE)
    pages = [changes[start : start + _CHANGES_ON_A_PAGE] for start in starts]
    number = max(1, min(request.args.get("page", 1, type=int), len(pages)))
    return render_template(
        "editions/diff.html", diff=found, only=only, pages=pages, number=number, **page
    )


def asked_diff(editions: list[StoredEdition]) -> Diff:
    """Compares the two latest editions, unless the request names others."""
    latest = [each.label for each in editions[-2:]] or [""]
    old, new = request.args.get("old", latest[0]), request.args.get("new", latest[-1])
    return diff(labelled(editions, old), labelled(editions, new))


def asked_editions(book: Book) -> list[StoredEdition]:
    """The editions of the document that the request names, or whose labels it has."""
    stored = chosen_documents(site_of().data_dir, book.game, request.args.get("document"))
    return editions_with(stored, request.args.get("old", ""), request.args.get("new", ""))


@blueprint.route("/keys/import", methods=["GET", "POST"])
@roles.requires(Role.HEAD_JUDGE, max_bytes=limits.MAX_UPLOAD_BYTES)
def import_() -> ResponseReturnValue:
    """Does what `rulesite import` does."""
    site = site_of()
    uploads = Uploads(site.data_dir, site.rulebooks)
    uploads.clear_old()
    if request.method != "POST":
        return _import_page(uploads, {"game": request.args.get("game", "")})
    typed = request.form.to_dict()
    upload = request.files.get("file")
    if upload and upload.filename:
        kept = uploads.keep(upload.filename, upload.stream)
        typed |= {"kept": kept, "name": upload.filename, "answer": ""}
    try:
        # A file that was asked about stays, or a second tap on the answer would miss it.
        report = uploads.import_kept(typed, keep="kept" in request.form)
    except DuplicateError as error:
        return _import_page(uploads, typed, duplicate=error), 409
    except DoubtError as error:
        return _import_page(uploads, typed, doubt=error), 409
    except InputError as error:
        return _import_page(uploads, typed, error=error), 400
    return _import_page(uploads, {}, report=report, lines=list(import_lines(report)))


def _import_page(uploads: Uploads, typed: dict[str, str], **shown: object) -> str:
    return render_template(
        "editions/import.html",
        typed=typed,
        games=uploads.games(),
        NEW_GAME=NEW_GAME,
        text_mb=MAX_MEGABYTES,
        pdf_mb=MAX_PDF_MEGABYTES,
        **shown,
    )


def _or_the_list(view: Callable[_P, ResponseReturnValue]) -> Callable[_P, ResponseReturnValue]:
    """What cannot be done most often came from an old page, so it gets the list as it stands."""

    @wraps(view)
    def attempted(*args: _P.args, **kwargs: _P.kwargs) -> ResponseReturnValue:
        try:
            return view(*args, **kwargs)
        except StorageError:
            raise
        except InputError as error:
            return _listing(error), 409

    return attempted


@blueprint.get("/keys/editions")
@roles.requires(Role.HEAD_JUDGE)
def index() -> ResponseReturnValue:
    return _listing()


@blueprint.route("/keys/editions/<game>/remove", methods=["GET", "POST"])
@roles.requires(Role.HEAD_JUDGE)
@_or_the_list
def removal(game: str) -> ResponseReturnValue:
    data = site_of().data_dir
    label, document = request.args.get("edition"), request.args.get("document")
    if request.method != "POST":
        plan = plan_removal(data, game, label, document)
        page = render_template(
            "editions/remove.html",
            plan=plan,
            lines=list(consequences(data, plan)),
            name=name_of(data, game),
            label=label,
            shipped=shipped_games(),
        )
        return page, {"Cache-Control": "no-store"}
    held, seal = inventories(data, game), request.form.get("seal", "")
    gone = {each.key for one in held for each in one.removed}
    if not gone or not gone.issuperset(request.form.getlist("key") or [""]):  # Else a second tap.
        remove(data, game, label, document, seal=seal)
    return _back_to(game, "removed")


@blueprint.post("/keys/editions/<game>/put-back")
@roles.requires(Role.HEAD_JUDGE)
@_or_the_list
def put_back_editions(game: str) -> ResponseReturnValue:
    """The form names the editions, so that a second tap does not undo an earlier removal too."""
    data, keys = site_of().data_dir, request.form.getlist("key")
    if any(each.key in keys for one in inventories(data, game) for each in one.removed):
        put_back(data, game, keys=keys)
    return _back_to(game, "put back")


@blueprint.post("/keys/editions/<game>/current")
@roles.requires(Role.HEAD_JUDGE)
@_or_the_list
def current(game: str) -> ResponseReturnValue:
    make_current(
        site_of().data_dir, game, request.form.get("edition", ""), request.form.get("document")
    )
    return _back_to(game, "current")


def _back_to(game: str, done: str) -> ResponseReturnValue:
    return redirect(url_for(".index", game=game, done=done, _anchor=f"game-{game}"), 303)


def _listing(error: InputError | None = None) -> Response:
    data = site_of().data_dir
    games = [(game, name_of(data, game), inventories(data, game)) for game in known_games(data)]
    page = render_template(
        "editions/index.html",
        games=[each for each in games if any(one.editions or one.removed for one in each[2])],
        shipped=shipped_games(),
        unordered=unordered,
        last_removed=last_removed,
        error=error,
    )
    return Response(page, headers={"Cache-Control": "no-store"})
