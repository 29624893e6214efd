"""Verbs that act on pending events, or make new ones. actions/ has `play` and `activate`."""

from engine.kernel import CannotRule
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Change, Flow, Gap
from engine.kravestorm.queries import values
from engine.kravestorm.rules import resolution, triggers, windows
from engine.kravestorm.state import Effect, EffectKind, Game, PendingEvent, Thing
from engine.kravestorm.vocabulary import Decree, Do, EthosText, Happening, Kind, Verb, object_kinds


@performs(Verb.NEGATE)
def negate(game: Game, effect: Effect, text: Do) -> int:
    events = subjects.events(game, effect, text, object_kinds.EVENT)
    return sum(negate_event(game, event, bool(text.overriding)) for event in events)


def negate_event(game: Game, event: PendingEvent, overriding: bool = False) -> bool:
    decree = Decree.CANNOT_BE_NEGATED
    values.explain_lack(game, event.source, decree)
    reasons = values.forbidden(game, event, decree) or values.forbidden(game, event.source, decree)
    if reasons and not overriding:
        game.record(Aside.NOT_NEGATED(event=event, reasons=reasons))
        return False
    event.negated = True
    game.record(Change.NEGATES("3.5.19 29.3.3(negate)", event=event))
    triggers.notice(game, Happening.NEGATED, event)
    return True


@performs(Verb.COPY)
def copy(game: Game, effect: Effect, text: Do) -> int:
    things = subjects.fitting(game, effect, text.subject, text.verb, object_kinds.ANYTHING)
    originals = [_to_copy(game, effect, thing) for thing in things]
    for original in subjects.in_order(game, effect, originals, text.verb):
        duplicate = original.derive(EffectKind.COPY, effect.controller, original.then)
        game.record(Gap.COPY("3.5.6", effect=original, player=effect.controller))
        with game.pending(duplicate):
            resolution.resolve(game, duplicate, "3.5.6")
    return len(originals)


def _to_copy(game: Game, effect: Effect, thing: Thing) -> Effect:
    """A card that is being played or activated stands for that effect."""
    for event in reversed(subjects.others_pending(game, effect)):
        declared = isinstance(event, Effect) and event.was_declared
        if isinstance(event, Effect) and (event is thing or (declared and event.source is thing)):
            return event
    raise CannotRule(f"{effect} copies {thing}, and Rulesite can copy only an effect (3.5.6).")


@performs(Verb.OPEN_WINDOW)
def open_window(game: Game, effect: Effect, text: Do) -> int:
    windows.open_for(game, effect, "27.2.1(6) 28.1.4")
    return 1


@performs(Verb.TRIGGER)
def trigger(game: Game, effect: Effect, text: Do) -> int:
    count = 0
    for kraver in subjects.cards(game, effect, text.subject, text.verb, Kind.KRAVER):
        if not values.texts(game, kraver, EthosText):
            game.record(Aside.NO_ETHOS_TO_TRIGGER("3.5.30 16.1.7", card=kraver))
        for ethos in values.texts(game, kraver, EthosText):
            game.record(Flow.MADE_TO_TRIGGER("3.5.30", card=kraver, category=ethos.category))
            count += triggers.trigger_ethos(game, kraver, ethos, values.inactive(game, kraver))
    return count
