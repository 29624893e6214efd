"""Verbs that move or turn a card."""

from itertools import dropwhile, takewhile

from engine.kernel import Number, parts_of
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap
from engine.kravestorm.queries import explanations, matching, values
from engine.kravestorm.rules import (
    Removal,
    deck_and_hand,
    entering,
    garrison,
    status,
    triggers,
    zones,
)
from engine.kravestorm.state import Effect, Game, GameObject, Player, player_of
from engine.kravestorm.vocabulary import Happening, Kind, Position, Zone, object_kinds

_RULES = {
    v.Verb.DESTROY: "3.5.9",
    v.Verb.BURY: "3.5.3 29.2(bury) 9.8.2",
    v.Verb.RETURN: "3.5.27",
    v.Verb.REMOVE: "3.5.25",
}
_DONE_TO_CARDS = (
    *(Happening.BURIED, Happening.DESTROYED, Happening.RETURNED),
    *(Happening.EXHAUSTED, Happening.READIED),
)
#: More cards than this have too many orders to try, for each of several Decks.
_MOST_ORDERED = 3


@performs(*_RULES)
def remove(game: Game, effect: Effect, text: v.Do) -> int:
    removal, rules = zones.REMOVALS[text.verb], _RULES[text.verb]
    wanted = object_kinds.IN_PLAY if removal is Removal.DESTROYED else object_kinds.CARD
    found = _to_be_moved(game, effect, text.subject, text.verb, wanted)
    # A card that is being played is in the Hand only for the purposes of the rules (13.3.5).
    cards = [card for card in found if card.zone is not removal.zone or card.pending]
    if there := [card for card in found if card not in cards]:
        game.record(Aside.ALREADY_THERE("2.2", cards=there, zone=removal.zone))
    effect.saw_move += tuple(cards)
    _note_who_does_it(game, effect, text.subject, cards)
    moved = zones.remove(game, cards, removal, rules, overriding=bool(text.overriding))
    _note_owners(game, effect, moved, text.whose)
    return len(moved)


def _note_who_does_it(
    game: Game, effect: Effect, selector: v.Selector, cards: list[GameObject]
) -> None:
    """“Target opponent buries a Kraver” may make it their deed, which `by you` would not see."""
    if all(card.controller is effect.controller for card in cards):
        return
    phrases = (part for part in parts_of(effect.then) if isinstance(part, v.Phrase))
    if not any(_is_same(each, selector) and (each.chooser or each.whose) for each in phrases):
        return
    texts = tuple(text for of_a_kind in game.texts.values() for _, text in of_a_kind)
    events = (part for part in parts_of(texts) if isinstance(part, v.When))
    if any(when.by and when.happening in _DONE_TO_CARDS for when in events):
        game.record(Gap.WHO_DOES_IT("3.5.3 3.5.9", player=effect.controller))


def _to_be_moved(
    game: Game, effect: Effect, selector: v.Selector, verb: str, wanted: Kind
) -> list[GameObject]:
    """An Action or Whisper that is negated goes where the text says (24.3.2, 25.4.2)."""
    meant = matching.matching(game, effect, selector) if not isinstance(selector, v.Phrase) else []
    negated = [
        thing.source
        for thing in meant
        if isinstance(thing, Effect) and thing.negated and thing.was_declared
        if thing.source.pending and not thing.source.became
    ]
    if negated and wanted is object_kinds.CARD:
        return negated
    return subjects.cards(game, effect, selector, verb, wanted)


@performs(v.Move)
def move(game: Game, effect: Effect, text: v.Move) -> int:
    cards = _to_be_moved(game, effect, text.subject, "move", object_kinds.CARD)
    staying = [card for card in cards if card.zone is text.zone and not card.pending]
    if staying and text.zone is not Zone.DECK:
        game.record(Aside.ALREADY_THERE("2.2", cards=staying, zone=text.zone))
    going = [card for card in cards if card not in staying]
    effect.saw_move += tuple(going)
    upgrades = {card: game.upgrades_on(card) for card in going}
    moved = _send(game, going, text.zone)
    _note_owners(game, effect, moved, text.whose)
    if text.zone is not Zone.DECK:
        return len(moved)
    following = [u for card in moved for u in upgrades[card] if u not in moved]
    if following:
        game.record(Gap.UPGRADES_TO_DECK("21.4.4 9.3.2", cards=following))
    there = (
        card.card.now for card in (*cards, *following) if card in (*staying, *moved, *following)
    )
    _place_in_decks(game, effect, text, [card for card in there if card.zone is Zone.DECK])
    return len(moved) + len(staying)


