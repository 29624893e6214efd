"""What an import did, in the same words for the command and the site."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from math import floor

from rules_text.books import RULES
from rules_text.importing import Report
from rules_text.model import Edition, Kind, Passage, Style
from rules_text.readers import SCATTERED, Omission


def _found(edition: Edition) -> dict[str, int]:
    kinds = Counter(passage.kind for passage in edition.passages)
    cited = [p for p in edition.passages if p.kind not in (Kind.CHAPTER, Kind.CARD)]
    styles = Counter(block.style for passage in cited for block in passage.blocks)
    return {
        "rules": kinds[Kind.RULE],
        "chapters": len(_chapters(edition, numbered=True)),
        "steps": styles[Style.STEP],
        "examples": styles[Style.EXAMPLE],
        "keywords": kinds[Kind.KEYWORD],
        "terms": kinds[Kind.TERM],
        "glossary_entries": kinds[Kind.GLOSSARY],
        "cards": kinds[Kind.CARD],
        "notes": sum(len([*card.steps()]) for card in edition.cards()),
    }


def _chapters(edition: Edition, *, numbered: bool) -> list[str]:
    of_cards = {card.parent for card in edition.cards()}
    chapters = (p for p in edition.children(None) if p.kind is Kind.CHAPTER)
    return [p.id for p in chapters if p.id not in of_cards and _is_numbered(edition, p) == numbered]


def _is_numbered(edition: Edition, chapter: Passage) -> bool:
    return chapter.id.isdigit() or any(p.kind is Kind.RULE for p in edition.children(chapter.id))


def import_json(report: Report) -> dict[str, object]:
    return {
        "file": report.file,
        "game": report.game,
        "document": report.document,
        "title": report.title,
        "edition": report.edition.label,
        "already_stored": report.already_stored,
        "current": report.current,
        "found": _found(report.edition),
        "unnumbered": _chapters(report.edition, numbered=False),
        "words_kept": report.parsed.words_kept,
        "left_out": [asdict(omission) for omission in report.parsed.left_out],
        "warnings": _warnings(report),
    }


def _warnings(report: Report) -> list[str]:
    older = f'This is older than "{report.older_than}", so it has not become the current edition.'
    return [*report.warnings, older] if report.older_than else list(report.warnings)


def _so_many(count: int, what: str) -> str:
    singular = what.replace("entries", "entry").removesuffix("s")
    return f"{count} {(singular if count == 1 else what).replace('_', ' ')}"


def import_lines(report: Report) -> Iterator[str]:
    done = "already stored" if report.already_stored else "stored"
    file = os.fsencode(report.file).decode(errors="replace")  # A name need not be valid text.
    of = "" if report.document == RULES else f" {report.document}"
    yield f'{file}: {done} as the {report.game}{of} edition "{report.edition.label}".'
    counts = (_so_many(n, what) for what, n in _found(report.edition).items() if n)
    yield f"Found: {', '.join(counts)}."
    if unnumbered := _chapters(report.edition, numbered=False):
        yield f"Kept apart, having no number: {', '.join(unnumbered)}."
    yield f"Kept {floor(report.parsed.words_kept * 1000) / 10:g}% of the file’s words."
    yield f"Left out: {', '.join(map(_omitted, report.parsed.left_out)) or 'nothing'}."
    yield from (f"Warning: {warning}" for warning in _warnings(report))
    if report.current is None:
        yield "No official edition is current."
    else:
        kept = f' "{report.replaced}" is kept.' if report.replaced else ""
        yield f'The current{of} edition is "{report.current}".{kept}'


def _omitted(omission: Omission) -> str:
    among = f"{omission.lines} in " if omission.what in SCATTERED else ""
    lines = f"{among}lines {omission.first_line}-{omission.last_line}"
    return f"{omission.what} ({lines}, {_so_many(omission.words, 'words')})"
