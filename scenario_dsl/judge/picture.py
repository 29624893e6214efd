"""A board as the parts of a picture, each marked with how it differs from an earlier board.

A picture knows no game. Parts are values, so a replay sends each once however often it recurs.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import ClassVar

from scenario_dsl.table import BoardView, CardView, PlayerView, RowStart, ZoneView


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    #: The earlier value, if it has changed.
    was: str | None


@dataclass(frozen=True)
class Piece:
    name: str
    status: str | None
    rotation: int
    figures: tuple[Figure, ...]
    #: Each note, with whether it is new.
    notes: tuple[tuple[str, bool], ...]
    attached: tuple["Piece", ...]
    #: What has changed other than its figures and new notes, in a few words each.
    marks: tuple[str, ...]
    #: The heading of the row that it starts, if it starts one.
    row: str = ""

    @property
    def changed(self) -> bool:
        figures = (figure.was is not None for figure in self.figures)
        return bool(self.marks) or any(figures) or any(new for _, new in self.notes)


@dataclass(frozen=True)
class TurnPart:
    kind: ClassVar = "turn"
    words: str
    changed: bool


@dataclass(frozen=True)
class PlayerPart:
    kind: ClassVar = "player"
    name: str
    active: bool
    result: str | None
    figures: tuple[Figure, ...]


@dataclass(frozen=True)
class ZonePart:
    kind: ClassVar = "zone"
    name: str
    in_play: bool
    pieces: tuple[Piece, ...]
    unknown: int
    unknown_before: int
    #: The names of the cards that left, each after how many of those that stayed were ahead of it.
    gone: tuple[tuple[int, str], ...]


@dataclass(frozen=True)
class StackPart:
    kind: ClassVar = "stack"
    #: Newest first, each with whether it is new.
    pending: tuple[tuple[str, bool], ...]
    gone: tuple[str, ...]


Part = TurnPart | PlayerPart | ZonePart | StackPart


@dataclass(frozen=True)
class Picture:
    turn: TurnPart
    #: The zones that belong to no player.
    shared: tuple[ZonePart, ...]
    seats: tuple[tuple[PlayerPart, tuple[ZonePart, ...]], ...]
    stack: StackPart

    @property
    def parts(self) -> list[Part]:
        """In the order of the page. Every board of a scenario has the same seats and zones."""
        parts: list[Part] = [self.turn, *self.shared]
        for player, zones in self.seats:
            parts += [player, *zones]
        return [*parts, self.stack]


@dataclass(frozen=True)
class _Place:
    card: CardView
    player: str
    zone: str
    host: int | None


def picture(board: BoardView, earlier: BoardView | None = None) -> Picture:
    earlier = earlier or board
    comparison = _Comparison(board, earlier)
    seats = (comparison.seat(*pair) for pair in zip(board.players, earlier.players, strict=True))
    turn = TurnPart(board.turn, board.turn != earlier.turn)
    shared = tuple(map(comparison.zone, board.shared, earlier.shared))
    return Picture(turn, shared, tuple(seats), _stack(board.pending, earlier.pending))


class _Comparison:
    def __init__(self, board: BoardView, earlier: BoardView) -> None:
        self._active = board.active
        self._now, self._before = _places(board), _places(earlier)

    def seat(
        self, player: PlayerView, earlier: PlayerView
    ) -> tuple[PlayerPart, tuple[ZonePart, ...]]:
        figures = _figures(player.stats, earlier.stats)
        zones = (self.zone(*pair) for pair in zip(player.zones, earlier.zones, strict=True))
        head = PlayerPart(player.name, player.name == self._active, player.result, figures)
        return head, tuple(zones)

    def zone(self, zone: ZoneView, earlier: ZoneView) -> ZonePart:
        here = {card.id for card, _ in _with_hosts(zone.cards)}
        stayed = {card.id for card in earlier.cards} & {card.id for card in zone.cards}
        gone, ahead = [], 0
        for card, _ in _with_hosts(earlier.cards):
            if card.id in stayed:
                ahead += 1
            elif card.id not in here:
                gone.append((ahead, card.name))
        orders = ([c.id for c in cards if c.id in stayed] for cards in (zone.cards, earlier.cards))
        moved = {now for now, before in zip(*orders, strict=True) if now != before}
        pieces = tuple(self._piece(card, moved=card.id in moved) for card in zone.cards)
        return ZonePart(zone.name, zone.in_play, pieces, zone.unknown, earlier.unknown, tuple(gone))

    def _piece(self, card: CardView, *, moved: bool = False) -> Piece:
        before = self._before.get(card.id)
        figures = _figures(card.stats, before.card.stats if before else {})
        old_notes = before.card.notes if before else card.notes
        notes = tuple((note, note not in old_notes) for note in card.notes)
        attached = tuple(map(self._piece, card.attached))
        marks = tuple(_marks(self._now[card.id], before, moved=moved))
        row = card.row if isinstance(card, RowStart) else ""
        return Piece(card.name, card.status, card.rotation, figures, notes, attached, marks, row)


def _marks(now: _Place, before: _Place | None, *, moved: bool) -> Iterator[str]:
    if before is None:
        yield "new"
        return
    if (now.player, now.zone) != (before.player, before.zone):
        owner = "" if before.player in ("", now.player) else f"{before.player}'s "
        yield f"from {owner}{before.zone}"
        return
    card, old = now.card, before.card
    if moved or now.host != before.host:
        yield "moved"
    if card.name != old.name:
        yield f"was {old.name}"
    if card.status != old.status:
        yield f"was {old.status}" if old.status else f"now {card.status}"
    yield from (f"no longer {note}" for note in old.notes if note not in card.notes)


def _places(board: BoardView) -> dict[int, _Place]:
    holders = [("", board.shared), *((player.name, player.zones) for player in board.players)]
    return {
        card.id: _Place(card, holder, zone.name, host)
        for holder, zones in holders
        for zone in zones
        for card, host in _with_hosts(zone.cards)
    }


def _with_hosts(
    cards: Iterable[CardView], host: int | None = None
) -> Iterator[tuple[CardView, int | None]]:
    for card in cards:
        yield card, host
        yield from _with_hosts(card.attached, card.id)


def _figures(stats: Mapping[str, object], earlier: Mapping[str, object]) -> tuple[Figure, ...]:
    before = _with_maximums(earlier)
    return tuple(
        Figure(name, value, before[name] if before.get(name, value) != value else None)
        for name, value in _with_maximums(stats).items()
    )


def _with_maximums(stats: Mapping[str, object]) -> dict[str, str]:
    """A figure and its "max" are shown as one, 3/5, to fit on a card."""
    maximums = {f"max {name}" for name in stats}
    return {
        name: f"{value}/{stats[f'max {name}']}" if f"max {name}" in stats else str(value)
        for name, value in stats.items()
        if name not in maximums
    }


def _stack(pending: tuple[str, ...], earlier: tuple[str, ...]) -> StackPart:
    unmatched, marked = list(earlier), []
    for event in pending:
        marked.append((event, event not in unmatched))
        if event in unmatched:
            unmatched.remove(event)
    return StackPart(tuple(reversed(marked)), tuple(reversed(unmatched)))
