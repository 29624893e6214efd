"""Writes lines of the language from a game: the actions on offer, and facts about the board."""

from collections.abc import Iterator
from contextlib import suppress

from engine import kravestorm as k
from engine.kernel import CannotRule, Note, Refusal, sentence
from engine.kravestorm.queries import values
from engine.kravestorm.state.objects import GameObject, Player
from engine.kravestorm.state.pending import Attack, Effect
from engine.kravestorm.vocabulary import Stat, Zone
from scenario_dsl.games.kravestorm.references import References, as_copy
from scenario_dsl.syntax.words import quote
from scenario_dsl.table.dialect import Offer
from scenario_dsl.table.references import name_of

_ZONE_WORDS = (Zone.GARRISON, Zone.HAND, Zone.DECK, Zone.DISCARD, Zone.BURIED, Zone.NEKTHERIES)


def _name(names: References, card: GameObject, actor: Player | None = None) -> str:
    """The shortest reference to a card; an actor's own cards need no "whose"."""
    if card.is_capital:
        return f"{name_of(card.card.owner)}'s capital"
    name = card.card.label or card.definition.name
    rivals = names.all_named(name)
    if len(rivals) == 1:
        return quote(name)
    if sum(rival.controller is card.controller for rival in rivals) > 1:
        return as_copy(card.card)
    return quote(name) if actor else f"{name_of(card.controller)}'s {quote(name)}"


def window_name(names: References) -> str:
    event = names.game.windows[-1].event
    if isinstance(event, Effect):
        return _name(names, event.source.card.now)
    return "the attack" if isinstance(event, Attack) else "the roll"


def offers(names: References, only: str | None) -> list[Offer]:
    game, found = names.game, []
    for player in [names.players[only]] if only else game.clockwise_from(game.active):
        for action in () if game.winner else k.offers(game, player):
            if not _is_worth_offering(game, action):
                continue
            try:
                reasons = k.objections(game, action)
            except CannotRule:
                reasons = []  # Trying it will say what the board must first make known.
            found.append(_offer(names, player, action, reasons))
    return found


def _is_worth_offering(game: k.Game, action: k.Action) -> bool:
    """In a window, leave out what is never a response and nobody would take for one."""
    return not game.window or isinstance(action, k.Play | k.Activate)


def _offer(names: References, player: Player, action: k.Action, reasons: list[Note]) -> Offer:
    line, label = _words(names, player, action)
    refusal = Refusal.REFUSED(attempt=action.attempt(), reasons=reasons)
    return Offer(player.name, line, label, sentence(refusal) if reasons else None, refusal.rules)


def _words(names: References, player: Player, action: k.Action) -> tuple[str, str]:
    who = name_of(player)

    def own(card: GameObject) -> str:
        return _name(names, card, player)

    match action:
        case k.Play(card=card):
            return f"{who} plays {own(card)}", f"Play {card}"
        case k.Activate(card=card) if card.is_capital:
            return f"{who} activates gamma", "Activate the Gamma"
        case k.Activate(card=card):
            return f"{who} activates {own(card)}", f"Activate {card}"
        case k.DeclareAttack(attacker=card, defender=foe):
            return f"{who} attacks {name_of(foe)} with {own(card)}", f"Attack {foe} with {card}"
        case k.MoveKraver(kraver=card, place=place):
            return f"{who} moves {own(card)} to position {place}", f"Move {card} to {place}"
        case k.Withdraw(kraver=card):
            return f"{who} withdraws {own(card)}", f"Withdraw {card}"
        case k.Kinswap(kraver=card, returned=other):
            return f"{who} kinswaps {own(card)} for {own(other)}", f"Kinswap {card} for {other}"
        case k.ProduceNekthar(nekthery=card):
            return f"{who} produces with {own(card)}", f"Produce with {card.definition.name}"
        case k.GoTo(phase, next_turn=False):
            return f"go to {phase.lower()}", f"Go to the {phase}"
    return "end turn", "End the turn"


def facts_since(start: k.Game, names: References) -> list[str]:
    game = names.game
    facts: list[str] = []
    for before, after in zip(start.cards, game.cards, strict=True):
        if not after.now.is_unknown and not (after.owner.lost and not game.winner):
            facts += _of_card(start, names, before.now, after.now)
    for was, player in zip(start.players, game.players, strict=True):
        facts += _of_player(names, was, player)
    if game.winner:
        facts.append(f"{name_of(game.winner)} wins")
    elif (start.active.name, start.phase) != (game.active.name, game.phase):
        facts.append(f"turn {name_of(game.active)}, {game.phase.lower()}")
    return facts


def _of_card(start: k.Game, names: References, was: GameObject, now: GameObject) -> Iterator[str]:
    name, holder = _name(names, now), name_of(now.controller)
    if now.host and now.zone is Zone.UPGRADES:
        if not was.host or was.host.card.number != now.host.card.number:
            yield f"{name} is attached to {_name(names, now.host.card.now)}"
    elif (was.zone, was.controller.name) != (now.zone, now.controller.name):
        in_zone = now.zone in _ZONE_WORDS
        yield f"{name} in {holder}'s {now.zone.name.lower()}" if in_zone else f"{name} is gone"
    if not now.in_play:
        return
    if now.hp != (was.hp if was.in_play else now.ceiling):
        yield f"{holder if now.is_capital else name} has hp {now.hp}"
    if now.position is not was.position and now.zone is not Zone.NEKTHERIES:
        yield f"{name} is {now.position.lower()}"
    if now.flipped != was.flipped:
        yield f"{name} is {'' if now.flipped else 'not '}flipped"
    for stat, word in ((Stat.ATTACK, "attack"), (Stat.MAX_HP, "max hp")):
        with suppress(CannotRule):  # It may depend on unknown cards.
            value = values.current(names.game, now, stat)
            if was.in_play and value != values.current(start, was, stat):
                yield f"{name} has {word} {value}"


def _of_player(names: References, was: Player, player: Player) -> Iterator[str]:
    who = name_of(player)
    if player.lost and not names.game.winner:
        yield f"{who} loses"
        return
    if was.nekthar.total() != player.nekthar.total():
        yield f"{who} has nekthar {player.nekthar.total()}"
    for zone in (Zone.HAND, Zone.DISCARD, Zone.BURIED):
        unknown = [sum(card.is_unknown for card in p.zones[zone]) for p in (was, player)]
        if unknown[0] != unknown[1]:
            yield f"{who}'s {zone.name.lower()} has {len(player.zones[zone])} cards"
    kept = [card.card.number for card in player.garrison]
    if kept != sorted(kept) and len(kept) > 1:
        yield f"{who}'s garrison is {', '.join(_name(names, card) for card in player.garrison)}"
