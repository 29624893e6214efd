"""Replacement effects (28.5)."""

from engine.kernel import Order, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Ask, Flow
from engine.kravestorm.queries import matching, targets, values
from engine.kravestorm.state import Card, Effect, EffectKind, Game, GameObject, Player
from engine.kravestorm.vocabulary import Happening, Named, Noun

#: Stands for Martyr among the replacements that the active player orders.
_MARTYR = v.Replacement(v.When(Happening.DESTROYED), v.Group(()))
_OF_PLAYERS = (Noun.PLAYER, Noun.OPPONENT, Noun.CAPITAL)


class _Replacing(Effect):
    #: This replacement, then the others for the same event, as far as they have been ordered.
    order: list[tuple[Card, v.Replacement]]


def applicable(
    game: Game, happening: Happening, subject: GameObject | Player, *, explain: bool = False
) -> list[_Replacing]:
    used = [order[0] for order in game.replacing]
    found = []
    for source, ability in values.abilities(game, v.Replacement):
        if ability.when.happening is not happening:
            continue
        effect = _effect(source, ability)
        if not matching.concerns(game, effect, ability.when.subject, subject):
            continue
        effect.it = (subject,)
        why = values.inactive(game, source, ability)
        if (source.card, ability) in used:
            skipped = Flow.REPLACES_ONCE("28.5.6", effect=effect)
        elif reasons := [why] if why else targets.objections(game, effect):
            skipped = Aside.DOES_NOT_REPLACE(effect=effect, reasons=reasons)
        else:
            found.append(effect)
            continue
        if explain:
            game.record(skipped)
    return found


def _effect(source: GameObject, ability: v.Replacement) -> _Replacing:
    effect = _Replacing(EffectKind.REPLACEMENT, source, source.controller, ability.then)
    effect.order = [(source.card, ability)]
    return effect


def find(
    game: Game,
    happening: Happening,
    subject: GameObject | Player,
    amount: int | None = None,
    *,
    martyr: bool = False,
) -> Effect | None:
    """The effect that replaces an event. With `martyr`, None means that Martyr goes first."""
    found = applicable(game, happening, subject, explain=True)
    if not found:
        return None
    if martyr and isinstance(subject, GameObject):
        found.append(_effect(subject, _MARTYR))
    first, *rest = _in_order(game, found, happening, subject)
    first.that_much = amount
    first.order += [effect.order[0] for effect in rest]
    return None if first.then is _MARTYR.then else first


def replaced(game: Game, happening: Happening, subject: GameObject | Player, amount: int) -> bool:
    """Apply the effect that replaces an event, and say whether there was one."""
    if instead := find(game, happening, subject, amount):
        apply(game, instead)
    return instead is not None


def _in_order(
    game: Game, found: list[_Replacing], happening: Happening, subject: GameObject | Player
) -> list[_Replacing]:
    chosen_before = game.replacing[-1][1:] if game.replacing else []
    ordered = [e for key in chosen_before for e in found if e.order[0] == key]
    if ordered or len(found) == 1:
        return ordered or found
    about = Ask.REPLACEMENT("28.5.4", subject=subject, happening=happening)
    ordered = list(game.ask(Order(game.orderer, about, found)))
    game.record(Aside.REPLACEMENT_FIRST("28.5.4 28.5.5", player=game.orderer, effect=ordered[0]))
    return ordered


def in_turn(game: Game, replacing: list[Effect]) -> list[Effect]:
    """The replacements of events that happen together, ordered if one could affect another."""
    words = (word for effect in replacing for word in parts_of(effect.then))
    if not any(word is Named.THIS or isinstance(word, v.Phrase | v.If | v.Costs) for word in words):
        return replacing
    subjects = {effect.it[0]: effect for effect in replacing}
    about = Ask.REPLACED_FIRST("28.6.6 28.6.1")
    # Taking them all as alike leaves one order to try, and a script free to give any.
    alike = (lambda _: 0) if _treats_all_alike(replacing) else id
    return [subjects[subject] for subject in game.order(game.orderer, about, list(subjects), alike)]


def _treats_all_alike(replacing: list[Effect]) -> bool:
    """Whether all come from one ability, on a card not affected, that treats each card alike."""
    first = replacing[0]
    if any((e.source, e.then) != (first.source, first.then) for e in replacing):
        return False
    words = parts_of(first.then)
    return all(first.source is not effect.it[0] for effect in replacing) and not any(
        isinstance(word, v.If | v.Costs | v.ValueOf | v.Deploy | v.Move)
        or (isinstance(word, v.Phrase) and word.noun not in _OF_PLAYERS)
        for word in words
    )


def apply(game: Game, effect: Effect, rules: str = "") -> None:
    assert isinstance(effect, _Replacing)
    happening = effect.order[0][1].when.happening
    rules = f"28.5.3 28.5.1 {rules} {'28.5.5' if game.replacing else ''}"
    note = Aside.REPLACED(rules, effect=effect, subject=effect.it[0], happening=happening)
    game.replacing.append(effect.order)
    game.being_replaced.append(effect.it[0])
    with game.under(note), game.at_once():
        targets.choose(game, effect)
        game.carry_out(effect)
    game.replacing.pop()
    game.being_replaced.pop()
