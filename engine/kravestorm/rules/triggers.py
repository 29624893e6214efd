"""Triggered effects (28.3): noticing that they trigger, and processing them in order."""

from collections import deque
from collections.abc import Hashable
from functools import partial

from engine.kernel import LimitReached, Note, Order
from engine.kravestorm.queries import commuting, matching, targets, values
from engine.kravestorm.rules import checks, ending, resolution, windows
from engine.kravestorm.state import fingerprint
from engine.kravestorm.state.events import Aside, Ask, Flow, Gap, Why
from engine.kravestorm.state.game import Game
from engine.kravestorm.state.objects import GameObject
from engine.kravestorm.state.pending import Effect, Kind, Thing, Viewpoint, Watcher
from engine.kravestorm.state.questions import Question
from engine.kravestorm.vocabulary import (
    Ethos,
    EthosText,
    Happening,
    Named,
    Noun,
    RollDie,
    Triggered,
    When,
)
from engine.kravestorm.vocabulary.instructions import parts_of

MAX_IN_A_ROW = 500

_KRAVER_RULES = {Happening.ENTERS: "21.5.1 14.2.6", Happening.LEAVES: "21.4.1"}
_BY_PLAYERS_TOO = (Happening.ATTACKS, Happening.DEALS_ATTACK_DAMAGE)
_ITSELF = (Named.THIS, Named.IT)


def watchers(game: Game, happening: Happening | None = None) -> list[Watcher]:
    """The triggered abilities in play. Take this before cards leave, so that they see it happen."""
    return [
        Watcher(source, ability, values.inactive(game, source))
        for source, ability in values.abilities(game, Triggered)
        if happening in (None, ability.when.happening)
    ]


_present = watchers


def awaited(game: Game, happening: Happening) -> bool:
    delayed = any(later.when.happening is happening for later in game.delayed)
    return delayed or any(not watcher.switched_off for watcher in watchers(game, happening))


def _meets(game: Game, view: Viewpoint, when: When, happening: Happening, subject: Thing) -> bool:
    anywhere = happening is Happening.PLAYED or getattr(when.subject, "noun", None) is Noun.CARD
    if when.happening is not happening:
        return False
    things = (subject, matching.player_of(subject)) if happening in _BY_PLAYERS_TOO else (subject,)
    return any(matching.concerns(game, view, when.subject, t, anywhere=anywhere) for t in things)


def would_trigger(game: Game, happening: Happening, subject: Thing) -> bool:
    waits = [(later.effect, later.when) for later in game.delayed]
    return any(_meets(game, view, when, happening, subject) for view, when in waits) or any(
        _meets(game, Viewpoint(source, source.controller), ability.when, happening, subject)
        for source, ability, off in watchers(game, happening)
        if not off
    )


def own_watchers(card: GameObject) -> list[Watcher]:
    """A card's “when this is played”, which could never trigger if it had to be in play (2.1)."""
    own = (text for text in card.definition.text(Triggered) if text.when.subject in _ITSELF)
    return [Watcher(card, text, None) for text in own]


def notice(
    game: Game,
    happening: Happening,
    subject: Thing,
    amount: int | None = None,
    *,
    watchers: list[Watcher] | None = None,
    sees_itself: bool = False,
) -> None:
    """Trigger whatever waits for something that has just happened."""
    for source, ability, off in _present(game, happening) if watchers is None else watchers:
        effect = Effect(Kind.TRIGGERED, source, source.controller, ability.then)
        if not _meets(game, effect, ability.when, happening, subject):
            continue
        if off and not (sees_itself and source is subject and ability.when.subject is Named.THIS):
            attacking = (
                game.attack is not None and game.attack.source is source and not source.is_ready
            )
            game.record(Aside.DOES_NOT_TRIGGER("16.4.2" * attacking, effect=effect, why=off))
        else:
            if off:
                game.record(Gap.OWN_EXHAUSTION("16.3.6 28.3.1", card=source))
            of_kraver = isinstance(subject, GameObject) and subject.is_kraver
            effect.cause = Flow.CAUSE(subject=subject, happening=happening)
            effect.because = _KRAVER_RULES.get(happening, "") if of_kraver else ""
            effect.because += " 28.9.4" if game.checking else ""
            # An Upgrade that sees its host leave is about to follow it.
            effect.witnessed = (source,) if source.host is subject and source.host.became else ()
            _trigger(game, effect, subject, amount)
    for later in list(game.delayed):
        if _meets(game, later.effect, later.when, happening, subject):
            game.delayed.remove(later)
            _trigger(game, later.effect, subject, amount)


def _trigger(game: Game, effect: Effect, subject: Thing, amount: int | None) -> None:
    if isinstance(subject, GameObject) or effect.kind is Kind.TRIGGERED:
        effect.it = (subject,)
    if isinstance(subject, GameObject) and subject.became:
        effect.witnessed += (subject,)
    if amount is not None:
        effect.that_much = amount
    if game.attack and effect.controller is game.attack.controller:
        effect.confined_to = game.attack.defender
    game.triggered.append(effect)


def trigger_ethos(game: Game, kraver: GameObject, text: EthosText, why_not: Note | None) -> bool:
    effect = Effect(Kind(text.category), kraver, kraver.controller, text.then)
    if why_not:
        game.record(Aside.DOES_NOT_TRIGGER(effect=effect, why=why_not))
    else:
        _trigger(game, effect, kraver, None)
    return not why_not


