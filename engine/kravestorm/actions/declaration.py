"""What playing a card and activating an ability share: choices, commitment and resolution."""

from collections.abc import Callable, Sequence

from engine.kernel import Note, Number
from engine.kravestorm.rules import costs, resolution, triggers, windows, zones
from engine.kravestorm.rules.zones import Removal
from engine.kravestorm.state.events import Aside, Ask, Change, Flow, Why
from engine.kravestorm.state.game import Game
from engine.kravestorm.state.objects import GameObject, Player
from engine.kravestorm.state.pending import Effect, Kind
from engine.kravestorm.vocabulary import Apply, Control, Happening, Later, Variable, Zone
from engine.kravestorm.vocabulary.instructions import parts_of

_OPENS_WINDOW = {
    Kind.ACTION: "27.2.1(2) 24.1.6",
    Kind.GAMMA: "27.2.1(3) 26.2.1",
    Kind.WHISPER: "27.2.1(6)",
}
_JOINS_CHAIN = {Kind.WHISPER: "25.2.4 25.7.1", Kind.GAMMA: "26.3.2 26.1.4", Kind.ACTION: "2.1"}


def unless_one_is_legal(attempts: Sequence[list[Note]]) -> list[Note]:
    """With a choice left open, an action is illegal only if it is so whichever way that goes."""
    if not all(attempts):
        return []
    return list({str(reason): reason for reasons in attempts for reason in reasons}.values())


def choose_legal(
    game: Game, player: Player, about: Note, numbers: Sequence[int], check: Callable[[int], object]
) -> int:
    """Have a player choose a mode, an ability or X, among those to which nothing objects."""
    if len(numbers) == 1:
        return numbers[0]
    return game.ask(Number(player, about, [number for number in numbers if not check(number)]))


def stray_x(card: GameObject, x: int | None) -> list[Note]:
    """Why X cannot be declared for a card, if it has none."""
    words = parts_of(card.definition)
    has_x = any(word is Variable.X or getattr(word, "x", None) is not None for word in words)
    return [] if x is None or has_x else [Why.NO_X("29.3.3(x)", card=card)]


def choose_x(game: Game, player: Player, check: Callable[[int], object]) -> int:
    numbers = range(costs.most_x(player) + 1)
    return choose_legal(game, player, Ask.X("29.3.3(x)"), numbers, check)


def commit(game: Game, effect: Effect, happening: Happening, held: list[Effect]) -> None:
    """Make a declared effect pending, after the triggers that its declaration caused (28.3.3)."""
    game.stack.append(effect)
    window = game.window
    if window and effect.kind is not Kind.PERMANENT:
        effect.response = True
        window.chain.append(effect)
        own = _JOINS_CHAIN.get(effect.kind, "16.3.8" if effect.source.is_kraver else "23.5.5")
        game.record(Flow.JOINS_CHAIN("27.2.3", own, effect=effect))
    own_text = triggers.own_watchers(effect.source) if happening is Happening.PLAYED else []
    watchers = triggers.watchers(game, happening) + own_text
    triggers.notice(game, happening, effect.source, watchers=watchers)
    interrupted = any(other not in held for other in triggers.held(game))
    triggers.process(game, held, "28.3.3" + (" 13.3.1(6)" if happening is Happening.PLAYED else ""))
    if interrupted:
        game.record(Flow.RESUMES("28.8.6", effect=effect))


def follow_through(game: Game, effect: Effect) -> None:
    """Open the window of an effect declared outside one, and resolve it. A response waits."""
    if effect.response:
        return
    own = "16.3.8" if effect.source.is_kraver else "23.5.5"
    if not effect.negated:
        windows.open_for(game, effect, _OPENS_WINDOW.get(effect.kind, f"27.2.1(3) {own}"))
    conclude(game, effect, "24.2.1" if effect.kind is Kind.ACTION else "")


def conclude(game: Game, effect: Effect, rules: str) -> None:
    """Resolve a declared effect, then do what its kind requires of its card."""
    card = effect.source
    played = effect.kind in (Kind.ACTION, Kind.WHISPER)
    if played and card.became and not effect.controller.lost:
        game.record(Aside.LEFT_THE_HAND("13.3.3 13.3.1(7)", card=card))
    else:
        resolution.resolve(game, effect, rules)
    game.stack.remove(effect)
    if card.became:
        return
    if effect.kind is Kind.GAMMA:
        card.flipped = True
        rules = "26.2.7 26.2.2" if effect.negated else "26.2.2 26.2.5"
        game.record(Change.FLIPPED(rules, card=card))
    elif effect.kind is Kind.WHISPER and not effect.negated:
        _bury_whisper(game, effect)
    elif played:
        failed = "25.4.2" if effect.kind is Kind.WHISPER else "24.3.2"
        zones.move(game, card, Zone.DISCARD)
        if effect.negated:
            game.record(Aside.DISCARDED_UNRESOLVED(failed, "13.3.3", card=card))
        else:
            lasts = any(isinstance(part, Apply | Control | Later) for part in parts_of(effect.then))
            game.record(Flow.DISCARDED_AFTER("24.3.1", "" if lasts else "28.7.2", card=card))


def _bury_whisper(game: Game, effect: Effect) -> None:
    card = effect.source
    if not zones.remove(game, [card], Removal.SPENT, "25.4.1 25.1.5 25.1.6") and not card.became:
        zones.move(game, card, Zone.DISCARD)
        game.record(Flow.DISCARDED_AFTER("25.1.4 24.3.1", card=card))
