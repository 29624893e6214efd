"""The head judge's pages that choose the current edition, remove editions and put them back."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rules_text.books.plain import shipped_games
from rules_text.errors import InputError, StorageError
from rules_text.store.removing import (
    holdings,
    known_games,
    last_removed,
    plan_removal,
    put_back,
    remove,
    show,
)
from rulesite.editions.diffs import unordered
from rulesite.editions.removals import consequences, name_of
from rulesite.event.keys import Role
from rulesite.web.serving.roles import requires
from rulesite.web.serving.site import site_of
from rulesite.web.views.errors import unusable_input

blueprint = Blueprint("removing", __name__, url_prefix="/keys/editions")


@blueprint.get("")
@requires(Role.HEAD_JUDGE)
def page() -> ResponseReturnValue:
    return _listing()


@blueprint.route("/<game>/remove", methods=["GET", "POST"])
@requires(Role.HEAD_JUDGE)
def removal(game: str) -> ResponseReturnValue:
    data = site_of().data_dir
    label, document = request.args.get("edition"), request.args.get("document")
    if request.method != "POST":
        plan = plan_removal(data, game, label, document)
        shown = {
            "plan": plan,
            "name": name_of(data, game),
            "label": label,
            "shipped": shipped_games(),
        }
        page = render_template("remove.html", lines=list(consequences(data, plan)), **shown)
        return page, {"Cache-Control": "no-store"}
    held, seal = holdings(data, game), request.form.get("seal", "")
    gone = {each.key for one in held for each in one.removed}
    if not gone or not gone.issuperset(request.form.getlist("key") or [""]):  # Else a second tap.
        remove(data, game, label, document, seal=seal)
    return _back_to(game, "removed")


@blueprint.post("/<game>/put-back")
@requires(Role.HEAD_JUDGE)
def return_(game: str) -> ResponseReturnValue:
    """The form names the editions, so that a second tap does not undo an earlier removal too."""
    data, keys = site_of().data_dir, request.form.getlist("key")
    if any(each.key in keys for one in holdings(data, game) for each in one.removed):
        put_back(data, game, keys=keys)
    return _back_to(game, "put back")


@blueprint.post("/<game>/current")
@requires(Role.HEAD_JUDGE)
def current(game: str) -> ResponseReturnValue:
    show(site_of().data_dir, game, request.form.get("edition", ""), request.form.get("document"))
    return _back_to(game, "current")


@blueprint.errorhandler(InputError)
def not_done(error: InputError) -> ResponseReturnValue:
    """Most often the page was out of date, so the answer is the list as it now stands."""
    if isinstance(error, StorageError):
        return unusable_input(error)
    return _listing(error), 409


def _back_to(game: str, done: str) -> ResponseReturnValue:
    return redirect(url_for(".page", game=game, done=done, _anchor=f"game-{game}"), 303)


def _listing(error: InputError | None = None) -> Response:
    data = site_of().data_dir
    games = [(game, name_of(data, game), holdings(data, game)) for game in known_games(data)]
    page = render_template(
        "editions.html",
        games=[each for each in games if any(one.editions or one.removed for one in each[2])],
        shipped=shipped_games(),
        unordered=unordered,
        last_removed=last_removed,
        error=error,
    )
    return Response(page, headers={"Cache-Control": "no-store"})
