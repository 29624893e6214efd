"""The shapes that card text has in every game. Each game fills them with its own words.

Card text is frozen, and each piece is equal only to itself: two abilities that read alike are still
two abilities.
"""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from enum import Enum
from functools import lru_cache
from typing import Any, Generic, TypeVar

from engine.kernel.errors import CannotRule, LimitReached, Senseless

T = TypeVar("T")
#: What each game has of its own: events to watch for, costs, selectors, modifiers and conditions.
When = TypeVar("When")
Costs = TypeVar("Costs")
Subject = TypeVar("Subject")
Modifier = TypeVar("Modifier")
Condition = TypeVar("Condition")


class Instruction:
    """Something that text says to do. Each game carries these out through `Game.perform`."""


@dataclass(frozen=True, eq=False)
class Steps(Instruction):
    parts: tuple[Instruction, ...]


@dataclass(frozen=True, eq=False)
class May(Instruction):
    then: Instruction


@dataclass(frozen=True, eq=False)
class If(Instruction):
    #: One of the game's own conditions.
    condition: Any
    then: Instruction
    otherwise: Instruction | None = None


@dataclass(frozen=True, eq=False)
class ForEach(Instruction, Generic[Subject]):
    things: Subject
    then: Instruction


@dataclass(frozen=True, eq=False)
class Repeat(Instruction):
    #: One of the game's own amounts.
    times: Any
    then: Instruction


@dataclass(frozen=True, eq=False)
class Modal(Instruction):
    """ "Choose one": from `least` to `most` options, chosen as the effect is declared."""

    options: tuple[Instruction, ...]
    least: int = 1
    most: int = 1
    #: "If ..., choose both instead": one of the game's own conditions.
    all_if: Any = None


@dataclass(frozen=True, eq=False)
class Either(Instruction):
    """ "Do this or that": one option, chosen as the instruction is carried out."""

    #: Who chooses. None is the effect's controller.
    player: Any = field(default=None, kw_only=True)
    options: tuple[Instruction, ...]


@dataclass(frozen=True, eq=False)
class Unless(Instruction):
    """Carried out unless the player pays the costs in full."""

    then: Instruction
    player: Any
    costs: Any


# These three join conditions, or the qualities of an object.


@dataclass(frozen=True, eq=False)
class Not:
    inner: Any


@dataclass(frozen=True, eq=False)
class AllOf:
    parts: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class AnyOf:
    parts: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Total:
    """Amounts added together."""

    parts: tuple[Any, ...]


@dataclass(frozen=True, eq=False)
class Times:
    """So much for each of so many."""

    each: Any
    count: Any


@dataclass(frozen=True, eq=False)
class Comparison:
    """Of two of the game's own amounts."""

    left: Any
    relation: str
    right: Any


class Ability:
    """One line of a card. A game subclasses the shells below, and adds its own fields."""


@dataclass(frozen=True, eq=False)
class Activated(Ability, Generic[Costs]):
    costs: Costs
    then: Instruction


@dataclass(frozen=True, eq=False)
class Triggered(Ability, Generic[When]):
    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Replacement(Ability, Generic[When]):
    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Continuous(Ability, Generic[Subject, Modifier, Condition]):
    subject: Subject
    modifier: Modifier
    condition: Condition | None = None


@dataclass(frozen=True, eq=False)
class Unread(Ability):
    """A printed paragraph with a sentence that could not be read, so its effect is unknown."""

    paragraph: str
    sentence: str
    #: Where in the sentence reading stopped: the start and end of a word, or both at its end.
    stop: tuple[int, int]
    #: The cause, as a sentence.
    why: str
    #: The one mode that the paragraph is, on a card whose paragraphs are modes.
    mode: int | None = None
    #: Its words leave room for it to work while its card is neither in play nor being played.
    works_anywhere: bool = False

    def mentions(self, word: str) -> bool:
        return word.casefold() in self.paragraph.casefold()


