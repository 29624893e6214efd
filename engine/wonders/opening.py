"""Before round 1: the first player (401), starting hands and mulligans (402)."""

from __future__ import annotations

from dataclasses import dataclass

from engine.kernel import Note, counted
from engine.wonders import rounds, zones
from engine.wonders.events import Ask, Attempt, Flow, Question, Why
from engine.wonders.game import Card, Game, Player

STARTING_HAND = 7
MOST_PUT_BACK = 3


def is_dealt(game: Game) -> bool:
    return game.round != 1 or any(player.hand for player in game.players) or any(game.in_play())


@dataclass(frozen=True, eq=False)
class BeginGame:
    """Goes as far as the mulligans."""

    def attempt(self) -> Note:
        return Attempt.BEGIN()

    def objections(self, game: Game) -> list[Note]:
        return [Why.UNDER_WAY("401")] * (game.under_way or is_dealt(game))

    def perform(self, game: Game) -> None:
        game.round, game.under_way = 0, True
        with game.under(Flow.GAME_BEGINS("401")):
            chooser, rule = _chooser(game)
            (first,) = game.pick(chooser, Ask.FIRST_PLAYER(rule), game.players)
            game.first_player = game.active = first
            game.record(Flow.FIRST_PLAYER(rule, "401(2)", player=first, other=game.other(first)))
            for player in game.players:
                player.energy = player.actions = 0
                game.shuffle(player.deck)
                game.record(Flow.SHUFFLES("402(1)", player=player))
            zones.draw_together(game, game.clockwise_from(first), STARTING_HAND, "402(1)")


def _chooser(game: Game) -> tuple[Player, str]:
    if game.last_loser:
        game.record(Flow.LOSER_CHOOSES("401(1)", player=game.last_loser))
        return game.last_loser, "401(1)"
    if game.last_chooser and game.reads_otherwise(Question.REMATCH_AFTER_DRAW):
        game.record(Flow.CHOOSES_AGAIN("401(1)", player=game.last_chooser))
        return game.last_chooser, "401(1)"
    winner = game.at_random(Ask.COIN("401(2)"), game.players)
    game.record(Flow.COIN("401(2)", player=winner))
    return winner, "401(2)"


@dataclass(frozen=True, eq=False)
class Mulligan:
    player: Player
    #: In the order in which they go under the deck.
    cards: tuple[Card, ...]

    def attempt(self) -> Note:
        return Attempt.MULLIGAN(player=self.player)

    def objections(self, game: Game) -> list[Note]:
        player, rule = self.player, "402.1(1)"
        if game.round:
            return [Why.UNDER_WAY(rule)]
        reasons = [
            Why.NOT_IN_HAND(rule, card=c, player=player) for c in self.cards if c not in player.hand
        ]
        twice = (card for place, card in enumerate(self.cards) if card in self.cards[:place])
        reasons += [Why.NAMED_TWICE(rule, card=card) for card in twice]
        reasons += [Why.TOO_MANY_CARDS(rule)] * (len(self.cards) > MOST_PUT_BACK)
        if player is game.first_player and game.other(player).mulligans:
            reasons.append(Why.MULLIGAN_ORDER(rule, player=game.other(player)))
        elif player.mulligans and not game.reads_otherwise(Question.MULLIGAN_COUNT):
            reasons.append(Why.ONE_MULLIGAN(rule, player=player))
        return reasons

    def perform(self, game: Game) -> None:
        player = game.active = self.player
        player.mulligans += 1
        for card in self.cards:
            game.place(card, player.deck)
        with game.under(Flow.MULLIGAN("402.1(1)", player=player, cards=counted(self.cards))):
            zones.draw(game, player, len(self.cards), "402.1(1)")


@dataclass(frozen=True, eq=False)
class BeginRound:
    """Everyone keeps the hand that they have."""

    def attempt(self) -> Note:
        return Attempt.BEGIN_ROUND()

    def objections(self, game: Game) -> list[Note]:
        return [Why.UNDER_WAY("403.5(5)")] * bool(game.round)

    def perform(self, game: Game) -> None:
        rounds.begin_round(game)
