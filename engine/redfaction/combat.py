"""The Combat Phase (6.5), and the Points and Wounds that it gives (7)."""

from __future__ import annotations

from engine.kernel import CannotRule, Sum
from engine.redfaction import decks, effects, phases, playing, values
from engine.redfaction.events import Aside, Change, Flow, Gap, Question, Why
from engine.redfaction.game import Attack, Card, Game, Occasion, Phase, Player
from engine.redfaction.vocabulary import Duration, Moment, Stat, Timing

POINTS_TO_WIN = 7
WOUNDS_TO_LOSE = 3


def fight(game: Game) -> None:
    for player in _order(game):
        if player.attackers and not player.lost:
            game.active = player
            with game.under(Flow.BASE("6.5(order)", player=player)):
                while player.attackers and not player.lost:
                    _resolve_attack(game, Attack(player.attackers[0], player))
    check_points(game)


def _order(game: Game) -> list[Player]:
    besieged = [player for player in game.remaining if player.attackers]
    if not besieged[1:]:
        return besieged
    leaders = phases.leaders(game)
    if leaders[1:] and game.starter in leaders and game.reads_otherwise(Question.COMBAT_ORDER_TIE):
        game.record(Flow.CARRIES_ON("6.5(order)", players=leaders, player=game.starter))
        return game.clockwise_from(game.starter)
    return game.clockwise_from(phases.pick_starter(game, Phase.COMBAT, "6.5(order)"))


def _resolve_attack(game: Game, attack: Attack) -> None:
    attacker, defender = attack.attacker, attack.defender
    game.attack = attack
    with game.under(Flow.ATTACKS("6.5(1)", card=attacker, player=defender)):
        playing.window(game, Occasion(Moment.ATTACKS, attacker, defender))
        if attack.goes_on and not defender.base:
            game.record(Aside.EMPTY_BASE("6.5(7) 2(areas)", card=attacker))
        elif attack.goes_on and attacker.damage:
            game.record(Gap.EARLIER_DAMAGE("6.5(6)", card=attacker, amount=attacker.damage))
        entered: list[Card] = []
        while attack.goes_on and (ahead := [room for room in defender.base if room not in entered]):
            entered.append(ahead[0])
            _go_through(game, attack, ahead[0])
        if attack.goes_on:
            _wound(game, attacker, defender)
    game.attack = None
    check_deaths(game)


def _go_through(game: Game, attack: Attack, room: Card) -> None:
    attack.room, base = room, list(attack.defender.base)
    attack.nanos = game.nanos_on(attack.attacker)
    with game.under(Flow.ENTERS("6.5(1)", card=attack.attacker, room=room)):
        check_deaths(game)
        _interrupts(game, attack, Moment.ENTERS)
        _texts(game, attack, Timing.ENTRY)
        untimed = effects.texts(room, Timing.EFFECT)
        is_late = untimed and game.reads_otherwise(Question.ROOM_EFFECT_TIMING)
        if not is_late:
            _text(game, attack, room, Timing.EFFECT)
        if attack.goes_on and room.pile.in_play:
            _check(game, attack, room)
        if is_late:
            _text(game, attack, room, Timing.EFFECT)
        _texts(game, attack, Timing.EXIT)
        attack.room = None
        effects.expire(game, Duration.ROOM, involved=(attack.attacker, room))
        if attack.goes_on and list(attack.defender.base) != base:
            game.record(Gap.ROOM_GONE("6.5(1)", card=attack.attacker))


def _interrupts(game: Game, attack: Attack, moment: Moment) -> None:
    if attack.goes_on:
        playing.window(game, Occasion(moment, attack.attacker, attack.defender))


def _texts(game: Game, attack: Attack, timing: Timing) -> None:
    assert attack.room
    cards = [c for c in (attack.room, *attack.nanos) if effects.texts(c, timing)]
    if cards[1:] and attack.goes_on:
        game.record(Gap.TEXT_ORDER("3(rooms) 3(nano-enhancements)"))
    for card in cards:
        _text(game, attack, card, timing)


def _text(game: Game, attack: Attack, card: Card, timing: Timing) -> None:
    """An attacker that is gone has still entered, passed or failed. It does not leave the room."""
    if not effects.texts(card, timing):
        return
    rule, attacker = effects.rule_of(card), attack.attacker
    has_happened = card is attack.room and timing in (Timing.ENTRY, Timing.PASS, Timing.FAIL)
    if not card.pile.in_play:
        game.record(Aside.TEXT_SKIPPED(rule, card=card, why=Why.LEFT_PLAY()))
    elif attack.goes_on or has_happened:
        if not attack.goes_on:
            game.record(Gap.TEXT_WITHOUT_ATTACKER(rule, attacker=attacker, room=card))
        effects.apply_text(game, card, timing)
    else:
        game.record(Aside.TEXT_SKIPPED(rule, card=card, why=Why.NOT_ATTACKING(attacker=attacker)))


