"""Paying a cost (12.3 to 12.5): its Nekthar, and whatever else is Exhausted, lost or given up."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from engine.kernel import CannotRule, Divide, Note, Number, Refusal, Unspoken, listed, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.queries import explanations, legality, values
from engine.kravestorm.rules import (
    card_costs,
    damage,
    deck_and_hand,
    game_end,
    garrison,
    nekthar,
    status,
    zones,
)
from engine.kravestorm.rules.card_costs import Claims, Use, Uses, claim
from engine.kravestorm.rules.zones import Removal
from engine.kravestorm.state import Effect, Game, GameObject, Player, likeness
from engine.kravestorm.vocabulary import ANY_TYPE, GENERIC, Decree, Position, Stat, Verb, Zone

MOST_WAYS = 100
#: Nekthar by type, owed or owned.
Symbols = Counter[str]


@dataclass(frozen=True)
class Payment:
    """How a player pays. Left unsaid, it is an `Unspoken` choice."""

    sources: tuple[GameObject, ...] = ()
    burying: GameObject | None = None


class _Split(NamedTuple):
    costs: v.Costs
    #: The Nektheries, and the card to bury for the player's own Alpha.
    paying: Payment
    #: Cards for any cost that is paid with cards, and one for a cost of burying.
    given: tuple[GameObject, ...]
    to_bury: GameObject | None
    #: The card to bury if an Alpha is hijacked.
    for_hijack: GameObject | None


@dataclass(frozen=True)
class Bill:
    """What a player owes for playing, activating or attacking with `card`."""

    player: Player
    card: GameObject
    nekthar: Symbols
    costs: v.Costs = v.Costs()
    payment: Payment = Payment()
    #: The effect that is paid for, in whose text `costs.others` stand.
    effect: Effect | None = None
    #: The card is a Kraver that can enter its Garrison only if the costs take others out of it.
    needs_room: bool = False

    def _split(self) -> _Split:
        """What each card that the player has named is for."""
        sources, burying = self.payment.sources, self.payment.burying
        costs, for_hijack, to_bury = self.costs, None, None
        given: tuple[GameObject, ...] = ()
        if costs.discard or costs.bury or costs.others:
            given = tuple(card for card in sources if card.zone is not Zone.NEKTHERIES)
            sources = tuple(card for card in sources if card not in given)
        if burying and not any(source.is_alpha for source in sources):
            if costs.bury or any(v.verb_of(cost) is Verb.BURY for cost in costs.others):
                to_bury, burying = burying, None
            elif Verb.HIJACK in parts_of(self.card.definition) and not self._is_mid_effect:
                for_hijack, burying = burying, None
        if given or to_bury:
            costs = card_costs.unfolded(costs)
        return _Split(costs, Payment(sources, burying), given, to_bury, for_hijack)

    @property
    def _is_mid_effect(self) -> bool:
        return self.effect is not None and self.effect.resolving

    def _taken(self, split: _Split) -> Uses:
        """The cards that are spoken for before any is chosen."""
        given_up = (split.paying.burying, self.card if self.costs.destroy_this else None)
        taken: set[Use] = {(card, None) for card in given_up if card}
        return frozenset(taken | {(self.card, Position.EXHAUSTED)} if self.costs.exhaust else taken)

    def _spare(self, taken: Uses) -> list[GameObject]:
        """The cards that cannot produce toward the cost."""
        turned = [card for card, position in taken if position]
        return turned if self._is_mid_effect else [self.card, *turned]

    def objections(self, game: Game, rules: str = "") -> list[Note]:
        player, card, costs, split = self.player, self.card, self.costs, self._split()
        taken = self._taken(split)
        reasons = _cannot_pay(game, player, self.nekthar, split.paying, self._spare(taken), rules)
        reasons += self._wrong_burial(game, split)
        if costs.exhaust:
            reasons += self._cannot_exhaust(game)
        reasons += self._short_hand(game, split.costs, taken)
        if costs.lose_hp > player.capital.hp:
            reasons.append(Why.TOO_FEW_HP("12.3.3", player=player, amount=costs.lose_hp))
        elif costs.lose_hp:
            reasons += values.forbidden(game, player.capital, Decree.CANNOT_LOSE_HP, "12.3.3")
        if costs.destroy_this and not card.in_play and self._is_mid_effect:
            reasons.append(Why.NOT_IN_PLAY("12.3.3", card=card))
        elif costs.destroy_this and (stuck := zones.cannot_leave(game, card, Removal.DESTROYED)):
            reasons.append(Why.COST_CANNOT_LEAVE("12.3.3", card=card, reasons=stuck))
        if not split.costs.others:
            return reasons
        with self._claims(game, split, rules) as (claims, unwanted):
            reasons += claims.each_alone(taken) or unwanted
            return reasons or claims.together(taken)

    def _wrong_burial(self, game: Game, split: _Split) -> list[Note]:
        if not (card := split.paying.burying or split.for_hijack):
            return []
        return nekthar.cannot_bury(game, self.player, card, playing=card is self.card)

    def _cannot_exhaust(self, game: Game) -> list[Note]:
        card = self.card
        reasons = values.forbidden(game, card, Decree.CANNOT_BE_EXHAUSTED, "12.3.3")
        if not card.in_play and self._is_mid_effect:
            return [Why.NOT_IN_PLAY("12.3.3", card=card)]
        if not card.is_ready and self._is_mid_effect:  # An activation has said so already.
            reasons.append(Why.NOT_READY("12.3.3 3.5.12", card=card, position=card.position))
        return reasons

    def _held(self, game: Game, taken: Uses) -> list[GameObject]:
        spare = deck_and_hand.spare_cards(game, self.player)
        return [card for card in spare if (card, None) not in taken]

    def _short_hand(self, game: Game, costs: v.Costs, taken: Uses) -> list[Note]:
        if not (needed := costs.discard + costs.bury):
            return []
        held = [card for card in self._held(game, taken) if card is not self.card]
        if len(held) < needed:
            return [Why.TOO_FEW_CARDS("12.3.3", player=self.player, count=needed, has=len(held))]
        if len(_buriable(game, held)) < costs.bury:
            return [why for card in held for why in zones.cannot_leave(game, card, Removal.BURIED)]
        return []

    def _no_room(self, game: Game, taken: Uses) -> list[Note]:
        staying = [kraver for kraver in self.player.garrison if (kraver, None) not in taken]
        return garrison.cannot_join(game, self.player, self.card, staying)

    @contextmanager
    def _claims(self, game: Game, split: _Split, rules: str) -> Iterator[tuple[Claims, list[Note]]]:
        """The costs paid with cards, and why any card that the player named is of no use."""
        effect, player = self.effect, self.player
        assert effect is not None

        def rest(taken: Uses) -> list[Note]:
            return (
                _cannot_pay(game, player, self.nekthar, split.paying, self._spare(taken), rules)
                + self._short_hand(game, split.costs, taken)
                + (self._no_room(game, taken) if self.needs_room else [])
            )

        with card_costs.paid_by(effect, player), game.acting(player):
            texts = (text for text in split.costs.others if isinstance(text, v.Payable))
            claims = Claims(game, effect, [claim(game, effect, t, self.card) for t in texts], rest)
            unwanted = [why for card in split.given for why in claims.name(card)]
            if split.to_bury:
                unwanted += claims.name(split.to_bury, Verb.BURY)
            yield claims, unwanted

    def pay(self, game: Game, rules: str) -> None:
        player, split = self.player, self._split()
        player.burial = split.for_hijack or player.burial
        taken = self._taken(split)
        with game.at_once(), game.acting(player):
            if not split.costs.others:
                self._pay(game, split, taken, rules, None)
                return
            with self._claims(game, split, rules) as (claims, _):
                self._pay(game, split, claims.choose(taken), rules, claims)

    def _pay(
        self, game: Game, split: _Split, taken: Uses, rules: str, claims: Claims | None
    ) -> None:
        """Cards are turned before any is given up, so that one card can serve for both."""
        player, card, costs = self.player, self.card, split.costs
        _pay_nekthar(game, player, self.nekthar, split.paying, card, self._spare(taken), rules)
        if player.lost:
            return
        if costs.exhaust:
            rule = "16.3.4" if card.is_kraver else "23.5.1 23.5.2"
            note = Flow.EXHAUSTS_TO_PAY(rule, "12.3.5 12.3.6 3.6.1", card=card)
            status.exhaust_as_a_cost(game, card, note)
        if claims:
            claims.pay(giving_up=False)
        self._from_hand(game, costs, taken)
        if claims:
            claims.pay(giving_up=True)
        if costs.lose_hp and damage.lose_hp(game, player.capital, costs.lose_hp) < costs.lose_hp:
            game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=[player.capital]))
        if costs.lose_hp or claims:
            game_end.check_losses(game)
        if costs.destroy_this and not player.lost:
            zones.remove(game, [card], Removal.DESTROYED, "3.5.9 12.3.6")

    def _from_hand(self, game: Game, costs: v.Costs, taken: Uses) -> None:
        player = self.player
        if costs.discard:
            about, held = Ask.DISCARD("12.3.6 3.5.10"), self._held(game, taken)
            cards = game.pick(player, about, held, costs.discard, legality.being_played)
            if deck_and_hand.discard(game, player, list(cards), "3.5.10 12.3.5 12.3.6") < len(
                cards
            ):
                game.record(Gap.COST_REPLACED("12.3.3 28.5.1", cards=list(cards)))
        if costs.bury:
            about, able = Ask.BURY("12.3.6 3.5.3"), _buriable(game, self._held(game, taken))
            buried = game.pick(player, about, able, costs.bury, legality.being_played)
            zones.remove(game, buried, Removal.BURIED, "3.5.3 12.3.5 12.3.6")


def _buriable(game: Game, cards: list[GameObject]) -> list[GameObject]:
    return [card for card in cards if not zones.cannot_leave(game, card, Removal.BURIED)]


# What a cost comes to in Nekthar, and where that comes from


def symbols(cost: v.Nekthar, x: int | None = None) -> Symbols:
    wanted = Counter(dict(cost.amounts))
    if cost.x is not None:
        wanted[cost.x] += x or 0
    return wanted


def _printed(card: GameObject, stat: Stat) -> v.Nekthar:
    return card.definition.cost if stat is Stat.COST else card.definition.attack_cost


def price(
    game: Game, card: GameObject, stat: Stat, x: int | None = None, own: v.Nekthar | None = None
) -> Symbols:
    """A Cost to Play or to Attack, or an ability's `own`. A change falls on the generic first."""
    cost = symbols(own or _printed(card, stat), x)
    if setting := values.changes(game, card, stat)[0]:
        if _printed(card, stat).x is not None:
            raise CannotRule(f"{setting} sets the cost of {card}. No rule says what its X is then.")
        cost = Counter({GENERIC: max(0, setting.amount)})
    change = values.total_change(game, card, stat, cost.total())
    cost[GENERIC] += max(0, change)
    cut = max(0, -change)
    off_generic = min(cut, cost[GENERIC])
    cost[GENERIC] -= off_generic
    return _less_typed(game, card.controller, +cost, cut - off_generic)