class TextUnread(CannotRule):
    """The result may depend on a sentence that could not be read."""

    def __init__(self, card: "Definition", unread: Unread) -> None:
        super().__init__(f"A sentence of {card.name} is unread: “{unread.sentence}”")
        self.card, self.unread = card, unread


@dataclass(frozen=True, eq=False)
class IgnoredText(Instruction):
    """Stands where a card's ignored effect would resolve, so that it can be done by hand."""


@dataclass(frozen=True, eq=False)
class Pinned:
    """One card or player on the board, which only a judge's instruction can name.

    `Game.pinned` has what it stands for.
    """

    #: The reader's own record of the name.
    ref: object
    is_player: bool


def check_names_nothing(ability: object) -> None:
    for part in parts_of(ability):
        if isinstance(part, Pinned):
            advice = "Write “this” for the card itself, or describe what is meant."
            raise Senseless("Card text cannot point at one card on the board.", advice, part)


class Definition:
    """What is printed on a card. Each game's `CardDefinition` adds its own figures."""

    name: str
    abilities: tuple[object, ...]
    #: A judge has set aside some or all of its text, which is no longer among its abilities.
    text_ignored: bool = False

    def text(self, kind: type[T]) -> list[T]:
        """Its abilities of one kind."""
        return [ability for ability in self.abilities if isinstance(ability, kind)]

    def activatable(self) -> Sequence[object]:
        """Its activated abilities, and any that a game lets stand in for ignored text."""
        return self.text(Activated)

    def has_ignored_effect(self, *, activating: bool) -> bool:
        texts = (*self.abilities, *(self.activatable() if activating else ()))
        return any(isinstance(part, IgnoredText) for text in texts for part in parts_of(text))

    def require_read(self, matters: Callable[[Unread], object] = bool) -> None:
        """Raises `TextUnread` if a paragraph that `matters` could not be read."""
        for unread in filter(matters, self.text(Unread)):
            raise TextUnread(self, unread)


@dataclass(frozen=True)
class Need:
    """What a verb must act on. A game adds which of its cards those are.

    Text that could never fit is refused when its card is read. A thing that turns out not to fit
    gets a step that says so. Both are worded from this.
    """

    #: What is done, and to what it can be done, as in "only {what} can {verb}".
    verb: str
    what: str
    example: str

    def never_met_by(self, words: object) -> Senseless:
        problem = f"Only {self.what} can {self.verb}, and these words can never mean one."
        return Senseless(problem, f"Write, say: {self.example}", words)


#: The metadata of a field that holds other text in quotation, which `parts_of` leaves out.
QUOTED = {"quoted": True}


def parts_of(text: object) -> tuple[object, ...]:
    """A piece of card text and all that is in it, in the order of its fields.

    Plain strings, such as names, are left out: a card named "it" would equal the word `it`.
    """
    if isinstance(text, tuple):
        return (text, *(part for each in text for part in parts_of(each)))
    if hasattr(text, "__dataclass_fields__"):
        return _parts_of_node(id(text), text)
    return () if isinstance(text, str) and not isinstance(text, Enum) else (text,)


@lru_cache(maxsize=4096)
def _parts_of_node(identity: int, node: object) -> tuple[object, ...]:
    """Cached by identity, since nodes that are equal may hold different words spelt alike."""
    assert is_dataclass(node)
    inside = (getattr(node, field.name) for field in fields(node) if field.metadata != QUOTED)
    return (node, *(part for each in inside for part in parts_of(each)))


# Amounts

#: Far above anything in a real game; it keeps a doubling loop from eating the memory.
MAX_AMOUNT = 1_000_000
_RELATIONS: dict[str, Callable[[int, int], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}


def holds_between(left: int, relation: str, right: int) -> bool:
    return _RELATIONS[relation](left, right)


def bounded(amount: int) -> int:
    if abs(amount) > MAX_AMOUNT:
        raise LimitReached(f"An amount has grown past {MAX_AMOUNT}, which is the limit.")
    return amount
