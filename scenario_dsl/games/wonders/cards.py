"""Puts a card's lines together, and refuses what cannot be on such a card."""

from collections.abc import Sequence
from typing import Any

from lark import Token

from engine.wonders import ROUNDS
from engine.wonders import vocabulary as v
from scenario_dsl.games.wonders import sense
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.nodes import Detail, Text
from scenario_dsl.table.setup import by_name, check_printed
from scenario_dsl.table.transformer import Details, TableTransformer

Where = str | int
_MOMENTS = {moment.lower(): moment for moment in v.Moment} | {
    "on round": v.Moment.ROUND_START,
    "end of round": v.Moment.ROUND_END,
    "attacks": v.Moment.ATTACK,
    "is played": v.Moment.PLAY,
    "is destroyed": v.Moment.DESTROYED,
    "seizes a stone": v.Moment.SEIZE,
    "at end of turn": v.Moment.TURN_END,
    "at end of battle": v.Moment.END_OF_BATTLE,
    "at end of round": v.Moment.ROUND_END,
    "at next round start": v.Moment.ROUND_START,
}


def one_to_seven(number: Token | int, place: Token, what: str) -> int:
    if not 1 <= int(number) <= ROUNDS:
        raise Mistake(place, f"The {what}s run from 1 to {ROUNDS}.")
    return int(number)


class CardTransformer(TableTransformer):
    # Abilities

    def effect_line(self, label: Token, then: v.Instruction) -> Text:
        return Text(label, v.Effect(then))

    def trigger_line(self, label: Token, then: v.Instruction) -> Text:
        return Text(label, v.Triggered(_MOMENTS[label], then))

    def round_line(self, label: Token, number: Token, then: v.Instruction) -> Text:
        return Text(
            label, v.Triggered(_MOMENTS[label], then, one_to_seven(number, number, "round"))
        )

    def activated_line(self, label: Token, costs: Details | None, then: v.Instruction) -> Text:
        paid = by_name(costs or ())
        words = {word for cost in paid for word in cost.split()}
        if "action" in words and ("free" in words or label == "harvest"):
            problem = "This ability cannot both be free and take an action."
            raise Mistake(label, problem, "Remove “action”.")
        ability = v.Activated(
            then,
            tap="tap" in words,
            sacrifice="sacrifice" in words,
            energy=paid.get("pay", 0),
            discard=paid.get("discard", 0),
            free="free" in words,
            harvest=label == "harvest",
        )
        return Text(label, ability)

    def text_line(self, label: Token, ability: v.Ability) -> Text:
        return Text(label, ability)

    def triggered(self, subject: v.Selector, happening: Token, then: v.Instruction) -> v.Ability:
        return v.Triggered(_MOMENTS[happening], then, subject=subject)

    def replacement(self, subject: v.Selector, would: Token, then: v.Instruction) -> v.Ability:
        return v.Replacement(subject, str(would), then)

    continuous = v.Continuous

    # Objects and amounts

    def named(self, word: Token) -> v.Named:
        return v.Named(word)

    def phrase(
        self,
        quantifier: Token | None,
        filters: tuple[Token, ...],
        orbital: Token | None,
        nouns: tuple[Token, ...],
        where: Where | None,
        power: tuple[Token, int] | None,
    ) -> v.Phrase:
        return v.Phrase(
            v.Quantifier(quantifier or "all"),
            frozenset(map(str, filters)),
            orbital and plain(orbital),
            frozenset(() if "card" in nouns else map(v.CardType, nouns)),
            where,
            power and (str(power[0]), power[1]),
        )

    def own_zone(self, words: Token) -> str:
        return words.removeprefix("in your ")

    def here(self) -> str:
        return "here"

    def adjacent(self) -> str:
        return "adjacent"

    def realm_number(self, word: Token, number: Token) -> int:
        return one_to_seven(number, number, "realm")

    round_number = v.RoundNumber
    number_of = v.NumberOf
    power_of = v.PowerOf
    stones_of = v.StonesOf
    took_last_turn = v.TookLastTurn
    did_so = v.DidSo

    # Instructions

    move = v.Move
    add_stone = v.AddStone
    start_attack = v.StartAttack

    def delayed(self, moment: Token, then: v.Instruction) -> v.Instruction:
        return v.Later(_MOMENTS[moment], then)

    def apply(self, lasting: v.Lasting, duration: Token | None) -> v.Instruction:
        return v.Apply(lasting, v.Duration(duration or v.Duration.LASTING))

    def for_player(self, who: v.Named | None, verb: Token, amount: v.Amount) -> v.Instruction:
        return v.ForPlayer(who or v.Named.YOU, str(verb), amount)

    def gain(self, who: v.Named | None, amount: v.Amount, what: Token) -> v.Instruction:
        return self.for_player(who, what, amount)

    def do(self, verb: Token, cards: v.Selector) -> v.Instruction:
        return v.Do(str(verb), cards)

    def put_counters(self, count: Token | None, value: int, cards: v.Selector) -> v.Instruction:
        return v.PutCounters(int(count or 1), value, cards)

    def play_card(self, card: v.Selector, free: Any, as_from_hand: Any) -> v.Instruction:
        return v.PlayCard(card, bool(free), bool(as_from_hand))

    # What lasts

    def gets_power(self, subject: v.Selector, sign: Token, amount: v.Amount) -> v.Lasting:
        return v.Lasting(subject, v.Trait.POWER, amount, -1 if sign == "-" else 1)

    def power_equals(self, subject: v.Selector, amount: v.Amount) -> v.Lasting:
        return v.Lasting(subject, v.Trait.POWER_EQUALS, amount)

    def costs_more(self, subject: v.Selector, amount: Token, direction: Token) -> v.Lasting:
        return v.Lasting(subject, v.Trait.COST, int(amount), -1 if direction == "less" else 1)

    def nullify(self, subject: v.Selector) -> v.Lasting:
        return v.Lasting(subject, v.Trait.NULLIFIED)

    def cannot_attack(self, subject: v.Selector, where: Where | None) -> v.Lasting:
        return v.Lasting(subject, v.Trait.CANNOT_ATTACK, detail=where)

    def gets_keyword(self, subject: v.Selector, keyword: Token) -> v.Lasting:
        if keyword == v.Keyword.ATTUNED:
            advice = 'Put it on the first line, as in: card "Wisp": wonder, attuned'
            raise Mistake(keyword, "Attuned can only be printed on a card.", advice)
        return v.Lasting(subject, v.Trait.KEYWORD, detail=v.Keyword(keyword))

    def is_stone(self, subject: v.Selector) -> v.Lasting:
        return v.Lasting(subject, v.Trait.STONE)

    def has_link(self, subject: v.Selector, orbital: Token) -> v.Lasting:
        return v.Lasting(subject, v.Trait.LINK, detail=plain(orbital))

    def plays_from_deck(self, subject: v.Selector) -> v.Lasting:
        return v.Lasting(subject, v.Trait.PLAYS_FROM_DECK)


