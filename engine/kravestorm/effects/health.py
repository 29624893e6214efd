"""Deal Damage, Lose HP, Heal, Recoil and setting HP."""

from contextlib import nullcontext

from engine.kernel import Sum
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Change, Flow, Gap, Question
from engine.kravestorm.queries import amounts, matching, stats, targets, values
from engine.kravestorm.rules import damage, damage_modifiers
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject, HpLoss, capital_for
from engine.kravestorm.vocabulary import (
    Deal,
    Do,
    Ethos,
    Keyword,
    Phrase,
    Selector,
    Stat,
    Verb,
    is_target,
)


@performs(Deal)
def deal(game: Game, effect: Effect, text: Deal) -> int:
    sources = _sources(game, effect, text.source) if text.source else [effect.source]
    amount = subjects.how_much(game, effect, text.amount) if sources else 0
    cards = subjects.cards(game, effect, text.subject, "deal damage to") if sources else []
    effect.that_much = effect.excess = 0
    for source in sources:
        with game.acting(source) if text.source else nullcontext():
            own = _with_next_damage(game, effect, source, amount) if cards else amount
            own = damage_modifiers.at_the_source(game, own) if cards else own
            dealt, excess = _deal(game, effect, text, own, cards)
        effect.that_much += dealt
        effect.excess += excess
    return effect.that_much


def _sources(game: Game, effect: Effect, selector: Selector) -> list[GameObject]:
    """One that has left play still deals its damage, as an effect's own card does (16.6.5)."""
    if isinstance(selector, Phrase):
        sources = subjects.cards(game, effect, selector, "deal the damage")
    else:
        meant = map(capital_for, matching.matching(game, effect, selector))
        sources = [amounts.in_play_as(effect, t) for t in meant if isinstance(t, GameObject)]
        effect.it, effect.has_named = tuple(sources), True
    if sources:
        game.record(Flow.DEALT_BY("20.1.3", cards=sources))
    elif not isinstance(selector, Phrase) or is_target(selector):
        game.record(Aside.NOTHING_TO("28.2.4 2.2", verb="deal the damage"))
    return sources


def _deal(
    game: Game, effect: Effect, text: Deal, amount: int, cards: list[GameObject]
) -> tuple[int, int]:
    """Returns what is dealt, and the excess."""
    shares = dict.fromkeys(cards, amount)
    if text.divided:
        shares = targets.shares(game, effect, text, amount, cards)
    if not text.divided and sum(card.is_kraver for card in cards) > 1:
        game.record(Flow.DEALT_SEPARATELY("20.4.1", amount=amount))
    by_ethos = effect.source.is_kraver and effect.kind is not EffectKind.SIDE_EFFECT
    if cards and by_ethos and game.attack in game.stack:
        game.record(Flow.NOT_ATTACK_DAMAGE("20.6.1 20.6.2", effect=effect))
    total = left_over = 0
    for card, share in shares.items():
        dealt, excess = _to_one(game, card, share, text)
        total += dealt
        left_over += excess
        if excess and text.excess_to_capital:
            capital = card.controller.capital
            game.record(Flow.SPILLS("20.3.5 20.1.5", amount=excess, card=capital))
            total += damage.effect_damage(game, capital, excess).amount
        elif excess and card.is_kraver and not text.spillover:
            rules = "20.1.5 20.3.2" + (" 20.4.2" if len(cards) > 1 else "")
            game.record(Aside.EXCESS_LOST(rules, amount=excess))
    return total, left_over


def _with_next_damage(game: Game, effect: Effect, card: GameObject, amount: int) -> int:
    sources = (card, effect) if amount else ()
    changes = [change for source in sources for change in damage_modifiers.take_next_damage(source)]
    if not changes:
        return amount
    total = max(0, amount + sum(change.amount for change in changes))
    shown = Sum(amount, "damage", [(change.amount, change) for change in changes], total)
    game.record(Aside.NEXT_DAMAGE("20.1.8 28.1.6", card=card, sum=shown))
    return total


def _to_one(game: Game, card: GameObject, amount: int, text: Deal) -> tuple[int, int]:
    line, spillover = card.controller.garrison, text.spillover
    behind = line[line.index(card) + 1 :] if spillover and card in line else []
    total = 0
    while True:
        if card.in_play and card.is_ready and values.ethos(game, card, Ethos.DEFENSE):
            game.record(Aside.NO_DEFENSE_FROM_EFFECT("20.2.5 20.2.4", card=card))
        dealt, amount = damage.effect_damage(game, card, amount)
        total += dealt
        if not amount or not spillover:
            return total, amount
        if not behind:
            if not text.excess_to_capital:
                game.record(Aside.SPILL_ENDS("20.3.6 20.3.5 20.5.4", amount=amount))
            return total, amount
        if values.has(game, card, Keyword.STUBBORN):
            game.record(Gap.STUBBORN_EXCESS("20.3.1 15.12.2", card=card))
        card = behind.pop(0)
        game.record(Flow.SPILLS("20.3.3 20.3.1", amount=amount, card=card))


@performs(Verb.RECOIL)
def recoil(game: Game, effect: Effect, text: Do) -> int:
    amount = subjects.how_much(game, effect, text.amount)
    effect.that_much = 0
    for card in subjects.cards(game, effect, text.subject, text.verb):
        printed, amount = amount, _with_next_damage(game, effect, effect.source, amount)
        if amount != printed:
            game.record(Gap.RECOIL_IS_NEXT("20.1.8 18.2.1", card=effect.source))
        amount = damage_modifiers.at_the_source(game, amount)
        effect.that_much, excess = damage.effect_damage(game, card, amount, recoil=True)
        if excess:
            game.record(Aside.EXCESS_LOST("18.2.4", amount=excess))
    return effect.that_much


@performs(Verb.LOSE_HP)
def lose_hp(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb)
    amount = subjects.how_much(game, effect, text.amount)
    effect.that_much = sum(damage.lose_hp(game, card, amount) for card in cards)
    return effect.that_much


@performs(Verb.HEAL)
def heal(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb)
    amount = subjects.how_much(game, effect, text.amount)
    rules = "3.5.14 29.2(heal)"
    effect.that_much = sum(
        damage.heal(game, card, amount, rules, overriding=bool(text.overriding)) for card in cards
    )
    return effect.that_much


@performs(Verb.SET_HP)
def set_hp(game: Game, effect: Effect, text: Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb)
    amount = subjects.how_much(game, effect, text.amount)
    return sum(set_hp_of(game, card, amount) for card in cards)


def set_hp_of(game: Game, card: GameObject, amount: int) -> bool:
    if not card.in_play or not card.has_hp:
        game.record(Aside.HAS_NO_HP("2.2", card=card))
        return False
    before, after = card.hp, min(amount, stats.current(game, card, Stat.MAX_HP))
    if after != before and game.reads_otherwise(Question.SETTING_HP):
        if after > before:
            return bool(damage.heal(game, card, after - before, "3.5.14"))
        return bool(damage.lose_hp(game, card, before - after))
    if after < before:
        damage.reduce_hp(
            game, card, before - after, HpLoss("14.3.4" if card.is_kraver else "20.7.3")
        )
    card.hp = after
    event = Change.HP_SET_TO_MAXIMUM if after < amount else Change.HP_SET
    rules = "7.4.2 2.1" if after < amount else "2.1 7.4.1"
    game.record(event(rules, card=card, amount=amount, before=before, after=after))
    return True
