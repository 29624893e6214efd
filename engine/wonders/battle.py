"""Attacking (404.3), and the six steps of a battle (404.3.2)."""

from itertools import takewhile

from engine.kernel import Note
from engine.wonders import playing, queries, resolution, triggers, zones
from engine.wonders.events import Aside, Ask, Change, Flow, Gap, Question, Why
from engine.wonders.game import Card, Effect, Game, Player, Realm, Stone
from engine.wonders.vocabulary import Keyword, Moment, Trait


def objections(game: Game, player: Player, realm: Realm | None) -> list[Note]:
    """With no realm named, it is enough that there is one to attack in."""
    if realm is None:
        each = [objections(game, player, r) for r in game.active_realms if r.wonders(player)]
        if not each:
            return [Why.NO_WONDERS_ANYWHERE("404.3.1(3) 404.3(1)", player=player)]
        return [reason for reasons in each for reason in reasons] if all(each) else []
    if not_active := playing.not_active(game, realm):
        return [not_active[0]._replace(citations=("404.3(1) 403(1)",))]
    if not realm.wonders(player):
        return [Why.NO_WONDERS("404.3.1(3) 404.3(1)", player=player, realm=realm)]
    return _bans(game, player, realm)


def _bans(game: Game, player: Player, realm: Realm) -> list[Note]:
    wonders = realm.wonders(player)
    sources = {
        who: ban.effect.source
        for who in (player, *wonders)
        for ban in queries.applied(game, Trait.CANNOT_ATTACK, who)
        if (where := ban.modifier.realm) is None
        or queries.realm_named(game, ban.effect, where) is realm
    }
    reasons = [Why.BANNED("404.3.1(8)", source=s, realm=realm) for s in {*sources.values()}]
    reasons.sort(key=str)
    if sources and player not in sources and len(sources) < len(wonders):
        reasons.append(Gap.PARTIAL_BAN("404.3.1(1) 404.3.1(3)", card=next(iter(sources))))
    return reasons


def choose_realm(game: Game, player: Player) -> Realm:
    def why_not(realm: Realm) -> list[Note]:
        return objections(game, player, realm) if isinstance(realm, Realm) else []

    legal = [realm for realm in game.active_realms if not why_not(realm)]
    return game.pick(player, Ask.BATTLEFIELD("404.3(1)"), legal, why_not=why_not)[0]


def fight(game: Game, attacker: Player, realm: Realm) -> None:
    defender, attackers = game.other(attacker), realm.wonders(attacker)
    # An effect that starts a battle keeps what it has triggered so far until it has finished.
    earlier, game.triggered = game.triggered, []
    game.battles += 1
    again = "404.3.1(2)" if _has_attacked_this_round(game, attacker, realm) else ""
    note = Flow.ATTACKS("404.3(1) 404.3.1(1)", again, player=attacker, realm=realm, cards=attackers)
    with game.under(note):
        if tapped := [card for p in game.players for card in realm.wonders(p) if card.tapped]:
            game.record(Aside.TAPPED_FIGHTS("404.4(2)", cards=tapped))
        _on_attack(game, attacker, realm)
        _on_defense(game, defender, realm)
        _on_battle(game, defender, realm)
        winner = _check_for_victory(game, attacker, realm)
        _after_the_result(game, attacker, winner, realm)
        _move_a_stone(game, attacker, winner, realm)
        _end_of_battle(game, realm)
    game.triggered = earlier + game.triggered


def _has_attacked_this_round(game: Game, player: Player, realm: Realm) -> bool:
    latest_first = (step.note for step in reversed(game.trace.steps))
    notes = takewhile(lambda note: note.event is not Flow.ROUND, latest_first)
    attacks = (note.facts for note in notes if note.event is Flow.ATTACKS)
    return any(facts["player"] is player and facts["realm"] is realm for facts in attacks)


