"""The words for instructions and costs."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Instruction, Named, Selector, Verb
from scenario_dsl.games.kravestorm.wording.dispatch import words


def single(text: Instruction) -> str:
    """As the grammar's `instruction`: several are put in brackets."""
    several = isinstance(text, v.Group) and not text.at_once
    return f"({words(text)})" if several else words(text)


def simple(text: Instruction) -> str:
    """As the grammar's `simple`: what opens with a condition or a moment is in brackets too."""
    return f"({words(text)})" if isinstance(text, v.If | v.Later | v.Instead) else single(text)


def bracketed(costs: v.Costs) -> str:
    """As the grammar's `costs`, with the square brackets."""
    parts = {
        "exhaust": costs.exhaust,
        f"pay {costs.pay}": costs.pay != v.Nekthar(),
        f"discard {costs.discard}": costs.discard,
        f"bury {costs.bury}": costs.bury,
        f"lose {costs.lose_hp} hp": costs.lose_hp,
        "destroy this": costs.destroy_this,
    }
    return f"[{', '.join(cost for cost, due in parts.items() if due) or 'pay 0'}]"


@words.register
def _nekthar(nekthar: v.Nekthar) -> str:
    return str(nekthar)


@words.register
def _pay(costs: v.Costs) -> str:
    return f"pay {costs.pay}"


# Instructions that govern others


@words.register
def _group(text: v.Group) -> str:
    parts = "; ".join(map(single, text.parts))
    return f"at once ({parts})" if text.at_once else parts


@words.register
def _may(text: v.May) -> str:
    return f"you may {simple(text.then)}"


@words.register
def _if(text: v.If) -> str:
    opening = "if you do" if text.condition is None else f"if {words(text.condition)}"
    if text.otherwise is None:
        return f"{opening}, {single(text.then)}"
    return f"{opening}, {simple(text.then)} else {single(text.otherwise)}"


@words.register
def _roll(text: v.RollDie) -> str:
    if text.status:
        return "status roll " + ", ".join(f"{_range(r)} {str(r.then).lower()}" for r in text.rows)
    return f"roll ({' | '.join(f'{_range(row)}: {words(row.then)}' for row in text.rows)})"


def _range(row: v.Row) -> str:
    if row.low is None:
        return f"{row.high} or less"
    if row.high is None:
        return f"{row.low} or more"
    return str(row.low) if row.low == row.high else f"{row.low}-{row.high}"


# Verbs


def _even_if(text: v.Do | v.Turn, verb: str) -> str:
    return f" even if it {v.STOPPED_BY[verb].lower()}" if text.overriding else ""


def _owner(whose: Selector | None) -> str:
    if whose is None:
        return ""
    return "your " if whose is Named.YOU else f"{words(whose)}'s "


def _does(player: Selector, verb: str) -> str:
    return verb if player is Named.YOU else f"{words(player)} {verb}s"


@words.register
def _do(text: v.Do) -> str:
    return _deed(text) + _even_if(text, text.verb)


def _deed(text: v.Do) -> str:
    subject, amount = text.subject, words(text.amount)
    match text.verb:
        case Verb.DISCARD if text.discards_its_subject:
            return f"discard {words(subject)}"
        case Verb.DRAW | Verb.BURN | Verb.DISCARD:
            return f"{_does(subject, text.verb)} {amount}"
        case Verb.SHUFFLE:
            return _does(subject, text.verb)
        case Verb.FORECAST:
            return f"forecast {amount}" + ("" if subject is Named.YOU else f" of {words(subject)}")
        case Verb.HEAL:
            return f"heal {words(subject)} by {amount}"
        case Verb.LOSE_HP:
            loses = "you lose" if subject is Named.YOU else _does(subject, "lose")
            return f"{loses} {amount} hp"
        case Verb.RECOIL:
            return f"recoil {amount}"
        case Verb.HIJACK if isinstance(subject, v.Phrase):
            return f"hijack {words(subject.count)}"
        case Verb.RETURN if text.whose:
            return f"return {words(subject)} to {_owner(text.whose)}hand"
        case Verb.REROLL if text.amount != 1:
            return f"reroll {words(subject)} {amount} times and choose"
        case Verb.SECOND_SIGHT:
            return "second sight"
        case Verb.OPEN_WINDOW:
            return "open a reaction window"
    return f"{text.verb.lower()} {words(subject)}"


@words.register
def _deal(text: v.Deal) -> str:
    to = "divided among" if text.divided else "to"
    spillover = " with spillover" if text.spillover else ""
    return f"deal {words(text.amount)} damage {to} {words(text.subject)}{spillover}"


@words.register
def _turn(text: v.Turn) -> str:
    verb = v.TURNING_VERBS[text.position]
    return f"{verb} {words(text.subject)}{_even_if(text, verb)}"


@words.register
def _deploy(text: v.Deploy) -> str:
    position = "" if text.position is v.Position.READY else f" as {text.position.lower()}"
    return f"deploy {words(text.subject)}{position}"


@words.register
def _move(text: v.Move) -> str:
    to = f"{_owner(text.whose)}{text.zone.lower()}"
    if text.zone is v.Zone.DECK:
        to = f"the {'bottom' if text.bottom else 'top'} of {to}"
    return f"move {words(text.subject)} to {to}"


def _place(place: int) -> str:
    return {1: "the leftmost", -1: "the rightmost"}.get(place, f"position {place}")


@words.register
def _relocate(text: v.Relocate) -> str:
    to = "" if text.place is None else f" to {_place(text.place)}"
    return f"relocate {words(text.subject)}{to}"


@words.register
def _attach(text: v.Attach) -> str:
    return f"attach {words(text.subject)} to {words(text.host)}"


@words.register
def _control(text: v.Control) -> str:
    return f"control {words(text.subject)}" + (" this turn" if text.this_turn else "")


@words.register
def _produce(text: v.Produce) -> str:
    return f"produce {words(text.amount)} {text.kind}".strip()
