"""One run of a Kravestorm scenario, as the frame sees it."""

from collections.abc import Hashable, Sequence
from typing import Any

from engine import kravestorm as k
from engine.kernel import Divide, Note, Pick, RandomPick, Roll
from engine.kravestorm.rules import ending, nekthar
from engine.kravestorm.state import fingerprint
from engine.kravestorm.state.events import Attempt, Why
from engine.kravestorm.state.pending import Effect
from engine.kravestorm.vocabulary import CardType, Ethos, Triggered
from scenario_dsl.games.kravestorm import actions, changes, lines, picture
from scenario_dsl.games.kravestorm.facts import Facts
from scenario_dsl.games.kravestorm.references import Absent, References, is_event
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.dialect import Clause, Finding, Offer
from scenario_dsl.table.nodes import ActionLine, BoardFact
from scenario_dsl.table.view import BoardView


class KravestormTable:
    def __init__(self, game: k.Game) -> None:
        self.game = game
        self.trace = game.trace
        self.names = References(game)
        self._last: k.Action | None = None

    def settle(self) -> None:
        k.settle(self.game)

    def take(self, action: nodes.ActionNode) -> bool:
        self._last = self.response(action)
        return not k.take(self.game, self._last)

    def response(self, action: nodes.ActionNode) -> k.Action:
        assert isinstance(action, ActionLine)
        return actions.build(self.names, action)

    def fits(self, response: nodes.Response) -> bool:
        if not (ref := response.window):
            return True
        window = self.game.windows[-1]
        if ref.special in ("the attack", "the roll"):
            return is_event(ref, window.event)
        events = (window.event, *window.chain[-1:])
        return any(isinstance(event, Effect) and self.names.names(ref, event) for event in events)

    def find(self, ref: Ref, among: Sequence[Any]) -> list[Any]:
        try:
            return self.names.among(ref, among) or self._elsewhere(ref)
        except Absent as absent:
            return [str(absent)]

    def _elsewhere(self, ref: Ref) -> list[Any]:
        """What was named although it is not on offer, so that the refusal can say why not."""
        if ref.name is not None:
            return self.names.copies(ref, lambda card: card.in_play)[:1]
        return ["an unknown card"] if ref.special == nodes.UNKNOWN else [self.names.thing(ref)]

    def refer(self, thing: Any, among: Sequence[Any]) -> str:
        return self.names.refer(thing, among)

    def declare(self, player: str, rider: Ref) -> list[Note]:
        hijacker = self.names.players[player]
        card = self.names.card(rider, *actions.in_hand(hijacker))
        reasons = nekthar.cannot_bury(self.game, hijacker, card)
        hijacker.burial = None if reasons else card
        return reasons

    def unasked(self, line: nodes.Response | nodes.Choice) -> tuple[Note | None, list[Note]]:
        winner = self.game.winner
        over = [Why.GAME_OVER(ending.winning_rules(self.game), player=winner)] if winner else []
        if isinstance(line, nodes.Response):
            action = self.response(line.action) if line.action else None
            attempt = action.attempt() if action else Attempt.PASS(player=line.player)
            return attempt, [*over, self._no_window(line, action)]
        if line.kind is Roll:
            return None, over or [Why.NO_DIE("27.6.2")]
        if line.kind is RandomPick:
            return None, over or [Why.NOTHING_RANDOM("31.6.1")]
        if line.kind is Divide and isinstance(self._last, k.DeclareAttack):
            return None, [*over, Why.DAMAGE_IS_AUTOMATIC("17.3.3 17.3.2")]
        declared = self._last if isinstance(self._last, k.Play | k.Activate) else None
        if (
            line.kind is Pick
            and declared
            and declared.targets
            and declared.player.name == line.player
        ):
            return None, [*over, Why.CHOICES_ARE_FIXED("13.3.2 3.2.1", card=declared.card)]
        return None, over or [Why.NOTHING_TO_CHOOSE("31.7.1", player=line.player)]

    def _no_window(self, line: nodes.Response, action: k.Action | None) -> Note:
        whisper = isinstance(action, k.Play) and action.card.definition.type is CardType.WHISPER
        rules = "27.2.1 25.2.2" if whisper else "27.2.1"
        if (ref := line.window) and ref.name:
            card = self.names.copies(ref)[0].definition
            silent = {
                "16.4.4": card.ethos(Ethos.ATTACK),
                "16.5.2 17.4.2": card.ethos(Ethos.DEFENSE),
                "28.3.4 27.2.4": card.text(Triggered),
            }
            return Why.NO_SUCH_WINDOW(
                rules, *(r for r, has in silent.items() if has), what=card.name
            )
        if not self.game.windows_opened:
            return Why.NO_WINDOW_OPENED(rules, "27.2.2")
        if ref:
            rerolled = any("27.6.10" in step.rules for step in self.trace.steps)
            own = "27.6.10" if rerolled and ref.special == "the roll" else ""
            return Why.NO_SUCH_WINDOW(rules, own, what=ref.special or ref.player)
        return Why.NO_FURTHER_WINDOW("27.3.5 27.4.3", rules)

    def judge(self, fact: nodes.Fact) -> Finding:
        assert isinstance(fact, BoardFact)
        return Facts(self.names).judge(fact)

    def board_key(self) -> Hashable:
        return k.board_key(self.game)

    def state_key(self) -> Hashable:
        return fingerprint.state_key(self.game)

    def view(self) -> BoardView:
        return picture.describe(self.game)

    def offers(self, player: str | None = None) -> list[Offer]:
        return lines.offers(self.names, player)

    def response_lead(self) -> str:
        return f"in response to {lines.window_name(self.names)}, "

    def facts_since(self, start: "KravestormTable") -> list[str]:
        return lines.facts_since(start.game, self.names)

    def active_player(self) -> str:
        return self.game.active.name

    def winner(self) -> str | None:
        return self.game.winner.name if self.game.winner else None

    def changes(self, start: "KravestormTable") -> list[Clause]:
        return changes.between(start.game, self.game)
