"""Damage (8.5.3), and gaining and losing life. Prevention is in `replacements`."""

from dataclasses import replace

from engine.fab.events import Aside, Change
from engine.fab.queries import properties
from engine.fab.rules import replacements, triggers
from engine.fab.state import Card, Game, Occurrence, Snapshot
from engine.fab.vocabulary import DamageType, Subtype, Verb


def event(
    game: Game, source: Snapshot, card: Card, amount: int, kind: DamageType | None
) -> Occurrence:
    # Damage that an ally deals is not dealt by its controller (8.2.8e).
    player = None if Subtype.ALLY in source.words else source.controller
    return Occurrence(Verb.DAMAGE, player, source, properties.of(game, card), amount, kind)


def deal(game: Game, damage: Occurrence, rules: str, *, hits: bool) -> int:
    """Returns how much was dealt."""
    assert damage.source and damage.thing
    source, card, proposed = damage.source.card, damage.thing.card, damage.amount
    replacements.apply_all(game, [damage])
    before = properties.life(game, card) if card.existence == damage.thing.existence else None
    if damage.amount <= 0 or before is None:
        if hits:
            game.record(Aside.NO_HIT("7.5.5b" if proposed else "7.5.2", card=source))
        return 0
    verb, rule = ("hits", "7.5.5") if hits else ("damages", "8.5.3 8.5.3b")
    kind = f"{damage.kind} " if damage.kind and not hits else ""
    facts = _add_life(card, before, -damage.amount)
    game.record(Change.DEALT(rules, rule, source=source, verb=verb, kind=kind, **facts))
    triggers.occur(game, damage)
    if hits:
        triggers.occur(game, replace(damage, verb=Verb.HIT, kind=None))
    _note_life(game, card, Verb.LOSE_LIFE, damage.amount)
    return damage.amount


def change_life(game: Game, card: Card, change: int, rules: str) -> bool:
    before = properties.life(game, card)
    if before is None or not change:
        return False
    verb, rule = ("gains", "8.5.7a") if change > 0 else ("loses", "8.5.12a 8.5.12b")
    game.record(Change.LIFE(rule, rules, verb=verb, **_add_life(card, before, change)))
    _note_life(game, card, Verb.GAIN_LIFE if change > 0 else Verb.LOSE_LIFE, abs(change))
    return True


def _add_life(card: Card, before: int, change: int) -> dict[str, object]:
    """Life does not go below 0. Returns the facts for the step that tells of it."""
    after = max(0, before + change)
    card.life_change += after - before
    return {"card": card, "amount": abs(change), "before": before, "after": after}


def _note_life(game: Game, card: Card, verb: Verb, amount: int) -> None:
    if card.is_hero:
        triggers.occur(game, Occurrence(verb, card.controller, amount=amount))