def _check(game: Game, attack: Attack, room: Card) -> None:
    attacker, stat = attack.attacker, room.printed.room_stat
    if stat is None:
        raise CannotRule(f"The result depends on the check of {room}. Add, say: str 3")
    value, check = values.current(game, attacker, stat), values.current(game, room, Stat.CHECK)
    facts = {"stat": stat.upper(), "value": _shown(value), "check": _shown(check)}
    if value.total >= check.total:
        game.record(Flow.PASSES("6.5(2) 6.5(4)", card=attacker, **facts))
        _interrupts(game, attack, Moment.PASSES)
        _texts(game, attack, Timing.PASS)
        return
    shortfall = check.total - value.total
    amount, rules = {
        "difference": (shortfall, "6.5(3)"),
        "flat": (1, "6.5(5)"),
        "both": (shortfall + 1, "6.5(3) 6.5(5)"),
    }[game.reading(Question.ROOM_DAMAGE)]
    game.record(Flow.FAILS(rules, **facts))
    _interrupts(game, attack, Moment.FAILS)
    if attack.goes_on:
        damage(game, attacker, amount, rules)
        check_deaths(game)
    _texts(game, attack, Timing.FAIL)


def _shown(value: Sum) -> str:
    return f"{value.total} ({value})" if value.terms else str(value.total)


def damage(game: Game, card: Card, amount: int, rules: str) -> None:
    change = values.current(game, card, Stat.DAMAGE)
    taken = Sum(amount, "dealt", change.terms, max(0, amount + change.total))
    card.damage += taken.total
    con = values.current(game, card, Stat.CON).total
    game.record(Change.DAMAGED(rules, card=card, amount=_shown(taken), total=card.damage, con=con))


def _is_dying(game: Game, card: Card) -> bool:
    is_attacking = game.attack and game.attack.attacker is card and game.attack.goes_on
    if not (card.damage or is_attacking) or not card.definition:
        return False
    return (
        values.has_stat(card, Stat.CON)
        and card.damage >= values.current(game, card, Stat.CON).total
    )


def check_deaths(game: Game) -> None:
    """One death can bring another, by taking a Nano Enhancement's text with it."""
    while dying := [card for card in game.characters() if _is_dying(game, card)]:
        values.note_last_stats(game, dying)
        for card in dying:
            if game.attack and game.attack.attacker is card and game.attack.goes_on:
                _point(game, card, card.holder)
            else:
                decks.put_away(game, card)
                game.record(Gap.DEATH_OUTSIDE_A_BASE("6.5(6) 7(points)", card=card))
                decks.discard_nanos(game, card)


def _point(game: Game, card: Card, player: Player) -> None:
    decks.put_away(game, card, player.points)
    game.record(
        Change.POINT("6.5(6) 7(points)", card=card, player=player, count=len(player.points))
    )
    decks.discard_nanos(game, card)
    if len(player.points) >= POINTS_TO_WIN:
        if game.reads_otherwise(Question.SEVEN_POINT_TIMING):
            game.record(Aside.POINTS_WAIT("1(1)", player=player))
        else:
            game.end(player, Change.WINS("1(1)", player=player, how="with 7 Points"))


def check_points(game: Game) -> None:
    winners = [player for player in game.remaining if len(player.points) >= POINTS_TO_WIN]
    if winners[1:]:
        raise CannotRule("More than one player has 7 Points, and the book does not say who wins.")
    if winners:
        game.end(winners[0], Change.WINS("1(1)", player=winners[0], how="with 7 Points"))


def _wound(game: Game, card: Card, player: Player) -> None:
    decks.put_away(game, card, player.wounds)
    game.record(
        Change.WOUND("6.5(7) 7(wounds)", card=card, player=player, count=len(player.wounds))
    )
    decks.discard_nanos(game, card)
    check_wounds(game, player)


def check_wounds(game: Game, player: Player) -> None:
    if len(player.wounds) < WOUNDS_TO_LOSE:
        return
    player.lost = True
    game.record(Change.ELIMINATED("7(wounds) 1(2)", player=player))
    if len(game.remaining) == 1:
        (survivor,) = game.remaining
        game.end(survivor, Change.WINS("1(2)", player=survivor, how="as the last survivor"))
    for card in list(player.attackers):
        if game.reads_otherwise(Question.ELIMINATED_QUEUE):
            game.place(card, game.barracks)
        else:
            decks.put_away(game, card)
        game.record(Aside.UNREACHED("7(wounds) 6.5(order)", card=card, pile=card.pile))
        if card not in game.barracks:
            decks.discard_nanos(game, card)
