"""What describes an object, before or after its noun: "Exhausted", "in your Hand"."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Named, Noun, Phrase, Quantifier, Side, Zone
from engine.kravestorm.vocabulary.trees import Link
from scenario_dsl.games.kravestorm.printed.nouns.context import (
    ONE_AT_A_TIME,
    PLAYERS,
    SHOWN,
    Thing,
    having,
    is_anyone,
    nouns_for,
)
from scenario_dsl.games.kravestorm.printed.nouns.references import DEEDS, ReferenceReader
from scenario_dsl.printed import Mention, Word

#: An adjective, or words after the noun.
Refinement = Callable[[Phrase], Phrase]
_ZONES = {
    **{zone.name.lower(): zone for zone in Zone},
    "discard_pile": Zone.DISCARD,
    "buried_zone": Zone.BURIED,
    "resource_area": Zone.NEKTHERIES,
}
ENDS = {"leftmost": Quantifier.LEFTMOST, "rightmost": Quantifier.RIGHTMOST}
_IN_PLAY = {Noun.CARD: Noun.PERMANENT}
_ROLES = {
    **{role.name.lower(): role for role in v.Role},
    **dict.fromkeys(("injured", "wounded"), v.Role.DAMAGED),
    **dict.fromkeys(("hp", "value"), v.Role.WITH_HP),
    "soma": v.Role.WITH_SOMA,
    "target": v.Role.SINGLE_TARGET,
}


class Nominal(NamedTuple):
    """A noun with all that describes it, and no word yet for how many."""

    phrase: Phrase
    plural: bool


@dataclass(frozen=True)
class Other:
    refine: Refinement

    def __call__(self, phrase: Phrase) -> Phrase:
        return self.refine(phrase)


class Place(NamedTuple):
    zone: Zone
    #: None is anybody's.
    whose: Thing = None


class DescriptionReader(ReferenceReader):
    #: This sentence speaks of cards that someone "plays", which only some modifiers can be for.
    speaks_of_playing = False
    #: This sentence has "the Garrison", which only a card's own entering can make clear.
    says_no_whose = False
    #: The labels of the phrases that say "of your choice", whoever acts on them.
    yours_to_choose: frozenset[int] = frozenset()

    def _texts(self) -> list[str]:
        return [word.text for word in self.span]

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
            if thing.quantifier is Quantifier.ALL and self.span[0].text == "your":
                opponents = Phrase(Noun.OPPONENT)
                self.mention(Mention(opponents, Noun.OPPONENT, nouns_for(Noun.OPPONENT), True))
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
        def refine(phrase: Phrase) -> Phrase:
            if possessor is not Named.YOU:
                return self._with(phrase, chooser=possessor)
            self.yours_to_choose |= {phrase.label}
            return phrase

        return refine

    # Other descriptions

    def having(self, *qualities: v.Quality) -> Refinement:
        each = [part for q in qualities for part in (q.parts if isinstance(q, v.AllOf) else (q,))]
        return lambda phrase: having(phrase, *each)

    def having_any(self, *qualities: v.Quality) -> Refinement:
        is_one_kind = len({type(each) for each in qualities}) == 1
        is_position = isinstance(qualities[0], v.Position)
        if not self.says("or", "/"):
            if not is_one_kind or not (is_position or self.says("and")):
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
        return partial(replace, quantifier=ENDS[end_of_line], count=number)

    def other_than_that(self, word: str = "other") -> Refinement:
        """Other than the card being referred to (29.3.3) or, on a Kraver, itself (29.3.6)."""
        mentions = self.mentions

        def refine(phrase: Phrase) -> Phrase:
            is_alike = [m for m in mentions if phrase.noun in m.nouns and m.key != phrase.label]
            earlier = {m.key: m.referent for m in is_alike if m.key is not Named.THIS}
            is_self = phrase.noun in self.own_nouns
            singular = {m.key for m in is_alike if not m.plural and ONE_AT_A_TIME not in m.nouns}
            now = [m for m in is_alike if m.sentence == self.sentences_read]
            is_one_of_several = any(ONE_AT_A_TIME in m.nouns for m in now)
            named = {key: earlier[key] for key in earlier if key in singular}
            if is_self and phrase.side is Side.FRIENDLY and not named and not is_one_of_several:
                earlier = {}
            if phrase.noun in PLAYERS or (is_self and not earlier):
                return replace(phrase, other=True)
            if is_self and word == "another" and not is_one_of_several:
                return having(replace(phrase, other=True), *map(_apart_from, named.values()))
            if is_self:
                raise self.unreadable("“Other” could leave out this card, or the one before.")
            if not earlier and self.card.type in v.UPGRADES and phrase.noun is self.host_noun:
                earlier = {0: Named.THE_ATTACHED_CARD}
            upgrades = [m.referent for m in mentions if Noun.UPGRADE in m.nouns]
            if not earlier and upgrades and phrase.noun is Noun.KRAVER:
                return having(phrase, v.Not(v.Linked(Link.BEARING, upgrades[-1])))
            if not earlier:
                raise self.misfit("Nothing before this says what it is other than.")
            return having(phrase, *map(_apart_from, earlier.values()))

        return Other(refine)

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
        parts: list[v.Quality] = [] if needs_no_noun else [noun]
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


def _apart_from(other: Thing) -> v.Quality:
    return v.Not(v.Linked(Link.AMONG, other))
