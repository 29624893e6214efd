"""What the players could do: next, after an outcome, or at a moment in it when they passed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from scenario_dsl.running import Addition, Opportunity, Outcome, Result
from scenario_dsl.table import Offer

_AMOUNT = "{n}"
_AMOUNTS = range(1, 13)


@dataclass(frozen=True)
class OfferView:
    label: str
    #: What to add to the scenario to do it.
    lines: tuple[Addition, ...]
    #: Why it is illegal, as a sentence; None if it is legal.
    refusal: str | None
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Offers:
    player: str
    offers: tuple[OfferView, ...]
    #: For a part of the last attack, what they would be doing, in words that follow their name.
    doing: str = ""


@dataclass(frozen=True)
class PickView:
    """One tap of those that make up something done by hand: what, to which, or how much."""

    label: str
    #: What to add to the scenario, if this tap is the last.
    lines: tuple[Addition, ...] = ()
    #: The taps that can follow, if this one has been made.
    then: tuple["PickView", ...] = ()
    #: What it shares with those beside it, such as when it would happen.
    heading: str = ""


@dataclass(frozen=True)
class NextView:
    """What could happen next in the first scenario, which is the one that the form shows."""

    #: The number of the outcome that this follows, from 1, and how many there are.
    outcome: int
    outcomes: int
    in_attack: tuple[Offers, ...]
    actions: tuple[Offers, ...]
    #: None are worked out while that part of the form is folded.
    by_hand: tuple[PickView, ...]


@dataclass(frozen=True)
class WhatIf:
    """A player's responses at one moment; or, if none is legal, at all moments that are alike."""

    player: str
    doing: str
    legal: tuple[OfferView, ...]
    #: Each with whether it is legal at another moment.
    illegal: tuple[tuple[OfferView, bool], ...]
    #: The newest thing that is waiting to resolve at the first of those moments, if any.
    waiting: str | None
    #: The numbers of the steps at which they pass, from 1.
    steps: tuple[int, ...]


def next_view(result: Result, shown: int, picked_by_hand: Sequence[int] | None) -> NextView:
    outcome = result.outcomes[shown]
    in_attack = _in_last_attack(outcome)
    actions = _next_actions(outcome, in_attack)
    by_hand = () if picked_by_hand is None else tuple(_by_hand(outcome, picked_by_hand))
    return NextView(shown + 1, len(result.outcomes), in_attack, actions, by_hand)


def _by_hand(outcome: Outcome, picked: Sequence[int]) -> Iterator[PickView]:
    for place, (verb, objects) in enumerate(outcome.walkthrough.by_hand):
        is_picked = place in picked[:1]
        heading, _, label = verb.rpartition(": ")
        then = tuple(_objects(objects, picked[1:])) if is_picked else ()
        yield PickView(label, then=then, heading=heading)


def _objects(objects: Iterable[tuple[str, str]], picked: Sequence[int]) -> Iterator[PickView]:
    for place, (label, line) in enumerate(objects):
        if _AMOUNT not in line:
            yield PickView(label, ((0, line),))
        elif place in picked[:1]:
            each = (PickView(str(n), ((0, line.replace(_AMOUNT, str(n))),)) for n in _AMOUNTS)
            yield PickView(label, then=tuple(each))
        else:
            yield PickView(label)


def _in_last_attack(outcome: Outcome) -> tuple[Offers, ...]:
    """The last defence that can be added to, and each player's last chance to react to it.

    Each has the responses that are legal then, and those that are legal neither then nor next.
    """
    walkthrough = outcome.walkthrough
    latest = {(each.player, each.doing): each for each in walkthrough.opportunities if each.is_next}
    legal_next = _legal(walkthrough.offers)
    found = []
    for each in latest.values():
        offers = tuple(
            _view(offer, lines)
            for offer, lines in each.responses
            if not (offer.refusal and (offer.player, offer.label) in legal_next)
        )
        if offers:
            found.append(Offers(each.player, offers, each.doing))
    return tuple(found)


def _next_actions(outcome: Outcome, in_attack: Iterable[Offers]) -> tuple[Offers, ...]:
    """What each player might do next, the active player first."""
    # A reaction is judged at its own moment, and not again once the attack is over.
    judged = {(each.player, offer.label) for each in in_attack for offer in each.offers}
    by_player: dict[str, list[OfferView]] = {outcome.board.active: []}
    for offer in outcome.walkthrough.offers:
        if not (offer.refusal and (offer.player, offer.label) in judged):
            by_player.setdefault(offer.player, []).append(_view(offer, [(0, offer.line)]))
    return tuple(Offers(player, tuple(offers)) for player, offers in by_player.items() if offers)


def what_ifs(outcome: Outcome) -> list[WhatIf]:
    walkthrough = outcome.walkthrough
    alike: dict[object, list[Opportunity]] = {}
    for each in walkthrough.opportunities:
        offers = [offer for offer, _ in each.responses]
        likeness = each.step if _legal(offers) else (each.player, each.doing, *offers)
        alike.setdefault(likeness, []).append(each)
    ever_legal = _legal(offer for first, *_ in alike.values() for offer, _ in first.responses)

    def what_if(moments: list[Opportunity]) -> WhatIf:
        first = moments[0]
        pending = walkthrough.boards[first.step].pending
        return WhatIf(
            first.player,
            first.doing,
            legal=tuple(_view(*each) for each in first.responses if not each[0].refusal),
            illegal=tuple(
                (_view(offer, lines), (offer.player, offer.label) in ever_legal)
                for offer, lines in first.responses
                if offer.refusal
            ),
            waiting=pending[-1] if pending else None,
            steps=tuple(moment.step + 1 for moment in moments),
        )

    return [what_if(moments) for moments in alike.values()]


def _legal(offers: Iterable[Offer]) -> set[tuple[str, str]]:
    """Each legal offer's player and label."""
    return {(offer.player, offer.label) for offer in offers if not offer.refusal}


def _view(offer: Offer, lines: Iterable[Addition]) -> OfferView:
    return OfferView(offer.label, tuple(lines), offer.refusal, offer.rules)
