"""What ten times the saved rulings costs: `python benchmarks/scaling_rulings.py [FEW [JOB...]]`.

Each log holds 50 of the Kravestorm library's scenarios over and over, every copy with a text of its
own. For a request, time is CPU time, the least of several tries, and memory is the peak that Python
allocates. For a command, they are its whole process's CPU time and peak resident memory (Linux).
"""

import os
import re
import shutil
import subprocess
import sys
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from rules_text.cache import cache_folder
from rules_text.store.rulebooks import Rulebooks
from rulesite.event.keys import Keyring, Role, key_link
from rulesite.event.log.log import Log
from rulesite.event.log.model import Version
from rulesite.event.log.saving import Recorder
from rulesite.web import create_app
from scenario_dsl.library import library

GAME = "kravestorm"
LOG = f"/{GAME}/rulings"
KINDS = 50  # of scenario, so that both logs have the same mix
Job = Callable[[], object]
# `ru_maxrss` would start from this process's own size.
COMMAND = """
import re, time
from rulesite.cli import main
assert not main(standalone_mode=False)
print(time.process_time(), re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def samples(data: Path) -> list[Version]:
    book, scenarios = Rulebooks(data).book(GAME), library(GAME)
    recorder = Recorder(book, {})
    entries = (recorder.suggested(s.text)[0] for s in scenarios[:: len(scenarios) // KINDS][:KINDS])
    return [recorder.recorded(replace(entry, judge="Ana").as_version()) for entry in entries]


def fill(data: Path, versions: list[Version], size: int) -> None:
    rulings = Log(data).rulings
    for n in range(size):
        version = versions[n % len(versions)]
        version = replace(version, scenario=f"{version.scenario}# {n}\n", judge=f"Judge {n % 20}")
        rulings.add(GAME, f"{n:032x}", version)


def command(*arguments: object) -> tuple[float, float]:
    """Its seconds and megabytes."""
    printed = subprocess.check_output([sys.executable, "-c", COMMAND, *map(str, arguments)])
    *_, taken, kilobytes = printed.split()
    return float(taken), int(kilobytes) / 1000


def commands(folder: Path) -> dict[str, list[object]]:
    data, out = folder / "data", folder / "out"
    return {
        "export": ["export", "--rulings", "-o", out, "--data", data],
        "load": ["load", out, "--data", folder / "loaded"],
        "backup": ["backup", folder / "backup", "--data", data],
    }


def requests(folder: Path, scenario: str) -> dict[str, Job]:
    data = folder / "data"
    judge = create_app(data).test_client()
    page = judge.get(key_link("", Keyring(data).current()[Role.JUDGE]), follow_redirects=True)
    [token, *_] = re.findall(r'name="csrf_token" value="(\w+)"', page.text)

    def get(query: str, *, restart: bool = False, cache: bool = True) -> None:
        if not cache:
            shutil.rmtree(data / "cache", ignore_errors=True)
            for findings in cache_folder().glob("findings.*"):
                findings.unlink()
        if restart:
            judge.application.extensions["rulesite"].log = Log(data)
        assert judge.get(LOG + query).status_code == 200

    def save() -> None:
        form = {"scenario": scenario, "question": "Q", "answer": "A", "judge": "Ana"}
        assert judge.post(LOG, data={"csrf_token": token, **form}).status_code == 303

    return {
        "flagged, no cache": lambda: get("?show=flagged", restart=True, cache=False),
        "flagged, new worker": lambda: get("?show=flagged", restart=True),
        "flagged": lambda: get("?show=flagged"),
        "list page, new worker": lambda: get("", restart=True),
        "list page": lambda: get(""),
        "search": lambda: get("?q=attack+damage"),
        "save": save,
    }


def seconds(job: Job) -> float:
    start = process_time()
    job()
    return process_time() - start


def megabytes(job: Job) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def least_seconds(pair: list[Job]) -> list[float]:
    tries = [list(map(seconds, pair))]
    while len(tries) < 7 and sum(map(sum, tries)) < 5:
        tries.append(list(map(seconds, pair)))
    return list(map(min, zip(*tries, strict=True)))


def report(name: str, times: list[float], memory: list[float]) -> None:
    few, many = times
    line = f"{name:22} {few * 1000:8,.0f} ms {many * 1000:8,.0f} ms {many / few:5.1f} times"
    if memory:
        few, many = memory
        line += f" {few:7.1f} MB {many:7.1f} MB {many / few:5.1f} times"
    print(line, flush=True)


def compare(folder: Path, few: int, only: list[str]) -> None:
    versions, folders = samples(folder), [folder / "few", folder / "many"]
    for each, size in zip(folders, (few, 10 * few), strict=True):
        fill(each / "data", versions, size)
    print(f"{few:,} rulings against {10 * few:,}")
    for name in filter(lambda name: not only or name in only, commands(folder)):
        times, memory = zip(*(command(*commands(each)[name]) for each in folders), strict=True)
        report(name, list(times), list(memory))
    sites = [requests(each, versions[0].scenario) for each in folders]
    for site in sites:
        site["list page"]()  # Templates and books are loaded once, whatever the size.
    for name in filter(lambda name: not only or name in only, sites[0]):
        pair = [site[name] for site in sites]
        times_taken = least_seconds(pair)
        # The one with no cache is too slow to trace, and keeps just what the next one does.
        report(name, times_taken, [] if "no cache" in name else list(map(megabytes, pair)))


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ["XDG_CACHE_HOME"] = temporary  # Its findings are not the user's.
        compare(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 500, sys.argv[2:])
