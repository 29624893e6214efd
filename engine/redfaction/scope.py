"""What each word of card text can act on.

Text that could never fit is refused when its card is read. A thing that turns out not to fit gets
a step that says so. Both go by this one table.
"""

from __future__ import annotations

from typing import NamedTuple

from engine.redfaction import vocabulary as v
from engine.redfaction.vocabulary import CardType, Moment, Stat

PLAYER = "player"
IN_PLAY = frozenset([CardType.CHARACTER, CardType.ROOM, CardType.NANO])
ON_THE_STACK = frozenset([CardType.EVENT, CardType.INTERRUPT])
_CHARACTER, _ROOM = frozenset([CardType.CHARACTER]), frozenset([CardType.ROOM])


class Need(NamedTuple):
    #: What is done, and to what it can be done, as in "only {what} can {verb}".
    verb: str
    what: str
    example: str
    #: Card types, or `PLAYER`.
    kinds: frozenset[str] = _CHARACTER


def _of_character(verb: str, example: str) -> Need:
    return Need(verb, "a Character in play", example)


STATS = {
    **{
        stat: _of_character(f"have {stat.upper()}", f"each character gets +1 {stat}")
        for stat in (Stat.STR, Stat.DEX, Stat.INT, Stat.CON)
    },
    Stat.CHECK: Need("have a check", "a Room in a base", "each room gets +1 check", _ROOM),
    Stat.DAMAGE: _of_character("take damage", "deal 1 damage to target character"),
}
_HEAL = _of_character("be healed", "heal target character by 1")
_VERBS = {
    "destroy": Need(
        "be destroyed", "a card in play", "destroy target room, or: cancel target event", IN_PLAY
    ),
    "cancel": Need(
        "be cancelled",
        "an Event or an Interrupt on the Stack",
        "cancel target event, or: destroy target character",
        ON_THE_STACK,
    ),
    **{
        end: Need("move", "a Character or a Room in play", f"move a room {end}", _CHARACTER | _ROOM)
        for end in ("to the front", "to the back")
    },
    **{
        verb: Need(verb, "a player in the game", f"target opponent {verb}s 1", frozenset([PLAYER]))
        for verb in ("draw", "discard")
    },
}
#: What each moment that an Interrupt can wait for happens to.
MOMENTS = {
    **{
        moment: Need("do that", "a Character", f"condition: a character {moment}")
        for moment in Moment
    },
    Moment.BUILT: Need("be built", "a Room", "condition: a room is built", _ROOM),
    Moment.PLAYED: Need(
        "be played",
        "a card from the Main Deck",
        "condition: a room is built",
        frozenset(CardType) - _ROOM,
    ),
}


def object_of(instruction: object) -> tuple[v.Selector, Need] | None:
    """The words for what an instruction acts on, and what that must be."""
    match instruction:
        case v.Modify(cards, stat):
            return cards, STATS[stat]
        case v.Deal(_, cards):
            return cards, STATS[Stat.DAMAGE]
        case v.Heal(cards):
            return cards, _HEAL
        case v.Do(verb, things) | v.ForPlayer(things, verb):
            return things, _VERBS[verb]
    return None
