"""The trees of card text, from a phrase up to a whole card. Fields are in the order of the text."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from engine.kernel import Ability, Comparison, Instruction, Steps, card_text
from engine.kravestorm.vocabulary.words import (
    CardType,
    Damage,
    Ethos,
    Happening,
    Keyword,
    Position,
    Stat,
    Zone,
)

# Objects and amounts


class Named(StrEnum):
    THIS = "this"
    IT = "it"
    YOU = "you"
    YOUR_CAPITAL = "your Capital"
    THE_ATTACK = "the attack"
    THE_ATTACKER = "the attacker"
    THE_DEFENDER = "the defender"
    THE_ATTACHED_CARD = "the attached card"
    THE_ROLL = "the roll"
    THE_ACTIVE_PLAYER = "the active player"
    ITS_CONTROLLER = "its controller"
    ITS_OWNER = "its owner"


class Noun(StrEnum):
    KRAVER = "Kraver"
    UPGRADE = "Upgrade"
    BARRIER = "Barrier"
    GARRISON_UPGRADE = "Upgrade-Garrison"
    NEKTHERY = "Nekthery"
    UPGRADE_NEKTHERY = "Upgrade-Nekthery"
    CAPITAL_NEKTHERY = "Capital-Nekthery"
    ALPHA_NEKTHERY = "Alpha Nekthery"
    PERMANENT = "permanent"
    CAPITAL = "Capital"
    CARD = "card"
    ACTION = "Action"
    WHISPER = "Whisper"
    PLAYER = "player"
    OPPONENT = "opponent"
    ATTACK = "attack"
    ROLL = "roll"
    EFFECT = "effect"
    EVENT = "pending event"


class Quantifier(StrEnum):
    ALL = "all"
    CHOSEN = "a"
    TARGET = "target"
    RANDOM = "a random"
    LEFTMOST = "the leftmost"
    RIGHTMOST = "the rightmost"
    TOP = "the top"  # of a Deck


class Side(StrEnum):
    FRIENDLY = "friendly"
    ENEMY = "enemy"


@dataclass(frozen=True, eq=False)
class Test:
    """`with hp <= 3`"""

    stat: Stat
    relation: str
    amount: Amount


@dataclass(frozen=True, eq=False)
class Phrase:
    """`up to 2 target other friendly "Avian" kravers in your hand with hp <= 3`"""

    noun: Noun
    quantifier: Quantifier = Quantifier.ALL
    count: Amount = 1
    up_to: bool = False
    exactly: bool = False
    other: bool = False
    side: Side | None = None
    position: Position | None = None
    species: str | None = None
    keyword: Keyword | None = None
    name: str | None = None
    zone: Zone | None = None
    #: Whose zone; None is anybody's.
    whose: Selector | None = None
    test: Test | None = None
    #: "Each" or "all" is written, and not just the noun.
    every: bool = False

    @property
    def describes(self) -> bool:
        """Whether it takes a look at a card's face to tell if it matches."""
        return self.noun is not Noun.CARD or any((self.species, self.keyword, self.name, self.test))


@dataclass(frozen=True, eq=False)
class Particular(Phrase):
    """One thing on the board, which only an effect that is already in force can point at."""

    called: str = ""


Selector = Named | Phrase


def is_target(selector: object) -> bool:
    return isinstance(selector, Phrase) and selector.quantifier is Quantifier.TARGET


class Variable(StrEnum):
    X = "X"
    THAT_MUCH = "that much"
    INCOMING = "the Incoming Attack Damage"
    EXCESS = "the Excess Damage"
    RESULT = "the result"


@dataclass(frozen=True, eq=False)
class ValueOf:
    """`the hp of OBJ`; without a stat, `the number of OBJ`."""

    stat: Stat | None
    subject: Selector


@dataclass(frozen=True, eq=False)
class Scaled:
    """`half AMOUNT`, `twice AMOUNT` or, times -1, what a reduction takes away."""

    amount: Amount
    times: int = 1
    over: int = 1
    round_up: bool = False


@dataclass(frozen=True, eq=False)
class Limited:
    amount: Amount
    least: int
    most: int


Amount = int | Variable | ValueOf | Scaled | Limited


@dataclass(frozen=True, eq=False)
class Is:
    """`it is wasted`"""

    subject: Selector
    position: Position
    negated: bool = False


Condition = Comparison | Is


# Modifiers, which a continuous ability or a resolved effect gives


@dataclass(frozen=True, eq=False)
class Gets:
    stat: Stat
    amount: Amount


