"""The `rulesite` command. Each public module of `rulesite.commands` is one subcommand."""

import atexit
import gc
import keyword
import pkgutil
import sys
from contextlib import suppress
from importlib import import_module
from typing import Any

import click

from rules_text.errors import InputError, NeedsDetailError
from rulesite import commands
from rulesite.commands._shared import (
    UNUSABLE_INPUT,
    group_data_option,
    print_json,
    printable,
    wants_json,
)
from rulesite.commands._streams import spell_for_any_encoding


class _LazyGroup(click.Group):
    """Imports only the command in use, so that `run` never pays for Flask, Whoosh or Rich."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        spell_for_any_encoding()  # Before any help or message is printed.
        return super().main(*args, **kwargs)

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
        # Imports and explored scenarios keep many small objects alive, which Python would scan
        # over and over, and once more as it exits.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if not wants_json(ctx):
                raise
            print_json(InputError(error.format_message()).as_json())
        except NeedsDetailError as error:
            error.suggestion += f" Use --{error.detail}."
            _tell(error, wants_json(ctx))
        except InputError as error:
            _tell(error, wants_json(ctx))
        except BrokenPipeError:  # Click ends quietly, as a reader such as `head` expects.
            raise
        except OSError as error:
            _tell(_in_words(error), wants_json(ctx))
        raise click.exceptions.Exit(UNUSABLE_INPUT)


def _in_words(error: OSError) -> InputError:
    """For a fault that no command looked for, such as output sent to a full disk."""
    from rules_text.errors import remedy

    message = f"Cannot read or write: {error.strerror or error}."
    file = str(error.filename) if error.filename else None
    return InputError(message, file=file, suggestion=remedy(error.errno))


def _tell(error: InputError, as_json: bool) -> None:
    try:
        sys.stdout.flush()
        if as_json:
            print_json(error.as_json())
            return
    except OSError:  # Closed, or Python would try again as it exits, and complain.
        with suppress(OSError):
            sys.stdout.close()
    click.echo(printable(str(error)), err=True)


@click.group("rulesite", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@group_data_option
@click.version_option(package_name="rulesite")
def main() -> None:
    """A rules reference and judge assistant for card games."""
