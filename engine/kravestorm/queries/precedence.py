"""Which of the modifiers on one value or keyword count. The rulebook puts them in no order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Question
from engine.kravestorm.state import Game, InForce


def loss(game: Game, effects: list[InForce]) -> InForce | None:
    """Of the gains and losses of one keyword, the loss that prevails."""
    losses = [effect for effect in effects if not isinstance(effect.modifier, v.Keyword)]
    if not losses:
        return None
    last = max(losses, key=lambda effect: effect.since)
    regained = any(effect.since >= last.since for effect in effects if effect not in losses)
    return None if regained and game.reads_otherwise(Question.GAINED_AND_LOST) else last


def changes(game: Game, effects: list[InForce]) -> tuple[InForce | None, list[InForce]]:
    """Of the modifiers of one value: that which sets it, and those which are then added."""
    settings = [effect for effect in effects if isinstance(effect.modifier, v.Sets)]
    if not settings:
        return None, effects
    setting = _prevailing(game, settings)
    added = [effect for effect in effects if effect not in settings]
    # A continuous ability sets the value afresh at every moment, so nothing comes after it.
    later = [e for e in added if e.since > setting.since and not setting.continuous]
    if later != added and game.reads_otherwise(Question.SET_VALUE):
        return setting, added
    return setting, later


def _prevailing(game: Game, settings: list[InForce]) -> InForce:
    *earlier, last = sorted(settings, key=lambda effect: effect.since)
    # An effect that resolves changes what an earlier one did (29.3.4). Nothing says so of the rest.
    rivals = [
        effect
        for effect in earlier
        if effect.amount != last.amount
        if effect.continuous or last.continuous or effect.since == last.since
    ]
    return rivals[-1] if rivals and game.reads_otherwise(Question.RIVAL_VALUES) else last


def floored(game: Game, start: int, added: list[InForce]) -> list[InForce]:
    """The changes to a value, with each reduction that has a minimum cut down to what it takes."""
    limited = [effect for effect in added if getattr(effect.modifier, "least", 0)]
    if not limited:
        return added
    limited.sort(key=lambda effect: -getattr(effect.modifier, "least", 0))
    gains = [effect for effect in added if effect not in limited and effect.amount >= 0]
    cuts = [effect for effect in added if effect not in limited and effect.amount < 0]
    first = _in_turn(start, gains + limited + cuts)
    last = _in_turn(start, gains + cuts + limited[::-1])
    totals = {max(0, start + sum(effect.amount for effect in order)) for order in (first, last)}
    return last if len(totals) > 1 and game.reads_otherwise(Question.MINIMUM_ORDER) else first


def _in_turn(value: int, effects: list[InForce]) -> list[InForce]:
    applied = []
    for effect in effects:
        least = getattr(effect.modifier, "least", 0)
        room = min(0, least - value)
        applied.append(replace(effect, amount=room) if least and effect.amount < room else effect)
        value += applied[-1].amount
    return applied


def typed(game: Game, symbols: Mapping[str, int], added: list[InForce]) -> list[InForce]:
    """The changes to some Nekthar, with each reduction of one type cut down to what it finds."""
    left, applied = Counter(symbols), []
    for effect in added:
        left[kind_of(effect)] += max(0, effect.amount)
    for effect in added:
        kind = kind_of(effect)
        if not kind or effect.amount >= 0:
            applied.append(effect)
            continue
        own = min(-effect.amount, left[kind])
        generic = min(-effect.amount - own, left[v.GENERIC])
        if generic and game.reads_otherwise(Question.TYPED_DISCOUNT):
            generic = 0
        left.subtract({kind: own, v.GENERIC: generic})
        applied.append(replace(effect, amount=-own - generic))
    return applied


def kind_of(effect: InForce) -> str:
    return effect.modifier.kind if isinstance(effect.modifier, v.Gets) else v.GENERIC
