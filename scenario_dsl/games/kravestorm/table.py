"""One run of a Kravestorm scenario: its Reaction Windows, and what its cards and players show."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from engine import kravestorm as k
from engine.kernel import Action, CannotRule, Divide, Note, Pick, RandomPick, Roll
from engine.kravestorm.effects import duration_of, in_words, subject_of
from engine.kravestorm.events import Attempt, Change, Why
from engine.kravestorm.queries import amounts, values
from engine.kravestorm.rules import garrison, nekthar
from engine.kravestorm.state import Effect, GameObject, InForce, Loan, Player
from engine.kravestorm.vocabulary import CardType, Ethos, Keyword, Stat, Triggered, Zone
from scenario_dsl.games.kravestorm import actions
from scenario_dsl.games.kravestorm.by_hand import KravestormByHand
from scenario_dsl.games.kravestorm.card_text import STATS, ZONES
from scenario_dsl.games.kravestorm.changes import KravestormChanges
from scenario_dsl.games.kravestorm.facts import KravestormFacts
from scenario_dsl.games.kravestorm.references import KravestormReferences
from scenario_dsl.syntax import ActionLine, PileRef, Ref, nodes
from scenario_dsl.table import Candidate, Picture, Table


class KravestormPicture(Picture):
    game: k.Game

    def player_figures(self, player: Player) -> dict[str, int | str]:
        return {
            "hp": player.capital.hp,
            "nekthar": str(nekthar.shown(player.nekthar)),
            "garrison limit": garrison.capacity(self.game, player),
        }

    def posture(self, card: GameObject, is_tapped: bool) -> tuple[str | None, int]:
        if card.is_capital or not card.in_play:
            return "Flipped" if card.flipped else None, 0
        # Each step from Ready is a turn to the left (19.1.4).
        return str(card.position), -90 * card.position.quarter_turns % 360

    def remarks(self, card: GameObject) -> list[str]:
        if not card.in_play:
            played = ["being played"] if card.pending else []
            return [*played, *super().remarks(card), *(_remark(card, e) for e in card.lasting)]
        shown = (
            e
            for e in card.lasting
            if e.future_cards or e.term or not isinstance(e.modifier, Keyword)
        )
        delayed = (d for d in self.game.delayed if d.effect.controller.capital is card)
        remarks = [_remark(card, e) for e in shown] + list(map(str, delayed))
        remarks += [_how_long(loan) for loan in self.game.loans if loan.card is card][-1:]
        remarks += ["an extra turn is to come" for p in self.game.extra_turns if p.capital is card]
        used = (use for use in self.game.uses if use.source is card and not use.was_forgone)
        remarks += [f"has used its ability for {use.ability.limit}" for use in used]
        if card.card.is_copy:
            remarks.append("a copy")
        if card.card.owner is not card.controller:
            remarks.append(f"owned by {card.card.owner}")
        if card.host and card.host.controller is not card.controller:
            remarks.append(f"controlled by {card.controller}")
        return remarks

    def attachments(self) -> list[GameObject]:
        return [card for player in self.game.players for card in player.zones[Zone.UPGRADES]]

    def pending(self) -> tuple[object, ...]:
        return tuple(self.game.pending_events)


def _how_long(loan: Loan) -> str:
    if loan.this_turn:
        return "controlled this turn only"
    return f"controlled{loan.term.words}" if loan.term else "controlled while a condition holds"


def _remark(card: GameObject, effect: InForce) -> str:
    words = f"{in_words(effect)}{duration_of(effect)}"
    return f"{subject_of(card, effect)} {words}" if effect.future_cards else words


class KravestormTable(Table):
    game: k.Game
    references_class = KravestormReferences
    facts_class = KravestormFacts
    changes_class = KravestormChanges
    picture_class = KravestormPicture
    by_hand_class = KravestormByHand
    activations = (k.Activate,)
    names: KravestormReferences
    _last: k.Action | None = None

    # The referee

    def settle(self) -> None:
        k.settle(self.game)

    def action(self, line: ActionLine) -> k.Action:
        return actions.action_for(self.names, line)

    def candidates(self, player: Player) -> Iterator[Candidate]:
        return actions.candidates(self.names, player)

    def perform(self, action: Any) -> list[Note]:
        self._last = action
        return k.take(self.game, action)

    def require_read_to_use(self, card: GameObject, action: Action) -> None:
        """The engine knows which of a Whisper's boxes may be the one that is played."""
        card.definition.require_read(lambda unread: unread.mode is None)

    def is_at_work(self, card: GameObject) -> bool:
        return card.in_play or card.pending

    # What the board shows

    def steps(self) -> Sequence[str]:
        return [self.game.phase.lower()]

    def moment(self) -> str:
        return f"{self.game.active}'s {self.game.phase}"

    def figures(self, card: GameObject) -> dict[str, int]:
        figures = {"hp": card.hp, "max hp": self.figure(card, "max hp")} if card.has_hp else {}
        if card.is_kraver:
            with suppress(CannotRule):  # It may depend on unknown cards.
                figures["attack"] = self.figure(card, "attack")
        return figures

    def figure(self, card: GameObject, stat: str) -> int:
        if STATS[stat] is not Stat.HP:
            return amounts.value(self.game, card, STATS[stat])
        # An eliminated player's Capital reads as it did when it left the game.
        return card.card.owner.capital.hp if card.is_capital else card.hp

    def traits(self, card: GameObject) -> list[str]:
        traits = []
        for keyword in Keyword:
            with suppress(CannotRule):  # It may depend on unknown cards.
                if values.has(self.game, card, keyword):
                    traits.append(f"has {keyword}")
        return traits

    def contents(self, ref: PileRef) -> list[Any]:
        return super().contents(ref._replace(zone=ZONES[ref.zone].lower()))

    def priority(self) -> object:
        return self.game.window.priority if self.game.window else None

    # Responses and choices

    worded = staticmethod(actions.worded)

    def is_window_for(self, ref: Ref) -> bool:
        window = self.game.windows[-1]
        if ref.special in ("the attack", "the roll"):
            return self.names.means(ref, window.event)
        events = (window.event, *window.chain[-1:])
        return any(isinstance(event, Effect) and self.names.means(ref, event) for event in events)

    def response_lead(self) -> str:
        event = self.game.windows[-1].event
        source = self.names.card_of(event)
        name = self.names.written(source) if source else self.names.refer(event, [])
        return f"in response to {name}, "

    def declare(self, player: str, rider: Ref) -> list[Note]:
        hijacker = self.names.players[player]
        card = self.names.card(rider, *actions.in_hand(hijacker))
        reasons = nekthar.cannot_bury(self.game, hijacker, card)
        hijacker.burial = None if reasons else card
        return reasons

    # Lines that nothing called for

    def unasked(self, line: nodes.Response | nodes.Choice) -> tuple[Note | None, list[Note]]:
        if isinstance(line, nodes.Choice) and (why := self._already_settled(line)):
            return None, [self.game.why_over(), why] if self.game.over else [why]
        return super().unasked(line)

    def _already_settled(self, line: nodes.Choice) -> Note | None:
        last = self._last
        if line.kind is Divide and isinstance(last, k.DeclareAttack):
            return Why.DAMAGE_IS_AUTOMATIC("17.3.3 17.3.2")
        declared = last if isinstance(last, k.Play | k.Activate) and last.targets else None
        if line.kind is Pick and declared and declared.player.name == line.player:
            return Why.CHOICES_ARE_FIXED("13.3.2 3.2.1", card=declared.card)
        return None

    def no_choice(self, line: nodes.Choice) -> Note:
        if line.kind is Roll:
            return Why.NO_DIE("27.6.2")
        if line.kind is RandomPick:
            return Why.NOTHING_RANDOM("31.6.1")
        return Why.NOTHING_TO_CHOOSE("31.7.1", player=line.player)

    def passing(self, player: str | None) -> Note:
        return Attempt.PASS(player=player)

    def no_window(self, line: nodes.Response, action: Action | None) -> list[Note]:
        return [self._why_no_window(line, action)]

    def _why_no_window(self, line: nodes.Response, action: Action | None) -> Note:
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
            rerolled = any(step.note.event is Change.REROLLS for step in self.trace.steps)
            own = "27.6.10" if rerolled and ref.special == "the roll" else ""
            return Why.NO_SUCH_WINDOW(rules, own, what=ref.special or ref.player)
        return Why.NO_FURTHER_WINDOW("27.3.5 27.4.3", rules)
