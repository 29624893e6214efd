"""The state of one game."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import singledispatch
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.kernel import Decider, Instruction, Tabletop, Trace, pieces
from engine.redfaction import vocabulary as v
from engine.redfaction.vocabulary import CardType, Stat


class Phase(StrEnum):
    DRAW = "Draw Phase"
    PLAY = "Play Phase"
    BUILD = "Build Phase"
    TARGET = "Target Phase"
    COMBAT = "Combat Phase"


class InForce(NamedTuple):
    """A change to a stat that an effect has left on a card."""

    stat: Stat
    amount: int
    sets: bool
    duration: v.Duration
    source: Card
    #: It lasts "for this room" but began with no attacker in a room, so it is for the next one.
    awaits_room: bool = False


_RULES = {
    CardType.ROOM: "3(rooms)",
    CardType.CHARACTER: "3(characters)",
    CardType.EVENT: "3(events)",
    CardType.INTERRUPT: "3(interrupts)",
    CardType.NANO: "3(nano-enhancements)",
}


class Card(pieces.Card[v.CardDefinition]):
    damage = 0
    modifiers: tuple[InForce, ...] = ()
    #: Who played it, while it is on the Stack or attached.
    played_by: Player | None = None
    #: The stats with which it last left play.
    last_stats: Mapping[Stat, int] = MappingProxyType({})

    @property
    def rule(self) -> str:
        """The rule for its type, under which it is played and its text applies."""
        return _RULES[self.printed.type]

    def visible_state(self) -> Hashable:
        modifiers = tuple(
            (m.stat, m.amount, m.sets, m.duration, m.awaits_room) for m in self.modifiers
        )
        return (self.damage, modifiers, self.played_by.seat if self.played_by else None)


class Player(pieces.Player[Card]):
    played_character = False

    def __init__(self, name: str, seat: int) -> None:
        super().__init__(name, seat)
        #: The Entrance is first.
        self.base = self.pile("Base", in_play=True, ordered=True)
        self.attackers = self.pile("Attackers", in_play=True, ordered=True)
        self.hand = self.pile("Hand")
        self.points = self.pile("Points")
        self.wounds = self.pile("Wounds")


@dataclass(eq=False)
class Effect:
    """Card text being carried out, with what its words refer to."""

    source: Card
    controller: Player
    it: Sequence[Any] = ()
    #: The targets chosen as it was played; None where there was nothing to choose.
    targets: Mapping[v.Phrase, Any] = field(default_factory=dict)
    #: What an Interrupt was played for, or the building of a room.
    occasion: Occasion | None = None
    #: A Nano Enhancement's character, which its text still means once they have parted.
    host: Card | None = None
    #: Whether "it" is something that the card's own words have named.
    it_is_named: bool = False

    def name_it(self, things: Sequence[Any]) -> None:
        self.it, self.it_is_named = tuple(things), True


class Occasion(NamedTuple):
    """Something that has just happened to a card, perhaps in a player's base."""

    moment: v.Moment
    card: Card
    base: Player | None = None


@dataclass
class Attack:
    attacker: Card
    defender: Player
    room: Card | None = None
    #: The Nano Enhancements that the attacker had as it entered the room.
    nanos: Sequence[Card] = ()

    @property
    def goes_on(self) -> bool:
        return self.attacker in self.defender.attackers


@singledispatch
def performing(instruction: Instruction, game: Game, effect: Effect) -> None:
    """What `Game.perform` does, which `effects` registers."""
    raise NotImplementedError(instruction)


class Game(Tabletop[Player, Card]):
    ending_rule, leaving_rule = "1", "7(wounds)"
    phase = Phase.PLAY
    attack: Attack | None = None
    #: Who set-up picked to start, until the first Play Phase has begun.
    first_player: Player | None = None

    def __init__(
        self, players: Sequence[str], decider: Decider, trace: Trace | None = None
    ) -> None:
        super().__init__([Player(name, seat) for seat, name in enumerate(players)], decider, trace)
        self.barracks = self.pile("Barracks", in_play=True, ordered=True)
        self.looked_at = self.pile("Offer")
        self.stack = self.pile("Stack", ordered=True)
        self.main_deck = self.pile("Main Deck", ordered=True)
        self.main_discard = self.pile("Main Discard")
        self.room_deck = self.pile("Room Deck", ordered=True)
        self.room_discard = self.pile("Room Discard")
        self.attached = self.pile("Attached", in_play=True)
        #: Who started the last Play or Build Phase, and who has yet to finish theirs.
        self.starter = self.players[0]
        self.to_go: list[Player] = []
        #: What Interrupts may now be played for.
        self.occasions: list[Occasion] = []
        self.pending: dict[Card, Effect] = {}
        #: Text that always applies, while its own amount or condition is being worked out.
        self.working_out: set[tuple[Card, v.Continuous]] = set()

    def perform(self, effect: Effect, instruction: Instruction) -> None:
        """Carry out card text. The rules' one way up to effects."""
        performing(instruction, self, effect)

    def leaders(self) -> list[Player]:
        most = max(len(player.points) for player in self.remaining)
        return [player for player in self.remaining if len(player.points) == most]

    def is_attacking(self, card: Card) -> bool:
        return self.attack is not None and self.attack.attacker is card and self.attack.goes_on

    def characters(self) -> list[Card]:
        return [*self.barracks, *(card for p in self.remaining for card in p.attackers)]

    def rooms(self) -> list[Card]:
        return [room for player in self.remaining for room in player.base]

    def kind_of(self, card: Card) -> CardType:
        """An unknown card in play is known to be a room or a character by where it lies."""
        if card.definition or not card.pile.in_play:
            return card.printed.type
        return CardType.ROOM if card.holder and card in card.holder.base else CardType.CHARACTER

    def nanos_on(self, character: Card) -> list[Card]:
        return [nano for nano in self.attached if nano.host is character]

    def effect_of(self, card: Card) -> Effect:
        return Effect(card, card.holder or card.played_by or self.active, host=card.host)

    def visible_state(self) -> Hashable:
        return self.phase

    def hidden_state(self) -> Hashable:
        to_go = tuple(player.seat for player in self.to_go)
        return (self.starter.seat, to_go, tuple(player.played_character for player in self.players))
