"""The JSON of the reference, shared by the API and the commands. Fields may only be added."""

from rules_text.editions.differences import book_differences
from rules_text.model.book import Book
from rules_text.model.references import cited_ids
from rulesite.reference.cards import card_json, flags_of
from rulesite.reference.edition_warnings import warnings_json
from rulesite.reference.lookup import children
from rulesite.reference.wording import edition_notice, full_text
from rulesite.search import Answer, Hit

Json = dict[str, object]


def rules_report(book: Book) -> Json:
    return {**_edition(book), "rules": [rule.id for rule in book.leading.rules()]}


def rule_report(book: Book, citation: str) -> Json:
    return {
        "id": citation,
        "title": book.title_of(citation),
        "plain": full_text(book.plain, citation),
        "official": full_text(book.official_at(citation), citation),
        **_edition(book, citation),
        "children": [child.id for child in children(book, citation)],
        "cites": _cites(book, citation),
        "cited_by": book.cited_by(citation),
        "edition_warnings": warnings_json(book_differences(book), [citation]),
        "flags": flags_of(book, citation),
        **card_json(book, citation),
    }


def search_report(book: Book, answer: Answer) -> Json:
    return {
        "results": [_hit(book, hit) for hit in answer.hits],
        "notes": answer.notes,
        "rulings": [{"title": r.title, "question": r.question} for r in answer.rulings],
        "terms": [_hit(book, term) for term in answer.terms],
        **_edition(book),
    }


def _edition(book: Book, citation: str | None = None) -> Json:
    leading = (book.official_at(citation) or book.plain if citation else None) or book.leading
    return {"edition": leading.label, "layer": leading.layer, "notice": edition_notice(book)}


def _cites(book: Book, citation: str) -> list[str]:
    if not book.card_of(citation) and (text := book.leading.step_text(citation)):
        return list(dict.fromkeys(cited_ids(text, book, citation)))
    return book.cites(citation)


def _hit(book: Book, hit: Hit) -> Json:
    snippet = hit.snippets[0] if hit.snippets else None
    return {
        "id": hit.id,
        "rule": hit.rule,
        "kind": hit.kind,
        "title": hit.title.text,
        "snippet": snippet.excerpt.text if snippet else "",
        "highlights": snippet.excerpt.marks if snippet else (),
        "layer": snippet.layer if snippet else None,
        "also": hit.also,
        "edition_warnings": warnings_json(book_differences(book), [hit.id, hit.rule]),
        "flags": flags_of(book, hit.id),
    }
