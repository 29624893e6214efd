"""What playing a card and activating an ability share: choices, commitment and resolution."""

from collections.abc import Mapping, Sequence
from typing import Self

from engine.kernel import Note, Number, parts_of
from engine.kravestorm import costs
from engine.kravestorm.effects import subjects
from engine.kravestorm.events import Aside, Flow, Why
from engine.kravestorm.rules import resolution, triggers, windows
from engine.kravestorm.state import Action, Effect, EffectKind, Game, GameObject, Player, Watcher
from engine.kravestorm.vocabulary import Costs, Happening, Variable, Verb

_OPENS_WINDOW = {
    EffectKind.ACTION: "27.2.1(2) 24.1.6",
    EffectKind.GAMMA: "27.2.1(3) 26.2.1",
    EffectKind.WHISPER: "27.2.1(6)",
}
_JOINS_CHAIN = {
    EffectKind.WHISPER: "25.2.4 25.7.1",
    EffectKind.GAMMA: "26.3.2 26.1.4",
    EffectKind.ACTION: "2.1",
}


class Declaration(Action):
    """An action that may leave its X open, and which of a card's modes or abilities it uses."""

    player: Player
    card: GameObject
    x: int | None

    def _alternatives(self) -> dict[int, Self]:
        """This action with each mode or ability that it could mean, by its number."""
        raise NotImplementedError

    def _with_x(self, x: int) -> Self:
        raise NotImplementedError

    def _has_x(self) -> bool:
        raise NotImplementedError

    def _costs(self) -> Costs:
        """Those that stand in its text."""
        raise NotImplementedError

    def _targets_and_cost(self, game: Game) -> list[Note]:
        """The objections to its targets and its cost, once nothing else is open."""
        raise NotImplementedError

    def _stray_x(self) -> list[Note]:
        if self.x is None or self.card.definition.text_ignored:
            return []
        words = parts_of(self.card.definition)
        has_x = any(word is Variable.X or getattr(word, "x", None) is not None for word in words)
        return [] if has_x else [Why.NO_X("29.3.3(x)", card=self.card)]

    def _choices_and_cost(self, game: Game) -> list[Note]:
        """With a choice left open, an action is illegal only if it is so whichever way it goes."""
        if len(alternatives := self._alternatives()) > 1:
            attempts = [each._choices_and_cost(game) for each in alternatives.values()]
            reasons = {str(reason): reason for attempt in attempts for reason in attempt}
            return list(reasons.values()) if all(attempts) else []
        if self.x is None and self._has_x():
            xs = range(costs.most_x(game, self.player, self._costs()) + 1)
            legal = any(not self._with_x(x)._targets_and_cost(game) for x in xs)
            return [] if legal else self._with_x(0)._targets_and_cost(game)
        return self._targets_and_cost(game)

    def _choose_alternative(
        self, game: Game, about: Note, texts: Mapping[int, object] = {}
    ) -> Self:
        alternatives = self._alternatives()
        if len(alternatives) == 1:
            return next(iter(alternatives.values()))
        legal = [n for n, each in alternatives.items() if not each._choices_and_cost(game)]
        decision = Number(self.player, about, legal)
        decision.texts = texts
        return alternatives[game.ask(decision)]

    def _choose_x(self, game: Game) -> Self:
        if self.x is not None or not self._has_x():
            return self
        x = costs.choose_x(
            game, self.player, self._costs(), lambda x: self._with_x(x)._targets_and_cost(game)
        )
        return self._with_x(x)


def commit(
    game: Game,
    effect: Effect,
    happening: Happening,
    held: list[Effect],
    awaiting: Sequence[Watcher] = (),
) -> None:
    """Make a declared effect pending, after the triggers that its declaration caused (28.3.3).

    `awaiting` is its card's own text on that, as it stood before the cost turned the card.
    """
    game.stack.append(effect)
    window = game.window
    if window and effect.kind is not EffectKind.PERMANENT:
        effect.response = True
        window.chain.append(effect)
        own = _JOINS_CHAIN.get(effect.kind, "16.3.8" if effect.source.is_kraver else "23.5.5")
        game.record(Flow.JOINS_CHAIN("27.2.3", own, effect=effect))
    rules = "28.3.3 13.3.1(6)" if happening is Happening.PLAYED else "28.3.3"
    seen_by = triggers.including(triggers.watchers(game, happening), awaiting)
    triggers.notice(game, happening, effect.source, seen_by=seen_by)
    triggers.notice_targets(game, effect, effect.targets)
    interrupted = any(other not in held for other in triggers.held(game))
    resolution.process_triggers(game, held, rules)
    if interrupted:
        game.record(Flow.RESUMES("28.8.6", effect=effect))


def open_window_and_resolve(game: Game, effect: Effect) -> None:
    """Open the window of an effect declared outside one, and resolve it. A response waits."""
    if effect.response:
        return
    own = "16.3.8" if effect.source.is_kraver else "23.5.5"
    if not effect.negated:
        windows.open_for(game, effect, _OPENS_WINDOW.get(effect.kind, f"27.2.1(3) {own}"))
    resolution.resolve_declared(game, effect, "24.2.1" if effect.kind is EffectKind.ACTION else "")


def take_as_instructed(
    game: Game, effect: Effect, verb: Verb, actions: Mapping[GameObject, Action]
) -> int:
    """Play or activate cards as an effect instructs, and say how many that could be done with."""
    done = 0
    for card in subjects.in_order(game, effect, list(actions), verb):
        action = actions[card]
        if card.became:
            game.record(Aside.NEW_OBJECT("9.1.4 9.1.5", card=card, zone=card.zone))
        elif effect.controller.lost:
            continue
        elif reasons := action.objections(game):
            game.record(Aside.CANNOT_OBEY("2.2", attempt=action.attempt(), reasons=reasons))
        else:
            action.perform(game)
            done += 1
    return done
