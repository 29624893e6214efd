"""Builds the trees of card text, as it is worded. The engine's vocabulary then checks them."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Instruction, Named, Phrase, Selector, Stat, Verb
from scenario_dsl.syntax import MAX_NUMBER, AbilityLine, Mistake, Ref, ScenarioTransformer, plain

#: Some of the fields of a `Phrase`, or of a `Move`.
Fields = dict[str, Any]
Range = tuple[int | None, int | None, Token]
#: A token is `a`, `any` or `the`, which name nobody.
Owner = Selector | Token | None

STATS = {stat.name.lower().replace("_", " "): stat for stat in Stat}
ZONES = {zone.name.lower(): zone for zone in v.Zone} | {zone.lower(): zone for zone in v.Zone}
_NOUNS = {noun.lower(): noun for noun in v.Noun} | {"garrison upgrade": v.Noun.GARRISON_UPGRADE}
_NAMES = {name.lower(): name for name in Named} | {"that roll": Named.THE_ROLL}
_VARIABLES = {word.lower(): word for word in v.Variable} | {"the excess": v.Variable.EXCESS}
_DECREES = {decree.lower(): decree for decree in v.Decree}
_DAMAGE = {kind.lower(): kind for kind in v.Damage}
_HAPPENINGS = {happening.lower(): happening for happening in v.Happening} | {
    "produces": v.Happening.PRODUCES,
    "draw": v.Happening.DRAWS,
    "discard": v.Happening.DISCARDS,
    "starts": v.Happening.TURN_STARTS,
    "ends": v.Happening.TURN_ENDS,
}
_TURNINGS = {verb: position for position, verb in v.TURNING_VERBS.items()}
_FILTERS: dict[str, tuple[str, Any]] = {
    "other": ("other", True),
    **{side: ("side", side) for side in v.Side},
    **{position.lower(): ("position", position) for position in v.Position},
}
#: After a cost, these are the next property with its comma forgotten, not a type of Nekthar.
_NOT_NEKTHAR = {"hp", "attack", "barrier", "species", "produces", *map(str.lower, v.Keyword)}


@dataclass(frozen=True, eq=False)
class BoardCard(v.Particular):
    ref: Ref | None = None


@dataclass(frozen=True, eq=False)
class Marked:
    """Stands in a tree for a piece that may be found at fault, with the word to blame for it."""

    place: Token
    piece: object


Written = Instruction | Marked


def position_of(word: str) -> v.Position:
    return v.Position[word.upper()]


def keyword_of(word: str) -> v.Keyword:
    return v.Keyword[word.upper()]


def _stat_in(words: str) -> Stat:
    """From `the attack of`."""
    return STATS[words.removeprefix("the ").removesuffix(" of")]


def _named(owner: Owner) -> Selector | None:
    return None if isinstance(owner, Token) else owner


def _negative(amount: Amount) -> Amount:
    return -amount if isinstance(amount, int) else v.Scaled(amount, times=-1)


def _counted(count: Amount, target: Token | None, **more: bool) -> Fields:
    quantifier = v.Quantifier.TARGET if target else v.Quantifier.CHOSEN
    return {"quantifier": quantifier, "count": count, **more}


def _filtered(phrase: Phrase, filters: tuple[Token, ...]) -> Phrase:
    """No tree can hold two sides or two positions, so that is refused here."""
    for word in filters:
        field, value = _FILTERS[word]
        if (earlier := getattr(phrase, field)) and earlier != value:
            message = f"Nothing is both {earlier.lower()} and {word}."
            raise Mistake(word, message, "Keep one of them, or write an instruction for each.")
        phrase = replace(phrase, **{field: value})
    return phrase


def _added(earlier: v.Nekthar, word: Token, more: v.Nekthar) -> v.Nekthar:
    """No tree can hold two Xs, so that is refused here."""
    if earlier.x is not None and more.x is not None:
        raise Mistake(word, "A cost can have only one X.")
    amounts = Counter(dict(earlier.amounts)) + Counter(dict(more.amounts))
    return v.Nekthar(tuple(amounts.items()), more.x if earlier.x is None else earlier.x)


def _even_if(text: v.Do | v.Turn, prohibition: Token | None) -> Written:
    if prohibition is None:
        return text
    return Marked(prohibition, replace(text, overriding=_DECREES[prohibition]))


class CardTextTransformer(ScenarioTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    same = ScenarioTransformer.same
    card_type = keyword = position = flag = numeric = priced = ethos_label = standing_label = same
    turn_edge = happening = would = end = plain_filter = card_noun = other_noun = person = same
    zone = relation = stat = variable = stat_of = object_verb = turning = span = direction = same
    changed = prohibition = permission = proportion = damage_kind = step = pending_name = same
    anybody = owner = whose = takes = when = overriding = same

    # Ability lines

    def effect_line(self, label: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Mode(then),))

    def mode_line(self, label: Token, number: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Mode(then, int(number)),))

    def gamma_line(self, label: Token, costs: v.Costs | None, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.Activated(costs or v.Costs(), then, gamma=True),))

    def ethos_line(self, label: Token, *parts: Instruction | Token) -> AbilityLine:
        category = v.Ethos(label.title())
        keywords = [v.EthosKeyword(category, keyword_of(p)) for p in parts if isinstance(p, Token)]
        rest = tuple(part for part in parts if not isinstance(part, Token))
        texts = [v.EthosText(category, self.instructions(*rest))] if rest else []
        return AbilityLine(label, (*keywords, *texts))

    def side_effect_line(self, label: Token, then: Instruction) -> AbilityLine:
        return AbilityLine(label, (v.SideEffect(then),))

    standing_line = AbilityLine

    def cost_line(self, label: Token, costs: v.Costs) -> AbilityLine:
        return AbilityLine(label, costs)

    def continuous(self, text: v.Apply, condition: v.Condition | None) -> list[v.Continuous]:
        return [v.Continuous(text.subject, modifier, condition) for modifier in text.modifiers]

    def continuous_while(self, condition: v.Condition, text: v.Apply) -> list[v.Continuous]:
        return self.continuous(text, condition)

    def continuous_text(self, *parts: list[v.Continuous]) -> tuple[v.Ability, ...]:
        return tuple(ability for part in parts for ability in part)

    def activated(self, costs: v.Costs, then: Instruction) -> tuple[v.Ability]:
        return (v.Activated(costs, then),)

    def triggered(self, when: v.When, then: Instruction) -> tuple[v.Ability]:
        return (v.Triggered(when, then),)

    def replacement(self, subject: Selector, would: Token, then: Instruction) -> tuple[v.Ability]:
        return (v.Replacement(v.When(_HAPPENINGS[would.replace("be ", "is ")], subject), then),)

    def keyword_text(self, *keywords: Token) -> tuple[v.Ability, ...]:
        return tuple(v.EthosKeyword(v.Ethos.PERMANENT, keyword_of(word)) for word in keywords)

    # Costs

    def nekthar_part(self, count: Token, kind: Token | None) -> tuple[Token, v.Nekthar]:
        if kind and kind.lower() in _NOT_NEKTHAR:
            raise Mistake(kind, f"“{kind}” is not a type of Nekthar.", "Put a comma before it.")
        name = kind.capitalize() if kind else v.GENERIC
        return count, v.Nekthar(x=name) if count.type == "X" else v.Nekthar(((name, int(count)),))

    def nekthar(self, *parts: tuple[Token, v.Nekthar]) -> v.Nekthar:
        whole = v.Nekthar()
        for word, part in parts:
            whole = _added(whole, word, part)
        return whole

    cost = ScenarioTransformer.several

    def costs(self, *costs: tuple[Any, ...]) -> v.Costs:
        """Each is its first word, then any amount."""

        def total(word: str) -> int:
            return sum(int(cost[1]) for cost in costs if cost[0] == word)

        words = [cost[0] for cost in costs]
        pay = self.nekthar(*(cost for cost in costs if cost[0] == "pay"))
        given_up = total("discard"), total("bury"), total("lose")
        return v.Costs("exhaust" in words, pay, *given_up, "destroy" in words)

    # What text waits for

    def event(self, subject: Selector, happening: Token) -> v.When:
        return v.When(_HAPPENINGS[happening], subject)

    def your_turn(self, edge: Token) -> v.When:
        return self.event(Named.YOU, edge)

    def their_turn(self, edge: Token) -> v.When:
        return self.event(Phrase(v.Noun.OPPONENT), edge)

    def any_turn(self, edge: Token) -> v.When:
        return v.When(_HAPPENINGS[edge])

    def after_the_attack(self) -> v.When:
        return v.When(v.Happening.ATTACK_ENDS)

    def at_end_of_turn(self) -> v.When:
        return v.When(v.Happening.TURN_ENDS)

    # Objects

    def this(self) -> Named:
        return Named.THIS

    def your(self) -> Named:
        return Named.YOU

    def fixed_name(self, word: Token) -> Named:
        return _NAMES[word]

    possessor = fixed_name

    def pinned_card(self, name: Token) -> BoardCard:
        return BoardCard(v.Noun.CARD, called=str(name), ref=Ref(name, str(name)))

    def pinned_owned(self, player: Token, name: Token) -> BoardCard:
        return BoardCard(v.Noun.CARD, called=str(name), ref=Ref(name, str(name), str(player)))

    def pinned_capital(self, player: Token) -> BoardCard:
        return BoardCard(v.Noun.CAPITAL, ref=Ref(player, player=str(player), special="capital"))

    def pinned_player(self, player: Token) -> BoardCard:
        return BoardCard(v.Noun.PLAYER, ref=Ref(player, player=str(player)))

    def noun(self, *words: Token | None) -> Fields:
        species = words[0] if len(words) == 2 else None
        return {"noun": _NOUNS[str(words[-1])], "species": plain(species) if species else None}

    def described(self, noun: Fields, where: Fields | None, test: Fields | None) -> Phrase:
        return Phrase(**noun, **(where or {}), **(test or {}))

    def bare(self, *parts: Any) -> Phrase:
        return _filtered(parts[-1], parts[:-1])

    ready_phrase = bare

    def quantified(self, quantifier: Fields, *parts: Phrase | Token) -> Phrase:
        return replace(self.bare(*parts), **quantifier)

    def top_cards(self, count: Amount | None, owner: Owner) -> Phrase:
        unnamed = Named.YOU if owner == "the" else Phrase(v.Noun.PLAYER, v.Quantifier.CHOSEN)
        top = Phrase(v.Noun.CARD, v.Quantifier.TOP, 1 if count is None else count)
        return replace(top, zone=v.Zone.DECK, whose=_named(owner) or unnamed)

    def q_target(self) -> Fields:
        return {"quantifier": v.Quantifier.TARGET}

    q_count = staticmethod(_counted)

    def q_up_to(self, count: Amount, target: Token | None) -> Fields:
        return _counted(count, target, up_to=True)

    def q_exactly(self, count: Amount, target: Token | None) -> Fields:
        return _counted(count, target, exactly=True)

    def q_any_number(self, target: Token | None) -> Fields:
        return _counted(MAX_NUMBER, target, up_to=True)

    def q_another(self, target: Token | None) -> Fields:
        return _counted(1, target, other=True)

    def q_one(self, target: Token | None) -> Fields:
        return _counted(1, target)

    def q_random(self, count: Amount = 1) -> Fields:
        return {"quantifier": v.Quantifier.RANDOM, "count": count}

    q_one_random = q_random

    def q_all(self) -> Fields:
        return {"every": True}

    def q_end(self, end: Token) -> Fields:
        return {"quantifier": v.Quantifier(end)}

    def where(self, owner: Owner, zone: Token) -> Fields:
        return {"zone": ZONES[zone], "whose": _named(owner)}

    def some_person(self, which: Token, person: Token) -> Phrase:
        return Phrase(_NOUNS[person], v.Quantifier.ALL if which == "each" else v.Quantifier(which))

    def stat_test(self, stat: Token, relation: Token, amount: Amount) -> Fields:
        return {"test": v.Test(STATS[stat], str(relation), amount)}

    def keyword_test(self, keyword: Token) -> Fields:
        return {"keyword": keyword_of(keyword)}

    def name_test(self, name: Token) -> Fields:
        return {"name": plain(name)}

    # Amounts

    def simple_amount(self, word: Token) -> Amount:
        return int(word) if word.type == "NUMBER" else _VARIABLES[word]

    count = simple_amount

    def number_of(self, subject: Selector) -> v.ValueOf:
        return v.ValueOf(None, subject)

    def value_of(self, words: Token, subject: Selector) -> v.ValueOf:
        return v.ValueOf(_stat_in(words), subject)

    def half(self, amount: Amount, rounded_up: Token | None) -> v.Scaled:
        return v.Scaled(amount, over=2, round_up=bool(rounded_up))

    def twice(self, amount: Amount) -> v.Scaled:
        return v.Scaled(amount, times=2)

    def limited(self, amount: Amount, least: Token, most: Token) -> Marked:
        return Marked(least, v.Limited(amount, int(least), int(most)))

    def position_is(self, subject: Selector, negated: Token | None, position: Token) -> v.Is:
        return v.Is(subject, position_of(position), bool(negated))

    # Instructions that govern others

    def instructions(self, *parts: Instruction) -> Instruction:
        return parts[0] if len(parts) == 1 else v.Group(parts)

    def at_once(self, *parts: Instruction) -> v.Group:
        return v.Group(parts, at_once=True)

    later = v.Later

    def if_done(self, *branches: Instruction) -> v.If:
        return v.If(None, *branches)

    def roll_table(self, *rows: v.Row) -> v.RollDie:
        return v.RollDie(rows)

    def status_roll(self, *rows: v.Row) -> v.RollDie:
        return v.RollDie(rows, status=True)

    def row(self, results: Range, then: Instruction | v.Position) -> Marked:
        low, high, place = results
        return Marked(place, v.Row(low, high, then))

    def status_row(self, results: Range, position: Token) -> Marked:
        return self.row(results, position_of(position))

    def range(self, low: Token, high: Token | None) -> Range:
        return int(low), int(high or low), low

    def range_up(self, low: Token) -> Range:
        return int(low), None, low

    def range_down(self, high: Token) -> Range:
        return None, int(high), high

    # Verbs

    def deal(self, amount: Amount, subject: Selector, spillover: Token | None) -> v.Deal:
        return v.Deal(amount, subject, spillover=bool(spillover))

    def deal_divided(self, amount: Amount, subject: Selector) -> v.Deal:
        return v.Deal(amount, subject, divided=True)

    def recoil(self, amount: Amount) -> v.Do:
        return v.Do(Verb.RECOIL, Named.THIS, amount)

    def lose_hp(self, subject: Selector, amount: Amount) -> v.Do:
        return v.Do(Verb.LOSE_HP, subject, amount)

    def heal(self, subject: Selector, amount: Amount, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.HEAL, subject, amount), even_if)

    def do(self, verb: Token, subject: Selector, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb[verb.split()[0].upper()], subject), even_if)

    def return_card(self, cards: Selector, owner: Owner, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.RETURN, cards, whose=_named(owner)), even_if)

    def turn_card(self, verb: Token, subject: Selector, even_if: Token | None) -> Written:
        return _even_if(v.Turn(subject, _TURNINGS[verb]), even_if)

    ready_card = turn_card

    def deploy(self, subject: Selector, position: Token | None) -> v.Deploy:
        return v.Deploy(subject, position_of(position or "ready"))

    def move(self, subject: Selector, to: tuple[Token, Fields]) -> Marked:
        return Marked(to[0], v.Move(subject, **to[1]))

    def destination(self, owner: Owner, zone: Token) -> tuple[Token, Fields]:
        return zone, self.where(owner, zone)

    def end_of_deck(self, end: Token, owner: Owner, deck: Token) -> tuple[Token, Fields]:
        return deck, {**self.where(owner, deck), "bottom": end == "the bottom of"}

    relocate, attach = v.Relocate, v.Attach

    def line_place(self, word: Token) -> int:
        if word.type == "NUMBER":
            return int(word)
        return 1 if word == "the leftmost" else -1

    def control(self, subject: Selector, span: Token | None) -> v.Control:
        return v.Control(subject, this_turn=span not in (None, "permanently"))

    def draw(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.DRAW, subject or Named.YOU, amount)

    def burn(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.BURN, subject or Named.YOU, amount)

    def discard(self, subject: Selector | None, verb: Token, what: Selector | Amount) -> Written:
        if isinstance(what, Named | Phrase):
            return Marked(verb, v.Discard(what, subject))
        return v.Do(Verb.DISCARD, subject or Named.YOU, what)

    def shuffle(self, subject: Selector | None, your_deck: Token | None) -> v.Do | Marked:
        text = v.Do(Verb.SHUFFLE, subject or Named.YOU)
        return Marked(your_deck, replace(text, whose=Named.YOU)) if your_deck else text

    def forecast(self, amount: Amount, subject: Selector | None) -> v.Do:
        return v.Do(Verb.FORECAST, subject or Named.YOU, amount)

    def search(self, phrase: Phrase) -> v.Do:
        return v.Do(Verb.SEARCH, phrase)

    def produce(self, amount: Amount, kind: Token | None) -> v.Produce:
        return v.Produce(amount, kind.capitalize() if kind else v.GENERIC)

    def pay(self, _: Token, nekthar: v.Nekthar) -> v.Costs:
        return v.Costs(pay=nekthar)

    def hijack(self, amount: Amount) -> v.Do:
        theirs = Phrase(v.Noun.NEKTHERY, v.Quantifier.TARGET, amount, up_to=True)
        return v.Do(Verb.HIJACK, replace(theirs, side=v.Side.ENEMY, position=v.Position.READY))

    def reroll(self, roll: Selector, times: int | None, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.REROLL, roll, times or 1), even_if)

    def rerolls(self, times: Token | None = None) -> int:
        return int(times) if times else 2

    def second_sight(self) -> v.Do:
        return v.Do(Verb.SECOND_SIGHT, Phrase(v.Noun.ROLL, v.Quantifier.TARGET))

    def open_window(self) -> v.Do:
        return v.Do(Verb.OPEN_WINDOW)

    # What lasts

    def apply(self, text: v.Apply, duration: Token | v.Condition | None) -> v.Apply:
        if isinstance(duration, Token):
            permanently = duration == "permanently"
            return replace(text, this_turn=not permanently, permanently=permanently)
        return replace(text, condition=duration)

    lasting = v.Apply

    def lasting_on_ready(
        self, ready: Token, phrase: Phrase, modifiers: tuple[v.Modifier, ...]
    ) -> v.Apply:
        return v.Apply(_filtered(phrase, (ready,)), modifiers)

    def lasting_on_attack(self, modifiers: tuple[v.Modifier, ...]) -> v.Apply:
        return v.Apply(Named.THE_ATTACK, modifiers)

    def prevent(self, amount: Amount, subject: Selector, other: Selector | None = None) -> v.Apply:
        return v.Apply(subject, (v.Shield(amount, other),))

    redirect = prevent

    def prevent_all(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.CANNOT_BE_DEALT_DAMAGE,))

    def next_damage(self, subject: Selector, signed: tuple[Token, Amount]) -> v.Apply:
        return v.Apply(subject, (v.NextDamage(signed[1]),))

    def negate_ethos(self, subject: Selector) -> v.Apply:
        return v.Apply(subject, (v.Decree.ETHOS_NEGATED,))

    def adjust(self, direction: Token, words: Token, subject: Selector, amount: Amount) -> v.Apply:
        gets = v.Gets(_stat_in(words), amount if direction == "increase" else _negative(amount))
        return v.Apply(subject, self.predicates(Marked(words, gets)))

    predicates = ScenarioTransformer.several

    def signed_amount(self, sign: Token, amount: Amount) -> tuple[Token, Amount]:
        return sign, amount if sign == "+" else _negative(amount)

    def change(self, signed: tuple[Token, Amount], stat: Token | None) -> Marked:
        sign, amount = signed
        return Marked(sign, v.Bonus(amount, STATS[stat] if stat else None))

    gains = staticmethod(keyword_of)

    def decree(self, words: Token) -> v.Decree:
        return _DECREES[words]

    def takes_less(self, amount: Amount, kind: Token) -> v.Takes:
        return self.takes_more(_negative(amount), kind)

    def takes_more(self, amount: Amount, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.EXTRA, amount, _DAMAGE.get(kind))

    def takes_at_most(self, amount: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST, int(amount), _DAMAGE.get(kind))

    def takes_proportion(self, how: Token, kind: Token) -> v.Takes:
        return v.Takes(v.Taking.AT_MOST if how == "no" else v.Taking(how), 0, _DAMAGE.get(kind))
