"""The things that a card's text is about, each with labels for what is true of it."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.kernel import Modal, Unless, parts_of
from engine.kravestorm import vocabulary as v
from scenario_dsl.games.kravestorm.printed.reminders.labels import (
    STATUSES,
    flags,
    labelled,
    labels_of,
)
from scenario_dsl.games.kravestorm.printed.reminders.reach import (
    UNKNOWN_REACH,
    Reach,
    changed_by,
    looked_at_by,
)

_VERBS = {v.Verb.SECOND_SIGHT: "reroll", v.Verb.FIND: "search", v.Verb.COPY_ANEW: "copy"}
#: Their subject is a player, and their amount a number of cards.
_DECK_VERBS = (v.Verb.BURN, v.Verb.DISCARD, v.Verb.DRAW, v.Verb.FORECAST, v.Verb.SHUFFLE)
_ZONE_VERBS = {v.Zone.HAND: "return", v.Zone.BURIED: "bury"}
_LEAVING = {"bury", "return", "remove", "to_deck", "to_discard"}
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
    #: For one of the card's own, how far its paragraph goes.
    reach: Reach = UNKNOWN_REACH


class _Found(NamedTuple):
    thing: Thing
    #: Which card it is, if the text picks one out.
    card: v.Selector | None = None
    #: Whether an instruction acts on it, which brings it into focus.
    acted_on: bool = False


def things_of(card: v.CardDefinition, earlier: v.CardDefinition | None) -> list[Thing]:
    """The card itself, and what the text since `earlier` is about.

    "It" means the card last acted on, or one named since: after "Destroy target Kraver" on a
    Whisper, "Bury it afterward" is not about the Whisper.
    """
    earlier = earlier or v.UNKNOWN_CARD
    found = list(_Text(card).things(earlier))
    reach = _reach(card, earlier, found)
    places = [place for place, each in enumerate(found) if each.acted_on and each.card]
    since, last = (places[-1], found[places[-1]].card) if places else (0, v.Named.THIS)

    def is_in_focus(place: int, each: _Found) -> bool:
        if each.card:
            is_plural = not each.acted_on and each.thing.labels & {"each", "several"}
            return each.card is last or bool(is_plural and last is v.Named.THIS)
        return place >= since or "card" not in each.thing.labels

    common = {"in_text", *flags(of_a_permanent=card.type in v.PERMANENTS)}
    things = [each.thing._replace(in_focus=is_in_focus(n, each)) for n, each in enumerate(found)]
    return [each._replace(labels=each.labels | common, reach=reach) for each in things]


def _reach(card: v.CardDefinition, earlier: v.CardDefinition, found: list[_Found]) -> Reach:
    keywords = tuple(v.EthosKeyword(v.Ethos.PERMANENT, k) for k in card.keywords - earlier.keywords)
    text = (card.additional_costs, *keywords, *_new_abilities(card, earlier))
    named = (each for each in found if each.acted_on or each.card is not v.Named.THIS)
    nouns = {"card", "player", "opponent"}
    speaks_of = tuple(each.thing.labels for each in named if each.thing.labels & nouns)
    return Reach(changed_by(text), looked_at_by(text), speaks_of)


def mentioned(card: v.CardDefinition) -> frozenset[str]:
    """Every label on the card, with the keywords and statuses that it only asks about."""
    labels = {label for thing in things_of(card, None) for label in thing.labels}
    labels.update(flags(tests_status="status" in looked_at_by(card.abilities)))
    for part in parts_of((card.additional_costs, card.abilities)):
        match part:
            case v.Keyword() | v.Decree():
                labels.add(part.name.lower())
            case v.Position():
                labels.add(STATUSES[part])
            case v.Variable.EXCESS:
                labels |= {"spillover", "excess_to_capital"}
            case v.If() | Unless():
                labels.add("conditional")
            case v.Costs() if any(isinstance(each, v.Turn) for each in part.others):
                labels.add("turn_cost")
            case v.Granted():
                labels.add("granted")
    return frozenset(labels)


def _new_abilities(card: v.CardDefinition, earlier: v.CardDefinition) -> tuple[v.Ability, ...]:
    """A paragraph that gives the card nothing new goes on with its last ability."""
    added = card.abilities[len(earlier.abilities) :]
    return added if added or card.keywords != earlier.keywords else card.abilities[-1:]


def _figure(amount: v.Amount) -> str | None:
    if amount is v.Variable.X:
        return "x"
    return str(abs(amount)) if isinstance(amount, int) else None


def _about(*labels: str, number: v.Amount | None = None) -> _Found:
    return _Found(Thing(labelled(*labels), None if number is None else _figure(number)))


def _nekthar(nekthar: v.Nekthar, *labels: str) -> _Found:
    brone = flags(brone={kind for kind, _ in nekthar.amounts} == {"Brone"})
    return _about(*labels, *brone, "friendly", number=nekthar.total)


def _of_wording(part: object) -> Iterator[_Found]:
    """The terms of 29.3 that the text uses."""
    match part:
        case v.Scaled(over=over) if over > 1:
            yield _about("round_up" if part.round_up else "round_down")
        case v.Stat():
            yield _about(f"of_{part.name.lower()}")
        case v.Role.DAMAGED:
            yield _about("damaged")
        case v.Link.ADJACENT:
            yield _about("adjacent")
        case v.Instead(when, then) | v.Replacement(when, then):
            is_certain = not any(
                isinstance(x, v.May | v.If | v.RollDie | v.Alter) for x in parts_of(then)
            )
            yield _about("replaces", *flags(**{f"never_{when.happening.name.lower()}": is_certain}))
        case Modal():
            yield _about("modal")
        case v.Limited(_, least, most):
            yield _Found(Thing(labelled("limited"), f"{least} {least} {most} {most}"))
        case v.May():
            yield _about("optional")


def _of_modifier(modifier: v.Modifier) -> list[str]:
    match modifier:
        case v.Decree.ENTERS_EXHAUSTED:
            return ["enters_exhausted", "exhaust"]
        case v.Keyword() | v.Decree():
            name = modifier.name.lower()
            return [name, *flags(prohibited=name.startswith("cannot_"))]
        case v.Gets(stat, int(sign) | v.Scaled(times=sign)) if sign < 0:
            return ["gets", f"less_{stat.name.lower()}"]
        case v.Gets(stat):
            return ["gets", f"more_{stat.name.lower()}"]
        case v.Takes(damage=damage) | v.Shield(damage=damage):
            return ["shielded", f"shielded_from_{damage.name.lower() if damage else 'all'}"]
        case v.Copies():
            return ["modifier_copies"]
    return []


def _duration(effect: v.Apply | v.Control) -> list[str]:
    until = effect.until
    leaves = isinstance(until, v.When) and until.happening is v.Happening.LEAVES
    return flags(
        this_turn=effect.this_turn,
        this_attack=v.is_this_attack(until),
        permanently=isinstance(effect, v.Apply) and effect.permanently,
        until_self_leaves=leaves and getattr(until, "subject", None) is v.Named.THIS,
        until_your_turn=isinstance(until, v.Next)
        and vars(until) == vars(v.Next(v.Edge.UNTIL_START)),
    )


class _Text:
    def __init__(self, card: v.CardDefinition) -> None:
        self._card = card
        self._own = labels_of(v.Named.THIS, card)
        self._phrases: dict[int, v.Selector] = {}
        self._it: v.Selector = v.Named.THIS

    def things(self, earlier: v.CardDefinition) -> Iterator[_Found]:
        card = self._card
        yield _Found(Thing(self._own, str(card.hp)), v.Named.THIS)
        if card.produces.total:
            yield _nekthar(card.produces, "nekthery_produces", "produce", "nekthar")
        if "upgrade" in self._own:
            yield self._acted_on(v.Named.THE_ATTACHED_CARD)._replace(acted_on=False)
        if card.attaches_to and "anyones" in labels_of(card.attaches_to, card):
            yield _about("any_host")
        for keyword in sorted(card.keywords - earlier.keywords):
            kind = "soma" if keyword in v.SOMA else "ethos"
            yield self._itself(keyword.name.lower(), kind)
        if card.has_x:
            yield _about("x_cost")
        if not card.additional_costs.is_free:
            yield self._itself("additional_cost", "costs")
            yield from self._in(card.additional_costs)
        for ability in _new_abilities(card, earlier):
            self._it = v.Named.THIS
            yield from self._in(ability)

    def _in(self, text: object) -> Iterator[_Found]:
        parts = parts_of(text)
        self._phrases = {each.label: each for each in parts if isinstance(each, v.Phrase)}
        for part in parts:
            yield from self._of_ability(part)
            yield from self._of_instruction(part)
            yield from self._of_movement(part)
            yield from _of_wording(part)
            if isinstance(part, v.Phrase):
                thing = Thing(labels_of(part, self._card), _figure(part.count))
                yield _Found(thing, self._picked_out(part))

    def _itself(self, *labels: str) -> _Found:
        return _Found(Thing(self._own | labelled(*labels)), v.Named.THIS)

    def _of_ability(self, part: object) -> Iterator[_Found]:
        standing = flags(permanent_ethos=self._card.type is v.CardType.KRAVER)
        match part:
            case v.EthosText(category) | v.EthosKeyword(category):
                yield self._itself(f"{category.name.lower()}_ethos")
            case v.SideEffect():
                yield self._itself("side_effect")
            case v.Activated(gamma=True):
                yield self._itself("gamma")
            case v.Activated():
                restricted = flags(restricted=part.condition or part.limit)
                yield self._itself("activated", *standing, *restricted)
            case v.Continuous(subject, modifier):
                yield self._itself("continuous", *standing)
                yield self._modified(subject, modifier, ["standing"])
            case v.Triggered(zone=None) | v.Replacement():
                yield self._itself(*standing)
            case v.When(happening, subject):
                yield _about(f"on_{happening.name.lower()}", *flags(by_you=subject is v.Named.YOU))
                if subject and self._picked_out(subject):
                    yield self._acted_on(subject)

    def _of_instruction(self, part: object) -> Iterator[_Found]:
        match part:
            case v.Do():
                yield self._done(part)
            case v.Deal():
                yield from self._dealt(part)
            case v.Turn(subject, position):
                yield self._acted_on(subject, STATUSES[position], "turned")
            case v.Retarget():
                yield _about("retarget")
            case v.Produce(amount, kind):
                brone = flags(brone=kind == "Brone")
                yield _about("produce", "nekthar", "friendly", *brone, number=amount)
            case v.RollDie():
                yield from self._rolled(part)
            case v.Apply(subject, modifiers):
                yield from (self._modified(subject, each, _duration(part)) for each in modifiers)
            case v.Costs() if not part.is_free:
                yield from self._paid(part)

    def _of_movement(self, part: object) -> Iterator[_Found]:
        match part:
            case v.Deploy(subject, position):
                how = flags(placed=part.place, unready=position is not v.Position.READY)
                found = self._acted_on(subject, "deploy", STATUSES[position], *how)
                yield _now_with(part.player or v.Named.YOU, found)
            case v.Control(subject):
                ends = part.this_turn or part.until or part.condition
                how = [*_duration(part), *flags(lasting=not ends, restatused=part.position)]
                yield _now_with(
                    part.player or v.Named.YOU, self._acted_on(subject, "control", *how)
                )
            case v.Exchange(what, subject):
                yield _now_with(None, self._acted_on(subject, f"exchange_{what.name.lower()}"))
            case v.Move(subject, zone):
                yield self._acted_on(subject, _ZONE_VERBS.get(zone, f"to_{zone.name.lower()}"))
            case v.Relocate(subject, place, shift):
                how = flags(leftmost_placed=place == 1, rightmost_placed=place == -1)
                yield self._acted_on(
                    subject, "relocate", *how, *flags(anywhere=not (place or shift))
                )
            case v.Attach(subject):
                yield self._acted_on(subject, "attach")

    def _done(self, do: v.Do) -> _Found:
        names = [_VERBS.get(do.verb, do.verb.name.lower()), *flags(overriding=do.overriding)]
        subject = self._resolved(do.subject)
        labels = labels_of(subject, self._card)
        if do.verb in _DECK_VERBS and ("capital" in labels or "card" not in labels):
            whose = labels & {"friendly", "enemy", "each", "chosen_deck"}
            fixed = flags(fixed=isinstance(do.amount, int))
            return _about(*names, *whose, *fixed, "card", "of_player", number=do.amount)
        is_counted = do.verb in (*_DECK_VERBS, v.Verb.HIJACK)
        amount = subject.count if is_counted and isinstance(subject, v.Phrase) else do.amount
        return self._acted_on(subject, *names, number=_figure(amount))

    def _dealt(self, deal: v.Deal) -> Iterator[_Found]:
        victim = self._acted_on(deal.subject, "hit")
        how = flags(
            spillover=deal.spillover or deal.excess_to_capital,
            excess_to_capital=deal.excess_to_capital,
            divide=deal.divided,
        )
        places = (f"at_{label}" for label in victim.thing.labels)
        yield _about("effect_damage", "abstract", *how, *places, number=deal.amount)
        yield victim

    def _rolled(self, roll: v.RollDie) -> Iterator[_Found]:
        unlisted = {n for n in _RESULTS if roll.rows and not any(r.covers(n) for r in roll.rows)}
        of_attack = any(roll in parts_of(each) for each in self._card.text(v.SideEffect))
        how = flags(status_roll=roll.status, of_attack=of_attack, friendly=not roll.player)
        labels = labelled("roll", "die", "abstract", "rolled", *how)
        yield _Found(Thing(labels, unlisted=frozenset(unlisted)))
        for row in roll.rows:
            if isinstance(row.then, v.Position):
                yield self._acted_on(v.Named.THIS, STATUSES[row.then], "turned")

    def _paid(self, costs: v.Costs) -> Iterator[_Found]:
        yield _about("costs", "friendly")
        if costs.exhaust:
            yield self._itself("exhaust", "exhaust_cost")
        if costs.destroy_this:
            yield self._itself("destroy")
        if costs.pay.total:
            yield _nekthar(costs.pay, "pay")
        if costs.lose_hp:
            yield _about("lose_hp", "capital", "friendly", number=costs.lose_hp)
        for deed, count in (("discard", costs.discard), ("bury", costs.bury)):
            if count:
                yield _about(deed, "card", "friendly", "from_hand", number=count)

    def _modified(self, subject: v.Selector, modifier: v.Modifier, duration: list[str]) -> _Found:
        number = _figure(modifier.amount) if isinstance(modifier, v.Gets) else None
        return self._acted_on(subject, *_of_modifier(modifier), *duration, number=number)

    def _acted_on(self, subject: v.Selector, *names: str, number: str | None = None) -> _Found:
        subject = self._resolved(subject)
        card = self._picked_out(subject)
        self._it = card or self._it
        moved = flags(self_moved=subject is v.Named.THIS and _LEAVING.intersection(names))
        labels = labels_of(subject, self._card) | labelled(*names, *moved)
        return _Found(Thing(labels, number), card, acted_on=True)

    def _resolved(self, selector: v.Selector) -> v.Selector:
        if isinstance(selector, v.That):
            return self._phrases.get(selector.label, selector)
        return self._it if selector is v.Named.IT else selector

    def _picked_out(self, selector: v.Selector) -> v.Selector | None:
        """A Capital, or the top of a Deck, takes the focus from no other card."""
        labels = labels_of(selector, self._card)
        is_chosen = "card" in labels and labels & {"target", "chosen"} and "capital" not in labels
        is_particular = labels & {"permanent", "action", "whisper", "self", "ethos", "effect"}
        return selector if is_chosen or is_particular else None


def _now_with(player: v.Selector | None, found: _Found) -> _Found:
    """A card that has changed sides."""
    labels = found.thing.labels - {"friendly", "enemy"} | {*flags(friendly=player is v.Named.YOU)}
    return found._replace(thing=found.thing._replace(labels=labels))
