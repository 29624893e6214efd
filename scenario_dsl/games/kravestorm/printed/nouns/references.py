"""Words that point at something, and do not describe it: "this Kraver", "its owner"."""

import re
from dataclasses import replace

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import Ethos, Named, Noun, Quantifier
from scenario_dsl.games.kravestorm.printed.nouns.context import (
    CALLED_A_CARD,
    PLAYERS,
    SHOWN,
    ContextReader,
    Heading,
    Thing,
    having,
    nouns_for,
)
from scenario_dsl.printed import PLAYER, Both, Mention

DEEDS = {deed.name.lower(): deed for deed in v.Deed}
ORDINALS = {"first": 1, "second": 2, "third": 3}
_OWN_NOUNS = {noun.lower().replace("-", " "): noun for noun in Noun} | {"unit": Noun.KRAVER}
#: What must have been said before "the found card", where it does not begin as its participle does.
_VERBS_OF = {
    **dict.fromkeys(("chosen", "same"), ""),
    "found": "search",
    "buried": "bur[yi]",
    "dealt_damage": "damage",
    "destroyed": "destr|die",
    "deployed": "deploy|enter",
}
_YOURS = (Named.THIS, Named.YOUR_CAPITAL)
_PLURAL_OPENINGS = ("you", "they", "them", "those", "these", "both")


