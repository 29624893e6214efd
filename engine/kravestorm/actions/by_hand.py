"""An instruction that a judge carries out, and what follows from it by the rules."""

from engine import kernel
from engine.kravestorm.effects import performs
from engine.kravestorm.events import Aside
from engine.kravestorm.queries import targets
from engine.kravestorm.rules import resolution, triggers
from engine.kravestorm.state import Action, Effect, EffectKind, Game


class ByHand(kernel.ByHand[Game, Effect], Action):
    #: In a Reaction Window it takes effect at once, and is nobody's response.
    keeps_priority = True

    def perform(self, game: Game) -> None:
        held = triggers.held(game)
        self.carry_out(game)
        resolution.process_triggers(game, held)

    def _instruct(self, game: Game, within: Effect | None) -> None:
        if within:
            effect = within.derive(within.kind, within.controller, self.then)
        else:
            source = self.source or self.player.capital
            effect = Effect(EffectKind.BY_HAND, source, self.player, self.then)
        named = {words: (thing,) for words, thing in self.pinned.items()}
        effect.chosen = {**named}
        if reasons := targets.objections(game, effect):
            game.record(Aside.NOT_PENDING(effect=effect, reasons=reasons))
            return
        targets.choose(game, effect)
        effect.chosen |= named  # What is named is not targeted.
        game.carry_out(effect)


@performs(kernel.IgnoredText)
def _ignored_text(game: Game, effect: Effect, _: kernel.IgnoredText) -> int:
    return kernel.do_by_hand(game, effect.source, effect)