def _on_attack(game: Game, attacker: Player, realm: Realm) -> None:
    with game.under(Flow.STEP("404.3.2(1)", step="On Attack step")):
        triggers.at(game, Moment.ATTACK, [*realm.side(attacker), attacker], "404.3.2(1)")
        resolution.resolve(game)


def _on_defense(game: Game, defender: Player, realm: Realm) -> None:
    with game.under(Flow.STEP("404.3.2(2)", step="On Defense step")):
        if not realm.wonders(defender):
            game.record(Aside.NO_DEFENDERS("404.3.1(4)", player=defender))
        triggers.at(game, Moment.DEFENSE, list(realm.side(defender)), "404.3.2(2)")
        resolution.resolve(game)


def _on_battle(game: Game, defender: Player, realm: Realm) -> None:
    with game.under(Flow.STEP("404.3.2(3)", step="On Battle step")):
        triggers.at(game, Moment.BATTLE, game.cards_in(realm), "404.3.2(3)")
        if game.triggered and not realm.wonders(defender):
            game.record(Aside.EMPTY_BATTLE("404.3.1(5)"))
        resolution.resolve(game)


def _total(game: Game, player: Player, realm: Realm) -> int:
    sums = {card: queries.power_sum(game, card) for card in realm.wonders(player)}
    total = sum(each.total for each in sums.values())
    parts = [f"{card} {each}" for card, each in sums.items()]
    shown = f"{total} ({'; '.join(parts)})" if parts else "no Wonders"
    game.record(Flow.TOTAL("404.3.2(4)", player=player, total=shown))
    return total


def _check_for_victory(game: Game, attacker: Player, realm: Realm) -> Player | None:
    with game.under(Flow.STEP("404.3.2(4)", step="check for victory")):
        totals = {player: _total(game, player, realm) for player in game.clockwise_from(attacker)}
        present = [player for player in totals if realm.wonders(player)]
        if len(present) == 1:
            game.record(Change.WINS_UNOPPOSED("404.3.1(6) 404.3.2(4)", player=present[0]))
            return present[0]
        low, high = sorted(totals.values())
        if low == high:
            game.record(Aside.TIE("404.3.2(4)", high=high, low=low))
            return None
        winner = max(totals, key=totals.__getitem__)
        game.record(Change.WINS_BATTLE("404.3.2(4) 404.3(1)", player=winner, high=high, low=low))
        return winner


def _after_the_result(game: Game, attacker: Player, winner: Player | None, realm: Realm) -> None:
    """The example under 404.3.2 has a tie trigger here, ahead of the stone."""
    if winner is None:
        triggers.at(game, Moment.TIE, game.cards_in(realm), "404.3.2(4)")
    else:
        triggers.at(game, Moment.WIN, list(realm.side(winner)), "404.3.2(4)")
        triggers.at(game, Moment.LOSS, list(realm.side(game.other(winner))), "404.3.2(4)")
        if game.triggered:
            game.record(Gap.RESULT_TRIGGERS("404.3.2"))
    for card in _with(game, realm, Keyword.DEATHSTRIKE):
        if winner or card.holder is not attacker:
            verdict = "does nothing here" if winner else "triggers on any tie"
            game.record(Gap.DEATHSTRIKE_RESULTS("404.3.2", card=card, verdict=verdict))
        if winner is None:
            _trigger_keyword(game, card, Keyword.DEATHSTRIKE, "404.3.2")
    resolution.resolve(game)


def _with(game: Game, realm: Realm, keyword: Keyword) -> list[Card]:
    wonders = (card for player in game.players for card in realm.wonders(player))
    return [card for card in wonders if queries.has(game, card, keyword)]


def _trigger_keyword(game: Game, card: Card, keyword: Keyword, rules: str) -> None:
    then = _fly if keyword is Keyword.FLYING else _deathstrike
    triggers.add(game, [game.effect_of(card, then, keyword.title(), rules)])


