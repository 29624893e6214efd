"""Events occur, and triggered effects (6.6) become layers."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

from engine.fab import conditions, keywords, properties, selection, statics
from engine.fab import vocabulary as v
from engine.fab.events import Aside, Ask, Flow
from engine.fab.game import Game
from engine.fab.objects import Card, Effect, Held, InForce, Layer, Occurrence
from engine.fab.vocabulary import Named, Verb

#: Events that a card's text can only be about while the card is elsewhere than in place (1.7.4i).
_ELSEWHERE = (Verb.PLAY, Verb.PITCH, Verb.DISCARD, Verb.DEFEND, Verb.DAMAGE, Verb.BOOST)


class Listener(NamedTuple):
    effect: Effect
    ability: v.Triggered
    functional: bool


def listeners(game: Game, only: Card | None = None) -> list[Listener]:
    """Taken before an object leaves, for the effects that trigger on its leaving (5.4.6a)."""
    granting = any(properties.continuous_effects(game, (v.Trait.ABILITY, v.Trait.BECOMES)))
    found = []
    for card in [only] if only else [*game.known_cards(), *game.proxies()]:
        printed = keywords.printed_abilities(card.definition) if card.definition else ()
        if not (granting and card.is_public) and not any(
            isinstance(a, v.Triggered) for a in printed
        ):
            continue
        for ability in properties.of(game, card).abilities:
            if isinstance(ability, v.Triggered):
                effect = Effect(card, card.controller, ability.cites)
                functional = statics.is_functional(game, card, ability.during)
                found.append(Listener(effect, ability, functional))
    return found


def occur(game: Game, event: Occurrence, departed: list[Listener] | None = None) -> None:
    """`departed` stands in for the abilities of the object that the event has moved."""
    event.turn, event.chain, event.link = game.turn, game.chain_number, game.link
    game.history.append(event)
    moved = event.thing.card if event.thing and departed is not None else None
    present = [each for each in listeners(game) if each.effect.source is not moved]
    for effect, ability, functional in [*(departed or ()), *present]:
        for pattern in ability.events:
            if (functional or _works_anyway(ability, pattern)) and _meets(
                game, effect, pattern, event
            ):
                _trigger(game, _caused(effect, pattern, event), ability)
    for each in [each for each in game.in_force if isinstance(each.what, v.Delayed)]:
        if conditions.is_about(game, each.effect, each.what.when, event):
            _trigger_delayed(game, each, event)


def _works_anyway(ability: v.Triggered, pattern: v.Pattern) -> bool:
    about_itself = Named.THIS in (pattern.actor, pattern.thing)
    return ability.during is None and about_itself and pattern.verb in _ELSEWHERE


def _meets(game: Game, effect: Effect, pattern: v.Pattern, event: Occurrence) -> bool:
    if pattern.verb is Verb.LINK_RESOLVES and game.link_of(effect.source) not in (None, event.link):
        return False
    return conditions.is_about(game, effect, pattern, event)


def _caused(cause: Effect, pattern: v.Pattern, event: Occurrence) -> Effect:
    """`it` is what the event is about other than this card and a hero; `them` is that hero."""
    effect = copy(cause)
    effect.targets, effect.that_much = {}, event.amount
    cards = [seen.card for seen in (event.thing, event.source) if seen]
    others = [card for card in cards if not card.is_hero]
    if others:
        effect.it = [Held.of(next((c for c in others if c is not effect.source), others[0]))]
    heroes = [card.controller for card in cards if card.is_hero]
    effect.them = heroes[0] if heroes else effect.them or event.player
    if event.thing and event.thing.card is effect.source and effect.source.is_public:
        effect.existence = effect.source.existence  # 3.0.9a
    return effect


def _trigger(game: Game, effect: Effect, ability: v.Triggered) -> None:
    card, limit = effect.source, (effect.source, effect.existence, ability)
    if ability.state and not conditions.holds(game, effect, ability.state):
        return
    if ability.once_per_turn and limit in game.used:
        return
    is_hidden = (
        ability.during is not None and not card.is_public and card.existence == effect.existence
    )
    if is_hidden and not game.may(effect.controller, Ask.HIDDEN("5.4.7b", card=card)):
        game.record(Aside.STAYS_HIDDEN("5.4.7b", effect.cites, player=effect.controller, card=card))
        return
    if ability.once_per_turn:
        game.used.add(limit)
    layer = Layer(effect, ability.name, [v.Resolution(ability.then)], state=ability.state)
    game.triggered.append(layer)
    card.triggering |= is_hidden
    rule = "6.6.5b" if ability.events else "6.6.5c"
    game.record(Flow.TRIGGERS(effect.cites, "5.4.7b" * is_hidden, rule, layer=layer))


def _trigger_delayed(game: Game, each: InForce, event: Occurrence) -> None:
    delayed: v.Delayed = each.what
    if delayed.once:
        game.in_force.remove(each)
    # What waits for a phase or a step is still about what it was about.
    is_timed = delayed.when.thing is None and event.source is None
    effect = copy(each.effect) if is_timed else _caused(each.effect, delayed.when, event)
    layer = Layer(effect, "delayed effect", [v.Resolution(delayed.then)])
    game.triggered.append(layer)
    game.record(Flow.TRIGGERS(effect.cites, "6.6.3", layer=layer))


def check_states(game: Game) -> None:
    met = set()
    for effect, ability, functional in listeners(game):
        if not ability.events and functional and ability.state:
            if not conditions.holds(game, effect, ability.state):
                continue
            met.add(key := (effect.source, effect.existence, ability))
            if key not in game.states_met:
                _trigger(game, effect, ability)
    game.states_met = set(met)


def add_to_stack(game: Game) -> None:
    waiting, game.triggered = game.triggered, []
    controllers = [layer.effect.controller for layer in waiting]
    for player in selection.first_player(game, controllers, "triggered effects", "6.6.6b"):
        own = [layer for layer in waiting if layer.effect.controller is player]
        for layer in game.order(player, Ask.STACK_ORDER("6.6.6b"), own, Layer.likeness):
            if selection.declare_targets(game, layer.effect, layer.parts, "6.6.6a"):
                game.stack.append(layer)
                game.record(Flow.STACKED("6.6.6", layer=layer))
            else:
                game.record(Aside.NO_TARGET("6.6.6a", layer=layer))
