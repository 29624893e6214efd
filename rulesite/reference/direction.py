"""Keeps users' text from changing the order in which the words around it are shown."""

import re

from scenario_dsl.syntax.words import DIRECTING

#: Control codes but tab and the line ends, and the marks that set a direction or hide text.
CONTROLS = re.compile(f"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u200f\u061c{DIRECTING}]")
_LEFTWARDS = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
#: The end of a right-to-left name that a figure, or after punctuation another such name, follows.
_DRAWS_IN = re.compile(
    rf"(?<=[{_LEFTWARDS}])"
    rf"(?=[ -/:-@→]{{1,8}}[0-9]|[ \"”)]{{0,2}}[,;:.][ \"“(]{{1,3}}[{_LEFTWARDS}])"
)


def in_order(sentence: str) -> str:
    """An English sentence, with a left-to-right mark wherever a name would turn what follows."""
    return _DRAWS_IN.sub("\u200e", sentence)
