"""Reads any game's numbered rules from their structure alone."""

from rules_text.readers.general.closing_pages import GLOSSARY as GLOSSARY
from rules_text.readers.general.closing_pages import glossary_of as glossary_of
from rules_text.readers.general.opening_pages import date_of as date_of
from rules_text.readers.general.opening_pages import game_named as game_named
from rules_text.readers.general.opening_pages import version_of as version_of
from rules_text.readers.general.paragraphs import Layout as Layout
from rules_text.readers.general.paragraphs import as_blocks as as_blocks
from rules_text.readers.general.paragraphs import joint as joint
from rules_text.readers.general.reader import read as read
