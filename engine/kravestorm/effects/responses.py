"""Verbs that act on pending events, or make new ones."""

from collections.abc import Callable

from engine.kernel import CannotRule
from engine.kravestorm.actions import activation
from engine.kravestorm.actions import play as playing
from engine.kravestorm.effects import rolls, subjects
from engine.kravestorm.queries import selection, values
from engine.kravestorm.rules import resolution, triggers, windows
from engine.kravestorm.state.events import Aside, Change, Flow, Gap
from engine.kravestorm.state.game import Action, Game
from engine.kravestorm.state.objects import GameObject, capital_for
from engine.kravestorm.state.pending import Effect, Kind, PendingEvent, PendingRoll, Thing
from engine.kravestorm.vocabulary import Decree, Do, EthosText, sorts
from engine.kravestorm.vocabulary.sorts import Sort


def _events(game: Game, effect: Effect, text: Do, wanted: Sort) -> list[PendingEvent]:
    """The pending events meant, where a card stands for its own."""
    things = selection.select(game, effect, text.subject)
    if not things and not subjects.is_target(text.subject):
        game.record(Aside.NOTHING_TO("28.1.7 28.2.4", verb=text.verb))
    found: list[PendingEvent] = []
    for thing in map(capital_for, things):
        if not isinstance(thing, GameObject):
            found.append(thing)
        elif own := [e for e in _others_pending(game, effect) if e.source is thing]:
            found += own
        else:
            game.record(Aside.NOTHING_PENDING("28.1.7 2.2", card=thing, verb=text.verb))
    return subjects.of_sort(game, found, text.verb, wanted)


def _others_pending(game: Game, effect: Effect) -> list[PendingEvent]:
    return [event for event in (*game.stack, *game.waiting) if event is not effect]


def negate(game: Game, effect: Effect, text: Do) -> int:
    events = _events(game, effect, text, sorts.EVENT)
    return sum(negate_event(game, event, text.overriding) for event in events)


def negate_event(game: Game, event: PendingEvent, overriding: bool = False) -> bool:
    decree = Decree.CANNOT_BE_NEGATED
    values.explain_lack(game, event.source, decree)
    reasons = values.forbidden(game, event, decree) or values.forbidden(game, event.source, decree)
    if reasons and not overriding:
        game.record(Aside.NOT_NEGATED(event=event, reasons=reasons))
        return False
    event.negated = True
    game.record(Change.NEGATES("3.5.19 29.3.3(negate)", event=event))
    return True


def copy(game: Game, effect: Effect, text: Do) -> int:
    things = subjects.fitting(game, effect, text.subject, text.verb, sorts.ANYTHING)
    originals = [_to_copy(game, effect, thing) for thing in things]
    for original in subjects.in_order(game, effect, originals, text.verb):
        duplicate = original.offshoot(Kind.COPY, effect.controller, original.then)
        game.record(Gap.COPY("3.5.6", effect=original, player=effect.controller))
        with game.pending(duplicate):
            resolution.resolve(game, duplicate, "3.5.6")
    return len(originals)


def _to_copy(game: Game, effect: Effect, thing: Thing) -> Effect:
    """A card that is being played or activated stands for that effect."""
    for event in reversed(_others_pending(game, effect)):
        declared = isinstance(event, Effect) and resolution.was_paid_for(event)
        if isinstance(event, Effect) and (event is thing or (declared and event.source is thing)):
            return event
    raise CannotRule(f"{effect} copies {thing}, and Rulesite can copy only an effect (3.5.6).")


def reroll(game: Game, effect: Effect, text: Do) -> int:
    pending = [e for e in _events(game, effect, text, Sort.ROLL) if isinstance(e, PendingRoll)]
    times = subjects.how_much(game, effect, text.amount)
    return sum(rolls.roll_again(game, effect, roll, times, text) for roll in pending)


def open_window(game: Game, effect: Effect, text: Do) -> int:
    windows.open_for(game, effect, "27.2.1(6) 28.1.4")
    return 1


def trigger(game: Game, effect: Effect, text: Do) -> int:
    count = 0
    for kraver in subjects.cards(game, effect, text.subject, text.verb, Sort.KRAVER):
        if not kraver.definition.text(EthosText):
            game.record(Aside.NO_ETHOS_TO_TRIGGER("3.5.30 16.1.7", card=kraver))
        for ethos in kraver.definition.text(EthosText):
            game.record(Flow.MADE_TO_TRIGGER("3.5.30", card=kraver, category=ethos.category))
            count += triggers.trigger_ethos(game, kraver, ethos, values.inactive(game, kraver))
    return count


def play(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb, sorts.OUT_OF_PLAY)
    effect.witnessed += tuple(cards)
    return _each(game, effect, text, cards, playing.Play)


def activate(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb, sorts.IN_PLAY)
    return _each(game, effect, text, cards, activation.Activate)


def _each(
    game: Game, effect: Effect, text: Do, cards: list[GameObject], action: Callable[..., Action]
) -> int:
    done = 0
    for card in subjects.in_order(game, effect, cards, text.verb):
        if card.became:
            game.record(Aside.NEW_OBJECT("9.1.4 9.1.5", card=card, zone=card.zone))
        elif not effect.controller.lost:
            done += _instruct(game, action(effect.controller, card, instructed=True))
    return done


def _instruct(game: Game, action: Action) -> bool:
    if reasons := action.objections(game):
        game.record(Aside.CANNOT_OBEY("2.2", attempt=action.attempt(), reasons=reasons))
    else:
        action.perform(game)
    return not reasons
