"""Moving a card from one zone to another (chapter 9), and into play."""

from engine.kernel import Note
from engine.kravestorm import values
from engine.kravestorm.events import Aside, Flow, Gap, Why
from engine.kravestorm.game import Game
from engine.kravestorm.objects import GameObject, Player
from engine.kravestorm.vocabulary import Stat, Zone


def move(game: Game, card: GameObject, zone: Zone, controller: Player | None = None) -> GameObject:
    """Make a card a new object at the end of a zone: its owner's, unless it is entering play."""
    if card.in_play:
        values.remember(game, card)
        card.card.has_been_in_play = True
    game.upset = True
    card.controller.zones[card.zone].remove(card)
    new = card.became = card.card.now = GameObject(card.card, zone, controller or card.card.owner)
    new.controller.zones[zone].append(new)
    return new


def fill_hp(game: Game, card: GameObject) -> None:
    if card.has_hp or card.is_kraver:
        card.hp = card.ceiling = values.current(game, card, Stat.MAX_HP)


def buried(card: GameObject) -> list[Note]:
    """The reason that a card can never move again, if it is buried."""
    return [Why.BURIED("9.8.3 9.8.6 9.9.3", card=card)] if card.zone is Zone.BURIED else []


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
    marked = card.lasting or not card.is_ready or card.hp < card.ceiling
    if marked and zone in (Zone.HAND, Zone.DECK):
        game.record(Flow.FORGETS("9.1.4", "9.9.1" if card.lasting else "", card=card))
