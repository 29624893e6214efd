"""Instructions that govern others: one after another, `may`, `either`, `if` and `with X`."""

from collections.abc import Hashable
from functools import partial

from engine.kernel import IllegalAnswer, Modes, Note, Undetermined
from engine.kravestorm import state
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import delayed, paying, subjects
from engine.kravestorm.effects.dispatch import perform_and_check, performs
from engine.kravestorm.events import Ask, Flow, Gap, Question, Why
from engine.kravestorm.queries import amounts, matching, selection
from engine.kravestorm.rules import deck_and_hand, game_end
from engine.kravestorm.state import Effect, EffectKind, Game, Player
from engine.kravestorm.vocabulary import Named, Verb


@state.performing.register
def _in_sequence(group: v.Group, game: Game, effect: Effect) -> None:
    """In the order written (28.1.3). Only a group that is `at once` counts as one instruction."""
    if group.at_once:
        perform_and_check(group, game, effect)
        return
    landmark = game.decider.landmark()
    # A replacement puts off the game-state checks, but a loss cannot wait (4.1.1).
    may_lose = game.replacing and not any(map(game_end.is_losing, game.remaining))
    skipped = False
    for place, part in enumerate(group.parts):
        if place and may_lose:
            game_end.check_losses(game)
        if effect.negated or effect.controller.lost:
            return
        if place and not game.at_once_depth:
            game.decider.rejoin(landmark, partial(_progress, game, place, skipped))
        delayed.perform_before(game, effect, part, group.parts[place + 1 :])
        skipped |= not effect.did and isinstance(part, v.Payable | v.Costs)
    effect.fell_short |= skipped


def _progress(game: Game, place: int, skipped: bool) -> Hashable:
    return (place, skipped, game.state_key())


@performs(v.Nothing)
def nothing(game: Game, effect: Effect, text: v.Nothing) -> int:
    game.record(Flow.NOTHING_HAPPENS("28.1.3"))
    return 0


@performs(v.Let)
def with_x(game: Game, effect: Effect, text: v.Let) -> int:
    outer = effect.x
    try:
        effect.x = subjects.how_much(game, effect, text.amount)
        game.record(Flow.X("29.3.3(x)", x=effect.x))
    except Undetermined:
        effect.x = None  # Only the instructions that need it are skipped, and each says so.
    game.perform(effect, text.then)
    effect.x = outer
    return effect.did


@performs(v.May)
def may(game: Game, effect: Effect, text: v.May) -> int:
    agrees = _agrees(game, effect, effect.controller)
    if agrees:
        game.perform(effect, text.then)
    else:
        effect.pass_over(text)
    return 1 if agrees and effect.did else 0


@performs(v.TheyMay)
def they_may(game: Game, effect: Effect, text: v.TheyMay) -> int:
    if not (player := subjects.one_player(game, effect, text.player, "decide")):
        return 0
    if isinstance(text.then, v.Costs):
        return paying.offer(game, effect, player, text.then)
    if not _agrees(game, effect, player):
        return 0
    game.perform(effect, text.then)
    return effect.did


def _agrees(game: Game, effect: Effect, player: Player) -> bool:
    game.decisions += 1
    agrees = game.may(player, Ask.MAY("29.3.3(may)", effect=effect))
    rules = "29.3.3(may) 31.4.2" if effect.repeats else "29.3.3(may)"
    game.record((Flow.AGREES if agrees else Flow.DECLINES)(rules, player=player))
    return agrees


@performs(v.Either)
def either(game: Game, effect: Effect, text: v.Either) -> int:
    if not (player := subjects.one_player(game, effect, text.player, "choose")):
        return 0
    numbers = range(1, len(text.options) + 1)
    idle = [n for n in numbers if _is_idle(game, effect, text.options[n - 1])]
    if idle and (len(idle) == len(numbers) or game.reads_otherwise(Question.IMPOSSIBLE_OPTION)):
        idle = []

    def objections(answer: tuple[int, ...]) -> list[Note]:
        if len(answer) != 1 or answer[0] not in numbers:
            return [IllegalAnswer.NUMBER("28.1.1", allowed=f"1 to {len(numbers)}")]
        return [Why.OPTION_IMPOSSIBLE("2.2 31.1.2", mode=answer[0])] if answer[0] in idle else []

    legal = [(number,) for number in numbers if number not in idle]
    if len(legal) > 1:
        game.decisions += 1
    about = Ask.OPTION("28.1.1", effect=effect)
    (number,) = game.ask(Modes(player, about, text.options, legal, objections))
    game.record(Flow.OPTION("28.1.3", "31.1.2" if idle else "", player=player, mode=number))
    for passed_over in text.options[: number - 1]:  # A later option's `it` may be its target.
        effect.it = effect.chosen.get(getattr(passed_over, "subject", Named.IT), effect.it)
    game.perform(effect, text.options[number - 1])
    return effect.did


def _is_idle(game: Game, effect: Effect, text: v.Instruction) -> bool:
    """Whether an option plainly cannot be carried out, having no card to act on."""
    if isinstance(text, v.Costs):
        return not paying.can_pay(game, effect, effect.controller, text)
    subject = getattr(text, "subject", None)
    if isinstance(text, v.Do) and text.verb is Verb.DISCARD and not text.discards_its_subject:
        if isinstance(subject, v.Phrase) and subject not in effect.chosen:
            return False
        players = map(state.player_of, matching.matching(game, effect, text.subject))
        return not any(deck_and_hand.spare_cards(game, player) for player in players)
    if not isinstance(subject, v.Phrase) or not isinstance(text, v.Payable | v.Deploy):
        return False
    if subject in effect.chosen:
        return not effect.chosen[subject]
    hidden = subject.quantifier is v.Quantifier.TOP or subject.zone is v.Zone.DECK
    if hidden or subject.up_to:
        return False
    found, unknown = matching.candidates(game, effect, subject)
    return not unknown and not any(selection.can_be_taken(game, None, thing) for thing in found)


@performs(v.If)
def conditionally(game: Game, effect: Effect, text: v.If) -> int:
    """With no condition, it is `if you do`."""
    holds = amounts.holds(game, effect, text.condition) if text.condition else effect.did
    if holds and not text.condition and effect.fell_short:
        game.record(Gap.PARTLY_DONE("28.2.6", effect=effect))
        holds = False
    elif not holds and not text.condition and effect.replaced:
        game.record(Gap.REPLACED_NOT_DONE("28.5.1 28.5.3", effect=effect))
    was_triggered = effect.kind in (EffectKind.TRIGGERED, EffectKind.DEPLOYMENT_ETHOS)
    whole_trigger = was_triggered and text is effect.then
    event = Flow.CONDITION_HOLDS if holds else Flow.CONDITION_FAILS
    game.record(event("28.3.7" if whole_trigger else "28.1.3", effect=effect))
    chosen = text.then if holds else text.otherwise
    if chosen:
        game.perform(effect, chosen)
    else:
        effect.pass_over(text)
    return chosen is not None and effect.did
