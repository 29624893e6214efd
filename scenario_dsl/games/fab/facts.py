"""The facts that only this game has."""

from engine.fab import Card, Game, matching, properties
from engine.fab import vocabulary as v
from engine.fab.objects import Effect
from engine.fab.vocabulary.words import NAMED
from scenario_dsl.games.fab.references import FabReferences
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.dialect import Finding
from scenario_dsl.table.facts import Facts


class FabFacts(Facts):
    game: Game
    names: FabReferences

    def subject(self, ref: Ref) -> object:
        return self.names.object(ref)

    def _fits(self, card: Card, word: str) -> bool:
        description = v.Description((frozenset([word]),))
        effect = Effect(card, card.controller)
        return matching.fits(self.game, effect, description, card, seeing=not card.face_down)

    def is_a(self, ref: Ref, word: str) -> Finding:
        if word == "gone":
            gone = any(card.pile is self.game.gone for card in self.names.named(ref))
            return Finding(gone, "it is gone" if gone else "it still exists")
        holds = self._fits(self.card(ref), word)
        return Finding(holds, f"it is {'' if holds else 'not '}{word.replace(NAMED, 'named ')}")

    def has_keyword(self, ref: Ref, keyword: str) -> Finding:
        holds = properties.of(self.game, self.card(ref)).has(keyword)
        return Finding(holds, "it does" if holds else "it does not")

    def controls(self, ref: Ref, count: int, name: str) -> Finding:
        player = self.names.player(ref)
        own = (card for card in self.game.arena() if card.controller is player)
        actual = sum(card.printed.name.casefold() == name.casefold() for card in own)
        return Finding(actual == count, f"{player} controls {actual}")

    def has_priority(self, ref: Ref) -> Finding:
        holder = self.game.priority
        return Finding(holder is self.names.player(ref), f"{holder or 'nobody'} has it")

    def link_count(self, count: int) -> Finding:
        return Finding(len(self.game.links) == count, f"there are {len(self.game.links)}")
