"""Whether a deck may be registered for Standard (5.1, 6.1, 6.2, 32.3.1).

A card's type may be known only in part. A fault is one that holds whatever the types turn out to
be; where a type would decide, the result is a doubt instead.
"""

from collections.abc import Iterator, Sequence
from enum import unique
from typing import NamedTuple

from engine.kernel import Event, Note
from engine.kravestorm.vocabulary import CardType

DECK_SIZE = 50
MOST_IN_SIDEBOARD = 10
MOST_COPIES = 2
MOST_OF_TYPE = {CardType.WHISPER: 3, CardType.NEKTHERY: 18}
KIT = {CardType.CAPITAL: 1, CardType.CAPITAL_NEKTHERY: 2, CardType.ALPHA_NEKTHERY: 1}
KIT_SIZE = sum(KIT.values())

_PLURALS = {CardType.WHISPER: "Whispers", CardType.NEKTHERY: "Upgrade-Nektheries"}
_LIMIT_RULES = {CardType.WHISPER: "6.2.3 25.5.1", CardType.NEKTHERY: "6.2.4 22.2.9"}


@unique
class DeckFault(Event):
    SIZE = "the main deck has {count:card}, and must have exactly {size}"
    SIDEBOARD = "the sideboard has {count} cards, and may have at most {most}"
    COPIES = "there are {count} copies of {card}{split}, and the limit is {most}"
    SAME_WHISPER = "there are {count} copies of the Whisper {card}{split}, and the limit is 1"
    TOO_MANY = "the main deck has {count} {plural}, and may have at most {most}"
    EITHER_WAY = (
        "only an Upgrade-Nekthery may have as many copies as {cards}, but that would put {count}"
        " Upgrade-Nektheries in the main deck, which may have at most {most}"
    )
    KIT_COUNT = "the Capital Kit has {count:card}, and must have {size}"
    KIT_TYPE = "the Capital Kit has {count} of the type {type}, and must have {wanted}"
    NOT_OF_THE_KIT = "{card} is listed in the Capital Kit, and is not a Capital card"


@unique
class DeckGap(Event):
    WITH_SIDEBOARD = (
        "the main deck has {main} {plural} and the sideboard {side}. A deck may have {most}, and"
        " copy limits count the sideboard, but the rules do not say whether a limit on a whole"
        " type is a copy limit. If it is, these {count} are too many. If not, they are allowed,"
        " so long as sideboarding never leaves more than {most} in the main deck"
    )
    SPARE_CAPITAL = (
        "the sideboard has {card}, a Capital card. Unless the format allows it, it can never be"
        " swapped in, and the rules do not say whether a sideboard may hold one"
    )


@unique
class DeckDoubt(Event):
    IS_IT_A_NEKTHERY = "there are {count} copies of {card}, which only an Upgrade-Nekthery may have"
    WHICH_WHISPERS = "a deck may have at most {most} Whispers, and no two of one name"
    WHICH_NEKTHERIES = "a deck may have at most {most} Upgrade-Nektheries"


@unique
class DeckPremise(Event):
    STANDARD = "the format is Standard; another may set other limits"
    KIT_UNLISTED = (
        "the Capital Kit, which is not listed in full, is a Capital, 2 Capital-Nektheries and an"
        " Alpha Nekthery with one illustration"
    )
    KIT_TYPES = (
        "the Capital Kit's cards are a Capital, 2 Capital-Nektheries and an Alpha Nekthery with"
        " one illustration"
    )
    KIT_ART = "the Capital Kit's four cards share one illustration"
    ANY_COPIES = (
        "more than {most} copies of {cards} are allowed: Upgrade-Nektheries are excepted from the"
        " limit on copies, and no rule gives them another but their total"
    )