def _less_typed(game: Game, player: Player, cost: Symbols, cut: int) -> Symbols:
    """Take a reduction off the typed symbols, starting with those hardest for a player to pay."""
    if not cut:
        return cost
    available = player.nekthar + nekthar.outputs(game, nekthar.usable(game, player))
    for _ in range(min(cut, cost.total())):
        cost[max(sorted(+cost), key=lambda kind: cost[kind] - available[kind])] -= 1
    return +cost


def explain_price(game: Game, card: GameObject, stat: Stat, own: v.Nekthar | None = None) -> None:
    explanations.explain_inactive(game, card, values.changes_to(stat))
    breakdown = values.breakdown(game, card, stat, own.total if own else None)
    changes = [amount for amount, _ in breakdown.terms]
    if setting := values.changes(game, card, stat)[0]:
        facts = {"stat": stat, "source": setting, "amount": breakdown.start}
        game.record(Aside.VALUE_SET("12.4.1 2.1", card=card, **facts))
    if changes:
        floored = "12.4.3 29.3.3(minimum-value)" if breakdown.start + sum(changes) < 0 else ""
        game.record(
            Aside.COST_CHANGED("12.4.2 12.4.1", floored, stat=stat, card=card, sum=breakdown)
        )
    if changes and min(changes) < 0 < max(changes):
        game.record(Gap.COST_ORDER("12.4.2"))
    printed = symbols(own or _printed(card, stat), card.x)
    if len(printed.keys() - {GENERIC}) > 1 and printed[GENERIC] < -sum(changes) < printed.total():
        game.record(Gap.TYPED_REDUCTION("12.4.2 12.5.3", card=card))