STATES = ("tapped", "counters")


def define(name: Token, details: Sequence[Detail], lines: Sequence[Any] = ()) -> v.CardDefinition:
    check_printed(name, details, STATES, "wonder, land, item or spell")
    facts = by_name(details, ("keywords", "keyword"))
    kind = v.CardType(facts["type"])
    for detail in details:
        if detail.name == "power" and kind is not v.CardType.WONDER:
            raise Mistake(detail.place, "Only a Wonder has power.")
        in_battle = str(detail.value).lower() in (v.Keyword.FLYING, v.Keyword.DEATHSTRIKE)
        if detail.name.startswith("keyword") and in_battle and kind is not v.CardType.WONDER:
            problem = "Only a Wonder battles, so only a Wonder can use this keyword."
            raise Mistake(detail.place, problem, "To give it, write: friendly wonders get flying")
    for line in lines:
        _check_line(kind, line)
        sense.check(kind, line)
    undefined = [plain(word) for word in facts.get("keyword", ())]
    shown = [word.lower() for word in undefined if word.lower() in list(v.Keyword)]
    return v.CardDefinition(
        plain(name),
        kind,
        facts.get("cost", 0),
        facts.get("power", 0),
        facts.get("orbital") and plain(facts["orbital"]),
        "core" in facts,
        frozenset(map(v.Keyword, (*facts.get("keywords", ()), *shown))),
        tuple(word for word in undefined if word.lower() not in shown),
        tuple(line.ability for line in lines),
    )


def _check_line(kind: v.CardType, line: Any) -> None:
    ability = line.ability
    own_cost = isinstance(ability, v.Continuous) and ability.lasting.trait is v.Trait.COST
    if kind is v.CardType.SPELL and not isinstance(ability, v.Effect) and not own_cost:
        raise Mistake(
            line.label, "A spell never stays in a realm.", "Write what it does: effect: …"
        )
    if kind is not v.CardType.SPELL and isinstance(ability, v.Effect):
        advice = "For what it does as it is played, write: on play: …"
        raise Mistake(line.label, "Only a spell has an `effect:` line.", advice)
