"""Ten times the scenarios: the time and the memory of `rulesite check`, over a run of just one."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from scenario_dsl.library import library

FEW = 500


def cost(path: Path) -> tuple[float, float]:
    """Processor seconds, and the most memory in MB."""
    command = [sys.executable, "-m", "rulesite", "check", str(path), "--data", str(path.parent)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert not status
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def as_one_file(folder: Path, count: int) -> Path:
    scenario = """scenario "Attack {n}"
  card "Ox {n}": kraver, hp 5, attack 4
  player Ana
    garrison "Ox {n}"
  player Ben
    garrison "Goat" (kraver, hp 3, wasted)
  turn Ana, attack phase
  Ana attacks with "Ox {n}"
  expect Ben has hp 17
"""
    path = folder / f"{count}.scenario"
    path.write_text(
        "game kravestorm\n" + "".join(scenario.format(n=n) for n in range(count)), encoding="utf-8"
    )
    return path


def as_files(folder: Path, count: int) -> Path:
    """The same few of the library's scenarios over and over, one to a file."""
    texts = [scenario.text for scenario in library("kravestorm")][:FEW]
    (path := folder / str(count)).mkdir()
    for n in range(count):
        (path / f"{n}.scenario").write_text(texts[n % len(texts)], encoding="utf-8")
    return path


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, write in {"in one file": as_one_file, "a file each": as_files}.items():
            (t0, m0), (t1, m1), (t10, m10) = (
                cost(write(Path(folder), count)) for count in (1, FEW, 10 * FEW)
            )
            print(
                f"{FEW} and {10 * FEW} scenarios, {name}:"
                f" {t1:.1f} and {t10:.1f} s ({(t10 - t0) / (t1 - t0):.1f}x less start-up),"
                f" {m1:.0f} and {m10:.0f} MB ({m10 / m1:.1f}x; one scenario takes {m0:.0f})"
            )


if __name__ == "__main__":
    main()
