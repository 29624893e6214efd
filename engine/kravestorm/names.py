"""The Unique Card Name Rule (13.2) and the limit of one Barrier (23.7)."""

from engine.kernel import Note
from engine.kravestorm import values
from engine.kravestorm.events import Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.questions import Question
from engine.kravestorm.vocabulary import CardType, Decree, Keyword, Zone

_EXEMPT_TYPES = {
    CardType.NEKTHERY: "13.2.3 22.2.8 23.6.2",
    CardType.GARRISON_UPGRADE: "13.2.3 23.2.4 23.2.5",
}


def permanents(player: Player) -> list[GameObject]:
    upgrade_nektheries = [card for card in player.zones[Zone.NEKTHERIES] if card.is_upgrade]
    return player.garrison + player.zones[Zone.UPGRADES] + upgrade_nektheries


def namesakes(player: Player, card: GameObject) -> list[GameObject]:
    name = card.definition.name
    return [p for p in permanents(player) if p.definition.name == name and p is not card]


def exemption(game: Game, cards: list[GameObject]) -> str:
    """The rules that let cards of one name be controlled together; empty if none does."""
    if any(values.has(game, card, Keyword.DOPPELGANGER) for card in cards):
        return "15.7.1 13.2.3 9.6.4"
    if any(values.decreed(game, card, Decree.CAN_IGNORE_NAMES) for card in cards):
        return "2.1 13.2.1"
    return _EXEMPT_TYPES.get(cards[0].definition.type, "")


def conflict(game: Game, player: Player, card: GameObject) -> list[Note]:
    """Why a player's other permanents keep this card out of play."""
    reasons = []
    others = namesakes(player, card)
    if others and not exemption(game, [card, *others]):
        rules = "13.2.1 9.6.4 21.1.5" if card.is_kraver else "13.2.1 23.6.1"
        reasons.append(Why.SAME_NAME(rules, player=player, name=card.definition.name))
    barrier = barriers(player) if card.definition.barrier else []
    if barrier and not game.reads_otherwise(Question.SECOND_BARRIER):
        reasons.append(Why.SECOND_BARRIER("23.7.2 23.6.4", player=player, card=barrier[0]))
    return reasons


def barriers(player: Player) -> list[GameObject]:
    return [card for card in permanents(player) if card.definition.barrier]


def violations(game: Game, player: Player) -> list[list[GameObject]]:
    by_name: dict[str, list[GameObject]] = {}
    for card in permanents(player):
        by_name.setdefault(card.definition.name, []).append(card)
    return [cards for cards in by_name.values() if len(cards) > 1 and not exemption(game, cards)]
