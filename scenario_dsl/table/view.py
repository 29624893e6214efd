"""A plain description of a board, so that whatever shows it need know no game."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class CardView:
    #: The same for one physical card on every board of a scenario.
    id: int
    name: str
    #: Figures by their names, in the order to show them: {"hp": 3, "max hp": 5}.
    stats: dict[str, int]
    status: str | None = None
    #: How it lies on the table, in degrees clockwise from upright.
    rotation: int = 0
    notes: tuple[str, ...] = ()
    attached: tuple["CardView", ...] = ()


@dataclass(frozen=True)
class RowStart(CardView):
    """The first card of a row within its zone, such as a chain link's attack."""

    row: str = ""


@dataclass(frozen=True)
class ZoneView:
    name: str
    cards: tuple[CardView, ...]
    unknown: int = 0
    #: Whether its cards are in play, and so worth showing in full.
    in_play: bool = False


@dataclass(frozen=True)
class PlayerView:
    name: str
    stats: dict[str, int | str]
    zones: tuple[ZoneView, ...]
    #: "won", "lost", or None while they play.
    result: str | None = None


@dataclass(frozen=True)
class BoardView:
    turn: str
    active: str
    players: tuple[PlayerView, ...]
    #: What is waiting to resolve, oldest first.
    pending: tuple[str, ...] = ()
    #: The zones that belong to no player.
    shared: tuple[ZoneView, ...] = ()


def as_json(view: Any) -> Any:
    """As `dataclasses.asdict`, which is ten times slower because it copies every value."""
    if type(view) is tuple:
        return [as_json(part) for part in view]
    if hasattr(view, "__dataclass_fields__"):
        return {name: as_json(value) for name, value in vars(view).items()}
    return view
