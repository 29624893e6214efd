"""Judges what an expectation says about the board. Each finding says what is actually so."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from engine.kernel import Pile, Routine, Step, counted, listed
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import Ref
from scenario_dsl.table.dialect import Finding
from scenario_dsl.table.nodes import BoardFact, PileRef

if TYPE_CHECKING:
    from scenario_dsl.table.table import TabletopTable

MOST_STEPS = 3


class Facts:
    def __init__(self, table: TabletopTable[Any]) -> None:
        self.table = table
        self.names = table.names
        self.game = table.game

    def judge(self, claim: BoardFact) -> Finding:
        if absence := self._absence(claim):
            return Finding(claim.negated, absence)
        holds, actual, _ = getattr(self, claim.test)(*claim.arguments)
        if holds != claim.negated:
            return Finding(True, actual)
        return Finding(False, actual, self._last_touches(claim))

    def _absence(self, claim: BoardFact) -> str | None:
        """A fact may be about a card that only other branches create, or give to this player."""
        ref = claim.arguments[0] if claim.arguments else None
        if not isinstance(ref, Ref) or not ref.name or self.names.named(ref):
            return None
        if not self.names.named(ref._replace(player=None)):
            return f"there is no “{ref.name}”"
        # A denial would hold if the wrong player was named, so that stays a mistake.
        return None if claim.negated else f"{ref.player} has no “{ref.name}”"

    def _last_touches(self, claim: BoardFact) -> tuple[Step, ...]:
        """The last changes that mention what a fact is about; for the game itself, the last."""
        about: list[Any] = []
        for part in claim.arguments[:1]:
            if isinstance(part, Ref | PileRef) and part.player:
                about.append(self.names.players[part.player])
            if isinstance(part, Ref):
                about = self.names.named(part) or about
        changes = (s for s in self.game.trace.steps if not isinstance(s.note.event, Routine))
        found = [s for s in changes if not about or any(x in about for x in _mentioned(s))]
        return tuple(found[-MOST_STEPS:])

    def subject(self, ref: Ref) -> Any:
        return self.names.thing(ref, lambda card: card.pile.in_play)

    # Piles

    def in_pile(self, ref: Ref, pile: PileRef) -> Finding:
        # Of copies, nobody can say which went where: any of them will do.
        cards = self.names.copies(ref) if ref.name else [self.names.card(ref)]
        there = any(card in self.table.contents(pile) for card in cards)
        return Finding(there, f"it is {listed(dict.fromkeys(map(self.table.whereabouts, cards)))}")

    def pile_is(self, pile: PileRef, refs: Sequence[Ref]) -> Finding:
        cards = self.table.contents(pile)
        ordered = isinstance(cards, Pile) and cards.ordered
        if isinstance(cards, Pile) and ordered and len(refs) == len(cards):
            self.game.top(cards, len(cards), "")
        actual = f"it holds {listed(counted(cards))}"
        if len(refs) != len(cards) or ordered:
            in_order = len(refs) == len(cards) and all(map(self.names.names, refs, cards))
            return Finding(in_order, actual)
        return Finding(each_names_one(refs, cards, self.names.names), actual)

    def pile_count(self, pile: PileRef, count: int) -> Finding:
        actual = len(self.table.contents(pile))
        return Finding(actual == count, f"it has {actual}")

    # Cards and players

    def has_figure(self, ref: Ref, stat: str, expected: int) -> Finding:
        subject = self.subject(ref)
        actual = None if isinstance(subject, str) else self.table.figure(subject, stat)
        if actual is None:
            where = f": it is {self.table.whereabouts(subject)}" if hasattr(subject, "pile") else ""
            return Finding(False, f"{subject} has no {stat}{where}")
        return Finding(actual == expected, f"it is {actual}")

    def card(self, ref: Ref) -> Any:
        subject = self.subject(ref)
        if not hasattr(subject, "pile"):
            raise Mistake(ref.place, f"This must be a card, not {subject}.")
        return subject

    def has_trait(self, ref: Ref, trait: str) -> Finding:
        holds = trait in self.table.traits(self.card(ref))
        verb, _, rest = trait.partition(" ")
        return Finding(holds, f"it {trait if holds else f'{verb} {_NOT[verb]} {rest}'}")

    def has_counters(self, ref: Ref, kind: str, count: int) -> Finding:
        actual = self.table.counters(self.card(ref)).get(kind, 0)
        return Finding(actual == count, f"it has {actual}")

    def is_attached(self, ref: Ref, host: Ref) -> Finding:
        card = self.card(ref)
        holds = card.host is not None and self.names.names(host, card.host)
        return Finding(holds, f"it is {self.table.whereabouts(card)}")

    # The game

    def _standing(self) -> str:
        if self.game.over:
            return f"{self.game.winner} has won" if self.game.winner else "the game is drawn"
        return f"{listed(self.game.remaining)} are still playing"

    def wins(self, ref: Ref) -> Finding:
        return Finding(self.game.winner is self.names.player(ref), self._standing())

    def loses(self, ref: Ref) -> Finding:
        return Finding(self.names.player(ref).lost, self._standing())

    def continues(self) -> Finding:
        return Finding(not self.game.over, self._standing())

    def drawn(self) -> Finding:
        return Finding(self.game.over and not self.game.winner, self._standing())

    def turn_is(self, player: str, step: str | None) -> Finding:
        holds = self.game.active.name == player and step in (None, *self.table.steps())
        return Finding(holds, f"it is {self.table.moment()}")


_NOT = {"is": "not", "has": "no"}


def _mentioned(step: Step) -> list[Any]:
    facts = step.note.facts.values()
    return [thing for fact in facts for thing in (fact if type(fact) is list else [fact])]


def each_names_one(
    refs: Sequence[Ref], cards: Sequence[Any], names: Callable[[Ref, Any], bool]
) -> bool:
    rest = list(cards)
    # The narrowest go first, so that a plain name cannot take a labelled card's place.
    for ref in sorted(refs, key=lambda ref: sum(names(ref, card) for card in cards)):
        match = next((card for card in rest if names(ref, card)), None)
        if match is None:
            return False
        rest.remove(match)
    return True
