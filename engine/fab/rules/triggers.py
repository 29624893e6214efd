"""Events occur, and triggered effects (6.6) become layers."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from engine.fab import vocabulary as v
from engine.fab.queries import conditions, properties, selection, statics
from engine.fab.rules import zones
from engine.fab.state.events import Aside, Ask, Flow, Gap, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, InForce, Layer, Occurrence, Reference, Snapshot
from engine.fab.vocabulary import Named, Verb, keywords, sorts
from engine.fab.vocabulary.patterns import ELSEWHERE
from engine.kernel import Note

DELAYED = "delayed effect"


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
    # Those that leave the arena together each see the others go (5.4.6a).
    gone = [e for e in game.leaving if e.effect.source is not moved and not e.effect.this.exists]
    for listener in [*(departed or ()), *gone, *present]:
        _listen(game, listener, event)
    for each in [each for each in game.in_force if isinstance(each.what, v.Delayed)]:
        if conditions.is_about(game, each.effect, each.what.when, event):
            _trigger_delayed(game, each, event)


def _listen(game: Game, listener: Listener, event: Occurrence) -> None:
    """One event triggers an effect once, however many of its patterns it fits."""
    effect, ability, functional = listener
    patterns = [p for p in ability.events if functional or Named.THIS in (p.actor, p.thing)]
    if not (pattern := next((p for p in patterns if _meets(game, effect, p, event)), None)):
        return
    if functional or _works_anyway(listener, pattern, event):
        for _ in range(conditions.individual_events(pattern, event)):
            _trigger(game, caused(game, effect, pattern, event), ability)
    elif ability.name == v.Triggered.name:
        where = "its condition is not met" if ability.during else "it is not in the arena"
        is_defending = event.thing and "defending" in event.thing.states and not ability.during
        rule = "1.7.4g" if ability.during else "1.7.4a" if is_defending else "1.7.4"
        where = "it is defending" if is_defending else where
        _does_not_trigger(game, effect, Why.SWITCHED_OFF(rule, where=where))


def _does_not_trigger(game: Game, effect: Effect, why: Note) -> None:
    zones.note_findings(game, effect)
    game.record(Aside.NOT_TRIGGERED(card=effect.source, why=why))


def _works_anyway(listener: Listener, pattern: v.Pattern, event: Occurrence) -> bool:
    """Text about an event that befalls its card only outside the arena works there (1.7.4i)."""
    if listener.ability.during is not None:
        return False
    if pattern.verb in ELSEWHERE:
        return True
    if pattern.verb not in (Verb.BANISH, Verb.PUT) or not event.thing or event.thing.private:
        return False
    names_origin = pattern.riders & {"from your graveyard", "by boosting"}
    is_usual = names_origin or not sorts.can_be_permanent(listener.effect.source.printed.types)
    return bool(is_usual) and not event.thing.pile.in_play


def any_watches_others_move(game: Game, cards: Sequence[Card]) -> bool:
    """Whether any of these, while it is in the arena, triggers when other objects move."""
    found = (each for card in cards if card.pile.in_play for each in listeners(game, card))
    patterns = (pattern for each in found if each.functional for pattern in each.ability.events)
    return any(p.verb in v.MOVES and isinstance(p.thing, v.Phrase) for p in patterns)


def _meets(game: Game, effect: Effect, pattern: v.Pattern, event: Occurrence) -> bool:
    if pattern.verb is Verb.LINK_RESOLVES:
        is_permanent = effect.source.home is not None  # It hears of every link.
        if game.link_of(effect.source) not in (None, event.link) and not is_permanent:
            return False
    return conditions.is_about(game, effect, pattern, event)


def caused(game: Game, cause: Effect, pattern: v.Pattern, event: Occurrence) -> Effect:
    """The effect, with its words referring to the parts of the event that its text points to."""
    effect = copy(cause)
    effect.link, effect.unread = event.link or cause.link, {}
    actor = conditions.actor_of(game, cause, pattern.actor, event) if pattern.actor else None
    if event.player and not actor:
        actor = properties.identity(game, event.player.hero)
    parts = {"actor": actor, "source": event.source, "thing": event.thing, None: None}
    if seen := parts[pattern.it]:
        effect.it = [_after(event, seen)]
    if pattern.them:
        seen = parts[pattern.them]
        effect.them = [seen.controller] if seen and seen.card.is_hero else []
    if pattern.measured:
        effect.count(event.amount)
    if event.thing and effect.this.is_or_was(event.thing):
        effect.this = _after(event, event.thing)
    return effect


def _after(event: Occurrence, seen: Snapshot) -> Reference:
    """An object that the event has moved is still found, unless the move has hidden it (3.0.9a)."""
    held = Reference(seen.card, seen.existence)
    has_moved = event.verb in v.MOVES and seen is event.thing
    return held.followed() if has_moved and (seen.card.is_public or seen.private) else held


def _trigger(game: Game, effect: Effect, ability: v.Triggered) -> None:
    card, limit = effect.source, (effect.source, effect.this.existence, ability)
    if ability.state and not conditions.holds(game, effect, ability.state):
        if ability.name == v.Triggered.name:  # A keyword's would be told of at every turn.
            _does_not_trigger(game, effect, conditions.unmet(ability.state, "6.6.1c"))
        return
    if ability.once_per_turn and limit in game.used:
        _does_not_trigger(game, effect, Why.USED("6.6.5e"))
        return
    is_hidden = ability.during is not None and not card.is_public and effect.this.exists
    if is_hidden and not game.may(effect.controller, Ask.HIDDEN("5.4.7b", card=card)):
        game.record(Aside.STAYS_HIDDEN("5.4.7b", effect.cites, player=effect.controller, card=card))
        return
    if ability.once_per_turn:
        game.used.add(limit)
    effect.targets = {}
    layer = Layer(effect, ability.name, [v.Resolution(ability.then)], state=ability.state)
    game.triggered.append(layer)
    card.triggering |= is_hidden
    rule = "6.6.5b" if ability.events else "6.6.5c"
    game.record(Flow.TRIGGERS(effect.cites, "5.4.7b" * is_hidden, rule, layer=layer))


def _trigger_delayed(game: Game, each: InForce, event: Occurrence) -> None:
    delayed: v.Delayed = each.what
    if delayed.once:
        game.in_force.remove(each)
    for _ in range(1 if delayed.once else conditions.individual_events(delayed.when, event)):
        effect = caused(game, each.effect, delayed.when, event)
        effect.targets, effect.purpose, effect.via = {}, None, ""
        layer = Layer(effect, DELAYED, [v.Resolution(delayed.then)])
        game.triggered.append(layer)
        game.record(Flow.TRIGGERS(effect.cites, "6.6.3", layer=layer))


def check_states(game: Game) -> None:
    met = set()
    for effect, ability, functional in listeners(game):
        if not ability.events and functional and ability.state:
            if not conditions.holds(game, effect, ability.state):
                continue
            met.add(key := (effect.source, effect.this.existence, ability))
            if key not in game.states_met:
                _trigger(game, effect, ability)
    game.states_met = set(met)


def add_to_stack(game: Game) -> None:
    waiting, game.triggered = game.triggered, []
    controllers = [layer.effect.controller for layer in waiting]
    for layer in (layer for layer in waiting if layer.effect.controller.lost):
        _add_for_departed(game, layer)
    for player in selection.first_player(game, controllers, "triggered effects", "6.6.6b"):
        own = [layer for layer in waiting if layer.effect.controller is player]
        for layer in game.order(player, Ask.STACK_ORDER("6.6.6b"), own, Layer.likeness):
            _add(game, layer, "6.6.6b" * bool(waiting[1:]))


def _add_for_departed(game: Game, layer: Layer) -> None:
    """A delayed-triggered effect is a layer-continuous one (6.6.3), so it outlives its player."""
    player = layer.effect.controller
    if layer.name == DELAYED:
        how = "it goes on the stack first, and does what it can without them"
        game.record(Gap.DEPARTED_CONTROLLER("4.5.1a 6.6.3", player=player, how=how))
        _add(game, layer)
    else:
        game.record(Aside.CEASES("4.5.1a", card=layer))


def _add(game: Game, layer: Layer, rule: str = "") -> None:
    if selection.declare_targets(game, layer.effect, layer.parts, "6.6.6a"):
        game.stack.append(layer)
        game.record(Flow.STACKED("6.6.6", rule, layer=layer))
    else:
        game.record(Aside.NO_TARGET("6.6.6a", layer=layer))
