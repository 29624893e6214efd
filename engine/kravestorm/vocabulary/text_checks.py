"""Refuses card text with a word that could never count, or that the engine cannot carry out.

An instruction that merely finds nothing to act on is let through: the rulebook says what happens
then (2.2), and the trace says so.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any

from engine.kernel import Ability, Instruction, Senseless, parts_of
from engine.kravestorm.vocabulary import (
    event_forms,
    instruction_checks,
    lasting_checks,
    object_kinds,
    trees,
)
from engine.kravestorm.vocabulary.object_kinds import Kind
from engine.kravestorm.vocabulary.phrase_checks import (
    Phrases,
    is_counted,
    need,
    not_the_top,
)
from engine.kravestorm.vocabulary.this_way import check_this_way
from engine.kravestorm.vocabulary.trees import Decree, Named, Noun, Quantifier, Selector
from engine.kravestorm.vocabulary.words import CardType, Happening, Keyword

_NAMED: dict[Selector, Kind] = {
    Named.IT: object_kinds.ANYTHING,
    Named.YOUR_CAPITAL: Kind.CAPITAL,
    Named.THE_ATTACK: Kind.ATTACK,
    Named.THE_ROLL: Kind.ROLL,
    Named.THE_ATTACKER: object_kinds.ANY_KRAVER,
}
_NOT_DURING_AN_ATTACK: dict[Selector | None, tuple[object, ...]] = {
    Named.THE_DEFENDER: (Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE, Decree.CANNOT_ATTACK),
    Named.THE_ATTACKER: (
        *(Happening.ENTERS, Happening.DEPLOYED, Happening.PLAYED),
        *(Decree.CANNOT_ATTACK, Decree.CAN_ATTACK_UNREADY),
        *(Decree.CANNOT_BE_PLAYED, Decree.CAN_BE_PLAYED_IN_RESPONSE),
    ),
}
_ALWAYS_ON = "Start it with a cost such as [exhaust], or with `when`."


def check_ability(card: trees.CardDefinition, ability: Ability) -> None:
    """Raises `Senseless`. The card's other abilities play no part."""
    this, host = object_kinds.OF_TYPE[card.type], _hosts(card)
    lasting_checks.check_timing(ability)
    if isinstance(ability, trees.Triggered | trees.Replacement | trees.Continuous):
        # Nothing has been named yet, so `it` is this card.
        standing = ability if isinstance(ability, trees.Continuous) else ability.when
        _check_standing(standing, card.has_x)
        in_play = {Named.THE_ATTACKER: Kind.KRAVER, Named.THE_ATTACHED_CARD: host}
        _Text(this, {Named.IT: this, **in_play}).check(standing)
    if isinstance(ability, trees.Activated) and (
        ability.costs.exhaust or ability.costs.destroy_this
    ):
        need(this, object_kinds.TURNING, "can be Exhausted or destroyed as a cost")
    if isinstance(ability, trees.Activated):
        for part in filter(None, (ability.costs, ability.condition)):
            _Text(this, {Named.THE_ATTACHED_CARD: host}).check(part)
    check_this_way(ability, card.additional_costs)
    left_play = object_kinds.PERMANENT_CARD if host & object_kinds.PERMANENT else host
    _Text(this, {Named.THE_ATTACHED_CARD: host | left_play}).check(getattr(ability, "then", ()))


def _hosts(card: trees.CardDefinition) -> Kind:
    if card.attaches_to:
        return _Text(object_kinds.ANY_UPGRADE).kinds_of(card.attaches_to)
    return Kind.KRAVER if card.type is CardType.UPGRADE else Kind.CAPITAL


def check_in_effect(text: Instruction, named: Mapping[Selector, Kind]) -> None:
    """`named` gives what the selectors that point at the board stand for."""
    check_this_way(text, trees.Costs())
    _Text(Kind.CAPITAL, named).check(text)


