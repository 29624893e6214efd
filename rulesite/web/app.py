"""The application factory."""

import operator
from dataclasses import replace
from pathlib import Path

from flask import Flask
from flask.json.provider import DefaultJSONProvider
from werkzeug.middleware.proxy_fix import ProxyFix

from rulesite.data_folder import data_folder
from rulesite.event import Listening
from rulesite.event.log import Log
from rulesite.reference import InAction
from rulesite.web import views
from rulesite.web.serving import (
    Settings,
    Site,
    hosts,
    limits,
    prepare_on_first_visit,
    responses,
    roles,
    site_of,
    workers,
)


class _OrderedJson(DefaultJSONProvider):
    sort_keys = False  # The same order as the commands print.


def create_app(data_dir: str | Path | None = None) -> Flask:
    """The site on a data folder: `data_dir`, else RULESITE_DATA, else the user's data folder."""
    return _app(data_folder(data_dir), Settings.from_environment())


def app_listening(data_dir: Path, listening: Listening, host: str) -> Flask:
    """The site as `rulesite serve` runs it. It also answers under `host`, as that was typed."""
    settings = Settings.from_environment()
    names = (*settings.hosts, host, listening.chosen or host)
    app = _app(data_dir, replace(settings, hosts=names))
    site_of(app).listening = listening
    prepare_on_first_visit(app)
    return app


def _app(data_dir: Path, settings: Settings) -> Flask:
    in_action = InAction(workers.call_apart if settings.runners else operator.call)
    site = Site(data_dir, settings, Log(data_dir, workers.call), in_action)
    app = Flask(__package__, static_folder=None)
    app.json = _OrderedJson(app)
    for part in (site, responses, hosts, limits, roles, workers, views):
        part.attach(app)
    app.add_url_rule("/healthz", "healthz", lambda: {"status": "ok"})
    if hops := settings.proxies:
        # Each proxy adds to X-Forwarded-For; the other headers are set once, and passed on.
        app.wsgi_app = ProxyFix(  # type: ignore[method-assign]
            app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1
        )
    return app
