"""Entering play: who may (13.2), a Kraver into a Garrison (21.5), an Upgrade onto its host (23.1).

A Kraver that changes control enters the other Garrison, so that is here too.
"""

from collections.abc import Collection
from functools import partial

from engine.kernel import Note
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Question, Why
from engine.kravestorm.queries import matching, stats, values
from engine.kravestorm.rules import garrison, replacements, status, triggers, zones
from engine.kravestorm.rules.zones import Removal
from engine.kravestorm.state import Game, GameObject, InForce, Player, Thing, Viewpoint, Watcher
from engine.kravestorm.vocabulary import (
    CardType,
    Continuous,
    Decree,
    Ethos,
    Happening,
    Keyword,
    Named,
    Position,
    Zone,
)

_EXEMPT_TYPES = {
    CardType.NEKTHERY: "13.2.3 22.2.8 23.6.2",
    CardType.GARRISON_UPGRADE: "13.2.3 23.2.4 23.2.5",
}


# The Unique Card Name Rule (13.2), and the limit of one Barrier (23.7)


def name_exemption(game: Game, cards: list[GameObject]) -> str:
    """The rules that let cards of one name be controlled together; empty if none does."""
    if any(values.has(game, card, Keyword.DOPPELGANGER) for card in cards):
        return "15.7.1 13.2.3 9.6.4"
    if any(values.decreed(game, card, Decree.CAN_IGNORE_NAMES) for card in cards):
        return "2.1 13.2.1"
    if rules := _EXEMPT_TYPES.get(cards[0].definition.type):
        return rules
    has_a_copy = any(card.card.is_copy for card in cards)
    return "2.1 3.5.6" if has_a_copy and game.reads_otherwise(Question.NAME_OF_A_COPY) else ""


def name_conflict(game: Game, player: Player, card: GameObject) -> list[Note]:
    """Why a player's other permanents keep this card out of play."""
    reasons = []
    others = player.namesakes(card)
    if others and not name_exemption(game, [card, *others]):
        rules = "13.2.1 9.6.4 21.1.5" if card.is_kraver else "13.2.1 23.6.1"
        reasons.append(Why.SAME_NAME(rules, player=player, name=card.definition.name))
    barrier = player.barriers() if card.definition.barrier else []
    if barrier and not game.reads_otherwise(Question.SECOND_BARRIER):
        reasons.append(Why.SECOND_BARRIER("23.7.2 23.6.4", player=player, card=barrier[0]))
    return reasons


def name_violations(game: Game, player: Player) -> list[list[GameObject]]:
    by_name: dict[str, list[GameObject]] = {}
    for card in player.permanents():
        by_name.setdefault(card.definition.name, []).append(card)
    return [
        cards for cards in by_name.values() if len(cards) > 1 and not name_exemption(game, cards)
    ]


# Kravers


def enter_garrison(
    game: Game,
    kraver: GameObject,
    player: Player,
    rules: str,
    *,
    position: Position = Position.READY,
    place: int | None = None,
) -> GameObject:
    """Put a Kraver that may enter into a Garrison: at `place`, or else at the right end."""
    position = arriving(game, kraver, player, position)
    printed = Keyword.SLENDER in kraver.definition.keywords
    granted = not printed and not garrison.slots_under(game, player, kraver)
    if granted and garrison.occupancy(game, player.garrison) >= garrison.capacity(game, player):
        game.record(Gap.SLENDER_ON_ENTRY("21.3.1 15.2.1", card=kraver))
    new = zones.move(game, kraver, Zone.GARRISON, player)
    new.position, new.x = position, kraver.x
    zones.fill_hp(game, new)
    take_place(game, new, rules, place)
    return new


