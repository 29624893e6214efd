"""Losing, elimination, winning and the tiebreakers (chapter 4, 30.4, 31.3)."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NoReturn

from engine.kernel import Roll, RollOff
from engine.kravestorm.events import Aside, Ask, Change, Flow, Question
from engine.kravestorm.queries import occurrences, stats
from engine.kravestorm.rules import entering, replacements, triggers, zones
from engine.kravestorm.state import Game, GameObject, PendingRoll, Player
from engine.kravestorm.vocabulary import Happening, Position, Zone

_SIDES = 20
_LAST_ONE_LEFT = "4.3 30.5.2"
_LOSSES = (Change.LOSES_BY_CAPITAL, Change.LOSES_BY_DECK, Change.LOSES_BY_TEXT, Change.CONCEDES)


def is_losing(player: Player) -> bool:
    return player.decked or player.defeated or not player.capital.hp


def check_losses(game: Game) -> bool:
    steps = len(game.trace.steps)
    doomed = [player for player in game.remaining if is_losing(player)]
    losers = [player for player in doomed if not is_spared(game, player)]
    for player in losers:
        if player.decked:
            game.record(Change.LOSES_BY_DECK("4.2", player=player))
        elif player.defeated:
            game.record(Change.LOSES_BY_TEXT("2.1", player=player))
        else:
            rules = "4.1 4.1.1 28.9.2" if game.stack else "4.1 28.9.2"
            game.record(Change.LOSES_BY_CAPITAL(rules, player=player))
    if losers:
        eliminate(game, losers)
    return len(game.trace.steps) > steps


def is_spared(game: Game, player: Player) -> bool:
    """Apply any replacement of a player's losing the game, and say whether they play on."""
    events = [occurrences.now(game, Happening.LOSES_THE_GAME, player)]
    capital, lost = player.capital, []
    under_way = (each.event for each in game.replacing if not each.is_going_on)
    if any((e.happening, e.subject) == (Happening.LOSES_THE_GAME, player) for e in under_way):
        return True
    by_hp_alone = not (player.decked or player.defeated)
    if capital.stays_at_zero and by_hp_alone and replacements.applicable(game, events):
        return True
    if not (instead := replacements.find(game, events)):
        return False
    before = game.board_key()
    replacements.apply(game, instead, lambda *_: lost.append(not is_spared(game, player)))
    if any(lost):
        return False
    # One that leaves the Capital at 0 applies again, until it no longer changes anything.
    player.decked = player.defeated = False
    capital.stays_at_zero = not capital.hp and before == game.board_key()
    return True


def eliminate(game: Game, losers: list[Player]) -> None:
    survivors = [player for player in game.remaining if player not in losers]
    if len(losers) > 1:
        game.record(Aside.LOSE_TOGETHER("31.3.1", "" if survivors else "31.3.2", players=losers))
    if not survivors:
        earlier = game.hp_before and game.reads_otherwise(Question.DOUBLE_LOSS_SNAPSHOT)
        break_tie(game, losers, game.hp_before if earlier else {})
    if len(survivors) == 1:
        _win(game, survivors[0], _winning_rules(game))
    for player in losers:
        player.lost = True
    for player in losers:
        with game.under(Flow.ELIMINATED("30.4.1 30.5.1", player=player)):
            _leave_the_game(game, player)
        triggers.notice(game, Happening.LOSES_THE_GAME, player)


def _winning_rules(game: Game) -> str:
    """The rulebook states a win only for multiplayer. Between two, it follows from the loss."""
    if len(game.players) > 2:
        return _LAST_ONE_LEFT
    losses = [step for step in game.trace.steps if step.note.event in _LOSSES]
    return losses[-1].rules[0]


