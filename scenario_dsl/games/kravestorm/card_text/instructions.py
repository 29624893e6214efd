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

_VERBS = {verb.lower(): verb for verb in Verb} | {
    "loses the game": Verb.LOSE_THE_GAME,
    "wins the game": Verb.WIN_THE_GAME,
    "takes an extra turn": Verb.EXTRA_TURN,
}
_EXCHANGED = {f"exchange {what.lower()} of": what for what in v.Exchanged}
_TURNINGS = {verb: position for position, verb in v.TURNING_VERBS.items()}
#: After a cost, these are the next property with its comma forgotten, not a type of Nekthar.
_NOT_NEKTHAR = {"hp", "attack", "barrier", "species", "produces", *map(str.lower, v.Keyword)}


def _added(earlier: v.Nekthar, word: Token, more: v.Nekthar) -> v.Nekthar:
    """No tree can hold two Xs, so that is refused here."""
    if earlier.x is not None and more.x is not None:
        raise Mistake(word, "A cost can have only one X.")
    amounts = Counter(dict(earlier.amounts)) + Counter(dict(more.amounts))
    return v.Nekthar(tuple(amounts.items()), more.x if earlier.x is None else earlier.x)


def _type_of_nekthar(word: Token | None) -> str:
    if word is None:
        return v.GENERIC
    return v.ANY_TYPE if word.type == "ANY_TYPE" else word.capitalize()


def _even_if(text: v.Do | v.Turn, prohibition: Token | None) -> Written:
    if prohibition is None:
        return text
    return Marked(prohibition, replace(text, overriding=DECREES[prohibition]))


