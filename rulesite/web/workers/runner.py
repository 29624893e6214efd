"""A runner, as its server sees it. Requests and answers are pickled over its standard streams."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Job:
    #: Empty if there is no request to answer.
    environ: dict[str, str]
    body: bytes
    #: What the runner should have loaded before the clock starts.
    game: str


@dataclass(frozen=True)
class Answer:
    body: bytes
    status: int
    headers: list[tuple[str, str]]


class RunnerLostError(Exception):
    """Its process ended before it answered."""


class Runner:
    """For one thread at a time. Its process ends when the pipe closes, however the server ends."""

    def __init__(self, data_dir: Path, niceness: int = 0) -> None:
        self._arguments = [str(data_dir.absolute()), str(niceness)]
        self._process: subprocess.Popen[bytes] | None = None

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            # Not `multiprocessing`: forking is unsafe among threads, and spawning would run the
            # WSGI server's own main module again.
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __package__, *self._arguments, str(os.getpid())],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            )
        return self._process

    def warm_up(self, game: str) -> None:
        """Returns when it can answer at once. If it fails, the next request reports that."""
        with suppress(RunnerLostError):
            self.answer(Job({}, b"", game), 0)

    def answer(self, job: Job, seconds: float) -> Answer | None:
        """None if it needs more than `seconds` of the processor."""
        try:
            process = self.start()
            assert process.stdin and process.stdout
            pickle.dump((job, seconds), process.stdin)
            process.stdin.flush()
            answer: Answer | None = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.stop()
            raise RunnerLostError from error
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:  # Closes its pipes, and waits for it.
                process.kill()
