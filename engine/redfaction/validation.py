"""Refuses a card whose text could never do what it says, however the card was written (3).

An Interrupt's effect is not held to its conditions: it may have several, and the run says what
does not fit the one that it was played for.
"""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace

from engine.kernel import Pinned, Senseless, check_names_nothing, checking
from engine.redfaction import vocabulary as v
from engine.redfaction.vocabulary import CardType, Kinds, Named, Noun, Stat, Timing, Word

ROOM_STATS = (Stat.STR, Stat.DEX, Stat.INT)
_PRINTED: dict[CardType, set[str]] = {
    CardType.ROOM: {*ROOM_STATS, *v.ALIGNMENTS, *v.ROOM_TYPES},
    CardType.CHARACTER: {*ROOM_STATS, Stat.CON, "attacks", *v.CHARACTER_TYPES},
}
_IN_A_ROOM = {"text", *Timing} - {Timing.BUILD}
_LINES: dict[CardType, set[str]] = {
    CardType.ROOM: {*_IN_A_ROOM, Timing.BUILD},
    CardType.CHARACTER: {"targets"},
    CardType.EVENT: {Timing.EFFECT},
    CardType.INTERRUPT: {Timing.EFFECT, "condition"},
    CardType.NANO: _IN_A_ROOM,
}


def validated(card: v.CardDefinition) -> v.CardDefinition:
    """The card itself, or `Senseless`.

    This makes every check. A reader may make the `check_` ones sooner, to point at a single word.
    """
    check_attacks(card.attacks)
    stats = [card.room_stat] if card.room_stat else [stat for stat, _ in card.stats]
    attacks = ["attacks"] if card.attacks and not card.text(v.TargetingRule) else []
    check_printed_on(card.type, [*sorted(card.words), *stats, *attacks])
    for ability in card.abilities:
        with checking(ability):
            check_names_nothing(ability)
            _check_line(card.type, ability)
    # Text for one time is read as a whole, so a later line can say "it" of an earlier one's card.
    scopes: dict[object, _Scope] = {}
    for ability in card.abilities:
        timing = ability.when if isinstance(ability, v.Triggered) else None
        with checking(ability):
            scopes.setdefault(timing or ability, _Scope(card.type, timing)).ability(ability)
    rules = card.text(v.TargetingRule)
    if len(rules) > 1 or (rules and card.attacks != (Word.NEUTRAL,)):
        with checking(rules[-1]):
            raise Senseless("Only a Neutral character has a targeting rule, and just one.")
    return card


def validated_by_hand(then: v.Instruction) -> v.Instruction:
    """As `validated`, for what a judge carries out."""
    _Scope(None, Timing.EFFECT).ability(v.Triggered(Timing.EFFECT, then))
    return then


def check_attacks(alignments: Sequence[Word]) -> None:
    if len(alignments) > 1 and Word.NEUTRAL in alignments:
        problem = "A character is either Neutral or attacks by alignment."
        raise Senseless(problem, piece=Word.NEUTRAL)


def check_printed_on(kind: CardType, printed: Sequence[str]) -> None:
    """`printed` holds the card's words, the names of its stats, and "attacks" if it does."""
    for word in printed:
        if word not in _PRINTED.get(kind, ()):
            is_alignment = kind is CardType.CHARACTER and word in v.ALIGNMENTS
            advice = f"Write: attacks {word}" if is_alignment else "Remove it."
            raise Senseless(f"“{word}” is not printed on this type of card.", advice, word)
    for group, what in ((ROOM_STATS, "check"), (v.ALIGNMENTS, "alignment")):
        given = [word for word in printed if word in group]
        if kind is CardType.ROOM and len(given) > 1:
            raise Senseless(f"A room has one {what}.", "Keep one of them.", given[1])


def _check_line(kind: CardType, ability: v.Ability) -> None:
    labels = {v.Continuous: "text", v.PlayCondition: "condition", v.TargetingRule: "targets"}
    label = ability.when if isinstance(ability, v.Triggered) else labels[type(ability)]
    if label not in _LINES[kind]:
        advice = f"Its lines can be: {', '.join(sorted(_LINES[kind]))}."
        raise Senseless(f"This type of card has no `{label}:` line.", advice)


