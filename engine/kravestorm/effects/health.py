"""Deal Damage, Lose HP, Heal and Recoil."""

from engine.kernel import Sum
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Flow, Gap
from engine.kravestorm.queries import targets, values
from engine.kravestorm.rules import damage, damage_modifiers
from engine.kravestorm.state import Effect, EffectKind, Game, GameObject
from engine.kravestorm.vocabulary import Deal, Do, Ethos, Keyword, Verb


@performs(Deal)
def deal(game: Game, effect: Effect, text: Deal) -> int:
    amount = subjects.how_much(game, effect, text.amount)
    cards = subjects.cards(game, effect, text.subject, "deal damage to")
    amount = _with_next_damage(game, effect, amount) if cards else amount
    shares = dict.fromkeys(cards, amount)
    if text.divided:
        shares = targets.shares(game, effect, text, amount, cards)
    if not text.divided and sum(card.is_kraver for card in cards) > 1:
        game.record(Flow.DEALT_SEPARATELY("20.4.1", amount=amount))
    by_ethos = effect.source.is_kraver and effect.kind is not EffectKind.SIDE_EFFECT
    if cards and by_ethos and game.attack in game.stack:
        game.record(Flow.NOT_ATTACK_DAMAGE("20.6.1 20.6.2", effect=effect))
    effect.that_much = effect.excess = 0
    for card, share in shares.items():
        dealt, excess = _to_one(game, card, share, text.spillover)
        effect.that_much += dealt
        effect.excess += excess
        if excess and card.is_kraver and not text.spillover:
            rules = "20.1.5 20.3.2" + (" 20.4.2" if len(cards) > 1 else "")
            game.record(Aside.EXCESS_LOST(rules, amount=excess))
    return effect.that_much


def _with_next_damage(game: Game, effect: Effect, amount: int) -> int:
    sources = (effect.source, effect) if amount else ()
    changes = [change for source in sources for change in damage_modifiers.take_next_damage(source)]
    if not changes:
        return amount
    total = max(0, amount + sum(change.amount for change in changes))
    shown = Sum(amount, "damage", [(change.amount, change) for change in changes], total)
    game.record(Aside.NEXT_DAMAGE("20.1.8 28.1.6", card=effect.source, sum=shown))
    return total


def _to_one(game: Game, card: GameObject, amount: int, spillover: bool) -> tuple[int, int]:
    line = card.controller.garrison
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
        printed, amount = amount, _with_next_damage(game, effect, amount)
        if amount != printed:
            game.record(Gap.RECOIL_IS_NEXT("20.1.8 18.2.1", card=effect.source))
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
