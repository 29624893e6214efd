"""Resolving an effect (28.1, 28.2): its targets checked again, then its instructions in order."""

from engine.kravestorm.effects import dispatch
from engine.kravestorm.queries import amounts, targets
from engine.kravestorm.rules import checks, ending
from engine.kravestorm.state import fingerprint
from engine.kravestorm.state.events import Aside, Change, Flow, Gap
from engine.kravestorm.state.game import Game
from engine.kravestorm.state.pending import ETHOS_KINDS, Effect, Kind
from engine.kravestorm.vocabulary import Group, Instruction


def resolve(game: Game, effect: Effect, rules: str, *, windowless: bool = False) -> None:
    """Resolve an effect that is on the stack."""
    if effect.controller.lost:
        return
    if effect.negated:
        own = "27.4.6" if effect.response else ""
        game.record(
            Aside.DOES_NOT_RESOLVE(
                "3.5.19", own, "12.3.7 27.1.3" * was_paid_for(effect), effect=effect
            )
        )
        return
    # That an Ethos or a response resolves when it does is often the ruling itself.
    events = Change if effect.response or effect.kind in ETHOS_KINDS else Flow
    event = events.RESOLVES_WITHOUT_WINDOW if windowless else events.RESOLVES
    with game.under(event(rules or "28.1.3", effect=effect)):
        if targets.recheck(game, effect):
            carry_out(game, effect)
        elif effect.kind is Kind.WHISPER:
            game.record(Gap.WHISPER_WITHOUT_TARGETS("27.5.1 25.4.1", card=effect.source))


def was_paid_for(effect: Effect) -> bool:
    return effect.kind in (Kind.ACTION, Kind.WHISPER, Kind.GAMMA, Kind.ACTIVATED)


def resolve_at_once(game: Game, effect: Effect, rules: str) -> None:
    """Resolve a Defense Ethos or a Side Effect, which never waits and opens no window."""
    if reasons := targets.objections(game, effect):
        game.record(Aside.NOT_PENDING(effect=effect, reasons=reasons))
        return
    targets.choose(game, effect)
    with game.pending(effect):
        resolve(game, effect, rules, windowless=True)


def carry_out(game: Game, effect: Effect) -> None:
    effect.resolving = True
    perform(game, effect, effect.then)
    effect.resolving = False


def perform(game: Game, effect: Effect, instruction: Instruction) -> None:
    if isinstance(instruction, Group) and not instruction.at_once:
        _in_order(game, effect, instruction)
        return
    try:
        effect.did = bool(dispatch.perform(game, effect, instruction))
    except amounts.Undetermined as missing:
        game.record(Aside.UNDETERMINED("1.7", what=str(missing)))
        effect.did = False
    checks.check_state(game)


def _in_order(game: Game, effect: Effect, group: Group) -> None:
    landmark = game.decider.landmark()
    # A replacement puts off the game-state checks, but a loss cannot wait (4.1.1).
    may_lose = game.replacing and all(p.capital.hp and not p.decked for p in game.remaining)
    for place, part in enumerate(group.parts):
        if place and may_lose:
            ending.check_losses(game)
        if effect.negated or effect.controller.lost:
            return
        if place and not game.indivisible:
            game.decider.rejoin(landmark, lambda n=place: (n, fingerprint.state_key(game)))  # type: ignore[misc]
        perform(game, effect, part)
