"""Checks a whole card, whichever parser built it, and brings it to the engine's form."""

from collections.abc import Mapping
from dataclasses import replace

from engine.kernel import Ability, Instruction, Senseless, checking, parts_of
from engine.kravestorm.vocabulary import event_checks, event_forms, object_kinds, text_checks, trees
from engine.kravestorm.vocabulary.normal_form import in_normal_form
from engine.kravestorm.vocabulary.words import NEKTHERIES, PERMANENTS, SOMA, UPGRADES, CardType

_KRAVER, _CAPITAL = {CardType.KRAVER}, {CardType.CAPITAL}
_ONE_TIME = {CardType.ACTION, CardType.WHISPER}
#: The types of card that can have each field of a `CardDefinition`.
_PROPERTIES = {
    **dict.fromkeys(("cost", "species"), PERMANENTS | _ONE_TIME),
    **dict.fromkeys(("attack", "attack_cost", "keywords"), _KRAVER),
    **dict.fromkeys(("garrison_limit", "starting_hand"), _CAPITAL),
    "hp": PERMANENTS | _CAPITAL,
    "produces": NEKTHERIES,
    "barrier": UPGRADES,
    "attaches_to": UPGRADES - NEKTHERIES,
}
#: The types of card that can have a line under each heading. Any other heading is a Kraver's.
_HEADINGS = {
    **dict.fromkeys(("effect", "mode"), _ONE_TIME),
    "gamma": _CAPITAL,
    "text": UPGRADES | NEKTHERIES | _CAPITAL,
    "additional cost": PERMANENTS | _ONE_TIME,
}
_USUAL_HEADINGS = {
    CardType.KRAVER: (
        "deployment ethos:, attack ethos:, defense ethos:, permanent ethos: or side effect:"
    ),
    CardType.ACTION: "effect:",
    CardType.WHISPER: "effect:, or mode 1: and mode 2:",
    CardType.CAPITAL: "gamma:",
}


def validated(
    card: trees.CardDefinition, written: Mapping[object, str] = {}
) -> trees.CardDefinition:
    """The card in the form that the engine reads, with the defaults of its type.

    Raises `Senseless`, with the ability and the piece at fault as they were given. The piece for a
    printed property is the name of its field.

    A tree does not show all that was written: `cost 0` is as no cost, and `text:` is as
    `permanent ethos:`. So a reader may give, in `written`, its word for each field that was stated,
    and the heading of each ability and of the additional costs.
    """
    if not card.name.strip():
        raise Senseless("A card needs a name.", "Put one between the quotes.", "name")
    stated = _stated(card, written)
    for field, word in stated.items():
        _check_property(card, field, word)
    abilities = tuple(map(_normal, card.abilities))
    pairs = list(zip(card.abilities, abilities, strict=True))
    for given, ability in pairs:
        with checking(given):
            _check_heading(card.type, written.get(given) or _heading(card.type, given), ability)
    for place, given in enumerate(card.abilities):
        with checking(given):
            _check_line(card.type, given, card.abilities[:place])
    card = replace(card, additional_costs=_additional_costs(card, written))
    card = replace(card, attaches_to=_hosts(card))
    for given, ability in pairs:
        with checking(given):
            text_checks.check_ability(card, ability)
    return _with_defaults(replace(card, abilities=abilities), stated)


def validated_in_effect(text: Instruction) -> Instruction:
    """As `validated`, for a board's `in effect:` line. `check_in_effect` then says whether it
    makes sense for the things there that it points at.
    """
    normal = in_normal_form(text)
    assert isinstance(normal, Instruction)
    event_checks.check(normal)
    parts = normal.parts if isinstance(normal, trees.Group) else (normal,)
    lasting = trees.Apply | trees.Later | trees.Instead
    lasts = all(isinstance(part, lasting) or _outlasts(part) for part in parts)
    if not lasts or any(map(trees.is_target, parts_of(normal))):
        advice = 'Name the card and what lasts, as in: in effect: "Imp" gets +2 attack this turn'
        raise Senseless("Only a lasting or delayed effect can be in effect.", advice)
    return normal


def _outlasts(text: Instruction) -> bool:
    """Whether it leaves something that a board cannot show by where its cards lie."""
    if isinstance(text, trees.Control):
        return bool(text.this_turn or text.until or text.condition)
    return isinstance(text, trees.Do) and text.verb is trees.Verb.EXTRA_TURN


def validated_by_hand(text: Instruction) -> Instruction:
    """As `validated`, for what a judge carries out. It may point at any card or player."""
    normal = in_normal_form(text)
    assert isinstance(normal, Instruction)
    event_checks.check(normal)
    text_checks.check_by_hand(normal)
    return normal


