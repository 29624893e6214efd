"""What is done to every response: safety, caching and compression. Static files are served here.

Static files stand under one version of them all, so the relative imports between scripts are
versioned with no rewriting. A page is made afresh for each request and its ETag is a digest of
it, so nothing has to be invalidated: a 304 saves the network, not the server's work.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from flask import Flask, Response, abort, request
from flask_compress import Compress

from rulesite.reference import CONTROLS
from rulesite.web.serving.clients import is_from_this_site

_STATIC = Path(__file__).parents[1] / "static"
# Not `mimetypes`, which on Windows follows the registry and may call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_FOR_GOOD = "public, max-age=31536000, immutable"
_ASK_EACH_TIME = "private, no-cache"
_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
#: What a form sends back unseen stays whole, as it may name something that is stored.
_UNLESS_SENT_BACK = re.compile(rf'(<(?:button|input type="hidden") [^<>]*>)|{CONTROLS.pattern}')


def attach(app: Flask) -> None:
    """Call it before anything else registers `after_request`, since those run last to first."""
    app.add_url_rule("/static/<version>/<filename>", "static", _static)
    app.add_url_rule("/static/<filename>", "unversioned", _static)
    app.url_defaults(_add_version)
    app.config.update(
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,  # The lowest that beats gzip.
        COMPRESS_REGISTER=False,
        COMPRESS_EVALUATE_CONDITIONAL_REQUEST=False,
    )
    compress = Compress(app)

    @app.after_request
    def finish(response: Response) -> Response:
        _remove_control_codes(response)
        response.headers.update(_SECURITY_HEADERS)
        response.vary.add("Accept-Encoding")
        _revalidate(response)
        return response if _could_leak() else compress.after_request(response)


@cache
def _files() -> dict[str, bytes]:
    """Read once, so that an upgrade under a live server cannot put new text at an old address."""
    paths = sorted(path for path in _STATIC.iterdir() if path.suffix in _TYPES)
    return {path.name: path.read_bytes() for path in paths}


@cache
def _version() -> str:
    return sha256(repr(_files()).encode()).hexdigest()[:10]


def _add_version(endpoint: str, values: dict[str, object]) -> None:
    if endpoint == "static":
        values.setdefault("version", _version())


def _static(filename: str, version: str = "") -> Response:
    """A page from before an upgrade gets today's file, but may not keep it."""
    if filename not in _files():
        abort(404)
    response = Response(_files()[filename], mimetype=_TYPES[Path(filename).suffix])
    if version == _version():
        response.headers["Cache-Control"] = _FOR_GOOD
    return response


def _remove_control_codes(response: Response) -> None:
    """No page keeps an invisible control code, whoever's text brought it in."""
    if response.mimetype == "text/html" and not response.direct_passthrough:
        page = response.get_data(as_text=True)
        if CONTROLS.search(page):
            response.set_data(_UNLESS_SENT_BACK.sub(lambda found: found[1] or "", page))


def _revalidate(response: Response) -> None:
    if not response.cache_control.no_store and not response.cache_control.immutable:
        response.headers["Cache-Control"] = _ASK_EACH_TIME
    if request.method not in ("GET", "HEAD") or response.status_code != 200:
        return
    response.direct_passthrough = False  # Downloads are made in memory too.
    response.make_sequence()
    if not response.cache_control.no_store:
        response.add_etag(overwrite=True, weak=True)  # Weak, as it stands for every encoding.
        response.make_conditional(request)


def _could_leak() -> bool:
    """Another site could learn a form's token from how well its own guesses compress beside it."""
    is_personal = bool(request.cookies) and not request.path.startswith("/static/")
    return is_personal and not is_from_this_site()
