"""In the server: handing a request to a runner, and refusing it when there is no room."""

import re
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from threading import Thread
from typing import ParamSpec

from flask import Flask, Response, current_app, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import ServiceUnavailable, UnprocessableEntity

from rulesite.web.serving.clients import client
from rulesite.web.serving.limits import waiting
from rulesite.web.serving.roles import MAX_FORM_BYTES, holds_a_key
from rulesite.web.serving.site import site_of
from rulesite.web.workers.lane import Lane, LaneFullError
from rulesite.web.workers.runner import Answer, Job, Runner, RunnerLostError
from scenario_dsl.library import has_engine

QUICK_SECONDS = 0.5
SLOW_SECONDS = 60
_RETRY_SECONDS = 10
_AGAIN = f"Send it again in {_RETRY_SECONDS} seconds: reloading the page does that."
# The server compresses and revalidates the answer, as it does any other.
_WITHHELD = ("HTTP_ACCEPT_ENCODING", "HTTP_IF_NONE_MATCH")
_GAME_LINE = re.compile(rb"\bgame +([a-z]+)", re.IGNORECASE)

_P = ParamSpec("_P")


class _Lanes:
    """Together they hold at most 92 of the server's threads."""

    def __init__(self, data_dir: Path, runners: int) -> None:
        self.quick_runners = [Runner(data_dir) for _ in range(runners)]
        slow_runner, saving_runner = Runner(data_dir, niceness=10), Runner(data_dir)
        self.quick = Lane(self.quick_runners[:1], room=64, spare=8)
        self._unstarted = self.quick_runners[1:]
        self.slow = Lane([slow_runner], room=4, spare=1)
        #: For a judge's long save, which must not wait behind visitors' long runs.
        self.saving = Lane([saving_runner], room=6, spare=0)
        for runner in (*self.quick_runners, slow_runner, saving_runner):
            weakref.finalize(self, runner.stop)

    def grow(self, game: str) -> None:
        """A runner takes seconds to start, so it joins the lane only when it is ready."""
        with suppress(IndexError):
            Thread(target=self._enlist, args=[self._unstarted.pop(), game], daemon=True).start()

    def _enlist(self, runner: Runner, game: str) -> None:
        runner.warm_up(game)
        self.quick.add(runner)


def attach(app: Flask) -> None:
    if runners := site_of(app).settings.runners:
        app.extensions[__package__] = _Lanes(site_of(app).data_dir, runners)


def start(app: Flask) -> None:
    """Spares the first visitor the wait. Call it where the serving is, never before a fork."""
    if lanes := app.extensions.get(__package__):
        lanes.quick_runners[0].start()


def runs_scenarios(view: Callable[_P, ResponseReturnValue]) -> Callable[_P, ResponseReturnValue]:
    """Put it right under the route. The view may be stopped and run again: see `finish_here`."""
    return _dispatching(view, saving=False)


def saves(view: Callable[_P, ResponseReturnValue]) -> Callable[_P, ResponseReturnValue]:
    """As `runs_scenarios`, for a step of saving: from a judge, it waits behind no visitor."""
    return _dispatching(view, saving=True)


def _dispatching(
    view: Callable[_P, ResponseReturnValue], saving: bool
) -> Callable[_P, ResponseReturnValue]:
    @wraps(view)
    def dispatched(*args: _P.args, **kwargs: _P.kwargs) -> ResponseReturnValue:
        lanes = current_app.extensions.get(__package__)
        too_long = (request.content_length or 0) > MAX_FORM_BYTES  # The view says so at once.
        if too_long or not lanes or not request.environ.get("wsgi.multithread"):
            return view(*args, **kwargs)
        with waiting():
            answer = _answer(lanes, _job(), saving and holds_a_key())
        return Response(answer.body, answer.status, answer.headers)

    return dispatched


def _job() -> Job:
    environ = {
        name: value
        for name, value in request.environ.items()
        if isinstance(value, str) and name not in _WITHHELD
    }
    return Job(environ, request.get_data(), _game())


def _game() -> str:
    """The game in the address or, for the API, in the text. A wrong guess only costs time."""
    line = _GAME_LINE.search(request.get_data())
    game = (request.view_args or {}).get("game") or (line[1].decode().lower() if line else "")
    return game if has_engine(game) else ""


def _answer(lanes: _Lanes, job: Job, saving: bool) -> Answer:
    if lanes.quick.is_busy:
        lanes.grow(job.game)
    busy = "The site has too many scenarios waiting to run."
    if answer := _in_lane(lanes.quick, job, QUICK_SECONDS, busy, first=saving):
        return answer
    busy = (
        "This scenario is a long one to run, and the site is busy with other long ones. "
        "Stating the rolls and choices makes it quicker."
    )
    if answer := _in_lane(lanes.saving if saving else lanes.slow, job, SLOW_SECONDS, busy):
        return answer
    raise UnprocessableEntity(
        f"The site gives a request at most {SLOW_SECONDS} seconds of work, and this needs more. "
        "Send fewer scenarios, state their rolls and choices, or use `rulesite run`."
    )


def _in_lane(
    lane: Lane[Runner], job: Job, seconds: float, busy: str, first: bool = False
) -> Answer | None:
    try:
        with lane.turn(client(), judge=holds_a_key(), first=first) as runner:
            return runner.answer(job, seconds)
    except LaneFullError:
        message = f"{busy} Nothing was changed. {_AGAIN}"
    except RunnerLostError:
        current_app.logger.exception("A runner ended before it answered.")
        message = f"The process that was running this has ended. {_AGAIN}"
    raise ServiceUnavailable(message, retry_after=_RETRY_SECONDS)
