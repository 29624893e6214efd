import errno
import io
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

import click
import segno

from rules_text.errors import InputError
from rulesite._hall import Listening
from rulesite._keyring import Keyring
from rulesite.commands._shared import data_option
from rulesite.commands.keys import link_lines
from rulesite.web import _runs, create_app
from rulesite.web._server import server_for
from rulesite.web._site import prepare_on_first_visit


@click.command()
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on; 0.0.0.0 lets other devices in.",
)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="The port to listen on; 0 takes any free one.",
)
@data_option
def command(host: str, port: int, data: Path) -> None:
    """Serve the site, and print its address and the judges' links."""
    with _listen(host, port) as listener:
        listening = Listening(*listener.getsockname()[:2])
        app = create_app(data)
        app.config["LISTENING"] = listening
        prepare_on_first_visit(app)
        server = server_for(app, listener)
        click.echo("\n".join(_greeting(listening, data)))
        _runs.start(app)
        server.run()


def _greeting(listening: Listening, data: Path) -> Iterator[str]:
    yield f"Rulesite is at {listening.own_address()} (Ctrl+C stops it)"
    yield f"Data folder: {data}"
    yield ""
    yield from _for_the_hall(listening)
    yield ""
    try:
        yield from link_lines(Keyring(data).current(), listening.link_address())
    except InputError as error:  # Reading and ruling need no key.
        yield f"Nobody can save. {error}"


def _for_the_hall(listening: Listening) -> Iterator[str]:
    match listening.hall_addresses():
        case [first, *others]:
            yield f"Phones on the same network open {first}"
            yield from _qr_code(first)
            if others:
                yield f"If that does not open, try {' or '.join(others)}"
        case _ if listening.is_everywhere:
            yield "This machine has no network address, so no phone can reach the site."
            yield "Join the hall's network, or start a hotspot, and run this again."
        case _:
            yield "Only this machine can reach it. For the hall's phones, add --host 0.0.0.0."


def _qr_code(address: str) -> list[str]:
    if not sys.stdout.encoding.lower().startswith("utf"):
        return ["(The QR code needs a terminal set to UTF-8.)"]
    drawn = io.StringIO()
    segno.make_qr(address).terminal(out=drawn, compact=True)
    # The blocks are the light squares, so a light terminal would show the code in negative.
    return [click.style(row, "bright_white", "black") for row in drawn.getvalue().splitlines()]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use on {host}.",
                suggestion="Stop the program that has it, or choose another with --port.",
            ) from error
        raise InputError(
            f"Cannot listen on {host}, port {port}: {error.strerror}.",
            suggestion="Check --host and --port.",
        ) from error
