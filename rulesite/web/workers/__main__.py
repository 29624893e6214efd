"""A runner's process: answers one request after another until its server goes."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from functools import cache
from io import BytesIO
from pathlib import Path

from flask import Flask, Response

from rulesite.web.app import _app
from rulesite.web.serving.site import ANY_HOST, Settings, Site
from rulesite.web.views.examples import worked
from rulesite.web.workers import budget
from rulesite.web.workers.runner import Answer, Job


def main(data_dir: str, niceness: str, server: str) -> None:
    budget.watch(int(server))
    if hasattr(os, "nice"):
        os.nice(int(niceness))
    gc.set_threshold(50_000)  # As the `rulesite` command sets it.
    jobs, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    # The server has already dealt with proxies, names and limits.
    app = _app(Site(Path(data_dir), Settings(0, 0, 0, (ANY_HOST,))))
    with suppress(EOFError, BrokenPipeError):
        while True:
            job, seconds = pickle.load(jobs)
            _warm_up(app, job.game)
            pickle.dump(_answer(app, job, seconds) if job.environ else None, answers)
            answers.flush()


@cache
def _warm_up(app: Flask, game: str) -> None:
    """Loading a grammar, a library and the templates must not count against a visitor."""
    if game and (example := worked(game)):
        app.test_client().get(f"/{game}/judge", query_string={"example": example.title})


def _answer(app: Flask, job: Job, seconds: float) -> Answer | None:
    environ = {**job.environ, "wsgi.input": BytesIO(job.body), "wsgi.errors": sys.stderr}
    response = budget.within(seconds, lambda: Response.from_app(app, environ, buffered=True))
    if response is None:
        return None
    return Answer(response.get_data(), response.status_code, list(response.headers))


if __name__ == "__main__":
    main(*sys.argv[1:])
