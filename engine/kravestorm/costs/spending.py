"""What a cost comes to in Nekthar, and where that comes from (12.2, 12.4, 12.5)."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product

from engine.kernel import CannotRule, Divide, Note, Number, Refusal, Unspoken, listed
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.queries import explanations, precedence, stats
from engine.kravestorm.rules import (
    nekthar,
)
from engine.kravestorm.state import Game, GameObject, Player, likeness
from engine.kravestorm.vocabulary import ANY_TYPE, GENERIC, Stat, Zone

MOST_WAYS = 100
#: Nekthar by type, owed or owned.
Symbols = Counter[str]


@dataclass(frozen=True)
class Payment:
    """How a player pays. Left unsaid, it is an `Unspoken` choice."""

    sources: tuple[GameObject, ...] = ()
    burying: GameObject | None = None


def symbols(cost: v.Nekthar, x: int | None = None) -> Symbols:
    wanted = Counter(dict(cost.amounts))
    if cost.x is not None:
        wanted[cost.x] += x or 0
    return wanted


def price(
    game: Game, card: GameObject, stat: Stat, x: int | None = None, own: v.Nekthar | None = None
) -> Symbols:
    """A Cost to Play or to Attack, or an ability's `own`. A change falls on the generic first."""
    cost = symbols(own or stats.in_nekthar(card, stat), x)
    if setting := stats.changes(game, card, stat)[0]:
        if stats.in_nekthar(card, stat).x is not None:
            raise CannotRule(f"{setting} sets the cost of {card}. No rule says what its X is then.")
        cost = Counter({GENERIC: max(0, setting.amount)})
    added = stats.added_to(game, card, stat, cost)
    change = sum(effect.amount for effect in added if not precedence.kind_of(effect))
    for effect in sorted(filter(precedence.kind_of, added), key=lambda effect: -effect.amount):
        kind = precedence.kind_of(effect)
        change += min(0, cost[kind] + effect.amount)  # The rest comes off the generic part.
        cost[kind] = max(0, cost[kind] + effect.amount)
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
    explanations.explain_inactive(game, card, stats.changes_to(stat))
    breakdown = stats.breakdown(game, card, stat, own)
    changes = [amount for amount, _ in breakdown.terms]
    if setting := stats.changes(game, card, stat)[0]:
        facts = {"stat": stat, "source": setting, "amount": breakdown.start}
        game.record(Aside.VALUE_SET("12.4.1 2.1", card=card, **facts))
    if changes:
        floored = "12.4.3 29.3.3(minimum-value)" if breakdown.start + sum(changes) < 0 else ""
        game.record(
            Aside.COST_CHANGED("12.4.2 12.4.1", floored, stat=stat, card=card, sum=breakdown)
        )
    if changes and min(changes) < 0 < max(changes):
        game.record(Gap.COST_ORDER("12.4.2"))
    printed = symbols(own or stats.in_nekthar(card, stat), card.x)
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


def cannot_pay(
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


def pay_nekthar(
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
