"""Builds the trees of the events that text waits for, replaces or counts."""

from dataclasses import replace
from typing import TypeVar

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Happening, Instruction, Selector, When
from scenario_dsl.games.kravestorm.card_text.instructions import InstructionTransformer, Range
from scenario_dsl.games.kravestorm.card_text.lasting import Duration
from scenario_dsl.syntax import ScenarioTransformer

#: The words that follow "would".
WOULD = {
    **{h: h.lower().replace("is ", "be ") for h in Happening if h.startswith("is ")},
    Happening.LOSES_HP: "lose hp",
    Happening.LEAVES: "leave",
    Happening.DRAWS: "draw",
    Happening.DISCARDS: "discard",
    Happening.BURNS: "burn",
    Happening.PRODUCES: "produce",
    Happening.LOSES_THE_GAME: "lose the game",
}
_HAPPENINGS = {
    **{happening.lower(): happening for happening in Happening},
    **{words: happening for happening, words in WOULD.items()},
    "produces": Happening.PRODUCES,
    "forecast": Happening.FORECASTS,
    "reroll": Happening.REROLLS,
}
_PHASES = {phase.lower(): phase for phase in v.Phase}
_KILLED_BY = {f"by {kind.lower()}": kind for kind in v.Damage}

Waiting = TypeVar("Waiting", v.Later, v.Instead)
#: Which time of the turn, and whether each player's are counted apart.
Nth = tuple[int, bool]
#: In the order of the grammar's `circumstances`.
Circumstances = tuple[
    Selector | None, Token | None, Range | None, Selector | None, v.Condition | None, Nth | None
]


def _lasting(text: Waiting, span: Duration | None) -> Waiting:
    this_turn, until, _, permanently = span or Duration()
    return replace(text, this_turn=this_turn, until=until, permanently=permanently)


class HappeningTransformer(InstructionTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    turn_edge = happening = would = for_whom = ordinal = tally = stretch = ScenarioTransformer.same
    circumstances = ScenarioTransformer.several

    def if_given(self, part: object = None) -> object:
        """For a rule that stands for another, or for no words at all."""
        return part

    against = killed_by = how_much = done_by = provided = if_given

    # Events

    def event(self, when: When, circumstances: Circumstances) -> When:
        against, killed_by, how_much, by, condition, nth = circumstances
        least, most, _ = how_much or (None, None, None)
        damage = _KILLED_BY[killed_by] if killed_by else None
        when = replace(when, by=by, against=against or when.against, damage=damage)
        when = replace(when, least=least, most=most, condition=condition)
        return replace(when, nth=nth[0], for_each_player=nth[1]) if nth else when

    would_be = event

    def happens(self, subject: Selector | None, words: Token) -> When:
        return When(_HAPPENINGS[words], subject)

    would_happen = happens

    def attacks_whom(self, subject: Selector | None, defender: Selector) -> When:
        return When(Happening.ATTACKS, subject, against=defender)

    def turn_happens(self, whose: Selector | None, edge: Token) -> When:
        return When(Happening.TURN_STARTS if edge == "starts" else Happening.TURN_ENDS, whose)

    def step_happens(self, whose: Selector | None, step: Token, edge: Token) -> When:
        happening = Happening.PHASE_STARTS if edge == "starts" else Happening.PHASE_ENDS
        return When(happening, whose, phase=_PHASES[step])

    def step_of(self, step: Token, whose: Selector, edge: Token) -> When:
        return self.step_happens(whose, step, edge)

    def nobody_named(self) -> None:
        return None

    def an_opponent(self) -> v.Phrase:
        return v.Phrase(v.Noun.OPPONENT, v.Quantifier.CHOSEN)

    def nth(self, for_whom: Token | None = None, ordinal: Token | None = None) -> Nth | None:
        return (v.ORDINALS.index(ordinal) + 1, for_whom == "for their") if ordinal else None

    def occurrences(self, tally: Token, when: When, stretch: Token) -> v.Occurrences:
        return v.Occurrences(when, stretch != "this turn", summed=tally == "the total amount when")

    # Delayed instructions. Each moment is a `Later` that has yet to be given its instruction.

    def after_the_attack(self) -> v.Later:
        return v.Later(When(Happening.ATTACK_ENDS), v.Nothing())

    def after_the_next_attack(self, attacker: Selector, span: Duration | None) -> v.Later:
        when = When(Happening.ATTACK_ENDS, by=attacker)
        return replace(self.once_when(when, span), next_attack=True)

    def at_end_of_turn(self) -> v.Later:
        return v.Later(When(Happening.TURN_ENDS), v.Nothing())

    def once_when(self, when: When, span: Duration | None) -> v.Later:
        return _lasting(v.Later(when, v.Nothing()), span)

    def whenever(self, when: When, span: Duration | None) -> v.Later:
        return replace(self.once_when(when, span), every_time=True)

    def later(self, moment: v.Later, then: Instruction) -> v.Later:
        return replace(moment, then=then)

    # Replacements

    def instead_once(self, when: When, span: Duration | None, then: Instruction) -> v.Instead:
        return _lasting(v.Instead(when, then), span)

    def instead_always(self, when: When, span: Duration | None, then: Instruction) -> v.Instead:
        return replace(self.instead_once(when, span, then), every_time=True)

    alter, proceed = v.Alter, v.Proceed

    def prevent_that(self) -> v.Alter:
        return v.Alter(0)

    def redirect_all(self, to: Selector, leaving_excess: Token | None) -> v.Redirect:
        return v.Redirect(to, excess_stays=bool(leaving_excess))

    def redirect_some(self, amount: Amount, to: Selector, excess: Token | None) -> v.Redirect:
        return v.Redirect(to, amount, excess_stays=bool(excess))
