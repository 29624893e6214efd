"""A card's numbers: what is printed, as changed by the modifiers in force."""

from collections.abc import Mapping

from engine.kernel import CannotRule, Sum
from engine.kravestorm import vocabulary as v
from engine.kravestorm.queries import precedence, values
from engine.kravestorm.queries.values import Subject, Wanted
from engine.kravestorm.state import Game, GameObject, InForce
from engine.kravestorm.vocabulary import Stat


def changes_to(stat: Stat) -> Wanted:
    return lambda modifier: isinstance(modifier, v.Gets | v.Sets) and modifier.stat is stat


def changes_to_whole(kind: v.Damage) -> Wanted:
    """Damage is one amount until it is shared out or passed on, so these change it just once."""
    return lambda m: isinstance(m, v.Deals) and m.to is None and m.damage in (None, kind)


def changes(game: Game, subject: Subject, stat: Stat) -> tuple[InForce | None, list[InForce]]:
    """The effect that sets a value, if one does, and those that are added to it."""
    return precedence.changes(game, values.in_force(game, subject, changes_to(stat)))


def total_change(game: Game, subject: Subject, stat: Stat) -> int:
    return sum(effect.amount for effect in changes(game, subject, stat)[1])


def added_to(game: Game, card: GameObject, stat: Stat, symbols: Mapping[str, int]) -> list[InForce]:
    """The changes to a value, each by as much as it can. `symbols` is the value, by type."""
    added = precedence.typed(game, symbols, changes(game, card, stat)[1])
    return precedence.floored(game, sum(symbols.values()), added)


def printed(card: GameObject, stat: Stat) -> int:
    definition = card.definition
    match stat:
        case Stat.HP | Stat.MAX_HP:
            if card.is_kraver and definition.hp is None:
                raise CannotRule(f"The HP of {card} is needed. Give it with the card: hp 3.")
            return definition.hp or 0
        case Stat.ATTACK | Stat.PRINTED_ATTACK:
            return definition.attack
        case Stat.COST | Stat.TOTAL_COST:
            return definition.cost.total
        case Stat.ATTACK_COST:
            return definition.attack_cost.total
        case Stat.GARRISON_LIMIT:
            return definition.garrison_limit
        case Stat.PRODUCTION:
            return definition.produces.total
        case Stat.NEKTHERY_LIMIT:
            return 1
    return 0


def breakdown(game: Game, card: GameObject, stat: Stat, own: v.Nekthar | None = None) -> Sum:
    """`own` stands in for the printed value, where that belongs to one ability."""
    setting, added = changes(game, card, stat)
    start = own.total if own else printed(card, stat)
    start = max(0, setting.amount) if setting else start
    if any(map(precedence.kind_of, added)):
        symbols = {v.GENERIC: start} if setting else dict((own or in_nekthar(card, stat)).amounts)
        added = precedence.typed(game, symbols, added)
    terms = [(effect.amount, effect) for effect in precedence.floored(game, start, added)]
    total = max(0, start + sum(amount for amount, _ in terms))
    return Sum(start, f"set by {setting}" if setting else "printed", terms, total)


def in_nekthar(card: GameObject, stat: Stat) -> v.Nekthar:
    """A printed cost, or what is produced."""
    if stat is Stat.PRODUCTION:
        return card.definition.produces
    return card.definition.cost if stat is Stat.COST else card.definition.attack_cost


def current(game: Game, card: GameObject, stat: Stat) -> int:
    if stat is Stat.HP:
        return card.hp if card.in_play else printed(card, stat)
    if stat is Stat.COST and not (card.in_play or card.pending):  # Its own text may change it.
        card.definition.require_read(lambda unread: unread.mode is None and unread.mentions("cost"))
    if values.is_unchanged(game, card):
        return printed(card, stat)
    return breakdown(game, card, stat).total


def remember(game: Game, card: GameObject) -> None:
    """Keep the values of a card that is about to leave play (28.3.8)."""
    if card.last_known is None and card.has_hp:
        card.last_garrison = tuple(card.controller.garrison)
        card.last_upgrades = tuple(game.upgrades_on(card))
        kept = (Stat.HP, Stat.MAX_HP, Stat.ATTACK, Stat.ATTACK_COST)
        card.last_known = {stat: current(game, card, stat) for stat in kept}
