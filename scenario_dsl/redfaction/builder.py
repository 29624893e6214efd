"""Builds the statements of `grammar.lark`."""

from typing import Any

from lark import Token

from engine.redfaction import vocabulary as v
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.tabletop.builder import Clause, TabletopBuilder, deed
from scenario_dsl.tabletop.nodes import Claim, Deed, Detail, Entry, Row, SharedRow, Text

Words = frozenset[str]
Described = tuple[Words, Token, Token | None]


def _phrase(quantifier: str, words: Words, noun: str, where: Token | None = None) -> v.Phrase:
    noun = v.CardType.NANO if noun == "nano" else noun.removesuffix("s")
    return v.Phrase(str(quantifier), words, str(noun), where and str(where))


class Builder(TabletopBuilder):
    # Cards

    def word_detail(self, word: Token) -> Detail:
        return Detail("words", str(word), word)

    def attacks_detail(self, word: Token, *alignments: Token) -> Detail:
        if alignments[1:] and "neutral" in alignments:
            raise Mistake(word, "A character is either Neutral or attacks by alignment.")
        return Detail("attacks", tuple(dict.fromkeys(map(str, alignments))), word)

    def timed_line(self, label: Token, then: v.Instruction) -> Text:
        return Text(label, v.Text(v.Timing(label), then))

    def text_line(self, label: Token, change: v.Modify, condition: v.Condition | None) -> Text:
        if change.cards is v.Named.IT or getattr(change.cards, "quantifier", "each") != "each":
            advice = "Say “the attacker”, “the attached character”, “this” or “each …”."
            raise Mistake(label, "Text that always applies cannot single out a card.", advice)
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

    # The board, actions and facts

    def count_line(self, zone: Token, count: Token) -> Row:
        return Row(str(zone), zone, entries=(Entry(count, None, int(count)),))

    def nano_line(self, word: Token, *parts: Any) -> Row:
        return SharedRow("attached", word, entries=parts[:-1], host=parts[-1])

    def play(self, actor: Token, card: Ref, *clauses: Clause) -> Deed:
        return deed("play", actor, card, clauses, ("targeting", "discarding"))

    def build(self, actor: Token, room: Ref | None = None, *clauses: Clause) -> Deed:
        return deed("build", actor, room, clauses, ("replacing",))

    def the_attacker(self, word: Token) -> Ref:
        return Ref(word, special=str(word))

    def has_score(self, player: Ref, count: Token, score: Token) -> Claim:
        return self.has_figure(player, score, int(count))