class ReferenceReader(ContextReader):
    #: Whether the thing just read takes a verb with an -s.
    takes_an_s: bool | None = None

    def is_singular(self, subject: Thing) -> bool | None:
        if [word.text for word in self.span] == ["each"]:
            return True
        return False if isinstance(subject, Both) else self.takes_an_s

    def reference(self, *parts: Thing) -> Thing:
        is_plural = self.span[0].text in _PLURAL_OPENINGS or self.span[-1].inflected
        self.takes_an_s = not is_plural
        return parts[0]

    def it(self) -> Thing:
        """A Hand that has been shown is "it" only in "from it" and "in it"."""
        place = self._words.index(self.span[0])
        is_a_place = place > 0 and self._words[place - 1].text in ("from", "in")

        def fits(each: Mention) -> bool:
            is_a_hand = each.nouns == {SHOWN}
            return not each.plural and PLAYER not in each.nouns and (is_a_place or not is_a_hand)

        is_past = self._words[place + 1 :] and self._words[place + 1].text in ("was", "had")
        if is_past and self.section.costs:  # What paid the cost is then as likely to be meant.
            for each in filter(self.is_described_here, self.mentions):
                self.mention(each)
        return self.antecedent(fits).referent

    def this_card(self, own_noun: str = "card") -> Thing:
        if _OWN_NOUNS[own_noun] not in self.own_nouns:
            raise self.misfit(f"This card is not a {_OWN_NOUNS[own_noun]}.")
        return self.mentioned(Named.THIS)

    def you_yourself(self) -> Thing:
        return Named.YOU

    def host(self, own_name: Thing = None) -> Thing:
        noun = next(_OWN_NOUNS[word.stem] for word in self.span if word.stem in _OWN_NOUNS)
        if self.card.type not in v.UPGRADES:
            raise self.misfit("Only an Upgrade is attached to a card.")
        if noun not in nouns_for(self.host_noun):
            raise self.misfit(f"This Upgrade is attached to a {self.host_noun}.")
        return self.mentioned(Named.THE_ATTACHED_CARD)

    def attacker(self) -> Thing:
        if self.span[-1].inflected:
            raise self.misfit()
        return self.mentioned(Named.THE_ATTACKER)

    def attacking_player(self) -> Thing:
        return self.mentioned(v.PlayerOf(Named.THE_ATTACKER))

    def attacking_capital(self) -> Thing:
        return self.capital_of(v.PlayerOf(Named.THE_ATTACKER))

    def defender(self) -> Thing:
        return self.mentioned(Named.THE_DEFENDER)

    def defending_capital(self) -> Thing:
        return self.capital_of(Named.THE_DEFENDER)

    def capital_of(self, player: Thing) -> Thing:
        """A player stands for their Capital."""
        if player is Named.YOU:
            return self.mentioned(Named.YOUR_CAPITAL)
        known = self.described(player)
        self.mention(known._replace(key=(known.key, Noun.CAPITAL), nouns=nouns_for(Noun.CAPITAL)))
        return player

    def defending_kraver(self) -> Thing:
        if self.span[-1].inflected:
            raise self.misfit()
        if not self.is_under(Ethos.DEFENSE):
            raise self.misfit("Any number of Kravers may defend, and this does not say which.")
        return self.mentioned(Named.THIS)

    def active_player(self) -> Thing:
        return self.mentioned(Named.THE_ACTIVE_PLAYER)

    def this_attack(self) -> Thing:
        return self.mentioned(Named.THE_ATTACK)

    def this_roll(self) -> Thing:
        return self.mentioned(Named.THE_ROLL)

    def shown_cards(self) -> Mention:
        return self.antecedent(lambda each: SHOWN in each.nouns and each.plural)

    def the_rest(self) -> Thing:
        shown = self.shown_cards()
        taken = [each.referent for each in self.mentions if shown.key in each.nouns]
        rest = v.Phrase(Noun.CARD, label=self.new_label())
        left_out = (v.Not(v.Linked(v.Link.AMONG, each)) for each in dict.fromkeys(taken))
        return having(rest, v.Linked(v.Link.AMONG, shown.referent), *left_out)

    def that_one(self, nouns: tuple[v.Phrase, bool], participle: str = "") -> Thing:
        phrase, plural = nouns
        if participle in DEEDS and phrase.noun in PLAYERS:
            raise self.misfit()
        if DEEDS.get(participle) in self.deeds:
            self._check_done_once(DEEDS[participle])
            done = having(phrase, v.ThisWay(DEEDS[participle]))
            self.mention(self.described(done)._replace(plural=plural))
            return done
        said = self.paragraph[: self.span[0].start].casefold()
        if not re.search(_VERBS_OF.get(participle, participle[:4]), said):
            raise self.misfit(f"Nothing before this has been {participle.replace('_', ' ')}.")
        wanted = {phrase.noun, *phrase.or_nouns}
        may_be_any_card = phrase.noun is not Noun.CAPITAL and Noun.CARD in nouns_for(*wanted)

        def fits(each: Mention) -> bool:
            is_any_card = each.nouns & set(Noun) == {Noun.CARD}
            is_called_so = bool(wanted & each.nouns) or (is_any_card and may_be_any_card)
            is_yours = each.key is Named.THIS or (each.key in _YOURS and Noun.CARD in wanted)
            is_meant = participle != "chosen" or not isinstance(each.key, v.Deed)
            return is_called_so and is_meant and each.plural == plural and not is_yours

        def was_called_a_card(each: Mention) -> bool:
            return fits(each) and CALLED_A_CARD in each.nouns

        if phrase.noun is Noun.CARD and self.antecedents(was_called_a_card):
            return self.antecedent(was_called_a_card).referent
        if not plural and not participle and not self.antecedents(fits):
            return self._the_only(phrase.noun)
        return self.antecedent(fits).referent

    def _check_done_once(self, deed: v.Deed) -> None:
        since = set(self.deeds[self.deeds.index(deed) + 1 :])
        is_hurt = deed is v.Deed.DESTROYED and since & {v.Deed.DEALT_DAMAGE, v.Variable.HP_LOST}
        if deed in since or is_hurt:
            raise self.unreadable(f"More than one thing before this may have been {deed}.")

    def _the_only(self, noun: Noun) -> Thing:
        """What the moment leaves only one of needs no earlier mention."""
        is_attacking = self.is_under(Ethos.ATTACK)
        if noun is Noun.ATTACK:
            return self.this_attack()
        if noun is Noun.ROLL:
            return self.this_roll()
        if noun in (Noun.OPPONENT, Noun.PLAYER) and is_attacking:
            return self.defender()
        if noun is Noun.OPPONENT and self.span[0].text == "the":
            return self.mentioned(self.some_opponent())
        return self.antecedent(lambda _: False)

    def that_target(self) -> Thing:
        return self.antecedent(lambda each: isinstance(each.key, int) and not each.plural).referent

    def the_nth(self, ordinal: str, nouns: tuple[v.Phrase, bool] | None = None) -> Thing:
        noun = nouns[0].noun if nouns else Noun.CARD
        alike = {m.key: m for m in self.mentions if isinstance(m.key, int) and noun in m.nouns}
        place = ORDINALS[ordinal] - 1
        if len(alike) < max(2, place + 1) or any(each.plural for each in alike.values()):
            raise self.misfit()
        meant = [alike[key] for key in sorted(alike, key=hash)][place]
        self.mention(meant)
        return meant.referent

    def its_effect(self, thing: Thing) -> Thing:
        if not self.is_a(thing, Noun.EFFECT):
            raise self.misfit()
        return thing

    def the_copy(self) -> Thing:
        if v.Deed.DEPLOYED not in self.deeds:
            raise self.misfit()
        return self.that_one((v.Phrase(Noun.CARD), False), "deployed")

    def each_of_those(self, participle: str, nouns: tuple[v.Phrase, bool]) -> Thing:
        if participle not in ("chosen", "revealed"):
            raise self.misfit()
        phrase, plural = nouns
        those = self.that_one((phrase, True), participle)
        if not isinstance(those, v.Phrase):
            those = having(replace(phrase, label=self.new_label()), v.Linked(v.Link.AMONG, those))
        self.takes_an_s = not plural
        return self.mentioned(replace(those, every=True, label=self.new_label()))

    def each_of_them(self) -> Thing:
        if self.had_subject and self.actor:
            raise self.misfit()  # "They each ..."
        return self.they_or_them()

    def that_other(self) -> Thing:
        noun = PLAYER if self.span[-1].stem == "deck" else Noun.KRAVER
        return self.antecedent(lambda each: noun in each.nouns and not each.plural).referent

    def some_opponent(self) -> Thing:
        if self.span[0].inflected:
            return v.Phrase(Noun.OPPONENT, label=self.new_label())
        return self.own_opponent()

    def own_opponent(self) -> Thing:
        """ "Your opponent". In an attack it is the one on its other side (30.3.3)."""
        if self.is_under(Ethos.ATTACK, Heading.SIDE_EFFECT):
            return self.defender()
        if self.is_under(Ethos.DEFENSE):
            return self.attacking_player()
        return v.Phrase(Noun.OPPONENT, Quantifier.CHOSEN, label=self.new_label())

    def its_player(self) -> Thing:
        """The controller of the card itself would be called "you", so any other card is meant."""

        def is_a_card(each: Mention) -> bool:
            return not each.plural and PLAYER not in each.nouns

        def is_another(each: Mention) -> bool:
            return is_a_card(each) and each.key not in _YOURS

        fits = is_another if self.antecedents(is_another) else is_a_card
        return self.player_of(self.antecedent(fits).referent)

    def their_player(self) -> Thing:
        cards = self.antecedent(lambda each: each.plural and PLAYER not in each.nouns)
        return self.player_of(cards.referent)

    def player_of(self, thing: Thing) -> Thing:
        if self.is_player(thing) and any(
            m.key == (self.described(thing).key, Noun.CAPITAL) for m in self.mentions
        ):
            return thing  # Words for a player stand for their Capital.
        if self.is_player(thing):
            raise self.misfit("A player has no controller.")
        is_owner = any(word.stem == "owner" for word in (*self.span[:2], self.span[-1]))
        card = Named.THE_ATTACKER if thing is Named.THE_ATTACK else thing
        return self.mentioned(v.PlayerOf(card, is_owner))
