"""The shipped fingerprints of the official edition that a game's engine and summary follow."""

from hashlib import sha256
from pathlib import Path

from rules_text.books.plain import BOOKS, RULES, document_of, plain_edition
from rules_text.editions.fingerprints import Fingerprint, fingerprints
from rules_text.editions.order import growth, is_cumulative, keyword_count
from rules_text.model.passages import Edition

_SAMPLE = 16  # marks kept for each rule: enough to find it again after it moved and changed
_COLUMNS = "id\tparent\tdigest\treferences\tsample"


def path_of(game: str, document: str = RULES) -> Path:
    return (
        BOOKS / game / ("fingerprints.tsv" if document == RULES else f"fingerprints-{document}.tsv")
    )


def written(edition: Edition) -> str:
    """The file's text."""
    rows = map(_row, fingerprints(edition).values())
    return "\n".join([_first_line(edition), _COLUMNS, *rows]) + "\n"


def is_baseline(game: str, edition: Edition) -> bool:
    """Whether this is the very same text: the usual case, and far quicker than matching."""
    with path_of(game, document_of(game, edition.passages)).open(encoding="utf-8") as file:
        return file.readline().rstrip() == _first_line(edition)


def is_later_than(game: str, edition: Edition) -> bool:
    """Whether the edition that we follow is known to have come after this one."""
    if not is_cumulative(game):
        return False
    if document_of(game, edition.passages) == RULES:
        return growth(game, edition) < keyword_count(game, baseline(game))
    return growth(game, edition) < growth(game, plain_edition(game))


def baseline(game: str, document: str = RULES) -> dict[str, Fingerprint]:
    rows = path_of(game, document).read_text(encoding="utf-8").splitlines()[2:]
    return {rule.id: rule for rule in map(_fingerprint, rows)}


def _first_line(edition: Edition) -> str:
    text = "\n".join(f"{p.id}\t{p.title}\t{p.text}" for p in edition.passages)
    return f"# Generated: see docs/editions.md. Whole text: {sha256(text.encode()).hexdigest()}"


def _row(rule: Fingerprint) -> str:
    sample = " ".join(f"{mark:x}" for mark in sorted(rule.marks())[:_SAMPLE])
    return "\t".join([rule.id, rule.parent or "", rule.digest, " ".join(rule.references), sample])


def _fingerprint(row: str) -> Fingerprint:
    citation, parent, digest, references, sample = row.split("\t")
    marks = tuple(int(mark, 16) for mark in sample.split())
    return Fingerprint(citation, parent or None, digest, tuple(references.split()), sample=marks)
