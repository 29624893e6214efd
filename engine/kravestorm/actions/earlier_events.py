"""The history of a turn that was under way before the board was given."""

from engine.kravestorm import vocabulary as v
from engine.kravestorm.state import Card, Game, GameObject, Occurrence, Player, Thing, behind
from engine.kravestorm.vocabulary import CardType, Happening, Phase, Zone

_A_NEKTHERY = v.CardDefinition("a Nekthery", CardType.NEKTHERY)
_CARD_BY_CARD = (Happening.DRAWS, Happening.DISCARDS)
_OF_PLAYERS = (*_CARD_BY_CARD, Happening.BURNS, Happening.PRODUCES, Happening.ROLLS)
_FROM_THE_HAND = (Happening.PLAYED, Happening.DISCARDED)
_LEAVING = (Happening.DESTROYED, Happening.BURIED, Happening.RETURNED)
#: Unless the board says who did these, it was the player who had the card.
_OWN_DEEDS = (*_FROM_THE_HAND, Happening.DEPLOYED, Happening.ACTIVATED)


def state(
    game: Game,
    player: Player,
    happening: Happening,
    card: GameObject,
    amount: int | None = None,
    by: Thing | None = None,
) -> None:
    """Add an event, with all else that it amounts to. A Capital stands for its player."""
    by = by or (player if happening in _OWN_DEEDS else None)

    def add(kind: Happening, subject: Thing, size: int | None = amount) -> Occurrence:
        game.history.append(Occurrence(kind, subject, game.phase, size, behind(by), is_stated=True))
        return game.history[-1]

    if happening in _CARD_BY_CARD:
        for _ in range(amount or 0):
            add(happening, card.controller, 1)
        return
    if happening in _OF_PLAYERS:
        add(happening, card.controller)
        if happening is Happening.ROLLS:
            add(happening, card.controller).is_result = True
        return
    is_permanent = card.definition.type in v.PERMANENTS
    from_hand = happening in _FROM_THE_HAND or not (is_permanent or card.in_play)
    then = _as_it_was(card, player, Zone.HAND) if from_hand else _in_play(card, player)
    add(happening, then)
    if happening in v.DAMAGE_EVENTS:
        add(Happening.DEALT_DAMAGE, then)
    elif happening is Happening.DISCARDED:
        add(Happening.DISCARDS, player, 1)
    elif is_permanent and happening in (Happening.PLAYED, Happening.DEPLOYED):
        add(Happening.ENTERS, _in_play(card, player))
    elif is_permanent and happening in _LEAVING:
        add(Happening.LEAVES, then)


def _in_play(card: GameObject, player: Player) -> GameObject:
    if card.in_play:
        return card
    return _as_it_was(card, player, Zone.GARRISON if card.is_kraver else Zone.UPGRADES)


def _as_it_was(card: GameObject, player: Player, zone: Zone) -> GameObject:
    former = GameObject(card.card, zone, player)
    former.became = card
    return former


def imply(game: Game) -> None:
    """The turn's draw (11.4.1), the attacks that have been made, and the Nekthery played."""
    phases, active = list(Phase), game.active
    if phases.index(game.phase) >= phases.index(Phase.DRAW):
        game.history.append(Occurrence(Happening.DRAWS, active, Phase.DRAW, 1, is_stated=True))
    for player in game.players:
        opponents = game.opponents(player)
        for kraver in (kraver for kraver in player.garrison if kraver.attacks):
            attack = Occurrence(Happening.ATTACKS, kraver, Phase.ATTACK, is_stated=True)
            attack.against = opponents[0] if len(opponents) == 1 else None
            game.history.append(attack)
        if player.nektheries_played and not _has_named_a_nekthery(game, player):
            unnamed = Card(_A_NEKTHERY, player, Zone.NEKTHERIES, len(game.cards) + player.seat)
            state(game, player, Happening.PLAYED, unnamed.now)


def _has_named_a_nekthery(game: Game, player: Player) -> bool:
    played = (event.subject for event in game.history if event.happening is Happening.PLAYED)
    cards = (card for card in played if isinstance(card, GameObject) and card.controller is player)
    return any(card.definition.type is CardType.NEKTHERY for card in cards)
