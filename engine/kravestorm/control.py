"""Changes of control (3.5.5, 21.5.6 to 21.5.10)."""

from engine.kravestorm import entering, garrison, names, removal, triggers, values, zones
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Why
from engine.kravestorm.fates import Fate
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.questions import Question
from engine.kravestorm.vocabulary import Happening, Position, Zone


def give(game: Game, card: GameObject, player: Player, *, back: bool = False) -> GameObject | None:
    """Put a card under a player's control and return it, if it can be done."""
    if not card.in_play:
        reasons = [Why.NOT_IN_PLAY("3.5.5", card=card)]
    elif card.controller is player:
        reasons = [Why.ALREADY_CONTROLS("2.2", card=card, player=player)]
    elif card.is_kraver:
        return _give_kraver(game, card, player, back)
    elif card.is_upgrade:
        return _give_upgrade(game, card, player)
    else:
        reasons = removal.cannot_leave(game, card, Fate.REMOVED)
    game.record(Aside.KEEPS_CONTROLLER(card=card, reasons=reasons))
    return None


def in_returning_order(game: Game, homes: dict[GameObject, Player]) -> list[GameObject]:
    """Cards that go back together. Kravers will stand in the order in which they come."""
    ordered = [card for card in homes if not card.is_kraver]
    for home in dict.fromkeys(homes.values()):
        kravers = [card for card in homes if card.is_kraver and homes[card] is home]
        ordered += game.order(game.orderer, Ask.ENTRY_ORDER("28.6.6 21.5.3"), kravers)
    return ordered


def _give_upgrade(game: Game, upgrade: GameObject, player: Player) -> GameObject:
    _hand_over(game, upgrade, player)
    if upgrade.zone is Zone.NEKTHERIES:
        upgrade.host = player.capital
    game.record(Change.CONTROL("3.5.5", card=upgrade, player=player))
    return upgrade


def _hand_over(game: Game, card: GameObject, player: Player) -> None:
    game.upset = True
    card.controller.zones[card.zone].remove(card)
    card.controller = player
    player.zones[card.zone].append(card)


def _give_kraver(game: Game, kraver: GameObject, player: Player, back: bool) -> GameObject | None:
    solitude = garrison.solitude(game, kraver, player.garrison)
    no_room = garrison.no_room(game, player, kraver, player.garrison)
    stuck = [] if kraver.controller.lost else removal.stubborn(game, kraver)
    if stuck or (solitude and not back):
        rules = "21.5.10" if solitude else "21.5.6"
        game.record(Aside.KEEPS_CONTROLLER(rules, card=kraver, reasons=stuck + solitude))
        return None
    if solitude or no_room:
        event = Gap.CANNOT_GO_BACK if back else Aside.TO_HAND_INSTEAD
        game.record(event("21.3.8 21.5.10", card=kraver, reasons=solitude + no_room))
        removal.remove(game, [kraver], Fate.RETURNED, "21.3.8", overriding=kraver.controller.lost)
        return None
    if names.conflict(game, player, kraver):
        game.record(Gap.NAMESAKE("13.2.4 13.2.1", card=kraver, player=player))
    rules = "21.5.7 21.5.6" if player is kraver.card.owner else "21.5.6"
    game.record(Change.CONTROL("3.5.5", rules, card=kraver, player=player))
    return _change_garrison(game, kraver, player, rules)


def _change_garrison(game: Game, kraver: GameObject, player: Player, rules: str) -> GameObject:
    upgrades = game.upgrades_on(kraver)
    triggers.notice(game, Happening.LEAVES, kraver)
    if game.reads_otherwise(Question.CONTROL_CHANGE_RESET):
        _hand_over(game, kraver, player)
        new = kraver
    else:
        values.remember(game, kraver)
        position = entering.arriving(game, kraver, player, Position.READY)
        new = zones.move(game, kraver, Zone.GARRISON, player)
        new.position = position
        if kraver.lasting or not kraver.is_ready or kraver.hp < kraver.ceiling:
            game.record(Flow.FORGETS("9.1.4", card=kraver))
    for upgrade in upgrades:
        upgrade.host = new
        game.record(Aside.UPGRADE_TRAVELS("21.5.9", card=upgrade, player=upgrade.controller))
    if new is not kraver:
        zones.fill_hp(game, new)
    entering.take_place(game, new, rules)
    triggers.notice(game, Happening.DEPLOYED, new)
    return new
