"""Dealing damage, losing HP and healing (chapter 20). An attack's own sums are in combat/."""

from functools import partial
from typing import NamedTuple

from engine.kernel import Sum
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Change, Question
from engine.kravestorm.queries import explanations, occurrences, stats, values
from engine.kravestorm.rules import damage_modifiers, garrison, replacements, triggers
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, HpLoss, Occurrence
from engine.kravestorm.vocabulary import Damage, Decree, Happening, Keyword, Stat


def reduce_hp(game: Game, card: GameObject, amount: int, hp_loss: HpLoss) -> None:
    game.hp_before.setdefault(card, card.hp)
    card.hp = max(0, card.hp - amount)
    card.hp_loss, card.stays_at_zero, card.harmed_by = hp_loss, False, game.agent


def note_dealt(game: Game, card: GameObject, amount: int, kind: Damage) -> None:
    if not amount:
        return
    game.dealt[card.card] += amount
    by_attack = kind is Damage.ATTACK
    specific = Happening.DEALT_ATTACK_DAMAGE if by_attack else Happening.DEALT_EFFECT_DAMAGE
    triggers.notice(game, Happening.DEALT_DAMAGE, card, amount)
    triggers.notice(game, specific, card, amount)
    if by_attack and card.is_kraver and not card.hp:
        triggers.notice(game, Happening.DEALT_LETHAL_DAMAGE, card, amount)


def about_to_be_dealt(
    game: Game, card: GameObject, amount: int, kind: Damage, *, lethal: bool = False
) -> list[Occurrence]:
    """The event under each of its descriptions, for a replacement. No damage is no event."""
    kinds = [Happening.DEALT_DAMAGE, v.DEALT[kind]]
    kinds += [Happening.DEALT_LETHAL_DAMAGE] if lethal else []
    return [occurrences.now(game, happening, card, amount) for happening in kinds] if amount else []


class Dealt(NamedTuple):
    amount: int
    excess: int


def effect_damage(game: Game, card: GameObject, amount: int, *, recoil: bool = False) -> Dealt:
    if not card.in_play or not card.has_hp:
        rules = "20.7.1" if card.in_play and card.is_upgrade else "2.2"
        game.record(Aside.HAS_NO_HP(rules, card=card))
        return Dealt(0, 0)
    results: list[Dealt] = []

    def go_on(to: GameObject, changed: int) -> None:
        result = effect_damage(game, to, changed, recoil=recoil and to is card)
        results.append(result if to is card else Dealt(result.amount, 0))

    if replacements.replaced(game, about_to_be_dealt(game, card, amount, Damage.EFFECT), go_on):
        return Dealt(sum(each.amount for each in results), sum(each.excess for each in results))
    changes = damage_modifiers.modifiers(game, card, Damage.EFFECT, amount)
    damage = damage_modifiers.modified(amount, changes)
    redirected = damage_modifiers.use_up_shields(card, damage)
    before = card.hp
    stubborn = card.is_kraver and values.has(game, card, Keyword.STUBBORN)
    least = 1 if stubborn else 0
    room = damage.amount if card.is_capital else max(0, before - least)
    dealt = min(damage.amount, room)
    destroyed_by = "20.2.2" if card.is_kraver else "20.7.3"
    reduce_hp(game, card, dealt, HpLoss("18.2.3" if recoil else destroyed_by, damage=Damage.EFFECT))
    shown = Sum(amount, "damage", damage.terms, damage.amount)
    rules = _effect_damage_rules(card, recoil, damage.amount > before)
    if recoil and EffectKind.SIDE_EFFECT in (e.kind for e in game.stack if isinstance(e, Effect)):
        rules += " 18.1.4 18.1.5"
    rules += " 3.5.7 " + explanations.source_rules([effect for _, effect in damage.terms])
    event = Change.EFFECT_DAMAGE_MODIFIED if damage.terms else Change.EFFECT_DAMAGE
    game.record(event(rules, card=card, sum=shown, dealt=dealt, before=before, after=card.hp))
    if stubborn and damage.amount > dealt:
        rules = f"15.12.2 20.2.6 {garrison.despite_status(card)}"
        game.record(Aside.STUBBORN_HOLDS(rules, card=card, hp=card.hp))
    # How much damage beyond a Capital's HP counts matters only if the game goes on.
    matters = dealt > before and len(game.remaining) > 2
    if matters and game.reads_otherwise(Question.CAPITAL_OVERKILL):
        dealt = before
    note_dealt(game, card, dealt, Damage.EFFECT)
    for other, share in redirected:
        game.record(Aside.REDIRECTED("28.5.1", amount=share, card=card, other=other))
        effect_damage(game, other, share)
    return Dealt(dealt, 0 if card.is_capital else max(0, damage.amount - before))


def _effect_damage_rules(card: GameObject, recoil: bool, overkill: bool) -> str:
    if card.is_capital:
        rules = "20.5.1 20.1.3" + (" 20.5.3" if card.controller.garrison else "")
        return rules + (" 20.1.9 7.4.4" if overkill else "")
    if card.is_upgrade:
        return "20.7.2 20.1.3" + ("" if card.is_ready else " 20.7.4")
    rules = "18.2.2 18.2.1 20.1.3" if recoil else "20.2.1 20.1.3"
    return rules + ("" if card.is_ready else " 20.1.4")


def lose_hp(game: Game, card: GameObject, amount: int) -> int:
    if not card.in_play or not card.has_hp:
        game.record(Aside.HAS_NO_HP("2.2", card=card))
        return 0
    again = partial(lose_hp, game, card)
    if (lost := replacements.changed(game, Happening.LOSES_HP, card, amount, again)) is not None:
        return lost
    explanations.explain_lack(game, card, Decree.CANNOT_LOSE_HP)
    if reasons := values.forbidden(game, card, Decree.CANNOT_LOSE_HP, "3.5.17"):
        game.record(Aside.KEEPS_HP(card=card, reasons=reasons))
        return 0
    before = card.hp
    reduce_hp(game, card, amount, HpLoss("14.3.4" if card.is_kraver else "20.7.3"))
    rules = "3.5.17 7.4.4" if amount > before else "3.5.17"
    game.record(Change.LOSES_HP(rules, card=card, amount=amount, before=before, after=card.hp))
    if before > card.hp:
        triggers.notice(game, Happening.LOSES_HP, card, before - card.hp)
    return before - card.hp


def heal(game: Game, card: GameObject, amount: int, rules: str, *, overriding: bool = False) -> int:
    if not card.in_play or not card.has_hp:
        game.record(Aside.HAS_NO_HP("2.2", card=card))
        return 0
    again = partial(heal, game, card, rules=rules, overriding=overriding)
    if (given := replacements.changed(game, Happening.HEALED, card, amount, again)) is not None:
        return given
    explanations.explain_lack(game, card, Decree.CANNOT_BE_HEALED)
    if not overriding and (reasons := values.forbidden(game, card, Decree.CANNOT_BE_HEALED)):
        game.record(Aside.NOT_HEALED(card=card, reasons=reasons))
        return 0
    before, most = card.hp, stats.current(game, card, Stat.MAX_HP)
    card.hp = max(before, min(most, before + amount))
    healed = card.hp - before
    facts = {"card": card, "amount": amount, "before": before, "after": card.hp}
    if healed < amount:
        game.record(Change.HEALED_TO_MAXIMUM(rules, "7.4.2", lost=amount - healed, **facts))
    else:
        game.record(Change.HEALED(rules, **facts))
    if healed:
        triggers.notice(game, Happening.HEALED, card, healed)
    return healed
