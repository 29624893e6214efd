"""What a first visit to each rule page downloads: the page, its styles, its scripts and its icon.

Run with: python benchmarks/page_weight.py [RULEBOOK...]

The shipped plain editions are weighed first. Any rulebook files given are then imported into a
temporary folder, and every game is weighed with its official text. Sizes are of the bodies as
sent with gzip, which is all that a browser asks for over plain HTTP.
"""

import gzip
import re
import sys
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import quote, urljoin

from rules_text.importing import import_files
from rulesite.reference.lookup import GLOSSARY, descendants
from rulesite.web import create_app
from rulesite.web.serving.site import site_of

GOAL = 60_000
LINKED = re.compile(r'<(?:link|script)\b[^>]*\b(?:href|src)="([^"]+)"')
IMPORTED = re.compile(r'^import\b[^"]*"([^"]+)"', re.MULTILINE)


def weigh(data: Path, label: str) -> int:
    """Prints a line for each game, and gives the weight of the heaviest page."""
    app = create_app(data)
    client, site = app.test_client(), site_of(app)

    def fetch(path: str) -> tuple[int, list[str]]:
        response = client.get(path, headers={"Accept-Encoding": "gzip"}, follow_redirects=True)
        assert response.status_code == 200, (path, response.status)
        body = gzip.decompress(response.data) if response.content_encoding else response.data
        needs = (IMPORTED if path.endswith(".js") else LINKED).findall(body.decode())
        return len(response.data), [urljoin(path, each) for each in needs]

    asset = cache(fetch)

    def first_visit(path: str) -> int:
        total, needs = fetch(path)
        seen = set()
        while needs:
            if (each := needs.pop()) not in seen:
                seen.add(each)
                size, more = asset(each)
                total, needs = total + size, needs + more
        return total

    heaviest = 0
    for book in site.books():
        site.in_action.wait_for(book.game)  # A page lists its rulings once they are known.
        ids = [passage.id for passage in descendants(book, None) if passage.id != GLOSSARY]
        weights = {id_: first_visit(f"/{book.game}/rules/{quote(id_)}") for id_ in ids}
        worst = max(weights, key=weights.__getitem__)
        heaviest = max(heaviest, weights[worst])
        print(
            f"{book.game}, {label}: {len(ids)} pages, median {median(weights.values()):,.0f} bytes,"
            f" most {weights[worst]:,} ({worst}), {weights[worst] / GOAL:.2f} of the goal",
            flush=True,
        )
    return heaviest


def main() -> None:
    with TemporaryDirectory() as folder:
        heaviest = weigh(Path(folder), "plain")
        if files := [Path(name) for name in sys.argv[1:]]:
            import_files(files, Path(folder))
            heaviest = max(heaviest, weigh(Path(folder), "official"))
    sys.exit(heaviest >= GOAL)


if __name__ == "__main__":
    main()