def take_place(game: Game, kraver: GameObject, rules: str, place: int | None = None) -> None:
    """Stand a Kraver that has just joined the end of a Garrison, and let the arrival be seen."""
    player = kraver.controller
    frontliner = values.has(game, kraver, Keyword.FRONTLINER)
    wanted = place or len(player.garrison)
    actual = garrison.put(game, kraver, wanted)
    if place is None and not frontliner:
        rules += " 21.5.3 14.2.3"
    if player is not kraver.card.owner:
        rules += " 9.6.5 9.6.6"
    if kraver.is_ready:
        rules += " 21.5.2 14.2.4"
    facts = {"player": player, "position": kraver.position, "place": actual}
    game.record(Change.ENTERS(rules, card=kraver, **facts))
    if frontliner or actual != wanted:
        garrison.note_frontliners(game, kraver)
    if frontliner:
        garrison.order_frontliners(game, player)
    if sized := garrison.slot_rules(game, player.garrison):
        taken, room = garrison.occupancy(game, player.garrison), garrison.capacity(game, player)
        game.record(Flow.OCCUPANCY(sized, "21.3.4", player=player, taken=taken, room=room))
    _note_namesakes(game, kraver)
    _deployment_ethos(game, kraver)
    triggers.notice(game, Happening.ENTERS, kraver)


def _deployment_ethos(game: Game, kraver: GameObject) -> None:
    turned = Why.ENTERED_TURNED("21.5.5 16.2.1", card=kraver, position=kraver.position)
    for text in values.ethos(game, kraver, Ethos.DEPLOYMENT):
        why_not = values.negated(game, kraver) if kraver.is_ready else turned
        triggers.trigger_ethos(game, kraver, text, why_not)


def arriving(game: Game, card: GameObject, player: Player, position: Position) -> Position:
    """The position in which a card enters, given the one in which it otherwise would."""
    with card.under_control_of(player):
        by = values.decreed(game, card, Decree.ENTERS_EXHAUSTED)
    if by is None or position is not Position.READY:
        return position
    game.record(Aside.ENTERS_TURNED("21.5.2" if card.is_kraver else "23.4.2", card=card, source=by))
    return Position.EXHAUSTED


def keep_gains(game: Game, played: GameObject, had: Collection[InForce]) -> None:
    """“Whenever you play a Kraver, it gains Steady” is meant for the Kraver in play (9.9.1)."""
    new = played.became
    gained = tuple(each for each in played.lasting if each not in had)
    if new and new.in_play and gained:
        new.lasting += gained
        game.needs_full_check = True
        if any(each.condition for each in gained):
            game.conditional.append(new)
        game.record(Gap.GAINED_AS_PLAYED("9.9.1 13.3.1(6)", card=new))


def note_unpaid(game: Game, card: GameObject) -> None:
    if reasons := values.forbidden(game, card, Decree.CANNOT_BE_PLAYED):
        game.record(Gap.DEPLOYED_NOT_PLAYED("13.4.4 3.5.8", card=card, reasons=reasons))
    if not card.definition.additional_costs.is_free:
        game.record(Gap.DEPLOYED_ADDITIONAL_COST("13.4.4 29.3.7(additional-cost)", card=card))


def _note_namesakes(game: Game, card: GameObject) -> None:
    others = card.controller.namesakes(card)
    if others and (rules := name_exemption(game, [card, *others])):
        game.record(Aside.MAY_SHARE_NAME(rules, card=card))


# Upgrades


def wrong_host(game: Game, upgrade: GameObject, player: Player, host: Thing) -> list[Note]:
    """Why an Upgrade controlled by `player` cannot be attached to something."""
    printed = upgrade.definition
    printed.require_read()
    on_kraver = printed.type is CardType.UPGRADE
    rules = {CardType.GARRISON_UPGRADE: "23.2.1", CardType.NEKTHERY: "22.4.1"}.get(printed.type, "")
    if not isinstance(host, GameObject) or not host.in_play:
        fits = False
    elif printed.attaches_to:
        fits = matching.matches(game, Viewpoint(upgrade, player), printed.attaches_to, host)
    elif printed.text_ignored and on_kraver:
        fits = host.is_kraver or host.is_capital  # The ignored text may name either.
    elif printed.type is CardType.NEKTHERY:
        fits = host is player.capital
    else:
        fits = host.is_kraver if on_kraver else host.is_capital
    return [] if fits else [Why.WRONG_HOST("23.1.2 23.1.3", rules, card=upgrade, host=host)]


