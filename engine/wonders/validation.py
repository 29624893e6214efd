"""Refuses a card whose text could never do what it says, however the card was written."""

from copy import copy
from itertools import product

from engine.kernel import Pinned, Senseless, Unread, check_names_nothing, checking, parts_of
from engine.wonders import vocabulary as v
from engine.wonders.vocabulary import CardType, Filter, Named, Quantifier, Zone

#: All that some words could mean: each a type of card and its zone, or None for a player.
Kinds = frozenset[tuple[CardType, Zone] | None]
_PLAYER: Kinds = frozenset([None])


def validated(card: v.CardDefinition) -> v.CardDefinition:
    """The card itself, or `Senseless`.

    This makes every check. A reader may make the `check_` ones sooner, to point at a single word.
    """
    if card.power:
        check_printed_on(card.type, "power")
    for keyword in card.keywords:
        check_printed_on(card.type, keyword)
    for ability in card.abilities:
        with checking(ability):
            check_names_nothing(ability)
            _check_words(ability)
            _check_place(card.type, ability)
            _Scope(card.type).ability(ability)
    return card


def validated_by_hand(then: v.Instruction) -> v.Instruction:
    """As `validated`, for what a judge carries out."""
    effect = v.SpellEffect(then)
    _check_words(effect)
    _Scope(CardType.WONDER).ability(effect)
    return then


def check_printed_on(kind: CardType, printed: str) -> None:
    """`printed` is the name of a figure, or a keyword."""
    if kind is CardType.WONDER:
        return
    if printed == "power":
        raise Senseless("Only a Wonder has power.", piece=printed)
    if printed in (v.Keyword.FLYING, v.Keyword.DEATHSTRIKE):
        problem = "Only a Wonder battles, so only a Wonder can use this keyword."
        raise Senseless(problem, "To give it, write: friendly wonders get flying", printed)


def check_number(number: int, what: str) -> None:
    """`what` is "realm" or "round"."""
    if not 1 <= number <= v.ROUNDS:
        raise Senseless(f"The {what}s run from 1 to {v.ROUNDS}.", piece=number)


def check_gained(keyword: v.Keyword) -> None:
    if keyword is v.Keyword.ATTUNED:
        advice = 'Put it on the first line, as in: card "Wisp": wonder, attuned'
        raise Senseless("Attuned can only be printed on a card.", advice, keyword)


def _check_words(ability: v.Ability) -> None:
    for part in parts_of(ability):
        match part:
            case v.Phrase(where=int(realm)) | v.Modifier(realm=int(realm)) | v.Move(to=int(realm)):
                check_number(realm, "realm")
            case v.AddStone(int(realm)) | v.StartAttack(int(realm)):
                check_number(realm, "realm")
            case v.When(round=int(number)):
                check_number(number, "round")
            case v.Keyword():
                check_gained(part)


def _check_place(kind: CardType, ability: v.Ability) -> None:
    """Whether a card of this type is ever where such an ability works."""
    is_effect = isinstance(ability, v.SpellEffect)
    if kind is not CardType.SPELL:
        if is_effect:
            advice = "For what it does as it is played, write: on play: …"
            raise Senseless("Only a spell has an `effect:` line.", advice)
        return
    is_cost = isinstance(ability, v.Continuous) and ability.modifier.trait is v.Trait.COST
    if not is_effect and not is_cost:
        raise Senseless("A spell never stays in a realm.", "Write what it does: effect: …")
    if any(part is v.Nearby.HERE for part in parts_of(ability)):
        problem = "A spell is in no realm, so its text cannot say “here”."
        raise Senseless(problem, "Name the realm, as in: in realm 2", v.Nearby.HERE)


def _cards(types: frozenset[CardType], zones: frozenset[Zone]) -> Kinds:
    return frozenset(product(types, zones)) - {(CardType.SPELL, Zone.REALM)}


