"""Who may write: a browser's role, and the guard on every view that needs one.

Put `@requires(Role.JUDGE)` under a view's route, and `{{ csrf_field() }}` in its form. The cookie
and the form's token are both derived from the key, so renewing it ends them and no session is kept.
"""

import hmac
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from math import ceil
from time import monotonic
from typing import ParamSpec

from flask import Flask, Response, current_app, g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import RequestEntityTooLarge, TooManyRequests

from rulesite.event import Keyring, Role
from rulesite.web.serving.clients import Allowance, client, cookie_path, is_from_this_site
from rulesite.web.serving.site import site_of

COOKIE = "rulesite_key"
TOKEN_FIELD = "csrf_token"
KEY_FIELD = "pasted_key"
_SIGNED_IN_SECONDS = 30 * 24 * 60 * 60
MAX_FORM_BYTES = 2_500_000  # The longest scenario as a form spells it, and a ruling's own fields.
MAX_PASTED_BYTES = 10_000
WRONG_KEYS_A_MINUTE = 20
CODE_SECONDS = 120
_READING = ("GET", "HEAD")

_P = ParamSpec("_P")
_View = Callable[_P, ResponseReturnValue]


@dataclass(frozen=True)
class Holder:
    role: Role
    key: str

    def proof(self, purpose: str) -> str:
        return hmac.digest(self.key.encode(), purpose.encode(), "sha256").hex()


def attach(app: Flask) -> None:
    app.extensions["wrong keys"] = Allowance(WRONG_KEYS_A_MINUTE, WRONG_KEYS_A_MINUTE)
    app.extensions["one-time codes"] = {}
    app.after_request(_remember)


def keyring() -> Keyring:
    return Keyring(site_of().data_dir)


def current_role() -> Role | None:
    holder = _holder()
    return holder.role if holder else None


def has_role(role: Role | str) -> bool:
    held = current_role()
    return held is not None and held.includes(Role(role))


def csrf_field() -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(TOKEN_FIELD, _token())


def sign_in(pasted: str) -> Role | None:
    """Takes a key or its whole link, and gives its role. A head judge is never made a judge."""
    found = _holder_of(pasted)
    if found and not has_role(found.role):
        g.holder, g.cookie = found, found.proof("cookie")
    return found.role if found else None


def one_time_code(app: Flask) -> str:
    """Signs in the server's own browser as the head judge: once, and not for long.

    A browser is started with its address on a command line, which other users can list and a
    failing launcher prints. So that address must hold no key.
    """
    code = secrets.token_hex(16)
    app.extensions["one-time codes"][code] = monotonic() + CODE_SECONDS
    return code


def sign_in_by_code(code: str) -> bool:
    if current_app.extensions["one-time codes"].pop(code, 0) <= monotonic():
        return False
    return sign_in(keyring().current()[Role.HEAD_JUDGE]) is not None


def count_wrong_key() -> None:
    """Only a wrong key is ever refused, so no guesser can lock a judge out."""
    if wait := current_app.extensions["wrong keys"].spend(client()):
        raise TooManyRequests(
            "That is not one of this site’s keys, and too many wrong ones have been tried. "
            "Ask the head judge for the present link, which works at once.",
            retry_after=ceil(wait),
        )


def holds_a_key() -> bool:
    return current_role() is not None


def shows_a_key() -> bool:
    """Whether the request is a judge's, or is about to sign one in."""
    if request.endpoint == "keys.paste" and (request.content_length or 0) <= MAX_PASTED_BYTES:
        pasted = request.form.get(KEY_FIELD, "")
    else:
        pasted = request.args.get("key", "") if request.endpoint == "keys.open_link" else ""
    return holds_a_key() or bool(pasted and _holder_of(pasted))


def _holder_of(pasted: str) -> Holder | None:
    key = pasted.rpartition("key=")[2].strip().lower()
    return _find(keyring(), key, lambda holder: holder.key)


