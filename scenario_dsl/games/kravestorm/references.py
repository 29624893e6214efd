"""What a name in a script means in the game as it stands, and the name for a given thing."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any

from engine.kernel import listed
from engine.kravestorm import Game
from engine.kravestorm.state.objects import Card, GameObject, Player
from engine.kravestorm.state.pending import Attack, Effect, Kind, PendingRoll, Thing
from engine.kravestorm.vocabulary import CardType, Zone
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import UNKNOWN, Ref
from scenario_dsl.syntax.words import key, quote
from scenario_dsl.table.references import name_of

Preference = Callable[[GameObject], bool]


class Absent(Exception):
    """A reference to an attack, a roll or a Gamma, when none is pending."""

    def __init__(self, ref: Ref) -> None:
        super().__init__(f"{ref.player}'s Gamma" if ref.player else ref.special)


class References:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.players = {player.name: player for player in game.players}

    @cached_property
    def _by_name(self) -> dict[str, list[Card]]:
        by_name: dict[str, list[Card]] = {}
        for card in self.game.cards:
            if card.definition.type is not CardType.UNKNOWN:
                for name in filter(None, (card.definition.name, card.label)):
                    by_name.setdefault(key(name), []).append(card)
        return by_name | {"capital-alpha nekthery": by_name.get("alpha nekthery", [])}

    def all_named(self, name: str) -> list[GameObject]:
        return [card.now for card in self._by_name.get(key(name), [])]

    def named(self, ref: Ref) -> list[GameObject]:
        """Every card that a quoted name could mean."""
        found = [
            card for card in self.all_named(ref.name or "") if ref.copy in (None, card.card.copy)
        ]
        return [card for card in found if ref.player in (None, card.controller.name)]

    def copies(self, ref: Ref, *preferences: Preference) -> list[GameObject]:
        """The cards meant, narrowed by each preference that leaves some."""
        found = self.named(ref)
        if not found:
            whose = f"{ref.player} has no" if ref.player else "There is no such copy of"
            holders = [str(card.controller) for card in self.named(ref._replace(player=None))]
            advice = f"It is {listed(dict.fromkeys(holders), 'or')} who has it." if holders else ""
            raise Mistake(ref.place, f"{whose} “{ref.name}” at this point.", advice)
        labelled = key(ref.name or "")
        preferences += (lambda card: key(card.card.label or labelled) == labelled,)
        for prefer in preferences:
            found = [card for card in found if prefer(card)] or found
        return found

    def card(
        self, ref: Ref, *preferences: Preference, besides: Sequence[object] = ()
    ) -> GameObject:
        """The one card meant. `besides` are copies that the same list has already named."""
        if ref.special == UNKNOWN:
            unknown = (card.now for card in self.game.cards if card.now.is_unknown)
            found = [card for card in unknown if all(prefer(card) for prefer in preferences)]
            if not found:
                raise Mistake(ref.place, "There is no unknown card that this could be.")
            return next((card for card in found if card not in besides), found[0])
        if ref.name is None:
            if ref.player is None:
                raise Mistake(ref.place, f"This must be a card, not {ref.special}.")
            return self.players[ref.player].capital
        found = self.copies(ref, *preferences)
        self.check_alike(ref, found)
        return next((card for card in found if card not in besides), found[0])

    def check_alike(
        self,
        ref: Ref,
        cards: list[GameObject],
        alike: Callable[[GameObject], Hashable] | None = None,
    ) -> None:
        if len(cards) > 1 and len(set(map(alike or self._state, cards))) > 1:
            options = listed(
                (f"{as_copy(card.card)} ({whereabouts(card)})" for card in cards), "or"
            )
            advice = f"Write {options}; or say whose it is, or label it on the board with `as`."
            raise Mistake(
                ref.place, f"“{ref.name}” could mean {len(cards)} different cards.", advice
            )

    def _state(self, card: GameObject) -> Hashable:
        upgrades = tuple(upgrade.definition.name for upgrade in self.game.upgrades_on(card))
        lasting = tuple((e.modifier, e.amount, e.this_turn, e.condition) for e in card.lasting)
        marks = (card.position, card.hp, card.pending, card.host, lasting, upgrades)
        printed = tuple(vars(card.definition).values())
        return (card.zone, card.controller, card.card.owner, printed, marks)

    def thing(self, ref: Ref, *preferences: Preference, besides: Sequence[object] = ()) -> Thing:
        if ref.special in ("the attack", "the roll", "gamma"):
            events = [event for event in self.game.stack if is_event(ref, event)]
            if not events:
                raise Absent(ref)
            return events[-1]
        if ref.name is None and ref.special is None and ref.player:
            return self.players[ref.player]
        return self.card(ref, *preferences, besides=besides)

    def among(self, ref: Ref, items: Sequence[Any]) -> list[Any]:
        """The items that a reference names; a card's name also names its effects and modifiers."""
        found = [item for item in items if self.names(ref, item)]
        if ref.effect:
            return found[ref.effect - 1 : ref.effect]
        if ref.name is None:
            return found
        exact = [item for item in found if key(_card_of(item).label or ref.name) == key(ref.name)]
        found = exact or found
        self.check_alike(ref, list(dict.fromkeys(_card_of(item).now for item in found)))
        return found

    def names(self, ref: Ref, item: Any) -> bool:
        if isinstance(item, Player):
            return ref.player == item.name and ref.name is None
        if ref.special == UNKNOWN:
            return isinstance(item, GameObject) and item.is_unknown
        if ref.special in ("the attack", "the roll", "gamma"):
            return is_event(ref, item)
        if isinstance(item, Attack | PendingRoll):
            return False
        card = _card_of(item)
        if ref.name is None:
            return ref.player is not None and card is self.players[ref.player].capital.card
        holder = getattr(item, "view", item).controller
        by_name = card in self._by_name.get(key(ref.name), ())
        return by_name and ref.copy in (None, card.copy) and ref.player in (None, holder.name)

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, Player):
            return name_of(thing)
        if isinstance(thing, Attack | PendingRoll):
            return "the attack" if isinstance(thing, Attack) else "the roll"
        card = _card_of(thing)
        if card.definition.type is CardType.UNKNOWN:
            return "an unknown card"
        with_cards = [item for item in items if not isinstance(item, Player | Attack | PendingRoll)]
        siblings = [item for item in with_cards if _card_of(item) is card]
        if card.definition.type is CardType.CAPITAL and len(siblings) == 1:
            return f"{name_of(card.owner)}'s capital"
        name = quote(card.label or card.definition.name)
        rivals = [
            c
            for c in map(_card_of, with_cards)
            if c.definition.name == card.definition.name and not c.label
        ]
        if (not card.label and len({self._state(rival.now) for rival in rivals}) > 1) or (
            not card.label and card.now.zone is Zone.GARRISON and len(set(rivals)) > 1
        ):
            name = as_copy(card)
        return name if len(siblings) == 1 else f"{name} effect {siblings.index(thing) + 1}"


def _card_of(item: Any) -> Card:
    """The card that an object, an effect or a modifier is, or comes from."""
    holder = getattr(item, "view", item)
    card: Card = getattr(holder, "source", holder).card
    return card


def as_copy(card: Card) -> str:
    return quote(card.label) if card.label else f"{quote(card.definition.name)} copy {card.copy}"


def is_event(ref: Ref, event: object) -> bool:
    if ref.special == "gamma":
        return (
            isinstance(event, Effect)
            and event.kind is Kind.GAMMA
            and event.controller.name == ref.player
        )
    return isinstance(event, Attack if ref.special == "the attack" else PendingRoll)


def whereabouts(card: GameObject) -> str:
    if card.zone is Zone.GONE:
        return "out of the game"
    if card.zone is Zone.UPGRADES:
        return f"attached to {card.host}"
    return f"in {card.controller}'s {card.zone}"
