"""How the time to compare two editions grows with the book: `python benchmarks/editions.py`."""

import random
from time import process_time

from rules_text.editions.matching import match
from rules_text.model.fingerprints import fingerprints_of
from rules_text.model.passages import Block, Edition, Kind, Layer, Passage, Style

WORDS = [f"w{n}" for n in range(1500)]
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]  # a few words are common, as in prose


def edition(rules: list[list[str]], first: int) -> Edition:
    passages = (
        Passage(f"1.{n}", None, Kind.RULE, "", (Block(Style.PARAGRAPH, " ".join(words)),))
        for n, words in enumerate(rules, first)
    )
    return Edition("", Layer.OFFICIAL, tuple(passages))


def seconds(size: int) -> float:
    """The worst case: every rule has moved and changed."""
    chance = random.Random(1)
    rules = [chance.choices(WORDS, WEIGHTS, k=40) for _ in range(size)]
    old, new = edition(rules, 1), edition([[*words, "now"] for words in rules], 2)
    start = process_time()
    matches = match(fingerprints_of(old), fingerprints_of(new))
    taken = process_time() - start
    assert all(each.moved and each.reworded for each in matches)
    return taken


if __name__ == "__main__":
    least = seconds(1000)
    for times in (4, 16):
        print(f"{times} times the rules: {seconds(1000 * times) / least:.1f} times as long")
