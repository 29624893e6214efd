"""Refuses an ability line that could never do what it says, on the card that has it.

An Interrupt's effect is not held to its conditions: it may have several, and the run says what
does not fit the one that it was played for.
"""

from copy import copy

from engine.redfaction import IN_PLAY, PLAYER, CardType, Need, scope
from engine.redfaction import vocabulary as v
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.table.nodes import Text

#: All that some words could mean: card types, or `PLAYER`.
Kinds = frozenset[str]
ALIGNMENTS = frozenset(["rf", "ultor", "edf", "rc", "neutral"])
ROOM_TYPES = frozenset(["underground", "surface", "sky"])
CHARACTER_TYPES = frozenset(["soldier", "support", "creature", "leader"])
_CHARACTER, _ROOM = frozenset([CardType.CHARACTER]), frozenset([CardType.ROOM])
_PLAYER, _ANY_CARD = frozenset([PLAYER]), frozenset(CardType)


def check(kind: CardType, lines: list[Text]) -> None:
    """Lines with one label are one text, so a later one can say "it" of an earlier one's card."""
    readers: dict[str, _Reader] = {}
    for line in lines:
        reader = _Reader(kind, line)
        if isinstance(line.ability, v.Text):
            reader = readers.setdefault(line.label, reader)
        reader.read(line)


def _having(words: frozenset[str]) -> Kinds:
    """The types of card that could be all of these at once."""
    alignments = words & ALIGNMENTS
    room = not words & CHARACTER_TYPES and len(alignments) <= 1 and len(words & ROOM_TYPES) <= 1
    character = not words & ROOM_TYPES and ("neutral" not in words or len(alignments) == 1)
    return frozenset([*[CardType.ROOM] * room, *[CardType.CHARACTER] * character])


class _Reader:
    """Reads a line in order, keeping what its pronouns could mean so far."""

    def __init__(self, kind: CardType, line: Text) -> None:
        self._label, self._it_is_named = line.label, kind is CardType.INTERRUPT
        is_built = line.label == "on build"
        is_played = line.label == "effect" and kind in (CardType.EVENT, CardType.NANO)
        self._named: dict[v.Named, Kinds] = {v.Named.THIS: frozenset([kind]), v.Named.YOU: _PLAYER}
        if kind is CardType.NANO:
            self._named[v.Named.ATTACHED] = _CHARACTER
        if not is_played:
            self._named[v.Named.ROOM] = _ROOM
        if not (is_played or is_built):
            self._named |= {v.Named.ATTACKER: _CHARACTER, v.Named.DEFENDER: _PLAYER}
        its = {CardType.EVENT: frozenset[str](), CardType.INTERRUPT: _ANY_CARD}
        self._it: Kinds = its.get(kind, _ROOM if is_built else _CHARACTER)

    def _refuse_if(self, fault: object, problem: str, advice: str) -> None:
        if fault:
            raise Mistake(self._label, problem, advice)

    def read(self, line: Text) -> None:
        self._label = line.label
        match line.ability:
            case v.Text(_, then):
                self._instruction(then)
            case v.Continuous(modify, condition):
                self._refuse_if(
                    modify.cards is v.Named.IT
                    or getattr(modify.cards, "quantifier", "each") != "each",
                    "Text that always applies cannot single out a card.",
                    "Say “the attacker”, “the attached character”, “this” or “each …”.",
                )
                self._it = self._fitting(modify.cards, scope.STATS[modify.stat])
                self._amount(modify.amount)
                self._condition(condition)
            case v.PlayCondition(subject, moment, where):
                self._fitting(subject, scope.MOMENTS[moment])
                self._refuse_if(
                    where and moment is v.Moment.PLAYED,
                    "A card is not played into a base.",
                    f"Remove “{where}”.",
                )
            case v.TargetingRule(_, _, words):
                self._kinds(v.Phrase("each", words, CardType.ROOM))

    def _instruction(self, instruction: v.Instruction | None) -> None:
        match instruction:
            case v.Steps(parts):
                for part in parts:
                    self._instruction(part)
            case v.May(then):
                self._instruction(then)
            case v.If(condition, then, otherwise):
                self._condition(condition)
                other = copy(self)
                self._instruction(then)
                if otherwise:
                    other._instruction(otherwise)
                    self._it |= other._it
            case _ if found := scope.object_of(instruction):
                fitting = self._fitting(*found)
                keeps_it = self._it_is_named or (
                    self._it and isinstance(instruction, v.Deal | v.ForPlayer)
                )
                earlier = copy(self) if keeps_it else self
                if isinstance(found[0], v.Phrase):
                    self._it, self._it_is_named = fitting, True
                earlier._amount(getattr(instruction, "amount", 0))

    def _condition(self, condition: v.Condition | None) -> None:
        match condition:
            case v.Comparison(left, _, right):
                self._amount(left)
                self._amount(right)
            case v.IsA(card, words):
                self._refuse_if(
                    not self._kinds(card) & _having(words),
                    f"“{card}” can never be {' and '.join(sorted(words))}.",
                    "Write, say: the attacker is a soldier, or: the room is underground",
                )

    def _amount(self, amount: v.Amount) -> None:
        match amount:
            case v.StatOf(stat, card):
                example = "the str of the attacker, or: the check of the room"
                self._fitting(card, scope.STATS[stat]._replace(example=example))
            case v.NumberOf(things):
                self._refuse_if(
                    things.noun == "card" and not (things.where or things.words),
                    "It is not clear which cards are counted.",
                    "Give their type or their place, as in: the number of rooms in your base",
                )
                self._kinds(things)

    def _fitting(self, words: v.Selector, need: Need) -> Kinds:
        fitting = self._kinds(words) & need.kinds
        self._refuse_if(
            not fitting,
            f"Only {need.what} can {need.verb}, and these words can never mean one.",
            f"Write, say: {need.example}",
        )
        return fitting

    def _kinds(self, words: v.Selector) -> Kinds:
        if isinstance(words, v.Phrase):
            return self._described(words)
        kinds = self._it if words is v.Named.IT else self._named.get(words, frozenset())
        self._refuse_if(
            not kinds,
            f"There is never anything for “{words}” to refer to when this line acts.",
            "Name it, as in: target character, or: target opponent",
        )
        return kinds

    def _described(self, phrase: v.Phrase) -> Kinds:
        if phrase.noun in ("player", "opponent"):
            self._refuse_if(
                phrase.words or phrase.where,
                "A player has no type, alignment or place.",
                f"Write just: {phrase.quantifier} {phrase.noun}",
            )
            return _PLAYER
        kinds: Kinds = _ANY_CARD if phrase.noun == "card" else frozenset([phrase.noun])
        kinds &= _having(phrase.words) if phrase.words else kinds
        self._refuse_if(
            not kinds,
            f"No {phrase.noun} can be {' and '.join(sorted(phrase.words))}.",
            "A card must be all that the words say. A Room has one alignment, and is underground, "
            "surface or sky. A Character can be a soldier, support, creature or leader.",
        )
        if phrase.where:
            kinds &= IN_PLAY - _ROOM if phrase.where == "in the barracks" else IN_PLAY
        self._refuse_if(not kinds, f"Such a card is never {phrase.where}.", "Remove the place.")
        return kinds