def _a(card_type: CardType) -> str:
    return f"{'An' if card_type[0] in 'AU' else 'A'} {card_type}"


def _stated(card: trees.CardDefinition, written: Mapping[object, str]) -> dict[str, str]:
    """The fields that the card gives, each with the word for it."""
    stated = {field: word for field, word in written.items() if isinstance(field, str)}
    for field in _PROPERTIES:
        if getattr(card, field) != getattr(trees.UNKNOWN_CARD, field):
            stated.setdefault(field, field.replace("_", " "))
    return stated


def _check_property(card: trees.CardDefinition, field: str, word: str) -> None:
    value = getattr(card, field)
    if isinstance(value, trees.Nekthar) and value.x is not None and field != "cost":
        raise Senseless("Only a Cost to Play or an ability's cost can have an X.", piece=field)
    if card.type not in _PROPERTIES[field]:
        advice = "Leave it out, or change the card's type."
        raise Senseless(f"{_a(card.type)} does not have “{word}”.", advice, field)
    if field == "attaches_to" and type(value) is not trees.Phrase:
        raise Senseless("Describe the hosts.", "For example: attaches to friendly kravers", field)


def _normal(ability: Ability) -> Ability:
    with checking(ability):
        normal = in_normal_form(ability)
        event_checks.check(normal)
    assert isinstance(normal, Ability)
    return normal


def _heading(card_type: CardType, ability: Ability) -> str:
    match ability:
        case trees.Mode():
            return "effect"
        case trees.Activated(gamma=True):
            return "gamma"
        case trees.EthosText(category) | trees.EthosKeyword(category):
            return category.lower()
        case trees.SideEffect():
            return "side effect"
    return "permanent ethos" if card_type is CardType.KRAVER else "text"


def _check_heading(card_type: CardType, heading: str, line: Ability | trees.Costs) -> None:
    if heading == "text" and event_forms.works_out_of_play(line, card_type):
        return
    if heading == "text" and object_kinds.works_out_of_play(line, object_kinds.OF_TYPE[card_type]):
        return
    if card_type not in _HEADINGS.get(heading, _KRAVER):
        advice = f"Write {_USUAL_HEADINGS.get(card_type, 'text:')}"
        piece = line if isinstance(line, trees.Costs) else None
        raise Senseless(f"{_a(card_type)} has no “{heading}” line.", advice, piece)


def _check_line(card_type: CardType, ability: Ability, earlier: tuple[Ability, ...]) -> None:
    match ability:
        case trees.Mode(_, number) if any(
            isinstance(a, trees.Mode) and a.number == number for a in earlier
        ):
            advice = "Join instructions with “;”, or number the modes 1 and 2."
            raise Senseless("The card already has this effect.", advice)
        case trees.EthosKeyword(_, keyword) if keyword in SOMA or card_type is not CardType.KRAVER:
            advice = "Put it among a Kraver's properties, or write: the attached card gains ..."
            raise Senseless(f"{keyword} does not belong on this line.", advice)
    for part in parts_of(ability):
        if isinstance(part, trees.Particular):
            advice = f'Write “this” for the card itself, or: a card named "{part.called}"'
            raise Senseless("Card text cannot point at one card on the board.", advice, part)


def _additional_costs(card: trees.CardDefinition, written: Mapping[object, str]) -> trees.Costs:
    given = card.additional_costs
    if given in written or not given.is_free:
        _check_heading(card.type, "additional cost", given)
    try:
        costs = in_normal_form(given)
        assert isinstance(costs, trees.Costs)
        text_checks.check_additional_costs(card, costs)
        return costs
    except Senseless as fault:
        fault.piece = given
        raise


def _hosts(card: trees.CardDefinition) -> trees.Phrase | None:
    if card.attaches_to is None:
        return None
    try:
        hosts = in_normal_form(card.attaches_to)
        assert isinstance(hosts, trees.Phrase)
        text_checks.check_hosts(hosts)
        return hosts
    except Senseless as fault:
        fault.piece = "attaches_to"
        raise


def _with_defaults(card: trees.CardDefinition, stated: Mapping[str, str]) -> trees.CardDefinition:
    printed = {ability.keyword for ability in card.text(trees.EthosKeyword)}
    card = replace(card, keywords=card.keywords | printed)
    if card.type is CardType.CAPITAL and "hp" not in stated:
        card = replace(card, hp=trees.DEFAULT_CAPITAL.hp)
    if card.type is CardType.CAPITAL and "garrison_limit" not in stated:
        card = replace(card, garrison_limit=trees.DEFAULT_CAPITAL.garrison_limit)
    if card.type in NEKTHERIES and "produces" not in stated:
        card = replace(card, produces=trees.CAPITAL_NEKTHERY.produces)
    return card
