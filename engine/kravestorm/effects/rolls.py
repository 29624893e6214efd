"""D20 rolls, rerolls and modified results (27.6, 28.10)."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from engine.kernel import Number, Roll, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Question
from engine.kravestorm.queries import amounts, explanations, occurrences, stats, values
from engine.kravestorm.rules import durations, resolution, status, triggers, windows
from engine.kravestorm.state import Die, Effect, Game, PendingRoll, Player, end_modifiers
from engine.kravestorm.vocabulary import Decree, Happening, Kind, Position, Stat, Variable, Verb

SIDES = 20


def _row(rows: tuple[v.Row, ...], result: int) -> v.Row | None:
    return next((row for row in rows if row.covers(result)), None)


@lru_cache(maxsize=256)
def _difference(rows: tuple[v.Row, ...], exact: bool, plus: int = 0) -> Callable[[int], Hashable]:
    """What tells faces apart: the row that they land in, or the number itself if it is read."""

    @cache
    def effect_of(face: int) -> Hashable:
        row = _row(rows, face + plus)
        return face if exact or (row and Variable.RESULT in parts_of(row)) else row

    return effect_of


def _readings_of_result(text: object) -> int:
    return sum(part is Variable.RESULT for part in parts_of(text))


def _throw(game: Game, player: Player, effect: Effect, rows: tuple[v.Row, ...], exact: bool) -> Die:
    about = Ask.ROLL("3.6.2", effect=effect)
    decision = Roll(player, about, range(1, SIDES + 1), _difference(rows, exact))
    decision.series = game.new_series()
    game.decisions += 1
    return Die(game.ask(decision), decision.series)


@performs(v.RollDie)
def roll(game: Game, effect: Effect, text: v.RollDie) -> int:
    if not (player := subjects.one_player(game, effect, text.player, "roll")):
        return 0
    row = _roll(game, effect, player, text)
    if effect.negated or effect.controller.lost:
        return 0
    if not text.rows:
        return effect.result is not None
    unlisted = Position.EXHAUSTED if text.status else None
    then = row.then if row else unlisted
    if then is None:
        game.record(Aside.NO_SUCH_RESULT("28.10.5 3.6.2.1"))
    elif not isinstance(then, Position):
        with game.under(Flow.RESULT_LISTED("28.10.5")):
            game.perform(effect, then)
    elif effect.source.in_play:
        rules = ("18.3.2" if row else "18.3.3") + (" 17.5.3" if then.quarter_turns > 1 else "")
        status.after_attacking(game, effect.source, then, rules)
    else:
        game.record(Aside.NEW_OBJECT("9.1.4 9.1.5", card=effect.source, zone=effect.source.zone))
    return then is not None


def _roll(game: Game, effect: Effect, player: Player, text: v.RollDie) -> v.Row | None:
    """Roll for an effect, hold the roll's window, and give the row of the final result."""
    rows, rules = text.rows, "18.3.1" if text.status else ""
    exact = _readings_of_result(effect.then) > _readings_of_result(rows)
    exact |= Happening.ROLLS in game.remembered
    die = _throw(game, player, effect, rows, exact)
    pending = PendingRoll(effect.source, player, rows, die, exact)
    game.record(Change.ROLLS(rules, "27.6.1 3.6.2 28.10.1", player=player, die=pending.die))
    held = triggers.held(game)
    _notice_throw(game, pending, player, die)
    with game.pending(pending):
        _change_by_triggers(game, held)
        durations.use_up_next(game, pending)
        windows.open_for(game, pending, "27.6.4 27.2.1(5) 28.1.4")
        explanations.explain_inactive(game, pending, stats.changes_to(Stat.RESULT))
        plus = stats.total_change(game, pending, Stat.RESULT)
    if pending.negated:
        effect.result = None
        return None
    plus += amounts.amount(game, effect, text.plus)
    die = pending.die
    if plus:
        narrower = Roll(
            player, Ask.ROLL("3.6.2", effect=effect), die.faces, _difference(rows, exact, plus)
        )
        narrower.series, narrower.narrowing = die.series, True
        die.faces = game.ask(narrower)
    effect.result = die.faces[0] + plus
    if plus:
        outside = "" if 1 <= effect.result <= SIDES else "28.10.3 27.6.14"
        outside += " 28.10.4" if effect.result < 0 else ""
        facts = {"die": die, "sign": "+" if plus > 0 else "−", "plus": abs(plus)}
        game.record(
            Flow.FINAL_MODIFIED("27.6.11 28.10.2", outside, result=die.shown(plus), **facts)
        )
    else:
        game.record(Flow.FINAL_RESULT("27.6.11", die=die))
    _notice_result(game, pending, effect.result)
    return _row(rows, effect.result)


def _notice_throw(game: Game, pending: PendingRoll, player: Player, die: Die) -> None:
    pending.thrown.append((player, die))
    face = die.faces[0] if Happening.ROLLS in game.remembered else None
    triggers.notice(game, Happening.ROLLS, player, face)