@dataclass(frozen=True, eq=False)
class Bonus:
    """`gets +2`, as worded. What it changes depends on what gets it, which `validated` settles."""

    amount: Amount
    stat: Stat | None = None


class Decree(StrEnum):
    """A prohibition (2.2.1), or a permission that overrides a rule (2.1)."""

    CANNOT_ATTACK = "cannot attack"
    CANNOT_READY = "cannot ready"
    CANNOT_DRAW = "cannot draw"
    CANNOT_BE_ACTIVATED = "cannot be activated"
    CANNOT_BE_BURIED = "cannot be buried"
    CANNOT_BE_DEALT_DAMAGE = "cannot be dealt damage"
    CANNOT_BE_DESTROYED = "cannot be destroyed"
    CANNOT_BE_EXHAUSTED = "cannot be Exhausted"
    CANNOT_BE_HEALED = "cannot be healed"
    CANNOT_BE_NEGATED = "cannot be negated"
    CANNOT_BE_PLAYED = "cannot be played"
    CANNOT_BE_REROLLED = "cannot be rerolled"
    CANNOT_BE_RETURNED = "cannot be returned"
    CANNOT_BE_TARGETED = "cannot be targeted"
    ETHOS_NEGATED = "has its Ethos negated"
    CAN_ATTACK_UNREADY = "can attack in any position"
    CAN_BE_PLAYED_IN_RESPONSE = "can be played in response"
    CAN_IGNORE_NAMES = "can share a name"
    CAN_IGNORE_CAPACITY = "can enter a full Garrison"
    ENTERS_EXHAUSTED = "enters Exhausted"


class Taking(StrEnum):
    EXTRA = "extra"  # or less, by a negative amount
    HALF = "half"
    DOUBLE = "double"
    AT_MOST = "at most"


@dataclass(frozen=True, eq=False)
class Takes:
    how: Taking
    amount: Amount = 0
    #: None is damage of either kind.
    damage: Damage | None = None


@dataclass(frozen=True, eq=False)
class Shield:
    """Prevents or redirects an amount of damage, and is used up in doing so."""

    amount: Amount
    redirect_to: Selector | None = None


@dataclass(frozen=True, eq=False)
class NextDamage:
    amount: Amount


#: A keyword among the modifiers is one gained.
Modifier = Gets | Bonus | Keyword | Decree | Takes | Shield | NextDamage


# Instructions

#: The type of a generic symbol in a cost, and of Nekthar that pays only for those.
GENERIC = ""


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
    """What stands in the brackets of an activated ability or, as an instruction, `pay 2`."""

    exhaust: bool = False
    pay: Nekthar = Nekthar()
    discard: int = 0
    bury: int = 0
    lose_hp: int = 0
    destroy_this: bool = False

    @property
    def is_free(self) -> bool:
        return vars(self) == vars(Costs())


class Verb(StrEnum):
    ACTIVATE = "activate"
    BURN = "burn"
    BURY = "bury"
    COPY = "copy"
    DESTROY = "destroy"
    DISCARD = "discard"
    DRAW = "draw"
    FLIP = "flip"
    FORECAST = "forecast"
    HEAL = "heal"
    HIJACK = "hijack"
    LOOK = "look at"
    LOSE_HP = "take HP from"
    NEGATE = "negate"
    OPEN_WINDOW = "open a Reaction Window"
    PLAY = "play"
    RECOIL = "deal Recoil Damage to"
    REMOVE = "remove"
    REROLL = "reroll"
    RETURN = "return"
    REVEAL = "reveal"
    SEARCH = "search for"
    SECOND_SIGHT = "use Second Sight on"
    SHUFFLE = "shuffle"
    TRIGGER = "trigger the Ethos of"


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

    @property
    def discards_its_subject(self) -> bool:
        """`discard it` has a subject and no amount; `it discards 2` has both."""
        if isinstance(self.subject, Named):
            return self.amount == 0
        return self.subject.zone is Zone.HAND


@dataclass(frozen=True, eq=False)
class Discard(Instruction):
    """`its owner discards a Kraver`, as worded. `validated` makes a `Do` of it."""

    cards: Selector
    by: Selector | None = None


@dataclass(frozen=True, eq=False)
class Deal(Instruction):
    amount: Amount
    subject: Selector
    spillover: bool = False
    divided: bool = False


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


@dataclass(frozen=True, eq=False)
class Move(Instruction):
    subject: Selector
    zone: Zone
    bottom: bool = False
    #: Whose zone the text names, if it does.
    whose: Selector | None = None


