"""Entering play: a Kraver into a Garrison (21.5), an Upgrade onto its host (23.1)."""

from functools import partial

from engine.kernel import Note
from engine.kravestorm import garrison, matching, names, triggers, values, zones
from engine.kravestorm.events import Aside, Ask, Change, Flow, Gap, Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.pending import Thing, Viewpoint
from engine.kravestorm.vocabulary import (
    CardType,
    Decree,
    Happening,
    Keyword,
    Nekthar,
    Position,
    Zone,
)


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
    granted = Keyword.SLENDER not in kraver.definition.keywords and not garrison.slots_under(
        game, player, kraver
    )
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
    triggers.deployment_ethos(game, kraver)
    triggers.notice(game, Happening.ENTERS, kraver)


def arriving(game: Game, card: GameObject, player: Player, position: Position) -> Position:
    """The position in which a card enters, given the one in which it otherwise would."""
    with card.under_control_of(player):
        by = values.decreed(game, card, Decree.ENTERS_EXHAUSTED)
    if by is None or position is not Position.READY:
        return position
    game.record(Aside.ENTERS_TURNED("21.5.2" if card.is_kraver else "23.4.2", card=card, source=by))
    return Position.EXHAUSTED


def note_unpaid(game: Game, card: GameObject) -> None:
    if any(part for part in vars(card.definition.additional_costs).values() if part != Nekthar()):
        game.record(Gap.DEPLOYED_ADDITIONAL_COST("13.4.4 29.3.7(additional-cost)", card=card))


def _note_namesakes(game: Game, card: GameObject) -> None:
    others = names.namesakes(card.controller, card)
    if others and (rules := names.exemption(game, [card, *others])):
        game.record(Aside.MAY_SHARE_NAME(rules, card=card))


def wrong_host(game: Game, upgrade: GameObject, player: Player, host: Thing) -> list[Note]:
    """Why an Upgrade controlled by `player` cannot be attached to something."""
    printed = upgrade.definition
    on_kraver = printed.type is CardType.UPGRADE
    rules = {CardType.GARRISON_UPGRADE: "23.2.1", CardType.NEKTHERY: "22.4.1"}.get(printed.type, "")
    if not isinstance(host, GameObject) or not host.in_play:
        fits = False
    elif printed.attaches_to:
        fits = matching.matches(game, Viewpoint(upgrade, player), printed.attaches_to, host)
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
    return values.forbidden(game, host, Decree.CANNOT_BE_TARGETED, "23.1.4")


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
    triggers.notice(game, Happening.ENTERS, new)
    return new
