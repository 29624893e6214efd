"""What only Kravestorm names: Capitals, and the attacks, rolls and Gammas that are pending.

A card that changes zone becomes a new object (9.1.4). A name means the object that it is now.
"""

from collections.abc import Hashable, Sequence
from typing import Any

from engine.kernel import Pile, listed
from engine.kravestorm import Game
from engine.kravestorm.rules import deck_and_hand
from engine.kravestorm.state import Attack, Effect, EffectKind, GameObject, PendingRoll, Player
from engine.kravestorm.vocabulary import Zone
from scenario_dsl.syntax import UNKNOWN, Mistake, Ref, key
from scenario_dsl.table import Preference, References, name_of

#: The other name of the Alpha Nekthery.
CAPITAL_ALPHA = "capital-alpha nekthery"
_PENDING = ("the attack", "the roll", "gamma")


class NotPending(Exception):
    """A reference to an attack, a roll or a Gamma, when none is pending."""

    def __init__(self, ref: Ref) -> None:
        super().__init__(f"{ref.player}'s Gamma" if ref.player else ref.special)


class KravestormReferences(References):
    game: Game

    def every_card(self) -> list[GameObject]:
        return [card.now for card in self.game.cards]

    def card_of(self, item: Any) -> GameObject | None:
        if isinstance(item, Player | Attack | PendingRoll):
            return None
        viewpoint = getattr(item, "view", item)
        source: GameObject = getattr(viewpoint, "source", viewpoint)
        return source.card.now

    def holder_of(self, item: Any) -> Any:
        """An effect or a modifier stays with its controller, wherever its source goes."""
        return getattr(item, "view", item).controller

    def likeness(self, card: GameObject) -> Hashable:
        upgrades = tuple(upgrade.definition.name for upgrade in self.game.upgrades_on(card))
        lasting = tuple(
            (e.modifier, e.amount, e.this_turn, e.condition, e.term and e.term.key())
            for e in card.lasting
        )
        marks = (card.position, card.hp, card.pending, card.host, lasting, upgrades)
        printed = tuple(vars(card.definition).values())
        return (card.zone, card.controller, card.card.owner, printed, marks)

    # From words to things. A player and their Capital stand for each other.

    def special(self, ref: Ref) -> Any:
        if ref.special not in _PENDING:
            return self.card(ref)
        events = [event for event in self.game.stack if self.means(ref, event)]
        if not events:
            raise NotPending(ref)
        return events[-1]

    def means(self, ref: Ref, item: Any) -> bool:
        if ref.name is not None:
            is_alpha = key(ref.name) == CAPITAL_ALPHA
            return super().means(ref._replace(name="alpha nekthery") if is_alpha else ref, item)
        if isinstance(item, Player):
            return ref.player == item.name
        if ref.special == "gamma":
            is_gamma = isinstance(item, Effect) and item.kind is EffectKind.GAMMA
            return is_gamma and item.controller.name == ref.player
        if ref.player:
            return self.card_of(item) is self.players[ref.player].capital.card.now
        if ref.special == UNKNOWN:
            return super().means(ref, item)
        return isinstance(item, Attack if ref.special == "the attack" else PendingRoll)

    def named(self, ref: Ref) -> list[Any]:
        """A copy that has ceased to exist is meant only if nothing else can be."""
        found = super().named(ref)
        return [
            card for card in found if not (card.card.is_copy and card.zone is Zone.GONE)
        ] or found

    def player(self, ref: Ref) -> Any:
        return super().player(ref._replace(special=None))

    def card(self, ref: Ref, *preferences: Preference, besides: Sequence[object] = ()) -> Any:
        if ref.name is not None:
            found = self.copies(ref, *preferences)
            self.check_alike(ref, found)
        elif ref.special == UNKNOWN:
            found = [card for card in self.named(ref) if all(fits(card) for fits in preferences)]
            if not found:
                raise Mistake(ref.place, "There is no unknown card that this could be.")
        elif ref.player:
            return self.players[ref.player].capital
        else:
            raise Mistake(ref.place, f"This must be a card, not {ref.special}.")
        return next((card for card in found if card not in besides), found[0])

    def no_such_card(self, ref: Ref) -> Mistake:
        whose = f"{ref.player} has no" if ref.player else "There is no such copy of"
        holders = dict.fromkeys(card.controller for card in self.named(ref._replace(player=None)))
        advice = f"It is {listed(holders, 'or')} who has it." if holders else ""
        return Mistake(ref.place, f"{whose} “{ref.name}” at this point.", advice)

    def not_on_offer(self, ref: Ref) -> Any:
        if ref.name is not None:
            return self.copies(ref, lambda card: card.in_play)[0]
        try:
            return super().not_on_offer(ref)
        except NotPending as absent:
            return str(absent)

    # From things to words

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, Attack | PendingRoll):
            return "the attack" if isinstance(thing, Attack) else "the roll"
        card = self.card_of(thing)
        if card is None or card.is_unknown:
            return super().refer(thing, [])
        siblings = [item for item in items if self.card_of(item) is card]
        if card.is_capital and len(siblings) == 1:
            return self.written(card)
        copies = {other for other in map(self.card_of, items) if other and not other.label}
        copies = {other for other in copies if other.definition.name == card.definition.name}
        # Each place in a Garrison is different.
        told_by = id if card.zone is Zone.GARRISON else self.likeness
        name = self.as_copy(card) if len(set(map(told_by, copies))) > 1 else self.spelling(card)
        return f"{name} effect {siblings.index(thing) + 1}" if len(siblings) > 1 else name

    def written(self, card: GameObject, among: Sequence[Any] | None = None) -> str:
        if card.is_capital:
            return f"{name_of(card.card.owner)}'s capital"
        return super().written(card, among)

    def rivals(self, card: GameObject, among: Sequence[GameObject]) -> list[GameObject]:
        name = key(card.names()[0])
        return [other for other in among if other is not card and name in map(key, other.names())]

    # Cards and piles in sentences

    def has_word_for(self, pile: Pile[Any]) -> bool:
        return pile.name not in (Zone.UPGRADES, Zone.GONE)

    def whereabouts(self, card: GameObject) -> str:
        """An Upgrade-Nekthery has a host, yet stands with the Nektheries."""
        return f"in {card.pile}" if card.zone is Zone.NEKTHERIES else super().whereabouts(card)

    where_to_look = whereabouts

    def in_words(self, cards: Sequence[GameObject]) -> str:
        return listed(deck_and_hand.counted(list(cards)))
