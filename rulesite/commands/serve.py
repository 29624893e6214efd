import errno
import socket
from pathlib import Path

import click
from waitress.server import create_server

from rules_text.errors import InputError
from rulesite.commands._shared import data_option
from rulesite.web import create_app
from rulesite.web._site import site_of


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
    """Serve the site."""
    with _listen(host, port) as listener:
        app = create_app(data)
        site_of(app).prepare()
        server = create_server(app, sockets=[listener])
        click.echo(f"Rulesite is at {_address(listener)} (Ctrl+C stops it)")
        click.echo(f"Data folder: {data}")
        server.run()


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


def _address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
