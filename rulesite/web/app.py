"""The application factory."""

from pathlib import Path

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider
from werkzeug.middleware.proxy_fix import ProxyFix

from rulesite.data import data_folder
from rulesite.web import workers
from rulesite.web.serving import caching, controls, hosts, limits, roles, turns
from rulesite.web.serving.settings import Settings
from rulesite.web.serving.site import Site
from rulesite.web.views import (
    api,
    deck,
    editions,
    editor,
    errors,
    event,
    importing,
    judge,
    key_pages,
    markdown,
    offline,
    questions,
    reading,
    reference,
    removing,
    ruling_forms,
    rulings,
    set,
    share,
    templating,
    viewer,
)

_BLUEPRINTS = (
    templating.blueprint,
    errors.blueprint,
    roles.blueprint,
    key_pages.blueprint,
    importing.blueprint,
    removing.blueprint,
    markdown.blueprint,
    reference.blueprint,
    set.blueprint,
    reading.blueprint,
    questions.blueprint,
    api.blueprint,
    judge.blueprint,
    viewer.blueprint,
    controls.blueprint,
    editor.blueprint,
    share.blueprint,
    rulings.blueprint,
    ruling_forms.blueprint,
    event.blueprint,
    deck.blueprint,
    editions.blueprint,
    offline.blueprint,
)

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _OrderedJson(DefaultJSONProvider):
    sort_keys = False  # The same order as the commands print.


def create_app(data_dir: str | Path | None = None) -> Flask:
    """The site on a data folder: `data_dir`, else RULESITE_DATA, else the user's data folder."""
    return build_app(data_dir, Settings.from_environment())


def build_app(data_dir: str | Path | None, settings: Settings) -> Flask:
    app = Flask(__package__, static_folder=None)
    app.config["SETTINGS"] = settings
    app.json = _OrderedJson(app)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    Site(data_folder(data_dir)).attach(app)
    caching.attach(app)
    hosts.attach(app)
    limits.attach(app)
    turns.attach(app)
    workers.attach(app)
    for blueprint in _BLUEPRINTS:
        app.register_blueprint(blueprint)
    app.add_url_rule("/healthz", "healthz", lambda: {"status": "ok"})
    app.after_request(_secure)
    if hops := settings.proxies:
        # Each proxy adds to X-Forwarded-For; the other headers are set once, and passed on.
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1
        )
    return app


def _secure(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