class InstructionTransformer(LastingTransformer):
    # Rules that only say which of several keywords was used, or only stand for another rule.
    object_verb = parting = turning = setting = stepping = overriding = ScenarioTransformer.same
    sharing = searching = sideways = exchanging = fate = ScenarioTransformer.same
    options = table = ScenarioTransformer.several

    # Costs

    def nekthar_part(self, count: Token, kind: Token | None) -> tuple[Token, v.Nekthar]:
        if kind and kind.lower() in _NOT_NEKTHAR:
            raise Mistake(kind, f"“{kind}” is not a type of Nekthar.", "Put a comma before it.")
        name = _type_of_nekthar(kind)
        return count, v.Nekthar(x=name) if count.type == "X" else v.Nekthar(((name, int(count)),))

    def nekthar(self, *parts: tuple[Token, v.Nekthar]) -> v.Nekthar:
        whole = v.Nekthar()
        for word, part in parts:
            whole = _added(whole, word, part)
        return whole

    def cost(self, text: Written) -> Written:
        """In a cost, `bury 2 cards` is from the Hand."""
        match text:
            case v.Do(Verb.BURY, Phrase(v.Noun.CARD, v.Quantifier.CHOSEN, zone=None) as cards):
                if not (cards.side or cards.whose or cards.position):
                    return replace(text, subject=replace(cards, zone=v.Zone.HAND, whose=Named.YOU))
        return text

    def exhaust_this(self) -> v.Costs:
        return v.Costs(exhaust=True)

    def in_nekthar(self, nekthar: v.Nekthar) -> v.Costs:
        return v.Costs(pay=nekthar)

    def nekthar_cost(self, _: Token, nekthar: v.Nekthar) -> v.Costs:
        return v.Costs(pay=nekthar)

    def bury_from_hand(self, count: Amount) -> v.Do:
        return v.from_hand(Verb.BURY, count)

    def lose_own_hp(self, amount: Amount) -> v.Do:
        return v.Do(Verb.LOSE_HP, Named.YOU, amount)

    def costs(self, *costs: Instruction) -> v.Costs:
        return v.Costs(others=costs)

    # Instructions that govern others

    def instructions(self, *parts: Instruction) -> Instruction:
        return parts[0] if len(parts) == 1 else v.Group(parts)

    def at_once(self, *parts: Instruction) -> v.Group:
        return v.Group(parts, at_once=True)

    def if_done(self, *branches: Instruction) -> v.If:
        return v.If(None, *branches)

    def if_not_done(self, then: Instruction) -> v.If:
        return v.If(None, v.Nothing(), then)

    def unless(self, then: Instruction, player: Selector, _: Token, costs: v.Costs) -> v.Unless:
        return v.Unless(then, player, costs)

    for_each, repeat, they_may, nothing = v.ForEach, v.Repeat, v.TheyMay, v.Nothing

    def with_x(self, _: Token, amount: Amount, then: Instruction) -> v.Let:
        return v.Let(amount, then)

    def one_mode(self) -> tuple[int, int]:
        return 1, 1

    def modes(self, _: Token, least: Token, most: Token | None) -> tuple[int, int]:
        return int(least), int(most or least)

    def modal(
        self, number: tuple[int, int], options: tuple[Instruction, ...], all_if: v.Condition | None
    ) -> v.Modal:
        return v.Modal(options, *number, all_if)

    def either(self, player: Selector | None, options: tuple[Instruction, ...]) -> v.Either:
        return v.Either(options, player=player)

    def roll_table(
        self, player: Selector | None, rows: tuple[v.Row, ...], plus: Amount | None
    ) -> v.RollDie:
        return v.RollDie(rows, plus=plus or 0, player=player)

    def status_roll(self, *parts: Any) -> v.RollDie:
        """The rows, then what is added."""
        return v.RollDie(parts[:-1], status=True, plus=parts[-1] or 0)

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

    def dealing(
        self, amount: Amount, how: Token, subject: Selector, spills: Token | None, on: Token | None
    ) -> v.Deal:
        return v.Deal(amount, subject, bool(spills), how != "to", excess_to_capital=bool(on))

    def dealt_by(self, source: Selector, text: v.Deal) -> v.Deal:
        return replace(text, source=source)

    def recoil(self, amount: Amount) -> v.Do:
        return v.Do(Verb.RECOIL, Named.THIS, amount)

    def lose_hp(self, subject: Selector, amount: Amount) -> v.Do:
        return v.Do(Verb.LOSE_HP, subject, amount)

    def heal(self, subject: Selector, amount: Amount, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.HEAL, subject, amount), even_if)

    def do(self, verb: Token, subject: Selector, even_if: Token | None) -> Written:
        return _even_if(v.Do(_VERBS[verb], subject), even_if)

    def bury(self, subject: Selector, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.BURY, subject), even_if)

    def do_by(self, verb: Token, subject: Selector, amount: Amount) -> v.Do:
        return v.Do(_VERBS[verb], subject, amount)

    def choose(self, _: Token, subject: Selector) -> v.Do:
        return v.Do(Verb.CHOOSE, subject)

    def copy(self, subject: Selector, anew: Token | None) -> v.Do:
        return v.Do(Verb.COPY_ANEW if anew else Verb.COPY, subject)

    def fate_of(self, player: Selector, words: Token) -> v.Do:
        return v.Do(_VERBS[words], player)

    def return_card(self, cards: Selector, owner: Owner, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.RETURN, cards, whose=named_owner(owner)), even_if)

    def turn_card(self, verb: Token, subject: Selector, even_if: Token | None) -> Written:
        return _even_if(v.Turn(subject, _TURNINGS[verb]), even_if)

    ready_card = turn_card

    def deploy(
        self,
        subject: Selector,
        position: Token | None,
        place: int | None,
        host: Selector | None,
        player: Selector | None,
    ) -> v.Deploy:
        return v.Deploy(subject, position_of(position or "ready"), place, player, host)

    def deploy_copy(self, original: Selector) -> v.Do:
        return v.Do(Verb.DEPLOY_COPY, original)

    def deploy_copies(self, count: Amount, original: Selector) -> v.Do:
        return v.Do(Verb.DEPLOY_COPY, original, count)

    def move(self, subject: Selector, to: tuple[Token, Fields], at_random: Token | None) -> Marked:
        return Marked(to[0], v.Move(subject, **to[1], random_order=bool(at_random)))

    def destination(self, owner: Owner, zone: Token) -> tuple[Token, Fields]:
        return zone, self.where(owner, zone)

    def end_of_deck(self, end: Token, owner: Owner, deck: Token) -> tuple[Token, Fields]:
        return deck, {**self.where(owner, deck), "bottom": end == "the bottom of"}

    relocate, attach, retarget = v.Relocate, v.Attach, v.Retarget

    def shift(self, subject: Selector, count: Token, side: Token) -> v.Relocate:
        if not int(count):
            raise Mistake(count, "A Kraver moves by at least one position.")
        return v.Relocate(subject, shift=int(count) if side == "to the right" else -int(count))

    def line_place(self, word: Token) -> int:
        if word.type == "NUMBER":
            return int(word)
        return 1 if word == "the leftmost" else -1

    def control(
        self, subject: Selector, position: Token | None, duration: Duration | None
    ) -> v.Control:
        this_turn, until, condition, _ = duration or Duration()
        return v.Control(
            subject, this_turn, until, condition, position_of(position) if position else None
        )

    def give_control(
        self, player: Selector, subject: Selector, position: Token | None, duration: Duration | None
    ) -> v.Control:
        return replace(self.control(subject, position, duration), player=player)

    def exchange(
        self, words: Token, subject: Selector, other: Selector | None, this_turn: Token | None
    ) -> v.Exchange:
        return v.Exchange(_EXCHANGED[words], subject, other, bool(this_turn))

    def draw(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.DRAW, subject or Named.YOU, amount)

    def burn(self, subject: Selector | None, amount: Amount) -> v.Do:
        return v.Do(Verb.BURN, subject or Named.YOU, amount)

    def burn_chosen(self, amount: Amount) -> v.Do:
        return v.Do(Verb.BURN, Named.THE_CHOSEN_DECK, amount)

    def discard(self, subject: Selector | None, verb: Token, what: Selector | Amount) -> Written:
        if isinstance(what, Selector):
            return Marked(verb, v.Discard(what, subject))
        return v.Do(Verb.DISCARD, subject or Named.YOU, what)

    def shuffle(self, subject: Selector | None, your_deck: Token | None) -> v.Do | Marked:
        text = v.Do(Verb.SHUFFLE, subject or Named.YOU)
        return Marked(your_deck, replace(text, whose=Named.YOU)) if your_deck else text

    def forecast(self, amount: Amount, subject: Selector | None) -> v.Do:
        return v.Do(Verb.FORECAST, subject or Named.YOU, amount)

    def forecast_chosen(self, amount: Amount) -> v.Do:
        return v.Do(Verb.FORECAST, Named.THE_CHOSEN_DECK, amount)

    def forecast_own(self, players: Selector, amount: Amount) -> v.Do:
        return v.Do(Verb.FORECAST, players, amount, themselves=True)

    def search(self, verb: Token, phrase: Phrase) -> v.Do:
        return v.Do(_VERBS[verb], phrase)

    def produce(self, amount: Amount, kind: Token | None) -> v.Produce:
        return v.Produce(amount, _type_of_nekthar(kind))

    def pay(self, _: Token, costs: v.Costs) -> v.Costs:
        return costs

    def hijack(self, amount: Amount) -> v.Do:
        return v.Do(Verb.HIJACK, v.hijacked(amount))

    def reroll(self, roll: Selector, times: int | None, even_if: Token | None) -> Written:
        return _even_if(v.Do(Verb.REROLL, roll, times or 1), even_if)

    def rerolls(self, times: Token | None = None) -> int:
        return int(times) if times else 2

    def second_sight(self) -> v.Do:
        return v.Do(Verb.SECOND_SIGHT, Phrase(v.Noun.ROLL, v.Quantifier.TARGET))

    def open_window(self) -> v.Do:
        return v.Do(Verb.OPEN_WINDOW)
