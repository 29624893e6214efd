"""Deploying a card (3.5.8, 13.4), or a copy of one (3.5.6)."""

from engine.kernel import MAX_TABLE_CARDS, CannotRule, LimitReached, Note
from engine.kravestorm import vocabulary as v
from engine.kravestorm.effects import subjects
from engine.kravestorm.effects.dispatch import performs
from engine.kravestorm.events import Aside, Ask, Gap, Why
from engine.kravestorm.queries import legality, values
from engine.kravestorm.rules import entering, garrison, triggers, zones
from engine.kravestorm.state import Card, Effect, Game, GameObject, Player
from engine.kravestorm.vocabulary import CardType, Happening, Zone, object_kinds


@performs(v.Deploy)
def deploy(game: Game, effect: Effect, text: v.Deploy) -> int:
    cards = subjects.cards(game, effect, text.subject, "deploy")
    effect.saw_move += tuple(cards)
    named, hosts = effect.it, None
    if text.host and cards:
        hosts = subjects.cards(game, effect, text.host, "attach to", object_kinds.IN_PLAY)
        effect.it = named
    deployed = 0
    for player, theirs in _by_player(game, effect, text, cards).items():
        several = len(theirs) > 1 and any(card.is_kraver for card in theirs)
        for card in game.order(player, Ask.ENTRY_ORDER("21.5.3"), theirs) if several else theirs:
            if card.is_unknown:
                raise CannotRule(f"{effect} deploys an unknown card. Name it on the board.")
            if _may_enter(game, card, player, hosts):
                _enter(game, text, card, player, hosts)
                deployed += 1
    return deployed


def _by_player(
    game: Game, effect: Effect, text: v.Deploy, cards: list[GameObject]
) -> dict[Player, list[GameObject]]:
    """In `under the control of its owner`, each card has its own."""
    if not cards or not v.refers_to(text.player, text.subject):
        player = subjects.one_player(game, effect, text.player, "deploy") if cards else None
        return {player: cards} if player else {}
    named = effect.it
    shares: dict[Player, list[GameObject]] = {}
    for card in cards:
        effect.it = (card,)
        with effect.binding(text.subject, card):
            if player := subjects.one_player(game, effect, text.player, "deploy"):
                shares.setdefault(player, []).append(card)
    effect.it = named
    return shares


def _may_enter(
    game: Game, card: GameObject, player: Player, hosts: list[GameObject] | None = None
) -> bool:
    """If not, the trace says why, and a Kraver with no room goes to its owner's Hand (21.3.8)."""
    if reasons := _objections(game, card, player, hosts):
        rules = "13.4.4 21.5.10" if card.is_kraver else "13.4.4"
        rules = "" if card.zone is Zone.BURIED else rules
        game.record(Aside.NOT_DEPLOYED(rules, card=card, reasons=reasons))
        return False
    entering.note_unpaid(game, card)
    no_room = garrison.no_room(game, player, card, player.garrison) if card.is_kraver else []
    if no_room and card.zone is not Zone.GONE:
        game.record(Aside.TO_HAND_INSTEAD("21.3.8 21.5.10", card=card, reasons=no_room))
        if card.zone is not Zone.HAND:
            zones.move(game, card, Zone.HAND)
    elif no_room:
        game.record(Aside.NOT_DEPLOYED("21.3.8 21.5.10", card=card, reasons=no_room))
    return not no_room


def _objections(
    game: Game, card: GameObject, player: Player, hosts: list[GameObject] | None
) -> list[Note]:
    if card.in_play or card.definition.type not in v.PERMANENTS:
        return [Why.NOT_DEPLOYABLE("13.4.1 2.2", "" if card.in_play else "21.1.3", card=card)]
    reasons = legality.buried(card) + entering.name_conflict(game, player, card)
    reasons += values.forbidden(game, card, v.Decree.CANNOT_BE_DEPLOYED)
    if card.is_kraver:
        return reasons + garrison.solitary_conflict(game, card, player.garrison)
    if reasons or _legal_hosts(game, card, player, hosts):
        return reasons
    wrong = [why for host in hosts or () for why in entering.wrong_host(game, card, player, host)]
    return wrong or [Why.NO_HOST("23.1.3", card=card)]


def _legal_hosts(
    game: Game, card: GameObject, player: Player, hosts: list[GameObject] | None
) -> list[GameObject]:
    if hosts is None:
        return entering.hosts(game, card, player)
    return [host for host in hosts if not entering.wrong_host(game, card, player, host)]


def _enter(
    game: Game,
    text: v.Deploy,
    card: GameObject,
    player: Player,
    hosts: list[GameObject] | None = None,
) -> None:
    if card.is_kraver:
        place = text.place and min(text.place, len(player.garrison) + 1)
        rules = "13.4.1 14.2.2 3.5.8"
        new = entering.enter_garrison(
            game, card, player, rules, position=text.position, place=place
        )
    else:
        if hosts is None:
            host = entering.choose_host(game, card, player)
        else:
            legal = _legal_hosts(game, card, player, hosts)
            (host,) = game.pick(player, Ask.HOST("23.1.4", card=card), legal)
        new = entering.attach_new(game, card, player, host, "13.4.1 3.5.8", text.position)
        if card.definition.type is CardType.NEKTHERY:
            game.record(Gap.DEPLOYED_NEKTHERY("3.5.8 22.2.5", card=card))
    triggers.notice(game, Happening.DEPLOYED, new)


@performs(v.Verb.DEPLOY_COPY)
def deploy_copies(game: Game, effect: Effect, text: v.Do) -> int:
    """Afterwards, `it` is the copies."""
    wanted = object_kinds.PERMANENT | object_kinds.PERMANENT_CARD
    originals = subjects.originals(game, effect, text, wanted)
    count, player = subjects.how_much(game, effect, text.amount), effect.controller
    if len(originals) > 1:
        originals = game.order(player, Ask.ENTRY_ORDER("21.5.3"), originals)
    copies = []
    for original in originals:
        for _ in range(count):
            card = _copy_of(game, original, player)
            game.record(Gap.DEPLOYED_COPY("3.5.6", card=original, player=player))
            if not _may_enter(game, card.now, player):
                break
            game.add(card)
            _enter(game, v.Deploy(text.subject), card.now, player)
            copies.append(card.now)
    effect.it = tuple(copies)
    return len(copies)


def _copy_of(game: Game, original: GameObject, owner: Player) -> Card:
    """It is out of the game, and not yet among the game's cards."""
    if len(game.cards) >= MAX_TABLE_CARDS:
        raise LimitReached(f"A game may have at most {MAX_TABLE_CARDS} cards.")
    printed = original.definition
    printed.require_read()
    card = Card(printed, owner, Zone.GONE, len(game.cards))
    namesakes = [other for other in game.cards if other.definition.name == printed.name]
    card.is_copy, card.copy = True, len(namesakes) + 1
    card.shown = f"{printed.name} (copy {card.copy})"
    return card
