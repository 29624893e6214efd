"""What ten times the rules costs in time and memory: to import, to index and to search.

Run with: python benchmarks/scaling_rules.py [--rules N]

The books are generated. Times are the least CPU time of a few turns, in which the two sizes
alternate. Memory is the peak that Python allocated, in a turn of its own.
"""

import argparse
import gc
import os
import random
import tracemalloc
from collections.abc import Callable, Iterator
from itertools import accumulate, product
from pathlib import Path
from tempfile import TemporaryDirectory

from _timing import seconds

from rules_text.importing import import_files
from rules_text.store.rulebooks import Rulebooks
from rulesite.search.search import Search

GAME = "generated"
SYLLABLES = ["".join(letters) for letters in product("bdgklmnprtvz", "aiou")]
WORDS = random.Random(0).sample(["".join(word) for word in product(SYLLABLES, repeat=3)], 20_000)
ZIPF = list(accumulate(1 / rank for rank in range(1, len(WORDS) + 1)))  # as in real prose

Work = Callable[[], object]


def words(dice: random.Random, count: int) -> str:
    return " ".join(dice.choices(WORDS, cum_weights=ZIPF, k=count))


def book(rules: int) -> Iterator[str]:
    """Ten chapters at any size, so that each rule's siblings grow in number too."""
    dice = random.Random(1)
    for chapter in range(1, 11):
        yield f"{chapter}. {words(dice, 2).title()}"
        for section in range(1, rules // 50 + 1):
            yield f"{chapter}.{section}. {words(dice, 2).title()}"
            for rule in range(1, 5):
                text = " ".join(f"{words(dice, 12).capitalize()}." for _ in range(2))
                yield f"{chapter}.{section}.{rule}. {text} See rule {dice.randint(1, 10)}.1.{rule}."


def stages(rules: int) -> Iterator[tuple[str, Work]]:
    """Each must be run before the next is taken."""
    dice = random.Random(2)
    queries = [words(dice, 4) for _ in range(40)]
    with TemporaryDirectory() as name:
        data = Path(name)
        os.environ["XDG_CACHE_HOME"] = name  # So that each turn builds its index.
        file = data / "book.txt"
        file.write_text("\n\n".join(book(rules)), encoding="utf-8")
        rulebooks, search = Rulebooks(data), Search()
        yield "import", lambda: import_files([file], data, game=GAME)
        yield "open and link", lambda: rulebooks.book(GAME).cited_by("1.1.1")
        opened = rulebooks.book(GAME)
        assert len([*opened.leading.rules()]) == rules
        yield "index build", lambda: Search().prepare(opened)
        yield "index load", lambda: search.prepare(opened)
        yield "40 queries", lambda: [search.find(opened, query) for query in queries]


def milliseconds(work: Work) -> float:
    gc.collect()
    return seconds(work) * 1000


def megabytes(work: Work) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def report(rules: int, measure: Callable[[Work], float], turns: int) -> None:
    found: dict[str, dict[int, list[float]]] = {}
    for size in [rules, 10 * rules] * turns:
        for stage, work in stages(size):
            found.setdefault(stage, {}).setdefault(size, []).append(measure(work))
    print(f"\n{measure.__name__:16}{rules:10}{10 * rules:10} rules")
    for stage, sizes in found.items():
        small, large = map(min, sizes.values())
        print(f"{stage:16}{small:10.1f}{large:10.1f}{large / small:6.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=int, default=500, help="in the smaller; a multiple of 50")
    parser.add_argument("--turns", type=int, default=3)
    arguments = parser.parse_args()
    report(arguments.rules, milliseconds, arguments.turns)
    report(arguments.rules, megabytes, 1)


if __name__ == "__main__":
    main()
