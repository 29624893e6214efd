"""Refuses a modifier or a duration that could not work on what its words can mean."""

from collections.abc import Callable
from itertools import dropwhile

from engine.kernel import Ability, Senseless, parts_of
from engine.kravestorm.vocabulary import object_kinds, trees
from engine.kravestorm.vocabulary.object_kinds import Kind
from engine.kravestorm.vocabulary.trees import Decree, Named, Quantifier, Selector
from engine.kravestorm.vocabulary.words import CardType, Ethos

KindsOf = Callable[[Selector], Kind]

_SOURCES = object_kinds.ANYTHING & ~Kind.ROLL
_BEARERS = {
    Kind.KRAVER: CardType.KRAVER,
    Kind.UPGRADE: CardType.UPGRADE,
    Kind.KIT_NEKTHERY: CardType.CAPITAL_NEKTHERY,
    object_kinds.PLAYER: CardType.CAPITAL,
}


def check_part(part: object, kinds_of: KindsOf) -> None:
    """`kinds_of` says what words can mean, in any zone."""
    stat = getattr(part, "stat", None)
    if stat in object_kinds.ONLY_ADDED_TO and not isinstance(part, trees.Gets | trees.Bonus):
        raise Senseless(f"The {stat} of a card can only be increased or reduced.")
    match part:
        case trees.Guarded(Decree.CANNOT_ATTACK, whom):
            _need(whom, kinds_of, object_kinds.PLAYER, "Only a player is attacked (17.1.4).")
        case trees.Guarded(_, by) | trees.Takes(_, _, _, by) if by:
            _need(by, kinds_of, _SOURCES, "A roll does nothing by itself.")
        case trees.Deals(_, _, to) if to:
            _need(to, kinds_of, object_kinds.DAMAGEABLE, "That cannot be dealt damage.")
        case trees.Copies(original) if not kinds_of(original) & object_kinds.ANY_KRAVER:
            raise Senseless("Rulesite can make a Kraver a copy only of a Kraver (3.5.6).")
        case trees.Next(_, whose) if not kinds_of(whose) & object_kinds.PLAYER:
            raise Senseless("Only a player has a turn.", "Write, for example: its controller")


def _need(selector: Selector, kinds_of: KindsOf, wanted: Kind, message: str) -> None:
    if not kinds_of(selector) & wanted:
        raise Senseless(message, "Name something else there.")
    if not isinstance(selector, trees.Phrase) or trees.is_target(selector):
        return
    picks = selector.quantifier in (Quantifier.RANDOM, Quantifier.TOP)
    if picks or selector.count != 1 or selector.up_to or selector.exactly or selector.chooser:
        raise Senseless("Nothing is picked there.", "Describe them, such as: enemy actions")


def bearer(meant: Kind, ability: Ability) -> trees.CardDefinition:
    """A card like those that gain an ability, on which to check it."""
    able = meant & object_kinds.modifiable(trees.Granted(ability))
    card_type = next((each for kind, each in _BEARERS.items() if kind & able), CardType.KRAVER)
    return trees.CardDefinition("the card that gains it", card_type, abilities=(ability,))


def check_timing(ability: Ability) -> None:
    """Refuses a modifier that would come too late for what its ability means it to do."""
    parts = parts_of(ability)
    category = getattr(ability, "category", None)
    in_own_attack = category is Ethos.ATTACK or isinstance(ability, trees.SideEffect)
    for text in (part for part in parts if isinstance(part, trees.Apply)):
        for_now = text.subject is Named.THIS and not text.states_a_duration
        if for_now and Decree.CANNOT_BE_PREVENTED in text.modifiers:
            raise Senseless("Say for how long.", "Write `this turn`, ahead of the damage.")
        for_now |= text.subject is Named.THIS and trees.is_this_attack(text.until)
        if for_now and in_own_attack and Decree.DOES_NOT_EXHAUST in text.modifiers:
            message = "An attacker is Exhausted before this resolves (17.2.1(5))."
            raise Senseless(message, "Write `ready this`, or make it a Permanent Ethos.")


def readings_in_defense(text: object) -> int:
    """How often a Defense Ethos reads the damage prevented, after it has guarded its own Kraver."""
    if not isinstance(text, trees.EthosText) or text.category is not Ethos.DEFENSE:
        return 0
    after = dropwhile(lambda part: not _guards_itself(part), parts_of(text))
    return sum(part is trees.Variable.DAMAGE_PREVENTED for part in after)


def _guards_itself(part: object) -> bool:
    if not isinstance(part, trees.Apply) or part.subject is not Named.THIS:
        return False
    return any(map(object_kinds.guards_from_damage, part.modifiers))
