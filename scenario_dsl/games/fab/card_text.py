"""Builds a card's abilities from the grammar's words. The engine's validation then judges them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.vocabulary import Choice, KeywordName, Named, Place, Quantifier, Stat, Verb, Zone
from engine.fab.vocabulary.validation import check_piece, check_wording, validated_by_hand
from engine.kernel import Pinned
from scenario_dsl.games.fab.cards import Line
from scenario_dsl.syntax import AbilityLine, Mistake, ScenarioTransformer, did_you_mean, plain
from scenario_dsl.table import said_at

T = TypeVar("T")
Costs = tuple[v.Instruction, ...]
Modifiers = tuple[v.Modifier, ...]
Statics = tuple[v.Static, ...]
Labelled = tuple[Token, tuple[v.Ability, ...]]


def _rule(name: str, options: Iterable[str]) -> str:
    return f"!?{name}: " + " | ".join(f'"{option}"' for option in options) + "\n"


#: The part of the grammar that follows from the engine's declarations of its keywords.
KEYWORD_RULES = (
    _rule("plain_keyword", (name for name in KeywordName if not name.entry.numbered))
    + _rule("numbered_keyword", (name for name in KeywordName if name.entry.numbered))
    + _rule("text_label", ("text", *v.STATIC_LABELS))
    + _rule("effect_label", ("effect", *v.RESOLUTION_LABELS))
)

_DESCRIBING = (*v.TYPE_BOX, *v.State, *v.Color, *v.Term)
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
#: Each word that describes an object, by its text.
WORDS: dict[str, v.Word] = {str(w): w for word in _DESCRIBING for w in (word, v.Non(word))}
#: What each verb's forms begin with.
_STEMS = {str(verb): verb for verb in Verb} | {
    "lost": Verb.LOSE_LIFE,
    "gained": Verb.GAIN_LIFE,
    "closes": Verb.CHAIN_CLOSES,
    "resolves": Verb.LINK_RESOLVES,
}
_PLACES = {"into the arena": Place.ARENA, "on top": Place.TOP, "on the bottom": Place.BOTTOM}
_USES = {
    "to play": (Verb.PLAY,),
    "to activate": (Verb.ACTIVATE,),
    "to use": (Verb.PLAY, Verb.ACTIVATE),
}


def known_word(word: Token, known: Collection[str]) -> str:
    """The usual spelling of one of the known words, or of its opposite with "non-"."""
    lead = "non-" if word.lower().startswith("non-") else ""
    text = word.lower().removeprefix(lead)
    text = _SPELLINGS.get(text, text)
    for singular in (text, text.removesuffix("s"), text.removesuffix("es")):
        if singular in known:
            return lead + singular
    advice = did_you_mean(text, known, "A card's name goes in double quotes.")
    raise Mistake(word, f"“{word}” is not a word that describes a card here.", advice)


def with_reactions_joined(words: Sequence[Token]) -> list[Token]:
    """Attack reaction and defense reaction are each one type."""
    found: list[Token] = []
    for word in words:
        if found and word.type == "WORD" and word.lower() in ("reaction", "reactions"):
            found[-1] = found[-1].update(value=f"{found[-1]}-reaction")
        else:
            found.append(word)
    return found


def _checked(place: Token, piece: T) -> T:
    """Checks a piece as it is built, so that a fault is blamed on a word and not on its line."""
    with said_at(place):
        check_piece(piece)
    return piece


def _word(word: Token) -> v.Word:
    return v.Name(plain(word)) if word.type == "STRING" else WORDS[known_word(word, _DESCRIBING)]


def _verb(words: str) -> Verb:
    return next(verb for stem, verb in _STEMS.items() if f" {stem}" in f" {words}")


def _duration(words: Token | None) -> v.Duration:
    return v.Duration(words) if words else v.Duration.UNSAID


def _damage(kind: Token | None) -> v.DamageType | None:
    return v.DamageType(kind) if kind else None


class PhraseTransformer(ScenarioTransformer):
    """Objects, amounts, events and conditions."""

    def named(self, word: Token) -> Named:
        return Named.THEM if word == "they" else Named(word)

    def words(self, *groups: tuple[Token, ...]) -> v.Words:
        merged: list[list[Token]] = []
        for group in groups:
            if merged and group[0].type == "WORD" and group[0].lower().startswith("reaction"):
                merged[-1] = with_reactions_joined([*merged[-1], *group])
            else:
                merged.append(list(group))
        *others, last = (frozenset(map(_word, group)) for group in merged)
        # As the last word, "attack" is any attack; before "action" or "card" it is the subtype.
        return (*others, frozenset(v.State.AN_ATTACK if w is v.Subtype.ATTACK else w for w in last))

    def described(self, words: v.Words, *qualifiers: v.Qualifier) -> v.Description:
        return v.Description(words, qualifiers)

    only_qualifiers = staticmethod(v.Description.of)

    def phrase(self, quantifier: Token, description: v.Description) -> v.Phrase:
        every = quantifier in ("each", "all")
        return v.Phrase(Quantifier(quantifier), description, None if every else 1)

    def pinned(self, pin: Pinned) -> v.Phrase:
        return v.Phrase(Quantifier.EACH, v.Description.of(pin), None)

    def pinned_in_color(self, name: Token, color: Token, copy: Token | None) -> v.Phrase:
        ref = self.reference(name, copy, None)._replace(name=f"{name} ({color})")
        return self.pinned(Pinned(ref, is_player=False))

    def judges_instruction(self, label: Token, text: v.Instruction) -> v.Instruction:
        with said_at(label):
            return validated_by_hand(text)

    def any_target(self, _: Token) -> v.Phrase:
        living = v.Description.of(v.State.PERMANENT, v.Test(Stat.LIFE, ">=", 0))
        return v.Phrase(Quantifier.TARGET, living)

    def counted(self, count: v.Amount, description: v.Description) -> v.Phrase:
        return v.Phrase(Quantifier.CHOSEN, description, count)

    def up_to(self, count: v.Amount, target: Token | None, description: v.Description) -> v.Phrase:
        quantifier = Quantifier.TARGET if target else Quantifier.CHOSEN
        return v.Phrase(quantifier, description, count, up_to=True)

    def any_number(self, description: v.Description) -> v.Phrase:
        return v.Phrase(Quantifier.CHOSEN, description, None, up_to=True)

    def top_cards(self, count: v.Amount | None, whose: Token) -> v.TopCards:
        return v.TopCards(1 if count is None else count, v.Whose(whose))

    def plus_others(self, one: v.Phrase, count: v.Amount, description: v.Description) -> v.Plus:
        return v.Plus(one, self.counted(count, description))

    def in_zone(self, whose: Token, zone: Token) -> v.InZone:
        return v.InZone(v.Whose(whose), Zone(zone))

    placed = v.Detail

    def stat_test(self, stat: Token, relation: Token, amount: v.Amount | None = None) -> v.Test:
        return _checked(stat, v.Test(Stat(stat), str(relation), amount))

    def keyword_test(self, keyword: Token) -> v.Qualifier:
        return v.HasKeyword(KeywordName(keyword))

    def name_test(self, name: Token) -> v.Qualifier:
        return v.InName(plain(name))

    def chosen_name_test(self) -> v.Qualifier:
        return v.Detail.WITH_THE_CHOSEN_NAME

    # Amounts

    def figure(self, *numbers: Token) -> int | v.ByColor:
        return v.ByColor(tuple(map(int, numbers))) if len(numbers) > 1 else int(numbers[0])

    figure_term = ScenarioTransformer.same
    variable_term = v.Variable
    number_of = v.NumberOf
    counters_on = v.CountersOn

    def stat_of(self, stat: Token, thing: Named) -> v.Amount:
        return v.StatOf(Stat(stat), thing)

    def stat_counter(self, value: int, stat: Token) -> str:
        return f"{value:+} {stat}"

    def named_counter(self, word: Token) -> str:
        return word.lower()

    # Events

    def active_event(
        self, actor: v.Subject | None, verb: Token, thing: v.Subject | None, *riders: Token
    ) -> v.Pattern:
        return v.Pattern(_verb(verb), actor, thing, riders=frozenset(map(v.Rider, riders)))

    def passive_event(self, thing: v.Subject, verb: Token, *riders: Token) -> v.Pattern:
        return self.active_event(None, verb, thing, *riders)

    def attack_event(self, actor: Named, _: Token, thing: v.Subject | None) -> v.Pattern:
        return v.Pattern(Verb.ATTACK, actor, thing)

    def this_attacks(self, thing: v.Subject | None) -> v.Pattern:
        return v.Pattern(Verb.ATTACK, Named.THIS, thing)

    def put_event(
        self, thing: v.Subject, _: Token, whose: Token, zone: Token, *riders: Token
    ) -> v.Pattern:
        event = v.Pattern(Verb.PUT, None, thing, Zone(zone), riders=frozenset(map(v.Rider, riders)))
        return _checked(whose, replace(event, whose=v.Whose(whose)))

    def damage_event(
        self, actor: v.Subject, _: Token, least: int | None, kind: Token | None, thing: Any
    ) -> v.Pattern:
        return v.Pattern(Verb.DAMAGE, actor, thing, _damage(kind), least or 0)

    def step_event(self, words: Token) -> v.Pattern:
        return v.Pattern(_verb(words))

    def moment(self, words: Token) -> v.Pattern:
        phases = (verb for verb in (Verb.ACTION_PHASE, Verb.END_PHASE) if verb in words)
        verb = next(phases, Verb.START_OF_TURN)
        if "opponent" in words:
            return v.Pattern(verb, self.counted(1, v.Description.of(v.Term.OPPONENT)))
        return v.Pattern(verb, Named.YOU if "your" in words else None)

    # Conditions

    exists = v.Exists
    negation = v.Not

    def all_of(self, *conditions: v.Condition) -> v.Condition:
        return v.AllOf(conditions) if len(conditions) > 1 else conditions[0]

    def happened(self, pattern: v.Pattern, span: Token, times: int | None) -> v.Condition:
        return v.Happened(pattern, v.Span(span), times or 1)

    def none_exists(self, description: v.Description) -> v.Condition:
        return v.Not(v.Exists(description))

    def fits(self, thing: v.Subject, negated: Token | None, said: v.Description) -> v.Condition:
        return v.Fits(thing, said, bool(negated))

    def has_test(self, thing: v.Subject, test: v.Qualifier) -> v.Condition:
        return v.Fits(thing, v.Description.of(test))

    def life_lead_over(self, hero: v.Subject, lead: Token, others: v.Subject) -> v.Condition:
        return v.LifeLead(hero, lead.startswith("more"), others)


class InstructionTransformer(PhraseTransformer):
    """Instructions, and the changes that continuous effects make."""

    repeat = v.Repeat
    count = v.Count
    instructed = v.As
    transform = v.Transform
    draw = v.Draw
    opt = v.Opt
    add_counters = v.Counters
    shuffle = v.Shuffle
    transcend = v.Transcend
    cheer = v.Cheer
    make_attack = v.MakeAttack

    def if_so(self, then: v.Instruction, otherwise: v.Instruction | None) -> v.Instruction:
        return v.If(v.Done(), then, otherwise)

    def if_not(self, then: v.Instruction) -> v.Instruction:
        return v.If(v.Not(v.Done()), then)

    def unless(self, condition: v.Condition, then: v.Instruction) -> v.Instruction:
        return v.If(v.Not(condition), then)

    def for_each(self, things: v.Description, then: v.Instruction) -> v.Instruction:
        return v.ForEach(v.Phrase(Quantifier.EACH, things, None), then)

    def either(self, *options: v.Instruction) -> v.Instruction:
        return v.Either(options)

    def delayed(
        self, when: Token, event: v.Pattern, duration: Token | None, then: v.Instruction
    ) -> v.Instruction:
        return v.Delayed(event, then, when == "when", _duration(duration))

    def delayed_moment(self, event: v.Pattern, then: v.Instruction) -> v.Instruction:
        return v.Delayed(event, then, True, v.Duration.TRIGGERED)

    def replacing_effect(self, duration: Token | None, replacement: v.Replacement) -> v.Instruction:
        return v.Replacing(replacement, _duration(duration))

    def move(self, verb: Token, cards: v.Selector, face_down: Token | None) -> v.Instruction:
        return v.Move(_verb(verb), cards, None, bool(face_down))

    def return_cards(self, cards: v.Selector) -> v.Instruction:
        return v.Move(Verb.PUT, cards, Zone.HAND)

    def put(self, cards: v.Selector, to: Token, face_down: Token | None) -> v.Instruction:
        where = int(to) if to.type == "NUMBER" else _PLACES.get(to) or Zone(to)
        return _checked(to, v.Move(Verb.PUT, cards, where, bool(face_down)))

    def do(self, verb: Token, things: v.Selector) -> v.Instruction:
        return v.Do(v.Act(verb), things)

    def turn_over(self, cards: v.Selector, facing: Token) -> v.Instruction:
        return v.Do(v.Act(f"turn {facing}"), cards)

    def freeze(self, things: v.Selector, duration: Token | None) -> v.Instruction:
        return v.Lasting(things, (v.ChangesRule(v.Rule.FROZEN),), _duration(duration))

    def naming(self, words: Token) -> v.Instruction:
        named = {"name a card": Choice.NAME, "name a living legend": Choice.HERO}
        return v.Choose(named.get(words, Choice.COLOR))

    def become(self, duration: Token | None) -> v.Instruction:
        return v.Lasting(Named.YOU, (v.GetsChosen(Choice.HERO),), _duration(duration))

    def create(self, batch: tuple[Any, ...], heroes: Any, where: Any, counters: Any) -> v.Create:
        pairs = tuple(zip(batch[::2], map(plain, batch[1::2]), strict=True))
        return v.Create(pairs, heroes, where, counters)

    def created_in(self, words: Token) -> Zone | Place:
        return Zone.HAND if words == "in your hand" else Place.EXPOSED_ZONE

    def deal(self, amount: v.Amount, kind: Token | None, things: v.Selector) -> v.Instruction:
        return v.Deal(amount, _damage(kind), things)

    def hit_by_effect(self, source: Named, things: v.Selector, amount: v.Amount) -> v.Instruction:
        return v.As(source, v.Deal(amount, v.DamageType.PHYSICAL, things, hits=True))

    def shield(self, amount: v.Amount, kind: Token | None, things: v.Selector) -> v.Instruction:
        return v.Shield(amount, _damage(kind), things)

    def asset_change(self, verb: Token, amount: v.Amount, kind: Token | None) -> v.Instruction:
        asset = v.AssetType(kind) if kind else v.AssetType.RESOURCES
        return _checked(verb, v.Asset(v.AssetVerb(verb), amount, asset))

    def remove_counters(self, amount: v.Amount, kind: str, things: v.Selector) -> v.Instruction:
        return v.Counters(amount, kind, things, adding=False)

    def remove_all_counters(self, kind: str | None, things: v.Selector) -> v.Instruction:
        return v.Counters(None, kind, things, adding=False)

    # Continuous effects

    lasting_on = v.Lasting
    gets_ability = v.GetsAbility
    is_also = v.IsAlso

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
        verb = _verb(occasion) if occasion else Verb.PLAY
        return v.Next(description, verb, modifiers, _duration(duration), None, bool(for_that_link))

    def next_attack(self, modifiers: Modifiers) -> v.Instruction:
        return v.Next(v.Description.of(v.State.AN_ATTACK), Verb.PLAY, modifiers, weapon=Named.IT)

    def gets_stat(
        self, sign: Token, amount: v.Amount, stat: Token, per: v.Description | None
    ) -> v.Modifier:
        amount = v.Times(amount, per) if per else amount
        return v.GetsStat(Stat(stat), amount, -1 if sign == "-" else 1)

    def keyword(self, name: Token, amount: v.Amount = 0) -> v.Keyword:
        return v.Keyword(KeywordName(name), amount)

    def gets_borrowed(self, words: Token) -> v.Modifier:
        if words == "its names":
            return v.GetsNamesOf(Named.IT)
        return v.GetsChosen(Choice(words.removeprefix("the chosen ")))

    def gets_name(self, name: Token) -> v.Modifier:
        return v.GetsNames((plain(name),))

    def set_base(self, stat: Token, amount: v.Amount) -> v.Modifier:
        return v.SetsBase(Stat(stat), amount)

    def halve_base(self, stat: Token) -> v.Modifier:
        return v.HalvesBase(Stat(stat))

    def loses_property(self, lost: Token, for_good: Token | None) -> v.Modifier:
        if lost == "its colors":
            return v.LosesColors()
        return v.Loses(None if lost == "its abilities" else KeywordName(lost), bool(for_good))

    def cost_change(self, amount: v.Amount, direction: Token, use: Token | None) -> v.Modifier:
        return v.Costs(amount, -1 if direction == "less" else 1, _USES[use] if use else ())

    def rule_change(self, words: Token) -> v.Modifier:
        return v.ChangesRule(v.Rule(words))


class AbilityTransformer(InstructionTransformer):
    """Whole ability lines."""

    only_if = v.OnlyIf

    def ability(self, labelled: Labelled, notes: tuple[Token, ...] | None) -> AbilityLine:
        label, abilities = labelled
        with said_at(label):  # Now, so that no fault in a later line is reported first.
            for ability in abilities:
                check_wording(ability)
        return AbilityLine(label, Line(abilities, notes or ()))

    def effect_line(self, label: Token, then: v.Instruction) -> Labelled:
        return label, (v.Resolution(then, cites=v.RESOLUTION_LABELS.get(label, "")),)

    def mode_line(self, label: Token, number: Token, then: v.Instruction) -> Labelled:
        return label, (v.Resolution(then, int(number)),)

    def activated_line(
        self,
        once: Token | None,
        kind: Token,
        costs: Costs,
        then: v.Instruction,
        again: Token | None,
    ) -> Labelled:
        kind_of_ability = v.Type(kind.replace(" ", "-"))
        return kind, (v.Activated(costs, then, kind_of_ability, bool(again), bool(once)),)

    def cost_line(self, label: Token, costs: Costs, then: v.Instruction | None) -> Labelled:
        optional, alternative = label != "additional cost", label == "alternative cost"
        return label, (v.AdditionalCost(costs, optional, then, alternative=alternative),)

    def timed_line(self, label: Token, then: v.Instruction) -> Labelled:
        return label, (v.OnEntry(then) if label == "as it enters" else v.AsPlayed(then),)

    def only_if_line(self, label: Token, condition: v.Condition) -> Labelled:
        return label, (v.PlayOnlyIf(condition),)

    # Static abilities

    def text_line(self, label: Token, during: v.Condition | None, standing: Statics) -> Labelled:
        cites = v.STATIC_LABELS.get(label, "")
        return label, tuple(replace(ability, during=during, cites=cites) for ability in standing)

    def always_line(self, label: Token, standing: Statics) -> Labelled:
        return label, tuple(replace(ability, everywhere=True) for ability in standing)

    def continuous(self, lasting: v.Lasting) -> Statics:
        return (v.Continuous(lasting),)

    def conditional(
        self, condition: v.Condition, then: v.Lasting, otherwise: v.Lasting | None
    ) -> Statics:
        other = (v.Continuous(otherwise, v.Not(condition)),) if otherwise else ()
        return (v.Continuous(then, condition), *other)

    def conditional_unless(self, condition: v.Condition, then: v.Lasting) -> Statics:
        return (v.Continuous(then, v.Not(condition)),)

    standing_keyword = standing_ability = ScenarioTransformer.several

    def once_a_turn(self, _: Token, trigger: v.Triggered) -> Statics:
        return (replace(trigger, once_per_turn=True),)

    def triggered(self, _: Token, *parts: Any) -> v.Triggered:
        *events, state, then = parts
        return v.Triggered(tuple(events), then, state)

    def state_triggered(self, state: v.Condition, then: v.Instruction) -> v.Triggered:
        return v.Triggered((), then, state)

    def at_moment(self, event: v.Pattern, then: v.Instruction) -> v.Triggered:
        return v.Triggered((event,), then)

    # Replacement effects

    instead = v.Instead
    to_the_bottom = v.ToTheBottom

    def replacement(self, lead: Token, event: v.Pattern, outcome: v.Outcome) -> v.Replacement:
        return _checked(lead, v.Replacement(event, outcome, lead == "the next time"))

    def would_deal(self, actor: v.Subject, kind: Token | None) -> v.Pattern:
        return v.Pattern(Verb.DAMAGE, actor, kind=_damage(kind))

    def would_be_dealt(self, thing: v.Subject, kind: Token | None) -> v.Pattern:
        return v.Pattern(Verb.DAMAGE, thing=thing, kind=_damage(kind))

    def would_create(self, actor: v.Subject, thing: v.Phrase) -> v.Pattern:
        return v.Pattern(Verb.CREATE, actor, thing)

    def would_be_created(self, thing: v.Subject) -> v.Pattern:
        return v.Pattern(Verb.CREATE, thing=thing, whose=v.Whose.YOUR)

    def would_draw(self, actor: v.Subject, source: v.Phrase | None) -> v.Pattern:
        return v.Pattern(Verb.DRAW, actor, source)

    def would_be_buried(self, thing: v.Subject) -> v.Pattern:
        return v.Pattern(Verb.PUT, thing=thing, kind=Zone.GRAVEYARD)

    def would_be_topped(self, thing: v.Subject) -> v.Pattern:
        return v.Pattern(Verb.PUT, thing=thing, kind=Place.TOP)

    def more(self, amount: int, each: Token | None) -> v.More:
        return v.More(amount, bool(each))

    def prevent(self, paying: Any, amount: v.Amount | None, afterwards: Any) -> v.Prevent:
        may, cost = paying or (None, None)
        return v.Prevent(amount, cost, bool(may), afterwards)
