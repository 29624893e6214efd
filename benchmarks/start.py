"""How soon `rulesite serve` answers its first search, and how much memory it then holds.

Run with: python benchmarks/start.py [RULEBOOK | GAME=RULEBOOK]...

Each file is imported first, so give the official text of every game that ships. It needs Linux.
Times run from the start of the process to the answer, for each game in turn. CPU time is the
server's own; on a busy machine, trust that and its ratio.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from _timing import command_seconds

from rules_text.cache import cache_folder
from rules_text.store.rulebooks import Rulebooks
from scenario_dsl.library import library

RULESITE = [sys.executable, "-m", "rulesite"]
LIBRARIES = [sys.executable, "-c", "import click, flask, lark, waitress"]
DIRECT = build_opener(ProxyHandler({}))


class Times(NamedTuple):
    clock: float
    cpu: float


class Server(NamedTuple):
    address: str
    status: Path  # its folder in /proc

    def get(self, path: str) -> None:
        with DIRECT.open(self.address + path) as response:
            response.read()

    def cpu(self) -> float:
        user, system = (
            (self.status / "stat").read_text(encoding="utf-8").rpartition(")")[2].split()[11:13]
        )
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def memory(self) -> str:
        """Its peak, and that of each process that it has started to run scenarios."""
        lists = self.status.glob("task/*/children")
        runners = [
            Path("/proc", pid)
            for found in lists
            for pid in found.read_text(encoding="utf-8").split()
        ]
        return f"server {peak(self.status)}; runners {', '.join(map(peak, runners)) or 'none'}"


def peak(process: Path) -> str:
    kibibytes = (process / "status").read_text(encoding="utf-8").partition("VmHWM:")[2].split()[0]
    return f"{int(kibibytes) * 1024 / 1e6:.0f} MB"


@contextmanager
def serving(data: Path) -> Iterator[Server]:
    command = [*RULESITE, "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            address = process.stdout and re.search(r"http://[\d.:]+", process.stdout.readline())
            if not address:
                sys.exit("The server printed no address.")
            yield Server(address[0], Path(f"/proc/{process.pid}"))
        finally:
            process.terminate()


def forget(data: Path) -> None:
    shutil.rmtree(data / "cache", ignore_errors=True)
    for index in [*cache_folder().glob("index.*"), *cache_folder().glob("in-action.*")]:
        index.unlink()


def first_search(data: Path, game: str, *, fresh: bool) -> Times:
    if fresh:
        forget(data)
    start = time.perf_counter()
    with serving(data) as server:
        server.get(f"/{game}/search?q=draw+a+card")
        return Times(time.perf_counter() - start, server.cpu())


def use_everything(data: Path) -> str:
    """The peak memory of a server whose every book has been searched, read and judged with."""
    with serving(data) as server:
        for game in Rulebooks(data).games():
            rules = [quote(rule.id) for rule in Rulebooks(data).book(game).leading.rules()][::20]
            pages = ["", "glossary", "judge", "search?q=atack+damge", f"in-action/{rules[0]}"]
            pages += [f"rules/{rule}" for rule in rules]
            pages += [f"judge?example={quote(each.title)}" for each in library(game)[::50]]
            for page in pages:
                server.get(f"/{game}/{page}")
        return server.memory()


def report_starts(data: Path, runs: int, *, fresh: bool) -> None:
    for game in Rulebooks(data).games():
        turns = [
            (*first_search(data, game, fresh=fresh), command_seconds(LIBRARIES))
            for _ in range(runs)
        ]
        clock, cpu, bare = map(median, zip(*turns, strict=True))
        print(
            f"{'first' if fresh else 'later'} start, {game:12}{clock:6.2f} s, CPU {cpu:.2f} s,"
            f" {cpu / bare:.1f}x importing Click, Flask, Lark and waitress"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulebooks", nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    with TemporaryDirectory() as name, TemporaryDirectory() as cache:
        os.environ["XDG_CACHE_HOME"] = cache
        for game, _, file in (given.rpartition("=") for given in arguments.rulebooks):
            named = ["--game", game] if game else []
            importing = [*RULESITE, "import", file, "--data", name, *named]
            subprocess.run(importing, check=True, stdout=subprocess.DEVNULL)
        data = Path(name)
        report_starts(data, arguments.runs, fresh=True)
        forget(data)
        print(f"peak memory, first start: {use_everything(data)}")
        report_starts(data, arguments.runs, fresh=False)
        print(f"peak memory, later start: {use_everything(data)}")


if __name__ == "__main__":
    main()
