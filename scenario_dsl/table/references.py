"""What a name in a script means in the game as it stands, and the name for a given thing."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from engine.kernel import Card, Player, Tabletop, listed
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import UNKNOWN, Ref
from scenario_dsl.syntax.words import is_one_word, key, quote

Preference = Callable[[Any], bool]


def name_of(player: object) -> str:
    """A player as a script names them."""
    return str(player) if is_one_word(str(player)) else quote(str(player))


class References:
    def __init__(self, game: Tabletop[Any, Any]) -> None:
        self.game = game
        self.players = {player.name: player for player in game.players}

    # A game adds what it names in its own words by extending these three.

    def special(self, ref: Ref) -> Any:
        """What such words mean, or else words for a refusal to use."""
        raise Mistake(ref.place, f"This must be a card, not {ref.special}.")

    def names(self, ref: Ref, item: Any) -> bool:
        """A card's name also names whatever has it as its `source`."""
        if isinstance(item, Player):
            return ref.player == item.name and ref.name is None and ref.special is None
        card = card_of(item)
        if card is None or ref.name is None:
            return ref.special == UNKNOWN and card is not None and card.definition is None
        return (
            key(ref.name) in map(key, card.names())
            and ref.copy in (None, card.copy)
            and ref.player in (None, card.holder and card.holder.name)
        )

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, Player):
            return name_of(thing)
        card = card_of(thing)
        assert card is not None
        siblings = [item for item in items if card_of(item) is card]
        name = self.written(card, [rival for item in items if (rival := card_of(item))])
        return f"{name} effect {siblings.index(thing) + 1}" if siblings[1:] else name

    # From words to things

    def player(self, ref: Ref) -> Any:
        if ref.name is not None or ref.special or ref.player is None:
            raise Mistake(ref.place, "This can be said only of a player.")
        return self.players[ref.player]

    def named(self, ref: Ref) -> list[Any]:
        return [card for card in self.game.cards if self.names(ref, card)]

    def copies(self, ref: Ref, *preferences: Preference) -> list[Any]:
        """The cards meant, narrowed by each preference that leaves some."""
        found = self.named(ref)
        if not found:
            whose = f"{ref.player} has no" if ref.player else "There is no"
            what = f"“{ref.name}”" if ref.name else "unknown card"
            raise Mistake(ref.place, f"{whose} {what} at this point.")
        preferences += (partial(_answers_exactly, ref),)
        for prefer in preferences:
            found = [card for card in found if prefer(card)] or found
        return found

    def card(self, ref: Ref, *preferences: Preference, besides: Sequence[object] = ()) -> Any:
        """The one card meant. `besides` are copies that the same line has already named."""
        if ref.name is None and ref.special != UNKNOWN:
            raise Mistake(ref.place, f"This must be a card, not {ref.special or 'a player'}.")
        found = self.copies(ref, *preferences, lambda card: card not in besides)
        if ref.name:
            self.check_alike(ref, found)
        return found[0]

    def cards(self, refs: Sequence[Ref], *preferences: Preference, besides: Any = None) -> Any:
        found: list[Any] = []
        for ref in refs:
            found.append(self.card(ref, *preferences, besides=[besides, *found]))
        return tuple(found)

    def thing(self, ref: Ref, *preferences: Preference, besides: Sequence[object] = ()) -> Any:
        if ref.special and ref.special != UNKNOWN:
            return self.special(ref)
        if ref.name is None and ref.special is None:
            return self.player(ref)
        return self.card(ref, *preferences, besides=besides)

    def things(self, refs: Sequence[Ref], *preferences: Preference) -> tuple[Any, ...]:
        found: list[Any] = []
        for ref in refs:
            found.append(self.thing(ref, *preferences, besides=found))
        return tuple(found)

    def check_alike(self, ref: Ref, cards: Sequence[Any]) -> None:
        if len({self.game.likeness(card) for card in cards}) > 1:
            options = listed((f"{self._as_copy(card)} (in {card.pile})" for card in cards), "or")
            advice = f"Write {options}; or say whose it is, or label it on the board with `as`."
            message = f"“{ref.name}” could mean {len(cards)} different cards."
            raise Mistake(ref.place, message, advice)

    def find(self, ref: Ref, items: Sequence[Any]) -> list[Any]:
        """Those of the items that it names; or else what it names, for a refusal to say why not."""
        found = [item for item in items if self.names(ref, item)]
        if ref.effect:
            found = found[ref.effect - 1 : ref.effect]
        elif ref.name and found and all(map(card_of, found)):
            found = [item for item in found if _answers_exactly(ref, card_of(item))] or found
            self.check_alike(ref, list(dict.fromkeys(map(card_of, found))))
        if found:
            return found
        if ref.name:
            return self.named(ref)[:1] or [ref.name]
        return [Card.shown if ref.special == UNKNOWN else self.thing(ref)]

    # From things to words

    def spelling(self, card: Any) -> str:
        return quote(card.names()[0])

    def _as_copy(self, card: Any) -> str:
        return self.spelling(card) + f" copy {card.copy}" * (not card.label)

    def written(self, card: Any, among: Sequence[Any] | None = None) -> str:
        """The shortest reference that tells a card from the others."""
        if card.definition is None:
            return "an unknown card"
        name, likeness = card.names()[0], self.game.likeness
        rivals = [
            other
            for other in (self.game.cards if among is None else among)
            if other.names()[:1] == [name] and likeness(other) != likeness(card)
        ]
        if not rivals:
            return self.spelling(card)
        if card.holder and all(rival.holder is not card.holder for rival in rivals):
            return f"{name_of(card.holder)}'s {self.spelling(card)}"
        return self._as_copy(card)


def card_of(item: Any) -> Card[Any] | None:
    """The card that something is, or comes from."""
    card = item if isinstance(item, Card) else getattr(item, "source", None)
    return card if isinstance(card, Card) else None


def _answers_exactly(ref: Ref, card: Any) -> bool:
    """A plain name prefers the copies that have no label."""
    return not card.label or key(card.label) == key(ref.name or "")
