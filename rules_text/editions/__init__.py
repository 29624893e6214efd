"""Compares editions by their order, rules and words. docs/rulebooks-inside.md has the method."""

from rules_text.editions.differences import Differences as Differences
from rules_text.editions.differences import EditionWarning as EditionWarning
from rules_text.editions.differences import book_differences as book_differences
from rules_text.editions.differences import edition_differences as edition_differences
from rules_text.editions.matching import Match as Match
from rules_text.editions.matching import Status as Status
from rules_text.editions.matching import doubt_about as doubt_about
from rules_text.editions.matching import is_same_book as is_same_book
from rules_text.editions.matching import match as match
from rules_text.editions.order import IMPORTED as IMPORTED
from rules_text.editions.order import Age as Age
from rules_text.editions.order import age_of as age_of
from rules_text.editions.order import is_before_baseline as is_before_baseline
from rules_text.editions.order import oldest_first as oldest_first
from rules_text.editions.word_changes import Piece as Piece
from rules_text.editions.word_changes import pieces as pieces
