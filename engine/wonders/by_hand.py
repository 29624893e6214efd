"""An instruction that a judge carries out. It takes nobody's turn."""

from engine import kernel
from engine.wonders import resolution
from engine.wonders.game import Card, Effect, Game
from engine.wonders.vocabulary import CardDefinition, CardType

_NO_CARD = CardDefinition("the judge's instruction", CardType.SPELL)


class ByHand(kernel.ByHand[Game, Effect]):
    def perform(self, game: Game) -> None:
        self.carry_out(game)
        resolution.resolve(game)

    def _instruct(self, game: Game, within: Effect | None) -> None:
        source = self.source or self._stand_in()
        effect = Effect(source, self.player, game.realm_of(source), self.then, it=[source])
        game.perform(effect, self.then)

    def _stand_in(self) -> Card:
        """The source of an effect that comes from no card. It lies in no pile of the game's."""
        card = Card(_NO_CARD, self.player)
        card.number, card.shown, card.pile = -1, _NO_CARD.name, kernel.Pile("Abyss", self.player)
        return card
