"""Whole phrases for objects: "up to two target Exhausted Kravers you control"."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Side, Zone
from engine.kravestorm.vocabulary.trees import Link
from scenario_dsl.games.kravestorm.printed.nouns.context import (
    PLAYERS,
    SHOWN,
    Thing,
    having,
    is_anyone,
    is_plural,
)
from scenario_dsl.games.kravestorm.printed.nouns.descriptions import (
    ENDS,
    DescriptionReader,
    Nominal,
    Other,
    Place,
    Refinement,
)
from scenario_dsl.printed import Both, trees
from scenario_dsl.syntax import MAX_NUMBER

_NOUNS = {noun.name.lower(): noun for noun in Noun} | {
    "action_card": Noun.ACTION,
    "pending_event": Noun.EVENT,
}
_ACTIVATED_ON = {"activated_ethos": Noun.KRAVER, "activated_upgrade_effect": Noun.UPGRADE}
#: Species whose plural may be spelt as their singular is.
_UNCHANGING = ("folk", "dead", "fish", "kin", "sheep", "deer", "spawn")
_ATTACKING = (Named.THIS, Named.THE_ATTACKER)


class Share(NamedTuple):
    """How many: the fields of a `Phrase`, and whether its noun is then plural, if that is fixed."""

    fields: Mapping[str, Any]
    plural: bool | None


def is_or_more(phrase: object) -> bool:
    """As in "one or more Kravers", which no instruction can act on."""
    return isinstance(phrase, Phrase) and isinstance(phrase.count, int) and phrase.count < 0


class ObjectReader(DescriptionReader):
    #: The Species that some card has, by their spellings in lower case.
    species_known: Mapping[str, str]
    #: The label of the last phrase that had no word for how many.
    bare_label = 0
    _joins_by_and = False
    _repeats_target = False
    _opens_with_its_noun = 0

    # Nouns

    def species_named(self) -> str:
        return self.species_known[" ".join(self.typed(self.span[0]).casefold().split())]

    def plain_noun(self, noun: str) -> Nominal:
        plural = self.span[-1].inflected
        if source := _ACTIVATED_ON.get(noun):
            effect = having(Phrase(Noun.ACTIVATED_EFFECT), v.Linked(Link.FROM, Phrase(source)))
            return Nominal(effect, plural)
        return Nominal(Phrase(_NOUNS[noun]), plural)

    def species_noun(self, species: str) -> Nominal:
        plural = self.typed(self.span[0]).casefold() != species.casefold()
        if not plural and species.casefold().endswith(_UNCHANGING):
            plural = self.one_of((False, True))
        return Nominal(having(Phrase(Noun.KRAVER), v.OfSpecies(species)), plural)

    def namesake(self) -> Nominal:
        """ "Another Marsh Hawk", "copies of this card"."""
        typed = self.typed(self.span[0]).casefold()
        plural = typed.endswith("s") and typed != self.card.name.casefold()
        noun = Noun.KRAVER if Noun.KRAVER in self.own_nouns else Noun.CARD
        return Nominal(having(Phrase(noun), self.own_card_name()), plural)

    def nouns(self, *parts: Nominal | str) -> Nominal:
        named = [part for part in parts if isinstance(part, Nominal)]
        phrases = [each.phrase for each in named]
        has_card_word = len(named) < len(parts)
        if has_card_word and (named[-1].plural or phrases[-1].noun is Noun.CARD):
            raise self.misfit()
        if has_card_word and all(phrase.qualities for phrase in phrases):
            raise self.misfit()  # "An Avian card" need not be a Kraver, so this is an adjective.
        plural = self.span[-1].inflected if has_card_word else named[-1].plural
        is_each = self.says("and") and not self.says("/")
        self._joins_by_and = is_each and not plural
        self._repeats_target = self.says("target")
        return Nominal(_any_of(phrases), plural)

    def nominal(self, *parts: Nominal | Refinement) -> Nominal:
        phrase, plural = next(part for part in parts if isinstance(part, Nominal))
        phrase = replace(phrase, label=self.new_label())
        if isinstance(parts[0], Nominal):
            self._opens_with_its_noun = phrase.label
        # "Other" goes last, as what it leaves out depends on all the rest.
        refinements = [part for part in parts if not isinstance(part, Nominal)]
        for refine in sorted(refinements, key=lambda each: isinstance(each, Other)):
            phrase = refine(phrase)
        links = {each.link for each in phrase.qualities if isinstance(each, v.Linked)}
        may_be_of_the_last = Link.ATTACHED_TO in links or self._repeats_target
        if phrase.or_nouns and may_be_of_the_last and not isinstance(parts[-1], Nominal):
            raise self.unreadable("The last words may describe both of these, or only the second.")
        return Nominal(phrase, plural)

    def both(self, thing: Thing, things: Thing) -> Both:
        """In "friendly Avians and Hominids", the nouns share the words around them."""
        is_only_a_noun = (
            getattr(things, "label", None) == self._opens_with_its_noun == self.bare_label
        )
        joint = next(place for place, word in enumerate(self.span) if word.text == "and")
        if is_only_a_noun and isinstance(thing, Phrase) and self.span[joint - 1].text[-1] in "s>":
            raise self.misfit()
        trails = {"from", "in", "control", "controls"}.intersection(self._texts()[joint:])
        if trails and _may_share_its_place(thing, things):
            raise self.unreadable("The last words may describe both of these, or only the second.")
        both = super().both(thing, things)
        self.mention(self.described(both))
        return both

    # How many

    def one_chosen(self) -> Share:
        return Share({"quantifier": Quantifier.CHOSEN}, False)

    def so_many(self, amount: v.Amount, **more: bool) -> Share:
        plural = amount != 1 if isinstance(amount, int) else None
        return Share({"quantifier": Quantifier.CHOSEN, "count": amount, **more}, plural)

    def up_to(self, amount: v.Amount) -> Share:
        return self.so_many(amount, up_to=True)

    def exactly(self, amount: v.Amount) -> Share:
        return self.so_many(amount, exactly=True)

    def any_number(self) -> Share:
        return self.up_to(MAX_NUMBER)

    def at_least_so_many(self, number: int) -> Share:
        """Only a condition can take this, and knows it by its count being below 0."""
        return Share({"quantifier": Quantifier.CHOSEN, "count": -number}, None)

    def every(self) -> Share:
        return Share({"every": True}, self.span[0].text in ("all", "both"))

    def one_target(self) -> Share:
        return Share({"quantifier": Quantifier.TARGET}, False)

    def targets(self, share: Share, other: str = "") -> Share:
        if share.fields.get("every"):
            raise self.misfit()
        more = {"other": True} if other else {}
        return Share({**share.fields, "quantifier": Quantifier.TARGET, **more}, share.plural)

    def another_target(self) -> Share:
        return Share({"quantifier": Quantifier.TARGET, "other": True}, False)

    def another_one(self) -> Share:
        return Share({"quantifier": Quantifier.CHOSEN, "other": True}, False)

    def quantified(self, quantifier: Share, nominal: Nominal) -> Thing:
        if quantifier.plural not in (None, nominal.plural):
            raise self.misfit("The number does not agree with its noun.")
        if self._joins_by_and and not quantifier.fields.get("every"):
            raise self.misfit()
        phrase = self.with_share(nominal.phrase, quantifier)
        if quantifier.fields.get("every") and phrase.label in self.yours_to_choose:
            raise self.misfit()
        is_a_pair = phrase.noun in (*PLAYERS, Noun.CAPITAL) or trees.found_in(phrase, v.Linked)
        if self.span[0].text == "both" and not is_a_pair:
            raise self.misfit("There may be more than two of these.")
        if phrase.count != 1:
            phrase = self._as_several(phrase)
        return self._whole(phrase, nominal.plural)

    def _as_several(self, phrase: Phrase) -> Phrase:
        """Some words say more of a number of cards than of one."""
        texts = self._texts()
        if "total" in texts and "each" not in texts:
            raise self.unreadable("This total may be each one's, or the sum of them all.")
        is_of_one_opponent = ("an", "opponent") in pairwise(texts) or ("a", "opponent") in pairwise(
            texts
        )
        if is_of_one_opponent and phrase.side is Side.ENEMY and v.is_target(phrase):
            opponent = Phrase(Noun.OPPONENT, Quantifier.CHOSEN, label=phrase.label + 1)
            return replace(phrase, side=None, whose=self.mentioned(opponent))
        return phrase

    def or_a_capital(self, quantifier: Share, nominal: Nominal) -> Thing:
        """ "Target Kraver or your Capital" is one choice."""
        cards = self.with_share(nominal.phrase, quantifier)
        side = Side.FRIENDLY if self.span[-2].text == "your" else Side.ENEMY
        one = self.as_quality(replace(cards, other=False))
        either = v.AnyOf((one, v.AllOf((Noun.CAPITAL, side))))
        both = replace(
            cards, side=None, or_nouns=(*cards.or_nouns, Noun.CAPITAL), qualities=(either,)
        )
        return self._whole(both, nominal.plural)

    def with_share(self, phrase: Phrase, share: Share) -> Phrase:
        fields = dict(share.fields)
        if fields.pop("other", False):
            phrase = self.other_than_that(word="another")(phrase)
        wanted = fields.get("quantifier", Quantifier.ALL)
        if phrase.quantifier is Quantifier.RANDOM and wanted is Quantifier.CHOSEN:
            fields["quantifier"] = Quantifier.RANDOM
        elif phrase.quantifier in ENDS.values() and phrase.count == 1:
            phrase = having(replace(phrase, quantifier=wanted), v.Role[phrase.quantifier.name])
        elif phrase.quantifier is not Quantifier.ALL:
            raise self.misfit()
        return replace(phrase, **fields)

    def _whole(self, phrase: Phrase, plural: bool) -> Thing:
        if phrase.noun is Noun.PLAYER and phrase.other:
            phrase = replace(phrase, noun=Noun.OPPONENT, other=False)
        self.takes_an_s = not plural
        self.mentioned(phrase)
        for quality in phrase.qualities:
            if isinstance(quality, v.Linked) and quality.link is Link.AMONG:
                taken = self.described(phrase)
                self.mention(
                    taken._replace(nouns=taken.nouns | {self.described(quality.other).key})
                )
        return phrase

    def bare(self, nominal: Nominal) -> Thing:
        phrase, plural = nominal
        if phrase.count != 1 or not (plural or phrase.quantifier in ENDS.values()):
            raise self.misfit("This does not say which one, or how many.")
        self.bare_label = phrase.label
        return self.the_described(nominal)

    def the_described(self, nominal: Nominal) -> Thing:
        phrase, plural = nominal
        if phrase.quantifier is Quantifier.RANDOM:
            raise self.misfit()
        if phrase.quantifier in ENDS.values():
            return self._whole(self._each_end(phrase) if plural else phrase, plural)
        links = {each.link for each in phrase.qualities if isinstance(each, v.Linked)}
        if not plural and any(isinstance(each, v.Extreme) for each in phrase.qualities):
            return self._whole(replace(phrase, quantifier=Quantifier.CHOSEN), plural)
        if not plural and links & {Link.LEFT_OF, Link.RIGHT_OF}:
            beside = next(each.other for each in phrase.qualities if isinstance(each, v.Linked))
            if Link.ADJACENT not in links:
                phrase = having(phrase, v.Linked(Link.ADJACENT, self.described(beside).referent))
        elif not plural and not any(isinstance(each, v.ThisWay) for each in phrase.qualities):
            raise self.misfit()
        elif self.span[0].text == "the" and len(self.span) == 2:
            raise self.misfit()  # "The Kravers" are some that have been mentioned.
        self._whole(phrase, plural)
        self.mention(self.described(phrase)._replace(plural=plural))
        return phrase

    def _each_end(self, phrase: Phrase) -> Phrase:
        """ "The leftmost Kravers" are one in each Garrison, unless their number is given."""
        if phrase.count != 1:
            return phrase
        return having(replace(phrase, quantifier=Quantifier.ALL), v.Role[phrase.quantifier.name])

    def possessed(self, possessor: Thing, nominal: Nominal) -> Thing:
        phrase, plural = nominal
        if self.span[0].text == "all" and not plural:
            raise self.misfit("The number does not agree with its noun.")
        if phrase.side is Side.FRIENDLY and possessor is not Named.YOU:
            raise self.misfit()
        if is_anyone(phrase, Noun.OPPONENT) and possessor is Named.YOU:
            self.takes_an_s = not plural
            return self.mentioned(phrase if plural else self.own_opponent())
        if phrase.noun is Noun.GAMMA and possessor is Named.YOU:
            raise self.misfit()
        if not self.is_player(possessor):
            return self._belonging_to_a_card(possessor, nominal)
        if phrase.noun is Noun.CAPITAL and phrase.quantifier in ENDS.values():
            raise self.misfit()
        if is_anyone(phrase, Noun.CAPITAL):
            return self._someones_capital(possessor, plural)
        if phrase.quantifier in ENDS.values():
            end = self._each_end(phrase) if plural else phrase
            return self._whole(self.controlled_by(possessor)(end), plural)
        is_random = phrase.quantifier is Quantifier.RANDOM
        if not plural and (is_random or trees.found_in(phrase.qualities, v.Extreme)):
            one = phrase if is_random else replace(phrase, quantifier=Quantifier.CHOSEN)
            theirs = (
                self.friendly() if possessor is Named.YOU else partial(self._with, whose=possessor)
            )
            return self._whole(theirs(one), plural)
        counts_the_cards = isinstance(possessor, Phrase) and possessor.noun in PLAYERS
        if counts_the_cards and (not plural or possessor.count != 1):
            return self._whole(self._counted_as(possessor, phrase), plural)
        if not plural and phrase.noun not in (Noun.ALPHA_NEKTHERY, Noun.BARRIER):
            raise self.misfit("This does not say which one.")
        return self._whole(self.controlled_by(possessor)(phrase), plural)

    def _counted_as(self, players: Phrase, phrase: Phrase) -> Phrase:
        """In "target opponent's Kraver", it is the Kraver that is the target."""
        if players.qualities or players.other or phrase.quantifier is not Quantifier.ALL:
            raise self.misfit()
        self.unmentioned(players)
        how_many = ("quantifier", "count", "up_to", "exactly", "every")
        phrase = replace(phrase, **{field: getattr(players, field) for field in how_many})
        return replace(phrase, side=Side.ENEMY) if players.noun is Noun.OPPONENT else phrase

    def _someones_capital(self, player: Thing, plural: bool) -> Thing:
        self.takes_an_s = not plural
        if (
            not isinstance(player, Phrase)
            or player.quantifier is Quantifier.ALL
            or player.qualities
        ):
            return self.capital_of(player)
        capital = self._counted_as(player, Phrase(Noun.CAPITAL, label=player.label))
        self._whole(capital, plural)
        self.mention(self.described(v.PlayerOf(capital)))
        return capital

    def _belonging_to_a_card(self, card: Thing, nominal: Nominal) -> Thing:
        phrase, plural = nominal
        if phrase.noun is Noun.UPGRADE and plural:
            return self._whole(having(phrase, v.Linked(Link.ATTACHED_TO, card)), plural)
        if is_anyone(phrase, Noun.ATTACK) and not plural and card in _ATTACKING:
            self.takes_an_s = True
            return self.this_attack()
        if is_anyone(phrase, Noun.ATTACK) and plural:
            return self._whole(having(phrase, v.Linked(Link.FROM, card)), plural)
        raise self.misfit()

    def some_of(self, share: Share, thing: Thing) -> Thing:
        is_whole_set = isinstance(thing, Phrase) and thing.quantifier is Quantifier.ALL
        if self.takes_an_s or getattr(thing, "every", False):
            raise self.misfit()
        if is_whole_set and thing.label:
            return self._whole(self.with_share(thing, share), bool(share.plural))
        if share.fields.get("every"):
            self.takes_an_s = not share.plural
            return thing
        among = Phrase(Noun.CARD, label=self.new_label(), qualities=(v.Linked(Link.AMONG, thing),))
        return self._whole(self.with_share(among, share), bool(share.plural))

    def some_of_them(self, number: int) -> Thing:
        shown = self.shown_cards().referent
        self.takes_an_s = False
        return self.some_of(self.so_many(number), shown)

    def any_target(self) -> Thing:
        raise self.unreadable("The rules do not say what “any target” can be.")

    def cards_at_the_end(self, deck_end: str, zone: Place, amount: v.Amount = 1) -> Thing:
        if zone.zone is not Zone.DECK or zone.whose is None:
            raise self.misfit("This does not say whose Deck.")
        if amount == 1 and not any(word.stem == "card" for word in self.span):
            raise self.misfit()
        top = Phrase(Noun.CARD, Quantifier.TOP, amount, zone=Zone.DECK, whose=zone.whose)
        return self._shown(replace(top, label=self.new_label()))

    def whole_zone(self, hand: Thing) -> Thing:
        cards = Phrase(Noun.CARD, zone=Zone.HAND, whose=hand, label=self.new_label() + 1)
        self._shown(cards)
        self.mention(self.described(cards)._replace(plural=False, nouns=frozenset({SHOWN})))
        return cards

    def whole_pile(self, possessor: Thing) -> Thing:
        whose = self.player_for(possessor)
        return self._whole(
            Phrase(Noun.CARD, zone=Zone.DISCARD, whose=whose, label=self.new_label() + 1), False
        )

    def _shown(self, cards: Phrase) -> Phrase:
        self.takes_an_s = not is_plural(cards)
        known = self.described(cards)
        self.mention(known._replace(nouns=known.nouns | {SHOWN}))
        return cards


def _may_share_its_place(first: Thing, second: Thing) -> bool:
    """As in "a Kraver and an Upgrade from your Discard Pile"."""
    if not (isinstance(first, Phrase) and isinstance(second, Phrase)) or first.noun in PLAYERS:
        return False
    is_unplaced = not (first.zone or first.side or first.whose or trees.found_in(first, v.Linked))
    return (
        is_unplaced and first.quantifier is second.quantifier and not trees.found_in(second, v.That)
    )


def _any_of(phrases: list[Phrase]) -> Phrase:
    """ "Kraver or Capital". Beside a card, a player is their Capital."""
    if len(phrases) == 1:
        return phrases[0]
    nouns = [phrase.noun for phrase in phrases]
    if any(noun not in PLAYERS for noun in nouns):
        nouns = [Noun.CAPITAL if noun is Noun.PLAYER else noun for noun in nouns]
    first, *others = dict.fromkeys(nouns)
    whole = Phrase(first, or_nouns=tuple(others))
    if not any(phrase.qualities for phrase in phrases):
        return whole
    ways = [(*([] if not others else [p.noun]), *p.qualities) for p in phrases]
    return having(whole, v.AnyOf(tuple(w[0] if len(w) == 1 else v.AllOf(w) for w in ways if w)))