class _Scope:
    """Goes through an ability in order, keeping what its pronouns could mean so far."""

    def __init__(self, kind: CardType) -> None:
        self._kind = kind
        self._this = _cards(frozenset([kind]), v.ANYWHERE)
        self._it: Kinds = frozenset() if kind is CardType.SPELL else self._this
        self._it_is_named = self._has_acted = False

    def _name_it(self, kinds: Kinds) -> None:
        """By the time that later words refer to a card, it may have moved."""
        types = frozenset(each[0] for each in kinds if each)
        self._it, self._it_is_named = _cards(types, v.ANYWHERE) | (kinds & _PLAYER), True

    def ability(self, ability: v.Ability) -> None:
        match ability:
            case v.Continuous():
                self._continuous(ability)
                return
            case Unread():
                return
            case v.Triggered(v.When(v.Moment.ROUND_START, round=1) as when):
                problem = "No card is in play as round 1 starts, so this could never trigger."
                raise Senseless(problem, "Give a later round, or write: on play: …", when)
            case v.Triggered(when) if when.subject:
                self._watch(when.subject, when.moment)
            case v.Replacement(would):
                self._watch(would.subject, would.happening)
        self._instruction(ability.then)

    def _continuous(self, text: v.Continuous) -> None:
        subject, need = text.subject, v.TRAITS[text.modifier.trait]
        if v.is_chosen(subject) or subject is Named.IT:
            advice = "Say “this”, “you” or “all …”, or make it a triggered or activated ability."
            raise Senseless("Text that always applies cannot single out a card.", advice, subject)
        if any(part is Named.TOP_CARD for part in parts_of(text)):
            problem = "Text that always applies cannot read a card that lies face down in a deck."
            raise Senseless(problem, "Make it a triggered or activated ability.", Named.TOP_CARD)
        if self._kind is CardType.SPELL and subject is not Named.THIS:
            problem = "A spell never stays in a realm, so its text can change only its own cost."
            advice = "Write: effect: all cards in your hand cost 1 less this round"
            raise Senseless(problem, advice, subject)
        self._it = self._fitting(subject, need, need.zones)
        self._amount(text.modifier.amount)
        if text.condition:
            self._condition(text.condition)

    def _watch(self, subject: v.Selector, happening: v.Moment | v.Happening) -> None:
        if not (need := v.WATCHED.get(happening)):
            problem = f"An {happening} ability is about its own card, and can watch no other."
            raise Senseless(problem, "Leave out what it watches.", subject)
        advice = f"Write, say: {need.example}, …"
        if subject in (Named.IT, Named.TOP_CARD) or v.is_quantified(subject, Quantifier.TARGET):
            problem = "Text that waits for something cannot single out a card beforehand."
            raise Senseless(problem, advice, subject)
        if happening is v.Moment.PLAY and _is_tapped_or_out_of_play(subject):
            problem = (
                "A card that has just been played is untapped, and no longer where it came from."
            )
            raise Senseless(problem, advice, subject)
        self._name_it(self._fitting(subject, need, need.zones))

    def _instruction(self, instruction: v.Instruction | None) -> None:
        match instruction:
            case v.Steps(parts):
                for part in parts:
                    self._instruction(part)
            case v.May(then):
                self._instruction(then)
            case v.Later(_, then):
                copy(self)._instruction(then)  # What it names is unknown to the words after it.
            case v.If(condition, then, otherwise):
                self._condition(condition)
                before = self._it
                self._instruction(then)
                after, self._it = self._it, before
                self._instruction(otherwise)
                self._it = self._it | after if otherwise else after
            case v.Instruction() if found := v.object_of(instruction):
                self._act(instruction, *found)
        self._has_acted = True

    def _act(self, instruction: v.Instruction, subject: v.Selector, need: v.Need) -> None:
        modifier = instruction.modifier if isinstance(instruction, v.Apply) else None
        amount = getattr(modifier or instruction, "amount", 0)
        # An "it" in the amount means what was named before, if anything was.
        for_amount = copy(self) if self._it_is_named else self
        if modifier and v.is_quantified(subject, Quantifier.ALL):
            if getattr(amount, "card", None) is Named.IT and not self._it_is_named:
                problem = "An effect on all cards has one amount, so “it” cannot mean each of them."
                raise Senseless(problem, "Say “each” in place of “all”.", amount)
            fitting = self._fitting(subject, need, need.zones)
        else:
            fitting = self._fitting(subject, need.in_any_zone() if need.before_play else need)
        if v.sets_it(subject):
            self._name_it(fitting)
        for_amount._amount(amount)

    def _condition(self, condition: v.Condition) -> None:
        if isinstance(condition, v.DidSo) and not self._has_acted:
            advice = "Put both on one line, as in: may discard 1; if you do, draw 2"
            raise Senseless("Nothing comes before “you do” for it to refer to.", advice, condition)
        if isinstance(condition, v.Comparison):
            self._amount(condition.left)
            self._amount(condition.right)

    def _amount(self, amount: v.Amount) -> None:
        match amount:
            case v.PowerOf(card):
                self._fitting(card, v.POWER)
            case v.StonesOf(player):
                self._fitting(player, v.STONES)
            case v.NumberOf(cards):
                if cards.quantifier is Quantifier.TARGET:
                    problem = "Cards that are counted are not targeted."
                    raise Senseless(problem, "Remove “target”.", cards)
                self._fitting(cards, v.COUNTED)

    def _fitting(
        self, words: v.Selector, need: v.Need, unplaced: frozenset[Zone] = v.IN_A_REALM
    ) -> Kinds:
        """`unplaced` is where a phrase looks if it names no place. For an effect on whatever fits
        at the time, that is wherever it can apply: a cost applies out of play.
        """
        kinds = _described(words, unplaced) if isinstance(words, v.Phrase) else self._named(words)
        wanted = _cards(need.types, need.zones)
        if not (fitting := kinds & (wanted | _PLAYER if need.players else wanted)):
            raise need.never_met_by(words)
        return fitting

    def _named(self, name: v.Name) -> Kinds:
        match name:
            case Pinned(is_player=False):
                return _cards(v.ANY_CARD, v.ANYWHERE)
            case Named.THIS:
                return self._this
            case Named.IT if not self._it:
                advice = (
                    "Name the card on the same line, as in: tap target wonder; it gets +1 power"
                )
                raise Senseless("Nothing comes before “it” for it to refer to.", advice, name)
            case Named.IT:
                return self._it
            case Named.TOP_CARD:
                return _cards(v.ANY_CARD, frozenset([Zone.DECK]))
        return _PLAYER


