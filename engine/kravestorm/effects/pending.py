"""Verbs that act on pending events, or make new ones. actions/ has `play` and `activate`."""

from engine.kernel import CannotRule, Note, Number, parts_of
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Why
from engine.kravestorm.queries import explanations, matching, targets, values
from engine.kravestorm.rules import resolution, triggers, windows
from engine.kravestorm.state import (
    Attack,
    Effect,
    EffectKind,
    Game,
    GameObject,
    PendingEvent,
    Player,
    Thing,
    capital_for,
    kind_of,
    player_of,
)
from engine.kravestorm.vocabulary import (
    CardType,
    Decree,
    Do,
    EthosText,
    Happening,
    Kind,
    Mode,
    Named,
    Noun,
    Phrase,
    Verb,
    is_target,
    object_kinds,
)
from engine.kravestorm.vocabulary.trees import Retarget


@performs(Verb.NEGATE)
def negate(game: Game, effect: Effect, text: Do) -> int:
    events = subjects.events(game, effect, text, object_kinds.EVENT)
    return sum(negate_event(game, event, bool(text.overriding)) for event in events)


def negate_event(game: Game, event: PendingEvent, overriding: bool = False) -> bool:
    decree = Decree.CANNOT_BE_NEGATED
    explanations.explain_lack(game, event.source, decree)
    reasons = values.forbidden(game, event, decree) or values.forbidden(game, event.source, decree)
    if reasons and not overriding:
        game.record(Aside.NOT_NEGATED(event=event, reasons=reasons))
        return False
    event.negated = True
    game.record(Change.NEGATES("3.5.19 29.3.3(negate)", event=event))
    triggers.notice(game, Happening.NEGATED, event)
    return True


@performs(Verb.COPY, Verb.COPY_ANEW)
def copy(game: Game, effect: Effect, text: Do) -> int:
    things = subjects.fitting(game, effect, text.subject, text.verb, object_kinds.ANYTHING)
    originals = [_pending_for(game, effect, thing) for thing in things]
    if any(isinstance(thing, GameObject) and thing.is_unknown for thing in originals):
        raise CannotRule(f"{effect} copies an unknown card. Name it on the board.")
    originals = subjects.of_kind(game, originals, Verb.COPY, Kind.EFFECT | Kind.ONE_TIME_CARD)
    copied = 0
    for original in subjects.in_order(game, effect, originals, Verb.COPY):
        if isinstance(original, Effect):
            duplicate = _copy_of_effect(game, effect, original, text.verb is Verb.COPY_ANEW)
        else:
            assert isinstance(original, GameObject)
            duplicate = _copy_of_card(game, effect, original)
        if duplicate is None:
            continue
        if duplicate.source.definition.type in (CardType.ACTION, CardType.WHISPER):
            duplicate.chosen[Named.THIS] = ()  # A copy has no card of its own to bury or return.
        copied += 1
        with game.pending(duplicate):
            resolution.resolve(game, duplicate, "3.5.6")
    return copied


def _pending_for(game: Game, effect: Effect, thing: Thing) -> Thing:
    """A card that is being played or activated stands for that effect."""
    for event in reversed(subjects.others_pending(game, effect)):
        if isinstance(event, Effect) and event.was_declared and event.source is capital_for(thing):
            return event
    return thing


def _copy_of_effect(game: Game, effect: Effect, original: Effect, anew: bool) -> Effect | None:
    duplicate = original.derive(EffectKind.COPY, effect.controller, original.then)
    if not anew or not _aims(original):
        game.record(Gap.COPY("3.5.6", effect=original, player=effect.controller))
        return duplicate
    game.record(
        Gap.COPY_WITH_NEW_TARGETS("3.5.6 13.3.2", effect=original, player=effect.controller)
    )
    kept, duplicate.divisions = dict(duplicate.chosen), {}
    if targets.objections(game, duplicate):
        duplicate.chosen, duplicate.divisions = kept, original.divisions
    else:
        targets.choose(game, duplicate)
    return duplicate