def _move_a_stone(game: Game, attacker: Player, winner: Player | None, realm: Realm) -> None:
    with game.under(Flow.STEP("404.3.2(5)", step="move a stone")):
        if winner is None:
            game.record(Aside.STONE_STAYS("404.3.2(5) 404.3(1)"))
            return
        free = [stone for stone in queries.stones(game, realm) if stone.holder is not winner]
        if not free:
            game.record(Aside.NO_STONE("404.3.2(5)", player=winner, realm=realm))
            return
        stone = _choose_stone(game, winner, free, defending=winner is not attacker)
        _seize(game, winner, stone, realm)
        if len(free) > 1:
            game.record(Aside.ONE_STONE("404.3.1(7)", realm=realm))
        resolution.resolve(game)


def _choose_stone(
    game: Game, winner: Player, free: list[Stone | Card], *, defending: bool
) -> Stone | Card:
    central = [stone for stone in free if stone.holder is None]
    mixed = defending and central and len(central) < len(free)
    offered = central if mixed and game.reads_otherwise(Question.DEFENDER_STONE_CHOICE) else free

    def why_not(stone: Stone | Card) -> list[Note]:
        return [Why.CENTRE_FIRST("404.3.2(5)")] if stone in free else []

    return game.pick(winner, Ask.STONE("404.3.2(5)"), offered, why_not=why_not)[0]


def _seize(game: Game, winner: Player, stone: Stone | Card, realm: Realm) -> None:
    seized = Change.SEIZES("404.3.2(5) 404.3(1)", player=winner, stone=str(stone), realm=realm)
    game.last_seizer = winner
    if isinstance(stone, Stone):
        stone.holder = winner
        game.record(seized)
    else:
        game.place(stone, realm.side(winner))
        game.record(seized)
        game.record(Gap.CARD_AS_STONE("404.3.2(5)", player=winner, card=stone))
    triggers.at(game, Moment.SEIZE, [winner], "403.2(4)")


def _end_of_battle(game: Game, realm: Realm) -> None:
    with game.under(Flow.STEP("404.3.2(6)", step="end of battle")):
        triggers.at(game, Moment.END_OF_BATTLE, game.cards_in(realm), "404.3.2(6)")
        game.battles -= 1
        for card in _with(game, realm, Keyword.FLYING):
            _trigger_keyword(game, card, Keyword.FLYING, "404.3.2(6)")
        resolution.resolve(game)
        game.record(Flow.BATTLE_OVER("404.3.2(6)"))


# The two keywords that the chapter shows in a battle


def _fly(game: Game, effect: Effect) -> None:
    def why_not(realm: Realm) -> list[Note]:
        return [Why.NOT_ADJACENT("404.3.2(6) 403(1)", realm=realm)]

    card, about = effect.source, Ask.FLY("404.3.2(6)", card=effect.source)
    if not card.pile.in_play:
        game.record(Aside.UNAFFECTED("404.3.2(6)", thing=card, what="a card in play", verb="fly"))
        return
    game.record(Gap.FLYING_LIMITS("404.3.2(6)", card=card))
    realms = queries.adjacent(game, card)
    if chosen := game.pick(card.holder, about, realms, 1, why_not, least=0):
        game.place(card, chosen[0].side(card.holder))
        game.record(Change.MOVES("404.3.2(6)", card=card, realm=chosen[0]))
    else:
        why = Why.DECLINED(player=card.holder) if realms else Why.NO_NEIGHBOUR()
        game.record(Aside.STAYS("404.3.2(6)", card=card, why=why))


def _deathstrike(game: Game, effect: Effect) -> None:
    assert effect.realm
    player, about = effect.controller, Ask.VICTIM("404.3.2", card=effect.source)
    enemies = effect.realm.wonders(game.other(player))
    if not enemies:
        game.record(Aside.NOTHING("404.3.2", why=Why.NO_ENEMY(realm=effect.realm)))
    if len(enemies) > 1:
        game.record(Gap.DEATHSTRIKE_VICTIM("404.3.2", player=player))
    for victim in game.pick(player, about, enemies):
        zones.destroy(game, {victim: Change.DESTROYED("404.3.2", card=victim)})
