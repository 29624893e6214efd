"""Random cards, boards and actions for Wonders of the First, and what chapter 4 always holds."""

from engine.wonders.events import Change

from ..templates import some

WORDS = {
    "n": "0 / 4* 1 / 3* 2 / 3",
    "realm": "4* 1 / 3* 2 / 3 / 7",
    "sign": "+ / -",
    "relation": "< / <= / = / >= / >",
    "orbital": '"Sun" / "Moon"',
    "filter": "6* / other / 2* friendly / 2* enemy / tapped / untapped / core",
    "noun": "7* wonder / land / item / card / land or wonder",
    "where": "5* / 2* here / in realm <realm>",
    "test": "8* / with power <relation> <n>",
    "kind": "<filter> <noun> <where> <test>",
    "one": "3* target / 2* a / each",
    "obj": "8* <one> <kind> / 3* this / 2* it / <stored>",
    "stored": "a card in your hand / a wonder in your abyss / the top card of your deck",
    "standing": "this / 2* all <kind>",
    "player": "4* / you / your opponent / each player",
    "amount": "8* <n> / the round / the number of <kind> / the power of this / the power of it"
    " / the stones of you",
    "condition": "3* <amount> <relation> <amount> / you took the last turn / you do",
    "place": "here / in realm <realm>",
    "trait": "4* gets <sign><amount> power / has power equal to <amount> / cannot attack"
    " / cannot attack <place> / gets flying / gets deathstrike / is a stone",
    "privilege": "you has a link to <orbital> / you can play from the top of the deck"
    " / all cards in your hand costs <n> less / this costs <n> more"
    " / each player cannot attack <place>",
    "lasting": "5* <obj> <trait> / 2* nullify <obj> / <privilege>",
    "duration": "1* / this turn / 2* this round / until end of round",
    "gained": "energy / actions / free attacks",
    "destination": "here / realm <realm> / an adjacent realm",
    "how": "1* / for free / as if from hand / for free as if from hand",
    "simple": "4* <lasting> <duration> / <player> draw <amount> / <player> discard <amount>"
    " / <player> gain <amount> <gained> / 2* destroy <obj> / return <obj> / tap <obj>"
    " / untap <obj> / move <obj> to <destination> / put <sign>1 counter on <obj>"
    " / add a stone <place> / attack / attack <place> / 2* play <stored> <how>",
    "later": "at end of turn / at end of battle / at end of round / at next round start",
    "do": "6* <simple> / 2* <simple>; <do> / may <simple> / if <condition>, <simple>"
    " / if <condition>, <simple> else <simple> / <later>, <simple>",
    "moment": "2* on play / on attack / on defense / on battle / on win / on tie / on loss"
    " / end of battle / on destroyed / on round start / on round end / on turn end"
    " / on round <realm> / end of round <realm>",
    "costs": "1* / [action] / [tap] / [tap free] / [sacrifice] / [sacrifice free]"
    " / [tap, pay <n>] / [action, discard 1]",
    "happening": "attacks / is played / is destroyed / seizes a stone",
    "always": "4* <standing> <trait> / nullify <standing> / 2* <privilege>",
    "text": "6* <moment>: <do> / 2* ability: <costs> <do> / harvest: [sacrifice] <do>"
    " / 2* text: <always> / text: <always> while <condition>"
    " / text: whenever a <kind> <happening>, <do>"
    " / text: if <standing> would be destroyed, instead <do> / <rare_text>",
    "rare_text": "text: if you would draw, instead <do> / text: this is a stone",
    "extra": '6* / , attuned / , core, orbital <orbital> / , keyword "Veil"',
    "fighting": "3* / , flying / , deathstrike / , deathstrike, flying",
    "wonder": "wonder, cost <n>, power <n><extra><fighting> // <text>",
    "state": "6* / (tapped) / (+1 counter) / (2 x -1 counters)",
    "card": '"Owl" / "Elk" / "Yak" / "Glen" / "Urn" / "Gust" / "Omen"',
}
CARDS = {
    "Owl": "<wonder>",
    "Elk": "<wonder> // <text>",
    "Yak": "<wonder>",
    "Glen": "land, orbital <orbital> // <text>",
    "Urn": "item, cost <n><extra> // <text>",
    "Gust": "spell, cost <n><extra> // effect: <do>",
    "Omen": "spell, cost <n> // effect: <do>",
}
PLAYERS = ("Ana", "Ben")


def board(rng):
    round_, names, seizer = rng.randint(0, 7), list(CARDS), rng.choice(PLAYERS)
    for player in PLAYERS:
        yield f"player {player}"
        yield f"  hand {some(rng, names, 1, 9)}"
        yield f"  deck {some(rng, names, 1, 25)}{', 9 cards' if rng.random() < 0.1 else ''}"
        yield f"  abyss {some(rng, names, 0, 2)}"
        for realm in range(1, min(round_, 3) + 1):
            if there := rng.sample(names[:5], rng.randint(0, 2)):
                yield f"  realm {realm} " + ", ".join(f'"{name}" <state>' for name in there)
            if rng.random() < 0.3:
                yield f"  stones in realm {realm}"
        if round_ and player == seizer:
            yield "  seized the last stone"
            yield "  took the last turn"
    yield f"turn {rng.choice(PLAYERS)}, {f'round {round_}' if round_ else 'mulligans'}"


def any_line(rng, player):
    deeds = (
        "draws",
        "passes",
        "plays <card> in realm <realm>",
        "plays <card> targeting <card>",
        "attacks in realm <realm>",
        "attacks in realm <realm> for free",
        "attacks in realm <realm> with <card>",
        "activates <card>",
        "activates <card> ability 2",
        "harvests <card>, <card>",
        "mulligans <card>",
    )
    return f"{player} {rng.choice(deeds)}"


def after_step(game):
    assert 0 <= game.round <= 7  # 403
    for player in game.players:
        assert min(player.energy, player.actions, player.free_attacks) >= 0
        assert player.passes <= 11  # 404.5.1
        assert not any(player.realms[game.round :])  # 404.2: only active realms
    assert all(card.printed.type != "spell" for card in game.in_play())  # 404.2
    # A stone changes hands but never leaves, and only card text adds one.
    stones = [len(realm.stones) for realm in game.realms]
    last, start = game.trace.steps[-1], vars(game).setdefault("stones_seen", stones)
    added = last.note.event is Change.NEW_STONE
    assert sum(stones) <= sum(start) + added
    assert all(now >= was >= 1 for now, was in zip(stones, start, strict=True))
    game.stones_seen = stones


def at_rest(game):
    assert game.over or all(player.deck for player in game.players)  # 405
    assert game.over or not game.triggered  # 403.2: a turn ends once its triggers have resolved
    assert game.over or game.passes < 2  # 403.4
    assert not game.winner or game.winner.deck
    assert not game.over or game.round == 7 or not all(player.deck for player in game.players)
    for card in game.cards:
        assert card.pile.in_play or card.holder is card.owner
        assert card.pile.in_play or not (card.tapped or +card.counters)