def _copy_of_card(game: Game, effect: Effect, card: GameObject) -> Effect | None:
    player = effect.controller
    card.definition.require_read()
    game.record(Gap.COPIED_CARD("3.5.6", card=card, player=player))
    boxes = {
        mode.number: Effect(EffectKind.COPY, card, player, mode.then)
        for mode in card.definition.text(Mode)
    }
    for box in boxes.values():
        box.x = 0 if card.definition.has_x else None
    against = {number: targets.objections(game, box) for number, box in boxes.items()}
    if not (legal := [number for number in boxes if not against[number]]):
        for number, reasons in against.items():
            game.record(Aside.NOT_PENDING(effect=boxes[number], reasons=reasons))
        return None
    decision = Number(player, Ask.MODE("25.2.5", card=card), legal)
    decision.texts = {number: box.then for number, box in boxes.items()}
    number = game.ask(decision) if len(boxes) > 1 else legal[0]
    if len(boxes) > 1:
        game.record(Flow.MODE("25.2.5", mode=number))
    targets.choose(game, boxes[number])
    return boxes[number]


@performs(Verb.OPEN_WINDOW)
def open_window(game: Game, effect: Effect, text: Do) -> int:
    windows.open_for(game, effect, "27.2.1(6) 28.1.4")
    return 1


@performs(Verb.TRIGGER)
def trigger(game: Game, effect: Effect, text: Do) -> int:
    count = 0
    for kraver in subjects.cards(game, effect, text.subject, text.verb, Kind.KRAVER):
        if not values.texts(game, kraver, EthosText):
            game.record(Aside.NO_ETHOS_TO_TRIGGER("3.5.30 16.1.7", card=kraver))
        for ethos in values.texts(game, kraver, EthosText):
            game.record(Flow.MADE_TO_TRIGGER("3.5.30", card=kraver, category=ethos.category))
            count += triggers.trigger_ethos(game, kraver, ethos, values.inactive(game, kraver))
    return count


# Changing a target (13.3.2, 17.2.3)


def _aims(effect: Effect) -> list[tuple[Phrase, Thing]]:
    """Each of its targets, with the phrase that it is for."""
    phrases = (p for p in parts_of(effect.then) if isinstance(p, Phrase) and is_target(p))
    return [(p, thing) for p in dict.fromkeys(phrases) for thing in effect.chosen.get(p, ())]


@performs(Retarget)
def retarget(game: Game, effect: Effect, text: Retarget) -> int:
    events = subjects.events(game, effect, text, Kind.EFFECT | Kind.ATTACK)
    changed = 0
    for event in events:
        if isinstance(event, Attack):
            changed += _change_defender(game, effect, text, event)
        elif isinstance(event, Effect):
            changed += _change_target(game, effect, text, event)
    return changed


def _offered(game: Game, effect: Effect, text: Retarget, otherwise: list[Thing]) -> list[Thing]:
    return matching.matching(game, effect, text.to) if text.to else otherwise


def _new_aim(game: Game, effect: Effect, text: Retarget, event: Thing, legal: list[Thing]) -> Thing:
    (new,) = game.pick(effect.controller, Ask.NEW_TARGET("13.3.2", event=event), legal)
    effect.bind(text.to, (new,))
    return new


def _change_defender(game: Game, effect: Effect, text: Retarget, attack: Attack) -> bool:
    opponents: list[Thing] = list(game.opponents(attack.controller))
    offered = dict.fromkeys(map(player_of, _offered(game, effect, text, opponents)))
    why_not = {player: _cannot_defend(game, attack, player) for player in offered}
    if not (legal := [player for player in offered if not why_not[player]]):
        reasons = [why for whys in why_not.values() for why in whys]
        reasons = reasons or [Why.NO_OTHER_TARGET("17.1.4")]
        game.record(Aside.KEEPS_TARGET("17.2.3", event=attack, reasons=reasons))
        return False
    old, new = attack.defender, player_of(_new_aim(game, effect, text, attack, list(legal)))
    attack.defender, attack.split = new, None
    game.record(Change.RETARGETED("17.2.3", event=attack, old=old, new=new))
    return True


