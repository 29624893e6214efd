"""A board as data, laying it out as a game, and the ways in which it could not have come about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from engine.kernel import Decider, GameOver, Note, Trace
from engine.kravestorm import vocabulary as v
from engine.kravestorm.actions import earlier_events, turn
from engine.kravestorm.events import Aside, Flow, Why
from engine.kravestorm.rules import entering, garrison, resolution, zones
from engine.kravestorm.state import Card, Effect, EffectKind, Game, GameObject, Player, Use
from engine.kravestorm.vocabulary import CardType, Happening, Keyword, Phase, Position, Zone

_OWNERS_ONLY = (Zone.HAND, Zone.DECK, Zone.DISCARD, Zone.BURIED)


@dataclass(eq=False)
class Placed:
    """One card on the board, with its state."""

    definition: v.CardDefinition = v.UNKNOWN_CARD
    label: str | None = None
    position: Position = Position.READY
    #: Its current HP; None is undamaged.
    hp: int | None = None
    #: Its owner's name, if that is not the player on whose side it lies.
    owner: str | None = None
    host: Placed | None = None
    flipped: bool = False
    attacked: bool = False
    #: Its abilities that work once per turn, or per game, have been used.
    used: bool = False


def _kit_nektheries() -> list[Placed]:
    return [Placed(v.CAPITAL_NEKTHERY), Placed(v.CAPITAL_NEKTHERY), Placed(v.ALPHA_NEKTHERY)]


@dataclass(eq=False)
class Seat:
    """One player's side of the table."""

    name: str
    capital: Placed = field(default_factory=lambda: Placed(v.DEFAULT_CAPITAL))
    nekthar: v.Nekthar = v.Nekthar()
    nektheries: list[Placed] = field(default_factory=_kit_nektheries)
    garrison: list[Placed] = field(default_factory=list)
    upgrades: list[Placed] = field(default_factory=list)
    hand: list[Placed] = field(default_factory=list)
    deck: list[Placed] = field(default_factory=lambda: [Placed()] * 20)
    discard: list[Placed] = field(default_factory=list)
    buried: list[Placed] = field(default_factory=list)
    played_nekthery: bool = False

    def cards(self) -> Iterator[tuple[Zone, Placed]]:
        rows = {
            Zone.CAPITAL: [self.capital],
            Zone.GARRISON: self.garrison,
            Zone.UPGRADES: self.upgrades,
            Zone.NEKTHERIES: self.nektheries,
            Zone.HAND: self.hand,
            Zone.DECK: self.deck,
            Zone.DISCARD: self.discard,
            Zone.BURIED: self.buried,
        }
        return ((zone, placed) for zone, row in rows.items() for placed in row)


@dataclass(frozen=True)
class Earlier:
    """A lasting or delayed effect left by something that has already resolved."""

    controller: str
    then: v.Instruction
    #: What the selectors in it stand for: a card on the board, or a player's name.
    meanings: Mapping[v.Selector, Placed | str]


@dataclass(frozen=True)
class Happened:
    """An event of this turn, from before the board. A player is given by name."""

    #: Who had the card then.
    player: str
    happening: Happening
    subject: Placed
    amount: int | None = None
    by: Placed | str | None = None


@dataclass(frozen=True)
class Board:
    seats: Sequence[Seat]
    #: The active player's name; None is the first seat.
    active: str | None = None
    phase: Phase = Phase.FIRST_PLAY
    in_effect: Sequence[Earlier] = ()
    happened: Sequence[Happened] = ()


def lay_out(board: Board, decider: Decider, trace: Trace | None = None) -> Game:
    """The game exactly as the board gives it. Call `settle` before taking any action."""
    players = {seat.name: Player(seat.name, number) for number, seat in enumerate(board.seats)}
    game = Game(list(players.values()), decider, trace or Trace())
    game.active, game.phase = players[board.active or board.seats[0].name], board.phase
    cards: dict[Placed, Card] = {}
    for seat in board.seats:
        _seat(game, seat, players, cards)
    for placed, card in cards.items():
        if placed.host:
            card.now.host = cards[placed.host].now
    _name_cards(list(cards.values()))
    for card in cards.values():
        for ability in card.definition.abilities:
            game.texts[type(ability)].append((card, ability))
        game.remember(card.definition)
    standing = (ability.modifier for _, ability in game.continuous)
    game.has_gained_text = any(isinstance(modifier, v.Granted) for modifier in standing)
    _fill_hp(game, cards)
    _recall(game, board, players, cards)
    for earlier in board.in_effect:
        _put_in_effect(game, earlier, players, cards)
        _fill_hp(game, cards)
    return game


def _seat(game: Game, seat: Seat, players: dict[str, Player], cards: dict[Placed, Card]) -> None:
    player = players[seat.name]
    player.nekthar = +Counter(dict(seat.nekthar.amounts))
    player.nektheries_played = int(seat.played_nekthery)
    for zone, placed in seat.cards():
        card = Card(placed.definition, players[placed.owner or seat.name], zone, len(game.cards))
        game.cards.append(card)
        now = card.now
        player.zones[zone].append(now)
        now.controller = player
        if placed.definition is v.UNKNOWN_CARD:
            continue
        cards[placed] = card
        card.label = placed.label
        card.started_as = (seat.name, zone, placed.label, placed.position, placed.hp, placed.host)
        now.position, now.flipped = placed.position, placed.flipped
        now.attacks = 1 if placed.attacked else 0
        if zone is Zone.CAPITAL:
            player.capital = now
        elif zone is Zone.NEKTHERIES and now.is_upgrade:
            now.host = player.capital


