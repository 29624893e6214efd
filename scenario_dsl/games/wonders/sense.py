"""Refuses an ability line that could never do what it says, on the card that has it."""

from copy import copy
from itertools import product

from engine.kernel import parts_of
from engine.wonders import ANY_CARD, ANYWHERE, OUT_OF_PLAY, REALM, Need, names_anew, scope
from engine.wonders import vocabulary as v
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.table.nodes import Text

#: All that some words could mean: each a type of card and its zone, or None for a player.
Sorts = frozenset[tuple[v.CardType, str] | None]
_PLAYER: Sorts = frozenset([None])
_PLAYERS = (v.Named.YOU, v.Named.OPPONENT, v.Named.PLAYERS)
_CHOSEN = (v.Quantifier.TARGET, v.Quantifier.ONE)


def _cards(types: frozenset[v.CardType], zones: frozenset[str]) -> Sorts:
    return frozenset(product(types, zones)) - {(v.CardType.SPELL, "realm")}


def check(kind: v.CardType, line: Text) -> None:
    _Reader(kind, line).ability(line.ability)


class _Reader:
    """Reads a line in order, keeping what its pronouns could mean so far."""

    def __init__(self, kind: v.CardType, line: Text) -> None:
        self._kind, self._label = kind, line.label
        self._this = _cards(frozenset([kind]), ANYWHERE)
        self._it: Sorts = frozenset() if kind is v.CardType.SPELL else self._this
        self._it_is_named = self._has_acted = False

    def _name_it(self, sorts: Sorts) -> None:
        """By the time that later words refer to a card, it may have moved."""
        types = frozenset(sort[0] for sort in sorts if sort)
        self._it, self._it_is_named = _cards(types, ANYWHERE) | (sorts & _PLAYER), True

    def _refuse_if(self, fault: object, problem: str, advice: str) -> None:
        if fault:
            raise Mistake(self._label, problem, advice)

    def ability(self, ability: v.Ability) -> None:
        self._refuse_if(
            self._kind is v.CardType.SPELL and any(map(_says_here, parts_of(ability))),
            "A spell is in no realm, so its text cannot say “here”.",
            "Name the realm, as in: in realm 2",
        )
        match ability:
            case v.Continuous():
                self._continuous(ability)
                return
            case v.Triggered(moment, _, round_, subject):
                self._refuse_if(
                    (moment, round_) == (v.Moment.ROUND_START, 1),
                    "No card is in play as round 1 starts, so this could never trigger.",
                    "Give a later round, or write: on play: …",
                )
                if subject:
                    self._watch(subject, moment)
            case v.Replacement(subject, would):
                self._watch(subject, would)
        assert isinstance(ability, v.Effect | v.Triggered | v.Activated | v.Replacement)
        self._instruction(ability.then)

    def _continuous(self, text: v.Continuous) -> None:
        subject, need = text.lasting.subject, scope.TRAITS[text.lasting.trait]
        self._refuse_if(
            getattr(subject, "quantifier", None) in _CHOSEN or subject is v.Named.IT,
            "Text that always applies cannot single out a card.",
            "Say “this”, “you” or “all …”, or make it a triggered or activated ability.",
        )
        self._refuse_if(
            any(part is v.Named.TOP_CARD for part in parts_of(text)),
            "Text that always applies cannot read a card that lies face down in a deck.",
            "Make it a triggered or activated ability.",
        )
        self._refuse_if(
            self._kind is v.CardType.SPELL and subject is not v.Named.THIS,
            "A spell never stays in a realm, so its text can change only its own cost.",
            "Write: effect: all cards in your hand cost 1 less this round",
        )
        self._it = self._standing(subject, need)
        self._amount(text.lasting.amount)
        if text.condition:
            self._condition(text.condition)

    def _standing(self, subject: v.Selector, need: Need) -> Sorts:
        """The subject of an effect on whatever fits at the time. A cost applies out of play."""
        return self._fitting(self._sorts(subject, need.zones), need)

    def _watch(self, subject: v.Selector, happening: str) -> None:
        need = scope.WATCHED[happening]
        self._refuse_if(
            subject in (v.Named.IT, v.Named.TOP_CARD)
            or getattr(subject, "quantifier", None) is v.Quantifier.TARGET,
            "Text that waits for something cannot single out a card beforehand.",
            f"Write, say: {need.example}, …",
        )
        if isinstance(subject, v.Phrase) and happening is v.Moment.PLAY:
            self._refuse_if(
                subject.where in OUT_OF_PLAY or "tapped" in subject.filters,
                "A card that has just been played is untapped, and no longer where it came from.",
                f"Write, say: {need.example}, …",
            )
        self._name_it(self._standing(subject, need))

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
            case v.Instruction():
                self._act(instruction)
        self._has_acted = True

    def _act(self, instruction: v.Instruction) -> None:
        if not (found := scope.object_of(instruction)):
            return
        subject, need = found
        lasting = instruction.lasting if isinstance(instruction, v.Apply) else None
        amount = getattr(lasting or instruction, "amount", 0)
        earlier = copy(self) if self._it_is_named else self
        if lasting and getattr(subject, "quantifier", None) is v.Quantifier.ALL:
            self._refuse_if(
                getattr(amount, "card", None) is v.Named.IT and not self._it_is_named,
                "An effect on all cards has one amount, so “it” cannot mean each of them.",
                "Say “each” in place of “all”.",
            )
            fitting = self._standing(subject, need)
        else:
            need = need._replace(zones=ANYWHERE) if need.waits else need
            fitting = self._fitting(self._sorts(subject), need)
        if names_anew(subject):
            self._name_it(fitting)
        earlier._amount(amount)

    def _condition(self, condition: v.Condition) -> None:
        self._refuse_if(
            isinstance(condition, v.DidSo) and not self._has_acted,
            "Nothing comes before “you do” for it to refer to.",
            "Put both on one line, as in: may discard 1; if you do, draw 2",
        )
        if isinstance(condition, v.Comparison):
            self._amount(condition.left)
            self._amount(condition.right)

    def _amount(self, amount: v.Amount) -> None:
        match amount:
            case v.PowerOf(card):
                self._fitting(self._sorts(card), scope.POWER)
            case v.StonesOf(player):
                self._fitting(self._sorts(player), scope.STONES)
            case v.NumberOf(cards):
                self._refuse_if(
                    cards.quantifier is v.Quantifier.TARGET,
                    "Cards that are counted are not targeted.",
                    "Remove “target”.",
                )
                self._fitting(self._sorts(cards), scope.COUNTED)

    def _fitting(self, sorts: Sorts, need: Need) -> Sorts:
        fitting = sorts & (_cards(need.types, need.zones) | (_PLAYER if need.players else set()))
        self._refuse_if(
            not fitting,
            f"Only {need.what} can {need.verb}, and these words can never mean one.",
            f"Write, say: {need.example}",
        )
        return frozenset(fitting)

    def _sorts(self, words: v.Selector, unplaced: frozenset[str] = REALM) -> Sorts:
        """`unplaced` is where a phrase looks if it names no place."""
        if isinstance(words, v.Phrase):
            return self._described(words, unplaced)
        self._refuse_if(
            words is v.Named.IT and not self._it,
            "Nothing comes before “it” for it to refer to.",
            "Name the card on the same line, as in: tap target wonder; it gets +1 power",
        )
        if words in _PLAYERS:
            return _PLAYER
        own = {v.Named.THIS: self._this, v.Named.IT: self._it}
        return own.get(words) or _cards(ANY_CARD, frozenset(["deck"]))

    def _described(self, phrase: v.Phrase, unplaced: frozenset[str]) -> Sorts:
        types, filters, where = phrase.types or ANY_CARD, phrase.filters, phrase.where
        zones = frozenset([str(where)]) if where in OUT_OF_PLAY else REALM if where else unplaced
        for one, other in (("friendly", "enemy"), ("tapped", "untapped")):
            problem = f"No card is both {one} and {other}."
            self._refuse_if({one, other} <= filters, problem, "For either, leave out both words.")
        self._refuse_if(
            "enemy" in filters and where in OUT_OF_PLAY,
            f"No card in your {where} is an enemy's.",
            "Remove “enemy”, or the place.",
        )
        self._refuse_if(
            "tapped" in filters and "realm" not in zones,
            "Only a card in a realm can be tapped.",
            "Remove “tapped”.",
        )
        self._refuse_if(
            phrase.power and v.CardType.WONDER not in types,
            "Only a Wonder has power.",
            "Remove “with power”, or say “wonder”.",
        )
        sorts = _cards(scope.WONDERS if phrase.power else types, zones)
        self._refuse_if(
            not sorts,
            "A spell is never in a realm, and this chapter lets nobody answer one.",
            "Say where it is, as in: a spell in your abyss",
        )
        return sorts


def _says_here(part: object) -> bool:
    is_ban = isinstance(part, v.Lasting) and part.trait is v.Trait.CANNOT_ATTACK
    return any(getattr(part, field, None) == "here" for field in ("where", "to", "detail" * is_ban))
