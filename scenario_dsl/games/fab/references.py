"""What only this game names: heroes by their players, the attack, zones, names and colours."""

from collections.abc import Sequence
from typing import Any

from engine.fab import Card, Game
from engine.fab.objects import Player, Proxy
from engine.fab.vocabulary.words import COLORS
from engine.kernel import Pile
from scenario_dsl.running.open_lines import name_of
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.syntax.words import key, quote
from scenario_dsl.table.references import References, card_of


class FabReferences(References):
    game: Game

    def special(self, ref: Ref) -> Any:
        game = self.game
        waiting = [layer.card for layer in (*game.queue, *game.stack) if layer.is_attack]
        attacks = [*(link.attack.card for link in game.links), *waiting]
        return attacks[-1] if attacks and ref.special == "the attack" else ref.special

    def names(self, ref: Ref, item: Any) -> bool:
        if isinstance(item, str | Pile):
            return key(str(item)) == key(ref.name or ref.special or "")
        if ref.special == "the attack":
            return item is self.special(ref)
        card = card_of(item)
        if isinstance(card, Card) and ref.name is None and ref.special is None:
            return card.is_hero and card.controller.name == ref.player
        return super().names(ref, item)

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, Pile):
            return f"{name_of(thing.holder)}'s {thing.name.lower()} slot"
        if isinstance(thing, str):
            return thing if thing in COLORS else quote(thing)
        return super().refer(thing, items)

    def written(self, card: Any, among: Sequence[Any] | None = None) -> str:
        if card.is_hero:
            return name_of(card.controller)
        return super().written(card.source if isinstance(card, Proxy) else card, among)

    def spelling(self, card: Any) -> str:
        printed = card.printed
        if card.label or not printed.has_versions:
            return super().spelling(card)
        return f"{quote(printed.name)} ({printed.color})"

    def object(self, ref: Ref, besides: Sequence[object] = ()) -> Any:
        """A player stands for their hero. A card in the arena or on the stack is meant first."""
        thing = self.thing(
            ref,
            lambda card: card.pile is not self.game.gone,
            lambda card: card.pile.in_play or card.pile is self.game.stack_zone,
            lambda card: card.is_public,
            besides=besides,
        )
        return thing.hero if isinstance(thing, Player) else thing
