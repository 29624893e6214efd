"""The whole of a cost (12.3): its Nekthar, and whatever else is Exhausted, lost or given up."""

from dataclasses import dataclass, replace

from engine.kernel import Note
from engine.kravestorm import (
    damage,
    decks,
    ending,
    nekthar,
    payment,
    removal,
    selection,
    status,
    values,
)
from engine.kravestorm.action import Payment, Symbols
from engine.kravestorm.events import Ask, Flow, Why
from engine.kravestorm.fates import Fate
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.vocabulary import Costs, Decree, Do, Position, Verb
from engine.kravestorm.vocabulary.instructions import parts_of


@dataclass(frozen=True)
class Bill:
    """What a player owes for playing, activating or attacking with `card`."""

    player: Player
    card: GameObject
    nekthar: Symbols
    costs: Costs
    payment: Payment

    def _split(self) -> tuple[Payment, GameObject | None]:
        """A burial is for a hijacked Alpha if the card hijacks and no Alpha is named to pay."""
        text = parts_of(self.card.definition)
        hijacks = any(isinstance(part, Do) and part.verb is Verb.HIJACK for part in text)
        if hijacks and not any(map(nekthar.is_alpha, self.payment.sources)):
            return replace(self.payment, burying=None), self.payment.burying
        return self.payment, None

    def objections(self, game: Game, rules: str = "") -> list[Note]:
        player, card, costs = self.player, self.card, self.costs
        paying, for_hijack = self._split() if self.payment.burying else (self.payment, None)
        reasons = payment.objections(game, player, self.nekthar, paying, card, rules)
        if for_hijack:
            reasons += nekthar.cannot_bury(game, player, for_hijack, playing=for_hijack is card)
        if costs.exhaust:
            reasons += values.forbidden(game, card, Decree.CANNOT_BE_EXHAUSTED, "12.3.3")
        if needed := costs.discard + costs.bury:
            held = [c for c in decks.spare_cards(game, player) if c not in (card, paying.burying)]
            if len(held) < needed:
                reasons.append(
                    Why.TOO_FEW_CARDS("12.3.3", player=player, count=needed, has=len(held))
                )
            elif len(_buriable(game, held)) < costs.bury:
                reasons += [why for c in held for why in removal.cannot_leave(game, c, Fate.BURIED)]
        if costs.lose_hp > player.capital.hp:
            reasons.append(Why.TOO_FEW_HP("12.3.3", player=player, amount=costs.lose_hp))
        if costs.destroy_this and (stuck := removal.cannot_leave(game, card, Fate.DESTROYED)):
            reasons.append(Why.COST_CANNOT_LEAVE("12.3.3", card=card, reasons=stuck))
        return reasons

    def pay(self, game: Game, rules: str) -> None:
        player, card, costs = self.player, self.card, self.costs
        paying, for_hijack = self._split() if self.payment.burying else (self.payment, None)
        player.burial = for_hijack or player.burial
        with game.at_once():
            payment.pay(game, player, self.nekthar, paying, card, rules)
            if player.lost:
                return
            if costs.exhaust:
                rule = "16.3.4" if card.is_kraver else "23.5.1 23.5.2"
                note = Flow.EXHAUSTS_TO_PAY(rule, "12.3.5 12.3.6 3.6.1", card=card)
                status.set_position(game, card, Position.EXHAUSTED, note)
            self._from_hand(game)
            if costs.lose_hp:
                damage.lose_hp(game, player.capital, costs.lose_hp)
                ending.check_losses(game)
            if costs.destroy_this and not player.lost:
                removal.remove(game, [card], Fate.DESTROYED, "3.5.9 12.3.6")

    def _from_hand(self, game: Game) -> None:
        if self.costs.discard:
            about = Ask.DISCARD("12.3.6 3.5.10")
            cards = decks.choose_from_hand(game, self.player, self.costs.discard, about)
            decks.discard(game, self.player, cards, "3.5.10 12.3.5 12.3.6")
        if self.costs.bury:
            about = Ask.BURY("12.3.6 3.5.3")
            able = _buriable(game, decks.spare_cards(game, self.player))
            buried = game.pick(self.player, about, able, self.costs.bury, selection.reserved)
            removal.remove(game, buried, Fate.BURIED, "3.5.3 12.3.5 12.3.6")


def _buriable(game: Game, cards: list[GameObject]) -> list[GameObject]:
    return [card for card in cards if not removal.cannot_leave(game, card, Fate.BURIED)]