def holder_of_cookie(keys: Keyring, cookie: str) -> Holder | None:
    """The server asks this too, since it must decide how much to receive before any request."""
    return _find(keys, cookie, lambda holder: holder.proof("cookie"))


def sign_out() -> None:
    g.holder, g.cookie = None, ""


def requires(role: Role, *, max_bytes: int = MAX_FORM_BYTES) -> Callable[[_View[_P]], _View[_P]]:
    """Refuses a browser without the role, and a post without the token or over `max_bytes`."""

    def guard(view: _View[_P]) -> _View[_P]:
        @wraps(view)
        def guarded(*args: _P.args, **kwargs: _P.kwargs) -> ResponseReturnValue:
            # More than any form may hold is not even read from a browser without the role.
            is_upload = min(request.content_length or 0, max_bytes) > MAX_FORM_BYTES
            reads_form = request.method not in _READING and (has_role(role) or not is_upload)
            reason = _check_writer(role, max_bytes) if reads_form else _check_reader(role)
            return _refusal(reason, role, reads_form) if reason else view(*args, **kwargs)

        return guarded

    return guard


def _check_reader(role: Role) -> str | None:
    """The reason to refuse, as refused.html names it."""
    if has_role(role):
        return None
    if current_role():
        return "wrong role"
    return "renewed" if request.cookies.get(COOKIE) else "no key"


def _check_writer(role: Role, max_bytes: int) -> str | None:
    request.max_content_length = max_bytes
    request.max_form_memory_size = MAX_FORM_BYTES
    try:
        form = request.form
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(
            f"This form takes at most {max_bytes // 100_000 / 10:g} MB. Nothing was changed: "
            "go back to find what you typed."
        ) from None
    # The refusal page sends the form again with a key, which stands in for its token.
    if pasted := form.get(KEY_FIELD):
        key_role = sign_in(pasted)
        if key_role is None:
            return "wrong key"
        if key_role.includes(role):
            return None
    if reason := _check_reader(role):
        return reason
    return None if _same(form.get(TOKEN_FIELD, ""), _token()) else "stale token"


def _refusal(reason: str, role: Role, with_form: bool) -> ResponseReturnValue:
    fields = request.form.items(multi=True) if with_form else ()
    page = render_template(
        "keys/refused.html",
        reason=reason,
        needed=role,
        posted=request.method not in _READING,
        typed=[(name, value) for name, value in fields if name not in (TOKEN_FIELD, KEY_FIELD)],
        # Another site's form must not be one tap from going through.
        may_resend=with_form and is_from_this_site() and not request.files,
    )
    if reason == "wrong key":
        try:
            count_wrong_key()
        except TooManyRequests as error:  # The page still hands back what was typed.
            return page, 429, {"Cache-Control": "no-store", "Retry-After": str(error.retry_after)}
    return page, 403, {"Cache-Control": "no-store"}


def _holder() -> Holder | None:
    if "holder" not in g:
        g.holder = holder_of_cookie(keyring(), request.cookies.get(COOKIE, ""))
    holder: Holder | None = g.holder
    return holder


def _find(keys: Keyring, given: str, secret_of: Callable[[Holder], str]) -> Holder | None:
    if not given or not keys.path.exists():  # Looking would make them, which is not a visitor's.
        return None
    holders = [Holder(role, key) for role, key in keys.current().items()]
    return next((holder for holder in holders if _same(given, secret_of(holder))), None)


def _token() -> str:
    holder = _holder()
    return holder.proof("form") if holder else ""


def _same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def _remember(response: Response) -> Response:
    if "holder" in g:
        response.vary.add("Cookie")
    if "cookie" in g:
        # Lax, since Strict would withhold it from a link opened in a chat or a camera.
        response.set_cookie(
            COOKIE,
            g.cookie,
            max_age=_SIGNED_IN_SECONDS if g.cookie else 0,
            path=cookie_path(),
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )
    return response
