"""Builds the trees of ability lines."""

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Instruction, Selector
from engine.kravestorm.vocabulary.trees import Limit
from scenario_dsl.games.kravestorm.card_text.happenings import HappeningTransformer
from scenario_dsl.games.kravestorm.card_text.phrases import ZONES, keyword_of
from scenario_dsl.syntax import AbilityLine, Detail, Mistake, ScenarioTransformer


class CardTextTransformer(HappeningTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    ethos_label = standing_label = once = ScenarioTransformer.same
    only_if = HappeningTransformer.if_given

    # Ability lines

    def effect_line(self, label: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Mode(then),))

    def mode_line(self, label: Token, number: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Mode(then, int(number)),))

    def gamma_line(
        self,
        label: Token,
        limit: Limit | None,
        only_if: v.Condition | None,
        costs: v.Costs | None,
        then: Instruction,
    ) -> AbilityLine:
        return AbilityLine(label, (v.Activated(costs or v.Costs(), then, True, limit, only_if),))

    def ethos_line(
        self, label: Token, limit: Limit | None, *parts: Instruction | Token
    ) -> AbilityLine:
        category = v.Ethos(label.title())
        keywords = [v.EthosKeyword(category, keyword_of(p)) for p in parts if isinstance(p, Token)]
        if keywords and limit:
            advice = "Put the keyword on a line of its own."
            raise Mistake(label, f"A keyword is not limited to {limit}.", advice)
        rest = tuple(part for part in parts if not isinstance(part, Token))
        texts = [v.EthosText(category, self.instructions(*rest), limit)] if rest else []
        return AbilityLine(label, (*keywords, *texts))

    def side_effect_line(self, label: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.SideEffect(then),))

    standing_line = AbilityLine

    def cost_line(self, label: Token, costs: v.Costs) -> AbilityLine:
        return AbilityLine(label, costs)

    # Lines that say what a property does

    def soma_line(self, label: Token, *keywords: Token) -> AbilityLine:
        for word in keywords:
            if keyword_of(word) not in v.SOMA:
                advice = f"Write, for example: attack ethos: {word}"
                raise Mistake(word, f"{keyword_of(word)} is an Ethos, not a Soma.", advice)
        return self.keywords_line(label, *keywords)

    def keywords_line(self, label: Token, *keywords: Token) -> AbilityLine:
        return AbilityLine(label, [Detail("keyword", keyword_of(word), word) for word in keywords])

    def host_line(self, label: Token, hosts: Selector) -> AbilityLine:
        return AbilityLine(label, [Detail("attaches to", hosts, label)])

    def produces_line(self, label: Token, nekthar: v.Nekthar) -> AbilityLine:
        return AbilityLine(label, [Detail("produces", nekthar, label)])

    # Standing abilities

    def limit(self, words: Token | None = None) -> Limit | None:
        return Limit(words) if words else None

    def continuous(self, text: v.Apply, condition: v.Condition | None) -> list[v.Continuous]:
        return [v.Continuous(text.subject, modifier, condition) for modifier in text.modifiers]

    def continuous_while(self, condition: v.Condition, text: v.Apply) -> list[v.Continuous]:
        return self.continuous(text, condition)

    def continuous_text(self, *parts: list[v.Continuous]) -> tuple[v.Ability, ...]:
        return tuple(ability for part in parts for ability in part)

    def activated(
        self, limit: Limit | None, only_if: v.Condition | None, costs: v.Costs, then: Instruction
    ) -> tuple[v.Ability]:
        return (v.Activated(costs, then, limit=limit, condition=only_if),)

    def works_from(self, zone: Token | None = None) -> v.Zone | None:
        return ZONES[zone] if zone else None

    def triggered(
        self, limit: Limit | None, zone: v.Zone | None, when: v.When, then: Instruction
    ) -> tuple[v.Ability]:
        return (v.Triggered(when, then, limit, zone),)

    def replacement(
        self, limit: Limit | None, zone: v.Zone | None, when: v.When, then: Instruction
    ) -> tuple[v.Ability]:
        return (v.Replacement(when, then, limit, zone),)

    def keyword_text(self, *keywords: Token) -> tuple[v.Ability, ...]:
        return tuple(v.EthosKeyword(v.Ethos.PERMANENT, keyword_of(word)) for word in keywords)
