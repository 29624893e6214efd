"""What the plugin costs a pytest run that has no scenarios, in processor time."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 15


def _spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds(folder: str, *arguments: str) -> float:
    before = _spent()
    command = [sys.executable, "-m", "pytest", *arguments]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return _spent() - before


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_one.py").write_text("def test_one(): pass\n")
        pairs = [(seconds(folder), seconds(folder, "-p", "no:rulesite")) for _ in range(ROUNDS)]
    # The quickest of each is the one that other work on the machine disturbed least.
    on, off = map(min, zip(*pairs, strict=True))
    print(f"{on:.3f} s with the plugin, {off:.3f} s without: {on / off:.2f} times")


if __name__ == "__main__":
    main()
