"""Works out what type each card of a deck list may be."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, cast

from engine.kravestorm import deck_rules
from engine.kravestorm.vocabulary import CardType
from scenario_dsl.decklists import (
    Decider,
    DeckList,
    Doubt,
    Entry,
    Group,
    Option,
    Remark,
    Statement,
    Types,
    in_words,
    squeezed,
)
from scenario_dsl.games.kravestorm import cards
from scenario_dsl.games.kravestorm.deck_terms import KIT, MAIN, SIDE, types_in_name
from scenario_dsl.syntax import nodes
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.parser import Parser
from scenario_dsl.syntax.words import statements, tidy

_ANY: Types = frozenset(CardType) - {CardType.UNKNOWN}
_OF_THE_KIT: Types = frozenset(deck_rules.KIT)
PLURALS = {CardType.WHISPER: "Whispers", CardType.NEKTHERY: "Nektheries"}


@dataclass
class Named:
    """All that a list says of one name."""

    name: str
    entries: list[Entry] = field(default_factory=list)
    types: Types = _ANY
    #: Its spellings, `squeezed`.
    keys: set[str] = field(default_factory=set)

    def part_of(self, entry: Entry) -> str:
        """A Capital card is no part of the main deck (6.1.3), wherever it is written."""
        return KIT if entry.part == MAIN and self.types <= _OF_THE_KIT else entry.part

    def copies(self) -> deck_rules.Copies:
        counts = dict.fromkeys((MAIN, SIDE, KIT), 0)
        for entry in self.entries:
            counts[self.part_of(entry)] += entry.card.copies
        types = cast(frozenset[CardType], self.types)
        return deck_rules.Copies(self.name, types, counts[MAIN], counts[SIDE], counts[KIT])


class _Claim(NamedTuple):
    """What one line, or the card pool, says that a card is."""

    types: Types
    line: int | None = None

    @property
    def option(self) -> Option[Types]:
        kind, source = in_words(self.types), "the list" if self.line else "the card pool"
        return Option(f"the type {kind}", self.types, label=f"{kind}, as in {source}")


class Pool:
    """The types of the event's saved cards. Only those that a list names are parsed."""

    def __init__(self, definitions: Mapping[str, str], parser: Parser) -> None:
        by_key = {squeezed(name): definition for name, definition in definitions.items()}
        self.type_of = cache(lambda key: _type_in(by_key.get(key, ""), parser))


def gather(deck: DeckList, pool: Pool, decider: Decider) -> tuple[dict[str, Named], list[Remark]]:
    """By name, with the types that the list and the pool state; and where the two disagree."""
    named, notes = {}, []
    said_of: dict[str, list[Statement]] = defaultdict(list)
    for said in deck.statements:
        if said.name is not None:
            said_of[squeezed(said.name)].append(said)
    kit_names = [squeezed(group.name) for group in deck.cards if types_in_name(group.name)]
    for group in deck.cards:
        keys = sorted(group.keys)
        answered = _answered([said for key in keys for said in said_of.pop(key, [])])
        pooled = [_Claim(frozenset({kind})) for key in keys if (kind := pool.type_of(key))]
        # An answer counts for more than a heading, a tag or the pool.
        claims = [c for c in (*_claims(group), *pooled) if c.types & answered]
        types = answered & _agreed(group, claims, decider)
        if not claims and CardType.CAPITAL in types and _may_be_the_capital(group, kit_names):
            types = _capital_or_not(group, types, decider)
        card = named[group.name] = Named(group.name, group.entries, types, group.keys)
        for other in (min(claim.types) for claim in pooled if not claim.types & types):
            text = f"The card pool has “{card.name}” as the type {other}. The list was followed."
            notes.append(Remark(text, lines=(group.entries[0].card.line.number,)))
    for said in (said for unused in said_of.values() for said in unused if not said.quoted):
        advice = "Spell it as the list does, or remove this line. Before a card, put its count."
        raise said.line.error(f"“{said.name}” is not in the list.", advice)
    return named, notes


