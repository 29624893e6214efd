import os
import sys
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from rulesite.cli import main


@pytest.fixture
def cli(plain_data):
    """Runs a command in this process, on a fresh install's data folder."""

    def run(*args):
        environment = {"RULESITE_DATA": str(plain_data)}
        return CliRunner().invoke(
            main, list(map(str, args)), env=environment, catch_exceptions=False
        )

    return run


@pytest.fixture
def in_a_terminal(monkeypatch):
    """Runs a command on a pseudo-terminal, and gives its exit status and what the screen got."""
    if os.name != "posix":
        pytest.skip("needs a pseudo-terminal")

    def run(*args, typed=""):
        screen, terminal = os.openpty()
        os.write(screen, typed.encode())
        with ExitStack() as stack, monkeypatch.context() as patch:
            stack.callback(os.close, screen)
            stack.callback(os.close, terminal)
            patch.setenv("TERM", "xterm")
            for name, mode in {"stdin": "r", "stdout": "w", "stderr": "w"}.items():
                stream = os.fdopen(terminal, mode, buffering=1, encoding="utf-8", closefd=False)
                patch.setattr(sys, name, stack.enter_context(stream))
            status = main(list(map(str, args)), standalone_mode=False) or 0
            # A terminal hands text on in its own time, so this marks the end.
            os.write(terminal, b"\4")
            shown = b""
            while not shown.endswith(b"\4"):
                shown += os.read(screen, 65536)
            return status, shown.decode()

    return run
