"""Creating tokens (8.5.2) and cards (8.5.40)."""

from __future__ import annotations

from copy import copy

from engine.fab import conditions, properties, replacements, selection, triggers, zones
from engine.fab import vocabulary as v
from engine.fab.events import Ask, Change, Why
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Occurrence, Player
from engine.fab.verbs.cards import nothing_for
from engine.fab.verbs.dispatch import performing
from engine.kernel import CannotRule
from engine.kernel.pieces import Pile, counted


@performing.register
def _create(create: v.Create, game: Game, effect: Effect) -> bool:
    counts = [conditions.amount(game, effect, amount) for amount, _ in create.batch]
    if not any(counts):  # 1.9.1b
        return False
    piles, own = _piles(game, effect, create), copy(effect)
    own.cites += " 1.9.2c" * bool(piles[1:])  # One hero after another, clockwise.
    made = [_create_in(game, own, create, pile, counts) for pile in piles]
    return any(made)


def _piles(game: Game, effect: Effect, create: v.Create) -> list[Pile[Card]]:
    if create.where == "in an exposed zone":
        slots = (
            slot for player in game.clockwise_from(effect.actor) for slot in player.slots.values()
        )
        exposed = [slot for slot in slots if zones.is_exposed(game, slot)]
        piles = list(game.pick(effect.actor, Ask.ZONE("3.0.1a 8.5.2c"), exposed))
    elif create.heroes:
        heroes = selection.select(game, effect, create.heroes)
        piles = [hero.controller.permanents for hero in heroes if hero.is_hero]
    else:
        piles = [effect.actor.hand if create.where else effect.actor.permanents]
    if not piles:
        zones.fails(
            game, effect, nothing_for(create.heroes) if create.heroes else Why.NOTHING("1.8.9")
        )
    return piles


def _would_create(
    game: Game, effect: Effect, name: str, pile: Pile[Card], count: int
) -> Occurrence:
    if (definition := game.catalogue(name)) is None:
        raise CannotRule(
            f"{effect.source} creates “{name}”, which is not defined. Define that card."
        )
    assert isinstance(pile.holder, Player)
    model = Card(definition, pile.holder)
    model.pile, model.shown, model.number = pile, definition.name, -1
    return Occurrence(v.Verb.CREATE, effect.actor, thing=properties.of(game, model), amount=count)


def _create_in(
    game: Game, effect: Effect, create: v.Create, pile: Pile[Card], counts: list[int]
) -> bool:
    events = [
        _would_create(game, effect, name, pile, n)
        for (_, name), n in zip(create.batch, counts, strict=True)
    ]

    def adjust(
        outcome: v.More | v.ToTheBottom, concerned: list[Occurrence], player: Player
    ) -> None:
        assert isinstance(outcome, v.More)
        models = {event.thing.card: event for event in concerned if event.thing}
        for model in (
            models if outcome.each else game.pick(player, Ask.EXTRA("1.8.6"), list(models))
        ):
            models[model].amount += outcome.amount

    replacements.apply_all(game, events, adjust)
    models = [e.thing.card for e in events if e.thing for _ in range(max(0, e.amount))]
    cards = [game.add(Card(model.definition, model.owner), pile) for model in models]
    if not cards:
        return False
    own = {card.printed.cites or "8.5.40": None for card in cards}
    rules = ("8.5.2" if pile.in_play else "8.5.40", effect.cites, *own)
    game.record(Change.CREATES(*rules, player=effect.actor, cards=counted(cards), pile=pile))
    for card in cards:
        card.home = pile if pile.in_play else None
        if create.counters:
            card.counters[create.counters[1]] += conditions.amount(game, effect, create.counters[0])
        triggers.occur(
            game, Occurrence(v.Verb.CREATE, effect.actor, thing=properties.of(game, card))
        )
        if pile.in_play:
            zones.enter(game, card)
    return True
