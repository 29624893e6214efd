"""How clauses make a sentence: subjects, "and", "may", "if", "unless", "for each" and "instead"."""

from abc import abstractmethod
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple

from engine.kernel import (
    Either,
    ForEach,
    If,
    Instruction,
    May,
    Not,
    Repeat,
    Steps,
    Unless,
    parts_of,
)
from scenario_dsl.printed.amounts import Amount, AmountReader, Condition, GameAmount, Per
from scenario_dsl.printed.reader import Mention
from scenario_dsl.printed.trees import steps_of, trail

#: The game's words for an object or a player.
Selector = Any
#: A verb and what follows it. It is given who does it, or None for a command.
Act = Callable[[Selector], Instruction]

PLAYER = "player"


@dataclass(frozen=True, eq=False)
class Both:
    """“This and that”, until the game makes an instruction for each."""

    parts: tuple[Selector, ...]


class Predicate(NamedTuple):
    act: Act
    #: Whether its verb has the -s of a singular subject. None for a verb such as "may".
    inflected: bool | None


class ClauseReader(AmountReader[GameAmount]):
    you: ClassVar[Selector]
    #: The game's tree for instructions in turn, and for none.
    in_turn: ClassVar[type[Steps]]
    nothing: ClassVar[type[Instruction]]
    #: The subject of the clause being read.
    actor: Mention | None = None
    #: This sentence has had a subject, so a verb without one does not speak of the card itself.
    had_subject = False
    #: This sentence has an "instead" for which nothing has yet accounted.
    owes_instead = False

    # What each game supplies

    @abstractmethod
    def described(self, selector: Selector) -> Mention:
        """How later words can refer to it."""

    @abstractmethod
    def unspoken_subject(self) -> Selector:
        """What terse text such as "Can't attack" is about."""

    @abstractmethod
    def they_may(self, player: Selector, then: Instruction) -> Instruction: ...

    @abstractmethod
    def scaled_by(self, text: Instruction, per: Per) -> Instruction | None:
        """The instruction with its amount multiplied, if it has one."""

    @abstractmethod
    def picks(self, text: Instruction) -> bool:
        """Whether it picks what it acts on as it resolves, and so anew if it is repeated."""

    @abstractmethod
    def lasting_for(self, text: Instruction, duration: Any) -> Instruction: ...

    @abstractmethod
    def timed(self, occasion: Any, then: Instruction) -> Instruction: ...

    @abstractmethod
    def in_place_of(self, condition: Condition, new: Instruction) -> Instruction:
        """For "If ..., do this instead": a choice between that and what it replaces."""

    @abstractmethod
    def with_x_fixed(self, amount: Amount, text: Instruction) -> Instruction: ...

    def joining(self, first: Instruction, rest: Instruction) -> tuple[Instruction, Instruction]:
        """Two clauses of one sentence, of which the second may hold words meant for both."""
        return first, rest

    # Pronouns

    def it(self) -> Selector:
        return self.antecedent(lambda each: not each.plural and PLAYER not in each.nouns).referent

    def they_or_them(self) -> Selector:
        if self.actor and PLAYER in self.actor.nouns and self.span[0].text != "them":
            return self.antecedent(lambda each: each.key == self._actor_key()).referent
        return self.antecedent(lambda each: each.plural or PLAYER in each.nouns).referent

    def _actor_key(self) -> Hashable:
        return self.actor and self.actor.key

    def itself(self) -> Selector:
        return self.actor.referent if self.actor else self.unspoken_subject()

    def both(self, thing: Selector, things: Selector) -> Both:
        return Both((thing, *(things.parts if isinstance(things, Both) else (things,))))

    def both_listed(self, thing: Selector, listed_things: Both) -> Both:
        return Both((thing, *listed_things.parts))

    # Subjects and their verbs

    def subject(self, things: Selector) -> Selector:
        self.actor, self.had_subject = self.described(things), True
        self._is_singular = self.is_singular(things)
        return things

    _is_singular: bool | None = None

    @abstractmethod
    def is_singular(self, subject: Selector) -> bool | None:
        """Whether the subject just read takes a verb with an -s. None if it may take either."""

    def scaled_action(self, action: Act) -> Predicate:
        verb = next(word for word in self.span if word.text not in ("fully", "either"))
        return Predicate(action, None if verb.text == "can" else _has_an_s(verb.text))

    def imperative(self, predicate: Predicate) -> Instruction:
        if predicate.inflected is False or self.span[0].text in ("may", "must"):
            return predicate.act(None)
        if self.had_subject:
            raise self.misfit()
        return predicate.act(self.unspoken_subject())

    def agreeing(self, predicate: Predicate) -> Act:
        if {predicate.inflected, self._is_singular} == {True, False}:
            raise self.misfit("This verb does not agree with its subject.")
        return predicate.act

    def bare_action(self, scaled_action: Predicate) -> Act:
        if scaled_action.inflected:
            raise self.misfit()
        return scaled_action.act

    def with_subject(self, subject: Selector, predicates: Act) -> Instruction:
        text = predicates(subject)
        self.actor = None
        return text

    def joined_predicates(self, *acts: Act) -> Act:
        return lambda doer: self.one_after_another(*(act(doer) for act in acts))

    def sequence(self, *parts: Instruction) -> Instruction:
        steps = tuple(step for part in parts for step in steps_of(part))
        return steps[0] if len(steps) == 1 else self.in_turn(steps)

    def one_after_another(self, *parts: Instruction) -> Instruction:
        first, rest = parts
        if isinstance(rest, Either) and self._is_a_list_of_options():
            raise self.misfit()
        # All that follows "may" in a sentence is optional, so here it has been cut off too soon.
        if any(map(self.is_optional, trail(first))) and not self.is_optional(steps_of(rest)[0]):
            raise self.misfit("It is not clear how much of this “may” covers.")
        return self.sequence(*self.joining(first, rest))

    def _is_a_list_of_options(self) -> bool:
        """As "draw 1, burn 1 or heal 1" is, and "draw 1, then burn 1 or heal 1" is not."""
        texts = {word.text for word in self.span}
        return "," in texts and not texts & {"and", "then", ";"}

    def is_optional(self, text: object) -> bool:
        return isinstance(text, May)

    def must(self, actions: Act) -> Predicate:
        return Predicate(actions, None)

    def may(self, actions: Act) -> Predicate:
        return Predicate(lambda doer: self._optional(doer, actions(doer)), None)

    def may_pay_to(self, payment: Act, actions: Act) -> Predicate:
        def act(doer: Selector) -> Instruction:
            return self.sequence(self._optional(doer, payment(doer)), If(None, actions(doer)))

        return Predicate(act, None)

    def _optional(self, doer: Selector, text: Instruction) -> Instruction:
        if doer is None or doer is self.you or PLAYER not in self.described(doer).nouns:
            return May(text)
        return self.they_may(doer, text)

    def either(self, *acts: Act) -> Predicate:
        def act(doer: Selector) -> Instruction:
            chooses = doer not in (None, self.you) and PLAYER in self.described(doer).nouns
            return Either(tuple(each(doer) for each in acts), player=doer if chooses else None)

        return self.scaled_action(act)

    # How often

    def two_times(self) -> int:
        return 2

    def repeated(self, action: Act, times: Amount) -> Predicate:
        return self.scaled_action(lambda doer: Repeat(times, action(doer)))

    def so_many_times(self, times: Amount, instructions: Instruction) -> Instruction:
        return Repeat(times, instructions)

    def has_another(self, thing: Selector, actions: Act) -> Predicate:
        """ "You may have your Capital lose 2 HP"."""
        return Predicate(lambda doer: actions(thing), self.span[0].text == "has")

    def action_per(self, action: Act, per: Per) -> Predicate:
        return self.scaled_action(lambda doer: self.once_per(action(doer), per))

    def once_per(self, text: Instruction, per: Per) -> Instruction:
        return self.scaled_by(text, per) or Repeat(self.so_much_per(1, per), text)

    def each_of(self, counted: Amount) -> Amount:
        """What is counted can be spoken of, one at a time, in the rest of the sentence."""
        if things := getattr(counted, "subject", None):
            self.mention(self.described(things)._replace(plural=False))
        return counted

    def for_each(self, each_of: Amount, instructions: Instruction) -> Instruction:
        if things := getattr(each_of, "subject", None):
            key = self.described(things).key
            is_one_sum = self.scaled_by(instructions, Per(1)) and not self.picks(instructions)
            if key in self.keys_in(instructions) or not is_one_sum:
                return ForEach(things, instructions)
            self.forget(key)
        return self.once_per(instructions, Per(each_of))

    @abstractmethod
    def keys_in(self, text: object) -> set[Hashable]:
        """Of the things to which the text refers back."""

    # Conditions, times and X

    def said_instead(self, *parts: Any) -> Any:
        self.owes_instead = True
        return next(part for part in parts if not isinstance(part, str))

    def conditional(self, condition: Condition, instructions: Instruction) -> Instruction:
        if not self.owes_instead:
            return If(condition, instructions)
        self.owes_instead = False
        return self.in_place_of(condition, instructions)

    def if_else(
        self, condition: Condition, branch: Instruction, instructions: Instruction
    ) -> Instruction:
        return If(condition, branch, instructions)

    def provided(self, clauses: Instruction, condition: Condition) -> Instruction:
        return self.conditional(condition, clauses)

    def unless_so(self, clauses: Instruction, condition: Condition) -> Instruction:
        return If(Not(condition), clauses)

    def or_if(
        self, clauses: Instruction, other_amount: Amount, condition: Condition
    ) -> Instruction:
        """ "Deal 1 damage to it, or 2 if ..."."""
        return If(condition, self.with_amount(clauses, other_amount), clauses)

    @abstractmethod
    def with_amount(self, text: Instruction, amount: Amount) -> Instruction: ...

    def payer(self, thing: Selector) -> Selector:
        self.actor = self.described(thing)
        return thing

    def unless_paid(self, clauses: Instruction, payer: Selector, payment: Act) -> Instruction:
        self.actor = None
        return Unless(clauses, payer, payment(payer))

    def for_a_time(self, duration: Any, instructions: Instruction) -> Instruction:
        return self.lasting_for(instructions, duration)

    def on_occasion(self, occasion: Any, instructions: Instruction) -> Instruction:
        return self.timed(occasion, instructions)

    def at_a_moment(self, clauses: Instruction, at_moment: Any) -> Instruction:
        return self.timed(at_moment, clauses)

    def with_x(self, steps: Instruction, x_is: Amount) -> Instruction:
        """X is worked out once, just before the first instruction that has it."""
        parts = steps_of(steps)
        using = [place for place, step in enumerate(parts) if self._uses_of_x(step)]
        if not using:
            raise self.misfit("Nothing before this has an X.")
        before, first, after = parts[: using[0]], parts[using[0]], parts[using[0] + 1 :]
        inner = getattr(first, "then", None)
        if inner and self._uses_of_x(inner) == self._uses_of_x(steps):
            governing: Any = first
            return self.sequence(*before, replace(governing, then=self.with_x(inner, x_is)), *after)
        return self.sequence(*before, self.with_x_fixed(x_is, self.sequence(first, *after)))

    def _uses_of_x(self, text: Instruction) -> int:
        return sum(part is self.variable_x for part in parts_of(text))


def _has_an_s(verb: str) -> bool:
    return verb.endswith("s") and not verb.endswith("ss")
