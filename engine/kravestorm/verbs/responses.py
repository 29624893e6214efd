"""Verbs that act on pending events, or make new ones."""

from engine.kravestorm import activation, effects, rolls, selection, triggers, values, windows
from engine.kravestorm import play as playing
from engine.kravestorm.action import Action
from engine.kravestorm.events import Aside, Change, Flow, Gap
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.pending import Effect, Kind, PendingEvent, PendingRoll
from engine.kravestorm.verbs import subjects
from engine.kravestorm.vocabulary import Decree, Do, EthosText


def _events(game: Game, effect: Effect, text: Do) -> list[PendingEvent]:
    """The pending events meant, where a card stands for its own."""
    found: list[PendingEvent] = []
    for thing in selection.select(game, effect, text.subject):
        if isinstance(thing, GameObject):
            pending = (*game.stack, *game.waiting)
            found += [e for e in pending if e.source is thing and e is not effect]
        elif not isinstance(thing, Player):
            found.append(thing)
    if not found and text.subject not in effect.chosen:
        game.record(Aside.NOTHING_TO("28.1.7 28.2.4", verb=text.verb))
    return found


def negate(game: Game, effect: Effect, text: Do) -> int:
    return sum(negate_event(game, event, text.overriding) for event in _events(game, effect, text))


def negate_event(game: Game, event: PendingEvent, overriding: bool = False) -> bool:
    decree = Decree.CANNOT_BE_NEGATED
    reasons = values.forbidden(game, event, decree) or values.forbidden(game, event.source, decree)
    if reasons and not overriding:
        game.record(Aside.NOT_NEGATED(event=event, reasons=reasons))
        return False
    event.negated = True
    game.record(Change.NEGATES("3.5.19 29.3.3(negate)", event=event))
    return True


def copy(game: Game, effect: Effect, text: Do) -> int:
    originals = [event for event in _events(game, effect, text) if isinstance(event, Effect)]
    for original in originals:
        duplicate = original.offshoot(Kind.COPY, effect.controller, original.then)
        game.record(Gap.COPY("3.5.6", effect=original, player=effect.controller))
        with game.pending(duplicate):
            effects.resolve(game, duplicate, "3.5.6")
    return len(originals)


def reroll(game: Game, effect: Effect, text: Do) -> int:
    pending = [event for event in _events(game, effect, text) if isinstance(event, PendingRoll)]
    times = subjects.how_much(game, effect, text.amount)
    return sum(rolls.reroll(game, effect, roll, times, text.overriding) for roll in pending)


def open_window(game: Game, effect: Effect, text: Do) -> int:
    windows.open_for(game, effect, "27.2.1(6) 28.1.4")
    return 1


def trigger(game: Game, effect: Effect, text: Do) -> int:
    count = 0
    for kraver in subjects.in_play(game, effect, text.subject, text.verb):
        for ethos in kraver.definition.text(EthosText):
            game.record(Flow.MADE_TO_TRIGGER("3.5.30", card=kraver, category=ethos.category))
            count += triggers.trigger_ethos(game, kraver, ethos, values.inactive(game, kraver))
    return count


def play(game: Game, effect: Effect, text: Do) -> int:
    cards = [
        card for card in subjects.cards(game, effect, text.subject, text.verb) if not card.in_play
    ]
    effect.witnessed += tuple(cards)
    return sum(_instruct(game, playing.Play(effect.controller, c, instructed=True)) for c in cards)


def activate(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.in_play(game, effect, text.subject, text.verb)
    actions = (activation.Activate(effect.controller, card, instructed=True) for card in cards)
    return sum(_instruct(game, action) for action in actions)


def _instruct(game: Game, action: Action) -> bool:
    if reasons := action.objections(game):
        game.record(Aside.CANNOT_OBEY("2.2", attempt=action.attempt(), reasons=reasons))
    else:
        action.perform(game)
    return not reasons