def _change_by_triggers(game: Game, held: list[Effect]) -> None:
    """What a roll triggers, to act on that very roll, cannot wait for the effect that rolled."""
    early = [each for each in game.triggered if each not in held and v.acts_on_a_roll(each.then)]
    if early:
        game.record(Gap.TRIGGER_ON_THE_ROLL("28.3.3 28.3.2", effects=early))
        triggers.make_pending(game)
        resolution.process_triggers(game, [e for e in game.waiting if e not in early], "28.3.3")


def _notice_result(game: Game, pending: PendingRoll, final: int) -> None:
    """For text that waits for a roll of so much. Without any, the faces are not told apart."""
    if Happening.ROLLS not in game.remembered:
        return
    results = [(pending.controller, final)]
    shown = [(player, die.faces[0]) for player, die in pending.thrown]
    if shown != results and game.reads_otherwise(Question.ROLL_TRIGGER_RESULT):
        results = shown
    for player, result in results:
        event = occurrences.now(game, Happening.ROLLS, player, result)
        event.is_result = True
        triggers.notice_event(game, event)


def _may_be_modified(game: Game) -> bool:
    parts = [part for card in game.cards for part in parts_of(card.definition)]
    adds = any(isinstance(part, v.RollDie) and part.plus != 0 for part in parts)
    changes = (part for part in parts if isinstance(part, v.Gets))
    return adds or any(map(stats.changes_to(Stat.RESULT), changes))


def _rolls(game: Game, effect: Effect, text: v.Do) -> list[PendingRoll]:
    return [e for e in subjects.events(game, effect, text, Kind.ROLL) if isinstance(e, PendingRoll)]


@performs(Verb.SET_RESULT)
def set_result(game: Game, effect: Effect, text: v.Do) -> int:
    rolls = _rolls(game, effect, text)
    result = amounts.amount(game, effect, text.amount)
    for pending in rolls:
        pending.die = Die((result,), game.new_series())
        game.record(Change.RESULT_SET("27.6.5 10.1.10", roll=pending, result=result))
        if values.in_force(game, pending, stats.changes_to(Stat.RESULT)):
            game.record(Gap.MODIFIER_OF_SET_RESULT("27.6.5 28.10.2"))
        end_modifiers(pending, lambda lasting: isinstance(lasting.modifier, v.Gets))
    return len(rolls)


@performs(Verb.REROLL, Verb.SECOND_SIGHT)
def reroll(game: Game, effect: Effect, text: v.Do) -> int:
    pending = _rolls(game, effect, text)
    times = subjects.how_much(game, effect, text.amount)
    return sum(_reroll(game, effect, each, times, text) for each in pending)


def _reroll(game: Game, effect: Effect, pending: PendingRoll, times: int, text: v.Do) -> int:
    explanations.explain_lack(game, pending, Decree.CANNOT_BE_REROLLED)
    reasons = values.forbidden(game, pending, Decree.CANNOT_BE_REROLLED, "27.6.12")
    if reasons and not text.overriding:
        game.record(Aside.NOT_REROLLED(roll=pending, reasons=reasons))
        return 0
    player, waiting = effect.controller, len(game.triggered)
    dice = []
    # Two dice in one row are the same choice, unless a modifier may yet part them.
    exact = pending.exact or (times > 1 and _may_be_modified(game))
    for _ in range(times):
        dice.append(_throw(game, player, effect, pending.rows, exact))
        rules = "27.6.6 27.6.5 27.6.2 27.6.10"
        rules += " 29.2(second-sight)" if text.verb is Verb.SECOND_SIGHT else ""
        rules += " 27.6.7" if times == 1 else ""
        game.record(Change.REROLLS(rules, player=player, die=dice[-1]))
        _notice_throw(game, pending, player, dice[-1])
        triggers.notice(game, Happening.REROLLS, player)
    if len(game.triggered) > waiting:
        rules = "27.6.9 27.6.3 28.3.5" + (" 27.6.13" if len(game.triggered) > waiting + 1 else "")
        game.record(Gap.REROLL_TRIGGERS(rules))
    if len(dice) > 1:
        by_face = {die.faces[0]: die for die in dice}
        dice = [by_face[game.ask(Number(player, Ask.RESULT("27.6.8"), list(by_face)))]]
        game.record(Flow.KEEPS_RESULT("27.6.8", player=player, die=dice[0]))
    if dice:
        pending.die = dice[0]
    if end_modifiers(pending, lambda lasting: isinstance(lasting.modifier, v.Gets)):
        game.record(Gap.MODIFIER_AFTER_REROLL("27.6.6 28.10.2"))
    if dice and player is pending.controller:
        durations.use_up_next(game, pending)  # A reroll is a roll (27.6.2).
    return len(dice)
