"""The words for the events that text waits for, replaces or counts."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Happening, Named, Selector, When
from scenario_dsl.games.kravestorm.card_text import WOULD
from scenario_dsl.games.kravestorm.wording.dispatch import words
from scenario_dsl.games.kravestorm.wording.instructions import single
from scenario_dsl.games.kravestorm.wording.lasting import duration

_EDGES = {
    **dict.fromkeys((Happening.TURN_STARTS, Happening.PHASE_STARTS), "starts"),
    **dict.fromkeys((Happening.TURN_ENDS, Happening.PHASE_ENDS), "ends"),
}
#: What "you" do, where anything else has the happening's own words.
_YOU = {
    **{h: h.lower().replace("is ", "are ") for h in Happening if h.startswith("is ")},
    **{h: would for h, would in WOULD.items() if not h.startswith("is ")},
    Happening.ENTERS: "enter",
    Happening.ATTACKS: "attack",
    Happening.DEALS_ATTACK_DAMAGE: "deal attack damage",
    Happening.FORECASTS: "forecast",
    Happening.ROLLS: "roll",
    Happening.REROLLS: "reroll",
}
_MOMENTS = {Happening.ATTACK_ENDS: "after the attack", Happening.TURN_ENDS: "at end of turn"}


@words.register
def _event(when: When) -> str:
    if when.happening in _EDGES:
        return f"{_period(when)} {_EDGES[when.happening]}{_circumstances(when)}"
    if when.subject is Named.YOU:
        verb = _YOU[when.happening]
    else:
        verb = "produces" if when.happening is Happening.PRODUCES else when.happening.lower()
    return f"{_doer(when.subject)} {verb}{_circumstances(when)}"


def would_be(when: When) -> str:
    """An event that is replaced."""
    return f"{_doer(when.subject)} would {WOULD[when.happening]}{_circumstances(when)}"


def _doer(subject: Selector | None) -> str:
    return "anything" if subject is None else words(subject)


def _period(when: When) -> str:
    period = when.phase.lower() if when.phase else "turn"
    if when.subject is None:
        return f"{'an' if period[0] in 'ae' else 'a'} {period}"
    if when.subject is Named.YOU:
        return f"your {period}"
    whose = words(when.subject)
    if (whose, period) == ("an opponent", "turn"):
        return "an opponent's turn"
    return f"the {period} of {whose}"


def _circumstances(when: When) -> str:
    parts = []
    if when.against:
        direct = when.happening is Happening.ATTACKS
        parts.append(words(when.against) if direct else f"against {words(when.against)}")
    if when.damage:
        parts.append(f"by {when.damage.lower()}")
    if when.least is not None or when.most is not None:
        of_a_roll = when.happening in (Happening.ROLLS, Happening.REROLLS)
        parts.append(f"{'with a result of' if of_a_roll else 'for'} {_range(when)}")
    if when.by:
        parts.append(f"{_by(when)} {words(when.by)}")
    if when.condition:
        parts.append(f"(only if {words(when.condition)})")
    if when.nth:
        whose = "their" if when.for_each_player else "the"
        parts.append(f"for {whose} {v.ORDINALS[when.nth - 1]} time each turn")
    return "".join(f" {part}" for part in parts)


def _by(when: When) -> str:
    if when.damage:
        return "dealt by"
    return "using" if when.happening is Happening.PRODUCES else "by"


def _range(when: When) -> str:
    if when.least is None:
        return f"{when.most} or less"
    if when.most is None:
        return f"{when.least} or more"
    return str(when.least) if when.least == when.most else f"{when.least}-{when.most}"


@words.register
def _occurrences(counted: v.Occurrences) -> str:
    tally = "the total amount when" if counted.summed else "the number of times that"
    stretch = "during this attack" if counted.this_attack else "this turn"
    return f"{tally} {words(counted.when)} {stretch}"


def _lapsing(text: v.Later | v.Instead) -> str:
    return duration(text.this_turn, text.until, permanently=text.permanently)


@words.register
def _later(text: v.Later) -> str:
    when = text.when
    moment = f"{'whenever' if text.every_time else 'when'} {words(when)}{_lapsing(text)}"
    if text.next_attack:
        moment = f"after the next attack of {_doer(when.by)}{_lapsing(text)}"
    is_bare = vars(when) == vars(When(when.happening))
    if is_bare and not text.every_time and not _lapsing(text):
        moment = _MOMENTS.get(when.happening, moment)
    return f"{moment}, {single(text.then)}"


@words.register
def _instead(text: v.Instead) -> str:
    opening = "if" if text.every_time else "the next time"
    return f"{opening} {would_be(text.when)}{_lapsing(text)}, instead {single(text.then)}"


@words.register
def _alter(text: v.Alter) -> str:
    return (
        "prevent that damage" if text.amount == 0 else f"change the amount to {words(text.amount)}"
    )


@words.register
def _proceed(_: v.Proceed) -> str:
    return "let it happen"


@words.register
def _redirect(text: v.Redirect) -> str:
    some = "" if text.amount is None else f"{words(text.amount)} of "
    excess = " leaving the excess" if text.excess_stays else ""
    return f"redirect {some}that damage to {words(text.subject)}{excess}"
