"""Whether a file can be another edition of a book, or is cut short, or is some other book."""

from rules_text.books.plain import document_of
from rules_text.editions import baseline
from rules_text.editions.fingerprints import Fingerprint, fingerprints
from rules_text.editions.matching import lost
from rules_text.model.passages import Edition

_SEVERAL = 5  # rules; fewer may well go from one edition to the next
_MUCH = 0.3  # of the rules
_MUCH_OF_THE_END = 0.1


def doubt_about(game: str, edition: Edition, other: Edition | None) -> str:
    """Why it may not belong beside `other` or, with none, beside what the summary follows."""
    document = document_of(game, edition.passages)
    if other:
        known, name = _rules(fingerprints(other)), f'the edition "{other.label}"'
    elif baseline.path_of(game, document).exists() and not baseline.is_baseline(game, edition):
        known, name = _rules(baseline.baseline(game, document)), "the edition that Rulesite follows"
    else:
        return ""
    gone = set(lost(known, fingerprints(edition)))
    at_the_end = next((n for n, id_ in enumerate(reversed(known)) if id_ not in gone), len(known))
    if len(gone) > len(known) / 2 or len(gone) >= max(_SEVERAL, _MUCH * len(known)):
        return (
            f"This file has only {len(known) - len(gone)} of the {len(known)} rules of {name}. "
            "It may be cut short, or be another game’s book."
        )
    if at_the_end >= max(_SEVERAL, _MUCH_OF_THE_END * len(known)):
        return f"This file lacks the last {at_the_end} rules of {name}. It may be cut short."
    return ""


def is_same_book(edition: Edition, other: Edition) -> bool:
    """Whether most of the rules of the shorter stand word for word in the longer."""
    ours, theirs = ({each.digest for each in fingerprints(e).values()} for e in (edition, other))
    return len(ours & theirs) > min(len(ours), len(theirs)) / 2


def _rules(parts: dict[str, Fingerprint]) -> dict[str, Fingerprint]:
    """Without the chapters' own words, or the glossary, which some copies of a book leave out."""
    rules = {id_: part for id_, part in parts.items() if part.parent not in (None, "glossary")}
    return rules or parts
