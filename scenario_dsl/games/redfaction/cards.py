"""Puts a card's lines together, and refuses what cannot be on such a card (3)."""

from collections.abc import Sequence
from typing import Any

from lark import Token

from engine.redfaction import CardType
from engine.redfaction import vocabulary as v
from scenario_dsl.games.redfaction import sense
from scenario_dsl.games.redfaction.sense import ALIGNMENTS, CHARACTER_TYPES, ROOM_TYPES
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.nodes import Detail, Text
from scenario_dsl.table.setup import by_name, check_printed
from scenario_dsl.table.transformer import TableTransformer

Words = frozenset[str]
Described = tuple[Words, Token, Token | None]


def _phrase(quantifier: str, words: Words, noun: str, where: Token | None = None) -> v.Phrase:
    noun = v.CardType.NANO if noun == "nano" else noun.removesuffix("s")
    return v.Phrase(str(quantifier), words, str(noun), where and str(where))


class CardTransformer(TableTransformer):
    # Abilities

    def timed_line(self, label: Token, then: v.Instruction) -> Text:
        return Text(label, v.Text(v.Timing(label), then))

    def text_line(self, label: Token, change: v.Modify, condition: v.Condition | None) -> Text:
        return Text(label, v.Continuous(change, condition))

    def condition_line(
        self, label: Token, words: Words, noun: Token, moment: Token, where: Token | None
    ) -> Text:
        subject = _phrase("a", words, noun)
        return Text(label, v.PlayCondition(subject, v.Moment(moment), where and str(where)))

    def targets_line(self, label: Token, extreme: Token, measure: Token) -> Text:
        return Text(label, v.TargetingRule(extreme == "the most", str(measure)))

    def rooms_line(self, label: Token, extreme: Token, words: Words, _: Token) -> Text:
        return Text(label, v.TargetingRule(extreme == "the most", "rooms", words))

    # Objects and amounts

    def named(self, word: Token) -> v.Named:
        return v.Named(word)

    def words(self, *words: Token) -> Words:
        return frozenset(map(str, words))

    def phrase(self, quantifier: Token, described: Described) -> v.Phrase:
        return _phrase(quantifier, *described)

    def stat_of(self, stat: Token, card: v.Named) -> v.Amount:
        return v.StatOf(v.Stat(stat), card)

    def number_of(self, described: Described) -> v.Amount:
        return v.NumberOf(_phrase("each", *described))

    def is_a(self, card: v.Named, *words: Token) -> v.Condition:
        return v.IsA(card, self.words(*words))

    # Instructions

    deal = v.Deal
    heal = v.Heal

    def gets(self, cards: v.Selector, sign: Token, amount: v.Amount, stat: Token) -> v.Modify:
        return v.Modify(cards, v.Stat(stat), amount, -1 if sign == "-" else 1)

    def takes(self, cards: v.Selector, amount: v.Amount, direction: Token) -> v.Modify:
        return v.Modify(cards, v.Stat.DAMAGE, amount, -1 if direction == "less" else 1)

    def lasting(self, change: v.Modify, duration: Token | None) -> v.Modify:
        return v.Modify(**{**vars(change), "duration": v.Duration(duration or v.Duration.LASTING)})

    def set_stat(
        self, stat: Token, cards: v.Selector, amount: v.Amount, duration: Token | None
    ) -> v.Modify:
        return self.lasting(v.Modify(cards, v.Stat(stat), amount, 0), duration)

    def do(self, verb: Token, cards: v.Selector) -> v.Instruction:
        return v.Do(str(verb), cards)

    def move(self, cards: v.Selector, end: Token) -> v.Instruction:
        return v.Do(str(end), cards)

    def for_player(self, who: v.Selector | None, verb: Token, amount: v.Amount) -> v.Instruction:
        return v.ForPlayer(who or v.Named.YOU, str(verb), amount)


STATES = ("damage",)
_ROOM_STATS = ("str", "dex", "int")
_PROPERTIES = {
    CardType.ROOM: {*_ROOM_STATS, *ALIGNMENTS, *ROOM_TYPES},
    CardType.CHARACTER: {*_ROOM_STATS, "con", "attacks", *CHARACTER_TYPES},
}
_IN_A_ROOM = {"effect", "text", "on entry", "on pass", "on fail", "on exit"}
_LINES = {
    CardType.ROOM: {*_IN_A_ROOM, "on build"},
    CardType.CHARACTER: {"targets"},
    CardType.EVENT: {"effect"},
    CardType.INTERRUPT: {"effect", "condition"},
    CardType.NANO: _IN_A_ROOM,
}


def define(name: Token, details: Sequence[Detail], lines: Sequence[Any] = ()) -> v.CardDefinition:
    check_printed(name, details, STATES, "room, character, event, interrupt or nano enhancement")
    facts = by_name(details, ("words",))
    kind = CardType.NANO if facts["type"] == "nano" else CardType(facts["type"])
    _check(kind, details, lines)
    sense.check(kind, list(lines))
    stats = {v.Stat(stat): facts[stat] for stat in (*_ROOM_STATS, "con") if stat in facts}
    room_stat = next(iter(stats), None) if kind is CardType.ROOM else None
    abilities = [line.ability for line in lines]
    targeting = [rule for rule in abilities if isinstance(rule, v.TargetingRule)]
    attacks = facts.get("attacks", ("neutral",) if targeting else ())
    if targeting[1:] or (targeting and attacks != ("neutral",)):
        raise Mistake(
            lines[-1].label, "Only a Neutral character has a targeting rule, and just one."
        )
    return v.CardDefinition(
        plain(name),
        kind,
        frozenset(facts.get("words", ())),
        attacks,
        ((v.Stat.CHECK, stats[room_stat]),) if room_stat else tuple(stats.items()),
        room_stat,
        tuple(text for text in abilities if isinstance(text, v.Text)),
        tuple(text for text in abilities if isinstance(text, v.Continuous)),
        tuple(text for text in abilities if isinstance(text, v.PlayCondition)),
        targeting[0] if targeting else None,
    )


def _check(kind: CardType, details: Sequence[Detail], lines: Sequence[Any]) -> None:
    for detail in details:
        if detail.name != "type" and detail.place not in _PROPERTIES.get(kind, ()):
            is_alignment = kind is CardType.CHARACTER and detail.place in ALIGNMENTS
            advice = f"Write: attacks {detail.place}" if is_alignment else "Remove it."
            raise Mistake(
                detail.place, f"“{detail.place}” is not printed on this type of card.", advice
            )
    for group, what in ((_ROOM_STATS, "check"), (ALIGNMENTS, "alignment")):
        given = [detail.place for detail in details if detail.place in group]
        if kind is CardType.ROOM and given[1:]:
            raise Mistake(given[1], f"A room has one {what}.", "Keep one of them.")
    for line in (line for line in lines if line.label not in _LINES[kind]):
        advice = f"Its lines can be: {', '.join(sorted(_LINES[kind]))}."
        raise Mistake(line.label, f"This type of card has no `{line.label}:` line.", advice)
