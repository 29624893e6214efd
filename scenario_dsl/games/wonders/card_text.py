"""From a card's lines to the engine's vocabulary, which does the checking."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from lark import Token

from engine.wonders import validation
from engine.wonders import vocabulary as v
from scenario_dsl.syntax import (
    TEXT_IGNORED,
    AbilityLine,
    Detail,
    Details,
    Mistake,
    ScenarioTransformer,
    plain,
)
from scenario_dsl.table import ability_lines_in, by_name, check_printed, said_at, without_a_reader

#: A modifier, and what it is on.
Lasting = tuple[v.Selector, v.Modifier]
STATES = ("tapped", "counters", TEXT_IGNORED)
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


def define(
    name: Token, details: Sequence[Detail], lines: Sequence[Any] = (), species: Collection[str] = ()
) -> v.CardDefinition:
    unread, lines = without_a_reader(name, lines, "Wonders of the First"), ability_lines_in(lines)
    check_printed(name, details, STATES, "wonder, land, item or spell")
    facts = by_name(details, ("keywords", "keyword"))
    kind = v.CardType(facts["type"])
    for detail in details:
        keyword = _keyword(detail.value) if detail.name.startswith("keyword") else None
        with said_at(detail.place):
            validation.check_printed_on(kind, keyword or detail.name)
    words = [plain(word) for word in (*facts.get("keywords", ()), *facts.get("keyword", ()))]
    card = v.CardDefinition(
        plain(name),
        kind,
        facts.get("cost", 0),
        facts.get("power", 0),
        plain(facts["orbital"]) if "orbital" in facts else None,
        "core" in facts,
        frozenset(filter(None, map(_keyword, words))),
        tuple(word for word in words if not _keyword(word)),
        tuple(line.ability for line in lines),
    )
    with said_at(name, lines):
        validation.validated(card)
    return replace(card, abilities=(*card.abilities, *unread))


def _keyword(word: str) -> v.Keyword | None:
    """None for one that the chapter does not show."""
    return next((keyword for keyword in v.Keyword if keyword == plain(word).lower()), None)


def one_to_seven(number: Token, what: str) -> int:
    with said_at(number):
        validation.check_number(int(number), what)
    return int(number)


class CardTextTransformer(ScenarioTransformer):
    # Abilities

    def effect_line(self, label: Token, then: v.Instruction) -> AbilityLine:
        return AbilityLine(label, v.SpellEffect(then))

    def trigger_line(self, label: Token, then: v.Instruction) -> AbilityLine:
        return AbilityLine(label, v.Triggered(v.When(_MOMENTS[label]), then))

    def round_line(self, label: Token, number: Token, then: v.Instruction) -> AbilityLine:
        when = v.When(_MOMENTS[label], round=one_to_seven(number, "round"))
        return AbilityLine(label, v.Triggered(when, then))

    def activated_line(
        self, label: Token, details: Details | None, then: v.Instruction
    ) -> AbilityLine:
        paid = by_name(details or ())
        words = {word for cost in paid for word in cost.split()}
        if "action" in words and ("free" in words or label == "harvest"):
            problem = "This ability cannot both be free and take an action."
            raise Mistake(label, problem, "Remove “action”.")
        costs = v.Costs(
            tap="tap" in words,
            sacrifice="sacrifice" in words,
            energy=paid.get("pay", 0),
            discard=paid.get("discard", 0),
            free="free" in words,
        )
        return AbilityLine(label, v.Activated(costs, then, harvest=label == "harvest"))

    text_line = AbilityLine

    def triggered(self, subject: v.Selector, happening: Token, then: v.Instruction) -> v.Ability:
        return v.Triggered(v.When(_MOMENTS[happening], subject), then)

    def replacement(self, subject: v.Selector, would: Token, then: v.Instruction) -> v.Ability:
        return v.Replacement(v.Would(subject, v.Happening(would)), then)

    def continuous(self, lasting: Lasting, condition: v.Condition | None) -> v.Ability:
        return v.Continuous(*lasting, condition)

    def judges_instruction(self, label: Token, text: v.Instruction) -> v.Instruction:
        with said_at(label):
            return validation.validated_by_hand(text)

    # Objects and amounts

    fixed_name = v.Named

    def phrase(
        self,
        quantifier: Token | None,
        filters: tuple[Token, ...] | None,
        orbital: Token | None,
        nouns: tuple[Token, ...],
        where: v.Where | None,
        power: tuple[Token, int] | None,
    ) -> v.Phrase:
        return v.Phrase(
            v.Quantifier(quantifier or "all"),
            frozenset(map(v.Filter, filters or ())),
            plain(orbital) if orbital else None,
            frozenset(() if "card" in nouns else map(v.CardType, nouns)),
            where,
            (str(power[0]), power[1]) if power else None,
        )

    def own_zone(self, words: Token) -> v.Zone:
        return v.Zone(words.removeprefix("in your "))

    def here(self) -> v.Nearby:
        return v.Nearby.HERE

    def adjacent(self) -> v.Nearby:
        return v.Nearby.ADJACENT

    def realm_number(self, word: Token, number: Token) -> int:
        return one_to_seven(number, "realm")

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

    def apply(self, lasting: Lasting, duration: Token | None) -> v.Instruction:
        return v.Apply(*lasting, v.Duration(duration or v.Duration.LASTING))

    def for_player(self, who: v.Name | None, verb: Token, amount: v.Amount) -> v.Instruction:
        return (v.Draw if verb == "draw" else v.Discard)(who or v.Named.YOU, amount)

    def gain(self, who: v.Name | None, amount: v.Amount, what: Token) -> v.Instruction:
        return v.Gain(who or v.Named.YOU, amount, v.Resource(what))

    def do(self, verb: Token, cards: v.Selector) -> v.Instruction:
        return v.Do(v.Verb(verb), cards)

    def put_counters(self, count: Token | None, value: int, cards: v.Selector) -> v.Instruction:
        return v.PutCounters(int(count or 1), value, cards)

    def play_card(self, card: v.Selector, free: object, as_from_hand: object) -> v.Instruction:
        return v.PlayCard(card, bool(free), bool(as_from_hand))

    # What lasts

    def gets_power(self, subject: v.Selector, sign: Token, amount: v.Amount) -> Lasting:
        return subject, v.Modifier(v.Trait.POWER, amount, -1 if sign == "-" else 1)

    def power_equals(self, subject: v.Selector, amount: v.Amount) -> Lasting:
        return subject, v.Modifier(v.Trait.POWER_EQUALS, amount)

    def costs_more(self, subject: v.Selector, amount: Token, direction: Token) -> Lasting:
        return subject, v.Modifier(v.Trait.COST, int(amount), -1 if direction == "less" else 1)

    def nullify(self, subject: v.Selector) -> Lasting:
        return subject, v.Modifier(v.Trait.NULLIFIED)

    def cannot_attack(self, subject: v.Selector, realm: v.RealmName | None) -> Lasting:
        return subject, v.Modifier(v.Trait.CANNOT_ATTACK, realm=realm)

    def gets_keyword(self, subject: v.Selector, keyword: Token) -> Lasting:
        with said_at(keyword):
            validation.check_gained(v.Keyword(keyword))
        return subject, v.Modifier(v.Trait.KEYWORD, keyword=v.Keyword(keyword))

    def is_stone(self, subject: v.Selector) -> Lasting:
        return subject, v.Modifier(v.Trait.STONE)

    def has_link(self, subject: v.Selector, orbital: Token) -> Lasting:
        return subject, v.Modifier(v.Trait.LINK, orbital=plain(orbital))

    def plays_from_deck(self, subject: v.Selector) -> Lasting:
        return subject, v.Modifier(v.Trait.PLAYS_FROM_DECK)
