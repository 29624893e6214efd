"""Reads printed card text, less each game's own words: the English that all cards share."""

from scenario_dsl.printed.parser import Grammar as Grammar
from scenario_dsl.printed.parser import Node as Node
from scenario_dsl.printed.words import Unreadable as Unreadable
from scenario_dsl.printed.words import Word as Word
from scenario_dsl.printed.words import sentences as sentences
from scenario_dsl.printed.words import with_name as with_name
from scenario_dsl.printed.words import words_of as words_of
