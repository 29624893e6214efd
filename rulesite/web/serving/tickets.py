"""Signing in the server's own browser from the terminal.

A browser is started with its address on a command line, which other users can list and a failing
launcher prints. So the address holds no key but a ticket, which works once, and not for long.
"""

import secrets
from time import monotonic

from flask import Flask, current_app

GOOD_FOR_SECONDS = 120


def issue(app: Flask) -> str:
    ticket = secrets.token_hex(16)
    app.extensions.setdefault(__name__, {})[ticket] = monotonic() + GOOD_FOR_SECONDS
    return ticket


def redeem(ticket: str) -> bool:
    good_until: dict[str, float] = current_app.extensions.get(__name__, {})
    return good_until.pop(ticket, 0) > monotonic()
