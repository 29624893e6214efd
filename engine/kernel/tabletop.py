"""A game of cards in piles. Each game adds its own state, and all of its timing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic, NoReturn, Protocol, TypeVar

from engine.kernel.decisions import Asking, Decider, Order, RandomPick, YesNo
from engine.kernel.errors import GameOver, LimitReached
from engine.kernel.pieces import Card, Pile, Player, Seating
from engine.kernel.trace import Event, Note, Trace

MAX_TABLE_CARDS = 1000

T = TypeVar("T")
C = TypeVar("C", bound=Card[Any])
P = TypeVar("P", bound=Player[Any])


class Action(Protocol):
    """Something that a player does, or a request to move the game on."""

    def attempt(self) -> Note:
        """The opening words of its refusal."""

    def objections(self, game: Any) -> list[Note]:
        """Every reason that it is illegal now. Asking changes nothing."""

    def perform(self, game: Any) -> None:
        """Carry it out, with all that it sets off."""


class TableEvent(Event):
    OVER = "the game is over"
    OUT = "{player} is out of the game"
    SEEN = "which card of {pile} comes next, after the shuffle"


class Tabletop(Asking, Seating[P], Generic[P, C]):
    #: The rules that end the game, and that put one player out of it.
    ending_rule = leaving_rule = ""
    over = False
    #: None in a game that is over is a draw.
    winner: P | None = None

    def __init__(self, players: list[P], decider: Decider, trace: Trace | None = None) -> None:
        super().__init__(decider, trace or Trace())
        self.players = players
        self.active = players[0]
        self.cards: list[C] = []
        #: The piles that belong to nobody.
        self.shared: list[Pile[C]] = []
        self._copies: Counter[str] = Counter()

    def end(self, winner: P | None, note: Note) -> NoReturn:
        self.over, self.winner = True, winner
        for player in self.players:
            player.lost |= winner is not None and player is not winner
        self.record(note)
        raise GameOver

    # Cards

    def pile(self, name: str, *, in_play: bool = False, ordered: bool = False) -> Pile[C]:
        self.shared.append(Pile(name, in_play=in_play, ordered=ordered))
        return self.shared[-1]

    def piles(self) -> Iterator[Pile[C]]:
        yield from self.shared
        for player in self.players:
            yield from player.piles

    def add(self, card: C, pile: Pile[C], label: str | None = None) -> C:
        if len(self.cards) >= MAX_TABLE_CARDS:
            raise LimitReached(f"A game may have at most {MAX_TABLE_CARDS} cards.")
        card.number, card.pile = len(self.cards), pile
        if card.definition:
            self._copies[card.definition.name] += 1
            card.copy, card.label = self._copies[card.definition.name], label
            card.shown = card.names()[0]
        self.cards.append(card)
        pile.append(card)
        return card

    def place(self, card: C, pile: Pile[C], index: int | None = None) -> None:
        """Put a card last in a pile, or at `index`. The caller records why."""
        card.pile.remove(card)
        card.pile, card.shuffled = pile, False
        pile.insert(len(pile) if index is None else index, card)

    def shuffle(self, pile: Pile[C]) -> None:
        for card in pile:
            card.shuffled = True

    def top(self, pile: Pile[C], count: int, rule: str) -> list[C]:
        """The first cards of a pile. After a shuffle, luck decides each as it is seen."""
        for place in range(min(count, len(pile))):
            if pile[place].shuffled:
                unseen = [card for card in pile if card.shuffled]
                card = self.at_random(TableEvent.SEEN(rule, pile=pile), unseen)
                was = pile.index(card)
                pile[place], pile[was], card.shuffled = card, pile[place], False
        return pile[:count]

    # Decisions

    def likeness(self, thing: Any) -> Hashable:
        if not isinstance(thing, Card):
            return thing.likeness() if hasattr(thing, "likeness") else id(thing)
        # In play, more may hang on a card than its own marks: its place, or what lies on it.
        placed = thing.pile.in_play and (thing.pile.ordered or self.is_singled_out(thing))
        return id(thing) if placed else (thing.pile, thing.likeness())

    def is_singled_out(self, card: Card[Any]) -> bool:
        return any(other.host is card for other in self.cards)

    def at_random(self, about: Note, items: Sequence[T]) -> T:
        return self.ask(RandomPick(None, about, items, self.likeness))

    def may(self, player: P, about: Note) -> bool:
        return self.ask(YesNo(player, about))

    def one_at_a_time(
        self, chooser: P, about: Note, items: list[T], alike: Callable[[T], Hashable] = id
    ) -> Iterator[T]:
        """Each next item, chosen once the last is done. Orders that end alike are explored once."""
        landmark, series, numbered = self.decider.landmark(), self.new_series(), list(items)
        rest = list(items)
        while len(rest) > 1:
            decision = Order(chooser, about, list(rest), alike)
            decision.series = series
            for item in self.ask(decision):
                rest.remove(item)
                yield item
            self.decider.rejoin(landmark, lambda: (self.state_key(), *map(numbered.index, rest)))
        yield from rest
        if len(items) > 1:
            self.decider.rejoin(landmark, self.state_key)

    # Actions

    def objections(self, action: Action) -> list[Note]:
        if self.over:
            return [TableEvent.OVER(self.ending_rule)]
        player = getattr(action, "player", None)
        if player and player.lost:
            return [TableEvent.OUT(self.leaving_rule, player=player)]
        return action.objections(self)

    def take(self, action: Action) -> list[Note]:
        """Carry out an action and all that it sets off, or refuse it and return the reasons."""
        if reasons := self.objections(action):
            self.trace.refuse(action.attempt(), reasons)
            return reasons
        with suppress(GameOver):
            action.perform(self)
        return []

    # Telling games apart

    def marks(self) -> Hashable:
        """What the players can see of the game, other than cards and their own counts."""
        return ()

    def memory(self) -> Hashable:
        """What else bears on how the game goes on."""
        return ()

    def board_key(self) -> Hashable:
        """Equal for boards that players could not tell apart."""
        piles = tuple(map(_contents, self.piles()))
        players = tuple((player.lost, player.marks()) for player in self.players)
        return (piles, players, self.over, None if self.over else (self.active.seat, self.marks()))

    def state_key(self) -> Hashable:
        """Equal for games that go on alike, down to which copy of a card is where.

        That holds in a pile with no order too: a replay finds its answers by their place on offer.
        """
        places = tuple(
            tuple(c.number if c.definition else c.likeness() for c in pile) for pile in self.piles()
        )
        return (self.board_key(), places, self.memory())


def _contents(pile: Pile[Any]) -> Hashable:
    cards = Counter(
        (card.likeness(), None if card.shuffled or not pile.ordered else place)
        for place, card in enumerate(pile)
    )
    return frozenset(cards.items())
