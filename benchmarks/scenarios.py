"""Over each game's library, in process: what a scenario costs beyond parsing it.

Parsing is text to statements, by the word lexer and Lark. The rest is building the cards and the
board, resolving every branch and judging the expectations, as `rulesite check` does.
"""

import sys
from statistics import median

from _timing import seconds

from scenario_dsl import loads, run
from scenario_dsl.library import library
from scenario_dsl.syntax.words import Players, statements, tidy
from scenario_dsl.table.registry import GAMES, dialect

ROUNDS = 3


def parse(game: str, text: str) -> None:
    lines = list(statements(tidy(text)))[1:]
    players, parser = Players(lines), dialect(game).parser
    for line in lines:
        parser.parse(line, players)


def check(text: str) -> None:
    for scenario in loads(text):
        assert run(scenario).passed, scenario.title


def measure(game: str, text: str) -> tuple[float, float]:
    pairs = [
        (seconds(lambda: parse(game, text)), seconds(lambda: check(text))) for _ in range(ROUNDS)
    ]
    parsing, whole = map(min, zip(*pairs, strict=True))
    return parsing, whole - parsing


def main() -> None:
    for game in sys.argv[1:] or GAMES:
        times = [measure(game, scenario.text) for scenario in library(game)]
        parsing, rest = map(median, zip(*times, strict=True))
        print(
            f"{game}, {len(times)} scenarios: parsing {parsing * 1000:.2f} ms,"
            f" the rest {rest * 1000:.2f} ms: {rest / parsing:.2f}x"
        )


if __name__ == "__main__":
    main()
