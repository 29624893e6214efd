"""Defending cards (7.0.5), and declaring them (7.3.2)."""

from __future__ import annotations

from collections.abc import Sequence

from engine.fab import effects
from engine.fab import vocabulary as v
from engine.fab.queries import properties
from engine.fab.rules import triggers, zones
from engine.fab.state.events import Aside, Ask, Change, Flow, Why
from engine.fab.state.game import Game
from engine.fab.state.objects import Card, Effect, Link, Occurrence
from engine.kernel import Declare, Note


def _is_from_hand(card: Card) -> bool:
    return card.pile.name == "Hand" or card.came_from == "Hand"


def barred(game: Game, cards: Sequence[Card]) -> list[Note]:
    """Why cards cannot become defending on the active chain link, however they would get there."""
    if not (link := game.link):
        return [Why.NO_LINK("7.0.5a")]
    reasons = []
    for card in cards:
        if card.pile is game.chain:
            reasons.append(Why.ALREADY_DEFENDING("7.3.2b 7.0.5d", card=card))
        if ban := properties.ruled(game, card, v.Rule.CANNOT_DEFEND):
            reasons.append(
                Why.FORBIDDEN("7.0.5b", card=card, rule=v.Rule.CANNOT_DEFEND, source=ban.source)
            )
    attack = properties.of(game, link.attack.card) if link.attack.exists else link.last_seen
    together = [*link.defenders, *cards]
    if (
        attack.has("dominate")
        and any(map(_is_from_hand, cards))
        and sum(map(_is_from_hand, together)) > 1
    ):
        is_reaction = any("defense-reaction" in card.printed.types for card in cards)
        reasons.append(Why.DOMINATE("8.3.4b" if is_reaction else "8.3.4a", "8.3.4"))
    actions = [card for card in together if "action" in card.printed.types]
    if attack.has("overpower") and actions[1:] and set(actions) & set(cards):
        reasons.append(Why.OVERPOWER("8.3.22"))
    return reasons


def _cannot_declare(game: Game, link: Link, card: Card) -> list[Note]:
    player, seen = link.defending_hero, properties.of(game, card)
    is_equipment = card.home is not None and "equipment" in card.printed.types and card.is_public
    ambushes = card.pile is player.arsenal and seen.has("ambush")
    if card.controller is not player or not (card.pile is player.hand or is_equipment or ambushes):
        return [Why.NOT_AVAILABLE("7.3.2a", card=card, player=player)]
    if "defense-reaction" in card.printed.types:
        return [Why.IS_REACTION("7.3.2a", card=card)]
    return [] if "defense" in seen.base else [Why.NO_DEFENSE("7.3.2b", card=card)]


def declare(game: Game, link: Link) -> None:
    player = link.defending_hero

    def check(cards: tuple[Card, ...]) -> list[Note]:
        if not link.target.card.is_hero:
            return [Why.ALLY_ATTACKED("8.2.8d 7.3.2a", player=player)]
        if strays := [card for card in cards if not isinstance(card, Card)]:
            return [Why.NOT_AVAILABLE("7.3.2a", card=strays[0], player=player)]
        reasons = [reason for card in cards for reason in _cannot_declare(game, link, card)]
        return reasons or barred(game, cards)

    own = [
        *player.hand,
        *(c for c in game.arena() if c.controller is player and not c.is_hero),
        *player.arsenal,
    ]
    cards = game.ask(Declare(player, Ask.DEFENDERS("7.3.2"), own, game.likeness, check))
    if cards:
        ambush = "8.3.28" if any(card.pile is player.arsenal for card in cards) else ""
        defend(game, link, cards, f"7.3.2 7.3.2d {ambush or '7.3.2a'}")
    else:
        game.record(Flow.NO_DEFENDERS("7.3.2", player=player))


def add(game: Game, effect: Effect, cards: Sequence[Card]) -> bool:
    if reasons := barred(game, cards):
        return zones.fails(game, effect, reasons[0])
    assert game.link
    defend(game, game.link, cards, f"8.5.32 {effect.cites}")
    return True


def defend(game: Game, link: Link, cards: Sequence[Card], rules: str) -> None:
    """The cards defend together, in one event (7.0.5e)."""
    origins = [card.pile for card in cards]
    for card in cards:
        card.came_from = card.came_from if card.pile is game.stack_zone else card.pile.name
        game.stack = [layer for layer in game.stack if layer.card is not card]
        game.place(card, game.chain)
        card.face_down, card.host = False, None
    link.defenders += cards
    game.record(
        Change.DEFENDS(
            rules,
            "7.0.5a",
            "7.0.5e" * bool(cards[1:]),
            player=cards[0].controller,
            cards=list(cards),
        )
    )
    attack = properties.of(game, link.attack.card) if link.attack.exists else link.last_seen
    for card in cards:
        effects.lasting.meet(game, card, "defend")
        _note_switched_off(game, card)
    for card, origin in zip(cards, origins, strict=True):
        zones.has_entered(game, card, origin)
        with_hand = any(other is not card and _is_from_hand(other) for other in cards)
        riders = {"together with a card from hand"} if with_hand else set()
        seen = properties.of(game, card)
        triggers.occur(
            game, Occurrence(v.Verb.DEFEND, card.controller, seen, attack, riders=riders)
        )


def _note_switched_off(game: Game, card: Card) -> None:
    def is_off(ability: v.Ability) -> bool:
        if isinstance(ability, v.Triggered):
            return not ability.during and all(p.verb is not v.Verb.DEFEND for p in ability.events)
        is_static = isinstance(ability, v.Continuous) and not (ability.during or ability.everywhere)
        return is_static or isinstance(ability, v.AsPlayed)

    if card.home is None and any(map(is_off, card.printed.abilities)):
        game.record(Aside.NOT_FUNCTIONAL("1.7.4a", card=card))
