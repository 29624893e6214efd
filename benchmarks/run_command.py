"""`rulesite run` on one scenario, from process start to result, against importing Lark and Click.

Each game's scenario is the one of median length in its library.
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from _timing import command_seconds

from scenario_dsl.library import library
from scenario_dsl.table.registry import GAMES

ROUNDS = 11
BASELINE = [sys.executable, "-c", "import lark, click"]
RULESITE = str(Path(sys.executable).with_name("rulesite"))


def compare(name: str, command: list[str]) -> None:
    command_seconds(command)  # The first run fills the caches.
    pairs = [(command_seconds(command), command_seconds(BASELINE)) for _ in range(ROUNDS)]
    ours, baseline = map(median, zip(*pairs, strict=True))
    print(f"{name}: {ours * 1000:.0f} ms against {baseline * 1000:.0f}: {ours / baseline:.1f}x")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for game in sys.argv[1:] or GAMES:
            texts = sorted((scenario.text for scenario in library(game)), key=len)
            file = Path(folder, f"{game}.scenario")
            file.write_text(texts[len(texts) // 2], encoding="utf-8")
            command = [RULESITE, "run", str(file), "--data", folder]
            compare(game, command)
            compare(f"{game} --json", [*command, "--json"])


if __name__ == "__main__":
    main()
