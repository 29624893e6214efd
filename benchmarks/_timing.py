"""Processor time, which other work on the machine disturbs less than it does the clock."""

import resource
import subprocess
import time
from collections.abc import Callable, Sequence


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def command_seconds(command: Sequence[str], folder: str | None = None) -> float:
    before = _spent_by_children()
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return _spent_by_children() - before


def _spent_by_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
