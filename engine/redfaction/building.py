"""One player's Build Phase (6.3)."""

from __future__ import annotations

from dataclasses import dataclass

from engine.kernel import Note, counted
from engine.redfaction import combat, decks, effects, phases, playing
from engine.redfaction.events import Aside, Ask, Attempt, Change, Flow, Why
from engine.redfaction.game import Card, Game, Occasion, Phase, Player
from engine.redfaction.vocabulary import Moment, Timing

LOOKED_AT = 3
FULL_BASE = 5


def look(game: Game) -> None:
    rooms = decks.take(game, game.room_deck, LOOKED_AT, game.looked_at)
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
            return [Why.MUST_BUILD("6.3(2)", player=player)] * bool(game.looked_at and not is_full)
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
        phases.next_player(game)


def choose_and_build(game: Game) -> None:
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
        (old,) = [old] if old else game.pick(player, Ask.REPLACED("6.3(3)"), list(player.base))
        game.place(room, player.base, player.base.index(old))
        decks.put_away(game, old)
        game.record(Change.REPLACES("6.3(3) 2(areas)", room=room, old=old))
    elif game.looked_at:
        game.record(Aside.KEEPS_BASE("6.3(3)", player=player))
    if rest := list(game.looked_at):
        for card in rest:
            decks.put_away(game, card)
        game.record(Flow.REST_DISCARDED("6.3(4)", cards=counted(rest)))
    if room:
        combat.check_deaths(game)
        built = Occasion(Moment.BUILT, room, player)
        if room.definition:
            effects.apply_text(game, room, Timing.BUILD, built)
        playing.window(game, built)
