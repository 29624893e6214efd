"""Objects (1.2): cards, attack-proxies and layers; the players who control them; chain links."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.fab import vocabulary as v
from engine.fab.vocabulary.words import SLOTS
from engine.kernel import Pile, pieces


class Card(pieces.Card[v.CardDefinition]):
    tapped = face_down = False
    #: Life gained less life lost (2.5.3a).
    life_change = 0
    #: How often it has become a new object (3.0.9).
    existence = 0
    #: When it last entered the arena, which dates its static abilities (6.3.4a).
    timestamp = 0
    #: The timestamp for which the trace has told of its static abilities.
    noted = 0
    #: The zone that it is a permanent of, and returns to from the combat chain.
    home: Pile[Card] | None = None
    #: The zone that it was played or defended from.
    came_from: str | None = None
    x = 0
    #: Public for now, although its zone is private (3.0.8).
    shown_to_all = False
    #: Public until the layer of its hidden triggered ability is gone (5.4.7b).
    triggering = False

    def __init__(self, definition: v.CardDefinition | None, owner: Player) -> None:
        super().__init__(definition)
        self.owner = self.controller = owner
        self.counters: Counter[str] = Counter()
        #: The "name" and the "color" that were chosen for its abilities (1.7.6).
        self.chosen: dict[str, str] = {}
        #: The last known information of each object that it has been (1.2.3), by `existence`.
        self.past: list[Snapshot] = []
        #: The continuous effects that applied when it was last looked at, and those that lapsed.
        self.affected_by: dict[Hashable, str] = {}
        self.lapsed: set[Hashable] = set()

    @property
    def holder(self) -> Player:
        return self.controller

    @property
    def is_hero(self) -> bool:
        return self.home is self.controller.hero_zone

    @property
    def is_public(self) -> bool:
        is_hidden = self.pile.name in ("Hand", "Deck", "Arsenal")
        return self.triggering or (not self.face_down and (self.shown_to_all or not is_hidden))

    def names(self) -> list[str]:
        if not (printed := self.definition):
            return []
        colored = [f"{printed.name} ({printed.color})"] if printed.color else []
        own = [printed.title, printed.name, *colored, *printed.other_names]
        return [*([self.label] if self.label else []), *own]

    def marks(self) -> Hashable:
        counters = frozenset((+self.counters).items())
        chosen = frozenset(self.chosen.items())
        state = (self.tapped, self.face_down, self.shown_to_all, self.life_change, chosen)
        return (state, counters, self.controller.seat, self.x, frozenset(self.lapsed))


class Proxy(Card):
    """The attack of a weapon or an ally (1.4.3). It lies in no pile's list."""

    #: The ability that made it has go again.
    go_again = False

    def __init__(self, source: Card, pile: Pile[Card]) -> None:
        super().__init__(source.definition, source.controller)
        self.source, self.source_existence, self.pile = source, source.existence, pile
        self.number, self.copy, self.label = source.number, source.copy, source.label
        self.shown = f"{source}'s attack"


class Player(pieces.Player[Card]):
    resources = chi = action_points = 0
    hero: Card

    def __init__(self, name: str, seat: int) -> None:
        super().__init__(name, seat)
        self.hero_zone = self.pile("Hero", in_play=True)
        self.slots = {slot: self.pile(slot.title(), in_play=True) for slot in SLOTS}
        self.weapons = self.pile("Weapons", in_play=True)
        self.permanents = self.pile("Permanents", in_play=True)
        self.arsenal = self.pile("Arsenal")
        self.hand = self.pile("Hand")
        self.pitch = self.pile("Pitch Zone")
        self.deck = self.pile("Deck", ordered=True)
        self.graveyard = self.pile("Graveyard")
        self.banished = self.pile("Banished Zone")
        self.soul = self.pile("Soul")

    def zone(self, word: str) -> Pile[Card]:
        return next(pile for pile in self.piles if pile.name.lower() == word)

    def marks(self) -> Hashable:
        return (self.resources, self.chi, self.action_points)


