"""Winning the game (405)."""

from typing import NoReturn

from engine.wonders import queries
from engine.wonders.events import Aside, Change, Flow, Question
from engine.wonders.game import Game, Player, Realm
from engine.wonders.vocabulary import Duration, Trait


def check_decks(game: Game) -> None:
    decked = [player for player in game.players if not player.deck]
    for player in decked:
        player.lost = True
        game.record(Change.DECKED("405(3)", player=player))
    if len(decked) == 1:
        winner = game.other(decked[0])
        how = f"because {decked[0]}'s deck is empty"
        game.end(winner, Change.WINS("405(4)", player=winner, how=how))
    if decked:
        game.end(None, Change.DRAWN("405(3)", why="both decks ran out at once"))


def check_stones(game: Game) -> NoReturn:
    with game.under(Flow.VICTORY_CHECK("405(1) 403.5(2)")):
        _note_cards(game)
        counts = {player: queries.stone_count(game, player) for player in game.players}
        for player, count in counts.items():
            game.record(Flow.STONE_COUNT("405(1)", player=player, count=count))
        if len(set(counts.values())) > 1:
            winner = max(counts, key=counts.__getitem__)
            how = f"with the most stones, {counts[winner]} to {counts[game.other(winner)]}"
            game.end(winner, Change.WINS("405(1)", player=winner, how=how))
        for realm in game.realms:
            if controller := _single_controller(game, realm):
                game.record(Aside.TIEBREAK("405(2)", realm=realm))
                note = Change.WINS("405(2)", player=controller, how="on the tiebreak")
                game.end(controller, note)
        game.end(None, Change.DRAWN("405(2)", why="no realm has a single controller"))


def _note_cards(game: Game) -> None:
    for each in game.in_force:
        if each.modifier.trait is Trait.NULLIFIED and each.duration is not Duration.LASTING:
            what = f"the nullify from {each.effect.source}"
            game.record(Aside.STILL_NULLIFIED("403.5(3)", what=what))
    for card in game.in_play():
        if queries.applied(game, Trait.STONE, card):
            game.record(Aside.IS_A_STONE("405(1)", card=card, player=card.holder))
        elif card.printed.modifies(Trait.STONE) and (source := queries.nullifier(game, card)):
            game.record(Aside.NOT_A_STONE("403.5(3)", card=card, source=source))


def _single_controller(game: Game, realm: Realm) -> Player | None:
    holders: set[Player | None] = {stone.holder for stone in queries.stones(game, realm)}
    players = holders - {None}
    if len(players) != 1:
        return None
    if None in holders and game.reads_otherwise(Question.TIEBREAK_SINGLE_CONTROLLER):
        return None
    return players.pop()
