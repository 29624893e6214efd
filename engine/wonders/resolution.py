"""Resolving what has triggered, and looking at the power of each Wonder before and after."""

from collections.abc import Hashable

from engine.wonders import queries, zones
from engine.wonders.events import Ask, Change, Flow, Gap, Question
from engine.wonders.game import Effect, Game
from engine.wonders.vocabulary import Trait


def resolve(game: Game) -> None:
    """The active player orders the triggered effects, one at a time, whoever's they are."""

    def likeness(effect: Effect) -> Hashable:
        return (effect.source.number, id(effect.then), *map(game.likeness, effect.it))

    while instruction := game.decider.by_hand():
        instruction.carry_out(game)
    _note_power_order(game)
    _check_power(game)
    batch, game.triggered = game.triggered, []
    if not batch:
        return
    about, left = Ask.ORDER(batch[0].rules), len(batch)
    game.queued += batch
    for effect in game.one_at_a_time(game.active, about, batch, likeness):
        left -= 1
        game.queued.remove(effect)
        with game.under(Flow.RESOLVES(effect.rules, effect=effect)):
            _carry_out(game, effect)
            if game.triggered and left:
                game.record(Gap.NESTED_TRIGGERS("403.2(4)"))
            resolve(game)


def _carry_out(game: Game, effect: Effect) -> None:
    source = effect.source
    expected_gone = effect.realm is None or effect.outlives_source
    if not expected_gone and (not source.pile.in_play or queries.nullifier(game, source)):
        game.record(Gap.DEPARTED_SOURCE("403.2(4)", card=source))
    if callable(effect.then):
        effect.then(game, effect)
    elif effect.then:
        game.perform(effect, effect.then)


def _note_power_order(game: Game) -> None:
    """The example under 403.5 settles only counters on a card whose own text sets its power."""
    for card in (card for card in game.in_play() if card.is_wonder):
        settings = queries.applied(game, Trait.POWER_EQUALS, card)
        from_outside = any(each.effect.source is not card for each in settings)
        if from_outside and (len(settings) > 1 or queries.power_sum(game, card).terms):
            noted = (s.note for s in game.trace.steps if s.note.event is Gap.POWER_ORDER)
            if not any(note.facts["card"] is card for note in noted):
                game.record(Gap.POWER_ORDER("404.3.2(4)", card=card))


def _check_power(game: Game) -> None:
    """On the "dies" reading of nonpositive-power, destroy each Wonder at 0 power or less."""
    while weak := [c for c in game.in_play() if c.is_wonder and queries.power(game, c) <= 0]:
        if not game.reads_otherwise(Question.NONPOSITIVE_POWER):
            return
        notes = {c: Change.DIES("403.5(5)", card=c, power=queries.power(game, c)) for c in weak}
        if not zones.destroy(game, notes):
            return
