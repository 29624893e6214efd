"""A progress bar that appears only on a terminal, and only once a run has turned out long."""

import sys
from collections.abc import Sequence
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


class ProgressBar:
    """It measures in bytes, since counting scenarios would mean reading every file first."""

    def __init__(self, files: Sequence[str]) -> None:
        self._sizes = {file: _size(file) for file in files} if sys.stderr.isatty() else {}
        self._due = monotonic() + _QUIET_SECONDS
        self._done = 0.0
        self._count = 0
        self._shown: Progress | None = None

    def advance(self, file: str, share: float) -> None:
        """One more scenario is done, which is that share of its file."""
        if not self._sizes:
            return
        self._done += self._sizes[file] * share
        self._count += 1
        if monotonic() >= self._due:
            self._draw()
            self._due = monotonic() + _REDRAW_SECONDS

    def clear(self) -> None:
        """Make way for other output. The bar comes back as the run goes on."""
        if self._shown:
            self._shown.stop()
            self._shown = None

    def _draw(self) -> None:
        if not self._shown:
            self._shown = _rich_bar()
            self._shown.add_task("", total=sum(self._sizes.values()))
        (task,) = self._shown.task_ids
        self._shown.update(task, completed=self._done, description=f"{self._count} done")
        self._shown.start()
        self._shown.refresh()


def _size(file: str) -> int:
    try:
        return Path(file).stat().st_size or 1
    except OSError:
        return 1


def _rich_bar() -> "Progress":
    # Loading Rich would be felt in a short run.
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    console = Console(stderr=True)
    return Progress(
        BarColumn(),
        TaskProgressColumn(),
        "{task.description}",
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_interactive,
    )
