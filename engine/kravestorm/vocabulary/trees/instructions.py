"""Instructions that are over once they have been carried out, and costs."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

from engine.kernel import (
    Instruction,
    Modal,
    Steps,
    parts_of,
)
from engine.kravestorm.vocabulary.trees.happenings import Until
from engine.kravestorm.vocabulary.trees.lasting import Apply, Decree
from engine.kravestorm.vocabulary.trees.phrases import (
    Amount,
    Condition,
    Named,
    Noun,
    Phrase,
    Quantifier,
    Selector,
    Side,
    That,
    Variable,
    is_target,
)
from engine.kravestorm.vocabulary.words import (
    Position,
    Zone,
)

#: The type of a generic symbol in a cost, and of Nekthar that pays only for those.
GENERIC = ""
#: The type of Nekthar that may be spent as any, as hijacked Nekthar is (29.2).
ANY_TYPE = "of any type"


@dataclass(frozen=True)
class Nekthar:
    """`1 + 2 Brone`, as a cost or as what is produced."""

    amounts: tuple[tuple[str, int], ...] = ()
    #: The type in which X is paid, if the cost has an X.
    x: str | None = None

    @property
    def total(self) -> int:
        return sum(count for _, count in self.amounts)

    def __str__(self) -> str:
        parts = [f"{count} {kind}".strip() for kind, count in self.amounts if count]
        if self.x is not None:
            parts.append(f"X {self.x}".strip())
        return " + ".join(parts) or "0"


@dataclass(frozen=True, eq=False)
class Costs(Instruction):
    """What stands in the brackets of an activated ability or, as an instruction, `pay 2`.

    In it, `you` is whoever pays.
    """

    exhaust: bool = False
    pay: Nekthar = Nekthar()
    discard: int = 0
    bury: int = 0
    lose_hp: int = 0
    destroy_this: bool = False
    #: Any other cost, such as `bury a friendly kraver`. Each must be possible in full (12.3.3).
    others: tuple[Instruction, ...] = ()

    @property
    def is_free(self) -> bool:
        return vars(self) == vars(Costs())

    @property
    def has_x(self) -> bool:
        return self.pay.x is not None or Variable.X in parts_of(self.others)


class Verb(StrEnum):
    ACTIVATE = "activate"
    BURN = "burn"
    BURY = "bury"
    #: It names objects for a later `That`, and does nothing to them.
    CHOOSE = "choose"
    #: Of a pending effect or of an Action or Whisper card, whose copy resolves.
    COPY = "copy"
    COPY_ANEW = "copy, with any new targets,"
    DEPLOY_COPY = "deploy a copy of"
    DESTROY = "destroy"
    DISCARD = "discard"
    DRAW = "draw"
    EXTRA_TURN = "give an extra turn to"
    #: As a search, with its shuffle, but what is found stays where it is for a later `That`.
    FIND = "find"
    FLIP = "flip"
    FORECAST = "forecast"
    HEAL = "heal"
    HIJACK = "hijack"
    LOOK = "look at"
    LOSE_HP = "take HP from"
    LOSE_THE_GAME = "lose the game"
    NEGATE = "negate"
    OPEN_WINDOW = "open a Reaction Window"
    PLAY = "play"
    #: By so many positions toward Ready, and away from it.
    PROGRESS = "progress"
    REGRESS = "set back"
    RECOIL = "deal Recoil Damage to"
    REMOVE = "remove"
    REROLL = "reroll"
    RETURN = "return"
    REVEAL = "reveal"
    SEARCH = "search for"
    SECOND_SIGHT = "use Second Sight on"
    SET_HP = "set the HP of"
    SET_RESULT = "set the result of"
    SHUFFLE = "shuffle"
    TRIGGER = "trigger the Ethos of"
    WIN_THE_GAME = "win the game"


@dataclass(frozen=True, eq=False)
class Do(Instruction):
    """A verb that needs no more than a subject and an amount."""

    verb: Verb
    subject: Selector = Named.YOU
    amount: Amount = 1
    #: `even if it cannot ...` (2.2.1). A parser gives the prohibition; `validated` makes it True.
    overriding: bool | Decree = False
    #: Whose Hand the text returns it to, or whose Deck it shuffles, if it says.
    whose: Selector | None = None
    #: In a Forecast, each player looks at their own Deck, and the effect's controller does not.
    themselves: bool = False

    @property
    def discards_its_subject(self) -> bool:
        """`discard it` has a subject and no amount; `it discards 2` has both."""
        if isinstance(self.subject, That):
            return self.subject.noun not in (Noun.PLAYER, Noun.OPPONENT, Noun.CAPITAL)
        if not isinstance(self.subject, Phrase):
            return self.amount == 0
        return self.subject.zone is Zone.HAND


@dataclass(frozen=True, eq=False)
class Discard(Instruction):
    """`its owner discards a Kraver`, as worded. `validated` makes a `Do` of it."""

    cards: Selector
    by: Selector | None = None


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    #: The card that deals it, if not the effect's own. Targets are declared in this order.
    source: Selector | None = field(default=None, kw_only=True)
    amount: Amount
    subject: Selector
    spillover: bool = False
    divided: bool = False
    #: The excess goes to the Capital of the card's controller, after any spillover (20.3.5).
    excess_to_capital: bool = False


@dataclass(frozen=True, eq=False)
class Turn(Instruction):
    """Ready, exhaust, waste or overdose."""

    subject: Selector
    position: Position
    overriding: bool | Decree = False


@dataclass(frozen=True, eq=False)
class Deploy(Instruction):
    subject: Selector
    position: Position = Position.READY
    #: Where in the Garrison, as for `Relocate`. None is the rightmost.
    place: int | None = None
    #: Who deploys it, and so controls it. None is the effect's controller.
    player: Selector | None = None
    #: For an Upgrade, what it is attached to.
    host: Selector | None = None


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    subject: Selector
    zone: Zone
    bottom: bool = False
    #: Whose zone the text names, if it does.
    whose: Selector | None = None
    random_order: bool = False


@dataclass(frozen=True, eq=False)
class Relocate(Instruction):
    subject: Selector
    #: From the left, starting at 1; -1 is the rightmost, and None is the controller's choice.
    place: int | None = None
    #: In place of that, so many positions to the right or, below 0, to the left.
    shift: int = 0


@dataclass(frozen=True, eq=False)
class Attach(Instruction):
    subject: Selector
    host: Selector


@dataclass(frozen=True, eq=False)
class Control(Instruction):
    #: Who gains control. None is the effect's controller.
    player: Selector | None = field(default=None, kw_only=True)
    subject: Selector
    this_turn: bool = False
    until: Until | None = None
    #: `while ...`: control goes back once this is false.
    condition: Condition | None = None
    #: In which it enters its new Garrison, if the text says.
    position: Position | None = None


class Exchanged(StrEnum):
    CONTROL = "control"
    PLACES = "the places"
    POSITIONS = "the statuses"
    HP = "the HP"


@dataclass(frozen=True, eq=False)
class Exchange(Instruction):
    what: Exchanged
    subject: Selector
    #: None if `subject` stands for both.
    other: Selector | None = None
    this_turn: bool = False


@dataclass(frozen=True, eq=False)
class Retarget(Instruction):
    """Changes a target of a pending effect (13.3.2), or the player whom an attack is against."""

    subject: Selector
    #: None is any legal one, which the effect's controller chooses.
    to: Selector | None = None


@dataclass(frozen=True, eq=False)
class Produce(Instruction):
    amount: Amount
    kind: str = GENERIC


@dataclass(frozen=True, eq=False)
class Row:
    """One range of a roll; an end that is None is open."""

    low: int | None
    high: int | None
    then: Instruction | Position

    def covers(self, result: int) -> bool:
        above = self.low is None or self.low <= result
        return above and (self.high is None or result <= self.high)


@dataclass(frozen=True, eq=False)
class RollDie(Instruction):
    #: Who rolls. None is the effect's controller.
    player: Selector | None = field(default=None, kw_only=True)
    rows: tuple[Row, ...]
    #: A Status Roll (18.3), whose rows give positions.
    status: bool = False
    #: What the text itself adds to the result.
    plus: Amount = 0


@dataclass(frozen=True, eq=False)
class Group(Steps):
    at_once: bool = False


@dataclass(frozen=True, eq=False)
class Nothing(Instruction):
    """`do nothing`, for a branch, a row or a replacement that has no effect."""


@dataclass(frozen=True, eq=False)
class TheyMay(Instruction):
    """`target opponent may ...`: another player decides, and pays if `then` is costs."""

    player: Selector
    then: Instruction


@dataclass(frozen=True, eq=False)
class Let(Instruction):
    """`with X = AMOUNT, ...`: X is worked out once, before any of `then`."""

    amount: Amount
    then: Instruction

    @property
    def shapes_a_target(self) -> bool:
        """As in `up to X target kravers`."""
        return any(is_target(part) and Variable.X in parts_of(part) for part in parts_of(self.then))


#: The kinds of instruction that can be a cost.
Payable = Do | Move | Turn | Deal


def gives_up(cost: Instruction) -> bool:
    """Whether a cost takes its cards out of their zone."""
    verbs = (Verb.BURY, Verb.DESTROY, Verb.DISCARD, Verb.REMOVE, Verb.RETURN)
    return isinstance(cost, Move) or (isinstance(cost, Do) and cost.verb in verbs)


def from_hand(verb: Verb, count: Amount) -> Do:
    """Doing something to so many cards of your choice from your Hand."""
    return Do(verb, Phrase(Noun.CARD, Quantifier.CHOSEN, count, zone=Zone.HAND, whose=Named.YOU))


def hijacked(count: Amount) -> Phrase:
    """What `Hijack X` acts on (29.2)."""
    theirs = Phrase(Noun.NEKTHERY, Quantifier.TARGET, count, up_to=True)
    return replace(theirs, side=Side.ENEMY, position=Position.READY)


#: What Second Sight acts on.
ANY_TARGET_ROLL = Phrase(Noun.ROLL, Quantifier.TARGET)


def in_sequence(parts: Sequence[Instruction]) -> Instruction:
    if len(parts) == 1:
        return parts[0]
    return Group(tuple(parts)) if parts else Nothing()


@lru_cache(maxsize=1024)
def modal_in(text: Instruction) -> Modal | None:
    return next((part for part in parts_of(text) if isinstance(part, Modal)), None)


def refers_to(text: object, selector: Selector) -> bool:
    """Whether some words may refer back to what a selector, named just before them, stands for."""
    parts, label = parts_of(text), getattr(selector, "label", 0)
    if any(isinstance(part, That) and part.label == label for part in parts):
        return True
    return any(it in parts for it in (Named.IT, Named.ITS_CONTROLLER, Named.ITS_OWNER))


_VERBS: dict[type, str] = {
    Apply: "affect",
    Attach: "attach",
    Control: "take control of",
    Deal: "deal damage to",
    Deploy: "deploy",
    Exchange: "exchange",
    Move: "move",
    Relocate: "relocate",
    Retarget: "change the target of",
}


def verb_of(text: Instruction) -> str:
    """What an instruction does to its subject, in words that follow "to"."""
    if isinstance(text, Turn):
        return f"make {text.position}"
    return text.verb if isinstance(text, Do) else _VERBS[type(text)]
