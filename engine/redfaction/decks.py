"""The two shared decks, their discard piles and their reshuffles (2)."""

from __future__ import annotations

from collections.abc import Mapping

from engine.kernel import Pile, counted
from engine.redfaction.events import Aside, Change, Gap
from engine.redfaction.game import Card, Game, Player
from engine.redfaction.vocabulary import CardType


def take(game: Game, deck: Pile[Card], count: int, to: Pile[Card]) -> list[Card]:
    is_main = deck is game.main_deck
    discard, rule = (
        (game.main_discard, "2(main-deck)") if is_main else (game.room_discard, "2(room-deck)")
    )
    taken: list[Card] = []
    while len(taken) < count:
        _refill(game, deck, discard, rule)
        if not deck:
            game.record(Gap.EMPTY_DECK(rule, deck=deck))
            break
        taken += game.top(deck, 1, rule)
        game.place(taken[-1], to)
        _refill(game, deck, discard, rule)
    return taken


def _refill(game: Game, deck: Pile[Card], discard: Pile[Card], rule: str) -> None:
    if discard and not deck:
        for card in list(discard):
            game.place(card, deck)
        game.shuffle(deck)
        game.record(Aside.RESHUFFLED(rule, deck=deck, discard=discard))


def draw(game: Game, player: Player, count: int, rules: str) -> list[Card]:
    if drawn := take(game, game.main_deck, count, player.hand):
        game.record(Change.DRAWS(rules, player=player, cards=counted(drawn)))
    return drawn


def note_draw_order(game: Game, counts: Mapping[Player, int], rule: str, order: str) -> None:
    """It matters if a card that the board names is among those drawn, or if too few are left."""
    drawing = [count for count in counts.values() if count > 0]
    needed = sum(drawing)
    in_sight = any(card.definition and not card.shuffled for card in game.main_deck[:needed])
    if drawing[1:] and (in_sight or needed > len(game.main_deck)):
        game.record(Gap.DRAW_ORDER(rule, order=order))


def put_away(game: Game, card: Card, pile: Pile[Card] | None = None) -> None:
    """Take a card out of play, to its discard pile unless another is given."""
    is_room = card in game.looked_at or card in game.rooms()
    is_room = is_room or (card.definition is not None and card.definition.type is CardType.ROOM)
    home = game.room_discard if is_room else game.main_discard
    game.place(card, home if pile is None else pile)
    card.damage, card.modifiers, card.host, card.played_by = 0, (), None, None


def discard_nanos(game: Game, character: Card) -> None:
    for nano in game.nanos_on(character):
        put_away(game, nano)
        game.record(Gap.ORPHANED_NANO("3(nano-enhancements)", card=nano))
