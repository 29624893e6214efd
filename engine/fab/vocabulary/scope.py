"""What each word of card text refers to, worked out from the words before it as a card is loaded.

A word that has nothing to refer to, or could never be what its sentence needs, is refused.
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from engine.fab import vocabulary as v
from engine.fab.vocabulary import sorts
from engine.fab.vocabulary.phrases import Named, Quantifier
from engine.fab.vocabulary.sorts import ANY, CARD, PRESENT, Sort
from engine.kernel import parts_of

ONLY_AN_ATTACK = "A card is an attack only on the stack or attacking. Write: attack action card"
WEAPONS = (Named.THE_WEAPON, Named.ATTACKING_WEAPON)
_OPPOSITES = (
    *({"friendly", "opposing"}, {"tapped", "untapped"}),
    *({"face-up", "face-down"}, {"attacking", "defending"}),
)
_NAMED_SORTS = {
    **dict.fromkeys(sorts.HERO_NAMES, Sort.HERO),
    Named.THE_ATTACK: Sort.ATTACK,
    **dict.fromkeys(WEAPONS, Sort.PERMANENT),
    Named.CARD_ABOVE: PRESENT,
}


class Senseless(Exception):
    """Card text that the engine could not carry out, with what to write instead."""

    #: The place, among its card's abilities, of the one that it is in.
    ability = 0

    def __init__(self, message: str, advice: str) -> None:
        super().__init__(message)
        self.message, self.advice = message, advice


class Referent(NamedTuple):
    """What `it` means."""

    sorts: Sort
    #: The name by which the engine finds it.
    name: Named = Named.IT
    plural: bool = False
    #: It may be the attack-proxy of the card that the text names (1.4.3a).
    by_proxy: bool = False
    #: It is this card, only because the event that triggered was about nothing else.
    is_own: bool = False
    #: The effect has just put it into a graveyard.
    buried: bool = False
    #: Words for something named since, which `it` could as well mean.
    rival: str = ""


@dataclass
class Scope:
    #: None in an ability that is granted, and so could be on any card.
    card: v.CardDefinition | None
    it: Referent | None = None
    them: bool = False
    #: What `that much` is: "event" for the amount of the event that triggered, or "text".
    number: str = ""
    has_x: bool = False
    #: Of "name", "color" and "hero", those that a player has chosen.
    chosen: frozenset[str] = frozenset()
    #: It is in a layer, which can have targets; and in one of a card that has modes.
    can_target: bool = False
    has_modes: bool = False
    #: An instruction has come before, for "if so" and "this way".
    has_acted: bool = False
    #: It is in a cost or an option, where a payment is not a choice of its own.
    is_paying: bool = False
    #: Shared by its copies: holds True once the event's amount has been used.
    measured: list[bool] = field(default_factory=list)

    @property
    def this(self) -> Sort:
        return sorts.of_card(self.card.types) if self.card else ANY

    def lacks(self, stat: str) -> bool:
        """Whether this card surely has no such property."""
        return self.card is not None and stat not in dict(self.card.numbers)

    # Objects

    def name(self, name: Named, needed: Sort = ANY) -> tuple[Named, Sort]:
        """The name by which the engine finds what is meant, and what that can be."""
        it = self.it
        means_cards = it and (not self.them or (it.plural and it.sorts & needed & CARD))
        if name is Named.THEM and it and means_cards and it.sorts & needed:
            return it.name, it.sorts
        if name is Named.IT and not it and self.them:
            return Named.THEM, Sort.HERO
        if name is Named.THEM and not self.them:
            advice = "Name a hero, such as: target hero, the defending hero, its controller"
            raise Senseless("“they”, “them” or “their” refers to nobody here.", advice)
        if name in (Named.THIS, Named.THIS_ATTACK):
            return name, self.this if name is Named.THIS else self._own_attack()
        if name is Named.THE_WEAPON and not (it and it.name is Named.IT and it.sorts & Sort.ATTACK):
            name = name if it and it.name is Named.IT and not it.is_own else Named.ATTACKING_WEAPON
        if name in (Named.IT, Named.ITS_CONTROLLER, Named.THE_WEAPON):
            return self._through_it(name)
        if name is Named.CARD_ABOVE and self.card and not _speaks_of_being_under(self.card):
            advice = "Write: text: while this is a sub-card, the card above …"
            raise Senseless("Only a sub-card has a card above it (3.0.14).", advice)
        return name, _NAMED_SORTS[name]

    def _through_it(self, name: Named) -> tuple[Named, Sort]:
        if not (it := self.it):
            advice = "Say which object is meant, such as: this, target ally, a card in your hand"
            raise Senseless(f"“{name}” refers to nothing here: no object comes before it.", advice)
        if name is Named.IT:
            return it.name, it.sorts
        if name is Named.ITS_CONTROLLER and it.is_own:
            if it.sorts & Sort.PASSING and not it.sorts & Sort.ATTACK and it.name is Named.IT:
                advice = "Write: you, or: the attacking hero"
                raise Senseless("“its controller” could be the defender's or the attack's.", advice)
            return Named.YOU, Sort.HERO
        if it.name is Named.IT:
            return name, _NAMED_SORTS[name]
        if it.name is Named.THE_ATTACK:
            return Named.ATTACKING_HERO, Sort.HERO
        raise Senseless(
            f"“{name}” needs an object that has been picked out.", "First write: choose …"
        )

    def _own_attack(self) -> Sort:
        if self.card and not self.this & (Sort.ATTACK | Sort.PERMANENT):
            raise Senseless("This card is not an attack, and makes none.", "Write: the attack")
        return Sort.ATTACK

    def mention(self, name: Named) -> None:
        """An object that is named in passing is `it` only if nothing but this card is."""
        is_free = not self.it or (name in (Named.THE_ATTACK, Named.CARD_ABOVE) and self.it.is_own)
        if is_free and name in (Named.THIS, Named.THIS_ATTACK, Named.THE_ATTACK, Named.CARD_ABOVE):
            self.it = Referent(self.name(name)[1], name, is_own=name is Named.THIS)

    def description(self, words: v.Description, *, counting: bool = False) -> v.Description:
        _check_words(words, counting=counting)
        if (
            self.card
            and not self.card.color
            and any("same-color" in group for group in words.words)
        ):
            raise Senseless(
                "“same-color” needs this card to have a colour.", "Add one, such as: red"
            )
        qualifiers = tuple(map(self._qualifier, words.qualifiers))
        if not sorts.described(words):
            is_attack = any("an-attack" in group for group in words.words)
            advice = ONLY_AN_ATTACK
            raise Senseless(
                "No object can fit that description.",
                advice if is_attack else "Leave out a word of it.",
            )
        return v.Description(words.words, qualifiers)

    def _qualifier(self, part: v.InZone | v.Test | v.Detail) -> v.InZone | v.Test | v.Detail:
        match part:
            case v.Test(amount=amount) if amount is not None:
                return replace(part, amount=self.amount(amount))
            case v.InZone("their") | v.Detail("they control"):
                self.name(Named.THEM, Sort(0))
            case v.Detail("among them") if not self.it or self.it.name is not Named.IT:
                advice = "First pick some out, as in: look at the top 2 cards of your deck"
                raise Senseless("“among them” refers to no cards here.", advice)
            case v.Detail("with the chosen name"):
                self.needs_chosen("name")
        return part

    def needs_chosen(self, what: str) -> None:
        how = {"name": "name a card", "color": "choose a color", "hero": "name a living legend"}
        if what not in self.chosen:
            raise Senseless(
                f"No {what} has been chosen at this point.", f"First write: {how[what]}"
            )

    def found(self, description: v.Description) -> Sort:
        """What a description can find, where an effect looks for it (1.8.6b)."""
        found = sorts.described(description)
        if any(isinstance(each, v.InZone) for each in description.qualifiers):
            return found
        if self.it and any(getattr(q, "words", "") == "among them" for q in description.qualifiers):
            return found & self.it.sorts
        return found if frozenset(["sub-card"]) in description.words else found & PRESENT

    def phrase(self, phrase: v.Phrase) -> v.Phrase:
        if phrase.quantifier is Quantifier.TARGET and not self.can_target:
            advice = "Write “a” for a choice that is made then, or “each”."
            raise Senseless("Only the effect of a layer can have a target (1.8.5).", advice)
        count = None if phrase.count is None else self.amount(phrase.count)
        return replace(phrase, count=count, description=self.description(phrase.description))

    def check(self, selector: v.Selector, found: Sort, needed: Sort, doing: str) -> None:
        """`doing` is the start of a sentence that says what the text needs."""
        if found & needed:
            return
        what, advice = f"“{selector}”", f"Name {sorts.worded(needed)}."
        if isinstance(selector, v.Phrase) and sorts.described(selector.description) & needed:
            advice = "Say where it is, as in: in your hand"
        elif isinstance(selector, v.Phrase) and found == Sort.ATTACK and needed & CARD:
            advice = ONLY_AN_ATTACK
        what = what if isinstance(selector, Named) else "what is described"
        raise Senseless(f"{doing} {sorts.worded(needed)}, and {what} is never that.", advice)

    def check_living(self, selector: v.Selector, found: Sort, doing: str) -> None:
        is_lifeless = selector in WEAPONS or (selector is Named.THIS and self.lacks("life"))
        if is_lifeless or not found & sorts.PERMANENTS:
            advice = "Name a hero or an ally, or write: any target"
            raise Senseless(f"{doing} a living object (2.5.1a), and that is never one.", advice)

    # Amounts

    def amount(self, amount: v.Amount) -> v.Amount:
        match amount:
            case v.Variable.X if not self.has_x:
                advice = "Give the card `cost X`, or the ability `[pay X]`; or write the number."
                raise Senseless("Nothing gives X a value here (1.12.2).", advice)
            case v.Variable.THAT_MUCH if not self.number:
                advice = "Write the number, or fix one first, as in: count the number of allies"
                raise Senseless("“that much” refers to no number here.", advice)
            case v.Variable.THAT_MUCH if self.number == "event":
                self.measured.append(True)
            case v.Variable.MODES if not self.has_modes:
                advice = "Use it in an `effect:` or `mode` line of a card that has modes."
                raise Senseless("There are no modes to count here.", advice)
            case v.ByColor() if self.card and not self.card.color:
                advice = "Add: red/yellow/blue"
                raise Senseless("Figures such as 3/2/1 need the card's colours.", advice)
            case v.NumberOf(things):
                return v.NumberOf(self.counted(things))
            case v.Times(each, things):
                return v.Times(self.amount(each), self.counted(things))
            case v.StatOf(_, thing) | v.CountersOn(_, thing):
                return replace(amount, thing=self._bearer(amount, thing))
        return amount

    def _bearer(self, amount: v.StatOf | v.CountersOn, thing: Named) -> Named:
        name = self.name(thing)[0]
        self.mention(name)
        is_on_card = isinstance(amount, v.CountersOn) and name is Named.IT
        return Named.ITS_SOURCE if is_on_card and self.it and self.it.by_proxy else name

    def counted(self, things: v.Description) -> v.Description:
        things = self.description(things, counting=True)
        if not self.found(things):
            raise Senseless(
                "Nothing like that is in the arena.", "Say where it is, as in: in your hand"
            )
        return things


def _speaks_of_being_under(card: v.CardDefinition) -> bool:
    return frozenset(["sub-card"]) in parts_of(card.abilities)


def _check_words(description: v.Description, *, counting: bool) -> None:
    sure = {word for group in description.words if len(group) == 1 for word in group}
    for word in (word for group in description.words for word in group):
        bare = word.removeprefix("non-")
        if bare == "link" and not (counting and word in sure and word == bare):
            advice = "Write: the attack; or count them: the number of friendly chain links"
            raise Senseless(
                "A chain link is not an object (7.0.3). It can only be counted.", advice
            )
        if bare in ("chain", "object"):
            advice = "Write: on the chain" if bare == "chain" else "Leave it out."
            raise Senseless(f"“{word}” describes nothing there.", advice)
    is_denied = any(f"non-{word}" in sure for word in sure)
    if is_denied or any(pair <= sure for pair in _OPPOSITES):
        raise Senseless(
            "The words of that description contradict each other.", "Join them with: or"
        )
    if sum(isinstance(each, v.InZone) for each in description.qualifiers) > 1:
        raise Senseless("A description can name only one zone.", "Write a sentence for each.")
