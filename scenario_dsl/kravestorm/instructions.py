"""Builds instructions, and the ability lines that hold them."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Happening, Instruction, Named, Selector, Verb
from scenario_dsl.kravestorm.nodes import Text
from scenario_dsl.kravestorm.phrases import (
    STATS,
    ZONES,
    PhraseBuilder,
    filtered,
    keyword_of,
    position_of,
    stat_named_in,
)
from scenario_dsl.syntax.mistakes import Mistake

_HAPPENINGS = {happening.lower(): happening for happening in Happening} | {
    "produces": Happening.PRODUCES,
    "draw": Happening.DRAWS,
    "discard": Happening.DISCARDS,
    "starts": Happening.TURN_STARTS,
    "ends": Happening.TURN_ENDS,
}
_DECREES = {decree.lower(): decree for decree in v.Decree}
_DAMAGE = {kind.lower(): kind for kind in v.Damage}
_TURNINGS = {
    "exhaust": v.Position.EXHAUSTED,
    "waste": v.Position.WASTED,
    "overdose": v.Position.OVERDOSED,
}
#: After a cost, these are the next property with its comma forgotten, not a type of Nekthar.
_NOT_NEKTHAR = {"hp", "attack", "barrier", "species", "produces", *map(str.lower, v.Keyword)}
Range = tuple[int | None, int | None, Token]


def _negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else v.Scaled(amount, times=-1)


def _overrides(verb: str, prohibition: Token | None) -> bool:
    if prohibition and not prohibition.split()[-1].startswith(verb.rstrip("ey")):
        raise Mistake(prohibition, f"“{prohibition}” would not stop the instruction to {verb}.")
    return prohibition is not None


def _in_turn(parts: tuple[Instruction, ...]) -> Instruction:
    return parts[0] if len(parts) == 1 else v.Group(parts)


def _rows(rows: tuple[tuple[Range, Any], ...]) -> tuple[v.Row, ...]:
    built = {v.Row(low, high, then): place for (low, high, place), then in rows}
    for one, other in combinations(built, 2):
        ends = (one.low, one.high, other.low, other.high)
        if any(end is not None and one.covers(end) and other.covers(end) for end in ends):
            raise Mistake(built[other], "This range overlaps an earlier one.")
    return tuple(built)


class InstructionBuilder(PhraseBuilder):
    # Costs

    def nekthar_part(self, count: Token, kind: Token | None) -> tuple[Token, str]:
        if kind and kind.lower() in _NOT_NEKTHAR:
            raise Mistake(kind, f"“{kind}” is not a type of Nekthar.", "Put a comma before it.")
        return count, kind.capitalize() if kind else v.GENERIC

    def nekthar(self, *parts: tuple[Token, str]) -> v.Nekthar:
        amounts: Counter[str] = Counter()
        xs = [(count, kind) for count, kind in parts if count.type == "X"]
        if len(xs) > 1:
            raise Mistake(xs[1][0], "A cost can have only one X.")
        for count, kind in parts:
            amounts[kind] += int(count) if count.type == "NUMBER" else 0
        return v.Nekthar(tuple((+amounts).items()), xs[0][1] if xs else None)

    def costs(self, *costs: dict[str, Any]) -> v.Costs:
        whole: dict[str, Any] = {}
        for name, cost in (item for part in costs for item in part.items()):
            if name == "pay" and name in whole:
                amounts = Counter(dict(whole[name].amounts)) + Counter(dict(cost.amounts))
                x = cost.x if whole[name].x is None else whole[name].x
                whole[name] = v.Nekthar(tuple(amounts.items()), x)
            else:
                whole[name] = (
                    cost if isinstance(cost, bool) or name == "pay" else whole.get(name, 0) + cost
                )
        return v.Costs(**whole)

    def cost_exhaust(self) -> dict[str, Any]:
        return {"exhaust": True}

    def cost_pay(self, nekthar: v.Nekthar) -> dict[str, Any]:
        return {"pay": nekthar}

    def cost_discard(self, count: Token) -> dict[str, Any]:
        return {"discard": int(count)}

    def cost_bury(self, count: Token) -> dict[str, Any]:
        return {"bury": int(count)}

    def cost_lose_hp(self, count: Token) -> dict[str, Any]:
        return {"lose_hp": int(count)}

    def cost_destroy(self, _: Named) -> dict[str, Any]:
        return {"destroy_this": True}

    # Ability lines

    def effect_line(self, label: Token, then: Instruction) -> Text:
        return Text(label, (v.Mode(then),))

    def mode_line(self, label: Token, number: Token, then: Instruction) -> Text:
        return Text(label, (v.Mode(then, int(number)),))

    def gamma_line(self, label: Token, costs: v.Costs | None, then: Instruction) -> Text:
        return Text(label, (v.Activated(costs or v.Costs(), then, gamma=True),))

    def ethos_line(self, label: Token, *parts: Any) -> Text:
        category = v.Ethos(label.title())
        keywords = [v.EthosKeyword(category, keyword_of(p)) for p in parts if isinstance(p, Token)]
        rest = tuple(part for part in parts if not isinstance(part, Token))
        return Text(label, (*keywords, *([v.EthosText(category, _in_turn(rest))] if rest else [])))

    def side_effect_line(self, label: Token, then: Instruction) -> Text:
        return Text(label, (v.SideEffect(then),))

    def standing_line(self, label: Token, abilities: tuple[v.Ability, ...]) -> Text:
        return Text(label, abilities)

    def cost_line(self, label: Token, costs: v.Costs) -> Text:
        return Text(label, additional_costs=costs)

    def continuous(self, text: v.Apply, condition: v.Condition | None) -> list[v.Continuous]:
        return [v.Continuous(text.subject, modifier, condition) for modifier in text.modifiers]

    def continuous_while(self, condition: v.Condition, text: v.Apply) -> list[v.Continuous]:
        return self.continuous(text, condition)

    def continuous_text(self, *parts: list[v.Continuous]) -> tuple[v.Ability, ...]:
        return tuple(ability for part in parts for ability in part)

    def activated(self, costs: v.Costs, then: Instruction) -> tuple[v.Ability, ...]:
        return (v.Activated(costs, then),)

    def triggered(self, when: v.When, then: Instruction) -> tuple[v.Ability, ...]:
        return (v.Triggered(when, then),)

    def replacement(
        self, subject: Selector, would: Token, then: Instruction
    ) -> tuple[v.Ability, ...]:
        happening = _HAPPENINGS[would.replace("be ", "is ")]
        return (v.Replacement(v.When(happening, subject), then),)

    def keyword_text(self, *keywords: Token) -> tuple[v.Ability, ...]:
        return tuple(v.EthosKeyword(v.Ethos.PERMANENT, keyword_of(word)) for word in keywords)

    def event(self, subject: Selector, happening: Token) -> v.When:
        return v.When(_HAPPENINGS[happening], subject)

    def your_turn(self, edge: Token) -> v.When:
        return v.When(_HAPPENINGS[edge], Named.YOU)

    def their_turn(self, edge: Token) -> v.When:
        return v.When(_HAPPENINGS[edge], v.Phrase(v.Noun.OPPONENT))

    def any_turn(self, edge: Token) -> v.When:
        return v.When(_HAPPENINGS[edge])

    # Instructions that govern others

    def instructions(self, *parts: Instruction) -> Instruction:
        return _in_turn(parts)

    def at_once(self, *parts: Instruction) -> v.Group:
        return v.Group(parts, at_once=True)

    def may(self, then: Instruction) -> v.May:
        return v.May(then)

    def if_then(self, condition: v.Condition, *branches: Instruction) -> v.If:
        return v.If(condition, *branches)

    def if_done(self, *branches: Instruction) -> v.If:
        return v.If(None, *branches)

    def later(self, when: v.When, then: Instruction) -> v.Later:
        return v.Later(when, then)

    def after_the_attack(self) -> v.When:
        return v.When(Happening.ATTACK_ENDS)

    def at_end_of_turn(self) -> v.When:
        return v.When(Happening.TURN_ENDS)

    def when(self, when: v.When) -> v.When:
        return when

    def roll_table(self, *rows: tuple[Range, Instruction]) -> v.RollDie:
        return v.RollDie(_rows(rows))

    def status_roll(self, *rows: tuple[Range, v.Position]) -> v.RollDie:
        return v.RollDie(_rows(rows), status=True)

    def row(self, results: Range, then: Instruction) -> tuple[Range, Instruction]:
        return results, then

    def status_row(self, results: Range, position: Token) -> tuple[Range, v.Position]:
        return results, position_of(position)

    def range(self, low: Token, high: Token | None) -> Range:
        if int(high or low) < int(low):
            raise Mistake(low, "The lower number comes first.", f"Did you mean {high}-{low}?")
        return int(low), int(high or low), low

    def range_up(self, low: Token) -> Range:
        return int(low), None, low

    def range_down(self, high: Token) -> Range:
        return None, int(high), high

    # Verbs

    def overriding(self, prohibition: Token) -> Token:
        return prohibition

    def deal(self, amount: Amount, subject: Selector, spillover: Token | None) -> v.Deal:
        return v.Deal(amount, subject, spillover=bool(spillover))

    def deal_divided(self, amount: Amount, subject: Selector) -> v.Deal:
        return v.Deal(amount, subject, divided=True)

    def recoil(self, amount: Amount) -> v.Do:
        return v.Do(Verb.RECOIL, Named.THIS, amount)

    def lose_hp(self, subject: Selector, amount: Amount) -> v.Do:
        return v.Do(Verb.LOSE_HP, subject, amount)

    def heal(self, subject: Selector, amount: Amount, overriding: Token | None) -> v.Do:
        return v.Do(Verb.HEAL, subject, amount, _overrides("heal", overriding))

    def do(self, verb: Token, subject: Selector, overriding: Token | None) -> v.Do:
        return v.Do(Verb[verb.split()[0].upper()], subject, overriding=_overrides(verb, overriding))

    def return_card(self, subject: Selector, *rest: Any) -> v.Do:
        return v.Do(Verb.RETURN, subject, overriding=_overrides("return", rest[-1]))

    def turn_card(self, verb: Token, subject: Selector, overriding: Token | None) -> v.Turn:
        return v.Turn(subject, _TURNINGS[verb], _overrides(verb, overriding))

    def ready_card(self, subject: Selector, overriding: Token | None) -> v.Turn:
        return v.Turn(subject, v.Position.READY, _overrides("ready", overriding))

    def deploy(self, subject: Selector, position: Token | None) -> v.Deploy:
        return v.Deploy(subject, position_of(position or "ready"))

    def move(self, subject: Selector, destination: tuple[v.Zone, bool]) -> v.Move:
        return v.Move(subject, *destination)

    def destination(self, *parts: Any) -> tuple[v.Zone, bool]:
        if ZONES[parts[-1]] in (v.Zone.GARRISON, v.Zone.NEKTHERIES):
            raise Mistake(
                parts[-1], "A card is not moved into play.", "Write `deploy` or `control`."
            )
        return ZONES[parts[-1]], False

    def top_of_deck(self, *_: Any) -> tuple[v.Zone, bool]:
        return v.Zone.DECK, False

    def bottom_of_deck(self, *_: Any) -> tuple[v.Zone, bool]:
        return v.Zone.DECK, True

    def relocate(self, subject: Selector, place: int | None) -> v.Relocate:
        return v.Relocate(subject, place)

    def line_place(self, word: Token) -> int:
        return int(word) if word.type == "NUMBER" else 1 if word == "the leftmost" else -1

    def attach(self, subject: Selector, host: Selector) -> v.Attach:
        return v.Attach(subject, host)

    def control(self, subject: Selector, span: Token | None) -> v.Control:
        return v.Control(subject, this_turn=span not in (None, "permanently"))

    def draw(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.DRAW, subject or Named.YOU, amount)

    def burn(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.BURN, subject or Named.YOU, amount)

    def discard(self, subject: Selector | None, verb: Token, what: Any) -> v.Do:
        player = subject or Named.YOU
        if isinstance(what, Named):
            return v.Do(Verb.DISCARD, what, 0)
        if not isinstance(what, v.Phrase):
            return v.Do(Verb.DISCARD, player, what)
        if what.zone not in (None, v.Zone.HAND):
            advice = "From anywhere else, write `destroy`, `burn` or `move`."
            raise Mistake(verb, "Only a card in a Hand can be discarded (3.5.10).", advice)
        plain = what.quantifier is v.Quantifier.CHOSEN and not (what.describes or what.up_to)
        if plain and not what.exactly and what.whose is None:
            return v.Do(Verb.DISCARD, player, what.count)
        return v.Do(Verb.DISCARD, replace(what, zone=v.Zone.HAND, whose=what.whose or player))

    def shuffle(self, subject: Selector | None) -> v.Do:
        return v.Do(Verb.SHUFFLE, subject or Named.YOU)

    def forecast(self, amount: Amount, subject: Selector | None) -> v.Do:
        return v.Do(Verb.FORECAST, subject or Named.YOU, amount)

    def search(self, phrase: v.Phrase) -> v.Do:
        located = phrase if phrase.zone else replace(phrase, zone=v.Zone.DECK, whose=Named.YOU)
        return v.Do(Verb.SEARCH, located)

    def produce(self, amount: Amount, kind: Token | None) -> v.Produce:
        return v.Produce(amount, kind.capitalize() if kind else v.GENERIC)

    def pay(self, nekthar: v.Nekthar) -> v.Costs:
        return v.Costs(pay=nekthar)

    def hijack(self, amount: Amount) -> v.Do:
        theirs = v.Phrase(v.Noun.NEKTHERY, v.Quantifier.TARGET, amount, up_to=True)
        return v.Do(Verb.HIJACK, filtered(theirs, ("enemy", "ready")))

    def reroll(self, subject: Selector, times: int | None, overriding: Token | None) -> v.Do:
        return v.Do(Verb.REROLL, subject, times or 1, _overrides("reroll", overriding))

    def rerolls(self, times: Token | None = None) -> int:
        return int(times) if times else 2

    def second_sight(self) -> v.Do:
        return v.Do(Verb.REROLL, v.Phrase(v.Noun.ROLL, v.Quantifier.TARGET))

    def open_window(self) -> v.Do:
        return v.Do(Verb.OPEN_WINDOW)

    # Modifiers

    def apply(self, text: v.Apply, duration: Token | v.Condition | None) -> v.Apply:
        if duration is None or isinstance(duration, Token):
            return replace(text, this_turn=duration not in (None, "permanently"))
        return replace(text, condition=duration)

    def lasting(self, subject: Selector, modifiers: tuple[Any, ...]) -> v.Apply:
        return v.Apply(subject, tuple(_settled(subject, modifier) for modifier in modifiers))

    def lasting_on_ready(self, phrase: v.Phrase, modifiers: tuple[Any, ...]) -> v.Apply:
        return self.lasting(filtered(phrase, ("ready",)), modifiers)

    def lasting_on_attack(self, modifiers: tuple[Any, ...]) -> v.Apply:
        return self.lasting(Named.THE_ATTACK, modifiers)

    def prevent(self, amount: Amount, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount),))

    def prevent_all(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.CANNOT_BE_DEALT_DAMAGE,))

    def redirect(self, amount: Amount, subject: Selector, other: Selector) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount, other),))

    def next_damage(self, subject: Selector, signed: tuple[Amount, Token]) -> v.Apply:
        return v.Apply(subject, (v.NextDamage(signed[0]),))

    def negate_ethos(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.ETHOS_NEGATED,))

    def adjust(self, direction: Token, words: Token, subject: Selector, amount: Amount) -> v.Apply:
        stat = stat_named_in(words)
        if stat in (v.Stat.HP, v.Stat.PRINTED_ATTACK, v.Stat.TOTAL_COST):
            advice = "For current HP write `heal` or `loses`; otherwise name the current value."
            raise Mistake(words, f"The {stat} of a card cannot be changed in this way.", advice)
        return v.Apply(
            subject, (v.Gets(stat, amount if direction == "increase" else _negative(amount)),)
        )

    def predicates(self, *modifiers: Any) -> tuple[Any, ...]:
        return modifiers

    def plus(self, sign: Token, amount: Amount) -> tuple[Amount, Token]:
        return amount, sign

    def minus(self, sign: Token, amount: Amount) -> tuple[Amount, Token]:
        return _negative(amount), sign

    def change(self, signed: tuple[Amount, Token], stat: Token | None) -> tuple[Any, ...]:
        return (*signed, stat and STATS[stat])

    def gains(self, keyword: Token) -> v.Keyword:
        return keyword_of(keyword)

    def decree(self, words: Token) -> v.Decree:
        return _DECREES[words]

    def takes(self, takes: v.Takes) -> v.Takes:
        return takes

    def takes_less(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.EXTRA, _negative(amount), _DAMAGE.get(kind))

    def takes_more(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.EXTRA, amount, _DAMAGE.get(kind))

    def takes_at_most(self, amount: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST, int(amount), _DAMAGE.get(kind))

    def takes_proportion(self, how: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST if how == "no" else v.Taking(how), 0, _DAMAGE.get(kind))


def _settled(subject: Selector, modifier: Any) -> v.Modifier:
    """What `gets +2` changes depends on what gets it."""
    if not isinstance(modifier, tuple):
        return modifier  # type: ignore[no-any-return]
    amount, sign, stat = modifier
    noun = subject.noun if isinstance(subject, v.Phrase) else subject
    if noun in (v.Noun.ROLL, Named.THE_ROLL) and stat is None:
        return v.Gets(v.Stat.RESULT, amount)
    if noun in (v.Noun.ATTACK, Named.THE_ATTACK):
        if stat not in (None, v.Stat.DAMAGE, v.Stat.ATTACK):
            raise Mistake(sign, "An attack has only its damage to change.", "Write: gets +2 damage")
        return v.Gets(v.Stat.DAMAGE, amount)
    if stat is None or stat is v.Stat.DAMAGE or noun in (v.Noun.ROLL, Named.THE_ROLL):
        advice = "A card gets attack, max hp, cost or attack cost; a roll gets a bare number."
        raise Mistake(sign, "Say which value this changes.", advice)
    return v.Gets(stat, amount)
