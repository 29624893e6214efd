"""Damage (8.5.3), and gaining and losing life."""

from __future__ import annotations

from engine.fab import properties, replacements, triggers
from engine.fab import vocabulary as v
from engine.fab.events import Aside, Change
from engine.fab.game import Game
from engine.fab.objects import Card, Occurrence, Player, Seen
from engine.fab.vocabulary import Verb


def deal(game: Game, source: Seen, card: Card, amount: int, kind: str | None, rules: str) -> int:
    """Physical damage is a hit (7.5.5). Returns how much was dealt."""
    # What an ally deals, its controller does not (8.2.8e).
    player = None if "ally" in source.words else source.controller
    event = Occurrence(Verb.DAMAGE, player, source, properties.of(game, card), amount, kind)
    replacements.apply_all(game, [event], _adjust)
    before = properties.life(game, card)
    if event.amount <= 0 or before is None:
        if kind == "physical":
            game.record(Aside.NO_HIT("7.5.5b" if amount else "7.5.2", card=source.card))
        return 0
    card.life_change -= min(before, event.amount)
    game.record(
        Change.DEALT(
            rules,
            "7.5.5" if kind == "physical" else "8.5.3 8.5.3b",
            source=source.card,
            verb="hits" if kind == "physical" else "damages",
            card=card,
            amount=event.amount,
            kind="arcane " * (kind == "arcane"),
            before=before,
            after=properties.life(game, card),
        )
    )
    triggers.occur(game, event)
    if kind == "physical":
        triggers.occur(game, Occurrence(Verb.HIT, player, source, event.thing, event.amount))
    _note_life(game, card, Verb.LOSE_LIFE, event.amount)
    return event.amount


def _adjust(outcome: v.More | v.ToTheBottom, events: list[Occurrence], _: Player) -> None:
    events[0].amount += getattr(outcome, "amount", 0)


def change_life(game: Game, card: Card, change: int, rules: str) -> bool:
    before = properties.life(game, card)
    if before is None or not change:
        return False
    card.life_change += max(change, -before)
    verb, rule = ("gains", "8.5.7a") if change > 0 else ("loses", "8.5.12a 8.5.12b")
    after = properties.life(game, card)
    game.record(
        Change.LIFE(
            rule, rules, card=card, verb=verb, amount=abs(change), before=before, after=after
        )
    )
    _note_life(game, card, Verb.GAIN_LIFE if change > 0 else Verb.LOSE_LIFE, abs(change))
    return True


def _note_life(game: Game, card: Card, verb: Verb, amount: int) -> None:
    if card.is_hero:
        triggers.occur(game, Occurrence(verb, card.controller, amount=amount))
