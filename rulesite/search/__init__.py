"""Search over both layers of a book. Private to Rulesite."""

from rulesite.search._answer import Answer, Ruling
from rulesite.search._excerpts import Excerpt
from rulesite.search._hits import Hit
from rulesite.search._search import DEFAULT_LIMIT, MAX_LIMIT, Search

__all__ = ["DEFAULT_LIMIT", "MAX_LIMIT", "Answer", "Excerpt", "Hit", "Ruling", "Search"]
