"""Phrases that describe objects: "up to two target Exhausted Kravers you control"."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Side, Zone
from engine.kravestorm.vocabulary.trees import Link
from scenario_dsl.games.kravestorm.printed.context import (
    ONE_AT_A_TIME,
    PLAYERS,
    SHOWN,
    Thing,
    having,
    is_anyone,
    is_plural,
    nouns_for,
)
from scenario_dsl.games.kravestorm.printed.references import DEEDS, ReferenceReader
from scenario_dsl.printed import Both, Word
from scenario_dsl.syntax import MAX_NUMBER

#: An adjective, or words after the noun.
Refinement = Callable[[Phrase], Phrase]

_NOUNS = {noun.name.lower(): noun for noun in Noun} | {
    "action_card": Noun.ACTION,
    "pending_event": Noun.EVENT,
}
_ACTIVATED_ON = {"activated_ethos": Noun.KRAVER, "activated_upgrade_effect": Noun.UPGRADE}
_ZONES = {
    **{zone.name.lower(): zone for zone in Zone},
    "discard_pile": Zone.DISCARD,
    "buried_zone": Zone.BURIED,
    "resource_area": Zone.NEKTHERIES,
}
_ENDS = {"leftmost": Quantifier.LEFTMOST, "rightmost": Quantifier.RIGHTMOST}
#: Species whose plural may be spelt as their singular is.
_UNCHANGING = ("folk", "dead", "fish", "kin", "sheep", "deer", "spawn")


class Nominal(NamedTuple):
    """A noun with all that describes it, and no word yet for how many."""

    phrase: Phrase
    plural: bool


class Share(NamedTuple):
    """How many: the fields of a `Phrase`, and whether its noun is then plural, if that is fixed."""

    fields: Mapping[str, Any]
    plural: bool | None


@dataclass(frozen=True)
class _Other:
    refine: Refinement

    def __call__(self, phrase: Phrase) -> Phrase:
        return self.refine(phrase)


class Place(NamedTuple):
    zone: Zone
    #: None is anybody's.
    whose: Thing = None


class ObjectReader(ReferenceReader):
    #: The Species that some card has, by their spellings in lower case.
    species_known: Mapping[str, str]
    #: The label of the last phrase that had no word for how many.
    bare_label = 0
    #: This sentence speaks of cards that someone "plays", which only some modifiers can be for.
    speaks_of_playing = False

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
        is_each = any(word.text == "and" for word in self.span) and "/" not in self._texts()
        self._joins_by_and = is_each and not plural
        return Nominal(_any_of(phrases), plural)

    _joins_by_and = False

    def _texts(self) -> list[str]:
        return [word.text for word in self.span]

    def nominal(self, *parts: Nominal | Refinement) -> Nominal:
        phrase, plural = next(part for part in parts if isinstance(part, Nominal))
        phrase = replace(phrase, label=self.new_label())
        if isinstance(parts[0], Nominal):
            self._opens_with_its_noun = phrase.label
        # "Other" goes last, as what it leaves out depends on all the rest.
        refinements = [part for part in parts if not isinstance(part, Nominal)]
        for refine in sorted(refinements, key=lambda each: isinstance(each, _Other)):
            phrase = refine(phrase)
        return Nominal(phrase, plural)

    _opens_with_its_noun = 0

    def both(self, thing: Thing, things: Thing) -> Both:
        """In "friendly Avians and Hominids", the nouns share the words around them."""
        is_only_a_noun = (
            getattr(things, "label", None) == self._opens_with_its_noun == self.bare_label
        )
        joint = next(place for place, word in enumerate(self.span) if word.text == "and")
        if is_only_a_noun and isinstance(thing, Phrase) and self.span[joint - 1].text[-1] in "s>":
            raise self.misfit()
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
        return self._whole(self.with_share(nominal.phrase, quantifier), nominal.plural)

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
        elif phrase.quantifier in _ENDS.values() and phrase.count == 1:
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
        if phrase.count != 1 or not (plural or phrase.quantifier in _ENDS.values()):
            raise self.misfit("This does not say which one, or how many.")
        self.bare_label = phrase.label
        return self.the_described(nominal)

    def the_described(self, nominal: Nominal) -> Thing:
        phrase, plural = nominal
        if phrase.quantifier is Quantifier.RANDOM:
            raise self.misfit()
        if phrase.quantifier in _ENDS.values():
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
        if is_anyone(phrase, Noun.OPPONENT) and possessor is Named.YOU:
            one = Quantifier.ALL if plural else Quantifier.CHOSEN
            return self._whole(replace(phrase, quantifier=one), plural)
        if phrase.noun is Noun.GAMMA and possessor is Named.YOU:
            raise self.misfit()
        if not self.is_player(possessor):
            return self._belonging_to_a_card(possessor, nominal)
        if is_anyone(phrase, Noun.CAPITAL):
            return self._someones_capital(possessor, plural)
        if phrase.quantifier in _ENDS.values():
            end = self._each_end(phrase) if plural else phrase
            return self._whole(self.controlled_by(possessor)(end), plural)
        counts_the_cards = isinstance(possessor, Phrase) and possessor.noun in PLAYERS
        if counts_the_cards and (not plural or possessor.count != 1):
            return self._whole(self._counted_as(possessor, phrase), plural)
        if not plural and phrase.noun not in (Noun.ALPHA_NEKTHERY, Noun.BARRIER):
            raise self.misfit("This does not say which one.")
        return self._whole(self.controlled_by(possessor)(phrase), plural)

    def _counted_as(self, players: Phrase, phrase: Phrase) -> Phrase:
        """In "target opponent's Kraver", it is the Kraver that is the target."""
        if players.qualities:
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

    # Zones

    def zone_of(self, zone_name: str, zone_owner: Thing = "nobodys") -> Place:
        zone = _ZONES[zone_name]
        if zone_owner == "nobodys" and zone not in (Zone.GARRISON, Zone.BURIED, Zone.NEKTHERIES):
            raise self.misfit(f"This does not say whose {zone}.")
        if zone_owner == "nobodys" and not self.span[-1].inflected:
            self.says_no_whose = True
        if zone_owner in ("nobodys", "anyones"):
            one = Phrase(Noun.PLAYER, Quantifier.CHOSEN, label=self.new_label())
            return Place(zone, one if zone is Zone.DECK else None)
        if zone_owner == "everyones":
            return Place(zone, Phrase(Noun.PLAYER, every=True, label=self.new_label()))
        return Place(zone, self.player_for(zone_owner))

    #: This sentence has "the Garrison", which only a card's own entering can make clear.
    says_no_whose = False

    def zone_of_someone(self, zone_name: str, thing: Thing) -> Place:
        return Place(_ZONES[zone_name], self.player_for(thing))

    def target_zone(self, zone_name: str) -> Place:
        player = Phrase(Noun.PLAYER, Quantifier.TARGET, label=self.new_label())
        return Place(_ZONES[zone_name], self.mentioned(player))

    def that_zone(self, zone_name: str) -> Place:
        if self.antecedents(lambda each: Noun.PLAYER in each.nouns):
            player = self.antecedent(lambda each: Noun.PLAYER in each.nouns)
            return Place(_ZONES[zone_name], player.referent)
        return Place(_ZONES[zone_name], self.player_for(self.it()))

    def defenders_zone(self, zone_name: str) -> Place:
        return Place(_ZONES[zone_name], Named.THE_DEFENDER)

    def enemy_zone(self, zone_name: str) -> Place:
        every = self.span[0].text in ("each", "all") or self.span[-1].inflected
        quantifier = Quantifier.ALL if every else Quantifier.CHOSEN
        players = Phrase(Noun.OPPONENT, quantifier, every=every, label=self.new_label())
        return Place(_ZONES[zone_name], players)

    def in_zone(self, zone: Place) -> Refinement:
        def refine(phrase: Phrase) -> Phrase:
            if phrase.zone or phrase.noun in PLAYERS:
                raise self.misfit()
            if zone.zone is Zone.GARRISON and phrase.noun is Noun.KRAVER and not phrase.or_nouns:
                return self.controlled_by(zone.whose)(phrase) if zone.whose else phrase
            return self._with(replace(phrase, zone=zone.zone), whose=zone.whose)

        return refine

    # Whose

    def _with(self, phrase: Phrase, **fields: Any) -> Phrase:
        """No word may undo an earlier one."""
        for name, value in fields.items():
            if getattr(phrase, name) not in (None, value):
                raise self.misfit("This says two things that cannot both hold.")
        return replace(phrase, **fields)

    def friendly(self) -> Refinement:
        return partial(self._with, side=Side.FRIENDLY)

    def enemy(self) -> Refinement:
        return partial(self._with, side=Side.ENEMY)

    def controlled_by(self, thing: Thing) -> Refinement:
        if not self.is_player(thing):
            raise self.misfit()
        if thing is Named.YOU:
            return self.friendly()
        if is_anyone(thing, Noun.OPPONENT) and not thing.every:
            self.unmentioned(thing)
            return self.enemy()
        return partial(self._with, whose=thing)

    def played_by(self, thing: Thing) -> Refinement:
        controlled = self.controlled_by(thing)

        def refine(phrase: Phrase) -> Phrase:
            is_always_played = {phrase.noun, *phrase.or_nouns} <= {
                Noun.ACTION,
                Noun.WHISPER,
                Noun.ROLL,
                Noun.ATTACK,
            }
            self.speaks_of_playing = not is_always_played
            return controlled(phrase)

        return refine

    def under_control_of(self, possessor: Thing) -> Refinement:
        return self.controlled_by(possessor)

    def owned_by(self, thing: Thing) -> Refinement:
        return self.having(v.Linked(Link.OWNED_BY, thing))

    def chosen_by(self, possessor: Thing) -> Refinement:
        chooser = None if possessor is Named.YOU else possessor
        return partial(self._with, chooser=chooser)

    # Other descriptions

    def having(self, *qualities: v.Quality) -> Refinement:
        each = [part for q in qualities for part in (q.parts if isinstance(q, v.AllOf) else (q,))]
        return lambda phrase: having(phrase, *each)

    def having_any(self, *qualities: v.Quality) -> Refinement:
        is_one_kind = len({type(each) for each in qualities}) == 1
        is_position = isinstance(qualities[0], v.Position)
        if "or" not in self._texts() and "/" not in self._texts():
            if not is_one_kind or not (is_position or "and" in self._texts()):
                return self.having(*qualities)
            if not is_position:
                raise self.unreadable("It is not clear whether one of these is enough.")
        return self.having(v.AnyOf(qualities))

    def lacking(self, test: v.Quality) -> Refinement:
        return self.having(v.Not(test))

    def in_play(self) -> Refinement:
        return lambda phrase: replace(phrase, noun=_IN_PLAY.get(phrase.noun, phrase.noun))

    def pending_now(self) -> Refinement:
        def refine(phrase: Phrase) -> Phrase:
            if not nouns_for(phrase.noun) & {Noun.EFFECT, Noun.ATTACK, Noun.ROLL, Noun.EVENT}:
                raise self.misfit()
            return phrase

        return refine

    def legal(self) -> Refinement:
        """No other can be chosen anyway."""
        return lambda phrase: phrase

    def at_random(self) -> Refinement:
        return partial(replace, quantifier=Quantifier.RANDOM)

    def at_the_end(self, end_of_line: str, number: int = 1) -> Refinement:
        return partial(replace, quantifier=_ENDS[end_of_line], count=number)

    def other_than_that(self, word: str = "other") -> Refinement:
        """Other than the card being referred to (29.3.3) or, on a Kraver, itself (29.3.6)."""
        mentions = self.mentions

        def refine(phrase: Phrase) -> Phrase:
            is_alike = [m for m in mentions if phrase.noun in m.nouns and m.key != phrase.label]
            earlier = {m.key: m.referent for m in is_alike if m.key is not Named.THIS}
            is_self = phrase.noun in self.own_nouns
            singular = {m.key for m in is_alike if not m.plural and ONE_AT_A_TIME not in m.nouns}
            if is_self and phrase.side is Side.FRIENDLY and not singular & earlier.keys():
                earlier = {}
            if phrase.noun in PLAYERS or (is_self and (word == "another" or not earlier)):
                return replace(phrase, other=True)
            if is_self:
                raise self.unreadable("“Other” could leave out this card, or the one before.")
            if not earlier and self.card.type in v.UPGRADES and phrase.noun is self.host_noun:
                earlier = {0: Named.THE_ATTACHED_CARD}
            upgrades = [m.referent for m in mentions if Noun.UPGRADE in m.nouns]
            if not earlier and upgrades and phrase.noun is Noun.KRAVER:
                return having(phrase, v.Not(v.Linked(Link.BEARING, upgrades[-1])))
            if not earlier:
                raise self.misfit("Nothing before this says what it is other than.")
            return having(phrase, *(v.Not(v.Linked(Link.AMONG, e)) for e in earlier.values()))

        return _Other(refine)

    def adjacent_to_it(self) -> Refinement:
        kravers = self.antecedents(lambda each: Noun.KRAVER in each.nouns and not each.plural)
        named = [each.referent for each in kravers] or [self.unspoken_subject()]
        return self.having(v.Linked(Link.ADJACENT, self.one_of(named)))

    def among(self, reference: Thing) -> Refinement:
        is_shown = any(
            SHOWN in m.nouns for m in self.mentions if m.key == self.described(reference).key
        )
        if self.span[0].text == "in" and not is_shown:
            raise self.misfit()
        if self.span[0].text == "from" and not is_shown and not self.is_a(reference, Noun.CARD):
            raise self.misfit()
        if self.span[1].text != "among" and self.span[0].text == "from" and not is_shown:
            return self.having(v.Linked(Link.FROM, reference))
        return self.having(v.Linked(Link.AMONG, reference))

    def link_to(self, linking: str, other: Thing) -> v.Quality:
        if linking.startswith("just_"):
            side = v.Linked(Link[linking.removeprefix("just_").upper()], other)
            return v.AllOf((side, v.Linked(Link.ADJACENT, other)))
        return v.Linked(Link[linking.upper()], other)

    def linked(self, *parts: Thing) -> Refinement:
        return self.having(self.link_to(*parts))

    def linked_out(self, linking_out: str, thing: Thing) -> Refinement:
        if isinstance(thing, Phrase) and thing.quantifier in (Quantifier.ALL, Quantifier.CHOSEN):
            self.unmentioned(thing)
            return self.having(v.Not(self.as_quality(thing)))
        return self.having(v.Not(v.Linked(Link.AMONG, thing)))

    def as_quality(self, phrase: Phrase) -> v.Quality:
        """What it takes to be one of those that a phrase describes."""
        if phrase.zone or phrase.whose or phrase.other or phrase.count != 1:
            raise self.misfit()
        noun = v.AnyOf((phrase.noun, *phrase.or_nouns)) if phrase.or_nouns else phrase.noun
        has_species = any(isinstance(each, v.OfSpecies) for each in phrase.qualities)
        needs_no_noun = noun is Noun.CARD or (noun is Noun.KRAVER and has_species)
        parts = [noun] if not needs_no_noun else []
        parts += [*filter(None, [phrase.side]), *phrase.qualities]
        return parts[0] if len(parts) == 1 else v.AllOf(tuple(parts or [noun]))

    def attacking_them(self, reference: Thing) -> Refinement:
        attack = having(Phrase(Noun.ATTACK), v.Linked(Link.AGAINST, self.player_for(reference)))
        is_against = v.Comparison(v.ValueOf(None, attack), ">=", 1)
        return self.having(v.Role.ATTACKING, v.Such(is_against))

    def on_its_side(self, possessive_card: Thing, side: str, just_beside: str = "") -> v.Quality:
        return self.link_to(f"{'just_' if just_beside else ''}{side}_of", possessive_card)

    def done_this_way(self, deed: str) -> Refinement:
        if DEEDS[deed] not in self.deeds and not self.may_have_destroyed(DEEDS[deed]):
            raise self.misfit(f"Nothing before this has been {DEEDS[deed]}.")
        return self.having(v.ThisWay(DEEDS[deed]))

    def taken_this_way(self, taken: str) -> Refinement:
        if self._words[self._words.index(self.span[0]) - 1].text in (
            "the",
            "each",
            "all",
            "those",
            "that",
        ):
            raise self.misfit()  # These are read as a reference.
        return self.done_this_way(taken)

    def chosen_or_not(self, negation: str = "") -> Refinement:
        chosen = self.antecedent(lambda each: isinstance(each.key, int) and Noun.CARD in each.nouns)
        is_among = v.Linked(Link.AMONG, chosen.referent)
        return self.having(v.Not(is_among) if negation else is_among)

    def done_this_way_by(self, thing: Thing, deed: str) -> Refinement:
        if DEEDS[deed] not in (v.Deed.DISCARDED, v.Deed.DRAWN, v.Deed.BURNED):
            if thing is not Named.YOU or any(
                self.is_player(each.referent) for each in self.mentions
            ):
                raise self.misfit()
            return self.done_this_way(deed)
        done, owned = self.done_this_way(deed), self.owned_by(thing)
        return lambda phrase: owned(done(phrase))

    def may_have_destroyed(self, deed: v.Deed) -> bool:
        hurts = {v.Deed.DEALT_DAMAGE, v.Variable.HP_LOST}.intersection(self.deeds)
        return deed is v.Deed.DESTROYED and bool(hurts)

    # Qualities

    def position_named(self) -> v.Position:
        return v.Position[self.span[0].text.upper()]

    def keyword_named(self) -> v.Keyword:
        return v.Keyword[self.span[0].stem.replace("ä", "a").upper()]

    def category_named(self) -> v.Ethos:
        return v.Ethos[self.span[0].stem.replace("defence", "defense").upper()]

    def of_species(self, species: str) -> v.Quality:
        return v.OfSpecies(species)

    def is_not(self, *quality: v.Quality) -> v.Quality:
        return v.Not(*quality)

    def is_not_a(self, noun_or_species: Nominal) -> v.Quality:
        return v.Not(self.as_quality(noun_or_species.phrase))

    def role(self) -> v.Quality:
        return _ROLES[self.span[-1].stem]

    def undamaged(self) -> v.Quality:
        return v.Not(v.Role.DAMAGED)

    def different_names(self) -> v.Quality:
        return v.Role.DIFFERENT_NAMES

    def bearing(self, upgrade_kind: str) -> v.Quality:
        return v.Linked(Link.BEARING, Phrase(Noun.UPGRADE))

    def own_card_name(self) -> v.Quality:
        return v.Called(self.card.name)

    def quoted_name(self, quotation: Word) -> v.Quality:
        return v.Called(self.typed(quotation)[1:-1].strip(" .,"))


_ATTACKING = (Named.THIS, Named.THE_ATTACKER)
_IN_PLAY = {Noun.CARD: Noun.PERMANENT}
_ROLES = {
    **{role.name.lower(): role for role in v.Role},
    **dict.fromkeys(("injured", "wounded"), v.Role.DAMAGED),
    **dict.fromkeys(("hp", "value"), v.Role.WITH_HP),
    "soma": v.Role.WITH_SOMA,
    "target": v.Role.SINGLE_TARGET,
}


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


def is_or_more(phrase: object) -> bool:
    """As in "one or more Kravers", which no instruction can act on."""
    return isinstance(phrase, Phrase) and isinstance(phrase.count, int) and phrase.count < 0
