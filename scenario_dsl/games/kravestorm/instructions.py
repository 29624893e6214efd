"""Builds instructions."""

from dataclasses import replace
from itertools import combinations
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Happening, Instruction, Named, Selector, Verb
from scenario_dsl.games.kravestorm.modifiers import ModifierBuilder
from scenario_dsl.games.kravestorm.phrases import ZONES, named_owner, position_of
from scenario_dsl.syntax.mistakes import Mistake

HAPPENINGS = {happening.lower(): happening for happening in Happening} | {
    "produces": Happening.PRODUCES,
    "draw": Happening.DRAWS,
    "discard": Happening.DISCARDS,
    "starts": Happening.TURN_STARTS,
    "ends": Happening.TURN_ENDS,
}
_TURNINGS = {
    "exhaust": v.Position.EXHAUSTED,
    "waste": v.Position.WASTED,
    "overdose": v.Position.OVERDOSED,
}
Range = tuple[int | None, int | None, Token]
Owner = Selector | Token | None
#: A zone, whether it is the bottom of it, and whose it is.
Destination = tuple[v.Zone, bool, Selector | None]


def _overrides(verb: str, prohibition: Token | None) -> bool:
    if prohibition and not prohibition.split()[-1].startswith(verb.rstrip("ey")):
        raise Mistake(prohibition, f"“{prohibition}” would not stop the instruction to {verb}.")
    return prohibition is not None


def _rows(rows: tuple[tuple[Range, Any], ...]) -> tuple[v.Row, ...]:
    built = {v.Row(low, high, then): place for (low, high, place), then in rows}
    for one, other in combinations(built, 2):
        ends = (one.low, one.high, other.low, other.high)
        if any(end is not None and one.covers(end) and other.covers(end) for end in ends):
            raise Mistake(built[other], "This range overlaps an earlier one.")
    return tuple(built)


class InstructionBuilder(ModifierBuilder):
    # What text waits for

    def event(self, subject: Selector, happening: Token) -> v.When:
        return v.When(HAPPENINGS[happening], subject)

    def your_turn(self, edge: Token) -> v.When:
        return v.When(HAPPENINGS[edge], Named.YOU)

    def their_turn(self, edge: Token) -> v.When:
        return v.When(HAPPENINGS[edge], v.Phrase(v.Noun.OPPONENT))

    def any_turn(self, edge: Token) -> v.When:
        return v.When(HAPPENINGS[edge])

    # Instructions that govern others

    def instructions(self, *parts: Instruction) -> Instruction:
        return parts[0] if len(parts) == 1 else v.Group(parts)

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

    def return_card(self, subject: Selector, owner: Owner, overriding: Token | None) -> v.Do:
        overrides = _overrides("return", overriding)
        return v.Do(Verb.RETURN, subject, overriding=overrides, whose=named_owner(owner))

    def turn_card(self, verb: Token, subject: Selector, overriding: Token | None) -> v.Turn:
        return v.Turn(subject, _TURNINGS[verb], _overrides(verb, overriding))

    def ready_card(self, _: Token, subject: Selector, overriding: Token | None) -> v.Turn:
        return v.Turn(subject, v.Position.READY, _overrides("ready", overriding))

    def deploy(self, subject: Selector, position: Token | None) -> v.Deploy:
        return v.Deploy(subject, position_of(position or "ready"))

    def move(self, subject: Selector, destination: Destination) -> v.Move:
        return v.Move(subject, *destination)

    def destination(self, owner: Owner, zone: Token) -> Destination:
        if ZONES[zone] in (v.Zone.GARRISON, v.Zone.NEKTHERIES):
            raise Mistake(zone, "A card is not moved into play.", "Write `deploy` or `control`.")
        return ZONES[zone], False, named_owner(owner)

    def top_of_deck(self, owner: Owner) -> Destination:
        return v.Zone.DECK, False, named_owner(owner)

    def bottom_of_deck(self, owner: Owner) -> Destination:
        return v.Zone.DECK, True, named_owner(owner)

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
        if not isinstance(what, Named | v.Phrase):
            return v.Do(Verb.DISCARD, player, what)
        holder = getattr(what, "whose", None)
        its_holder = subject in (None, holder, Named.ITS_OWNER, Named.ITS_CONTROLLER)
        if (holder or isinstance(what, Named)) and not its_holder:
            advice = "Write, for example: target opponent discards a whisper"
            raise Mistake(verb, "A player discards only from their own Hand (3.5.10).", advice)
        if isinstance(what, Named):
            return v.Do(Verb.DISCARD, what, 0)
        if what.zone not in (None, v.Zone.HAND):
            advice = "From anywhere else, write `destroy`, `burn` or `move`."
            raise Mistake(verb, "Only a card in a Hand can be discarded (3.5.10).", advice)
        filtered = what.describes or what.side or what.position or what.other
        plain = what.quantifier is v.Quantifier.CHOSEN and not (what.up_to or what.exactly)
        if plain and not filtered and holder is None:
            return v.Do(Verb.DISCARD, player, what.count)
        return v.Do(Verb.DISCARD, replace(what, zone=v.Zone.HAND, whose=holder or player))

    def shuffle(self, subject: Selector | None, your_deck: Token | None) -> v.Do:
        if your_deck and subject not in (None, Named.YOU):
            advice = "Write `shuffle your deck`, or for example: target opponent shuffles"
            raise Mistake(your_deck, "Each player shuffles their own Deck.", advice)
        return v.Do(Verb.SHUFFLE, subject or Named.YOU)

    def forecast(self, amount: Amount, subject: Selector | None) -> v.Do:
        return v.Do(Verb.FORECAST, subject or Named.YOU, amount)

    def search(self, phrase: v.Phrase) -> v.Do:
        located = phrase if phrase.zone else replace(phrase, zone=v.Zone.DECK, whose=Named.YOU)
        return v.Do(Verb.SEARCH, located)

    def produce(self, amount: Amount, kind: Token | None) -> v.Produce:
        return v.Produce(amount, kind.capitalize() if kind else v.GENERIC)

    def pay(self, _: Token, nekthar: v.Nekthar) -> v.Costs:
        return v.Costs(pay=nekthar)

    def hijack(self, amount: Amount) -> v.Do:
        theirs = v.Phrase(v.Noun.NEKTHERY, v.Quantifier.TARGET, amount, up_to=True)
        return v.Do(Verb.HIJACK, replace(theirs, side=v.Side.ENEMY, position=v.Position.READY))

    def reroll(self, subject: Selector, times: int | None, overriding: Token | None) -> v.Do:
        return v.Do(Verb.REROLL, subject, times or 1, _overrides("reroll", overriding))

    def rerolls(self, times: Token | None = None) -> int:
        return int(times) if times else 2

    def second_sight(self) -> v.Do:
        return v.Do(Verb.SECOND_SIGHT, v.Phrase(v.Noun.ROLL, v.Quantifier.TARGET))

    def open_window(self) -> v.Do:
        return v.Do(Verb.OPEN_WINDOW)
