"""Which rules did the work in each sum of an attack."""

from engine.kernel import Sum
from engine.kravestorm import vocabulary as v
from engine.kravestorm.combat.attack_damage import IncomingDamage
from engine.kravestorm.queries import explanations
from engine.kravestorm.rules import (
    damage_modifiers,
)
from engine.kravestorm.state import (
    Attack,
    Effect,
    EffectKind,
    InForce,
)
from engine.kravestorm.vocabulary import Position

_STATUS_RULES = {
    Position.EXHAUSTED: "19.3.5",
    Position.WASTED: "19.4.4",
    Position.OVERDOSED: "19.5.4",
}


def of_strength(attack: Attack, strength: Sum) -> str:
    changes = [why for _, why in strength.terms if isinstance(why, InForce)]
    rules = [explanations.source_rules(changes)]
    for change in changes:
        kind = change.view.kind if isinstance(change.view, Effect) else None
        if isinstance(change.modifier, v.NextDamage):
            rules.append("20.1.8 28.1.6")
        elif kind is EffectKind.SIDE_EFFECT:
            rules.append("18.4.3")
        elif kind is EffectKind.ATTACK_ETHOS:
            rules.append("16.4.5 28.7.5" if change in attack.lasting else "16.4.5")
        elif change in attack.lasting and getattr(change.view, "response", False):
            rules.append("20.1.7 17.2.3")
    if strength.start + sum(amount for amount, _ in strength.terms) < 0:
        rules.append("29.3.3(minimum-value)")
    return " ".join(rules)


def of_kraver_damage(
    incoming: IncomingDamage, result: damage_modifiers.Modified, rules: str
) -> str:
    if incoming.hardened and result.terms:
        rules += " 15.9.2"
    if incoming.bonus:
        rules = (
            f"17.3.7 {rules} 17.3.10 {_STATUS_RULES[incoming.kraver.position]} 17.2.1(17) 17.1.6"
        )
    return f"{rules} 17.3.11 {of_modifiers(result)}"


def of_modifiers(result: damage_modifiers.Modified, *, before_kraver: bool = True) -> str:
    changes = [effect for _, effect in result.terms]
    rules = [
        explanations.source_rules(changes),
        "17.3.6 17.2.1(17)" if changes and before_kraver else "",
    ]
    for change in changes:
        if isinstance(change.view, Effect) and change.view.kind is EffectKind.DEFENSE_ETHOS:
            rules.append("16.5.5")
        elif isinstance(change.view, Effect) and change.view.response:
            rules.append("20.1.7")
    return " ".join(rules)
