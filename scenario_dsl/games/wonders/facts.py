"""The facts that only this game has."""

from engine import wonders as w
from scenario_dsl.games.wonders import verdicts
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.dialect import Finding
from scenario_dsl.table.facts import Facts


class WondersFacts(Facts):
    game: w.Game

    def has_stones(self, ref: Ref, count: int, realm: int | None) -> Finding:
        realms = [self.game.realms[realm - 1]] if realm else self.game.realms
        actual = sum(verdicts.held(self.game, self.names.player(ref), each) for each in realms)
        return Finding(actual == count, f"{ref.player} has {actual}")

    def round_is(self, number: int) -> Finding:
        return Finding(self.game.round == number, f"it is {self.table.steps()[0]}")
