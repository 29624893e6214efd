"""Set-up (4), and the five phases of a round in their player order (6).

The game rests in a player's Play or Build Phase, or at the start of one of the other three.
"""

from contextlib import suppress
from dataclasses import dataclass

from engine.kernel import GameOver, Note, counted
from engine.redfaction import combat, effects, playing, zones
from engine.redfaction.events import Aside, Ask, Attempt, Change, Flow, Question, Why
from engine.redfaction.game import Card, Game, Occasion, Phase, Player
from engine.redfaction.vocabulary import Duration, Moment, Timing

LOOKED_AT = 3
FULL_BASE = 5
HAND_SIZES = {2: 5, 3: 6, 4: 7}
_RULES = {Phase.PLAY: "6.2", Phase.BUILD: "6.3"}
_ORDER = list(Phase)


def settle(game: Game) -> None:
    """Take up a board that has just been set, with `game.active` next to act."""
    with suppress(GameOver):
        for player in game.players:
            zones.check_wounds(game, player)
        zones.check_points(game)
        zones.check_deaths(game)
        active = game.active = game.clockwise_from(game.active)[0]
        game.starter = presumed_starter(game)
        if game.phase in _RULES:
            order = _player_order(game)
            game.to_go = order[order.index(active) :]
        if game.phase is Phase.BUILD and not game.looked_at:
            _look(game)


def presumed_starter(game: Game) -> Player:
    """A board does not say which of the tied leaders was picked to start."""
    level = game.leaders()
    return game.active if game.active in level else level[0]


def _pick_starter(game: Game, phase: Phase, rule: str) -> Player:
    level = game.leaders()
    if len(level) == 1:
        game.record(Flow.LEADS(rule, player=level[0]))
        return level[0]
    starter = game.at_random(Ask.STARTER(rule, phase=phase), level)
    game.record(Flow.PICKED(rule, players=level, player=starter))
    return starter


def _player_order(game: Game) -> list[Player]:
    clockwise = game.clockwise_from(game.starter)
    by_points = sorted(clockwise, key=lambda player: -len(player.points))
    differs = by_points != clockwise and game.reads_otherwise(Question.PHASE_PLAYER_ORDER)
    return by_points if differs else clockwise


def _combat_order(game: Game) -> list[Player]:
    under_attack = [player for player in game.remaining if player.attackers]
    if len(under_attack) < 2:
        return under_attack
    leaders = game.leaders()
    starter_is_tied = len(leaders) > 1 and game.starter in leaders
    if starter_is_tied and game.reads_otherwise(Question.COMBAT_ORDER_TIE):
        game.record(Flow.CARRIES_ON("6.5(order)", players=leaders, player=game.starter))
        return game.clockwise_from(game.starter)
    return game.clockwise_from(_pick_starter(game, Phase.COMBAT, "6.5(order)"))


def _begin(game: Game, phase: Phase) -> None:
    game.phase = phase
    game.record(Flow.PHASE(f"6({_ORDER.index(phase) + 1})", phase=phase))
    if phase not in _RULES:
        game.active = game.clockwise_from(game.starter)[0]
        return
    picked, game.first_player = game.first_player, None
    if picked and not game.reads_otherwise(Question.FIRST_ROUND_STARTER):
        game.starter = picked
    else:
        game.starter = _pick_starter(game, phase, _RULES[phase])
    game.to_go = _player_order(game)
    _begin_turn(game, "4(6)" if picked else "")


def _begin_turn(game: Game, rule: str = "") -> None:
    player = game.active = game.to_go[0]
    player.played_character = False
    game.record(Flow.TAKES_TURN(_RULES[game.phase], rule, player=player, phase=game.phase))
    if game.phase is Phase.BUILD:
        _look(game)


def _next_player(game: Game) -> None:
    game.to_go = game.to_go[1:]
    if game.to_go:
        _begin_turn(game)
    else:
        _begin(game, _ORDER[_ORDER.index(game.phase) + 1])


def _end_turn(game: Game) -> None:
    if game.phase is Phase.BUILD:
        _choose_and_build(game)
    _next_player(game)


def _finish_phase(game: Game) -> None:
    game.under_way, phase = True, game.phase
    match phase:
        case Phase.DRAW:
            _draw_up(game, "6.1")
        case Phase.TARGET:
            combat.choose_targets(game)
        case Phase.COMBAT:
            combat.fight(game, _combat_order(game))
            effects.expire(game, Duration.ROUND, Duration.ROOM)
        case _:
            while game.phase is phase:
                _end_turn(game)
            return
    _begin(game, _ORDER[(_ORDER.index(phase) + 1) % len(_ORDER)])


def _draw_up(game: Game, rule: str) -> None:
    count = len(game.players)
    if len(game.remaining) < count and game.reads_otherwise(Question.HAND_SIZE_AFTER_ELIMINATION):
        count = len(game.remaining)
    size, rules = HAND_SIZES[count], f"{rule} 5({count - 1})"
    lacking = {player: size - len(player.hand) for player in game.remaining}
    zones.note_draw_order(game, lacking, rule, "in seat order")
    for player, needed in lacking.items():
        if needed > 0:
            zones.draw(game, player, needed, rules)
        else:
            game.record(Flow.HAND_FULL(rules, player=player, count=len(player.hand), size=size))


