"""The ways in which a card can leave its zone."""

from enum import Enum

from engine.kernel import Event
from engine.kravestorm.events import Change, Flow
from engine.kravestorm.vocabulary import Decree, Happening, Zone


class Fate(Enum):
    DESTROYED = (Zone.DISCARD, Happening.DESTROYED, Decree.CANNOT_BE_DESTROYED, Change.DESTROYED)
    BURIED = (Zone.BURIED, Happening.BURIED, Decree.CANNOT_BE_BURIED, Change.BURIED)
    #: A Whisper's burial once it has resolved, which goes without saying.
    SPENT = (Zone.BURIED, Happening.BURIED, Decree.CANNOT_BE_BURIED, Flow.BURIED_AFTER)
    RETURNED = (Zone.HAND, Happening.RETURNED, Decree.CANNOT_BE_RETURNED, Change.RETURNED)
    #: Put into the Discard Pile without being destroyed.
    DISCARDED = (Zone.DISCARD, None, None, Change.MOVED)
    FOUND = (Zone.HAND, None, None, Change.MOVED)
    TO_DECK = (Zone.DECK, None, None, Change.MOVED)
    REMOVED = (Zone.GONE, None, None, Change.REMOVED)

    def __init__(
        self, zone: Zone, happening: Happening | None, decree: Decree | None, event: Event
    ) -> None:
        self.zone = zone
        self.happening = happening
        self.decree = decree
        self.event = event
