"""Replacement effects (28.5).

An event is given as the `Occurrence` of each of its descriptions. One that a replacement only
changes comes back here, to be looked at afresh (28.5.5).
"""

from collections.abc import Callable, Iterator, Sequence

from engine.kernel import Note, Order, Undetermined, parts_of
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap
from engine.kravestorm.queries import amounts, matching, occurrences
from engine.kravestorm.rules import damage_modifiers, triggers
from engine.kravestorm.state import (
    Delayed,
    Effect,
    EffectKind,
    Game,
    GameObject,
    GoOn,
    Occurrence,
    Replacing,
    Thing,
    Use,
)
from engine.kravestorm.vocabulary import Happening, Named, Noun

#: Stands for Martyr among the replacements that the active player orders.
_MARTYR = v.Replacement(v.When(Happening.DESTROYED), v.Group(()))
_OF_PLAYERS = (Noun.PLAYER, Noun.OPPONENT, Noun.CAPITAL)


def _candidates(game: Game, events: Sequence[Occurrence]) -> Iterator[Replacing]:
    """Each replacement for an event of this kind."""
    by_kind = {event.happening: event for event in events}
    for source, ability in occurrences.abilities(game, v.Replacement):
        if event := by_kind.get(ability.when.happening):
            yield _standing(source, ability, event)
    for later in game.delayed:
        event = by_kind.get(later.when.happening)
        if event and isinstance(later.text, v.Instead) and later.applies:
            yield Replacing(later.fresh_effect(), later, event)


def _standing(source: GameObject, ability: v.Replacement, event: Occurrence) -> Replacing:
    effect = Effect(EffectKind.REPLACEMENT, source, source.controller, ability.then)
    return Replacing(effect, ability, event)


def any_for(game: Game, events: Sequence[Occurrence]) -> bool:
    """Whether some replacement is for an event of this kind, to this card, of whatever amount."""
    return any(_is_about(game, each) for each in _candidates(game, events))


def _is_about(game: Game, replacing: Replacing) -> bool:
    return occurrences.is_about(game, replacing.effect, replacing.origin.when, replacing.event)


def applicable(
    game: Game, events: Sequence[Occurrence], *, explain: bool = False
) -> list[Replacing]:
    """Without `explain`, this is a preview, which leaves no trace."""
    found = []
    for event in events:
        event.is_prospect = True
    for each in _candidates(game, events):
        if not _is_about(game, each):
            continue
        skipped = _why_not(game, each, counting=explain)
        if skipped is None:
            found.append(each)
        elif explain:
            game.record(skipped)
    return found


def _why_not(game: Game, replacing: Replacing, *, counting: bool) -> Note | None:
    effect, origin, event = replacing.effect, replacing.origin, replacing.event
    if any(replacing.key in (e.key, *(d.key for d in e.declined)) for e in game.replacing):
        return Flow.REPLACES_ONCE("28.5.6", effect=effect)
    if why := occurrences.mismatch(game, effect, origin.when, event):
        return Flow.NOT_ITS_EVENT("28.5.1", effect=effect, why=why)
    effect.it, effect.that_much, effect.has_event_amount = (event.subject,), event.amount, True
    if isinstance(origin, Delayed):
        why = occurrences.out_of_turn(game, effect, origin.when, event)
    else:
        source = effect.source
        why = occurrences.switched_off(game, source, origin)
        why = why or occurrences.must_be_in_play(game, source, origin)
        if counting and origin.when.nth and not why:
            event.witnesses.append(source)
        why = why or occurrences.out_of_turn(game, effect, origin.when, event, source)
        why = why or occurrences.used_up(game, source, origin)
    _single_out(effect, origin.when.subject, event.subject)
    reasons = [why] if why else triggers.objections(game, effect)
    return (
        Aside.DOES_NOT_REPLACE(
            "28.5.1" if why and not why.rules else "", effect=effect, reasons=reasons
        )
        if reasons
        else None
    )


def _single_out(effect: Effect, words: v.Selector | None, subject: Thing) -> None:
    """In “if they would be destroyed, bury them instead”, each card's event is its own."""
    if label := getattr(words, "label", 0):
        own = tuple(one for one in effect.meant_by(label) if subject in effect.forms_of(one))
        effect.labelled = {**effect.labelled, label: own or effect.meant_by(label)}


def find(game: Game, events: Sequence[Occurrence], *, martyr: bool = False) -> Replacing | None:
    """The effect that is to replace an event. With `martyr`, None means that Martyr goes first."""
    if not events:
        return None
    found = applicable(game, events, explain=True)
    _note_rivals(game, events)
    being_changed = {(each.event.subject, each.event.happening) for each in game.replacing}
    if not any((event.subject, event.happening) in being_changed for event in events):
        game.history += events
    subject = events[0].subject
    if found and martyr and isinstance(subject, GameObject):
        found.append(_standing(subject, _MARTYR, events[0]))
    ordered = _in_order(game, found, events[0])
    for place, each in enumerate(ordered):
        if each.origin is _MARTYR:
            return None
        if _is_taken_up(game, each):
            each.declined, each.rest, each.agent = ordered[:place], ordered[place + 1 :], game.agent
            each.doer, each.descriptions = game.doer, events
            _use_up(game, each)
            return each
    return None


