"""How soon `rulesite serve` answers its first search, and how much memory it then holds.

Run with: python benchmarks/start.py [RULEBOOK...]

Each file is imported first, so give the official text of every game that ships. It needs Linux.
Times run from the start of the process. On a busy machine, trust the CPU times and their ratio.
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

from rules_text.plain import plain_edition, shipped_games
from scenario_dsl.shipped import library

RULESITE = [sys.executable, "-m", "rulesite"]
LIBRARIES = [sys.executable, "-c", "import click, flask, lark, waitress"]
DERIVED = ("index", "cache")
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
        user, system = (self.status / "stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def peak_megabytes(self) -> float:
        peak = (self.status / "status").read_text().partition("VmHWM:")[2].split()[0]
        return int(peak) * 1024 / 1e6


@contextmanager
def serving(data: Path) -> Iterator[Server]:
    command = [*RULESITE, "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = process.stdout and re.search(r"http://[\d.:]+", process.stdout.readline())
            if not address:
                sys.exit("The server printed no address.")
            yield Server(address[0], Path(f"/proc/{process.pid}"))
        finally:
            process.terminate()


def first_search(data: Path, game: str, *, fresh: bool) -> Times:
    for folder in DERIVED if fresh else ():
        shutil.rmtree(data / folder, ignore_errors=True)
    start = time.perf_counter()
    with serving(data) as server:
        server.get(f"/{game}/search?q=draw+a+card")
        return Times(time.perf_counter() - start, server.cpu())


def bare_imports() -> float:
    before = os.times()
    subprocess.run(LIBRARIES, check=True)
    return sum(os.times()[2:4]) - sum(before[2:4])


def use_everything(data: Path) -> float:
    """The peak memory of a server whose every book has been searched, read and judged with."""
    with serving(data) as server:
        for game in shipped_games():
            rules = [quote(rule.id) for rule in plain_edition(game).rules()][::20]
            pages = ["", "glossary", "judge", "search?q=atack+damge", f"in-action/{rules[0]}"]
            pages += [f"rules/{rule}" for rule in rules]
            pages += [f"judge?example={quote(each.title)}" for each in library(game)[::50]]
            for page in pages:
                server.get(f"/{game}/{page}")
        return server.peak_megabytes()


def report_starts(data: Path, runs: int, *, fresh: bool) -> None:
    for game in shipped_games():
        turns = [(*first_search(data, game, fresh=fresh), bare_imports()) for _ in range(runs)]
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
    with TemporaryDirectory() as name:
        for file in arguments.rulebooks:
            importing = [*RULESITE, "import", file, "--data", name]
            subprocess.run(importing, check=True, stdout=subprocess.DEVNULL)
        data = Path(name)
        report_starts(data, arguments.runs, fresh=True)
        for folder in DERIVED:
            shutil.rmtree(data / folder, ignore_errors=True)
        print(f"peak memory, first start{use_everything(data):6.0f} MB")
        report_starts(data, arguments.runs, fresh=False)
        print(f"peak memory, later start{use_everything(data):6.0f} MB")


if __name__ == "__main__":
    main()
