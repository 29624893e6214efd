"""One run of a Red Faction scenario: its actions, and what its cards and players show."""

from collections.abc import Iterator, Sequence
from typing import Any, Self

from engine import redfaction as r
from engine.kernel import Action, Note, Pile
from engine.redfaction import playing, values
from engine.redfaction.events import Why
from engine.redfaction.game import Player
from engine.redfaction.vocabulary import CardType, Stat
from scenario_dsl.games.redfaction import verdicts
from scenario_dsl.games.redfaction.references import RedFactionReferences
from scenario_dsl.running.open_lines import name_of
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.dialect import Clause, Rank
from scenario_dsl.table.nodes import Deed
from scenario_dsl.table.table import Candidate, TabletopTable, Way

_MOVING_ON: dict[str, Action] = {
    "the game begins": r.BeginGame(),
    "end turn": r.EndTurn(),
    "end phase": r.EndPhase(),
    "end round": r.GoTo(r.Phase.DRAW),
}
_TAKEN_IN_TURNS = (r.Phase.PLAY, r.Phase.BUILD)


class RedFactionTable(TabletopTable[r.Game]):
    response_rule, choice_rule, luck_rule = "3(interrupts)", "6", "6"
    references = RedFactionReferences

    def settle(self) -> None:
        r.settle(self.game)

    # Actions

    def action(self, deed: Deed) -> Action:
        game, names, said = self.game, self.names, deed.clauses
        if deed.actor is None:
            return _MOVING_ON.get(deed.verb) or r.GoTo(r.Phase(said["step"].title()))
        player = names.players[deed.actor]
        if deed.verb == "build":
            room = deed.card and names.card(deed.card, lambda card: card in game.looked_at)
            old = said.get("replacing") and names.card(
                said["replacing"], lambda c: c in player.base
            )
            return r.Build(player, room, old)

        def held(card: r.Card) -> bool:
            return card in player.hand

        assert deed.card
        card = names.card(deed.card, held)
        discard = said.get("discarding") and names.card(said["discarding"], held, besides=[card])
        targets = names.things(
            said.get("targeting", ()), lambda c: c.pile.in_play or c in game.stack
        )
        return r.Play(player, card, targets, discard)

    def _window_cards(self) -> list[r.Card]:
        room = self.game.attack and self.game.attack.room
        return [self.game.occasions[-1].card, *([room] if room else [])]

    def is_window_for(self, ref: Ref) -> bool:
        return any(self.names.names(ref, card) for card in self._window_cards())

    def response_lead(self) -> str:
        top, *room = self._window_cards()
        card = top if top in self.game.stack or not room else room[0]
        return f"in response to {self.names.written(card)}, "

    def no_window(self, line: nodes.Response, action: Action | None) -> list[Note]:
        if not isinstance(action, r.Play):
            return super().no_window(line, action)
        playing.require_condition(action.card)
        is_interrupt = action.card.printed.type is CardType.INTERRUPT
        return [(Why.NOT_ITS_TIME if is_interrupt else Why.ONLY_INTERRUPTS)("3(interrupts)")]

    def candidates(self, player: Any) -> Iterator[Candidate]:
        game, who = self.game, name_of(player)
        for card in (card for card in player.hand if card.definition):
            line = f"{who} plays {self.names.written(card, player.hand)}"
            yield Candidate(r.Play(player, card), line, f"Play {card}")
        if player is not game.active or game.occasions:
            return
        for room in game.looked_at:
            line = f"{who} builds {self.names.written(room, game.looked_at)}"
            yield Candidate(r.Build(player, room), line, f"Build {room}")
        if game.looked_at:
            yield Candidate(r.Build(player, None), f"{who} builds nothing", "Build nothing")
        if game.phase is r.Phase.PLAY:
            yield Candidate(r.EndTurn(), "end turn", f"End {player}'s turn")
        verb = "Finish" if game.phase in _TAKEN_IN_TURNS else "Resolve"
        yield Candidate(r.EndPhase(), "end phase", f"{verb} the {game.phase}")
        if game.phase is r.Phase.TARGET:
            yield Candidate(_MOVING_ON["end round"], "end round", "Target, and resolve combat")

    # What the board shows

    def steps(self) -> Sequence[str]:
        return [self.game.phase.lower()]

    def moment(self) -> str:
        game = self.game
        return (
            f"{game.active}'s {game.phase}"
            if game.phase in _TAKEN_IN_TURNS
            else f"the {game.phase}"
        )

    def figures(self, thing: Any) -> dict[str, int]:
        if isinstance(thing, Player):
            return {"points": len(thing.points), "wounds": len(thing.wounds)}
        if not thing.pile.in_play:
            return {}
        stats = dict(thing.printed.stats)
        figures = {str(stat): values.current(self.game, thing, stat).total for stat in stats}
        return figures | ({"damage": thing.damage} if Stat.CON in stats else {})

    def traits(self, card: Any) -> list[str]:
        return ["is attacking"] * bool(card.holder and card in card.holder.attackers)

    def remarks(self, card: Any) -> list[str]:
        if not card.definition or not (card.pile.in_play or card in self.game.looked_at):
            return []
        printed, attack = card.printed, self.game.attack
        remarks = [
            word.upper() if len(word) < 4 and word != "sky" else word.title()
            for word in sorted(printed.words)
        ]
        remarks += [f"{printed.room_stat.upper()} check"] if printed.room_stat else []
        remarks += [f"attacks {', '.join(printed.attacks)}"] if printed.attacks else []
        remarks += ["Entrance"] * bool(card.holder and card in card.holder.base[:1])
        changes = (m for m in card.modifiers if m.stat is Stat.DAMAGE)
        remarks += [f"{m.amount:+} damage taken {m.duration}" for m in changes]
        if attack and attack.room is card and attack.goes_on:
            remarks.append(f"{attack.attacker} is here")
        return remarks

    def pending(self) -> tuple[str, ...]:
        return tuple(f"{card.played_by}'s {card}" for card in self.game.stack)

    def is_named(self, pile: Pile[Any]) -> bool:
        return pile is not self.game.attached and pile is not self.game.stack

    # Verdicts

    def changes(self, start: Self) -> list[Clause]:
        return verdicts.reworded(super().changes(start), start.game, self.game)

    def rank(self, thing: Any, about: str) -> Rank:
        return Rank.MINOR if about == "is attacking" else Rank.WORTH_SAYING

    def way(self, was: Any, card: Any) -> Way | None:
        holder, rank = card.holder, Rank.WORTH_SAYING
        if card.pile.name == "Points":
            return rank, "", f" dies in {holder}'s base", f" die in {holder}'s base"
        if card.pile.name == "Wounds":
            return rank, "", f" gets through {holder}'s base", f" get through {holder}'s base"
        if card.pile.name == "Attackers":
            return rank, "", f" targets {holder}'s base", f" target {holder}'s base"
        if card.pile.name == "Base":
            return rank, f"{holder} builds ", "", ""
        if card in self.game.looked_at:
            return Rank.MINOR, f"{self.game.active} is looking at ", "", ""
        if fate := verdicts.fate(self.game, card):
            return rank, "", *fate
        way = super().way(was, card)
        is_routine = not card.pile.in_play and not was.pile.in_play and not holder
        return (Rank.MINOR, *way[1:]) if way and is_routine else way
