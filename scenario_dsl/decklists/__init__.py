"""Deck lists as players write them, checked against a game's rules for building a deck.

A list passes through these, in order:

- `lines` finds all that each line could be, with `cards` and `spreadsheet` for the cards on it;
- `meanings` weighs those by the list's `layout`, and each line with several is an `Ambiguity`;
- `sections` puts each card in a part of the deck, and `names` joins the spellings of one card;
- the game's own `games/GAME/decks.py` judges the deck.

`interpretations` repeats the last two for each way to settle the ambiguities, and asks about those
that the verdict turns on. The text is the only state: a question is answered by adding a line.
"""

from collections.abc import Mapping

from rules_text.errors import InputError
from scenario_dsl.decklists.ambiguities import Ambiguity as Ambiguity
from scenario_dsl.decklists.ambiguities import Chooser as Chooser
from scenario_dsl.decklists.ambiguities import Option as Option
from scenario_dsl.decklists.ambiguities import closed as closed
from scenario_dsl.decklists.ambiguities import in_quotes as in_quotes
from scenario_dsl.decklists.ambiguities import is_an_answer as is_an_answer
from scenario_dsl.decklists.ambiguities import with_lines as with_lines
from scenario_dsl.decklists.interpretations import DeckList as DeckList
from scenario_dsl.decklists.interpretations import Interpretations as Interpretations
from scenario_dsl.decklists.names import DistinctCard as DistinctCard
from scenario_dsl.decklists.report import DeckQuestion as DeckQuestion
from scenario_dsl.decklists.report import DeckReport as DeckReport
from scenario_dsl.decklists.report import ListedCard as ListedCard
from scenario_dsl.decklists.report import ListedPart as ListedPart
from scenario_dsl.decklists.report import ReadLine as ReadLine
from scenario_dsl.decklists.report import Remark as Remark
from scenario_dsl.decklists.report import Reply as Reply
from scenario_dsl.decklists.report import line_numbers as line_numbers
from scenario_dsl.decklists.sections import Listing as Listing
from scenario_dsl.decklists.vocabulary import Label as Label
from scenario_dsl.decklists.vocabulary import Terms as Terms
from scenario_dsl.decklists.vocabulary import Types as Types
from scenario_dsl.decklists.vocabulary import TypeStatement as TypeStatement
from scenario_dsl.decklists.vocabulary import in_words as in_words
from scenario_dsl.decklists.vocabulary import squeezed as squeezed
from scenario_dsl.table import GAMES, dialect, game_module

MAX_BYTES = 50_000
TOO_LONG = f"A deck list may have at most {MAX_BYTES:,} bytes."


def check(
    game: str, text: str, known_cards: Mapping[str, str] | None = None, are_all: bool = False
) -> DeckReport:
    """`known_cards` are definitions by name, which give the types that the list leaves out.

    If they `are_all` the cards that exist, any other name is a slip.
    """
    if game not in GAMES:
        raise InputError("Rulesite has no deck check for this game.")
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise InputError(TOO_LONG)
    if reason := dialect(game).no_deck_rules:
        raise InputError(reason)
    deck = game_module(game, "decks")
    report: DeckReport = deck.check(text, known_cards or {}, are_all, dialect(game).parser)
    return report
