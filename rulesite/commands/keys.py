"""`rulesite keys`: the links that let a browser write."""

import re
from pathlib import Path

import click

from rulesite.commands._shared import data_option, json_option, print_json
from rulesite.event.addresses import Listening
from rulesite.event.keys import Keyring, Role, key_link

_NAME = re.compile(r"[a-z0-9.-]+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]+", re.IGNORECASE)


def _checked_address(_ctx: click.Context, _: click.Parameter, address: str | None) -> str | None:
    if address and not _NAME.fullmatch(address):
        raise click.BadParameter("Give a bare address or name, such as 192.168.1.20.")
    return address


address_option = click.option(
    "--address",
    callback=_checked_address,
    help="The address or name to hand out to phones. Default: the likeliest of this machine's.",
)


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
@address_option
@data_option
@json_option
def command(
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
