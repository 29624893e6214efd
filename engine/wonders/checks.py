"""What is looked at once effects have resolved: the power of each Wonder."""

from __future__ import annotations

from engine.wonders import values, zones
from engine.wonders.events import Change, Gap, Question
from engine.wonders.game import Game
from engine.wonders.vocabulary import Trait


def note_power_order(game: Game) -> None:
    """The example under 403.5 settles only counters on a card whose own text sets its power."""
    for card in (card for card in game.in_play() if card.is_wonder):
        settings = values.applied(game, Trait.POWER_EQUALS, card)
        from_outside = any(each.effect.source is not card for each in settings)
        if from_outside and (settings[1:] or values.power_sum(game, card).terms):
            noted = (s.note for s in game.trace.steps if s.note.event is Gap.POWER_ORDER)
            if not any(note.facts["card"] is card for note in noted):
                game.record(Gap.POWER_ORDER("404.3.2(4)", card=card))


def check_power(game: Game) -> None:
    """The other reading of what becomes of a Wonder with no power."""
    while weak := [c for c in game.in_play() if c.is_wonder and values.power(game, c) <= 0]:
        if not game.reads_otherwise(Question.NONPOSITIVE_POWER):
            return
        notes = {c: Change.DIES("403.5(5)", card=c, power=values.power(game, c)) for c in weak}
        if not zones.destroy(game, notes):
            return