def _leave_the_game(game: Game, player: Player) -> None:
    events = game.pending_events
    if ceasing := [e for e in events if e.controller is player and not isinstance(e, PendingRoll)]:
        game.record(Aside.CEASES("30.4.3", "" if player.capital.hp else "4.1.1", events=ceasing))
    game.delayed = [later for later in game.delayed if later.effect.controller is not player]
    game.record(Flow.CARDS_LEAVE("4.4.3 30.4.2", player=player))
    owned = [card.now for card in game.cards if card.owner is player]
    in_play, watchers = [card for card in owned if card.in_play], triggers.watchers(game)
    for card in in_play:
        stats.remember(game, card)
    for card in owned:
        if card.zone is not Zone.GONE:
            zones.move(game, card, Zone.GONE)
    for card in (card for card in in_play if card.is_kraver or card.is_upgrade):
        triggers.notice(game, Happening.LEAVES, card, seen_by=watchers)
    player.nekthar.clear()
    homes = {card: card.card.owner for card in player.in_play() if not card.card.owner.lost}
    for borrowed in entering.in_returning_order(game, homes):
        if borrowed.in_play:
            game.record(Flow.GOES_HOME("4.4.3", card=borrowed, owner=borrowed.card.owner))
            entering.give_control(game, borrowed, borrowed.card.owner, back=True)


def _win(game: Game, winner: Player, rules: str) -> NoReturn:
    game.ending_rule = _LAST_ONE_LEFT if len(game.players) > 2 else rules
    game.end(winner, Change.WINS(rules, player=winner))


def win_by_text(game: Game, winners: list[Player]) -> NoReturn:
    """Card text ends the game. It cannot be drawn, so several winners are tied (4.5)."""
    if len(winners) > 1:
        break_tie(game, winners)
    game.ending_rule = "2.1"
    game.end(winners[0], Change.WINS("2.1", player=winners[0]))


def break_tie(game: Game, tied: list[Player], hp: Mapping[GameObject, int] = {}) -> NoReturn:
    """End the game by 4.5. `hp` holds any totals to use in place of the present ones."""

    def total_without(status: Position | None) -> Callable[[Player], int]:
        return lambda player: sum(
            hp.get(card, card.hp)
            for card in (player.capital, *player.garrison)
            if card.position is not status
        )

    tiebreakers: list[tuple[str, str, Callable[[Player], int]]] = [
        ("4.5.1", "Capital HP", lambda player: hp.get(player.capital, player.capital.hp)),
        ("4.5.2", "total HP", total_without(None)),
        ("4.5.3", "total HP without Overdosed Kravers", total_without(Position.OVERDOSED)),
        ("4.5.4", "total HP without Wasted Kravers", total_without(Position.WASTED)),
        ("4.5.5", "total HP without Exhausted Kravers", total_without(Position.EXHAUSTED)),
        ("4.5.6", "cards in Deck", lambda player: len(player.deck)),
        ("4.5.7", "cards in Hand", lambda player: len(player.hand)),
    ]
    for rule, what, measure in tiebreakers:
        scores = {player: measure(player) for player in tied}
        parts = [Flow.SCORE(player=player, score=score) for player, score in scores.items()]
        game.record(Flow.TIEBREAK(rule, what=what, scores=parts))
        tied = [player for player in tied if scores[player] == max(scores.values())]
        if len(tied) == 1:
            _win(game, tied[0], rule)
    _win(game, roll_off(game, tied, "4.5.8"), "4.5.8")


def roll_off(game: Game, players: list[Player], rule: str) -> Player:
    """Whoever rolls highest, with ties rolled again."""
    players = sorted(players, key=lambda player: player.seat)
    about = Ask.ROLL_OFF(rule, players=players)
    while len(players) > 1:
        decision = RollOff(players, about, _SIDES)
        faces = list(game.ask(decision))
        for player in players[len(faces) :]:
            # A face below the best so far is out, whichever it is.
            rest = Roll(player, about, range(1, _SIDES + 1), partial(max, max(faces) - 1))
            faces.append(game.ask(rest)[0])
        scores = [Flow.SCORE(player=p, score=face) for p, face in zip(players, faces, strict=True)]
        game.record(Flow.ROLL_OFF(rule, scores=scores))
        players = [p for p, face in zip(players, faces, strict=True) if face == max(faces)]
    return players[0]
