"""Random cards, boards and actions for Red Faction base defence, and what its book always holds."""

from engine.redfaction import queries
from engine.redfaction.vocabulary import CardType, Stat

from ..templates import some

WORDS = {
    "n": "0 / 4* 1 / 3* 2 / 3",
    "value": "1 / 2 / 3 / 4 / 5",
    "sign": "+ / -",
    "relation": "< / <= / = / >= / >",
    "alignment": "2* rf / 2* ultor / edf",
    "stat": "str / dex / int",
    "figure": "2* <stat> / con",
    "terrain": "underground / surface / sky",
    "role": "soldier / support / creature / leader",
    "one": "3* target / 2* a / each",
    "base": "3* / in your base / in an opponent's base",
    "fighters": "3* character <base> / <role> character / character in the barracks",
    "rooms": "2* room <base> / <terrain> room / <alignment> room",
    "fighter": "4* <one> <fighters> / 2* the attacker / 2* it / the attached character",
    "room": "2* <one> <rooms> / the room / this",
    "player": "3* / you / the defender / target player / each opponent / each player",
    "amount": "8* <n> / the <figure> of the attacker / the check of the room / the <figure> of it"
    " / the number of <rooms>",
    "condition": "<amount> <relation> <amount> / the attacker is a <role> / it is <terrain>",
    "boon": "2* gets <sign><amount> <figure> / takes <n> more damage / takes <n> less damage",
    "duration": "1* / for this room / this round",
    "simple": "4* <fighter> <boon> <duration> / <room> gets <sign><n> check <duration>"
    " / set the <figure> of <fighter> to <amount> <duration> / 3* deal <amount> damage to <fighter>"
    " / heal <fighter> by <amount> / destroy <fighter> / destroy <room> / destroy <one> nano"
    " / cancel it / cancel target card / move <fighter> to the front / move <room> to the back"
    " / <player> draw <amount> / <player> discard <amount>",
    "do": "6* <simple> / 2* <simple>; <do> / may <simple> / if <condition>, <simple> else <simple>",
    "standing": "the attacker / the attached character / each <fighters>",
    "always": "3* <standing> <boon> / each <rooms> gets <sign><amount> check",
    "timing": "effect / on entry / on pass / on fail / on exit",
    "text": "4* <timing>: <do> / text: <always> / text: <always> while <condition>",
    "moment": "2* a card is played / an event is played / a room is built <base>"
    " / a character targets a base / a character attacks <base> / a character enters a room <base>"
    " / a character passes a check / a character fails a check",
    "extreme": "the most / the fewest",
    "measure": "points / wounds / cards in hand / rooms / <terrain> rooms",
    "stats": "str <value>, dex <value>, int <value>, con <value>, <role>",
    "built": "<alignment>, <stat> <value>, <terrain>",
    "hurt": "4* / (damage 1)",
    "phase": "draw / 3* play / build / target",
    "card": '"Miner" / "Guard" / "Stray" / "Quake" / "Ambush" / "Jam" / "Armor"',
    "place": '"Vault" / "Shaft" / "Dock"',
}
CARDS = {
    "Miner": "character, attacks <alignment>, <stats>",
    "Guard": "character, attacks rf and ultor, <stats>",
    "Stray": "character, <stats> // targets: <extreme> <measure>",
    "Quake": "event // effect: <do>",
    "Ambush": "interrupt // condition: <moment> // effect: <do>",
    "Jam": "interrupt // condition: <moment> // effect: <do>",
    "Armor": "nano // <text>",
    "Vault": "room, <built> // <text>",
    "Shaft": "room, <built> // on build: <do> // <text>",
    "Dock": "room, <built>",
}
CHARACTERS, MAIN, ROOMS = list(CARDS)[:3], list(CARDS)[:7], list(CARDS)[7:]


def board(rng):
    players, in_combat = ("Ana", "Ben", "Cleo", "Dee")[: rng.randint(2, 4)], rng.random() < 0.3
    for player in players:
        yield f"player {player}"
        yield f"  base {some(rng, ROOMS, 0, 5)}"
        yield f"  hand {some(rng, MAIN, 0, 6)}"
        yield f"  points {rng.choice((0, 0, 1, 5, 6))}"
        yield f"  wounds {rng.randint(0, 2)}"
        if in_combat:
            yield f"  attackers {some(rng, CHARACTERS, 0, 3)}"
    yield f'barracks "{rng.choice(CHARACTERS)}" as "Old" <hurt>, {some(rng, CHARACTERS, 1, 3)}'
    if rng.random() < 0.5:
        yield 'nano "Armor" on "Old"'
    for name, cards in (("main", MAIN), ("room", ROOMS)):
        yield f"{name} deck {some(rng, cards, 0, 15)}"
        yield f"{name} discard {some(rng, cards, 0, 5)}"
    yield f"turn {rng.choice(players)}, {'combat' if in_combat else '<phase>'} phase"


def any_line(rng, player):
    lines = (
        f"{player} plays <card>",
        f"{player} plays <card> discarding <card>",
        f"{player} plays <card> targeting <card>",
        f"{player} plays <card> targeting {player}",
        f"{player} plays <place>",
        f"{player} builds <place>",
        f"{player} builds <card>",
        f"{player} builds <place> replacing <place>",
        f"{player} builds nothing",
        "the game begins",
        "end turn",
    )
    return rng.choice(lines)


def after_step(game):
    room_piles = [game.room_deck, game.room_discard, game.looked_at]
    for player in game.players:
        assert len(player.base) <= 5  # 2
        assert len(player.wounds) <= 3  # 7: eliminated at once
        room_piles.append(player.base)
    assert len(game.looked_at) <= 3  # 6.3
    for card in (card for card in game.cards if card.definition):
        assert (card.printed.type is CardType.ROOM) == (card.pile in room_piles)  # 3
        assert card.damage >= 0


def at_rest(game):
    if game.over:
        assert len(game.winner.points) >= 7 or len(game.winner.wounds) < 3  # 1
        assert len(game.winner.points) >= 7 or all(
            len(player.wounds) == 3 for player in game.players if player is not game.winner
        )
        return
    assert len(game.remaining) > 1  # 1
    assert not game.active.lost
    assert not game.stack
    for player in game.players:
        assert player.lost == (len(player.wounds) == 3)  # 7
        assert player.lost or len(player.points) < 7  # 1
        assert not player.attackers or game.phase == "Combat Phase"  # 6.5
    assert not game.looked_at or game.phase == "Build Phase"  # 6.3
    assert all(nano.host in game.characters() for nano in game.attached)  # 3
    for card in game.characters():
        assert not card.damage or card.damage < queries.current(game, card, Stat.CON).total  # 6.5
    assert not any(card.damage or card.host for card in game.cards if not card.pile.in_play)
