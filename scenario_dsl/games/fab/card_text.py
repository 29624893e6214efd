"""Builds the parts of card text that refer to things: objects, amounts, events and conditions."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.actions.playing import is_attack
from engine.fab.vocabulary import Duration, Modifier, Quantifier, Trait, Verb
from engine.fab.vocabulary.words import COLORS, NAMED, STATES, TYPE_BOX
from engine.kernel import parts_of
from scenario_dsl.games.fab.cards import Line
from scenario_dsl.syntax.mistakes import Mistake, did_you_mean
from scenario_dsl.syntax.nodes import AbilityLine
from scenario_dsl.syntax.transformer import ScenarioTransformer
from scenario_dsl.syntax.words import plain

Qualifier = v.InZone | v.Test | v.Detail
Words = tuple[frozenset[str], ...]

_SPELLINGS = {
    "allies": "ally",
    "heroes": "hero",
    "ashes": "ash",
    "another": "other",
    "enemy": "opposing",
    "one-handed": "1h",
    "two-handed": "2h",
    "defence-reaction": "defense-reaction",
}
DESCRIBING = {*TYPE_BOX, *STATES, *COLORS, "same-color", "opponent", "chain", "object"}
_VERBS = {
    verb: form.split()
    for verb, form in {
        Verb.PLAY: "play played",
        Verb.ACTIVATE: "activate activated",
        Verb.PITCH: "pitch pitches pitched",
        Verb.DISCARD: "discard discarded",
        Verb.BANISH: "banish banishes banished",
        Verb.DESTROY: "destroy destroyed",
        Verb.CREATE: "create created",
        Verb.BOOST: "boost boosted",
        Verb.SCRAP: "scrapped",
        Verb.INTIMIDATE: "intimidated",
        Verb.CONTROL: "controlled",
        Verb.DRAW: "draw",
        Verb.HIT: "hit",
        Verb.DEFEND: "defends defended",
        Verb.TRANSCEND: "transcended",
        Verb.LOSE_LIFE: "lost",
        Verb.GAIN_LIFE: "gained",
        Verb.EQUIP: "equipped",
        Verb.SHARPEN: "sharpened",
        Verb.CHEER: "cheered",
        Verb.ENTER: "enters",
        Verb.LEAVE: "leaves",
        Verb.CHAIN_CLOSES: "closes",
        Verb.LINK_RESOLVES: "resolves",
    }.items()
}


def _verb(words: str) -> Verb:
    return next(verb for verb, forms in _VERBS.items() if set(forms) & set(words.split()))


def known_word(word: Token, known: Collection[str]) -> str:
    text = word.lower()
    lead, text = ("non-", text[4:]) if text.startswith("non-") else ("", text)
    text = _SPELLINGS.get(text, text)
    if singular := next(
        (form for form in (text, text.removesuffix("s"), text.removesuffix("es")) if form in known),
        None,
    ):
        return lead + singular
    advice = did_you_mean(text, known, "A card's name goes in double quotes.")
    raise Mistake(word, f"“{word}” is not a word that describes a card here.", advice)


def joined(words: Sequence[Token]) -> list[Token]:
    """Attack reaction and defense reaction are each one type."""
    found: list[Token] = []
    for word in words:
        if found and word.type == "WORD" and word.lower() in ("reaction", "reactions"):
            found[-1] = found[-1].update(value=f"{found[-1]}-reaction")
        else:
            found.append(word)
    return found


def _riders(riders: Sequence[Token]) -> frozenset[str]:
    return frozenset(
        "not from your graveyard" if r == "but your graveyard" else str(r) for r in riders
    )


class PhraseBuilder(ScenarioTransformer):
    # Objects

    def named(self, word: Token) -> v.Named:
        return v.Named.THEM if word == "they" else v.Named(word)

    def words(self, *groups: tuple[Token, ...]) -> Words:
        merged: list[list[Token]] = []
        for group in groups:
            if merged and group[0].type == "WORD" and group[0].lower().startswith("reaction"):
                merged[-1] = joined([*merged[-1], *group])
            else:
                merged.append(list(group))
        found = [{self._word(word) for word in group} for group in merged]
        # As the last word, "attack" is any attack; before "action" or "card" it is the subtype.
        found[-1] = {"an-attack" if word == "attack" else word for word in found[-1]}
        found += [{"opposing"}, {"hero"}] * ({"opponent"} in found)
        idle = [{"opponent"}, {"object"}] + [{"chain"}] * ({"link"} in found)
        return tuple(frozenset(group) for group in found if group not in idle)

    def _word(self, word: Token) -> str:
        return NAMED + plain(word) if word.type == "STRING" else known_word(word, DESCRIBING)

    def described(self, words: Words, *qualifiers: Qualifier) -> v.Description:
        return v.Description(words, qualifiers)

    def only_qualifiers(self, *qualifiers: Qualifier) -> v.Description:
        return v.Description((), qualifiers)

    def phrase(self, quantifier: Token, description: v.Description) -> v.Phrase:
        every = quantifier in ("each", "all")
        return v.Phrase(Quantifier(quantifier), description, None if every else 1)

    def any_target(self, _: Token) -> v.Phrase:
        return v.Phrase(
            Quantifier.TARGET,
            v.Description((frozenset(["permanent"]),), (v.Test("life", ">=", 0),)),
        )

    def counted(self, count: v.Amount, description: v.Description) -> v.Phrase:
        return v.Phrase(Quantifier.CHOSEN, description, count)

    def up_to(self, count: v.Amount, target: Token | None, description: v.Description) -> v.Phrase:
        return v.Phrase(
            Quantifier.TARGET if target else Quantifier.CHOSEN, description, count, True
        )

    def any_number(self, description: v.Description) -> v.Phrase:
        return v.Phrase(Quantifier.CHOSEN, description, None, True)

    def top_cards(self, count: v.Amount | None, whose: Token) -> v.TopCards:
        return v.TopCards(1 if count is None else count, str(whose))

    def plus_others(self, one: v.Phrase, count: v.Amount, description: v.Description) -> v.Plus:
        return v.Plus(one, self.counted(count, description))

    def in_zone(self, whose: Token, zone: Token) -> v.InZone:
        return v.InZone(str(whose), str(zone))

    def placed(self, words: Token) -> v.Detail:
        return v.Detail(str(words))

    def stat_test(self, stat: Token, relation: Token, amount: v.Amount | None = None) -> v.Test:
        if amount is None and stat == "life":
            raise Mistake(stat, "Life cannot be compared with its base.", "Write the number.")
        return v.Test(str(stat), str(relation), amount)

    def keyword_test(self, keyword: Token) -> v.Detail:
        return v.Detail("with keyword", str(keyword))

    def name_test(self, name: Token) -> v.Detail:
        return v.Detail("with name part", plain(name))

    def chosen_name_test(self) -> v.Detail:
        return v.Detail("with the chosen name")

    # Amounts

    def figure(self, *numbers: Token) -> int | v.ByColor:
        return v.ByColor(tuple(map(int, numbers))) if numbers[1:] else int(numbers[0])

    figure_term = ScenarioTransformer.same
    number_of = v.NumberOf
    counters_on = v.CountersOn

    def variable_term(self, word: Token) -> v.Variable:
        return v.Variable(word)

    def stat_of(self, stat: Token, thing: v.Named) -> v.Amount:
        return v.StatOf(str(stat), thing)

    def stat_counter(self, value: int, stat: Token) -> str:
        return f"{value:+} {stat}"

    def named_counter(self, word: Token) -> str:
        return word.lower()

    # Events

    def active_event(self, actor: v.Selector, verb: Token, thing: Any, *riders: Token) -> v.Pattern:
        return v.Pattern(_verb(verb), actor, thing, riders=_riders(riders))

    def attack_event(self, actor: v.Selector, _: Token, thing: v.Selector | None) -> v.Pattern:
        return v.Pattern(Verb.ATTACK, actor, thing)

    def this_attacks(self, thing: v.Selector | None) -> v.Pattern:
        return v.Pattern(Verb.ATTACK, v.Named.THIS, thing)

    def passive_event(self, thing: v.Selector, verb: Token, *riders: Token) -> v.Pattern:
        return v.Pattern(_verb(verb), None, thing, riders=_riders(riders))

    def put_event(
        self, thing: v.Selector, _: Token, whose: Token, zone: Token, *riders: Token
    ) -> v.Pattern:
        if whose == "their":
            raise Mistake(whose, "“their” means nobody here.", "Write: your, an opposing, or any")
        own = {"your": {"for you"}, "an opposing": {"not for you"}}.get(whose, set())
        return v.Pattern(Verb.PUT, None, thing, str(zone), riders=_riders(riders) | own)

    def damage_event(
        self, actor: v.Selector, _: Token, least: int | None, kind: Token | None, thing: Any
    ) -> v.Pattern:
        return v.Pattern(Verb.DAMAGE, actor, thing, kind and str(kind), least or 0)

    def step_event(self, words: Token) -> v.Pattern:
        return v.Pattern(_verb(words))

    def moment(self, words: Token) -> v.Pattern:
        verb = next(
            (verb for verb in (Verb.ACTION_PHASE, Verb.END_PHASE) if verb in words),
            Verb.START_OF_TURN,
        )
        if "opponent" in words:
            return v.Pattern(
                verb, v.Phrase(Quantifier.CHOSEN, v.Description((frozenset(["opponent"]),)))
            )
        return v.Pattern(verb, v.Named.YOU if "your" in words else None)

    # Conditions

    def all_of(self, *conditions: v.Condition) -> v.Condition:
        return v.AllOf(conditions) if conditions[1:] else conditions[0]

    def happened(self, pattern: v.Pattern, span: Token, times: int | None) -> v.Condition:
        return v.Happened(pattern, str(span), times or 1)

    exists = v.Exists
    negation = v.Not

    def none_exists(self, description: v.Description) -> v.Condition:
        return v.Not(v.Exists(description))

    def fits(
        self, thing: v.Selector, negated: Token | None, description: v.Description
    ) -> v.Condition:
        return v.Fits(thing, description, bool(negated))

    def has_test(self, thing: v.Selector, test: Qualifier) -> v.Condition:
        return v.Fits(thing, v.Description((), (test,)))

    def life_lead_over(self, hero: v.Selector, lead: Token, others: v.Selector) -> v.Condition:
        return v.LifeLead(hero, lead.startswith("more"), others)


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
    def ability(self, labelled: Labelled, notes: tuple[Token, ...] | None) -> AbilityLine:
        label, abilities = labelled
        for ability in abilities:
            attacks = any(getattr(part, "words", None) == "attack" for part in parts_of(ability))
            if attacks and not (
                isinstance(ability, v.Activated) and isinstance(ability.then, v.Simple)
            ):
                message = "“make an attack” is the whole effect of an activated ability."
                raise Mistake(label, message, "Write: action: [pay 1] make an attack")
        cites = _LABELS.get(label, "")
        cited = tuple(replace(a, cites=cites) for a in abilities)  # type: ignore[type-var]
        return AbilityLine(label, Line(cited, notes or ()))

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
