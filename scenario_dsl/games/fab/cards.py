"""Puts a card's lines together, once for each colour that it comes in."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.vocabulary.abilities import understood
from engine.fab.vocabulary.scope import Senseless
from engine.fab.vocabulary.words import COLORS, TYPES
from rules_text.books.plain import is_rule
from rules_text.model.citations import slug
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.nodes import Detail
from scenario_dsl.table.setup import by_name, check_printed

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
