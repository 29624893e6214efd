"""Moving a card from one zone to another (chapter 9), and all that can stop or change that."""

from collections.abc import Callable, Sequence
from enum import Enum

from engine.kernel import Event, Note
from engine.kravestorm import vocabulary as v
from engine.kravestorm.events import Aside, Change, Flow, Gap, Question, Why
from engine.kravestorm.queries import explanations, legality, occurrences, stats, values
from engine.kravestorm.rules import garrison, replacements, triggers
from engine.kravestorm.state import Game, GameObject, Occurrence, Player, Replacing, Watcher
from engine.kravestorm.vocabulary import KIT_NEKTHERIES, Decree, Happening, Keyword, Stat, Zone


class Removal(Enum):
    """The ways in which a card can leave its zone."""

    DESTROYED = (Zone.DISCARD, Happening.DESTROYED, Decree.CANNOT_BE_DESTROYED, Change.DESTROYED)
    BURIED = (Zone.BURIED, Happening.BURIED, Decree.CANNOT_BE_BURIED, Change.BURIED)
    #: A Whisper's burial once it has resolved, which goes without saying.
    SPENT = (Zone.BURIED, Happening.BURIED, Decree.CANNOT_BE_BURIED, Flow.BURIED_AFTER)
    RETURNED = (Zone.HAND, Happening.RETURNED, Decree.CANNOT_BE_RETURNED, Change.RETURNED)
    #: Put into the Discard Pile without being destroyed.
    DISCARDED = (Zone.DISCARD, None, None, Change.MOVED)
    FOUND = (Zone.HAND, None, None, Change.MOVED)
    TO_DECK = (Zone.DECK, None, None, Change.MOVED)
    REMOVED = (Zone.GONE, None, None, Change.REMOVED)

    def __init__(
        self, zone: Zone, happening: Happening | None, decree: Decree | None, event: Event
    ) -> None:
        self.zone = zone
        self.happening = happening
        self.decree = decree
        self.event = event


#: The way of leaving for each verb, and for a move to each zone.
REMOVALS: dict[v.Verb | Zone, Removal] = {
    v.Verb.DESTROY: Removal.DESTROYED,
    v.Verb.BURY: Removal.BURIED,
    v.Verb.RETURN: Removal.RETURNED,
    v.Verb.REMOVE: Removal.REMOVED,
    v.Verb.DISCARD: Removal.DISCARDED,
    Zone.HAND: Removal.RETURNED,
    Zone.DECK: Removal.TO_DECK,
    Zone.DISCARD: Removal.DISCARDED,
    Zone.BURIED: Removal.BURIED,
}


def move(game: Game, card: GameObject, zone: Zone, controller: Player | None = None) -> GameObject:
    """Make a card a new object at the end of a zone: its owner's, unless it is entering play."""
    if card.in_play:
        stats.remember(game, card)
        card.card.has_been_in_play = True
    game.needs_full_check = True
    card.controller.zones[card.zone].remove(card)
    new = card.became = card.card.now = GameObject(card.card, zone, controller or card.card.owner)
    new.controller.zones[zone].append(new)
    new.since = len(game.trace.steps) + 1
    return new


def fill_hp(game: Game, card: GameObject) -> None:
    if card.has_hp or card.is_kraver:
        card.hp = card.last_maximum = stats.current(game, card, Stat.MAX_HP)


def _bears_its_effect(card: GameObject, source: GameObject) -> bool:
    return any(effect.open_ended and effect.view.source is source for effect in card.lasting)


def note_departure(game: Game, card: GameObject, zone: Zone) -> None:
    """Say what a card that has just left play loses, and whose zone it has gone to."""
    owner = card.card.owner
    if owner is not card.controller and zone is not Zone.GONE:
        game.record(Aside.TO_OWNER("9.1.7 29.3.5", card=card, owner=owner, zone=zone))
    outlasting = [other.now for other in game.cards if _bears_its_effect(other.now, card)]
    if outlasting:
        game.record(Gap.NO_DURATION("28.4.2 28.7.2", card=card, cards=outlasting))
    if not card.is_as_new and zone in (Zone.HAND, Zone.DECK):
        game.record(Flow.FORGETS("9.1.4", "9.9.1" if card.lasting else "", card=card))


def cannot_leave(
    game: Game, card: GameObject, removal: Removal, *, overriding: bool = False
) -> list[Note]:
    """Why a card cannot leave in this way. `overriding` is card text that beats a "cannot"."""
    if card.zone is Zone.BURIED:
        return legality.buried(card)
    if card.is_capital:
        return [Why.CAPITAL_STAYS("9.5.3")]
    if overriding:
        return []
    if card.definition.type in KIT_NEKTHERIES:
        return [Why.KIT_STAYS("22.2.7 22.5.1" if card.is_alpha else "22.2.7", card=card)]
    reasons = values.forbidden(game, card, removal.decree) if removal.decree else []
    return reasons if card.hp_loss and card.hp_loss.by_attack else reasons + stubborn(game, card)


