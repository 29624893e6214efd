"""The course of a game: setting up (chapter 10), the turn (11), conceding and calling time."""

from dataclasses import dataclass
from itertools import takewhile

from engine.kernel import Note
from engine.kravestorm.events import Aside, Attempt, Change, Flow, Gap, Question, Why
from engine.kravestorm.queries import explanations, legality, values
from engine.kravestorm.rules import (
    deck_and_hand,
    durations,
    game_end,
    loans,
    nekthar,
    resolution,
    state_checks,
    status,
    triggers,
)
from engine.kravestorm.state import Action, Game, Player, end_modifiers
from engine.kravestorm.vocabulary import Decree, Happening, Phase, Position

_PHASES = tuple(Phase)
#: Players of other games expect to discard down to this.
_USUAL_HAND_LIMIT = 7
_RULES = {
    Phase.START: "11.1.1(1)",
    Phase.READY: "11.1.1(2) 11.3.1",
    Phase.DRAW: "11.1.1(3)",
    Phase.FIRST_PLAY: "11.1.1(4)",
    Phase.ATTACK: "11.1.1(5)",
    Phase.SECOND_PLAY: "11.1.1(6)",
    Phase.END: "11.1.1(7) 11.7.2",
}


def _begin(game: Game, phase: Phase) -> None:
    game.phase, player = phase, game.active
    with game.under(Flow.PHASE(_RULES[phase], player=player, phase=phase)):
        _start_period(game, phase)
        if phase not in (Phase.START, Phase.END):
            triggers.notice(game, Happening.PHASE_STARTS, player)
            resolution.process_triggers(game)
            if player.lost:
                return
        if phase is Phase.START:
            _start_period(game, None)
            triggers.notice(game, Happening.TURN_STARTS, player)
            resolution.process_triggers(game, rules="11.2.1 11.2.2")
        elif phase is Phase.READY:
            _ready_step(game)
        elif phase is Phase.DRAW:
            deck_and_hand.draw(game, player, 1, "11.4.1", if_empty="11.4.2")
        elif phase is Phase.END:
            _end_of_turn(game)
        resolution.process_triggers(game)


def _ready_step(game: Game) -> None:
    turned = [card for card in game.active.in_play() if not card.is_ready]
    earlier, decree = status.BeforeTurning(game, turned, "11.3.5"), Decree.DOES_NOT_PROGRESS
    for card in turned:
        explanations.explain_lack(game, card, decree)
        earlier.forbidden[card, Position.READY] += values.forbidden(game, card, decree, "11.3.5")
    for card in turned:
        before, barred = card.position, earlier.forbidden[card, card.position.toward_ready]
        status.progress(game, card, earlier)
        if barred and card.position is not before:
            game.record(Gap.PROGRESSES_REGARDLESS("11.3.3 11.3.5", card=card, reasons=barred))


def _start_period(game: Game, phase: Phase | None) -> None:
    """Start and end the durations that wait for this phase or, with None, for this turn."""
    if not game.terms:
        return
    starts = Happening.TURN_STARTS
    contested = not phase and (triggers.awaited(game, starts) or triggers.watchers(game, starts))
    if durations.period_starts(game, phase) and contested:
        game.record(Gap.NEXT_TURN_BEGINS("28.7.1 11.2.1", player=game.active))
    state_checks.check_state(game)


def _end_period(game: Game) -> None:
    triggers.notice(game, Happening.PHASE_ENDS, game.active)
    resolution.process_triggers(game)
    if durations.ending_with(game, game.phase):
        durations.period_ends(game, game.phase)
        resolution.process_triggers(game)


def _end_of_turn(game: Game) -> None:
    # A trigger that is switched off counts too, since a duration may be what switches it off.
    ends = Happening.TURN_ENDS
    contested = _has_durations(game) and (
        triggers.awaited(game, ends) or triggers.watchers(game, ends)
    )
    if not (contested and game.reads_otherwise(Question.END_STEP_ORDER)):
        _expire(game)
    triggers.notice(game, Happening.TURN_ENDS, game.active)
    resolution.process_triggers(game, rules="11.8.2")
    if len(game.active.hand) > _USUAL_HAND_LIMIT:
        game.record(Flow.KEEPS_HAND("9.4.4", player=game.active, count=len(game.active.hand)))
    _clear_up(game)


def _has_durations(game: Game) -> bool:
    effects = (effect for card in durations.modified_cards(game) for effect in card.lasting)
    lent = any(loan.this_turn for loan in game.loans)
    if lent or any(map(triggers.ends_with_the_turn, game.delayed)):
        return True
    return bool(durations.ending_with(game, None)) or any(effect.this_turn for effect in effects)


def _expire(game: Game) -> None:
    game.on_groups = [effect for effect in game.on_groups if not effect.this_turn]
    durations.period_ends(game, None)
    triggers.lapse_what_is_over(game)
    triggers.lapse(game, triggers.ends_with_the_turn, "11.8.1 28.7.3")
    for card in durations.modified_cards(game):
        if ended := end_modifiers(card, lambda effect: effect.this_turn):
            sources = list(dict.fromkeys(map(str, ended)))
            game.record(
                Change.EXPIRES("11.8.1 28.7.3 29.3.4(this-turn)", card=card, sources=sources)
            )
    loans.end(game, lambda loan: loan.this_turn, "11.8.1 28.7.3")
    state_checks.check_state(game)


