"""Builds a card's ability lines."""

from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.playing import is_attack
from engine.fab.vocabulary import Verb
from engine.kernel import parts_of
from scenario_dsl.games.fab.cards import Line
from scenario_dsl.games.fab.instructions import InstructionBuilder
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.table.nodes import Text

Abilities = tuple[v.Ability, ...]
Labelled = tuple[Token, Abilities]
_LABELS = {
    "crush": "8.4.2",
    "channel": "8.4.4",
    "contract": "8.4.7 8.5.39",
    "unity": "8.4.10 7.0.5e",
    "evo upgrade": "8.4.11",
    "galvanize": "8.4.12",
    "decompose": "8.4.14",
    "bond": "8.4.15",
    "bond effect": "8.4.15",
}


class _OnlyIf(NamedTuple):
    condition: v.Condition


class AbilityBuilder(InstructionBuilder):
    def ability(self, labelled: Labelled, notes: tuple[Token, ...] | None) -> Text:
        label, abilities = labelled
        for ability in abilities:
            attacks = any(getattr(part, "words", None) == "attack" for part in parts_of(ability))
            if attacks and not (
                isinstance(ability, v.Activated) and isinstance(ability.then, v.Simple)
            ):
                message = "“make an attack” is the whole effect of an activated ability."
                raise Mistake(label, message, "Write: action: [pay 1] make an attack")
        cites = _LABELS.get(label, "")
        return Text(label, Line(tuple(replace(a, cites=cites) for a in abilities), notes or ()))  # type: ignore[type-var]

    def effect_line(self, label: Token, then: v.Instruction) -> Labelled:
        return label, (v.Resolution(then),)

    def mode_line(self, label: Token, number: Token, then: v.Instruction) -> Labelled:
        return label, (v.Resolution(then, int(number) or -1),)

    only_if = _OnlyIf

    def activated_line(
        self,
        once: Token | None,
        kind: Token,
        costs: tuple[Any, ...],
        then: v.Instruction,
        again: Any,
    ) -> Labelled:
        conditions = tuple(cost.condition for cost in costs if isinstance(cost, _OnlyIf))
        paid = tuple(cost for cost in costs if not isinstance(cost, _OnlyIf))
        only_if = v.AllOf(conditions) if conditions else None
        ability = v.Activated(kind.replace(" ", "-"), paid, then, bool(again), bool(once), only_if)
        if is_attack(ability) and kind != "action":
            raise Mistake(kind, "An attack is an action.", "Write: action: [pay 1] make an attack")
        return kind, (ability,)

    def cost_line(
        self, label: Token, costs: tuple[Any, ...], then: v.Instruction | None
    ) -> Labelled:
        if any(isinstance(cost, _OnlyIf) for cost in costs):
            raise Mistake(label, "A condition is not a cost.", "Give it a line: play only if: …")
        optional, alternative = label != "additional cost", label == "alternative cost"
        return label, (v.AdditionalCost(costs, optional, then, alternative=alternative),)

    def timed_line(self, label: Token, then: v.Instruction) -> Labelled:
        return label, (v.OnEntry(then) if label == "as it enters" else v.AsPlayed(then),)

    def only_if_line(self, label: Token, condition: v.Condition) -> Labelled:
        return label, (v.PlayOnlyIf(condition),)

    def text_line(self, label: Token, during: v.Condition | None, standing: Any) -> Labelled:
        abilities = standing if isinstance(standing, tuple) else (standing,)
        for ability in abilities:
            _check_static(label, ability, during)
        return label, tuple(replace(a, during=during) if during else a for a in abilities)

    def always_line(self, label: Token, standing: Any) -> Labelled:
        abilities = self.text_line(label, None, standing)[1]
        if not all(isinstance(ability, v.Continuous) for ability in abilities):
            raise Mistake(label, "Only text that defines a property always applies.", "Use: text:")
        return label, tuple(replace(ability, everywhere=True) for ability in abilities)  # type: ignore[type-var]

    # Static abilities

    continuous = v.Continuous
    standing_keyword = InstructionBuilder.same

    def conditional(
        self, condition: v.Condition, then: v.Lasting, otherwise: v.Lasting | None
    ) -> Abilities:
        other = (v.Continuous(otherwise, v.Not(condition)),) if otherwise else ()
        return (v.Continuous(then, condition), *other)

    def conditional_unless(self, condition: v.Condition, then: v.Lasting) -> Abilities:
        return self.conditional(v.Not(condition), then, None)

    def triggered(self, _: Token, *parts: Any) -> v.Triggered:
        *events, state, then = parts
        return v.Triggered(tuple(events), then, state)

    def state_triggered(self, state: v.Condition, then: v.Instruction) -> v.Triggered:
        return v.Triggered((), then, state)

    def at_moment(self, event: v.Pattern, then: v.Instruction) -> v.Triggered:
        return v.Triggered((event,), then)

    def once_a_turn(self, _: Token, trigger: v.Triggered) -> v.Triggered:
        return replace(trigger, once_per_turn=True)

    # Replacement effects

    def replacement(self, lead: Token, event: v.Pattern, outcome: Any) -> v.Replacement:
        suits = {
            v.Prevent: event.verb is Verb.DAMAGE,
            v.ToTheBottom: event.kind == "top",
            v.More: event.verb is not Verb.PUT,
        }
        if not suits.get(type(outcome), True):
            raise Mistake(lead, "That event cannot be replaced in that way.", "Write: instead …")
        name = "prevention" if isinstance(outcome, v.Prevent) else "replacement effect"
        return v.Replacement(event, outcome, lead == "the next time", name=name)

    def would_deal(self, actor: v.Selector, kind: Token | None) -> v.Pattern:
        return v.Pattern(Verb.DAMAGE, actor, kind=kind and str(kind))

    def would_be_dealt(self, thing: v.Selector, kind: Token | None) -> v.Pattern:
        return v.Pattern(Verb.DAMAGE, thing=thing, kind=kind and str(kind))

    def would_create(self, actor: v.Selector, thing: v.Selector) -> v.Pattern:
        return v.Pattern(Verb.CREATE, actor, thing)

    def would_be_created(self, thing: v.Selector) -> v.Pattern:
        return v.Pattern(Verb.CREATE, thing=thing, riders=frozenset(["for you"]))

    def would_draw(self, actor: v.Selector, source: v.Selector | None) -> v.Pattern:
        return v.Pattern(Verb.DRAW, actor, source)

    def would_be_buried(self, thing: v.Selector) -> v.Pattern:
        return v.Pattern(Verb.PUT, thing=thing, kind="graveyard")

    def would_be_topped(self, thing: v.Selector) -> v.Pattern:
        return v.Pattern(Verb.PUT, thing=thing, kind="top")

    instead = v.Instead
    to_the_bottom = v.ToTheBottom

    def more(self, amount: int, each: Token | None) -> v.More:
        return v.More(amount, bool(each))

    def prevent(self, paying: Any, amount: v.Amount | None, afterwards: Any) -> v.Prevent:
        may, cost = paying or (None, None)
        return v.Prevent(amount, cost, bool(may), afterwards)


def _check_static(label: Token, ability: v.Ability, during: v.Condition | None) -> None:
    if during and isinstance(ability, v.Keyword):
        raise Mistake(label, "A keyword cannot have a condition.", "Write: this gets …")
    if not isinstance(ability, v.Continuous):
        return
    subject = ability.lasting.subject
    if getattr(subject, "quantifier", "all") not in ("all", "each") or subject is v.Named.IT:
        advice = "Say “this” or “all …”, or make it a triggered or an activated ability."
        raise Mistake(label, "Text that always applies cannot single out an object.", advice)
    if any(
        m.trait in (v.Trait.NAME, v.Trait.WORDS) and not isinstance(m.detail, tuple | frozenset)
        for m in ability.lasting.modifiers
    ):
        message = "A chosen name or colour is given by an effect, not by static text."
        raise Mistake(label, message, "Write: as it enters: name a card; this gets the chosen name")
