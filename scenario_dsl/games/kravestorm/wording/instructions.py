"""The words for instructions and costs."""

from dataclasses import replace

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Instruction, Named, Selector, Verb
from scenario_dsl.games.kravestorm.wording.dispatch import words
from scenario_dsl.games.kravestorm.wording.lasting import duration
from scenario_dsl.games.kravestorm.wording.phrases import owner_words


def single(text: Instruction) -> str:
    """As the grammar's `instruction`: several are put in brackets."""
    several = isinstance(text, v.Group) and not text.at_once
    return f"({words(text)})" if several else words(text)


def simple(text: Instruction) -> str:
    """As the grammar's `simple`: what governs another after a comma is in brackets too."""
    governs = (v.If, v.Later, v.Instead, v.Unless, v.ForEach, v.Repeat, v.Let, v.Modal)
    return f"({words(text)})" if isinstance(text, governs) else single(text)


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
    due = [cost for cost, is_due in parts.items() if is_due] + list(map(words, costs.others))
    return f"[{', '.join(due) or 'pay 0'}]"


def _price(costs: v.Costs) -> str:
    only_nekthar = replace(costs, pay=v.Nekthar()).is_free
    return str(costs.pay) if only_nekthar else bracketed(costs)


@words.register
def _nekthar(nekthar: v.Nekthar) -> str:
    return str(nekthar)


@words.register
def _pay(costs: v.Costs) -> str:
    return f"pay {_price(costs)}"


# Instructions that govern others


@words.register
def _group(text: v.Group) -> str:
    parts = "; ".join(map(single, text.parts))
    return f"at once ({parts})" if text.at_once else parts


@words.register
def _nothing(text: v.Nothing) -> str:
    return "do nothing"


@words.register
def _may(text: v.May) -> str:
    return f"you may {simple(text.then)}"


@words.register
def _they_may(text: v.TheyMay) -> str:
    then = words(text.then) if isinstance(text.then, v.Costs) else f"({words(text.then)})"
    return f"{words(text.player)} may {then}"


@words.register
def _if(text: v.If) -> str:
    opening = "if you do" if text.condition is None else f"if {words(text.condition)}"
    if text.otherwise is None:
        return f"{opening}, {single(text.then)}"
    if text.condition is None and isinstance(text.then, v.Nothing):
        return f"if you do not, {single(text.otherwise)}"
    return f"{opening}, {simple(text.then)} else {single(text.otherwise)}"


@words.register
def _unless(text: v.Unless) -> str:
    # Without brackets, `you may draw 1 unless ...` would sound as if the choice came first.
    then = (
        f"({words(text.then)})" if isinstance(text.then, v.May | v.TheyMay) else simple(text.then)
    )
    return f"{then} unless {_they(text.player, 'pay')} {_price(text.costs)}"


@words.register(v.ForEach)
def _for_each(text: v.ForEach[Selector]) -> str:
    things = words(text.things)
    lead = "for" if things.startswith("each ") else "for each of"
    return f"{lead} {things}, {single(text.then)}"


@words.register
def _repeat(text: v.Repeat) -> str:
    return f"repeat {words(text.times)} times, {single(text.then)}"


@words.register
def _with_x(text: v.Let) -> str:
    return f"with X = {words(text.amount)}, {single(text.then)}"


def _options(options: tuple[Instruction, ...]) -> str:
    return f"({' | '.join(map(words, options))})"


@words.register
def _modal(text: v.Modal) -> str:
    number = f"{text.least} to {text.most} modes"
    if text.least == text.most:
        number = "one" if text.most == 1 else f"{text.most} modes"
    or_all = f" or all if {words(text.all_if)}" if text.all_if else ""
    return f"choose {number} {_options(text.options)}{or_all}"


@words.register
def _either(text: v.Either) -> str:
    chooser = f"{words(text.player)} chooses " if text.player else ""
    return f"{chooser}either {_options(text.options)}"


@words.register
def _roll(text: v.RollDie) -> str:
    adding = f" adding {words(text.plus)}" if text.plus != 0 else ""
    if text.status:
        rows = ", ".join(f"{_range(row)} {str(row.then).lower()}" for row in text.rows)
        return f"status roll {rows}{adding}"
    table = " | ".join(f"{_range(row)}: {words(row.then)}" for row in text.rows)
    return f"{_does(text.player or Named.YOU, 'roll')} {f'({table})' if table else 'a die'}{adding}"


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
    return "" if whose is None else f"{owner_words(whose)} "


def _they(player: Selector, verb: str) -> str:
    match player:
        case Named.YOU | v.That(several=True):
            ending = ""
        case v.Phrase() if not (player.is_single or words(player).startswith("each ")):
            ending = "s" if isinstance(player, v.Particular) else ""
        case _:
            ending = "s"
    return f"{words(player)} {verb}{ending}"


def _does(player: Selector, verb: str) -> str:
    """With no player named, it is you."""
    return verb if player is Named.YOU else _they(player, verb)


def _after(lead: str, selector: Selector | None) -> str:
    return f" {lead} {words(selector)}" if selector else ""


