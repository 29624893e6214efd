"""How long things last."""

from dataclasses import replace
from typing import Any, NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Apply,
    Instruction,
    Named,
    Noun,
    Phrase,
)
from scenario_dsl.games.kravestorm.printed.nouns import PLAYERS, Thing
from scenario_dsl.games.kravestorm.printed.verbs.happenings import ATTACK_ENDS
from scenario_dsl.games.kravestorm.printed.verbs.occasions import PHASES, OccasionReader
from scenario_dsl.printed import trees

_HAVE_DURATIONS = (Apply, v.Control, v.Exchange, v.Later, v.Instead)


class Duration(NamedTuple):
    this_turn: bool = False
    permanently: bool = False
    until: v.Until | None = None
    condition: v.Condition | None = None


class DurationReader(OccasionReader):
    # Durations

    def for_this_turn(self) -> Duration:
        return Duration(this_turn=True)

    def for_this_attack(self, attack_named: str = "") -> Duration:
        return Duration(until=ATTACK_ENDS)

    def for_good(self) -> Duration:
        return Duration(permanently=True)

    def for_until(self, until: v.Until) -> Duration:
        return Duration(until=until)

    def unclear_turn(self) -> Duration:
        raise self.unreadable("This does not say whose next turn.")

    def _next(self, edge: v.Edge, whose_turn: Thing, period: str) -> v.Next:
        phases = PHASES[period]
        if isinstance(whose_turn, str) and not isinstance(whose_turn, Named):
            if not (period == "ready step" and edge is v.Edge.DURING and self.actor):
                raise self.unreadable("This does not say whose turn.")
            whose_turn = self.actor.referent
        if len(phases) > 1:
            raise self.unreadable("A turn has two Play Phases, and this does not say which.")
        return v.Next(edge, self.player_for(whose_turn), phases[0] if phases else None)

    def until_start(self, whose_turn: Thing, period: str) -> v.Until:
        return self._next(v.Edge.UNTIL_START, whose_turn, period)

    def until_end(self, whose_turn: Thing, period: str) -> v.Until:
        return self._next(v.Edge.UNTIL_END, whose_turn, period)

    def during_next(self, whose_turn: Thing, period: str) -> Duration:
        return Duration(until=self._next(v.Edge.DURING, whose_turn, period))

    def until_attack_ends(self, attack_named: str) -> v.Until:
        return ATTACK_ENDS

    def until_it_leaves(self, thing: Thing) -> v.Until:
        if self.span[-2].text == "your" and thing is not Named.THIS:
            raise self.unreadable("Rulesite cannot end this as the card changes sides.")
        return v.When(v.Happening.LEAVES, thing)

    def only_while_so(self, *condition: v.Condition) -> Duration:
        match condition[0]:
            case v.Comparison(
                v.ValueOf(None, Phrase(side=None, qualities=(v.Linked(v.Link.AMONG, card),)))
            ):
                self.asks_how_it_ends = False
                return Duration(until=self.until_it_leaves(card))
        return Duration(condition=condition[0])

    def while_in_state(self, state: v.Quality) -> Duration:
        return Duration(condition=v.Fits(self.itself(), state))

    def lasting_for(self, text: Instruction, duration: Duration) -> Instruction:
        def lasting(piece: Any) -> Any:
            if not isinstance(piece, _HAVE_DURATIONS):
                return trees.with_children(piece, lasting)
            return self._with_duration(piece, duration)

        if not any(trees.found_in(text, kind) for kind in _HAVE_DURATIONS):
            raise self.misfit("Nothing here can last for a time.")
        lasts: Instruction = lasting(text)
        return lasts

    def _with_duration(self, text: Any, duration: Duration) -> Instruction:
        if isinstance(text, v.Later | v.Instead) and duration.condition:
            if not isinstance(text.when, v.When) or text.when.condition:
                raise self.misfit()
            return replace(text, when=replace(text.when, condition=duration.condition))
        if (
            isinstance(text, Apply)
            and duration.until is ATTACK_ENDS
            and self.is_a(text.subject, Noun.ATTACK)
        ):
            return text
        until, subject = duration.until, getattr(text, "subject", None)
        is_of_cards = isinstance(subject, Phrase) and subject.noun not in PLAYERS
        if isinstance(until, v.Next) and is_of_cards and self.is_same(until.whose, subject):
            duration = duration._replace(until=replace(until, whose=v.PlayerOf(until.whose)))
        fields = {name: value for name, value in duration._asdict().items() if value}
        if isinstance(text, v.Control | v.Exchange):  # These last for good anyway.
            fields.pop("permanently", None)
        if any(not hasattr(text, name) or getattr(text, name) for name in fields):
            raise self.misfit("This cannot last in that way.")
        lasts: Instruction = replace(text, **fields)
        return lasts

    def joining(self, first: Instruction, rest: Instruction) -> tuple[Instruction, Instruction]:
        """In "gets +2 and gains Pierce this turn", the duration is for both."""
        if not (trees.steps_of(first) and trees.steps_of(rest)):
            return first, rest
        *before, last = trees.steps_of(first)
        following, *after = trees.steps_of(rest)
        if not (isinstance(last, Apply) and isinstance(following, Apply)):
            return first, rest
        is_of_the_same = self.is_same(last.subject, following.subject)
        if is_of_the_same and last.states_a_duration and not following.states_a_duration:
            raise self.unreadable("It is not clear whether the duration is for both of these.")
        if last.states_a_duration or self.is_a(last.subject, Noun.ATTACK):
            return first, rest
        if is_of_the_same:
            modifiers = (*last.modifiers, *following.modifiers)
            both = replace(following, subject=last.subject, modifiers=modifiers)
            return self.in_turn(tuple(before)), self.sequence(both, *after)
        if following.states_a_duration:
            raise self.unreadable("It is not clear whether the duration is for both of these.")
        return first, rest
