"""Leaving play: being destroyed, buried or returned, and all that can stop or change that."""

from collections.abc import Callable, Sequence

from engine.kernel import Note
from engine.kravestorm import ethos, garrison, replacements, triggers, values, zones
from engine.kravestorm.events import Aside, Change, Flow, Why
from engine.kravestorm.fates import Fate
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject
from engine.kravestorm.pending import Effect, Watcher
from engine.kravestorm.vocabulary import CardType, Continuous, Happening, Keyword, Zone
from engine.kravestorm.vocabulary.words import KIT_NEKTHERIES


def cannot_leave(
    game: Game, card: GameObject, fate: Fate, *, overriding: bool = False
) -> list[Note]:
    """Why a card cannot meet this fate. `overriding` is card text that beats a "cannot"."""
    if card.zone is Zone.BURIED:
        return zones.buried(card)
    if card.is_capital:
        return [Why.CAPITAL_STAYS("9.5.3")]
    if overriding:
        return []
    if card.definition.type in KIT_NEKTHERIES:
        return [
            Why.KIT_STAYS(
                "22.2.7", "22.5.1" * (card.definition.type is CardType.ALPHA_NEKTHERY), card=card
            )
        ]
    reasons = values.forbidden(game, card, fate.decree) if fate.decree else []
    return reasons if card.harm and card.harm.by_attack else reasons + stubborn(game, card)


def stubborn(game: Game, card: GameObject) -> list[Note]:
    if card.zone is not Zone.GARRISON or not values.has(game, card, Keyword.STUBBORN):
        return []
    return [Why.STUBBORN("15.12.1 15.12.3", garrison.despite_status(card), card=card)]


def remove(
    game: Game,
    cards: Sequence[GameObject],
    fate: Fate,
    rules: str | Callable[[GameObject], str],
    *,
    overriding: bool = False,
) -> list[GameObject]:
    """Have cards meet one fate at the same moment, and return those that did."""
    # All is settled before anything moves, so that a card that leaves still protects the others.
    leaving: list[GameObject] = []
    replaced: list[Effect] = []
    for card in cards:
        replaceable = None if card.controller.lost else fate.happening
        instead = replaceable and replacements.find(game, replaceable, card)
        if instead:
            replaced.append(instead)
        elif reasons := cannot_leave(game, card, fate, overriding=overriding):
            game.record(Aside.STAYS(card=card, reasons=reasons))
        else:
            by_effect = not (card.harm and card.harm.by_attack)
            values.explain_lack(game, card, fate.decree, Keyword.STUBBORN if by_effect else None)
            if overriding and cannot_leave(game, card, fate):
                game.record(Aside.OVERRIDES("2.2.1 2.1", card=card))
            leaving.append(card)
    watchers = triggers.watchers(game)
    for card in leaving:
        if card.in_play:
            values.remember(game, card)
    for effect in replacements.in_turn(game, replaced):
        replacements.apply(game, effect, "28.6.1" if len(cards) > 1 else "")
    # An Upgrade goes before its host, or it would merely follow it.
    for card in sorted(leaving, key=lambda card: card.host is None):
        if card.became is None:
            _leave(game, card, fate, rules if isinstance(rules, str) else rules(card), watchers)
    return leaving


def _leave(game: Game, card: GameObject, fate: Fate, rules: str, watchers: list[Watcher]) -> None:
    was_in_play = card.in_play
    standing = was_in_play and card.definition.text(Continuous) and card.is_ready
    upgrades = game.upgrades_on(card)
    if card in card.controller.garrison[1:-1]:
        rules += " 21.4.2"
    zones.move(game, card, fate.zone)
    game.record(fate.event(rules, card=card, owner=card.card.owner, zone=fate.zone))
    if was_in_play:
        zones.note_departure(game, card, fate.zone)
        triggers.notice(game, Happening.LEAVES, card, watchers=watchers)
    if standing:
        game.record(Flow.TEXT_ENDS("28.4.3 28.4.2", card=card))
    if fate.happening:
        triggers.notice(game, fate.happening, card, watchers=watchers)
    for upgrade in upgrades:
        _follow(game, upgrade, card, fate, watchers)


def _follow(
    game: Game, upgrade: GameObject, host: GameObject, fate: Fate, watchers: list[Watcher]
) -> None:
    zones.move(game, upgrade, fate.zone)
    owner = upgrade.card.owner
    rules = "21.4.4 21.4.3 23.3.3 9.1.6"
    game.record(Change.FOLLOWS(rules, card=upgrade, host=host, owner=owner, zone=fate.zone))
    triggers.notice(game, Happening.LEAVES, upgrade, watchers=watchers)
    if fate.happening in (Happening.BURIED, Happening.RETURNED):
        triggers.notice(game, fate.happening, upgrade, watchers=watchers)


def destroy_by_attack(game: Game, kraver: GameObject, attacker: GameObject) -> bool:
    """Lethal Attack Damage (17.3.11). True if the Kraver was in fact destroyed."""
    if ethos.is_martyr(game, kraver):
        instead = replacements.find(game, Happening.DESTROYED, kraver, martyr=True)
        if instead:
            replacements.apply(game, instead)
        else:
            _martyr(game, kraver, attacker)
        return False
    rules = "17.3.11 17.3.16 15.12.1" if values.has(game, kraver, Keyword.STUBBORN) else "17.3.11"
    return bool(remove(game, [kraver], Fate.DESTROYED, rules))


def _martyr(game: Game, kraver: GameObject, attacker: GameObject) -> None:
    with game.under(Aside.MARTYR("29.2(martyr) 28.5.3", card=kraver)):
        remove(game, [kraver], Fate.BURIED, "29.2(martyr) 3.5.3")
        if attacker.in_play:
            remove(game, [attacker], Fate.DESTROYED, "29.2(martyr) 3.5.9")
        else:
            game.record(Aside.NOTHING_TO("2.2 16.6.3", verb="destroy"))
