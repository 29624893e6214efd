"""The words for what lasts: modifiers, and their durations."""

from collections.abc import Sequence

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Modifier, Selector, Stat, Taking
from scenario_dsl.games.kravestorm.wording.dispatch import words

_CHANGED = {Stat.RESULT: "", Stat.DAMAGE: " damage"}


@words.register
def _apply(text: v.Apply) -> str:
    lasts = duration(text.this_turn, text.until, text.condition, permanently=text.permanently)
    return lasting(text.subject, text.modifiers) + lasts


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
        case [v.Shield(amount, None)]:
            return f"prevent {words(amount)} damage to {who}"
        case [v.Shield(amount, other)]:
            return f"redirect {words(amount)} damage from {who} to {words(other)}"
        case [v.NextDamage(amount)]:
            return f"the next damage of {who} gets {_signed(amount)}"
        case [v.Decree.ETHOS_NEGATED]:
            return f"negate the ethos of {who}"
    return f"{who} {' and '.join(map(_predicate, modifiers))}"


def _predicate(modifier: Modifier) -> str:
    match modifier:
        case v.Gets(stat, amount):
            changed = _CHANGED.get(stat, f" {stat.name.lower().replace('_', ' ')}")
            return f"gets {_signed(amount)}{changed}"
        case v.Keyword():
            return f"gains {modifier.lower()}"
        case v.Takes():
            return f"takes {_taking(modifier)} {(modifier.damage or 'damage').lower()}"
        case v.Decree():
            return modifier.lower()
    raise NotImplementedError(modifier)


def _taking(takes: v.Takes) -> str:
    if takes.how is Taking.EXTRA:
        less = _taken_away(takes.amount)
        return f"{words(takes.amount)} more" if less is None else f"{words(less)} less"
    if takes.how is Taking.AT_MOST:
        return f"at most {words(takes.amount)}" if takes.amount else "no"
    return takes.how


def _taken_away(amount: Amount) -> Amount | None:
    """What a negative amount takes away; None for any other."""
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    is_negative = isinstance(amount, v.Scaled) and (amount.times, amount.over) == (-1, 1)
    return amount.amount if isinstance(amount, v.Scaled) and is_negative else None


def _signed(amount: Amount) -> str:
    less = _taken_away(amount)
    return f"+{words(amount)}" if less is None else f"-{words(less)}"
