"""The cards that come with a game, as plain data for their pages and for search."""

from typing import NamedTuple


class Printing(NamedTuple):
    colour: str | None
    cost: str | None
    power: str | None
    defense: str | None


class SetCard(NamedTuple):
    id: str
    name: str
    #: Its classes and talents, or "Generic".
    classes: tuple[str, ...]
    #: Its types and subtypes.
    types: tuple[str, ...]
    keywords: tuple[str, ...]
    printings: tuple[Printing, ...]
    #: Whether the engine can play it.
    built: bool