@dataclass(frozen=True, eq=False)
class Relocate(Instruction):
    subject: Selector
    #: From the left, starting at 1; -1 is the rightmost, and None is the controller's choice.
    place: int | None = None


@dataclass(frozen=True, eq=False)
class Attach(Instruction):
    subject: Selector
    host: Selector


@dataclass(frozen=True, eq=False)
class Control(Instruction):
    subject: Selector
    this_turn: bool = False


@dataclass(frozen=True, eq=False)
class Produce(Instruction):
    amount: Amount
    kind: str = GENERIC


@dataclass(frozen=True, eq=False)
class Apply(Instruction):
    """`gets`, `gains`, `cannot`, `takes`, `prevent` and the like."""

    subject: Selector
    modifiers: tuple[Modifier, ...]
    this_turn: bool = False
    #: `while ...`: it ends once this is false.
    condition: Condition | None = None
    permanently: bool = False

    @property
    def states_a_duration(self) -> bool:
        return self.this_turn or self.permanently or self.condition is not None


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
    rows: tuple[Row, ...]
    #: A Status Roll (18.3), whose rows give positions.
    status: bool = False


@dataclass(frozen=True, eq=False)
class When:
    happening: Happening
    #: None is anything.
    subject: Selector | None = None


@dataclass(frozen=True, eq=False)
class Later(Instruction):
    """A delayed instruction (28.7.4)."""

    when: When
    then: Instruction


@dataclass(frozen=True, eq=False)
class Group(Steps):
    at_once: bool = False


_VERBS: dict[type, str] = {
    Apply: "affect",
    Attach: "attach",
    Control: "take control of",
    Deal: "deal damage to",
    Deploy: "deploy",
    Move: "move",
    Relocate: "relocate",
}


def verb_of(text: Instruction) -> str:
    """What an instruction does to its subject, in words that follow "to"."""
    if isinstance(text, Turn):
        return f"make {text.position}"
    return text.verb if isinstance(text, Do) else _VERBS[type(text)]


# Abilities, and the card


@dataclass(frozen=True, eq=False)
class Mode(Ability):
    """An Action's effect, or one of a Whisper's."""

    then: Instruction
    number: int = 1


@dataclass(frozen=True, eq=False)
class Activated(card_text.Activated[Costs]):
    """An activated Ethos or Upgrade effect or, on a Capital, a Gamma."""

    gamma: bool = False


@dataclass(frozen=True, eq=False)
class EthosText(Ability):
    """A Deployment, Attack or Defense Ethos."""

    category: Ethos
    then: Instruction


@dataclass(frozen=True, eq=False)
class EthosKeyword(Ability):
    """An Ethos keyword whose category is printed."""

    category: Ethos
    keyword: Keyword


@dataclass(frozen=True, eq=False)
class SideEffect(Ability):
    then: Instruction


class Continuous(card_text.Continuous[Selector, Modifier, Condition]):
    """A continuous effect (28.4)."""


class Triggered(card_text.Triggered[When]):
    """A triggered effect (28.3)."""


class Replacement(card_text.Replacement[When]):
    """A replacement effect (28.5)."""


@dataclass(frozen=True, eq=False)
class CardDefinition(card_text.Definition):
    name: str
    type: CardType
    cost: Nekthar = Nekthar()
    additional_costs: Costs = Costs()
    attack_cost: Nekthar = Nekthar()
    hp: int | None = None
    attack: int = 0
    species: tuple[str, ...] = ()
    keywords: frozenset[Keyword] = frozenset()
    produces: Nekthar = Nekthar()
    garrison_limit: int = 0
    starting_hand: int | None = None
    barrier: bool = False
    attaches_to: Phrase | None = None
    abilities: tuple[Ability, ...] = ()

    @property
    def has_x(self) -> bool:
        """Whether X is chosen as it is played."""
        return self.cost.x is not None or self.additional_costs.pay.x is not None

    def ethos(self, category: Ethos) -> list[EthosText]:
        return [ethos for ethos in self.text(EthosText) if ethos.category is category]


_BRONE = Nekthar((("Brone", 1),))

UNKNOWN_CARD = CardDefinition("an unknown card", CardType.UNKNOWN)
DEFAULT_CAPITAL = CardDefinition("Capital", CardType.CAPITAL, hp=20, garrison_limit=4)
CAPITAL_NEKTHERY = CardDefinition("Capital-Nekthery", CardType.CAPITAL_NEKTHERY, produces=_BRONE)
ALPHA_NEKTHERY = CardDefinition("Alpha Nekthery", CardType.ALPHA_NEKTHERY, produces=_BRONE)
