"""What card text does to an amount of damage on its way from a source to a card."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.kernel import Sum
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Question
from engine.kravestorm.queries import explanations, matching, stats, values
from engine.kravestorm.state import Effect, Game, GameObject, InForce, Thing
from engine.kravestorm.vocabulary import Damage, Decree, Taking


class Modified(NamedTuple):
    """An amount of damage after card modifiers, with what each did to it."""

    amount: int
    terms: list[tuple[int, InForce]]


def modifiers(
    game: Game,
    card: GameObject,
    kind: Damage,
    amount: int | None = None,
    source: Thing | None = None,
) -> list[InForce]:
    """What changes damage of one kind dealt to a card, in order. Without the `amount`, this is a
    preview, which asks nothing and leaves no trace. With no `source`, it is what is now acting.
    """
    source = source or (game.attack if kind is Damage.ATTACK else game.agent)
    found = _of_the_source(game, card, kind, source, explain=amount is not None)
    found += _of_the_card(game, card, kind, source, explain=amount is not None)
    stranded = [e for e in found if e.redirect_to and not e.redirect_to.in_play]
    found = [effect for effect in found if effect not in stranded]
    found.sort(key=lambda effect: (isinstance(effect.modifier, v.Shield), -effect.amount))
    absolute = [effect for effect in found if _stops_all(effect)]
    if amount is None:
        return absolute[:1] or found
    for effect in stranded:
        game.record(Aside.NOT_REDIRECTED("9.1.4 2.2", card=card, other=effect.redirect_to))
    if absolute and amount:
        by = absolute[0]
        defends = getattr(by.view, "kind", None) is state.EffectKind.DEFENSE_ETHOS
        game.record(
            Aside.TAKES_NONE("16.5.5" if defends else "2.2.1", card=card, kind=kind, source=by)
        )
    if absolute or not _order_matters(amount, found):
        return absolute[:1] or found
    ordered = game.order(game.orderer, Ask.MODIFIERS("28.6.6", card=card), found)
    game.record(Flow.ORDERED("28.6.6", player=game.orderer, things=ordered))
    return ordered


def _stops_all(effect: InForce) -> bool:
    at_most = isinstance(effect.modifier, v.Takes) and effect.modifier.how is Taking.AT_MOST
    return isinstance(effect.modifier, Decree) or (at_most and effect.amount <= 0)


def _of_the_card(
    game: Game, card: GameObject, kind: Damage, source: Thing | None, *, explain: bool
) -> list[InForce]:
    def wanted(modifier: v.Modifier) -> bool:
        if isinstance(modifier, v.Takes | v.Shield):
            return modifier.damage in (None, kind)
        return modifier is Decree.CANNOT_BE_DEALT_DAMAGE

    def counts(effect: InForce) -> bool:
        by = effect.modifier.by if isinstance(effect.modifier, v.Takes) else None
        return by is None or values.is_by(game, effect.view, by, source)

    every = values.in_force(game, card, wanted)
    found = list(filter(counts, every))
    overridden = _overridden(game, found, source)
    if explain:
        explanations.explain_inactive(game, card, wanted, counts)
        for subject in values.with_its_card(source)[-1:] if any(map(_lessens, found)) else ():
            explanations.explain_lack(game, subject, Decree.CANNOT_BE_PREVENTED)
        for effect in (effect for effect in every if effect not in found):
            game.record(Aside.OTHER_SOURCE("28.4.1", effect=effect, card=card))
        for effect in overridden:
            facts = {"effect": effect, "source": unpreventable(game, source)}
            game.record(Aside.NOT_PREVENTED("2.2.1", card=card, **facts))
    return [effect for effect in found if effect not in overridden]


def unpreventable(game: Game, source: Thing | None) -> InForce | None:
    """The effect by which damage from a source cannot be prevented."""
    found = values.on_source(game, source, lambda modifier: modifier is Decree.CANNOT_BE_PREVENTED)
    return found[0] if found else None


def _overridden(game: Game, effects: list[InForce], source: Thing | None) -> list[InForce]:
    """The modifiers that do not work on damage that cannot be prevented."""
    lessening = list(filter(_lessens, effects))
    if not lessening or not unpreventable(game, source):
        return []
    shields = [effect for effect in lessening if isinstance(effect.modifier, v.Shield)]
    if shields != lessening and game.reads_otherwise(Question.UNPREVENTABLE_DAMAGE):
        return shields
    return lessening


def _lessens(effect: InForce) -> bool:
    if isinstance(effect.modifier, v.Takes) and effect.modifier.how is Taking.EXTRA:
        return effect.amount < 0
    return not effect.redirect_to and getattr(effect.modifier, "how", None) is not Taking.DOUBLE


def at_the_source(game: Game, amount: int) -> int:
    """Effect Damage, as changed by what is said of whatever is now dealing it."""
    wanted, subjects = stats.changes_to_whole(Damage.EFFECT), values.with_its_card(game.agent)
    if not (amount and subjects):
        return amount
    explanations.explain_inactive(game, subjects[-1], wanted)
    if not (changes := values.on_source(game, game.agent, wanted)):
        return amount
    total = max(0, amount + sum(change.amount for change in changes))
    shown = Sum(amount, "damage", [(change.amount, change) for change in changes], total)
    rules = f"20.1.3 {explanations.source_rules(changes)}"
    game.record(Aside.DEALS_OTHERWISE(rules, card=subjects[-1], sum=shown))
    return total


def _of_the_source(
    game: Game, card: GameObject, kind: Damage, source: Thing | None, *, explain: bool
) -> list[InForce]:
    def wanted(modifier: v.Modifier) -> bool:
        return (
            isinstance(modifier, v.Deals) and bool(modifier.to) and modifier.damage in (None, kind)
        )

    def counts(effect: InForce) -> bool:
        assert isinstance(effect.modifier, v.Deals)
        return matching.concerns(game, effect.view, effect.modifier.to, card)

    for subject in values.with_its_card(source)[-1:] if explain else ():
        explanations.explain_inactive(game, subject, wanted, counts)
    return list(filter(counts, values.on_source(game, source, wanted)))


def _order_matters(amount: int, effects: list[InForce]) -> bool:
    """Additions commute, unless one order stops at 0 or wears a shield down further."""
    ways = {getattr(effect.modifier, "how", Taking.EXTRA) for effect in effects}
    shields = {
        (e.redirect_to, e.this_turn, e.term and e.term.key(), e.modifier.damage)
        for e in effects
        if isinstance(e.modifier, v.Shield)
    }
    if max(len(ways), len(shields)) > 1:
        return True

    def result(order: list[InForce]) -> tuple[int, int]:
        damage = modified(amount, order)
        return damage.amount, sum(n for n, e in damage.terms if isinstance(e.modifier, v.Shield))

    return result(effects) != result(effects[::-1])


def modified(amount: int, effects: Sequence[InForce]) -> Modified:
    terms = []
    for effect in effects:
        least = min(amount, getattr(effect.modifier, "least", 0))
        after = max(least, _after_modifier(amount, effect)) if amount else 0
        if after != amount:
            terms.append((after - amount, effect))
        amount = after
    return Modified(amount, terms)


def _after_modifier(amount: int, effect: InForce) -> int:
    match effect.modifier:
        case v.Shield():
            return amount - effect.amount
        case v.Takes(Taking.EXTRA) | v.Deals():
            return amount + effect.amount
        case v.Takes(Taking.HALF):
            return amount // 2
        case v.Takes(Taking.HALF_UP):
            return (amount + 1) // 2
        case v.Takes(Taking.DOUBLE):
            return amount * 2
        case v.Takes(Taking.AT_MOST):
            return min(amount, effect.amount)
    return 0


def use_up_shields(card: GameObject, damage: Modified) -> list[tuple[GameObject, int]]:
    """Wear down the shields that stopped damage, and return what they redirect."""
    redirected = []
    for change, effect in damage.terms:
        if isinstance(effect.modifier, v.Shield):
            effect.amount += change
            if effect.redirect_to and effect.redirect_to.in_play:
                redirected.append((effect.redirect_to, -change))
    state.end_modifiers(
        card, lambda effect: isinstance(effect.modifier, v.Shield) and effect.amount <= 0
    )
    return redirected


def take_next_damage(source: GameObject | Effect) -> list[InForce]:
    """Use up the effects on "the next damage" of a source."""
    return state.end_modifiers(source, lambda e: e.applies and isinstance(e.modifier, v.NextDamage))