def _is_tapped_or_out_of_play(words: v.Selector) -> bool:
    return isinstance(words, v.Phrase) and (
        isinstance(words.where, Zone) or Filter.TAPPED in words.filters
    )


def _described(phrase: v.Phrase, unplaced: frozenset[Zone]) -> Kinds:
    types, filters, where = phrase.types or v.ANY_CARD, phrase.filters, phrase.where
    zones = v.IN_A_REALM if where else unplaced
    for one, other in ((Filter.FRIENDLY, Filter.ENEMY), (Filter.TAPPED, Filter.UNTAPPED)):
        if {one, other} <= filters:
            problem = f"No card is both {one} and {other}."
            raise Senseless(problem, "For either, leave out both words.", phrase)
    if isinstance(where, Zone):
        zones = frozenset([where])
        if Filter.ENEMY in filters:
            problem = f"No card in your {where} is an enemy's."
            raise Senseless(problem, "Remove “enemy”, or the place.", phrase)
    if Filter.TAPPED in filters and Zone.REALM not in zones:
        raise Senseless("Only a card in a realm can be tapped.", "Remove “tapped”.", phrase)
    if phrase.power and CardType.WONDER not in types:
        raise Senseless("Only a Wonder has power.", "Remove “with power”, or say “wonder”.", phrase)
    if not (kinds := _cards(v.WONDERS if phrase.power else types, zones)):
        problem = "A spell is never in a realm, and this chapter lets nobody answer one."
        raise Senseless(problem, "Say where it is, as in: a spell in your abyss", phrase)
    return kinds
