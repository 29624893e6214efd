"""Builds the trees of ability lines, and of the events that they wait for."""

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Instruction, Named, Phrase, Selector
from scenario_dsl.games.kravestorm.card_text.instructions import InstructionTransformer
from scenario_dsl.games.kravestorm.card_text.phrases import keyword_of
from scenario_dsl.syntax import AbilityLine, ScenarioTransformer

_HAPPENINGS = {happening.lower(): happening for happening in v.Happening} | {
    "produces": v.Happening.PRODUCES,
    "draw": v.Happening.DRAWS,
    "discard": v.Happening.DISCARDS,
    "starts": v.Happening.TURN_STARTS,
    "ends": v.Happening.TURN_ENDS,
}


class CardTextTransformer(InstructionTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    ethos_label = standing_label = turn_edge = happening = would = when = ScenarioTransformer.same

    # Ability lines

    def effect_line(self, label: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Mode(then),))

    def mode_line(self, label: Token, number: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Mode(then, int(number)),))

    def gamma_line(self, label: Token, costs: v.Costs | None, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Activated(costs or v.Costs(), then, gamma=True),))

    def ethos_line(self, label: Token, *parts: Instruction | Token) -> AbilityLine:
        category = v.Ethos(label.title())
        keywords = [v.EthosKeyword(category, keyword_of(p)) for p in parts if isinstance(p, Token)]
        rest = tuple(part for part in parts if not isinstance(part, Token))
        texts = [v.EthosText(category, self.instructions(*rest))] if rest else []
        return AbilityLine(label, (*keywords, *texts))

    def side_effect_line(self, label: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.SideEffect(then),))

    standing_line = AbilityLine

    def cost_line(self, label: Token, costs: v.Costs) -> AbilityLine:
        return AbilityLine(label, costs)

    def continuous(self, text: v.Apply, condition: v.Condition | None) -> list[v.Continuous]:
        return [v.Continuous(text.subject, modifier, condition) for modifier in text.modifiers]

    def continuous_while(self, condition: v.Condition, text: v.Apply) -> list[v.Continuous]:
        return self.continuous(text, condition)

    def continuous_text(self, *parts: list[v.Continuous]) -> tuple[v.Ability, ...]:
        return tuple(ability for part in parts for ability in part)

    def activated(self, costs: v.Costs, then: Instruction) -> tuple[v.Ability]:
        return (v.Activated(costs, then),)

    def triggered(self, when: v.When, then: Instruction) -> tuple[v.Ability]:
        return (v.Triggered(when, then),)

    def replacement(self, subject: Selector, would: Token, then: Instruction) -> tuple[v.Ability]:
        return (v.Replacement(v.When(_HAPPENINGS[would.replace("be ", "is ")], subject), then),)

    def keyword_text(self, *keywords: Token) -> tuple[v.Ability, ...]:
        return tuple(v.EthosKeyword(v.Ethos.PERMANENT, keyword_of(word)) for word in keywords)

    # What text waits for

    def event(self, subject: Selector, happening: Token) -> v.When:
        return v.When(_HAPPENINGS[happening], subject)

    def your_turn(self, edge: Token) -> v.When:
        return self.event(Named.YOU, edge)

    def their_turn(self, edge: Token) -> v.When:
        return self.event(Phrase(v.Noun.OPPONENT), edge)

    def any_turn(self, edge: Token) -> v.When:
        return v.When(_HAPPENINGS[edge])

    def after_the_attack(self) -> v.When:
        return v.When(v.Happening.ATTACK_ENDS)

    def at_end_of_turn(self) -> v.When:
        return v.When(v.Happening.TURN_ENDS)

    later = v.Later
