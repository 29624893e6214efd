"""Builds instructions, and the changes that continuous effects make."""

from typing import Any

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.vocabulary import Duration, Modifier, Trait
from scenario_dsl.games.fab.phrases import PhraseBuilder, Words
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.words import plain

Modifiers = tuple[Modifier, ...]
_PLACES = {"into the arena": "arena", "on top": "top", "on the bottom": "bottom"}
_COSTS_OF = {"to play": ("play",), "to activate": ("activate",), "to use": ("play", "activate")}
_ANY_ATTACK = v.Description((frozenset(["an-attack"]),))


def _duration(words: Token | None) -> Duration:
    return Duration(words or Duration.TURN)


def _cards(selector: v.Selector) -> v.Selector:
    """After a verb that only cards can follow, `them` is not a hero."""
    return v.Named.IT if selector is v.Named.THEM else selector


class InstructionBuilder(PhraseBuilder):
    repeat = v.Repeat
    count = v.Count
    instructed = v.As
    transform = v.Transform
    draw = v.Draw
    opt = v.Opt

    def if_so(self, then: v.Instruction, otherwise: v.Instruction | None) -> v.Instruction:
        return v.If(v.Done(), then, otherwise)

    def if_not(self, then: v.Instruction) -> v.Instruction:
        return v.If(v.Not(v.Done()), then)

    def unless(self, condition: v.Condition, then: v.Instruction) -> v.Instruction:
        return v.If(v.Not(condition), then)

    def for_each(self, things: v.Description, then: v.Instruction) -> v.Instruction:
        return v.ForEach(v.Phrase(v.Quantifier.EACH, things, None), then)

    def either(self, *options: v.Instruction) -> v.Instruction:
        return v.Either(options)

    def delayed(
        self, when: Token, event: v.Pattern, duration: Token | None, then: v.Instruction
    ) -> v.Instruction:
        once = when == "when"
        if (
            event.verb is v.Verb.LINK_RESOLVES and once and not duration
        ):  # It is this link (7.0.3d).
            return v.Delayed(event, then, once, Duration.LINK)
        return v.Delayed(event, then, once, _duration(duration))

    def delayed_moment(self, event: v.Pattern, then: v.Instruction) -> v.Instruction:
        return v.Delayed(event, then, True, Duration.TRIGGERED)

    def replacing_effect(self, duration: Token | None, replacement: v.Replacement) -> v.Instruction:
        return v.Replacing(replacement, _duration(duration))

    # Deeds

    def move(self, verb: Token, cards: v.Selector, face_down: Token | None) -> v.Instruction:
        return v.Move(
            verb.removesuffix("es") if "hes" in verb else str(verb),
            _cards(cards),
            "",
            bool(face_down),
        )

    def return_cards(self, cards: v.Selector) -> v.Instruction:
        return v.Move("put", _cards(cards), "hand")

    def put(self, cards: v.Selector, to: Token | int, face_down: Token | None) -> v.Instruction:
        if to in ("deck", 0):
            place = to if isinstance(to, Token) else Token("", "")
            raise Mistake(
                place, "Say where in the deck.", "Write: on top, on the bottom, or at position 5"
            )
        where = to if isinstance(to, int) else _PLACES.get(to, str(to))
        return v.Move("put", _cards(cards), "top" if where == 1 else where, bool(face_down))

    def do(self, verb: Token, things: v.Selector) -> v.Instruction:
        return v.Do(str(verb), _cards(things) if verb in ("reveal", "look at") else things)

    def turn_over(self, cards: v.Selector, facing: Token) -> v.Instruction:
        return v.Do(f"turn {facing}", _cards(cards))

    def freeze(self, things: v.Selector, duration: Token | None) -> v.Instruction:
        return v.Lasting(things, (Modifier(Trait.RULE, v.Rule.FROZEN),), _duration(duration))

    def simple_deed(self, words: Token) -> v.Instruction:
        return v.Simple("attack" if words == "make an attack" else str(words))

    def become(self, duration: Token | None) -> v.Instruction:
        return v.Lasting(v.Named.YOU, (Modifier(Trait.BECOMES),), _duration(duration))

    def create(
        self, batch: tuple[Any, ...], heroes: Any, where: Token | None, counters: Any
    ) -> v.Instruction:
        pairs = tuple(zip(batch[::2], map(plain, batch[1::2]), strict=True))
        return v.Create(pairs, heroes, where and str(where), counters)

    def deal(self, amount: v.Amount, kind: Token | None, things: v.Selector) -> v.Instruction:
        return v.Deal(amount, kind and str(kind), things)

    def hit_by_effect(self, source: v.Named, things: v.Selector, amount: v.Amount) -> v.Instruction:
        return v.As(source, v.Deal(amount, "physical", things, hits=True))

    def shield(self, amount: v.Amount, kind: Token | None, things: v.Selector) -> v.Instruction:
        return v.Shield(amount, kind and str(kind), things)

    def asset_change(self, verb: Token, amount: v.Amount, kind: Token | None) -> v.Instruction:
        if verb == "lose" and kind != "life":
            raise Mistake(verb, "Only life can be lost.", "Resources and chi are paid: pay 1")
        return v.Asset(str(verb), amount, str(kind or "resources"))

    add_counters = v.Counters

    def remove_counters(self, amount: v.Amount, kind: str, things: v.Selector) -> v.Instruction:
        return v.Counters(amount, kind, things, adding=False)

    def remove_all_counters(self, kind: str | None, things: v.Selector) -> v.Instruction:
        return v.Counters(None, kind, things, adding=False)

    # Continuous effects

    def modifiers(self, *modifiers: Modifier) -> Modifiers:
        return modifiers

    lasting_on = v.Lasting

    def apply(
        self, lasting: v.Lasting, duration: Token | None, condition: v.Condition | None
    ) -> v.Instruction:
        return v.Lasting(lasting.subject, lasting.modifiers, _duration(duration), condition)

    def next_object(
        self,
        description: v.Description,
        occasion: Token | None,
        modifiers: Modifiers,
        duration: Token | None,
        for_that_link: Token | None,
    ) -> v.Instruction:
        verb = occasion.split()[1] if occasion else "play"
        return v.Next(description, verb, modifiers, _duration(duration), None, bool(for_that_link))

    def next_attack(self, modifiers: Modifiers) -> v.Instruction:
        return v.Next(_ANY_ATTACK, "play", modifiers, weapon=v.Named.IT)

    def gets_stat(
        self, sign: Token, amount: v.Amount, stat: Token, per: v.Description | None
    ) -> Modifier:
        return Modifier(
            Trait.PLUS, str(stat), v.Times(amount, per) if per else amount, -1 if sign == "-" else 1
        )

    def keyword(self, name: Token, amount: v.Amount = 0) -> v.Keyword:
        return v.Keyword(str(name), amount)

    def gets_keyword(self, ability: v.Ability) -> Modifier:
        return Modifier(Trait.ABILITY, ability)

    gets_trigger = gets_keyword

    def gets_borrowed(self, words: Token) -> Modifier:
        trait = Trait.WORDS if words == "the chosen color" else Trait.NAME
        return Modifier(trait, v.Named.IT if words == "its names" else None)

    def gets_name(self, name: Token) -> Modifier:
        return Modifier(Trait.NAME, (plain(name),))

    def set_base(self, stat: Token, amount: v.Amount) -> Modifier:
        return Modifier(Trait.SET_BASE, str(stat), amount)

    def halve_base(self, stat: Token) -> Modifier:
        return Modifier(Trait.HALVE_BASE, str(stat))

    def loses_property(self, lost: Token, for_good: Token | None) -> Modifier:
        if lost == "its colors":
            return Modifier(Trait.LOSES_COLORS)
        return Modifier(
            Trait.LOSES, None if lost == "its abilities" else str(lost), int(bool(for_good))
        )

    def is_also(self, words: Words) -> Modifier:
        return Modifier(Trait.WORDS, frozenset(" or ".join(sorted(group)) for group in words))

    def cost_change(self, amount: v.Amount, direction: Token, of: Token | None) -> Modifier:
        return Modifier(
            Trait.COST, _COSTS_OF[of] if of else (), amount, -1 if direction == "less" else 1
        )

    def rule_change(self, words: Token) -> Modifier:
        return Modifier(Trait.RULE, v.Rule(words))
