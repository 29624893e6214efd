"""Creating tokens (8.5.2) and cards (8.5.40)."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from engine.fab import vocabulary as v
from engine.fab.effects.dispatch import acts_on, obstacle, performing, possible
from engine.fab.effects.numbers import add_counters
from engine.fab.queries import conditions, properties
from engine.fab.queries.selection import Wanted
from engine.fab.rules import replacements, triggers, zones
from engine.fab.state.events import Ask, Change, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Occurrence, Player, Reference
from engine.fab.vocabulary.words import DECK_TYPES, PERMANENT_SUBTYPES
from engine.kernel import CannotRule, Note, Pile, counted

_EXPOSED = "in an exposed zone"


def _definition(game: Game, effect: Effect, name: str) -> v.CardDefinition:
    if (definition := game.catalogue(name)) is None:
        raise CannotRule(
            f"{effect.source} creates “{name}”, which is not defined. Define that card."
        )
    return definition


def _exposed(game: Game, players: list[Player]) -> list[Pile[Card]]:
    return [slot for p in players for slot in p.slots.values() if zones.is_exposed(game, slot)]


def _misplaced(game: Game, effect: Effect, create: v.Create, name: str) -> Note | None:
    types = _definition(game, effect, name).types
    if create.where == "in your hand":
        rule = "8.1.8a" if "token" in types else "3.9.2"
        return None if types & DECK_TYPES else Why.NO_ROOM(rule, card=name, pile="a hand")
    is_permanent = types & {"token", *PERMANENT_SUBTYPES}
    return None if is_permanent else Why.IS_NOT("1.3.3", card=name, what="a permanent")


@obstacle.register
def _nowhere(create: v.Create, game: Game, effect: Effect) -> Note | None:
    is_shut = create.where == _EXPOSED and not _exposed(game, game.remaining)
    return Why.NOTHING("1.8.9 3.0.1a") if is_shut else None


@possible.register
def _all_fit(create: v.Create, game: Game, effect: Effect) -> bool:
    return not any(_misplaced(game, effect, create, name) for _, name in create.batch)


@acts_on.register
def _receivers(create: v.Create, game: Game, effect: Effect) -> Wanted | None:
    def why_not(card: Card) -> Note | None:
        if not card.is_hero:
            return Why.IS_NOT("8.5.2c", card=card, what="a hero")
        if create.where == _EXPOSED and not _exposed(game, [card.controller]):
            return Why.LACKS("3.0.1a", card=card, what="exposed zone")
        return None

    return Wanted(create.heroes, why_not) if create.heroes else None


@performing.register
def _create(create: v.Create, game: Game, effect: Effect, heroes: list[Card]) -> bool:
    counts = [max(0, conditions.amount(game, effect, amount)) for amount, _ in create.batch]
    effect.created = []
    if not any(counts):
        effect.mention(0)
        return zones.fails(game, effect, Why.ZERO("1.9.1b"))
    for place, (_, name) in enumerate(create.batch):
        if why := _misplaced(game, effect, create, name):
            zones.fails(game, effect, why)
            counts[place] = 0
    own = copy(effect)
    own.cites += " 1.9.2c" * bool(heroes[1:])  # One hero after another, clockwise.
    players: list[Player | None] = [hero.controller for hero in heroes]
    for player in players or [None]:
        cards = _create_in(game, own, create, _pile(game, effect, create, player), counts)
        effect.created += map(Reference.of, cards)
    effect.shown |= set(effect.created)
    effect.mention(len(effect.created))
    return bool(effect.created)


def _pile(game: Game, effect: Effect, create: v.Create, player: Player | None) -> Pile[Card]:
    if create.where != _EXPOSED:
        return (player or effect.actor).zone("hand" if create.where else "permanents")
    exposed = _exposed(game, [player] if player else game.clockwise_from(effect.actor))
    return game.pick(effect.actor, Ask.ZONE("3.0.1a 8.5.2c"), exposed)[0]


def _would_create(
    game: Game, effect: Effect, name: str, pile: Pile[Card], count: int
) -> Occurrence:
    assert isinstance(pile.holder, Player)
    model = Card(_definition(game, effect, name), pile.holder)
    model.pile, model.shown, model.number, model.shown_to_all = pile, name, -1, True
    model.home = pile if pile.in_play else None
    return Occurrence(v.Verb.CREATE, effect.actor, thing=properties.of(game, model), amount=count)


def _create_in(
    game: Game, effect: Effect, create: v.Create, pile: Pile[Card], counts: list[int]
) -> list[Card]:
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
    for card in cards:
        card.home = pile if pile.in_play else None
        card.owner = (
            effect.actor if pile.in_play and "token" in card.printed.types else card.owner
        )  # 1.3.1a
    if cards:
        rules = ["8.5.2" if "token" in card.printed.types else "8.5.40" for card in cards]
        rules += [effect.cites, *(card.printed.cites for card in cards)]
        game.record(Change.CREATES(*rules, player=effect.actor, cards=counted(cards), pile=pile))
    for card in cards:
        if create.counters:
            amount, kind = create.counters
            add_counters(game, effect, card, kind, conditions.amount(game, effect, amount))
        seen = replace(properties.of(game, card), private=False)  # The effect has named it.
        triggers.occur(game, Occurrence(v.Verb.CREATE, effect.actor, thing=seen, amount=1))
        if pile.in_play:
            zones.enter(game, card)
    return cards
