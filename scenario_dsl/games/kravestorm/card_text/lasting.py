"""Builds the trees of what lasts: modifiers, and their durations."""

from dataclasses import replace
from typing import NamedTuple

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Named, Phrase, Selector
from scenario_dsl.games.kravestorm.card_text.phrases import (
    STATS,
    Marked,
    PhraseTransformer,
    filtered,
    keyword_of,
    negative,
    stat_in,
)
from scenario_dsl.syntax import Mistake, ScenarioTransformer

DECREES = {decree.lower(): decree for decree in v.Decree}
NEGATIONS = {
    "negate the ethos of": v.Decree.ETHOS_NEGATED,
    "negate the side effect of": v.Decree.SIDE_EFFECT_NEGATED,
    "negate the text of": v.Decree.TEXT_NEGATED,
}
_GUARDED = {decree.limited.lower(): decree for decree in v.Decree}
_DAMAGE = {kind.lower(): kind for kind in v.Damage}
_PHASES = {phase.lower(): phase for phase in v.Phase}


class Duration(NamedTuple):
    """What the grammar's `duration` gives, and its `span`, which has no condition."""

    this_turn: bool = False
    until: v.Until | None = None
    condition: v.Condition | None = None
    permanently: bool = False


class LastingTransformer(PhraseTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    more_or_less = ScenarioTransformer.same
    edge = direction = changed = prohibition = permission = ScenarioTransformer.same
    proportion = damage_kind = negation = exception = guard = ScenarioTransformer.same

    # Durations

    def plain_span(self, words: Token) -> Duration:
        return Duration(permanently=True) if words == "permanently" else Duration(this_turn=True)

    def for_this_attack(self) -> Duration:
        return Duration(until=v.When(v.Happening.ATTACK_ENDS))

    def your_next(self, edge: Token, period: Token) -> Duration:
        return self.their_next(edge, period, Named.YOU)

    def their_next(self, edge: Token, period: Token, whose: Selector) -> Duration:
        return Duration(until=v.Next(v.Edge(edge), whose, _PHASES.get(period)))

    def duration(self, span: Duration, condition: v.Condition | None) -> Duration:
        return span._replace(condition=condition)

    def duration_while(self, condition: v.Condition) -> Duration:
        return Duration(condition=condition)

    def duration_until(self, when: v.When) -> Duration:
        return Duration(until=when)

    # Modifiers

    def apply(self, text: v.Apply, duration: Duration | None) -> v.Apply:
        return replace(text, **duration._asdict()) if duration else text

    lasting = v.Apply

    def lasting_on_ready(
        self, ready: Token, phrase: Phrase, modifiers: tuple[v.Modifier, ...]
    ) -> v.Apply:
        return v.Apply(filtered(phrase, (ready,)), modifiers)

    def lasting_on_attack(self, modifiers: tuple[v.Modifier, ...]) -> v.Apply:
        return v.Apply(Named.THE_ATTACK, modifiers)

    def lasting_on_next(self, phrase: Phrase, modifiers: tuple[v.Modifier, ...]) -> v.Apply:
        return v.Apply(phrase, modifiers, next_only=True)

    def prevent(
        self, amount: Amount, kind: Token, subject: Selector, other: Selector | None = None
    ) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount, other, _DAMAGE.get(kind)),))

    redirect = prevent

    def prevent_all(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.CANNOT_BE_DEALT_DAMAGE,))

    def next_damage(self, subject: Selector, signed: tuple[Token, Amount]) -> v.Apply:
        return v.Apply(subject, (v.NextDamage(signed[1]),))

    def negate_text(self, words: Token, subject: Selector) -> v.Apply:
        return v.Apply(subject, (NEGATIONS[words],))

    def play_only_if(self, condition: v.Condition) -> list[v.Continuous]:
        return [v.Continuous(Named.THIS, v.Decree.CANNOT_BE_PLAYED, v.Not(condition))]

    def adjust(self, direction: Token, words: Token, subject: Selector, amount: Amount) -> v.Apply:
        gets = v.Gets(stat_in(words), amount if direction == "increase" else negative(amount))
        return v.Apply(subject, self.predicates(Marked(words, gets)))

    predicates = ScenarioTransformer.several

    def signed_amount(self, sign: Token, amount: Amount) -> tuple[Token, Amount]:
        return sign, amount if sign == "+" else negative(amount)

    def bare_change(self, signed: tuple[Token, Amount]) -> Marked:
        sign, amount = signed
        return Marked(sign, v.Bonus(amount))

    def change(self, signed: tuple[Token, Amount], stat: Token, least: int | None) -> Marked:
        sign, amount = signed
        return Marked(sign, v.Bonus(amount, STATS[stat], least or 0))

    def typed_change(
        self, signed: tuple[Token, Amount], stat: Token, kind: Token, least: int | None
    ) -> Marked:
        sign, amount = signed
        return Marked(sign, v.Bonus(amount, STATS[stat], least or 0, kind.capitalize()))

    def minimum(self, least: Token) -> int:
        return int(least)

    def sets(self, stat: Token, amount: Amount) -> Marked:
        return Marked(stat, v.Sets(STATS[stat], amount))

    def gains(self, _: Token, keyword: Token) -> v.Keyword:
        return keyword_of(keyword)

    def loses_keyword(self, keyword: Token) -> v.Loses:
        return v.Loses(keyword_of(keyword))

    def gains_ability(self, opening: Token, abilities: tuple[v.Ability, ...]) -> v.Granted:
        if len(abilities) > 1:
            advice = "Write: gains (...) and gains (...)"
            raise Mistake(opening, "Each ability that is gained needs its own brackets.", advice)
        return v.Granted(abilities[0])

    def given_ethos(self, label: Token, then: v.Instruction) -> tuple[v.Ability]:
        return (v.EthosText(v.Ethos(label.title()), then),)

    def given_side_effect(self, _: Token, then: v.Instruction) -> tuple[v.Ability]:
        return (v.SideEffect(then),)

    copies = v.Copies

    def copies_ethos(self, original: Selector) -> v.Copies:
        return v.Copies(original, ethos_only=True)

    def decree(self, words: Token) -> v.Decree:
        return DECREES[words]

    def cannot_attack(self, whom: Selector) -> v.Guarded:
        return v.Guarded(v.Decree.CANNOT_ATTACK, whom)

    def guarded(self, words: Token, by: Selector) -> v.Guarded:
        return v.Guarded(_GUARDED[words], by)

    # Damage

    def deals(self, amount: Amount, way: Token, kind: Token, to: Selector | None) -> v.Deals:
        return v.Deals(amount if way == "more" else negative(amount), _DAMAGE.get(kind), to)

    def takes(self, takes: v.Takes, least: int | None, by: Selector | None) -> v.Takes:
        return replace(takes, by=by, least=least or 0)

    def takes_extra(self, amount: Amount, way: Token, kind: Token) -> v.Takes:
        extra = amount if way == "more" else negative(amount)
        return v.Takes(v.Taking.EXTRA, extra, _DAMAGE.get(kind))

    def takes_at_most(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST, amount, _DAMAGE.get(kind))

    def takes_half(self, kind: Token, rounded_up: Token | None) -> v.Takes:
        return v.Takes(v.Taking.HALF_UP if rounded_up else v.Taking.HALF, 0, _DAMAGE.get(kind))

    def takes_proportion(self, how: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST if how == "no" else v.Taking(how), 0, _DAMAGE.get(kind))
