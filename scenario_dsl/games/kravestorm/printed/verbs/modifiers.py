"""What is said of a subject, and lasts: "gets +2", "can't attack"."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Amount,
    Apply,
    Decree,
    Ethos,
    Instruction,
    Named,
    Noun,
    Phrase,
    Stat,
    Takes,
    Taking,
)
from scenario_dsl.games.kravestorm.printed.nouns import (
    DAMAGE,
    STATS,
    Heading,
    Place,
    Thing,
    is_anyone,
)
from scenario_dsl.games.kravestorm.printed.verbs.durations import Duration, DurationReader
from scenario_dsl.printed import Limits, Per, Predicate

#: Words that modify something. They are given their subject.
Modifies = Callable[[Thing], Instruction]
#: So much Nekthar of no one type, or amounts that each come after their type.
Price = Amount | tuple[tuple[str, Amount], ...]
_IN_PLAY = (v.Link.ATTACHED_TO, v.Link.ADJACENT, v.Link.LEFT_OF, v.Link.RIGHT_OF)
_CANNOT_BE = {
    **{d.name.removeprefix("CANNOT_BE_").lower(): d for d in Decree if "CANNOT_BE_" in d.name},
    "readied": Decree.CANNOT_READY,
}


class Damages(NamedTuple):
    """ "Two additional Attack Damage"."""

    amount: Amount
    kind: v.Damage | None


def taken_off(change: Amount) -> Amount | None:
    """By how much a change lowers a value; None if it raises it."""
    if isinstance(change, int):
        return -change if change < 0 else None
    return change.amount if isinstance(change, v.Scaled) and change.times == -1 else None


def _decreeing(decree: Decree) -> Callable[["ModifierReader"], Modifies]:
    """The method for words that say no more than one decree."""
    return lambda reader: reader.giving(decree)


class ModifierReader(DurationReader):
    # Modifiers together

    def stative(self, lasting: Modifies) -> Predicate:
        return Predicate(lasting, None)

    def more_modifiers(self, *parts: Modifies) -> Modifies:
        return lambda subject: self.sequence(*self.joining(*(part(subject) for part in parts)))

    def modifiers_for(self, *parts: Any) -> Modifies:
        duration, modifiers = sorted(parts, key=callable)
        return lambda subject: self.lasting_for(modifiers(subject), duration)

    def modifiers_per(self, modifiers: Modifies, per: Per) -> Modifies:
        return lambda subject: self.multiplied(modifiers(subject), per)

    def modifiers_for_per(self, modifiers: Modifies, duration: Duration, per: Per) -> Modifies:
        return self.modifiers_for(self.modifiers_per(modifiers, per), duration)

    def multiplied(self, text: Instruction, per: Per) -> Instruction:
        if not isinstance(text, Apply) or not hasattr(text.modifiers[-1], "amount"):
            raise self.misfit("Nothing here has an amount to multiply.")
        modifiers: list[Any] = list(text.modifiers)
        for place, each in enumerate(modifiers):
            if isinstance(each, Takes) and each.how is not Taking.EXTRA:
                raise self.misfit()
            if hasattr(each, "amount"):
                modifiers[place] = replace(each, amount=self.signed_per(each.amount, per))
        return replace(text, modifiers=tuple(modifiers))

    def signed_per(self, amount: Amount, per: Per) -> Amount:
        if isinstance(amount, int) and amount < 0:
            return self.negative(self.so_much_per(-amount, per))
        return self.so_much_per(amount, per)

    def giving(self, *modifiers: v.Modifier) -> Modifies:
        return lambda subject: Apply(subject, modifiers)

    # Gets and gains

    def minus_sign(self, amount: Amount) -> Amount:
        return self.negative(amount)

    def gets(self, signed: Amount, changed_stat: str, bound: Limits | None = None) -> Modifies:
        change = self.bounded_change(signed, bound)
        return lambda subject: self.changed(subject, STATS[changed_stat], change)

    def bounded_change(self, change: Amount, bound: Limits | None) -> Amount:
        """The limits go on its size. `scopes.with_floors` knows "to a minimum of" from that."""
        if bound and (less := taken_off(change)) is not None:
            return self.negative(self.within_bounds(less, bound))
        return self.within_bounds(change, bound)

    def changed(self, subject: Thing, stat: Stat, amount: Amount) -> Apply:
        if stat is Stat.HP:
            raise self.unreadable("This does not say whether it changes current or maximum HP.")
        if stat is Stat.ATTACK and self.is_a(subject, Noun.ATTACK):
            stat = Stat.DAMAGE
        if stat is Stat.GARRISON_LIMIT and subject is Named.THIS:
            subject = Named.YOU
        if stat is Stat.COST:
            self._check_priced(subject)
        return Apply(subject, (v.Gets(stat, amount),))

    def gets_a_number(self, signed: Amount) -> Modifies:
        def modifies(subject: Thing) -> Instruction:
            if not self.is_a(subject, Noun.ROLL):
                raise self.misfit("This does not say which value it changes.")
            return self.changed(subject, Stat.RESULT, signed)

        return modifies

    def gets_either_number(self, signed: Amount, other_signed: Amount) -> Modifies:
        ways = [self.gets_a_number(each) for each in (signed, other_signed)]
        return lambda subject: v.Either(tuple(way(subject) for way in ways))

    def gets_more(self, amount: Amount, changed_stat: str) -> Modifies:
        return self.gets(amount, changed_stat)

    def gets_less(self, amount: Amount, changed_stat: str) -> Modifies:
        return self.gets(self.negative(amount), changed_stat)

    def gets_less_of(self, amount: Amount, loseable_stat: str) -> Modifies:
        return self.gets_less(amount, loseable_stat)

    def gets_a_slot(self) -> Modifies:
        return self.gets(1, "garrison_limit")

    def gets_so_much(self, changed_stat: str, bounded_quantity: Amount) -> Modifies:
        if self.span[0].text not in ("additional", "extra", "bonus"):
            raise self.unreadable("This may set the value, or add to it.")
        return self.gets(bounded_quantity, changed_stat)

    def has_value(self, stat: str, number: int) -> Modifies:
        return self.giving(v.Sets(STATS[stat], number))

    def gains(self, keyword: v.Keyword) -> Modifies:
        return self.giving(keyword)

    def gains_ethos(self, thing: Thing) -> Modifies:
        return self.giving(v.Copies(thing, ethos_only=True))

    def loses_keyword(self, keyword: v.Keyword) -> Modifies:
        return self.giving(v.Loses(keyword))

    def takes_no_room(self) -> Modifies:
        return self.giving(v.Keyword.SLENDER)

    # Prohibitions and permissions

    def _forbidding(self, decree: Decree, by: Thing = None) -> Modifies:
        return self.giving(decree if by is None else v.Guarded(decree, self.any_such(by)))

    def cannot_attack(self, thing: Thing = None) -> Modifies:
        if thing is not None and thing is not Named.YOUR_CAPITAL and not self.is_player(thing):
            raise self.misfit()
        forbids = self._forbidding(Decree.CANNOT_ATTACK, thing and self.player_for(thing))
        says_again = self.says("again", "another")

        def modifies(subject: Thing) -> Instruction:
            if says_again and not self._has_just_attacked(subject):
                raise self.unreadable("Rulesite cannot allow a first attack and forbid a second.")
            return forbids(subject)

        return modifies

    def _has_just_attacked(self, card: Thing) -> bool:
        if self.awaited and self.awaits(v.Happening.ATTACKS, v.Happening.ATTACK_ENDS):
            attacker = self.awaited.subject or self.awaited.by
            if attacker and self.is_same(card, attacker):
                return True
        is_its_own = card is Named.THIS and self.is_under(Ethos.ATTACK, Heading.SIDE_EFFECT)
        return is_its_own or card is Named.THE_ATTACKER

    def passives(self, passive: str) -> tuple[str, ...]:
        return (passive,)

    def cannot_be(self, passives: tuple[str, ...], from_source: Thing = None) -> Modifies:
        if unknown := [word for word in passives if word not in _CANNOT_BE]:
            raise self.unreadable(f"Rulesite cannot forbid a card to be {unknown[0]}.")
        each = [self._forbidding(_CANNOT_BE[word], from_source) for word in passives]
        if len(each) > 1 and from_source is not None and not isinstance(from_source, Phrase):
            raise self.misfit()

        def modifies(subject: Thing) -> Instruction:
            texts: list[Any] = [one(subject) for one in each]
            return Apply(subject, tuple(text.modifiers[0] for text in texts))

        return modifies

    def cannot_do_to(self, active_verb: str, thing: Thing) -> Modifies:
        word = active_verb.removeprefix("verb_")
        cards = self.any_such(thing)

        def modifies(player: Thing) -> Instruction:
            if not self.is_player(player) or word not in _CANNOT_BE:
                raise self.misfit()
            if is_anyone(player, Noun.PLAYER):
                return Apply(cards, (_CANNOT_BE[word],))
            if word not in ("played", "deployed", "activated") or not isinstance(cards, Phrase):
                return self._forbidding(_CANNOT_BE[word], player)(cards)
            whose = replace(player, every=False) if isinstance(player, Phrase) else player
            theirs = self.controlled_by(whose)(cards)
            if theirs.side:  # "Their next turn" is then that of each card's controller.
                theirs = replace(theirs, label=getattr(player, "label", 0))
            return Apply(theirs, (_CANNOT_BE[word],))

        return modifies

    cannot_ready = _decreeing(Decree.CANNOT_READY)

    does_not_progress = _decreeing(Decree.DOES_NOT_PROGRESS)

    cannot_draw = _decreeing(Decree.CANNOT_DRAW)

    cannot_lose_hp = _decreeing(Decree.CANNOT_LOSE_HP)

    cannot_heal = _decreeing(Decree.CANNOT_BE_HEALED)

    cannot_produce = _decreeing(Decree.CANNOT_PRODUCE)

    cannot_change_control = _decreeing(Decree.CANNOT_BE_CONTROLLED)

    does_not_defend = _decreeing(Decree.DOES_NOT_DEFEND)

    ignores_defense = _decreeing(Decree.IGNORES_DEFENSE)

    attacks_unready = _decreeing(Decree.CAN_ATTACK_UNREADY)

    played_in_response = _decreeing(Decree.CAN_BE_PLAYED_IN_RESPONSE)

    loses_soma = _decreeing(Decree.LOSES_SOMA)

    loses_ethos = _decreeing(Decree.ETHOS_NEGATED)

    loses_side_effect = _decreeing(Decree.SIDE_EFFECT_NEGATED)

    def does_not_exhaust(self) -> Modifies:
        if not any(word.stem in ("attack", "attacking") for word in self.span):
            raise self.misfit()
        return self.giving(Decree.DOES_NOT_EXHAUST)

    def cannot_activate(self) -> Modifies:
        is_gamma = self.span[-1].text == "gamma"

        def modifies(subject: Thing) -> Instruction:
            if is_gamma != self.is_player(subject):
                raise self.misfit()
            return Apply(subject, (Decree.CANNOT_BE_ACTIVATED,))

        return modifies

    def enters_exhausted(self, entering: Place | str = "") -> Modifies:
        self.says_no_whose = self.speaks_of_playing = False

        def modifies(subject: Thing) -> Instruction:
            if isinstance(subject, v.That):
                raise self.misfit()
            if isinstance(entering, Place):
                subject = self._arriving_in(entering, subject)
            is_terse = not self.had_subject
            return Apply(
                self.mentioned(Named.THIS) if is_terse else subject, (Decree.ENTERS_EXHAUSTED,)
            )

        return modifies

    def more_nektheries(self, amount: Amount = 1) -> Modifies:
        if self.span[1].text in ("more", "additional", "extra"):
            raise self.misfit("This does not say how many.")

        def modifies(subject: Thing) -> Instruction:
            player = subject if self.had_subject else Named.YOU
            return self.changed(player, Stat.NEKTHERY_LIMIT, amount)

        return modifies

    # Damage dealt and taken

    def extra_damage(self, amount: Amount, damage_kind: str) -> Damages:
        return Damages(amount, DAMAGE.get(damage_kind))

    def less_damage(self, amount: Amount, damage_kind: str) -> Damages:
        return self.extra_damage(self.negative(amount), damage_kind)

    def takes(self, taking: Takes | Modifies, from_source: Thing = None) -> Modifies:
        sample: Any = taking(Named.THIS) if callable(taking) else Apply(Named.THIS, (taking,))
        return self.taking_from(sample.modifiers[0], from_source)

    def taking_from(self, takes: Takes, source: Thing) -> Modifies:
        source = self.any_such(source)
        kinds = {Noun.ATTACK: v.Damage.ATTACK, Noun.EFFECT: v.Damage.EFFECT}
        if kind := next((kinds[noun] for noun in kinds if is_anyone(source, noun)), None):
            return self.giving(replace(takes, damage=kind))
        if source is Named.THE_ATTACK:
            of_it = self.giving(replace(takes, damage=v.Damage.ATTACK))
            return self.modifiers_for(of_it, self.for_this_attack())
        return self.giving(replace(takes, by=source))

    def takes_more(self, extra_damage: Damages) -> Takes:
        return Takes(Taking.EXTRA, *extra_damage)

    def takes_less(self, amount: Amount, damage_kind: str, bound: Limits | None = None) -> Takes:
        return self.takes_more(self.less_damage(self.within_bounds(amount, bound), damage_kind))

    def takes_none(self, damage_kind: str, from_source: Thing = None) -> Modifies:
        return self.taking_from(Takes(Taking.AT_MOST, 0, DAMAGE.get(damage_kind)), from_source)

    def takes_at_most(
        self, amount: Amount, damage_kind: str, from_source: Thing = None
    ) -> Modifies:
        kind = v.Damage.ATTACK if self.span[-2].text == "per" else DAMAGE.get(damage_kind)
        return self.taking_from(Takes(Taking.AT_MOST, amount, kind), from_source)

    def takes_half(self, damage_kind: str, rounding: str = "down") -> Takes:
        how = Taking.HALF_UP if rounding == "up" else Taking.HALF
        return Takes(how, 0, DAMAGE.get(damage_kind))

    def takes_double(self, damage_kind: str) -> Takes:
        return Takes(Taking.DOUBLE, 0, DAMAGE.get(damage_kind))

    def attack_meant(self, subject: Thing, kind: v.Damage | None) -> Thing:
        """The attack, where words about its Kraver can only be about that."""
        is_attacking = self.is_under(Ethos.ATTACK, Heading.SIDE_EFFECT)
        if subject is Named.THIS and is_attacking and kind is not v.Damage.EFFECT:
            return Named.THE_ATTACK
        return subject

    def deals_more(self, extra_damage: Damages, thing: Thing = None) -> Modifies:
        amount, kind = extra_damage
        to = self.any_such(thing)

        def modifies(subject: Thing) -> Instruction:
            subject = self.attack_meant(subject, kind)
            if to is None and (kind is v.Damage.ATTACK or self.is_a(subject, Noun.ATTACK)):
                return self.changed(subject, Stat.ATTACK, amount)
            return Apply(subject, (v.Deals(amount, kind, to),))

        return modifies

    def deals_more_by(self, damage_kind: str, bounded_quantity: Amount) -> Modifies:
        return self.deals_more(self.extra_damage(bounded_quantity, damage_kind))

    def _of_its_attack(self, kind: str, change: Callable[[Thing], v.Modifier]) -> Modifies:
        def modifies(subject: Thing) -> Instruction:
            attack = self.attack_meant(subject, DAMAGE.get(kind))
            if not self.is_a(attack, Noun.ATTACK):
                raise self.unreadable("Rulesite can change damage in this way only for an attack.")
            return Apply(attack, (change(attack),))

        return modifies

    def deals_none(self, damage_kind: str) -> Modifies:
        return self._of_its_attack(damage_kind, lambda _: v.Sets(Stat.DAMAGE, 0))

    def deals_double(self, damage_kind: str) -> Modifies:
        return self._of_its_attack(
            damage_kind, lambda a: v.Gets(Stat.DAMAGE, v.ValueOf(Stat.DAMAGE, a))
        )

    # Costs

    def priced(
        self, subject: Thing, stat: Stat, price: Price, bound: Limits | None = None
    ) -> Apply:
        self.speaks_of_playing = False
        if stat is Stat.COST:
            self._check_priced(subject)
        if stat is Stat.COST and self.is_a(subject, Noun.ATTACK):
            subject, stat = self._attackers_of(subject), Stat.ATTACK_COST
        symbols = price if isinstance(price, tuple) else ((v.GENERIC, price),)
        changes = (v.Gets(stat, self.bounded_change(n, bound), kind=kind) for kind, n in symbols)
        return Apply(subject, tuple(changes))

    def _check_priced(self, cards: Thing) -> None:
        """A card's cost is worked out before it is in play, so it is not yet anywhere there."""
        self.speaks_of_playing = False
        for quality in getattr(cards, "qualities", ()):
            if isinstance(quality, v.Position) or getattr(quality, "link", None) in _IN_PLAY:
                raise self.unreadable("Rulesite cannot tell this of a card as it is paid for.")

    def _attackers_of(self, attacks: Thing) -> Thing:
        """What an attack costs is its Kraver's Cost to Attack."""
        match attacks:
            case Phrase(qualities=(v.Linked(v.Link.FROM, kravers),)):
                return kravers
            case Phrase(quantifier=v.Quantifier.ALL, qualities=()):
                return replace(attacks, noun=Noun.KRAVER)
        raise self.unreadable("Rulesite can change a Cost to Attack only for every attack alike.")

    def cheaper(self, price: Price) -> Price:
        if isinstance(price, tuple):
            return tuple((kind, self.negative(amount)) for kind, amount in price)
        return self.negative(price)

    def costs_more(
        self, price_change: Price, purpose: str = "cost_to_play", bound: Limits | None = None
    ) -> Modifies:
        def modifies(subject: Thing) -> Instruction:
            card = subject if self.had_subject or purpose != "cost_to_play" else Named.THIS
            return self.priced(card, STATS[purpose], price_change, bound)

        return modifies

    def costs_extra(self, nekthar: Price, purpose: str = "cost_to_play") -> Modifies:
        return self.costs_more(nekthar, purpose)

    def costs_them(self, thing: Thing, **price: Any) -> Modifies:
        costs, theirs = self.costs_more(**price), self.controlled_by(self.any_such(thing))

        def modifies(cards: Thing) -> Instruction:
            if not isinstance(cards, Phrase):
                raise self.misfit()
            return costs(theirs(cards))

        return modifies

    def produces_more(self, amount: Amount = 1) -> Modifies:
        def modifies(subject: Thing) -> Instruction:
            if not self.had_subject or not self.is_a(subject, Noun.NEKTHERY):
                raise self.misfit()
            return self.changed(subject, Stat.PRODUCTION, amount)

        return modifies

    def skips_readying(self) -> Modifies:
        def modifies(subject: Thing) -> Instruction:
            if self.is_player(subject):
                raise self.misfit()
            step = v.Next(
                v.Edge.DURING, v.PlayerOf(self.described(subject).referent), v.Phase.READY
            )
            return Apply(subject, (Decree.DOES_NOT_PROGRESS,), until=step)

        return modifies

    def costs_nothing(self, purpose: str = "cost_to_play") -> Modifies:
        self.speaks_of_playing = False
        return self.giving(v.Sets(STATS[purpose], 0))
