"""How sentences join into one ability, roll tables among them."""

from dataclasses import replace
from typing import Any

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Apply,
    CardType,
    Instruction,
    Named,
    Noun,
    Phrase,
    Verb,
)
from scenario_dsl.games.kravestorm.printed import scopes
from scenario_dsl.games.kravestorm.printed.abilities import ONE_TIME, Keywords
from scenario_dsl.games.kravestorm.printed.nouns import Thing
from scenario_dsl.games.kravestorm.printed.verbs import (
    ATTACK_ENDS,
    Duration,
    InPlace,
    Modifies,
    PlayingReader,
    Unsaid,
)
from scenario_dsl.printed import Per, trees

_SCALABLE = (Verb.DRAW, Verb.BURN, Verb.FORECAST, Verb.HEAL, Verb.LOSE_HP, Verb.RECOIL)
_PICKED = (v.Quantifier.CHOSEN, v.Quantifier.RANDOM)
Range = tuple[int | None, int | None]


class SentenceReader(PlayingReader):
    _rows_are_sentences = False
    #: The paragraph of each row so far.
    _rows_paragraphs: tuple[int, ...] = ()
    #: What the ability had done before this sentence.
    deeds_before: tuple[v.Deed | v.Variable, ...] = ()

    def as_a_sentence(self, text: Instruction) -> Instruction:
        text = scopes.one_at_a_time(self.as_the_outcome(text) if self.replaces else text)
        timed = [each.subject for each in trees.found_in(self.body, Apply) if _is_timed(each)]
        for each in trees.found_in(text, Apply):
            if _additional_damage(each) and trees.found_in(self.body, v.Deal):
                raise self.unreadable("It is not clear which damage this adds to.")
            is_of_the_same = any(self.is_same(each.subject, card) for card in timed)
            if is_of_the_same and not each.states_a_duration and not self.section.is_standing:
                raise self.unreadable(
                    "It is not clear whether the duration before is for this too."
                )
        if self.asks_how_it_ends and not self.awaited:
            if trees.found_in(text, Apply) and not trees.found_in(text, v.If):
                raise self.misfit("This is not known until the attack is over.")
            self.awaited, text = ATTACK_ENDS, v.Later(ATTACK_ENDS, text)
        self.asks_how_it_ends = False
        return text

    def takes_in(self, text: object, new: Instruction) -> bool:
        if isinstance(text, v.Let):
            return v.Variable.X in trees.found_in(new, v.Variable) and not trees.found_in(
                new, v.Let
            )
        if not isinstance(text, v.ForEach | v.Later | v.Instead):
            return False
        own = text.things if isinstance(text, v.ForEach) else text
        labels = {phrase.label for phrase in trees.found_in(own, Phrase)}
        is_top = any(text is step for step in self.body.parts)
        if isinstance(text, v.ForEach) or not (self.section.is_standing and is_top):
            uses_its_amount = not isinstance(text, v.ForEach) and self._goes_on_from(text, new)
            return bool(labels & self.keys_in(new)) or uses_its_amount
        if isinstance(new, v.Later | v.Instead):
            return self.is_delayed or bool(labels & self.keys_in(new))
        is_stative = any(word.stem in ("have", "can", "is", "cost") for word in self._words)
        applied = trees.trail(new)[-1]
        stands_alone = isinstance(applied, Apply) and is_stative and not _is_timed(applied)
        return not stands_alone or bool(labels & self.keys_in(new))

    def _goes_on_from(self, text: v.Later | v.Instead, new: Instruction) -> bool:
        """Whether a sentence after a delayed instruction can only be a part of it."""
        parts = trees.found_in(new, v.Variable)
        if (
            trees.found_in(new, InPlace)
            or v.Variable.THAT_MUCH in parts
            or v.Variable.DAMAGE_PREVENTED in parts
        ):
            return True
        if self._words[0].text in ("then", "afterward", "afterwards"):
            raise self.unreadable("It is not clear whether this happens now, or then.")
        return False

    def depends_on(self, new: Instruction, text: Instruction) -> bool:
        inner = getattr(text, "then", None)
        if not isinstance(text, v.If | v.May | v.TheyMay) or not inner:
            return False
        labels = {phrase.label for phrase in trees.found_in(inner, Phrase)}
        searches = any(do.verb is Verb.FIND for do in trees.found_in(inner, v.Do))
        for step in trees.steps_of(new):
            subject = getattr(step, "subject", None)
            is_its_shuffle = searches and getattr(step, "verb", None) is Verb.SHUFFLE
            if not is_its_shuffle and not (isinstance(subject, v.That) and subject.label in labels):
                return False
        return True

    def plain_statement(self, instructions: Instruction) -> None:
        last = trees.steps_of(self.open_part(instructions))[-1:]
        is_shuffle = getattr(instructions, "verb", None) is Verb.SHUFFLE
        if last and is_shuffle and self.depends_on(instructions, last[0]):
            self.next_statement(instructions)
        elif last and self._refers_into(instructions, last[0]):
            self._go_on_inside(last[0], instructions)
        else:
            super().plain_statement(instructions)

    def _refers_into(self, new: Instruction, text: Instruction) -> bool:
        """Whether it speaks of a target that an "if" or a "may" has named, and may not act on."""
        if not isinstance(text, v.If | v.May | v.TheyMay) or getattr(text, "otherwise", None):
            return False
        labels = {p.label for p in trees.found_in(text.then, Phrase) if v.is_target(p)}
        return bool(labels & self.keys_in(new))

    def _go_on_inside(self, text: Any, new: Instruction) -> None:
        asks_of_it = isinstance(new, v.If) and self.keys_in(new.condition)
        if not isinstance(text, v.If) or (isinstance(new, v.If) and not asks_of_it):
            raise self.unreadable("It is not clear whether this happens if the last does not.")
        self._follow(text.then, self.as_a_sentence(new))

    def next_statement(self, instructions: Instruction) -> None:
        last = trees.steps_of(self.open_part(instructions))[-1:]
        rolls = [text for text in trees.trail(self.body) if isinstance(text, v.RollDie)]
        ends_a_line_of_rows = (
            self.branching is v.RollDie
            and self._rows_paragraphs.count(self.paragraph_number) > 1
            and any(row.covers(20) for row in rolls[-1].rows)
        )
        follows_a_row = last and isinstance(last[0], v.RollDie) and self._rows_are_sentences
        if ends_a_line_of_rows or follows_a_row:
            raise self.unreadable("It is not clear whether this follows every result.")
        super().next_statement(instructions)

    def as_it_resolves(self, instructions: Instruction) -> None:
        if self.card.type not in ONE_TIME:
            raise self.misfit()
        self.plain_statement(instructions)

    def if_searched(self, instructions: Instruction) -> None:
        if getattr(instructions, "verb", None) is not Verb.SHUFFLE:
            raise self.misfit()
        self.plain_statement(instructions)

    def conditional(self, condition: v.Condition, instructions: Instruction) -> Instruction:
        if self.replaces and self.owes_instead and not trees.found_in(self.body, InPlace):
            return v.If(condition, self.as_the_outcome(instructions))
        if self.asks_how_it_ends and getattr(instructions, "when", None) is ATTACK_ENDS:
            return v.Later(ATTACK_ENDS, v.If(condition, trees.trail(instructions)[1]))
        last = trees.trail(self.body)[-1]
        if self.owes_instead and self.body.parts == (last,):
            self.looks_back = False  # It is asked before the instruction that it may replace.
        elif self.looks_back and self._can_be_asked_before(last, condition):
            self.looks_back = False
            return self.amended(last, v.If(condition, self.sequence(last, instructions), last))
        if isinstance(last, v.Deal) and (extra := _additional_damage(instructions)):
            return self._with_more_damage(last, extra, condition)
        if (
            isinstance(instructions, v.Later | v.Instead)
            and self.section.is_standing
            and not self.body.parts
        ):
            return self.lasting_for(instructions, Duration(condition=condition))
        return super().conditional(condition, instructions)

    def _can_be_asked_before(self, last: Instruction, condition: v.Condition) -> bool:
        """ "If it was already Exhausted" is asked before the card is turned."""
        is_of_the_turn = isinstance(last, v.Turn) and trees.found_in(condition, v.Position)
        is_the_whole_sentence = self.span[0] is self._words[0] and not self.owes_instead
        asks_its_outcome = trees.found_in(condition, v.ThisWay)
        is_right_after = self.body.parts == (last,) or bool(is_of_the_turn)
        return is_the_whole_sentence and is_right_after and not asks_its_outcome

    def _with_more_damage(
        self, last: v.Deal, extra: v.Amount, condition: v.Condition
    ) -> Instruction:
        """ "If ..., deal 1 additional damage" is of the same damage, so it is asked before it."""
        if trees.found_in(condition, v.ThisWay) or _asks_of_health(condition):
            raise self.unreadable(
                "It is not clear whether this is asked before the damage, or after."
            )
        more = replace(last, amount=self.plus(last.amount, extra))
        return self.amended(last, v.If(condition, more, last))

    def is_like(self, new: Instruction, old: Instruction) -> bool:
        return type(new) is type(old) and getattr(new, "verb", None) == getattr(old, "verb", None)

    def filled_in(self, new: Instruction, old: Instruction) -> Instruction:
        if isinstance(new, v.Deal) and isinstance(new.subject, Unsaid) and isinstance(old, v.Deal):
            return replace(old, amount=new.amount)
        if isinstance(new, v.Do) and isinstance(old, v.Do) and new.verb is old.verb:
            is_bare_heal = getattr(new.subject, "or_nouns", ()) == (Noun.UPGRADE, Noun.CAPITAL)
            if is_bare_heal or new.subject is Named.THE_CHOSEN_DECK:
                return replace(old, amount=new.amount)
        if isinstance(new, Apply) and isinstance(old, Apply) and not new.states_a_duration:
            return replace(old, subject=new.subject, modifiers=new.modifiers)
        return new

    def with_amount(self, text: Instruction, amount: v.Amount) -> Instruction:
        sized: Any = (
            text.modifiers[0] if isinstance(text, Apply) and len(text.modifiers) == 1 else text
        )
        if not isinstance(getattr(sized, "amount", None), int) or not self.scaled_by(text, Per(1)):
            raise self.misfit()
        other = replace(sized, amount=self.negative(amount) if sized.amount < 0 else amount)
        return replace(text, modifiers=(other,)) if isinstance(text, Apply) else other

    def scaled_by(self, text: Instruction, per: Per) -> Instruction | None:
        if isinstance(text, Apply) and hasattr(text.modifiers[-1], "amount"):
            return self.multiplied(text, per)
        is_by_number = isinstance(text, v.Do) and (
            text.verb in _SCALABLE or (text.verb is Verb.DISCARD and not text.discards_its_subject)
        )
        if isinstance(text, v.Deal | v.Produce) or (isinstance(text, v.Do) and is_by_number):
            return replace(text, amount=self.so_much_per(text.amount, per))
        return None

    def picks(self, text: Instruction) -> bool:
        cards = getattr(text, "subject", None)
        return isinstance(cards, Phrase) and cards.quantifier in _PICKED

    def once_per(self, text: Instruction, per: Per) -> Instruction:
        if getattr(
            getattr(text, "subject", None), "quantifier", None
        ) is v.Quantifier.RANDOM and not isinstance(text, v.Do):
            raise self.unreadable("This may pick at random once, or once for each.")
        if isinstance(text, v.RollDie) and text.plus != 0:
            raise self.misfit()
        if isinstance(text, v.RollDie) and isinstance(per.counted, v.ValueOf) and not per.limits:
            self.each_of(per.counted)
            self.branch_here()
            return v.ForEach(per.counted.subject, text)
        return super().once_per(text, per)

    def for_each_of_those(self, instructions: Instruction) -> Instruction:
        earlier = [deed for deed in self.deeds if deed in self.deeds_before]
        if not earlier or not isinstance(earlier[-1], v.Deed):
            raise self.misfit("This does not say for each what.")
        cards = v.ValueOf(None, Phrase(Noun.CARD, qualities=(v.ThisWay(earlier[-1]),)))
        return self.once_per(instructions, Per(cards))

    def terse_boons(
        self, boons_alone: Modifies, duration: Duration | None = None, per: Per | None = None
    ) -> Instruction:
        if self.had_subject:
            raise self.misfit()
        text: Any = boons_alone(self.unspoken_subject())
        if all(isinstance(each, v.Keyword) for each in text.modifiers) and not duration:
            if self.card.type in (*ONE_TIME, CardType.CAPITAL):
                raise self.misfit("This does not say what has the keyword.")
            text = Keywords(text.subject, text.modifiers)
        elif not duration and all(
            getattr(m, "stat", None) is v.Stat.ATTACK for m in text.modifiers
        ):
            text = boons_alone(self.attack_meant(text.subject, None))
        return self.lasting_so(self.multiplied(text, per) if per else text, duration)

    def more_modes(self, condition: v.Condition, mode_count: v.Modal) -> None:
        modal = trees.trail(self.body)[-1]
        if not isinstance(modal, v.Modal) or mode_count.least != 2 or modal.all_if:
            raise self.misfit()
        self.put(modal, replace(modal, all_if=condition))

    # Roll tables

    def from_to(self, *numbers: int) -> Range:
        return numbers[0], numbers[-1]

    def from_up(self, number: int) -> Range:
        return number, None

    def up_to_result(self, number: int) -> Range:
        return None, number

    def branch_results(self, result_range: Range) -> Range:
        self.new_branch()
        return result_range

    def labelled_row(self, results: Range, instructions: Instruction) -> v.Row:
        self._rows_are_sentences = False
        return v.Row(*results, self.as_a_sentence(instructions))

    def bare_row(self, results: Range, position: v.Position) -> v.Row:
        return self.labelled_row(results, self.terse_position(position))

    def sentence_row(self, results: Range, instructions: Instruction) -> v.Row:
        row = self.labelled_row(results, instructions)
        self._rows_are_sentences = True
        return row

    def remaining_row(self, other_results: None, instructions: Instruction) -> v.Row:
        return self.sentence_row((None, None), instructions)

    def roll_first(self, *text: Instruction) -> None:
        self.plain_statement(text[0])

    def die_first(self) -> None:
        self.plain_statement(self.rolls_a_die()(None))

    def after_a_roll(self, *parts: None) -> None:
        if v.Variable.RESULT not in trees.found_in(self.body, v.Variable) and not self._has_x():
            raise self.misfit()

    def _has_x(self) -> bool:
        return v.Variable.X in trees.found_in(self.body, v.Variable)

    def roll_on_occasion(self, occasion: Any, steps: Instruction) -> None:
        self.plain_statement(self.timed(occasion, steps))

    def roll_if_done(self, done: str, steps: Instruction) -> None:
        self.if_done(done, steps)

    def rows(self, *parts: v.Row | None) -> None:
        for row in filter(None, parts):
            rolls = [text for text in trees.trail(self.body) if isinstance(text, v.RollDie)]
            if not rolls:
                raise self.misfit("Nothing just before this is rolled.")
            roll = rolls[-1] if not rolls[-1].rows else rolls[0]
            new = self._for_the_rest(roll, row) if row.low is row.high is None else [row]
            self.put(roll, replace(roll, rows=(*roll.rows, *new)))
            self._rows_paragraphs += (self.paragraph_number,)
        self.branching = None if self._rows_are_sentences else v.RollDie

    def _for_the_rest(self, roll: v.RollDie, row: v.Row) -> list[v.Row]:
        if not (gaps := scopes.gaps(roll.rows)):
            raise self.misfit("There is no other result.")
        return [v.Row(*gap, row.then) for gap in gaps]

    def otherwise(self, instructions: Instruction) -> None:
        path = trees.trail(self.body)
        has_an_if = any(isinstance(text, v.If) and not text.otherwise for text in path)
        if has_an_if or not any(isinstance(text, v.RollDie) and text.rows for text in path):
            super().otherwise(instructions)
        else:
            self.rows(self.remaining_row(None, instructions))

    # Excess Damage (20.3)

    def _last_dealing(self) -> v.Deal | v.Redirect:
        last = trees.trail(self.body)[-1]
        if not isinstance(last, v.Deal | v.Redirect):
            raise self.misfit("Nothing just before this deals damage.")
        return last

    def excess_spills(self) -> None:
        if not isinstance(last := self._last_dealing(), v.Deal):
            raise self.misfit()
        self.put(last, replace(last, spillover=True))

    def excess_is_lost(self) -> None:
        self._last_dealing()

    def excess_goes_to(self, thing: Thing) -> None:
        last = self._last_dealing()
        if isinstance(last, v.Redirect):
            replaced = [text for text in trees.trail(self.body) if isinstance(text, v.Instead)]
            if not self.is_same(thing, replaced[-1].when.subject):
                raise self.misfit()
            self.put(last, replace(last, excess_stays=True))
        elif isinstance(thing, v.PlayerOf) and self.is_same(thing.subject, last.subject):
            self.put(last, replace(last, excess_to_capital=True))
        else:
            self.plain_statement(v.Deal(v.Variable.EXCESS, thing))


def _is_timed(text: Apply) -> bool:
    return text.this_turn or text.permanently or text.until is not None


def _additional_damage(text: Instruction) -> v.Amount | None:
    match text:
        case Apply(Named.THIS, (v.Deals(amount, None | v.Damage.EFFECT, None),)):
            return None if text.states_a_duration else amount
    return None


def _asks_of_health(condition: v.Condition) -> bool:
    stats = set(trees.found_in(condition, v.Stat)) & {v.Stat.HP, v.Stat.MISSING_HP}
    is_in_play = any(each.link is v.Link.AMONG for each in trees.found_in(condition, v.Linked))
    is_damaged = v.Role.DAMAGED in trees.found_in(condition, v.Role)
    return is_in_play or (bool(stats or is_damaged) and bool(trees.found_in(condition, v.That)))
