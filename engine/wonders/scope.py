"""What each word of card text can act on.

Text that could never fit is refused when its card is read. A thing that turns out not to fit gets
a step that says so. Both go by this one table.
"""

from __future__ import annotations

from typing import NamedTuple

from engine.wonders import vocabulary as v
from engine.wonders.vocabulary import CardType, Moment, Trait

ANY_CARD = frozenset(CardType)
PERMANENTS = ANY_CARD - {CardType.SPELL}
WONDERS = frozenset([CardType.WONDER])
REALM = frozenset(["realm"])
OUT_OF_PLAY = frozenset(["hand", "abyss", "deck"])
ANYWHERE = REALM | OUT_OF_PLAY


class Need(NamedTuple):
    #: What is done, and to what it can be done, as in "only {what} can {verb}".
    verb: str
    what: str
    example: str
    types: frozenset[CardType] = frozenset()
    zones: frozenset[str] = REALM
    players: bool = False
    #: It can be put on a card ahead of time, to apply once that card is played.
    waits: bool = False


def _of_player(verb: str, example: str) -> Need:
    return Need(verb, "a player", example, players=True)


def _in_realm(verb: str, example: str, *, waits: bool = False) -> Need:
    return Need(verb, "a card in a realm", example, PERMANENTS, waits=waits)


def _of_wonder(verb: str, example: str, *, players: bool = False) -> Need:
    what = "a player or " * players + "a Wonder in a realm"
    return Need(verb, what, example, WONDERS, players=players, waits=True)


def _unplayed(verb: str, example: str) -> Need:
    return Need(verb, "a card that is not in play", example, ANY_CARD, OUT_OF_PLAY)


POWER = Need("have power", "a Wonder", "the power of this", WONDERS, ANYWHERE)
STONES = _of_player("hold stones", "the stones of you")
COUNTED = Need("be counted", "a card", "the number of spells in your abyss", ANY_CARD, ANYWHERE)
_MOVE = _in_realm("move", "move target wonder to an adjacent realm")
_COUNTERS = _in_realm("get counters", "put +1 counter on target wonder")
_PLAY = _unplayed("be played", "play a wonder in your hand")
_VERBS = {
    "destroy": _in_realm("be destroyed", "destroy target wonder"),
    "tap": _in_realm("be tapped", "tap target wonder"),
    "untap": _in_realm("be untapped", "untap target wonder"),
    "return": Need(
        "return to a hand",
        "a card that is not in a hand",
        "return a spell in your abyss",
        ANY_CARD,
        ANYWHERE - {"hand"},
    ),
    "draw": _of_player("draw", "you draw 1"),
    "discard": _of_player("discard", "your opponent discards 1"),
    **{
        gain: _of_player(f"gain {gain}", f"you gain 2 {gain}")
        for gain in ("energy", "actions", "free attacks")
    },
}
TRAITS = {
    Trait.POWER: _of_wonder("get power", "friendly wonders get +1 power"),
    Trait.POWER_EQUALS: _of_wonder("have its power set", "enemy wonders have power equal to 1"),
    Trait.KEYWORD: _of_wonder("use Flying or Deathstrike", "friendly wonders get flying"),
    Trait.CANNOT_ATTACK: _of_wonder("be kept from attacking", "you cannot attack", players=True),
    Trait.COST: _unplayed("cost more or less", "all cards in your hand cost 1 less"),
    Trait.NULLIFIED: _in_realm("be nullified", "nullify all lands", waits=True),
    Trait.STONE: _in_realm("be a stone", "this is a stone", waits=True),
    Trait.LINK: _of_player("have a link", 'you have a link to "Tide"'),
    Trait.PLAYS_FROM_DECK: _of_player("play from a deck", "you can play from the top of the deck"),
}
#: What `whenever` and `if … would` can watch.
WATCHED: dict[str, Need] = {
    Moment.ATTACK: _of_wonder("attack", "whenever a friendly wonder attacks", players=True),
    Moment.PLAY: Need("be played", "a card", "whenever a spell is played", ANY_CARD, ANYWHERE),
    Moment.DESTROYED: _in_realm("be destroyed", "whenever an enemy wonder is destroyed"),
    Moment.SEIZE: _of_player("seize a stone", "whenever you seize a stone"),
    "be destroyed": _in_realm("be destroyed", "if this would be destroyed"),
    "draw": _of_player("draw", "if you would draw"),
}


def object_of(instruction: v.Instruction) -> tuple[v.Selector, Need] | None:
    """The words for what an instruction acts on, and what that must be."""
    match instruction:
        case v.Apply(lasting):
            return lasting.subject, TRAITS[lasting.trait]
        case v.ForPlayer(things, verb) | v.Do(verb, things):
            return things, _VERBS[verb]
        case v.Move(cards):
            return cards, _MOVE
        case v.PutCounters(_, _, cards):
            return cards, _COUNTERS
        case v.PlayCard(card):
            return card, _PLAY
    return None
