"""The course of a game: its opening (401, 402), and the steps of each round (403)."""

from contextlib import suppress
from dataclasses import dataclass

from engine.kernel import CannotRule, GameOver, Note, Sum, counted
from engine.wonders import queries, resolution, triggers, victory, zones
from engine.wonders.events import Aside, Ask, Attempt, Flow, Gap, Question, Why
from engine.wonders.game import Card, Game, Player, Stage
from engine.wonders.vocabulary import ROUNDS, Duration, Moment, Trait

STARTING_HAND = 7
MOST_PUT_BACK = 3
ACTIONS = 3
HAND_LIMIT = 7
MOST_PASSES = 11


def settle(game: Game) -> None:
    """Apply the rules that hold at any time to a board that has just been set."""
    with suppress(GameOver):
        for card in game.in_play():
            zones.note_undefined(game, card)
        victory.check_decks(game)
        resolution.resolve(game)


# Before round 1: the first player, starting hands and mulligans


def is_dealt(game: Game) -> bool:
    return game.round != 1 or any(player.hand for player in game.players) or any(game.in_play())


@dataclass(frozen=True, eq=False)
class BeginGame:
    """Goes as far as the mulligans."""

    def attempt(self) -> Note:
        return Attempt.BEGIN()

    def objections(self, game: Game) -> list[Note]:
        return [Why.UNDER_WAY("401")] if game.under_way or is_dealt(game) else []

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
        if len(self.cards) > MOST_PUT_BACK:
            reasons.append(Why.TOO_MANY_CARDS(rule))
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
        return [Why.UNDER_WAY("403.5(5)")] if game.round else []

    def perform(self, game: Game) -> None:
        begin_round(game)


# A round


def begin_round(game: Game) -> None:
    game.round += 1
    game.round_seen_whole = True
    game.stage = Stage.BEGINNING_OF_ROUND
    game.active, _ = _leader(game)
    follows_another = "403.5(5)" if game.round > 1 else ""
    with game.under(Flow.ROUND("403.1 403(2)", follows_another, round=game.round)):
        game.record(Flow.REALM_OPENS("403.1(1)", round=game.round))
        _note_carried_over(game)
        for player in game.players:
            _add_energy_and_actions(game, player)
        triggers.at(game, Moment.ROUND_START, list(game.in_play()), "403.1(3)")
        resolution.resolve(game)
        zones.draw_together(game, game.clockwise_from(game.active), 1, "403.1(4)")
        resolution.resolve(game)
        game.active, lead = _leader(game)  # A trigger may have seized a stone.
        _begin_turn(game, lead)


def _begin_turn(game: Game, note: Note) -> None:
    game.stage = Stage.TURN
    game.record(note)
    # Whoever may play the top card of a shuffled deck has to learn which it is.
    player = game.active
    if player.deck[0].shuffled and queries.applied(game, Trait.PLAYS_FROM_DECK, player):
        game.top(player.deck, 1, "402(1)")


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
        if queries.applied(game, Trait.POWER_EQUALS, card) and queries.power_sum(game, card).terms:
            game.record(Aside.NO_GAP("403.5(5)", card=card, power=queries.power(game, card)))


def _add_energy_and_actions(game: Game, player: Player) -> None:
    stones = queries.stone_count(game, player)
    terms = [(stones, "stones")] if stones else []
    income = Sum(game.round, "for the round", terms, game.round + stones)
    player.energy += income.total
    player.actions += ACTIONS
    game.record(Flow.INCOME("403.1(2)", player=player, energy=income))


def end_turn(game: Game) -> bool:
    """Begin the next turn. Returns whether that is in the same round."""
    resolution.resolve(game)
    _end_of_turn_step(game)
    if reason := _why_the_round_ends(game):
        _end_of_round_step(game, reason)
        begin_round(game)
        return False
    game.active = game.other(game.active)
    _begin_turn(game, Flow.NEXT_TURN("403.2(3)", player=game.active))
    return True


def _end_of_turn_step(game: Game) -> None:
    game.stage = Stage.END_OF_TURN
    with game.under(Flow.TURN_ENDS("403.2(4) 403.5(1)", player=game.active)):
        triggers.at(game, Moment.TURN_END, list(game.in_play()), "403.5(1)")
        _expire(game, "403.5(1)", Duration.TURN)
        resolution.resolve(game)
        _expire(game, "403.5(1)", Duration.TURN)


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
        resolution.resolve(game)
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
        is_open = (each.modifier.trait, each.duration) == (Trait.NULLIFIED, Duration.END_OF_ROUND)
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
    excess = {player: max(0, len(player.hand) - HAND_LIMIT) for player in players}
    chosen = {p: zones.choose_discards(game, p, count, "403.5(2)") for p, count in excess.items()}
    for player, discards in chosen.items():
        zones.discard(game, player, discards, "403.5(2) 403.4(4)")


def _expire(game: Game, rule: str, *durations: Duration) -> None:
    for each in [each for each in game.in_force if each.duration in durations]:
        game.in_force.remove(each)
        what = f"the effect of {each.effect.source} ({each})"
        game.record(Flow.EXPIRES(rule, what=what))
