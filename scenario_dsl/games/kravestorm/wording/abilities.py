"""The words for abilities, and a whole card's reading."""

from engine.kernel import Ability, IgnoredText, Unread
from engine.kravestorm import vocabulary as v
from engine.kravestorm.vocabulary import CardType, Keyword
from scenario_dsl.games.kravestorm.wording.dispatch import words
from scenario_dsl.games.kravestorm.wording.happenings import would_be
from scenario_dsl.games.kravestorm.wording.instructions import bracketed
from scenario_dsl.games.kravestorm.wording.lasting import continuous


def lines(card: v.CardDefinition) -> list[str]:
    """A card's reading: under a `card` line with its type and figures, these give the same card."""
    reading = []
    if card.attaches_to:
        reading.append(f"attaches to: {words(card.attaches_to)}")
    if not card.additional_costs.is_free:
        reading.append(f"additional cost: {bracketed(card.additional_costs)}")
    if card.type in v.NEKTHERIES:
        reading.append(f"produces: {words(card.produces)}")
    reading += [_line(card.type, ability) for ability in card.abilities]
    with_a_category = {ability.keyword for ability in card.text(v.EthosKeyword)}
    for label, keywords in (
        ("keywords", card.keywords - v.SOMA - with_a_category),
        ("soma", card.keywords & v.SOMA),
    ):
        if keywords:
            reading.append(f"{label}: {', '.join(k.lower() for k in Keyword if k in keywords)}")
    return reading


def _line(card_type: CardType, ability: Ability) -> str:
    """The label of a standing ability depends on its card, so `words` leaves it out."""
    match ability:
        case v.Mode(then, 1) if card_type is CardType.ACTION:
            return f"effect: {words(then)}"
        case v.Continuous() | v.Triggered() | v.Replacement() | v.Activated(gamma=False):
            on_its_play = v.object_kinds.works_out_of_play(ability, v.Kind.KRAVER_CARD)
            is_ethos = card_type is CardType.KRAVER and not on_its_play
            label = "permanent ethos" if is_ethos else "text"
            return f"{label}: {words(ability)}"
    return words(ability)


def _limit(limit: v.Limit | None) -> str:
    return f"{limit}, " if limit else ""


@words.register
def _mode(mode: v.Mode) -> str:
    return f"mode {mode.number}: {words(mode.then)}"


@words.register
def _activated(ability: v.Activated) -> str:
    label = "gamma: " if ability.gamma else ""
    only_if = f"only if {words(ability.condition)}, " if ability.condition else ""
    costs = "" if ability.gamma and ability.costs.is_free else f"{bracketed(ability.costs)} "
    return f"{label}{_limit(ability.limit)}{only_if}{costs}{words(ability.then)}"


@words.register
def _ethos(ethos: v.EthosText) -> str:
    return f"{ethos.category.lower()}: {_limit(ethos.limit)}{words(ethos.then)}"


@words.register
def _ethos_keyword(ethos: v.EthosKeyword) -> str:
    return f"{ethos.category.lower()}: {ethos.keyword.lower()}"


@words.register
def _side_effect(ability: v.SideEffect) -> str:
    return f"side effect: {words(ability.then)}"


@words.register
def _continuous(ability: v.Continuous) -> str:
    return continuous(ability)


def _opening(ability: v.Triggered | v.Replacement) -> str:
    return _limit(ability.limit) + (f"from your {words(ability.zone)}, " if ability.zone else "")


@words.register
def _triggered(ability: v.Triggered) -> str:
    return f"{_opening(ability)}when {words(ability.when)}, {words(ability.then)}"


@words.register
def _replacement(ability: v.Replacement) -> str:
    return f"{_opening(ability)}if {would_be(ability.when)}, instead {words(ability.then)}"


@words.register
def _ignored(_: IgnoredText) -> str:
    """Only for a judge to read, where the boxes of a Whisper are offered."""
    return "(text ignored)"


@words.register
def _unread(ability: Unread) -> str:
    return f"printed: {ability.paragraph}"
