"""How sentences make an ability: "if you do", "otherwise", "choose one", and what X is."""

from abc import abstractmethod
from dataclasses import replace
from itertools import pairwise
from typing import Any

from engine.kernel import Either, If, Instruction, Modal, Repeat, Steps, Unless, parts_of
from scenario_dsl.printed.amounts import Amount, Condition, GameAmount
from scenario_dsl.printed.clauses import ClauseReader
from scenario_dsl.printed.reader import Mention
from scenario_dsl.printed.trees import steps_of, swapped, trail, with_last

#: Stands for "or more", until the options have been counted.
ALL_MODES = 99


class StatementReader(ClauseReader[GameAmount]):
    #: The ability's instructions so far.
    body: Steps
    #: The kind of tree whose last row or option this paragraph has begun, and goes on with.
    branching: type | None = None
    #: What had been mentioned where the text last branched.
    _before_branches: tuple[Mention, ...] | None = None

    @abstractmethod
    def takes_in(self, text: object, new: Instruction) -> bool:
        """Whether a later sentence is a part of this text, as the rest of a trigger's effect is."""

    @abstractmethod
    def depends_on(self, new: Instruction, text: Instruction) -> bool:
        """Whether the new instruction would do nothing if the other had not been carried out."""

    def as_a_sentence(self, text: Instruction) -> Instruction:
        """Whatever the game settles once a sentence is whole."""
        return text

    def put(self, old: object, new: object) -> None:
        self.body = with_last(self.body, old, new)

    def open_part(self, new: Instruction) -> Instruction:
        """The instructions that a new sentence follows: the ability's, or those inside its last."""
        path = trail(self.body)
        for place in reversed(range(len(path))):
            text = path[place]
            if type(text) is self.branching or self.takes_in(text, new):
                return next(t for t in path[place + 1 :] if isinstance(t, Instruction))
        return self.body

    def _follow(self, old: Instruction, new: Instruction) -> None:
        path = trail(self.body)
        parent = path[path.index(old) - 1] if old is not self.body else None
        if isinstance(parent, Steps) and steps_of(parent) is parent.parts:
            old = parent
        self.put(old, self.in_turn((*steps_of(old), *steps_of(new))))
        sole = new.then if isinstance(new, If) and not new.condition else new
        self._only_step = sole if len(steps_of(sole)) == 1 else None

    def plain_statement(self, instructions: Instruction) -> None:
        if isinstance(instructions, self.nothing) and self._has_replaced:
            self._has_replaced = False
        else:
            new = self.as_a_sentence(instructions)
            self._follow(self.open_part(new), new)

    def next_statement(self, instructions: Instruction) -> None:
        new = self.as_a_sentence(instructions)
        before = self.open_part(new)
        last = steps_of(before)[-1] if steps_of(before) else None
        if last and self.depends_on(new, last) and (inner := getattr(last, "then", None)):
            before = inner if not getattr(last, "otherwise", None) else before
        elif isinstance(last, If) and not last.otherwise:
            raise self.unreadable("It is not clear whether the “if” before this covers it.")
        self._follow(before, new)

    # "Instead"

    _has_replaced = False

    def in_place_of(self, condition: Condition, new: Instruction) -> Instruction:
        steps = steps_of(self.open_part(new))
        while steps and not self._may_replace(new, steps[-1]) and hasattr(steps[-1], "then"):
            if getattr(steps[-1], "otherwise", None):
                raise self.unreadable("It is not clear which of those this “instead” replaces.")
            steps = steps_of(steps[-1].then)
        if not steps or not self._may_replace(new, steps[-1]):
            raise self.misfit("It is not clear what this “instead” replaces.")
        old = steps[-1]
        if not self.is_like(new, old) and any(self.is_like(new, step) for step in steps):
            raise self.unreadable("It is not clear what this “instead” replaces.")
        return self.amended(old, self.as_a_sentence(If(condition, self.filled_in(new, old), old)))

    def amended(self, old: Instruction, new: Instruction) -> Instruction:
        """For a sentence that adds nothing of its own, but changes an earlier instruction."""
        self.put(old, new)
        self._has_replaced = True
        return self.nothing()

    def _may_replace(self, new: Instruction, old: Instruction) -> bool:
        """One of a like kind, or else the only instruction of the last sentence."""
        return self.is_like(new, old) or (old is self._only_step and not hasattr(old, "then"))

    _only_step: Instruction | None = None

    @abstractmethod
    def is_like(self, new: Instruction, old: Instruction) -> bool: ...

    @abstractmethod
    def filled_in(self, new: Instruction, old: Instruction) -> Instruction:
        """As in "deal 4 instead", with the words that it leaves out."""

    # "If you do"

    def _last_choice(self, doer: str) -> Instruction:
        """What "do" stands for: the last thing that a player could decline, or else the last."""
        path = [text for text in trail(self.body) if isinstance(text, Instruction)]
        choices = [text for text in path if self._is_a_choice(text)]
        if not choices and (len(path) == 1 or doer == "it"):
            raise self.misfit("Nothing before this says what is done.")
        choice = choices[-1] if choices else path[-1]
        if choices and isinstance(choice, If):
            return choice
        by_another = getattr(choice, "player", self.you) is not self.you
        if choices and by_another != (doer == "they"):
            raise self.misfit("The choice before this is another player's.")
        return choice

    def _is_a_choice(self, text: Instruction) -> bool:
        awaits_otherwise = isinstance(text, If) and not text.condition and not text.otherwise
        return awaits_otherwise or self.is_optional(text) or isinstance(text, Unless)

    def if_done(self, done: str, instructions: Instruction) -> None:
        choice, new = self._last_choice(done), self.as_a_sentence(instructions)
        if isinstance(choice, Unless):
            self.put(choice, self._if_paid(choice, new, choice.then))
        elif isinstance(choice, If):
            self._follow(trail(choice)[-1], If(None, new))
        else:
            self._follow(choice, If(None, new))

    def if_not_done(self, not_done: str, instructions: Instruction) -> None:
        choice, new = self._last_choice(not_done), self.as_a_sentence(instructions)
        if isinstance(choice, If):
            self.put(choice, replace(choice, otherwise=new))
        elif isinstance(choice, Unless):
            self.put(choice, replace(choice, then=self.sequence(choice.then, new)))
        elif self.is_optional(choice) and any(word.text == "can" for word in self.span[:3]):
            raise self.unreadable("It does not say what happens if they can, and decline.")
        else:
            self._follow(choice, If(None, self.nothing(), new))

    def _if_paid(self, text: Unless, paid: Instruction, unpaid: Instruction) -> Instruction:
        return self.sequence(self._optional(text.player, text.costs), If(None, paid, unpaid))

    def otherwise(self, instructions: Instruction) -> None:
        open_ifs = [t for t in trail(self.body) if isinstance(t, If) and not t.otherwise]
        if not open_ifs:
            raise self.misfit("There is no “if” before this “otherwise”.")
        meant = self.one_of(open_ifs)
        self.put(meant, replace(meant, otherwise=self.as_a_sentence(instructions)))

    # "Choose one"

    def so_many_modes(self, number: int) -> Modal:
        return self._modes(number, number)

    def up_to_modes(self, number: int) -> Modal:
        return self._modes(0, number)

    def one_or_both(self, number: int) -> Modal:
        return self._modes(number, 2)

    def one_or_more(self, number: int) -> Modal:
        return self._modes(number, ALL_MODES)

    def both_modes(self) -> Modal:
        return self._modes(2, 2)

    def _modes(self, least: int, most: int) -> Modal:
        self.branch_here()
        return Modal((), least, most)

    def modes(self, mode_count: Modal) -> Modal:
        return mode_count

    def modes_listed(self, *parts: Any) -> Modal:
        modal, *options = parts
        if len(options) > 1 and not {"or", "•", ";", "/"} & {word.text for word in self.span[2:]}:
            raise self.misfit()
        if any(isinstance(option, Either) for option in options) and "•" not in self.paragraph:
            raise self.misfit()  # Its "or" parts the options.
        self.branching = Modal
        listed: Modal = replace(modal, options=tuple(map(self.as_a_sentence, options)))
        return listed

    def more_modes(self, condition: Condition, mode_count: Modal) -> None:
        raise self.unreadable("Rulesite cannot make the number of modes depend on the board.")

    def one_option(self, *parts: Instruction) -> Instruction:
        """Without bullets, a semicolon or a bare comma parts two options."""
        texts = [word.text for word in self.span[1:]]
        joints = {(one, other) for one, other in pairwise(texts) if one in ",;"}
        parts_them = any(one == ";" or other not in ("and", "then") for one, other in joints)
        if parts_them and len(steps_of(parts[-1])) > 1 and "•" not in self.paragraph:
            raise self.misfit()
        return parts[-1]

    def another_mode(self, later_bullet: None, instructions: Instruction) -> None:
        modals = [text for text in trail(self.body) if isinstance(text, Modal)]
        if not modals:
            raise self.misfit("Nothing before this says how many of these are chosen.")
        option = self.as_a_sentence(instructions)
        self.put(modals[-1], replace(modals[-1], options=(*modals[-1].options, option)))
        self.branching = Modal

    def branch_here(self) -> None:
        self._before_branches = self.mentions

    def new_branch(self) -> None:
        """A branch speaks of what came before them all, and only failing that of another's."""
        before = self._before_branches or ()
        latest = max((each.sentence for each in before), default=0)
        others = [each._replace(sentence=-1) for each in self.mentions if each not in before]
        fresh = [each for each in before if each.sentence == latest]
        self.mentions = (*others, *before)
        # The card itself is no likelier to be meant than what another branch has named.
        rivals = others if not any(self.is_described_here(each) for each in fresh) else []
        for each in (*fresh, *filter(self.is_described_here, rivals)):
            self.mention(each)

    @abstractmethod
    def is_described_here(self, mention: Mention) -> bool:
        """Whether the text picks it out by a phrase, and not by a fixed word such as "this"."""

    # Sentences that finish an earlier one

    def x_statement(self, x_is: Amount) -> None:
        self.body = self.in_turn(steps_of(self.with_x(self.body, x_is)))

    def again(self, amount: Amount = 1) -> None:
        if self.span[0].text == "do" and self.span[-1].text == "once":
            raise self.misfit()
        self._repeat_last(amount + 1 if isinstance(amount, int) else self.plus(amount, 1))

    def times_in_all(self, times: Amount) -> None:
        if self.span[0].text == "repeat":
            raise self.unreadable("This does not say whether the first time counts.")
        self._repeat_last(times)

    def _repeat_last(self, times: Amount) -> None:
        if len(self.body.parts) != 1:
            raise self.unreadable("It is not clear how much of the text is repeated.")
        self.body = self.in_turn((Repeat(times, self.body.parts[0]),))

    def rounding_statement(self, rounding: str) -> None:
        fractions = [part for part in parts_of(self.body) if getattr(part, "over", 1) > 1]
        if len(fractions) != 1:
            raise self.misfit("It is not clear what is rounded.")
        fraction: Any = fractions[0]
        rounded = replace(fraction, round_up=rounding == "up")
        self.body = swapped(self.body, lambda part: part is fraction, rounded)

    def close_sentence(self) -> None:
        if self._has_replaced:
            raise self.misfit("Rulesite cannot make this depend on the words around it.")
        if self.owes_instead:
            raise self.misfit("It is not clear what this “instead” replaces.")
        self.had_subject, self.actor = False, None
