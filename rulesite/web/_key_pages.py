"""Signing in and out, and the head judge's handling of the judge key."""

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rulesite.web._keys import KEY_FIELD, Role, requires, sign_in, sign_out

blueprint = Blueprint("keys", __name__, url_prefix="/keys")

_MAX_PASTED_BYTES = 10_000


@blueprint.get("")
def page() -> str:
    return render_template("keys.html", said=request.args.get("said"))


@blueprint.post("")
def paste() -> ResponseReturnValue:
    """It needs no token, since no other site knows a key to post."""
    request.max_content_length = _MAX_PASTED_BYTES
    if sign_in(request.form.get(KEY_FIELD, "")):
        return _to_page()
    return render_template("keys.html", said="wrong-key"), 403


@blueprint.get("/open")
def open_link() -> ResponseReturnValue:
    """Always a redirect, so that no page ever stands at an address that holds a key."""
    return _to_page(None if sign_in(request.args.get("key", "")) else "wrong-key")


@blueprint.post("/sign-out")
@requires(Role.JUDGE)
def leave() -> ResponseReturnValue:
    sign_out()
    return _to_page()


def _to_page(said: str | None = None) -> ResponseReturnValue:
    return redirect(url_for("keys.page", said=said), 303)


@blueprint.after_request
def _keep_no_copy(response: Response) -> Response:
    response.cache_control.no_store = True
    return response
