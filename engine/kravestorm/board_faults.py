"""The ways in which a board, as given, could not have come about."""

from collections.abc import Iterator

from engine.kernel import Note
from engine.kravestorm import entering, garrison, names, zones
from engine.kravestorm.events import Aside, Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.vocabulary import Keyword, Position, Zone
from engine.kravestorm.vocabulary.words import SOMA

_OWNERS_ONLY = (Zone.HAND, Zone.DECK, Zone.DISCARD, Zone.BURIED)


def report(game: Game) -> None:
    for player in game.players:
        for fault in (*_of_player(game, player), *_strays(player)):
            game.record(Aside.ILLEGAL_BOARD(*fault.rules, "31.2.1", why=fault))
        for card in player.in_play():
            for fault in _of_card(game, card):
                game.record(Aside.ILLEGAL_BOARD(*fault.rules, "31.2.1", why=fault))
            if card.position.turns > 1 and not (card.is_kraver or card.is_upgrade):
                card.position = Position.EXHAUSTED
        for zone in _OWNERS_ONLY:
            for card in [card for card in player.zones[zone] if card.card.owner is not player]:
                zones.move(game, card, zone)


def _strays(player: Player) -> Iterator[Note]:
    for zone in _OWNERS_ONLY:
        for card in player.zones[zone]:
            if (owner := card.card.owner) is not player:
                yield Why.NOT_THE_OWNERS_ZONE("9.1.7 1.5", card=card, owner=owner, zone=zone)


def _of_player(game: Game, player: Player) -> Iterator[Note]:
    line = player.garrison
    taken, room = garrison.occupancy(game, line), garrison.capacity(game, player)
    if taken > room:
        yield Why.OVER_CAPACITY("21.3.1 9.6.3", player=player, taken=taken, room=room)
    for cards in names.violations(game, player):
        yield Why.TWO_OF_A_NAME("13.2.1", player=player, name=cards[0].definition.name)
    if len(barriers := names.barriers(player)) > 1:
        yield Why.TWO_BARRIERS("23.7.2", player=player, cards=barriers)
    front = garrison.frontliners(game, player)
    if line[: len(front)] != front:
        yield Why.FRONTLINERS_FIRST("15.11.1", front=front)


def _of_card(game: Game, card: GameObject) -> Iterator[Note]:
    keywords = card.definition.keywords
    if card.hp > card.ceiling:
        yield Why.ABOVE_MAXIMUM("7.4.2", card=card, hp=card.hp, most=card.ceiling)
    if card.position.turns > 1 and not (card.is_kraver or card.is_upgrade):
        yield Why.IMPOSSIBLE_POSITION("34.8", card=card, position=card.position)
    if Keyword.SOLITARY in keywords and len(card.controller.garrison) > 1:
        yield Why.SOLITARY_PRESENT("15.4.2", card=card)
    if Keyword.SOLITARY in keywords and len(keywords & SOMA) > 1:
        yield Why.SOLITARY_WITH_SOMA("15.4.3", card=card)
    if card.host:
        yield from entering.wrong_host(game, card, card.controller, card.host)
