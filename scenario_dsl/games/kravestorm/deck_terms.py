"""The words that Kravestorm's players use in deck lists."""

from engine.kravestorm import DECK_SIZE, KIT_SIZE, MOST_IN_SIDEBOARD
from engine.kravestorm.vocabulary import UPGRADES, CardType
from scenario_dsl.decklists import Label, Terms, Types, squeezed

MAIN, SIDE, KIT = "Main deck", "Sideboard", "Capital Kit"


def _only(card_type: CardType, part: str | None = None) -> Label:
    return Label(part, frozenset({card_type}))


_KIT_NEKTHERIES = {
    "capital nekthery, capital nektheries": _only(CardType.CAPITAL_NEKTHERY, KIT),
    "alpha nekthery, capital alpha nekthery": _only(CardType.ALPHA_NEKTHERY, KIT),
}
_LABELS = {
    "main deck, main, main list, main deck list, mainboard, deck, decklist, md, mb": Label(MAIN),
    "sideboard, side, side deck, sb, s/b": Label(SIDE),
    "capital kit, kit, capital, capitals": Label(KIT),
    "kraver, kravers, creature, creatures": _only(CardType.KRAVER),
    "action, actions": _only(CardType.ACTION),
    "whisper, whispers": _only(CardType.WHISPER),
    "nekthery, nektheries, nektherys, upgrade nekthery, upgrade nektheries, nekthery upgrades": (
        _only(CardType.NEKTHERY)
    ),
    # An Upgrade-Nekthery is an Upgrade too (22.4.1).
    "upgrade, upgrades": Label(None, UPGRADES),
    "capital upgrade, capital upgrades": Label(None, UPGRADES),
    "upgrade garrison, garrison upgrade, garrison upgrades": _only(CardType.GARRISON_UPGRADE),
    **_KIT_NEKTHERIES,
}


def _by_spelling(labels: dict[str, Label]) -> dict[str, Label]:
    return {squeezed(word): label for words, label in labels.items() for word in words.split(",")}


_KIT_NAMES = _by_spelling(_KIT_NEKTHERIES)
TERMS = Terms(
    main=MAIN,
    size=DECK_SIZE,
    side=SIDE,
    most_in_side=MOST_IN_SIDEBOARD,
    kit=KIT,
    kit_sizes=(1, KIT_SIZE),
    labels=_by_spelling(_LABELS),
    borrowed=_by_spelling({"land, lands, resources, mana, energy, neks": _only(CardType.NEKTHERY)}),
    card_names=frozenset({*_KIT_NAMES, "capital"}),
)


def types_in_name(name: str) -> Types | None:
    """The Kit's cards are listed by what they are, as in "Mirefall Alpha Nekthery"."""
    name = squeezed(name)
    if name == "capital":
        return frozenset({CardType.CAPITAL})
    return next((label.types for end, label in _KIT_NAMES.items() if name.endswith(end)), None)