@words.register
def _do(text: v.Do) -> str:
    return (_of_a_player(text) or _of_a_thing(text)) + _even_if(text, text.verb)


def _of_a_player(text: v.Do) -> str | None:
    player, amount = text.subject, words(text.amount)
    match text.verb:
        case Verb.BURN | Verb.FORECAST if player is Named.THE_CHOSEN_DECK:
            return f"{text.verb} {amount} of the chosen deck"
        case Verb.DISCARD if text.discards_its_subject:
            return None
        case Verb.FORECAST if not text.themselves and player is not Named.YOU:
            return f"forecast {amount} of {words(player)}"
        case Verb.DRAW | Verb.BURN | Verb.DISCARD | Verb.FORECAST:
            return f"{_does(player, text.verb)} {amount}"
        case Verb.SHUFFLE:
            return _does(player, text.verb)
        case Verb.LOSE_THE_GAME:
            return f"{_they(player, 'lose')} the game"
        case Verb.WIN_THE_GAME:
            return f"{_they(player, 'win')} the game"
        case Verb.EXTRA_TURN:
            return f"{_they(player, 'take')} an extra turn"
    return None


def _of_a_thing(text: v.Do) -> str:
    subject, amount, verb = words(text.subject), words(text.amount), text.verb.lower()
    match text.verb:
        case Verb.HEAL | Verb.PROGRESS | Verb.REGRESS:
            return f"{verb} {subject} by {amount}"
        case Verb.SET_HP | Verb.SET_RESULT:
            return f"{verb} {subject} to {amount}"
        case Verb.LOSE_HP:
            return f"{_they(text.subject, 'lose')} {amount} hp"
        case Verb.RECOIL:
            return f"recoil {amount}"
        case Verb.HIJACK if isinstance(text.subject, v.Phrase):
            return f"hijack {words(text.subject.count)}"
        case Verb.RETURN if text.whose:
            return f"return {subject} to {_owner(text.whose)}hand"
        case Verb.REROLL if text.amount != 1:
            return f"reroll {subject} {amount} times and choose"
        case Verb.COPY_ANEW:
            return f"copy {subject} with any new targets"
        case Verb.DEPLOY_COPY if text.amount != 1:
            return f"deploy {amount} copies of {subject}"
        case Verb.SECOND_SIGHT:
            return "second sight"
        case Verb.OPEN_WINDOW:
            return verb
    return f"{verb} {subject}"


@words.register
def _deal(text: v.Deal) -> str:
    have = f"have {words(text.source)} " if text.source else ""
    to = "divided among" if text.divided else "to"
    excess = " with spillover" if text.spillover else ""
    excess += " with the excess to the capital" if text.excess_to_capital else ""
    return f"{have}deal {words(text.amount)} damage {to} {words(text.subject)}{excess}"


@words.register
def _turn(text: v.Turn) -> str:
    verb = v.TURNING_VERBS[text.position]
    return f"{verb} {words(text.subject)}{_even_if(text, verb)}"


def _as(position: v.Position | None) -> str:
    return "" if position in (None, v.Position.READY) else f" as {str(position).lower()}"


def _place(lead: str, place: int | None) -> str:
    if place is None:
        return ""
    ends = {1: "the leftmost", -1: "the rightmost"}
    return f" {lead} {ends.get(place, f'position {place}')}"


@words.register
def _deploy(text: v.Deploy) -> str:
    how = _as(text.position) + _place("into", text.place) + _after("onto", text.host)
    return f"deploy {words(text.subject)}{how}{_after('under the control of', text.player)}"


@words.register
def _move(text: v.Move) -> str:
    to = f"{_owner(text.whose)}{text.zone.lower()}"
    if text.zone is v.Zone.DECK:
        to = f"the {'bottom' if text.bottom else 'top'} of {to}"
    order = " in a random order" if text.random_order else ""
    return f"move {words(text.subject)} to {to}{order}"


@words.register
def _relocate(text: v.Relocate) -> str:
    side = "right" if text.shift > 0 else "left"
    to = f" by {abs(text.shift)} to the {side}" if text.shift else _place("to", text.place)
    return f"relocate {words(text.subject)}{to}"


@words.register
def _attach(text: v.Attach) -> str:
    return f"attach {words(text.subject)} to {words(text.host)}"


@words.register
def _control(text: v.Control) -> str:
    verb = f"{words(text.player)} gains control of" if text.player else "control"
    position = f" as {text.position.lower()}" if text.position else ""
    how_long = duration(text.this_turn, text.until, text.condition)
    return f"{verb} {words(text.subject)}{position}{how_long}"


@words.register
def _exchange(text: v.Exchange) -> str:
    both = words(text.subject) + _after("and", text.other)
    return f"exchange {text.what.lower()} of {both}{duration(text.this_turn)}"


@words.register
def _retarget(text: v.Retarget) -> str:
    return f"change the target of {words(text.subject)}{_after('to', text.to)}"


@words.register
def _produce(text: v.Produce) -> str:
    return f"produce {words(text.amount)} {text.kind}".strip()
