"""Keeps scenarios from holding up readers, or each other.

Threads share one interpreter lock and cannot be stopped, and what a scenario costs is known only
by running it. So a view hands whatever reads or runs one to `call`, and under a threaded server a
worker process does it. A call gets half a second in the quick lane. If that is not enough, it is
dropped there and starts again in the slow lane, which has one worker at a low priority and a short
queue. A judge's save goes first in the quick lane, and has a slow lane of its own.

The hosts' manual calls these processes runners, to tell them from a WSGI server's own workers.
"""

import re
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import ParamSpec, TypeVar

from flask import Flask, current_app, has_request_context, request
from werkzeug.exceptions import ServiceUnavailable, UnprocessableEntity

from rulesite.jobs import warm_up
from rulesite.web.serving.clients import client
from rulesite.web.serving.lanes import Lane, LaneFullError
from rulesite.web.serving.limits import is_a_judges_save, waiting
from rulesite.web.serving.roles import holds_a_key
from rulesite.web.serving.site import site_of
from rulesite.worker import TooLongError, Worker, WorkerLostError
from scenario_dsl.library import has_engine

QUICK_SECONDS = 0.5
SLOW_SECONDS = 60
_RETRY_SECONDS = 10
_AGAIN = f"Send it again in {_RETRY_SECONDS} seconds: reloading the page does that."
_GAME_LINE = re.compile(rb"\bgame +([a-z]+)", re.IGNORECASE)

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Lanes:
    """Together they hold at most 92 of the server's threads."""

    def __init__(self, quick_workers: int) -> None:
        self.quick_workers = [Worker() for _ in range(quick_workers)]
        slow_worker, saving_worker = Worker(niceness=10), Worker()
        self.quick = Lane(self.quick_workers[:1], room=64, spare=8)
        self._unstarted = self.quick_workers[1:]
        self.slow = Lane([slow_worker], room=4, spare=1)
        #: For a judge's long save, which must not wait behind visitors' long runs.
        self.saving = Lane([saving_worker], room=6, spare=0)
        for worker in (*self.quick_workers, slow_worker, saving_worker):
            weakref.finalize(self, worker.stop)

    def grow(self, game: str) -> None:
        """A worker takes seconds to start, so it joins the quick lane only when it is ready."""
        with suppress(IndexError):
            Thread(target=self._enlist, args=[self._unstarted.pop(), game], daemon=True).start()

    def _enlist(self, worker: Worker, game: str) -> None:
        with suppress(WorkerLostError, RuntimeError):  # The next request reports it.
            worker.call(partial(warm_up, game))
        self.quick.add(worker)


def attach(app: Flask) -> None:
    if count := site_of(app).settings.runners:
        app.extensions["lanes"] = Lanes(count)


def start(app: Flask) -> None:
    """Spares the first visitor the wait. Call it where the serving is, never before a fork."""
    if lanes := app.extensions.get("lanes"):
        lanes.quick_workers[0].start()


def call(function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """A `rulesite.Call`. It may answer the request with a 503 or 422, so write only after it."""
    job = partial(function, *args, **kwargs)
    if not has_request_context():
        return job()
    lanes = current_app.extensions.get("lanes")
    with waiting():
        return _in_lanes(lanes, job) if lanes and _is_threaded() else job()


def call_apart(function: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
    """For running a whole library, which would fill a lane: in a worker that then ends."""
    job = partial(function, *args, **kwargs)
    if has_request_context() and not _is_threaded():
        return job()
    worker = Worker()
    try:
        return worker.call(job)
    finally:
        worker.stop()


def _is_threaded() -> bool:
    """If not, the process has no other request to keep waiting."""
    return bool(request.environ.get("wsgi.multithread"))


def _in_lanes(lanes: Lanes, job: Callable[[], _T]) -> _T:
    saving = is_a_judges_save()
    if lanes.quick.is_busy:
        lanes.grow(_game())
    with suppress(TooLongError):
        busy = "The site has too many scenarios waiting to run."
        return _in_lane(lanes.quick, job, QUICK_SECONDS, busy, first=saving)
    with suppress(TooLongError):
        busy = (
            "This scenario is a long one to run, and the site is busy with other long ones. "
            "Stating the rolls and choices makes it quicker."
        )
        return _in_lane(lanes.saving if saving else lanes.slow, job, SLOW_SECONDS, busy)
    raise UnprocessableEntity(
        f"The site gives a request at most {SLOW_SECONDS} seconds of work, and this needs more. "
        "Send fewer scenarios, state their rolls and choices, or use `rulesite run`."
    )


def _in_lane(
    lane: Lane[Worker], job: Callable[[], _T], seconds: float, busy: str, first: bool = False
) -> _T:
    try:
        with lane.place(client(), judge=holds_a_key(), first=first) as worker:
            return worker.call(job, seconds, prepare=partial(warm_up, _game()))
    except LaneFullError:
        message = f"{busy} Nothing was changed. {_AGAIN}"
    except WorkerLostError:
        current_app.logger.exception("A runner ended before it answered.")
        message = f"The process that was running this has ended. {_AGAIN}"
    raise ServiceUnavailable(message, retry_after=_RETRY_SECONDS)


def _game() -> str:
    """The game in the address or, for the API, in the text. A wrong guess only costs time."""
    game: str = (request.view_args or {}).get("game", "")
    if not game and (line := _GAME_LINE.search(request.get_data())):
        game = line[1].decode().lower()
    return game if has_engine(game) else ""
