"""Labels: the names, as facts/ uses them, for what is true of a thing in a card's text."""

from collections.abc import Iterator

from engine.kernel import parts_of
from engine.kravestorm import vocabulary as v

STATUSES = {
    v.Position.READY: "ready",
    v.Position.EXHAUSTED: "exhaust",
    v.Position.WASTED: "waste",
    v.Position.OVERDOSED: "overdose",
}
#: The other nouns that each noun answers to.
KINDS = {
    "kraver": {"card", "permanent"},
    "attacker": {"kraver", "card", "permanent", "attacking"},
    "upgrade": {"card", "permanent"},
    "barrier": {"upgrade", "card", "permanent"},
    "garrison_upgrade": {"upgrade", "card", "permanent"},
    "nekthery": {"card", "permanent"},
    "upgrade_nekthery": {"nekthery", "upgrade", "card", "permanent"},
    "kit_nekthery": {"nekthery", "card"},
    "action": {"card"},
    "whisper": {"card"},
    "capital": {"card"},
    "effect_damage": {"damage"},
    "recoil": {"damage"},
    "status_roll": {"roll"},
    **{f"{category.name.lower()}_ethos": {"ethos"} for category in v.Ethos},
}
_TYPES = {
    v.CardType.CAPITAL_UPGRADE: "upgrade",
    v.CardType.NEKTHERY: "upgrade_nekthery",
    v.CardType.CAPITAL_NEKTHERY: "kit_nekthery",
    v.CardType.ALPHA_NEKTHERY: "kit_nekthery",
}
_NAMED = {
    v.Named.YOU: ("capital", "friendly"),
    v.Named.YOUR_CAPITAL: ("capital", "friendly"),
    v.Named.THE_CHOSEN_DECK: ("capital", "friendly", "chosen_deck"),
    v.Named.THE_ATTACKER: ("attacker",),
    v.Named.THE_DEFENDER: ("capital", "enemy"),
    v.Named.THE_ATTACK: ("attack", "abstract"),
    v.Named.THE_ROLL: ("roll", "abstract"),
}


def labelled(*names: str) -> frozenset[str]:
    return frozenset(names).union(*(KINDS.get(name, ()) for name in names))


def flags(**conditions: object) -> list[str]:
    """The names of those that hold."""
    return [name for name, holds in conditions.items() if holds]


def own_nouns(card: v.CardDefinition) -> frozenset[str]:
    return labelled(_TYPES.get(card.type, card.type.name.lower()), *flags(barrier=card.barrier))


def labels_of(selector: v.Selector, card: v.CardDefinition) -> frozenset[str]:
    match selector:
        case v.Named.THIS:
            traits = flags(with_hp=card.hp, of_species=card.species)
            return labelled(*own_nouns(card), "self", "friendly", *traits)
        case v.Named.THE_ATTACHED_CARD:
            return labelled("attach", "host", *_of_host(card))
        case v.Named():
            return labelled(*_NAMED.get(selector, ()))
        case v.Phrase():
            return _of_phrase(selector, card)
    return frozenset()


def _of_host(card: v.CardDefinition) -> frozenset[str]:
    if not card.attaches_to:
        return labelled("kraver" if card.type is v.CardType.UPGRADE else "capital")
    return _of_phrase(card.attaches_to, card) & {"kraver", "capital", "friendly", "enemy"}


def _of_phrase(phrase: v.Phrase, card: v.CardDefinition) -> frozenset[str]:
    nouns = [noun.name.lower() for noun in phrase.nouns]
    tests = parts_of(tuple(phrase.requirements))
    sides = _sides(phrase, card)
    is_plain = all(isinstance(each, v.Side | v.OfSpecies) for each in phrase.requirements)
    fits_itself = own_nouns(card).intersection(nouns) and phrase.species in (None, *card.species)
    excludes_itself = phrase.other or phrase.zone or not sides or "enemy" in sides
    traits = flags(
        plain=is_plain,
        any_status=not any(isinstance(each, v.Position) for each in tests),
        with_self=is_plain and fits_itself and not excludes_itself,
        up_to=phrase.up_to,
        other=phrase.other,
        several=phrase.count != 1,
        of_species=phrase.species,
        attacker=v.Role.ATTACKING in tests,
        abstract=phrase.noun in (v.Noun.ROLL, v.Noun.ATTACK),
        chosen_by_other=phrase.chooser,
    )
    quantifier = "each" if phrase.quantifier is v.Quantifier.ALL else phrase.quantifier.name.lower()
    zone = [f"from_{phrase.zone.name.lower()}"] if phrase.zone else []
    return labelled(*nouns, *sides, *traits, *_statuses(phrase), *zone, quantifier)


def _sides(phrase: v.Phrase, card: v.CardDefinition) -> list[str]:
    """None of these holds for "a Kraver that target player controls"."""
    whose = labels_of(phrase.whose, card) if phrase.whose else frozenset()
    tests = parts_of(tuple(phrase.requirements))
    is_limited = any(map(_limits_the_side, tests))
    enemy = phrase.side is v.Side.ENEMY or phrase.noun is v.Noun.OPPONENT or "enemy" in whose
    return flags(
        friendly=phrase.side is v.Side.FRIENDLY or "friendly" in whose,
        enemy=enemy,
        anyones=not (enemy or phrase.whose or is_limited),
    )


def _limits_the_side(test: object) -> bool:
    if isinstance(test, v.Linked):
        return test.link is not v.Link.ATTACHED_TO  # Anybody may control what is attached.
    is_of_a_fight = test in (v.Role.ATTACKING, v.Role.DEFENDING)
    return is_of_a_fight or isinstance(test, v.Side | v.Such | v.ThisWay)


def _statuses(phrase: v.Phrase) -> Iterator[str]:
    """Those that it admits and those that it bars, where that is all that its tests ask."""
    tests = [q for q in phrase.requirements if any(isinstance(x, v.Position) for x in parts_of(q))]
    for position, status in STATUSES.items():
        answers = [_passes(position, each) for each in tests]
        if False in answers:
            yield f"bars_{status}"
        elif all(answers):
            yield f"admits_{status}"


def _passes(position: v.Position, test: object) -> bool | None:
    match test:
        case v.Position():
            return test is position
        case v.Not(v.Position() as other):
            return other is not position
        case v.AnyOf(options) if all(isinstance(each, v.Position) for each in options):
            return position in options
    return None
