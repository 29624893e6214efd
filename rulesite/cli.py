"""The `rulesite` command: it finds the subcommand, and tells of its errors in words."""

from importlib import import_module
from typing import Any

import click

from rules_text.errors import InputError, NeedsDetailError, remedy
from rulesite.commands import (
    UNUSABLE_INPUT,
    group_data_option,
    print_error,
    spell_for_any_encoding,
    wants_json,
)

#: For each command, the module of `rulesite.commands` that has its function, NAME_command.
_MODULES = {
    "backup": "export_and_backup",
    "cards": "cards",
    "check": "check",
    "coverage": "coverage",
    "deck": "deck",
    "diff": "editions",
    "editions": "editions",
    "export": "export_and_backup",
    "fmt": "fmt_and_bless",
    "import": "editions",
    "keys": "serve_and_keys",
    "load": "export_and_backup",
    "remove": "editions",
    "restore": "export_and_backup",
    "rule": "rule_and_search",
    "run": "run",
    "search": "rule_and_search",
    "serve": "serve_and_keys",
}


class _LazyGroup(click.Group):
    """Imports only the command in use, so that `run` never pays for Flask, Whoosh or Rich."""

    def main(self, *args: Any, **kwargs: Any) -> Any:
        spell_for_any_encoding()  # Before any help or message is printed.
        return super().main(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"rulesite.commands.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            if not wants_json(ctx):
                raise
            fault = InputError(error.format_message())
        except NeedsDetailError as error:
            error.suggestion += f" Use --{error.detail}."
            fault = error
        except InputError as error:
            fault = error
        except BrokenPipeError:  # Click ends quietly, as a reader such as `head` expects.
            raise
        except OSError as error:  # No command looked for it: output sent to a full disk, say.
            message = f"Cannot read or write: {error.strerror or error}."
            file = str(error.filename) if error.filename else None
            fault = InputError(message, file=file, suggestion=remedy(error.errno))
        print_error(fault, as_json=wants_json(ctx))
        raise click.exceptions.Exit(UNUSABLE_INPUT)


@click.group("rulesite", cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@group_data_option
@click.version_option(package_name="rulesite")
def main() -> None:
    """A rules reference and judge assistant for card games."""
