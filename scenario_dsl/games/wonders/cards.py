"""Puts a card's lines together, and refuses what cannot be on such a card."""

from collections.abc import Sequence
from typing import Any

from lark import Token

from engine.wonders import vocabulary as v
from scenario_dsl.games.wonders import sense
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.nodes import Detail
from scenario_dsl.table.setup import by_name, check_printed

STATES = ("tapped", "counters")


def define(name: Token, details: Sequence[Detail], lines: Sequence[Any] = ()) -> v.CardDefinition:
    check_printed(name, details, STATES, "wonder, land, item or spell")
    facts = by_name(details, ("keywords", "keyword"))
    kind = v.CardType(facts["type"])
    for detail in details:
        if detail.name == "power" and kind is not v.CardType.WONDER:
            raise Mistake(detail.place, "Only a Wonder has power.")
        in_battle = str(detail.value).lower() in (v.Keyword.FLYING, v.Keyword.DEATHSTRIKE)
        if detail.name.startswith("keyword") and in_battle and kind is not v.CardType.WONDER:
            problem = "Only a Wonder battles, so only a Wonder can use this keyword."
            raise Mistake(detail.place, problem, "To give it, write: friendly wonders get flying")
    for line in lines:
        _check_line(kind, line)
        sense.check(kind, line)
    undefined = [plain(word) for word in facts.get("keyword", ())]
    shown = [word.lower() for word in undefined if word.lower() in list(v.Keyword)]
    return v.CardDefinition(
        plain(name),
        kind,
        facts.get("cost", 0),
        facts.get("power", 0),
        facts.get("orbital") and plain(facts["orbital"]),
        "core" in facts,
        frozenset(map(v.Keyword, (*facts.get("keywords", ()), *shown))),
        tuple(word for word in undefined if word.lower() not in shown),
        tuple(line.ability for line in lines),
    )


def _check_line(kind: v.CardType, line: Any) -> None:
    ability = line.ability
    own_cost = isinstance(ability, v.Continuous) and ability.lasting.trait is v.Trait.COST
    if kind is v.CardType.SPELL and not isinstance(ability, v.Effect) and not own_cost:
        raise Mistake(
            line.label, "A spell never stays in a realm.", "Write what it does: effect: …"
        )
    if kind is not v.CardType.SPELL and isinstance(ability, v.Effect):
        advice = "For what it does as it is played, write: on play: …"
        raise Mistake(line.label, "Only a spell has an `effect:` line.", advice)
