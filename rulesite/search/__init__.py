"""Search over both layers of a book. Private to Rulesite."""

from rulesite.search.answer import Answer, Ruling
from rulesite.search.excerpts import Excerpt
from rulesite.search.hits import Hit
from rulesite.search.report import search_report as search_report
from rulesite.search.search import DEFAULT_LIMIT, MAX_LIMIT, Search

__all__ = ["DEFAULT_LIMIT", "MAX_LIMIT", "Answer", "Excerpt", "Hit", "Ruling", "Search"]
