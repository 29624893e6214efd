"""What only this game names: realms and stones."""

from collections.abc import Sequence
from typing import Any

from engine import wonders as w
from engine.wonders.game import Realm
from scenario_dsl.running.open_lines import name_of
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.references import References


class WondersReferences(References):
    game: w.Game

    def special(self, ref: Ref) -> Any:
        return next((r for r in self.game.realms if str(r) == ref.special), ref.special)

    def names(self, ref: Ref, item: Any) -> bool:
        if isinstance(item, Realm | w.Stone):
            return ref.special == str(item)
        return super().names(ref, item)

    def refer(self, thing: Any, items: Sequence[Any]) -> str:
        if isinstance(thing, w.Stone) and thing.holder:
            return f"{name_of(thing.holder)}'s stone"
        return str(thing) if isinstance(thing, Realm | w.Stone) else super().refer(thing, items)