def wrong_target(game: Game, upgrade: GameObject, player: Player, host: Thing) -> list[Note]:
    """As `wrong_host`, for an Upgrade that is entering play, whose host is its target (23.1.4)."""
    reasons = wrong_host(game, upgrade, player, host)
    if reasons or not isinstance(host, GameObject) or host is player.capital:
        return reasons
    with upgrade.under_control_of(player):
        return values.forbidden(game, host, Decree.CANNOT_BE_TARGETED, "23.1.4", by=upgrade)


def hosts(game: Game, upgrade: GameObject, player: Player) -> list[GameObject]:
    """Where an Upgrade may go when nobody says: one's own Capital goes without saying."""
    cards = (card for other in game.clockwise_from(player) for card in other.in_play())
    legal = [card for card in cards if not wrong_target(game, upgrade, player, card)]
    only_capitals = player.capital in legal and all(card.is_capital for card in legal)
    return [player.capital] if only_capitals else legal


def choose_host(game: Game, upgrade: GameObject, player: Player) -> GameObject:
    about, legal = Ask.HOST("23.1.4", card=upgrade), hosts(game, upgrade, player)
    return game.pick(player, about, legal, 1, partial(wrong_target, game, upgrade, player))[0]


def attach_new(
    game: Game,
    upgrade: GameObject,
    player: Player,
    host: GameObject,
    rules: str,
    position: Position = Position.READY,
) -> GameObject:
    nekthery = upgrade.definition.type is CardType.NEKTHERY
    position = arriving(game, upgrade, player, position)
    new = zones.move(game, upgrade, Zone.NEKTHERIES if nekthery else Zone.UPGRADES, player)
    new.host, new.position, new.x = host, position, upgrade.x
    zones.fill_hp(game, new)
    if nekthery:
        rules = f"22.4.1 22.4.2 {'22.4.5' if new.is_ready else ''} {rules}"
    else:
        rules = f"23.1.4 23.1.1 23.1.5 {'23.4.2' if new.is_ready else ''} {rules}"
    if upgrade.definition.type is CardType.GARRISON_UPGRADE:
        rules += " 23.2.1 23.2.2"
    game.record(Change.ENTERS_ATTACHED(rules, card=new, host=host, position=position))
    _note_namesakes(game, new)
    own = _awaiting_its_entry(game, new)
    seen_by = triggers.including(triggers.watchers(game, Happening.ENTERS), own)
    triggers.notice(game, Happening.ENTERS, new, seen_by=seen_by)
    return new


def _awaiting_its_entry(game: Game, upgrade: GameObject) -> list[Watcher]:
    """An Upgrade that says it enters Exhausted means its “when this enters” all the same (2.1)."""
    says_so = any(
        text.subject is Named.THIS and text.modifier is Decree.ENTERS_EXHAUSTED
        for text in upgrade.definition.text(Continuous)
    )
    if upgrade.is_ready or not says_so:
        return []
    position, upgrade.position = upgrade.position, Position.READY
    own = triggers.own_watchers(game, upgrade, Happening.ENTERS)
    upgrade.position = position
    if own:
        game.record(Gap.TRIGGERS_THOUGH_TURNED("2.1 23.5.3", card=upgrade))
    return own


# Changes of control (3.5.5, 21.5.6 to 21.5.10)


def cannot_change(
    game: Game,
    card: GameObject,
    player: Player,
    leaving: Collection[GameObject] = (),
    *,
    back: bool = False,
) -> list[Note]:
    """Why a player cannot take control of a card, as the `leaving` ones go at the same moment."""
    if not card.in_play:
        return [Why.NOT_IN_PLAY("3.5.5", card=card)]
    if card.controller is player:
        return [Why.ALREADY_CONTROLS("2.2", card=card, player=player)]
    if not (card.is_kraver or card.is_upgrade):
        return zones.cannot_leave(game, card, Removal.REMOVED)
    reasons = [] if card.controller.lost else zones.stubborn(game, card)
    if back:
        return reasons
    reasons += values.forbidden(game, card, Decree.CANNOT_BE_CONTROLLED)
    staying = [kraver for kraver in player.garrison if kraver not in leaving]
    return reasons + (garrison.solitary_conflict(game, card, staying) if card.is_kraver else [])


