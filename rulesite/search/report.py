"""A search as JSON, shared by the API and the command. Fields may only be added."""

from rules_text.editions import book_differences
from rules_text.model import Book
from rulesite.reference.cards import flags_of
from rulesite.reference.reports import Json, edition_json, warnings_json
from rulesite.search.answer import Answer
from rulesite.search.hits import Hit


def search_report(book: Book, answer: Answer) -> Json:
    return {
        "results": [_hit(book, hit) for hit in answer.hits],
        "notes": answer.notes,
        "rulings": [{"title": r.title, "question": r.question} for r in answer.rulings],
        "terms": [_hit(book, term) for term in answer.terms],
        **edition_json(book),
    }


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
