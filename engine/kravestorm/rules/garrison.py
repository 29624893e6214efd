"""The Garrison (chapter 21): its order, its capacity, and who may enter it."""

from engine.kernel import Note
from engine.kravestorm.events import Aside, Ask, Flow, Why
from engine.kravestorm.queries import amounts, stats, values
from engine.kravestorm.state import Game, GameObject, Player
from engine.kravestorm.vocabulary import Decree, Keyword, Stat


def despite_status(kraver: GameObject) -> str:
    """The rules to cite when a Soma works on a Kraver that is not Ready."""
    return "" if kraver.is_ready else "15.1.5 19.1.10"


def slots_under(game: Game, player: Player, kraver: GameObject) -> int:
    with kraver.under_control_of(player):
        return amounts.slots(game, kraver)


def occupancy(game: Game, kravers: list[GameObject]) -> int:
    return sum(amounts.slots(game, kraver) for kraver in kravers)


def capacity(game: Game, player: Player) -> int:
    return stats.current(game, player.capital, Stat.GARRISON_LIMIT)


def slot_rules(game: Game, kravers: list[GameObject]) -> str:
    """The Soma that changed how many slots these Kravers take."""
    by_slots = {0: "15.2.1 21.3.3", 2: "15.3.1 21.3.2"}
    sized = [(kraver, amounts.slots(game, kraver)) for kraver in kravers]
    return " ".join(f"{by_slots[n]} {despite_status(kraver)}" for kraver, n in sized if n != 1)


def no_room(game: Game, player: Player, kraver: GameObject, others: list[GameObject]) -> list[Note]:
    """Why capacity keeps a Kraver from joining `others`."""
    taken, room = occupancy(game, others), capacity(game, player)
    needed = slots_under(game, player, kraver)
    with kraver.under_control_of(player):
        if taken + needed <= room or values.decreed(game, kraver, Decree.CAN_IGNORE_CAPACITY):
            return []
    rules = slot_rules(game, [*others, kraver])
    if taken > room:
        filled = occupancy(game, player.garrison)
        return [Why.OVER_CAPACITY("21.3.7 21.3.1", rules, player=player, taken=filled, room=room)]
    facts = {"player": player, "taken": taken, "room": room, "card": kraver, "needed": needed}
    event = Why.NO_ROOM if len(others) == len(player.garrison) else Why.NO_ROOM_AFTER_SWAP
    return [event("21.3.1 14.1.4 21.1.4", rules, **facts)]


def solitary_conflict(game: Game, kraver: GameObject, others: list[GameObject]) -> list[Note]:
    """Why Solitary keeps a Kraver from joining `others`."""
    reasons = [
        Why.SOLITARY_PRESENT("15.4.2 21.5.11", despite_status(other), card=other)
        for other in others
        if values.has(game, other, Keyword.SOLITARY)
    ]
    if others and values.has(game, kraver, Keyword.SOLITARY):
        reasons.append(Why.SOLITARY("15.4.1 21.5.11", card=kraver))
    return reasons


def cannot_join(
    game: Game, player: Player, kraver: GameObject, others: list[GameObject]
) -> list[Note]:
    return solitary_conflict(game, kraver, others) + no_room(game, player, kraver, others)


def frontliners(game: Game, player: Player) -> list[GameObject]:
    return [kraver for kraver in player.garrison if values.has(game, kraver, Keyword.FRONTLINER)]


def legal_places(game: Game, kraver: GameObject) -> range:
    """Where a Kraver may stand in its Garrison, counted from 1 on the left (15.11)."""
    front = frontliners(game, kraver.controller)
    if kraver in front:
        return range(1, len(front) + 1)
    return range(len(front) + 1, len(kraver.controller.garrison) + 1)


def place_of(kraver: GameObject) -> int:
    return kraver.controller.garrison.index(kraver) + 1


def put(game: Game, kraver: GameObject, place: int) -> int:
    """Stand a Kraver as near to `place` as is legal, and say where that is."""
    legal = legal_places(game, kraver)
    place = max(legal[0], min(legal[-1], place))
    line = kraver.controller.garrison
    line.remove(kraver)
    line.insert(place - 1, kraver)
    return place


def note_frontliners(game: Game, kraver: GameObject) -> None:
    """Say that Frontliner kept a Kraver from where it was heading."""
    front = frontliners(game, kraver.controller)
    if kraver in front:
        rules = f"15.11.1 21.2.8 {despite_status(kraver)}"
        game.record(Aside.FRONTLINER_STAYS(rules, card=kraver))
    else:
        game.record(Aside.BEHIND_FRONTLINERS("15.11.4 15.11.1", card=kraver, front=front))


def order_frontliners(game: Game, player: Player) -> None:
    front = frontliners(game, player)
    player.frontliners = frozenset(front)
    if len(front) > 1:
        player.garrison[: len(front)] = game.order(player, Ask.FRONTLINERS("15.11.3"), front)
        ordered = player.garrison[: len(front)]
        game.record(
            Flow.FRONTLINERS_ORDERED("15.11.3 15.11.2 21.2.9", player=player, cards=ordered)
        )
