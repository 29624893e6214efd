"""Makes a card's definition from its properties and ability lines, refusing what cannot be."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import CardDefinition, CardType, sense
from engine.kravestorm.vocabulary.instructions import parts_of
from engine.kravestorm.vocabulary.sorts import Sort
from engine.kravestorm.vocabulary.words import NEKTHERIES, PERMANENTS, SOMA, UPGRADES
from scenario_dsl.games.kravestorm.nodes import Pinned, Text
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import AbilityLine
from scenario_dsl.syntax.words import key, plain
from scenario_dsl.table.nodes import Detail

#: The Kit's Nektheries are known by name, so a scenario can say what they produce.
KIT = {
    "capital-nekthery": v.CAPITAL_NEKTHERY,
    "alpha nekthery": v.ALPHA_NEKTHERY,
    "capital-alpha nekthery": v.ALPHA_NEKTHERY,
}
STATE = ("position", "flipped", "owned by")

_KRAVER, _CAPITAL = {CardType.KRAVER}, {CardType.CAPITAL}
_ONE_TIME = {CardType.ACTION, CardType.WHISPER}
_PROPERTIES = {
    "cost": PERMANENTS | _ONE_TIME,
    "hp": PERMANENTS | _CAPITAL,
    "attack": _KRAVER,
    "attack cost": _KRAVER,
    "keyword": _KRAVER,
    "species": PERMANENTS | _ONE_TIME,
    "produces": NEKTHERIES,
    "garrison limit": _CAPITAL,
    "starting hand": _CAPITAL,
    "barrier": UPGRADES,
    "attaches to": UPGRADES - NEKTHERIES,
}
_LABELS = {
    "effect": _ONE_TIME,
    "mode": _ONE_TIME,
    "gamma": _CAPITAL,
    "text": UPGRADES | NEKTHERIES | _CAPITAL,
    "additional cost": PERMANENTS | _ONE_TIME,
}
_USUAL_LABELS = {
    CardType.KRAVER: (
        "deployment ethos:, attack ethos:, defense ethos:, permanent ethos: or side effect:"
    ),
    CardType.ACTION: "effect:",
    CardType.WHISPER: "effect:, or mode 1: and mode 2:",
    CardType.CAPITAL: "gamma:",
}


def _a(card_type: CardType) -> str:
    return f"{'An' if card_type[0] in 'AU' else 'A'} {card_type}"


def define(
    name: Token, details: Sequence[Detail], lines: Sequence[AbilityLine] = ()
) -> CardDefinition:
    if not key(name):
        raise Mistake(name, "A card needs a name.", "Put one between the quotes.")
    card_type = _type(name, details)
    fields = _fields(card_type, [detail for detail in details if detail.name != "type"])
    abilities: list[v.Ability] = []
    texts = [line for line in lines if isinstance(line, Text)]
    for line in texts:
        _check_line(card_type, line, abilities)
        abilities += line.abilities
        if line.additional_costs:
            _check_additional(line.label, line.additional_costs, "additional_costs" in fields)
            fields["additional_costs"] = line.additional_costs
    kit = KIT.get(key(name)) if card_type in NEKTHERIES else None
    if card_type is CardType.CAPITAL:
        fields = {
            "hp": v.DEFAULT_CAPITAL.hp,
            "garrison_limit": v.DEFAULT_CAPITAL.garrison_limit,
        } | fields
    elif card_type in NEKTHERIES:
        fields.setdefault("produces", v.CAPITAL_NEKTHERY.produces)
    printed = [a.keyword for a in abilities if isinstance(a, v.EthosKeyword)]
    fields["keywords"] = frozenset((*fields.get("keywords", ()), *printed))
    shown = kit.name if kit else plain(name)
    card = CardDefinition(shown, card_type, abilities=tuple(abilities), **fields)
    _check_sense(card, details, texts)
    return card


def _type(name: Token, details: Sequence[Detail]) -> CardType:
    types = [detail for detail in details if detail.name == "type"]
    if not types:
        advice = "Start its properties with kraver, action, whisper, upgrade, nekthery or capital."
        raise Mistake(name, f"What type of card is “{name}”?", advice)
    if len(types) > 1:
        raise Mistake(types[1].place, "A card has only one type.", "Keep one of them.")
    card_type: CardType = types[0].value
    return KIT[key(name)].type if card_type is CardType.NEKTHERY and key(name) in KIT else card_type


def _fields(card_type: CardType, details: Sequence[Detail]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value, place in details:
        if name in STATE or name == "max hp":
            advice = "Put it in brackets after the card's name, where the card is on the board."
            raise Mistake(
                place, f"“{place}” is a card's state, not something printed on it.", advice
            )
        if card_type not in _PROPERTIES[name]:
            raise Mistake(
                place,
                f"{_a(card_type)} does not have “{place}”.",
                "Leave it out, or change the card's type.",
            )
        field = name.replace(" ", "_")
        if name == "keyword":
            fields["keywords"] = (*fields.get("keywords", ()), value)
        elif field in fields:
            raise Mistake(place, f"“{place}” is given twice.", "Keep one of them.")
        elif name == "attaches to" and (
            not isinstance(value, v.Phrase) or isinstance(value, Pinned)
        ):
            raise Mistake(place, "Describe the hosts.", "For example: attaches to friendly kravers")
        else:
            fields[field] = value
    return fields


def _check_additional(label: Token, costs: v.Costs, is_second: bool) -> None:
    if is_second:
        advice = "Put both in one pair of brackets, as in: [discard 1, lose 2 hp]"
        raise Mistake(label, "The card already has an additional cost.", advice)
    if costs.exhaust or costs.destroy_this:
        message = "A card that is being played is not in play to be Exhausted or destroyed."
        raise Mistake(label, message, "Write pay, discard, bury or lose.")


def _check_line(card_type: CardType, line: Text, earlier: list[v.Ability]) -> None:
    label, is_kraver = line.label, card_type is CardType.KRAVER
    on_being_played = label == "text" and all(
        sense.works_out_of_play(ability, Sort.ONE_TIME_CARD) for ability in line.abilities
    )
    if card_type not in _LABELS.get(label, _KRAVER) | (_ONE_TIME if on_being_played else set()):
        advice = f"Write {_USUAL_LABELS.get(card_type, 'text:')}"
        raise Mistake(label, f"{_a(card_type)} has no “{label}” line.", advice)
    for ability in line.abilities:
        if isinstance(ability, v.Mode):
            if any(isinstance(a, v.Mode) and a.number == ability.number for a in earlier):
                advice = "Join instructions with “;”, or number the modes 1 and 2."
                raise Mistake(label, "The card already has this effect.", advice)
        elif isinstance(ability, v.EthosKeyword) and (ability.keyword in SOMA or not is_kraver):
            advice = "Put it among a Kraver's properties, or write: the attached card gains ..."
            raise Mistake(label, f"{ability.keyword} does not belong on this line.", advice)
        for part in parts_of(ability):
            if isinstance(part, Pinned) and part.ref:
                advice = f'Write “this” for the card itself, or: a card named "{part.ref.name}"'
                raise Mistake(
                    part.ref.place, "Card text cannot point at one card on the board.", advice
                )


def _check_sense(card: CardDefinition, details: Sequence[Detail], lines: Sequence[Text]) -> None:
    for name, hosts, place in details:
        if name == "attaches to":
            with said_at(place):
                sense.check_hosts(hosts)
    for line in lines:
        with said_at(line.label):
            for ability in line.abilities:
                sense.check_ability(card, ability)


@contextmanager
def said_at(place: Token) -> Iterator[None]:
    try:
        yield
    except sense.Senseless as fault:
        raise Mistake(place, fault.message, fault.advice) from None
