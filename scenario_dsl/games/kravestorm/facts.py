"""The facts that only Kravestorm has, and the steps that bear on a fact that does not hold."""

from collections.abc import Iterator

from engine.kernel import Routine, Step
from engine.kravestorm import Game
from engine.kravestorm.events import Change, Flow
from engine.kravestorm.queries import values
from engine.kravestorm.state import GameObject
from engine.kravestorm.vocabulary import Zone
from scenario_dsl.games.kravestorm.card_text import keyword_of
from scenario_dsl.syntax import BoardFact, PileRef, Ref
from scenario_dsl.table import Facts, Finding, mentioned

_LOSSES = (Change.WINS, Change.CONCEDES, Change.LOSES_BY_CAPITAL, Change.LOSES_BY_DECK)
_NEKTHAR = (Flow.PAYS, Flow.PRODUCES, Change.PRODUCES, Change.GAINS_NEKTHAR, Change.NEKTHAR_LOST)
#: Facts that are about no card, and the events that bear on each.
_EVENTS = {
    "has_nekthar": _NEKTHAR,
    "wins": _LOSSES,
    "loses": _LOSSES,
    "continues": _LOSSES,
    "turn_is": (Flow.TURN, Flow.PHASE),
    "window_count": (Flow.WINDOW,),
    "has_priority": (Flow.PASSES, Flow.RESPONDS),
}
#: The routine steps that nevertheless turn or move a card.
_MOVES = (
    *(Flow.ATTACK_COMMITTED_EXHAUSTS, Flow.EXHAUSTS_TO_PAY, Flow.PRODUCES, Flow.PROGRESSES),
    *(Flow.STEPS_FORWARD, Flow.DISCARDED_AFTER, Flow.BURIED_AFTER, Flow.MAXIMUM_CHANGES),
)


class KravestormFacts(Facts):
    game: Game

    def absence(self, ref: Ref, negated: bool) -> None:
        """Kravestorm never creates a card, so an absent one gets no finding: it is a mistake."""

    def subject(self, ref: Ref) -> object:
        return self.names.card(ref)

    def steps_about(self, fact: BoardFact) -> list[Step]:
        steps = self.game.trace.steps
        if fact.test in _EVENTS:
            return [step for step in steps if step.note.event in _EVENTS[fact.test]]
        about = list(map(_physical, self._about(fact)))
        return [
            step
            for step in steps
            if step.note.event in _MOVES or not isinstance(step.note.event, Routine)
            if any(_physical(thing) in about for thing in mentioned(step))
        ]

    def _about(self, fact: BoardFact) -> Iterator[object]:
        subject, *rest = fact.arguments
        if isinstance(subject, PileRef):  # Whatever is in the zone, or is said to be.
            yield self.names.players[subject.player]
            yield from self.table.contents(subject)
            for ref in rest[0] if rest and fact.test == "pile_is" else ():
                yield from self.names.named(Ref(ref.place, ref.name or ""))
        elif subject.name:
            yield from self.names.named(subject)
        elif subject.player:
            yield self.names.card(subject)

    # Zones

    def in_pile(self, ref: Ref, pile: PileRef) -> Finding:
        """A name may mean any of its copies only if they began alike, or are alike now."""
        copies = self.names.copies(ref) if ref.name else []
        if len({card.card.started_as for card in copies}) > 1:
            self.names.check_alike(ref, copies)
        return super().in_pile(ref, pile)

    def lies_in(self, card: GameObject, pile: PileRef) -> bool:
        """An Upgrade on a Kraver is in that Kraver's Garrison."""
        on_kraver = pile.zone == "garrison" and super().lies_in(card.host, pile)
        return on_kraver or super().lies_in(card, pile)

    # Cards

    def has_figure(self, ref: Ref, stat: str, expected: int) -> Finding:
        card = self.card(ref)
        if stat == "hp" and not card.in_play and not card.is_capital:
            return Finding(False, self.where_it_is(card))
        return super().has_figure(ref, stat, expected)

    def has_keyword(self, ref: Ref, keyword: str) -> Finding:
        has = values.has(self.game, self.card(ref), keyword_of(keyword))
        return Finding(has, "it does" if has else "it does not")

    def was_dealt(self, ref: Ref, amount: int) -> Finding:
        actual = self.game.dealt[self.card(ref).card]
        return Finding(actual == amount, f"it was dealt {actual}")

    def is_state(self, ref: Ref, state: str) -> Finding:
        card = self.card(ref).card.now
        if state == "flipped":
            return Finding(card.flipped, "it is flipped" if card.flipped else "it is not")
        if state == "gone" or not card.in_play:
            return Finding(state == "gone" and card.zone is Zone.GONE, self.where_it_is(card))
        return Finding(card.position.lower() == state, f"it is {card.position}")

    def is_controlled(self, ref: Ref, player: str) -> Finding:
        card = self.card(ref)
        actual = f"{card.controller} controls it" if card.in_play else self.where_it_is(card)
        return Finding(card.in_play and card.controller.name == player, actual)

    # Players and the game

    def has_nekthar(self, ref: Ref, count: int, kind: str | None) -> Finding:
        nekthar = self.names.player(ref).nekthar
        actual = nekthar[kind.capitalize()] if kind else nekthar.total()
        return Finding(actual == count, f"it is {actual}")

    def window_count(self, count: int) -> Finding:
        opened = self.game.windows_opened
        return Finding(opened == count, f"the last action opened {opened}")


def _physical(thing: object) -> object:
    """An object's card, which is the same from zone to zone."""
    return thing.card if isinstance(thing, GameObject) else thing