def _name_cards(cards: list[Card]) -> None:
    """Give each card the shortest name that tells it from the others in a sentence."""
    by_name: dict[str, list[Card]] = {}
    for card in cards:
        copies = by_name.setdefault(card.definition.name, [])
        copies.append(card)
        card.copy = len(copies)
    for name, copies in by_name.items():
        unlabelled = [card for card in copies if not card.label]
        several_owners = len({card.owner for card in unlabelled}) > 1
        for card in copies:
            whose = f"{card.owner}'s " if several_owners else ""
            card.shown = card.label or f"{whose}{name}"
            if card.definition.type is CardType.CAPITAL:
                card.shown = f"{card.owner}'s Capital"
            elif not card.label and card.now.zone is Zone.GARRISON:
                beside = [c for c in unlabelled if c.owner is card.owner and c.now.in_play]
                if len(beside) > 1:
                    card.shown += f" (copy {card.copy})"


def _fill_hp(game: Game, cards: dict[Placed, Card]) -> None:
    for placed, card in cards.items():
        now = card.now
        if now.in_play and (now.has_hp or now.is_kraver):
            zones.fill_hp(game, now)
            if placed.hp is not None:
                now.hp = placed.hp


def _recall(
    game: Game, board: Board, players: dict[str, Player], cards: dict[Placed, Card]
) -> None:
    """The turn so far: what the board states, and what its phase and its cards imply."""
    for each in board.happened:
        by = cards[each.by].now if isinstance(each.by, Placed) else players.get(each.by or "")
        card = cards[each.subject].now
        earlier_events.state(game, players[each.player], each.happening, card, each.amount, by)
    earlier_events.imply(game)
    for card in (card.now for placed, card in cards.items() if placed.used):
        limited = (a for a in card.definition.abilities if isinstance(a, v.LimitedAbility))
        game.uses += [Use(card, ability) for ability in limited if ability.limit]


def _put_in_effect(
    game: Game, earlier: Earlier, players: dict[str, Player], cards: dict[Placed, Card]
) -> None:
    player = players[earlier.controller]
    effect = Effect(EffectKind.EARLIER, player.capital, player, earlier.then)
    for selector, meant in earlier.meanings.items():
        effect.chosen[selector] = (players[meant] if isinstance(meant, str) else cards[meant].now,)
    with game.under(Flow.ALREADY_IN_EFFECT("28.1.1")), game.at_once():
        game.carry_out(effect)


def settle(game: Game) -> None:
    """Report whatever in a board breaks a rule, and let the game-state checks mend it."""
    _report_faults(game)
    with suppress(GameOver):
        resolution.process_triggers(game)
        turn.skip_eliminated(game)


def _report_faults(game: Game) -> None:
    for player in game.players:
        for fault in (*_of_player(game, player), *_strays(player)):
            game.record(Aside.ILLEGAL_BOARD(*fault.rules, "31.2.1", why=fault))
        for card in player.in_play():
            for fault in _of_card(game, card):
                game.record(Aside.ILLEGAL_BOARD(*fault.rules, "31.2.1", why=fault))
            if card.position.quarter_turns > 1 and not card.can_be_wasted:
                card.position = Position.EXHAUSTED
        for zone in _OWNERS_ONLY:
            for card in [card for card in player.zones[zone] if card.card.owner is not player]:
                zones.move(game, card, zone)


def _strays(player: Player) -> Iterator[Note]:
    for zone in _OWNERS_ONLY:
        for card in player.zones[zone]:
            if (owner := card.card.owner) is not player:
                yield Why.NOT_THE_OWNERS_ZONE("9.1.7 1.5", card=card, owner=owner, zone=zone)


def _of_player(game: Game, player: Player) -> Iterator[Note]:
    line = player.garrison
    taken, room = garrison.occupancy(game, line), garrison.capacity(game, player)
    if taken > room:
        yield Why.OVER_CAPACITY("21.3.1 9.6.3", player=player, taken=taken, room=room)
    for cards in entering.name_violations(game, player):
        yield Why.TWO_OF_A_NAME("13.2.1", player=player, name=cards[0].definition.name)
    if len(barriers := player.barriers()) > 1:
        yield Why.TWO_BARRIERS("23.7.2", player=player, cards=barriers)
    front = garrison.frontliners(game, player)
    if line[: len(front)] != front:
        yield Why.FRONTLINERS_FIRST("15.11.1", front=front)


def _of_card(game: Game, card: GameObject) -> Iterator[Note]:
    keywords = card.definition.keywords
    if card.hp > card.last_maximum:
        yield Why.ABOVE_MAXIMUM("7.4.2", card=card, hp=card.hp, most=card.last_maximum)
    if card.position.quarter_turns > 1 and not card.can_be_wasted:
        yield Why.IMPOSSIBLE_POSITION("34.8", card=card, position=card.position)
    if Keyword.SOLITARY in keywords and len(card.controller.garrison) > 1:
        yield Why.SOLITARY_PRESENT("15.4.2", card=card)
    if Keyword.SOLITARY in keywords and len(keywords & v.SOMA) > 1:
        yield Why.SOLITARY_WITH_SOMA("15.4.3", card=card)
    if card.host:
        yield from entering.wrong_host(game, card, card.controller, card.host)
