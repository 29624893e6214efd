"""What only this game names: the attacker."""

from typing import Any

from engine import redfaction as r
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.references import References


class RedFactionReferences(References):
    game: r.Game

    def special(self, ref: Ref) -> Any:
        return self.game.attack.attacker if self.game.attack else ref.special

    def names(self, ref: Ref, item: Any) -> bool:
        return (
            item is self.special(ref) if ref.special == "the attacker" else super().names(ref, item)
        )