class Copies(NamedTuple):
    """All the cards of one name."""

    name: str
    #: Each type that it may be.
    types: frozenset[CardType]
    main: int = 0
    side: int = 0
    kit: int = 0

    @property
    def registered(self) -> int:
        """6.2.6 counts the main deck and the sideboard together."""
        return self.main + self.side

    @property
    def is_capital_card(self) -> bool:
        return self.types <= KIT.keys()

    def is_a(self, card_type: CardType) -> bool:
        return self.types == {card_type}

    def may_be(self, card_type: CardType) -> bool:
        """It is not known whether it is."""
        return card_type in self.types and not self.is_a(card_type)


class Reason(NamedTuple):
    note: Note
    cards: Sequence[Copies] = ()


class Doubt(NamedTuple):
    """It matters which of `cards` are of this type."""

    note: Note
    type: CardType
    cards: Sequence[Copies]
    #: Whether it is about one card's copies, rather than how many of the type there are.
    single: bool = False


class Findings(NamedTuple):
    faults: list[Reason]
    #: Where the rulebook does not say.
    gaps: list[Reason]
    doubts: list[Doubt]
    #: What no list can show, and how the rules were read.
    premises: list[Reason]


def check(cards: Sequence[Copies]) -> Findings:
    kit = [card for card in cards if card.kit]
    deck = [card for card in cards if card.registered and not card.is_capital_card]  # 6.1.3
    return Findings(
        [*_sizes(deck), *_copies(deck), *_types(deck), *_kit(kit)],
        [*_with_sideboard(deck), *_spare_capitals(cards)],
        list(_doubts(deck)),
        list(_premises(deck, kit)),
    )


def _sizes(deck: Sequence[Copies]) -> Iterator[Reason]:
    main, side = sum(card.main for card in deck), sum(card.side for card in deck)
    if main != DECK_SIZE:
        yield Reason(DeckFault.SIZE("6.2.1 5.1.2", count=main, size=DECK_SIZE))
    if side > MOST_IN_SIDEBOARD:
        yield Reason(DeckFault.SIDEBOARD("5.1.3", count=side, most=MOST_IN_SIDEBOARD))


def _copies(deck: Sequence[Copies]) -> Iterator[Reason]:
    for card in deck:
        both = card.main and card.side
        split = f" ({card.main} in the main deck, {card.side} in the sideboard)" if both else ""
        facts = {"count": card.registered, "card": card.name, "split": split}
        combined = "6.2.6" if card.side else ""
        if card.is_a(CardType.WHISPER) and card.registered > 1:
            yield Reason(DeckFault.SAME_WHISPER("6.2.3 25.5.2", combined, **facts), [card])
        elif CardType.NEKTHERY not in card.types and card.registered > MOST_COPIES:
            yield Reason(DeckFault.COPIES("6.2.2", combined, most=MOST_COPIES, **facts), [card])


def _types(deck: Sequence[Copies]) -> Iterator[Reason]:
    for card_type, most in MOST_OF_TYPE.items():
        cards = [card for card in deck if card.main and card.is_a(card_type)]
        count, rules = sum(card.main for card in cards), _LIMIT_RULES[card_type]
        if count > most:
            plural = _PLURALS[card_type]
            yield Reason(DeckFault.TOO_MANY(rules, count=count, plural=plural, most=most), cards)
        elif card_type is CardType.NEKTHERY:
            cards = [card for card in _need_to_be_nektheries(deck) if card.main]
            count += sum(card.main for card in cards)
            if count > most:
                names = [card.name for card in cards]
                fault = DeckFault.EITHER_WAY("6.2.2", rules, cards=names, count=count, most=most)
                yield Reason(fault, cards)


def _need_to_be_nektheries(deck: Sequence[Copies]) -> list[Copies]:
    return [c for c in deck if c.may_be(CardType.NEKTHERY) and c.registered > MOST_COPIES]


