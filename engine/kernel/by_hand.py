"""An instruction that a judge carries out, in place of text that the engine does not have."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.kernel.card_text import Instruction
from engine.kernel.tabletop import BaseGame
from engine.kernel.trace import Event, Note, Noteworthy

G = TypeVar("G", bound=BaseGame[Any, Any])
E = TypeVar("E")


class Judge(Noteworthy):
    """What rests on the judge, and not on the rules. It stands beside the verdict."""

    BY_HAND = "By hand, {when}, the judge carries out “{words}” {whose}"
    NOT_DONE = "The judge's “{words}” is not carried out, since {card} does not resolve"
    NO_CHANCE = "The judge's “{words}” is not carried out, since its moment does not come"
    TARGET_MOVED = (
        "{card} has gone to {pile} since it was named as a target, and the judge's line still "
        "names it: check that the ignored text would"
    )
    COST_UNKNOWN = (
        "The ability of {card} is in its ignored text, so no cost is paid but what is done by hand"
    )
    UNCHECKED = "What {card} targets is not checked against its ignored text"


class _Said(Event):
    ATTEMPT = "Nothing can be done by hand"


class _Ignored(Noteworthy):
    DOES_NOTHING = "The ignored text of {card} does nothing"


@dataclass(frozen=True, eq=False)
class ByHand(Generic[G, E]):
    """An action. Each game says how it is carried out, and what follows by its rules."""

    heading: Note
    then: Instruction
    #: Whose effect it is, and the card whose effect it is, if any.
    player: Any
    source: Any
    #: The card or player that each of its names stands for.
    pinned: Mapping[Any, Any]

    def attempt(self) -> Note:
        return _Said.ATTEMPT()

    def objections(self, game: G) -> list[Note]:
        return []

    def perform(self, game: G) -> None:
        """Carry it out by itself, with all that it sets off."""
        raise NotImplementedError

    def carry_out(self, game: G, within: E | None = None) -> None:
        """`within` is the resolving effect of which it is a part."""
        game.pinned.update(self.pinned)
        with game.under(self.heading):
            self._instruct(game, within)

    def _instruct(self, game: G, within: E | None) -> None:
        raise NotImplementedError


def do_by_hand(game: BaseGame[Any, Any], card: object, effect: object) -> bool:
    """Let the judge do what a card's ignored text says, as its effect resolves."""
    done = False
    while instruction := game.decider.by_hand(card):
        instruction.carry_out(game, effect)
        done = True
    if not done:
        game.record(_Ignored.DOES_NOTHING(card=card))
    return done
