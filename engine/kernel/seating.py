"""The order of the players round the table."""

from typing import Generic, Protocol, TypeVar


class Seated(Protocol):
    seat: int
    lost: bool


P = TypeVar("P", bound=Seated)


class Seating(Generic[P]):
    #: Clockwise, each at the index of their seat, with those who have lost.
    players: list[P]

    @property
    def remaining(self) -> list[P]:
        return [player for player in self.players if not player.lost]

    def clockwise_from(self, player: P) -> list[P]:
        """The remaining players, starting with `player` if they are one."""
        seats = self.players[player.seat :] + self.players[: player.seat]
        return [other for other in seats if not other.lost]

    def opponents(self, player: P) -> list[P]:
        return [other for other in self.clockwise_from(player) if other is not player]
