"""Builds card text: objects, amounts, instructions and abilities."""

from lark import Token

from engine.redfaction import vocabulary as v
from scenario_dsl.table.nodes import Text
from scenario_dsl.table.transformer import TableTransformer

Words = frozenset[str]
Described = tuple[Words, Token, Token | None]


def _phrase(quantifier: str, words: Words, noun: str, where: Token | None = None) -> v.Phrase:
    noun = v.CardType.NANO if noun == "nano" else noun.removesuffix("s")
    return v.Phrase(str(quantifier), words, str(noun), where and str(where))


class TextBuilder(TableTransformer):
    # Abilities

    def timed_line(self, label: Token, then: v.Instruction) -> Text:
        return Text(label, v.Text(v.Timing(label), then))

    def text_line(self, label: Token, change: v.Modify, condition: v.Condition | None) -> Text:
        return Text(label, v.Continuous(change, condition))

    def condition_line(
        self, label: Token, words: Words, noun: Token, moment: Token, where: Token | None
    ) -> Text:
        subject = _phrase("a", words, noun)
        return Text(label, v.PlayCondition(subject, v.Moment(moment), where and str(where)))

    def targets_line(self, label: Token, extreme: Token, measure: Token) -> Text:
        return Text(label, v.TargetingRule(extreme == "the most", str(measure)))

    def rooms_line(self, label: Token, extreme: Token, words: Words, _: Token) -> Text:
        return Text(label, v.TargetingRule(extreme == "the most", "rooms", words))

    # Objects and amounts

    def named(self, word: Token) -> v.Named:
        return v.Named(word)

    def words(self, *words: Token) -> Words:
        return frozenset(map(str, words))

    def phrase(self, quantifier: Token, described: Described) -> v.Phrase:
        return _phrase(quantifier, *described)

    def stat_of(self, stat: Token, card: v.Named) -> v.Amount:
        return v.StatOf(v.Stat(stat), card)

    def number_of(self, described: Described) -> v.Amount:
        return v.NumberOf(_phrase("each", *described))

    def is_a(self, card: v.Named, *words: Token) -> v.Condition:
        return v.IsA(card, self.words(*words))

    # Instructions

    deal = v.Deal
    heal = v.Heal

    def gets(self, cards: v.Selector, sign: Token, amount: v.Amount, stat: Token) -> v.Modify:
        return v.Modify(cards, v.Stat(stat), amount, -1 if sign == "-" else 1)

    def takes(self, cards: v.Selector, amount: v.Amount, direction: Token) -> v.Modify:
        return v.Modify(cards, v.Stat.DAMAGE, amount, -1 if direction == "less" else 1)

    def lasting(self, change: v.Modify, duration: Token | None) -> v.Modify:
        return v.Modify(**{**vars(change), "duration": v.Duration(duration or v.Duration.LASTING)})

    def set_stat(
        self, stat: Token, cards: v.Selector, amount: v.Amount, duration: Token | None
    ) -> v.Modify:
        return self.lasting(v.Modify(cards, v.Stat(stat), amount, 0), duration)

    def do(self, verb: Token, cards: v.Selector) -> v.Instruction:
        return v.Do(str(verb), cards)

    def move(self, cards: v.Selector, end: Token) -> v.Instruction:
        return v.Do(str(end), cards)

    def for_player(self, who: v.Selector | None, verb: Token, amount: v.Amount) -> v.Instruction:
        return v.ForPlayer(who or v.Named.YOU, str(verb), amount)