def deployment_ethos(game: Game, kraver: GameObject) -> None:
    turned = Why.ENTERED_TURNED("21.5.5 16.2.1", card=kraver, position=kraver.position)
    for text in kraver.definition.ethos(Ethos.DEPLOYMENT):
        trigger_ethos(
            game, kraver, text, values.negated(game, kraver) if kraver.is_ready else turned
        )


def attack_ethos(game: Game, attacker: GameObject) -> None:
    for text in attacker.definition.ethos(Ethos.ATTACK):
        trigger_ethos(game, attacker, text, values.negated(game, attacker))


_TRIGGER_RULES = {
    Kind.DEPLOYMENT_ETHOS: "16.2.1 21.5.4 28.3.1",
    Kind.ATTACK_ETHOS: "16.4.1 17.2.1(7) 28.3.1",
    Kind.DELAYED: "28.7.4 28.3.1",
}


def make_pending(game: Game) -> None:
    """Give what has triggered its targets, the active player's first (29.3.1)."""
    if not game.triggered:
        return
    seats = game.clockwise_from(game.active)
    triggered = [
        effect for player in seats for effect in game.triggered if effect.controller is player
    ]
    game.triggered = []
    mid_effect = any(isinstance(event, Effect) and event.resolving for event in game.stack)
    for effect in triggered:
        has_targets = effect.kind is Kind.DELAYED
        if not has_targets and (reasons := targets.objections(game, effect)):
            game.record(Aside.NOT_PENDING(effect=effect, reasons=reasons))
            continue
        event = Flow.TRIGGERS_AND_WAITS if mid_effect else Flow.TRIGGERS
        rules = _TRIGGER_RULES.get(effect.kind, "28.3.1") + (" 28.3.2" if mid_effect else "")
        again = effect.kind is Kind.DEPLOYMENT_ETHOS and effect.source.card.has_been_in_play
        game.record(
            event(rules, "16.2.3" * again, effect.because, effect=effect, cause=effect.cause or "")
        )
        if not has_targets:
            targets.choose(game, effect)
        game.waiting.append(effect)


def held(game: Game) -> list[Effect]:
    """What has triggered so far: it belongs to something further out, and must keep waiting."""
    return game.waiting + game.triggered


class _Batch:
    """Effects that wait together, which the active player orders (28.3.6)."""

    def __init__(self, game: Game, waiting: list[Effect], rules: str) -> None:
        self.ordered: list[Effect] = []
        self.rest = waiting
        self.rules = rules
        self.series = game.new_series()
        if len(waiting) > 1:
            ethos = sum(effect.source.is_kraver for effect in waiting) > 1
            mixed = len({effect.controller for effect in waiting} - {game.active}) > 0
            rules = f"28.6.6 28.3.6 {'28.6.7' * mixed} {'16.6.2' * ethos}"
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
        decision.contenders = partial(commuting.contenders, game, self.rest)
        return game.ask(decision)

    def key(self) -> Hashable:
        return (tuple(map(fingerprint.event_key, self.ordered)), len(self.rest))


def process(game: Game, held: list[Effect], rules: str = "", *, preparing: bool = False) -> None:
    """Resolve the waiting effects other than `held`, and all that they trigger in turn."""
    checks.check_state(game)
    if game.waiting == held:
        return
    batches: deque[_Batch] = deque()
    known, landmark, loop = set(held), game.decider.landmark(), _LoopWatch()
    for count in range(MAX_IN_A_ROW):
        if new := [effect for effect in game.waiting if effect not in known]:
            known.update(new)
            loop.descend(new)
            step = "17.2.1(9) 17.2.7" if count else "17.2.1(8)"
            batch = _Batch(game, new, step if preparing else rules or "28.8.5")
            cuts_in = (
                batches and not preparing and game.reads_otherwise(Question.NESTED_TRIGGER_ORDER)
            )
            batches.insert(0 if cuts_in else len(batches), batch)
        if not batches:
            return
        game.decider.rejoin(
            landmark,
            lambda n=count: (n, fingerprint.state_key(game), *map(_Batch.key, batches)),  # type: ignore[misc]
        )
        batch = batches[0]
        effect = batch.next(game)
        if not batch.ordered and not batch.rest:
            batches.popleft()
        loop.check(game, effect)
        if preparing and effect.kind is Kind.DEPLOYMENT_ETHOS:
            game.record(Gap.WINDOW_IN_PREPARATION("17.2.6 16.2.2", effect=effect))
        _resolve(game, effect, batch.rules)
        checks.check_state(game)
    raise LimitReached(
        f"Effects keep triggering after {MAX_IN_A_ROW} in a row, which is the limit. Each round "
        "changes the game, so 31.4.1 does not end the loop, and no rule says what does."
    )


def _resolve(game: Game, effect: Effect, rules: str) -> None:
    game.waiting.remove(effect)
    if effect.source.is_kraver and effect.kind is not Kind.DELAYED and effect.source.became:
        rules += " 16.6.5"
    with game.pending(effect):
        if effect.kind is not Kind.DEPLOYMENT_ETHOS:
            own = "16.4.3 16.4.4" if effect.kind is Kind.ATTACK_ETHOS else "28.3.4"
            resolution.resolve(game, effect, f"{own} {rules}", windowless=True)
            return
        if not effect.controller.lost and not effect.negated:
            windows.open_for(game, effect, "16.2.2 27.2.1(4)")
        undisturbed = effect.source.in_play and effect.source.is_ready
        resolution.resolve(game, effect, "16.2.2" if undisturbed else "16.2.2 16.6.5")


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
            ending.break_tie(game, game.remaining)
        self._states.add(state)