def _unpaid(cost: Symbols, available: Symbols) -> int:
    """How many symbols are left when the available Nekthar is put to its best use."""
    typed = sum(max(0, n - available[kind]) for kind, n in cost.items() if kind != GENERIC)
    return max(0, typed - available[ANY_TYPE], cost.total() - available.total())


def _plan(
    game: Game, player: Player, cost: Symbols, payment: Payment, spare: list[GameObject]
) -> tuple[list[GameObject], Symbols]:
    """The Nektheries to Exhaust, and all the Nekthar that there would then be."""
    row = player.nektheries
    sources = list(dict.fromkeys(payment.sources))
    if payment.burying and not sources:
        sources = [card for card in row if card.is_alpha][:1]
    available = player.nekthar.copy()
    for source in sources:
        available += nekthar.output(game, source, bool(payment.burying) and source.is_alpha)
    for source in row:
        if payment.sources or not _unpaid(cost, available):
            break
        if source in sources or source in spare or nekthar.cannot_produce(game, player, source):
            continue
        more = available + nekthar.output(game, source)
        if _unpaid(cost, more) < _unpaid(cost, available):
            sources.append(source)
            available = more
    return sources, available


def _cannot_pay(
    game: Game, player: Player, cost: Symbols, payment: Payment, spare: list[GameObject], rules: str
) -> list[Note]:
    """Why `cost` cannot be paid. The `spare` cards cannot produce toward it."""
    sources, available = _plan(game, player, cost, payment, spare)
    reasons = [why for source in sources for why in nekthar.cannot_produce(game, player, source)]
    if payment.burying and not any(source.is_alpha for source in sources):
        reasons.append(Why.ONLY_THE_ALPHA("22.5.2 22.1.2"))
    if _unpaid(cost, available):
        if not payment.sources:
            usable = (c for c in nekthar.usable(game, player) if c not in (*sources, *spare))
            available += nekthar.outputs(game, usable)
        rules += " 12.3.2 12.5.3" if cost.keys() - {GENERIC} else ""
        facts = {"player": player, "cost": nekthar.shown(cost), "has": nekthar.shown(available)}
        reasons.append(Why.CANNOT_PAY("12.3.3", rules, **facts))
        idle = (card for card in player.nektheries if card.is_ready and not payment.sources)
        barred = (why for card in idle for why in nekthar.barren(game, player, card))
        reasons += {str(why): why for why in barred}.values()
    return reasons


