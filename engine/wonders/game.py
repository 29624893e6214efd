"""The state of one game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import singledispatch
from typing import Any

from engine.kernel import Decider, If, Instruction, Tabletop, Trace, Undetermined, pieces
from engine.wonders import vocabulary as v
from engine.wonders.events import Aside
from engine.wonders.vocabulary import Moment, Trait, Zone

#: Card text, or the function that does what a keyword says.
Behaviour = Instruction | Callable[["Game", "Effect"], None]


class Card(pieces.Card[v.CardDefinition]):
    tapped = False
    #: The power with which it last left play.
    last_power: int | None = None

    def __init__(self, definition: v.CardDefinition | None, owner: Player) -> None:
        super().__init__(definition)
        self.owner = owner
        #: How many counters of each value it has.
        self.counters: Counter[int] = Counter()

    @property
    def is_wonder(self) -> bool:
        return self.printed.type is v.CardType.WONDER

    @property
    def zone(self) -> Zone:
        return Zone.REALM if self.pile.in_play else Zone(self.pile.name.lower())

    def visible_state(self) -> Hashable:
        return (self.tapped, self.owner.seat, frozenset((+self.counters).items()))


class Player(pieces.Player[Card]):
    energy = actions = free_attacks = 0
    #: Their own turns in a row on which they have passed, this round.
    passes = 0
    mulligans = 0

    def __init__(self, name: str, seat: int) -> None:
        super().__init__(name, seat)
        self.realms = [self.pile(f"Realm {n + 1}", in_play=True) for n in range(v.ROUNDS)]
        self.hand = self.pile("Hand")
        self.deck = self.pile("Deck", ordered=True)
        self.abyss = self.pile("Abyss")

    def pile_of(self, zone: Zone) -> pieces.Pile[Card]:
        return {Zone.HAND: self.hand, Zone.DECK: self.deck, Zone.ABYSS: self.abyss}[zone]

    def visible_state(self) -> Hashable:
        return (self.energy, self.actions, self.free_attacks)


@dataclass(eq=False)
class Stone:
    #: None while it lies in the centre.
    holder: Player | None = None

    def __str__(self) -> str:
        return f"{self.holder}'s stone" if self.holder else "the centre stone"

    def likeness(self) -> Hashable:
        return ("stone", self.holder.seat if self.holder else None)


@dataclass(eq=False)
class Realm:
    number: int
    stones: list[Stone] = field(default_factory=lambda: [Stone()])

    def __str__(self) -> str:
        return f"realm {self.number}"

    def side(self, player: Player) -> pieces.Pile[Card]:
        return player.realms[self.number - 1]

    def wonders(self, player: Player) -> list[Card]:
        return [card for card in self.side(player) if card.is_wonder]


@dataclass(eq=False)
class Effect:
    """Card text that is waiting or being carried out, with what its words refer to."""

    source: Card
    controller: Player
    #: What "here" means: where the source was when the effect began.
    realm: Realm | None
    then: Behaviour | None = None
    name: str = "effect"
    #: The rules that say when it resolves.
    rules: str = ""
    it: Sequence[Any] = ()
    #: Targets that were named with the action, by the words that call for each.
    targets: Mapping[v.Phrase, Card] = field(default_factory=dict)
    #: Whether "it" was in play when it was named, and so is gone if it has left since.
    it_was_in_play: bool = True
    #: Until the text names something, "it" can only be the source.
    it_is_named: bool = False
    #: Whether the instruction before did anything.
    done: bool = False
    #: It is meant to resolve after its source has left play: it is delayed, or waits for that.
    outlives_source: bool = False

    def __str__(self) -> str:
        return f"{self.source}'s {self.name}"

    def name_it(self, things: Sequence[Any], *, in_play: bool = True) -> Effect:
        self.it, self.it_was_in_play, self.it_is_named = tuple(things), in_play, True
        return self

    def likeness(self) -> Hashable:
        things = (self.controller, self.realm, *self.it, *self.targets.values())
        return (self.source.number, id(self.then), self.done, *map(_identity, things))


def _identity(thing: object) -> Hashable:
    """A key for a card, player or realm that is the same in every replay."""
    return thing.number if isinstance(thing, Card) else str(thing)


@dataclass(eq=False)
class InForce:
    """What a resolved effect has left behind, or what text that always applies gives just now."""

    subject: v.Selector
    modifier: v.Modifier
    amount: int
    duration: v.Duration
    effect: Effect
    #: The cards or players that it is on; None if that is whatever fits `subject` at the time.
    subjects: list[Any] | None

    def likeness(self) -> Hashable:
        on = tuple(map(_identity, self.subjects or ()))
        where = str(self.effect.realm)
        return (id(self.modifier), self.amount, self.effect.controller.seat, where, on)

    def __str__(self) -> str:
        modifier = self.modifier
        realm = f"realm {modifier.realm}" if isinstance(modifier.realm, int) else self.effect.realm
        return {
            Trait.POWER: f"{self.amount:+} power",
            Trait.POWER_EQUALS: f"power {self.amount}",
            Trait.COST: f"{self.amount:+} cost",
            Trait.NULLIFIED: "nullified",
            Trait.CANNOT_ATTACK: f"cannot attack in {realm}" if modifier.realm else "cannot attack",
            Trait.KEYWORD: str(modifier.keyword),
            Trait.STONE: "a stone",
            Trait.LINK: f"a link to {modifier.orbital}",
            Trait.PLAYS_FROM_DECK: "may play from the top of the deck",
        }[modifier.trait]


class Stage(Enum):
    BEGINNING_OF_ROUND = auto()
    TURN = auto()
    END_OF_TURN = auto()
    END_OF_ROUND = auto()


@singledispatch
def performing(instruction: Instruction, game: Game, effect: Effect) -> bool:
    """What `Game.perform` does. Each kind of instruction is registered by the rules above."""
    raise NotImplementedError(instruction)


class Game(Tabletop[Player, Card]):
    ending_rule = leaving_rule = "405"
    #: 0 until the mulligans are over.
    round = 1
    stage = Stage.TURN
    #: The battles whose ends are still to come.
    battles = 0
    last_seizer: Player | None = None
    #: The last player to do anything but pass (404.5.2), if that is known.
    last_to_act: Player | None = None
    #: Whether this round began in the script, so that no turn of it is unknown.
    round_seen_whole = False
    #: The passes in a row, by anyone.
    passes = 0
    #: Of the game before this one: who lost it, and, if it was drawn, who chose its first player.
    last_loser: Player | None = None
    last_chooser: Player | None = None

    def __init__(
        self, players: Sequence[str], decider: Decider, trace: Trace | None = None
    ) -> None:
        super().__init__([Player(name, seat) for seat, name in enumerate(players)], decider, trace)
        self.first_player = self.players[0]
        self.realms = [Realm(number + 1) for number in range(v.ROUNDS)]
        self.in_force: list[InForce] = []
        #: Each with its moment and, for the end of a battle, how many battles were under way, one
        #: within another, when it was set up.
        self.delayed: dict[Effect, tuple[Moment, int]] = {}
        self.triggered: list[Effect] = []
        #: Triggered effects that are being put in order, and have yet to resolve.
        self.queued: list[Effect] = []
        #: The cards and effects that have set a power during the script, oldest first.
        self.power_setters: list[Card | InForce] = []
        #: Replacement effects being applied, and values being worked out: neither may recur.
        self.replacing: list[tuple[Card, object]] = []
        self.working_out: set[tuple[str, object]] = set()

    def perform(self, effect: Effect, instruction: Instruction) -> bool:
        """Carry out card text, and say whether it did anything. The one way up to `effects`."""
        did_so = effect.done
        try:
            done = performing(instruction, self, effect)
        except Undetermined as lack:
            self.record(Aside.NOTHING("403.2(4)", why=lack.why))
            done = False
        # A second "if you do" asks about the same instruction as the first.
        asks_so = isinstance(instruction, If) and isinstance(instruction.condition, v.DidSo)
        effect.done = did_so if asks_so else done
        return done

    @property
    def active_realms(self) -> list[Realm]:
        return self.realms[: self.round]

    def other(self, player: Player) -> Player:
        return self.players[1 - player.seat]

    def in_play(self) -> Iterator[Card]:
        for player in self.players:
            for side in player.realms:
                yield from side

    def cards_in(self, realm: Realm) -> list[Card]:
        return [card for player in self.players for card in realm.side(player)]

    def realm_of(self, card: Card) -> Realm | None:
        return self.realms[card.holder.realms.index(card.pile)] if card.pile.in_play else None

    def effect_of(
        self, card: Card, then: Behaviour | None = None, name: str = "effect", rules: str = ""
    ) -> Effect:
        return Effect(card, card.holder, self.realm_of(card), then, name, rules)

    def is_singled_out(self, card: pieces.Card[Any]) -> bool:
        return any(card in (each.subjects or ()) for each in self.in_force)

    def likeness(self, thing: Any) -> Hashable:
        """Copies differ if an effect is on one of them, wherever it lies, or waits for it."""
        if not isinstance(thing, Card):
            return super().likeness(thing)
        if self.is_singled_out(thing):
            return id(thing)
        parts = (
            (id(effect.then), thing is effect.source, thing in effect.it)
            for effect in (*self.queued, *self._waiting())
            if thing is effect.source or thing in effect.it
        )
        return (super().likeness(thing), tuple(sorted(parts)))

    def _waiting(self) -> list[Effect]:
        return [*self.triggered, *self.delayed]

    def visible_state(self) -> Hashable:
        stones = (Counter(stone.likeness() for stone in realm.stones) for realm in self.realms)
        in_force = Counter(each.likeness() for each in self.in_force)
        held = tuple(frozenset(counts.items()) for counts in (*stones, in_force))
        return (self.round, held, (self.last_seizer or self.first_player).seat)

    def hidden_state(self) -> Hashable:
        waiting = tuple(effect.likeness() for effect in self._waiting())
        ages = tuple(e.number if isinstance(e, Card) else e.likeness() for e in self.power_setters)
        gone = tuple((c.number, c.last_power) for c in self.cards if c.last_power is not None)
        passes = tuple((player.passes, player.mulligans) for player in self.players)
        seen = (self.passes, str(self.last_to_act), str(self.last_seizer))
        return (waiting, ages, gone, passes, seen)
