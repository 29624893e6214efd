"""The cards that any scenario can name: `set/*.cards`, each read only when it is first needed."""

from __future__ import annotations

import re
from functools import cached_property
from pathlib import Path

from engine.fab import vocabulary as v
from engine.fab.vocabulary.words import CLASSES, TALENTS, TYPES
from engine.kernel import parts_of
from rules_text.books.plain import is_rule
from scenario_dsl.games.fab import cards
from scenario_dsl.loading.scenario import Source
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.parser import Parser
from scenario_dsl.syntax.words import key, statements
from scenario_dsl.table.dialect import Printing, SetCard

SET = Path(__file__).parent / "set"
_CARD = re.compile(r'^card "(.+?)":.*\n(?:  .*\n)*', re.MULTILINE)
_TOKEN = re.compile(r'card ".+?":[^,\n]*\btoken\b')
_ALSO_NAMED = re.compile(r'also named "(.+?)"')


class Catalogue:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._read: dict[str, cards.Versions] = {}

    @cached_property
    def _places(self) -> dict[str, tuple[Path, re.Match[str]]]:
        found = {}
        for path in sorted(SET.glob("*.cards")):
            for card in _CARD.finditer(path.read_text(encoding="utf-8")):
                for name in (card[1], *_ALSO_NAMED.findall(card[0])):
                    found[key(name)] = (path, card)
        return found

    def names(self) -> list[str]:
        return list(dict.fromkeys(card[1] for _, card in self._places.values()))

    def token_names(self) -> list[str]:
        return [card[1] for _, card in self._places.values() if _TOKEN.match(card[0])]

    def text(self, name: str) -> str:
        return self._places[key(name)][1][0]

    def find(self, name: str) -> cards.Versions | None:
        if key(name) not in self._places:
            return None
        path, card = self._places[key(name)]
        if card[1] not in self._read:
            self._read[card[1]] = self._define(path, card)
        return self._read[card[1]]

    def _define(self, path: Path, card: re.Match[str]) -> cards.Versions:
        first_line = card.string.count("\n", 0, card.start()) + 1
        try:
            head, *lines = (self._parser.parse(s, {}) for s in statements(card[0], first_line))
            return cards.define(head.name, head.properties, lines)
        except Mistake as mistake:
            raise Source(str(path), card.string.split("\n")).error(mistake) from None

    def set_cards(self) -> dict[str, SetCard]:
        """Those that the set's notes have an entry for, which leaves out most tokens."""
        listed = (name for name in self.names() if is_rule("fab", cards.card_id(name)))
        found = (_as_listed(versions) for name in listed if (versions := self.find(name)))
        return {card.id: card for card in found}


def _as_listed(versions: cards.Versions) -> SetCard:
    first = next(iter(versions.by_color.values()))
    words = sorted(first.types, key=lambda word: (word not in TALENTS, word not in TYPES, word))
    classes = [word for word in words if word in CLASSES | TALENTS]
    keywords = (part.name for part in parts_of(first.abilities) if isinstance(part, v.Keyword))
    return SetCard(
        cards.card_id(versions.name),
        versions.name,
        tuple(map(str.title, classes or ["generic"])),
        tuple(w.replace("-reaction", " reaction").title() for w in words if w not in classes),
        tuple(map(str.capitalize, dict.fromkeys(keywords))),
        tuple(map(_printing, versions.by_color.values())),
        versions.built,
    )


def _printing(card: v.CardDefinition) -> Printing:
    numbers = {stat: str(value) for stat, value in card.numbers}
    cost = (
        "X" * card.xs + numbers["cost"].removeprefix("0" * bool(card.xs))
        if "cost" in numbers
        else None
    )
    is_defined = any(getattr(ability, "everywhere", False) for ability in card.abilities)
    return Printing(
        card.color, cost, "*" if is_defined else numbers.get("power"), numbers.get("defense")
    )
