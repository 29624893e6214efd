"""Deck lists as players write them, checked against a game's rules for building a deck.

The text is the only state: a question is answered by adding a line to the list.
"""

from collections.abc import Mapping

from rules_text.errors import InputError
from scenario_dsl.decklists import readings as readings
from scenario_dsl.decklists.doubts import Decider as Decider
from scenario_dsl.decklists.doubts import Doubt as Doubt
from scenario_dsl.decklists.doubts import Option as Option
from scenario_dsl.decklists.doubts import closed, is_an_answer, with_lines
from scenario_dsl.decklists.doubts import in_quotes as in_quotes
from scenario_dsl.decklists.items import Statement as Statement
from scenario_dsl.decklists.names import Group as Group
from scenario_dsl.decklists.readings import DeckList as DeckList
from scenario_dsl.decklists.report import Answer as Answer
from scenario_dsl.decklists.report import DeckReport
from scenario_dsl.decklists.report import ListedCard as ListedCard
from scenario_dsl.decklists.report import ListedPart as ListedPart
from scenario_dsl.decklists.report import Question as Question
from scenario_dsl.decklists.report import ReadLine as ReadLine
from scenario_dsl.decklists.report import Remark as Remark
from scenario_dsl.decklists.report import line_numbers as line_numbers
from scenario_dsl.decklists.sections import Entry as Entry
from scenario_dsl.decklists.terms import Label as Label
from scenario_dsl.decklists.terms import Terms as Terms
from scenario_dsl.decklists.terms import Types as Types
from scenario_dsl.decklists.terms import in_words as in_words
from scenario_dsl.decklists.terms import squeezed as squeezed
from scenario_dsl.table.dialect import GAMES, dialect, game_module

__all__ = ["MAX_BYTES", "TOO_LONG", "DeckReport", "check", "closed", "is_an_answer", "with_lines"]

MAX_BYTES = 50_000
TOO_LONG = f"A deck list may have at most {MAX_BYTES:,} bytes."


def check(game: str, text: str, known_cards: Mapping[str, str] | None = None) -> DeckReport:
    """`known_cards` are definitions by name, which give the types that the list leaves out."""
    if game not in GAMES:
        raise InputError("Rulesite has no deck check for this game.")
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise InputError(TOO_LONG)
    if reason := dialect(game).no_deck_rules:
        raise InputError(reason)
    deck = game_module(game, "deck")
    report: DeckReport = deck.check(text, known_cards or {}, dialect(game).parser)
    return report
