"""Verbs that move cards, act on what is pending, roll, or give Nekthar."""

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
from scenario_dsl.games.kravestorm.printed.context import Thing, is_anyone, is_plural
from scenario_dsl.games.kravestorm.printed.health import HealthReader
from scenario_dsl.games.kravestorm.printed.lasting import Duration
from scenario_dsl.games.kravestorm.printed.objects import Place
from scenario_dsl.printed import Act, Both, Per, Word, trees

#: Amounts of Nekthar, each after its type.
Symbols = tuple[tuple[str, Amount], ...]
#: Some of the fields of a `Move` or a `Deploy`.
Fields = dict[str, Any]

_REMOVALS = {"destroy": Deed.DESTROYED, "bury": Deed.BURIED, "return": Deed.RETURNED}
_EXCHANGED = {
    "control": v.Exchanged.CONTROL,
    "places": v.Exchanged.PLACES,
    "statuses": v.Exchanged.POSITIONS,
    "hit_points": v.Exchanged.HP,
}
_GENERIC_SYMBOLS = ("generic", "nekthar", "any", "generic nekthar")
LEFTMOST = 1
RIGHTMOST = -1


class InTime(v.Attach):
    """Makes the trigger that it is in a replacement, so that it comes before the event."""


class VerbReader(HealthReader):
    def by_a_player(self, doer: Thing) -> Thing:
        if doer is not None and doer is not Named.THIS and not self.is_player(doer):
            raise self.misfit("Only a player can do this.")
        return Named.YOU if doer in (None, Named.THIS) else doer

    def other_player(self, doer: Thing) -> Thing:
        """None for the effect's controller."""
        player = self.by_a_player(doer)
        return None if player is Named.YOU else player

    def undergone(self, make: Any) -> Act:
        """For "is destroyed" and the like, whose subject is the card."""

        def act(doer: Thing) -> Instruction:
            if doer is None or self.is_player(doer):
                raise self.misfit()
            text: Instruction = make(doer)(None)
            return text

        return act

    # Leaving a zone

    def removes(self, removal: str, things: Thing) -> Act:
        if removal == "remove":
            raise self.unreadable("This does not say where it is removed from (3.5.25).")
        if removal == "return" and getattr(things, "zone", None):
            raise self.misfit("This does not say where it returns to (3.5.27).")
        self.did(_REMOVALS[removal])
        if things is Named.THIS and removal == "bury":
            self.forget(things)  # Nothing more can happen to it (9.8.3).
        return self.done_by_a_card(lambda: Do(Verb[removal.upper()], things))

    def is_removed(self, removed: str) -> Act:
        self.did(_REMOVALS[removed])
        return self.undergone(lambda card: self.removes(removed, card))

    def removes_from_game(self, things: Thing) -> Act:
        if self.span[-1].text == "play":
            raise self.unreadable("This does not say where the card goes.")
        return self.done_by_a_card(lambda: Do(Verb.REMOVE, things))

    def owners_zone(self, zone_name: str) -> Place:
        return Place(self.zone_of(zone_name, Named.YOU).zone)

    def named_zone(self, zone_name: str, possessor: Thing = None) -> Place:
        """A card goes to its owner's, whichever is named (9.1.7). Only "your" is worth a note."""
        if isinstance(possessor, Phrase):
            raise self.misfit()
        whose = Named.YOU if possessor is Named.YOU else None
        return self.owners_zone(zone_name)._replace(whose=whose)

    def to_zone(self, home_zone: Place) -> Fields:
        if home_zone.zone is Zone.DECK:
            raise self.unreadable("This does not say where in the Deck.")
        if home_zone.zone in v.IN_PLAY:
            raise self.misfit()
        return home_zone._asdict()

    def to_deck_end(self, deck_side: str, home_zone: Place | None = None) -> Fields:
        if home_zone is None:
            self.shown_or_one()
        elif home_zone.zone is not Zone.DECK:
            raise self.misfit()
        return {**(home_zone or Place(Zone.DECK))._asdict(), "bottom": deck_side == "bottom"}

    def shown_or_one(self) -> None:
        """ "On top" and "back" need cards of a Deck to have been named."""
        if not any("shown" in each.nouns for each in self.mentions):
            raise self.misfit("This does not say of what.")

    def back_on_top(self) -> Fields:
        return self.to_deck_end("top")

    def moves(self, things: Thing, destination: Fields, order: str = "") -> Act:
        zone, whose = destination["zone"], destination["whose"]
        if order and zone is not Zone.DECK:
            raise self.misfit()
        if zone is Zone.BURIED:
            return self.removes("bury", things)
        is_returned = self.span[0].stem == "return" or self.span[1].text == "returned"
        if zone is Zone.HAND:
            self.did(Deed.RETURNED)
        if zone is Zone.HAND and is_returned:
            return self.done_by_a_card(lambda: Do(Verb.RETURN, things, whose=whose))
        is_random = order == "random_order"
        return self.done_by_a_card(lambda: v.Move(things, **destination, random_order=is_random))

    def moved_too(self, thing: Thing, destination: Fields, order: str = "") -> Act:
        return self.moves(thing, destination, order)

    def moves_both(self, thing: Thing, destination: Fields, thing_moved: Act) -> Act:
        return self.joined_predicates(self.moves(thing, destination), thing_moved)

    def moves_from(self, reference: Thing, zone: Place, destination: Fields | None = None) -> Act:
        """ "Return it from your Discard Pile", of a card that the ability has seen go there."""
        went_there = {v.Happening.DESTROYED, v.Happening.DISCARDED, v.Happening.BURNED}
        if zone.zone is not Zone.DISCARD or self.replaces or not self.awaits(*went_there):
            raise self.unreadable("Rulesite cannot tell that the card is there by then.")
        verb = self.span[0].stem
        if (verb == "return") != (destination is not None):
            raise self.misfit()
        if destination:
            return self.moves(reference, destination)
        return self.removes(verb, reference) if verb == "bury" else self.deploys(reference)

    def deploys_from(self, *parts: Thing) -> Act:
        reference, zone, *arrivals = parts
        self.moves_from(reference, zone)
        return self.deploys(reference, *arrivals)

    def is_moved(self, destination: Fields) -> Act:
        span = self.span

        def moving(card: Thing) -> Act:
            self.span = span
            return self.moves(card, destination)

        return self.undergone(moving)

    def shuffles_into(self, things: Thing, zone: Place) -> Act:
        if zone.zone is not Zone.DECK or zone.whose is None:
            raise self.misfit()
        moves = self.done_by_a_card(lambda: v.Move(things, Zone.DECK))
        return lambda doer: self.sequence(moves(doer), Do(Verb.SHUFFLE, zone.whose))

    # Entering play

    def arriving_as(self, position: v.Position) -> Fields:
        return {"position": position}

    def arriving_at(self, line_place: int | None) -> Fields:
        if not isinstance(line_place, int):
            raise self.misfit()
        return {"place": line_place}

    def arriving_home(self) -> Fields:
        return {}

    def arriving_on(self, host_card: Thing) -> Fields:
        return {"host": host_card}

    def deploys(self, *parts: Thing) -> Act:
        things, *arrivals = parts
        fields = {name: value for arrival in arrivals for name, value in arrival.items()}
        if len(fields) < sum(map(len, arrivals)):
            raise self.misfit()
        self.did(Deed.DEPLOYED)

        def act(doer: Thing) -> Instruction:
            player = self.other_player(doer)
            is_chosen = player and getattr(things, "quantifier", None) is Quantifier.CHOSEN
            cards = replace(things, chooser=player) if is_chosen else things
            return v.Deploy(cards, player=player, **fields)

        return act

    def plays_free(self, things: Thing) -> Act:
        if self.is_a(things, Noun.EFFECT):
            raise self.unreadable("Rulesite cannot play an Action or a Whisper without its cost.")
        return self.deploys(things)

    def plays(self, things: Thing) -> Act:
        return self._by_you(Do(Verb.PLAY, things))

    def _by_you(self, text: Instruction) -> Act:
        def act(doer: Thing) -> Instruction:
            if self.other_player(doer):
                raise self.unreadable("Rulesite cannot have another player do this.")
            return text

        return act

    def makes_copies(self, copies: Amount, thing: Thing) -> Act:
        if self.is_a(thing, Noun.EFFECT) and copies == 1:
            return self.copies_it(thing)
        self.did(Deed.DEPLOYED)
        self.mention(
            self.described(Phrase(Noun.KRAVER, qualities=(v.ThisWay(Deed.DEPLOYED),)))._replace(
                plural=copies != 1
            )
        )
        return self._by_you(Do(Verb.DEPLOY_COPY, thing, copies))

    def becomes_a_copy(self, thing: Thing, duration: Duration | None = None) -> Act:
        def copying(card: Thing) -> Act:
            return self._by_you(self.lasting_so(v.Apply(card, (v.Copies(thing),)), duration))

        return self.undergone(copying)

    def copies_ethos(self, thing: Thing, duration: Duration | None = None) -> Act:
        return self._by_you(self.lasting_so(self.gains_ethos(thing)(Named.THIS), duration))

    # In play

    def line_end(self, end_of_line: str) -> int:
        return LEFTMOST if end_of_line == "leftmost" else RIGHTMOST

    def left_end(self) -> int:
        return LEFTMOST

    def right_end(self) -> int:
        return RIGHTMOST

    def either_end(self) -> tuple[int, ...]:
        return LEFTMOST, RIGHTMOST

    def any_place(self) -> None:
        return None

    def relocates(self, things: Thing, line_place: int | tuple[int, ...] | None = None) -> Act:
        if isinstance(line_place, tuple):
            return self._by_you(v.Either(tuple(v.Relocate(things, end) for end in line_place)))
        if line_place is None:
            return self._by_you(v.Relocate(things))
        return self.done_by_a_card(lambda: v.Relocate(things, line_place))

    def shifts(self, things: Thing, amount: Amount, side: str) -> Act:
        shift = self._figure(amount) or 0
        return self._by_you(v.Relocate(things, shift=shift if side == "right" else -shift))

    def is_relocated(self, line_place: int | tuple[int, ...] | None) -> Act:
        return self.undergone(lambda card: self.relocates(card, line_place))

    def attaches(self, things: Thing, host_card: Thing) -> Act:
        is_its_host_line = things is Named.THIS and self.section.is_standing and not self.awaited
        if is_its_host_line or not self.is_a(things, Noun.UPGRADE):
            raise self.misfit()
        return self._by_you(v.Attach(things, host_card))

    def attaches_in_time(self, things: Thing, host_card: Thing) -> Act:
        """An Upgrade that is to stay in play as its host leaves must move first (21.4.5)."""
        is_losing_its_host = self.awaits(v.Happening.DESTROYED, v.Happening.LEAVES)
        if not (self.awaited and is_losing_its_host and things is Named.THIS):
            raise self.misfit()
        if self.awaited.subject is not Named.THE_ATTACHED_CARD or self.replaces:
            raise self.misfit()
        return self._by_you(InTime(things, host_card))

    def gains_control(
        self, things: Thing = None, target_thing: Thing = None, duration: Duration | None = None
    ) -> Act:
        if target_thing and not (v.is_target(target_thing) and self.span[0].text == "control"):
            raise self.misfit()
        cards = self._with_its_controller_named(things or target_thing)
        return lambda doer: self.lasting_so(
            v.Control(cards, player=self.other_player(doer)), duration
        )

    def _with_its_controller_named(self, cards: Thing) -> Thing:
        """Once a card has changed sides, "that player" is not its controller, but who it was."""
        self.forget((self.described(cards).key, False))
        if (
            not isinstance(cards, Phrase)
            or cards.side is not v.Side.ENEMY
            or cards.whose
            or is_plural(cards)
        ):
            return cards
        opponent = Phrase(Noun.OPPONENT, Quantifier.CHOSEN, label=cards.label + 1)
        return replace(cards, side=None, whose=self.mentioned(opponent))

    def gives_control(
        self, things: Thing, recipient: Thing, duration: Duration | None = None
    ) -> Act:
        return self._by_you(self.gains_control(things, duration=duration)(recipient))

    def exchanges(self, exchanged: str, things: Thing, duration: Duration | None = None) -> Act:
        pair = things.parts if isinstance(things, Both) else (things,)
        if len(pair) > 2:
            raise self.misfit()
        for cards in pair:
            self.forget((self.described(cards).key, False))
        return self._by_you(self.lasting_so(v.Exchange(_EXCHANGED[exchanged], *pair), duration))

    def exchanges_within(self, exchanged: str, things: Thing) -> Act:
        if not isinstance(things, Phrase) or things.count != 2 or things.up_to:
            raise self.misfit()
        one = replace(things, count=1)
        beside = replace(one, label=one.label + 1, whose=v.PlayerOf(v.That(one.label)))
        other = replace(
            beside, qualities=(*one.qualities, v.Not(v.Linked(v.Link.AMONG, v.That(one.label))))
        )
        return self.exchanges(exchanged, Both((one, other)))

    def rearranges(self, things: Thing = None, zone: Place | None = None) -> Act:
        if zone and zone.zone is not Zone.GARRISON:
            raise self.misfit()
        return self.relocates(self.in_zone(zone)(Phrase(Noun.KRAVER)) if zone else things)

    def buries_when_done(self) -> Act:
        if self.card.type is not v.CardType.ACTION:
            raise self.misfit()
        return self.removes("bury", Named.THIS)

    def swaps_places(self, thing: Thing, recipient: Thing) -> Act:
        raise self.unreadable("This does not say what of theirs is swapped.")

    def swaps_places_with(self, recipient: Thing) -> Act:
        return self.undergone(lambda card: self.exchanges("places", Both((card, recipient))))

    def chooses(self, things: Thing) -> Act:
        return self.done_by_a_card(lambda: Do(Verb.CHOOSE, things))

    # Decks and Hands

    def _counting(self, verb: Verb, deed: Deed, count: Amount) -> Act:
        self.took_cards(deed, count)
        return lambda doer: Do(verb, self.by_a_player(doer), count)

    def draws_cards(self, number_of_cards: Amount) -> Act:
        return self._counting(Verb.DRAW, Deed.DRAWN, number_of_cards)

    def _to_a_hand_of(self, verb: Verb, deed: Deed, size: Amount) -> Act:
        self.took_cards(deed, 2)

        def act(doer: Thing) -> Instruction:
            player = self.by_a_player(doer)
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
        if not isinstance(things, Phrase):
            self.did(Deed.DISCARDED)
            return lambda doer: Do(Verb.DISCARD, things, 0)
        if things.zone not in (None, Zone.HAND):
            raise self.misfit("Only a card in a Hand can be discarded (3.5.10).")
        self.unmentioned(things)
        self.took_cards(Deed.DISCARDED, things.count if things.quantifier != Quantifier.ALL else 2)

        def act(doer: Thing) -> Instruction:
            player = self.by_a_player(doer)
            if things.whose and not self.is_same(things.whose, player):
                raise self.misfit("A player discards only from their own Hand (3.5.10).")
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

    def copies_it(self, things: Thing) -> Act:
        self.has_copied = True
        return self._by_you(Do(Verb.COPY, things))

    def aims_the_copy(self) -> Act:
        last = trees.trail(self.body)[-1]
        if not isinstance(last, Do) or last.verb is not Verb.COPY:
            raise self.misfit("Nothing before this makes a copy.")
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

    has_copied = False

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
