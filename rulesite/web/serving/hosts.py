"""The names under which the site answers, and the address that it hands to other devices.

Any website can point a name of its own at this machine, and then read and post from a visitor's
browser as if it were this site (DNS rebinding). It cannot do that with a numeric address, nor with
a name that is not its own.
"""

import re
import socket
from contextlib import suppress
from functools import cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, jsonify, request

from rules_text.errors import InputError
from rulesite.event import Listening, Network, is_this_machine
from rulesite.web.serving.site import ANY_HOST, site_of

_HOST = re.compile(r"(?:\[(?P<address>[0-9a-f:.]+)\]|(?P<name>[\w.-]+?)\.?)(?::\d*)?", re.ASCII)
#: What routers and multicast DNS put after a machine's name. Nobody can register one of these.
_LOCAL_DOMAINS = ("", "local", "lan", "home", "home.arpa", "internal", "localdomain")


def attach(app: Flask) -> None:
    if ANY_HOST not in site_of(app).settings.hosts:
        app.before_request(_check)


def _check() -> Response | None:
    settings = site_of().settings
    if settings.proxies and "X-Forwarded-Host" in request.headers:
        return None  # The proxy has chosen which names it serves.
    # Every browser sends one, so a request with none is no website's doing.
    name = _name_in(request.headers.get("Host", "localhost"))
    if name in map(_name_in, settings.hosts) or _is_safe(name):
        return None
    error = InputError(
        "This site does not answer under that name. Use the address that `rulesite serve` prints, "
        "or start the site with the name in RULESITE_HOSTS."
    )
    # Not the site's error page, which would show the stranger some of what the site holds.
    if request.path.startswith("/api/"):
        response = jsonify(error.as_json())
    else:
        response = Response(error.message, mimetype="text/plain")
    response.status_code = 400
    return response


def _name_in(host: str) -> str:
    found = _HOST.fullmatch(host.lower())
    return (found["address"] or found["name"]) if found else host


def _is_safe(name: str) -> bool:
    """Whether it is a numeric address, or one of this machine's own names."""
    with suppress(ValueError):
        ip_address(name)
        return True
    if re.fullmatch(r"([\w-]+\.)*localhost", name):
        return True
    machine = socket.gethostname().lower()
    first, _, domain = name.partition(".")
    if first != machine.partition(".")[0]:
        return False
    return domain in _LOCAL_DOMAINS or name in (machine, _full_name())


@cache
def _full_name() -> str:
    """Asked for last, since with no name server in reach it can take many seconds."""
    return socket.getfqdn().lower()


def address_for_others() -> str:
    """For a QR code, with no last slash: the reader's address, unless they sit at the server."""
    address = request.host_url
    if listening := _listening_here():
        picked = [each.ip for each in networks() if str(each.ip) == request.args.get("at")]
        address = listening.at(picked[0]) if picked else listening.address_for_phones() or address
    return address.rstrip("/")


def networks() -> list[Network]:
    """The networks from which a reader at the server may pick, with `at` in the query."""
    listening = _listening_here()
    return listening.networks() if listening else []


def works_only_here(address: str) -> bool:
    return is_this_machine(urlsplit(address).hostname or "")


def _listening_here() -> Listening | None:
    return site_of().listening if works_only_here(request.host_url) else None
