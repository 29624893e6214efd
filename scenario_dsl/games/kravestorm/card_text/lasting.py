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
from scenario_dsl.syntax import ScenarioTransformer

DECREES = {decree.lower(): decree for decree in v.Decree}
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
    edge = direction = changed = prohibition = permission = ScenarioTransformer.same
    proportion = damage_kind = takes = ScenarioTransformer.same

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

    def prevent(self, amount: Amount, subject: Selector, other: Selector | None = None) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount, other),))

    redirect = prevent

    def prevent_all(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.CANNOT_BE_DEALT_DAMAGE,))

    def next_damage(self, subject: Selector, signed: tuple[Token, Amount]) -> v.Apply:
        return v.Apply(subject, (v.NextDamage(signed[1]),))

    def negate_ethos(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.ETHOS_NEGATED,))

    def adjust(self, direction: Token, words: Token, subject: Selector, amount: Amount) -> v.Apply:
        gets = v.Gets(stat_in(words), amount if direction == "increase" else negative(amount))
        return v.Apply(subject, self.predicates(Marked(words, gets)))

    predicates = ScenarioTransformer.several

    def signed_amount(self, sign: Token, amount: Amount) -> tuple[Token, Amount]:
        return sign, amount if sign == "+" else negative(amount)

    def change(self, signed: tuple[Token, Amount], stat: Token | None) -> Marked:
        sign, amount = signed
        return Marked(sign, v.Bonus(amount, STATS[stat] if stat else None))

    gains = staticmethod(keyword_of)

    def decree(self, words: Token) -> v.Decree:
        return DECREES[words]

    def takes_less(self, amount: Amount, kind: Token) -> v.Takes:
        return self.takes_more(negative(amount), kind)

    def takes_more(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.EXTRA, amount, _DAMAGE.get(kind))

    def takes_at_most(self, amount: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST, int(amount), _DAMAGE.get(kind))

    def takes_proportion(self, how: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST if how == "no" else v.Taking(how), 0, _DAMAGE.get(kind))
