"""The ways in which a run stops early, and in which card text is refused."""

from collections.abc import Iterator
from contextlib import contextmanager


class GameOver(Exception):
    """Stops all resolution, however deep, the moment that the game has ended."""


class Undetermined(Exception):
    """An instruction rests on something that is not there, and so does nothing."""

    def __init__(self, why: object = None) -> None:
        #: The note that says what is lacking, if the trace does not say so already.
        self.why = why


class CannotRule(Exception):
    """The result depends on something that the board does not say."""


class LimitReached(CannotRule):
    """The run is larger than the engine will attempt."""


class Senseless(Exception):
    """Card text that could never do what it says, with advice on what to write instead.

    It points into the tree that was checked, so that a parser can find the words at fault.
    """

    def __init__(self, message: str, advice: str = "", piece: object = None) -> None:
        super().__init__(message)
        self.message, self.advice = message, advice
        #: The part at fault, where one can be named: a phrase, an instruction or a printed detail.
        self.piece = piece
        #: The one of the card's abilities that the fault is in, or None if it is in none of them.
        self.ability: object = None


@contextmanager
def checking(ability: object) -> Iterator[None]:
    """Whatever is found senseless inside the block is a fault in this ability."""
    try:
        yield
    except Senseless as fault:
        fault.ability = ability
        raise
