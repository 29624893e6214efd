"""What the reader knows of the card as it goes: where it is, and what has been mentioned."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import CardType, Ethos, Instruction, Named, Noun, Quantifier
from scenario_dsl.printed import PLAYER, Both, Mention, ParagraphReader, trees

#: An object, a player or a pending event, or several that one instruction is for.
Thing = Any
PLAYERS = (Noun.PLAYER, Noun.OPPONENT)
_PENDING = (Noun.ATTACK, Noun.ROLL, Noun.EFFECT, Noun.EVENT, Noun.GAMMA, Noun.RESPONSE)
_PENDING_TOO = (Noun.ETHOS, Noun.DEPLOYMENT_ETHOS, Noun.ACTIVATED_EFFECT, Noun.TRIGGERED_EFFECT)
#: The wider nouns by which each can be called again.
_ALSO = {
    Noun.OPPONENT: (Noun.PLAYER,),
    Noun.KRAVER: (Noun.PERMANENT,),
    Noun.UPGRADE: (Noun.PERMANENT,),
    **dict.fromkeys((Noun.BARRIER, Noun.GARRISON_UPGRADE), (Noun.UPGRADE, Noun.PERMANENT)),
    Noun.UPGRADE_NEKTHERY: (Noun.UPGRADE, Noun.NEKTHERY, Noun.PERMANENT),
    **dict.fromkeys((Noun.CAPITAL_NEKTHERY, Noun.ALPHA_NEKTHERY), (Noun.NEKTHERY,)),
    **dict.fromkeys((Noun.ACTION, Noun.WHISPER, Noun.GAMMA, Noun.RESPONSE), (Noun.EFFECT,)),
    **dict.fromkeys(_PENDING_TOO, (Noun.EFFECT, Noun.ETHOS)),
}
_OWN_NOUNS = {
    CardType.KRAVER: Noun.KRAVER,
    CardType.ACTION: Noun.ACTION,
    CardType.WHISPER: Noun.WHISPER,
    CardType.CAPITAL: Noun.CAPITAL,
    CardType.GARRISON_UPGRADE: Noun.GARRISON_UPGRADE,
    CardType.NEKTHERY: Noun.UPGRADE_NEKTHERY,
    CardType.CAPITAL_NEKTHERY: Noun.CAPITAL_NEKTHERY,
    CardType.ALPHA_NEKTHERY: Noun.ALPHA_NEKTHERY,
}
_NAMED_NOUNS = {
    Named.YOUR_CAPITAL: Noun.CAPITAL,
    Named.THE_ATTACK: Noun.ATTACK,
    Named.THE_ATTACKER: Noun.KRAVER,
    Named.THE_ROLL: Noun.ROLL,
    Named.THE_DEFENDER: Noun.OPPONENT,
}
#: Marks "each Kraver" as it is spoken of one at a time, which lasts only as long as that does.
ONE_AT_A_TIME = "one at a time"
#: Marks cards that are being looked at, of which the text may go on to take "one" and "the rest".
SHOWN = "shown"
#: Marks what is out of play, which "that card" means before anything that is in play.
CALLED_A_CARD = "called a card"
_UNTARGETED = (Quantifier.ALL, Quantifier.CHOSEN)


class Heading(StrEnum):
    """The kinds of ability that are not an Ethos which triggers."""

    EFFECT = "effect"
    GAMMA = "gamma"
    SIDE_EFFECT = "side effect"
    #: A Permanent Ethos, or an Upgrade's or a Capital's text.
    STANDING = "standing"
    #: A Kraver's text that names no category.
    UNLABELLED = "unlabelled"


@dataclass(frozen=True)
class Section:
    """A stretch of the card under one heading or cost: mostly, one ability."""

    heading: Heading | Ethos
    body: v.Group = v.Group(())
    costs: v.Costs | None = None
    limit: v.Limit | None = None
    #: When it may be activated.
    condition: v.Condition | None = None
    #: Where its card is as it triggers, if not in play.
    zone: v.Zone | None = None
    #: The field of the card that it gives, if it is no ability, and its value.
    gives: tuple[str, Any] | None = None
    unread: v.Unread | None = None
    #: The numbers of the paragraphs that it is in.
    paragraphs: frozenset[int] = frozenset()

    @property
    def is_standing(self) -> bool:
        return self.heading in (Heading.STANDING, Heading.UNLABELLED) and self.costs is None


def nouns_for(*nouns: Noun) -> frozenset[Hashable]:
    wider = {word for noun in nouns for word in (noun, *_ALSO.get(noun, ()))}
    is_card = any(noun not in (*PLAYERS, *_PENDING, *_PENDING_TOO) for noun in nouns)
    return frozenset({*wider, Noun.CARD} if is_card else wider)


def is_plural(phrase: v.Phrase) -> bool:
    return phrase.quantifier is Quantifier.ALL or phrase.count != 1


def is_anyone(selector: object, noun: Noun) -> bool:
    """Whether it is just "a Kraver", or "Kravers", or "each Kraver", for that noun."""
    if not isinstance(selector, v.Phrase) or selector.quantifier not in _UNTARGETED:
        return False
    bare = replace(selector, quantifier=Quantifier.ALL, label=0, every=False)
    return vars(bare) == vars(v.Phrase(noun))


def having(phrase: v.Phrase, *qualities: v.Quality) -> v.Phrase:
    return replace(phrase, qualities=(*phrase.qualities, *qualities))


class ContextReader(ParagraphReader[v.Amount]):
    you = Named.YOU
    in_turn = v.Group
    nothing = v.Nothing
    variable_x = v.Variable.X
    #: Its name, type and figures.
    card: v.CardDefinition
    #: The section being read, whose instructions so far are in `body`.
    section: Section
    paragraph_number = 0
    #: What an Upgrade is attached to.
    host_noun = Noun.KRAVER
    #: What the ability has done so far, for "this way" and "that many".
    deeds: tuple[v.Deed | v.Variable, ...] = ()
    #: Those that each of several players has done.
    deeds_of_each: frozenset[v.Deed | v.Variable] = frozenset()
    #: The labels of the phrases that say "friendly", or the like.
    friendly_labels: frozenset[int] = frozenset()
    #: The event that the ability waits for, and whether it replaces it.
    awaited: v.When | None = None
    replaces = False

    def limited(self, amount: v.Amount, least: int, most: int) -> v.Amount:
        return v.Limited(amount, least, most)

    def scaled(self, amount: v.Amount, times: int, over: int, round_up: bool) -> v.Amount:
        return v.Scaled(amount, times, over, round_up)

    def negative(self, amount: v.Amount) -> v.Amount:
        return -amount if isinstance(amount, int) else v.Scaled(amount, times=-1)

    def new_label(self) -> int:
        """The same for the same words, whichever parse they are in."""
        return self.paragraph_number * 10_000 + self.span[0].start + 1

    def is_under(self, *headings: Heading | Ethos) -> bool:
        return self.section.heading in headings

    @property
    def own_nouns(self) -> frozenset[Hashable]:
        usual = Noun.BARRIER if self.card.barrier else Noun.UPGRADE
        return nouns_for(_OWN_NOUNS.get(self.card.type, usual))

    def described(self, selector: Thing) -> Mention:
        match selector:
            case v.Phrase(label=0, qualities=(*_, v.ThisWay(deed))):
                return Mention(selector, deed, nouns_for(selector.noun) | {CALLED_A_CARD}, True)
            case v.Phrase():
                nouns = nouns_for(selector.noun, *selector.or_nouns)
                if selector.noun is Noun.CARD or selector.zone not in (None, *v.IN_PLAY):
                    nouns |= {CALLED_A_CARD}
                return Mention(v.That(selector.label), selector.label, nouns, is_plural(selector))
            case v.That(label):
                known = (each for each in self.mentions if each.key == label)
                return next(known, Mention(selector, label, frozenset()))
            case v.PlayerOf(subject, owner):
                inner = self.described(subject)
                referent = v.PlayerOf(inner.referent, owner)
                return Mention(referent, (inner.key, owner), nouns_for(Noun.OPPONENT))
            case Both(parts):
                each = [self.described(part) for part in parts]
                nouns = frozenset(noun for one in each for noun in one.nouns)
                both = Both(tuple(one.referent for one in each))
                return Mention(both, tuple(one.key for one in each), nouns, True)
            case Named.THIS:
                return Mention(selector, selector, self.own_nouns)
            case Named.THE_ATTACHED_CARD:
                return Mention(selector, selector, nouns_for(self.host_noun))
        return Mention(selector, selector, nouns_for(_NAMED_NOUNS.get(selector, Noun.PLAYER)))

    def mentioned(self, selector: Thing) -> Thing:
        mention = self.described(selector)
        if isinstance(selector, v.Phrase):
            self.forget(mention.key)
            if selector.side is v.Side.FRIENDLY:
                self.friendly_labels |= {selector.label}
        self.mention(mention)
        if getattr(selector, "every", False):
            self.mention(mention._replace(plural=False, nouns=mention.nouns | {ONE_AT_A_TIME}))
        # Several cards may be of several players, or of none.
        is_enemy = getattr(selector, "side", None) is v.Side.ENEMY
        if is_enemy and selector.quantifier is not Quantifier.ALL:
            self.mention(self.described(v.PlayerOf(selector)))
        return selector

    def is_described_here(self, mention: Mention) -> bool:
        return isinstance(mention.key, int | v.Deed)

    def unmentioned(self, selector: Thing) -> None:
        """For a phrase that has been worked into another, and is in no tree of its own."""
        if isinstance(selector, v.Phrase):
            self.forget(selector.label)
            self.forget((selector.label, False))

    def is_player(self, selector: Thing) -> bool:
        return PLAYER in self.described(selector).nouns

    def is_yours(self, cards: Thing) -> bool:
        key = self.described(cards).key
        return key in (Named.THIS, v.Deed.DEPLOYED) or key in self.friendly_labels

    def says(self, *texts: str) -> bool:
        """Whether any of these is among the words of the rule being read."""
        return any(word.text in texts for word in self.span)

    def is_a(self, selector: Thing, noun: Noun) -> bool:
        return noun in self.described(selector).nouns

    def is_same(self, one: Thing, other: Thing) -> bool:
        return self.described(one).key == self.described(other).key

    def player_for(self, selector: Thing) -> Thing:
        """Whose zone "its Garrison" or "your Capital's Garrison" is."""
        if selector in (Named.THIS, Named.YOUR_CAPITAL):
            return Named.YOU
        return selector if self.is_player(selector) else v.PlayerOf(selector)

    def keys_in(self, text: object) -> set[Hashable]:
        return {that.label for that in trees.found_in(text, v.That)}

    def did(self, deed: v.Deed | v.Variable) -> None:
        self.deeds += (deed,)
        if self.are_players_acting:
            self.deeds_of_each |= {deed}

    @property
    def are_players_acting(self) -> bool:
        return bool(self.actor and PLAYER in self.actor.nouns and self.actor.plural)

    def took_cards(self, deed: v.Deed, count: v.Amount) -> None:
        """Cards that are drawn, burned or discarded by number can be "it" or "them" afterwards."""
        self.did(deed)
        cards = v.Phrase(Noun.CARD, qualities=(v.ThisWay(deed),))
        self.mention(self.described(cards)._replace(plural=count != 1))

    def unspoken_subject(self) -> Thing:
        """An Upgrade's text affects the card that it is attached to (23.3.1)."""
        is_attached = self.card.type in v.UPGRADES and self.card.type not in v.NEKTHERIES
        return Named.THE_ATTACHED_CARD if is_attached else Named.THIS

    def they_may(self, player: Thing, then: Instruction) -> Instruction:
        return v.TheyMay(player, then)

    def is_optional(self, text: object) -> bool:
        return isinstance(text, v.May | v.TheyMay)

    def with_x_fixed(self, amount: v.Amount, text: Instruction) -> Instruction:
        return v.Let(amount, text)