def _note_rivals(game: Game, events: Sequence[Occurrence]) -> None:
    """Say so if a replacement that is for just one event has taken another of the same moment."""
    for spent in game.just_spent:
        taken = spent.event.subject
        if spent in game.replacing or any(event.subject is taken for event in events):
            continue
        if occurrences.those_meeting(game, spent.effect, spent.origin.when, events):
            game.record(Gap.ONE_OF_SEVERAL("28.6.6", effect=spent.effect, counted=taken))


def _in_order(game: Game, found: list[Replacing], event: Occurrence) -> list[Replacing]:
    chosen_before = game.replacing[-1].rest if game.replacing else []
    ordered = [each for before in chosen_before for each in found if each.key == before.key]
    if ordered or len(found) < 2:
        return ordered + [each for each in found if each not in ordered]
    about = Ask.REPLACEMENT("28.5.4", subject=event.subject, happening=event.happening)
    by_effect = {each.effect: each for each in found}
    effects = game.ask(Order(game.orderer, about, list(by_effect)))
    game.record(Aside.REPLACEMENT_FIRST("28.5.4 28.5.5", player=game.orderer, effect=effects[0]))
    return [by_effect[effect] for effect in effects]


def _is_taken_up(game: Game, replacing: Replacing) -> bool:
    """A replacement that opens with “may” lets the event happen if its player declines."""
    effect, origin = replacing.effect, replacing.origin
    if not is_optional(replacing):
        return True
    game.decisions += 1
    if game.may(effect.controller, Ask.MAY("29.3.3(may)", effect=effect)):
        game.record(Flow.AGREES("29.3.3(may)", player=effect.controller))
        return True
    game.record(
        Aside.REPLACEMENT_DECLINED("29.3.3(may) 28.5.1", player=effect.controller, effect=effect)
    )
    effect.forgone = True
    if isinstance(origin, Delayed):
        _use_up(game, replacing)  # It was “the next time” all the same.
    elif origin.limit:
        game.uses.append(Use(effect.source, origin, effect))
    return False


def is_optional(replacing: Replacing) -> bool:
    return isinstance(v.steps_of(replacing.effect.then)[0], v.May)


def _use_up(game: Game, replacing: Replacing) -> None:
    origin = replacing.origin
    if origin.when.nth:
        game.record(Flow.IS_THE_TIME("28.5.1", effect=replacing.effect, nth=origin.when.nth))
    is_single = not origin.text.every_time if isinstance(origin, Delayed) else origin.limit
    if is_single or origin.when.nth:
        game.just_spent.append(replacing)
    if not isinstance(origin, Delayed):
        triggers.use(game, origin, replacing.effect)
    elif not origin.text.every_time:
        game.delayed.remove(origin)


def replaced(game: Game, events: Sequence[Occurrence], go_on: GoOn) -> bool:
    """Apply the effect that replaces an event, and say whether there was one."""
    if instead := find(game, events):
        apply(game, instead, go_on)
    return instead is not None


def changed(
    game: Game, happening: Happening, subject: Thing, amount: int, again: Callable[[int], int]
) -> int | None:
    """For an event with an amount: how much of it still happened, or None if it is not replaced."""
    results: list[int] = []
    events = [occurrences.now(game, happening, subject, amount)] if amount else []
    if replaced(game, events, lambda _, new: results.append(again(new))):
        return sum(results)
    return None


def apply(game: Game, replacing: Replacing, go_on: GoOn, rules: str = "") -> None:
    effect, event = replacing.effect, replacing.event
    rules = f"28.5.3 28.5.1 {rules} {'28.5.5' if game.replacing else ''}"
    rules += " 28.7.5" if isinstance(replacing.origin, Delayed) and replacing.origin.attack else ""
    note = Aside.REPLACED(rules, effect=effect, subject=event.subject, happening=event.happening)
    replacing.go_on, effect.that_much = go_on, event.amount
    if isinstance(replacing.doer, Effect) and not game.check_round:
        replacing.doer.replaced += (event.subject,)
    game.replacing.append(replacing)
    game.being_replaced.append(event.subject)
    with game.under(note), game.at_once():
        triggers.notice_targets(game, effect, triggers.choose_targets(game, effect))
        if is_optional(replacing):
            _carry_out_as_agreed(game, replacing)
        else:
            game.carry_out(effect)
    game.replacing.pop()
    game.being_replaced.pop()


