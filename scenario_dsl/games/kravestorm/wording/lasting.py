"""The words for what lasts: modifiers, and their durations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Modifier, Named, Selector, Stat, Taking
from scenario_dsl.games.kravestorm.card_text import NEGATIONS
from scenario_dsl.games.kravestorm.wording.dispatch import words
from scenario_dsl.games.kravestorm.wording.phrases import base_amount, signed_amount, stat_words

_NEGATING = {decree: phrase for phrase, decree in NEGATIONS.items()}
_PLURALS = {"has": "have", "is": "are", "does": "do"}


@words.register
def _apply(text: v.Apply) -> str:
    lasts = duration(text.this_turn, text.until, text.condition, permanently=text.permanently)
    if not text.next_only:
        return lasting(text.subject, text.modifiers) + lasts
    assert isinstance(text.subject, v.Phrase)
    _, one = words(replace(text.subject, quantifier=v.Quantifier.CHOSEN)).split(" ", 1)
    return f"the next {one} {_predicates(text.modifiers)}{lasts}"


def duration(
    this_turn: bool = False,
    until: v.Until | None = None,
    condition: v.Condition | None = None,
    *,
    permanently: bool = False,
) -> str:
    """As the grammar's `duration`, after a space; nothing if none is stated."""
    parts = [
        " this turn" if this_turn else "",
        " permanently" if permanently else "",
        f" {_until(until)}" if until else "",
        f" while {words(condition)}" if condition else "",
    ]
    return "".join(parts)


def _until(until: v.Until) -> str:
    if isinstance(until, v.When):
        return "for this attack" if v.is_this_attack(until) else f"until {words(until)}"
    period = (until.phase or "turn").lower()
    if until.whose is v.Named.YOU:
        return f"{until.edge} your next {period}"
    return f"{until.edge} the next {period} of {words(until.whose)}"


def lasting(subject: Selector, modifiers: Sequence[Modifier]) -> str:
    """As the grammar's `lasting`."""
    who = words(subject)
    match modifiers:
        case [v.Shield(amount, None, kind)]:
            return f"prevent {words(amount)} {_damage(kind)} to {who}"
        case [v.Shield(amount, other, kind)]:
            return f"redirect {words(amount)} {_damage(kind)} from {who} to {words(other)}"
        case [v.NextDamage(amount)]:
            return f"the next damage of {who} gets {signed_amount(amount)}"
        case [v.Decree() as decree] if decree in _NEGATING:
            return f"{_NEGATING[decree]} {who}"
    return f"{who} {_predicates(modifiers, plural=_is_plural(subject))}"


def continuous(ability: v.Continuous) -> str:
    """As the grammar's `continuous`."""
    match ability:
        case v.Continuous(Named.THIS, v.Decree.CANNOT_BE_PLAYED, v.Not(condition)):
            return f"play this only if {words(condition)}"
    return lasting(ability.subject, [ability.modifier]) + duration(condition=ability.condition)


def _is_plural(subject: Selector) -> bool:
    if not isinstance(subject, v.Phrase) or isinstance(subject, v.Particular):
        return subject is Named.YOU
    of_all = subject.quantifier is v.Quantifier.ALL and not words(subject).startswith("each ")
    return of_all or subject.count != 1


def _predicates(modifiers: Sequence[Modifier], *, plural: bool = False) -> str:
    parts = [_predicate(modifier) for modifier in modifiers]
    if plural:
        verbs = (part.split(" ", 1) for part in parts)
        parts = [f"{_PLURALS.get(verb, verb.removesuffix('s'))} {rest}" for verb, rest in verbs]
        parts = [re.sub(r"^have its(?= [a-z ]+ set to )", "have their", part) for part in parts]
    return " and ".join(parts)


def _predicate(modifier: Modifier) -> str:
    match modifier:
        case v.Gets(Stat.RESULT, amount):
            return f"gets {signed_amount(amount)}"
        case v.Gets(stat, amount, least, nekthar):
            typed = f" in {nekthar}" if nekthar else ""
            return f"gets {signed_amount(amount)} {stat_words(stat)}{typed}{_minimum(least)}"
        case v.Sets(stat, amount):
            return f"has its {stat_words(stat)} set to {base_amount(amount)}"
        case v.Keyword():
            return f"gains {modifier.lower()}"
        case v.Loses(keyword):
            return f"loses {keyword.lower()}"
        case v.Granted(ability):
            return f"gains ({words(ability)})"
        case v.Copies(original, ethos_only):
            return f"{'has the ethos of' if ethos_only else 'becomes a copy of'} {words(original)}"
        case v.Guarded(decree, by):
            return f"{decree.limited.lower()} {words(by)}"
        case v.Takes(by=by, least=least):
            source = f" from {words(by)}" if by else ""
            return f"takes {_taking(modifier)}{_minimum(least)}{source}"
        case v.Deals(amount, kind, to):
            return f"deals {_extra(amount)} {_damage(kind)}" + (f" to {words(to)}" if to else "")
        case v.Decree():
            return modifier.lower()
    raise NotImplementedError(modifier)


def _minimum(least: int) -> str:
    return f" to a minimum of {least}" if least else ""


def _damage(kind: v.Damage | None) -> str:
    return kind.lower() if kind else "damage"


def _taking(takes: v.Takes) -> str:
    damage = _damage(takes.damage)
    match takes.how:
        case Taking.EXTRA:
            return f"{_extra(takes.amount)} {damage}"
        case Taking.AT_MOST:
            return (
                f"at most {base_amount(takes.amount)} {damage}" if takes.amount else f"no {damage}"
            )
        case Taking.HALF_UP:
            return f"half {damage} rounded up"
    return f"{takes.how} {damage}"


def _extra(amount: Amount) -> str:
    signed = signed_amount(amount)
    return f"{signed[1:]} {'more' if signed.startswith('+') else 'less'}"
