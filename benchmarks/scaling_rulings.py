"""What ten times the saved rulings costs: `python benchmarks/scaling_rulings.py [FEW]`.

Each log holds the Kravestorm library over and over, every copy with a text of its own. Time is
this process's CPU time, the least of several tries. Memory is the peak that Python allocates.
"""

import re
import shutil
import sys
import tracemalloc
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from click.testing import CliRunner

from rules_text.shelf import Shelf
from rulesite._keyring import Keyring, Role, key_link
from rulesite.cli import main
from rulesite.log import Log, Version, recording
from rulesite.web import create_app
from scenario_dsl.shipped import library

GAME = "kravestorm"
LOG = f"/{GAME}/rulings"
KINDS = 50  # of scenario, so that both logs have the same mix
Job = Callable[[], object]


def samples(data: Path) -> list[Version]:
    book, scenarios = Shelf(data).book(GAME), library(GAME)
    entries = (
        recording.suggested(each.text, recording.result_of(GAME, each.text))
        for each in scenarios[:: len(scenarios) // KINDS][:KINDS]
    )
    return [recording.version_of(book, replace(entry, judge="Ana")) for entry in entries]


def fill(data: Path, versions: list[Version], size: int) -> None:
    rulings = Log(data).rulings
    for n in range(size):
        version = versions[n % len(versions)]
        version = replace(version, scenario=f"{version.scenario}# {n}\n", judge=f"Judge {n % 20}")
        rulings.add(GAME, f"{n:032x}", version)


def command(*arguments: object) -> None:
    done = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output


def jobs(folder: Path, scenario: str) -> dict[str, Job]:
    data, numbers = folder / "data", count()
    judge = create_app(data).test_client()
    page = judge.get(key_link("", Keyring(data).current()[Role.JUDGE]), follow_redirects=True)
    [token, *_] = re.findall(r'name="csrf_token" value="(\w+)"', page.text)

    def get(query: str, *, restart: bool = False, cache: bool = True) -> None:
        if not cache:
            shutil.rmtree(data / "cache", ignore_errors=True)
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
        "export": lambda: command("export", "--rulings", "-o", folder / "out", "--data", data),
        "load": lambda: command("load", folder / "out", "--data", folder / str(next(numbers))),
        "backup": lambda: command("backup", folder / str(next(numbers)), "--data", data),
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


def compare(folder: Path, few: int) -> None:
    versions, sizes = samples(folder), []
    for size in (few, 10 * few):
        fill(folder / f"of-{size}" / "data", versions, size)
        sizes.append(jobs(folder / f"of-{size}", versions[0].scenario))
    sizes[0]["list page"]()  # Templates and books are loaded once, whatever the size.
    sizes[1]["list page"]()
    print(f"{few:,} rulings against {10 * few:,}")
    for name in sizes[0]:
        pair = [each[name] for each in sizes]
        tries = [list(map(seconds, pair))]
        while len(tries) < 5 and sum(map(sum, tries)) < 5:
            tries.append(list(map(seconds, pair)))
        a, b = map(min, zip(*tries, strict=True))
        line = f"{name:22} {a * 1000:8,.0f} ms {b * 1000:8,.0f} ms {b / a:5.1f} times"
        if "no cache" not in name:  # Too slow to trace, and it keeps just what the next one does.
            a, b = map(megabytes, pair)
            line += f" {a:7.1f} MB {b:7.1f} MB {b / a:5.1f} times"
        print(line, flush=True)


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        compare(Path(temporary), int(sys.argv[1]) if sys.argv[1:] else 500)
