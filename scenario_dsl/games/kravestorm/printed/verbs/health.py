"""Verbs of damage, healing and position."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeGuard

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Amount, Instruction, Named, Noun, Phrase, Verb
from engine.kravestorm.vocabulary.trees import Deed
from scenario_dsl.games.kravestorm.printed.nouns import DAMAGE, DAMAGE_EVENTS, Heading, Place, Thing
from scenario_dsl.games.kravestorm.printed.verbs.prevention import PreventionReader
from scenario_dsl.printed import Act, Both, Per, trees

#: Words that an amount's unit needs before it.
_UNITS = {"damage": ("damage",), "card": ("draw", "burn", "discard"), "hp": ("hp", "heal")}
_TURNINGS = {verb: position for position, verb in v.TURNING_VERBS.items()}
_DEEDS = {v.Position.READY: Deed.READIED} | {
    position: Deed[position.name] for position in v.Position if position.quarter_turns
}


@dataclass(frozen=True, eq=False)
class Unsaid:
    """What "deal 4 instead" leaves out, until the instruction that it replaces supplies it."""


class HealthReader(PreventionReader):
    _as_mere_source = False

    # Who does it

    def done_by_a_card(self, make: Callable[[], Instruction]) -> Act:
        """For a verb that comes to the same whoever does it, unless they have a choice to make."""

        def act(doer: Thing) -> Instruction:
            text = make()
            if doer in (None, Named.YOU, Named.THIS):
                return text
            if not self.is_player(doer):
                raise self.misfit()
            cards = getattr(text, "subject", None)
            if not self.is_theirs_to_choose(cards):
                return self._naming(doer, text)
            if _is_anyones(cards) and getattr(text, "verb", None) is not Verb.CHOOSE:
                raise self.unreadable("This does not say whether it must be one of their own.")
            return trees.swapped(text, lambda piece: piece is cards, replace(cards, chooser=doer))

        return act

    def is_theirs_to_choose(self, cards: Thing) -> TypeGuard[Phrase]:
        is_chosen = isinstance(cards, Phrase) and cards.quantifier is v.Quantifier.CHOSEN
        return is_chosen and cards.label not in self.yours_to_choose and not cards.chooser

    def _naming(self, player: Thing, text: Instruction) -> Instruction:
        """A player who is a target must be in the tree, though the verb has no place for them."""
        is_elsewhere = any(each is player for each in trees.found_in(text, Phrase))
        if isinstance(player, Phrase) and not is_elsewhere:
            return self.sequence(v.Do(Verb.CHOOSE, player), text)
        return text

    def undergoer(self, doer: Thing) -> Thing:
        """Of a command such as "Lose 2 HP": you or, in a Side Effect, the attacker (18.1.4)."""
        if doer is None:
            return Named.THIS if self.is_under(Heading.SIDE_EFFECT) else Named.YOUR_CAPITAL
        return Named.YOUR_CAPITAL if doer is Named.YOU else doer

    # Damage

    def deals(self, amount: Amount, things: Thing, damage_kind: str = "", excess: str = "") -> Act:
        if DAMAGE.get(damage_kind) is v.Damage.ATTACK:
            raise self.misfit("An effect deals Effect Damage, not Attack Damage (20.1.3).")
        if things is Named.YOU:
            things = Named.YOUR_CAPITAL
        self.did(Deed.DEALT_DAMAGE)
        says_itself = self.says("itself")

        def act(doer: Thing) -> Instruction:
            is_own = doer in (None, Named.THIS, Named.YOU)
            if (
                doer
                and self.is_same(doer, things)
                and self.span[-1].text == "it"
                and not says_itself
            ):
                raise self.misfit()
            if doer is Named.THIS and things is not Named.THIS:
                self._as_mere_source = True
            if is_own and things is Named.THIS and self.is_under(Heading.SIDE_EFFECT):
                return v.Do(Verb.RECOIL, Named.THIS, amount)
            if not is_own and (self.is_player(doer) or self.is_a(doer, Noun.ATTACK)):
                raise self.misfit()
            return v.Deal(amount, things, bool(excess), source=None if is_own else doer)

        return act

    def with_subject(self, subject: Thing, predicates: Act) -> Instruction:
        """A card that names itself only as the source of damage is not what a later "it" means."""
        text = super().with_subject(subject, predicates)
        if self._as_mere_source and subject is Named.THIS:
            now = self.sentences_read
            kept = [m for m in self.mentions if m.key is not Named.THIS or m.sentence != now]
            in_its_event = self.awaited and Named.THIS in (self.awaited.subject, self.awaited.by)
            self.mentions = self.mentions if in_its_event else tuple(kept)
        self._as_mere_source = False
        return text

    def deals_equal(self, damage_kind: str, things: Thing, bounded_quantity: Amount) -> Act:
        return self.deals(bounded_quantity, things, damage_kind)

    def deals_per(self, amount: Amount, damage_kind: str, per: Per, things: Thing) -> Act:
        return self.deals(self.so_much_per(amount, per), things, damage_kind)

    def more_to(self, amount: Amount, thing: Thing, damage_kind: str = "") -> Act:
        return self.deals(amount, thing, damage_kind)

    def deals_twice(self, amount: Amount, damage_kind: str, thing: Thing, more_damage: Act) -> Act:
        first = self.deals(amount, thing, damage_kind)
        return lambda doer: v.Group((first(doer), more_damage(doer)), at_once=True)

    def divides(self, amount: Amount, damage_kind: str, things: Thing) -> Act:
        deals = self.deals(amount, things, damage_kind)

        def act(doer: Thing) -> Instruction:
            text = deals(doer)
            if not isinstance(text, v.Deal) or isinstance(things, Both):
                raise self.misfit()
            return replace(text, divided=True)

        return act

    def deals_to_the_same(self, amount: Amount, damage_kind: str = "") -> Act:
        if self.is_under(Heading.SIDE_EFFECT) and damage_kind and not self.deeds:
            return self.deals(amount, Named.THIS, damage_kind)
        return self.deals(amount, Unsaid(), damage_kind)

    def takes_damage(self, amount: Amount) -> Act:
        if self.says("recoil") and not self.is_under(Heading.SIDE_EFFECT):
            raise self.misfit("Only an Attack Side Effect deals Recoil Damage (18.2.1).")
        is_the_same_damage = self.replaces and self.awaits(*DAMAGE_EVENTS)
        self.did(Deed.DEALT_DAMAGE)

        def act(doer: Thing) -> Instruction:
            card = self.undergoer(doer)
            if not is_the_same_damage:
                return self.deals(amount, card)(None)
            assert self.awaited
            if self.is_same(card, self.awaited.subject):
                return v.Alter(amount)
            raise self.unreadable("It is not clear whether this is the same damage, or new.")

        return act

    def takes_damage_equal(self, bounded_quantity: Amount) -> Act:
        return self.takes_damage(bounded_quantity)

    def has_it_dealt_to(self, recipient: Thing, that_damage: Amount | None = None) -> Act:
        return lambda doer: self.redirects_it(recipient)

    def _altering(self, amount: Amount) -> Act:
        def act(doer: Thing) -> Instruction:
            if not (self.is_replacing(doer, "subject") or self.is_replacing(doer, "by")):
                raise self.misfit()
            return v.Alter(amount)

        return act

    def altered_by(self, amount: Amount, damage_kind: str, adjustment: Amount) -> Act:
        return self._altering(self.plus(amount, adjustment))

    def doubles_it(self) -> Act:
        return self._altering(self.twice(v.Variable.THAT_MUCH))

    def fights(self) -> Act:
        """Two Kravers each deal their Attack Damage to the other, at once."""
        self.did(Deed.DEALT_DAMAGE)

        def act(doer: Thing) -> Instruction:
            if not isinstance(doer, Both) or len(doer.parts) != 2:
                raise self.misfit()
            one, other = (self.described(each).referent for each in doer.parts)
            blows = tuple(
                v.Deal(v.ValueOf(v.Stat.ATTACK, source), card, source=source)
                for source, card in ((one, other), (other, one))
            )
            named = [v.Do(Verb.CHOOSE, each) for each in doer.parts if isinstance(each, Phrase)]
            return self.sequence(*named, v.Group(blows, at_once=True))

        return act

    def recoils(self, amount: Amount) -> Act:
        if not self.is_under(Heading.SIDE_EFFECT):
            raise self.misfit("Only an Attack Side Effect deals Recoil Damage (18.2.1).")
        return self.deals(amount, Named.THIS)

    def terse_recoil(self, number: int) -> Instruction:
        return self.recoils(number)(None)

    def terse_damage(self, amount: Amount, damage_kind: str, things: Thing) -> Instruction:
        if self.had_subject:
            raise self.misfit()
        return self.deals(amount, things, damage_kind)(None)

    def loses_so_much(self, amount: Amount) -> Act:
        self.did(v.Variable.HP_LOST)
        return lambda doer: v.Do(Verb.LOSE_HP, self.undergoer(doer), amount)

    def loses_equal(self, bounded_quantity: Amount) -> Act:
        return self.loses_so_much(bounded_quantity)

    def loses_half(self, rounding: str = "down") -> Act:
        self.did(v.Variable.HP_LOST)

        def act(doer: Thing) -> Instruction:
            card = self.undergoer(doer)
            hp = v.ValueOf(v.Stat.HP, self.described(card).referent)
            return v.Do(Verb.LOSE_HP, card, self.half(hp, rounding))

        return act

    def is_left_with(self, amount: Amount) -> Act:
        if not (self.replaces and self.awaits(v.Happening.DESTROYED)):
            raise self.misfit()
        return lambda doer: v.Do(Verb.SET_HP, self.undergoer(doer), amount)

    # Healing

    def heals(self, things: Thing, bounded_quantity: Amount) -> Act:
        self.did(Deed.HEALED)
        card = Named.YOUR_CAPITAL if things is Named.YOU else things
        return self.done_by_a_card(lambda: v.Do(Verb.HEAL, card, bounded_quantity))

    def also_heals(self, thing: Thing, amount: Amount) -> Act:
        return self.heals(thing, amount)

    def heals_twice(self, thing: Thing, amount: Amount, more_healing: Act) -> Act:
        return self.joined_predicates(self.heals(thing, amount), more_healing)

    def an_amount(self, amount: Amount, damage_kind: str = "") -> Amount:
        if DAMAGE.get(damage_kind) is v.Damage.ATTACK and not self._has_said("attack"):
            raise self.misfit()
        unit = self.span[-1].stem
        if unit in _UNITS and not self._has_said(*_UNITS[unit]):
            raise self.misfit("This amount is not of the same thing as the first.")
        return amount

    def _has_said(self, *stems: str) -> bool:
        return any(word.stem in stems for word in self._words if word.start < self.span[0].start)

    def heals_terse(self, amount: Amount, things: Thing) -> Act:
        could_be_their_number = (
            amount != 1 and isinstance(things, Phrase) and things.label == self.bare_label
        )
        if could_be_their_number and self.span[2].text not in ("hp", "to", "on", "from"):
            raise self.unreadable("The number may be the HP, or how many are healed.")
        return self.heals(things, amount)

    def is_healed(self, amount: Amount) -> Act:
        self.did(Deed.HEALED)
        label = self.new_label()

        def act(doer: Thing) -> Instruction:
            if doer is None and not self.is_under(Heading.SIDE_EFFECT):
                # Heal X is of "the chosen" card (29.2).
                card = Phrase(Noun.KRAVER, v.Quantifier.CHOSEN, label=label)
                either = replace(card, or_nouns=(Noun.UPGRADE, Noun.CAPITAL))
                return v.Do(Verb.HEAL, replace(either, qualities=(v.Role.WITH_HP,)), amount)
            return v.Do(Verb.HEAL, self.undergoer(doer), amount)

        return act

    def is_healed_equal(self, bounded_quantity: Amount) -> Act:
        return self.is_healed(bounded_quantity)

    def _missing(self, card: Thing) -> Amount:
        return v.ValueOf(v.Stat.MISSING_HP, self.described(card).referent)

    def heals_fully(self, things: Thing) -> Act:
        return self.heals(things, self._missing(things))

    def is_healed_fully(self) -> Act:
        self.did(Deed.HEALED)

        def act(doer: Thing) -> Instruction:
            if doer is None:
                raise self.misfit()
            return v.Do(Verb.HEAL, self.undergoer(doer), self._missing(self.undergoer(doer)))

        return act

    # Positions

    def puts_in_position(self, things: Thing, position: v.Position) -> Act:
        if getattr(things, "zone", None) not in (None, *v.IN_PLAY):
            raise self.misfit("Only a card in play has a position.")
        self.did(_DEEDS[position])
        return self.done_by_a_card(lambda: v.Turn(things, position))

    def turns(self, turning_verb: str, things: Thing) -> Act:
        return self.puts_in_position(things, _TURNINGS[turning_verb])

    def turns_either(self, turning_verb: str, other_turning: str, thing: Thing) -> Act:
        ways = [self.turns(verb, thing) for verb in (turning_verb, other_turning)]
        return lambda doer: v.Either(tuple(way(doer) for way in ways))

    def becomes(self, position: v.Position) -> Act:
        self.did(_DEEDS[position])

        def act(doer: Thing) -> Instruction:
            if doer is None and not self.is_under(Heading.SIDE_EFFECT):
                raise self.misfit("This does not say which card.")
            return v.Turn(doer or Named.THIS, position)

        return act

    def becomes_either(self, position: v.Position, other_position: v.Position) -> Act:
        ways = [self.becomes(each) for each in (position, other_position)]
        return lambda doer: v.Either(tuple(way(doer) for way in ways))

    def terse_position(self, position: v.Position) -> Instruction:
        """A row of a Status Roll (18.3.2) or, in another roll, of the one card that it is for."""
        is_a_kraver = self.antecedents(lambda each: Noun.KRAVER in each.nouns)
        if self.is_under(Heading.SIDE_EFFECT) or not is_a_kraver:
            return self.becomes(position)(None)
        return self.becomes(position)(self.antecedent(lambda m: Noun.KRAVER in m.nouns).referent)

    def one_position(self) -> int:
        return 1

    def positions(self, amount: Amount = 1) -> Amount:
        return amount

    def _turned_by(self, verb: Verb, positions: Amount, things: Thing) -> Act:
        if things is not None:
            return self.done_by_a_card(lambda: v.Do(verb, things, positions))

        def act(doer: Thing) -> Instruction:
            if doer is None:
                raise self.misfit()
            return v.Do(verb, doer, positions)

        return act

    def progresses(self, positions: Amount, things: Thing = None) -> Act:
        return self._turned_by(Verb.PROGRESS, positions, things)

    def regresses(self, positions: Amount, things: Thing = None) -> Act:
        return self._turned_by(Verb.REGRESS, positions, things)

    def flips(self, things: Thing) -> Act:
        return self.done_by_a_card(lambda: v.Do(Verb.FLIP, things))

    def flips_back(self, thing: Thing) -> Act:
        is_flipped = v.Fits(self.described(thing).referent, v.Role.FLIPPED)
        return self.done_by_a_card(lambda: v.If(is_flipped, v.Do(Verb.FLIP, thing)))

    def _arrival(self, **fields: Any) -> Act:
        """ "It enters Exhausted" finishes the instruction that brings it in."""
        self.says_no_whose = False

        def act(doer: Thing) -> Instruction:
            arrivals = [t for t in trees.trail(self.body) if isinstance(t, v.Deploy | v.Control)]
            if not arrivals or not self.is_same(arrivals[-1].subject, doer):
                raise self.misfit("Nothing before this brings that card into play.")
            if any(
                getattr(arrivals[-1], name, True) not in (None, v.Position.READY) for name in fields
            ):
                raise self.misfit()
            return self.amended(arrivals[-1], replace(arrivals[-1], **fields))

        return act

    def enters_as(self, position: v.Position, entering: Place | str = "") -> Act:
        return self._arrival(position=position)

    def enters_at(self, line_place: int | None, entering: Place | str = "") -> Act:
        if not isinstance(line_place, int):
            raise self.misfit()
        return self._arrival(place=line_place)


def _is_anyones(cards: Phrase) -> bool:
    return not (cards.side or cards.whose or trees.found_in(cards.qualities, v.Linked))
