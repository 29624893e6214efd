"""Telling clients apart, and how much each may ask.

A whole venue may share one address, so a client is an address, a User-Agent and, once it has been
given one, a cookie. All but the address can be forged. That lets a determined sender escape its
own limit, but no limit here is one that a stranger can use up for everybody.
"""

import secrets
import time
from collections import OrderedDict
from collections.abc import Callable
from hashlib import blake2b
from threading import Lock

from flask import Response, request

_COOKIE = "rulesite_browser"
_A_DAY = 24 * 60 * 60
MOST_TRACKED = 20_000


def client() -> str:
    """A digest, so that long headers take no more memory than short ones."""
    parts = request.remote_addr, request.user_agent.string, request.cookies.get(_COOKIE)
    return blake2b(ascii(parts).encode(), digest_size=12).hexdigest()


def is_from_this_site() -> bool:
    """Only if the browser says so: another site can withhold these headers, but not forge them."""
    if fetched := request.headers.get("Sec-Fetch-Site"):  # Plain HTTP never carries it.
        return fetched == "same-origin"
    # With no scheme, which a proxy that the site was not told of may have changed.
    page = (request.origin or request.referrer or "").partition("://")[2]
    return page.partition("/")[0] == request.host


def set_apart(response: Response) -> Response:
    """Gives a browser an allowance of its own, in case a look-alike spent the one that it had."""
    if _COOKIE not in request.cookies:
        name = secrets.token_hex(8)
        response.set_cookie(
            _COOKIE, name, _A_DAY, path=cookie_path(), httponly=True, samesite="Lax"
        )
        if request.method == "GET":
            response.headers["Refresh"] = "1"
    return response


def cookie_path() -> str:
    """Two sites under one host keep their cookies apart."""
    return request.script_root or "/"


class Allowance:
    """A token bucket for each client. The one not seen for longest is forgotten first."""

    def __init__(
        self, per_minute: int, at_once: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._per_second, self._at_once, self._clock = per_minute / 60, at_once, clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = Lock()

    def spend(self, who: str) -> float:
        """Takes one and gives 0, or else gives the seconds until there is one to take."""
        with self._lock:
            now = self._clock()
            left, then = self._buckets.pop(who, (self._at_once, now))
            left = min(self._at_once, left + (now - then) * self._per_second)
            self._buckets[who] = (left - 1 if left >= 1 else left), now
            if len(self._buckets) > MOST_TRACKED:
                self._buckets.popitem(last=False)
            return max(0, 1 - left) / self._per_second