def most_x(game: Game, player: Player, costs: v.Costs) -> int:
    """An upper bound for X: all the Nekthar, or all the cards or HP, that a player could have."""
    most = (player.nekthar + nekthar.outputs(game, player.nektheries)).total() + 1
    if costs.pay.x is not None or not costs.has_x:
        return most
    in_play = player.in_play()
    return max(len(in_play), *map(len, player.zones.values()), *(card.hp for card in in_play))


def choose_x(
    game: Game, player: Player, costs: v.Costs, objections: Callable[[int], list[Note]]
) -> int:
    """Have a player choose X, among the values to which nothing objects."""
    allowed = [x for x in range(most_x(game, player, costs) + 1) if not objections(x)]
    return game.ask(Number(player, Ask.X("29.3.3(x)"), allowed))


def _pay_nekthar(
    game: Game,
    player: Player,
    cost: Symbols,
    payment: Payment,
    card: GameObject,
    spare: list[GameObject],
    rules: str,
) -> None:
    if cost and not payment.sources:
        payment = _choose_way(game, player, cost, payment, card, spare)
    unspent = player.nekthar.copy()
    made: Symbols = Counter()
    for source in _plan(game, player, cost, payment, spare)[0]:
        burying = payment.burying if source.is_alpha else None
        made += nekthar.produce(game, player, source, burying)
        if player.lost:
            return
    if not cost:
        return
    if _unpaid(cost, player.nekthar):
        raise CannotRule(
            f"What {player}'s Nektheries produce depends on the order in which they are Exhausted. "
            "Produce with each on a line of its own, before paying."
        )
    spent = _spend(game, player, cost, [made, unspent] if payment.sources else [unspent, made])
    player.nekthar -= spent
    rules += " 12.5.3" if cost.keys() - {GENERIC} else ""
    rules += " 12.5.5" if cost[GENERIC] > spent[GENERIC] else ""
    facts = {"cost": nekthar.shown(cost), "left": nekthar.shown(player.nekthar)}
    game.record(Flow.PAYS(rules, "12.3.2", player=player, **facts))


