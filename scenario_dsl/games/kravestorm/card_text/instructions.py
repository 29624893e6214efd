"""Builds the trees of instructions and costs."""

from collections import Counter
from dataclasses import replace
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Instruction, Named, Phrase, Selector, Verb
from scenario_dsl.games.kravestorm.card_text.lasting import DECREES, Duration, LastingTransformer
from scenario_dsl.games.kravestorm.card_text.phrases import (
    Fields,
    Marked,
    Owner,
    named_owner,
    position_of,
)
from scenario_dsl.syntax import Mistake, ScenarioTransformer

Range = tuple[int | None, int | None, Token]
Written = Instruction | Marked

_TURNINGS = {verb: position for position, verb in v.TURNING_VERBS.items()}
#: After a cost, these are the next property with its comma forgotten, not a type of Nekthar.
_NOT_NEKTHAR = {"hp", "attack", "barrier", "species", "produces", *map(str.lower, v.Keyword)}


def _added(earlier: v.Nekthar, word: Token, more: v.Nekthar) -> v.Nekthar:
    """No tree can hold two Xs, so that is refused here."""
    if earlier.x is not None and more.x is not None:
        raise Mistake(word, "A cost can have only one X.")
    amounts = Counter(dict(earlier.amounts)) + Counter(dict(more.amounts))
    return v.Nekthar(tuple(amounts.items()), more.x if earlier.x is None else earlier.x)


def _even_if(text: v.Do | v.Turn, prohibition: Token | None) -> Written:
    if prohibition is None:
        return text
    return Marked(prohibition, replace(text, overriding=DECREES[prohibition]))


class InstructionTransformer(LastingTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    object_verb = turning = overriding = ScenarioTransformer.same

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

    # Instructions that govern others

    def instructions(self, *parts: Instruction) -> Instruction:
        return parts[0] if len(parts) == 1 else v.Group(parts)

    def at_once(self, *parts: Instruction) -> v.Group:
        return v.Group(parts, at_once=True)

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
        return _even_if(v.Do(Verb.RETURN, cards, whose=named_owner(owner)), even_if)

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

    def control(self, subject: Selector, span: Duration | None) -> v.Control:
        return v.Control(subject, span.this_turn, span.until) if span else v.Control(subject)

    def draw(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.DRAW, subject or Named.YOU, amount)

    def burn(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.BURN, subject or Named.YOU, amount)

    def discard(self, subject: Selector | None, verb: Token, what: Selector | Amount) -> Written:
        if isinstance(what, Selector):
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
