"""When a card or an activated ability of each type can be used (8.1)."""

from __future__ import annotations

from engine.fab.state.events import Why
from engine.fab.state.game import COMBAT, NO_PRIORITY, Game, Step
from engine.fab.state.objects import Player
from engine.kernel import Note

PRIORITY_RULES = frozenset(NO_PRIORITY.values())
PLAYABLE_TYPES = ("action", "instant", "attack-reaction", "defense-reaction")


def objections(game: Game, player: Player, kind: str, *, is_attack: bool) -> list[Note]:
    if game.step in NO_PRIORITY:
        return [Why.NO_PRIORITY(NO_PRIORITY[game.step], "1.11.3", step=game.step)]
    if kind == "action":
        return _action(game, player, is_attack=is_attack)
    return [] if kind == "instant" else _reaction(game, player, kind)


def _action(game: Game, player: Player, *, is_attack: bool) -> list[Note]:
    reasons = [Why.STACK_NOT_EMPTY("8.1.1a")] * bool(game.stack)
    if game.step is Step.RESOLUTION and not is_attack:
        reasons.append(Why.CHAIN_OPEN("7.0.1a"))
    elif game.step in COMBAT and game.step is not Step.RESOLUTION:
        reasons.append(Why.MID_COMBAT("8.1.1b 7.0.1a", step=game.step))
    if not player.action_points:
        reasons.append(Why.NO_ACTION_POINT("8.1.1c 5.1.6b", player=player))
    return reasons


def _reaction(game: Game, player: Player, kind: str) -> list[Note]:
    link, rule = game.link, "8.1.2a" if kind == "attack-reaction" else "8.1.3a"
    if game.step is not Step.REACTION or link is None:
        return [Why.NOT_REACTION_STEP(rule, step=game.step)]
    if kind == "attack-reaction":
        return [Why.NOT_ATTACKER(rule, "7.4.2a")] * (link.last_seen.controller is not player)
    on_ally = "8.2.8d" if link.defending_hero is player else ""
    return [Why.NOT_DEFENDER(rule, "7.4.2b", on_ally)] * (link.target.card is not player.hero)