def _send(game: Game, cards: list[GameObject], zone: Zone) -> list[GameObject]:
    """A move that is what the rulebook defines as discarding or burning is that (3.5.4, 3.5.10)."""
    moved = []
    for player in game.remaining if zone is Zone.DISCARD else ():
        if held := [card for card in cards if card in player.hand and not card.pending]:
            deck_and_hand.discard(game, player, held)
        if top := list(takewhile(lambda card: card in cards and not card.shuffled, player.deck)):
            deck_and_hand.burn(game, player, len(top))
        moved += held + top
    rest = [card for card in cards if card not in moved]
    if taken := [card for card in rest if card.zone is Zone.DECK and zone is Zone.HAND]:
        moved += zones.remove(game, taken, Removal.FOUND, "3.5.18 9.1.3")
    rest = [card for card in rest if card not in taken]
    return moved + zones.remove(game, rest, zones.REMOVALS[zone], "3.5.18 9.1.3")


def _note_owners(
    game: Game, effect: Effect, moved: list[GameObject], whose: v.Selector | None
) -> None:
    """Say so where the text names one player's zone, and a card goes to its owner's."""
    if not whose:
        return
    named = [player_of(thing) for thing in matching.matching(game, effect, whose)]
    for card in moved:
        # If its owner is not its controller, the trace has said so already.
        if card.card.owner not in named and card.card.owner is card.controller and card.became:
            facts = {"owner": card.card.owner, "zone": card.became.zone}
            game.record(Aside.TO_OWNER("9.1.7 29.3.5", card=card, **facts))


def _place_in_decks(game: Game, effect: Effect, text: v.Move, cards: list[GameObject]) -> None:
    end = "bottom" if text.bottom else "top"
    for owner in game.players:
        own = [card for card in cards if card.controller is owner]
        at_random = text.random_order and len(own) > 1
        lot = game.new_series() if at_random else 0
        for card in own:
            card.shuffled, card.lot = at_random, lot
        if not at_random and not _is_shuffled_next(game, effect, text, owner):
            own = _top_first(game, effect, own)
        rest = [card for card in owner.deck if card not in own]
        owner.deck[:] = rest + own if text.bottom else own + rest
        if at_random:
            shown = deck_and_hand.counted(own)
            game.record(Flow.PLACED_AT_RANDOM("3.5.18 31.6.1", cards=shown, end=end))
            continue
        for card in own if text.bottom else reversed(own):
            game.record(Flow.PLACED_IN_DECK("3.5.18", card=card, end=end))


def _is_shuffled_next(game: Game, effect: Effect, text: v.Move, owner: Player) -> bool:
    parts = effect.then.parts if isinstance(effect.then, v.Group) else ()
    after = parts[parts.index(text) + 1 :] if text in parts else ()
    shuffle = next(dropwhile(lambda part: isinstance(part, v.Move), after), None)
    if not isinstance(shuffle, v.Do) or shuffle.verb is not v.Verb.SHUFFLE:
        return False
    return owner in matching.matching(game, effect, shuffle.subject)


def _top_first(game: Game, effect: Effect, cards: list[GameObject]) -> list[GameObject]:
    about = Ask.DECK_ORDER("3.5.18 9.3.2")
    if len(cards) <= _MOST_ORDERED:
        return game.order(effect.controller, about, cards, GameObject.face)
    # Taking them all as alike leaves one order to try, and a script free to give any.
    ordered = game.order(effect.controller, about, cards, lambda _: None)
    if ordered == cards and len(set(map(GameObject.face, cards))) > 1:
        game.record(Gap.DECK_ORDER("3.5.18 9.3.2", player=cards[0].controller))
    return ordered


@performs(v.Turn)
def turn(game: Game, effect: Effect, text: v.Turn) -> int:
    turned = 0
    cards = subjects.cards(game, effect, text.subject, v.verb_of(text), object_kinds.IN_PLAY)
    _note_who_does_it(game, effect, text.subject, cards)
    earlier = status.BeforeTurning(game, cards)
    overriding, named = bool(text.overriding), _statuses_named(effect, text)
    for card in cards:
        if not status.turn(
            game, card, text.position, earlier, overriding=overriding, instead_of=named
        ):
            continue
        turned += 1
        theirs = card.is_alpha and card.controller is not effect.controller
        if theirs and text.position is Position.EXHAUSTED:
            game.record(Aside.SABOTAGE("22.5.11", card=card))
    return turned


