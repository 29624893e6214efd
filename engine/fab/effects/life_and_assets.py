"""Instructions that deal damage, or that gain, lose or pay life and the other assets (1.13)."""

from engine.fab import vocabulary as v
from engine.fab.effects.dispatch import acts_on, carry_out, obstacle, order_matters, possible
from engine.fab.events import Ask, Flow, Why
from engine.fab.queries import Wanted, properties
from engine.fab.rules import assets, damage, replacements
from engine.fab.state import Card, Effect, Game, Snapshot
from engine.fab.vocabulary import AssetType, AssetVerb, Named
from engine.kernel import Note, Number


def living(game: Game, things: v.Selector, rule: str) -> Wanted:
    def why_not(card: Card) -> Note | None:
        is_living = card.home is not None and properties.life(game, card) is not None
        return None if is_living else Why.IS_NOT(rule, "2.5.1a", card=card, what="a living object")

    return Wanted(things, why_not)


@acts_on.register
def _damageable(deal: v.Deal, game: Game, effect: Effect) -> Wanted:
    return living(game, deal.things, "8.5.3c")


def _source(game: Game, effect: Effect) -> Snapshot:
    """The source of damage is the effect's own, unless it names another (1.8.1a, 8.5.3a)."""
    return effect.agent or effect.this.last_known or properties.of(game, effect.source)


@order_matters.register
def _damage_competes(deal: v.Deal, game: Game, effect: Effect, cards: list[Card]) -> bool:
    source, amount = _source(game, effect), v.number(deal.amount)
    events = [damage.event(game, source, c, amount, deal.kind) for c in cards]
    return replacements.order_matters(game, events)


@carry_out.register
def _deal(deal: v.Deal, game: Game, effect: Effect, cards: list[Card]) -> bool:
    source, amount = _source(game, effect), v.number(deal.amount)
    rules = f"{effect.cites} 1.8.1a 8.5.3a" if effect.agent and not deal.hits else effect.cites
    events = (damage.event(game, source, card, amount, deal.kind) for card in cards)
    effect.count(sum(damage.deal(game, event, rules, hits=deal.hits) for event in events))
    return bool(effect.that_much)


def _price(kind: AssetType, amount: int) -> assets.Price:
    return assets.Price(chi=amount) if kind is AssetType.CHI else assets.Price(amount)


def _holder(effect: Effect) -> Card:
    return effect.agent.card if effect.agent else effect.actor.hero


@obstacle.register
def _no_such_asset(asset: v.Asset, game: Game, effect: Effect) -> Note | None:
    match asset.kind:
        case AssetType.LIFE:
            rule = "8.5.7a" if asset.verb is AssetVerb.GAIN else "8.5.12a"
            return living(game, Named.IT, rule).why_not(_holder(effect))
        case AssetType.ACTION_POINTS if not assets.can_gain_action_point(game, effect.actor):
            return Why.NOT_THEIR_PHASE("1.13.2b", player=effect.actor)
    return None


def _unpayable(game: Game, effect: Effect, kind: AssetType, amount: int) -> Note | None:
    player = effect.actor
    if kind is not AssetType.LIFE:
        price, besides = _price(kind, amount), [*effect.spent, effect.source]
        reasons = assets.objections(game, player, price, (), besides, effect.can_spare)
        return reasons[0] if reasons else None
    if (life := _most(game, effect, kind)) >= amount:
        return None
    return Why.CANNOT_AFFORD("1.14.2b 1.14.2e", cost=f"{amount} life", player=player, most=life)


@possible.register
def _can_pay(asset: v.Asset, game: Game, effect: Effect) -> bool:
    amount = v.number(asset.amount)
    return asset.verb is not AssetVerb.PAY or not _unpayable(game, effect, asset.kind, amount)


@carry_out.register
def _asset(asset: v.Asset, game: Game, effect: Effect, _: list[Card]) -> bool:
    amount = v.number(asset.amount)
    if asset.is_paid:
        return _pay(game, effect, asset, amount)
    effect.mention(amount)
    if asset.kind is not AssetType.LIFE:
        return assets.gain(game, effect, asset.kind, amount)
    change = amount if asset.verb is AssetVerb.GAIN else -amount
    return damage.change_life(game, _holder(effect), change, effect.cites)


def _most(game: Game, effect: Effect, kind: AssetType) -> int:
    if kind is AssetType.LIFE:
        return properties.life(game, effect.actor.hero) or 0
    have = assets.most_available(game, effect.actor, [effect.source])
    return have.chi if kind is AssetType.CHI else sum(have)


def _pay(game: Game, effect: Effect, asset: v.Asset, amount: int) -> bool:
    player, kind = effect.actor, asset.kind
    if asset.verb is AssetVerb.PAY_UP_TO:
        most = _most(game, effect, kind)
        about = Ask.HOW_MUCH("1.12.1b 8.5.31a", card=effect.source)
        amount = game.ask(Number(player, about, range(min(amount, most) + 1)))
    elif why := _unpayable(game, effect, kind, amount):
        effect.count(0)
        return game.fails(effect, why)
    if kind is AssetType.LIFE and amount:
        damage.change_life(game, player.hero, -amount, f"1.14.2e {effect.cites}")
    else:
        cost = "0 life" if kind is AssetType.LIFE else _price(kind, amount)
        how = assets.pay(game, effect, _price(kind, amount), (), [effect.source])
        game.record(Flow.PAYS("8.5.31", effect.cites, how, player=player, cost=cost))
    effect.count(amount)
    return True
