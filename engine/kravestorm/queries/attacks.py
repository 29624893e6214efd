"""How much damage an attack has."""

from engine.kernel import Sum
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Question
from engine.kravestorm.queries import precedence, stats, values
from engine.kravestorm.state import Attack, Game, InForce
from engine.kravestorm.vocabulary import Damage, Stat


def strength(game: Game, attack: Attack) -> Sum:
    """The whole of an attack's damage, as things stand."""
    attacker = attack.source
    if attacker.last_known is None:
        base = stats.breakdown(game, attacker, Stat.ATTACK)
    else:
        printed, known = attacker.definition.attack, attacker.last_known[Stat.ATTACK]
        if printed != known and game.reads_otherwise(Question.DEPARTED_ATTACKER_DAMAGE):
            known = printed
        base = Sum(known, "as it left play", (), known)
    setting, changes = changes_to(game, attack)
    if setting:
        base = Sum(max(0, setting.amount), f"set by {setting}", (), max(0, setting.amount))
    changes = precedence.floored(game, base.total, changes)
    floor = base.total - base.start - sum(amount for amount, _ in base.terms)
    terms = list(base.terms)
    if floor and changes:
        terms.append((floor, "the minimum of 0"))
    terms += [(effect.amount, effect) for effect in changes]
    total = max(0, base.total + sum(effect.amount for effect in changes))
    return Sum(base.start, base.label, terms, total)


def changes_to(game: Game, attack: Attack) -> tuple[InForce | None, list[InForce]]:
    own = values.in_force(game, attack, lambda m: isinstance(m, v.Gets | v.Sets | v.NextDamage))
    dealt = values.on_source(game, attack, stats.changes_to_whole(Damage.ATTACK))
    return precedence.changes(game, own + dealt)