def _clear_up(game: Game) -> None:
    """End what was made during the End of Turn Step too, and only then lose the Nekthar."""
    if _has_durations(game):
        _expire(game)
        resolution.process_triggers(game)
    game.on_groups = [effect for effect in game.on_groups if not effect.this_turn]
    for player in game.remaining:
        if player.nekthar.total():
            lost = nekthar.shown(player.nekthar)
            game.record(Change.NEKTHAR_LOST("11.8.3 12.1.4", player=player, nekthar=lost))
        player.nekthar.clear()


def _pass_turn(game: Game, player: Player, rules: str) -> None:
    triggers.forget_the_turn(game)
    game.active = player
    for other in game.players:
        other.nektheries_played, other.used = 0, frozenset()
        for kraver in other.garrison:
            kraver.attacks = 0
    game.record(Flow.TURN(rules, "11.1.2", player=player))
    _begin(game, Phase.START)


def _advance(game: Game) -> bool:
    """Go on by one step, and say whether that began a new turn."""
    _end_period(game)
    if game.active.lost:
        game.record(Gap.ACTIVE_ELIMINATED("30.4.1", player=game.active))
    elif game.phase is not Phase.END:
        _begin(game, _PHASES[_PHASES.index(game.phase) + 1])
        return False
    _clear_up(game)
    last = game.last_in_order or game.active
    game.extra_turns = [player for player in game.extra_turns if not player.lost]
    if game.extra_turns:
        game.last_in_order = last
        _pass_turn(game, game.extra_turns.pop(), "2.1")
        return True
    game.last_in_order = None
    _pass_over_the_eliminated(game, last)
    _pass_turn(game, game.after(last), "11.8.4")
    return True


def _pass_over_the_eliminated(game: Game, last: Player) -> None:
    seat = last.seat + 1
    for player in takewhile(lambda other: other.lost, game.players[seat:] + game.players[:seat]):
        durations.turn_is_missed(game, player)


def _on_to(game: Game, phase: Phase, *, next_turn: bool) -> None:
    while next_turn or game.phase is not phase or game.active.lost:
        if _advance(game):
            next_turn = False


def skip_eliminated(game: Game) -> None:
    if game.active.lost:
        _on_to(game, Phase.FIRST_PLAY, next_turn=True)


@dataclass(frozen=True)
class GoTo(Action):
    """On to a later step of this turn or, with `next_turn`, to a step of the next."""

    phase: Phase
    next_turn: bool = False

    def attempt(self) -> Note:
        return Attempt.END_TURN() if self.next_turn else Attempt.GO_TO(phase=self.phase)

    def objections(self, game: Game) -> list[Note]:
        if not self.next_turn and _PHASES.index(self.phase) < _PHASES.index(game.phase):
            return [Why.PHASE_PASSED("11.1.1", phase=game.phase)]
        return legality.not_a_response(game)

    def perform(self, game: Game) -> None:
        _on_to(game, self.phase, next_turn=self.next_turn)


class BeginGame(Action):
    def attempt(self) -> Note:
        return Attempt.BEGIN()

    def objections(self, game: Game) -> list[Note]:
        return [Why.ALREADY_BEGUN("10.5.1")] if game.under_way else []

    def perform(self, game: Game) -> None:
        with game.under(Flow.SET_UP("10.1.1 10.1.2 22.2.2")):
            for player in game.players:
                deck_and_hand.shuffle(game, player, "10.2.1")
            for player in game.players:
                _draw_starting_hand(game, player)
            state_checks.check_state(game)
            first = game_end.roll_off(game, game.remaining, "10.4.1")
        _pass_turn(game, first, "10.5.1 10.4.1")
        _on_to(game, Phase.FIRST_PLAY, next_turn=False)


def _draw_starting_hand(game: Game, player: Player) -> None:
    size = player.capital.definition.starting_hand
    if size is None:
        game.record(Aside.NO_STARTING_HAND("10.3.1 1.7", player=player))
    else:
        deck_and_hand.draw(game, player, size, "10.3.1 8.2.1")


@dataclass(frozen=True)
class Concede(Action):
    player: Player
    keeps_priority = True

    def attempt(self) -> Note:
        return Attempt.CONCEDE(player=self.player)

    def objections(self, game: Game) -> list[Note]:
        return []

    def perform(self, game: Game) -> None:
        held = triggers.held(game)
        rules = "4.4.1 4.4.2" if len(game.remaining) > 2 else "4.4.1"
        game.record(Change.CONCEDES(rules, player=self.player))
        game_end.eliminate(game, [self.player])
        resolution.process_triggers(game, held)


class CallTime(Action):
    def attempt(self) -> Note:
        return Attempt.CALL_TIME()

    def objections(self, game: Game) -> list[Note]:
        return legality.not_a_response(game)

    def perform(self, game: Game) -> None:
        with game.under(Flow.TIME_CALLED("4.5 32.2.4")):
            game_end.break_tie(game, game.remaining)
