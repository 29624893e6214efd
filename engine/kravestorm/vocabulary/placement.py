"""Where each piece stands in an ability, for what depends on the words around it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, is_dataclass, replace
from functools import lru_cache

from engine.kravestorm.vocabulary import trees


@dataclass(frozen=True, eq=False)
class Place:
    piece: object
    #: The piece that it is in, the field that holds it there, and its index if that is a tuple.
    outer: Place | None = None
    field: str = ""
    index: int = 0

    def outward(self) -> Iterator[tuple[Place, str]]:
        """Each piece around this one, the innermost first, with its field that leads here."""
        place = self
        while place.outer:
            yield place.outer, place.field
            place = place.outer

    def is_in(self, other: Place) -> bool:
        return other is self or any(outer is other for outer, _ in self.outward())

    def shared_with(self, other: Place) -> Place:
        """The innermost piece that both are in."""
        return next(at for at in (self, *(at for at, _ in self.outward())) if other.is_in(at))

    def around(self, *kinds: type) -> Place | None:
        """The innermost piece of these kinds that this one is in."""
        return next((at for at, _ in self.outward() if isinstance(at.piece, kinds)), None)

    def targets_around(self) -> list[Place]:
        return [outer for outer, _ in self.outward() if trees.is_target(outer.piece)]


@lru_cache(maxsize=1024)
def places(text: object) -> tuple[Place, ...]:
    """Every piece in the order of the text. An ability that it grants is a text of its own."""
    return tuple(_from(Place(text)))


def _from(place: Place) -> Iterator[Place]:
    yield place
    if not is_dataclass(place.piece) or isinstance(place.piece, trees.Granted):
        return
    for field, value in vars(place.piece).items():
        for index, piece in enumerate(value if type(value) is tuple else (value,)):
            if piece is not None:
                yield from _from(Place(piece, place, field, index))


def pieces(text: object) -> list[object]:
    return [place.piece for place in places(text)]


def rewritten(text: object, change: Callable[[Place, object], object]) -> object:
    """The text with each piece changed, given its place and what its own parts have made of it."""
    changes: dict[Place, dict[str, object]] = {}
    new = text
    for place in reversed(places(text)):
        new = place.piece
        if place in changes:
            assert is_dataclass(new) and not isinstance(new, type)
            new = replace(new, **changes[place])
        new = change(place, new)
        if new is not place.piece and place.outer:
            fields = changes.setdefault(place.outer, {})
            old = fields.get(place.field, getattr(place.outer.piece, place.field))
            if type(old) is tuple:
                fields[place.field] = (*old[: place.index], new, *old[place.index + 1 :])
            else:
                fields[place.field] = new
    return new
