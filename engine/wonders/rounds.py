"""The steps of a round (403): its beginning, the turns, and how each of them ends."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

from engine.kernel import CannotRule, GameOver, Note, Sum
from engine.wonders import actions, effects, triggers, values, victory, zones
from engine.wonders.events import Aside, Attempt, Flow, Gap, Question, Why
from engine.wonders.game import ROUNDS, Game, Player, Stage
from engine.wonders.vocabulary import Duration, Moment, Trait

ACTIONS = 3
HAND_LIMIT = 7
MOST_PASSES = 11


def settle(game: Game) -> None:
    """Apply the rules that hold at any time to a board that has just been set."""
    with suppress(GameOver):
        for card in game.in_play():
            zones.note_undefined(game, card)
        victory.check_decks(game)
        triggers.resolve(game)


def begin_round(game: Game) -> None:
    game.round += 1
    game.round_seen_whole = True
    game.stage, (game.active, _) = Stage.BEGINNING_OF_ROUND, _leader(game)
    with game.under(Flow.ROUND("403.1 403(2)", "403.5(5)" * (game.round > 1), round=game.round)):
        game.record(Flow.REALM_OPENS("403.1(1)", round=game.round))
        _note_carried_over(game)
        for player in game.players:
            _add_energy_and_actions(game, player)
        triggers.at(game, Moment.ROUND_START, list(game.in_play()), "403.1(3)")
        triggers.resolve(game)
        zones.draw_together(game, game.clockwise_from(game.active), 1, "403.1(4)")
        triggers.resolve(game)
        game.active, lead = _leader(game)  # A trigger may have seized a stone.
        _begin_turn(game, lead)


def _begin_turn(game: Game, note: Note) -> None:
    game.stage = Stage.TURN
    game.record(note)
    actions.look_at_top(game, game.active)


def _leader(game: Game) -> tuple[Player, Note]:
    holders = {stone.holder for realm in game.realms for stone in realm.stones if stone.holder}
    if game.last_seizer is None and len(holders) > 1:
        raise CannotRule(
            "The result depends on who last seized a stone. "
            "Under that player, write: seized the last stone"
        )
    if leader := game.last_seizer or next(iter(holders), None):
        return leader, Flow.LEADS_BY_STONE("403.2(1) 403.1(5)", player=leader)
    return game.first_player, Flow.LEADS_STILL("403.2(2) 403.1(5)", player=game.first_player)


def _note_carried_over(game: Game) -> None:
    if tapped := [card for card in game.in_play() if card.tapped]:
        game.record(Gap.UNTAPPING("404.4(1)", cards=tapped))
    for card in game.in_play():
        if values.applied(game, Trait.POWER_EQUALS, card) and values.power_sum(game, card).terms:
            game.record(Aside.NO_GAP("403.5(5)", card=card, power=values.power(game, card)))


def _add_energy_and_actions(game: Game, player: Player) -> None:
    stones = values.stone_count(game, player)
    income = Sum(
        game.round, "for the round", [(stones, "stones")] * bool(stones), game.round + stones
    )
    player.energy += income.total
    player.actions += ACTIONS
    game.record(Flow.INCOME("403.1(2)", player=player, energy=income))


def take_pass(game: Game, note: Note) -> None:
    _pass(game, note)
    end_turn(game)


def _pass(game: Game, note: Note) -> None:
    game.under_way = True
    game.passes += 1
    game.active.passes += 1
    game.record(note)


def end_turn(game: Game) -> None:
    """Go on until somebody has a turn to decide about."""
    while True:
        triggers.resolve(game)
        _end_of_turn_step(game)
        if reason := _why_the_round_ends(game):
            _end_of_round_step(game, reason)
            begin_round(game)
            return
        game.active = game.other(game.active)
        _begin_turn(game, Flow.NEXT_TURN("403.2(3)", player=game.active))
        if not _must_pass(game, game.active):
            return
        _pass(game, Aside.AUTOMATIC_PASS("404.5(2) 403.4(3)", player=game.active))


def _end_of_turn_step(game: Game) -> None:
    game.stage = Stage.END_OF_TURN
    with game.under(Flow.TURN_ENDS("403.2(4) 403.5(1)", player=game.active)):
        triggers.at(game, Moment.TURN_END, list(game.in_play()), "403.5(1)")
        _expire(game, "403.5(1)", Duration.TURN)
        triggers.resolve(game)
        _expire(game, "403.5(1)", Duration.TURN)


def _must_pass(game: Game, player: Player) -> bool:
    if player.actions:
        return False
    for option in actions.options(game, player):
        if not isinstance(option, actions.Pass) and not option.objections(game):
            why = Why.COULD(what=f"{type(option).__name__.lower()} for free")
            game.record(Aside.NO_AUTOMATIC_PASS("404.5(2) 403.4(3)", player=player, why=why))
            return False
    if unknown := any(card.definition is None for card in actions.playable(game, player)):
        game.record(Aside.NO_AUTOMATIC_PASS("404.5(2)", player=player, why=Why.UNKNOWN_CARDS()))
    return not unknown


def _why_the_round_ends(game: Game) -> Note | None:
    if game.passes >= len(game.players):
        return Flow.ALL_PASSED("403.4(1) 404.5(4)", round=game.round)
    if game.active.passes >= MOST_PASSES:
        return Aside.ELEVEN_PASSES("404.5.1(1) 403.4(2)", player=game.active, round=game.round)
    all_spent = not game.passes and not any(player.actions for player in game.players)
    if all_spent and game.reads_otherwise(Question.ACTIONS_SPENT_ROUND_END):
        return Aside.ACTIONS_SPENT("403.2(3)", round=game.round)
    return None


def _end_of_round_step(game: Game, reason: Note) -> None:
    game.stage = Stage.END_OF_ROUND
    with game.under(reason):
        triggers.at(game, Moment.ROUND_END, list(game.in_play()), "403.5(2)")
        _end_nullify_early(game)
        cleanup_first = game.triggered and game.reads_otherwise(Question.ROUND_END_ORDER)
        if cleanup_first:
            _clean_up(game)
        triggers.resolve(game)
        if not cleanup_first:
            _clean_up(game)
        if game.round == ROUNDS:
            victory.check_stones(game)
        game.record(Flow.ROUND_OVER("403.5(3)", round=game.round))
        _expire(game, "403.5(3)", Duration.TURN, Duration.ROUND, Duration.END_OF_ROUND)
    game.passes, game.last_to_act = 0, None
    for player in game.players:
        player.passes = 0


def _end_nullify_early(game: Game) -> None:
    """The other reading of a nullify that is worded to last until the end of the round."""
    for each in list(game.in_force):
        is_open = (each.lasting.trait, each.duration) == (Trait.NULLIFIED, Duration.END_OF_ROUND)
        if is_open and game.reads_otherwise(Question.NULLIFY_AT_VICTORY):
            game.in_force.remove(each)
            game.record(Flow.EXPIRES("403.5(2)", what=f"the nullify from {each.effect.source}"))


def _clean_up(game: Game) -> None:
    for player in game.players:
        if player.free_attacks:
            game.record(Gap.UNUSED_FREE_ATTACKS("403.5(2) 403.3(5)", player=player))
        lost = {"actions": player.actions, "energy": player.energy}
        player.actions = player.energy = player.free_attacks = 0
        if any(lost.values()):
            game.record(Flow.LOSES_UNSPENT("403.5(2) 403.4(4)", player=player, **lost))
    players = game.clockwise_from(game.active)
    excess = [max(0, len(player.hand) - HAND_LIMIT) for player in players]
    chosen = [
        zones.choose_discards(game, p, n, "403.5(2)") for p, n in zip(players, excess, strict=True)
    ]
    for player, discards in zip(players, chosen, strict=True):
        zones.discard(game, player, discards, "403.5(2) 403.4(4)")


def _expire(game: Game, rule: str, *durations: Duration) -> None:
    for each in [each for each in game.in_force if each.duration in durations]:
        game.in_force.remove(each)
        what = f"the effect of {each.effect.source} ({effects.worded(each)})"
        game.record(Flow.EXPIRES(rule, what=what))


@dataclass(frozen=True, eq=False)
class EndRound:
    """Everyone passes from here on."""

    def attempt(self) -> Note:
        return Attempt.END_ROUND()

    def objections(self, game: Game) -> list[Note]:
        return [] if game.round else [Why.MULLIGANS_FIRST("402.1(1) 403(2)")]

    def perform(self, game: Game) -> None:
        this_round = game.round
        while game.round == this_round:
            actions.Pass(game.active).perform(game)
