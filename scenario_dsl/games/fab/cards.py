"""Puts a card's lines together, once for each colour that it comes in."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.vocabulary.abilities import understood
from engine.fab.vocabulary.scope import Senseless
from engine.fab.vocabulary.words import CLASSES, COLORS, TALENTS, TYPES
from engine.kernel import parts_of
from rules_text.books import is_rule
from rules_text.model import slug
from scenario_dsl.loading.scenario import Source
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Detail
from scenario_dsl.syntax.parser import Parser
from scenario_dsl.syntax.words import key, plain, statements
from scenario_dsl.table.cards import Printing, SetCard, by_name, check_printed

STATES = ("tapped", "face-down", "face-up", "counters")
_NUMBERS = ("cost", "pitch", "power", "defense", "life", "intellect")
_HERO = {"life": 20, "intellect": 4}


class Line(NamedTuple):
    """One ability line, which "if … else" makes two abilities of."""

    abilities: tuple[v.Ability, ...]
    notes: tuple[Token, ...]


class Versions(NamedTuple):
    name: str
    by_color: dict[str | None, v.CardDefinition]
    built: bool = True
    #: What the card data says against the figures that are used.
    disputed: tuple[str, ...] = ()


def card_id(name: str) -> str:
    return slug(plain(name).replace("'", ""))


def define(name: Token, details: Sequence[Detail], lines: Sequence[Any] = ()) -> Versions:
    check_printed(name, details, STATES, "a type box, such as ninja action attack")
    facts = by_name(details, ("keyword", "also named", "disputed"))
    if not facts["type"] & TYPES:
        raise Mistake(
            name, f"“{name}” has no type.", "Add one, such as action, instant or equipment."
        )
    own_rule = facts.get("rule", "")
    placed = [(name, replace(keyword, cites=own_rule)) for keyword in facts.get("keyword", ())]
    placed += [(line.label, a) for line in lines for a in _cited(name, line.ability, own_rule)]
    abilities = [ability for _, ability in placed]
    modes = [ability.mode for ability in abilities if getattr(ability, "mode", None)]
    if modes != list(range(1, len(modes) + 1)):
        raise Mistake(name, "A card's modes are numbered from 1, in order.", "Begin with: mode 1:")
    colors = facts.get("colors", (None,))
    shared = v.CardDefinition(
        plain(name),
        facts["type"],
        xs=facts.get("cost", (0, 0))[1],
        abilities=tuple(abilities),
        modes=facts.get("modes", (1, 1)),
        other_names=tuple(map(plain, facts.get("also named", ()))),
        living_legend="living legend" in facts,
        text_unknown="text unknown" in facts,
        has_versions=len(colors) > 1,
        cites=own_rule,
    )
    try:
        shared = understood(
            replace(shared, color=colors[0], numbers=_numbers(name, facts, colors[0]))
        )
    except Senseless as error:
        raise Mistake(placed[error.ability][0], error.message, error.advice) from None
    versions = {c: replace(shared, color=c, numbers=_numbers(name, facts, c)) for c in colors}
    return Versions(plain(name), versions, "not built" not in facts, facts.get("disputed", ()))


def _cited(name: Token, line: Line, own_rule: str) -> list[v.Ability]:
    notes = [f"{card_id(name)}({number})" for number in line.notes]
    for number, note in zip(line.notes, notes, strict=True):
        if not is_rule("fab", note):
            raise Mistake(number, f"There is no note {note}.", "Only a card of the set has notes.")
    cites = " ".join([*notes, own_rule])
    return [replace(a, cites=f"{cites} {a.cites}".strip()) for a in line.abilities]  # type: ignore[type-var]


def _numbers(name: Token, facts: dict[str, Any], color: str | None) -> tuple[tuple[str, int], ...]:
    given = {stat: facts[stat] for stat in _NUMBERS if stat in facts}
    given = (_HERO if "hero" in facts["type"] else {}) | given
    if "cost" in given:
        given["cost"] = given["cost"][0]
    if color:
        given.setdefault("pitch", COLORS.index(color) + 1)
    elif any(isinstance(value, v.ByColor) for value in given.values()):
        raise Mistake(
            name, "Figures such as 3/2/1 need the card's colours.", "Add: red/yellow/blue"
        )
    return tuple(
        (stat, value.values[COLORS.index(color or "")] if isinstance(value, v.ByColor) else value)
        for stat, value in given.items()
    )


SET = Path(__file__).parent / "set"
_CARD = re.compile(r'^card "(.+?)":.*\n(?:  .*\n)*', re.MULTILINE)
_TOKEN = re.compile(r'card ".+?":[^,\n]*\btoken\b')
_ALSO_NAMED = re.compile(r'also named "(.+?)"')


class Catalogue:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._read: dict[str, Versions] = {}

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

    def find(self, name: str) -> Versions | None:
        if key(name) not in self._places:
            return None
        path, card = self._places[key(name)]
        if card[1] not in self._read:
            self._read[card[1]] = self._define(path, card)
        return self._read[card[1]]

    def _define(self, path: Path, card: re.Match[str]) -> Versions:
        first_line = card.string.count("\n", 0, card.start()) + 1
        try:
            head, *lines = (self._parser.parse(s, {}) for s in statements(card[0], first_line))
            return define(head.name, head.properties, lines)
        except Mistake as mistake:
            raise Source(str(path), card.string.split("\n")).error(mistake) from None

    def set_cards(self) -> dict[str, SetCard]:
        """Those that the set's notes have an entry for, which leaves out most tokens."""
        listed = (name for name in self.names() if is_rule("fab", card_id(name)))
        found = (_as_listed(versions) for name in listed if (versions := self.find(name)))
        return {card.id: card for card in found}


def _as_listed(versions: Versions) -> SetCard:
    first = next(iter(versions.by_color.values()))
    words = sorted(first.types, key=lambda word: (word not in TALENTS, word not in TYPES, word))
    classes = [word for word in words if word in CLASSES | TALENTS]
    keywords = (part.name for part in parts_of(first.abilities) if isinstance(part, v.Keyword))
    return SetCard(
        card_id(versions.name),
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
