"""Verbs that move a card, or change who controls it."""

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
from scenario_dsl.games.kravestorm.printed.nouns import Place, Thing, is_plural
from scenario_dsl.games.kravestorm.printed.verbs.durations import Duration
from scenario_dsl.games.kravestorm.printed.verbs.health import HealthReader
from scenario_dsl.printed import Act, Both, trees

#: Some of the fields of a `Move` or a `Deploy`.
Fields = dict[str, Any]
_REMOVALS = {"destroy": Deed.DESTROYED, "bury": Deed.BURIED, "return": Deed.RETURNED}
_EXCHANGED = {
    "control": v.Exchanged.CONTROL,
    "places": v.Exchanged.PLACES,
    "statuses": v.Exchanged.POSITIONS,
    "hit_points": v.Exchanged.HP,
}
LEFTMOST = 1
RIGHTMOST = -1


class InTime(v.Attach):
    """Makes the trigger that it is in a replacement, so that it comes before the event."""


class MovingReader(HealthReader):
    has_copied = False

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
        for test in trees.found_in(getattr(things, "qualities", ()), v.Test):
            if (test.stat, test.relation) == (v.Stat.HP, "="):
                raise self.unreadable("This may be the HP that it has, or that it enters with.")
        self.did(Deed.DEPLOYED)

        def act(doer: Thing) -> Instruction:
            player = self.other_player(doer)
            if isinstance(things, Phrase) and not player:
                self.friendly_labels |= {things.label}
            is_chosen = player and self.is_theirs_to_choose(things)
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
        if self._texts()[-2:] == ["your", "garrison"] and not self.is_yours(things):
            raise self.unreadable("A Kraver is relocated only within its own Garrison.")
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

    def copies_it(self, things: Thing) -> Act:
        self.has_copied = True
        return self._by_you(Do(Verb.COPY, things))
