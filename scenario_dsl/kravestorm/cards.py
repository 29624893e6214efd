"""Makes a card's definition from its properties and ability lines, refusing what cannot be."""

from collections.abc import Sequence
from typing import Any

from lark import Token

from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import CardDefinition, CardType
from engine.kravestorm.vocabulary.instructions import parts_of
from engine.kravestorm.vocabulary.words import NEKTHERIES, PERMANENTS, SOMA, UPGRADES
from scenario_dsl.kravestorm.nodes import Pinned, Text
from scenario_dsl.syntax.mistakes import Mistake
from scenario_dsl.syntax.nodes import AbilityLine
from scenario_dsl.syntax.words import key, plain
from scenario_dsl.tabletop.nodes import Detail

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
    for line in lines:
        assert isinstance(line, Text)
        _check_line(card_type, line, abilities)
        abilities += line.abilities
        if line.additional_costs:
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
    return CardDefinition(shown, card_type, abilities=tuple(abilities), **fields)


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


def _check_line(card_type: CardType, line: Text, earlier: list[v.Ability]) -> None:
    label = line.label
    if card_type not in _LABELS.get(label, _KRAVER):
        advice = f"Write {_USUAL_LABELS.get(card_type, 'text:')}"
        raise Mistake(label, f"{_a(card_type)} has no “{label}” line.", advice)
    for ability in line.abilities:
        if isinstance(ability, v.Mode):
            if any(isinstance(a, v.Mode) and a.number == ability.number for a in earlier):
                advice = "Join instructions with “;”, or number the modes 1 and 2."
                raise Mistake(label, "The card already has this effect.", advice)
        elif isinstance(ability, v.EthosKeyword):
            if ability.keyword in SOMA or card_type is not CardType.KRAVER:
                advice = "Put it among a Kraver's properties, or write: the attached card gains ..."
                raise Mistake(label, f"{ability.keyword} does not belong on this line.", advice)
        elif isinstance(ability, v.Continuous):
            _check_continuous(label, ability)
        for part in parts_of(ability):
            if isinstance(part, Pinned) and part.ref:
                advice = f'Write “this” for the card itself, or: a card named "{part.ref.name}"'
                raise Mistake(
                    part.ref.place, "Card text cannot point at one card on the board.", advice
                )


def _check_continuous(label: Token, ability: v.Continuous) -> None:
    picks = (v.Quantifier.TARGET, v.Quantifier.RANDOM)
    words = parts_of(ability)
    single = [ability.subject, *(w.subject for w in words if isinstance(w, v.ValueOf) and w.stat)]
    chooses = any(getattr(one, "quantifier", None) is v.Quantifier.CHOSEN for one in single)
    if chooses or any(isinstance(word, v.Phrase) and word.quantifier in picks for word in words):
        advice = "Start it with a cost such as [exhaust], or with `when`."
        raise Mistake(label, "An ability that is always on cannot target or pick.", advice)
    if isinstance(ability.modifier, v.Shield | v.NextDamage):
        advice = "For every time, write: this takes 1 less damage"
        raise Mistake(label, "That is used up once, so it cannot be always on.", advice)