@dataclass(eq=False)
class Snapshot:
    """An object's properties at one moment, which is also its last known information (1.2.3)."""

    card: Card
    existence: int
    controller: Player
    pile: Pile[Card]
    #: Those of `words.STATES` that hold of it, whoever asks.
    states: set[str]
    #: Its properties are not there for an effect to read (3.0.3).
    private: bool
    link: Link | None = None
    came_from: str | None = None
    counters: Mapping[str, int] = field(default_factory=dict)
    #: Its life total, if it is a living object.
    life: int | None = None
    #: Set only once it has ceased to exist.
    frozen: bool | None = None
    names: list[str] = field(default_factory=list)
    #: Its type box and its colours.
    words: set[str] = field(default_factory=set)
    abilities: list[v.Ability] = field(default_factory=list)
    base: dict[str, int] = field(default_factory=dict)
    #: What is added to each base value, with what adds it.
    terms: dict[str, list[tuple[int, object]]] = field(default_factory=dict)
    #: The continuous effects that apply to it, each with its citations.
    effects: dict[Hashable, str] = field(default_factory=dict)

    def value(self, stat: str) -> int | None:
        if stat == "life" and self.life is not None:
            return self.life
        if stat not in self.base:
            return None
        return max(0, self.base[stat] + sum(amount for amount, _ in self.terms.get(stat, ())))

    @property
    def has_controller(self) -> bool:
        """Only in the arena or on the stack (1.3.1b)."""
        return self.pile.in_play or self.pile.name == "Stack"

    def has(self, keyword: str) -> bool:
        return any(isinstance(a, v.Keyword) and a.name == keyword for a in self.abilities)


class Reference(NamedTuple):
    """An object as it exists now. A card that has reset since is another."""

    card: Card
    existence: int
    #: What to read in its place: the object that it was before it moved or was lost (1.2.3a).
    was: Snapshot | None = None

    @staticmethod
    def of(card: Card) -> Reference:
        return Reference(card, card.existence)

    @property
    def exists(self) -> bool:
        return self.card.existence == self.existence and self.card.pile.name != "Gone"

    @property
    def last_known(self) -> Snapshot | None:
        past = self.card.past
        return self.was or (None if self.exists or not past else past[: self.existence + 1][-1])

    def followed(self) -> Reference:
        """The new object that a move has made of it (3.0.9a, 3.0.9b)."""
        card = self.card
        if card.existence == self.existence:
            return self
        was = card.past[self.existence]
        tells_more = was.has_controller or not (was.private or card.is_public)
        return Reference(card, card.existence, self.was or (was if tells_more else None))

    def is_or_was(self, other: Reference | Snapshot) -> bool:
        existences = (self.existence, self.was.existence if self.was else None)
        return other.card is self.card and other.existence in existences


#: The existence of a target that is gone or no longer legal: it can be read, and not acted on.
LOST = -1


def _always(cards: Sequence[Card]) -> bool:
    return True


