"""Lets only a few of the server's threads work at once.

The server has many threads so that requests can wait for runners. If all of them made pages
together, they would spend their time passing the interpreter lock round.
"""

from threading import Semaphore

from flask import Flask, g, request

_AT_ONCE = 3
#: After this a request goes ahead anyway, so that a few slow ones cannot stop the site.
_PATIENCE_SECONDS = 2


def attach(app: Flask) -> None:
    turns = Semaphore(_AT_ONCE)

    @app.before_request
    def wait() -> None:
        quick = request.endpoint in ("static", "healthz")
        elsewhere = hasattr(app.view_functions.get(request.endpoint or ""), "in_a_runner")
        g.has_turn = not (quick or elsewhere) and turns.acquire(timeout=_PATIENCE_SECONDS)

    @app.teardown_request
    def leave(_error: BaseException | None) -> None:
        if g.pop("has_turn", False):
            turns.release()
