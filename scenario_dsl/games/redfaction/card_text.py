"""From a card's lines to the engine's vocabulary, which does the checking."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from lark import Token

from engine.redfaction import validation
from engine.redfaction import vocabulary as v
from scenario_dsl.syntax import TEXT_IGNORED, AbilityLine, Detail, ScenarioTransformer, plain
from scenario_dsl.table import ability_lines_in, by_name, check_printed, said_at, without_a_reader

Words = frozenset[v.Word]
Described = tuple[Words, Token, Token | None]
#: A modifier, and what it is on.
Lasting = tuple[v.Selector, v.Modifier]
STATES = ("damage", TEXT_IGNORED)
_NOUNS: dict[str, v.CardType | v.Noun] = {
    "nano": v.CardType.NANO,
    **{str(noun): noun for noun in v.CardType},
    **{str(noun): noun for noun in v.Noun},
}


def define(
    name: Token, details: Sequence[Detail], lines: Sequence[Any] = (), species: Collection[str] = ()
) -> v.CardDefinition:
    unread, lines = without_a_reader(name, lines, "Red Faction"), ability_lines_in(lines)
    check_printed(name, details, STATES, "room, character, event, interrupt or nano enhancement")
    facts = by_name(details, ("words",))
    kind = v.CardType(_NOUNS[facts["type"]])
    with said_at(name):
        validation.check_printed_on(kind, [each.place for each in details if each.name != "type"])
    stats = {stat: facts[stat] for stat in v.Stat if stat in facts}
    room_stat = next(iter(stats), None) if kind is v.CardType.ROOM else None
    abilities = tuple(line.ability for line in lines)
    is_neutral = any(isinstance(ability, v.TargetingRule) for ability in abilities)
    card = v.CardDefinition(
        plain(name),
        kind,
        frozenset(facts.get("words", ())),
        facts.get("attacks", (v.Word.NEUTRAL,) if is_neutral else ()),
        ((v.Stat.CHECK, stats[room_stat]),) if room_stat else tuple(stats.items()),
        room_stat,
        abilities,
    )
    with said_at(name, lines):
        validation.validated(card)
    return replace(card, abilities=(*card.abilities, *unread))


def _phrase(quantifier: str, words: Words, noun: Token, where: Token | None = None) -> v.Phrase:
    return v.Phrase(v.Quantifier(quantifier), words, _NOUNS[noun.removesuffix("s")], _where(where))


def _where(words: Token | None) -> v.Where | None:
    """The grammar has a possessive as a word of its own."""
    return v.Where(words.replace(" 's", "'s")) if words else None


class CardTextTransformer(ScenarioTransformer):
    def word_detail(self, word: Token) -> Detail:
        return Detail("words", v.Word(word), word)

    def attacks_detail(self, word: Token, *symbols: Token) -> Detail:
        alignments = [v.Word(symbol) for symbol in symbols]
        with said_at(word):
            validation.check_attacks(alignments)
        return Detail("attacks", tuple(dict.fromkeys(alignments)), word)

    # Abilities

    def timed_line(self, label: Token, then: v.Instruction) -> AbilityLine:
        return AbilityLine(label, v.Triggered(v.Timing(label), then))

    def text_line(
        self, label: Token, change: Lasting, condition: v.Condition | None
    ) -> AbilityLine:
        return AbilityLine(label, v.Continuous(*change, condition))

    def condition_line(
        self, label: Token, words: Words, noun: Token, moment: Token, where: Token | None
    ) -> AbilityLine:
        subject = _phrase("a", words, noun)
        return AbilityLine(label, v.PlayCondition(subject, v.Moment(moment), _where(where)))

    def targets_line(self, label: Token, extreme: Token, measure: Token) -> AbilityLine:
        return AbilityLine(label, v.TargetingRule(extreme == "the most", v.Measure(measure)))

    def rooms_line(self, label: Token, extreme: Token, words: Words, _: Token) -> AbilityLine:
        return AbilityLine(label, v.TargetingRule(extreme == "the most", v.Measure.ROOMS, words))

    def judges_instruction(self, label: Token, text: v.Instruction) -> v.Instruction:
        with said_at(label):
            return validation.validated_by_hand(text)

    # Objects and amounts

    fixed_name = v.Named

    def words(self, *words: Token) -> Words:
        return frozenset(map(v.Word, words))

    def phrase(self, quantifier: Token, described: Described) -> v.Phrase:
        return _phrase(quantifier, *described)

    def stat_of(self, stat: Token, card: v.Name) -> v.Amount:
        return v.StatOf(v.Stat(stat), card)

    def number_of(self, described: Described) -> v.Amount:
        return v.NumberOf(_phrase("each", *described))

    def is_a(self, card: v.Name, *words: Token) -> v.Condition:
        return v.IsA(card, self.words(*words))

    # Instructions

    deal = v.Deal
    heal = v.Heal

    def gets(self, cards: v.Selector, sign: Token, amount: v.Amount, stat: Token) -> Lasting:
        return cards, v.Modifier(v.Stat(stat), amount, -1 if sign == "-" else 1)

    def takes(self, cards: v.Selector, amount: v.Amount, direction: Token) -> Lasting:
        return cards, v.Modifier(v.Stat.DAMAGE, amount, -1 if direction == "less" else 1)

    def lasting(self, change: Lasting, duration: Token | None) -> v.Instruction:
        return v.Apply(*change, v.Duration(duration or v.Duration.LASTING))

    def set_stat(
        self, stat: Token, cards: v.Selector, amount: v.Amount, duration: Token | None
    ) -> v.Instruction:
        return self.lasting((cards, v.Modifier(v.Stat(stat), amount, 0)), duration)

    def do(self, verb: Token, cards: v.Selector) -> v.Instruction:
        return v.Destroy(cards) if verb == "destroy" else v.Cancel(cards)

    def move(self, cards: v.Selector, end: Token) -> v.Instruction:
        return v.Move(cards, v.End(end))

    def for_player(self, who: v.Selector | None, verb: Token, amount: v.Amount) -> v.Instruction:
        return (v.Draw if verb == "draw" else v.Discard)(who or v.Named.YOU, amount)
