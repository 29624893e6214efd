"""The `rulesite` command. Each public module of `rulesite.commands` is one subcommand."""

import gc
import keyword
import pkgutil
from importlib import import_module

import click

from rules_text.errors import InputError
from rulesite import commands
from rulesite.commands._shared import (
    UNUSABLE_INPUT,
    group_data_option,
    print_json,
    printable,
    wants_json,
)


class _LazyGroup(click.Group):
    """Imports only the command in use, so that `run` never pays for Flask, Whoosh or Rich."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = (module.name for module in pkgutil.iter_modules(commands.__path__))
        return sorted(name.removesuffix("_") for name in modules if not name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = import_module(f"{commands.__name__}.{module}").command
        command.name = cmd_name
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if not wants_json(ctx):
                raise
            print_json(InputError(error.format_message()).as_json())
        except InputError as error:
            if wants_json(ctx):
                print_json(error.as_json())
            else:
                click.echo(printable(str(error)), err=True)
        raise click.exceptions.Exit(UNUSABLE_INPUT)


@click.group("rulesite", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@group_data_option
@click.version_option(package_name="rulesite")
def main() -> None:
    """A rules reference and judge assistant for card games."""
    # Exploring a scenario keeps many small objects alive, which Python would scan over and over.
    gc.set_threshold(50_000)
