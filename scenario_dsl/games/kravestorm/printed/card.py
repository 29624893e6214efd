"""How a card's lines make up its sections: headings, costs, and what it says of itself."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import (
    Apply,
    CardType,
    Ethos,
    Named,
    Noun,
    Phrase,
    Verb,
)
from scenario_dsl.games.kravestorm.printed import abilities
from scenario_dsl.games.kravestorm.printed.abilities import ONE_TIME
from scenario_dsl.games.kravestorm.printed.nouns import (
    ONE_AT_A_TIME,
    Heading,
    Nominal,
    Section,
    Thing,
)
from scenario_dsl.games.kravestorm.printed.sentences import SentenceReader
from scenario_dsl.games.kravestorm.printed.verbs import Symbols
from scenario_dsl.printed import Act, trees

_CATEGORIES = {"deploy": Ethos.DEPLOYMENT, "defence": Ethos.DEFENSE} | {
    category.name.lower(): category for category in Ethos
}
_OF_THE_HOST = (Named.THE_ATTACHED_CARD, (Named.THE_ATTACHED_CARD, False))
_PAID = {Verb.BURY: v.Deed.BURIED, Verb.DISCARD: v.Deed.DISCARDED, Verb.RETURN: v.Deed.RETURNED}
_PAID |= {Verb.DESTROY: v.Deed.DESTROYED}


class CardReader(SentenceReader):
    #: Those before the one being read.
    sections: tuple[Section, ...] = ()
    #: The last line was only a heading, a cost or a roll, so the next goes on from it.
    awaits_its_text = False
    #: What the additional cost has done.
    paid: tuple[v.Deed | v.Variable, ...] = ()

    @property
    def all_sections(self) -> tuple[Section, ...]:
        return (*self.sections, replace(self.section, body=v.Group(self.body.parts)))

    def begin(self, section: Section) -> None:
        """Closes the section being read. Only the card itself and its host are still in mind."""
        if self.body.parts or self.section.costs:
            self.sections = self.all_sections
        self.section = replace(section, paragraphs=frozenset({self.paragraph_number}))
        self.body, self.deeds, self.branching = v.Group(()), (), None
        self.deeds_of_each = frozenset()
        self.awaited, self.replaces = None, False
        hosts = {each.key: each for each in self.mentions if each.key in _OF_THE_HOST}
        self.mentions = tuple(each._replace(sentence=-1) for each in hosts.values())

    def give(self, field: str, value: object) -> None:
        paragraphs = frozenset({self.paragraph_number})
        self.sections += (Section(Heading.STANDING, gives=(field, value), paragraphs=paragraphs),)

    # Headings

    def _under(self, heading: Heading | Ethos, *types: CardType) -> None:
        if self.card.type not in types:
            raise self.unreadable(f"A card of this type has no “{heading.title()}”.")
        self.begin(Section(Heading.STANDING if heading is Ethos.PERMANENT else heading))

    def ethos_heading(self, ethos_category: Ethos) -> None:
        self._under(ethos_category, CardType.KRAVER)

    def short_heading(self) -> None:
        self.ethos_heading(_CATEGORIES[self.span[-1].stem.strip("[]")])

    def side_effect_heading(self) -> None:
        self._under(Heading.SIDE_EFFECT, CardType.KRAVER)

    def gamma_heading(self) -> None:
        self._under(Heading.GAMMA, CardType.CAPITAL)

    def effect_heading(self) -> None:
        if self.card.type in v.UPGRADES:
            self.begin(Section(Heading.STANDING))
        elif self.card.type is CardType.WHISPER or not self.body.parts:
            self._under(Heading.EFFECT, *ONE_TIME)

    def box_heading(self, number: int) -> None:
        self._under(Heading.EFFECT, CardType.WHISPER)
        if number != sum(each.heading is Heading.EFFECT for each in self.sections) + 1:
            raise self.unreadable("This is not the box that comes next.")

    def headed_line(self, *parts: None) -> None:
        self.awaits_its_text = len(parts) == 1

    # Costs

    def exhausts_this(self) -> v.Costs:
        return v.Costs(exhaust=True)

    def costs_nekthar(self, nekthar: Symbols) -> v.Costs:
        return v.Costs(pay=self.as_cost(nekthar))

    def costs_number(self, amount: v.Amount) -> v.Costs:
        return self.costs_nekthar(self.generic_nekthar(amount))

    def exhausts_and_pays(self, nekthar: Symbols) -> v.Costs:
        return self.costs(self.exhausts_this(), self.costs_nekthar(nekthar))

    def exhausts_and_pays_number(self, number: int) -> v.Costs:
        return self.exhausts_and_pays(self.generic_nekthar(number))

    def costs_action(self, action: Act) -> Any:
        if self.span[0].inflected:
            raise self.misfit()
        costs: Any = self.as_payment(action)(None)
        only = costs.others[0] if len(costs.others) == 1 else None
        if isinstance(only, v.Turn) and (only.subject, only.position) == (Named.THIS, "Exhausted"):
            return self.exhausts_this()
        if not all(isinstance(other, v.Payable) for other in costs.others):
            raise self.misfit()
        return costs

    def activation(self, costs: v.Costs, limit: str = "") -> None:
        mentions, deeds, before = self.mentions, self.deeds, self.section
        is_fresh = not self.body.parts and not before.costs
        heading = (
            before.heading if is_fresh or before.heading != Heading.GAMMA else Heading.STANDING
        )
        kept = before.limit if is_fresh else None
        self.begin(Section(heading, costs=costs, limit=v.Limit[limit.upper()] if limit else kept))
        paid_with = [each for each in mentions if each.sentence == self.sentences_read]
        self.mentions += tuple(each._replace(sentence=each.sentence - 1) for each in paid_with)
        self.sentences_read += 1
        self.deeds = deeds if is_fresh else ()

    def activated(self, *parts: None) -> None:
        self.awaits_its_text = len(parts) == 1

    def additional_cost(self, costs: v.Costs) -> None:
        self.give("additional_costs", costs)
        # The effect is another ability, which can speak of those cards only as "buried this way".
        self.mentions, self.paid = (), self.deeds
        for other in costs.others:
            if isinstance(other, v.Do) and (deed := _PAID.get(other.verb)):
                noun = other.subject.noun if isinstance(other.subject, Phrase) else Noun.CARD
                cards = Phrase(noun, qualities=(v.ThisWay(deed),))
                self.mention(self.described(cards)._replace(plural=False))

    def printed_production(self, nekthar: Symbols) -> None:
        if self.card.type not in v.NEKTHERIES:
            raise self.misfit()
        self.plain_statement(self.produces_nekthar(nekthar)(None))

    # What a card says of itself

    def soma_list(self, *keywords: v.Keyword) -> frozenset[v.Keyword]:
        if not v.SOMA.issuperset(keywords):
            raise self.unreadable("Only the keywords of 15.1.6 are Soma.")
        return frozenset(keywords)

    def no_soma(self) -> frozenset[v.Keyword]:
        return frozenset()

    def soma_line(self, soma_list: frozenset[v.Keyword]) -> None:
        self.give("keywords", soma_list)

    def any_host(self, nominal: Nominal) -> Thing:
        return nominal.phrase

    def attaches_to(self, hosts: Thing) -> None:
        if not self.section.is_standing or self.awaited or self.card.type not in v.UPGRADES:
            raise self.misfit()
        if hosts is Named.YOUR_CAPITAL:
            hosts = Phrase(Noun.CAPITAL, side=v.Side.FRIENDLY)
        if not isinstance(hosts, Phrase) or hosts.count != 1 or hosts.every:
            raise self.misfit()
        if hosts.chooser or hosts.quantifier not in (
            v.Quantifier.ALL,
            v.Quantifier.CHOSEN,
            v.Quantifier.TARGET,
        ):
            raise self.misfit()
        label = hosts.label if hosts.label in self.keys_in(hosts) else 0
        hosts = replace(hosts, quantifier=v.Quantifier.ALL, label=label)
        if self.card.type is not CardType.NEKTHERY:
            self.give("attaches_to", hosts)
        elif (hosts.noun, hosts.side) != (Noun.CAPITAL, v.Side.FRIENDLY):
            raise self.misfit("A Nekthery is attached to its controller's Capital (22.4.1).")
        self.host_noun, self.mentions = Noun.PERMANENT if hosts.or_nouns else hosts.noun, ()
        self.mentioned(v.PlayerOf(self.mentioned(Named.THE_ATTACHED_CARD)))

    def limited_content(self, limit: v.Limit, content: None) -> None:
        self.restricted(limit)

    def limited_alone(self, limit: v.Limit) -> None:
        self.restricted(limit)

    def limited_payment(self, limit: v.Limit, payment: Act, actions: Act) -> None:
        self.plain_statement(self.may_pay_to(payment, actions).act(None))
        self.restricted(limit)

    def both_restrictions(self, *restrictions: Any) -> tuple[Any, ...]:
        return restrictions

    def restricted(self, restriction: Any) -> None:
        if isinstance(restriction, tuple):
            for each in restriction:
                self.restricted(each)
        elif not self.body.parts:
            raise self.misfit("Nothing before this is an ability to restrict.")
        elif isinstance(restriction, str):
            self.section = replace(self.section, limit=v.Limit[restriction.upper()])
        else:
            earlier = self.section.condition
            condition = self.all_of(earlier, restriction) if earlier else restriction
            self.section = replace(self.section, condition=condition)

    def played_only(self, play_restriction: v.Condition) -> None:
        if self.card.type is CardType.WHISPER and self.body.parts:
            raise self.unreadable("Rulesite cannot restrict just one of a Whisper's boxes.")
        text = Apply(Named.THIS, (v.Decree.CANNOT_BE_PLAYED,), condition=v.Not(play_restriction))
        paragraphs = frozenset({self.paragraph_number})
        self.sections += (Section(Heading.STANDING, v.Group((text,)), paragraphs=paragraphs),)

    def end_sentence(self) -> Hashable:
        if self.redirects:
            self.owes_instead = False
        self.close_sentence()
        for is_open, why in (
            (self.says_no_whose, "This does not say whose zone."),
            (self.speaks_of_playing, "Rulesite cannot tell cards that were played from others."),
            (self.looks_back, "Rulesite cannot tell what was so before the text changed it."),
            (self.sums_several, "This could mean each one's value, or their total."),
            (self.asks_how_it_ends, "This is not known until the attack is over."),
        ):
            if is_open:
                raise self.misfit(why)
        self.deeds_before = self.deeds
        self.redirects = self.is_delayed = self._joins_by_and = False
        for loop in trees.found_in(self.body, v.ForEach):
            for picked in trees.found_in(loop.then, Phrase):  # Each round has picked its own.
                known = [each for each in self.mentions if each.key == picked.label]
                if known and not any(each.plural for each in known):
                    self.mention(known[-1]._replace(plural=True))
        looped = {getattr(each.things, "label", 0) for each in trees.found_in(self.body, v.ForEach)}
        self.mentions = tuple(
            each for each in self.mentions if ONE_AT_A_TIME not in each.nouns or each.key in looped
        )
        card = abilities.checked(self.card, self.all_sections, whole=False)
        return repr(replace(card, keywords=frozenset())), card.keywords, self.section.limit
