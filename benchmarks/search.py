"""How often search finds a labelled rule, and how fast, beside stock and stemmed Whoosh.

Run with: python benchmarks/search.py GAME QUERIES.tsv... [--data DIR]

A file has the columns kind, query and rules. Import a book into DIR first to measure with it.
"""

import argparse
import csv
import re
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from whoosh import analysis, fields, index, qparser

from rules_text.book import Book
from rules_text.citations import holder
from rules_text.model import Kind
from rules_text.shelf import Shelf
from rulesite.search import Search

TOP = 5
Finder = Callable[[str], list[str]]  # from a query to the rules of its best hits


class Labelled(NamedTuple):
    kind: str
    query: str
    rules: set[str]


def labelled(path: Path) -> list[Labelled]:
    lines = [line for line in path.read_text("utf-8").splitlines() if not line.startswith("#")]
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [
        Labelled(r["kind"], r["query"], set(re.findall(r"[^\s,;|]+", r["rules"]))) for r in rows
    ]


def whoosh(book: Book, folder: Path, *, stemmed: bool) -> Finder:
    """BM25 over each passage's title and leading text. Stock wants every word; stemmed, any."""
    analyzer = analysis.StemmingAnalyzer() if stemmed else analysis.StandardAnalyzer()
    folder.mkdir()
    schema = fields.Schema(rule=fields.STORED, text=fields.TEXT(analyzer))
    built = index.create_in(str(folder), schema)
    with built.writer() as writer:
        for passage in book.leading.passages:
            if passage.kind not in (Kind.CHAPTER, Kind.GLOSSARY):
                writer.add_document(rule=holder(passage.id), text=f"{passage.title} {passage.text}")
    parser = qparser.QueryParser(
        "text", schema, group=qparser.OrGroup if stemmed else qparser.AndGroup
    )

    def find(query: str) -> list[str]:
        with built.searcher() as searcher:
            parsed = parser.parse(" ".join(re.findall(r"\w+", query.lower())))
            return [hit["rule"] for hit in searcher.search(parsed, limit=TOP)]

    return find


def rulesite(book: Book, folder: Path) -> Finder:
    search = Search(folder)
    search.prepare(book)
    return lambda query: [hit.rule for hit in search.answer(book, query, TOP).hits]


def measure(find: Finder, queries: list[Labelled]) -> tuple[float, float, float]:
    """The shares with a labelled rule in the top five and in first place, and the median time."""
    top = first = 0
    times = []
    for _, query, rules in queries:
        start = time.perf_counter()
        found = find(query)
        times.append(time.perf_counter() - start)
        top += not rules.isdisjoint(found)
        first += not rules.isdisjoint(found[:1])
    return top / len(queries), first / len(queries), median(times)


def report(name: str, queries: list[Labelled], finders: dict[str, Finder]) -> None:
    print(f"\n{name}: {len(queries)} queries\n{'':16}top five  first  time")
    results = {label: measure(find, queries) for label, find in finders.items()}
    for label, (top, first, seconds) in results.items():
        print(f"{label:16}{top:8.1%}{first:7.1%}{seconds / results['stemmed Whoosh'][2]:6.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--data", type=Path, help="a data folder; without it, a fresh install")
    parser.add_argument("--halves", action="store_true", help="odd and even lines apart")
    arguments = parser.parse_args()
    with TemporaryDirectory() as name:
        scratch = Path(name)
        book = Shelf(arguments.data or scratch).book(arguments.game)
        finders = {
            "stock Whoosh": whoosh(book, scratch / "stock", stemmed=False),
            "stemmed Whoosh": whoosh(book, scratch / "stemmed", stemmed=True),
            "Rulesite": rulesite(book, scratch),
        }
        for path in arguments.files:
            queries = labelled(path)
            halves = {", odd queries": queries[::2], ", even queries": queries[1::2]}
            for part, chosen in halves.items() if arguments.halves else [("", queries)]:
                report(path.name + part, chosen, finders)


if __name__ == "__main__":
    main()
