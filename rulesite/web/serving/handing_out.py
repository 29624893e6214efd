"""The site's address, as a QR code should hold it for another device."""

from urllib.parse import urlsplit

from flask import current_app, request

from rulesite.event.addresses import Listening, Network, is_this_machine


def address_for_others() -> str:
    """The reader's own is known to work, unless they sit at the server. It has no last slash."""
    address = request.host_url
    if listening := _listening_here():
        picked = [each.ip for each in networks() if str(each.ip) == request.args.get("at")]
        address = listening.at(picked[0]) if picked else listening.address_for_phones() or address
    return address.rstrip("/")


def networks() -> list[Network]:
    """Those from which a reader at the server may pick, with `at` in the query."""
    listening = _listening_here()
    return listening.networks() if listening else []


def works_only_here(address: str) -> bool:
    return is_this_machine(urlsplit(address).hostname or "")


def _listening_here() -> Listening | None:
    return current_app.config.get("LISTENING") if works_only_here(request.host_url) else None
