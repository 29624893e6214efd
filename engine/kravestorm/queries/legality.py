"""Reasons that many actions share: the wrong time, or a card in the wrong place."""

from engine.kernel import Note
from engine.kravestorm.events import Why
from engine.kravestorm.state import Game, GameObject, Player, Thing
from engine.kravestorm.vocabulary import Phase, Zone


def outside_play_phase(game: Game, player: Player, rules: str) -> list[Note]:
    if player is not game.active:
        return [Why.NOT_THEIR_TURN(rules, player=player, active=game.active)]
    if game.phase not in (Phase.FIRST_PLAY, Phase.SECOND_PLAY):
        return [Why.NOT_A_PLAY_PHASE(rules, phase=game.phase)]
    return []


def not_a_response(game: Game, rules: str = "") -> list[Note]:
    return [Why.NOT_A_RESPONSE("27.1.2 3.2.3", rules)] if game.window else []


def not_in_hand(player: Player, card: GameObject, rules: str) -> list[Note]:
    if card.zone is Zone.BURIED:
        return [Why.BURIED("9.8.3", rules, card=card)]
    if card.zone is not Zone.HAND or card.controller is not player:
        return [Why.NOT_IN_HAND(rules, card=card, player=player)]
    return being_played(card)


def not_controlled(player: Player, card: GameObject, rules: str) -> list[Note]:
    if card.in_play and card.controller is player:
        return []
    return [Why.NOT_CONTROLLED(rules, card=card, player=player)]


def buried(card: GameObject) -> list[Note]:
    """The reason that a card can never move again, if it is buried."""
    return [Why.BURIED("9.8.3 9.8.6 9.9.3", card=card)] if card.zone is Zone.BURIED else []


def being_played(thing: Thing) -> list[Note]:
    """The reason that a card cannot be taken from a Hand, if it is pending."""
    if isinstance(thing, GameObject) and thing.pending:
        return [Why.ALREADY_PLAYED("13.3.5", card=thing)]
    return []