@dataclass(eq=False)
class Effect:
    """Card text being read or carried out, with what its words refer to.

    Copies share their containers, so most are replaced and not changed.
    """

    source: Card
    controller: Player
    cites: str = ""
    it: list[Reference] = field(default_factory=list)
    them: list[Player] = field(default_factory=list)
    created: list[Reference] = field(default_factory=list)
    #: The player instructed, if not the controller.
    instructed: Player | None = None
    #: What the text names as dealing its damage, or as gaining or losing its life.
    agent: Snapshot | None = None
    #: By the phrase that asks for them.
    targets: dict[v.Phrase, list[Reference]] = field(default_factory=dict)
    that_much: int = 0
    #: `that much` was counted or measured, and so is not displaced by a number that is written.
    counted: bool = False
    modes: int = 0
    #: The "name" and the "color" that it has had a player choose.
    chosen: dict[str, str] = field(default_factory=dict)
    done: bool = False
    #: How long the history was when it began to resolve, and when its ability was activated.
    since: int = 0
    activated_at: int = 0
    #: The chain link on which it triggered.
    link: Link | None = None
    #: What its events pay for, and the keyword that they are done by.
    purpose: Reference | None = None
    via: str = ""
    #: The private cards that it has had revealed, looked at or found.
    shown: frozenset[Reference] = frozenset()
    #: The zones in which it has met private cards that it could not read, until a step says so.
    unread: dict[Pile[Card], None] = field(default_factory=dict)
    #: The effects that have settled a tie on life for it, until a step says so.
    tiebreaks: list[Effect] = field(default_factory=list)
    #: It is a cost or an option, all of which must be done; and whether what is left of it could
    #: be done without some cards.
    in_full: bool = False
    can_spare: Callable[[Sequence[Card]], bool] = _always
    #: Cards that an earlier part of the same payment will have used.
    spent: Sequence[Card] = ()
    #: It asks what is so now, which last known information does not say.
    present_only: bool = False
    this: Reference = field(init=False)
    x: int = field(init=False)

    def __post_init__(self) -> None:
        self.this, self.x = Reference.of(self.source), self.source.x  # 1.12.2b

    @property
    def actor(self) -> Player:
        return self.instructed or self.controller

    def count(self, amount: int) -> None:
        self.that_much, self.counted = amount, True

    def mention(self, amount: int) -> None:
        self.that_much = self.that_much if self.counted else amount


@dataclass(eq=False)
class Occurrence:
    """An event (1.9): one that is about to occur, or one in the history."""

    verb: v.Verb
    #: Who does it, with what, and to what.
    player: Player | None = None
    source: Snapshot | None = None
    thing: Snapshot | None = None
    amount: int = 0
    kind: str | None = None
    riders: set[str] = field(default_factory=set)
    purpose: Reference | None = None
    #: The zone that the thing has moved from.
    origin: Pile[Card] | None = None
    #: The turn, the combat chain and the chain link that it occurred in.
    turn: int = 0
    chain: int | None = None
    link: Link | None = None


@dataclass(eq=False)
class Layer:
    """A card-, activated- or triggered-layer (1.6)."""

    effect: Effect
    name: str
    parts: list[v.Resolution]
    #: The card of a card-layer, or the attack-proxy.
    card: Card | None = None
    #: The types of an activated ability.
    type: str = ""
    go_again: bool = False
    #: A state that must still hold when it resolves (5.3.2a).
    state: v.Condition | None = None
    attack_target: Reference | None = None
    is_attack: bool = False

    @property
    def source(self) -> Card:
        return self.effect.source

    def __str__(self) -> str:
        return f"{self.source}'s {self.name}" if self.name else str(self.source)

    def likeness(self) -> Hashable:
        texts = tuple(id(part.then) for part in self.parts)
        return (self.source.likeness(), texts, tuple(held.card.number for held in self.effect.it))


@dataclass(eq=False)
class Link:
    """A chain link (7.0.3)."""

    number: int
    attack: Reference
    target: Reference
    defending_hero: Player
    last_seen: Snapshot
    defenders: list[Card] = field(default_factory=list)
    damage_calculated: bool = False
    resolved: bool = False


@dataclass(eq=False)
class InForce:
    """A continuous effect that a layer has generated (6.2.2)."""

    #: A `Modifier`, a `Delayed` effect, a `Replacement` or a `Shield`; or the `Next` that waits.
    what: Any
    effect: Effect
    duration: v.Duration
    #: What it is on: one object, or whatever fits a description.
    subject: Card | v.Description | None = None
    #: Its value, fixed as it was generated (6.2.2b), or what a shield has left.
    amount: int = 0
    detail: Any = None
    condition: v.Condition | None = None
    #: The turn in which it began.
    turn: int = 0
    timestamp: int = 0
    #: The player whose next turn it lasts through.
    until: Player | None = None

    def likeness(self) -> Hashable:
        on = self.subject.number if isinstance(self.subject, Card) else id(self.subject)
        about = tuple(held.card.number for held in self.effect.it)
        return (
            id(self.what),
            on,
            about,
            self.amount,
            str(self.detail),
            self.effect.controller.seat,
            self.until and self.until.seat,
        )
