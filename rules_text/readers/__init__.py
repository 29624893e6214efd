"""Reads a publisher's file: `formats` makes it lines, and `general` or `publishers` a book."""

from rules_text.readers.formats import MAX_MEGABYTES as MAX_MEGABYTES
from rules_text.readers.formats import MAX_PDF_MEGABYTES as MAX_PDF_MEGABYTES
from rules_text.readers.formats import SCATTERED as SCATTERED
from rules_text.readers.general import game_named as game_named
from rules_text.readers.parsed import Omission as Omission
from rules_text.readers.parsed import ParsedBook as ParsedBook
from rules_text.readers.reader import ReadFile as ReadFile
from rules_text.readers.reader import read_rulebook as read_rulebook
from rules_text.readers.reader import unknown_book as unknown_book
