"""Builds a card's ability lines, with their costs."""

from collections import Counter
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Instruction, Named, Selector
from scenario_dsl.games.kravestorm.instructions import HAPPENINGS, InstructionBuilder
from scenario_dsl.games.kravestorm.nodes import Text
from scenario_dsl.games.kravestorm.phrases import keyword_of
from scenario_dsl.syntax.mistakes import Mistake

#: After a cost, these are the next property with its comma forgotten, not a type of Nekthar.
_NOT_NEKTHAR = {"hp", "attack", "barrier", "species", "produces", *map(str.lower, v.Keyword)}


def _added(earlier: v.Nekthar, word: Token, more: v.Nekthar) -> v.Nekthar:
    if earlier.x is not None and more.x is not None:
        raise Mistake(word, "A cost can have only one X.")
    amounts = Counter(dict(earlier.amounts)) + Counter(dict(more.amounts))
    return v.Nekthar(tuple(amounts.items()), more.x if earlier.x is None else earlier.x)


class AbilityBuilder(InstructionBuilder):
    # Costs

    def nekthar_part(self, count: Token, kind: Token | None) -> tuple[Token, str]:
        if kind and kind.lower() in _NOT_NEKTHAR:
            raise Mistake(kind, f"“{kind}” is not a type of Nekthar.", "Put a comma before it.")
        return count, kind.capitalize() if kind else v.GENERIC

    def nekthar(self, *parts: tuple[Token, str]) -> v.Nekthar:
        amounts: Counter[str] = Counter()
        xs = [(count, kind) for count, kind in parts if count.type == "X"]
        if len(xs) > 1:
            raise Mistake(xs[1][0], "A cost can have only one X.")
        for count, kind in parts:
            amounts[kind] += int(count) if count.type == "NUMBER" else 0
        return v.Nekthar(tuple((+amounts).items()), xs[0][1] if xs else None)

    def costs(self, *costs: dict[str, Any]) -> v.Costs:
        whole: dict[str, Any] = {}
        for name, cost in (item for part in costs for item in part.items()):
            if name == "pay":
                whole[name] = _added(whole.get(name, v.Nekthar()), *cost)
            else:
                whole[name] = cost if isinstance(cost, bool) else whole.get(name, 0) + cost
        return v.Costs(**whole)

    def cost_exhaust(self) -> dict[str, Any]:
        return {"exhaust": True}

    def cost_pay(self, word: Token, nekthar: v.Nekthar) -> dict[str, Any]:
        return {"pay": (word, nekthar)}

    def cost_discard(self, count: Token) -> dict[str, Any]:
        return {"discard": int(count)}

    def cost_bury(self, count: Token) -> dict[str, Any]:
        return {"bury": int(count)}

    def cost_lose_hp(self, count: Token) -> dict[str, Any]:
        return {"lose_hp": int(count)}

    def cost_destroy(self, _: Named) -> dict[str, Any]:
        return {"destroy_this": True}

    # Ability lines

    def effect_line(self, label: Token, then: Instruction) -> Text:
        return Text(label, (v.Mode(then),))

    def mode_line(self, label: Token, number: Token, then: Instruction) -> Text:
        return Text(label, (v.Mode(then, int(number)),))

    def gamma_line(self, label: Token, costs: v.Costs | None, then: Instruction) -> Text:
        return Text(label, (v.Activated(costs or v.Costs(), then, gamma=True),))

    def ethos_line(self, label: Token, *parts: Any) -> Text:
        category = v.Ethos(label.title())
        keywords = [v.EthosKeyword(category, keyword_of(p)) for p in parts if isinstance(p, Token)]
        rest = tuple(part for part in parts if not isinstance(part, Token))
        texts = [v.EthosText(category, self.instructions(*rest))] if rest else []
        return Text(label, (*keywords, *texts))

    def side_effect_line(self, label: Token, then: Instruction) -> Text:
        return Text(label, (v.SideEffect(then),))

    def standing_line(self, label: Token, abilities: tuple[v.Ability, ...]) -> Text:
        return Text(label, abilities)

    def cost_line(self, label: Token, costs: v.Costs) -> Text:
        return Text(label, additional_costs=costs)

    def continuous(self, text: v.Apply, condition: v.Condition | None) -> list[v.Continuous]:
        return [v.Continuous(text.subject, modifier, condition) for modifier in text.modifiers]

    def continuous_while(self, condition: v.Condition, text: v.Apply) -> list[v.Continuous]:
        return self.continuous(text, condition)

    def continuous_text(self, *parts: list[v.Continuous]) -> tuple[v.Ability, ...]:
        return tuple(ability for part in parts for ability in part)

    def activated(self, costs: v.Costs, then: Instruction) -> tuple[v.Ability, ...]:
        return (v.Activated(costs, then),)

    def triggered(self, when: v.When, then: Instruction) -> tuple[v.Ability, ...]:
        return (v.Triggered(when, then),)

    def replacement(
        self, subject: Selector, would: Token, then: Instruction
    ) -> tuple[v.Ability, ...]:
        happening = HAPPENINGS[would.replace("be ", "is ")]
        return (v.Replacement(v.When(happening, subject), then),)

    def keyword_text(self, *keywords: Token) -> tuple[v.Ability, ...]:
        return tuple(v.EthosKeyword(v.Ethos.PERMANENT, keyword_of(word)) for word in keywords)
