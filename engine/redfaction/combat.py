"""The Target Phase (6.4) and the Combat Phase (6.5)."""

from engine.kernel import CannotRule, listed
from engine.redfaction import effects, playing, queries, zones
from engine.redfaction import vocabulary as v
from engine.redfaction.events import Aside, Change, Flow, Gap, Question, Why
from engine.redfaction.game import Attack, Card, Game, Occasion, Player
from engine.redfaction.vocabulary import Moment, Stat, Timing

# The Target Phase


def choose_targets(game: Game) -> None:
    for character in list(game.barracks):
        if character in game.barracks:  # An Interrupt may have removed it.
            _choose_target(game, character)


def _choose_target(game: Game, character: Card) -> None:
    attacks = character.printed.attacks
    if not attacks:
        raise CannotRule(f"The result depends on what {character} attacks. Add, say: attacks rf")
    is_neutral = attacks == (v.Word.NEUTRAL,)
    rule = "6.4(2)" if is_neutral else "6.4(1)"
    what, scores, best = (_by_its_rule if is_neutral else _by_alignment)(game, character)
    counts = [f"{player} {score}" for player, score in scores.items()]
    game.record(Flow.COUNTS(rule, card=character, what=what, counts=counts))
    targets = [player for player, score in scores.items() if score == best]
    if len(targets) > 1:
        game.record(Aside.TIED("6.4(tie-rule)", players=targets, card=character))
        return
    game.place(character, targets[0].attackers)
    game.record(Change.TARGETS(rule, card=character, player=targets[0]))
    zones.check_deaths(game)  # Text in that base may lower its CON.
    if character.pile.in_play:
        playing.window(game, Occasion(Moment.TARGETS, character, targets[0]))


def _by_alignment(game: Game, character: Card) -> tuple[str, dict[Player, int], int]:
    symbols = character.printed.attacks
    matches = {
        player: [each for room in player.base for each in symbols if each in room.printed.words]
        for player in game.remaining
    }
    scores = {player: len(found) for player, found in matches.items()}
    kinds = {player: len(set(found)) for player, found in matches.items()}
    # With one alignment, "the highest number" of symbols can only mean rooms.
    if len(symbols) > 1 and kinds != scores and game.reads_otherwise(Question.ALIGNMENT_COUNT):
        scores = kinds
    shown = listed(each.title() if each is v.Word.ULTOR else each.upper() for each in symbols)
    return f"the most {shown} symbols", scores, max(scores.values())


def _by_its_rule(game: Game, character: Card) -> tuple[str, dict[Player, int], int]:
    rule = next(iter(character.printed.text(v.TargetingRule)), None)
    if rule is None:
        raise CannotRule(
            f"{character} is Neutral, and the book leaves its targeting rule to the card. "
            "Give it a line such as: targets: the most points"
        )
    scores = {player: _measure(player, rule) for player in game.remaining}
    what = " ".join(("the most" if rule.most else "the fewest", *sorted(rule.words), rule.measure))
    return what, scores, (max if rule.most else min)(scores.values())


def _measure(player: Player, rule: v.TargetingRule) -> int:
    if rule.measure is v.Measure.ROOMS:
        return sum(queries.is_a(room, rule.words) for room in player.base)
    piles = {v.Measure.POINTS: player.points, v.Measure.WOUNDS: player.wounds}
    return len(piles.get(rule.measure, player.hand))


# The Combat Phase


def fight(game: Game, order: list[Player]) -> None:
    for player in order:
        if player.attackers and not player.lost:
            game.active = player
            with game.under(Flow.BASE("6.5(order)", player=player)):
                while player.attackers and not player.lost:
                    _resolve_attack(game, Attack(player.attackers[0], player))
    zones.check_points(game)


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
            zones.wound(game, attacker, defender)
    game.attack = None
    zones.check_deaths(game)


def _go_through(game: Game, attack: Attack, room: Card) -> None:
    attack.room, base = room, list(attack.defender.base)
    attack.nanos = game.nanos_on(attack.attacker)
    with game.under(Flow.ENTERS("6.5(1)", card=attack.attacker, room=room)):
        zones.check_deaths(game)
        _interrupts(game, attack, Moment.ENTERS)
        _texts(game, attack, Timing.ENTRY)
        untimed = room.printed.at(Timing.EFFECT)
        is_late = untimed and game.reads_otherwise(Question.ROOM_EFFECT_TIMING)
        if not is_late:
            _text(game, attack, room, Timing.EFFECT)
        if attack.goes_on and room.pile.in_play:
            _check(game, attack, room)
        if is_late:
            _text(game, attack, room, Timing.EFFECT)
        _texts(game, attack, Timing.EXIT)
        attack.room = None
        effects.expire(game, v.Duration.ROOM, involved=(attack.attacker, room))
        if attack.goes_on and list(attack.defender.base) != base:
            game.record(Gap.ROOM_GONE("6.5(1)", card=attack.attacker))


def _interrupts(game: Game, attack: Attack, moment: Moment) -> None:
    if attack.goes_on:
        playing.window(game, Occasion(moment, attack.attacker, attack.defender))


def _texts(game: Game, attack: Attack, timing: Timing) -> None:
    assert attack.room
    cards = [c for c in (attack.room, *attack.nanos) if c.printed.at(timing)]
    if len(cards) > 1 and attack.goes_on:
        game.record(Gap.TEXT_ORDER("3(rooms) 3(nano-enhancements)"))
    for card in cards:
        _text(game, attack, card, timing)


def _text(game: Game, attack: Attack, card: Card, timing: Timing) -> None:
    """An attacker that is gone has still entered, passed or failed. It does not leave the room."""
    if not card.printed.at(timing):
        return
    rule, attacker = card.rule, attack.attacker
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
    value, check = queries.current(game, attacker, stat), queries.current(game, room, Stat.CHECK)
    facts = {"stat": stat.upper(), "value": effects.shown(value), "check": effects.shown(check)}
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
        effects.damage(game, attacker, amount, rules)
        zones.check_deaths(game)
    _texts(game, attack, Timing.FAIL)
