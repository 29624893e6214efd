"""Builds the changes that lasting and continuous effects make."""

from dataclasses import replace
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Named, Selector
from scenario_dsl.games.kravestorm.phrases import (
    STATS,
    PhraseBuilder,
    filtered,
    keyword_of,
    stat_named_in,
)
from scenario_dsl.syntax.mistakes import Mistake

_DECREES = {decree.lower(): decree for decree in v.Decree}
_DAMAGE = {kind.lower(): kind for kind in v.Damage}


def _negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else v.Scaled(amount, times=-1)


class ModifierBuilder(PhraseBuilder):
    def apply(self, text: v.Apply, duration: Token | v.Condition | None) -> v.Apply:
        if isinstance(duration, Token):
            permanently = duration == "permanently"
            return replace(text, this_turn=not permanently, permanently=permanently)
        return replace(text, condition=duration)

    def lasting(self, subject: Selector, modifiers: tuple[Any, ...]) -> v.Apply:
        return v.Apply(subject, tuple(_settled(subject, modifier) for modifier in modifiers))

    def lasting_on_ready(self, ready: Token, phrase: v.Phrase, changes: tuple[Any, ...]) -> v.Apply:
        return self.lasting(filtered(phrase, (ready,)), changes)

    def lasting_on_attack(self, modifiers: tuple[Any, ...]) -> v.Apply:
        return self.lasting(Named.THE_ATTACK, modifiers)

    def prevent(self, amount: Amount, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount),))

    def prevent_all(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.CANNOT_BE_DEALT_DAMAGE,))

    def redirect(self, amount: Amount, subject: Selector, other: Selector) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount, other),))

    def next_damage(self, subject: Selector, signed: tuple[Amount, Token]) -> v.Apply:
        return v.Apply(subject, (v.NextDamage(signed[0]),))

    def negate_ethos(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.ETHOS_NEGATED,))

    def adjust(self, direction: Token, words: Token, subject: Selector, amount: Amount) -> v.Apply:
        stat = stat_named_in(words)
        if stat in (v.Stat.HP, v.Stat.PRINTED_ATTACK, v.Stat.TOTAL_COST):
            advice = "For current HP write `heal` or `loses`; otherwise name the current value."
            raise Mistake(words, f"The {stat} of a card cannot be changed in this way.", advice)
        return v.Apply(
            subject, (v.Gets(stat, amount if direction == "increase" else _negative(amount)),)
        )

    def predicates(self, *modifiers: Any) -> tuple[Any, ...]:
        return modifiers

    def more_by(self, sign: Token, amount: Amount) -> tuple[Amount, Token]:
        return amount, sign

    def less_by(self, sign: Token, amount: Amount) -> tuple[Amount, Token]:
        return _negative(amount), sign

    def change(self, signed: tuple[Amount, Token], stat: Token | None) -> tuple[Any, ...]:
        return (*signed, stat and STATS[stat])

    def gains(self, keyword: Token) -> v.Keyword:
        return keyword_of(keyword)

    def decree(self, words: Token) -> v.Decree:
        return _DECREES[words]

    def takes(self, takes: v.Takes) -> v.Takes:
        return takes

    def takes_less(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.EXTRA, _negative(amount), _DAMAGE.get(kind))

    def takes_more(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.EXTRA, amount, _DAMAGE.get(kind))

    def takes_at_most(self, amount: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST, int(amount), _DAMAGE.get(kind))

    def takes_proportion(self, how: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST if how == "no" else v.Taking(how), 0, _DAMAGE.get(kind))


def _settled(subject: Selector, modifier: Any) -> v.Modifier:
    """What `gets +2` changes depends on what gets it."""
    if not isinstance(modifier, tuple):
        return modifier  # type: ignore[no-any-return]
    amount, sign, stat = modifier
    noun = subject.noun if isinstance(subject, v.Phrase) else subject
    if noun in (v.Noun.ROLL, Named.THE_ROLL) and stat is None:
        return v.Gets(v.Stat.RESULT, amount)
    if noun in (v.Noun.ATTACK, Named.THE_ATTACK):
        if stat not in (None, v.Stat.DAMAGE, v.Stat.ATTACK):
            raise Mistake(sign, "An attack has only its damage to change.", "Write: gets +2 damage")
        return v.Gets(v.Stat.DAMAGE, amount)
    if stat is None or stat is v.Stat.DAMAGE or noun in (v.Noun.ROLL, Named.THE_ROLL):
        advice = "A card gets attack, max hp, cost or attack cost; a roll gets a bare number."
        raise Mistake(sign, "Say which value this changes.", advice)
    return v.Gets(stat, amount)
