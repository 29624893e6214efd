"""Resolving effects (28.1 to 28.3): one, a played card's, or all that have triggered."""

from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from functools import partial

from engine.kernel import LimitReached, Order, parts_of
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Question
from engine.kravestorm.queries import targets, trigger_order, values
from engine.kravestorm.rules import game_end, state_checks, triggers, windows, zones
from engine.kravestorm.rules.zones import Removal
from engine.kravestorm.state import ETHOS_KINDS, Effect, EffectKind, Game, GameObject, fingerprint
from engine.kravestorm.vocabulary import Apply, Control, Decree, Instead, Later, RollDie, Zone

MAX_IN_A_ROW = 500


def resolve(game: Game, effect: Effect, rules: str, *, windowless: bool = False) -> None:
    """Resolve an effect that is on the stack: check its targets again, then carry it out."""
    if effect.controller.lost:
        return
    if effect.negated:
        response = "27.4.6" if effect.response else ""
        paid = "12.3.7 27.1.3" if effect.was_declared else ""
        game.record(Aside.DOES_NOT_RESOLVE("3.5.19", response, paid, effect=effect))
        return
    # That an Ethos or a response resolves when it does is often the ruling itself.
    events = Change if effect.response or effect.kind in ETHOS_KINDS else Flow
    event = events.RESOLVES_WITHOUT_WINDOW if windowless else events.RESOLVES
    with game.under(event(rules or "28.1.3", effect=effect)):
        if targets.recheck(game, effect):
            game.carry_out(effect)
        elif effect.kind is EffectKind.WHISPER:
            game.record(Gap.WHISPER_WITHOUT_TARGETS("27.5.1 25.4.1", card=effect.source))


def resolve_at_once(game: Game, effect: Effect, rules: str) -> None:
    """Resolve a Defense Ethos or a Side Effect, which never waits and opens no window."""
    if reasons := targets.objections(game, effect):
        effect.forgone = True
        game.record(Aside.NOT_PENDING(effect=effect, reasons=reasons))
        return
    targets.choose(game, effect)
    triggers.notice_targets(game, effect, effect.targets)
    with game.pending(effect):
        resolve(game, effect, rules, windowless=True)


def resolve_declared(game: Game, effect: Effect, rules: str) -> None:
    """Resolve a declared effect, then do what its kind requires of its card."""
    card = effect.source
    played = effect.kind in (EffectKind.ACTION, EffectKind.WHISPER)
    if played and card.became and not (effect.controller.lost or effect.negated):
        game.record(Aside.LEFT_THE_HAND("13.3.3 13.3.1(7)", card=card))
    else:
        if played and not effect.negated:
            _note_if_unplayable(game, card)
        resolve(game, effect, rules)
    game.stack.remove(effect)
    if card.became:
        return
    if effect.kind is EffectKind.GAMMA:
        card.flipped = True
        rules = "26.2.7 26.2.2" if effect.negated else "26.2.2 26.2.5"
        game.record(Change.FLIPPED(rules, card=card))
    elif effect.kind is EffectKind.WHISPER and not effect.negated:
        _bury_whisper(game, effect)
    elif played:
        failed = "25.4.2" if effect.kind is EffectKind.WHISPER else "24.3.2"
        zones.move(game, card, Zone.DISCARD)
        if effect.negated:
            game.record(Aside.DISCARDED_UNRESOLVED(failed, "13.3.3", card=card))
        else:
            lasts = any(
                isinstance(part, Apply | Control | Later | Instead)
                for part in parts_of(effect.then)
            )
            game.record(Flow.DISCARDED_AFTER("24.3.1", "" if lasts else "28.7.2", card=card))


def _note_if_unplayable(game: Game, card: GameObject) -> None:
    if reasons := values.forbidden(game, card, Decree.CANNOT_BE_PLAYED):
        game.record(Gap.NO_LONGER_PLAYABLE("28.2.1 13.3.1(7)", card=card, reasons=reasons))


def _bury_whisper(game: Game, effect: Effect) -> None:
    card = effect.source
    with game.acting(None):
        buried = zones.remove(game, [card], Removal.SPENT, "25.4.1 25.1.5 25.1.6")
    if not buried and not card.became:
        zones.move(game, card, Zone.DISCARD)
        game.record(Flow.DISCARDED_AFTER("25.1.4 24.3.1", card=card))


# Triggered effects