def _carry_out_as_agreed(game: Game, replacing: Replacing) -> None:
    effect = replacing.effect
    may, *rest = v.steps_of(effect.then)
    assert isinstance(may, v.May)
    game.carry_out(effect, may.then)
    is_unpaid = v.is_a_price(may.then) and (effect.fell_short or not effect.did)
    if is_unpaid and effect.replaced:
        game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=list(effect.replaced)))
    if is_unpaid and not effect.replaced:
        game.record(Aside.PRICE_NOT_PAID("2.2 28.5.1", effect=effect))
        go_on(game, replacing, replacing.event.subject, replacing.event.amount or 0)
    elif rest:
        game.carry_out(effect, v.Group(tuple(rest)))


def go_on(game: Game, replacing: Replacing, subject: Thing, amount: int) -> None:
    """Have the event happen as changed. It is still the deed of whatever was doing it."""
    card = state.capital_for(subject)
    assert replacing.go_on is not None
    assert isinstance(card, GameObject)
    replacing.is_going_on = True
    with game.acting(replacing.agent), game.doing(replacing.doer):
        replacing.go_on(card, amount)
    replacing.is_going_on = False


# What a replacement makes of an amount


def altered(game: Game, replacing: Replacing, text: v.Alter, amount: int) -> int:
    """The new amount, before any “cannot be prevented”."""
    replacing.effect.that_much = amount
    return max(0, amounts.amount(game, replacing.effect, text.amount))


def unpreventable(game: Game, replacing: Replacing) -> state.InForce | None:
    event = replacing.event
    if event.happening not in v.DAMAGE_EVENTS or not event.by:
        return None
    return damage_modifiers.unpreventable(game, event.by[0])


def redirected(
    game: Game, replacing: Replacing, text: v.Redirect, amount: int, to: GameObject
) -> int:
    """How much of the damage goes to the other card."""
    replacing.effect.that_much = amount
    wanted = amount if text.amount is None else amounts.amount(game, replacing.effect, text.amount)
    return max(0, min(amount, wanted, to.hp if text.excess_stays else amount))


def can_take_damage(things: Sequence[Thing]) -> list[GameObject]:
    cards = (card for card in map(state.capital_for, things) if isinstance(card, GameObject))
    return [card for card in cards if card.in_play and card.has_hp]


def left_by(game: Game, chain: Sequence[Replacing], amount: int) -> int:
    """What would still happen to the event's own subject; 0 if that cannot be foreseen."""
    try:
        for replacing in chain:
            amount = _left(game, replacing, replacing.effect.then, amount) or 0
    except Undetermined:
        return 0
    return amount


def _left(game: Game, replacing: Replacing, text: v.Instruction, amount: int) -> int | None:
    effect = replacing.effect
    effect.that_much = amount
    match text:
        case v.Proceed():
            return amount
        case v.Alter():
            new = altered(game, replacing, text, amount)
            return amount if new < amount and unpreventable(game, replacing) else new
        case v.Redirect(subject):
            cards = can_take_damage(matching.matching(game, effect, subject))
            return amount - redirected(game, replacing, text, amount, cards[0]) if cards else amount
        case v.May(then) | v.If(None, then):
            return _left(game, replacing, then, amount)
        case v.If(condition, then, otherwise):
            branch = then if amounts.holds(game, effect, condition) else otherwise
            return _left(game, replacing, branch, amount) if branch else None
        case v.Group(parts):
            lefts = (_left(game, replacing, part, amount) for part in parts)
            return next((left for left in lefts if left is not None), None)
    return None


# Several events at one moment


def in_turn(game: Game, replacing: list[Replacing]) -> list[Replacing]:
    """The replacements of events that happen together, ordered if one could affect another."""
    words = (word for each in replacing for word in parts_of(each.effect.then))
    if not any(word is Named.THIS or isinstance(word, v.Phrase | v.If | v.Costs) for word in words):
        return replacing
    subjects = {each.event.subject: each for each in replacing}
    about = Ask.REPLACED_FIRST("28.6.6 28.6.1")
    # Taking them all as alike leaves one order to try, and a script free to give any.
    alike = (lambda _: 0) if _treats_all_alike(replacing) else id
    return [subjects[subject] for subject in game.order(game.orderer, about, list(subjects), alike)]


def _treats_all_alike(replacing: list[Replacing]) -> bool:
    """Whether all come from one ability, on a card not affected, that treats each card alike."""
    first = replacing[0].effect
    if any(each.key != replacing[0].key for each in replacing):
        return False
    return all(first.source is not each.event.subject for each in replacing) and not any(
        isinstance(word, v.If | v.Costs | v.ValueOf | v.Deploy | v.Move)
        or (isinstance(word, v.Phrase) and word.noun not in _OF_PLAYERS)
        for word in parts_of(first.then)
    )