def _choose_way(
    game: Game,
    player: Player,
    cost: Symbols,
    usual: Payment,
    card: GameObject,
    spare: list[GameObject],
) -> Payment:
    """Which Nektheries pay, when the player has not said."""
    usable = [source for source in nekthar.usable(game, player) if source not in spare]
    ways = {_worded(_plan(game, player, cost, usual, spare)[0]): usual}
    for sources in islice(_sufficient_sets(game, player, cost, usable, usual), MOST_WAYS):
        ways.setdefault(_worded(sources), Payment(sources, usual.burying))
    if len(ways) == 1:
        return usual
    about = Ask.PAYMENT("12.2.1", player=player, card=card)
    decision = Unspoken(player, about, ways, _lacked_nekthar)
    decision.has_other_effects = any(c.definition.abilities or c.lasting for c in usable)
    return game.ask(decision)


def _sufficient_sets(
    game: Game, player: Player, cost: Symbols, usable: list[GameObject], usual: Payment
) -> Iterator[tuple[GameObject, ...]]:
    """Each set of Nektheries that meets a cost, with or in place of unspent Nekthar, and has none
    to spare. Copies count as one.
    """
    todo: list[tuple[tuple[GameObject, ...], Symbols, list[GameObject]]] = [((), Counter(), usable)]
    while todo:
        sources, made, rest = todo.pop()
        has_alpha = not usual.burying or any(source.is_alpha for source in sources)
        if sources and has_alpha and not _unpaid(cost, made + player.nekthar):
            yield sources
        most = made + player.nekthar + nekthar.outputs(game, rest)
        if _unpaid(cost, most) > (1 if usual.burying else 0):
            continue
        firsts = {likeness(source): place for place, source in reversed(list(enumerate(rest)))}
        for place in sorted(firsts.values(), reverse=True):
            source = rest[place]
            more = made + nekthar.output(game, source, bool(usual.burying) and source.is_alpha)
            if _unpaid(cost, more) < _unpaid(cost, made):
                passed = {likeness(other) for other in rest[:place]}
                later = [other for other in rest[place + 1 :] if likeness(other) not in passed]
                todo.append(((*sources, source), more, later))


def _worded(sources: Sequence[GameObject]) -> str:
    names = sorted(source.card.label or source.definition.name for source in sources)
    return f"with {listed(names or ['unspent Nekthar'])}"


def _lacked_nekthar(step: Note) -> bool:
    """Whether something failed for want of Nekthar, or of a Ready Nekthery."""
    if step.event not in (Refusal.REFUSED, Aside.NOT_PAID, Aside.CANNOT_OBEY):
        return False
    notes = list(step.with_its_reasons())
    cards = (fact for note in notes for fact in note.facts.values() if type(fact) is GameObject)
    return any(note.event is Why.CANNOT_PAY for note in notes) or any(
        card.zone is Zone.NEKTHERIES for card in cards
    )


def _spend(game: Game, player: Player, cost: Symbols, pools: list[Symbols]) -> Symbols:
    """Meet the typed symbols, then the generic ones, from the first pool before the second."""
    spent: Symbols = Counter()

    def take(pool: Symbols, kind: str, wanted: int) -> int:
        taken = min(wanted, pool[kind])
        pool[kind] -= taken
        spent[kind] += taken
        return wanted - taken

    for kind, owed in cost.items():
        if kind != GENERIC:
            for usable, pool in product((kind, ANY_TYPE), pools):
                owed = take(pool, usable, owed)
    owed = cost[GENERIC]
    for pool in pools:
        owed = take(pool, GENERIC, owed)
        for kind, share in _which_types(game, player, pool, owed):
            owed -= share - take(pool, kind, share)
        owed = take(pool, ANY_TYPE, owed)
    return +spent


def _which_types(game: Game, player: Player, pool: Symbols, owed: int) -> list[tuple[str, int]]:
    """Which typed Nekthar pays a generic cost: a choice, if there is more than one way."""
    typed = {kind: n for kind, n in sorted(pool.items()) if n and kind not in (GENERIC, ANY_TYPE)}
    total = min(owed, sum(typed.values()))
    if len(typed) < 2 or total in (0, sum(typed.values())):
        return [(kind, min(n, total)) for kind, n in typed.items()]
    decision = Divide(player, Ask.WHICH_NEKTHAR("12.5.5", count=total), list(typed))
    decision.total = decision.least = total
    decision.caps = list(typed.values())

    def check(shares: dict[str, int]) -> list[Note]:
        fits = sum(shares.values()) == total and all(n <= typed[k] for k, n in shares.items())
        has = nekthar.shown(Counter(typed))
        return [] if fits else [Why.CANNOT_PAY("12.3.2", player=player, cost=total, has=has)]

    decision.check = check
    return list(game.ask(decision))