def give_control(
    game: Game,
    card: GameObject,
    player: Player,
    *,
    back: bool = False,
    position: Position | None = None,
    leaving: Collection[GameObject] = (),
) -> GameObject | None:
    """Put a card under a player's control and return it, if it can be done."""
    if reasons := cannot_change(game, card, player, leaving, back=back):
        solitary = any(why.event in (Why.SOLITARY, Why.SOLITARY_PRESENT) for why in reasons)
        changing = card.is_kraver and card.in_play and card.controller is not player
        rules = "21.5.10" if solitary else "21.5.6" if changing else ""
        game.record(Aside.KEEPS_CONTROLLER(rules, card=card, reasons=reasons))
        return None
    if card.is_upgrade:
        return _give_upgrade(game, card, player, position)
    if not _has_room(game, card, player, leaving, back):
        return None
    moved: list[GameObject | None] = []
    again = partial(give_control, game, card, player, back=back, position=position, leaving=leaving)
    event = zones.about_to_leave(game, card, None)
    if replacements.replaced(game, event, lambda *_: moved.append(again())):
        return moved[0] if moved else None
    if name_conflict(game, player, card) and set(player.namesakes(card)) - set(leaving):
        game.record(Gap.NAMESAKE("13.2.4 13.2.1", card=card, player=player))
    rules = "21.5.7 21.5.6" if player is card.card.owner else "21.5.6"
    game.record(Change.CONTROL("3.5.5", rules, card=card, player=player))
    return _change_garrison(game, card, player, rules, position)


def in_returning_order(game: Game, homes: dict[GameObject, Player]) -> list[GameObject]:
    """Cards that go back together. Kravers will stand in the order in which they come."""
    ordered = [card for card in homes if not card.is_kraver]
    for home in dict.fromkeys(homes.values()):
        kravers = [card for card in homes if card.is_kraver and homes[card] is home]
        ordered += game.order(game.orderer, Ask.ENTRY_ORDER("28.6.6 21.5.3"), kravers)
    return ordered


def _give_upgrade(
    game: Game, upgrade: GameObject, player: Player, position: Position | None
) -> GameObject:
    _hand_over(game, upgrade, player)
    if upgrade.zone is Zone.NEKTHERIES:
        upgrade.host = player.capital
    game.record(Change.CONTROL("3.5.5", card=upgrade, player=player))
    if position:
        status.turn(game, upgrade, position, status.BeforeTurning(game, [upgrade]))
    return upgrade


def _hand_over(game: Game, card: GameObject, player: Player) -> None:
    game.needs_full_check = True
    card.controller.zones[card.zone].remove(card)
    card.controller = player
    player.zones[card.zone].append(card)


def _has_room(
    game: Game, kraver: GameObject, player: Player, leaving: Collection[GameObject], back: bool
) -> bool:
    """A Kraver that has none goes to its owner's Hand (21.3.8)."""
    staying = [other for other in player.garrison if other not in leaving]
    if reasons := garrison.cannot_join(game, player, kraver, staying):
        event = Gap.CANNOT_GO_BACK if back else Aside.TO_HAND_INSTEAD
        game.record(event("21.3.8 21.5.10", card=kraver, reasons=reasons))
        zones.remove(game, [kraver], Removal.RETURNED, "21.3.8", overriding=kraver.controller.lost)
    return not reasons


def _change_garrison(
    game: Game, kraver: GameObject, player: Player, rules: str, position: Position | None
) -> GameObject:
    upgrades = game.upgrades_on(kraver)
    triggers.notice(game, Happening.LEAVES, kraver)
    if game.reads_otherwise(Question.CONTROL_CHANGE_RESET):
        _hand_over(game, kraver, player)
        new, kraver.position = kraver, position or kraver.position
    else:
        stats.remember(game, kraver)
        position = arriving(game, kraver, player, position or Position.READY)
        new = zones.move(game, kraver, Zone.GARRISON, player)
        new.position = position
        if not kraver.is_as_new:
            game.record(Flow.FORGETS("9.1.4", card=kraver))
    for upgrade in upgrades:
        upgrade.host = new
        game.record(Aside.UPGRADE_TRAVELS("21.5.9", card=upgrade, player=upgrade.controller))
    if new is not kraver:
        zones.fill_hp(game, new)
    take_place(game, new, rules)
    triggers.notice(game, Happening.DEPLOYED, new)
    return new