def _answered(statements: Sequence[Statement]) -> Types:
    """Where two statements disagree, the later one corrects the earlier."""
    types = _ANY
    for said in sorted(statements, key=lambda said: said.line.number):
        stated = said.types if said.holds else _ANY - said.types
        types = types & stated or stated
    return types


def _claims(group: Group) -> Iterator[_Claim]:
    for entry in group.entries:
        own = [types_in_name(entry.card.name), *(label.types for label in entry.card.labels)]
        # What a line says of itself counts for more than the heading that it is under.
        for types in list(filter(None, own)) or filter(None, [entry.types]):
            yield _Claim(types, entry.card.line.number)


def _agreed(group: Group, claims: Sequence[_Claim], decider: Decider) -> Types:
    if types := _ANY.intersection(*(claim.types for claim in claims)):
        return types
    options = list({claim.types: claim.option for claim in claims}.values())
    lines = tuple(dict.fromkeys(entry.card.line.number for entry in group.entries))
    return decider.choose(Doubt(f"Of which type is {group.name}?", group.name, lines, options))


def _may_be_the_capital(group: Group, kit_names: Sequence[str]) -> bool:
    """As "Mirefall Capital" may, or "Mirefall" beside "Mirefall Alpha Nekthery"."""
    name = squeezed(group.name)
    alone = [(entry.part, entry.card.copies) for entry in group.entries] == [(MAIN, 1)]
    return alone and (name.endswith("capital") or any(n.startswith(name) for n in kit_names))


def _capital_or_not(group: Group, types: Types, decider: Decider) -> Types:
    options: list[Option[Types]] = [
        Option("the type Capital", frozenset({CardType.CAPITAL}), label="The Capital"),
        Option("the type of a main deck card", types - _OF_THE_KIT, label="A main deck card"),
    ]
    lines = (group.entries[0].card.line.number,)
    return decider.choose(Doubt(f"Is {group.name} the Capital?", group.name, lines, options))


def _type_in(definition: str, parser: Parser) -> CardType | None:
    with suppress(Mistake):
        for statement in statements(tidy(definition)):
            head = parser.parse(statement, {})
            if isinstance(head, nodes.CardHead):
                return cards.define(head.name, head.properties).type
    return None


def rule_out(named: Mapping[str, Named], deck: DeckList) -> Iterator[Remark]:
    """Narrows the types of the cards left unmarked, and says what that takes for granted."""
    for said in deck.statements:
        if said.name is None:
            for card in named.values():
                if not said.among or not said.among.isdisjoint(card.keys):
                    card.types = card.types - said.types or card.types
    for card_type, plural in PLURALS.items():
        only = frozenset({card_type})
        if only not in deck.headed:
            continue
        unmarked = [card for card in named.values() if _is_unmarked(card, card_type)]
        for card in unmarked:
            card.types -= only
        in_side = [card for card in unmarked if not card.copies().main]
        if len(unmarked) > len(in_side):
            yield Remark(f"The main deck has no {plural} but those marked so.", ("7.2.2",))
        if in_side:
            names = ", ".join(card.name for card in in_side)
            lines = tuple(card.entries[0].card.line.number for card in in_side)
            yield Remark(f"These sideboard cards are not {plural}: {names}.", ("6.2.6",), lines)


def _is_unmarked(card: Named, card_type: CardType) -> bool:
    """Whether being outside the type's heading is good reason to think it of another type."""
    copies = card.copies()
    if not copies.registered or not copies.may_be(card_type):
        return False
    if any(entry.perhaps == frozenset({card_type}) for entry in card.entries):
        return False
    # Sideboards are often unsorted, so a guess about one is never made the ground of a fault.
    too_many = copies.registered > deck_rules.MOST_COPIES
    return bool(copies.main) or not (too_many and card_type is CardType.NEKTHERY)
