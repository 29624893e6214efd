"""The shipped fingerprints of the official edition that a game's engine and summary follow."""

from hashlib import sha256
from pathlib import Path

from rules_text.books.metadata import BOOKS, RULES, document_of
from rules_text.model import Edition, Fingerprint, fingerprints_of

_SAMPLE = 16  # marks kept for each rule: enough to find it again after it moved and changed
_COLUMNS = "id\tparent\tdigest\treferences\tsample"


def path_of(game: str, document: str = RULES) -> Path:
    name = "fingerprints" if document == RULES else f"fingerprints-{document}"
    return BOOKS / game / f"{name}.tsv"


def written(edition: Edition) -> str:
    """The file's text."""
    rows = map(_row, fingerprints_of(edition).values())
    return "\n".join([_first_line(edition), _COLUMNS, *rows]) + "\n"


def unless_same(game: str, edition: Edition) -> dict[str, Fingerprint]:
    """The baseline for an edition. Empty if none ships or, as is usual, it is that very text."""
    document = document_of(game, edition.passages)
    if not (path := path_of(game, document)).exists():
        return {}
    with path.open(encoding="utf-8") as file:
        is_same = file.readline().rstrip() == _first_line(edition)
    return {} if is_same else baseline(game, document)


def baseline(game: str, document: str = RULES) -> dict[str, Fingerprint]:
    rows = path_of(game, document).read_text(encoding="utf-8").splitlines()[2:]
    return {rule.id: rule for rule in map(_fingerprint, rows)}


def _first_line(edition: Edition) -> str:
    text = "\n".join(f"{p.id}\t{p.title}\t{p.text}" for p in edition.passages)
    digest = sha256(text.encode()).hexdigest()
    return f"# Generated: see docs/rulebooks-inside.md. Whole text: {digest}"


def _row(rule: Fingerprint) -> str:
    sample = " ".join(f"{mark:x}" for mark in sorted(rule.marks())[:_SAMPLE])
    return "\t".join([rule.id, rule.parent or "", rule.digest, " ".join(rule.references), sample])


def _fingerprint(row: str) -> Fingerprint:
    citation, parent, digest, references, sample = row.split("\t")
    marks = tuple(int(mark, 16) for mark in sample.split())
    return Fingerprint(citation, parent or None, digest, tuple(references.split()), sample=marks)