def _kit(kit: Sequence[Copies]) -> Iterator[Reason]:
    count = sum(card.kit for card in kit)
    if count != KIT_SIZE and not _is_only_named(kit):
        yield Reason(DeckFault.KIT_COUNT("6.1.2 6.1.1", count=count, size=KIT_SIZE), kit)
    for card in kit:
        if card.types.isdisjoint(KIT):
            yield Reason(DeckFault.NOT_OF_THE_KIT("6.1.2", card=card.name), [card])
    for card_type, wanted in KIT.items():
        cards = [card for card in kit if card.is_a(card_type)]
        if (count := sum(card.kit for card in cards)) > wanted:
            fault = DeckFault.KIT_TYPE("6.1.2", count=count, type=card_type, wanted=wanted)
            yield Reason(fault, cards)


def _is_only_named(kit: Sequence[Copies]) -> bool:
    """Players leave the Kit out, or give just its Capital, since the rest follows from that."""
    return sum(card.kit for card in kit) <= 1 and all(CardType.CAPITAL in c.types for c in kit)


def _with_sideboard(deck: Sequence[Copies]) -> Iterator[Reason]:
    for card_type, most in MOST_OF_TYPE.items():
        cards = [card for card in deck if card.is_a(card_type)]
        main, side = sum(card.main for card in cards), sum(card.side for card in cards)
        if main <= most < main + side:
            facts = {"main": main, "side": side, "count": main + side, "most": most}
            gap = DeckGap.WITH_SIDEBOARD(
                _LIMIT_RULES[card_type], "6.2.6 32.4.2", plural=_PLURALS[card_type], **facts
            )
            yield Reason(gap, [card for card in cards if card.side])


def _spare_capitals(cards: Sequence[Copies]) -> Iterator[Reason]:
    for card in cards:
        if card.side and card.is_capital_card:
            yield Reason(DeckGap.SPARE_CAPITAL("32.4.4 6.1.3 5.1.3", card=card.name), [card])


def _doubts(deck: Sequence[Copies]) -> Iterator[Doubt]:
    for card in _need_to_be_nektheries(deck):
        note = DeckDoubt.IS_IT_A_NEKTHERY("6.2.2 6.2.4", count=card.registered, card=card.name)
        yield Doubt(note, CardType.NEKTHERY, [card], single=True)

    # With more copies than any card but a Nekthery may have, being a Whisper changes nothing.
    cards = [c for c in deck if c.may_be(CardType.WHISPER) and c.registered <= MOST_COPIES]
    if any(card.registered > 1 for card in cards) or _could_exceed(deck, CardType.WHISPER, cards):
        note = DeckDoubt.WHICH_WHISPERS("6.2.3", most=MOST_OF_TYPE[CardType.WHISPER])
        yield Doubt(note, CardType.WHISPER, cards)

    cards = [card for card in deck if card.may_be(CardType.NEKTHERY)]
    only_those_asked = cards == _need_to_be_nektheries(deck)
    if _could_exceed(deck, CardType.NEKTHERY, cards) and not only_those_asked:
        note = DeckDoubt.WHICH_NEKTHERIES("6.2.4", most=MOST_OF_TYPE[CardType.NEKTHERY])
        yield Doubt(note, CardType.NEKTHERY, cards)


def _could_exceed(deck: Sequence[Copies], card_type: CardType, unknown: Sequence[Copies]) -> bool:
    known = [card for card in deck if card.is_a(card_type)]
    return bool(unknown) and sum(c.registered for c in (*known, *unknown)) > MOST_OF_TYPE[card_type]


def _premises(deck: Sequence[Copies], kit: Sequence[Copies]) -> Iterator[Reason]:
    if _is_only_named(kit):
        yield Reason(DeckPremise.KIT_UNLISTED("6.1.2"))
    elif not any(_kit(kit)):
        typed = all(len(card.types) == 1 for card in kit)
        yield Reason(DeckPremise.KIT_ART("6.1.2") if typed else DeckPremise.KIT_TYPES("6.1.2"))
    if many := [c.name for c in deck if c.is_a(CardType.NEKTHERY) and c.registered > MOST_COPIES]:
        yield Reason(DeckPremise.ANY_COPIES("6.2.2 6.2.4 34.7", most=MOST_COPIES, cards=many))
    yield Reason(DeckPremise.STANDARD("5.1.2 6.2.1"))
