"""A card's printed text and what was made of it, as plain data for whatever shows a card."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from engine.kernel import Unread
from scenario_dsl.syntax import AbilityLine, PrintedLine

#: Words with which a sentence may work while its card is neither in play nor being played.
_OF_OTHER_PLACES = re.compile(
    r"\b(?:hands?|deck|discard\w*|graveyard|banish\w*|arsenal|soul|pitch\w*|buried|draw\w*|drew"
    r"|reveal\w*|search\w*|anywhere|zones?|piles?|start of the game)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class UnreadSentence:
    #: The printed paragraph that it is in.
    paragraph: str
    text: str
    #: Where in `text` the word is at which reading stopped. Both are its length if it ended short.
    start: int
    end: int
    why: str

    @classmethod
    def of(cls, unread: Unread) -> "UnreadSentence":
        return cls(unread.paragraph, unread.sentence, *unread.stop, unread.why)


@dataclass(frozen=True)
class CardReading:
    name: str
    #: "read" if all its abilities come from printed text, "unread" if a sentence of that could
    #: not be read, and otherwise "defined".
    status: str
    printed: tuple[str, ...]
    #: Its abilities as lines of the language.
    reading: tuple[str, ...]
    unread: tuple[UnreadSentence, ...]


def paragraphs_in(lines: Iterable[AbilityLine]) -> list[str]:
    return [line.ability for line in lines if isinstance(line, PrintedLine)]


def ability_lines_in(lines: Iterable[AbilityLine]) -> list[AbilityLine]:
    return [line for line in lines if not isinstance(line, PrintedLine)]


def without_a_reader(lines: Iterable[AbilityLine], game: str) -> tuple[Unread, ...]:
    """The printed paragraphs of a game whose cards Rulesite cannot read."""
    why = f"Rulesite does not read the printed text of {game} cards."
    return tuple(
        Unread(text, text, (0, len(text.split()[0])), why, works_anywhere=_may_work_anywhere(text))
        for text in paragraphs_in(lines)
    )


def _may_work_anywhere(paragraph: str) -> bool:
    return _OF_OTHER_PLACES.search(paragraph) is not None
