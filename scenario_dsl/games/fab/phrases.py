"""Builds the parts of card text that refer to things: objects, amounts, events and conditions."""

from collections.abc import Collection, Sequence
from typing import Any

from lark import Token

from engine.fab import vocabulary as v
from engine.fab.vocabulary import Quantifier, Verb
from engine.fab.vocabulary.words import COLORS, NAMED, STATES, TYPE_BOX
from scenario_dsl.syntax.mistakes import Mistake, did_you_mean
from scenario_dsl.syntax.words import plain
from scenario_dsl.table.transformer import TableTransformer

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


class PhraseBuilder(TableTransformer):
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

    figure_term = TableTransformer.same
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