class _Scope:
    """Goes through a text in order, keeping what its pronouns could mean so far."""

    def __init__(self, kind: CardType | None, timing: Timing | None) -> None:
        """Without a `kind`, the text is a judge's, and could be that of any card."""
        is_built = timing is Timing.BUILD
        is_played = timing is Timing.EFFECT and kind in (CardType.EVENT, CardType.NANO)
        self._names: dict[Named, Kinds] = {Named.YOU: v.PLAYER}
        self._names[Named.THIS] = frozenset([kind]) if kind else v.ANY_CARD
        if kind in (CardType.NANO, None):
            self._names[Named.ATTACHED] = v.CHARACTER
        if not is_played:
            self._names[Named.ROOM] = v.ROOM
        if not (is_played or is_built):
            self._names |= {Named.ATTACKER: v.CHARACTER, Named.DEFENDER: v.PLAYER}
        its: dict[CardType | None, Kinds] = {
            CardType.EVENT: frozenset(),
            CardType.INTERRUPT: v.ANY_CARD,
            None: frozenset(),
        }
        self._it = its.get(kind, v.ROOM if is_built else v.CHARACTER)
        self._it_is_named = kind is CardType.INTERRUPT

    def ability(self, ability: v.Ability) -> None:
        match ability:
            case v.Triggered(_, then):
                self._instruction(then)
            case v.Continuous(subject, modifier, condition):
                is_one = isinstance(subject, v.Phrase) and subject.quantifier != v.Quantifier.EACH
                if is_one or subject is Named.IT:
                    problem = "Text that always applies cannot single out a card."
                    advice = "Say “the attacker”, “the attached character”, “this” or “each …”."
                    raise Senseless(problem, advice, subject)
                self._it = self._fitting(subject, v.STATS[modifier.stat])
                self._amount(modifier.amount)
                self._condition(condition)
            case v.PlayCondition(subject, moment, where):
                self._fitting(subject, v.MOMENTS[moment])
                if where and moment is v.Moment.PLAYED:
                    raise Senseless(
                        "A card is not played into a base.", f"Remove “{where}”.", where
                    )
            case v.TargetingRule(_, _, words):
                _described(v.Phrase(v.Quantifier.EACH, words, CardType.ROOM))

    def _instruction(self, instruction: v.Instruction) -> None:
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
            case _ if found := v.object_of(instruction):
                fitting = self._fitting(*found)
                keeps_it = self._it_is_named or (self._it and v.amount_is_worded_first(instruction))
                for_amount = copy(self) if keeps_it else self
                if not isinstance(found[0], Named):
                    self._it, self._it_is_named = fitting, True
                for_amount._amount(v.amount_of(instruction))

    def _condition(self, condition: v.Condition | None) -> None:
        match condition:
            case v.Comparison(left, _, right):
                self._amount(left)
                self._amount(right)
            case v.IsA(card, words) if not self._named(card) & _having(words):
                advice = "Write, say: the attacker is a soldier, or: the room is underground"
                raise Senseless(f"“{card}” can never be {_all_of(words)}.", advice, condition)

    def _amount(self, amount: v.Amount) -> None:
        match amount:
            case v.StatOf(stat, card):
                example = "the str of the attacker, or: the check of the room"
                self._fitting(card, replace(v.STATS[stat], example=example))
            case v.NumberOf(things):
                if things.noun is Noun.CARD and not (things.where or things.words):
                    advice = (
                        "Give their type or their place, as in: the number of rooms in your base"
                    )
                    raise Senseless("It is not clear which cards are counted.", advice, things)
                _described(things)

    def _fitting(self, words: v.Selector, need: v.Need) -> Kinds:
        kinds = _described(words) if isinstance(words, v.Phrase) else self._named(words)
        if not kinds & need.kinds:
            raise need.never_met_by(words)
        return kinds & need.kinds

    def _named(self, name: v.Name) -> Kinds:
        if isinstance(name, Pinned):
            return v.PLAYER if name.is_player else v.ANY_CARD
        if not (kinds := self._it if name is Named.IT else self._names.get(name)):
            problem = f"There is never anything for “{name}” to refer to when this line acts."
            raise Senseless(problem, "Name it, as in: target character, or: target opponent", name)
        return kinds


def _described(phrase: v.Phrase) -> Kinds:
    if phrase.noun in (Noun.PLAYER, Noun.OPPONENT):
        if phrase.words or phrase.where:
            advice = f"Write just: {phrase.quantifier} {phrase.noun}"
            raise Senseless("A player has no type, alignment or place.", advice, phrase)
        return v.PLAYER
    kinds = v.ANY_CARD if phrase.noun is Noun.CARD else frozenset([phrase.noun])
    if phrase.words and not (kinds := kinds & _having(phrase.words)):
        raise Senseless(
            f"No {phrase.noun} can be {_all_of(phrase.words)}.",
            "A card must be all that the words say. A Room has one alignment, and is underground, "
            "surface or sky. A Character can be a soldier, support, creature or leader.",
            phrase,
        )
    there = v.IN_PLAY - v.ROOM if phrase.where is v.Where.BARRACKS else v.IN_PLAY
    if phrase.where and not (kinds := kinds & there):
        raise Senseless(f"Such a card is never {phrase.where}.", "Remove the place.", phrase)
    return kinds


def _having(words: frozenset[Word]) -> Kinds:
    """The types of card that could be all of these at once."""
    alignments, room_types = words & v.ALIGNMENTS, words & v.ROOM_TYPES
    kinds: Kinds = frozenset()
    if not words & v.CHARACTER_TYPES and len(alignments) <= 1 and len(room_types) <= 1:
        kinds |= v.ROOM
    if not room_types and (Word.NEUTRAL not in words or len(alignments) == 1):
        kinds |= v.CHARACTER
    return kinds


def _all_of(words: frozenset[Word]) -> str:
    return " and ".join(sorted(words))
