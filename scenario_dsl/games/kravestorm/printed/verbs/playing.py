"""Verbs of Decks and Hands, of what is pending, of rolls and of Nekthar."""

from collections import Counter
from dataclasses import replace
from typing import Any

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Amount,
    Do,
    Instruction,
    Named,
    Noun,
    Phrase,
    Quantifier,
    Verb,
    Zone,
)
from engine.kravestorm.vocabulary.trees import Deed
from scenario_dsl.games.kravestorm.printed.nouns import Place, Thing, is_anyone
from scenario_dsl.games.kravestorm.printed.verbs.moving import MovingReader
from scenario_dsl.printed import Act, Per, Word, trees

#: Amounts of Nekthar, each after its type.
Symbols = tuple[tuple[str, Amount], ...]
_GENERIC_SYMBOLS = ("generic", "nekthar", "any", "generic nekthar")


class PlayingReader(MovingReader):
    # Decks and Hands

    def _counting(self, verb: Verb, deed: Deed, count: Amount) -> Act:
        self.took_cards(deed, count)
        return lambda doer: Do(verb, self.by_a_player(doer), count)

    def draws_cards(self, number_of_cards: Amount) -> Act:
        return self._counting(Verb.DRAW, Deed.DRAWN, number_of_cards)

    def _to_a_hand_of(self, verb: Verb, deed: Deed, size: Amount) -> Act:
        self.took_cards(deed, 2)
        says_you, says_they = self.says("you", "your"), self.says("they", "their")

        def act(doer: Thing) -> Instruction:
            player = self.by_a_player(doer)
            if says_they if player is Named.YOU else says_you:
                raise self.misfit()
            hand = Phrase(Noun.CARD, zone=Zone.HAND, whose=self.described(player).referent)
            held = v.ValueOf(None, hand)
            gap = self.minus(size, held) if verb is Verb.DRAW else self.minus(held, size)
            return Do(verb, player, gap)

        return act

    def draws_up_to(self, amount: Amount) -> Act:
        return self._to_a_hand_of(Verb.DRAW, Deed.DRAWN, amount)

    def discards_down_to(self, amount: Amount) -> Act:
        return self._to_a_hand_of(Verb.DISCARD, Deed.DISCARDED, amount)

    def deck(self, zone: Place) -> Thing:
        if zone.zone is not Zone.DECK:
            raise self.misfit()
        return zone.whose

    def _deck_meant(self, doer: Thing, deck: Thing) -> Thing:
        if deck is None:
            return Named.THE_CHOSEN_DECK if doer is None else self.by_a_player(doer)
        is_their_own = doer is not None and self.is_same(doer, deck)
        if self.other_player(doer) and not is_their_own:
            raise self.misfit()
        return doer if is_their_own else deck

    def burns(self, number_of_cards: Amount, deck: Thing = None) -> Act:
        self.took_cards(Deed.BURNED, number_of_cards)
        return lambda doer: Do(Verb.BURN, self._deck_meant(doer, deck), number_of_cards)

    def burns_by(self, deck: Thing, amount: Amount) -> Act:
        return self.burns(amount, deck)

    def burns_target(self, amount: Amount) -> Act:
        noun = Noun(self.span[-1].stem)
        return self.burns(
            amount, self.mentioned(Phrase(noun, Quantifier.TARGET, label=self.new_label()))
        )

    def burns_cards(self, thing: Thing) -> Act:
        shown = [each for each in trees.found_in(self.body, Phrase) if self.is_same(each, thing)]
        if shown and shown[0].quantifier is Quantifier.TOP and shown[0].count == 1:
            return self.burns(1, self.described(shown[0].whose).referent)
        if getattr(thing, "quantifier", None) is not Quantifier.TOP:
            raise self.misfit("Only the top of a Deck is burned (3.5.4).")
        self.unmentioned(thing)
        return self.burns(thing.count, thing.whose)

    def forecasts(self, amount: Amount, deck: Thing = None) -> Act:
        def act(doer: Thing) -> Instruction:
            themselves = bool(self.other_player(doer))
            return Do(Verb.FORECAST, self._deck_meant(doer, deck), amount, themselves=themselves)

        return act

    def discards(self, things: Thing) -> Act:
        if things in (Named.THIS, Named.THE_ATTACHED_CARD):
            raise self.misfit("Only a card in a Hand can be discarded (3.5.10).")
        if not isinstance(things, Phrase):
            self.did(Deed.DISCARDED)
            return lambda doer: Do(Verb.DISCARD, things, 0)
        if things.zone is not Zone.HAND and (things.zone or v.is_target(things)):
            raise self.misfit("Only a card in a Hand can be discarded (3.5.10).")
        self.unmentioned(things)
        self.took_cards(Deed.DISCARDED, things.count if things.quantifier != Quantifier.ALL else 2)

        def act(doer: Thing) -> Instruction:
            player = self.by_a_player(doer)
            if things.whose and not self.is_same(things.whose, player):
                raise self.misfit("A player discards only from their own Hand (3.5.10).")
            if things.label in self.yours_to_choose and player is not Named.YOU:
                raise self.unreadable("A player chooses what they discard (3.5.10).")
            cards = replace(things, zone=None, whose=None)
            if (
                is_anyone(replace(cards, count=1), Noun.CARD)
                and cards.quantifier is Quantifier.CHOSEN
            ):
                return Do(Verb.DISCARD, player, cards.count)
            return Do(Verb.DISCARD, replace(cards, zone=Zone.HAND, whose=player, label=0))

        return act

    def discards_so_many(self, amount: Amount, random: str = "") -> Act:
        how = Quantifier.RANDOM if random else Quantifier.CHOSEN
        return self.discards(Phrase(Noun.CARD, how, amount))

    def discards_equal(self, bounded_quantity: Amount) -> Act:
        return self.discards_so_many(bounded_quantity)

    def reveals(self, things: Thing) -> Act:
        self.did(Deed.REVEALED)
        return self.done_by_a_card(lambda: Do(Verb.REVEAL, things))

    def looks_at(self, things: Thing) -> Act:
        return self._by_you(Do(Verb.LOOK, things))

    def searches(self, thing: Thing, zone: Place | None = None) -> Act:
        if getattr(thing, "quantifier", None) is not Quantifier.CHOSEN:
            raise self.misfit()
        cards = self.in_zone(zone)(thing) if zone else thing
        if not cards.zone:
            raise self.unreadable("This does not say which zone is searched (3.5.28).")
        return self.done_by_a_card(lambda: Do(Verb.FIND, cards))

    def shuffles(self, deck: Thing = None) -> Act:
        return lambda doer: Do(Verb.SHUFFLE, self._deck_meant(doer or Named.YOU, deck))

    def loses_game(self) -> Act:
        return lambda doer: Do(Verb.LOSE_THE_GAME, self.by_a_player(doer))

    def wins_game(self) -> Act:
        return lambda doer: Do(Verb.WIN_THE_GAME, self.by_a_player(doer))

    def takes_a_turn(self) -> Act:
        return lambda doer: Do(Verb.EXTRA_TURN, self.by_a_player(doer))

    # What is pending

    def negates(self, things: Thing) -> Act:
        return self._by_you(Do(Verb.NEGATE, things))

    def is_negated(self) -> Act:
        return self.undergone(self.negates)

    def aims_the_copy(self) -> Act:
        last = trees.trail(self.body)[-1]
        if not isinstance(last, Do) or last.verb is not Verb.COPY:
            raise self.misfit("Nothing before this makes a copy.")
        if not any(word.text == "may" for word in self._words):
            raise self.unreadable("Rulesite cannot forbid a copy to keep its targets.")
        return lambda doer: self.amended(last, replace(last, verb=Verb.COPY_ANEW))

    def _optional(self, doer: Thing, text: Instruction) -> Instruction:
        """Keeping the old targets is among the choices that a copy's new ones leave."""
        is_of_the_copy = isinstance(text, v.Nothing) and self.span[-1].text == "copy"
        return text if is_of_the_copy else super()._optional(doer, text)

    def any_legal(self) -> None:
        return None

    def retargets(self, thing: Thing, new_target: Thing = None) -> Act:
        if not (self.is_a(thing, Noun.EFFECT) or self.is_a(thing, Noun.ATTACK)):
            raise self.misfit()
        is_any_other = is_anyone(new_target, Noun.OPPONENT) and self.is_a(thing, Noun.ATTACK)
        return self._by_you(v.Retarget(thing, None if is_any_other else new_target))

    def retargets_its(self, possessor: Thing, new_target: Thing = None) -> Act:
        return self.retargets(possessor, new_target)

    def takes_aim(self, recipient: Thing) -> Act:
        """ "That Action targets this Kraver instead"."""
        self.redirects = True
        return self.undergone(lambda effect: self.retargets(effect, recipient))

    def resolves_the_copy(self) -> Act:
        """A copy of an effect does so anyway."""
        if not self.has_copied:
            raise self.misfit()
        return lambda doer: v.Group(())

    def triggers_ethos(self, thing: Thing, triggered_ethos: str) -> Act:
        text = Do(Verb.TRIGGER, thing)
        if not isinstance(triggered_ethos, v.Ethos):
            return self._by_you(text)
        return self._by_you(v.If(v.Fits(self.described(thing).referent, triggered_ethos), text))

    def opens_a_window(self) -> Act:
        return self._by_you(Do(Verb.OPEN_WINDOW))

    # Rolls

    def rolls_a_die(self, plus: Amount = 0) -> Act:
        self.branch_here()
        return lambda doer: v.RollDie((), plus=plus, player=self.other_player(doer))

    def rolls_plus(self, change_size: Amount, per: Per | None = None) -> Act:
        if isinstance(change_size, range):
            raise self.misfit()
        return self.rolls_a_die(self.so_much_per(change_size, per) if per else change_size)

    def rerolls(self, thing: Thing = Named.THE_ROLL) -> Act:
        return self._by_you(Do(Verb.REROLL, thing))

    def rerolls_and_chooses(self, thing: Thing, times: Amount) -> Act:
        return self._by_you(Do(Verb.REROLL, thing, times))

    def second_sight(self) -> Act:
        roll = Phrase(Noun.ROLL, Quantifier.TARGET, label=self.new_label())
        return self._by_you(Do(Verb.SECOND_SIGHT, self.mentioned(roll)))

    # Nekthar

    def one_symbol(self, symbol: Word) -> Symbols:
        *count, name = symbol.text[1:-1].split()
        if symbol.text[1:-1] in _GENERIC_SYMBOLS:
            return ((v.GENERIC, 1),)
        if name.isdigit() or name == "x":
            return ((v.GENERIC, int(name) if name.isdigit() else v.Variable.X),)
        return ((name.capitalize(), int(count[0]) if count else 1),)

    def symbols(self, amount: Amount, symbol: Word) -> Symbols:
        ((kind, one),) = self.one_symbol(symbol)
        if one != 1:
            raise self.misfit()
        return ((kind, amount),)

    def typed_nekthar(self, amount: Amount, nekthar_type: Word) -> Symbols:
        return ((nekthar_type.text.capitalize(), amount),)

    def generic_nekthar(self, amount: Amount) -> Symbols:
        return ((v.GENERIC, amount),)

    def any_nekthar(self, amount: Amount) -> Symbols:
        return ((v.ANY_TYPE, amount),)

    def nekthar(self, *parts: Symbols) -> Symbols:
        fixed: Counter[str] = Counter()
        varying = []
        for kind, amount in (symbol for part in parts for symbol in part):
            if isinstance(amount, int):
                fixed[kind] += amount
            else:
                varying.append((kind, amount))
        return (*fixed.items(), *varying)

    def as_cost(self, symbols: Symbols) -> v.Nekthar:
        kinds = [(v.GENERIC if kind == v.ANY_TYPE else kind, amount) for kind, amount in symbols]
        varying = [(kind, amount) for kind, amount in kinds if not isinstance(amount, int)]
        if len(varying) > 1 or any(amount is not v.Variable.X for _, amount in varying):
            raise self.misfit()
        fixed = tuple((kind, amount) for kind, amount in kinds if isinstance(amount, int))
        return v.Nekthar(fixed, varying[0][0] if varying else None)

    def produces_nekthar(self, nekthar: Symbols) -> Act:
        return self._by_you(self.sequence(*(v.Produce(amount, kind) for kind, amount in nekthar)))

    def produces_equal(self, nekthar_type: Word, bounded_quantity: Amount) -> Act:
        return self.produces_nekthar(self.typed_nekthar(bounded_quantity, nekthar_type))

    def hijacks(self, amount: Amount, thing: Thing = None) -> Act:
        theirs = Phrase(Noun.NEKTHERY, Quantifier.TARGET, amount, up_to=True, side=v.Side.ENEMY)
        ready = replace(theirs, position=v.Position.READY, whose=thing, label=self.new_label())
        return self._by_you(Do(Verb.HIJACK, self.mentioned(ready)))

    def pays(self, nekthar: Symbols) -> Act:
        costs = v.Costs(pay=self.as_cost(nekthar))

        def act(doer: Thing) -> Instruction:
            if self.other_player(doer) and not self.may_be_anothers_cost:
                raise self.misfit()
            return costs

        return act

    @property
    def may_be_anothers_cost(self) -> bool:
        return any(word.text in ("may", "unless") for word in self._words)

    def pays_a_number(self, amount: Amount) -> Act:
        return self.pays(self.generic_nekthar(amount))

    def as_payment(self, action: Act) -> Act:
        def act(doer: Thing) -> Instruction:
            # Inside costs, "you" is whoever pays.
            text = (
                action(None if doer is None else Named.YOU)
                if self._is_plain(doer)
                else action(doer)
            )
            parts = [part for part in trees.steps_of(text) if getattr(part, "verb", "") != "choose"]
            return self.costs(
                *(p if isinstance(p, v.Costs) else v.Costs(others=(p,)) for p in parts)
            )

        return act

    def _is_plain(self, payer: Thing) -> bool:
        return payer is None or not any(word.text in ("their", "they") for word in self._words)

    def both_payments(self, action: Act, payment: Act) -> Act:
        first = self.as_payment(action)
        return lambda doer: self.costs(first(doer), payment(doer))

    def costs(self, *parts: Any) -> v.Costs:
        paid = [(kind, n) for part in parts for kind, n in part.pay.amounts]
        paid += [(part.pay.x, v.Variable.X) for part in parts if part.pay.x is not None]
        return v.Costs(
            exhaust=any(part.exhaust for part in parts),
            pay=self.as_cost(self.nekthar(tuple(paid))),
            others=tuple(other for part in parts for other in part.others),
        )

    def does_nothing(self) -> Instruction:
        return v.Nothing()
