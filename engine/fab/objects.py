"""Objects (1.2): cards, attack-proxies and layers; the players who control them; chain links."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.fab import vocabulary as v
from engine.fab.vocabulary.words import SLOTS
from engine.kernel import pieces
from engine.kernel.pieces import Pile


class Card(pieces.Card[v.CardDefinition]):
    tapped = face_down = False
    #: Life gained less life lost (2.5.3a).
    life_change = 0
    #: How often it has become a new object (3.0.9).
    existence = 0
    #: When it last entered the arena, which dates its static abilities (6.3.4a).
    timestamp = 0
    #: The zone that it is a permanent of, and returns to from the combat chain.
    home: Pile[Card] | None = None
    #: The zone that it was played or defended from.
    came_from: str | None = None
    x = 0
    #: The name that was chosen for its abilities (1.7.6).
    chosen: str | None = None
    #: Public for now, although its zone is private (3.0.8).
    shown_to_all = False
    #: Public until the layer of its hidden triggered ability is gone (5.4.7b).
    triggering = False

    def __init__(self, definition: v.CardDefinition | None, owner: Player) -> None:
        super().__init__(definition)
        self.owner = self.controller = owner
        self.counters: Counter[str] = Counter()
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
        state = (self.tapped, self.face_down, self.shown_to_all, self.life_change, self.chosen)
        return (state, counters, self.controller.seat, self.x, frozenset(self.lapsed))


class Proxy(Card):
    """The attack of a weapon or an ally (1.4.3). It lies in no pile's list."""

    def __init__(self, source: Card, pile: Pile[Card]) -> None:
        super().__init__(source.definition, source.controller)
        self.source, self.pile = source, pile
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
class Seen:
    """An object's properties at one moment, which is also its last known information (1.2.3)."""

    card: Card
    existence: int
    controller: Player
    pile: Pile[Card]
    #: Those of `words.STATES` that hold of it, whoever asks.
    states: set[str]
    #: Whether its face can be read. An unknown card's never can.
    known: bool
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
        if stat not in self.base:
            return None
        return max(0, self.base[stat] + sum(amount for amount, _ in self.terms.get(stat, ())))

    def has(self, keyword: str) -> bool:
        return any(isinstance(a, v.Keyword) and a.name == keyword for a in self.abilities)


class Held(NamedTuple):
    """An object as it exists now. A card that has reset since is another."""

    card: Card
    existence: int

    @staticmethod
    def of(card: Card) -> Held:
        return Held(card, card.existence)

    @property
    def exists(self) -> bool:
        return self.card.existence == self.existence


@dataclass(eq=False)
class Effect:
    """Card text being read or carried out, with what its words refer to."""

    source: Card
    controller: Player
    cites: str = ""
    it: list[Held] = field(default_factory=list)
    them: Player | None = None
    #: The player instructed, if not the controller.
    instructed: Player | None = None
    #: By the phrase that asks for them.
    targets: dict[v.Phrase, list[Held]] = field(default_factory=dict)
    x: int = 0
    that_much: int = 0
    modes: int = 0
    #: A name or a colour that it has had a player choose.
    chosen: str | None = None
    done: bool = False
    #: How long the history was when it began to resolve.
    since: int = 0
    #: What its events pay for, and the keyword that they are done by.
    purpose: Held | None = None
    via: str = ""
    existence: int = field(init=False)

    def __post_init__(self) -> None:
        self.existence = self.source.existence

    @property
    def actor(self) -> Player:
        return self.instructed or self.controller


@dataclass(eq=False)
class Occurrence:
    """An event (1.9): one that is about to occur, or one in the history."""

    verb: v.Verb
    #: Who does it, with what, and to what.
    player: Player | None = None
    source: Seen | None = None
    thing: Seen | None = None
    amount: int = 0
    kind: str | None = None
    riders: set[str] = field(default_factory=set)
    purpose: Held | None = None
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
    attack_target: Held | None = None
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
    attack: Held
    target: Held
    defending_hero: Player
    last_seen: Seen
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
        )
