"""Describes a Kravestorm board in the frame's plain terms."""

from contextlib import suppress

from engine.kernel import CannotRule
from engine.kravestorm import Game
from engine.kravestorm.effects.lasting import described, span, swept
from engine.kravestorm.queries import values
from engine.kravestorm.rules import garrison, nekthar
from engine.kravestorm.state.objects import GameObject, InForce, Player
from engine.kravestorm.vocabulary import Keyword, Stat, Zone
from engine.kravestorm.vocabulary.words import IN_PLAY
from scenario_dsl.table.view import BoardView, CardView, PlayerView, ZoneView

_SHOWN = (
    Zone.CAPITAL,
    Zone.GARRISON,
    Zone.NEKTHERIES,
    Zone.HAND,
    Zone.DECK,
    Zone.DISCARD,
    Zone.BURIED,
)


def describe(game: Game) -> BoardView:
    return BoardView(
        f"{game.active}'s {game.phase}",
        game.active.name,
        tuple(_player(game, player) for player in game.players),
        () if game.winner else tuple(str(event) for event in (*game.stack, *game.waiting)),
    )


def _player(game: Game, player: Player) -> PlayerView:
    stats: dict[str, int | str] = {
        "hp": player.capital.hp,
        "nekthar": str(nekthar.shown(player.nekthar)),
        "garrison limit": garrison.capacity(game, player),
    }
    result = "won" if game.winner is player else "lost" if player.lost else None
    return PlayerView(
        player.name, stats, tuple(_zone(game, player, zone) for zone in _SHOWN), result
    )


def _zone(game: Game, player: Player, zone: Zone) -> ZoneView:
    cards = player.zones[zone]
    known = tuple(_card(game, card) for card in cards if not card.is_unknown)
    return ZoneView(str(zone), known, len(cards) - len(known), zone in IN_PLAY)


def _card(game: Game, card: GameObject) -> CardView:
    name = card.card.label or card.definition.name
    if not card.in_play:
        notes = ("being played",) * card.pending + ("shuffled in",) * card.shuffled
        return CardView(card.card.number, name, {}, notes=(*notes, *map(_in_words, card.lasting)))
    stats = (
        {"hp": card.hp, "max hp": values.current(game, card, Stat.MAX_HP)} if card.has_hp else {}
    )
    if card.is_kraver:
        with suppress(CannotRule):  # What depends on unknown cards is left off the picture.
            stats["attack"] = values.current(game, card, Stat.ATTACK)
    status = ("Flipped" if card.flipped else None) if card.is_capital else str(card.position)
    attached = tuple(_card(game, upgrade) for upgrade in game.upgrades_on(card))
    rotation = (
        -90 * card.position.quarter_turns % 360
    )  # 19.1.4: each step from Ready is a turn to the left
    return CardView(card.card.number, name, stats, status, rotation, _notes(game, card), attached)


def _in_words(effect: InForce) -> str:
    words = f"{described(effect)}{span(effect)}"
    return f"{swept(effect)} {words}" if effect.sweeps else words


def _notes(game: Game, card: GameObject) -> tuple[str, ...]:
    notes = []
    for keyword in Keyword:
        with suppress(CannotRule):
            notes += [str(keyword)] * values.has(game, card, keyword)
    notes += [_in_words(e) for e in card.lasting if e.sweeps or not isinstance(e.modifier, Keyword)]
    notes += [
        f"{later.effect} is still to come"
        for later in game.delayed
        if later.effect.controller.capital is card
    ]
    if any(lent is card for lent, _ in game.loans):
        notes.append("controlled this turn only")
    if card.card.owner is not card.controller:
        notes.append(f"owned by {card.card.owner}")
    if card.host and card.host.controller is not card.controller:
        notes.append(f"controlled by {card.controller}")
    return tuple(notes)
