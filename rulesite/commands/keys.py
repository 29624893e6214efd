"""`rulesite keys`: the links that let a browser write."""

from collections.abc import Iterator
from pathlib import Path

import click

from rulesite._hall import Listening
from rulesite._keyring import Keyring, Role, key_link
from rulesite.commands._shared import data_option, json_option, print_json


@click.command()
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
@data_option
@json_option
def command(renew: tuple[str, ...], host: str, port: int, data: Path, as_json: bool) -> None:
    """Show or renew the judge's and the head judge's keys."""
    keyring = Keyring(data)
    renewed = [role for role in Role if role in renew]
    for role in renewed:
        keyring.renew(role)
    keys, address = keyring.current(), Listening(host, port).link_address()
    if as_json:
        entries = [
            {"role": role, "key": key, "link": key_link(address, key), "renewed": role in renewed}
            for role, key in keys.items()
        ]
        print_json({"keys": entries})
        return
    for role in renewed:
        click.echo(f"Renewed the {role.label} key. All who held the old one are signed out.")
    click.echo("\n".join(link_lines(keys, address)))


def link_lines(keys: dict[Role, str], address: str) -> Iterator[str]:
    yield "Anyone may read and run. Opening one of these links lets that browser write:"
    for role, key in keys.items():
        yield f"  {role.label.capitalize() + ':':<12}{key_link(address, key)}"