def _cannot_defend(game: Game, attack: Attack, player: Player) -> list[Note]:
    if attack.assigning:
        return [Why.DAMAGE_HAS_BEGUN("17.3.1")]
    if player is attack.defender:
        return [Why.ALREADY_THE_TARGET("2.2", thing=player)]
    if player is attack.controller:
        return [Why.NOT_AN_OPPONENT("17.1.5")]
    return [
        why
        for attacker in (attack.source, attack.controller.capital)
        for why in values.forbidden(game, attacker, Decree.CANNOT_ATTACK, by=player.capital)
        if not values.decreed(game, attacker, Decree.CANNOT_ATTACK)
    ]


def _change_target(game: Game, effect: Effect, text: Retarget, event: Effect) -> bool:
    """One of its targets becomes another that is legal for it, as its own controller sees it."""
    ways: dict[tuple[Phrase, Thing], list[Thing]] = {}
    reasons: list[Note] = []
    for phrase, old in _aims(event):
        offered = _offered(game, effect, text, matching.candidates(game, event, phrase)[0])
        why_not = {new: _cannot_be_aim(game, event, phrase, new) for new in _as(phrase, offered)}
        reasons += [why for whys in why_not.values() for why in whys] if text.to else []
        if legal := [new for new, whys in why_not.items() if not whys]:
            ways[phrase, old] = legal
    if not ways:
        reasons = reasons or [Why.NO_OTHER_TARGET("29.3.1")]
        game.record(Aside.KEEPS_TARGET("13.3.2 2.2", event=event, reasons=reasons))
        return False
    olds = list(dict.fromkeys(old for _, old in ways))
    if len(olds) > 1:
        olds = list(game.pick(effect.controller, Ask.OLD_TARGET("13.3.2", event=event), olds))
    phrase, old = next(way for way in ways if way[1] is olds[0])
    _aim_at(game, event, phrase, old, _new_aim(game, effect, text, event, ways[phrase, old]))
    return True


def _as(phrase: Phrase, things: list[Thing]) -> list[Thing]:
    """A player and their Capital stand for each other, as the phrase needs."""
    wants_player = phrase.noun in (Noun.PLAYER, Noun.OPPONENT)
    if not wants_player:
        return [capital_for(thing) for thing in things]
    return [player_of(t) if kind_of(t) is Kind.CAPITAL else t for t in things]


def _cannot_be_aim(game: Game, event: Effect, phrase: Phrase, thing: Thing) -> list[Note]:
    if thing in event.chosen[phrase]:
        return [Why.ALREADY_THE_TARGET("29.3.1", thing=thing)]
    if isinstance(thing, Effect) and (thing is event or thing.resolving):
        return [Why.GONE("29.3.1 28.1.7", thing=thing)]
    return targets.illegal(game, event, phrase, thing)


def _aim_at(game: Game, event: Effect, phrase: Phrase, old: Thing, new: Thing) -> None:
    event.chosen[phrase] = tuple(new if thing is old else thing for thing in event.chosen[phrase])
    if phrase.label in event.labelled:
        event.bind(phrase, event.chosen[phrase])
    if isinstance(heir := capital_for(new), GameObject):  # It has the old one's share of damage.
        event.divisions = {
            text: {heir if card is capital_for(old) else card: n for card, n in shares.items()}
            if text.subject is phrase
            else shares
            for text, shares in event.divisions.items()
        }
    game.record(Change.RETARGETED("13.3.2 29.3.1", event=event, old=old, new=new))
    with game.acting(event):
        triggers.notice(game, Happening.TARGETED, new)