def process_triggers(
    game: Game, held: Sequence[Effect] = (), rules: str = "", *, preparing: bool = False
) -> None:
    """Resolve the waiting effects other than `held`, and all that they trigger in turn."""
    state_checks.check_state(game)
    if game.waiting == list(held):
        return
    batches: deque[_Batch] = deque()
    known, landmark, loop = set(held), game.decider.landmark(), _LoopWatch()
    for count in range(MAX_IN_A_ROW):
        fresh = (effect for effect in game.waiting if effect not in known)
        if new := [effect for effect in fresh if effect.goes_before not in game.waiting]:
            known.update(new)
            loop.descend(new)
            step = "17.2.1(9) 17.2.7" if count else "17.2.1(8)"
            batch = _Batch(game, new, step if preparing else rules or "28.8.5")
            if batches and not preparing and game.reads_otherwise(Question.NESTED_TRIGGER_ORDER):
                batches.appendleft(batch)
            else:
                batches.append(batch)
        if not batches:
            return
        game.decider.rejoin(landmark, partial(_progress, game, count, batches))
        batch = batches[0]
        effect = batch.next(game)
        if not batch.ordered and not batch.rest:
            batches.popleft()
        loop.check(game, effect)
        if preparing and effect.kind is EffectKind.DEPLOYMENT_ETHOS:
            game.record(Gap.WINDOW_IN_PREPARATION("17.2.6 16.2.2", effect=effect))
        _resolve_triggered(game, effect, batch.rules)
        state_checks.check_state(game)
    raise LimitReached(
        f"Effects keep triggering after {MAX_IN_A_ROW} in a row, which is the limit. Each round "
        "changes the game, so 31.4.1 does not end the loop, and no rule says what does."
    )


def _progress(game: Game, count: int, batches: Iterable["_Batch"]) -> Hashable:
    return (count, game.state_key(), *(batch.key() for batch in batches))


def _resolve_triggered(game: Game, effect: Effect, rules: str) -> None:
    game.waiting.remove(effect)
    if effect.source.is_kraver and effect.kind is not EffectKind.DELAYED and effect.source.became:
        rules += " 16.6.5"
    with game.pending(effect):
        others = [each for each in game.waiting if each.goes_before is not effect]
        if others != game.waiting:
            process_triggers(game, others, "28.3.3")
        if effect.kind is not EffectKind.DEPLOYMENT_ETHOS:
            own = "16.4.3 16.4.4" if effect.kind is EffectKind.ATTACK_ETHOS else "28.3.4"
            resolve(game, effect, f"{own} {rules}", windowless=True)
            return
        if not effect.controller.lost and not effect.negated:
            windows.open_for(game, effect, "16.2.2 27.2.1(4)")
        undisturbed = effect.source.in_play and effect.source.is_ready
        resolve(game, effect, "16.2.2" if undisturbed else "16.2.2 16.6.5")


class _Batch:
    """Effects that wait together, which the active player orders (28.3.6)."""

    def __init__(self, game: Game, waiting: list[Effect], rules: str) -> None:
        self.ordered: list[Effect] = []
        self.rest = waiting
        self.rules = rules
        self.series = game.new_series()
        if len(waiting) > 1:
            rules = "28.6.6 28.3.6"
            if any(effect.controller is not game.active for effect in waiting):
                rules += " 28.6.7"
            if sum(effect.source.is_kraver for effect in waiting) > 1:
                rules += " 16.6.2"
            self.about = Ask.TRIGGERS(rules)
            if game.active.lost:
                game.record(Gap.ORDER_WITHOUT_ACTIVE("28.6.6 30.4.1", player=game.orderer))
            else:
                game.record(Flow.SIMULTANEOUS(rules, effects=list(waiting), player=game.active))

    def next(self, game: Game) -> Effect:
        # Asking for one at a time lets runs rejoin, but would let the player see a die first.
        dice = any(isinstance(p, RollDie) for effect in self.rest for p in parts_of(effect.then))
        while self.rest and (dice or not self.ordered):
            self.ordered += self._ask(game) if len(self.rest) > 1 else self.rest
            self.rest = [effect for effect in self.rest if effect not in self.ordered]
        return self.ordered.pop(0)

    def _ask(self, game: Game) -> tuple[Effect, ...]:
        decision = Order(game.orderer, self.about, self.rest)
        decision.series = self.series
        decision.contenders = partial(trigger_order.contenders, game, self.rest)
        return game.ask(decision)

    def key(self) -> Hashable:
        return (tuple(map(fingerprint.event_key, self.ordered)), len(self.rest))


class _LoopWatch:
    """Finds effects that set themselves off, and a compulsory loop that changes nothing."""

    def __init__(self) -> None:
        self._ancestry: frozenset[object] = frozenset()
        self._states: set[Hashable] = set()

    def descend(self, caused: list[Effect]) -> None:
        for effect in caused:
            effect.ancestry = self._ancestry

    def check(self, game: Game, effect: Effect) -> None:
        text = (effect.source.card, effect.then)
        self._ancestry = effect.ancestry | {text}
        effect.repeats = text in effect.ancestry
        if not effect.repeats:
            return
        state = (game.decisions, text, fingerprint.play_key(game))
        if state in self._states:
            game.record(Aside.LOOP("31.4.1", effect=effect))
            game_end.break_tie(game, game.remaining)
        self._states.add(state)
