"""Gathers a card's properties and ability lines, and has the engine's vocabulary check them."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

from lark import Token

from engine.kernel import Senseless, Unread
from engine.kravestorm import vocabulary as v
from scenario_dsl.games.kravestorm import merging
from scenario_dsl.games.kravestorm.card_text import BoardCard, Marked
from scenario_dsl.syntax import TEXT_IGNORED, AbilityLine, Detail, Mistake, key, plain
from scenario_dsl.table import ability_lines_in, paragraphs_in

#: The word to blame for each field, ability and piece of text that may be found at fault.
Places = dict[object, Token]

#: The Kit's Nektheries are known by name, so a scenario can say what they produce.
KIT = {
    "capital-nekthery": v.CAPITAL_NEKTHERY,
    "alpha nekthery": v.ALPHA_NEKTHERY,
    "capital-alpha nekthery": v.ALPHA_NEKTHERY,
}
STATE = ("position", "flipped", "owned by", TEXT_IGNORED)


def define(
    name: Token,
    details: Sequence[Detail],
    lines: Sequence[AbilityLine] = (),
    species: Collection[str] = (),
) -> v.CardDefinition:
    places: Places = {}
    card_type = _type(name, details)
    fields = _fields(_properties(details, ability_lines_in(lines)), places)
    abilities = []
    pieces: Places = {"name": name}
    for line in ability_lines_in(lines):
        if isinstance(line.ability, list):
            continue
        if not isinstance(line.ability, v.Costs):
            for marked in line.ability:
                abilities.append(v.with_parts(marked, partial(_unmarked, pieces)))
                places[abilities[-1]] = line.label
        elif "additional_costs" in fields:
            advice = "Put both in one pair of brackets, as in: [discard 1, lose 2 hp]"
            raise Mistake(line.label, "The card already has an additional cost.", advice)
        else:
            fields["additional_costs"] = v.with_parts(line.ability, partial(_unmarked, pieces))
            places[fields["additional_costs"]] = line.label
    kit = KIT.get(key(name)) if card_type is v.CardType.NEKTHERY else None
    title, card_type = (kit.name, kit.type) if kit else (plain(name), card_type)
    card = v.CardDefinition(title, card_type, abilities=tuple(abilities), **fields)
    with _blaming(places | pieces):
        if paragraphs_in(lines):
            return merging.with_printed(card, lines, places, partial(_read, species=species))
        return v.validated(card, written=places)


def _read(
    card: v.CardDefinition, paragraphs: Sequence[str], species: Collection[str]
) -> v.CardDefinition:
    """The card, which has only its name, type and figures, with what its printed text gives it."""
    # Imported here because a run with no printed text must not wait for its grammar.
    from scenario_dsl.games.kravestorm import printed

    return printed.read(card, paragraphs, species)


def reading(card: v.CardDefinition) -> list[str]:
    """What was made of a card's text, as ability lines."""
    # Imported here because a run that shows no reading must not wait for it.
    from scenario_dsl.games.kravestorm.wording import lines

    # Neither an unread paragraph nor a Nekthery's lack of what one might give is a reading.
    unread = ("printed:", "produces: 0") if card.text(Unread) else ()
    return [line for line in lines(card) if not line.startswith(unread)]


def in_effect(marked: v.Instruction, label: Token) -> v.Instruction:
    """The text of an `in effect:` line."""
    places: Places = {None: label}
    text = _unmarked(places, marked)
    assert isinstance(text, v.Instruction)
    with _blaming(places):
        return v.validated_in_effect(text)


def by_hand(marked: v.Instruction, label: Token) -> v.Instruction:
    """The text of a `by hand:` line."""
    places: Places = {None: label}
    text = _unmarked(places, marked)
    assert isinstance(text, v.Instruction)
    with _blaming(places):
        return v.validated_by_hand(text)


def _type(name: Token, details: Sequence[Detail]) -> v.CardType:
    types = [detail for detail in details if detail.name == "type"]
    if not types:
        advice = "Start its properties with kraver, action, whisper, upgrade, nekthery or capital."
        raise Mistake(name, f"What type of card is “{name}”?", advice)
    if len(types) > 1:
        raise Mistake(types[1].place, "A card has only one type.", "Keep one of them.")
    card_type: v.CardType = types[0].value
    return card_type


def _properties(details: Sequence[Detail], lines: Sequence[AbilityLine]) -> list[Detail]:
    """Those of the `card` line, and of lines such as `soma:`, which may say one of them again."""
    own = [detail for detail in details if detail.name != "type"]
    given = {(detail.name, repr(detail.value)) for detail in own}
    in_lines = (d for line in lines if isinstance(line.ability, list) for d in line.ability)
    return own + [detail for detail in in_lines if (detail.name, repr(detail.value)) not in given]


def _fields(details: Sequence[Detail], places: Places) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value, place in details:
        if name in STATE or name == "max hp":
            message = f"“{place}” is a card's state, not something printed on it."
            advice = "Put it in brackets after the card's name, where the card is on the board."
            raise Mistake(place, message, advice)
        field = "keywords" if name == "keyword" else name.replace(" ", "_")
        if name == "keyword":
            value = fields.get(field, frozenset()) | {value}
        elif field in fields:
            raise Mistake(place, f"“{place}” is given twice.", "Keep one of them.")
        fields[field] = value
        places.setdefault(field, place)
    return fields


def _unmarked(places: Places, text: object) -> object:
    """The tree without its `Marked`s, each of whose words goes into `places`."""
    if not isinstance(text, Marked):
        return v.with_parts(text, partial(_unmarked, places))
    piece = _unmarked(places, text.piece)
    places[piece] = text.place
    return piece


@contextmanager
def _blaming(places: Places) -> Iterator[None]:
    """What the engine finds senseless is a mistake at its piece, or else at its line's label."""
    try:
        yield
    except Senseless as fault:
        piece = fault.piece
        if isinstance(piece, BoardCard) and piece.ref:
            place = piece.ref.place
        else:
            place = places[piece if piece in places else fault.ability]
        raise Mistake(place, fault.message, fault.advice) from None