class _MovingOn:
    def attempt(self) -> Note:
        return Attempt.MOVE_ON()

    def objections(self, game: Game) -> list[Note]:
        return []


@dataclass(frozen=True, eq=False)
class EndTurn(_MovingOn):
    """The active player finishes their Play or Build Phase."""

    def objections(self, game: Game) -> list[Note]:
        return [] if game.phase in _RULES else [Why.NO_TURNS("6", phase=game.phase)]

    def perform(self, game: Game) -> None:
        game.under_way = True
        _end_turn(game)


@dataclass(frozen=True, eq=False)
class EndPhase(_MovingOn):
    def perform(self, game: Game) -> None:
        _finish_phase(game)


@dataclass(frozen=True, eq=False)
class GoTo(_MovingOn):
    """On to the next start of a phase."""

    phase: Phase

    def perform(self, game: Game) -> None:
        _finish_phase(game)
        while game.phase is not self.phase:
            _finish_phase(game)


def is_dealt(game: Game) -> bool:
    return any((game.barracks, game.looked_at, *(pile for p in game.players for pile in p.piles)))


@dataclass(frozen=True, eq=False)
class BeginGame:
    def attempt(self) -> Note:
        return Attempt.BEGIN()

    def objections(self, game: Game) -> list[Note]:
        return [Why.UNDER_WAY("4")] if game.under_way or is_dealt(game) else []

    def perform(self, game: Game) -> None:
        game.under_way = True
        with game.under(Flow.SETUP("4(1) 4(2) 4(3)")):
            game.first_player = game.at_random(Ask.FIRST_PLAYER("4(4)"), game.players)
            game.record(Flow.FIRST_PLAYER("4(4)", player=game.first_player))
            _draw_up(game, "4(5)")
        _begin(game, Phase.PLAY)


# One player's Build Phase (6.3)


def _look(game: Game) -> None:
    rooms = zones.take(game, game.room_deck, LOOKED_AT, game.looked_at)
    game.record(Flow.LOOKS("6.3(1)", player=game.active, cards=counted(rooms)))


@dataclass(frozen=True, eq=False)
class Build:
    player: Player
    #: None builds nothing.
    room: Card | None
    replacing: Card | None = None

    def attempt(self) -> Note:
        if self.room is None:
            return Attempt.SKIP(player=self.player)
        return Attempt.BUILD(player=self.player, room=self.room)

    def objections(self, game: Game) -> list[Note]:
        player, is_full = self.player, len(self.player.base) >= FULL_BASE
        if game.phase is not Phase.BUILD:
            return [Why.WRONG_PHASE("6.3 6", now=game.phase, needed=Phase.BUILD)]
        if player is not game.active:
            return [Why.NOT_THEIR_TURN("6.3", player=game.active, phase=game.phase)]
        if self.room is None:
            must_build = game.looked_at and not is_full
            return [Why.MUST_BUILD("6.3(2)", player=player)] if must_build else []
        reasons = []
        if self.room not in game.looked_at:
            reasons.append(Why.NOT_LOOKED_AT("6.3(1)", room=self.room, player=player))
        if self.replacing and not is_full:
            reasons.append(Why.NO_REPLACING("6.3(2)"))
        elif self.replacing and self.replacing not in player.base:
            reasons.append(Why.NOT_IN_BASE("6.3(3)", room=self.replacing, player=player))
        return reasons

    def perform(self, game: Game) -> None:
        game.under_way = True
        _build(game, self.room, self.replacing)
        _next_player(game)


def _choose_and_build(game: Game) -> None:
    player, offered = game.active, list(game.looked_at)
    is_full = len(player.base) >= FULL_BASE
    about = Ask.ROOM("6.3(3)" if is_full else "6.3(2)")
    chosen = game.pick(player, about, offered, least=0 if is_full else 1)
    _build(game, chosen[0] if chosen else None, None)


def _build(game: Game, room: Card | None, old: Card | None) -> None:
    player = game.active
    if room and len(player.base) < FULL_BASE:
        game.place(room, player.base, 0)
        game.record(Change.BUILDS("6.3(2) 3(rooms)", room=room, player=player))
    elif room:
        old = old or game.pick(player, Ask.REPLACED("6.3(3)"), list(player.base))[0]
        game.place(room, player.base, player.base.index(old))
        zones.put_away(game, old)
        game.record(Change.REPLACES("6.3(3) 2(areas)", room=room, old=old))
    elif game.looked_at:
        game.record(Aside.KEEPS_BASE("6.3(3)", player=player))
    if rest := list(game.looked_at):
        for card in rest:
            zones.put_away(game, card)
        game.record(Flow.REST_DISCARDED("6.3(4)", cards=counted(rest)))
    if room:
        zones.check_deaths(game)
        built = Occasion(Moment.BUILT, room, player)
        if room.definition:
            effects.apply_text(game, room, Timing.BUILD, built)
        playing.window(game, built)
