"""Reaction Windows (27.1 to 27.4): priority, the response chain, and its resolution."""

from engine.kernel import Note, Priority, parts_of
from engine.kravestorm import state
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Question
from engine.kravestorm.rules import resolution, state_checks, triggers
from engine.kravestorm.state import EffectKind, Game, PendingEvent, PendingRoll, Player, Window
from engine.kravestorm.vocabulary import Named, Noun

_RESPONSE_RULES = {EffectKind.WHISPER: "25.3.1 25.7.3", EffectKind.GAMMA: "26.3.3"}


def open_for(game: Game, event: PendingEvent, rules: str, lock_rules: str = "") -> None:
    """Hold a Reaction Window for a pending event. The event itself is the caller's to resolve."""
    # A roll can open a window in the middle of a replacement, of which the responses are no part.
    paused = (game.at_once_depth, game.replacing, game.as_they_stood)
    game.at_once_depth, game.replacing, game.as_they_stood = 0, [], {}
    state_checks.check_state(game)
    if any(window.locked for window in game.windows):
        rules += " 27.4.7"
    window = Window(event)
    game.windows.append(window)
    game.windows_opened += 1
    with game.under(Flow.WINDOW(rules, event=event)), game.acting(None):
        _declare_responses(game, window)
        window.locked, window.priority = True, None
        if window.chain:
            game.record(Flow.CHAIN_LOCKED("27.3.5 27.3.6", lock_rules))
            _resolve_chain(game, window)
            game.record(Flow.CHAIN_RESOLVED("27.4.4", event=event))
        else:
            game.record(Flow.NO_RESPONSES("27.3.5", lock_rules))
    game.windows.pop()
    game.at_once_depth, game.replacing, game.as_they_stood = paused


def _declare_responses(game: Game, window: Window) -> None:
    player, rules = game.after(game.active), "27.3.1 27.3.2"
    passed: list[Player] = []
    ever_passed: set[Player] = set()

    def objections(action: state.Action) -> list[Note]:
        return action.objections(game)

    while any(other not in passed for other in game.remaining):
        window.priority = player
        action = game.ask(Priority(player, Ask.RESPOND("27.3.2", event=window.event), objections))
        if action is None:
            game.record(Flow.PASSES(rules, player=player))
            passed.append(player)
            ever_passed.add(player)
        elif action.keeps_priority:
            action.take(game)
            if not player.lost:
                continue
        else:
            again = "27.3.4" if player in ever_passed else ""
            with game.under(Flow.RESPONDS(rules, "27.3.3", again, player=player)):
                action.take(game)
                _note_roll_window(game, window)
            passed.clear()
        if player.lost:  # They lost by paying a cost, so nothing resolves to bring on a check.
            state_checks.check_state(game)
        player, rules = game.after(player), "27.3.2"


def _note_roll_window(game: Game, window: Window) -> None:
    if isinstance(window.event, PendingRoll) and window.chain:
        words = parts_of(window.chain[-1].then)
        if Noun.ROLL not in words and Named.THE_ROLL not in words:
            game.record(Gap.ROLL_WINDOW("27.1.2 34.5"))


def _resolve_chain(game: Game, window: Window) -> None:
    held = triggers.held(game)
    while window.chain:
        effect = window.chain.pop()
        resolution.resolve_declared(game, effect, f"27.4.1 {_RESPONSE_RULES.get(effect.kind, '')}")
        state_checks.check_state(game)
        new = [waiting for waiting in game.waiting if waiting not in held]
        ethos = [waiting for waiting in new if waiting.kind is EffectKind.DEPLOYMENT_ETHOS]
        if ethos and game.reads_otherwise(Question.DEPLOY_ETHOS_IN_CHAIN):
            resolution.process_triggers(game, [e for e in game.waiting if e not in ethos], "27.4.7")
    if waiting := [effect for effect in game.waiting if effect not in held]:
        game.record(Aside.WAITS_FOR_CHAIN("28.3.5 28.3.2", effects=waiting, event=window.event))
