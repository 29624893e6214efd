"""What the plugin costs a pytest run that has no scenarios, in processor time."""

import sys
import tempfile
from pathlib import Path

from _timing import command_seconds

ROUNDS = 15
WITH = [sys.executable, "-m", "pytest"]
WITHOUT = [*WITH, "-p", "no:rulesite"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "test_one.py").write_text("def test_one(): pass\n", encoding="utf-8")
        pairs = [[command_seconds(c, folder) for c in (WITH, WITHOUT)] for _ in range(ROUNDS)]
    # The quickest of each is the one that other work on the machine disturbed least.
    on, off = map(min, zip(*pairs, strict=True))
    print(f"{on:.3f} s with the plugin, {off:.3f} s without: {on / off:.2f} times")


if __name__ == "__main__":
    main()
