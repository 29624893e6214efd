"""`rulesite serve` and `keys`: the site, and the links that let a browser write to it."""

import errno
import io
import os
import re
import shlex
import shutil
import signal
import socket
import sys
import webbrowser
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from subprocess import list2cmdline
from threading import Thread
from time import monotonic

import click
import segno

from rules_text.errors import InputError
from rulesite.commands.options import command, data_option
from rulesite.commands.output import print_json
from rulesite.event import Keyring, Listening, Role, is_this_machine, key_link
from rulesite.web.app import app_listening
from rulesite.web.serving import one_time_code, server_for

_OFFER_MINUTES = 5
_NAME = re.compile(r"[a-z0-9.-]+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]+", re.IGNORECASE)


def _checked_address(_ctx: click.Context, _: click.Parameter, address: str | None) -> str | None:
    if address and not _NAME.fullmatch(address):
        raise click.BadParameter("Give a bare address or name, such as 192.168.1.20.")
    return address


_address_option = click.option(
    "--address",
    callback=_checked_address,
    help="The address or name to hand out to phones. Default: the likeliest of this machine's.",
)


@command
@click.option(
    "--renew",
    type=click.Choice([role.value for role in Role]),
    multiple=True,
    help="Replace this key, which signs out all who held it. A running site needs no restart.",
)
@click.option("--host", default="127.0.0.1", show_default=True, help="As given to `serve`.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=8000,
    show_default=True,
    help="As given to `serve`.",
)
@_address_option
def keys_command(
    renew: tuple[str, ...], host: str, port: int, address: str | None, data: Path, as_json: bool
) -> None:
    """Show or renew the judge's and the head judge's keys."""
    keyring = Keyring(data)
    renewed = [role for role in Role if role in renew]
    for role in renewed:
        keyring.renew(role)
    keys, listening = keyring.current(), Listening(host, port, address)
    site = listening.address_for_phones() or listening.own_address()
    if as_json:
        entries = [
            {"role": role, "key": key, "link": key_link(site, key), "renewed": role in renewed}
            for role, key in keys.items()
        ]
        print_json({"keys": entries})
        return
    for role in renewed:
        click.echo(f"Renewed the {role.label} key. All who held the old one are signed out.")
    click.echo("Whoever opens one of these links may write, so keep them from players:")
    for role, key in keys.items():
        click.echo(f"  {role.label.capitalize() + ':':<12}{key_link(site, key)}")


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
@_address_option
@data_option
def serve_command(host: str, port: int, address: str | None, data: Path) -> None:
    """Serve the site, and print its address. It prints no key: `rulesite keys` does."""
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        listening = Listening(bound, port, address)
        if address and not listening.is_everywhere and is_this_machine(listening.host):
            raise InputError(
                f"No phone could reach the site at {address}, since it serves only this machine.",
                suggestion="Add --host 0.0.0.0.",
            )
        app = app_listening(data, listening, host)
        server = server_for(app, listener)
        attended = bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())
        click.echo("\n".join(_greeting(listening, data, attended)))
        if attended:
            _sign_in_at_enter(listening, lambda: one_time_code(app))
        server.run()


def _greeting(listening: Listening, data: Path, attended: bool) -> Iterator[str]:
    """Players are shown this screen, and service managers keep it, so it holds no key."""
    yield f"Rulesite is at {listening.own_address()} (Ctrl+C stops it)"
    yield f"Data folder: {data}"
    yield ""
    yield from _for_phones(listening)
    yield ""
    try:
        Keyring(data).current()
    except InputError as error:  # Reading and ruling need no key.
        yield f"Nobody can save. {error}"
        return
    if attended:
        yield f"Head judge: press Enter within {_OFFER_MINUTES} minutes to sign in on this machine."
    yield "To see the judges' links, away from players, run this in another terminal:"
    yield f"  {_keys_command(listening, data)}"


def _keys_command(listening: Listening, data: Path) -> str:
    program = ["rulesite"] if shutil.which("rulesite") else [sys.executable, "-m", "rulesite"]
    words = [*program, "keys", "--host", listening.host, "--port", str(listening.port)]
    words += ["--address", listening.chosen] if listening.chosen else []
    words += ["--data", str(data)]
    return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def _for_phones(listening: Listening) -> Iterator[str]:
    if address := listening.address_for_phones():
        yield f"Phones on the same network open {address}"
        yield from _qr_code(address)
    elif listening.is_everywhere:
        yield "This machine seems to have no network address that a phone can reach."
        yield "Join the hall's network, or start a hotspot, and run this again."
    else:
        yield "Only this machine can reach it. For the hall's phones, add --host 0.0.0.0."
    if others := [each for each in listening.networks() if listening.at(each.ip) != address]:
        yield "If the phones are on one of these networks, run this again with its option:"
        for each in others:
            yield f"  --address {each.ip!s:<16} {each.adapter}"


def _qr_code(address: str) -> list[str]:
    code = segno.make_qr(address)
    if sys.stdout.encoding.lower().startswith("utf"):
        code.terminal(out=(drawn := io.StringIO()), compact=True)
        # The blocks are the light squares, so a light terminal would show the code in negative.
        return [click.style(row, "bright_white", "black") for row in drawn.getvalue().splitlines()]
    if not sys.stdout.isatty():
        return []
    light, dark = click.style("  ", bg="bright_white"), click.style("  ", bg="black")
    return ["".join(dark if square else light for square in row) for row in code.matrix_iter()]


def _sign_in_at_enter(listening: Listening, new_code: Callable[[], str]) -> None:
    """Only while whoever started the site is still there: the screen may be left for players."""
    until = monotonic() + _OFFER_MINUTES * 60

    def wait() -> None:
        # Not `input`, whose lock a thread must not hold when Python exits.
        with suppress(OSError):
            while os.read(sys.stdin.fileno(), 1024) and monotonic() < until:
                link = f"{listening.own_address()}keys/start?code={new_code()}"
                if not webbrowser.open(link):
                    click.echo("No browser could be opened. Run the command above instead.")

    if sys.platform != "win32":  # Or reading would stop a server that is put in the background.
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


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
