"""Priority (1.11), game state actions (1.10.2) and resolving layers (5.3)."""

from __future__ import annotations

from engine.fab import assets, conditions, defending, properties, statics, triggers, verbs, zones
from engine.fab.events import Aside, Ask, Change, Flow, Why
from engine.fab.game import NO_PRIORITY, Game
from engine.fab.objects import Layer, Player
from engine.fab.vocabulary.words import PERMANENT_SUBTYPES
from engine.kernel import Note, Priority


class ChainBroken(Exception):
    """The attack has ceased to exist before damage, so the Close Step begins (7.7.2c)."""


def game_state_actions(game: Game) -> None:
    while True:
        _hide_again(game)
        _heroes_die(game)
        dead = [
            card for card in game.arena() if card.definition and properties.life(game, card) == 0
        ]
        for card in dead:
            zones.clear(game, card, "1.10.2b")
        statics.watch(game)
        triggers.check_states(game)
        if not game.triggered and not dead:
            break
        triggers.add_to_stack(game)
    link = game.link
    if (
        link
        and not link.attack.exists
        and not link.damage_calculated
        and game.step not in NO_PRIORITY
    ):
        raise ChainBroken


def _hide_again(game: Game) -> None:
    for card in (card for card in game.cards if card.triggering):
        card.triggering = any(layer.source is card for layer in (*game.stack, *game.triggered))


def _heroes_die(game: Game) -> None:
    dead = [player for player in game.remaining if not properties.life(game, player.hero)]
    for player in dead:
        player.lost = True
        game.record(Change.LOSES("1.10.2a 4.5.3a", player=player, why="has no life left"))
    if dead:
        after_losses(game, dead)


def after_losses(game: Game, losers: list[Player]) -> None:
    if not game.remaining:
        game.end(None, Change.DRAWN("4.5.4a"))
    if len(game.remaining) == 1:
        game.end(game.remaining[0], Change.WINS("4.5.2a", player=game.remaining[0]))
    game.stack = [layer for layer in game.stack if layer.effect.controller not in losers]
    for loser in losers:
        loser.resources = loser.chi = loser.action_points = 0
    for card in [card for card in game.cards if card.owner in losers]:  # 4.5.1a
        zones.remove_from_game(game, card)


def all_pass(game: Game, first: Player | None = None) -> None:
    """Players get priority until all have passed in succession (1.11.4a)."""
    order, passed = game.clockwise_from(first or game.active), list[Player]()
    while len(passed) < len(order):
        player = game.priority = order[len(passed)]
        action = game.ask(Priority(player, Ask.PRIORITY("1.11.4"), game.objections))
        game.priority = None
        if action is None:
            passed.append(player)
            continue
        _note_passes(game, passed)
        action.announce(game)
        game_state_actions(game)
        order, passed = game.clockwise_from(player), []  # 1.11.5
    _note_passes(game, passed)


def _note_passes(game: Game, players: list[Player]) -> None:
    if players:
        game.record(Flow.PASS("1.11.4a", players=players, ending="" if players[1:] else "es"))


def resolve_all(game: Game, first: Player | None = None) -> None:
    """Until the stack is empty. `first` has priority first, if not the turn-player."""
    game_state_actions(game)
    if game.stack and game.step in NO_PRIORITY:
        game.record(Flow.NO_PRIORITY(NO_PRIORITY[game.step], "1.11.3", step=game.step))
    while game.stack:
        if game.step not in NO_PRIORITY:
            all_pass(game, first)
        first = None
        if game.stack:
            _resolve(game, game.stack[-1])
        game_state_actions(game)


def until_all_pass(game: Game) -> None:
    """Until the stack is empty and all players pass in succession, which ends a step."""
    while True:
        resolve_all(game)
        all_pass(game)
        if not game.stack:
            return
        _resolve(game, game.stack[-1])


def _cannot_resolve(game: Game, layer: Layer) -> list[Note]:
    if layer.state and not conditions.holds(game, layer.effect, layer.state):
        return [Why.STATE_GONE("5.3.2a", layer.effect.cites)]
    if layer.card and "defense-reaction" in layer.card.printed.types:
        return [
            note._replace(citations=("5.3.2b 7.4.2d", *note.citations))
            for note in defending.barred(game, [layer.card])
        ]
    return []


def _resolve(game: Game, layer: Layer) -> None:
    if layer.is_attack:
        game.queue.append(game.stack.pop())
        game.record(Flow.QUEUED("5.3.1a 7.1.2a", layer=layer))
        return
    card, effect = layer.card, layer.effect
    if reasons := _cannot_resolve(game, layer):
        game.record(Aside.FAILS_TO_RESOLVE(layer=layer, reasons=reasons))
        game.stack.pop()
        if card:
            zones.clear(game, card, "5.3.2")
        return
    cites, effect.since = effect.cites, len(game.history)
    with game.under(Flow.RESOLVES("5.3.4", cites, layer=layer)):
        go_again = layer.go_again or (
            card is not None and properties.of(game, card).has("go again")
        )
        for part in layer.parts:
            effect.cites = part.cites or cites
            verbs.perform(game, effect, part.then)
        if card and card.pile is game.stack_zone:
            go_again = properties.of(game, card).has("go again")
        if go_again:
            note = Change.GO_AGAIN("5.3.5 8.3.5a", card=layer, player=effect.controller)
            assets.gain_action_point(game, effect.controller, note)
        _leave_stack(game, layer)


def _leave_stack(game: Game, layer: Layer) -> None:
    card = layer.card
    game.stack = [other for other in game.stack if other is not layer]
    if card is None or card.pile is not game.stack_zone:
        return
    words = properties.identity(game, card).words
    if "defense-reaction" in words and game.link:
        defending.defend(game, game.link, [card], "5.3.6b 8.1.3b")
    elif words & PERMANENT_SUBTYPES:
        note = Change.MOVES("5.3.6a", cards=card, how="enters the arena")
        zones.move(game, card, card.controller.permanents, note=note)
    else:
        zones.clear(game, card, "5.3.7")
