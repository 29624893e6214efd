"""An instruction that a judge carries out, and the deaths and victories that follow from it."""

from dataclasses import replace

from engine import kernel
from engine.redfaction.game import Card, Effect, Game
from engine.redfaction.vocabulary import CardDefinition, CardType


class _StandIn(Card):
    """The source of an effect that comes from no card. It lies in no pile of the game's."""

    number, shown, pile = -1, "the judge's instruction", kernel.Pile("Nowhere")

    @property
    def rule(self) -> str:
        return ""


class ByHand(kernel.ByHand[Game, Effect]):
    def perform(self, game: Game) -> None:
        self.carry_out(game)

    def _instruct(self, game: Game, within: Effect | None) -> None:
        source = self.source or _StandIn(CardDefinition(_StandIn.shown, CardType.EVENT))
        effect = replace(within) if within else Effect(source, self.player, host=source.host)
        game.perform(effect, self.then)
