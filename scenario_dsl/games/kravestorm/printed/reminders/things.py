"""The things that a card's text is about, each with labels for what is true of it."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.kernel import Either, Modal, Unless, parts_of
from engine.kravestorm import vocabulary as v

STATUSES = {
    v.Position.READY: "ready",
    v.Position.EXHAUSTED: "exhaust",
    v.Position.WASTED: "waste",
    v.Position.OVERDOSED: "overdose",
}
#: The other nouns that each noun answers to.
KINDS = {
    "kraver": {"card", "permanent"},
    "attacker": {"kraver", "card", "permanent", "attacking"},
    "upgrade": {"card", "permanent"},
    "barrier": {"upgrade", "card", "permanent"},
    "garrison_upgrade": {"upgrade", "card", "permanent"},
    "nekthery": {"card", "permanent"},
    "upgrade_nekthery": {"nekthery", "upgrade", "card", "permanent"},
    "kit_nekthery": {"nekthery", "card"},
    "action": {"card"},
    "whisper": {"card"},
    "capital": {"card"},
    "effect_damage": {"damage"},
    "recoil": {"damage"},
    "status_roll": {"roll"},
    **{f"{category.name.lower()}_ethos": {"ethos"} for category in v.Ethos},
}
_TYPES = {
    v.CardType.CAPITAL_UPGRADE: "upgrade",
    v.CardType.NEKTHERY: "upgrade_nekthery",
    v.CardType.CAPITAL_NEKTHERY: "kit_nekthery",
    v.CardType.ALPHA_NEKTHERY: "kit_nekthery",
}
_VERBS = {
    v.Verb.SECOND_SIGHT: "reroll",
    v.Verb.FIND: "search",
    v.Verb.COPY_ANEW: "copy",
}
#: Their subject is a player, and their amount a number of cards.
_DECK_VERBS = (v.Verb.BURN, v.Verb.DISCARD, v.Verb.DRAW, v.Verb.FORECAST, v.Verb.SHUFFLE)
_ZONE_VERBS = {v.Zone.HAND: "return", v.Zone.BURIED: "bury"}
_RESULTS = range(1, 21)


class Thing(NamedTuple):
    labels: frozenset[str]
    #: The figure that the text gives with it, or "x".
    number: str | None = None
    #: Whether "it" or "they" can mean it.
    in_focus: bool = True
    #: For a roll, the results that have no row.
    unlisted: frozenset[int] = frozenset()
    #: For one that the reminder speaks of in general, what it said: "a Wasted Kraver".
    called: frozenset[str] | None = None


class _Found(NamedTuple):
    thing: Thing
    #: The card that it is, if "it" might be taken for another card.
    card: v.Selector | None = None
    #: Whether an instruction acts on it, which brings it into focus.
    acted_on: bool = False


def labelled(*names: str) -> frozenset[str]:
    return frozenset(names).union(*(KINDS.get(name, ()) for name in names))


def own_nouns(card: v.CardDefinition) -> frozenset[str]:
    return labelled(_TYPES.get(card.type, card.type.name.lower()), *_flags(barrier=card.barrier))


def things_of(card: v.CardDefinition, earlier: v.CardDefinition | None) -> list[Thing]:
    """The card itself, and what the text since `earlier` is about.

    "It" means the card last acted on: after "Destroy target Kraver" on a Whisper, "Bury it
    afterward" is not about the Whisper.
    """
    found = list(_Text(card).things(earlier or v.UNKNOWN_CARD))
    last = next(
        (each.card for each in reversed(found) if each.acted_on and each.card), v.Named.THIS
    )
    return [each.thing._replace(in_focus=each.card in (None, last)) for each in found]


def mentioned(card: v.CardDefinition) -> frozenset[str]:
    """Every label on the card, with the keywords and statuses that it only asks about."""
    labels = {label for thing in things_of(card, None) for label in thing.labels}
    for part in parts_of(card.abilities):
        if isinstance(part, v.Keyword | v.Decree):
            labels.add(part.name.lower())
        elif isinstance(part, v.Position):
            labels.add(STATUSES[part])
    return frozenset(labels)


def _new_abilities(card: v.CardDefinition, earlier: v.CardDefinition) -> tuple[v.Ability, ...]:
    """A paragraph that gives the card nothing new goes on with its last ability."""
    added = card.abilities[len(earlier.abilities) :]
    return added if added or card.keywords != earlier.keywords else card.abilities[-1:]


def _figure(amount: v.Amount) -> str | None:
    if amount is v.Variable.X:
        return "x"
    return str(abs(amount)) if isinstance(amount, int) else None


def _brone(nekthar: v.Nekthar) -> list[str]:
    return _flags(brone={kind for kind, _ in nekthar.amounts} == {"Brone"})


def _flags(**flags: object) -> list[str]:
    return [name for name, is_set in flags.items() if is_set]


class _Text:
    def __init__(self, card: v.CardDefinition) -> None:
        self._card = card
        flags = _flags(with_hp=card.hp, of_species=card.species)
        self._own = labelled(*own_nouns(card), "self", "friendly", *flags)
        self._labelled: dict[int, v.Selector] = {}
        self._it: v.Selector = v.Named.THIS

    def things(self, earlier: v.CardDefinition) -> Iterator[_Found]:
        card = self._card
        yield _Found(Thing(self._own, str(card.hp)), v.Named.THIS)
        if card.produces.total:
            labels = labelled("nekthery_produces", "produce", "nekthar", *_brone(card.produces))
            yield _Found(Thing(labels | {"friendly"}, str(card.produces.total)))
        if card.attaches_to or "upgrade" in self._own:
            yield self._acted_on(v.Named.THE_ATTACHED_CARD)._replace(acted_on=False)
        if card.attaches_to:
            yield _Found(Thing(self._phrase(card.attaches_to) & {"anyones"} | {"hosts"}))
        for keyword in sorted(card.keywords - earlier.keywords):
            labels = self._own | {keyword.name.lower(), "soma" if keyword in v.SOMA else "ethos"}
            yield _Found(Thing(labels))
        if card.has_x:
            yield _Found(Thing(labelled("x_cost")))
        if earlier.additional_costs.is_free and not card.additional_costs.is_free:
            yield self._itself("additional_cost", "costs")
            yield from self._in(card.additional_costs)
        for ability in _new_abilities(card, earlier):
            self._it = v.Named.THIS
            yield from self._in(ability)

    def _in(self, text: object) -> Iterator[_Found]:
        parts = parts_of(text)
        self._labelled = {each.label: each for each in parts if isinstance(each, v.Phrase)}
        for part in parts:
            yield from self._of_ability(part)
            yield from self._of_instruction(part)
            yield from self._of_wording(part)

    def _itself(self, *labels: str) -> _Found:
        return _Found(Thing(self._own | labelled(*labels)), v.Named.THIS)

    def _of_ability(self, part: object) -> Iterator[_Found]:
        standing = ["permanent_ethos"] if self._card.type is v.CardType.KRAVER else []
        match part:
            case v.EthosText(category) | v.EthosKeyword(category):
                yield self._itself(f"{category.name.lower()}_ethos")
            case v.SideEffect():
                yield self._itself("side_effect")
            case v.Activated(gamma=True):
                yield self._itself("gamma")
            case v.Activated():
                yield self._itself("activated", *standing, *_flags(restricted=part.condition))
            case v.Continuous(subject, modifier):
                yield self._itself("continuous", *standing)
                yield self._modified(subject, modifier, ["standing"])
            case v.Triggered() | v.Replacement():
                is_trigger = isinstance(part, v.Triggered)
                yield self._itself("triggered" if is_trigger else "replacement", *standing)
            case v.When(happening, subject):
                yield _Found(Thing(labelled(f"on_{happening.name.lower()}")))
                if subject and self._as_card(subject):
                    yield self._acted_on(subject)
        if limit := getattr(part, "limit", None):
            yield self._itself(limit.name.lower(), "restricted")

    def _of_instruction(self, part: object) -> Iterator[_Found]:
        match part:
            case v.Do(verb, subject, amount):
                name = _VERBS.get(verb, verb.name.lower())
                flags = _flags(overriding=part.overriding)
                yield self._acted_on(subject, name, *flags, number=_figure(amount), by=verb)
            case v.Deal():
                yield from self._dealt(part)
            case v.Turn(subject, position):
                yield self._acted_on(subject, STATUSES[position], "turned")
            case v.Deploy(subject, position):
                flags = _flags(placed=part.place, unready=position is not v.Position.READY)
                side = "friendly" if part.player in (None, v.Named.YOU) else ""
                yield self._acted_on(subject, "deploy", STATUSES[position], *flags, side=side)
            case v.Move(subject, zone):
                name = _ZONE_VERBS.get(zone, f"to_{zone.name.lower()}")
                yield self._acted_on(subject, name, *_flags(self_moved=subject is v.Named.THIS))
            case v.Relocate(subject):
                flags = _flags(anywhere=part.place is None and not part.shift)
                flags += _flags(leftmost_placed=part.place == 1, rightmost_placed=part.place == -1)
                yield self._acted_on(subject, "relocate", *flags)
            case v.Attach(subject):
                yield self._acted_on(subject, "attach")
            case v.Control(subject):
                flags = _flags(this_turn=part.this_turn, restatused=part.position)
                flags += _flags(lasting=not (part.this_turn or part.until or part.condition))
                side = "friendly" if part.player in (None, v.Named.YOU) else ""
                yield self._acted_on(subject, "control", *flags, side=side)
            case v.Exchange(what, subject):
                yield self._acted_on(subject, f"exchange_{what.name.lower()}", side="")
            case v.Retarget():
                yield _Found(Thing(labelled("retarget")))
            case v.Produce(amount, kind):
                labels = labelled("produce", "nekthar", "friendly", *_flags(brone=kind == "Brone"))
                yield _Found(Thing(labels, _figure(amount)))
            case v.RollDie():
                yield from self._rolled(part)
            case v.Apply(subject, modifiers):
                yield from (self._modified(subject, each, _duration(part)) for each in modifiers)
            case v.Costs():
                yield from self._paid(part)

    def _of_wording(self, part: object) -> Iterator[_Found]:
        """The terms of 29.3 that the text uses."""
        match part:
            case v.Phrase():
                thing = Thing(self._described(part), _figure(part.count))
                yield _Found(thing, self._as_card(part))
            case v.Scaled(over=over) if over > 1:
                yield _Found(Thing(labelled("round_up" if part.round_up else "round_down")))
            case v.Stat():
                yield _Found(Thing(labelled(f"of_{part.name.lower()}")))
            case (
                v.May()
                | v.If()
                | Unless()
                | Modal()
                | Either()
                | v.Alter()
                | v.Redirect()
                | v.Limited()
            ):
                yield _Found(Thing(labelled(f"says_{type(part).__name__.lower()}")))

    def _dealt(self, deal: v.Deal) -> Iterator[_Found]:
        victim = self._acted_on(deal.subject, "hit")
        flags = _flags(spillover=deal.spillover or deal.excess_to_capital, divide=deal.divided)
        flags += _flags(excess_to_capital=deal.excess_to_capital)
        places = (f"at_{label}" for label in victim.thing.labels)
        labels = labelled("effect_damage", "abstract", "deal", *flags, *places)
        yield _Found(Thing(labels, _figure(deal.amount)))
        yield victim

    def _rolled(self, roll: v.RollDie) -> Iterator[_Found]:
        unlisted = frozenset(n for n in _RESULTS if not any(row.covers(n) for row in roll.rows))
        of_attack = any(roll in parts_of(each) for each in self._card.text(v.SideEffect))
        flags = _flags(status_roll=roll.status, of_attack=of_attack, friendly=not roll.player)
        yield _Found(
            Thing(labelled("roll", "die", "abstract", "rolled", *flags), unlisted=unlisted)
        )
        for row in roll.rows:
            if isinstance(row.then, v.Position):
                yield self._acted_on(v.Named.THIS, STATUSES[row.then], "turned")

    def _paid(self, costs: v.Costs) -> Iterator[_Found]:
        if not costs.is_free:
            yield _Found(Thing(labelled("costs", "friendly")))
        if costs.exhaust:
            yield self._itself("exhaust", "exhaust_cost")
        if costs.destroy_this:
            yield self._itself("destroy")
        if costs.pay.total:
            yield _Found(
                Thing(labelled("pay", "friendly", *_brone(costs.pay)), str(costs.pay.total))
            )
        counts = {"discard": costs.discard, "bury": costs.bury, "lose_hp": costs.lose_hp}
        for name, count in counts.items():
            if count:
                noun = "capital" if name == "lose_hp" else "card"
                yield _Found(Thing(labelled(name, noun, "friendly", "from_hand"), str(count)))

    def _modified(self, subject: v.Selector, modifier: v.Modifier, duration: list[str]) -> _Found:
        number = None
        match modifier:
            case v.Decree.ENTERS_EXHAUSTED:
                names = ["enters_exhausted", "exhaust"]
            case v.Keyword() | v.Decree():
                names = [modifier.name.lower()]
            case v.Gets(stat, amount):
                is_less = isinstance(amount, int) and amount < 0
                is_less = is_less or (isinstance(amount, v.Scaled) and amount.times < 0)
                names = ["gets", f"{'less' if is_less else 'more'}_{stat.name.lower()}"]
                number = _figure(amount)
            case v.Takes(damage=damage) | v.Shield(damage=damage):
                names = ["shielded", f"shielded_from_{damage.name.lower() if damage else 'all'}"]
            case _:
                names = [f"modifier_{type(modifier).__name__.lower()}"]
        return self._acted_on(subject, "modified", *names, *duration, number=number)

    def _acted_on(
        self,
        subject: v.Selector,
        *names: str,
        number: str | None = None,
        by: v.Verb | None = None,
        side: str | None = None,
    ) -> _Found:
        """`side` is whose it is afterwards, if the instruction changes that."""
        subject = self._resolved(subject)
        labels = self._described(subject)
        if (by in _DECK_VERBS and "card" not in labels - {"capital"}) or subject is v.Named.YOU:
            noun = "card" if by in _DECK_VERBS else "capital"
            labels = labels & {"friendly", "enemy", "each", "chosen_deck"} | {noun, "of_player"}
        elif by in (*_DECK_VERBS, v.Verb.HIJACK) and isinstance(subject, v.Phrase):
            number = _figure(subject.count)
        if side is not None:
            labels = labels - {"friendly", "enemy"} | {side}
        if number:
            labels |= {"fixed"}
        card = self._as_card(subject)
        self._it = card or self._it
        if subject is v.Named.THIS and by in (v.Verb.BURY, v.Verb.RETURN, v.Verb.REMOVE):
            labels |= {"self_moved"}
        return _Found(Thing(labels | labelled(*names), number), card, acted_on=True)

    def _resolved(self, selector: v.Selector) -> v.Selector:
        if isinstance(selector, v.That):
            return self._labelled.get(selector.label, selector)
        return self._it if selector is v.Named.IT else selector

    def _as_card(self, selector: v.Selector) -> v.Selector | None:
        labels = self._described(selector)
        is_rival = labels & {"permanent", "action", "whisper", "self", "ethos", "effect"}
        is_rival_card = (
            "card" in labels and labels & {"target", "chosen"} and "capital" not in labels
        )
        return selector if is_rival or is_rival_card else None

    def _described(self, selector: v.Selector) -> frozenset[str]:
        match selector:
            case v.Named.THIS:
                return self._own
            case v.Named.YOU | v.Named.YOUR_CAPITAL:
                return labelled("capital", "friendly")
            case v.Named.THE_CHOSEN_DECK:
                return labelled("capital", "friendly", "chosen_deck")
            case v.Named.THE_ATTACKER:
                return labelled("attacker")
            case v.Named.THE_DEFENDER:
                return labelled("capital", "enemy")
            case v.Named.THE_ATTACK | v.Named.THE_ROLL:
                return labelled(selector.name.lower().removeprefix("the_"), "abstract")
            case v.Named.THE_ATTACHED_CARD:
                return self._host()
            case v.Phrase():
                return self._phrase(selector)
        return frozenset()

    def _host(self) -> frozenset[str]:
        hosts = self._card.attaches_to
        if hosts:
            kind = self._phrase(hosts) & {"kraver", "capital", "nekthery", "friendly", "enemy"}
        else:
            kind = frozenset({"kraver" if self._card.type is v.CardType.UPGRADE else "capital"})
        return labelled("attach", "host", *kind)

    def _phrase(self, phrase: v.Phrase) -> frozenset[str]:
        nouns = [noun.name.lower() for noun in (phrase.noun, *phrase.or_nouns)]
        inside = parts_of(phrase.qualities)
        whose = self._described(self._resolved(phrase.whose)) if phrase.whose else frozenset()
        is_limited = phrase.side or phrase.whose or any(map(_says_whose, inside))
        is_plain = not (
            phrase.position or phrase.keyword or phrase.name or phrase.test or inside[1:]
        )
        friendly = phrase.side is v.Side.FRIENDLY or "friendly" in whose
        enemy = phrase.side is v.Side.ENEMY or phrase.noun is v.Noun.OPPONENT or "enemy" in whose
        may_be_self = (
            is_plain and not (phrase.other or phrase.zone) and (friendly or not is_limited)
        )
        may_be_self = may_be_self and phrase.species in (None, *self._card.species)
        flags = _flags(
            friendly=friendly,
            enemy=enemy,
            anyones=not (is_limited or enemy),
            any_status=not (phrase.position or any(isinstance(x, v.Position) for x in inside)),
            with_self=may_be_self and bool(self._own.intersection(nouns)),
            plain=is_plain,
            up_to=phrase.up_to,
            other=phrase.other,
            several=phrase.count != 1,
            of_species=phrase.species,
            attacker=v.Role.ATTACKING in inside,
            adjacent=v.Link.ADJACENT in inside,
            abstract=phrase.noun in (v.Noun.ROLL, v.Noun.ATTACK),
            chosen_by_other=phrase.chooser,
        )
        quantifier = "each" if phrase.quantifier is v.Quantifier.ALL else phrase.quantifier.name
        zone = [f"from_{phrase.zone.name.lower()}"] if phrase.zone else []
        return labelled(*nouns, *flags, *zone, quantifier.lower())


def _says_whose(quality: object) -> bool:
    return isinstance(quality, v.Side | v.Linked | v.Such | v.Role | v.ThisWay)


def _duration(effect: v.Apply) -> list[str]:
    return _flags(
        this_turn=effect.this_turn,
        this_attack=v.is_this_attack(effect.until),
        permanently=effect.permanently,
    )
