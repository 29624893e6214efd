"""What a player can do. Each kind of action lives with the rules that govern it."""

from collections import Counter
from dataclasses import dataclass

from engine.kernel import Note
from engine.kravestorm.events import Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.vocabulary import Phase, Zone


class Action:
    def attempt(self) -> Note:
        """The opening of a refusal: "Ana cannot play Bolt"."""
        raise NotImplementedError

    def objections(self, game: Game) -> list[Note]:
        """Every reason that this is illegal now. It changes nothing."""
        raise NotImplementedError

    def perform(self, game: Game) -> None:
        raise NotImplementedError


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
    return [Why.ALREADY_PLAYED("13.3.5", card=card)] if card.pending else []


def not_controlled(player: Player, card: GameObject, rules: str) -> list[Note]:
    if card.in_play and card.controller is player:
        return []
    return [Why.NOT_CONTROLLED(rules, card=card, player=player)]


#: Nekthar by type, owed or owned.
Symbols = Counter[str]


@dataclass(frozen=True)
class Payment:
    """How a player pays. Left unsaid, it is an `Unspoken` choice."""

    sources: tuple[GameObject, ...] = ()
    burying: GameObject | None = None