def check_by_hand(text: Instruction) -> None:
    """A card that it names may be anywhere by then, or stand for its pending effect."""
    lasting_checks.check_timing(trees.Mode(text))
    check_this_way(trees.Mode(text), trees.Costs())
    kinds = {Noun.PLAYER: Kind.PLAYER, Noun.CAPITAL: Kind.CAPITAL}
    pinned = (part for part in parts_of(text) if isinstance(part, trees.Particular))
    named = {part: kinds.get(part.noun, object_kinds.CARD | Kind.EFFECT) for part in pinned}
    _Text(object_kinds.CARD, {Named.THE_ATTACHED_CARD: object_kinds.IN_PLAY, **named}).check(text)


def check_additional_costs(card: trees.CardDefinition, costs: trees.Costs) -> None:
    subjects = [getattr(cost, "subject", None) for cost in costs.others]
    if costs.exhaust or costs.destroy_this or Named.THIS in subjects or Named.IT in subjects:
        message = "A card that is being played is not in play to be Exhausted or destroyed."
        raise Senseless(message, "Write pay, discard, bury or lose.")
    _Text(object_kinds.OF_TYPE[card.type]).check(costs)


def check_hosts(hosts: trees.Phrase) -> None:
    text = _Text(object_kinds.ANY_UPGRADE)
    text.check(hosts)
    check_this_way(hosts, trees.Costs())
    need(text.kinds_of(hosts), object_kinds.IN_PLAY, "can have an Upgrade attached")
    if hosts.count != 1 or hosts.quantifier in (Quantifier.RANDOM, *trees.ENDS):
        raise Senseless("An Upgrade has one host, which its player chooses.", "Describe the hosts.")


def _check_standing(text: trees.Continuous | trees.When, has_x: bool) -> None:
    """A continuous ability, or an event to wait for, cannot pick or use an earlier amount."""
    parts = parts_of(text)
    picks = (Quantifier.TARGET, Quantifier.RANDOM)
    single = [part.subject for part in parts if isinstance(part, trees.ValueOf) and part.stat]
    if isinstance(text, trees.Continuous):
        single.append(text.subject)
    chooses = any(getattr(one, "quantifier", None) is Quantifier.CHOSEN for one in single)
    if chooses or any(
        isinstance(part, trees.Phrase) and part.quantifier in picks for part in parts
    ):
        if isinstance(text, trees.When):
            raise Senseless("An event cannot target or pick.", "Write, for example: a kraver")
        raise Senseless("An ability that is always on cannot target or pick.", _ALWAYS_ON)
    if _is_outside_its_attack(text):
        message = f"That cannot come about for {text.subject} while the attack lasts."
        raise Senseless(message, "Describe the cards or players, such as: enemy kravers")
    for part in parts:
        if isinstance(part, trees.Variable) and not (part is trees.Variable.X and has_x):
            raise Senseless(f"Nothing gives “{part}” a value here.", "Write a number or a count.")
        if isinstance(part, trees.Shield | trees.NextDamage):
            advice = "For every time, write: this takes 1 less damage"
            raise Senseless("That is used up once, so it cannot be always on.", advice)


def _is_outside_its_attack(text: trees.Continuous | trees.When) -> bool:
    """“The attacker” and “the defender” mean something only once an attack is under way."""
    what = text.happening if isinstance(text, trees.When) else text.modifier
    what = getattr(what, "decree", what)
    return what in _NOT_DURING_AN_ATTACK.get(text.subject, ())


