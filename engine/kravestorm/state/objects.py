"""Players, the cards they own, and the objects those cards are while they stay in one zone."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from engine.kernel import Note, Pile, pieces
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import IN_PLAY, UPGRADES, CardType, Position, Stat, Zone

if TYPE_CHECKING:
    from engine.kravestorm.state.pending import Effect, Thing, Viewpoint


T = TypeVar("T")


class Player(pieces.Player["GameObject"]):
    capital: GameObject
    #: They had to draw from an empty Deck; the next game-state check ends their game.
    decked = False
    #: Card text says that they lose, and the next game-state check ends their game too.
    defeated = False
    nektheries_played = 0
    #: The Soma, card types and names that they have used this turn.
    used: frozenset[str] = frozenset()
    #: Their Garrison is too full and nothing can leave it, as the trace has already said.
    over_capacity = False
    #: The card that they have said they will bury if they hijack an Alpha (22.5.10).
    burial: GameObject | None = None
    #: The Frontliners whose order they have settled; None until the board is first checked.
    frontliners: frozenset[GameObject] | None = None

    def __init__(self, name: str, seat: int) -> None:
        super().__init__(name, seat)
        self.zones = {
            zone: self.pile(zone.value, in_play=zone in IN_PLAY, ordered=zone in _ORDERED)
            for zone in _ZONES
        }
        self.garrison = self.zones[Zone.GARRISON]
        self.nektheries = self.zones[Zone.NEKTHERIES]
        self.hand = self.zones[Zone.HAND]
        self.deck = self.zones[Zone.DECK]
        self.nekthar: Counter[str] = Counter()

    def in_play(self) -> list[GameObject]:
        return [card for zone in IN_PLAY for card in self.zones[zone]]

    def permanents(self) -> list[GameObject]:
        upgrade_nektheries = [card for card in self.nektheries if card.is_upgrade]
        return self.garrison + self.zones[Zone.UPGRADES] + upgrade_nektheries

    def namesakes(self, card: GameObject) -> list[GameObject]:
        """Their other permanents that have its name."""
        name = card.definition.name
        return [p for p in self.permanents() if p.definition.name == name and p is not card]

    def barriers(self) -> list[GameObject]:
        return [card for card in self.permanents() if card.definition.barrier]

    def uses(self, what: str, rule: str) -> str:
        """Note a use this turn. From the second use on, return `rule`, which allows repeats."""
        again = what in self.used
        self.used |= {what}
        return rule if again else ""


_ZONES = tuple(Zone)
#: A Garrison runs from the left and a Deck from the top.
_ORDERED = (Zone.GARRISON, Zone.DECK)


class Card:
    """A physical card, which references follow from zone to zone."""

    label: str | None = None
    #: Which copy it is among the cards of its name, from 1.
    copy = 1
    #: Where and how the card began: equal for copies that began interchangeable.
    started_as: Hashable = None
    has_been_in_play = False
    #: An effect made it (3.5.6), and it is in no player's deck.
    is_copy = False

    def __init__(
        self, definition: v.CardDefinition, owner: Player, zone: Zone, number: int
    ) -> None:
        self.definition = definition
        self.owner = owner
        self.number = number
        self.shown = definition.name
        self.now = GameObject(self, zone, owner)


@dataclass(eq=False)
class Term:
    """A duration that has begun to run. rules/durations.py starts and ends it."""

    until: v.Until
    view: Effect
    #: As in " until Ana's next turn".
    words: Note
    #: Those whose next turn or phase is meant, and has yet to end.
    players: list[Player] = field(default_factory=list)
    #: That turn or phase is the present one.
    under_way: bool = False
    over: bool = False

    @property
    def is_intermittent(self) -> bool:
        """It is `during` some time to come, and does nothing before that."""
        return isinstance(self.until, v.Next) and self.until.edge is v.Edge.DURING

    @property
    def applies(self) -> bool:
        return not self.over and (self.under_way or not self.is_intermittent)

    def key(self) -> str:
        """Equal for durations that will end together."""
        return f"{self.words}{self.until}{[p.seat for p in self.players]}{self.under_way}"


@dataclass(eq=False)
class InForce:
    """A modifier that applies to something, with its amount worked out."""

    modifier: v.Modifier
    amount: int
    view: Viewpoint
    this_turn: bool = False
    condition: v.Condition | None = None
    redirect_to: GameObject | None = None
    #: It comes from a continuous ability rather than from an effect that has resolved.
    continuous: bool = False
    #: The cards yet to be played that the modifier is for. Such a modifier is kept on a Capital.
    future_cards: v.Phrase | None = None
    #: The text that made it states no duration.
    open_ended: bool = False
    #: It ends with the attack during which it was made (28.7.5).
    this_attack: bool = False
    term: Term | None = None
    #: When it began, as the length of the trace; 0 is before the board was given.
    since: int = 0
    #: It is for the first of `future_cards` alone (28.1.6).
    next_only: bool = False
    #: It is for those of `future_cards` that are this player's.
    only_for: Player | None = None
    #: What the card is for as long as it is a copy.
    copied: v.CardDefinition | None = None

    @property
    def applies(self) -> bool:
        return self.term is None or self.term.applies

    def __str__(self) -> str:
        return str(self.view)


@dataclass(eq=False)
class Loan:
    """Control of a card that lasts only for a time."""

    card: GameObject
    #: The player to whom it goes back.
    home: Player
    this_turn: bool = False
    term: Term | None = None
    condition: v.Condition | None = None
    #: Where the condition is read from.
    view: Effect | None = None


class HpLoss(NamedTuple):
    """What last took HP from an object, which decides the rules cited if it is destroyed."""

    rules: str
    by_attack: bool = False
    damage: v.Damage | None = None


class GameObject:
    """A card's stay in one zone. In the next zone it is a new object (9.1.4)."""

    position = Position.READY
    hp = 0
    #: Its maximum HP when the game state was last checked.
    last_maximum = 0
    host: GameObject | None = None
    lasting: tuple[InForce, ...] = ()
    #: The object that its card became in the next zone, and its values as it left (28.3.8).
    became: GameObject | None = None
    last_known: dict[Stat, int] | None = None
    #: The Garrison as it stood just before this left it.
    last_garrison: tuple[GameObject, ...] = ()
    last_upgrades: tuple[GameObject, ...] = ()
    #: Played, and still counted in the zone that it was played from (13.3.5).
    pending = False
    #: It is in a shuffled Deck, where its place is not settled until it is seen.
    shuffled = False
    #: Cards put back in a random order are shuffled only among those of their own lot.
    lot = 0
    flipped = False
    gamma_used = False
    attacks = 0
    x: int | None = None
    hp_loss: HpLoss | None = None
    #: The attack or effect that last took HP from it.
    harmed_by: Thing | None = None
    #: When it came to its zone, counted as `InForce.since` is.
    since = 0
    #: It is at 0 HP, and a check has already found that something keeps it in play.
    stays_at_zero = False
    #: It shares its name with a card that could not be made to leave (13.2.4 against Stubborn).
    kept_as_duplicate = False
    #: It was chosen to make room in its Garrison, and a replacement kept it there.
    return_replaced = False

    def __init__(self, card: Card, zone: Zone, controller: Player) -> None:
        self.card = card
        self.zone = zone
        #: Its owner, when it is not in play.
        self.controller = controller

    @property
    def definition(self) -> v.CardDefinition:
        """What is printed on it or, if it has become a copy, on the original (3.5.6)."""
        for effect in self.lasting[::-1]:
            if effect.copied and effect.applies:
                return effect.copied
        return self.card.definition

    @property
    def in_play(self) -> bool:
        return self.became is None and self.zone in IN_PLAY

    @property
    def is_ready(self) -> bool:
        return self.position is Position.READY

    @property
    def is_kraver(self) -> bool:
        return self.definition.type is CardType.KRAVER

    @property
    def is_upgrade(self) -> bool:
        return self.definition.type in UPGRADES

    @property
    def is_capital(self) -> bool:
        return self.definition.type is CardType.CAPITAL

    @property
    def is_unknown(self) -> bool:
        return self.definition.type is CardType.UNKNOWN

    @property
    def has_hp(self) -> bool:
        return self.definition.hp is not None

    @property
    def is_alpha(self) -> bool:
        return self.definition.type is CardType.ALPHA_NEKTHERY

    @property
    def can_be_wasted(self) -> bool:
        """Any other card is only ever Ready or Exhausted (34.8)."""
        return self.is_kraver or self.is_upgrade

    @property
    def is_as_new(self) -> bool:
        """Whether it has no damage, status or effects to lose by becoming a new object."""
        return not self.lasting and self.is_ready and self.hp >= self.last_maximum

    def face(self) -> tuple[str, str | None, bool]:
        """Equal for cards that look the same to a player."""
        return (self.definition.name, self.card.label, self.definition.text_ignored)

    @contextmanager
    def under_control_of(self, player: Player) -> Iterator[None]:
        """Treat it as `player`'s for a while, to see which friendly effects it would get."""
        present, self.controller = self.controller, player
        try:
            yield
        finally:
            self.controller = present

    def __str__(self) -> str:
        return self.card.shown

    # As a scenario sees any game's card: see the kernel's `Card`.

    @property
    def number(self) -> int:
        return self.card.number

    @property
    def copy(self) -> int:
        return self.card.copy

    @property
    def label(self) -> str | None:
        return self.card.label

    @property
    def holder(self) -> Player:
        return self.controller

    @property
    def pile(self) -> Pile[GameObject]:
        return self.controller.zones[self.zone]

    def names(self) -> list[str]:
        return [] if self.is_unknown else [n for n in (self.label, self.card.definition.name) if n]


def capital_for(thing: Player | T) -> GameObject | T:
    """A player stands for their Capital, and anything else for itself."""
    return thing.capital if isinstance(thing, Player) else thing


def likeness(thing: object) -> Hashable:
    """Equal for things between which a choice makes no difference."""
    if not isinstance(thing, GameObject) or thing.zone in (Zone.GARRISON, Zone.UPGRADES):
        return id(thing)
    if thing.lasting or (thing.zone is Zone.DECK and not thing.shuffled and thing.is_unknown):
        return id(thing)
    card = thing.card
    state = (thing.zone, thing.controller.seat, thing.position, thing.hp, thing.pending)
    return (thing.face(), card.owner.seat, card.is_copy, state)
