"""Gathers a deck list's lines by name, and works out what type each card may be."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from engine.kravestorm import deck_rules
from engine.kravestorm.vocabulary import CardType
from scenario_dsl.decklists.lines import Line
from scenario_dsl.decklists.report import Remark
from scenario_dsl.decklists.sections import DeckList, Entry
from scenario_dsl.decklists.terms import Types, squeezed
from scenario_dsl.kravestorm import cards
from scenario_dsl.kravestorm.deck_terms import KIT, MAIN, SIDE, types_in_name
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
    #: The last line that said something of its type.
    typed_on: int = 0

    def part_of(self, entry: Entry) -> str:
        """A Capital card is no part of the main deck (6.1.3), wherever it is written."""
        return KIT if entry.part == MAIN and self.types <= _OF_THE_KIT else entry.part

    def copies(self) -> deck_rules.Copies:
        counts: Counter[str] = Counter()
        for entry in self.entries:
            counts[self.part_of(entry)] += entry.card.copies
        types = frozenset(map(CardType, self.types))
        return deck_rules.Copies(self.name, types, counts[MAIN], counts[SIDE], counts[KIT])

    def narrow(self, types: Types, line: Line) -> None:
        if not self.types & types:
            message = f"This gives “{self.name}” another type than line {self.typed_on} does."
            raise line.error(message, "Correct one of the two lines.")
        self.types &= types
        self.typed_on = line.number


def gather(deck: DeckList) -> dict[str, Named]:
    """By `squeezed` name, with the types that the list states."""
    named: dict[str, Named] = {}
    for entry in deck.entries:
        card = named.setdefault(squeezed(entry.card.name), Named(entry.card.name))
        card.entries.append(entry)
        own = [types_in_name(card.name), *(label.types for label in entry.card.labels)]
        # What a line says of itself counts for more than the heading that it is under.
        for types in list(filter(None, own)) or filter(None, [entry.types]):
            card.narrow(types, entry.card.line)
    for said in deck.statements:
        if said.name is not None:
            if squeezed(said.name) not in named:
                advice = "Spell it as the list does, or remove this line."
                raise said.line.error(f"“{said.name}” is not in the list.", advice)
            types = said.types if said.holds else _ANY - said.types
            named[squeezed(said.name)].narrow(types, said.line)
    return named


def add_known_types(
    named: Mapping[str, Named], definitions: Mapping[str, str], parser: Parser
) -> Iterator[Remark]:
    """Takes types from saved cards, and says where one disagrees with the list."""
    for name, definition in definitions.items():
        card = named.get(squeezed(name))
        if not card or not (known := _type_in(definition, parser)):
            continue
        if known in card.types:
            card.types = frozenset({known})
        else:
            said = f"The card pool has “{card.name}” as the type {known}. The list was followed."
            yield Remark(said, lines=(card.typed_on,))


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