class _Text(Phrases):
    """Checks text on a card of the kind `this`, where `named` says what fixed words stand for."""

    def __init__(self, this: Kind, named: Mapping[Any, Kind] = {}) -> None:
        super().__init__({**_NAMED, Named.THIS: this, **named})
        self._this = this

    def check(self, text: object) -> None:
        parts = parts_of(text)
        if Named.THE_ATTACHED_CARD in parts:
            need(self._this, Kind.UPGRADE, "is attached to a card", "Write `this` or `it`.")
        self.check_phrases(text)
        instruction_checks.check(text, self.kinds_of)
        for part in parts:
            self._part(part)
            lasting_checks.check_part(part, partial(self.kinds_of, anywhere=True))

    def _part(self, part: object) -> None:
        match part:
            case trees.When(happening, subject, by, against):
                if subject:
                    self._event(happening, subject)
                if by:
                    need(self.kinds_of(by, anywhere=True), _doers(happening), "ever does that")
                if against:
                    need(self.kinds_of(against), object_kinds.PLAYER, "is attacked (17.1.5)")
            case trees.Redirect(subject):
                need(self.kinds_of(subject), object_kinds.DAMAGEABLE, "can be dealt damage")
            case trees.Continuous(subject, modifier):
                not_the_top(subject)
                covered = self.kinds_of(subject, anywhere=_reaches_out_of_play(subject, modifier))
                need(covered, object_kinds.modifiable(modifier), "can be changed in that way")
                _check_gained(covered, modifier)
            case trees.Apply(_, modifiers):
                for modifier in modifiers:
                    self._lasting(part, modifier)
            case trees.RollDie(status=True):
                advice = "Write: roll (1-6: ...)"
                need(self._this, object_kinds.PERMANENT, "makes a Status Roll", advice)

    def _event(self, happening: Happening, subject: Selector) -> None:
        not_the_top(subject)
        anywhere = happening in event_forms.OUT_OF_PLAY_EVENTS or _is_anywhere(subject)
        meant = self.kinds_of(subject, anywhere=anywhere)
        need(meant, object_kinds.HAPPENS_TO[happening], f"ever {happening}")
        if is_counted(subject) and not trees.is_target(subject):
            advice = "Write, for example: when a kraver is destroyed"
            raise Senseless("An event happens to one thing at a time.", advice)

    def _lasting(self, text: trees.Apply, modifier: trees.Modifier) -> None:
        subject = text.subject
        meant = self.kinds_of(subject, anywhere=object_kinds.is_for_what_comes(text, modifier))
        advice = "“The defender” is the player attacked." if subject is Named.THE_DEFENDER else ""
        need(meant, object_kinds.modifiable(modifier), "can be changed in that way", advice)
        _check_gained(meant, modifier)
        spent = subject is Named.THIS and self._this is Kind.ONE_TIME_CARD
        as_ability = trees.Continuous(subject, modifier)
        if spent and object_kinds.works_out_of_play(as_ability, self._this):
            advice = "Put it on a line of its own, after `text:`."
            raise Senseless("By the time that the card resolves, it is too late for that.", advice)
        if isinstance(modifier, trees.Shield) and modifier.redirect_to:
            need(
                self.kinds_of(modifier.redirect_to), object_kinds.DAMAGEABLE, "can be dealt damage"
            )


def _check_gained(meant: Kind, modifier: trees.Modifier) -> None:
    if isinstance(modifier, trees.Granted):
        check_ability(lasting_checks.bearer(meant, modifier.ability), modifier.ability)


def _doers(happening: Happening) -> Kind:
    of_attacks = (
        Happening.DEALT_ATTACK_DAMAGE,
        Happening.DEALT_LETHAL_DAMAGE,
        Happening.ATTACK_ENDS,
    )
    if happening in of_attacks:
        return Kind.ATTACK | Kind.KRAVER | Kind.PLAYER
    by_an_attack = (Happening.DEALT_DAMAGE, Happening.DESTROYED, Happening.LEAVES, Happening.HEALED)
    by_text = object_kinds.CARD | Kind.PLAYER | Kind.EFFECT
    return by_text | Kind.ATTACK if happening in by_an_attack else by_text


def _is_anywhere(subject: Selector) -> bool:
    return getattr(subject, "noun", None) in (Noun.CARD, Noun.ACTION, Noun.WHISPER)


def _reaches_out_of_play(subject: Selector, modifier: trees.Modifier) -> bool:
    one_time = getattr(subject, "noun", None) in (Noun.ACTION, Noun.WHISPER)
    return one_time or object_kinds.is_before_play(modifier) or modifier is Keyword.SLENDER
