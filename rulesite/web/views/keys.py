"""Signing in and out, and the head judge's handling of the judge key."""

import segno
from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from rulesite.event import Role, key_link
from rulesite.web.serving import hosts, roles

blueprint = Blueprint("keys", __name__, url_prefix="/keys")


@blueprint.get("")
def page() -> str:
    return render_template("keys/index.html", said=request.args.get("said"))


@blueprint.post("")
def paste() -> ResponseReturnValue:
    """It needs no token, since no other site knows a key to post."""
    request.max_content_length = roles.MAX_PASTED_BYTES
    if roles.sign_in(request.form.get(roles.KEY_FIELD, "")):
        return _to_page()
    roles.count_wrong_key()
    return render_template("keys/index.html", said="wrong-key"), 403


@blueprint.get("/open")
def open_link() -> ResponseReturnValue:
    """A redirect, so that no page ever stands at an address that holds a key."""
    if roles.sign_in(request.args.get("key", "")):
        return _to_page()
    roles.count_wrong_key()
    return _to_page("wrong-key")


@blueprint.get("/start")
def start() -> ResponseReturnValue:
    """Where `rulesite serve` sends this machine's browser."""
    return (
        _to_page() if roles.sign_in_by_code(request.args.get("code", "")) else _to_page("old-code")
    )


@blueprint.post("/sign-out")
@roles.requires(Role.JUDGE)
def leave() -> ResponseReturnValue:
    roles.sign_out()
    return _to_page()


@blueprint.get("/judge-link")
@roles.requires(Role.HEAD_JUDGE)
def judge_link() -> str:
    """A page of its own, so that the key is on the screen only when it is asked for."""
    address = hosts.address_for_others()
    link = key_link(address + request.script_root, roles.keyring().current()[Role.JUDGE])
    return render_template(
        "keys/judge_link.html",
        link=link,
        qr_code=segno.make_qr(link).svg_inline(
            light="#fff", omitsize=True, title="QR code of the judges’ link"
        ),
        only_here=hosts.works_only_here(address),
        networks=hosts.networks(),
        renewed="renewed" in request.args,
    )


@blueprint.post("/judge-link")
@roles.requires(Role.HEAD_JUDGE)
def renew() -> ResponseReturnValue:
    roles.keyring().renew(Role.JUDGE)
    return redirect(url_for("keys.judge_link", renewed=1), 303)


def _to_page(said: str | None = None) -> ResponseReturnValue:
    return redirect(url_for("keys.page", said=said), 303)


@blueprint.after_request
def _keep_no_copy(response: Response) -> Response:
    response.cache_control.no_store = True
    return response
