"""Paying a cost (12.3 to 12.5): its Nekthar, and whatever else is Exhausted, lost or given up."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from engine.kernel import Note, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.costs import spending
from engine.kravestorm.costs.cards import Claims, Use, Uses, claim, paid_by, unfolded
from engine.kravestorm.costs.spending import Payment, Symbols
from engine.kravestorm.events import Ask, Flow, Gap, Why
from engine.kravestorm.queries import legality, values
from engine.kravestorm.rules import (
    Removal,
    damage,
    deck_and_hand,
    game_end,
    garrison,
    nekthar,
    status,
    zones,
)
from engine.kravestorm.state import Effect, Game, GameObject, Player
from engine.kravestorm.vocabulary import Decree, Position, Verb, Zone


class _Split(NamedTuple):
    costs: v.Costs
    #: The Nektheries, and the card to bury for the player's own Alpha.
    paying: Payment
    #: Cards for any cost that is paid with cards, and one for a cost of burying.
    given: tuple[GameObject, ...]
    to_bury: GameObject | None
    #: The card to bury if an Alpha is hijacked.
    for_hijack: GameObject | None


@dataclass(frozen=True)
class Bill:
    """What a player owes for playing, activating or attacking with `card`."""

    player: Player
    card: GameObject
    nekthar: Symbols
    costs: v.Costs = v.Costs()
    payment: Payment = Payment()
    #: The effect that is paid for, in whose text `costs.others` stand.
    effect: Effect | None = None
    #: The card is a Kraver that can enter its Garrison only if the costs take others out of it.
    needs_room: bool = False

    def _split(self) -> _Split:
        """What each card that the player has named is for."""
        sources, burying = self.payment.sources, self.payment.burying
        costs, for_hijack, to_bury = self.costs, None, None
        given: tuple[GameObject, ...] = ()
        if costs.discard or costs.bury or costs.others:
            given = tuple(card for card in sources if card.zone is not Zone.NEKTHERIES)
            sources = tuple(card for card in sources if card not in given)
        if burying and not any(source.is_alpha for source in sources):
            if costs.bury or any(v.verb_of(cost) is Verb.BURY for cost in costs.others):
                to_bury, burying = burying, None
            elif Verb.HIJACK in parts_of(self.card.definition) and not self._is_mid_effect:
                for_hijack, burying = burying, None
        if given or to_bury:
            costs = unfolded(costs)
        return _Split(costs, Payment(sources, burying), given, to_bury, for_hijack)

    @property
    def _is_mid_effect(self) -> bool:
        return self.effect is not None and self.effect.resolving

    def _taken(self, split: _Split) -> Uses:
        """The cards that are spoken for before any is chosen."""
        given_up = (split.paying.burying, self.card if self.costs.destroy_this else None)
        taken: set[Use] = {(card, None) for card in given_up if card}
        return frozenset(taken | {(self.card, Position.EXHAUSTED)} if self.costs.exhaust else taken)

    def _spare(self, taken: Uses) -> list[GameObject]:
        """The cards that cannot produce toward the cost."""
        turned = [card for card, position in taken if position]
        return turned if self._is_mid_effect else [self.card, *turned]

    def objections(self, game: Game, rules: str = "") -> list[Note]:
        player, card, costs, split = self.player, self.card, self.costs, self._split()
        taken = self._taken(split)
        reasons = spending.cannot_pay(
            game, player, self.nekthar, split.paying, self._spare(taken), rules
        )
        reasons += self._wrong_burial(game, split)
        if costs.exhaust:
            reasons += self._cannot_exhaust(game)
        reasons += self._short_hand(game, split.costs, taken)
        if costs.lose_hp > player.capital.hp:
            reasons.append(Why.TOO_FEW_HP("12.3.3", player=player, amount=costs.lose_hp))
        elif costs.lose_hp:
            reasons += values.forbidden(game, player.capital, Decree.CANNOT_LOSE_HP, "12.3.3")
        if costs.destroy_this and not card.in_play and self._is_mid_effect:
            reasons.append(Why.NOT_IN_PLAY("12.3.3", card=card))
        elif costs.destroy_this and (stuck := zones.cannot_leave(game, card, Removal.DESTROYED)):
            reasons.append(Why.COST_CANNOT_LEAVE("12.3.3", card=card, reasons=stuck))
        if not split.costs.others:
            return reasons
        with self._claims(game, split, rules) as (claims, unwanted):
            reasons += claims.each_alone(taken) or unwanted
            return reasons or claims.together(taken)

    def _wrong_burial(self, game: Game, split: _Split) -> list[Note]:
        if not (card := split.paying.burying or split.for_hijack):
            return []
        return nekthar.cannot_bury(game, self.player, card, playing=card is self.card)

    def _cannot_exhaust(self, game: Game) -> list[Note]:
        card = self.card
        reasons = values.forbidden(game, card, Decree.CANNOT_BE_EXHAUSTED, "12.3.3")
        if not card.in_play and self._is_mid_effect:
            return [Why.NOT_IN_PLAY("12.3.3", card=card)]
        if not card.is_ready and self._is_mid_effect:  # An activation has said so already.
            reasons.append(Why.NOT_READY("12.3.3 3.5.12", card=card, position=card.position))
        return reasons

    def _held(self, game: Game, taken: Uses) -> list[GameObject]:
        spare = deck_and_hand.spare_cards(game, self.player)
        return [card for card in spare if (card, None) not in taken]

    def _short_hand(self, game: Game, costs: v.Costs, taken: Uses) -> list[Note]:
        if not (needed := costs.discard + costs.bury):
            return []
        held = [card for card in self._held(game, taken) if card is not self.card]
        if len(held) < needed:
            return [Why.TOO_FEW_CARDS("12.3.3", player=self.player, count=needed, has=len(held))]
        if len(_buriable(game, held)) < costs.bury:
            return [why for card in held for why in zones.cannot_leave(game, card, Removal.BURIED)]
        return []

    def _no_room(self, game: Game, taken: Uses) -> list[Note]:
        staying = [kraver for kraver in self.player.garrison if (kraver, None) not in taken]
        return garrison.cannot_join(game, self.player, self.card, staying)

    @contextmanager
    def _claims(self, game: Game, split: _Split, rules: str) -> Iterator[tuple[Claims, list[Note]]]:
        """The costs paid with cards, and why any card that the player named is of no use."""
        effect, player = self.effect, self.player
        assert effect is not None

        def rest(taken: Uses) -> list[Note]:
            return (
                spending.cannot_pay(
                    game, player, self.nekthar, split.paying, self._spare(taken), rules
                )
                + self._short_hand(game, split.costs, taken)
                + (self._no_room(game, taken) if self.needs_room else [])
            )

        with paid_by(effect, player), game.acting(player):
            texts = (text for text in split.costs.others if isinstance(text, v.Payable))
            claims = Claims(game, effect, [claim(game, effect, t, self.card) for t in texts], rest)
            unwanted = [why for card in split.given for why in claims.name(card)]
            if split.to_bury:
                unwanted += claims.name(split.to_bury, Verb.BURY)
            yield claims, unwanted

    def pay(self, game: Game, rules: str) -> None:
        player, split = self.player, self._split()
        player.burial = split.for_hijack or player.burial
        taken = self._taken(split)
        with game.at_once(), game.acting(player):
            if not split.costs.others:
                self._pay(game, split, taken, rules, None)
                return
            with self._claims(game, split, rules) as (claims, _):
                self._pay(game, split, claims.choose(taken), rules, claims)

    def _pay(
        self, game: Game, split: _Split, taken: Uses, rules: str, claims: Claims | None
    ) -> None:
        """Cards are turned before any is given up, so that one card can serve for both."""
        player, card, costs = self.player, self.card, split.costs
        spending.pay_nekthar(
            game, player, self.nekthar, split.paying, card, self._spare(taken), rules
        )
        if player.lost:
            return
        if costs.exhaust:
            rule = "16.3.4" if card.is_kraver else "23.5.1 23.5.2"
            note = Flow.EXHAUSTS_TO_PAY(rule, "12.3.5 12.3.6 3.6.1", card=card)
            status.exhaust_as_a_cost(game, card, note)
        if claims:
            claims.pay(giving_up=False)
        self._from_hand(game, costs, taken)
        if claims:
            claims.pay(giving_up=True)
        if costs.lose_hp and damage.lose_hp(game, player.capital, costs.lose_hp) < costs.lose_hp:
            game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=[player.capital]))
        if costs.lose_hp or claims:
            game_end.check_losses(game)
        if costs.destroy_this and not player.lost:
            zones.remove(game, [card], Removal.DESTROYED, "3.5.9 12.3.6")

    def _from_hand(self, game: Game, costs: v.Costs, taken: Uses) -> None:
        player = self.player
        if costs.discard:
            about, held = Ask.DISCARD("12.3.6 3.5.10"), self._held(game, taken)
            cards = game.pick(player, about, held, costs.discard, legality.being_played)
            if deck_and_hand.discard(game, player, list(cards), "3.5.10 12.3.5 12.3.6") < len(
                cards
            ):
                game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=list(cards)))
        if costs.bury:
            about, able = Ask.BURY("12.3.6 3.5.3"), _buriable(game, self._held(game, taken))
            buried = game.pick(player, about, able, costs.bury, legality.being_played)
            zones.remove(game, buried, Removal.BURIED, "3.5.3 12.3.5 12.3.6")


def _buriable(game: Game, cards: list[GameObject]) -> list[GameObject]:
    return [card for card in cards if not zones.cannot_leave(game, card, Removal.BURIED)]