def _statuses_named(effect: Effect, text: v.Turn) -> list[Position]:
    """Those that the text asks of the very card that it turns: “If it is Wasted, Exhaust it”."""
    asked: list[object] = []
    for place in v.places(effect.then):
        piece = place.piece
        if isinstance(piece, v.Phrase) and _is_same(piece, text.subject):
            asked += piece.requirements
        elif isinstance(piece, v.If) and text in parts_of(piece.then):
            test = piece.condition
            if isinstance(test, v.Fits) and _is_same(test.subject, text.subject):
                asked.append(test.quality)
            elif isinstance(test, v.Is) and _is_same(test.subject, text.subject):
                asked += [] if test.negated else [test.position]
    options = (one for each in asked for one in getattr(each, "parts", (each,)))
    return [one for one in options if isinstance(one, Position)]


def _is_same(one: v.Selector, other: v.Selector) -> bool:
    label = getattr(one, "label", 0)
    return one is other or bool(label and label == getattr(other, "label", 0))


@performs(v.Verb.PROGRESS, v.Verb.REGRESS)
def turn_by(game: Game, effect: Effect, text: v.Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb, object_kinds.TURNING)
    steps = subjects.how_much(game, effect, text.amount)
    away = steps if text.verb is v.Verb.REGRESS else -steps
    earlier = status.BeforeTurning(game, cards)
    return sum(status.turn_by(game, card, away, earlier) for card in cards)


@performs(v.Verb.FLIP)
def flip(game: Game, effect: Effect, text: v.Do) -> int:
    cards = subjects.cards(game, effect, text.subject, text.verb, object_kinds.IN_PLAY)
    for card in cards:
        card.flipped, card.gamma_used = not card.flipped, False
        event = Change.FLIPPED if card.flipped else Change.FLIPPED_BACK
        game.record(event("3.5.13", card=card))
        if card.is_capital and not card.flipped:
            game.record(Gap.GAMMA_FLIPPED_BACK("26.2.4 26.1.5", card=card))
    return len(cards)


@performs(v.Relocate)
def relocate(game: Game, effect: Effect, text: v.Relocate) -> int:
    kravers = subjects.cards(game, effect, text.subject, "relocate", Kind.KRAVER)
    if text.shift:  # The one in front goes first, so that none is pushed back by another.
        kravers.sort(key=garrison.place_of, reverse=text.shift > 0)
    elif text.place is not None and len({kraver.controller for kraver in kravers}) < len(kravers):
        kravers = subjects.in_order(game, effect, kravers, "relocate")
    return sum(_relocate(game, effect, text, kraver) for kraver in kravers)


def _relocate(game: Game, effect: Effect, text: v.Relocate, kraver: GameObject) -> bool:
    explanations.explain_lack(game, kraver, v.Decree.CANNOT_BE_RELOCATED)
    if reasons := values.forbidden(game, kraver, v.Decree.CANNOT_BE_RELOCATED):
        game.record(Aside.STAYS(card=kraver, reasons=reasons))
        return False
    rules = "3.5.24 29.2(relocate)"
    before, last = garrison.place_of(kraver), len(kraver.controller.garrison)
    if text.shift:
        wanted = max(1, min(before + text.shift, last))
    elif text.place is None:
        legal = garrison.legal_places(game, kraver)
        wanted = game.ask(Number(effect.controller, Ask.PLACE(rules, card=kraver), legal))
    else:
        wanted = last if text.place < 0 else min(text.place, last)
    place = garrison.put(game, kraver, wanted)
    stubborn = "15.12.4" if zones.stubborn(game, kraver) else ""
    game.record(Change.RELOCATED(rules, "21.2.7", stubborn, card=kraver, place=place))
    if place != wanted:
        garrison.note_frontliners(game, kraver)
    if place != before:
        triggers.notice(game, v.Happening.RELOCATED, kraver)
    return True


@performs(v.Attach)
def attach(game: Game, effect: Effect, text: v.Attach) -> int:
    if not (upgrades := subjects.cards(game, effect, text.subject, "attach", Kind.UPGRADE)):
        return 0
    if not (hosts := subjects.cards(game, effect, text.host, "attach to", object_kinds.IN_PLAY)):
        return 0
    attached = 0
    for upgrade in upgrades:
        why_not = {h: entering.wrong_host(game, upgrade, upgrade.controller, h) for h in hosts}
        if not (legal := [host for host in hosts if not why_not[host]]):
            reasons = [reason for reasons in why_not.values() for reason in reasons]
            game.record(Aside.NOT_ATTACHED("2.2", card=upgrade, reasons=reasons))
            continue
        upgrade.host = subjects.only_one(game, effect, legal, f"attach {upgrade} to")
        attached += 1
        facts = {"host": upgrade.host, "player": upgrade.controller}
        game.record(Change.ATTACHED("3.5.2 23.3.5", card=upgrade, **facts))
    return attached