def stubborn(game: Game, card: GameObject) -> list[Note]:
    if card.zone is not Zone.GARRISON or not values.has(game, card, Keyword.STUBBORN):
        return []
    return [Why.STUBBORN("15.12.1 15.12.3", garrison.despite_status(card), card=card)]


def about_to_leave(game: Game, card: GameObject, removal: Removal | None) -> list[Occurrence]:
    """The event under each of its descriptions, for a replacement."""
    kinds = [removal.happening] if removal and removal.happening else []
    kinds += [Happening.LEAVES] if card.in_play else []
    return [] if card.controller.lost else [occurrences.now(game, kind, card) for kind in kinds]


def remove(
    game: Game,
    cards: Sequence[GameObject],
    removal: Removal,
    rules: str | Callable[[GameObject], str],
    *,
    overriding: bool = False,
) -> list[GameObject]:
    """Have cards leave in one way at the same moment, and return those that did."""
    # All is settled before anything moves, so that a card that leaves still protects the others.
    leaving: list[GameObject] = []
    replaced: list[Replacing] = []
    for card in cards:
        if instead := replacements.find(game, about_to_leave(game, card, removal)):
            replaced.append(instead)
        elif reasons := cannot_leave(game, card, removal, overriding=overriding):
            game.record(Aside.STAYS(card=card, reasons=reasons))
        else:
            by_effect = not (card.hp_loss and card.hp_loss.by_attack)
            explanations.explain_lack(
                game, card, removal.decree, Keyword.STUBBORN if by_effect else None
            )
            if overriding and cannot_leave(game, card, removal):
                game.record(Aside.OVERRIDES("2.2.1 2.1", card=card))
            leaving.append(card)
    watchers = triggers.watchers(game)
    for card in leaving:
        if card.in_play:
            stats.remember(game, card)

    def go_on(card: GameObject, _: int) -> None:
        if not card.became:
            leaving.extend(remove(game, [card], removal, rules, overriding=overriding))

    for instead in replacements.in_turn(game, replaced):
        replacements.apply(game, instead, go_on, "28.6.1" if len(cards) > 1 else "")
    # An Upgrade leaves before its host; otherwise it would only follow the host out.
    for card in sorted(leaving, key=lambda card: card.host is None):
        if card.became is None:
            _leave(game, card, removal, rules if isinstance(rules, str) else rules(card), watchers)
    return leaving


def _leave(
    game: Game, card: GameObject, removal: Removal, rules: str, watchers: list[Watcher]
) -> None:
    was_in_play = card.in_play
    standing = was_in_play and values.texts(game, card, v.Continuous) and card.is_ready
    upgrades = game.upgrades_on(card)
    if card in card.controller.garrison[1:-1]:
        rules += " 21.4.2"
    move(game, card, removal.zone)
    game.record(removal.event(rules, card=card, owner=card.card.owner, zone=removal.zone))
    if was_in_play:
        note_departure(game, card, removal.zone)
        triggers.notice(game, Happening.LEAVES, card, seen_by=watchers)
    if standing:
        game.record(Flow.TEXT_ENDS("28.4.3 28.4.2", card=card))
    if removal.happening:
        triggers.notice(game, removal.happening, card, seen_by=watchers)
    for upgrade in upgrades:
        _follow(game, upgrade, card, removal, watchers)
    for gone in (card, *upgrades):
        _cease_if_a_copy(game, gone.card.now)


def _cease_if_a_copy(game: Game, card: GameObject) -> None:
    is_astray = card.card.is_copy and card.zone not in (*v.IN_PLAY, Zone.GONE)
    if is_astray and not game.reads_otherwise(Question.COPY_OUT_OF_PLAY):
        move(game, card, Zone.GONE)
        game.record(Aside.COPY_CEASES("3.5.6 1.5", card=card, zone=card.zone))


def _follow(
    game: Game, upgrade: GameObject, host: GameObject, removal: Removal, watchers: list[Watcher]
) -> None:
    def go_on(*_: object) -> None:
        _follow(game, upgrade, host, removal, watchers)

    shared = removal if removal.happening in (Happening.BURIED, Happening.RETURNED) else None
    if upgrade.became or replacements.replaced(game, about_to_leave(game, upgrade, shared), go_on):
        return
    move(game, upgrade, removal.zone)
    owner = upgrade.card.owner
    rules = "21.4.4 21.4.3 23.3.3 9.1.6"
    game.record(Change.FOLLOWS(rules, card=upgrade, host=host, owner=owner, zone=removal.zone))
    triggers.notice(game, Happening.LEAVES, upgrade, seen_by=watchers)
    if shared and removal.happening:
        triggers.notice(game, removal.happening, upgrade, seen_by=watchers)
