"""The parts of a `Dialect` that are the same for every game of cards in piles."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

from engine.kernel import RuleQuestion
from rules_text.errors import InputError
from scenario_dsl.syntax.explain import Teaching
from scenario_dsl.syntax.parser import Parser

if TYPE_CHECKING:
    from scenario_dsl.editing.document import Document
    from scenario_dsl.editing.sheet import Sheet
    from scenario_dsl.table.set_cards import SetCard

GRAMMAR = Path(__file__).parent / "grammar.lark"


class TabletopDialect:
    remedy: tuple[str, ...] = ()
    zone_order: Sequence[str] = ()
    #: Why there is no deck check.
    no_deck_rules: str

    def __init__(
        self, grammar: Path, builder: object, teaching: Teaching, questions: Iterable[RuleQuestion]
    ) -> None:
        self.parser = Parser(grammar, builder, teaching, shared=GRAMMAR)
        self.questions: Mapping[str, Sequence[str]] = {q.id: q.readings for q in questions}

    def set_cards(self) -> dict[str, SetCard]:
        return {}

    def sheet(self, document: Document, spare_cards: Mapping[str, str]) -> Sheet:
        # Only the site's builder needs this, so running a scenario does not load it.
        made: Sheet = import_module(f"{type(self).__module__}.sheet").sheet(document, spare_cards)
        return made

    def check_deck(self, text: str, known_cards: Mapping[str, str]) -> NoReturn:
        raise InputError(self.no_deck_rules)
