"""From board lines to a game: checked once, then laid out afresh for each branch."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from lark import Token

from engine.kernel import CannotRule, Decider, Event, Pile, Tabletop, Trace, listed
from scenario_dsl.syntax.mistakes import Mistake, did_you_mean
from scenario_dsl.syntax.words import key, plain
from scenario_dsl.table.dialect import Assumed, BoardText, Table
from scenario_dsl.table.nodes import Detail, Entry, Row

G = TypeVar("G", bound=Tabletop[Any, Any])


def by_name(details: Iterable[Detail], repeatable: Collection[str] = ()) -> dict[str, Any]:
    """Each property's value; for a repeatable one, all its values."""
    found: dict[str, Any] = {}
    for name, value, place in details:
        if name in repeatable:
            found[name] = (*found.get(name, ()), value)
        elif name in found:
            raise Mistake(place, f"This gives the {name} twice.", "Keep one of them.")
        else:
            found[name] = value
    return found


def pile_named(game: Tabletop[Any, Any], player: Any, zone: str) -> Pile[Any] | None:
    return next((p for p in (player.piles if player else game.shared) if key(p.name) == zone), None)


class _Placing(NamedTuple):
    entry: Entry
    definition: Any
    state: tuple[Detail, ...]


class TabletopSetup(ABC, Generic[G]):
    #: The fewest and the most players.
    seats: ClassVar[tuple[int, int]]
    #: The details in brackets that give a card's state, and not what is printed on it.
    states: ClassVar[Collection[str]]
    #: The piles that hold unknown cards if the board leaves them out.
    decks: ClassVar[Collection[str]] = ("deck",)
    unknown_deck: ClassVar[int] = 20
    #: The board lines that a player may have more than one of, besides rows of cards.
    repeatable: ClassVar[Collection[str]] = ()

    def __init__(self, text: BoardText) -> None:
        self.text = text
        self.assumed: list[str] = []
        self.names: dict[str, str] = {}
        self._check_seats()
        self._on_the_spot: dict[str, tuple[Any, Any]] = {}
        seated = [(seat, row) for seat, (_, rows) in enumerate(text.seats) for row in rows]
        self._rows: list[tuple[int | None, Any]] = [*seated, *((None, r) for r in text.shared)]
        self._check_repeats()
        self._placings = {row: list(map(self._placing, row.entries)) for _, row in self._rows}
        self._check_labels()
        try:
            self._game(Decider(), Trace())  # Finds the mistakes that need a game to show them.
        except CannotRule as stop:
            raise Mistake(text.place, str(stop)) from None

    # What a game provides

    @abstractmethod
    def new_game(self, players: list[str], decider: Decider, trace: Trace) -> G: ...

    @abstractmethod
    def define(self, name: Token, details: tuple[Detail, ...]) -> Any:
        """A card that is defined on the spot."""

    @abstractmethod
    def put(self, game: G, pile: Pile[Any], definition: Any, entry: Entry) -> Any:
        """Add a card to the game, if it can lie there."""

    def mark(self, game: G, card: Any, state: Detail) -> None:
        """Give a card some of its state."""
        setattr(card, state.name, state.value)

    @abstractmethod
    def apply(self, game: G, player: Any, row: Row) -> None:
        """A board line that lists no cards, or that says more than where they lie."""

    @abstractmethod
    def finish(self, game: G) -> None:
        """Say where the game stands, and assume what was left out."""

    @abstractmethod
    def table(self, game: G) -> Table: ...

    def pile_for(self, game: G, player: Any, what: str) -> Pile[Any] | None:
        return pile_named(game, player, what)

    def known(self, entry: Entry) -> Any:
        """The definition of a card that is only named."""
        return self.text.cards.find(key(entry.name or ""))

    def known_names(self) -> Iterable[str]:
        return self.text.cards.names()

    def defines(self, printed: tuple[Detail, ...]) -> bool:
        return bool(printed)

    # Checking

    def _check_seats(self) -> None:
        (fewest, most), seats = self.seats, self.text.seats
        if not fewest <= len(seats) <= most:
            allowed = f"{fewest} to {most}" if most > fewest else most
            raise Mistake(
                seats[most][0] if seats[most:] else self.text.place,
                f"A game has {allowed} players, and this has {len(seats)}.",
                "Each has a line such as: player Ana",
            )

    def _check_repeats(self) -> None:
        said = set()
        for seat, row in self._rows:
            if row.value is not None and row.what not in self.repeatable:
                if (seat, row.what) in said:
                    raise Mistake(row.place, f"“{row.what}” is given twice.", "Keep one of them.")
                said.add((seat, row.what))

    def _placing(self, entry: Entry) -> _Placing:
        if entry.name is None:
            return _Placing(entry, None, ())
        printed = tuple(detail for detail in entry.details if detail.name not in self.states)
        state = tuple(detail for detail in entry.details if detail.name in self.states)
        definition = self._defined(entry, printed) if self.defines(printed) else self._named(entry)
        self.names[key(definition.name)] = definition.name
        return _Placing(entry, definition, state)

    def _defined(self, entry: Entry, printed: tuple[Detail, ...]) -> Any:
        name, facts = key(entry.place), [detail[:2] for detail in printed]
        if self.text.cards.find(name):
            advice = f"Brackets can give only its state: {listed(self.states, 'or')}."
            raise Mistake(printed[0].place, f"“{entry.name}” is already defined.", advice)
        if name not in self._on_the_spot:
            self._on_the_spot[name] = (self.define(entry.place, printed), facts)
        definition, earlier = self._on_the_spot[name]
        if earlier != facts:
            message = f"“{entry.name}” is defined differently above."
            raise Mistake(entry.place, message, "Give one of them another name.")
        return definition

    def _named(self, entry: Entry) -> Any:
        definition = self._on_the_spot.get(key(entry.place), [None])[0] or self.known(entry)
        if definition is None:
            otherwise = "Define it with a `card` line, or give its type in brackets after its name."
            advice = did_you_mean(entry.place, self.known_names(), otherwise)
            raise Mistake(entry.place, f"No card is called “{entry.name}”.", advice)
        return definition

    def _check_labels(self) -> None:
        for placings in self._placings.values():
            for label in filter(None, (placing.entry.label for placing in placings)):
                if key(label) in self.names:
                    raise Mistake(label, f"“{label}” already names a card.", "Use another label.")
                self.names[key(label)] = plain(label)

    # Laying out

    def lay_out(self, decider: Decider, trace: Trace) -> Table:
        return self.table(self._game(decider, trace))

    def assume(self, sentence: str, *signs: Event | str) -> None:
        """`signs` are those of `Assumed`."""
        if sentence not in self.assumed:
            self.assumed.append(Assumed(sentence, *signs))

    def gives(self, player: Any, what: str) -> bool:
        """Whether the board has such a line."""
        seat = player and player.seat
        return any(row.what == what and its_seat == seat for its_seat, row in self._rows)

    def _game(self, decider: Decider, trace: Trace) -> G:
        game = self.new_game([str(name) for name, _ in self.text.seats], decider, trace)
        rows = [(None if seat is None else game.players[seat], row) for seat, row in self._rows]
        #: The cards that each line put on the table.
        self.placed: Mapping[Row, list[Any]] = {
            row: self._place(game, player, row) for player, row in rows if row.entries
        }
        self._fill_decks(game)
        if turn := self.text.turn:
            game.active = next(p for p in game.players if p.name == turn.player)
        for player, row in rows:
            if row.value is not None or row.host:
                self.apply(game, player, row)
        self.finish(game)
        self.assume("Any other zone that is not given is empty.")
        _tell_apart(game)
        return game

    def _place(self, game: G, player: Any, row: Row) -> list[Any]:
        pile, cards = self.pile_for(game, player, row.what), []
        assert pile is not None, row.what
        for entry, definition, state in self._placings[row]:
            for _ in range(entry.copies):
                cards.append(self.put(game, pile, definition, entry))
                for detail in state:
                    self.mark(game, cards[-1], detail)
        return cards

    def _fill_decks(self, game: G) -> None:
        for pile in game.piles():
            if key(pile.name) in self.decks and not self.gives(pile.holder, key(pile.name)):
                self.assume(
                    f"{str(pile)[0].upper()}{str(pile)[1:]} is {self.unknown_deck} unknown cards."
                )
                for _ in range(self.unknown_deck):
                    self.put(game, pile, None, Entry(self.text.place, None))


def _tell_apart(game: Tabletop[Any, Any]) -> None:
    """A trace says whose a card is where two players began with one of that name."""
    named = [card for card in game.cards if card.definition and card.holder]
    holders = Counter(shown for shown, _ in {(card.shown, card.holder) for card in named})
    for card in named:
        if holders[card.shown] > 1:
            card.shown = f"{card.holder}'s {card.shown}"


def check_printed(
    name: Token, details: Sequence[Detail], states: Collection[str], types: str
) -> None:
    """A card's definition has a type, and none of what belongs to one copy on the board."""
    for detail in (detail for detail in details if detail.name in states):
        advice = "Give it in brackets, where the card is on the board."
        raise Mistake(detail.place, "This is a card's state, and is not printed on it.", advice)
    if all(detail.name != "type" for detail in details):
        raise Mistake(name, f"“{name}” has no type.", f"Start with one: {types}.")
