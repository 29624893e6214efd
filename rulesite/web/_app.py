"""The application factory."""

from pathlib import Path

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider
from werkzeug.middleware.proxy_fix import ProxyFix

from rulesite._data import data_folder
from rulesite.web import (
    _api,
    _caching,
    _controls,
    _deck,
    _editions,
    _editor,
    _errors,
    _event,
    _hosts,
    _importing,
    _judge,
    _key_pages,
    _keys,
    _limits,
    _markdown,
    _offline,
    _questions,
    _reading,
    _reference,
    _removing,
    _ruling_forms,
    _rulings,
    _runs,
    _set,
    _share,
    _templating,
    _turns,
    _viewer,
)
from rulesite.web._settings import Settings
from rulesite.web._site import Site

_BLUEPRINTS = (
    _templating.blueprint,
    _errors.blueprint,
    _keys.blueprint,
    _key_pages.blueprint,
    _importing.blueprint,
    _removing.blueprint,
    _markdown.blueprint,
    _reference.blueprint,
    _set.blueprint,
    _reading.blueprint,
    _questions.blueprint,
    _api.blueprint,
    _judge.blueprint,
    _viewer.blueprint,
    _controls.blueprint,
    _editor.blueprint,
    _share.blueprint,
    _rulings.blueprint,
    _ruling_forms.blueprint,
    _event.blueprint,
    _deck.blueprint,
    _editions.blueprint,
    _offline.blueprint,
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
    _caching.attach(app)
    _hosts.attach(app)
    _limits.attach(app)
    _turns.attach(app)
    _runs.attach(app)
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
